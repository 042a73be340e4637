//! `audit` as a second pair of eyes: on the validator, the checker, the statement and the solutions.

use serde_json::Value;

use crate::support::*;

const FORMAT: &str = "n : 1..20\na[n] : 1..100, distinct(a)\n";
const STATEMENT: &str = "\\problemname{Pebbles}\nAdd the weights up.\n\\section*{Input}\n\
    The first line contains an integer $n$~($1 \\le n \\le 20$).\nThe second line contains $n$ distinct\n\
    integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 100$).\n% once: $n \\le 5$\n\\section*{Output}\nPrint their sum.\n";
const RULES: &str = "n >= 1 && n <= 20 && least >= 1 && most <= 100 && !ties";

/// A C program that reads numbers from `file` up to the first thing that is none, and then does
/// `end`. With `counted`, the first is n.
fn program(file: &str, counted: bool, end: &str) -> String {
    format!(
        "#include <stdio.h>
int main(int argc, char **argv) {{
    long n = -1, a[999], k = 0, sum = 0, least = 99, most = 0, ties = 0;
    FILE *file = {file};
    fscanf({}, \"%ld\", &n);
    for (; k < 999 && fscanf(file, \"%ld\", a + k) == 1; sum += a[k++]) {{
        if (a[k] < least) least = a[k];
        if (a[k] > most) most = a[k];
        for (int i = 0; i < k; i++) ties += a[i] == a[k];
    }}
    int is_whole = k == n && fgetc(file) == EOF;
    {end};
}}
",
        if counted { "file" } else { "fopen(argv[1], \"r\")" }
    )
}

fn validator(rules: &str, [valid, invalid]: [u8; 2]) -> String {
    program("stdin", true, &format!("return is_whole && {rules} ? {valid} : {invalid}"))
}

fn solution(wrong_if: &str) -> String {
    program("stdin", true, &format!("printf(\"%ld\\n\", sum + ({wrong_if}))"))
}

fn add_test(desk: &Desk, name: &str, values: &[usize]) {
    let line = Vec::from_iter(values.iter().map(usize::to_string)).join(" ");
    desk.write(&format!("p/data/{name}.in"), format!("{}\n{line}\n", values.len()));
    desk.write(&format!("p/data/{name}.ans"), format!("{}\n", values.iter().sum::<usize>()));
}

/// A Kattis package with no statement, whose longest test has so many values.
fn package(rules: &str, longest: usize) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 9}\n");
    desk.write("p/input_validators/v.c", validator(rules, [42, 43]));
    desk.write("p/submissions/accepted/a.c", solution("0"));
    add_test(&desk, "sample/1", &[30, 4, 41]);
    add_test(&desk, "secret/1", &[100]);
    add_test(&desk, "secret/2", &[9, 1, 70, 8]);
    add_test(&desk, "secret/3", &Vec::from_iter((1..=longest).map(|at| at * 37 % 101)));
    desk
}

fn audit(desk: &Desk, flags: &str) -> Value {
    desk.run(&format!("audit p --json --time 60 {flags}")).json()
}

/// Each finding is of the kind, and has the words, that are given in its place.
#[track_caller]
fn assert_finds(audit: &Value, expected: &[(&str, &str)]) {
    let findings = audit["findings"].as_array().unwrap_or_else(|| panic!("{audit}"));
    assert_eq!(findings.len(), expected.len(), "{audit:#}");
    for (finding, (kind, words)) in findings.iter().zip(expected) {
        assert!(
            finding["kind"] == *kind && finding["message"].as_str().unwrap().contains(words),
            "{audit:#}"
        );
    }
}

#[track_caller]
fn assert_has(audit: &Value, key: &str, words: &str) {
    assert!(audit[key].to_string().contains(words), "no {words:?} in {key} of {audit:#}");
}

