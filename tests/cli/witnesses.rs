//! The output formats that `init --statement` writes for problems with many right answers.

use crate::support::*;

const ANY: &str = "If there are several answers, print any of them.";
const LIST: &str = "The first line holds an integer n (1 ≤ n ≤ 9).\n\
    The second line holds n integers a_1, a_2, ..., a_n (1 ≤ a_i ≤ 50).";
const ROADS: &str = "The first line holds integers n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 20).\n\
    Each of the next m lines holds integers u and v (1 ≤ u, v ≤ n).";
const CASES: &str = "The first line holds the number of test cases t (1 ≤ t ≤ 9).\n\
    The only line of each test case holds integers n and s (1 ≤ n ≤ 5, 1 ≤ s ≤ 60).";

fn init(story: &str, input: &str, output: &str, samples: &[(&str, &str)]) -> Desk {
    let mut text = format!("Time limit: 1 second\n\n{story}\nInput\n{input}\nOutput\n{output}\n");
    for ((input, answer), at) in samples.iter().zip(1..) {
        text += &format!("Sample Input {at}\n```\n{input}\n```\n");
        text += &format!("Sample Output {at}\n```\n{answer}\n```\n");
    }
    let desk = Desk::new();
    desk.write("statement.txt", text).run("init p --statement statement.txt").exits(0);
    desk
}

/// Its lines but the comments, and whether it has an `# unread`.
fn written(desk: &Desk) -> Option<(String, bool)> {
    let text = desk.path("p/output.format").exists().then(|| desk.read("p/output.format"))?;
    let rules = text.split_inclusive('\n').filter(|line| !line.starts_with('#'));
    Some((rules.collect(), text.contains("# unread: ")))
}

#[track_caller]
fn assert_partial(desk: &Desk, rules: &str) {
    assert_eq!(written(desk), Some((rules.to_owned(), true)));
}

fn of_list(output: &str, answers: [&str; 2]) -> Desk {
    let samples = [("3\n9 4 2", answers[0]), ("4\n1 7 7 5", answers[1])];
    init("Tidy the shelf.", LIST, &format!("{output}\n{ANY}"), &samples)
}

fn split(story: &str) -> Desk {
    let output = "For each test case, if there is no such array, print \"NO\". Otherwise print \"YES\", \
        and on the next line print n distinct integers b_1, b_2, ..., b_n (1 ≤ b_i ≤ 60).";
    let samples = [("3\n2 5\n3 4\n3 9", "YES\n1 4\nNO\nYES\n2 3 4")];
    init(story, CASES, &format!("{output}\n{ANY}"), &samples)
}

const SUM: &str = "Find an array b such that b_1 + b_2 + ... + b_n = s.";
const SPLIT: &str = "each t\n  none \"NO\"\n  \"YES\"\n  b[n] : 1..60, distinct(b), sum(b) == s\n";

#[test]
fn a_witness_that_is_wholly_understood_is_judged_with_no_doubt() {
    let desk = split(SUM);
    assert_eq!(written(&desk), Some((SPLIT.to_owned(), false)));
    if lacks(&["python3"]) {
        return;
    }
    let program = |order: &str, last: &str| {
        format!(
            "for _ in range(int(input())):\n n, s = map(int, input().split())\n b = list(range(1, n))\n \
             b.append({last})\n print(*(['YES'] + b[::{order}] if s - sum(b[:-1]) >= n else ['NO']))\n"
        )
    };
    desk.write("right.py", program("1", "s - sum(b)"));
    desk.write("other.py", program("-1", "s - sum(b)"));
    desk.write("wrong.py", program("1", "min(s - sum(b), 40)"));
    let stress = |file: &str| {
        desk.run(&format!(
            "stress {file} --problem p --reference right.py --seed 1 --cases 60 --time 60 --json"
        ))
    };
    assert_eq!(stress("other.py").exits(0).json()["doubts"], serde_json::json!([]));
    stress("wrong.py").exits(1).says("sum(b) == s");
}

