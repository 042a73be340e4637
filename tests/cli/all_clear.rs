//! A clean result means that all was checked, on the problem that the user meant.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::*;

/// A problem in `folder` whose answer is its input.
fn echo_problem(folder: &str, format: &str, settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write(&format!("{folder}/input.format"), format).write(
        &format!("{folder}/problem.toml"),
        format!("name = \"Echo\"\nreference = \"cat\"\n{settings}\n"),
    );
    desk
}

fn set_mode(desk: &Desk, name: &str, mode: u32) {
    fs::set_permissions(desk.path(name), PermissionsExt::from_mode(mode)).unwrap();
}

fn last_line(ran: Ran) -> String {
    ran.stdout.lines().last().unwrap().to_owned()
}

#[test]
fn the_problem_is_found_from_a_subfolder_and_a_bare_format_is_used() {
    let desk = echo_problem("p", "N : 1..3\n", "");
    desk.script("p/solutions/accepted/echo", "cat").write("f/input.format", "N : 7..7\n");
    set_mode(&desk, "p", 0o755);
    set_mode(&desk, "p/problem.toml", 0o644);
    desk.run_in("p/solutions/accepted", "check ./echo").exits(0).says("Echo (../../problem.toml)");
    desk.run_in("p/solutions", "audit").exits(0).says("accepted/echo");
    assert_eq!(desk.run_in("f", "generate").exits(0).stdout, "7\n");
    assert_eq!(desk.run("generate --problem f").exits(0).stdout, "7\n");
    desk.write("p/boj-20209", "a file")
        .run_in("p", "generate --problem boj-20209 --json")
        .says("BOJ");
}

#[test]
fn a_parent_that_others_control_is_not_adopted() {
    let desk = echo_problem("p", "N : 1..3\n", "");
    desk.write("p/sub/a.in", SAMPLE);
    let is_refused = |why: &str| {
        let ran = desk.run_in("p/sub", "solve a.in").exits(0).says(why).says("add --problem ..");
        assert_eq!(ran.stdout, "1\n");
    };
    set_mode(&desk, "p", 0o1777);
    is_refused("its folder may be written by other users");
    desk.run_in("p", "generate --json").says("Echo");
    set_mode(&desk, "p", 0o755);
    set_mode(&desk, "p/problem.toml", 0o666);
    is_refused("it may be written by other users");
    set_mode(&desk, "p/problem.toml", 0o644);
    // Only root can give a folder away.
    if std::os::unix::fs::chown(desk.path("p"), Some(4321), None).is_ok() {
        is_refused("belongs to another user");
    }
}

#[test]
fn the_built_in_default_names_what_is_near() {
    let desk = echo_problem("a", "N : 1..3\n", "");
    desk.write("round/b/problem.toml", "").write("1.in", SAMPLE).write("1.out", "1\n");
    desk.run("solve 1.in").exits(0).says("a and round/b are problem folders").says("--problem a");
    let ran = desk.run("audit --tests 1.in --json");
    assert!(ran.json()["warnings"].to_string().contains("add --problem a"));
    assert_eq!(desk.run("solve 1.in --problem boj-20209").exits(0).stderr, "");
    desk.write("a/tests/1.in", "2\n").write("empty/.keep", "");
    desk.run_in("empty", "validate ../a/tests").exits(1).says("/a is a problem folder");

    let desk = Desk::with_one_test();
    assert_eq!(desk.run("solve one").exits(0).stderr, "");
    desk.pipe("solve --reference /bin/cat", "3 17\n").exits(1).says("--format FILE or --no-format");
    desk.write("samples/1.in", "3\n").run("solve one").says("samples here may belong to another");
    desk.write("sum.format", "N : 1..3\n").run("solve one").says("add --format sum.format");
}

#[test]
fn without_a_format_inputs_are_taken_as_they_are_and_the_rest_says_so() {
    let desk = Desk::new();
    desk.write("tests/1.in", "any  thing\r\n")
        .write("tests/1.out", "12\n")
        .script("count", "wc -c");
    desk.run("check ./count --no-format --tests tests").exits(0).says("with no format");
    assert_eq!(desk.pipe("solve --no-format --reference ./count", "x \n").exits(0).stdout, "3\n");
    desk.write("problem.toml", "reference = \"count\"\n");
    desk.run("check ./count").exits(0).says("1, from tests");
    assert_eq!(last_line(desk.run("audit").exits(0).says("no format")), "1 warning to look into.");
    desk.run("export --to boj --out t.zip").exits(0);
    for line in [
        "generate",
        "validate tests",
        "stress ./count",
        "shrink ./count --input tests/1.in",
        "audit --harden",
        "export --to kattis --out k",
    ] {
        desk.run(line).exits(2).says("needs a format");
    }
    desk.write("input.format.txt", "").run("check ./count").says("input.format.txt was not used");
    desk.write("input.format", "not a format (").run("check ./count --no-format").exits(0);
}

