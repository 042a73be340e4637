//! What each judge is given, from a problem or from another tool's package.

use super::verdicts::echo_problem;
use crate::support::*;

const VALIDATOR: &str = "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)\n";
const CHECKER: &str = "import sys\nsys.exit(42 if abs(int(input()) - int(open(sys.argv[2]).read())) <= int(sys.argv[4]) else 43)\n";

/// A Kattis package with arguments for its programs, a sum, and a group that depends on another.
fn package() -> Desk {
    let desk = Desk::new();
    desk.write("k/problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nname: 'A \"b\" & <c>'\nlimits: {time_limit: 2.01, memory: 256}\n");
    desk.write("k/input_validators/most.py", VALIDATOR)
        .write("k/output_validator/near.py", CHECKER);
    desk.write("k/statement/problem.en.md", "Echo.\n").write("k/attachments/tool.txt", "A tool.\n");
    for (group, settings, inputs) in [
        ("a", "max_score: 20\ninput_validator_args: ['5']", [1, 5]),
        ("b", "max_score: 30\nscore_aggregation: sum\ninput_validator_args: ['40']", [7, 40]),
        ("c", "max_score: 50\nrequire_pass: secret/a\ninput_validator_args: ['99']", [8, 9]),
    ] {
        desk.write(
            &format!("k/data/secret/{group}/test_group.yaml"),
            format!("{settings}\noutput_validator_args: ['1']\n"),
        );
        for (n, kind) in inputs.into_iter().flat_map(|n| [(n, "in"), (n, "ans")]) {
            desk.write(&format!("k/data/secret/{group}/{n}.{kind}"), format!("{n}\n"));
        }
    }
    desk.write("k/submissions/accepted/echo.py", "print(input())\n");
    desk.write(
        "k/submissions/rejected/odd.py",
        "n = int(input())\nprint(0 if n in (5, 40) else n + 1)\n",
    );
    desk
}

#[test]
fn a_package_keeps_its_scores_and_its_files_through_every_kind_that_opens() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = package();
    let before = desk.files("k");
    for (from, target, to) in
        [("k", "cms", "c"), ("k", "polygon", "p"), ("p", "kattis", "l"), ("c", "kattis-2025", "n")]
    {
        let exported = desk.run(&format!("export {from} --to {target} --out {to}")).exits(0);
        assert!(
            !exported.stdout.contains("scores") || target == "kattis-2025",
            "{}",
            exported.stdout
        );
        let report =
            desk.run(&format!("check k/submissions/rejected/odd.py --problem {to} --json")).json();
        assert_eq!(report["programs"][0]["score"], 15.0, "{target}");
        let has = |text: &str| desk.files(to).values().any(|bytes| bytes == text.as_bytes());
        assert!(has("Echo.\n") && has("A tool.\n"), "{target}");
        assert!(desk.files(to).keys().any(|name| name.ends_with("/odd.py")), "{target}");
    }
    assert_eq!(desk.files("k"), before);
    assert!(desk.read("p/UPLOAD.txt").contains("Time limit: 2050 ms"));
    assert!(
        desk.read("p/UPLOAD.txt")
            .contains("Group c: tests 5-6, COMPLETE_GROUP, 50 points on test 5; depends on a")
    );
    desk.run("check k/submissions/accepted/echo.py --problem p").exits(0).says("A \"b\" & <c>");
    // Each group's validator still has its own bound.
    for (file, package) in
        [("c/input/input0.txt", "c"), ("p/tests/01", "p"), ("l/data/secret/001-a/001.in", "l")]
    {
        desk.write(file, "6\n")
            .run(&format!("check k/submissions/accepted/echo.py --problem {package}"))
            .exits(2)
            .says("rejects it");
    }
    desk.run("export n --to cms --out n --force").exits(2).says("holds the problem itself");

    desk.run("export k --to boj --out b.zip --tests k/data/secret/a")
        .exits(0)
        .says("scores are lost");
    desk.run("export k --to hydro --out h").exits(0);
    let config = desk.read("h/testdata/config.yaml");
    assert!(config.contains("checker: checker.py.py3\n"), "{config}");
    assert!(config.contains("type: sum\n    score: 30\n    cases:\n      - {input: 003-b_40.in, output: 003-b_40.out, score: 15}"), "{config}");
    desk.run("export k --to dmoj --out d").exits(0);
    assert!(
        desk.read("d/init.yml")
            .contains("- {in: tests/004-b_7.in, out: tests/004-b_7.out, points: 15}")
    );
}

#[test]
fn subtasks_that_overlap_keep_their_fractional_and_partial_points() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let desk = Desk::new();
    for target in ["cms", "polygon"] {
        desk.run(&format!("export @/exports/halves --to {target} --out {target}"))
            .exits(0)
            .says("5 tests");
        let line = format!(
            "check @/exports/halves/solutions/partially_accepted/half_if_large.py --problem {target} --json"
        );
        assert_eq!(desk.run(&line).json()["programs"][0]["score"], 56.25, "{target}");
    }
    desk.run("export @/exports/halves --to kattis-2025 --out k")
        .exits(2)
        .says("points, and this format takes only whole");
    assert!(desk.read("cms/task.yaml").contains("score_precision: 2\n"));
    assert!(
        desk.read("cms/gen/cases.gen")
            .contains(": SUBTASK 27.5 middle\n: STDEP shared\n: COPY input/input3.txt\n")
    );
    desk.write("cms/input/input3.txt", "9\n");
    desk.run("check cms/sol/solution.cpp --problem cms").exits(2).says("input3.txt");
}

