//! Test plans, and the lists and tables of `audit`.

use std::collections::BTreeSet;

use crate::support::*;

const PLAN: &str = "reference = 'double.py'\nautomatic-tests = 4\n[[tests]]\nname = 'fixed'\nrun = 'print.py 77'\n\
    [[tests]]\nname = 'seeded'\nrun = 'print.py 1{seed}'\ncount = 2\n[[tests]]\nname = 'odd'\nwhere = 'N % 1000 == 333'\n\
    [[tests]]\nname = 'noise'\nrun = 'noise.py'\n";

fn planned() -> Desk {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..1e11\n")
        .write("problem.toml", PLAN)
        .write("double.py", "print(2 * int(input()))\n")
        .write("print.py", "import sys\nprint(sys.argv[1])\n")
        // No two of its runs agree, so a test that stays the same was not made again.
        .write("noise.py", "import secrets\nprint(1 + secrets.randbelow(10**11))\n");
    desk
}

#[test]
fn planned_tests_run_as_written_keep_their_names_and_are_not_made_twice() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = planned();
    assert_eq!(
        desk.run("generate --out tests --count 2 --json").exits(0).json()["tests"]
            .as_array()
            .unwrap()
            .len(),
        9
    );
    assert_eq!(
        (desk.read("tests/fixed.in"), desk.read("tests/fixed.out")),
        ("77\n".into(), "154\n".into())
    );
    assert!(
        desk.read("tests/odd.in").ends_with("333\n")
            && desk.read("tests/seeded-1.in") != desk.read("tests/seeded-2.in")
    );
    let first = desk.files("tests");
    desk.run("generate --out tests --count 2").exits(0);
    assert_eq!(desk.files("tests"), first);
    let noise = desk.read("tests/noise.in");

    desk.write("input.format", "N : 2..1e12\n")
        .write("problem.toml", PLAN.replace("77", "78"))
        .write("double.py", "print(3 * int(input()))\n");
    desk.run("generate --out tests --count 2").exits(0);
    assert_eq!(
        (desk.read("tests/fixed.out"), desk.read("tests/noise.in")),
        ("234\n".into(), noise.clone())
    );
    desk.run("generate --out tests --count 2 --force").exits(0);
    assert_ne!(desk.read("tests/noise.in"), noise);
    let audit = desk.run("audit --list --json").exits(0).json();
    let fixed =
        audit["list"].as_array().unwrap().iter().find(|test| test["name"] == "fixed").unwrap();
    assert!(
        fixed["origin"] == "run print.py 78"
            && fixed["sizes"] == "N = 78"
            && fixed["answer"] == "234",
        "{fixed}"
    );
}

#[test]
fn the_tests_of_a_where_all_differ_or_are_fewer() {
    let desk = Desk::new();
    let plan = |constraints: &str| {
        format!("automatic-tests = 0\n[[tests]]\nname = 'w'\nwhere = '{constraints}'\ncount = 5\n")
    };
    for (format, constraints, count) in [
        ("N : 1..9\n", "N >= 5", 5),
        ("N : 1..1000\na[N] : 0..9\n", "a == 7", 5),
        ("N : 1..6\na[N] : 0..1\n", "N == 3", 5),
        ("N : 1..9\n", "N % 3 == 0", 3),
    ] {
        desk.write("input.format", format).write("problem.toml", plan(constraints));
        let ran = desk.run("generate --out tests --jobs 1").exits(0);
        assert_eq!(ran.stderr.contains("made only 3 of the 5 tests of `w`"), count == 3);
        let inputs = Vec::from_iter(desk.inputs("tests").into_values());
        assert_eq!(
            (inputs.len(), BTreeSet::from_iter(&inputs).len()),
            (count, count),
            "{inputs:?}"
        );
        let first = desk.files("tests");
        desk.run("generate --out tests --jobs 4").exits(0);
        assert_eq!(desk.files("tests"), first);
    }
}

#[test]
fn a_mistake_in_a_plan_is_named() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = planned();
    for (old, new, message) in [
        ("77", "0", "a planned test must be valid"),
        ("1{seed}", "1", "would be the same each time"),
        ("'odd'", "'fixed'", "is taken"),
        ("'odd'", "'../odd'", "goes into names of files"),
        ("N % 1000", "M % 1000", "`where` of the test `odd`"),
        ("count", "cuont", "did you mean `count`"),
    ] {
        desk.write("problem.toml", PLAN.replace(old, new))
            .run("generate --out tests")
            .exits(2)
            .says(message);
    }
}

#[test]
fn several_problems_end_in_one_table_and_a_broken_one_hides_no_other() {
    let desk = Desk::new();
    for name in ["a", "b"] {
        desk.write(&format!("{name}/input.format"), "N : 1..3\n")
            .write(&format!("{name}/problem.toml"), "reference = 'cat'\n");
    }
    desk.write("b/tests/1.in", "2\n").write("b/tests/1.out", "2\n");
    let table = desk.run("audit a b").exits(1).stdout;
    assert!(
        table.contains("No findings.\nb ") && table.trim_end().ends_with("2 findings."),
        "{table}"
    );
    let report = desk.run("audit a missing b --json").exits(2).json();
    assert!(
        report["problems"][1]["error"].is_string() && report["problems"][2]["tests"] == 1,
        "{report}"
    );
}
