//! `--sanitize`: a failed run-time check is RE at its line, and nothing else changes.

use crate::support::*;

#[test]
fn a_fault_that_passes_every_test_is_found_at_its_line() {
    if lacks(&["gcc", "g++"]) {
        return;
    }
    // The first number of the input is 4, and the answer is 1.
    let c = |before: &str, fault: &str| {
        format!(
            "#include <stdio.h>\n{before}\nint main(void) {{ int n; scanf(\"%d\", &n);\n{fault}\nputs(\"1\"); }}"
        )
    };
    let desk = Desk::with_one_test();
    desk.write("s/lib.h", "static int twice(int n) {\nreturn n * 2; }");
    for (file, source, place, cause) in [
        ("s/a.c", c("int a[4];", "a[n] = 1;"), "s/a.c:4", "index 4 out of bounds"),
        ("s/a.c", c("#include <stdlib.h>", "volatile int *a = malloc(4 * n); a[n] = 1;"), "s/a.c:4", "heap-buffer-overflow"),
        ("s/a.c", c("#include \"lib.h\"", "volatile int m = twice(n << 28);"), "s/lib.h:2", "signed integer overflow"),
        ("s/a.cpp", c("#include <vector>", "std::vector<bool> a(n); a[n] = 1;"), "s/a.cpp:4", "out-of-bounds index 4"),
        ("s/a.cpp", c("#include <set>", "std::set<int> a; volatile int m = *a.lower_bound(n);"), "s/a.cpp:4", "past-the-end iterator"),
        ("s/a.rs", "fn main() { let a = [std::hint::black_box(i32::MAX), 1];\nlet sum: i32 = a.iter().sum();\nprintln!(\"{}\", (sum != 0) as u8); }".to_owned(), "s/a.rs:2", "add with overflow"),
    ] {
        desk.write(file, source).run(&format!("check {file} --tests one")).exits(0);
        let ran = desk.run(&format!("check {file} --tests one --sanitize"));
        ran.exits(1).says("RE: a run-time check failed at").says(&format!("{place}: ")).says(cause);
    }
}

#[test]
fn a_right_program_keeps_its_verdict_within_limits_that_the_checks_would_break() {
    if lacks(&["g++"]) {
        return;
    }
    let source = "#include <algorithm>\n#include <cstdio>\n#include <queue>\n#include <vector>
        int depth(int k) { volatile int here = 1; return k ? depth(k - 1) + here : 0; }
        int main() {
            std::vector<int> sorted(100000); std::priority_queue<int> heap;
            for (int i = 0; i < 100000; i++) heap.push(*std::lower_bound(sorted.begin(), sorted.end(), 0) + i);
            int *volatile leaked = new int[9];
            printf(\"%d\\n\", depth(200000) / 200000);
        }";
    let desk = Desk::with_one_test();
    let ran =
        desk.write("a.cpp", source).run("check a.cpp --tests one --sanitize --memory-limit 24");
    assert!(!ran.exits(0).stderr.contains("unchecked"));
}

#[test]
fn what_goes_unchecked_is_said() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    desk.script("ready", "echo 1")
        .run("check ./ready --tests one --sanitize")
        .exits(0)
        .says("no run-time checks");
    let slow_when_checked = "#include <stdio.h>\n#include <time.h>\nint main(void) {\n#ifdef __SANITIZE_ADDRESS__\nwhile (clock() < 9000000) {}\n#endif\nputs(\"1\"); }";
    desk.write("a.c", slow_when_checked);
    desk.run("check a.c --tests one --sanitize --time-limit 0.05").exits(0).says("went unchecked");
}

#[test]
fn stress_finds_and_shrinks_a_report() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("n.format", "n : 1..100\n").script("reference", "cat");
    desk.write("a.c", "#include <stdio.h>\nint seen[70];\nint main(void) { int n; scanf(\"%d\", &n); seen[n] = 1; printf(\"%d\\n\", n); }");
    let ran =
        desk.run("stress a.c --format n.format --reference ./reference --sanitize --time 300");
    ran.exits(1).says("a.c:3: index 70 out of bounds");
}

#[test]
fn a_failed_check_counts_even_where_the_program_ignores_it() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    let in_thread = |body: &str| {
        format!(
            "fn main() {{ let _ = std::thread::spawn(|| {{\n{body}\n}}).join(); println!(\"1\"); }}"
        )
    };
    desk.write("a.rs", in_thread("std::hint::black_box(i32::MAX) + 1"));
    desk.run("check a.rs --tests one --sanitize").exits(1).says("a.rs:2: attempt to add");
    // This panic is the program's own way out of the thread, with checks or without.
    desk.write("a.rs", in_thread("assert!(std::hint::black_box(false))"));
    desk.run("check a.rs --tests one --sanitize").exits(0);
    let in_child = "#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\nvolatile int n = 1 << 30;\nint main(void) { if (!fork()) _exit(n += n); wait(0); puts(\"1\"); }";
    desk.write("a.c", in_child).run("check a.c --tests one --sanitize").exits(1).says("a.c:5");
}

#[test]
fn clang_takes_over_where_gcc_has_no_library_for_the_checks() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = Desk::with_one_test();
    let real = format!("PATH='{}' exec g++ \"$@\"", std::env::var("PATH").unwrap());
    let refusal =
        "case \"$*\" in *-fsanitize=*) echo \"ld: library 'asan' not found\"; exit 1;; esac";
    desk.script("bin/g++", &format!("{refusal}\n{real}"));
    desk.write(
        "a.cpp",
        "#include <cstdio>\nvolatile int n = 1 << 30;\nint main() { n = n + n; puts(\"1\"); }",
    );
    let run = || {
        let mut command = desk.command("check a.cpp --tests one --sanitize");
        Ran::of(command.env("PATH", desk.path("bin")).env("CASEFORGE_CACHE", desk.path("cache")))
    };
    run().exits(2).says("install Clang");
    desk.script("bin/clang++", &real);
    run().exits(1).says("a.cpp:3: signed integer overflow");
}
