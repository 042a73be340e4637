//! How the sentences of a statement are read: conditions, graphs, kinds of query and layouts.

use crate::support::*;

pub fn inferred(statement: &str) -> String {
    let result = Desk::new().pipe("infer - --json", statement).exits(0).json();
    result["format"].as_str().unwrap().to_owned()
}

/// Compares all cases before it fails, since one change often touches several.
#[track_caller]
pub fn assert_formats(cases: &[(String, &str)]) {
    let differences = cases.iter().filter_map(|(statement, expected)| {
        let format = inferred(statement);
        (format != *expected)
            .then(|| format!("{statement}--- gave\n{format}--- and not\n{expected}"))
    });
    let differences = Vec::from_iter(differences).join("\n");
    assert!(differences.is_empty(), "{differences}");
}

pub fn told(story: &str, input: &str, sample: &str) -> String {
    format!("{story}\nInput\n{input}\nOutput\nOne number.\nSample Input 1\n```\n{sample}\n```\n")
}

pub fn prose(input: &str, sample: &str) -> String {
    told("Count the pebbles.", input, sample)
}

fn listed(constraints: &[&str], block: &str, sample: &str) -> String {
    let constraints = constraints.join("\n- ");
    format!(
        "## Constraints\n- {constraints}\n## Input\nIt has the following format:\n{block}\n\
         ## Output\nOne number.\n## Sample Input 1\n```\n{sample}\n```\n"
    )
}

pub const GRAPH: &str = "The first line holds integers n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 20). \
    Each of the next m lines holds integers u and v (1 ≤ u, v ≤ n).";

#[test]
fn a_condition_is_stated_whatever_its_shape() {
    let of_list = |condition: &str| {
        let constraints = ["2 ≤ N ≤ 9", "0 ≤ A_i ≤ 50", condition];
        inferred(&listed(&constraints, "> N\n> A_1 A_2 ... A_N", "3\n9 4 2"))
    };
    for (condition, stated) in [
        ("The sum of A_i is odd.", "sum(A) % 2 == 1"),
        ("The XOR of all A_i is not 0.", "xor(A) != 0"),
        (r"$A_1 \oplus A_2 \oplus \cdots \oplus A_N > 0$", "xor(A) > 0"),
        ("A_1 > A_2 > ... > A_N", "decreasing(A)"),
        ("There are exactly two indices i such that A_i is even.", "count(A % 2 == 0) == 2"),
        ("None of the A_i is a multiple of 5.", "A % 5 != 0"),
        ("A_i is neither 7 nor 8.", "A != 7, A != 8"),
        (r"$A_1 \equiv 1 \pmod 4$", "A[1] % 4 == 1"),
    ] {
        assert_eq!(
            of_list(condition),
            format!("N : 2..9\nA[N] : 0..50, {stated}\n"),
            "{condition}"
        );
    }
    let rows = "> N\n> t_1 s_1\n> ...\n> t_N s_N";
    let of_rows =
        |condition| listed(&["1 ≤ N, t_i ≤ 9", "0 ≤ s_i ≤ 9", condition], rows, "2\n2 0\n1 5");
    assert_formats(&[
        (
            of_rows(r"$t_i = 2 \implies s_i = 0$"),
            "N : 1..9\nrepeat N\n  t s : t in 1..9, s in 0..9, t == 2 implies s == 0\n",
        ),
        (
            of_rows("If i ≠ j, then t_i ≠ t_j or s_i ≠ s_j."),
            "N : 1..9\nrepeat N\n  t s : t in 1..9, s in 0..9\nwhere distinct(t, s)\n",
        ),
        (
            listed(&["1 ≤ N ≤ 9", "A_i = -1 or 1 ≤ A_i ≤ N"], "> N\n> A_1 ... A_N", "2\n-1 2"),
            "N : 1..9\nA[N] : -1 | 1..N\n",
        ),
        (
            listed(
                &["1 ≤ A, B, C, D ≤ 9 (1 ≤ i ≤ 2)", "A*B ≥ C*D", "Either A or B is odd."],
                "> A B C D",
                "3 4 1 2",
            ),
            "A B C D : 1..9, C*D <= A*B, A % 2 == 1 or B % 2 == 1\n",
        ),
        (
            listed(&["1 ≤ H, W ≤ 9", "1 ≤ K ≤ H W"], "> H W K", "3 4 11"),
            "H W K : H W in 1..9, K in 1..H*W\n",
        ),
    ]);
}

