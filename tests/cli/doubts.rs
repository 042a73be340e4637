//! Verdicts that rest on something that is not known.

use serde_json::{Value, json};

use crate::support::*;

/// Shell programs over `N K` and then a list, which start quickly and need no compiler.
const SUM: &str = "read n k; read a; s=0; for x in $a; do s=$((s + x)); done";

fn problem(format: &str, settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("input.format", format)
        .write("problem.toml", format!("reference = \"./right\"\n{settings}\n"));
    desk
}

/// The sum of the list is promised to be odd, which the format does not state.
fn odd_sum(sentence: &str) -> Desk {
    let desk = problem(&format!("N K : 1..6\na[N] : 1..9\n# unread: {sentence}\n"), "");
    desk.write("samples/1.in", "2 3\n3 4\n")
        .write("samples/1.out", "6\n")
        .write("samples/2.in", "1 2\n5\n")
        .write("samples/2.out", "4\n")
        .script("right", &format!("{SUM}; echo $((s / 2 + k))"))
        .script("also_right", &format!("{SUM}; echo $(((s - 1) / 2 + k))"));
    desk
}

fn kinds(document: &Value) -> Vec<&str> {
    let doubts = document["doubts"].as_array().unwrap().iter();
    doubts.map(|doubt| doubt["kind"].as_str().unwrap()).collect()
}

fn last_line(ran: &Ran) -> &str {
    ran.stdout.lines().last().unwrap()
}

#[test]
fn a_failure_that_an_unread_sentence_could_explain_is_unsure_in_every_command() {
    let desk = odd_sum("the sum is odd");
    let found = desk.run("stress ./also_right --seed 1 --json").exits(2).json();
    assert_eq!((&found["verdict"], &found["suspected"]), (&json!("UNSURE"), &json!("WA")));
    assert_eq!(found["doubts"], json!([{ "kind": "unread", "text": "the sum is odd" }]));
    assert_eq!((&found["explained_by"], found.get("error")), (&found["doubts"], None));

    desk.write("even.in", "2 1\n4 4\n").write("saved/counterexample.in", "2 1\n4 4\n");
    desk.run("generate --out tests --count 12").exits(0);
    for command in [
        "stress ./also_right --seed 1 --save samples",
        "shrink ./also_right --input even.in",
        "check ./also_right",
        "check ./also_right --tests tests",
        "check ./also_right --tests saved",
        "test ./also_right",
    ] {
        desk.run(command)
            .exits(2)
            .says("UNSURE")
            .says("  the sum is odd")
            .says("If it does, this is WA");
    }
    assert_eq!(desk.files("samples").len(), 4, "an input that may be invalid is no test");
    desk.run("export --to boj --out all.zip").exits(0).says("this rests on").says("sum is odd");
    desk.script("solutions/accepted/other", &format!("{SUM}; echo $(((s - 1) / 2 + k))"));
    let audit = desk.run("audit --tests tests --json").json();
    assert_eq!(audit["solutions"][0]["verdict"], "UNSURE");
    assert!(!audit["findings"].to_string().contains("accepted/other"), "{audit}");

    desk.write("input.format", "N K : 1..6\na[N] : 1..9\n");
    let found = desk.run("stress ./also_right --seed 1 --json").exits(1).json();
    assert_eq!((&found["verdict"], &found["doubts"]), (&json!("WA"), &json!([])));
}

#[test]
fn a_failure_that_no_doubt_could_explain_keeps_its_verdict() {
    let desk = odd_sum("the sum is odd");
    // It fails the last sample, which a search comes to only after cases that are in doubt.
    desk.script("wrong", &format!("{SUM}; [ $n = 2 ] && [ $s = 7 ] && echo 6 || echo 0"));
    let found = desk.run("stress ./wrong --seed 1 --json").exits(1).json();
    assert_eq!((&found["verdict"], &found["input"]), (&json!("WA"), &json!("1 2\n5\n")));
    desk.run("check ./wrong --fail-fast").exits(1).says("WA: expected 4");
    desk.write("official/9.in", "1 1\n7\n").write("official/9.out", "4\n");
    desk.run("check ./wrong --tests official").exits(1);

    // This sentence is about the list alone, so a sample's list with another K is valid.
    let desk = odd_sum("the sum of a is odd");
    desk.script("wrong", &format!("{SUM}; [ $k = 6 ] && k=0; echo $(((s - 1) / 2 + k))"));
    for seed in 1..=3 {
        let found =
            desk.run(&format!("stress ./wrong --seed {seed} --time 60 --json")).exits(1).json();
        assert!(["1 6\n5\n", "2 6\n3 4\n"].contains(&found["input"].as_str().unwrap()), "{found}");
    }
}

