//! Tests that are out of date or incomplete are never used as if they were whole.

use std::fs;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

const SETTINGS: &str = "\
reference = 'right.py'
generators = ['any.py']
validator = 'valid.py'
automatic-tests = 3

[[subtasks]]
name = 'small'
points = 40
where = 'N <= 5'

[[subtasks]]
name = 'all'
points = 60

[[tests]]
name = 'planned'
run = 'say.py 7'
";

const GENERATE: &str = "generate --out tests --count 2";

/// A problem in `p` that has one of each ingredient, with its tests.
fn generated() -> Desk {
    let desk = Desk::new();
    desk.write("p/input.format", "N : 1..9\n")
        .write("p/problem.toml", SETTINGS)
        .write("p/right.py", "import shared\nprint(shared.FACTOR * int(input()))\n")
        .write("p/shared.py", "FACTOR = 1\n")
        .write("p/any.py", "import sys\nprint(1 + int(sys.argv[1]) % 9)\n")
        .write("p/valid.py", "input()\n")
        .write("p/say.py", "import sys\nprint(sys.argv[1])\n")
        .write("p/samples/1.in", "3\n")
        .write("p/samples/1.out", "3\n");
    desk.run_in("p", GENERATE).exits(0);
    desk
}

/// A problem with no program to build, and its tests.
fn echo() -> Desk {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..5\n").write("problem.toml", "reference = 'right'\n");
    desk.script("right", "cat").run("generate --out tests").exits(0);
    desk
}

#[track_caller]
fn assert_refused(desk: &Desk, folder: &str, words: &str) {
    for line in [
        "check --run cat --tests tests",
        "test --run cat --tests tests",
        "export --to boj --out a.zip",
    ] {
        desk.run_in(folder, line).exits(2).says(words).says("caseforge generate --out ");
    }
    desk.run_in(folder, "audit").exits(1).says(words);
}

#[test]
fn a_change_to_any_ingredient_makes_the_tests_out_of_date() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = generated();
    let added = "[[tests]]\nname = 'more'\nwhere = 'N == 8'\n[[tests]]";
    for (file, old, new, change) in [
        ("say.py", "argv[1]", "argv[1], end='\\n'", "the planned test `planned` has changed"),
        ("problem.toml", "say.py 7", "say.py 6", "the planned test `planned` has changed"),
        ("problem.toml", "[[tests]]", added, "the planned test `more` is new"),
        ("problem.toml", "'planned'", "'renamed'", "the planned test `planned` is gone"),
        ("problem.toml", "N <= 5", "N <= 4", "the subtask `small` has changed"),
        ("problem.toml", "tests = 3", "tests = 4", "the setting `automatic-tests` has changed"),
        ("problem.toml", "['any.py']", "[]", "the generator `any.py` is gone"),
        ("input.format", "1..9", "1..8", "the format `input.format` has changed"),
        ("samples/1.in", "3", "4", "the sample `1` has changed"),
        ("any.py", "% 9", "% 8", "the generator `any.py` has changed"),
        ("valid.py", "input()", "int(input())", "the validator `valid.py` has changed"),
        ("right.py", "* int", "+ int", "the reference `right.py` has changed"),
        ("shared.py", "1", "2", "shared.py, which the reference `right.py` uses, has changed"),
    ] {
        let (file, before) = (format!("p/{file}"), desk.read(&format!("p/{file}")));
        desk.write(&file, before.replace(old, new));
        desk.run_in("p", "check --run cat --tests tests").exits(2).says(change).says(GENERATE);
        desk.write(&file, before);
    }
    desk.write("p/say.py", "print(8)\n");
    assert_refused(&desk, "p", "the tests in tests are out of date");
    assert_eq!(desk.run_in("p", "audit --json").json()["findings"][0]["kind"], "out_of_date");
    desk.run_in("p", GENERATE).exits(0);
    desk.run_in("p", "export --to boj --out a.zip").exits(0);
    assert_eq!(desk.read("p/tests/planned.in"), "8\n");
}