#[test]
fn a_permutation_with_a_condition_is_stated_in_full() {
    let output = format!("Print a permutation p_1, p_2, ..., p_n.\n{ANY}");
    let samples = [("3\n9 4 2", "3 1 2"), ("2\n1 7", "2 1")];
    let desk = init("Find a permutation p such that p_1 = n.", LIST, &output, &samples);
    let rules = "p[n] : 1..n, distinct(p), p[1] == n\n";
    assert_eq!(written(&desk), Some((rules.to_owned(), false)));
}

#[test]
fn the_task_may_be_what_asks_for_distinct_values() {
    for (kind, rules) in [("distinct", "distinct(b), "), ("not necessarily distinct", "")] {
        let task = format!(
            "Find n {kind} integers b_1, b_2, ..., b_n such that b_1 + b_2 + ... + b_n = s."
        );
        let output = format!("For each test case, print n integers b_1, b_2, ..., b_n. {ANY}");
        let desk = init(&task, CASES, &output, &[("2\n2 5\n3 9", "1 4\n2 3 4")]);
        let expected = format!("each t\n  b[n] : -9e18..9e18, {rules}sum(b) == s\n");
        assert_eq!(written(&desk).unwrap().0, expected);
    }
}

#[test]
fn whatever_else_the_story_says_is_a_doubt() {
    let desk = split(&format!("An array has no two neighbours of one parity. {SUM}"));
    assert_partial(&desk, SPLIT);
    let desk = split("Find an array b such that b_1 + b_2 + ... + b_n = s or b is a palindrome.");
    assert_partial(&desk, &SPLIT.replace(", sum(b) == s", ""));
    assert!(desk.read("p/output.format").contains("# unread: Find an array b such that"));
}

#[test]
fn the_usual_witnesses_are_stated() {
    let order = "If it is impossible, print -1. Otherwise print a permutation p_1, p_2, ..., p_n.";
    assert_partial(&of_list(order, ["3 1 2", "-1"]), "none \"-1\"\np[n] : 1..n, distinct(p)\n");
    let chosen = "In the first line print k — the maximum number of books.\n\
        In the second line print k distinct integers — the indices of those books.";
    let rules = "k : 0..1e7, same(k)\nb[k] : 1..n, distinct(b)\n";
    assert_partial(&of_list(chosen, ["2\n3 1", "3\n4 1 2"]), rules);
    let block =
        "Print them in the following format:\n> K\n> B_1 B_2 ... B_K\nHere, 0 ≤ K ≤ n must hold.";
    assert_partial(&of_list(block, ["2\n3 1", "0"]), "K : 0..n\nB[K] : -9e18..9e18\n");

    let route = "If there is no route, print -1. Otherwise print k, the minimum number of towns.\n\
        Then print k integers — the towns of the route.";
    let samples = [("4 3\n1 2\n4 2\n3 4", "3\n1 2 4"), ("3 1\n1 2", "-1")];
    let desk =
        init("Find a route from town 1 to town n.", ROADS, &format!("{route} {ANY}"), &samples);
    let steps = "(a[i-1], a[i]) in (u, v) | (v, u), a[1] == 1, a[k] == n";
    assert_partial(
        &desk,
        &format!("none \"-1\"\nk : 0..1e7, same(k)\na[i in 1..k] : -9e18..9e18, {steps}\n"),
    );
}

#[test]
fn only_what_the_statement_settles_is_compared_or_bounded() {
    let moves = "Print k (0 ≤ k ≤ 99), the number of moves. Then print k integers c_1, ..., c_k.\n\
        You do not have to find the minimum number of moves.";
    assert_partial(&of_list(moves, ["2\n3 1", "1\n2"]), "k : 0..99\nc[k] : -9e18..9e18\n");
    // The bound is a power that the paste has flattened, and the other holds only sometimes.
    for output in ["(1 ≤ c_i ≤ 109).", "such that c_i ≤ 5 if a_i is odd."] {
        let output = format!("Print n distinct integers c_1, ..., c_n {output}");
        let (rules, _) = written(&of_list(&output, ["3 1 2", "1 2 3 4"])).unwrap();
        assert!(!rules.contains("..109") && !rules.contains("..5"), "{rules}");
    }
}

