//! Which sentences of a statement restrict the input, and which only tell what it means.

use crate::reading::{GRAPH, assert_formats, inferred, prose, told};

const PLUMS: &str = "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n \
    integers a_1, ..., a_n (0 ≤ a_i ≤ 9) — the number of plums in each basket.";
const TEXT: &str = "The first line holds an integer n (1 ≤ n ≤ 9). \
    The second line holds a string s of length n.";

#[test]
fn a_sentence_is_read_clause_by_clause() {
    assert_formats(&[
        (
            prose(
                &format!("{GRAPH} The graph may have parallel edges, but cannot have loops."),
                "3 2\n1 2\n2 3",
            ),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n, u != v\n",
        ),
        (
            prose(
                &format!(
                    "{PLUMS} It is guaranteed that n is odd (the middle basket is the special \
                 one), and that the sum of a_i is even, so the plums can be shared."
                ),
                "3\n1 0 3",
            ),
            "n : 1..9, n % 2 == 1\na[n] : 0..9, sum(a) % 2 == 0\n",
        ),
        (
            prose(
                &format!("{PLUMS} It is guaranteed that n is odd, and that the baskets are nice."),
                "3\n1 0 3",
            ),
            "n : 1..9, n % 2 == 1\na[n] : 0..9\n# unread: It is guaranteed that n is \
                 odd, and that the baskets are nice.\n",
        ),
        (
            prose(
                &format!(
                    "{PLUMS} It is guaranteed that if the baskets are nice, n is odd and the sum \
                 of a_i is even."
                ),
                "3\n1 0 3",
            ),
            "n : 1..9\na[n] : 0..9\n# unread: It is guaranteed that if the baskets are \
                 nice, n is odd and the sum of a_i is even.\n",
        ),
    ]);
}

#[test]
fn a_total_is_known_by_its_noun() {
    assert_formats(&[
        (
            prose(
                &format!(
                    "{PLUMS} It is guaranteed that the total number of plums is divisible by n."
                ),
                "3\n1 2 3",
            ),
            "n : 1..9\na[n] : 0..9, sum(a) % n == 0\n",
        ),
        (
            prose(
                &format!(
                    "{PLUMS} It is guaranteed that the total number of pears is divisible by n."
                ),
                "3\n1 2 3",
            ),
            "n : 1..9\na[n] : 0..9\n# unread: It is guaranteed that the total number of \
                 pears is divisible by n.\n",
        ),
    ]);
}

#[test]
fn what_values_mean_restricts_nothing() {
    assert_formats(&[
        (
            prose(&format!("{PLUMS} They describe a walk and have no gaps."), "3\n1 2 3"),
            "n : 1..9\na[n] : 0..9\n# unread: They describe a walk and have no gaps.\n",
        ),
        (
            prose(
                &format!(
                    "{PLUMS} Equal numbers stand for baskets of the same weight. Any basket can \
                 turn out to be the same as another."
                ),
                "3\n1 2 3",
            ),
            "n : 1..9\na[n] : 0..9\n",
        ),
        (
            prose(
                &format!(
                    "{TEXT} The i-th character is `x` if there is no lamp between the houses i \
                 and i+1, and `o` otherwise."
                ),
                "3\nxox",
            ),
            "n : 1..9\ns : [xo]{n}\n",
        ),
        (
            prose(&format!("{PLUMS} If a_i is 0, the next number is 1."), "3\n0 1 3"),
            "n : 1..9\na[n] : 0..9\n# unread: If a_i is 0, the next number is 1.\n",
        ),
        (
            prose(&format!("{PLUMS} The numbers describe a valid tournament."), "3\n0 1 3"),
            "n : 1..9\na[n] : 0..9\n# unread: The numbers describe a valid tournament.\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n \
                 integers a_i (1 ≤ a_i ≤ 50) — the prices of the goods from 1 to n.",
                "3\n1 2 3",
            ),
            "n : 1..9\na[n] : 1..50\n",
        ),
    ]);
}

