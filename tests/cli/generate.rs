use std::collections::BTreeSet;
use std::process::Stdio;

use sha2::{Digest, Sha256};

use crate::support::*;

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn the_default_suite_is_valid_distinct_ordered_and_shows_every_answer() {
    for seed in [0, 1, u64::MAX] {
        let desk = Desk::new();
        desk.run(&format!("generate --out t --seed {seed}")).exits(0).says("Answers: 30 different");
        desk.run("validate t").exits(0).says("150 files: all valid");
        let files = desk.files("t");
        let of_kind = |ending: &'static str| {
            files
                .iter()
                .filter(move |(name, _)| name.ends_with(ending))
                .map(|(_, bytes)| String::from_utf8(bytes.clone()).unwrap())
        };
        assert!(of_kind(".in").map(|input| input.len()).is_sorted());
        assert_eq!(of_kind(".in").collect::<BTreeSet<_>>().len(), 150);
        assert_eq!(
            of_kind(".out").collect::<BTreeSet<_>>(),
            (-1..=28).map(|answer| format!("{answer}\n")).collect()
        );
        assert_eq!(desk.inputs("t")["sample-1"], SAMPLE);
        let dull = files.iter().filter(|(name, bytes)| {
            name.contains("random") && [&b"-1\n"[..], b"0\n"].contains(&&bytes[..])
        });
        assert!(dull.count() < 15);
        let manifest: serde_json::Value = serde_json::from_slice(&files["manifest"]).unwrap();
        assert_eq!(manifest["options"]["seed"], seed);
        assert!(files.iter().all(
            |(name, bytes)| name == "manifest" || manifest["files"][name] == sha256(bytes)
        ));
    }
}

/// If one of these changes, `GENERATOR_VERSION` must go up with it.
#[test]
fn a_seed_gives_the_same_bytes_in_every_build_and_at_any_jobs() {
    let desk = Desk::new();
    let mut hashes = Vec::new();
    for problem in [
        "",
        "--format @/formats/points.format",
        "--format @/formats/connected-graph.format --set N=1..30",
        "--format @/formats/queries.format --set N=1..30 --set Q=1..30",
    ] {
        for jobs in [1, 5] {
            desk.run(&format!("generate --out {jobs} --jobs {jobs} --seed 7 {problem}")).exits(0);
        }
        assert_eq!(desk.files("1"), desk.files("5"));
        hashes.push(sha256(format!("{:?}", desk.inputs("1")).as_bytes())[..12].to_owned());
    }
    assert_eq!(hashes, ["0101fe90138c", "04227514a03c", "60240f7991d5", "c52a29818f44"]);
}

/// The answers steer this suite: words, integers beyond 53 bits and fractions. As above, a change
/// to it needs a new `GENERATOR_VERSION`.
#[test]
fn a_suite_that_a_program_steers_has_the_same_bytes_too() {
    let desk = Desk::new();
    desk.write("input.format", "a b : 0..1e18\nN : 1..500\nx[N] : 1..99\n").script(
        "right",
        "read a b; read n; case $((a % 4)) in 0) echo 'No';; 1) echo $((a - b));; \
         2) echo $n.$b;; *) echo 'Yes' 'Maybe' x$n $b;; esac",
    );
    for jobs in [1, 5] {
        desk.run(&format!("generate --reference ./right --out {jobs} --jobs {jobs} --seed 7"))
            .exits(0)
            .says("found by their answers");
    }
    assert_eq!(desk.files("1"), desk.files("5"));
    assert_eq!(&sha256(format!("{:?}", desk.inputs("1")).as_bytes())[..12], "7649969c0fc2");
}

#[test]
fn a_test_does_not_depend_on_the_count() {
    let desk = Desk::new();
    desk.run("generate --out few --kind random --count 5").exits(0);
    desk.run("generate --out many --kind random --count 300").exits(0);
    let (few, many) = (desk.inputs("few"), desk.inputs("many"));
    assert_eq!((few.len(), many.len()), (5, 300));
    assert!(few.iter().all(|(name, input)| many[name] == *input));
}

#[test]
fn nothing_of_the_users_is_lost() {
    let desk = Desk::new();
    desk.run("generate --out t").exits(0);
    desk.write("t/mine.in", "1 1\n2\n1 1\n");
    desk.run("generate --out t --seed 1 --kind random --count 2")
        .exits(0)
        .says("kept 1 other input");
    assert_eq!(desk.files("t").len(), 6);

    let edited = desk.files("t").into_keys().next().unwrap();
    desk.write(&format!("t/{edited}"), "edited");
    let before = desk.files("t");
    desk.run("generate --out t").exits(2).says("has changed").says("--force");
    assert_eq!(desk.files("t"), before);
    desk.run("generate --out t --force").exits(0);
    assert_eq!(desk.read("t/mine.in"), "1 1\n2\n1 1\n");

    desk.write("u/001-smallest.in", "mine");
    desk.run("generate --out u").exits(2).says("was not written by `generate`");
    desk.write("v/manifest", r#"{"manifest_version": 99}"#);
    desk.run("generate --out v").exits(2).says("newer caseforge");
}

#[test]
fn a_full_disk_leaves_the_old_suite_whole_and_no_part_of_the_new() {
    let desk = Desk::new();
    desk.write("a.format", "N : 1..1e5\na[N] : 0..9\n");
    let line =
        format!("-c 'ulimit -f 100; exec \"$0\" generate --format a.format --out t' '{BINARY}'");
    Ran::of(&mut desk.command_of("sh", &line)).exits(2).says("cannot write");
    assert!(desk.files("t").is_empty());
    desk.run("generate --format a.format --out t --seed 1 --set N=1..9")
        .exits(0)
        .says("inputs only");
    let old = desk.files("t");
    Ran::of(&mut desk.command_of("sh", &line)).exits(2).says("t was left as it was");
    assert_eq!(desk.files("t"), old);
}

#[test]
fn settings_pin_and_narrow_values() {
    let desk = Desk::new();
    desk.run("generate --out t --set N=8 --set K=2..4 --set a=1..3").exits(0);
    for input in desk.inputs("t").values() {
        let lines: Vec<&str> = input.lines().collect();
        assert!(
            ["8 2", "8 3", "8 4"].contains(&lines[0]) && !lines[1].contains(['0', '4']),
            "{input}"
        );
    }
    assert!(desk.run("generate --set B=8").exits(0).stdout.starts_with("8 "));
    desk.run("generate --set N=9").exits(2).says("outside the format, where N is in 1..8");
    desk.run("generate --set n=1").exits(2).says("did you mean `N`?");
    desk.run("generate --set N=2 --set B=3").exits(2).says("no input can satisfy");
}

#[test]
fn it_stops_when_no_more_inputs_exist() {
    let desk = Desk::new();
    desk.run("generate --out t --kind random --count 50 --set N=1 --set K=1")
        .exits(0)
        .says("only 5 random tests")
        .says("no more distinct inputs");
    assert_eq!(desk.inputs("t").len(), 5);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::new();
    let mut child = desk
        .command("generate --format @/formats/array.format --set N=100000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}