#[test]
fn lines_that_only_the_samples_show_are_left_free() {
    let output =
        "Print \"NO\" if there is no way. Otherwise print \"YES\" and then the books to move.";
    let rules = "none \"NO\"\n\"YES\"\nrest[0..1e7 until eof] : [!-~]{1,1e7}\n";
    assert_partial(&of_list(output, ["YES\n1 2", "YES\n4 2"]), rules);
}

#[test]
fn none_is_written_that_could_blame_a_right_program_or_would_check_nothing() {
    for (output, answers) in [
        ("Print two integers x and y.", ["1 2", "3 4"]),
        ("Print some lines, and in each line two integers x and y (1 ≤ x, y ≤ n).", ["1 2", "3 4"]),
        ("For each book print its new place, or -1 if it has none.", ["2\n1\n3", "1\n2\n3\n4"]),
        (
            "Print \"YES\" and n integers, or print \"NO\" and then the book at fault.",
            ["YES\n1 2 3"; 2],
        ),
        ("Print x (1 ≤ x ≤ n). If all books are equal, print two integers instead.", ["1", "2"]),
    ] {
        let desk = of_list(output, answers);
        assert_eq!(written(&desk), None, "{output}");
        assert!(desk.read("p/problem.toml").contains("answers = \"many\""), "{output}");
    }
}

#[test]
fn a_task_that_lists_its_conditions_is_complete_if_the_story_tells_no_more() {
    let task = "Find positive integers x and y such that x + y = s.";
    let output = "For each test case, print two distinct integers x and y.";
    let of = |story: &str| {
        let samples = [("3\n2 5\n3 4\n3 9", "1 4\n3 1\n2 7")];
        written(&init(story, CASES, &format!("{output}\n{ANY}"), &samples)).unwrap()
    };
    let (rules, is_partial) = of(task);
    assert!(rules.contains("x != y") && rules.contains("x+y == s") && !is_partial, "{rules}");
    for more in ["The smallest x wins.", "Also, y is a square.", "They must be coprime."] {
        assert_eq!(of(&format!("{task}\n{more}")), (rules.clone(), true), "{more}");
    }
    // This is not said of the sum.
    assert_eq!(of(&task.replace('.', " and neither is a multiple of 11.")), (rules, true));
}

#[test]
fn a_refusal_is_taken_whole_or_not_at_all() {
    for (said, refusal) in [
        ("\"NO WAY OUT\"", Some("NO WAY OUT")),
        ("NO WAY OUT", Some("NO WAY OUT")),
        ("\"Impossible!\"", Some("Impossible!")),
        ("No chance", None),
    ] {
        let output = format!("Print n integers. If there is no solution, print {said}.");
        let rules = refusal.map(|it| (format!("none {it:?}\nb[n] : -9e18..9e18\n"), true));
        assert_eq!(written(&of_list(&output, ["1 2 3", "4 1 2 3"])), rules, "{said}");
    }
}