#[test]
fn what_is_wanted_or_implied_is_no_promise() {
    assert_formats(&[
        (
            told(
                "Draw a map that meets these conditions:\n- there are no loops;\n- no two \
                 roads cross.\n\nYou can assume that Mia wakes up exactly at dawn.",
                PLUMS,
                "3\n1 2 3",
            ),
            "n : 1..9\na[n] : 0..9\n",
        ),
        (
            prose(
                "The first line holds an integer n (2 ≤ n ≤ 9). The second line holds \
                 integers p_2, ..., p_n (1 ≤ p_i < i). It is guaranteed that one can walk \
                 from any hut to any other hut.",
                "3\n1 2",
            ),
            "n : 2..9\np[i in 2..n] : 1..i-1\n",
        ),
        (
            told("Count the hives. Also, no hive stands beside the river.", PLUMS, "3\n1 2 3"),
            "n : 1..9\na[n] : 0..9\n# unread: Also, no hive stands beside the river.\n",
        ),
    ]);
}

#[test]
fn words_times_and_lengths_of_texts() {
    assert_formats(&[
        (
            prose(
                "The only line holds a word. It is `north` if the wind is cold, and `south` \
                 if it is warm.",
                "north",
            ),
            "s : \"north\" | \"south\"\n",
        ),
        (
            prose(
                "The only line holds the time s in the format hh:mm (00 ≤ hh ≤ 23, 00 ≤ mm ≤ \
                 59).",
                "07:45",
            ),
            "s : /([01][0-9]|2[0-3]):[0-5][0-9]/\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines \
                 holds a string s of lowercase letters (1 ≤ |s| ≤ 8). All strings have the \
                 same length.",
                "2\nabc\nxyz",
            ),
            "n : 1..9\nrepeat i in 1..n\n  s : [a-z]{1,8}, len(s) == len(s[i-1])\n",
        ),
        (
            prose(
                &format!(
                    "{TEXT} It consists of `.` and `#`. If a character is `#`, the cell is a \
                 rock. If a character is `.`, the cell is free. It is guaranteed that there \
                 are at most 3 rocks. It is guaranteed that the first cell is free."
                ),
                "3\n.#.",
            ),
            "n : 1..9\ns : [.#]{n}, count(s, \"#\") <= 3, s[1] == \".\"\n",
        ),
    ]);
}

#[test]
fn a_noun_tells_the_range() {
    assert_formats(&[
        (
            told(
                "There are n towns, numbered from 1 to n.",
                "The first line holds integers n and k (1 ≤ k ≤ n ≤ 50). The second line \
                 holds k integers — the towns where a fair is held.",
                "9 2\n4 7",
            ),
            "n k : 1 <= k <= n <= 50\na[k] : 1..n\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n \
                 integers d_1, ..., d_n.",
                "3\n2 3 3",
            ),
            "n : 1..9\nd[n] : 1..100  # guessed: d\n",
        ),
        (
            told(
                "Mia has n coins, each with a worth in the range 1..5000.",
                "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines \
                 holds the worth of a coin.",
                "2\n40\n7",
            ),
            "n : 1..9\nrepeat n\n  a : 1..5000\n",
        ),
        (
            prose(
                "Line 1: An integer N (1 ≤ N ≤ 9).\nLines 2..1+N: Each line holds an integer \
                 in the range 0..500.",
                "2\n40\n7",
            ),
            "N : 1..9\nrepeat N\n  a : 0..500\n",
        ),
        (
            prose("The only line holds integers n and m (1 ≤ n * m ≤ 100).", "4 5"),
            "n m : 1..100, 1 <= n*m, n*m <= 100\n",
        ),
    ]);
}

