//! `stress` with no reference.

use crate::support::*;

const LIST: &str = "n : 1..8\na[n] : 1..1000\n";
const READ_LIST: &str = "input()\na = list(map(int, input().split()))\n";

fn problem(format: &str, sample: [&str; 2]) -> Desk {
    let desk = Desk::new();
    desk.write("problem.toml", "").write("input.format", format);
    desk.write("samples/1.in", sample[0]).write("samples/1.out", sample[1]);
    desk
}

fn stress(desk: &Desk, file: &str, source: &str, cases: usize) -> Ran {
    desk.write(file, source).run(&format!("stress {file} --seed 1 --cases {cases} --time 300"))
}

#[test]
fn a_right_program_passes_and_is_told_how_to_go_on() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = problem(LIST, ["3\n1 2 3\n", "6\n"]);
    stress(&desk, "my.py", &format!("{READ_LIST}print(sum(a))"), 30)
        .exits(0)
        .says("reversing what n counts")
        .says("Start one with `caseforge new brute.py`");
    stress(&desk, "my.py", "print(5)", 30).exits(1).says("expected 6, but got 5");
    // A brute force is not its own reference.
    stress(&desk, "brute.py", &format!("{READ_LIST}print(6 // (len(a) > 1))"), 30)
        .exits(1)
        .says("RE");
}

#[test]
fn an_overflow_that_changes_the_output_is_sure() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = problem("a b : 1..1e9\n", ["2 3\n", "6\n"]);
    let source = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a * b); }";
    stress(&desk, "my.c", source, 30).exits(1).says("signed integer overflow").says("`long long`");
    desk.run("stress my.c --no-reference --seed 1 --cases 30 --time 300").exits(0);
}

#[test]
fn an_overflow_is_found_where_an_int_meets_a_constant() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = problem("n : 3..6\na[n] : 1..1e9\n", ["3\n5 1 2\n", "8\n"]);
    let source =
        "#include <algorithm>\n#include <iostream>\nint main() { int n, x, sum = 0; std::cin >> n;
        while (std::cin >> x) sum = std::max(sum, 0) + x;
        std::cout << std::max(0, sum); }";
    stress(&desk, "my.cpp", source, 30).exits(1).says("signed integer overflow");
}

#[test]
fn a_difference_may_be_negative() {
    if lacks(&["python3"]) {
        return;
    }
    let source = "a, b = map(int, input().split())\nprint(a - b)";
    let desk = problem("a b : 1..9\n", ["3 2\n", "1\n"]);
    stress(&desk, "my.py", source, 30).exits(2).says("the negative number");
    desk.write("statement.md", "Print A-B.");
    stress(&desk, "my.py", source, 30).exits(0);
    stress(&problem("a b : 1..9\n", ["2 3\n", "-1\n"]), "my.py", source, 30).exits(0);
}

#[test]
fn state_that_outlives_a_case_is_noticed() {
    if lacks(&["python3"]) {
        return;
    }
    let desk =
        problem("T : 1..9\nrepeat T\n  n : 1..3\n  a[n] : 1..9\n", ["2\n1\n4\n2\n5 2\n", "4\n5\n"]);
    let source = "best = 0\nfor _ in range(int(input())):\n input()\n best = max(best, *map(int, input().split()))\n print(best)";
    stress(&desk, "my.py", source, 30)
        .exits(2)
        .says("UNSURE (perhaps WA): putting the cases in two files changes the output");
    // Cases of one line are told from a list by the name of their count.
    let source = source.replace(" input()\n", "");
    for (count, code) in [("T", 2), ("N", 0)] {
        let format = format!("{count} : 1..9\nrepeat {count}\n  a b : 1..9\n");
        let ran = stress(&problem(&format, ["2\n1 2\n3 5\n", "2\n5\n"]), "my.py", &source, 30)
            .exits(code);
        assert_eq!(ran.stdout.contains("putting the cases in two files"), code == 2);
    }
}