#[test]
fn a_guess_concerns_only_values_beyond_those_of_the_samples() {
    let desk = problem("N K : 1..6\na[N] : 1..100  # guessed\n", "");
    desk.write("samples/1.in", "2 3\n3 9\n")
        .script("right", &format!("{SUM}; echo $s"))
        .script("few", &format!("{SUM}; [ $n -gt 3 ] && s=0; echo $s"))
        .script("small", &format!("{SUM}; [ $s -gt 90 ] && s=0; echo $s"));
    let found = desk.run("stress ./few --seed 1 --time 60 --json").exits(1).json();
    // The sample's values are above its N, which may be their true bound.
    assert_eq!(found["input"], "4 1\n5 5 5 5\n");
    desk.run("stress ./small --seed 1 --cases 200").exits(2).says("a[N] : 1..100  # guessed");
}

#[test]
fn a_guessed_power_concerns_only_inputs_that_its_other_reading_refuses() {
    let desk = problem("N K : 1..6\na[N] : 1..1e9\n# guessed: 10^9 and not 109\n", "");
    desk.write("samples/1.in", "2 3\n3 9\n")
        .script("right", &format!("{SUM}; echo $s"))
        .script("few", &format!("{SUM}; [ $n -gt 3 ] && s=0; echo $s"))
        .script("small", &format!("{SUM}; [ $s -gt 700 ] && s=0; echo $s"));
    desk.run("stress ./few --seed 1 --time 60 --shrink-time 0").exits(1).says("WA");
    desk.run("stress ./small --seed 1 --cases 200").exits(2).says("10^9 and not 109");
}

#[test]
fn larger_bounds_are_tried_under_a_guess_and_a_clean_result_names_it() {
    let desk = problem("N K : 1..6\na[N] : 1..100  # guessed\n", "");
    desk.script("right", &format!("{SUM}; echo $s"))
        .script("overflows", &format!("{SUM}; echo $((s % 2147483648))"))
        .script("crashes", &format!("{SUM}; [ $s -lt 1000 ] && echo $s"));
    let found =
        desk.run("stress ./overflows --seed 1 --cases 240 --time 60 --json").exits(2).json();
    assert_eq!((&found["suspected"], kinds(&found)), (&json!("WA"), vec!["guessed"]));
    desk.run("check ./overflows").exits(2).says("UNSURE beyond-the-guess");
    desk.run("slowest ./crashes --seed 1 --time 4").exits(2).says("UNSURE (perhaps RE)");
    for command in ["stress ./right --cases 60", "check ./right", "slowest ./right --time 2"] {
        let ran = desk.run(command).exits(0);
        assert!(last_line(&ran).contains("a[N] : 1..100  # guessed"), "{ran:?}");
    }
    // A stored test must be valid, so none goes beyond the guess.
    desk.run("generate --out tests").exits(0);
    desk.run("validate tests").exits(0);
}

#[test]
fn an_input_that_crashes_the_reference_is_passed_over_only_if_it_is_in_doubt() {
    let desk = problem("N : 1..100  # guessed\n", "");
    desk.write("samples/1.in", "3\n")
        .script("right", "read n; [ $n -le 30 ] && echo $n")
        .script("same", "read n; echo $n");
    desk.run("stress ./same --seed 1 --cases 40").exits(0).says("passed over");
    desk.run("check ./same").exits(0).says("may be invalid");
    desk.write("input.format", "N : 1..100\n");
    desk.run("stress ./same --seed 1 --cases 90").exits(2).says("the reference");
    desk.run("check ./same").exits(2).says("the reference");
}

