//! No file in a test folder is passed over or misread in silence, and no refusal is read as AC.

use crate::support::*;

const SUM: &str = "--format sum.format --tests t";

fn sum_desk() -> Desk {
    let desk = Desk::new();
    desk.write("sum.format", "a b : 1..100\n").write("t/1.in", "1 2\n").write("t/1.out", "3\n");
    desk
}

/// Past a few thousand, files wait in a temporary file, and a manifest is compared in parts.
#[test]
fn the_last_tests_of_a_large_folder_are_judged_and_compared_as_the_first() {
    let desk = Desk::new();
    desk.write("input.format", "n : 1..1e9\n")
        .write("problem.toml", "reference = \"./right\"\n")
        .script("right", "read n; echo $n");
    desk.run("generate --kind random --count 2200 --out tests").exits(0);
    let last = desk.files("tests").into_keys().rfind(|name| name.ends_with(".in")).unwrap();
    let (name, input) = (last.trim_end_matches(".in"), desk.read(&format!("tests/{last}")));
    desk.script("wrong", &format!("read n; [ $n = {} ] || echo $n", input.trim()));
    let judged = desk.run("check ./wrong --tests tests --json").exits(1).json();
    let tests = judged["programs"][0]["tests"].as_array().unwrap();
    let failed: Vec<_> = tests.iter().filter(|test| test["verdict"] != "AC").collect();
    assert_eq!((tests.len(), failed.len(), failed[0]["name"].as_str()), (2200, 1, Some(name)));

    let answer = format!("tests/{name}.out");
    desk.write(&answer, "0\n");
    desk.run("check ./right --tests tests").exits(2).says(&format!("{answer} differs"));
    std::fs::remove_file(desk.path(&answer)).unwrap();
    desk.run("check ./right --tests tests").exits(2).says("1 file of the manifest missing");
}

#[test]
fn of_two_answers_the_ans_file_counts() {
    let desk = sum_desk();
    desk.write("t/1.ans", "3\n").write("t/1.out", "99\n");
    desk.run(&format!("check --run 'echo 99' {SUM}")).exits(1).says("t/1.ans (not t/1.out)");
    desk.run("check --run 'echo 3' --format sum.format --tests t/1.in").exits(0).says("t/1.out");
    desk.run(&format!("audit {SUM}")).says("warning: of two answer files");
}

#[test]
fn tests_of_any_naming_are_judged_side_by_side() {
    for (input, answer) in [
        ("2.in.txt", "2.out.txt"),
        ("A_input0.txt", "A_output0.txt"),
        ("in/x.txt", "out/x.txt"),
        ("task.in.2", "task.out.2"),
        ("hand.txt", "hand.ans"),
    ] {
        let desk = sum_desk();
        desk.write(&format!("t/{input}"), "2 2\n").write(&format!("t/{answer}"), "4\n");
        desk.run(&format!("check --run 'echo 3' {SUM}")).exits(1).says("WA: 1 AC, 1 WA");
        desk.run("validate --format sum.format t").exits(0).says("2 files");
    }
}

#[test]
fn what_is_no_test_is_named_and_not_judged() {
    let desk = sum_desk();
    desk.write("t/problem.xml", "");
    let others = [
        ("1.files/dict.in", "t/1.files"),
        ("files/tests/validator-tests/01", "t/files"),
        ("invalid_input/a.in", "t/invalid_input"),
        ("2.in.gz", "t/2.in.gz"),
        (".3.in", "t/.3.in"),
        ("4.out", "found no input for t/4.out"),
        ("case5.txt", "t/case5.txt"),
    ];
    for (name, _) in others {
        desk.write(&format!("t/{name}"), "words\n");
    }
    let ran = desk.run(&format!("check --run 'echo 3' {SUM}")).exits(0).says("AC: 1 AC");
    others.iter().fold(ran, |ran, (_, words)| ran.says(words));
    desk.write("t/1.out", "version https://git-lfs.github.com/spec/v1\n");
    desk.run(&format!("check --run 'echo 3' {SUM}")).exits(2).says("git lfs pull");
}