#[test]
fn an_order_that_is_taken_for_granted_is_guessed() {
    assert_formats(&[
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n \
                 integers t_i (1 ≤ t_i ≤ 99) — the times of the calls, in the order in which \
                 they came.",
                "3\n5 8 20",
            ),
            "n : 1..9\nt[n] : 1..99, sorted(t)\n# guessed: sorted(t)\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n \
                 integers c_i (1 ≤ c_i ≤ 99) — the colours of the cars, in chronological \
                 order.",
                "3\n5 8 20",
            ),
            "n : 1..9\nc[n] : 1..99\n",
        ),
        (
            prose(
                &format!("{GRAPH} Such a line tells that runner u is faster than runner v."),
                "3 2\n1 2\n2 3",
            ),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\nwhere dag(u, v)\n# guessed: dag(u, v)\n",
        ),
    ]);
}

#[test]
fn a_rule_goes_to_the_values_that_it_is_about() {
    assert_formats(&[
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines \
                 holds one of the characters '+' or '?' and an integer x (1 ≤ x ≤ 9). There is \
                 at least one query of the second type.",
                "2\n+ 2\n? 2",
            ),
            "n : 1..9\nrepeat n\n  s x : s in [+?]{1}, x in 1..9\n# unread: There is at \
             least one query of the second type.\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines \
                 holds integers a and b (1 ≤ a < b ≤ 99). All opening and closing times are \
                 distinct.",
                "2\n1 4\n2 6",
            ),
            "n : 1..9\nrepeat n\n  a b : 1 <= a < b <= 99\nwhere distinct(a), \
             distinct(b), b not in a\n",
        ),
        (
            prose(
                "The first line holds the number of test cases t (1 ≤ t ≤ 5). The first line \
                 of each test case holds n (1 ≤ n ≤ 9), and the second holds n integers a_1, \
                 ..., a_n (0 ≤ a_i ≤ 9). In each test case, the sum of a_i is at most 20.",
                "2\n2\n1 4\n3\n2 6 1",
            ),
            "t : 1..5\nrepeat t\n  n : 1..9\n  a[n] : 0..9, sum(a) <= 20\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines \
                 holds integers x and y, the coordinates of a well. All coordinates have \
                 absolute value at most 50.",
                "2\n1 4\n2 6",
            ),
            "n : 1..9\nrepeat n\n  x y : -50..50\n",
        ),
    ]);
}

#[test]
fn a_promise_of_the_story_is_stated_or_unread() {
    assert_formats(&[
        (
            told("Mia has an array a, which is sorted in non-decreasing order.", PLUMS, "3\n1 1 4"),
            "n : 1..9\na[n] : 0..9, sorted(a)\n",
        ),
        (
            told("In each round the baskets are sorted in increasing order.", PLUMS, "3\n2 1 4"),
            "n : 1..9\na[n] : 0..9\n",
        ),
        (
            told("The total number of plums is divisible by n.", PLUMS, "3\n1 1 4"),
            "n : 1..9\na[n] : 0..9, sum(a) % n == 0\n",
        ),
        (
            told(
                "You are given a composite number k.",
                "The only line holds an integer k (4 ≤ k ≤ 99).",
                "12",
            ),
            "k : 4..99, not prime(k)\n",
        ),
        (
            told(
                "The slopes are one-way. No matter where you ski, you can never come back to \
                 a hut you have left.",
                GRAPH,
                "3 2\n1 2\n2 3",
            ),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\nwhere dag(u, v)\n",
        ),
        (
            told("Exactly one basket is unlike the rest.", PLUMS, "3\n1 1 4"),
            "n : 1..9\na[n] : 0..9\n# unread: Exactly one basket is unlike the rest.\n",
        ),
        (
            told("Exactly one plum is eaten in each turn.", PLUMS, "3\n1 1 4"),
            "n : 1..9\na[n] : 0..9\n",
        ),
        (
            told("You are given a row of n prime numbers.", PLUMS, "3\n2 3 5"),
            "n : 1..9\na[n] : 0..9\n# unread: You are given a row of n prime numbers.\n",
        ),
        (
            told("You are given a planar map of the huts.", GRAPH, "3 2\n1 2\n2 3"),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\n# unread: You are given \
             a planar map of the huts.\n",
        ),
        (
            told("You are given an undirected forest.", GRAPH, "3 2\n1 2\n2 3"),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\nwhere forest(u, v)\n",
        ),
        (
            told("No two baskets have the same weight.", PLUMS, "3\n2 1 4"),
            "n : 1..9\na[n] : 0..9, distinct(a)\n",
        ),
        (
            told(
                "This is the hard version. In the easy version, all numbers are distinct.",
                PLUMS,
                "3\n2 1 4",
            ),
            "n : 1..9\na[n] : 0..9\n",
        ),
        (
            told(
                "Paint the huts so that no two neighbours have the same colour.",
                GRAPH,
                "3 2\n1 2\n2 3",
            ),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\n",
        ),
    ]);
}