#[test]
fn an_order_that_seldom_matters_is_suspect_and_one_that_often_does_is_not() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = problem(LIST, ["3\n1 2 3\n", "6\n"]);
    let seldom = format!("{READ_LIST}print(sum(a) + (len(a) > 3 and a[0] % 19 == 5))");
    stress(&desk, "my.py", &seldom, 400)
        .exits(2)
        .says("The expected output is the program's own on:");
    let often = format!("{READ_LIST}print(sum(a) + (len(a) > 3) * a[0])");
    stress(&desk, "my.py", &often, 150).exits(0);
}

#[test]
fn an_output_that_is_unlike_the_samples_is_suspect() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = problem("n : 1..9\n", ["1\n", "1\n"]);
    desk.write("statement.md", "Print it modulo $10^9 + 7$, or NONE.");
    for (odd, reason) in [
        ("''", "printed nothing"),
        ("None", "\"None\", which is unlike the samples"),
        ("2.0", "\"2.0\", which is unlike the samples"),
        ("10**9 + 7", "no remainder modulo 1000000007"),
    ] {
        let source = format!("print({odd} if input() == '9' else 1)");
        stress(&desk, "my.py", &source, 12).exits(2).says(reason);
    }
    stress(&desk, "my.py", "print('NONE' if input() == '9' else 1)", 12).exits(0);
}

#[test]
fn a_negative_answer_is_suspect_unless_a_sample_has_signs() {
    for (sample, code) in [("1\n", 2), ("-1\n", 0)] {
        let desk = problem("n : -1..9\n", [sample, "1\n"]);
        desk.script("my", "read n; echo $((n == 9 ? -9 : 1))");
        desk.run("stress my --seed 1 --cases 14 --time 300").exits(code);
    }
}

#[test]
fn a_crash_is_unsure_where_a_promise_about_the_answer_went_unchecked() {
    let desk = problem("n : 1..9\nwhere answer > 0\n", ["1\n", "1\n"]);
    desk.script("my", "read n; echo 1; [ $n != 9 ]");
    desk.run("stress my --seed 1 --cases 12 --time 300").exits(2).says("UNSURE (perhaps RE)");
}

#[test]
fn an_infinity_that_is_too_small_is_suspect_and_one_that_is_large_enough_is_not() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = problem("n : 2..4\na[n] : 1..1e9\n", ["3\n5 1 2\n", "3\n"]);
    let least_pair = |infinity: &str| {
        format!(
            "{READ_LIST}best = {infinity}\nfor x, y in zip(a, a[1:]):\n best = min(best, x + y)\nprint(best)"
        )
    };
    stress(&desk, "my.py", &least_pair("10**9"), 30).exits(2).says("10^18 for `10**9`");
    stress(&desk, "my.py", &least_pair("10**10"), 30).exits(0).says("10^18 for `10**10`");
}

#[test]
fn a_total_that_overflows_in_java_is_suspect() {
    if lacks(&["javac"]) {
        return;
    }
    let desk = problem("n : 2..6\na[n] : 1..1e9\n", ["3\n5 1 2\n", "8\n"]);
    let sum = |kind: &str| {
        format!(
            "public class Main {{ public static void main(String[] w) {{ var in = new java.util.Scanner(System.in);
             {kind} sum = 0; for (int n = in.nextInt(); n > 0; n--) sum += in.nextInt();
             System.out.println(Math.abs(sum)); }} }}"
        )
    };
    stress(&desk, "Main.java", &sum("int"), 30).exits(2).says("`long` for the totals");
    stress(&desk, "Main.java", &sum("long"), 30).exits(0);
}

#[test]
fn too_few_digits_for_the_tolerance_are_suspect() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = problem("n : 1..1000\n", ["3\n", "1.000000000\n"]);
    desk.write("problem.toml", "compare = \"float\"\ntolerance = 1e-9\n");
    let third = |setup: &str| {
        format!(
            "#include <iostream>\nint main() {{ int n; std::cin >> n; {setup} std::cout << n / 3.0; }}"
        )
    };
    stress(&desk, "my.cpp", &third(""), 20).exits(2).says("all digits printed");
    stress(&desk, "my.cpp", &third("std::cout.precision(12);"), 20).exits(0);
}
