//! Output formats, in every command that judges.

use std::process::Stdio;

use crate::support::*;

/// Two different places whose values have the greatest sum, or -1 if that sum is below 5.
const INPUT: &str = "N : 2..6\na[N] : 1..9\n";
const OUTPUT: &str = "none \"-1\"\ni j : 1..N, i != j, a[i] + a[j] >= 5, best(max, a[i] + a[j])\n";

/// A shell program that tries every pair, and keeps one that is `better` than the last.
fn solver(better: &str, least: u32) -> String {
    format!(
        "read n; read a; top=0; i=0
        for x in $a; do i=$((i + 1)); j=0; for y in $a; do j=$((j + 1))
          if [ $i != $j ] && [ $((x + y)) {better} $top ]; then top=$((x + y)); pair=\"$i $j\"; fi
        done; done
        if [ $top -ge {least} ]; then echo $pair; else echo -1; fi"
    )
}

fn pairs(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("input.format", INPUT)
        .write("output.format", OUTPUT)
        .write("problem.toml", format!("answers = \"many\"\n{settings}\n"))
        .write("samples/1.in", "3\n4 5 1\n")
        .write("samples/1.out", "1 2\n")
        .script("first", &solver("-gt", 5))
        .script("last", &solver("-ge", 5))
        .script("gives_up", &solver("-gt", 6))
        .script("fixed", "read n; echo 2 1");
    desk
}

const REFERENCE: &str = "reference = \"./first\"";

#[test]
fn another_right_output_passes_and_a_wrong_one_fails_in_every_command() {
    let desk = pairs(REFERENCE);
    desk.run("generate --out tests --count 20").exits(0);
    for command in ["test", "check", "check --tests tests", "stress --seed 1 --cases 60 --time 99"]
    {
        assert_eq!(
            desk.run(&format!("{command} ./last --json")).exits(0).json()["doubts"],
            serde_json::json!([])
        );
        desk.run(&format!("{command} ./fixed")).exits(1).says("WA");
    }
    desk.write("large.in", "6\n1 1 3 1 2 1\n");
    let shrunk = desk.run("shrink ./gives_up --input large.in --json").exits(1).json();
    assert!(shrunk["input"].as_str().unwrap().starts_with("2\n"), "{shrunk}");
    desk.run("shrink ./gives_up --input large.in")
        .says("the output is \"-1\", but the reference has a solution");

    desk.script("solutions/accepted/last", &solver("-ge", 5))
        .script("solutions/wrong_answer/gives_up", &solver("-gt", 6));
    desk.run("audit --harden").exits(0);
}

#[test]
fn subtasks_are_scored_by_it() {
    let subtask = |points, bound| {
        format!("[[subtasks]]\nname = \"of{points}\"\npoints = {points}\nwhere = \"{bound}\"\n")
    };
    let desk =
        pairs(&[REFERENCE, &subtask(30, "N == 2, a >= 3"), &subtask(70, "N >= 2")].join("\n"));
    desk.run("check ./fixed").exits(1).says("30");
    desk.run("check ./last").exits(0).says("100");
}

#[test]
fn a_message_names_the_case_the_value_and_the_rule() {
    let desk = Desk::new();
    desk.write("t/1.in", "2\n3 2 3\n4 2 5\n").write("t/1.out", "YES\n1 2\nYES\n1 4\n");
    for (output, words) in [
        ("YES 1 2 YES 1 5", &["is 5", "1..n", "case 2"][..]),
        ("YES 1 2 YES 2 2", &["distinct(b)", "case 2"]),
        ("YES 1 2 YES 1 3", &["sum(b) == s", "is 4", "case 2"]),
        ("YES 1 2 NO", &["\"NO\"", "the reference has \"YES\"", "case 2"]),
        ("YES 1 2 YES 1", &["the output ends where b[2] is expected"]),
        ("YES 1 2 YES 1 4 7", &["the end of the output", "7"]),
        ("YES 1 two", &["b[2]", "two", "case 1"]),
    ] {
        desk.script("p", &format!("read t; echo {output}"));
        let ran = desk.run("check ./p --format @/outputs/split.format --tests t").exits(1);
        words.iter().fold(ran, |ran, words| ran.says(words));
    }
}

#[test]
fn spacing_is_free_and_case_follows_the_problem() {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n3 2 3\n").write("t/1.out", "YES\r\n1 2\r\n");
    desk.script("p", r"read t; printf '\n  yes\t2 \r\n\r\n1'");
    let check = "check ./p --format @/outputs/split.format --tests t";
    desk.run(check).exits(1);
    desk.run(&format!("{check} --ignore-case")).exits(0);
}