#[test]
fn the_statement_the_validator_and_the_tests_are_compared() {
    if lacks(&["gcc"]) {
        return;
    }
    let with = |rules: &str, longest| {
        let desk = package(rules, longest);
        desk.write("p/statement/problem.en.tex", STATEMENT);
        audit(&desk, "")
    };
    let sound = with(RULES, 20);
    assert_finds(&sound, &[]);
    assert_eq!(sound["warnings"], serde_json::json!([]));
    assert_has(&sound, "checked", "checks 5 of 5 rules");
    assert_has(&sound, "doubts", "read from statement/problem.en.tex");

    let empty = audit(package(RULES, 20).write("p/statement/problem.en.tex", ""), "");
    assert_has(&empty, "warnings", "no format could be read from statement/problem.en.tex");

    let lax = with("n >= 1 && n <= 20 && least >= 1 && a[0] <= 100", 20);
    assert_finds(
        &lax,
        &[("invalid_input_accepted", "only `a <= 100` of statement/problem.en.tex, as")],
    );
    // Words are easier to misread than formulas.
    assert_has(&lax, "warnings", "only `distinct(a)`");
    assert_finds(
        &with("1", 20),
        &[
            ("invalid_input_accepted", "`n >= 1`"),
            ("invalid_input_accepted", "`n <= 20`"),
            ("invalid_input_accepted", "`a >= 1`"),
            ("invalid_input_accepted", "`a <= 100`"),
        ],
    );
    assert_finds(
        &with(&RULES.replace("20", "12"), 12),
        &[("validator_rejects", "stricter than `n <= 20`")],
    );
    assert_finds(&with(&RULES.replace("20", "30"), 30), &[("statement_mismatch", "`n <= 20`")]);
    assert_finds(
        &with(RULES, 9),
        &[("bound_not_reached", "n at its upper bound, 20 (the nearest is 9)")],
    );
}

#[test]
fn a_validator_beside_a_format_is_held_to_it_only_if_it_restates_it() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = \"a.c\"\nvalidator = \"v.c\"\nautomatic-tests = 20\n",
    );
    desk.write("p/input.format", FORMAT)
        .write("p/a.c", solution("0"))
        .write("p/v.c", validator(RULES, [0, 3]));
    desk.run_in("p", "generate --out tests").exits(0);
    let with = |source: &str| {
        desk.write("other.c", source);
        let mut audit = audit(&desk, "--validator other.c");
        audit["findings"].as_array_mut().unwrap().retain(|it| it["kind"] != "out_of_date");
        audit
    };
    assert_finds(&audit(&desk, ""), &[]);
    let lax = validator(&RULES.replace("!ties", "1"), [0, 3]);
    assert_finds(&with(&lax), &[("invalid_input_accepted", "only `distinct(a)` of the format")]);
    let extra = with(&validator("sum != 99999", [0, 3]));
    assert_finds(&extra, &[]);
    assert_has(&extra, "checked", "only what the format does not");
    assert_finds(&with("int main() {}\n"), &[("invalid_input_accepted", "accept anything")]);
}

#[test]
fn a_statement_that_the_format_has_left_behind_is_a_finding() {
    let desk = Desk::new();
    desk.write("p/problem.toml", "reference = \"cat\"\n").write("p/samples/1.in", "1\n2\n5 6\n");
    desk.write("p/statement.md", "# Rows\n\n## Input\n\nThe first line contains the number of test cases $t$ ($1 \\le t \\le 10$). \
        The first line of each test case contains $n$ ($1 \\le n \\le 40$). The second line contains $n$ integers $a_i$ ($1 \\le a_i \\le 500$). \
        The sum of $n$ over all test cases does not exceed $100$.\n\n## Output\n\nPrint the input.\n");
    let format = "T : 1..10\nrepeat T\n  n : 1..40\n  x[n] : 1..500\nwhere sum(n) <= 100\n";
    for (old, new, words) in [
        ("", "", None),
        ("1..40", "1..50", Some("`n <= 40`, but the format allows")),
        ("1..500", "1..400", Some("`a <= 500`, but the format has `x <= 400`")),
        ("<= 100", "<= 200", Some("`sum(n) <= 100`, but the format allows")),
        ("<= 100", "<= 90", Some("the format has `sum(n) <= 90`")),
    ] {
        desk.write("p/input.format", format.replacen(old, new, 1));
        let expected = Vec::from_iter(words.map(|words| ("statement_mismatch", words)));
        let mut audit = audit(&desk, "--tests p/samples");
        audit["findings"].as_array_mut().unwrap().retain(|it| it["kind"] == "statement_mismatch");
        assert_finds(&audit, &expected);
    }
}

#[test]
fn a_package_is_hardened_by_its_inferred_shape_into_a_folder_apart() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = package(RULES, 9);
    desk.write("p/submissions/wrong_answer/b.c", solution("n == 2"));
    let (before, first) = (desk.files("p"), audit(&desk, ""));
    assert_finds(&first, &[("survivor", "b.c")]);
    assert_has(&first, "warnings", "`N / a[N]`, no test has N at its upper bound, 20");
    assert_has(&first, "doubts", "shape of the input");
    for flags in ["", "--out p/data/secret/more", "--out p"] {
        desk.run(&format!("audit p --harden {flags}")).exits(2).says("with --out");
    }
    let hardened = audit(&desk, "--harden --out more");
    assert_finds(&hardened, &[]);
    assert_eq!((desk.files("more").len(), hardened["tests"].as_u64()), (4, Some(6)));
    assert_eq!(audit(&desk, "--harden --out more")["added"], serde_json::json!([]));
    assert_eq!(desk.files("p"), before);
}