#[test]
fn promises_about_characters() {
    let grid = "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines holds n characters, each of which is `.` (a free cell) or `o` (a pebble).";
    let with = |promise: &str| prose(&format!("{grid} {promise}"), "2\no.\n.o");
    let word = "The only line holds a string s of lowercase letters (2 ≤ |s| ≤ 9).";
    assert_formats(&[
        (
            with("There are exactly two `o`s."),
            "n : 1..9\nrepeat n\n  s : [.o]{n}\nwhere count(s, \"o\") == 2\n",
        ),
        (
            with("There is at least one pebble on the table."),
            "n : 1..9\nrepeat n\n  s : [.o]{n}\nwhere count(s, \"o\") >= 1\n",
        ),
        (
            prose(&format!("{word} The string ends with `x`."), "abx"),
            "s : [a-z]{2,9}, s[len(s)] == \"x\"\n",
        ),
        (
            prose(&format!("{word} The string is a palindrome."), "aba"),
            "s : [a-z]{2,9}, for j in 1..len(s) : s[j] == s[len(s)+1-j]\n",
        ),
    ]);
}

#[test]
fn a_sentence_with_an_unknown_word_or_a_partial_denial_narrows_nothing() {
    let list = "The first line holds an integer n (2 ≤ n ≤ 9). The second line holds n integers a_1, ..., a_n (0 ≤ a_i ≤ 50).";
    for sentence in [
        "It is guaranteed that a_i are not all even.",
        "It is guaranteed that a_i is even whenever the moon is full.",
        "It is guaranteed that the rank of a_i is prime.",
    ] {
        let format = inferred(&prose(&format!("{list} {sentence}"), "2\n2 2"));
        assert_eq!(format, format!("n : 2..9\na[n] : 0..50\n# unread: {sentence}\n"));
    }
}

#[test]
fn promises_about_a_graph_in_any_words() {
    let edges = "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n";
    let format = |story: &str, promise: &str| {
        inferred(&told(story, &format!("{GRAPH} {promise}"), "3 2\n1 2\n2 3"))
    };
    for (promise, stated) in [
        (
            "From every burrow, a mole can get to any other one along the tunnels.",
            "\nwhere connected(u, v)",
        ),
        ("Between any pair of burrows there is no more than one tunnel.", "\nwhere simple(u, v)"),
        ("No two tunnels join the same two burrows.", "\nwhere simple(u, v)"),
        ("No tunnel leads from a burrow to itself.", ", u != v"),
        ("There is exactly one route between each pair of burrows.", "\nwhere tree(u, v)"),
        ("The graph is bipartite.", "\nwhere bipartite(u, v)"),
        ("The graph may be disconnected.", ""),
    ] {
        assert_eq!(format("Moles dig.", promise), format!("{edges}{stated}\n"), "{promise}");
    }
    let story = "You are given a simple undirected graph whose edges were dug by moles long ago.";
    assert_eq!(format(story, ""), format!("{edges}\nwhere simple(u, v)\n"));

    let (one_way, anywhere) =
        ("The tunnels are one-way.", "One can get from any burrow to any other.");
    assert_eq!(
        format(one_way, "There are no multiple edges."),
        format!("{edges}\nwhere distinct(u, v)\n")
    );
    assert!(format(one_way, anywhere).ends_with(&format!("# unread: {anywhere}\n")));
}

#[test]
fn each_kind_of_query_has_its_own_bounds() {
    let head = "The first line holds integers n and q (1 ≤ n, q ≤ 50). Each of the next q lines holds a query.";
    let format = "n q : 1..50\nrepeat q\n  either\n    \"1\" x : 1..n\n    \"2\" x y : 0..999\n";
    let with = |kinds: &str| (prose(&format!("{head}{kinds}"), "3 2\n1 2\n2 0 700"), format);
    assert_formats(&[
        with(
            "\n- `1 x` (1 ≤ x ≤ n): paint pebble x, if it is not painted;\n- `2 x y` (0 ≤ x, y ≤ 999): count.",
        ),
        with(
            " A change has the form 1 x (1 ≤ x ≤ n). A question has the form 2 x y (0 ≤ x, y ≤ 999).",
        ),
        with(
            " It starts with an integer t (1 ≤ t ≤ 2). If t = 1, then an integer x (1 ≤ x ≤ n) follows. If t = 2, the pebbles are counted. Then two integers x and y (0 ≤ x, y ≤ 999) follow.",
        ),
    ]);
    let block = "> n q\n> query_1\n> ...\n> query_q\nEach has one of the following formats:\n> 1 x\n> 2 x y";
    let constraints = [
        "1 ≤ n, q ≤ 50",
        "For queries of the first type, 1 ≤ x ≤ n.",
        "In a query of type 2, 0 ≤ x, y ≤ 999.",
    ];
    assert_formats(&[(listed(&constraints, block, "3 2\n1 2\n2 0 700"), format)]);
}