#[test]
fn no_output_is_more_than_a_wrong_answer() {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n").write("t/1.out", "1 1\n1.0\n");
    desk.write("a.format", "N : 1..9\n").write(
        "a.output.format",
        "k : -1e18..1e18\nb[k] : -1e18..1e18, sum(b * b * b) == N^k\nx : real, same(x)\n",
    );
    for flood in [
        "echo 1000000000000000000 1",
        "echo -5",
        "echo 99999999999999999999999999999999999999999",
        "echo 3 1000000000000000000 1000000000000000000 1000000000000000000 1",
        "echo 1 1 1e999999999",
        "echo 1 1 nan",
        r"printf '1 \377\000\033[2J'",
        "head -c 3000000 /dev/zero | tr '\\0' 7",
        "echo 900000; yes 2 | head -n 900000",
        "echo",
    ] {
        desk.script("p", &format!("read n; {flood}"));
        let ran = desk.run("check ./p --format a.format --tests t").exits(1).says("WA");
        assert!(ran.stdout.len() < 3000 && !ran.stdout.contains('\x1b'), "{flood}");
    }
}

#[test]
fn a_value_too_large_to_keep_is_no_verdict() {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n").write("t/1.out", "1 0.50\n").write("a.format", "N : 1..9\n");
    desk.write("a.output.format", "x : 1..1e9\nlet cube = x^3\ny : 0..1 decimals 2\n");
    for (output, code, words) in [
        ("7 0.25", 0, "AC"),
        ("1000000000 0.25", 2, "more than 64 bits"),
        ("7 0.2", 1, "exactly 2"),
    ] {
        desk.script("p", &format!("read n; echo {output}"));
        desk.run("check ./p --format a.format --tests t").exits(code).says(words);
    }
}

#[test]
fn with_no_reference_a_bad_witness_is_found_and_the_rest_is_named() {
    let desk = pairs("");
    desk.run("stress ./fixed --seed 1").exits(1).says("a[i] + a[j] >= 5");
    for command in ["stress ./gives_up --seed 1 --cases 30 --time 99", "check ./gives_up"] {
        desk.run(command).exits(0).says("`best(max, a[i] + a[j])` could not be compared");
    }
    // A sample has an answer of its own.
    desk.script("quits", "read n; echo -1").run("test ./quits").exits(1);
}

#[test]
fn a_better_output_blames_the_reference() {
    let desk = pairs("reference = \"./gives_up\"");
    let ran = desk.run("stress ./first --seed 1").exits(2).says("the reference's answer is wrong");
    ran.says("The input:\n  2\n").says("The better output:");
    desk.run("stress ./first --seed 1 --reference ./fixed").exits(2).says("the reference's answer");
}

#[test]
fn a_mark_in_it_is_a_doubt() {
    let desk = pairs(REFERENCE);
    desk.write("output.format", "none \"-1\"\ni j : 1..N\n# unread: the sum is greatest\n");
    let clean = desk.run("stress ./last --seed 1 --cases 30 --time 99").exits(0);
    clean.says("a wrong output may pass, since output.format does not state: the sum is greatest");
    desk.run("stress ./gives_up --seed 1").exits(1);
    desk.run("export --to kattis --out package").exits(2).says("the sum is greatest");

    desk.write("output.format", "none \"-1\"\ni j : 1..N, i < j # guessed\n");
    desk.run("test ./last").exits(2).says("UNSURE").says("a right output may be refused");
}

#[test]
fn a_guessed_where_line_weakens_no_other_rule_and_never_blames_the_reference() {
    let desk = pairs("reference = \"./first\"");
    let guessing =
        |rule: &str| desk.write("output.format", format!("{OUTPUT}where {rule} # guessed\n"));
    guessing("i < j").run("test ./last").exits(2).says("UNSURE").says("i < j");
    desk.script("twice", "read n; echo 2 2").run("test ./twice").exits(1).says("i != j");
    desk.script("worse", "read n; echo 3 1")
        .run("test ./worse")
        .exits(1)
        .says("the reference has 9");
    desk.script("same", &solver("-gt", 5));
    guessing("i > j").run("stress ./same --seed 1 --cases 30 --time 99").exits(0);
    desk.run("test ./last").exits(2).says("UNSURE").says("the reference's output breaks a guess");
}

#[test]
fn a_checker_or_a_named_comparison_decides_in_its_place() {
    let desk = pairs(&format!("{REFERENCE}\nchecker = \"./strict\""));
    desk.script("strict", "cmp -s $2 $3");
    desk.run("test ./last").exits(1).says("output.format was not used");
    desk.run("test ./last --output-format output.format").exits(0);
}

