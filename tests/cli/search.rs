//! The search as `stress` and the default suite use it, and the references that it works around.

use crate::support::*;

/// "Yes" only if the values rise all the way, which hardly any long random list does.
fn rising_problem() -> Desk {
    let desk = Desk::new();
    desk.write("input.format", "N : 5..20000\na[N] : 1..1e9\n")
        .write("problem.toml", "reference = \"right\"\n")
        .script("right", "awk 'NR == 2 { for (i = 2; i <= NF; i++) if ($i < $(i-1)) bad = 1; print bad ? \"No\" : \"Yes\" }'");
    desk
}

/// Each test's input and answer.
fn tests_in(desk: &Desk, folder: &str) -> Vec<(String, String)> {
    let inputs = desk.files(folder).into_keys().filter(|name| name.ends_with(".in"));
    let read = |name: &str| desk.read(&format!("{folder}/{name}"));
    inputs.map(|name| (read(&name), read(&name.replace(".in", ".out")))).collect()
}

#[test]
fn no_answer_fills_more_than_half_of_the_suite_at_any_size_or_jobs() {
    let desk = rising_problem();
    desk.run("generate --out t --jobs 1").exits(0).says("found by their answers");
    desk.run("generate --out u --jobs 5").exits(0);
    assert_eq!(desk.files("t"), desk.files("u"));
    desk.run("validate t").exits(0).says("150 files: all valid");
    let tests = tests_in(&desk, "t");
    for least_bytes in [0, 30_000] {
        let sized = || tests.iter().filter(|(input, _)| input.len() >= least_bytes);
        let (all, no) = (sized().count(), sized().filter(|(_, answer)| answer == "No\n").count());
        assert!(all > 5 && (2 * no).abs_diff(all) <= 2, "{no} of {all} from {least_bytes} bytes");
    }
}

#[test]
fn the_suite_has_the_extreme_answers() {
    let desk = Desk::new();
    desk.write("input.format", "a b c : 0..1e6\n")
        .write("problem.toml", "reference = \"right\"\n")
        .script("right", "read a b c; echo $((a - b + c))");
    desk.run("generate --out t").exits(0);
    let answers: Vec<String> = tests_in(&desk, "t").into_iter().map(|(_, answer)| answer).collect();
    assert!(
        ["2000000\n", "-1000000\n"]
            .iter()
            .all(|extreme| answers.iter().any(|answer| answer == extreme))
    );
}

#[test]
fn a_constant_of_the_program_is_tried() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("n.format", "n : 1..1e18\n").script("right", "echo ok");
    desk.write("wrong.py", "print('ok' if int(input()) % 7654321 else 'no')\n");
    let line = "stress wrong.py --format n.format --reference ./right --seed 1 --cases 2000 --time 600 --shrink-time 0 --json";
    let input = desk.run(line).exits(1).json()["input"].as_str().unwrap().trim().parse::<u64>();
    assert_eq!(input.unwrap() % 7_654_321, 0);
}

#[test]
fn a_search_of_four_cases_already_has_a_long_list() {
    let desk = Desk::new();
    desk.write("a.format", "N : 1..2e5\na[N] : 1..1e9\n").script("right", "echo ok");
    desk.script("wrong", "read n; [ $n -le 100 ] && echo ok || echo no");
    let line =
        "stress ./wrong --format a.format --reference ./right --seed 1 --cases 4 --time 600 --json";
    let report = desk.run(line).exits(1).json();
    assert!(report["input"].as_str().unwrap().starts_with("101\n"), "{report}");
}

#[test]
fn an_overflow_that_needs_a_long_rare_pattern_is_found() {
    if lacks(&["gcc"]) {
        return;
    }
    // The pairs of places that hold their own number, which a random list has one of.
    let source = |count: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int n, a; {count} own = 0; scanf(\"%d\", &n);\n\
             for (int i = 1; i <= n; i++) {{ scanf(\"%d\", &a); own += a == i; }}\n\
             printf(\"%lld\\n\", (long long)(own * (own - 1)) / 2); }}\n"
        )
    };
    let desk = Desk::new();
    desk.write("a.format", "N : 2..5e5\na[N] : 1..N\n");
    desk.write("right.c", source("long long")).write("wrong.c", source("unsigned"));
    let line = "stress wrong.c --format a.format --reference right.c --seed 1 --cases 600 --time 600 --shrink-time 0";
    desk.run(line).exits(1).says("an earlier case, enlarged");
}

/// How many of so many seeds find that `wrong.c` differs from `right.c`.
fn seeds_that_find(desk: &Desk, seeds: u32, cases: u32) -> usize {
    let finds = |seed: &u32| {
        let line = format!(
            "stress wrong.c --format a.format --reference right.c --seed {seed} --cases {cases} --time 600 --shrink-time 0 --json"
        );
        desk.run(&line).json()["verdict"] == "WA"
    };
    (1..=seeds).filter(finds).count()
}

