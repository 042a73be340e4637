//! A checker that speaks another judge's protocol rules as it did.

use super::verdicts::*;
use crate::support::*;

/// As `OBEDIENT_CHECKER`. It has what a wrapper could trip over: no `return`, a file that only a
/// destructor closes, and its own `int`.
const OBEDIENT_IN_CPP: &str = r#"#include <fstream>
#include <iostream>
#include <string>
#define int long long
using namespace std;
ofstream file;
signed main(signed, char** given) {
  string protocol = given[1], order, parts[9];
  ifstream output(given[protocol == "testlib" ? 3 : 4]);
  getline(protocol == "kattis" ? cin : output, order);  // } main() {
  if (order.size() == 1) order = protocol == "testlib" ? "0|" : protocol == "cms" ? "0||1" : "42|";
  int at = 0;
  for (char c : order) c == '|' ? void(at++) : parts[at].push_back(c == '~' ? '\n' : c);
  cerr << parts[1], cout << parts[2];
  if (parts[3] != "") file.open(given[4] + parts[3]), file << parts[4];
  if (parts[0] != "0") std::exit(stoi(parts[0]));
}
"#;

fn shell(desk: &Desk, line: &str) -> Ran {
    Ran::of(desk.command_of("sh", "-c").arg(line))
}

#[test]
fn every_ending_gets_the_verdict_that_it_gets_here() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    for (protocol, endings, file) in [
        ("testlib", TESTLIB_ENDINGS, "check.py"),
        ("kattis", KATTIS_ENDINGS, "check.py"),
        ("cms", CMS_ENDINGS, "check.py"),
        ("testlib", TESTLIB_ENDINGS, "check.cpp"),
        ("kattis", KATTIS_ENDINGS, "check.cpp"),
    ] {
        let checker = format!("{{ program = '{file} {protocol}', protocol = '{protocol}' }}");
        let desk = echo_problem(&format!("checker = {checker}\n{SUBTASKS}"));
        desk.write("check.py", OBEDIENT_CHECKER).write("check.cpp", OBEDIENT_IN_CPP);
        std::fs::remove_dir_all(desk.path("solutions")).unwrap();
        desk.run("export --to cms --out c").exits(0);
        if file == "check.cpp" {
            shell(
                &desk,
                "g++ -std=c++17 -Wall -Wextra -Werror -o c/check/checker c/check/checker.cpp",
            )
            .exits(0);
        }
        // Only the messages of Python's exceptions matter to programs that can be adapted.
        let is_foreign = |ending: &str| {
            ["Node.js", "panic"].iter().any(|it| ending.contains(it))
                || (file == "check.cpp" && ending.contains("Traceback"))
        };
        for (ending, [_, code]) in endings.iter().filter(|it| !is_foreign(it.0)) {
            let ran = shell(
                desk.write("output", ending),
                "c/check/checker tests/a.in tests/a.out output",
            );
            let share = ran.stdout.trim().parse::<f64>().ok().filter(|_| ran.code == Some(0));
            let there = share.map_or(2, |share| i32::from(share < 1.0));
            assert_eq!(there, *code, "{ending} by {file}: {}", ran.stderr);
        }
        desk.assert_nothing_is_left();
    }
}