#[test]
fn files_go_to_the_judges_that_have_them() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let desk =
        echo_problem("input-file = 'a.in'\noutput-file = 'a.out'\nstatement-language = 'it'\n");
    desk.write("solutions/accepted/echo.py", "open('a.out', 'w').write(open('a.in').read())\n");
    for (target, file, line) in [
        (
            "cms",
            "task.yaml",
            "primary_language: \"it\"\ntime_limit: 2.0\nmemory_limit: 512\ninfile: \"a.in\"\noutfile: \"a.out\"\n",
        ),
        ("polygon", "problem.xml", "input-file=\"a.in\" output-file=\"a.out\""),
        ("hydro", "testdata/config.yaml", "filename: \"a\"\n"),
    ] {
        desk.run(&format!("export --to {target} --out {target}")).exits(0);
        assert!(desk.read(&format!("{target}/{file}")).contains(line), "{target}");
    }
    desk.run("export --to dmoj --out new").exits(2).says("only the standard streams");
    desk.write("problem.toml", "input-file = 'a.in'\n");
    desk.run("export --to hydro --out new").exits(2).says("only a pair");
}

#[test]
fn what_a_judge_cannot_express_is_refused() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let desk = Desk::new();
    for target in ["cms", "hydro"] {
        desk.run(&format!("export @/exports/talk --to {target} --out new"))
            .exits(2)
            .says("let the interactor decide");
    }
    desk.run("export @/exports/talk --to kattis --out k").exits(0);
    desk.run("check @/exports/talk/solutions/wrong_answer/one.py --problem k").exits(1).says("WA");
    desk.copy(&testdata("exports/graded"), "g").write("g/solutions/accepted/a.py", "");
    desk.run("export g --to dmoj --out new").exits(2).says("a.py would not run there");
    let free = "[[subtasks]]\nname = 'low'\npoints = 30\nwhere = 'N < 5'\n";
    echo_problem(free).run("export --to hydro --out new").exits(2).says("add up to 30");
    assert!(!desk.path("new").exists());
}

#[test]
fn several_problems_are_generated_and_exported_and_one_that_fails_stops_no_other() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    for name in ["a", "b", "c", "other/a"] {
        desk.write(
            &format!("{name}/input.format"),
            if name == "b" { "N : 9..1\n" } else { "N : 1..3\n" },
        );
        desk.write(&format!("{name}/problem.toml"), "reference = 'r.py'\n");
        desk.write(&format!("{name}/r.py"), "print(input())\n");
    }
    desk.run("generate a b c").exits(2).says("1 of the 3 problems could not be generated: b");
    assert_eq!(desk.inputs("c/tests").len(), 3);
    desk.run("export a b --to boj --out ALL.ZIP").exits(2).says("--out is a folder");
    let report = desk.run("export a b c/ --to boj --out out --json").exits(2).json();
    assert_eq!(
        (&report["problems"][2]["tests"], report["problems"][1]["error"].is_string()),
        (&3.into(), true)
    );
    assert_eq!(Vec::from_iter(desk.files("out").into_keys()), ["a.zip", "c.zip"]);
    desk.run("export a other/a --to boj --out new").exits(2).says("the same package");
    desk.run("generate a c --out new").exits(2).says("--out goes with one problem");
    desk.run("generate other/a --force").exits(0).says("other/a/tests");
}

#[test]
fn dmoj_refuses_a_checker_whose_files_it_would_lose() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = echo_problem("checker = 'check'");
    desk.write(
        "check/main.py",
        "import sys\nsys.exit(open(sys.argv[2]).read()[0] not in open('right.txt').read())\n",
    );
    desk.write("check/right.txt", "37")
        .run("export --to dmoj --out d")
        .exits(2)
        .says("would not give right.txt");
}

#[test]
fn an_exported_kattis_package_converts_unless_its_scripts_were_edited() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let desk = echo_problem("checker = 'near.py 1'\nvalidator = 'v.py'");
    std::fs::remove_file(desk.path("input.format")).unwrap();
    desk.write("v.py", "int(input())\n");
    desk.write("near.py", "import sys, gap\nsys.exit(gap.of(*sys.argv[3:5]) > int(sys.argv[1]))\n");
    desk.write(
        "gap.py",
        "def of(a, b):\n    return abs(int(open(a).read()) - int(open(b).read()))\n",
    );
    desk.write("solutions/accepted/near.py", "print(int(input()) + 1)\n");
    desk.write("solutions/wrong_answer/far.py", "print(int(input()) + 2)\n");
    desk.run("export --to kattis-2025 --out k").exits(0);
    for target in ["cms", "polygon"] {
        desk.run(&format!("export k --to {target} --out {target}")).exits(0);
        for (solution, code) in [("accepted/near.py", 0), ("wrong_answer/far.py", 1)] {
            desk.run(&format!("check solutions/{solution} --problem {target}")).exits(code);
        }
    }
    desk.write("k/output_validator/run", desk.read("k/output_validator/run") + "# Mine now.\n");
    desk.run("export k --to cms --out new").exits(2).says("built or run by a script");

    // An interactor with a checker.
    desk.run("export @/exports/talk --to kattis --out talk").exits(0);
    desk.run("export talk --to dmoj --out d").exits(0);
    assert!(desk.read("d/judge.py").matches("] = Program(").count() == 2);
}
