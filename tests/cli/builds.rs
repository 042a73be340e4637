//! The build cache: a build is used again only while all that it read and made is as it was.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::*;

const PRINTS_ANSWER: &str =
    "#include <stdio.h>\n#include <answer.h>\nint main(void) { puts(ANSWER); }\n";

fn command(desk: &Desk, program: &str) -> Command {
    let mut command = desk.command(&format!("check '{program}' --tests one"));
    command.env("CASEFORGE_CACHE", desk.path("my cache"));
    command
}

fn check(desk: &Desk, program: &str) -> Ran {
    Ran::of(&mut command(desk, program))
}

fn builds(desk: &Desk) -> Vec<PathBuf> {
    let entries = fs::read_dir(desk.path("my cache")).unwrap();
    let mut builds: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    builds.sort();
    builds
}

fn define(desk: &Desk, header: &str, answer: u32) {
    desk.write(header, format!("#define ANSWER \"{answer}\"\n"));
}

fn as_problem(desk: &Desk, settings: &str) {
    let format = fs::read(testdata("problems/boj-20209/input.format")).unwrap();
    desk.write("problem.toml", settings).write("input.format", format);
}

#[test]
fn a_build_is_shared_by_concurrent_runs_and_by_copies_of_its_source() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    let source = "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n";
    desk.write("a/a.c", source).write("b/b.c", source);
    let start = || command(&desk, "a/a.c").stdout(Stdio::null()).spawn().unwrap();
    assert!([start(), start(), start()].iter_mut().all(|child| child.wait().unwrap().success()));
    let first = builds(&desk);
    check(&desk, "a/a.c").exits(0);
    check(&desk, "b/b.c").exits(0);
    assert_eq!(builds(&desk), first);
}

#[test]
fn an_edited_header_is_noticed_wherever_it_was_found() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    desk.write("src/a.c", PRINTS_ANSWER);
    let run = || Ran::of(command(&desk, "src/a.c").env("CPATH", "first:my lib"));
    desk.write("my lib/answer.h", "#define NAME \"deep/value.h\"\n#include NAME\n");
    define(&desk, "my lib/deep/value.h", 1);
    run().exits(0);
    let first = builds(&desk);
    run().exits(0);
    assert_eq!(builds(&desk), first);
    define(&desk, "my lib/deep/value.h", 2);
    run().exits(1).says("WA");
    // A new header hides the one that was read.
    define(&desk, "first/answer.h", 1);
    run().exits(0);
    check(&desk, "src/a.c").exits(1).says("CE");
}

#[test]
fn a_header_that_appears_or_lies_beside_another_copy_is_noticed() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    let source = "#include <stdio.h>\n#if __has_include(\"answer.h\")\n#include \"answer.h\"\n#else\n#define ANSWER \"1\"\n#endif\nint main(void) { puts(ANSWER); }\n";
    desk.write("a/a.c", source).write("b/a.c", source);
    check(&desk, "a/a.c").exits(0);
    define(&desk, "a/answer.h", 2);
    check(&desk, "a/a.c").exits(1).says("WA");
    check(&desk, "b/a.c").exits(0);
}

#[test]
fn what_a_problems_own_command_names_is_found_and_watched() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    as_problem(
        &desk,
        r#"[languages.c]
        compile = "gcc -I lib -o {binary} {source} grader.c"
        [languages.shell]
        extensions = ["sh"]
        compile = "sh join.sh {source_dir} {source} {binary}"
        run = "sh {binary}""#,
    );
    let grader = |shift| {
        format!(
            "#include <stdio.h>\nint solve(void);\nint main(void) {{ printf(\"%d\\n\", solve() - {shift}); }}"
        )
    };
    desk.write("src/a.c", "#include <answer.h>\nint solve(void) { return *ANSWER - '0'; }");
    desk.write("grader.c", grader(0));
    define(&desk, "lib/answer.h", 1);
    check(&desk, "src/a.c").exits(0);
    define(&desk, "lib/answer.h", 2);
    check(&desk, "src/a.c").exits(1).says("WA");
    desk.write("grader.c", grader(1));
    check(&desk, "src/a.c").exits(0);

    // This compiler does not say what it read.
    desk.write("join.sh", "cat \"$1/part\" \"$2\" > \"$3\"").write("src/a.sh", "echo $n");
    check(desk.write("src/part", "n=1\n"), "src/a.sh").exits(0);
    check(desk.write("src/part", "n=2\n"), "src/a.sh").exits(1).says("WA");
}