#[test]
fn a_generator_and_a_validator_need_no_problem_folder() {
    let desk = Desk::new();
    desk.write("n.format", "N : 1..1000\n").script("make", "echo $(($2 % 50 * 2 + $1))");
    desk.script("even", "read n; [ $((n % 2)) = 0 ]").script("wrong", "read n; echo $((n % 40))");
    desk.run(
        "generate --format n.format --validator ./even --generator './make 900' --out t --count 9",
    )
    .exits(0);
    let numbers: Vec<u32> = desk.inputs("t").values().map(|n| n.trim().parse().unwrap()).collect();
    assert!(
        numbers.iter().all(|n| n % 2 == 0) && numbers.iter().filter(|&&n| n >= 900).count() >= 3
    );
    desk.pipe("validate --format n.format --validator ./even", "3\n").exits(1).says("rejects it");
    desk.run("stress ./wrong --generator './make 2' --reference /bin/cat --time 600")
        .exits(1)
        .says("shrinking it needs a format");
    desk.run("generate --no-format --generator './make 2' --out u --count 4").exits(0);
    assert_eq!(desk.inputs("u").len(), 4);
}

#[test]
fn a_slow_solution_that_is_also_wrong_is_a_finding_and_other_mixtures_are_warnings() {
    let desk = echo_problem(".", "N : 1..3\n", "time-limit = 0.05");
    let spin = "timeout 10 sh -c 'while :; do :; done'";
    let solution = |name: &str, first: &str, second: &str| {
        desk.script(
            &format!("solutions/{name}"),
            &format!("read n; case $n in 1) {first};; 2) {second};; *) echo $n;; esac"),
        );
    };
    solution("wrong_answer/crashes", "echo 0", "exit 1");
    solution("rejected/anything", "echo 0", "exit 1");
    solution("brute_force/honest", spin, "exit 1");
    let ran = desk.run("audit").exits(0).says("wrong_answer/crashes also gets RE");
    assert_eq!(last_line(ran), "1 warning to look into.");
    solution("time_limit_exceeded/wrong", spin, "echo 0");
    desk.run("audit")
        .exits(1)
        .says("time_limit_exceeded/wrong also gets WA")
        .says("it or the reference");
}

#[test]
fn a_solution_that_was_not_judged_is_a_warning() {
    let desk = echo_problem(".", "N : 1..3\n", "");
    desk.script("solutions/wrong/misplaced", "cat");
    let ran = desk.run("audit").exits(0).says("warning: solutions/wrong was not judged");
    assert!(!ran.stdout.contains("No findings"));
}

#[test]
fn an_answer_that_the_reference_disputes_is_not_exported() {
    let desk = echo_problem(".", "N : 1..3\n", "");
    desk.write("tests/hand.in", "2\n").write("tests/hand.out", "3\n");
    for target in ["boj", "kattis"] {
        desk.run(&format!("export --to {target} --out x")).exits(2).says("tests/hand.out differs");
    }
    assert!(!desk.path("x").exists());
}

#[test]
fn every_generator_runs_or_is_named_and_one_that_ignores_its_seed_is_warned_of() {
    let lines: Vec<String> = (1..=50).map(|number| format!("\"make {number}\"")).collect();
    let desk = echo_problem(".", "a b : 1..1e10\n", &format!("generators = [{}]", lines.join(",")));
    desk.script("make", "[ $1 = 7 ] && echo 7007 1 || echo $((7000 + $1)) $(($2 + 1))");
    desk.run("generate --out t").exits(0).says("the generator `make 7` printed the same input");
    let inputs = desk.inputs("t");
    assert!(
        (7001..=7050).all(|n| inputs.values().any(|input| input.starts_with(&format!("{n} "))))
    );
    desk.run("generate --out t --count 48")
        .says("no test came from the generators `make 49` and `make 50`");
    desk.run("audit --tests t").says("warning: the generator `make 7` printed the same");
}

#[test]
fn answers_are_counted_by_case() {
    let desk = Desk::new();
    desk.write("f.format", "T : 1..50\nrepeat T\n  N : 1..9\n");
    for cases in 1..=10 {
        let answer = |case| format!("Case #{case}: {}\n", 1 + u8::from(case == 10));
        desk.write(&format!("t/{cases}.in"), format!("{cases}\n{}", "1\n".repeat(cases)))
            .write(&format!("t/{cases}.out"), (1..=cases).map(answer).collect::<String>());
    }
    for problem in ["--format f.format", "--no-format"] {
        desk.run(&format!("audit {problem} --tests t"))
            .says("2 different in 55 cases")
            .says("54 of 55 are 1");
    }
}