#[test]
fn counts_of_letters_and_other_plain_promises() {
    assert_formats(&[
        (
            prose(
                "The first line holds integers n and m (1 ≤ n, m ≤ 9). Each of the next n \
                 lines holds m characters. Each character is . (sand), K (key) or D (door). \
                 There is exactly one K and one D.",
                "2 3\nK..\n..D",
            ),
            "n m : 1..9\nrepeat n\n  s : [.KD]{m}\nwhere count(s, \"K\") == 1, count(s, \
             \"D\") == 1\n",
        ),
        (
            prose(
                "The first line holds integers n and m (1 ≤ n, m ≤ 9). Each of the next n \
                 lines holds m characters. Each character is either '.' (dry cell) or '#' \
                 (pond). There is at least one dry cell.",
                "2 3\n#..\n..#",
            ),
            "n m : 1..9\nrepeat n\n  s : [.#]{m}\nwhere count(s, \".\") >= 1\n",
        ),
        (
            prose(&format!("{PLUMS} The numbers are not all equal."), "3\n1 1 4"),
            "n : 1..9\na[n] : 0..9, count(a, a[1]) < len(a)\n",
        ),
        (
            prose(
                &format!("{GRAPH} Each ordered pair (u, v) is given at most once."),
                "3 2\n1 2\n2 3",
            ),
            "n m : n in 2..9, m in 1..20\nrepeat m\n  u v : 1..n\nwhere distinct(u, v)\n",
        ),
        (
            prose(
                "The only line holds a real number x (0 ≤ x ≤ 9). x is given to the second \
                 decimal place.",
                "1.25",
            ),
            "x : 0..9 decimals 2\n",
        ),
        (
            prose("The only line holds an integer k (10 ≤ k < 10^500).", "1234"),
            "k : [0-9]{2,500}, k[1] != \"0\"\n",
        ),
        (
            prose(
                "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds 2n \
                 integers a_1, ..., a_{2n} (1 ≤ a_i ≤ n). Each number from 1 through n occurs \
                 exactly twice in a.",
                "2\n1 2 2 1",
            ),
            "n : 1..9\na[2*n] : 1..n, covers(a, 1, n, 2)\n",
        ),
    ]);
}

#[test]
fn a_contracted_negation_is_never_passed_over() {
    let digits = "The line holds an integer a (1 ≤ a ≤ 10^100).";
    let numeral = "a : [0-9]{1,100}, a[1] != \"0\"";
    assert_formats(&[
        (
            prose(&format!("{PLUMS} Number n doesn't have any sevens."), "3\n1 0 3"),
            "n : 1..9\na[n] : 0..9\n# unread: Number n doesn't have any sevens.\n",
        ),
        (
            prose(&format!("{digits} Number a doesn't have any zeroes."), "4815"),
            &format!("{numeral}, count(a, \"0\") == 0\n"),
        ),
    ]);
}