#[test]
fn a_query_of_two_lines_is_read_and_generated() {
    let block = "> Q\n> query_1\n> ...\n> query_Q\nEach has one of the following formats:\n> 1 K\n> B_1 ... B_K\n\n> 2 x";
    let format =
        inferred(&listed(&["1 ≤ Q, K ≤ 9", "1 ≤ x, B_i ≤ 50"], block, "3\n1 2\n4 5\n2 7\n1 1\n3"));
    assert_eq!(
        format,
        "Q : 1..9\nrepeat Q\n  either\n    \"1\" K : 1..9\n    \"2\" x : 1..50\n  if count(\"1\") == 1\n    B[sum(K)] : 1..50\n"
    );
    let desk = Desk::new();
    desk.write("input.format", format);
    desk.run("generate --out tests --count 10").exits(0);
    desk.run("validate tests").exits(0);
}

#[test]
fn grids_by_columns_and_groups_of_lines() {
    assert_formats(&[
        (
            listed(
                &["1 ≤ N, M ≤ 9", "0 ≤ A_{i,j} ≤ 7"],
                "> N M\n> A_{1,1} A_{2,1} ... A_{N,1}\n> ...\n> A_{1,M} A_{2,M} ... A_{N,M}",
                "3 2\n1 2 3\n4 5 6",
            ),
            "N M : 1..9\nrepeat M\n  A[N] : 0..7\n",
        ),
        (
            prose(
                "The first line holds integers n and q (1 ≤ n, q ≤ 9). The second line holds n integers c_i (0 ≤ c_i ≤ 7). Then q pairs of lines follow. The first line of each pair holds an integer k (1 ≤ k ≤ n). The second line holds k integers a_1, ..., a_k (1 ≤ a_i ≤ n).",
                "3 2\n0 5 7\n2\n1 3\n1\n2",
            ),
            "n q : 1..9\nc[n] : 0..7\nrepeat q\n  k : 1..n\n  a[k] : 1..n\n",
        ),
        (
            prose(
                "The first line holds integers n and k (1 ≤ n, k ≤ 9). The second line holds nk integers a_1, ..., a_{nk} (0 ≤ a_i ≤ 7).",
                "2 3\n1 2 3 4 5 6",
            ),
            "n k : 1..9\na[n*k] : 0..7\n",
        ),
    ]);
}

#[test]
fn the_samples_bear_out_what_is_said_in_passing() {
    let count = "The first line holds an integer n (1 ≤ n ≤ 50).";
    assert_formats(&[
        (
            told(
                "The burrows are numbered from 0 to n-1.",
                "The first line holds integers n and m (2 ≤ n, m ≤ 9). Each of the next m lines holds integers u and v, the ends of a tunnel.",
                "4 2\n0 1\n1 2",
            ),
            "n m : 2..9\nrepeat m\n  u v : 0..n-1\n",
        ),
        (
            prose(
                &format!(
                    "{count} The second line holds n integers a_i. If a_i = 1, the pebble is not wet, and if a_i = 2, it is."
                ),
                "3\n1 2 2",
            ),
            "n : 1..50\na[n] : 1 | 2\n",
        ),
        (
            told(
                "Each pebble is of kind A or of kind B.",
                &format!("{count} The second line holds the string s of their kinds."),
                "4\nABBA",
            ),
            "n : 1..50\ns : [AB]{n}\n",
        ),
        (
            prose(
                &format!(
                    "{count} The second line holds a string s of lowercase letters (1 ≤ |s| ≤ n)."
                ),
                "4\nabcd",
            ),
            "n : 1..50\ns : [a-z]{n}\n# guessed: s\n",
        ),
    ]);
}

