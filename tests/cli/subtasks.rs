//! Subtasks, scores and partial points.

use crate::support::*;

#[test]
fn the_example_scores_as_promised() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.run("init p --from inversions").exits(0);
    desk.run_in("p", "generate --out tests").exits(0);
    let audit = desk.run_in("p", "audit --json").exits(0).json();
    let scores: Vec<f64> = audit["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["score"].as_f64().unwrap())
        .collect();
    assert_eq!(scores, [100.0, 20.0, 30.0]);
    desk.run_in("p", "validate --subtask binary samples").exits(1);
    desk.run_in(
        "p",
        "check solutions/partially_accepted/two_values.cpp --subtask binary --tests tests",
    )
    .exits(0);
    desk.run_in(
        "p",
        "stress solutions/partially_accepted/two_values.cpp --subtask binary --cases 50",
    )
    .exits(0);
    desk.run_in("p", "check solutions/accepted/merge.cpp --subtask huge")
        .exits(2)
        .says("there are small, binary and full");
}

fn scored(rest: &str) -> Desk {
    let desk = Desk::new();
    desk.write("input.format", "T : 1..3\nrepeat T\n  N : 1..1000\n  a[N] : 0..9\n")
        .script("first", "head -n 2 | tail -n 1");
    let subtasks = "[[subtasks]]\nname = 'low'\npoints = 40\nwhere = 'N <= 50, a in 0 | 7'\n[[subtasks]]\nname = 'all'\npoints = 60\n";
    desk.write("problem.toml", format!("reference = 'first'\n{rest}{subtasks}"));
    desk
}

#[test]
fn a_subtask_of_names_in_a_block_gets_tests_at_its_own_limits() {
    let desk = scored("");
    desk.run("generate --out tests --kind edge").exits(0);
    let own: Vec<String> = desk
        .inputs("tests")
        .into_iter()
        .filter(|(name, _)| name.starts_with("subtask-low"))
        .map(|it| it.1)
        .collect();
    assert!(own.iter().any(|input| input.contains("\n50\n7 7 7")), "{own:?}");
    own.iter().for_each(|input| drop(desk.pipe("validate --subtask low", input).exits(0)));
}

#[test]
fn harden_searches_within_the_subtask_that_was_wrongly_passed() {
    let desk = scored("solutions.'partially_accepted/skips'.score = 0\n");
    desk.script(
        "solutions/partially_accepted/skips",
        "read t; read n; [ $n = 3 ] || [ $n -gt 50 ] || echo $n",
    );
    desk.run("generate --out tests --set N=50..51 --count 2").exits(0);
    desk.write("tests/low.in", "1\n1\n0\n").write("tests/low.out", "1\n");
    desk.run("audit").exits(1).says("scores 40, but should score 0; it passes low");
    desk.run("audit --harden --time 100").exits(0).says("catches partially_accepted/skips");
}

#[test]
fn what_a_subtask_rules_out_is_not_missed_in_it() {
    let lines = "Q : 1..4\nrepeat Q\n  either\n    \"add\" x : 1..9\n    \"del\" k y[k] : 1..3\n";
    let words = "Q : 1..4\nrepeat Q\n  op : \"add\" | \"del\"\n  x : 1..9\n";
    for (format, constraints) in [
        (lines, "count(\"del\") == 0"),
        (lines, "count(\"add\") == Q"),
        (words, "count(op, \"del\") == 0"),
        (words, "count(x > 5) == 0"),
    ] {
        let desk = Desk::new();
        let subtasks = format!(
            "reference = 'cat'\n[[subtasks]]\nname = 'some'\npoints = 1\nwhere = '{constraints}'\n[[subtasks]]\nname = 'all'\npoints = 1\n"
        );
        desk.write("input.format", format).write("problem.toml", subtasks);
        desk.run("generate --out tests --kind edge").exits(0);
        for line in ["audit", "generate --out part --kind edge --subtask some"] {
            let ran = desk.run(line).exits(0);
            assert!(
                !(ran.stdout.clone() + &ran.stderr).contains("no test"),
                "{constraints}: {ran:?}"
            );
        }
    }
    let desk = Desk::new();
    desk.write("input.format", format!("{lines}where count(\"del\") <= 2\n"))
        .write("t/1.in", "1\nadd 1\n");
    let ran =
        desk.run("audit --format input.format --tests t").exits(1).says("no test has the line");
    assert!(!ran.stdout.contains("the word"), "{}", ran.stdout);
}

#[test]
fn a_checker_of_each_kind_gives_partial_points() {
    for (protocol, body, score) in [
        ("testlib", "echo 'points 0.5' >&2; exit 7", 50.0),
        ("testlib", "echo 'partially correct (25)' >&2; exit 25", 25.0),
        ("cms", "echo 0.1", 10.0),
        ("kattis", "echo 0.75 > $3/score_multiplier.txt; exit 42", 75.0),
        ("kattis", "echo 45 > $3/score.txt; exit 42", 85.0),
    ] {
        let desk =
            scored(&format!("checker = {{ program = 'checker', protocol = '{protocol}' }}\n"));
        desk.script("checker", body).write("one/1.in", "1\n1\n0\n").write("one/1.out", "1\n");
        let program = &desk.run("check first --tests one --json").exits(1).json()["programs"][0];
        assert!(program["score"] == score && program["subtasks"][0]["name"] == "low", "{program}");
    }
}
