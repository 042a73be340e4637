//! Interactive problems.

use crate::support::*;

#[test]
fn the_example_is_audited_and_a_failure_is_shrunk_and_shown_as_a_transcript() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.run("init p --from guess-number").exits(0);
    desk.run_in("p", "generate --out tests").exits(0);
    desk.run_in("p", "audit").exits(0).says("No findings.");
    let found =
        desk.run_in("p", "stress solutions/wrong_answer/stuck.cpp --seed 1 --json").exits(1).json();
    assert!(
        found["input"] == "2 2\n"
            && found["transcript"].as_str().unwrap().starts_with("<2\n>1\n<higher\n"),
        "{found}"
    );
    desk.run_in("p", "slowest solutions/accepted/halve.cpp --time 3").exits(0);
    desk.assert_nothing_is_left();
}

#[test]
fn blame_is_the_same_on_every_run() {
    let desk = Desk::new();
    desk.write(
        "problem.toml",
        "time-limit = 0.3\ninteractor = { program = 'judge', protocol = 'kattis' }\n",
    );
    // It thinks before it refuses, so the solution has always ended by then.
    desk.script("judge", "echo ready; read word || exit 43; i=0; while [ $i -lt 9000 ]; do i=$((i+1)); done\ncase $word in right) echo bye; exit 42;; odd) exit 0;; esac; exit 43");
    (1..=4).for_each(|test| _ = desk.write(&format!("tests/{test}.in"), "\n"));
    for (solution, verdict) in [
        ("read r; echo right", "AC"),
        ("echo right; exec yes", "AC"),
        ("echo wrong; exit 3", "WA"),
        ("echo wrong; exec timeout 5 sh -c 'while :; do :; done'", "WA"),
        ("exit 0", "WA"),
        ("read r; exit 3", "RE"),
        ("echo right; exit 3", "RE"),
        ("exec timeout 5 sh -c 'while :; do :; done'", "TLE"),
    ] {
        let report = desk.script("mine", solution).run("check mine --json").json();
        let tests = report["programs"][0]["tests"].as_array().unwrap_or_else(|| panic!("{report}"));
        assert!(
            tests.len() == 4 && tests.iter().all(|test| test["verdict"] == verdict),
            "{solution}: {report}"
        );
    }
    desk.script("mine", "read r; read more")
        .run("check mine --fail-fast")
        .exits(1)
        .says("TLE")
        .says("flush the output")
        .says("<ready");
    desk.script("mine", "echo odd").run("check mine").exits(2).says("the interactor");
    desk.assert_nothing_is_left();
}

#[test]
fn an_interactor_may_close_its_output_or_fall_behind() {
    let desk = Desk::new();
    let settings = "time-limit = 0.5\ninteractor = { program = 'judge', protocol = 'kattis' }\n";
    desk.write("problem.toml", settings).write("tests/1.in", "\n");
    desk.script("judge", "echo a; exec >&-; read count; [ $count = 1 ] && exit 42; exit 43");
    desk.run("check --run 'wc -l'").exits(0);
    desk.script("judge", "for turn in $(seq 90); do read word || exit 43; sleep 0.1; done; exit 1");
    desk.run("check --run 'timeout 5 yes'").exits(1).says("TLE");
    desk.assert_nothing_is_left();
}

#[test]
fn a_testlib_interactor_hands_its_notes_to_the_checker() {
    let desk = Desk::new();
    desk.write("problem.toml", "interactor = 'judge'\nchecker = 'checker'\nreference = 'same'\n")
        .write("input.format", "N : 1..9\n");
    desk.script("judge", "cat $1; read reply || exit 2; echo $reply > $2")
        .script("checker", "cmp -s $2 $3");
    desk.script("same", "read n; echo $n").script("five", "read n; echo 5");
    desk.run("check same").exits(0);
    desk.run("check five").exits(1).says("1 AC, 8 WA");
}

#[test]
fn the_time_that_an_interactor_takes_is_not_the_solutions() {
    let desk = Desk::new();
    let settings = "time-limit = 0.2\ninteractor = { program = 'judge', protocol = 'kattis' }\n";
    desk.write("problem.toml", settings).write("tests/1.in", "\n");
    desk.script("mine", "read n; echo $n").script("mute", "read n; read more");
    // The solution may wait for 1 s.
    let think = "timeout 2 sh -c 'while :; do :; done'";
    desk.script("judge", &format!("{think}; echo 7; read n && exit 42; exit 43"));
    desk.run("check mine").exits(0);
    desk.run("check mute").exits(1).says("TLE").says("flush the output");
    desk.script("judge", "sleep 5; echo 7; read n && exit 42; exit 43");
    desk.run("check mine").exits(2).says("the interactor").says("slept");
}