#[test]
fn an_answer_just_at_the_modulus_is_solved_for() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = |last: &str| {
        format!(
            "#include <stdio.h>\nconst long M = 998244353;\nint main(void) {{ long n, a, sum = 0; scanf(\"%ld\", &n);\n\
             for (int i = 0; i < n; i++) {{ scanf(\"%ld\", &a); sum = (sum + a) * 31 % M; }}\n\
             printf(\"%ld\\n\", {last}); }}\n"
        )
    };
    let desk = Desk::new();
    desk.write("a.format", "N : 3..100\na[N] : 1..1e9\n");
    desk.write("right.c", source("(sum + n) % M")).write("wrong.c", source("sum + n"));
    let found = seeds_that_find(&desk, 8, 400);
    assert!(found >= 7, "{found} of 8");
}

#[test]
fn a_sum_of_narrow_terms_is_brought_to_the_modulus() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = |is_over: &str| {
        format!(
            "#include <stdio.h>\nconst long M = 1000000007;\nint main(void) {{ long n, a, sum = 0; scanf(\"%ld\", &n);\n\
             while (n--) {{ scanf(\"%ld\", &a); sum += (a * a * a + 123456789) % M; if ({is_over}) sum -= M; }}\n\
             printf(\"%ld\\n\", sum); }}\n"
        )
    };
    let desk = Desk::new();
    desk.write("a.format", "N : 1..200\na[N] : 1..1000\n");
    desk.write("right.c", source("sum >= M")).write("wrong.c", source("sum > M"));
    let found = seeds_that_find(&desk, 6, 900);
    assert!(found >= 5, "{found} of 6");
}

#[test]
fn a_rare_answer_is_found_at_full_size() {
    if lacks(&["gcc"]) {
        return;
    }
    // Whether s is the sum of k different numbers up to n. The slip is only where it is.
    let source = |count: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ long long n, k, s; scanf(\"%lld %lld %lld\", &n, &k, &s);\n\
             if (s < k * (k + 1) / 2 || s > k * (2 * n - k + 1) / 2) return puts(\"NO\") < 0;\n\
             {count} j = k; printf(\"YES %lld\\n\", (long long)(j * (j + 1))); }}\n"
        )
    };
    let desk = Desk::new();
    desk.write("a.format", "n k s : n in 1..2e5, k in 1..n, s in 1..1e18\n");
    desk.write("right.c", source("long long")).write("wrong.c", source("unsigned"));
    let found = seeds_that_find(&desk, 8, 600);
    assert!(found >= 7, "{found} of 8");
}

#[test]
fn a_rare_answer_is_found_at_full_size_among_cases_that_share_a_limit() {
    if lacks(&["gcc"]) {
        return;
    }
    let source = |excess: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ long long n, k, s; scanf(\"%*d\");\n\
             while (scanf(\"%lld %lld %lld\", &n, &k, &s) == 3) {{ {excess} e = s - k * (k + 1) / 2;\n\
             if (s < k * (k + 1) / 2 || s > k * (2 * n - k + 1) / 2) puts(\"NO\");\n\
             else printf(\"YES\\n%lld\\n\", e / k); }} }}\n"
        )
    };
    let desk = Desk::new();
    let cases = "repeat T\n  n k s : n in 1..2e5, k in 1..n, s in 1..1e18\nwhere sum(n) <= 2e5\n";
    desk.write("a.format", format!("T : 1..1000\n{cases}"));
    desk.write("right.c", source("long long")).write("wrong.c", source("int"));
    let found = seeds_that_find(&desk, 6, 2000);
    assert!(found >= 5, "{found} of 6");
}

#[test]
fn a_target_that_many_rows_meet_exactly_is_found() {
    if lacks(&["gcc"]) {
        return;
    }
    // It counts the runs whose sum is S. The slip is only in long ones.
    let source = |length: &str| {
        format!(
            "#include <stdio.h>\nlong long a[5000], n, s, sum, count;\n\
             int main(void) {{ scanf(\"%lld %lld\", &n, &s);\n\
             for (int i = 0, l = 0; i < n; i++) {{ scanf(\"%lld\", a + i); sum += a[i];\n\
             while (sum > s) sum -= a[l++];\n count += sum == s && i - l < {length}; }}\n\
             printf(\"%lld\\n\", count); }}\n"
        )
    };
    let desk = Desk::new();
    desk.write("a.format", "N S : N in 1..5000, S in 1..1e15\na[N] : 1..1e9\n");
    desk.write("right.c", source("n")).write("wrong.c", source("2048"));
    let found = seeds_that_find(&desk, 6, 1500);
    assert!(found >= 5, "{found} of 6");
}