#[test]
fn only_what_may_restrict_the_input_is_unread() {
    let list = "The first line holds an integer n (2 ≤ n ≤ 9) — the number of pebbles that are not in the same heap. \
        The second line holds n integers a_i (1 ≤ a_i ≤ 9) — their weights, in top-down order.";
    let story = "Two heaps are different if their weights are different. The easy and the hard version are different.";
    assert_formats(&[(told(story, list, "3\n1 2 2"), "n : 2..9\na[n] : 1..9\n")]);
    let triangle = "The only line holds integers a, b and c (1 ≤ a, b, c ≤ 9).";
    let story = "The sticks form a nondegenerate triangle.";
    assert_eq!(
        inferred(&told(story, triangle, "3 4 5")),
        format!("a b c : 1..9\n# unread: {story}\n")
    );
}

#[test]
fn what_belongs_to_one_test_case_stays_in_it() {
    let input = "The first line holds the number of test cases t (1 ≤ t ≤ 9). \
        The first line of each test case holds integers n and m (2 ≤ n, m ≤ 9). \
        The second line of each test case holds n integers p_1, ..., p_n (1 ≤ p_i ≤ n, p_i ≠ i; p_1 + ... + p_n = m).";
    assert_eq!(
        inferred(&prose(input, "2\n2 3\n2 1\n3 5\n3 1 1")),
        "t : 1..9\nrepeat t\n  n m : 2..9\n  p[i in 1..n] : 1..n, p != i, sum(p) == m\n"
    );
}

#[test]
fn lines_in_the_same_format_and_kinds_side_by_side() {
    assert_formats(&[
        (
            prose(
                "The first line holds integers x and y (0 ≤ x ≤ 70, 5 ≤ y ≤ 80), the first pebble. The second line holds the second pebble in the same format.",
                "1 6\n3 9",
            ),
            "x y : x in 0..70, y in 5..80\na b : a in 0..70, b in 5..80\n",
        ),
        (
            prose(
                "The first line holds an integer q (1 ≤ q ≤ 9). Then there are q lines. Each line is of the form \"1 k u\" or \"2 a b\".\nConstraints\n1 ≤ k, u ≤ 50\n1 ≤ a ≤ b ≤ 7",
                "2\n1 20 3\n2 1 5",
            ),
            "q : 1..9\nrepeat q\n  either\n    \"1\" k u : 1..50\n    \"2\" a b : 1 <= a <= b <= 7\n",
        ),
    ]);
}

#[test]
fn a_promise_beside_a_bound_or_in_a_korean_story_is_not_lost() {
    let list =
        "The first line holds an integer n (2 ≤ n ≤ 9). The second line holds n integers a_i.";
    let sentence = "Each a_i satisfies 1 <= a_i <= 50 and at least two of them are wet.";
    assert!(
        inferred(&prose(&format!("{list} {sentence}"), "2\n1 2"))
            .ends_with(&format!("# unread: {sentence}\n"))
    );

    let input = "첫째 줄에 N이 주어진다. (2 ≤ N ≤ 9) 둘째 줄에 N개의 수가 주어진다. 수는 50 이하의 자연수이다.";
    let format = inferred(&told("조약돌 N개의 무게는 모두 다른 값이다.", input, "2\n1 2"));
    assert!(format.contains("distinct(a)") || format.contains("# unread: 조약돌"), "{format}");
}

#[test]
fn dots_rows_and_digits_are_read_as_meant() {
    let count = "The first line holds an integer n (2 ≤ n ≤ 9).";
    let after_count = |rest: &str, sample: &str| prose(&format!("{count}\n{rest}"), sample);
    assert_formats(&[
        (
            after_count(
                "The second line holds a string s of length n. Each character is `a`, `b`, ..., `e`.",
                "2\nab",
            ),
            "n : 2..9\ns : [abcde]{n}\n",
        ),
        (
            after_count(
                "Each of the next n lines holds integers l_i and r_i (1 ≤ l_i < r_i ≤ 99, r_{i-1} < l_i).",
                "2\n1 3\n5 8",
            ),
            "n : 2..9\nrepeat i in 1..n\n  l r : 1 <= l < r <= 99, r[i-1] < l\n",
        ),
        (
            after_count(
                "The second line holds n integers d_1, ..., d_n (0 ≤ d_i ≤ 9) — the digits on the cards.",
                "2\n0 7",
            ),
            "n : 2..9\nd[n] : 0..9\n",
        ),
        (
            after_count(
                "The second line holds a string s of n lowercase letters. \
                 It is guaranteed that there are at least two different letters in s.",
                "3\naba",
            ),
            "n : 2..9\ns : [a-z]{n}, count(s, s[1]) < len(s)\n",
        ),
    ]);
}

