//! Each judge's own limits and comparison.

use crate::support::*;

fn one_test(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("problem.toml", format!("time-limit = 1\nmemory-limit = 256\n{settings}\n"))
        .write("samples/1.in", "1\n")
        .write("samples/1.out", "Yes 1\n");
    desk
}

#[test]
fn spacing_and_case_count_as_the_judge_or_else_the_problem_says() {
    for (settings, spaced, lower_case) in [
        ("", "PE", "WA"),
        ("judge = \"boj\"", "PE", "WA"),
        ("judge = \"codeforces\"", "AC", "WA"),
        ("judge = \"AtCoder\"", "AC", "WA"),
        ("judge = \"kattis\"", "AC", "AC"),
        ("judge = \"kattis\"\nignore-case = false\ncompare = \"lines\"", "PE", "WA"),
    ] {
        let desk = one_test(settings);
        desk.script("spaced", "echo; echo Yes; echo 1").script("lower", "echo yes 1");
        let verdicts = desk.run("check ./spaced ./lower --json").json();
        let verdicts = [0, 1].map(|at| verdicts["programs"][at]["verdict"].clone());
        assert_eq!(verdicts, [spaced, lower_case], "{settings}");
    }
    let desk = one_test("");
    desk.script("spaced", "echo; echo Yes 1").run("test ./spaced --judge cses").exits(0);
    desk.run("test ./spaced --judge codeforce").exits(2).says("did you mean");
    one_test("judge = \"hackerrank\"")
        .run("test --run true")
        .exits(2)
        .says("problem.toml:3")
        .says("usaco");
}

#[test]
fn a_language_gets_only_its_judges_extra() {
    if lacks(&["python3"]) {
        return;
    }
    for (settings, limits) in [
        ("", [5000, 544]),
        ("judge = \"codeforces\"", [1000, 256]),
        ("judge = \"none\"", [1000, 256]),
        ("judge = \"usaco\"", [2000, 256]),
        ("judge = \"atcoder\"\n[languages.python]\ntime-factor = 4", [4000, 256]),
    ] {
        let desk = one_test(settings);
        let document = desk.write("a.py", "print('Yes 1')").run("test a.py --json").exits(0).json();
        let program = &document["programs"][0];
        assert_eq!([&program["time_limit_ms"], &program["memory_limit_mb"]], limits, "{settings}");
    }
    let desk = one_test("judge = \"codeforces\"");
    desk.write("big.py", "a = b'x' * (400 << 20)\nprint('Yes 1')")
        .run("test big.py")
        .exits(1)
        .says("MLE");
    desk.write("slow.py", "import time\nwhile time.process_time() < 2.5: pass\nprint('Yes 1')");
    desk.run("test slow.py").exits(1).says("TLE").says("PyPy");
    // The reference is not being judged, so it may take as long as anywhere.
    desk.run("solve samples --reference slow.py").exits(0);
}

#[test]
fn a_program_is_built_with_its_judges_macros() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"judge\");\n#endif\n\
                  #ifdef BOJ\nputs(\"boj\");\n#endif\n#ifdef ATCODER\nputs(\"atcoder\");\n#endif\n}\n";
    for (judge, macros) in
        [("boj", "judge\nboj\n"), ("atcoder", "judge\natcoder\n"), ("kattis", "")]
    {
        let desk = one_test(&format!("judge = \"{judge}\""));
        let document = desk.write("a.c", source).run("test a.c --json").json();
        assert_eq!(document["programs"][0]["failure"]["output"], macros);
    }
}

#[test]
fn only_codeforces_takes_the_integer_formats_of_windows() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = r#"#include <stdio.h>
        int main(void) { long long n = 0; scanf("%I64d", &n); printf("Yes %I64d\n", n); }"#;
    for (judge, verdict) in [("codeforces", "AC"), ("atcoder", "WA")] {
        let desk = one_test(&format!("judge = \"{judge}\""));
        desk.write("samples/1.in", "5000000000\n").write("samples/1.out", "Yes 5000000000\n");
        let report = desk.write("old.c", source).run("check old.c --json").json();
        assert_eq!(report["programs"][0]["verdict"], verdict, "{judge}");
    }
}

#[test]
fn a_judges_library_that_is_not_here_is_no_verdict() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = one_test("judge = \"atcoder\"");
    desk.write("input.format", "n : 1..9\n");
    desk.write("a.py", "import sys\nsys.path.clear()\nfrom scipy.optimize import minimize\n");
    for command in ["test a.py", "check a.py --tests samples", "stress a.py", "slowest a.py"] {
        desk.run(command).exits(2).says("a.py imports scipy").says("pip install scipy");
    }
    desk.write("typo.py", "import colections\n").run("test typo.py").exits(1).says("RE");
}