#[test]
fn comments_line_ends_another_place_and_other_options_do_not() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = generated();
    for (name, bytes) in desk.files("p") {
        let mut text = String::from_utf8(bytes).unwrap();
        if !name.contains('/') {
            text = format!("# A remark.\n\n{}", text.replace('\n', "  # Another.\n"));
        }
        desk.write(
            &format!("clone/{name}"),
            text.replace("points = 40", "points = 41").replace('\n', "\r\n"),
        );
    }
    fs::remove_dir_all(desk.path("p")).unwrap();
    for options in [
        "",
        "--no-format",
        "--subtask small",
        "--reference /bin/cat",
        "--time-limit 9",
        "--validator true",
    ] {
        desk.run(&format!("check --run cat --problem clone --tests clone/tests {options}"))
            .exits(0);
    }
    desk.run_in("clone", "test --run cat --tests tests --compare exact").exits(0);
    let audit = desk.run_in("clone", "audit --json").json();
    assert!(
        audit["findings"].as_array().unwrap().iter().all(|it| it["kind"] == "bound_not_reached"),
        "{audit}"
    );
    desk.run_in("clone", GENERATE).exits(0);
    assert_eq!(desk.read("clone/tests/planned.in"), "7\n");
    assert!(!desk.path("clone/tests/.caseforge-replaced").exists());
}

#[test]
fn another_problems_tests_and_tests_without_answers_are_used_as_they_are() {
    let desk = echo();
    desk.write("hard/input.format", "N : 1..500\n")
        .write("hard/problem.toml", "reference = 'cat'\n");
    desk.run_in("hard", "check --run cat --tests ../tests").exits(0);
    desk.write("hard/problem.toml", "").run_in("hard", "generate --out tests --count 1").exits(0);
    desk.write("hard/problem.toml", "reference = 'cat'\n")
        .run_in("hard", "check --run cat --tests tests")
        .exits(0);
}

#[test]
fn what_a_command_line_named_is_compared_when_it_is_named_again() {
    let desk = Desk::new();
    desk.write("a.format", "N : 1..5\n").script("right", "cat");
    desk.run("generate --format a.format --reference right --out t").exits(0);
    desk.run("check --run cat --format a.format --tests t").exits(0);
    desk.script("right", "echo 1");
    desk.run("check ./right --format a.format --reference right --tests t")
        .exits(2)
        .says("out of date");
    desk.write("a.format", "N : 1..6\n")
        .run("audit --format a.format --tests t")
        .exits(1)
        .says("out of date");
}

#[test]
fn solve_brings_the_answers_up_to_date_only_if_it_writes_them_all() {
    let desk = echo();
    desk.script("right", "echo 1");
    desk.run("solve --write tests/001-smallest.in").exits(0);
    desk.run("check ./right --tests tests").exits(2).says("the reference `right` has changed");
    desk.run("solve --write tests").exits(0);
    desk.run("check ./right --tests tests").exits(0);
}

#[test]
fn no_program_is_blamed_by_the_answer_that_no_manifest_vouches_for() {
    let desk = echo();
    desk.write("tests/001-smallest.in", "2\n");
    desk.run("check --run cat --tests tests").exits(2).says("001-smallest.out differs");
    desk.write("tests/001-smallest.out", "2\n")
        .run("check --run cat --tests tests")
        .exits(0)
        .says("edited since");

    desk.write("tests/saved.in", "1\n").write("tests/saved.out", "0\n");
    desk.run("check --run cat --tests tests").exits(2).says("saved.out differs");

    desk.copy(&testdata("stored/v2"), "p");
    let settings = desk.read("p/problem.toml");
    desk.write("p/problem.toml", settings.replace("reference = \"cat\"", "reference = \"tr 1 2\""));
    desk.run_in("p", "check --run 'tr 1 2' --tests tests")
        .exits(2)
        .says("differs from the reference's");
    desk.write("p/problem.toml", settings.replace("echo 42", "echo 43"));
    assert_refused(&desk, "p", "the planned test `fixed` has changed");
}