#[test]
fn quick_cases_get_a_pass_where_slow_ones_take_the_time_and_the_replay_goes_straight_there() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let start = "import os\nn = int(input())\na = input().split()\n";
    desk.write("input.format", "N : 1..200\na[N] : 1..9\n")
        .write("right.py", format!("{start}print(n)\n"))
        // A wait stands for slow work, since a busy machine does not make it longer.
        .write(
            "wrong.py",
            format!("{start}if n > 20: os.system('sleep 4')\nprint(n + (a == ['2', '1', '2']))\n"),
        );
    let line = "stress wrong.py --reference right.py --seed 1 --time-limit 9 --jobs 1 --json";
    let found = desk.run(&format!("{line} --time 40")).exits(1).json();
    let replay = found["replay"].as_str().unwrap();
    assert!(replay.contains(" --up-to "), "{replay}");
    let again = desk.run(replay.trim_start_matches("caseforge ")).exits(1).json();
    assert_eq!([&again["input"], &found["input"]], ["3\n2 1 2\n"; 2]);
    assert_eq!(again["covered"]["medium"], 0);
    desk.write("fixed.py", format!("{start}print(len(a))\n"))
        .run("stress fixed.py --reference right.py --up-to small --cases 30 --time 600")
        .exits(0)
        .says("leave out --up-to");
}

#[test]
fn a_graph_with_no_stated_property_or_with_queries_has_its_longest_route() {
    let desk = Desk::new();
    let graph = "N M : N in 2..300, M in 1..299\nrepeat M\n  u v w : u v in 1..N, w in 1..1e9\n";
    desk.write("input.format", format!("{graph}repeat 1\n  s t : 1..N\n"));
    desk.run("generate --out t --kind edge").exits(0);
    let input = &desk.inputs("t")["largest-longest-route-all-max"];
    let path = String::from_iter((1..300).map(|u| format!("{u} {} 1000000000\n", u + 1)));
    let query = input.strip_prefix(&format!("300 299\n{path}")).expect("a path");
    let ends = Vec::from_iter(query.split_whitespace().map(|it| it.parse::<i32>().unwrap()));
    assert!((ends[0] - ends[1]).abs() > 290, "{query}");
}

#[test]
fn the_suite_has_the_greatest_distance() {
    let desk = Desk::new();
    let format = "N M : N in 2..3000, M in N-1..6000\nrepeat M\n  u v w : u v in 1..N, w in 1..1e9\nwhere simple(u, v), connected(u, v)\n";
    desk.write("input.format", format).run("generate --out t --kind edge").exits(0);
    let path = String::from_iter((1..3000).map(|u| format!("{u} {} 1000000000\n", u + 1)));
    assert!(
        desk.files("t").values().any(|input| *input == format!("3000 2999\n{path}").as_bytes())
    );
}

#[test]
fn a_brute_force_keeps_the_tests_that_it_can_answer() {
    let desk = rising_problem();
    desk.write("problem.toml", "reference = \"brute\"\ntime-limit = 0.2\n").script(
        "brute",
        "read n; [ $n -gt 300 ] && timeout 9 sh -c 'while :; do :; done'; (echo $n; cat) | \"$(dirname \"$0\")/right\"",
    );
    desk.run("generate --out t --count 9").exits(2).says("--skip-slow");
    desk.run("generate --out t --count 9 --skip-slow")
        .exits(0)
        .says("left out")
        .says(", not 20000");
    let tests = tests_in(&desk, "t");
    assert!(tests.len() > 12 && tests.iter().all(|(input, _)| input.split(' ').count() <= 300));
    desk.run("check ./right --skip-slow").exits(0).says("left out");
}

#[test]
fn a_reference_that_starts_slowly_is_waited_for() {
    let desk = rising_problem();
    // The wall limit of an ordinary run is 1.3 s.
    desk.write("problem.toml", "reference = \"sieve\"\ntime-limit = 0.1\n")
        .script("sieve", "sleep 1.6; \"$(dirname \"$0\")/right\"")
        .script("wrong", "echo Maybe");
    desk.run("stress ./wrong --shrink-time 0 --jobs 1 --json").exits(1);
    desk.run("stress ./right --cases 2 --time 600").exits(0).says("s to start");
}

