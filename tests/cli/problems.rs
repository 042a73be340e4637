use crate::support::*;

/// A problem whose answer is its input, a number from 1 to 50.
fn echo_problem(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..50\n")
        .write("problem.toml", format!("reference = \"cat\"\n{settings}\n"));
    desk
}

#[test]
fn init_writes_a_problem_that_works_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.run("init p").exits(0);
    desk.run("audit --problem p")
        .exits(0)
        .says("Problem: Sum of an Array")
        .says("wrong_answer/overflow.rs  WA");
    desk.run("init p").exits(2).says("exists already");
    desk.run("init b --from boj-20209").exits(0);
    assert_eq!(desk.files("b"), files_in(testdata("problems/boj-20209").as_ref()));
    assert_eq!(
        Ran::of(desk.command("solve samples/1.in").current_dir(desk.path("b"))).exits(0).stdout,
        "1\n"
    );
}

#[test]
fn a_mistake_in_problem_toml_gets_its_place_and_a_suggestion() {
    for (settings, words) in [
        ("time_limit = 1", "did you mean `time-limit`?"),
        ("checker = { progam = \"c\" }", "did you mean `program`?"),
        ("[languages.go]\nextension = [\"go\"]", "did you mean `extensions`?"),
        ("compare = \"floats\"", "expected one of `lines`, `tokens`, `float`, `exact`"),
        ("time-limit = -1", "in seconds"),
        ("tolerance = 0.1", "needs compare = \"float\""),
        ("name = ", "problem.toml:2:"),
        ("validator = \"missing.py\"", "there is no file missing.py"),
    ] {
        echo_problem(settings).run("generate").exits(2).says(words);
    }
    let desk = echo_problem("");
    desk.write("problem.toml", "\u{feff}name\t= \"가\\u001b[2J\"\r\n")
        .pipe("validate", "1\n")
        .exits(0)
        .says("Problem: 가\\x1b[2J");
}

#[test]
fn a_reference_that_fails_is_a_broken_problem_and_never_an_answer() {
    let desk = echo_problem("time-limit = 0.1");
    desk.script("crashes", "echo 1; echo oops >&2; exit 4")
        .script("hangs", "sleep 9")
        .script("lies", "echo 0");
    desk.run("generate --out t --reference ./crashes")
        .exits(2)
        .says("the reference ./crashes exited with code 4")
        .says("oops");
    desk.run("generate --out t --reference ./hangs").exits(2).says("ran out of time");
    desk.write("samples/a.in", "5\n").write("samples/a.out", "5\n");
    desk.run("generate --out t --reference ./lies")
        .exits(2)
        .says("the reference fails the sample samples/a.in");
    assert!(!desk.path("t").exists());
}

#[test]
fn an_extra_validator_filters_inputs_in_either_protocol() {
    for (protocol, valid, invalid) in [("testlib", 0, 3), ("kattis", 42, 43)] {
        let desk = echo_problem(&format!(
            "validator = {{ program = \"even\", protocol = \"{protocol}\" }}"
        ));
        desk.script(
            "even",
            &format!("read n; [ $((n % 2)) = 0 ] && exit {valid}; echo odd >&2; exit {invalid}"),
        );
        assert!(
            desk.run("generate --out t --count 5 --json").exits(0).json()["rejected"].as_u64()
                > Some(0)
        );
        assert!(
            desk.inputs("t").values().all(|input| input.trim().parse::<u32>().unwrap() % 2 == 0)
        );
        desk.pipe("validate", "3\n").exits(1).says("rejects it: odd");
        desk.script("even", &format!("exit {invalid}"))
            .run("generate --out u")
            .exits(2)
            .says("were rejected");
    }
}

#[test]
fn external_generators_get_a_seed_and_must_print_valid_inputs() {
    let desk = echo_problem("generators = [\"make 17\"]");
    desk.script("make", "[ \"$2\" -ge 0 ] && printf '%s \\r\\n' $1")
        .run("generate --out t --kind random --count 2")
        .exits(0);
    assert_eq!(desk.inputs("t")["random-2"], "17\n");
    desk.script("make", "echo 99")
        .run("generate --out t")
        .exits(2)
        .says("a generator must print valid inputs");
}

#[test]
fn a_checker_decides_in_either_protocol_and_its_failure_is_no_verdict() {
    let testlib = "read got <\"$2\"; case $got in yes) exit 0;; no) echo nope >&2; exit 1;; untidy) exit 2;; *) exit 3;; esac";
    let kattis = "read got; case $got in yes) exit 42;; no) echo nope >\"$3/judgemessage.txt\"; exit 43;; *) exit 0;; esac";
    for (protocol, checker) in [("testlib", testlib), ("kattis", kattis)] {
        let desk = echo_problem(&format!(
            "checker = {{ program = \"judge\", protocol = \"{protocol}\" }}"
        ));
        desk.script("judge", checker).write("t/1.in", "1\n").write("t/1.ans", "yes\n");
        desk.run("check --run 'echo yes' --tests t").exits(0);
        desk.run("check --run 'echo no' --tests t").exits(1).says("WA: the checker says: nope");
        desk.run("check --run 'echo other' --tests t")
            .exits(2)
            .says("the checker judge exited with code");
        desk.run("check --run 'echo untidy' --tests t").exits(if protocol == "testlib" {
            1
        } else {
            2
        });
    }
}

#[test]
fn a_reference_and_a_solution_may_be_folders() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = echo_problem("");
    desk.write("problem.toml", "reference = \"solutions/accepted/split\"\n")
        .write("solutions/accepted/split/main.py", "import helper\nprint(helper.read())\n")
        .write("solutions/accepted/split/helper.py", "def read():\n    return input()\n")
        .write("t/1.in", "1\n")
        .write("t/2.in", "50\n");
    desk.run("solve --write t").exits(0);
    desk.run("audit --tests t").exits(0).says("accepted/split  AC");
}

#[test]
fn compare_takes_all_four_modes() {
    for (settings, verdicts) in [
        ("lines", ["AC", "PE", "WA"]),
        ("tokens", ["AC", "AC", "WA"]),
        ("exact", ["WA", "WA", "WA"]),
        ("float", ["AC", "AC", "AC"]),
    ] {
        let desk = echo_problem(&format!("compare = \"{settings}\""));
        desk.write("t/1.in", "5\n");
        let verdict = |output: &str| {
            desk.run(&format!("check --run \"echo '{output}'\" --tests t --json")).json()["programs"][0]["verdict"].clone()
        };
        assert_eq!(["5 ", " 5", "5.000001"].map(verdict), verdicts);
    }
}

#[test]
fn every_subcommand_has_an_example_and_completions_know_them() {
    let desk = Desk::new();
    let completions = desk.run("completions bash").exits(0).stdout;
    for name in [
        "generate",
        "validate",
        "solve",
        "check",
        "stress",
        "shrink",
        "audit",
        "init",
        "export",
        "completions",
    ] {
        desk.run(&format!("{name} --help")).exits(0).says(&format!("\n  caseforge {name} "));
        assert!(completions.contains(name));
    }
    desk.run("chek").exits(2).says("'check'");
}
