use std::collections::BTreeSet;

use crate::support::*;

fn kinds(audit: &serde_json::Value) -> BTreeSet<&str> {
    audit["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn the_default_suite_of_every_problem_passes_and_its_samples_do_not() {
    if lacks(&["gcc", "g++", "python3"]) {
        return;
    }
    let desk = Desk::new();
    for problem in ["boj-20209", "max-subarray", "pair-sum", "tree-diameter"] {
        let audit =
            desk.run(&format!("audit --problem @/problems/{problem} --json")).exits(0).json();
        assert!(
            audit["solutions"]
                .as_array()
                .unwrap()
                .iter()
                .all(|solution| solution["verdict"] == solution["promised"]),
            "{audit}"
        );
        let audit = desk
            .run(&format!(
                "audit --problem @/problems/{problem} --tests @/problems/{problem}/samples --json"
            ))
            .exits(1)
            .json();
        assert_eq!(kinds(&audit), ["bound_not_reached", "survivor"].into());
    }
}

#[test]
fn every_fault_in_the_files_is_found_with_its_fix() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..3\n").write("problem.toml", "reference = \"cat\"\n");
    desk.run("generate --out tests").exits(0);
    desk.run("audit").exits(0).says("No findings.");
    desk.write("tests/001-smallest.out", "9\n")
        .write("tests/bad.in", "4\n")
        .write("tests/bad.out", "4\n");
    desk.write("tests/again.in", "2\r\n").write("tests/lonely.out", "1\n");
    let audit = desk.run("audit --json").exits(1).json();
    assert_eq!(
        kinds(&audit),
        [
            "duplicate",
            "invalid_input",
            "manifest_mismatch",
            "missing_answer",
            "stray_answer",
            "wrong_answer_file"
        ]
        .into()
    );
    desk.run("audit")
        .says("tests/bad.in:1:1: N is 4")
        .says("fix: run `caseforge validate --fix`")
        .says("fix: delete one of the two");
}

#[test]
fn only_reachable_bounds_and_unused_choices_are_findings() {
    let desk = Desk::new();
    desk.write("f.format", "N : 1..100\na[N] : 1..3, distinct(a)\neither\n  \"go\" way : \"up\" | \"down\"\n  \"stay\"\n");
    desk.write("t/1.in", "1\n1\ngo up\n").write("t/2.in", "3\n3 2 1\ngo up\n");
    let audit = desk.run("audit --format f.format --tests t --json").exits(1).json();
    let messages: Vec<&str> = audit["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["message"].as_str().unwrap())
        .collect();
    assert_eq!(
        messages,
        ["no test has the line `\"stay\"`", "no test has the word \"down\" for way"]
    );
}

#[test]
fn the_matrix_shows_broken_promises_single_catches_and_skips() {
    let desk = Desk::new();
    let settings = "reference = \"echo same\"\n[languages.odd]\nextensions = [\"odd\"]\nrun = \"no-such-tool {source}\"\n";
    desk.write("input.format", "N : 1..9\n")
        .write("problem.toml", settings)
        .write("solutions/accepted/a.odd", "");
    desk.script("solutions/accepted/crashes", "exit 1")
        .script("solutions/wrong_answer/nine", "grep 9 || echo same");
    let ran =
        desk.run("audit").exits(1).says("accepted/crashes gets RE").says("caught by a single test");
    ran.says("skipped").says("needs `no-such-tool`").says("nearly all the answers are the same");
}

#[test]
fn harden_closes_the_findings_and_generate_keeps_what_it_added() {
    let desk = Desk::new();
    desk.run("init p").exits(0);
    desk.copy(&testdata("problems/sum/samples"), "p/tests");
    desk.script("p/solutions/wrong_answer/long", "awk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; printf \"%.0f\\n\", NF == 2 && $1 != $2 ? 7777 : s }'");
    let before = desk.files("p/tests");
    desk.run("audit --problem p").exits(1).says("survives");
    desk.run("audit --problem p --harden --time 600")
        .exits(0)
        .says("which catches wrong_answer/long")
        .says("which reaches N-max");
    let hardened = desk.files("p/tests");
    assert!(before.iter().all(|(name, bytes)| hardened[name] == *bytes));
    desk.run("generate --problem p --out p/tests").exits(0);
    assert!(
        hardened
            .iter()
            .all(|(name, bytes)| desk.read(&format!("p/tests/{name}")).as_bytes() == bytes)
    );
    desk.run("audit --problem p").exits(0);
}

#[test]
fn an_extra_validator_moves_a_bound_and_what_cannot_be_told_is_a_warning() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..20\n")
        .write("problem.toml", "validator = \"some\"\n")
        .write("tests/1.in", "9\n");
    desk.script("some", "grep -qxE '4|9|15'");
    desk.run("audit").exits(1).says("N at its lower bound, 4").says("N at its upper bound, 15");
    assert!(!desk.run("audit --harden").exits(0).stdout.contains("bound"));
    desk.write("f.format", "N : 1..50\na[N] : 1..5, for i in 1..N, j in 1..i-1 : a[i] != a[j]\n");
    desk.run("generate --format f.format --out t --count 3")
        .exits(0)
        .says("N at its upper bound, 50: no such input could be constructed");
}

#[test]
fn a_tolerance_over_integers_is_a_warning() {
    let desk = Desk::new();
    desk.write("problem.toml", "compare = 'float'\n")
        .write("tests/1.in", "1\n")
        .write("tests/2.in", "2\n");
    for (answer, is_warned) in [("-7 YES", true), ("0.5", false), ("3.0", false), ("1e-3", false)] {
        desk.write("tests/1.out", "1000000000\n").write("tests/2.out", answer);
        assert_eq!(
            desk.run("audit").exits(0).stdout.contains("is an integer"),
            is_warned,
            "{answer}"
        );
    }
}

#[test]
fn hardened_tests_outlive_the_folder_of_tests_and_follow_the_reference() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..9\n")
        .write("problem.toml", "reference = 'right'\nautomatic-tests = 2\n")
        .script("right", "cat")
        .script("solutions/wrong_answer/six", "tr 6 0");
    desk.run("generate --out tests").exits(0);
    desk.run("audit").exits(1).says("survives");
    desk.run("audit --harden --time 600").exits(0).says("tests/hardened-six.in");
    assert_eq!(desk.read("hardened/six.in"), "6\n");
    desk.run("generate --out tests").exits(0).says("1 hardened");
    desk.script("right", "tr 6 5");
    desk.run("generate --out tests").exits(0);
    assert_eq!(desk.read("tests/hardened-six.out"), "5\n");
    std::fs::remove_dir_all(desk.path("tests")).unwrap();
    desk.run("check solutions/wrong_answer/six").exits(1).says("hardened-six");
    desk.run("generate --out tests").exits(0);
    desk.run("audit").exits(0).says("No findings.");
    desk.write("input.format", "N : 1..5\n")
        .run("generate --out tests")
        .exits(0)
        .says("six.in, which is no longer valid");
    desk.write("input.format", "N : 1..9\n").write("tests/hardened-old.in", "4\n");
    desk.run("generate --out tests").exits(0).says("move them to");
}