#[test]
fn generate_does_not_miss_a_bound_that_a_test_reaches() {
    let desk = echo_problem(".", "m[3] : 2..1e6, distinct(m)\n", "validator = \"primes\"");
    desk.script("primes", "! factor | grep -q ':.* .* '");
    let ran = desk.run("generate --out tests --count 20 --seed 3").exits(0);
    let is_reached = desk.inputs("tests").values().any(|m| m.split_whitespace().any(|m| m == "2"));
    assert_eq!(ran.stderr.contains("m at its lower bound"), !is_reached);
}

#[test]
fn a_harden_that_fails_says_what_to_try_next() {
    let desk = echo_problem(".", "N : 1..3\n", "");
    desk.script("solutions/wrong_answer/right", "cat").run("generate --out tests").exits(0);
    let ran = desk.run("audit --harden --time 2").exits(1).says("--time 12").says("accepted/");
    assert!(!ran.stdout.contains("--harden"));
}

#[test]
fn a_program_that_does_nothing_is_not_passed() {
    let desk = Desk::new();
    desk.write("input.format", "N : 1..1000\n").script("a", "f() { :; }").script("b", "g() { :; }");
    for command in [
        "stress ./a --reference ./b --cases 30",
        "stress ./a --no-reference --cases 30",
        "check ./a --reference ./b",
        "check ./a --no-reference",
        "slowest ./a --time 1",
    ] {
        desk.run(command).exits(2).says("nothing was read or printed");
    }
    if !lacks(&["gcc"]) {
        let source = "#include <stdio.h>\nint main() { int n = 0; freopen(\"x.in\", \"r\", stdin); \
                      scanf(\"%d\", &n); printf(\"%d\\n\", n); }";
        desk.write("file.c", source).run("slowest file.c --time 1").exits(2).says("x.in");
    }
}

#[test]
fn a_search_that_a_slow_validator_starves_ends_and_is_not_clear() {
    let desk = echo_problem(".", "N : 1..1e5\na[N] : 1..1e9\n", "validator = \"./slow\"");
    desk.script("slow", "sleep 0.5; read n; [ $n -le 2 ]").write("samples/1.in", "1\n5\n");
    for command in ["slowest --run cat --time 2", "stress --run cat --time 2 --jobs 2"] {
        desk.run(command).exits(2).says("too little to tell");
    }
}

#[test]
fn a_reference_that_is_too_slow_for_nearly_all_inputs_clears_nobody() {
    let desk = Desk::new();
    desk.write("input.format", "a b c d : 1..9\n").write("samples/1.in", "1 2 3 4\n");
    desk.script(
        "picky",
        "read a b; [ \"$b\" = '2 3 4' ] || timeout 9 sh -c 'while :; do :; done'; echo $a",
    );
    let ran = desk.run("stress --run 'cut -c1' --reference ./picky --seed 1 --time 8 --jobs 1");
    // On a busy machine the time runs out before the inputs do, which has other words.
    ran.exits(2).says("too little to tell");
}

#[test]
fn test_runs_every_folder_at_hand() {
    let desk = echo_problem(".", "N : 1..30\n", "");
    desk.write("samples/1.in", "1\n").write("samples/1.out", "1\n");
    desk.script("wrong", "read n; echo $((n % 20))");
    let ran = desk.run("test ./wrong").exits(0);
    assert!(!ran.stdout.contains("no format"), "{}", ran.stdout);
    desk.run("stress ./wrong --seed 1 --save tests").exits(1);
    desk.run("test ./wrong").exits(1).says("WA tests/counterexample").says("1 AC, 1 WA");
}

#[test]
fn the_built_in_problem_is_not_assumed_silently() {
    let desk = Desk::with_one_test();
    desk.run("audit").exits(2).says("--problem boj-20209");
    desk.run("audit --tests one").says("BOJ 20209");
    desk.script("other", "echo hello").script("nearly", "echo 1");
    for command in ["stress ./other --seed 1", "check ./other --tests one"] {
        let ran = desk.run(command).exits(1);
        assert!(ran.stderr.lines().last().unwrap().contains("another problem is meant"), "{ran:?}");
    }
    for command in ["stress ./nearly --seed 1", "stress ./other --seed 1 --problem boj-20209"] {
        assert!(!desk.run(command).exits(1).stderr.contains("another problem"));
    }
}

#[test]
fn a_counterexample_is_shown_whole_or_kept() {
    let desk = echo_problem(".", "N : 40..40\nrepeat N\n  a : 1000..9999\n", "");
    desk.script("wrong", "head -39");
    let shown = desk.run("stress ./wrong --seed 1 --shrink-time 0").exits(1).stdout;
    let (_, input) = shown.split_once("Input:\n").unwrap();
    assert_eq!(input.lines().take_while(|line| line.starts_with("  ")).count(), 41);

    desk.write("input.format", "N : 900..900\nrepeat N\n  a : 1000..9999\n");
    let shown = desk.run("stress ./wrong --seed 1 --shrink-time 0").exits(1).stdout;
    let path = shown.split_once("all of it is in ").unwrap().1.split(')').next().unwrap();
    assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 901);
}
