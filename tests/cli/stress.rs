use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// The reference prints the greatest of some numbers; `wrong` ignores any above 899.
fn maximum_problem() -> Desk {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..1000\na[N] : 0..1e6\n")
        .write("problem.toml", "reference = \"right\"\n");
    let maximum = |limit: u32| {
        format!(
            "awk 'NR == 2 {{ m = 0; for (i = 1; i <= NF; i++) if ($i > m && $i < {limit}) m = $i; print m }}'"
        )
    };
    desk.script("right", &maximum(2_000_000)).script("wrong", &maximum(900));
    desk
}

#[test]
fn every_wrong_solution_is_caught_and_no_accepted_one_is_accused() {
    if lacks(&["gcc", "g++", "python3"]) {
        return;
    }
    let desk = Desk::new();
    for problem in ["boj-20209", "max-subarray", "pair-sum", "sum", "tree-diameter"] {
        for solution in
            files_in(testdata(&format!("problems/{problem}/solutions")).as_ref()).into_keys()
        {
            let (verdict, limits) = match solution.split('/').next().unwrap() {
                "accepted" => ("AC", "--cases 40"),
                "wrong_answer" => ("WA", "--shrink-time 1"),
                "run_time_error" => ("RE", "--shrink-time 1"),
                _ => ("TLE", ""),
            };
            // Cases and not seconds bound the search, so that a busy machine does not fail the test.
            // They reach the built-in problem's hardest planned case, which every seed has.
            let limits =
                if verdict == "AC" { limits.to_owned() } else { format!("{limits} --cases 600") };
            let line = format!(
                "stress @/problems/{problem}/solutions/{solution} --problem @/problems/{problem} --seed 1 --time 600 {limits} --json"
            );
            let found = desk.run(&line).json();
            assert_eq!(
                (found["verdict"].as_str(), found["flaky"].as_bool()),
                (Some(verdict), Some(false)),
                "{problem}/{solution}: {found}"
            );
        }
    }
}

#[test]
fn a_failure_is_shrunk_saved_and_replayed() {
    let desk = maximum_problem();
    let found = desk.run("stress ./wrong --save found --json").exits(1).json();
    assert_eq!(
        [&found["input"], &found["expected"], &found["output"]],
        ["1\n900\n", "900\n", "0\n"]
    );
    assert_eq!(
        [desk.read("found/counterexample.in"), desk.read("found/counterexample.out")],
        ["1\n900\n", "900\n"]
    );
    let again = desk
        .run(found["replay"].as_str().unwrap().strip_prefix("caseforge ").unwrap())
        .exits(1)
        .json();
    assert_eq!(
        [&again["cases"], &again["original_bytes"]],
        [&found["cases"], &found["original_bytes"]]
    );
    assert_eq!(desk.files("found").len(), 2);
}

#[test]
fn a_seed_finds_the_same_case_at_any_jobs() {
    let desk = maximum_problem();
    desk.script("rare", "input=$(cat); [ $(($(echo \"$input\" | cksum | cut -d' ' -f1) % 40)) = 0 ] || echo \"$input\" | sed -n 2p | tr ' ' '\\n' | sort -n | tail -n 1");
    let case = |jobs: u32| {
        let found = desk
            .run(&format!("stress ./rare --seed 3 --time 600 --shrink-time 0 --jobs {jobs} --json"))
            .exits(1)
            .json();
        (found["cases"].clone(), found["input"].clone())
    };
    assert_eq!(case(1), case(6));
}

#[test]
fn finding_nothing_says_how_much_was_tried() {
    let desk = maximum_problem();
    desk.run("stress ./right --cases 25 --time 600 --seed 1")
        .exits(0)
        .says("No failure in 25 cases of 4 bytes to");
    // How far it gets depends on the machine, but it ends, and blames nobody.
    assert_ne!(desk.run("stress ./right --time 0.5").code, Some(1));
    desk.run("stress ./right --format input.format --cases 20").exits(0).says("--reference");
}