#[test]
fn outputs_are_read_in_korean_japanese_and_chinese() {
    let samples = [("3\n9 4 2", "2\n1 3"), ("4\n1 7 7 5", "1\n2"), ("1\n5", "-1")];
    let rules = "none \"-1\"\nk : 0..1e7, same(k)\nb[k] : -9e18..9e18\n";
    for output in [
        "첫째 줄에 꺼내는 책의 최소 개수 k를 출력한다. 둘째 줄에 k개의 정수를 출력한다. \
         방법이 여러 가지라면 아무거나 출력한다. 정리할 수 없다면 -1을 출력한다.",
        "整理が不可能ならば -1 を出力せよ。可能ならば、以下の形式で出力せよ。\n> k\n> b_1 b_2 ... b_k\n\
         ここで、k は取り出す冊数の最小値である。答えが複数ある場合、どれを出力してもよい。",
        "如果无法整理，输出 -1。否则，第一行一个整数 k，表示最少的次数。第二行 k 个整数。\n\
         如果有多种方案，输出任意一种即可。",
    ] {
        assert_partial(&init("Tidy the shelf.", LIST, output, &samples), rules);
    }
    // Here -1 ends a line, or stands for one value.
    let samples = [("3\n9 4 2", "2 -1"), ("1\n5", "-1")];
    for output in [
        "꺼낸 책을 출력하고, 줄의 끝에는 -1을 출력한다. 답이 여러 개면 아무거나 출력한다.",
        "정리할 수 없다면 -1을 출력하고, 다음 줄에 남은 책을 출력한다. 답이 여러 개면 아무거나 출력한다.",
    ] {
        assert_eq!(written(&init("Tidy the shelf.", LIST, output, &samples)), None, "{output}");
    }
}

#[test]
fn a_page_that_shows_its_labels_tells_whether_it_has_a_checker() {
    let has_many = |head: &str| {
        let page = format!(
            "{head}시간 제한\n1 초\n문제\n책을 놓는다.\n입력\n첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다.\n\
             출력\n책을 놓은 순열을 출력한다.\n예제 입력 1\n2\n예제 출력 1\n2 1\n"
        );
        let desk = Desk::new();
        desk.write("page.txt", page).run("init p --statement page.txt").exits(0);
        desk.read("p/problem.toml").contains("answers = \"many\"")
    };
    let heads = ["", "숏코딩\n채점 현황\n책장\n", "숏코딩\n채점 현황\n책장 스페셜 저지\n"];
    assert_eq!(heads.map(has_many), [true, false, true]);
}

/// Of a problem's one sample, a program that prints `right` passes, and `wrong` breaks a guess.
#[track_caller]
fn assert_guessed(kind: &str, [story, input, output]: [&str; 3], texts: [&str; 4]) {
    let [sample, answer, right, wrong] = texts;
    let desk = init(story, input, &format!("{output}\n{ANY}"), &[(sample, answer)]);
    let format = desk.read("p/output.format");
    assert!(format.contains(&format!("# guessed: {kind}\n")), "{format}");
    desk.script("right", &format!("read n; echo '{right}'"))
        .run("test ./right --problem p")
        .exits(0);
    let ran =
        desk.script("wrong", &format!("read n; echo '{wrong}'")).run("test ./wrong --problem p");
    ran.exits(2).says("UNSURE").says(kind);
}

#[test]
fn a_textbook_witness_in_a_graph_is_guessed() {
    let jobs = format!("{ROADS} Job u must be done before job v.");
    assert_guessed(
        "a topological order",
        ["Plan the day.", &jobs, "Print the jobs as you do them."],
        ["4 2\n3 1\n1 4", "2 3 1 4", "3 1 4 2", "1 3 4 2"],
    );
    assert_guessed(
        "a route",
        [
            "Get from the first town to the last.",
            ROADS,
            "Print how long your trip is, and its stops.",
        ],
        ["4 4\n1 2\n2 4\n1 3\n4 3", "3\n1 2 4", "3 1 3 4", "3 1 2 3"],
    );
    assert_guessed(
        "a colouring",
        [
            "Split the towns into two groups, with no road within a group.",
            ROADS,
            "Print each town's group.",
        ],
        ["4 2\n1 2\n2 3", "1 2 1 1", "2 1 2 1", "1 2 2 1"],
    );
    assert_guessed(
        "a spanning tree",
        ["Keep just enough roads.", ROADS, "Print the indices of the roads that stay."],
        ["4 4\n1 2\n2 3\n3 1\n3 4", "1 2 4", "4 3 2", "1 2 3"],
    );
}

