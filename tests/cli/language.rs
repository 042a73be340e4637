//! Conditions, cells, branches, layout and the other parts of the format language.

use std::collections::BTreeMap;

use crate::support::*;

fn suite(desk: &Desk, options: &str) -> BTreeMap<String, String> {
    desk.run(&format!("generate --out t {options}")).exits(0);
    desk.inputs("t")
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn each_addition_says_what_broke_and_where() {
    let desk = Desk::new();
    for (format, input, place, words) in [
        ("branches", "1\n2\n5 4\n", "3:3", "r is 4, but `l <= r` must hold, and l is 5"),
        ("branches", "1\n1\n5 6\n", "3:3", "expected the end of the line"),
        ("circles", "2\n0 0 2\n3 0 2\n", "3:5", "x[2] is 3"),
        (
            "conditions",
            "1\n2 7\n1 0\n1\n",
            "2:3",
            "s is 7, but `t == 2 implies s == 0` must hold, and t is 2",
        ),
        ("conditions", "1\n1 7\n0 0\n1\n", "3:3", "`a != 0 or b != 0` must hold"),
        ("conditions", "1\n1 7\n1 0\n0\n", "4:1", "d is 0, but must be in -1 | 1..N, and N is 1"),
        ("layout", "1\n2\n", "2:1", "expected an empty line"),
        ("layout", "1\n\n91\n", "3:1", "p is 91, which is 7 × 13, but `prime(p)` must hold"),
        ("layout", "1\n\n2\n())(\n", "4:1", "character 3, `)`, closes nothing"),
        ("layout", "1\n\n2\n()\n1 2\n", "5:4", "the line ends where \"-1\" is expected"),
        ("layout", "1\n\n2\n()\n-1\n", "5:3", "this makes 0 values"),
        ("layout", "1\n\n2\n()\n1 -1\n1 2 3\n", "6:3", "expected \",\", but found \"2\""),
        ("layout", "1\n\n2\n()\n1 -1\n1,2,256\n", "6:5", "b[3] is 256, but must be in 0..255"),
        ("matrix", "2\n0 1\n2 0\n", "3:1", "row 2, column 1 is 2 and row 1, column 2 is 1"),
        ("matrix", "2\n0 1\n1 5\n", "3:3", "d[2][2] is 5, but `d[i][i] == 0` must hold"),
        ("maze", "4 4\n####\n#SE.\n#..#\n####\n", "3:1", "row 2, column 4 is \".\""),
        ("maze", "4 4\n####\n#S##\n##E#\n####\n", "4:1", "with no way to it from \"S\""),
        ("names", "2 2\nab\ncd\nab cd\nab ef\n", "5:4", "b is \"ef\", but `a b in name` must hold"),
        ("polygon", "3\n0 0\n0 1\n1 0\n", "2:1", "the polygon turns right at (0, 0)"),
        ("polygon", "4\n0 0\n1 0\n2 0\n1 1\n", "3:1", "does not turn at (1, 0)"),
        ("route", "2 1\n2 1 5\n", "2:5", "no way leads from vertex 1 to vertex 2"),
    ] {
        let ran = desk.pipe(&format!("validate --format @/formats/{format}.format"), input);
        ran.exits(1).says(&format!("<stdin>:{place}")).says(words).says(".format:");
    }
}

#[test]
fn a_separator_and_an_empty_line_are_tidied_like_any_layout() {
    let desk = Desk::new();
    desk.write("a.in", "1\r\n \r\n2\r\n()\r\n1  -1\r\n1, 2 ,3");
    desk.run("validate --format @/formats/layout.format a.in").exits(1).says("--fix");
    desk.run("validate --format @/formats/layout.format --fix a.in").exits(0);
    assert_eq!(desk.read("a.in"), "1\n\n2\n()\n1 -1\n1,2,3\n");
}

#[test]
fn a_new_word_takes_no_name_from_an_old_format() {
    let desk = Desk::new();
    let format = "if else : 1..9, if < else\nconst prime answer : 1..9, answer > prime - const\n\
        or and implies not : 1..9, not - 1 < or, or not in 1..5\nfor i : for i in 1..3\nsep[and] : 0..0\n";
    desk.write("f.format", format)
        .pipe("validate --format f.format", "1 2\n1 2 3\n5 1 1 5\n3 3\n0\n")
        .exits(0);
    for wrong in [
        "1 2\n1 9 3\n5 1 1 5\n3 3\n0\n",
        "1 2\n1 2 3\n6 1 1 5\n3 3\n0\n",
        "1 2\n1 2 3\n5 1 1 5\n4 3\n0\n",
    ] {
        desk.pipe("validate --format f.format", wrong).exits(1);
    }
}

#[test]
fn a_first_try_is_told_what_to_write() {
    let desk = Desk::new();
    for (format, advice) in [
        ("N : 1..100,000", "write 100000"),
        ("N M : N in 1..1,000, M in 1..9", "write 1000"),
        ("N : 1..1e9999999", "by a pattern"),
        ("N : int", "`N : 1..1e5`"),
        ("s : string", "`s : [a-z]{1,100}`"),
        ("s : [a-z]{1,9}, |s| >= 2", "`len(s)`"),
        ("N : 1..10**9", "`10^9`"),
        ("a b : 1..9, a < b && b < 5", "`and`, `or`"),
        ("a b : 1..9, a = b", "`==`"),
        ("N : 1..9\na_1 ... a_N : 1..9", "`a[N] : 1..9`"),
        ("N : 1..9\nfor i in 1..N\n  x : 1..9", "`repeat i in 1..N`"),
        ("N : 1..9\na[N] : 1..9, a[i] > 0", "`a[i in 1..N]`"),
        ("N : 1..9\na[N] : 1..9, unique(a)", "distinct(a)"),
        ("N : 1..9\na[N] : 1..9, N > 2 implies distinct(a)", "under an `if`"),
        ("N : 1..9\n1 <= N <= 5", "follow a colon"),
        ("x : {1, 3, 5}", "`1 | 3 | 5..9`"),
        ("MAX = 9", "`const MAX = 2e5`"),
        ("N : 1..9\nrepeat N\n  u v : 1..N\nwhere reachable(u, v)", "`reachable(u, v, 1, N)`"),
        ("N : 1..9\nelse\n  x : 1..9", "follows no `if`"),
        ("N : 1..2e5\na[N] : 1..9\nwhere for i in 1..N, j in 1..N : a[i] > 0", "too many to check"),
        ("p : 24..28, prime(p)", "there is no such prime"),
    ] {
        desk.write("f.format", format)
            .run("validate --format f.format")
            .exits(2)
            .says(advice)
            .says("help:");
    }
}

#[test]
fn spelling_is_not_meaning() {
    let desk = Desk::new();
    desk.write("f.format", "N M : 1..3\na[N*M] : 1..9\nb[M * N] : 1..9, a < b\ns : [a–z]{5}");
    desk.pipe("validate --format f.format", "1 1\n1\n2\nhello\n").exits(0);
    desk.pipe("validate --format f.format", "1 1\n2\n2\nhello\n").exits(1);
}

#[test]
fn what_chance_would_never_meet_is_constructed_at_the_largest_size() {
    for (format, first_line) in [
        ("N : 1000..1000\na[i in 1..N] : 1..1000, a[i] < a[i-1]", "1000"),
        (
            "N : 1..500\nrepeat N\n  l r : 1..2000, l < r\nwhere for i in 2..N : r[i-1] < l[i]",
            "500",
        ),
        ("N : 1..3000\na[N] : 1..1e9\nwhere for i in 1..N-1 : abs(a[i] - a[i+1]) <= 3", "3000"),
        ("N : 1..3000\ns : [ab]{N}, for i in 2..N : s[i] != s[i-1]", "3000"),
        ("N : 1..3000\na[N] : 1..1e9, gcd(a) == 1000\nb[N+1] : 1..1e9, xor(b) == 0", "3000"),
        ("N : 3..900\nrepeat N\n  x y : -5000..5000\nwhere convex(x, y)", "900"),
        ("N : 3..3000\nrepeat N\n  x y : 0..99\nwhere polygon(x, y)", "3000"),
        ("N K : 1..3000\na[N] : 1..1e9, variety(a, K, K)", "3000 3000"),
        ("N : 1..300\nrepeat N\n  t[20] : [a-z]{9}, distinct(t)\nwhere variety(t, 1, 200)", "300"),
        ("N : 1..3000\na[N] : -9..9, earlier(a) + a >= 0", "3000"),
        ("N : 1..3000\na[4*N-1] : 1..N, for j in 1..N : count(a, j) <= 4", "3000"),
        ("N : 1..3000\na[2*N] : 1..N, for j in 1..N : count(a, j) == 2", "3000"),
        ("N : 1..3000\na[3*N] : 1..N, covers(a, 1, N, 3)", "3000"),
        (
            "N : 1..3000\np[N] : -1 | 1..N, tree(p)\nrepeat N\n  l r : 0..N\nwhere binary_tree(l, r)",
            "3000",
        ),
        (
            "N M : N in 2..60, M in 0..9999\nrepeat M\n  u v : 1..N\nwhere bipartite(u, v), simple(u, v)",
            "60 900",
        ),
        ("N M : 1..3000\nrepeat M\n  u v : 1..N\nwhere forest(u, v)", "3000 2999"),
        (
            "N M : 2..3000\nrepeat M\n  u v : 1..N\ns t : 1..N, s != t, reachable(u, v, s, t)",
            "3000 3000",
        ),
        (
            "N : 1..3000\na[N] : 1..1e9, distinct(a)\nb[N] : b in a, distinct(b)\np[N] : 2..1e9, prime(p)",
            "3000",
        ),
        ("N : 1..3000\na[N] : 1..1e9\nb[N] : 1..1e9, permutation(b, a)", "3000"),
        ("N : 1..3000\nrepeat N\n  l r : 1..7000, l < r\nwhere disjoint(l, r)", "3000"),
        (
            "N k : N in 1..3000, k in 2..2\nconst L = \"abc\"\ns : [a-z]{N}, for i in 1..len(s) : s[i] <= L[k]",
            "3000 2",
        ),
        ("N : 1..3000\ns : [()\\[\\]{}]{N}, balanced(s)", "3000"),
    ] {
        let desk = Desk::new();
        desk.write("f.format", format);
        let inputs = suite(&desk, "--format f.format --kind edge");
        let mut constructed = inputs.iter().filter(|(name, _)| !name.contains("grown"));
        assert!(constructed.any(|(_, input)| input.lines().next() == Some(first_line)), "{format}");
    }
}

#[test]
fn a_for_over_counts_is_constructed() {
    let desk = Desk::new();
    desk.write("f.format", "a[36] : 0..6, for k in 1..6 : count(a, k) == 1\n");
    for input in suite(&desk, "--format f.format --count 10").values() {
        let mut faces = numbers(input);
        faces.retain(|&face| face != 0);
        faces.sort_unstable();
        assert_eq!(faces, [1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn a_divisor_is_not_always_the_number_itself() {
    let desk = Desk::new();
    desk.write("f.format", "repeat 200\n  x d : 2..1e9, x % d == 0\n");
    let values = numbers(&desk.run("generate --format f.format").exits(0).stdout);
    assert!(values.chunks(2).all(|pair| pair[0] % pair[1] == 0));
    assert!(values.chunks(2).filter(|pair| pair[0] / pair[1] > 1000).count() > 30);
}

#[test]
fn a_number_gives_way_to_a_later_list_that_bounds_it() {
    let desk = Desk::new();
    let list = "z[i in 1..b] : 2..n, increasing(z), z[b] == n";
    let bound = "c <= z[1]-1 + sum(2*((z[i]-z[i-1])/2))";
    desk.write("f.format", format!("n c b : n in 2..500, c b in 1..n-1\n{list}, {bound}\n"));
    let inputs = suite(&desk, "--format f.format --kind edge");
    let largest = numbers(&inputs["largest"]);
    assert_eq!((largest[0], largest[2]), (500, 499));
}

#[test]
fn each_branch_alternative_and_shape_has_an_edge_case() {
    let branches = suite(&Desk::new(), "--format @/formats/branches.format --set Q=1..50");
    for kind in ["1", "2"] {
        let kinds = |input: &String| input.lines().skip(1).step_by(2).collect::<String>();
        assert!(branches.values().any(|input| kinds(input) == kind.repeat(50)));
    }
    let conditions = suite(&Desk::new(), "--format @/formats/conditions.format --set N=1..50");
    assert!(
        conditions["line-5-choice-1"].lines().skip(2).step_by(3).all(|line| line.ends_with(" 0"))
    );
    assert!(conditions["line-6-choice-1"].lines().skip(3).step_by(3).all(|line| line == "-1"));
    let mazes = suite(&Desk::new(), "--format @/formats/maze.format --set H=4..7 --set W=4..7");
    assert_eq!(
        mazes["snake"],
        "7 7\n#######\n#S....#\n#####.#\n#.....#\n#.#####\n#....E#\n#######\n"
    );
    let layouts = suite(&Desk::new(), "--format @/formats/layout.format");
    assert!(layouts["largest-nested-brackets"].contains(&("(".repeat(500) + &")".repeat(500))));
}

#[test]
fn every_optional_part_of_a_pattern_appears() {
    for format in ["s : / ?[a-z]+( [a-z]+)* ?/", "s : [a-z ]{1,20}"] {
        let desk = Desk::new();
        let inputs = suite(desk.write("f.format", format), "--format f.format");
        let count = |holds: fn(&str) -> bool| inputs.values().filter(|input| holds(input)).count();
        assert!(count(|text| text.starts_with(' ')) > 0 && count(|text| text.ends_with(" \n")) > 0);
        assert!(count(|text| text.trim().contains(' ')) > 10, "{format}");
    }
}

#[test]
fn audit_finds_a_branch_or_an_alternative_that_no_test_has() {
    let desk = Desk::new();
    desk.write(
        "input.format",
        "t x : t in 1..2, x in -1 | 1..2, t == 2 implies x > 0\nif x == 2\n  \"two\"",
    )
    .write("problem.toml", "")
    .write("tests/1.in", "1 1\n");
    let audit = desk.run("audit").exits(1).says("no test has the line `if x == 2`");
    audit.says("only by `-1`").says("only because `t == 2` is false").says("only by `x > 0`");
    assert!(!desk.run("audit --harden").exits(0).stdout.contains("no test"));
}

#[test]
fn a_promise_about_the_answer_needs_a_reference_and_holds_in_every_test() {
    let desk = Desk::new();
    desk.write("f.format", "N : 1..300\na[N] : 0..1e9\nwhere answer < 2^31, answer != \"none\"")
        .script("sum", "awk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; if (s) printf \"%.0f\\n\", s; else print \"none\" }'");
    let too_large = "3\n1000000000 1000000000 1000000000\n";
    desk.pipe("validate --format f.format", too_large).exits(0).says("was not checked");
    desk.run("generate --format f.format").exits(0).says("was not checked");
    let validate = "validate --format f.format --reference ./sum";
    desk.pipe(validate, too_large)
        .exits(1)
        .says("answers 3000000000, but `answer < 2^31` must hold");
    desk.pipe(validate, "1\n0\n").exits(1).says("answers none");
    let inputs = suite(&desk, "--format f.format --reference ./sum --count 10");
    assert!(
        inputs
            .values()
            .all(|input| (1..1 << 31).contains(&numbers(input)[1..].iter().sum::<i64>()))
    );
    assert!(inputs["largest"].starts_with("300\n"));
}

#[test]
fn what_a_validator_accepts_is_grown_to_the_largest_size() {
    let desk = Desk::new();
    desk.write("f.format", "N : 1..1000\na[N] : 1..1e9")
        .script("near", "awk 'NR == 2 { for (i = 2; i <= NF; i++) if ($i - $(i-1) > 3 || $(i-1) - $i > 3 || $i == $(i-1)) exit 3 }'");
    let inputs = suite(&desk, "--format f.format --validator ./near --count 3");
    let is_near = |input: &String| {
        numbers(input)[1..].windows(2).all(|pair| (1..=3).contains(&pair[0].abs_diff(pair[1])))
    };
    assert!(inputs.values().all(is_near));
    assert!(
        inputs.iter().any(|(name, input)| name.contains("grown") && input.starts_with("1000\n"))
    );
}

#[test]
fn lines_of_an_either_are_counted_by_their_word() {
    let desk = Desk::new();
    let rows = "Q : 1..50\nrepeat Q\n  either\n    \"add\" x : 1..9\n    \"ask\"\n";
    desk.write("f.format", format!("{rows}where count(\"ask\") == 2\n"));
    desk.pipe("validate --format f.format -", "3\nask\nadd 1\nask\n").exits(0);
    desk.pipe("validate --format f.format -", "2\nadd 1\nask\n")
        .exits(1)
        .says("count(\"ask\") == 2");
    desk.run("generate --format f.format --seed 1 --out t").exits(0);
    let inputs = desk.inputs("t");
    assert!(inputs.values().all(|input| input.matches("ask").count() == 2));
    assert!(inputs.values().any(|input| input.starts_with("50\n")));

    desk.write("f.format", format!("{rows}where count(\"pop\") >= 1\n"));
    desk.pipe("validate --format f.format -", "").exits(2).says("no line of an earlier `either`");
}

#[test]
fn a_line_may_depend_on_how_many_of_a_kind_came_earlier() {
    let desk = Desk::new();
    let pop = "\"pop\" : earlier(\"pop\") < earlier(\"push\")";
    let rows = format!("Q : 1..2000\nrepeat Q\n  either\n    {pop}\n    \"push\" x : 1..9\n");
    desk.write("f.format", &rows);
    desk.pipe("validate --format f.format -", "2\npush 1\npop\n").exits(0);
    desk.pipe("validate --format f.format -", "3\npush 1\npop\npop\n")
        .exits(1)
        .says("earlier(\"pop\") is 1");
    desk.run("generate --format f.format --seed 1 --out t").exits(0);
    let inputs = desk.inputs("t");
    for input in inputs.values() {
        let step = |height: usize, line: &str| match line {
            "pop" => height.checked_sub(1),
            _ => Some(height + 1),
        };
        assert!(input.lines().skip(1).try_fold(0, step).is_some(), "{input}");
    }
    assert!(inputs.values().any(|input| input.matches("pop").count() == 1000));

    desk.write("f.format", format!("{rows}where earlier(\"pop\") > 0\n"));
    desk.pipe("validate --format f.format -", "").exits(2).says("write `count(\"pop\")`");
    desk.write("f.format", "N : 1..9, earlier(N) > 0\n");
    desk.pipe("validate --format f.format -", "").exits(2).says("use it inside a block");
}

#[test]
fn the_lesser_of_a_vast_power_and_a_limit_is_the_limit() {
    let desk = Desk::new();
    desk.write("f.format", "n k : n in 1..1000, k in 1..min(2^n, 50)\n");
    desk.pipe("validate --format f.format -", "1000 50\n").exits(0);
    desk.pipe("validate --format f.format -", "1000 51\n").exits(1);
    desk.pipe("validate --format f.format -", "2 5\n").exits(1);
}

#[test]
fn a_permutation_gets_no_worst_cases_of_a_tree() {
    let desk = Desk::new();
    let names = |property: &str| {
        desk.write("f.format", format!("N : 1..5000\np[N] : 0..N, {property}(p)\n"));
        desk.run(&format!("generate --format f.format --kind edge --out {property}")).exits(0);
        desk.inputs(property).into_keys().collect::<Vec<_>>().join(" ")
    };
    assert!(names("tree").contains("defeats-walking-up"));
    assert!(!names("permutation").contains("defeats-walking-up"));
}