#[test]
fn a_number_that_is_called_a_prime_in_korean_is_one() {
    let format =
        inferred(&told("다음 수를 구하라.", "첫째 줄에 소수 P가 주어진다. (2 ≤ P ≤ 99)", "13"));
    assert!(format.contains("prime(P)"), "{format}");
}

#[test]
fn what_a_story_takes_for_granted_is_stated_or_guessed() {
    let count = "The first line holds an integer n (1 ≤ n ≤ 9).\n";
    let points = format!("{count}Each of the next n lines holds integers x and y (0 ≤ x, y ≤ 50).");
    let list =
        format!("{count}The second line holds n integers a_1, a_2, ..., a_n (1 ≤ a_i ≤ 50).");
    let shifts = format!(
        "{count}Each of the next n lines describes a shift by two integers in the range 0 ... 50, \
         its start and its end."
    );
    let route = "Find the shortest route between two towns along the roads";
    let roads = "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\n";
    assert_formats(&[
        (
            told("The trees stand at distinct points.", &points, "2\n1 2\n1 3"),
            "n : 1..9\nrepeat n\n  x y : 0..50\nwhere distinct(x, y)\n",
        ),
        (
            told("Find two values (at distinct positions) whose sum is even.", &list, "3\n1 2 3"),
            "n : 1..9\na[n] : 1..50\n",
        ),
        (
            told(&format!("{route}."), GRAPH, "3 2\n1 2\n2 3"),
            &format!("{roads}where connected(u, v)\n# guessed: connected(u, v)\n"),
        ),
        (told(&format!("{route}, or print -1."), GRAPH, "3 2\n1 2\n2 3"), roads),
        (
            prose(&shifts, "2\n1 4\n2 9"),
            "n : 1..9\nrepeat n\n  a b : 0..50, a < b\n# guessed: a < b\n",
        ),
        (prose(&shifts, "2\n4 1\n2 9"), "n : 1..9\nrepeat n\n  a b : 0..50\n"),
    ]);
}

#[test]
fn a_bound_on_words_goes_to_the_only_line_that_has_none() {
    let input = "The first line holds an integer n (1 ≤ n ≤ 9).\nThe next n lines describe the lamps.\n\
        Constraints\n0 ≤ wattage of a lamp ≤ 700";
    assert_eq!(inferred(&prose(input, "2\n10\n300")), "n : 1..9\nrepeat n\n  a : 0..700\n");
}

#[test]
fn a_translation_under_the_original_is_left_out() {
    let story = "Nell has N hens (1 <= N <= 90). Hen i weighs W(i) grams (1 <= W(i) <= 800).\n\
        内尔有 N 只鸡（1 < N < 90）。";
    let input = "Line 1: A single integer: N\nLines 2..N+1: Line i+1 contains the weight W(i)\n\
        第一行一个整数 N。\n接下来 N 行每行一个整数。";
    assert_eq!(inferred(&told(story, input, "2\n10\n300")), "N : 1..90\nrepeat N\n  W : 1..800\n");
}

const LIST: &str =
    "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n integers";

#[test]
fn a_bound_keeps_its_meaning_in_an_unusual_shape() {
    let of_list = |rest: &str| prose(&format!("{LIST} a_i, {rest}."), "2\n4 7");
    assert_formats(&[
        (of_list("not greater than 50 in magnitude"), "n : 1..9\na[n] : -50..50\n"),
        (of_list("which belong to the segment [3, 8]"), "n : 1..9\na[n] : 3..8\n"),
        (
            listed(&["3 ≤ N ≤ 9", "N/2 ≤ K ≤ N (N - 1) / 2"], "> N K", "5 4"),
            "N K : N in 3..9, K in (N+1)/2..N*(N-1)/2\n",
        ),
        (listed(&["1 ≤ α ≤ β ≤ 9"], "> α β", "2 4"), "alpha beta : 1 <= alpha <= beta <= 9\n"),
        (
            prose(
                "The only line holds integers n, m and k (1 ≤ n, m, k ≤ 9). \
                 The value of k is no greater than n or m.",
                "4 3 2",
            ),
            "n m k : n m in 1..9, k in 1..n, k <= m\n",
        ),
        (
            prose(&format!("{LIST} a_i (1 ≤ a_i ≤ 9) in ascending order."), "3\n4 4 7"),
            "n : 1..9\na[n] : 1..9, sorted(a)\n",
        ),
    ]);
    let huge = inferred(&prose("The only line holds a positive integer less than 10^400.", "17"));
    assert!(huge.contains("400"), "{huge}");
}