#[test]
fn an_exact_number_of_decimals_outweighs_a_limit() {
    let input = "The line holds a real number x (0 ≤ x ≤ 9), with at most two decimal digits. \
        x has two decimal digits in input.";
    assert_formats(&[(prose(input, "1.50"), "x : 0..9 decimals 2\n")]);
}

#[test]
fn how_one_text_is_made_of_another_is_unread() {
    let input = "The first line holds a string s (1 ≤ |s| ≤ 9) of lowercase letters. The second line \
        holds a string t (1 ≤ |t| ≤ 9) of lowercase letters. \
        t is obtained by inserting a lowercase English letter into s.";
    assert_formats(&[(
        prose(input, "ab\nacb"),
        "s : [a-z]{1,9}\nt : [a-z]{1,9}\n\
         # unread: t is obtained by inserting a lowercase English letter into s.\n",
    )]);
}

#[test]
fn all_the_values_of_two_columns_are_one_list() {
    let input = "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines holds \
        integers a and b (1 ≤ a, b ≤ 99) — the scores of two players. All scores are distinct.";
    assert_formats(&[(
        prose(input, "2\n1 5\n7 3"),
        "n : 1..9\nrepeat n\n  a b : 1..99\nwhere distinct(a), distinct(b), b not in a\n",
    )]);
}

#[test]
fn a_value_is_ruled_out_for_every_name_before_it() {
    let input = "The only line holds integers a, b and c (-9 ≤ a, b, c ≤ 9; a, c ≠ 0).";
    assert_formats(&[(prose(input, "1 0 2"), "a b c : -9..9, a != 0, c != 0\n")]);
}

#[test]
fn a_claim_after_the_layout_is_never_taken_for_a_description() {
    let claims = [
        "The list of plums is bitonic.",
        "Neighbouring values of a differ.",
        "Additional constraint on the input: the nearest plum is determined uniquely.",
        "It is guaranteed that the list has a unique peak.",
        "This time, it is guaranteed that the baskets are nice.",
    ];
    for claim in claims {
        let format = format!("n : 1..9\na[n] : 0..9\n# unread: {claim}\n");
        assert_formats(&[(prose(&format!("{PLUMS} {claim}"), "3\n1 0 3"), &format)]);
    }
}

#[test]
fn two_strings_may_share_a_length_and_its_bound() {
    let input = "The first line holds a string s of lowercase letters. The second line holds a \
        string t of lowercase letters. Lengths of the strings are equal and do not exceed 9.";
    assert_formats(&[(prose(input, "ab\nca"), "s : [a-z]{1,9}\nt : [a-z]{len(s)}, len(t) <= 9\n")]);
}

#[test]
fn a_remark_on_spacing_leaves_no_mark() {
    let input = format!("{PLUMS} The numbers on the lines are space-separated.");
    assert_formats(&[(prose(&input, "3\n1 0 3"), "n : 1..9\na[n] : 0..9\n")]);
}

#[test]
fn two_places_differ_if_one_coordinate_does() {
    let input = "The only line holds integers a_x, a_y, b_x, b_y (0 ≤ a_x, a_y, b_x, b_y ≤ 9). \
        The position of the ant and the position of the crumb will be different.";
    assert_formats(&[(prose(input, "1 1 1 2"), "ax ay bx by : 0..9, ax != bx or ay != by\n")]);
    let of_each = input.replace("position", "first coordinate of the position");
    assert!(inferred(&prose(&of_each, "1 1 2 2")).contains("# "));
}

#[test]
fn the_range_of_an_index_bounds_no_value() {
    let input = format!("{PLUMS} It is guaranteed that a_i < a_(i+1) for all i from 1 to n - 1.");
    assert_formats(&[(prose(&input, "3\n1 2 3"), "n : 1..9\na[n] : 0..9, increasing(a)\n")]);
}

#[test]
fn an_equation_that_gives_a_meaning_bounds_nothing() {
    let input = "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n integers \
        b_1, ..., b_n (0 ≤ b_i ≤ 1), where b_i = 0 means that the lamp is dark.";
    assert_formats(&[(prose(input, "2\n0 0"), "n : 1..9\nb[n] : 0..1\n")]);
}