#[test]
fn accepted_solutions_that_disagree_are_found_unless_a_doubt_explains_it() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = package(RULES, 20);
    let rival = |wrong_if: &str| {
        desk.write("p/submissions/accepted/b.c", solution(wrong_if));
        audit(&desk, "")
    };
    assert_finds(
        &rival("n == 2"),
        &[("solutions_disagree", "accepted/b.c is accepted, but gets WA")],
    );
    desk.write("p/input.format", FORMAT);
    let right = rival("0");
    assert_finds(&right, &[]);
    assert_has(&right, "checked", "accepted/b.c on 200 cases");
    desk.write("p/input.format", format!("{FORMAT}# unread: There is a nice way to do it.\n"));
    let doubted = rival("n == 2");
    assert_finds(&doubted, &[]);
    assert_has(&doubted, "warnings", "UNSURE");
}

/// Print n different numbers from 1 to 3n whose sum is twice 1 + … + n.
fn with_checker(rules: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", "reference = \"a.c\"\nchecker = \"c.c\"\n");
    desk.write("p/input.format", "n : 2..7\n");
    desk.write("p/a.c", program("stdin", true, "for (; n; n--) printf(\"%ld \", 2 * n)"));
    desk.write(
        "p/c.c",
        program("fopen(argv[2], \"r\")", false, &format!("return !(is_whole && {rules})")),
    );
    desk
}

#[test]
fn a_checker_is_tried_on_each_rule_of_an_output_format_or_else_on_near_misses() {
    if lacks(&["gcc"]) {
        return;
    }
    let (in_range, sum) = ("least >= 1 && most <= 3 * n", "sum == n * (n + 1)");
    let with_format = |rules: &str| {
        let desk = with_checker(rules);
        desk.write("p/output.format", "b[n] : 1..3*n, distinct(b), sum(b) == n*(n+1)\n");
        audit(&desk, "")
    };
    let sound = with_format(&format!("{in_range} && {sum} && !ties"));
    assert_finds(&sound, &[]);
    assert_eq!(sound["warnings"], serde_json::json!([]));
    let lax = with_format(&format!("most <= 3 * n && {sum}"));
    assert_finds(
        &lax,
        &[("checker_accepts", "only `b >= 1`"), ("checker_accepts", "only `distinct(b)`")],
    );

    // With no format, nothing is known to be wrong.
    let blind = audit(&with_checker(sum), "");
    assert_finds(&blind, &[]);
    assert_has(&blind, "warnings", "so that their sum stays");
    let desk = with_checker("1");
    desk.write("p/input.format", "n : 2..2\n");
    assert_has(&audit(&desk, ""), "warnings", "nothing showed that the checker refuses");
}

#[test]
fn a_checker_that_takes_points_off_refuses_and_one_that_crashes_does_not() {
    if lacks(&["gcc"]) {
        return;
    }
    let with = |settings: &str, output: &str, end: &str| {
        let desk = with_checker("1");
        desk.write("p/problem.toml", format!("reference = 'a.c'\n{settings}"));
        let checker = program(&format!("fopen(argv[{output}], \"r\")"), false, end);
        audit(desk.write("p/c.c", checker), "")
    };
    let is_right = "for (k = 0; is_whole && k < n; k++) is_whole = a[k] == 2 * (n - k)";
    let scoring = with(
        "checker = { program = 'c.c', protocol = 'cms' }\n[[subtasks]]\nname = 'all'\npoints = 100\n",
        "3",
        &format!("{is_right}; puts(is_whole ? \"1\" : \"0.5\")"),
    );
    assert_finds(&scoring, &[]);
    assert_has(&scoring, "checked", "refuses 5 kinds");

    let crashing =
        with("checker = 'c.c'", "2", &format!("{is_right}; if (!is_whole) __builtin_trap()"));
    assert_has(&crashing, "findings", "checker_crash");
    assert_has(&crashing, "checked", "refuses 0 kinds");
}

#[test]
fn a_library_that_is_not_here_is_no_fault_of_a_package() {
    if lacks(&["gcc", "python3"]) {
        return;
    }
    let desk = package(RULES, 20);
    desk.write("p/submissions/accepted/old.py", "from fractions import long_gone\n");
    desk.write("p/submissions/accepted/wrong.py", "print(1 // 0)\n");
    let audit = audit(&desk, "");
    assert_finds(&audit, &[("broken_promise", "wrong.py gets RE")]);
    assert_has(&audit, "warnings", "old.py was not judged: it needs a library");
}