#[test]
fn rust_says_what_it_read() {
    let desk = Desk::with_one_test();
    let value = desk.path("else where/value");
    desk.write("src/a.rs", format!("fn main() {{ print!(\"{{}}{{}}\", include_str!({value:?}), option_env!(\"TAIL\").unwrap_or(\"\")) }}"));
    check(desk.write("else where/value", "1"), "src/a.rs").exits(0);
    Ran::of(command(&desk, "src/a.rs").env("TAIL", "0")).exits(1).says("WA");
    check(desk.write("else where/value", "2"), "src/a.rs").exits(1).says("WA");
}

#[test]
fn a_damaged_build_is_made_again() {
    if lacks(&["gcc", "python3"]) {
        return;
    }
    let cut = |file: &PathBuf| fs::write(file, &fs::read(file).unwrap()[..5]).unwrap();
    let zeroed = |file: &PathBuf| fs::write(file, vec![0; fs::read(file).unwrap().len()]).unwrap();
    let deleted = |file: &PathBuf| fs::remove_file(file).unwrap();
    let damages: [&dyn Fn(&PathBuf); 3] = [&cut, &zeroed, &deleted];
    for (program, file) in [("a.c", "main"), ("a.py", "Main.py"), ("a.py", ".record.json")] {
        let desk = Desk::with_one_test();
        desk.write("a.c", "int puts(const char *);\nint main(void) { puts(\"1\"); }");
        check(desk.write("a.py", "print(1)"), program).exits(0);
        for damage in damages {
            damage(&builds(&desk)[0].join(file));
            check(&desk, program).exits(0);
            assert_eq!(builds(&desk).len(), 1);
        }
    }
}

#[test]
fn a_cache_that_is_deleted_during_a_run_gives_no_verdict() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = Desk::with_one_test();
    desk.write("one/2.in", SAMPLE).write("one/2.out", "1\n").write("a.py", "print(1)");
    let cache = desk.path("my cache");
    let wait = format!("for _ in $(seq 90); do [ -e '{}' ] && sleep 0.1; done", cache.display());
    desk.script("checker", &format!("{wait}; exit 0"));
    as_problem(&desk, "checker = \"./checker\"");
    let mut check = command(&desk, "a.py");
    let tool = check.args(["--jobs", "1"]).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    wait_until(|| desk.processes().contains(&"checker\n".to_owned()));
    fs::remove_dir_all(cache).unwrap();
    Ran::from(tool.unwrap().wait_with_output().unwrap()).exits(2).says("changed in the cache");
}

#[test]
fn the_cache_keeps_to_its_size_and_leaves_other_files_alone() {
    let desk = Desk::with_one_test();
    as_problem(&desk, "[languages.shell]\nextensions = [\"sh\"]\nrun = \"sh {source}\"");
    let foreign = format!("my cache/{}/notes", "1".repeat(32));
    desk.write(&foreign, vec![0; 2 << 20]);
    for number in 0..6 {
        desk.write("a.sh", format!("echo 1 # {number} {}", "x".repeat(400_000)));
        Ran::of(command(&desk, "a.sh").env("CASEFORGE_CACHE_MB", "1")).exits(0);
    }
    assert_eq!(builds(&desk).len(), 3);
    assert!(desk.path(&foreign).exists());
    // A build in use stays, whatever the size.
    Ran::of(command(desk.write("a.sh", "echo 1"), "a.sh").env("CASEFORGE_CACHE_MB", "0")).exits(0);
}