#[test]
fn a_slow_reference_is_worked_around_and_a_crashing_one_is_never_blamed_on_the_program() {
    let desk = maximum_problem();
    desk.script(
        "brute",
        "read n; [ $n -gt 40 ] && sleep 9; (echo $n; cat) | \"$(dirname \"$0\")/right\"",
    )
    .script("crashes", "exit 1");
    desk.write("problem.toml", "time-limit = 0.1\n");
    desk.run("stress ./right --reference ./brute --seed 1 --cases 150 --time 600")
        .exits(0)
        .says("the reference was too slow for");
    desk.script(
        "shallow",
        "read n; [ $n -gt 500 ] && exit 9; (echo $n; cat) | \"$(dirname \"$0\")/right\"",
    )
    .script("moody", "echo $$");
    desk.run("stress ./right --reference ./shallow --seed 1 --cases 150 --time 600")
        .exits(0)
        .says("exited with code 9 on a case of");
    desk.run("stress ./right --reference ./moody").exits(2).says("the reference is flaky");
    desk.run("stress ./right --reference ./crashes")
        .exits(2)
        .says("the reference ./crashes exited with code 1");
}

#[test]
fn a_word_that_only_a_sample_knows_is_reused() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..20\nw[N] : [a-z]{1,12}\n")
        .write("problem.toml", "reference = \"echo ok\"\n")
        .write("samples/1.in", "2\nrollback x\n");
    desk.script("wrong", "grep -q 'rollback.*rollback' || echo ok");
    assert_eq!(
        desk.run("stress ./wrong --seed 1 --time 600 --cases 3000 --json").exits(1).json()["input"],
        "2\nrollback rollback\n"
    );
}

#[test]
fn shrink_takes_an_untidy_input_from_elsewhere_and_obeys_the_extra_validator() {
    let desk = maximum_problem();
    desk.write("big.in", format!("1000\r\n{}123456", "7 ".repeat(999)));
    desk.run("shrink ./wrong --input big.in")
        .exits(1)
        .says("Shrunk from 2010 bytes to 6 bytes")
        .says("  1\n  900\n");
    desk.run("shrink ./right --input big.in").exits(0).says("nothing to shrink");
    desk.script("pairs", "read n; [ $((n % 2)) = 0 ]")
        .write("problem.toml", "reference = \"right\"\nvalidator = \"pairs\"\n");
    assert_eq!(
        desk.run("shrink ./wrong --input big.in --json").exits(1).json()["input"],
        "2\n0 900\n"
    );
}

#[test]
fn a_time_out_is_not_shrunk_unless_asked() {
    let desk = maximum_problem();
    desk.write("a.in", "2\n5 6\n").script("spins", "timeout 10 sh -c 'while :; do :; done'");
    assert_eq!(
        desk.run("shrink ./spins --input a.in --time-limit 0.05 --json").exits(1).json()["input"],
        "2\n5 6\n"
    );
    assert_eq!(
        desk.run("shrink ./spins --input a.in --time-limit 0.05 --json --shrink-limits")
            .exits(1)
            .json()["input"],
        "1\n0\n"
    );
}

#[test]
fn a_flaky_program_is_reported_as_flaky() {
    let desk = maximum_problem();
    // The folder above the checker's files outlasts a run, so it can fail just the first.
    desk.script(
        "once",
        "mark=\"$(dirname \"$1\")/../mark\"; [ -e \"$mark\" ] && exit 0; touch \"$mark\"; exit 1",
    )
    .write("a.in", "1\n5\n");
    desk.run("shrink ./right --input a.in --checker ./once").exits(1).says("The program is flaky");
}

#[test]
fn an_interrupted_shrink_gives_the_best_so_far() {
    let desk = maximum_problem();
    desk.write("a.in", format!("64\n{}7\n", "7 ".repeat(63)))
        .script("stalls", "read n; [ $n -lt 32 ] && sleep 9; echo wrong");
    let child = desk
        .command("shrink ./stalls --input a.in --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until(|| desk.processes().contains(&"sleep\n".to_owned()));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(
        Ran::from(child.wait_with_output().unwrap()).exits(130).json()["input"]
            .as_str()
            .unwrap()
            .starts_with("32\n")
    );
    desk.assert_nothing_is_left();
}
