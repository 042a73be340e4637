//! The daily loop: the folder beside a program, flags and settings, `debug` and `manual`.

use crate::support::*;

const SETTINGS: &str = ".config/caseforge/settings.toml";
const TIMES: &str = "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", n * FACTOR);\n}\n";

fn contest() -> Desk {
    let desk = Desk::new();
    for (name, answer) in [("a", "6\n"), ("b", "9\n")] {
        desk.write(&format!("{name}/problem.toml"), "")
            .write(&format!("{name}/input.format"), "n : 1..9\n");
        desk.write(&format!("{name}/samples/1.in"), "3\n")
            .write(&format!("{name}/samples/1.out"), answer);
    }
    desk
}

#[test]
fn a_program_finds_the_problem_of_its_name() {
    let desk = contest();
    desk.script("a.sh", "echo 6").script("B.sh", "echo 9");
    desk.run("test a.sh").exits(0).says("Problem: a ");
    desk.run("test B.sh").exits(0).says("Problem: b ");
    desk.run_in("b", "test ../a.sh").exits(0).says("Problem: a ");
    desk.run("test a.sh --problem b").exits(1);
    desk.run("check a.sh B.sh").exits(2).says("for the problems a and b");
}

#[test]
fn a_program_finds_the_problem_that_holds_it() {
    let desk = contest();
    desk.script("a/solutions/six", "echo 6");
    desk.run("test a/solutions/six").exits(0).says("Problem: a ");
    desk.run("stress a/solutions/six --no-reference --cases 5").says("Problem: a ");
    desk.run_in("b", "test ../a/solutions/six").exits(1).says("Problem: b ");
}

#[test]
fn flags_come_from_the_settings_and_then_the_command_line() {
    if lacks(&["gcc", "python3"]) {
        return;
    }
    let desk = contest();
    desk.write("a.c", TIMES).write("a.py", "print(6)");
    desk.run("test a.c --flags -DFACTOR=2").exits(0).says("C with");
    desk.write(SETTINGS, "\u{feff}[flags]\r\nc = '-DFACTOR=3'\r\n");
    desk.run("test a.c").exits(1).says("expected 6, but got 9");
    desk.run("test a.c --flags '-UFACTOR -D\"FACTOR=(1 + 1)\"'").exits(0);
    desk.run("test a.py").exits(0);
    desk.run("test a.py --flags -O").exits(2).says("takes no flags");
    desk.run("test a.c --flags '\"'").exits(2).says("unclosed quote");
    desk.write(SETTINGS, "[flags]\nccp = ''").run("test a.c").exits(2).says("no language `ccp`");
    desk.write(SETTINGS, "[flag]").run("test a.c").exits(2).says("settings.toml:1:2");
}

#[test]
fn a_path_in_the_flags_may_start_at_home() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = contest();
    desk.write("a.c", format!("#include <factor.h>\n{TIMES}"));
    desk.write("home/library/factor.h", "#define FACTOR 2\n");
    for flags in ["-I ~/library", "-I~/library"] {
        desk.write(SETTINGS, format!("[flags]\nc = '{flags}'"));
        Ran::of(desk.command("test a.c").env("HOME", desk.path("home"))).exits(0);
    }
}

#[test]
fn the_debugger_starts_on_the_last_counterexample() {
    if lacks(&["gcc", "g++", "gdb", "python3"]) {
        return;
    }
    let desk = contest();
    desk.script("right", "read n; echo $((n == 7 ? 0 : 2 * n))");
    desk.write("a.c", TIMES.replace("FACTOR", "2"))
        .write("a.py", "n = int(input())\nprint(2 * n)\n");
    desk.run("debug a.c").exits(2).says("no counterexample yet");
    for (program, commands, shown) in [
        ("a.c", "break a.c:5\ncontinue\nprint n\nkill\nquit\n", "$1 = 7"),
        ("a.py", "next\np n * 100\nquit\n", "700"),
    ] {
        let search =
            format!("stress {program} --reference right --seed 1 --cases 40 --time 120 --json");
        let report = desk.run(&search).exits(1).json();
        assert_eq!(std::fs::read_to_string(report["kept"].as_str().unwrap()).unwrap(), "7\n");
        desk.pipe(&format!("debug {program}"), commands).exits(0).says(shown);
    }
    desk.write("a/crashes.py", "n = int(input())\nprint(1 // (n - 9))\n");
    desk.run("slowest a/crashes.py --seed 1").exits(1).says("RE");
    desk.pipe("debug a/crashes.py", "next\np n * 100\nquit\n").exits(0).says("900");
    desk.pipe("debug a.py a/samples/1.in", "next\np n * 100\nquit\n").exits(0).says("300");
    desk.write("b/problem.toml", "call = 'solution(n)'")
        .write("b.py", "def solution(n):\n    return 1 // (n - 3)\n");
    desk.pipe("debug b.py b/samples/1.in", "continue\np n * 100\nquit\n").exits(0).says("300");
    desk.pipe("debug b.py b/samples/1.in", "p n * 100\nquit\n").exits(0).says("300");
    desk.write("c/problem.toml", "call = 'solution(a)'")
        .write("c/input.format", "a[2] : 1..9\n")
        .write("c.cpp", "class Solution { public: int count(vector<int>& a) { return a[0]; } };\n")
        .write("c.in", "4 7\n");
    desk.pipe("debug c.cpp c.in", "print a\nkill\nquit\n").exits(0).says("{4, 7}");
    desk.run("debug right a/samples/1.in").exits(2).says("name its source file");
}

#[test]
fn the_manual_is_built_in() {
    let desk = Desk::new();
    desk.run("manual").exits(0).says("format-language");
    assert_eq!(desk.run("manual doubts.md").exits(0).stdout, include_str!("../../docs/doubts.md"));
    desk.run("manual dubts").exits(2).says("doubts");
}