#[test]
fn its_mistakes_are_placed_in_its_own_file() {
    let desk = pairs(REFERENCE);
    for (format, words) in [
        ("x : 1..N\ny : 1..M\n", "output.format:2:8"),
        ("each N\n  x : 1..9\n", "no block of the input is counted by `N`"),
        ("x : 1..9, best(x)\n", "write `best(min, cost)`"),
        ("x : \"NO\" | 1..9\n", "put `none \"NO\"` on a line above"),
        ("x : 1..9\nset x = 1\n", "only a value of a `let`"),
        ("\n", "describes no output"),
    ] {
        desk.write("output.format", format).run("test ./first").exits(2).says(words);
    }
    desk.write("input.format", "N : 1..9, same(N)\n")
        .run("generate")
        .exits(2)
        .says("output format");
}

#[test]
fn each_export_has_it_in_its_own_protocol() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let desk = pairs(REFERENCE);
    let accepted = "input()\n(x, i), (y, j) = sorted((int(a), i + 1) for i, a in enumerate(input().split()))[-2:]\nprint(*([i, j] if x + y >= 5 else [-1]))\n";
    desk.write("solutions/accepted/sorting.py", accepted);
    desk.write("in", "3\n4 5 1\n").write("jury", "1 2\n").write("feedback/.keep", "");
    desk.write("right", "2 1\n").write("wrong", "2 3\n");
    desk.run("generate --out tests --count 3").exits(0);
    for (target, source, arguments, endings) in [
        ("kattis", "output_validators/*/checker.cpp", "in jury feedback", ["42", "43"]),
        ("cms", "check/checker.cpp", "in jury OUT", ["1.0\n0", "0.0\n0"]),
    ] {
        desk.run(&format!("export --to {target} --out {target}")).exits(0);
        let shell = |line: &str| {
            Ran::of(desk.command_of("sh", "-c").arg(line).stdin(Stdio::null())).exits(0).stdout
        };
        shell(&format!("g++ -std=c++17 -o checker {target}/{source}"));
        for (output, ending) in ["right", "wrong"].into_iter().zip(endings) {
            let call =
                format!("./checker {} < {output}; echo $?", arguments.replace("OUT", output));
            assert_eq!(shell(&call).trim(), ending, "{target}");
        }
    }
    desk.run("export --to boj --out boj.zip").exits(0).says("checker.cpp is no test");
}

#[test]
fn the_suite_keeps_the_longest_witness_that_its_search_finds() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("output.format", std::fs::read(testdata("outputs/split.output.format")).unwrap())
        .write("input.format", "T : 1..9\nrepeat T\n  n k s : n in 1..2e4, k in 1..n, s in 1..1e18\n")
        .write(
            "split.c",
            r#"#include <stdio.h>
int main() {
  long long n, k, s;
  for (scanf("%*d"); scanf("%lld %lld %lld", &n, &k, &s) == 3;) {
    long long rest = s - k * (k + 1) / 2, room = n - k;
    if (puts(rest < 0 || rest > k * room ? "NO" : "YES"), rest < 0 || rest > k * room) continue;
    for (; k > 0; k--, rest -= rest < room ? rest : room) printf("%lld\n", k + (rest < room ? rest : room));
  }
}"#,
        );
    let has_long = |seed: &u32| {
        desk.run(&format!("generate --reference split.c --seed {seed} --out {seed}")).exits(0);
        let cases = |answer: &Vec<u8>| {
            String::from_utf8_lossy(answer).split("YES").map(|it| it.lines().count()).max()
        };
        let files = desk.files(&seed.to_string());
        files.iter().any(|(name, answer)| name.contains("greatest") && cases(answer) > Some(100))
    };
    assert!((1..=3).filter(has_long).count() >= 2);
}

#[test]
fn audit_warns_when_every_large_test_has_one_outcome() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..9000\na[N] : 1..9\n")
        .write(
            "output.format",
            "ok : \"YES\" | \"NO\", same(ok)\nif ok == \"YES\"\n  i : 1..N, a[i] == 9\n",
        )
        .write("problem.toml", "")
        .write("tests/1.in", "1\n9\n")
        .write("tests/1.out", "YES 1\n")
        .write("tests/2.in", format!("9000\n1{}\n", " 1".repeat(8999)))
        .write("tests/2.out", "NO\n");
    desk.run("audit").says("the answer NO, where small ones have other answers too");
    desk.write("tests/3.in", format!("9000\n9{}\n", " 1".repeat(8999)))
        .write("tests/3.out", "YES 1\n");
    assert!(!desk.run("audit").stdout.contains("other answers too"));
}