#[test]
fn samples_are_read_like_any_other_tests() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..3\n").write("problem.toml", "reference = \"cat\"\n");
    desk.run("generate --out tests").exits(0);
    desk.write("samples/input1.txt", "2\n").write("samples/output1.txt", "3\n");
    desk.run("generate --out t").exits(2).says("the reference fails the sample samples/input1.txt");
    desk.run("audit").exits(1).says("finding: the reference fails the sample");
}

#[test]
fn a_checkers_refusal_is_never_accepted() {
    let desk = sum_desk();
    for (protocol, body, code) in [
        ("testlib", "echo 'partially correct (0) no' >&2", 1),
        ("testlib", "echo 'partially correct (3)' >&2; exit 3", 1),
        ("testlib", "echo debug >&2; echo 'wrong answer 1 != 2' >&2", 1),
        ("testlib", "echo WA", 1),
        ("testlib", "echo 'unexpected eof' >&2; exit 8", 1),
        ("testlib", "echo 0.0", 2),
        ("testlib", "echo 0.5; echo close >&2", 2),
        ("testlib", "echo NO", 2),
        ("testlib", "echo 'points 0' >&2; exit 7", 2),
        ("testlib", "echo 'FAIL bad jury' >&2", 2),
        ("testlib", "echo 'Traceback (most recent call last):' >&2", 2),
        ("testlib", "echo 0; printf 'ok it is\\nWRONG\\n' >&2", 0),
        ("testlib", "echo 'wrong = 0' >&2", 0),
        ("testlib", "echo 1.0", 0),
        ("kattis", "echo 0 >\"$3/score.txt\"; exit 42", 0),
        ("kattis", "echo 0.5 >\"$3/score_multiplier.txt\"; exit 42", 1),
        ("kattis", "echo 1 >\"$3/nextpass.in\"; exit 42", 2),
        ("cms", "grep -q mine \"$3\" && grep -q 3 \"$2\" && echo 1.0", 0),
        ("cms", "echo 0.0", 1),
        ("cms", "echo fine", 2),
    ] {
        let settings = format!("checker = {{ program = \"judge\", protocol = \"{protocol}\" }}\n");
        let accepts_the_answer = match protocol {
            "testlib" => "grep -q mine \"$2\" || exit 0",
            "kattis" => "grep -q mine || exit 42",
            _ => "grep -q mine \"$3\" || exec echo 1.0",
        };
        desk.script("judge", &format!("{accepts_the_answer}\n{body}"));
        desk.write("problem.toml", settings);
        let ran = desk.run("check --run 'echo mine' --tests t");
        assert_eq!(ran.code, Some(code), "{body}\n{ran:?}");
    }
}

#[test]
fn case_is_ignored_by_flag_or_by_key_and_a_word_matches_itself_among_floats() {
    let desk = sum_desk();
    desk.write("t/1.out", "YES\n");
    desk.run(&format!("check --run 'echo Yes' {SUM}")).exits(1);
    desk.run(&format!("check --run 'echo Yes' {SUM} --ignore-case")).exits(0);
    desk.write("problem.toml", "ignore-case = true\n");
    desk.run("check --run 'echo Yes' --tests t").exits(0);
    desk.run("check --run 'echo Yes' --tests t --compare tokens").exits(0);
    desk.write("input.format", "a b : 1..9\n").write("solutions/accepted/a.py", "print('Yes')\n");
    desk.run("export --to kattis --tests t --out k").exits(0).says("were not checked");
    assert!(!desk.read("k/problem.yaml").contains("case_sensitive"));
    desk.write("t/1.out", "Nan 1.5\n");
    desk.run(&format!("check --run 'echo Nan 1.5' {SUM} --compare float")).exits(0);
}