#[test]
fn a_digit_of_a_text_is_compared_as_text() {
    let input = "The first line holds an integer n (1 ≤ n ≤ 99). \
        The next line holds n decimal digits d_1, d_2, ..., d_n (d_1 ≠ 0): the digits of a code.";
    assert_formats(&[(prose(input, "3\n407"), "n : 1..99\nd : [0-9]{n}, d[1] != \"0\"\n")]);
}

#[test]
fn a_convention_or_a_consequence_is_no_promise() {
    let stories = [
        "If a basket is empty, it is assumed to be a fair one.",
        "We say that a layout is neat if and only if its paths form a tree.",
        "A tray is such a non-degenerate triangle that holds three baskets.",
        "It is guaranteed that a way to share exists at the given limits.",
    ];
    for story in stories {
        assert_formats(&[(told(story, PLUMS, "3\n1 0 3"), "n : 1..9\na[n] : 0..9\n")]);
    }
}

#[test]
fn a_value_may_be_subscripted_by_its_neighbour() {
    let rows = |names: &str| {
        let input = format!(
            "The first line holds an integer m (1 ≤ m ≤ 9). Each of the next m lines holds two \
             integers {names} (1 ≤ k_i ≤ 50, 0 ≤ w_{{k_i}} ≤ 700)."
        );
        prose(&input, "2\n4 0\n7 3")
    };
    let format = "m : 1..9\nrepeat m\n  k w : k in 1..50, w in 0..700\n";
    assert_formats(&[(rows("k_i and w_{k_i}"), format)]);
    // Here the bound is of another row's value.
    assert!(inferred(&rows("k_i and w_i")).contains("# unread"));
}

#[test]
fn a_count_of_digits_bounds_a_number_or_is_marked() {
    let code = |words: &str| prose(&format!("The only line contains a {words}."), "4071");
    for words in ["positive four digit number", "4-digit positive integer"] {
        assert_formats(&[(code(&format!("{words} n")), "n : 1000..9999\n")]);
    }
    let rows = "The first line holds integers n and k (1 ≤ n, k ≤ 8). \
        Next n lines contain k-digit positive integers.";
    assert!(!inferred(&prose(rows, "2 3\n012\n407")).contains("# "));
    // It may start with 0.
    assert!(inferred(&code("four digit number n")).contains("# unread"));
}

#[test]
fn a_numbered_list_of_wishes_is_no_promise() {
    for [first, second] in [["1.", "2."], ["1)", "2)"]] {
        let story = format!(
            "You are asked to lay out the baskets under these rules:\n\n\
             {first} Each basket stands on the table.\n\n{second} No two baskets touch."
        );
        assert_formats(&[(told(&story, PLUMS, "3\n1 0 3"), "n : 1..9\na[n] : 0..9\n")]);
    }
    let story = "The baskets stand so:\n\n1. Each is on the table.\n\n2. No two baskets touch.";
    assert!(inferred(&told(story, PLUMS, "3\n1 0 3")).contains("# unread"));
}

#[test]
fn a_remark_on_numbering_or_on_what_comes_later_leaves_no_mark() {
    let remarks = [
        "Mira is picker number 1.",
        "You may assume that the baskets are numbered from 1 to n from left to right.",
        "Note that after sharing some basket might be greater than 20.",
    ];
    for remark in remarks {
        let statement = prose(&format!("{PLUMS} {remark}"), "3\n1 0 3");
        assert_formats(&[(statement, "n : 1..9\na[n] : 0..9\n")]);
    }
}

#[test]
fn a_note_on_one_sample_is_no_promise() {
    let statement = prose(PLUMS, "3\n1 0 3") + "Note\nThis time, he is guaranteed to win.\n";
    assert_formats(&[(statement, "n : 1..9\na[n] : 0..9\n")]);
}