#[test]
fn a_header_on_the_include_path_and_a_module_on_the_python_path_count() {
    if lacks(&["gcc", "python3"]) {
        return;
    }
    let desk = Desk::new();
    let settings = "reference = 'right.c'\nautomatic-tests = 0\n[[tests]]\nname = 'one'\nrun = 'say.py'\n\
        [languages.c]\ncompile = 'gcc -Ilib -o {binary} {source}'\n";
    desk.write("input.format", "N : 1..9\n")
        .write("problem.toml", settings)
        .write(
            "right.c",
            "#include <stdio.h>\n#include \"outer.h\"\nint main() { printf(\"%d\\n\", ANSWER); }\n",
        )
        .write("lib/outer.h", "#include <inner.h>\n")
        .write("say.py", "import numbers_of_mine\nprint(numbers_of_mine.N)\n");
    let run = |line: &str| Ran::of(desk.command(line).env("PYTHONPATH", "modules"));
    for (number, options) in [(1, ""), (2, "--force"), (3, "")] {
        desk.write("lib/inner.h", format!("#define ANSWER {number}0\n"))
            .write("modules/numbers_of_mine.py", format!("N = {number}\n"));
        if number > 1 {
            run("export --to boj --out a.zip")
                .exits(2)
                .says("inner.h, which")
                .says("numbers_of_mine.py, which");
        }
        run(&format!("generate --out tests {options}")).exits(0);
        assert_eq!(
            desk.read("tests/one.in") + &desk.read("tests/one.out"),
            format!("{number}\n{number}0\n")
        );
    }
    // A shell without the variable can still judge on them.
    desk.run("check right.c --tests tests").exits(0);
}

#[test]
fn a_folder_that_lacks_listed_files_is_refused_until_it_is_written_again() {
    let desk = echo();
    let whole = desk.files("tests");
    for gone in [".out", "-smallest", "00"] {
        for name in whole.keys().filter(|name| name.contains(gone)) {
            fs::remove_file(desk.path(&format!("tests/{name}"))).unwrap();
        }
        desk.run("check --run cat --tests tests").exits(2).says("are incomplete");
        if gone == "-smallest" {
            assert_refused(&desk, "", "2 files of the manifest missing");
        }
        desk.run("generate --out tests").exits(0);
        assert_eq!(desk.files("tests"), whole);
    }
    desk.write("tests/manifest", &whole["manifest"][..100]);
    desk.run("check --run cat --tests tests").exits(2).says("may be incomplete");
    desk.write("tests/manifest", "my packing list\n").run("check --run cat --tests tests").exits(0);
}

#[test]
fn a_suite_is_old_or_new_wherever_a_signal_stops_its_replacement() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..1e9\n").write("problem.toml", "");
    let generate = |out: &str, seed: u32| {
        format!("generate --out {out} --kind random --count 400 --seed {seed}")
    };
    let suites = ["old", "new"].map(|out| {
        desk.write(&format!("{out}/mine.txt"), "mine")
            .run(&generate(out, (out == "new").into()))
            .exits(0);
        desk.files(out)
    });
    for (signal, sign) in [
        (Signal::KILL, "new"),
        (Signal::KILL, "journal"),
        (Signal::KILL, "old"),
        (Signal::INT, "new"),
        (Signal::INT, "journal"),
    ] {
        desk.write("t/mine.txt", "mine").run(&generate("t", 0)).exits(0);
        let mut command = desk.command(&generate("t", 1));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let sign = desk.path(&format!("t/.caseforge-update/{sign}"));
        // The moment is too short to sleep through. If it is missed, the new suite must be whole.
        while child.try_wait().unwrap().is_none() {
            if sign.exists() {
                kill_process(Pid::from_child(&child), signal).unwrap();
                break;
            }
        }
        child.wait().unwrap();
        desk.run("validate t").exits(0).says("400 files");
        assert!(suites.contains(&desk.files("t")), "{signal:?} at {}", sign.display());
    }
}
