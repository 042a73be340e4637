use std::process::Stdio;

use crate::support::*;

/// "// 가나" in CP949.
const CP949_COMMENT: &[u8] = b" \xB0\xA1\xB3\xAA\r\n";

/// Judges a source as it is, and again with a BOM, with CRLF and with a comment in CP949.
fn accepts_untidy(name: &str, comment: &str, source: &str) -> Ran {
    let (desk, path) = (Desk::with_one_test(), format!("내 풀이/{name}"));
    let run = |bytes: &[u8]| {
        Ran::of(
            desk.write(&path, bytes)
                .command(&format!("check '{path}' --tests one"))
                .env("LC_ALL", "C"),
        )
        .exits(0)
    };
    run(&[comment.as_bytes(), CP949_COMMENT, source.as_bytes()].concat());
    run(format!("\u{feff}{}", source.replace('\n', "\r\n")).as_bytes())
}

#[test]
fn c_and_cpp_get_the_judges_macros() {
    if lacks(&["gcc", "g++"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include <math.h>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nint n; scanf(\"%d\", &n); printf(\"%d\\n\", (int)sqrt(n) - BOJ); }\n";
    accepts_untidy("a b.c", "//", source).says("(C; limits 1.5 s, 512 MB)");
    accepts_untidy("a b.cpp", "//", source).says("(C++; limits 1.5 s, 512 MB)");
}

#[test]
fn rust_is_built_whatever_its_file_is_called() {
    accepts_untidy("1 번.rs", "//", "fn main() {\n    println!(\"1\");\n}\n");
}

#[test]
fn python_gets_extra_limits_unless_they_are_given() {
    if lacks(&["python3"]) {
        return;
    }
    accepts_untidy("random.py", "#", "import random\nprint(random.randint(1, 1))\n")
        .says("limits 6.5 s, 1056 MB");
    let desk = Desk::with_one_test();
    desk.write("a.py", b"# coding: cp949\nprint(len('\xB0\xA1'))\n")
        .run("check a.py --tests one --time-limit 2 --memory-limit 99")
        .exits(0)
        .says("limits 2 s, 99 MB");
    desk.write("b.py", "print(1").run("check b.py --tests one").exits(1).says("CE").says("b.py");
    desk.write("c.py", "open('input.txt')")
        .run("check c.py --tests one")
        .exits(1)
        .says("RE")
        .says("standard input");
}

#[test]
fn javascript_reads_dev_stdin_and_recurses_deeply() {
    if lacks(&["node"]) {
        return;
    }
    let source = "const n = +require('fs').readFileSync('/dev/stdin', 'utf8')[0];\nconst depth = k => k ? depth(k - 1) + 1 : 0;\nconsole.log(depth(1e6) * n / 4e6);\n";
    accepts_untidy("a.js", "//", source);
}

#[test]
fn java_is_run_by_its_main_class() {
    if lacks(&["javac", "java"]) {
        return;
    }
    let main = "static int depth(int k) { return k == 0 ? 0 : depth(k - 1) + 1; }\npublic static void main(String[] a) { System.out.println(depth(1000000) / 1000000); }";
    accepts_untidy(
        "x.java",
        "//",
        &format!(
            "package boj.p20209;\n// class Old\nclass Cube {{}}\npublic class Solver {{ {main} }}\n"
        ),
    )
    .says("limits 4 s, 1040 MB");
    let desk = Desk::with_one_test();
    desk.write("Main.java", format!("public class 스위치 {{ {main} }}"));
    Ran::of(desk.command("check Main.java --tests one").env("LC_ALL", "C")).exits(0);
    desk.write("Big.java", "class Big { public static void main(String[] a) { System.out.println(new long[50000000].length); } }");
    desk.run("check Big.java --tests one --memory-limit 128").exits(1).says("MLE");
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let desk = Desk::with_one_test();
    Ran::of(desk.write("a.cpp", "").command("check a.cpp --tests one").env("PATH", "/nonexistent"))
        .exits(2)
        .says("install g++");
}

#[test]
fn builds_are_cached_by_source_and_headers_even_under_concurrent_runs() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    desk.write(
        "a.c",
        "#include <stdio.h>\n#include \"lib/a.h\"\nint main(void) { puts(ANSWER); }\n",
    );
    desk.write("lib/a.h", "#include \"b.h\"\n").write("lib/b.h", "#define ANSWER \"1\"\n");
    let start = || {
        desk.command("check a.c --tests one")
            .env("CASEFORGE_CACHE", desk.path("cache"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let builds = || {
        std::fs::read_dir(desk.path("cache"))
            .unwrap()
            .map(|entry| entry.unwrap().metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    assert!([start(), start(), start()].iter_mut().all(|child| child.wait().unwrap().success()));
    let first = builds();
    assert!(start().wait().unwrap().success());
    assert_eq!((first.len(), builds()), (1, first));
    desk.write("lib/b.h", "#define ANSWER \"2\"\n");
    assert_eq!((start().wait().unwrap().code(), builds().len()), (Some(1), 2));
}

#[test]
fn a_problem_adds_languages_and_a_compiler_that_hangs_or_floods_is_ce() {
    let desk = Desk::with_one_test();
    let table = r#"
        [languages.shell]
        extensions = ["sh"]
        compile = ["false", "sh {source} compiling"]
        run = "sh {source}"
        time-extra = 1
        compile-time-limit = 0.3"#;
    desk.write("problem.toml", table)
        .write("input.format", std::fs::read(testdata("problems/boj-20209/input.format")).unwrap());
    desk.write("fine.sh", "echo 1")
        .run("check fine.sh --tests one")
        .exits(0)
        .says("(shell; limits 3 s, 512 MB)");
    desk.write("hangs.sh", "sleep 9")
        .run("check hangs.sh --tests one")
        .exits(1)
        .says("CE")
        .says("did not finish within 0.3 s");
    desk.write("floods.sh", "head -c 9000000 /dev/zero")
        .run("check floods.sh --tests one")
        .exits(1)
        .says("CE")
        .says("printed too much");
    desk.assert_nothing_is_left();
}