#[test]
fn a_word_for_letters_counts_if_the_sample_needs_it() {
    let input =
        "The only line holds a string s (1 ≤ |s| ≤ 20) of lowercase letters, dots and underscores.";
    assert_formats(&[(prose(input, "a_b.c"), "s : [a-z._]{1,20}\n")]);
}

#[test]
fn a_cell_is_known_by_its_place() {
    let grid = "The first line holds integers n and m (3 ≤ n, m ≤ 9). Each of the next n lines \
        holds a string of m characters, each `.` or `#`. A `#` is a wall.";
    assert_formats(&[
        (
            prose(&format!("{grid} All the border cells are walls."), "3 4\n####\n#..#\n####"),
            "n m : 3..9\nrepeat n\n  A : [.#]{m}\nwhere border(A) == \"#\"\n",
        ),
        (
            prose(&format!("{grid} The top-left cell is always `.`."), "3 4\n.###\n#..#\n####"),
            "n m : 3..9\nrepeat n\n  A : [.#]{m}\nwhere A[1][1] == \".\"\n",
        ),
        (
            prose(
                "The first line holds integers h, w and k (1 ≤ h, w, k ≤ 9). \
                 Each of the next k lines holds integers r and c.",
                "4 6 2\n4 1\n2 6",
            ),
            "h w k : 1..9\nrepeat k\n  r c : r in 1..h, c in 1..w\n",
        ),
    ]);
}

#[test]
fn a_remark_of_the_story_is_stated_or_unread() {
    let input = format!("{LIST} a_i (1 ≤ a_i ≤ 9).");
    let of_story = |story| told(story, &input, "2\n4 7");
    assert_formats(&[
        (of_story("Mina has n pebbles (n is even)."), "n : 1..9, n % 2 == 0\na[n] : 1..9\n"),
        (
            of_story("Each boat has a unique hull number a_i."),
            "n : 1..9\na[n] : 1..9, distinct(a)\n",
        ),
        (of_story("You can assume that pebbles weigh nothing."), "n : 1..9\na[n] : 1..9\n"),
        (
            of_story("You are given a list a such that a_i != i in each place."),
            "n : 1..9\na[n] : 1..9\n# unread: You are given a list a such that a_i != i in each place.\n",
        ),
    ]);
}

#[test]
fn roads_that_differ_are_not_repeated_the_other_way_round() {
    assert_formats(&[(
        prose(&format!("{GRAPH} All roads are distinct."), "3 2\n1 2\n2 3"),
        "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\nwhere simple(u, v)\n",
    )]);
}

#[test]
fn a_count_of_lines_that_only_the_sample_gives_is_marked() {
    let input = "The first line holds an integer n (2 ≤ n ≤ 9). \
        Each of the next n - 1 lines holds integers a and b (1 ≤ a, b ≤ 50).";
    let format = inferred(&prose(input, "3\n1 2\n7 3\n9 2\n8 8"));
    assert!(format.ends_with("# guessed: the layout of the lines\n"), "{format}");
}

#[test]
fn each_row_may_name_a_cell_of_the_grid_before_it() {
    let constraints = [
        "$1 \\le H, W, Q \\le 9$",
        "$S_i$ is a string of length $W$ consisting of `.` and `#`.",
        "$1 \\le R_i \\le H$",
        "$1 \\le C_i \\le W$",
        "$S_{R_i, C_i}$ is not `#`.",
    ];
    let block =
        "```\n$H$ $W$ $Q$\n$S_1$\n$\\vdots$\n$S_H$\n$R_1$ $C_1$\n$\\vdots$\n$R_Q$ $C_Q$\n```";
    assert_formats(&[(
        listed(&constraints, block, "2 3 2\n.#.\n..#\n1 3\n2 1"),
        "H W Q : 1..9\nrepeat H\n  S : [.#]{W}\nrepeat Q\n  R C : R in 1..H, C in 1..W, S[R][C] != \"#\"\n",
    )]);
}