#[test]
fn a_manager_talks_through_named_pipes_as_in_cms() {
    if lacks(&["python3", "g++"]) {
        return;
    }
    let in_python = "import sys\nn = open(sys.argv[1]).read()\nprint(n, end='', flush=True)\nsys.exit(input() != n.strip())\n";
    let in_c = "#include <stdio.h>\nint main(int count, const char *given[]) {\n  int n, got = 0;\n  if (fscanf(fopen(given[1], \"r\"), \"%d\", &n) != count - 3) return 1;\n  printf(\"%d\\n\", n), fflush(stdout);\n  return scanf(\"%d\", &got) == 1 && got == n ? 42 : 43;\n}\n";
    for (file, protocol, source) in [("talk.py", "testlib", in_python), ("talk.c", "kattis", in_c)]
    {
        let desk = echo_problem(&format!(
            "interactor = {{ program = '{file}', protocol = '{protocol}' }}"
        ));
        desk.write(file, source).write("solutions/wrong_answer/three.py", "input()\nprint(3)\n");
        desk.run("export --to cms --out c").exits(0).says("no answer file");
        assert!(desk.read("c/task.yaml").contains("user_io: std_io"));
        if file == "talk.c" {
            shell(&desk, "c/check/manager").exits(1).says("not built yet");
            shell(&desk, "g++ -std=c++17 -o c/check/manager c/check/manager.cpp").exits(0);
        }
        shell(&desk, "mkfifo from to && cp tests/b.in input.txt").exits(0);
        for (solution, score) in [("solution", 1.0), ("three", 0.0)] {
            let line = format!(
                "timeout 60 python3 c/sol/{solution}.py <to >from & timeout 60 c/check/manager from to <input.txt; wait"
            );
            assert_eq!(shell(&desk, &line).stdout.trim().parse(), Ok(score), "{file}");
        }
    }
}

#[test]
fn a_rule_of_comparison_is_the_same_in_cpp() {
    if lacks(&["g++"]) {
        return;
    }
    let outputs = [
        "Yes 0.5\n7\n",
        "Yes 0.5\n7",
        "Yes 0.5 \r\n7\n \n",
        "Yes  0.5\n7\n",
        "Yes 0.5 7\n",
        "\nYes 0.5\n7\n",
        "yes 0.5\n7\n",
        "Yes 0.501\n7.\n",
        "Yes 0.502\n7\n",
        "Yes 5e-1\n0x7\n",
        "Yes nan\n7\n",
        "Yes 0.5\n",
        "Yes 0.5\n7\n7\n",
        "",
    ];
    for rule in [
        "compare = 'lines'",
        "compare = 'exact'",
        "judge = 'cms'",
        "compare = 'float'\ntolerance = 1e-3\nignore-case = true",
    ] {
        let desk = Desk::new();
        desk.write("problem.toml", rule)
            .write("tests/a.in", "1\n")
            .write("tests/a.out", outputs[0]);
        desk.run("export --to dmoj --out d").exits(0);
        shell(&desk, "g++ -std=c++17 -Wall -Wextra -Werror -o checker d/checker.cpp").exits(0);
        let mut line = "check --json".to_owned();
        for (at, output) in outputs.iter().enumerate() {
            desk.write(&format!("{at}.txt"), output);
            desk.script(&format!("s{at}"), &format!("printf '{}'", output.escape_default()));
            line += &format!(" ./s{at}");
        }
        let report = desk.run(&line).json();
        for (at, output) in outputs.iter().enumerate() {
            let code = shell(&desk, &format!("./checker tests/a.in {at}.txt tests/a.out")).code;
            let there = ["AC", "WA", "PE"][code.unwrap() as usize];
            assert_eq!(report["programs"][at]["verdict"], there, "{output:?} by {rule}");
        }
    }
}

#[test]
fn a_checker_in_python_gets_the_bytes_of_an_output_and_no_part_of_a_test_without_subtasks() {
    if lacks(&["python3"]) {
        return;
    }
    let shares = |protocol: &str, checker: &str, outputs: &[&[u8]]| {
        let desk =
            echo_problem(&format!("checker = {{ program = 'c.py', protocol = '{protocol}' }}"));
        std::fs::remove_file(desk.path("input.format")).unwrap();
        desk.write("c.py", checker).run("export --to cms --out c").exits(0);
        let share = |output: &&[u8]| {
            let line = "c/check/checker tests/a.in tests/a.out output";
            shell(desk.write("output", output), line).exits(0).stdout.trim().parse().unwrap()
        };
        Vec::<f64>::from_iter(outputs.iter().map(share))
    };
    let strict =
        "import sys\nsys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)\n";
    assert_eq!(shares("kattis", strict, &[b"3\n", b"3\r\n", b"3\xff\n"]), [1.0, 0.0, 0.0]);
    let halving =
        "import sys\nprint(1 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 0.5)\n";
    assert_eq!(shares("cms", halving, &[b"3\n", b"4\n"]), [1.0, 0.0]);
}