#[test]
fn with_no_reference_only_crashes_count_and_it_says_so() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..50\na[N] : 0..99\n")
        .script("wrong", "echo $$")
        .script("crashes", "read n; [ $n -lt 7 ]")
        .write("big.in", "9\n1 2 3 4 5 6 7 8 9\n");
    desk.run("shrink ./wrong --input big.in").exits(2).says("there is no reference");
    for command in
        ["stress ./wrong --cases 60 --time 600", "check ./wrong", "shrink ./wrong --input big.in"]
    {
        desk.run(&format!("{command} --no-reference")).exits(0).says("Answers were not compared");
        assert_eq!(desk.run(&format!("{command} --no-reference --json")).json()["compared"], false);
    }
    for command in ["stress ./crashes --time 600 --save found", "shrink ./crashes --input big.in"] {
        let found = desk.run(&format!("{command} --no-reference --json")).exits(1).json();
        assert_eq!([&found["verdict"], &found["input"]], ["RE", "7\n0 0 0 0 0 0 0\n"]);
    }
    assert_eq!(Vec::from_iter(desk.files("found").into_keys()), ["counterexample.in"]);
    desk.run("check ./crashes --no-reference --tests found").exits(1).says("RE");
}

#[test]
fn settings_hold_in_the_search_and_in_shrinking() {
    let desk = rising_problem();
    desk.script("wrong", "echo No").write("samples/1.in", "5\n1 2 3 4 5\n");
    let found =
        desk.run("stress ./wrong --set N=6 --set a=10..20 --time 600 --json").exits(1).json();
    assert_eq!(found["input"], "6\n10 10 10 10 10 10\n");
    desk.run("stress ./wrong --set N=1").exits(2).says("outside the format");
}

#[test]
fn finding_nothing_says_what_was_covered_and_what_to_try() {
    let desk = rising_problem();
    let line = "stress ./right --seed 1 --cases 8 --time 600";
    desk.run(line)
        .exits(0)
        .says("Covered: ")
        .says("No case of the greatest size")
        .says("--time 3600");
    let report = desk.run(&format!("{line} --json")).json();
    let sizes = ["small", "medium", "large"].map(|size| report["covered"][size].as_u64().unwrap());
    assert_eq!((sizes.iter().sum::<u64>(), &report["covered"]["answer_classes"]), (8, &2.into()));
}

#[test]
fn a_format_with_few_inputs_still_gives_the_cases_asked_for() {
    let desk = Desk::new();
    desk.write("n.format", "n : 1..3\n").script("right", "cat");
    let line = "stress ./right --format n.format --reference ./right --cases 20 --time 600";
    desk.run(line).exits(0).says("No failure in 20 cases");
}

#[track_caller]
fn assert_traces(ran: &Ran, patterns: &[&str]) {
    for pattern in patterns {
        let line = regex::Regex::new(&format!("(?m)^trace: {pattern}$")).unwrap();
        assert!(line.is_match(&ran.stderr), "no line is like {pattern}:\n{}", ran.stderr);
    }
}

#[test]
fn the_trace_shows_why_each_case_was_tried_and_what_it_taught() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..9\na[N] : 1..99\n")
        .write("problem.toml", "reference = \"right\"\n")
        .script("right", "read n; echo $n")
        .script("wrong", "echo 0");
    let mutation = concat!(
        r"proposal \d+ \(\w+\): mutation of proposal \d+ by \w+::\w+.*; ",
        r"\d+ bytes; the answer is .*kept"
    );
    let line = "stress ./right --seed 1 --cases 150 --time 600";
    assert!(!desk.run(line).exits(0).stderr.contains("trace:"));
    let stress = desk.run(&format!("{line} --trace")).exits(0);
    assert_eq!(stress.stderr.matches("; the answer is ").count(), 150);
    let first =
        r"proposal 0 \(\w+\): .*; the answer is the integer \d: a new class, the greatest yet.*";
    assert_traces(&stress, &[first, r"proposal \d+ \(FullRange\): planned smallest; .*", mutation]);
    let failing = desk.run("stress ./wrong --shrink-time 0 --time 600 --trace").exits(1);
    assert_traces(&failing, &["proposal 0: the program fails it with WA"]);
    let suite = desk.run("generate --out t --trace").exits(0);
    assert_traces(&suite, &[mutation, r"proposal \d+ becomes the test search-1.*"]);
}

#[test]
fn the_trace_of_slowest_shows_each_probe_and_each_run() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    // Only a mutation puts a number of the source into an input.
    desk.write("input.format", "N : 1..9\na[N] : 1..1e9\n")
        .write("slow.py", "if '7654321' in open(0).read():\n    while True: pass\n");
    let line = "slowest slow.py --time-limit 0.5 --time 600 --seed 1 --trace";
    let ran = desk.run(line).exits(1);
    assert_traces(
        &ran,
        &[
            r"run 1: N = 9; random values; \d+ bytes; AC in \d+ ms and \d+ KiB, the worst yet",
            r"probe 1: largest \(random values\); \d+ ms, \d+ KiB",
            r"probe \d+: mutation of probe \d+ \(a .+\); .*",
        ],
    );
}