/// Prints 1 and N in either order, or that there is no pair.
fn pair_problem(yes: &str, no: &str) -> Desk {
    let desk = problem("N : 1..30\n", "answers = \"many\"");
    let program = |pair: &str, least: u32| {
        format!("read n; [ $n -ge {least} ] && printf '{yes}%s\\n' \"{pair}\" || echo '{no}'")
    };
    desk.write("samples/1.in", "2\n")
        .write("samples/1.out", format!("{}1 2\n", yes.replace("\\n", "\n")))
        .script("right", &program("1 $n", 2))
        .script("swapped", &program("$n 1", 2))
        .script("too_eager", &program("$n 1", 1));
    desk
}

#[test]
fn of_many_answers_only_what_they_share_is_held_against_a_program() {
    for (yes, no) in [("YES\\n", "NO"), ("", "-1")] {
        let desk = pair_problem(yes, no);
        for command in ["test ./swapped", "check ./swapped", "stress ./swapped --cases 40"] {
            desk.run(command).exits(2).says("UNSURE").says("name a `checker`");
        }
        let document = desk.run("test ./swapped --json").json();
        assert_eq!(document["programs"][0]["suspected"], "WA");
        assert_eq!(kinds(&document), ["many-answers"]);
        // As the reference it differs from the sample, which is no fault either.
        desk.run("stress ./swapped --reference ./swapped --cases 20").exits(0);
        let found = desk.run("stress ./too_eager --seed 1 --time 60 --json").exits(1).json();
        assert_eq!((&found["verdict"], &found["input"]), (&json!("WA"), &json!("1\n")));
        desk.run("check ./too_eager").exits(1).says(&format!("expected {no}"));
        desk.script("crashes", "exit 3").run("test ./crashes").exits(1).says("RE");
    }
}

#[test]
fn minus_one_is_a_solution_like_any_other_unless_the_statement_offers_it() {
    let desk = problem("N : 1..3\n", "answers = \"many\"");
    desk.script("right", "read n; echo -1").script("other", "read n; echo 1");
    desk.write("statement.md", "Print any x with |x| = 1, for N-1 or more.\n");
    desk.run("check ./other").exits(2);
    desk.write("statement.md", "If there is no such x, print `-1`.\n")
        .run("check ./other")
        .exits(1);
}

#[test]
fn an_interactive_problem_asks_for_an_interactor() {
    let desk = problem("N : 1..3\n", "interactive = true");
    desk.script("right", "echo '? 1'").script("other", "echo '? 2'");
    for command in ["test", "check", "stress", "slowest"] {
        let document = desk.run(&format!("{command} ./right --json")).exits(2).json();
        assert!(document["error"].as_str().unwrap().contains("interactor"), "{command}");
        assert_eq!(kinds(&document), ["interactive"]);
    }
    desk.write("samples/1.in", "1\n").write("samples/1.out", "? 1\n");
    desk.run("test ./other").exits(2).says("UNSURE").says("name an `interactor`");
}

#[test]
fn a_sample_with_no_clear_end_is_in_doubt_until_it_is_edited() {
    let fingerprint = {
        use sha2::Digest;
        let digest = sha2::Sha256::digest("4\nfour\n");
        String::from_iter(digest[..6].iter().map(|byte| format!("{byte:02x}")))
    };
    let desk = problem(
        "N : 1..9\n",
        &format!("unconfirmed-samples = {{ \"samples/1.out\" = \"{fingerprint}\" }}"),
    );
    desk.write("samples/1.in", "4\n")
        .write("samples/1.out", "4\r\nfour\r\n")
        .script("right", "cat");
    desk.run("test ./right").exits(2).says("UNSURE").says("samples/1.out");
    desk.run("stress ./right --cases 9").exits(0);
    desk.run("export --to kattis --out k")
        .exits(2)
        .says("samples/1.out")
        .says("nothing was exported");
    desk.write("samples/1.out", "5\n").run("test ./right").exits(1);
}

