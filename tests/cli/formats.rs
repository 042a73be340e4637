use std::collections::BTreeMap;

use crate::support::*;

fn suite(options: &str) -> BTreeMap<String, String> {
    let desk = Desk::new();
    desk.run(&format!("generate --out t {options}")).exits(0).says("inputs only");
    let inputs = desk.inputs("t");
    assert!((20..=150).contains(&inputs.len()));
    inputs
}

fn numbers(line: &str) -> Vec<i64> {
    line.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn a_mistake_in_a_format_gets_its_place_its_cause_and_a_suggestion() {
    let desk = Desk::new();
    let deep = format!("N : 1..{}9{}", "(".repeat(200), ")".repeat(200));
    let nested: String = (0..40).map(|depth| format!("{}repeat 1\n", " ".repeat(depth))).collect();
    for (format, place, words) in [
        ("N : 1..9\na[n] : 1..9", "2:3", "did you mean `N`?"),
        ("N : 1..9\nrepaet N\n  x : 1..9", "2:1", "did you mean `repeat`?"),
        ("a[3] : 1..9, distnict(a)", "1:14", "did you mean `distinct`?"),
        ("repeat 1..9 untill eof\n  x : 1..9", "1:13", "did you mean `until`?"),
        ("N : 9..1", "1:5", "this range is empty"),
        ("N M : N in 1..9", "1:3", "`M` has no bounds"),
        ("N : N >= 1", "1:1", "`N` has no upper bound"),
        ("N : 1..10^19 decimals 1", "1:8", "outside the signed 64-bit range"),
        ("a[10] : 1..5, distinct(a)", "1:15", "no input can satisfy `distinct(a)`"),
        ("a b : 1..1e18, a < b, b < a", "1:23", "no input can satisfy `b < a`"),
        ("N : 1..1e9, N % 2 == 1, N % 4 == 2", "1:25", "no input can satisfy `N % 4 == 2`"),
        ("N : 2..9\nrepeat N\n  u v : 1..N\nwhere tree(u, v)", "4:7", "one edge fewer"),
        ("T : 5..9\nrepeat T\n  N : 3..9\nwhere sum(N) <= 14", "4:7", "cannot add up"),
        ("repeat 3\n  x : 1..9, distinct(x)", "2:22", "`where` line"),
        ("repeat 1..3 until eof\n  a : 1..2\nb : 1..2", "1:1", "no input can follow the end"),
        ("s : /[a-z/", "1:5", "no closing `/`"),
        (&deep, "1:40", "at most 32 deep"),
        (&nested, "17:17", "at most 16 deep"),
    ] {
        desk.write("f.format", format)
            .run("validate --format f.format")
            .exits(2)
            .says(&format!("f.format:{place}"))
            .says(words)
            .says("^");
    }
    desk.write("f.format", "#".repeat(70_000))
        .run("validate --format f.format")
        .exits(2)
        .says("64 KiB");
    desk.write("f.format", "N : 1e12..1e13\na[N] : 0..9")
        .run("generate --format f.format")
        .exits(2)
        .says("too large");
}

#[test]
fn a_format_may_have_a_bom_crlf_and_tabs() {
    let desk = Desk::new();
    desk.write("f.format", "\u{feff}N\t: 1..9 # rows\r\nrepeat N\r\n\ts : [#]{2}\r\n");
    desk.pipe("validate --format f.format", "1\n##\n").exits(0);
}

#[test]
fn every_construct_says_what_broke_and_shows_the_formats_line() {
    let desk = Desk::new();
    let too_many = format!(
        "3\n1\n1\n200000\n{}\n1\n1\n",
        (1..=200_000).map(|n| n.to_string()).collect::<Vec<_>>().join(" ")
    );
    for (format, input, place, words) in [
        ("weighted-tree", "4\n1 2 5\n2 3 5\n3 1 5\n", "4:1", "the edge (3, 1) closes a cycle"),
        ("connected-graph", "4 3\n0 1\n1 2\n0 2\n", "4:3", "vertex 3 is cut off"),
        ("connected-graph", "2 2\n0 1\n1 0\n", "3:1", "the edge (1, 0) comes twice"),
        ("connected-graph", "1 1\n0 0\n", "2:1", "the edge (0, 0) is a loop"),
        ("multi-test", &too_many, "4:1", "it runs over in repetition 2 of `repeat T`"),
        ("grid", "2 2\nSE\n.S\n", "3:1", "count(row, \"S\") is 2"),
        ("grid", "1 3\nSxE\n", "2:2", "character 2 of row is \"x\""),
        ("grid", "1 3\nSE\n", "2:1", "row has 2 characters, but must match [.#SE]{C}, and C is 3"),
        ("parents", "3\n1 3\n", "2:3", "p[3] is 3, but must be in 1..i-1, and i is 3"),
        (
            "points",
            "3\nA 1.5 0\nB 1.50 0.0\nC 0 0\n",
            "3:3",
            "(x, y) is (1.50, 0.0) for the second time",
        ),
        ("points", "3\nA 0.12345 0\n", "2:3", "with 5 decimals, but must have 0 to 4"),
        ("parents", "1\n", "2:1", "an empty line is expected"),
        ("points", "3\nab 0 0\n", "2:1", "must match /[A-Z][a-z]*/"),
        ("queries", "2 1\n0 0\nsum 2 1\n", "3:7", "r is 1, but `l <= r` must hold, and l is 2"),
        ("queries", "1 1\n0\nsun 1 1\n", "3:1", "expected \"set\" or \"sum\""),
        ("sentinel", "1 2\n", "2:1", "the file ends where \"0\" is expected"),
        ("sentinel", "0 0\n", "1:1", "0 repetitions"),
    ] {
        let ran = desk.pipe(&format!("validate --format @/formats/{format}.format"), input);
        ran.exits(1)
            .says(&format!("<stdin>:{place}"))
            .says(words)
            .says(if words.contains("empty line") { "--fix" } else { ".format:" });
    }
}

#[test]
fn arrays_get_their_edge_cases() {
    let inputs = suite("--format @/formats/array.format --set N=1..5000");
    let values = |name: &str| numbers(inputs[name].lines().nth(1).unwrap());
    assert_eq!(inputs["smallest"], "1\n-1000000000\n");
    assert_eq!(values("largest-all-max"), [1_000_000_000; 5000]);
    assert!(values("sorted").is_sorted() && values("reversed").iter().rev().is_sorted());
    assert!(values("equal").windows(2).all(|pair| pair[0] == pair[1]));
    assert!(values("alternating").windows(2).all(|pair| pair[0] == -pair[1]));
    let random =
        || inputs.keys().filter(|name| name.starts_with("random")).map(|name| values(name));
    assert!(random().any(|values| values.len() < 4) && random().any(|values| values.len() > 4000));
    assert!(
        random()
            .filter(|values| values.len() < 20
                && (1..values.len()).any(|at| values[..at].contains(&values[at])))
            .count()
            > 5
    );
}

#[test]
fn trees_graphs_and_queries_get_their_shapes() {
    let trees = suite("--format @/formats/weighted-tree.format --set N=2..500");
    let highest_degree = |name: &str| {
        let mut degrees = [0; 501];
        trees[name]
            .lines()
            .skip(1)
            .flat_map(|edge| numbers(edge)[..2].to_vec())
            .for_each(|vertex| degrees[vertex as usize] += 1);
        degrees.into_iter().max().unwrap()
    };
    for suffix in ["", "-shuffled"] {
        assert_eq!(
            ["path", "star", "binary-tree", "caterpillar"]
                .map(|shape| highest_degree(&format!("largest-{shape}{suffix}"))),
            [2, 499, 3, 3]
        );
    }
    assert!(
        trees["largest-path"].contains("\n2 3 ")
            && !trees["largest-path-shuffled"].contains("\n2 3 ")
    );

    let graphs = suite("--format @/formats/connected-graph.format --set N=1..60");
    assert!(
        graphs.values().any(|graph| graph.starts_with("60 1770\n"))
            && graphs.values().any(|graph| graph.starts_with("60 59\n"))
    );

    let queries = suite("--format @/formats/queries.format --set N=1..50 --set Q=1..50");
    assert!(
        !queries["largest-only-set"].contains("sum")
            && queries["largest-only-sum"].ends_with(&"sum 1 50\n".repeat(50))
    );
}

#[test]
fn a_sum_bound_is_spent_on_one_huge_case_and_on_many() {
    let inputs = suite("--format @/formats/multi-test.format");
    let sizes = |name: &str| {
        inputs[name]
            .lines()
            .skip(1)
            .step_by(2)
            .map(|line| line.parse().unwrap())
            .collect::<Vec<i64>>()
    };
    assert_eq!(sizes("largest"), [200_000]);
    assert_eq!(sizes("many-tiny-cases"), [1; 10_000]);
    assert_eq!(sizes("many-equal-cases"), [20; 10_000]);
}

#[test]
fn with_no_sum_bound_all_cases_are_at_their_worst_together() {
    let desk = Desk::new();
    let file = |text| desk.write("f.format", text).path("f.format").display().to_string();
    let cases = "t : 1..30\nrepeat t\n  n : 1..50\n  a[n] : 1..999";
    let inputs = suite(&format!("--format '{}'", file(cases)));
    let lines = Vec::from_iter(inputs["largest-sorted-in-every-case"].lines());
    assert_eq!(lines.len(), 61);
    for case in lines[1..].chunks(2) {
        assert_eq!(case[0], "50");
        assert!(case[1].split(' ').map(|value| value.parse::<u32>().unwrap()).is_sorted());
    }

    // Rows that share a rule are no test cases.
    let rows = "N : 1..30\nrepeat N\n  w t[w] : w in 1..5, t in 1..999\nwhere variety(t, 1, 20)";
    assert!(suite(&format!("--format '{}'", file(rows)))["largest"].starts_with("30\n5 "));
}

#[test]
fn strings_get_their_edge_cases() {
    let desk = Desk::new();
    let inputs = suite(&format!(
        "--format '{}'",
        desk.write("s.format", "s : [a-z]{1,100}").path("s.format").display()
    ));
    let text = |name: &str| inputs[name].trim_end().as_bytes();
    assert_eq!(text("largest-all-min"), [b'a'; 100]);
    assert!(text("largest-palindrome").iter().eq(text("largest-palindrome").iter().rev()));
    assert!((2..=4).any(
        |period| text("largest-periodic")[period..] == text("largest-periodic")[..100 - period]
    ));
}

#[test]
fn every_example_format_reaches_all_its_bounds() {
    for format in ["grid", "parents", "points", "sentinel", "layout", "polygon", "circles"] {
        let audit = Desk::new()
            .run(&format!("audit --format @/formats/{format}.format --json"))
            .exits(0)
            .json();
        assert!(!audit["warnings"].to_string().contains("no test"), "{audit}");
    }
}

#[test]
fn a_comparison_is_decided_even_where_a_side_has_no_room_in_128_bits() {
    let desk = Desk::new();
    desk.write("big.format", "a b : 1..100, a^b >= 5")
        .pipe("validate --format big.format", "100 100\n")
        .exits(0);
    desk.write("small.format", "a b : 1..100, a^b <= 1e18")
        .pipe("validate --format small.format", "100 100\n")
        .exits(1)
        .says("`a^b <= 1e18` must hold");
}

#[test]
fn a_suite_reaches_the_extremes_that_depend_on_other_names() {
    let desk = Desk::new();
    desk.write(
        "f.format",
        "N Q : 1..300\na[N] : 0..N-1, sum(a) <= 400\nb[Q] : 1..1e9, max(b) - min(b) <= 9\n",
    );
    let audit = desk.run("audit --format f.format --json").exits(0).json();
    assert!(
        audit["bounds"]
            .as_array()
            .unwrap()
            .iter()
            .all(|name| (&name["least"], &name["greatest"]) == (&name["lower"], &name["upper"])),
        "{audit}"
    );
    desk.write("q.format", "N Q : 1..500\nrepeat Q\n  l r : 1 <= l <= r <= N\n")
        .run("generate --format q.format --out t")
        .exits(0);
    assert!(desk.inputs("t")["largest"].starts_with("500 500\n"));
}

#[test]
fn large_values_also_come_with_few_vertices() {
    let desk = Desk::new();
    desk.write("f.format", "N M : 1..1000\nrepeat M\n  u v w : u v in 1..N, w in 0..1e9\n");
    desk.run("generate --format f.format --out t --kind random --count 200").exits(0);
    let is_small_and_heavy = |input: &&String| {
        numbers(input)[0] <= 10 && input.lines().skip(1).all(|edge| numbers(edge)[2] > 999_999_900)
    };
    assert!(desk.inputs("t").values().filter(is_small_and_heavy).count() >= 3);
}

/// Once the sum leaves room for one letter each, only 26 texts are left to try.
#[test]
fn distinct_texts_under_a_sum_of_lengths_grow_long() {
    let desk = Desk::new();
    let format = "S : [a-z]{1,2e4}\nN : 1..2e4\nrepeat N\n  T : [a-z]{1,2e4}\nwhere sum(len(T)) <= 2e4, distinct(T)\n";
    desk.write("input.format", format).run("generate --out t --kind edge").exits(0);
    assert!(desk.inputs("t").values().any(|input| input.lines().count() > 1000));
}