#[test]
fn a_textbook_witness_in_a_list_is_guessed() {
    assert_guessed(
        "a subsequence",
        ["Find a longest increasing subsequence.", LIST, "Print its length, and then its values."],
        ["5\n4 9 2 7 8", "3\n4 7 8", "3 2 7 8", "3 2 4 8"],
    );
    let target =
        LIST.replace("an integer n (1 ≤ n ≤ 9)", "integers n and s (1 ≤ n ≤ 9, 1 ≤ s ≤ 99)");
    assert_guessed(
        "a choice with a given sum",
        ["Pick coins whose sum is s.", &target, "Print how many you pick, and their places."],
        ["4 9\n4 9 2 3", "3\n1 3 4", "1 2", "2 1 3"],
    );
    assert_guessed(
        "swaps that sort",
        ["Sort the list by swaps.", LIST, "Print how many you make, and then each pair of places."],
        ["3\n9 4 2", "1\n1 3", "3 1 2 2 3 1 2", "1 1 2"],
    );
    let words = "The first line holds a string s (1 ≤ |s| ≤ 9) of lowercase letters.\n\
        The second line holds a string t (1 ≤ |t| ≤ 9) of lowercase letters.";
    assert_guessed(
        "a common subsequence",
        ["Find a longest common subsequence.", words, "Print its length, and then its letters."],
        ["abcd\nacbd", "3\nabd", "3 acd", "3 abc"],
    );
    assert_guessed(
        "a rearrangement",
        ["Shuffle the list so that no value stays.", LIST, "Print the new list."],
        ["3\n9 4 2", "4 2 9", "2 9 4", "2 9 9"],
    );
    let word = "The line holds a string s (1 ≤ |s| ≤ 9) of lowercase letters.";
    assert_guessed(
        "a rearrangement",
        ["Reorder the letters so that none stays.", word, "Print one string."],
        ["abc", "bca", "cab", "caa"],
    );
}

#[test]
fn values_in_any_order_are_compared_as_a_set() {
    let output = "Print the values that are odd. You may print them in any order.";
    let desk = init("Tidy the shelf.", LIST, output, &[("4\n9 4 3 5", "9 3 5")]);
    desk.script("right", "read n; echo 5 9 3").run("test ./right --problem p").exits(0);
    let ran = desk.script("wrong", "read n; echo 5 9 4").run("test ./wrong --problem p");
    ran.exits(2).says("a set in any order");
}

#[test]
fn rows_in_any_order_keep_their_columns() {
    let output =
        "For each value, print it and how often it comes. You may print these in any order.";
    let desk = init("Tidy the shelf.", LIST, output, &[("3\n9 4 9", "4 1\n9 2")]);
    desk.script("right", "read n; echo 9 2 4 1").run("test ./right --problem p").exits(0);
    desk.script("wrong", "read n; echo 1 4 2 9").run("test ./wrong --problem p").exits(2);
}

#[test]
fn lines_that_only_carry_a_guess_blame_nobody() {
    let jobs = format!("{ROADS} Job u must be done before job v.");
    let output = format!("Print the jobs as you do them. A circle is reported as Deadlock.\n{ANY}");
    let desk = init("Plan the day.", &jobs, &output, &[("3 1\n3 1", "2 3 1")]);
    desk.write("t/1.in", "2 2\n1 2\n2 1\n").write("t/1.out", "Deadlock\n");
    desk.script("right", "read n; echo Deadlock")
        .run("test ./right --problem p --tests t")
        .exits(0);
    desk.run("test ./right --problem p").exits(2).says("UNSURE");
}

#[test]
fn each_row_that_gets_a_line_is_a_case() {
    let input =
        "The first line holds q (1 ≤ q ≤ 9).\nEach of the next q lines holds s (2 ≤ s ≤ 60).";
    let output = "Print q lines, each with the answer: two integers x and y (1 ≤ x, y ≤ s) such that x + y = s.";
    let desk = init("Split.", input, &format!("{output}\n{ANY}"), &[("2\n5\n9", "1 4\n2 7")]);
    assert_partial(&desk, "each q\n  x y : 1..s, x+y == s\n");
}