#[test]
fn a_checker_decides_alone_and_is_blamed_if_it_refuses_the_answer() {
    let desk = Desk::new();
    desk.write("input.format", "N : 2..30\n")
        .write("problem.toml", "checker = \"./sum\"\n")
        .script("sum", "read n < $1; read a b < $2; [ $((a + b)) = $n ]")
        .script("right", "read n; echo 1 $((n - 1))")
        .script("wrong", "read n; echo $((n / 2)) $((n / 2))");
    for command in ["stress ./right --cases 20", "check ./right"] {
        desk.run(command).exits(0).says("the checker alone decided");
    }
    for command in [
        "stress ./wrong --seed 1 --save kept",
        "stress ./wrong --reference ./wrong",
        "check ./wrong",
    ] {
        desk.run(command).exits(1).says("WA");
    }
    assert_eq!(Vec::from_iter(desk.files("kept").into_keys()), ["counterexample.in"]);

    desk.script("sum", "read n < $1; read a b < $2; [ $((a + b)) = $n ] && [ $n != 7 ]");
    desk.write("tests/1.in", "7\n").write("tests/1.out", "3 4\n");
    for command in ["test ./right", "audit", "audit --reference ./right"] {
        desk.run(command).exits(2).says("refuses the jury's own answer");
    }
    desk.script("other", "read n; echo $((n - 1)) 1");
    desk.run("stress ./other --reference ./right --seed 1").exits(2).says("the checker");
}

#[test]
fn a_promise_that_a_package_forgets_to_validate_is_a_doubt() {
    let desk = Desk::new();
    desk.write("problem.yaml", "name: Least\nlimits:\n  time_limit: 2\n")
        .script("input_validators/v/run", "read n; [ $n -ge 3 ] && [ $n -le 6 ] || exit 43; read a; for x in $a; do [ $x -ge 1 ] && [ $x -le 99 ] || exit 43; done; exit 42")
        .script("submissions/accepted/first/run", "read n; read x rest; echo $x")
        .script("least", "read n; tr ' ' '\\n' | sort -n | head -1")
        .script("wrong", "read n; read x rest; [ $n = 5 ] && x=0; echo $x");
    for (name, list) in ["1 5 9", "2 3 40 99", "7 8 9 20 31 64"].iter().enumerate() {
        desk.write(
            &format!("data/secret/{name}.in"),
            format!("{}\n{list}\n", list.split(' ').count()),
        )
        .write(&format!("data/secret/{name}.ans"), format!("{}\n", &list[..1]));
    }
    let found = desk.run("stress ./least --seed 1 --cases 150 --time 60 --json").exits(2).json();
    assert_eq!((&found["verdict"], kinds(&found)), (&json!("UNSURE"), vec!["guessed"]), "{found}");
    desk.run("stress ./wrong --seed 1 --time 60").exits(1).says("WA");
}

#[test]
fn a_guessed_bound_may_be_another_name() {
    let desk = problem("N K : N in 1..9, K in 1..100  # guessed: K\n", "");
    desk.write("samples/1.in", "5 2\n").write("samples/2.in", "9 7\n");
    desk.script("right", "read n k; echo $((n - k))")
        .script("needs_k_below_n", "read n k; [ $k -lt $n ] && echo $((n - k))")
        .script("wrong", "read n k; echo $((n == 6 ? 0 : n - k))");
    desk.run("stress ./needs_k_below_n --seed 1 --cases 150 --time 600").exits(2).says("UNSURE");
    desk.run("stress ./wrong --seed 1 --time 600").exits(1).says("WA");
}

#[test]
fn a_checker_that_only_compares_cannot_decide_alone() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..9\n")
        .write("problem.toml", "checker = \"./same\"\n")
        .script("same", "cmp -s $2 $3")
        .script("wrong", "read n; echo 42");
    for answer in ["4\n", "even\n"] {
        desk.write("samples/1.in", "4\n").write("samples/1.out", answer);
        for command in ["stress ./wrong --cases 9", "check ./wrong"] {
            desk.run(command).exits(2).says("cannot decide alone");
        }
    }
}

#[test]
fn a_subtraction_in_the_statement_does_not_offer_minus_one() {
    let desk = problem("N : 1..9\n", "answers = \"many\"");
    desk.script("right", "read n; echo 3").script("other", "read n; echo -1");
    for (statement, code) in [("The next n - 1 lines.", 2), ("If there is none, print -1.", 1)] {
        desk.write("statement.md", statement).run("stress ./other --cases 9").exits(code);
    }
}
