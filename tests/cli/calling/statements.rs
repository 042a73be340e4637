//! What `init` makes of a statement of LeetCode or Programmers.

use super::made;
use crate::support::Desk;

fn leetcode(story: &str, arguments: &str, constraints: &str) -> String {
    format!("{story}\n\nExample 1:\nInput: {arguments}\nOutput: 1\n\nConstraints:\n{constraints}\n")
}

fn programmers(story: &str, constraints: &str, table: &str) -> String {
    format!("문제 설명\n{story}\n제한사항\n{constraints}\n입출력 예\n{table}\n")
}

fn inferred(statement: &str) -> String {
    made(&Desk::new(), statement).1
}

#[test]
fn a_statement_of_leetcode_gives_the_call_and_the_format() {
    let desk = Desk::new();
    let (settings, format) = made(
        &desk,
        "You get the root of a binary tree, and roads where roads[i] = [fromi, toi]. Return the good towns in any order.\n\n\
         Example 1:\n\nInput: root = [4,null,2], n = 3, roads = [[0,1],[1,2]], tag = \"a b\"\nOutput: [2,0]\n\n\
         Constraints:\n\nThe number of nodes in the tree is in the range [0, 104].\n-9 <= Node.val <= 9\n\
         2 <= n <= 105\nroads.length == n - 1\n0 <= fromi, toi < n\nroads represents a valid tree.\n\
         1 <= tag.length <= 20\ntag consists of lowercase English letters and spaces.\nSome town is good.\n",
    );
    let call = "solution(root = tree(root, root_left, root_right), n, roads = [from, to], tag)";
    assert!(
        [call, "any-order = 1", "leetcode"].iter().all(|it| settings.contains(it)),
        "{settings}"
    );
    for line in [
        "root_len : 0..10000",
        "repeat n-1",
        "tree(from, to)",
        "[a-z ]{1,20}",
        "# unread: Some town",
    ] {
        assert!(format.contains(line), "{format}");
    }
    assert_eq!(desk.read("p/samples/1.in"), "2\n3\na b\n4 0 2\n2 0 0\n0 1\n1 2\n");
    let class = "Example 1:\nInput\n[\"Pile\", \"add\"]\n[[], [1]]\nOutput\n[null, null]\n";
    desk.pipe("init q --statement -", class).exits(2).says("sequence of method calls");
}

#[test]
fn a_statement_of_programmers_reads_the_same_as_text_and_as_html() {
    let limits = [
        "1 ≤ names의 길이 = ages의 길이 ≤ 1,000",
        "names의 원소는 알파벳 소문자로만 이루어져 있습니다.",
        "1 ≤ names의 원소의 길이 ≤ 8",
        "ages의 원소는 120 이하의 자연수입니다.",
    ];
    let text = format!(
        "문제 설명\n가장 어린 사람을 찾아 주세요.\n제한사항\n{}\n입출력 예\nnames\tages\tresult\n[\"jo\", \"al\"]\t[9, 7]\t\"al\"\n입출력 예 설명\n",
        limits.join("\n")
    );
    let html = format!(
        "<h5>제한사항</h5>\n<ul>\n<li>{}</li>\n</ul>\n<h5>입출력 예</h5>\n<table><tr>\n<th>names</th>\n<th>ages</th>\n<th>result</th>\n</tr>\n<tr>\n<td>[\"jo\", \"al\"]</td>\n<td>[9, 7]</td>\n<td>\"al\"</td>\n</tr></table>\n<p>끝</p>",
        limits.join("</li>\n<li>")
    );
    for statement in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text, html] {
        let desk = Desk::new();
        let (settings, format) = made(&desk, statement);
        assert!(
            settings.contains("solution(names, ages)") && settings.contains("programmers"),
            "{settings}"
        );
        assert_eq!(
            format,
            "names_len : 1..1000\nrepeat names_len\n  names : [a-z]{1,8}\nages[names_len] : 1..120\n"
        );
        assert_eq!(desk.read("p/samples/1.out"), "\"al\"\n");
    }
}

#[test]
fn counts_may_have_long_names_and_rows_of_examples_numbers() {
    let (_, format) = made(
        &Desk::new(),
        "Example 1:\nInput: grid = [[1,2,3],[4,5,6]]\nOutput: 2\nConstraints:\nrows == grid.length\n\
         cols == grid[i].length\n2 <= rows, cols <= 70\n0 <= grid[i][j] <= 9\n",
    );
    assert_eq!(format, "cols : 2..70\nrows : 2..70\nrepeat rows\n  grid[cols] : 0..9\n");
    let (_, format) = made(
        &Desk::new(),
        "[제한사항]\na는 길이 2인 정수 배열입니다.\n1 ≤ a의 원소 ≤ 9\na는 비내림차순으로 정렬되어 있습니다.\n\
         [입출력 예]\nno\ta\tresult\n예1\t[1, 2]\t3\n",
    );
    assert_eq!(format, "a[2] : 1..9, sorted(a)\n");
}

#[test]
fn no_promise_or_freedom_in_a_functions_statement_is_lost() {
    let graph = (
        "n = 3, edges = [[0,1],[1,2]]",
        "2 <= n <= 9\nedges.length == n - 1\nedges[i].length == 2\n0 <= edges[i][0], edges[i][1] < n",
    );
    let list = ("nums = [1,2,3]", "1 <= nums.length <= 105\n1 <= nums[i] <= 9");
    for (story, (input, bounds), output, more, expected) in [
        (
            "Return all good triples.",
            list,
            "[[1,2,3]]\nExplanation: The order of the output does not matter.",
            "",
            "any-order = 2",
        ),
        ("Return the good points in any order.", list, "[[1,2],[2,3]]", "", "any-order = 1"),
        ("Return the index of any of the good values.", list, "1", "", "answers = \"many\""),
        (
            "Return the product.",
            list,
            "6",
            "It is guaranteed that the returned value fits in 32 bits.",
            "where -2^31 <= answer",
        ),
        ("Return the sum.", list, "6", "nums[0] ^ nums[1] may be zero.", "1..1e5"),
        (
            "Return the size.",
            graph,
            "2",
            "The graph is connected and contains no self-loops.",
            " != ",
        ),
        (
            "In a tree, edges[i][0] is the parent of edges[i][1].",
            graph,
            "2",
            "",
            "# unread: In a tree",
        ),
    ] {
        let statement = format!(
            "{story}\n\nExample 1:\nInput: {input}\nOutput: {output}\n\nConstraints:\n{bounds}\n{more}\n"
        );
        let (settings, format) = made(&Desk::new(), statement);
        assert!((settings + &format).contains(expected), "{story}\n{format}");
    }
    let nodes = "Return the meeting point of two given nodes of a binary tree.\n\nExample 1:\nInput: root = [1,2], p = 1, q = 2\nOutput: 1\n\nConstraints:\n1 <= Node.val <= 9\n";
    Desk::new().pipe("init q --statement -", nodes).exits(2).says("a node within another argument");
}

#[test]
fn what_leetcode_says_in_words_is_stated() {
    let format = inferred(&leetcode(
        "You are given an m x n binary matrix pond and a sorted array fish. The answer is guaranteed to fit in a 32-bit integer.",
        "pond = [[0,1,1],[1,1,0]], fish = [2,5], bait = 5, code = \"70\"",
        "1 <= m, n <= 9\npond[0][0] == pond[m - 1][n - 1] == 0\nThere is at least one 1 in pond.\n\
         1 <= fish.length <= 8\nfish.length is even.\n1 <= fish[i] <= 104\nbait is an element of fish.\n\
         1 <= code.length <= 5\ncode consists of digits and does not have leading zeros.",
    ));
    for part in [
        "pond[n] : 0..1\n",
        "pond[1][1] == 0, pond[m][n] == 0, count(pond, 1) >= 1",
        "fish_len % 2 == 0",
        "bait : 1..10000\n",
        "bait in fish, sorted(fish)",
        "[0-9]{1,5}, code[1] != \"0\" or len(code) == 1",
        "where -2^31 <= answer <= 2^31-1",
    ] {
        assert!(format.contains(part) && !format.contains('#'), "{part}\n{format}");
    }
}

#[test]
fn what_programmers_says_in_words_is_stated() {
    let format = inferred(&programmers(
        "상자의 무게가 담긴 배열 boxes와 트럭의 대수 k, 숫자로 이루어진 문자열 tag가 매개변수로 주어집니다.",
        "상자의 수는 2개 이상 50개 이하입니다.\n상자의 무게는 100 이하의 자연수이며, 중복된 값은 없습니다.\n\
         k는 보낼 수 있는 트럭을 나타내며, 1 이상 boxes의 길이 미만입니다.\n트럭은 비어 있을 수도 있습니다.\n\
         tag는 길이 1 이상, 8 이하인 문자열입니다.\n실을 수 없는 경우에는 -1을 return 해주세요.",
        "boxes\tk\ttag\tresult\n[4, 9, 7]\t2\t\"31\"\t3",
    ));
    assert_eq!(
        format,
        "boxes_len : 2..50\nk : 1..boxes_len-1\ntag : [0-9]{1,8}\nboxes[boxes_len] : 1..100, distinct(boxes)\n"
    );
}

#[test]
fn a_half_understood_sentence_is_marked_and_narrows_nothing() {
    let english = [
        "If k is odd, 1 <= a[i] <= 5.",
        "a is sorted unless k is 3.",
        "a contains k.",
        "The answer is at most a[i].",
        "a[i] < a[j] for some i and j.",
        "a[i] is 1, 2, 4, ..., or 64.",
    ];
    let korean = [
        "a의 원소는 5 이하이고 k는 홀수인 경우는 주어지지 않습니다.",
        "k가 홀수이면 a는 오름차순으로 정렬되어 있습니다.",
        "a의 행렬의 개수는 3 이상입니다.",
        "정답은 m 이하입니다.",
        "X는 1 이상 5 이하입니다.",
        "문제의 조건에 맞는 배열이 주어집니다.",
    ];
    let bounds = "1 <= a.length <= 9\n1 <= a[i] <= 99\n1 <= k <= 9\n";
    for (statement, sentences) in [
        (
            leetcode("Count.", "a = [1,2,4], k = 1", &(bounds.to_owned() + &english.join("\n"))),
            english,
        ),
        (
            programmers(
                "셉니다.",
                &(bounds.to_owned() + &korean.join("\n")),
                "a\tk\tresult\n[1, 2, 4]\t1\t3",
            ),
            korean,
        ),
    ] {
        let marks = String::from_iter(sentences.map(|it| format!("# unread: {it}\n")));
        assert_eq!(
            inferred(&statement),
            format!("a_len : 1..9\nk : 1..9\na[a_len] : 1..99\n{marks}")
        );
    }
}

#[test]
fn a_tree_may_be_empty_and_a_whole_page_may_be_pasted() {
    let desk = Desk::new();
    let statement = leetcode(
        "Description\nEditorial\nSolutions\n7. Tree Size\nEasy\nGiven the root of a binary tree, return its size.",
        "root = []",
        "The number of nodes in the tree is in the range [0, 104].\n0 <= Node.val <= 231 - 1\n\
         Seen this question in a real interview before?\nHint 1\nYou may return any of them.",
    );
    let (settings, format) = made(&desk, statement);
    assert!(!settings.contains("many") && !format.contains('#'), "{settings}{format}");
    assert!(settings.contains("name = \"Tree Size\""), "{settings}");
    desk.pipe("validate --problem p -", "0\n").exits(0);
    desk.pipe("validate --problem p -", "2\n2147483647 0 0\n1 0 0\n").exits(1).says("no parent");

    let desk = Desk::new();
    let statement = programmers(
        "정수 a와 b가 주어집니다. 합을 출력하세요.",
        "1 ≤ a, b ≤ 105",
        "입력 #1\n4 5\n출력 #1\n9\nsolution.py\n1\n실행 결과",
    );
    let (settings, format) = made(&desk, statement);
    assert!(settings.contains("programmers") && !settings.contains("call"), "{settings}");
    assert_eq!([format, desk.read("p/samples/1.out")], ["a b : 1..1e5\n", "9\n"]);
}

#[test]
fn permutations_parents_and_sums_of_lengths_are_stated() {
    let format = inferred(&leetcode(
        "You are given a tree rooted at 0, where parents[i] is the parent of node i.",
        "parents = [-1,2,0], order = [2,0,1], words = [\"ab\"], key = \"b\"",
        "1 <= n == parents.length <= 9\nparents[0] == -1\n0 <= parents[i] <= n - 1 for all i != 0\n\
         parents represents a valid tree.\norder is a permutation of [0, 1, ..., n - 1].\n\
         1 <= words.length, words[i].length, key.length <= 9\nwords[i] and key consist of lowercase English letters.\n\
         The total length of all strings in words does not exceed 20.\nkey will not be in words.",
    ));
    for part in [
        "parents[i in 0..n-1] : -1..n-1",
        "tree(parents), parents[0] == -1",
        "order[n] : 0..n-1, distinct(order)",
        "sum(len(words)) <= 20",
        "words != key",
    ] {
        assert!(format.contains(part) && !format.contains('#'), "{part}\n{format}");
    }
}

#[test]
fn a_list_of_columns_relates_none_and_a_misspelt_name_is_understood() {
    let format = inferred(&leetcode(
        "Count the boxes.",
        "boxes = [[1,1,1],[2,2,2]], maxWeight = 3",
        "1 <= box.length <= 9\nboxes[i] == [xi, yi, wi]\n1 <= xi, yi, w[i] <= 9\n1 <= maxweight <= 5",
    ));
    assert_eq!(format, "boxes_len : 1..9\nmaxWeight : 1..5\nrepeat boxes_len\n  x y w : 1..9\n");
}

#[test]
fn what_is_said_of_one_column_or_of_an_imagined_grid_is_not_said_of_the_rows() {
    let format = inferred(&leetcode(
        "There is an m x n matrix of zeros. You get marks, where marks[i] = [ri, ci].",
        "m = 2, n = 2, marks = [[0,1],[1,0]]",
        "1 <= m, n <= 102\n1 <= marks.length <= 9\n0 <= ri < m\n0 <= ci < n\nmarks is sorted in increasing order of ri.",
    ));
    for part in ["m : 1..100\n", "marks_len : 1..9\n", "where sorted(r)\n"] {
        assert!(format.contains(part) && !format.contains('#'), "{part}\n{format}");
    }
    for (sentence, rule) in [
        ("q 배열에서 a는 중복되지 않습니다.", "(a)"),
        ("q의 모든 원소는 서로 다른 칸을 나타냅니다.", "(a, b)"),
    ] {
        let bounds =
            format!("1 ≤ q의 길이 ≤ 9\nq의 원소는 [a, b] 형태입니다.\n1 ≤ a, b ≤ 9\n{sentence}");
        let format =
            inferred(&programmers("셉니다.", &bounds, "q\tresult\n[[1, 2], [3, 4], [5, 6]]\t3"));
        assert!(format.ends_with(&format!("where distinct{rule}\n")), "{format}");
    }
}

#[test]
fn examples_may_have_a_table_each_and_are_refused_if_they_name_nothing() {
    let desk = Desk::new();
    let tables = "매개변수\t값\nn\t5\n출력\t[1, 2]\n매개변수\t값\nn\t6\n출력\t[3]\n";
    let (settings, format) = made(&desk, programmers("셉니다.", "1 ≤ n ≤ 9", tables));
    assert!(settings.contains("solution(n)"), "{settings}");
    assert_eq!([format, desk.read("p/samples/2.out")], ["n : 1..9\n", "[3]\n"]);
    let nameless = programmers("solution 함수를 완성하세요.", "1 ≤ n ≤ 9", "입력: 5\n출력: 7");
    desk.pipe("init q --statement -", &nameless).exits(2).says("do not name the arguments");
}

#[test]
fn a_noun_that_the_story_lacks_stands_for_all_that_is_left_unbounded() {
    let format = |table: &str| {
        let bounds = "창고는 2개 이상 50개 이하입니다.\n재고는 0 이상 70 이하입니다.";
        inferred(&programmers("셉니다.", bounds, table))
    };
    assert_eq!(format("a\tresult\n[4, 9]\t3"), "a_len : 2..50\na[a_len] : 0..70\n");
    assert_eq!(format("a\tk\tresult\n[4, 9]\t5\t3").matches("# unread").count(), 2);
}

#[test]
fn one_pair_fewer_than_there_are_rooms_is_guessed_to_be_a_tree() {
    let format = inferred(&programmers(
        "방을 잇는 길이 있습니다. 막다른 방이 하나인 경우는 없습니다.",
        "2 ≤ n ≤ 9\nway의 길이 = n - 1\nway의 원소는 [a, b] 형태입니다.",
        "n\tway\tresult\n4\t[[0, 1], [1, 2], [1, 3]]\t3",
    ));
    for part in
        ["a b : 0..n-1\nwhere tree(a, b)", "# guessed: that the rows of way", "# unread: 막다른"]
    {
        assert!(format.contains(part), "{part}\n{format}");
    }
}

fn assert_states(format: &str, parts: &[&str]) {
    for part in parts {
        assert!(format.contains(part) && !format.contains("# "), "{part}\n{format}");
    }
}

#[test]
fn leetcodes_sets_times_and_undefined_sizes_are_stated() {
    let format = inferred(&leetcode(
        "You are given moves and gears. You may assume that turning takes no time.",
        r#"moves = [-1,4], gears = [2,3], key = 3, open = "09:30", low = "9", high = "10""#,
        "moves.length, gears.length == n\n1 <= n <= 9\nmoves[i] == -1 or 1 <= moves[i] <= 50\n\
         2 <= gears[i] <= 50\ngears[i] is guaranteed to be a prime number.\nkey is a value in gears.\n\
         open is in the format \"hh:mm\".\n00 <= hh <= 23\n1 <= low.length, high.length <= 5\n\
         low and high consist of digits.\nlow <= high",
    ));
    let time = "open : /([01][0-9]|2[0-3]):[0-5][0-9]/";
    let parts = ["moves[n] : -1 | 1..50", "prime(gears)", "key in gears", time];
    assert_states(&format, &parts);
    assert_states(&format, &["number(low) <= number(high)"]);
    let format = inferred(&leetcode(
        "Given the root of a binary tree, count.",
        "root = [1,2,3], p = 2",
        "1 <= n <= 9\n0 <= Node.val <= 99\np is a value in the tree.",
    ));
    assert_states(&format, &["root_len : 1..9\n", "p : 0..99\n", "p in root"]);
    let format = inferred(&leetcode(
        "You are given roads, where road[i] = [ui, vi, wi].",
        "n = 4, roads = [[0,1,7],[1,2,7]]",
        "2 <= n <= 9\n0 <= roads.length <= 9\n0 <= ui, vi < n\n1 <= wi <= 9\n\
         There are no self-loops or duplicate roads.",
    ));
    assert_states(&format, &["u != v", "simple(u, v)"]);
}

#[test]
fn distinct_letters_are_stated_beside_an_argument_called_k() {
    let bounds = "1 <= s.length, k <= 9\ns consists of distinct lowercase English letters.";
    assert_states(&inferred(&leetcode("Count.", "s = \"ab\", k = 2", bounds)), &["s[j] != s[jj]"]);
}

#[test]
fn a_noun_may_be_a_column_a_kind_of_cell_or_the_last_argument_named() {
    let format = inferred(&programmers(
        "지도 maps, 길 roads와 별명이 담긴 배열 nicks가 매개변수로 주어집니다.",
        "2 ≤ maps의 길이 = maps[i]의 길이 ≤ 9\nmaps[i]는 다음 문자들로 이루어져 있습니다.\nH : 우리 집\nO : 빈 땅\n\
         우리 집은 하나만 존재합니다.\n1 ≤ roads의 길이 ≤ 9\nroads의 원소는 [부모 방 번호, 자식 방 번호] 형태입니다.\n\
         1 ≤ 방 번호 ≤ roads의 길이 + 1\n항상 하나의 트리 형태로 입력이 주어집니다.\n1번 노드는 항상 루트입니다.\n\
         1 ≤ nicks의 길이 ≤ 9\n각 별칭은 1개 이상 5개 이하의 알파벳 소문자로 이루어져 있습니다.\n\
         같은 별명을 가진 사람은 없습니다.\n별명은 \"a\"를 하나 이상 포함합니다.",
        "maps\troads\tnicks\tresult\n[\"HOO\", \"OOO\", \"OOO\"]\t[[1, 2], [1, 3], [3, 4]]\t[\"al\", \"pam\"]\t3",
    ));
    let parts = [
        "count(maps, \"H\") == 1",
        "1..roads_len+1, roads_1 != 1",
        "distinct(roads_1)",
        "nicks : [a-z]{1,5}, count(nicks, \"a\") >= 1",
        "distinct(nicks)",
    ];
    assert_states(&format, &parts);
}

#[test]
fn plain_text_that_quotes_a_web_page_is_still_a_functions_statement() {
    let story = "웹 페이지가 담긴 배열 pages가 주어질 때, 제목이 있는 것의 개수를 세려고 합니다. "
        .repeat(2);
    let page = |examples: &str| {
        let quoted = "<html>\n<head></head>\n<body><p>글</p><p>글</p></body>\n</html>";
        let story = format!("{story}\n{quoted}\nsolution 함수를 완성하세요.");
        format!("연습\n{}", programmers(&story, "1 ≤ pages의 길이 ≤ 9", examples))
    };
    let (settings, _) = made(&Desk::new(), page("입력: [\"a\", \"b\"]\n출력: 2"));
    assert!(settings.contains("solution(pages)"), "{settings}");
    let run = Desk::new().pipe("init q --statement -", page("pages :\n[\"a\"]"));
    run.exits(2).says("this is a function's statement");
}

#[test]
fn the_other_ways_to_allow_many_results_are_noticed() {
    for (story, is_many) in [
        ("If there are multiple plans, any of them will be considered correct.", true),
        ("If there are several answers, you can choose any one.", true),
        ("Return a valid order of the values.", true),
        ("If there are multiple answers, return the last one.", false),
    ] {
        let statement = leetcode(story, "k = 2", "1 <= k <= 9");
        let (settings, _) = made(&Desk::new(), statement);
        assert_eq!(settings.contains("answers = \"many\""), is_many, "{story}");
    }
}

#[test]
fn a_promise_that_only_the_story_makes_is_marked() {
    let bounds = "1 <= a.length, b.length <= 9\n1 <= a[i], b[i] <= 9";
    for (before, promises) in [
        ("", &["List b is obtained by dropping one value of a."][..]),
        ("", &["The shelf originally held each book once."]),
        ("", &["Given two lists, every value occurs twice except one."]),
        (
            "You are given a and b with the following properties:",
            &["No value follows its double.", "The last value is the least."],
        ),
        ("Build a list with the following properties:\nNo value follows its double.", &[]),
    ] {
        let story = format!("{before}\n{}\nReturn the count.\nBe quick.", promises.join("\n"));
        let format = inferred(&leetcode(&story, "a = [2,2,1], b = [2,1]", bounds));
        let unread = format.lines().filter_map(|it| it.strip_prefix("# unread: "));
        assert_eq!(Vec::from_iter(unread), promises, "{format}");
    }
    let bounds = "1 ≤ area ≤ 99\n밭의 가로는 세로보다 깁니다.";
    let format = inferred(&programmers("셉니다.", bounds, "area\tresult\n6\t3"));
    assert_eq!(format, "area : 1..99\n# unread: 밭의 가로는 세로보다 깁니다.\n");
}

#[test]
fn any_order_counts_only_where_it_is_said_of_the_result() {
    for (story, is_free) in [
        ("You may play the cards in any order. Return the scores, earliest first.", false),
        ("Return the best scores if you can play the cards in any order.", false),
        ("The cards come in any order, and you return them sorted.", false),
        ("Return the scores that you can reach in any order.", true),
        ("Return the scores. They may be in any order.", true),
        ("Find the scores. You may return them in any order.", true),
        ("Return the scores. The order in which they come does not matter.", true),
    ] {
        let statement = leetcode(story, "k = 2", "1 <= k <= 9").replace("put: 1", "put: [1,2]");
        let (settings, _) = made(&Desk::new(), statement);
        assert_eq!(settings.contains("any-order = 1"), is_free, "{story}");
    }
}

#[test]
fn a_matrix_of_connections_is_guessed_to_be_symmetric_if_the_examples_are() {
    let links = "Towns i and j are connected if way[i][j] is 1.";
    let bounds = "1 <= n <= 9\nway.length == way[i].length == n\n0 <= way[i][j] <= 1";
    for (story, way, is_guessed) in [
        (links, "[[0,1,0],[1,0,1],[0,1,0]]", true),
        (links, "[[0,1,0],[0,0,1],[0,1,0]]", false),
        ("A cell is wet if way[i][j] is 1.", "[[0,1,0],[1,0,1],[0,1,0]]", false),
    ] {
        let format = inferred(&leetcode(story, &format!("n = 3, way = {way}"), bounds));
        for part in ["where symmetric(way)", "# guessed: that way is symmetric"] {
            assert_eq!(format.contains(part), is_guessed, "{format}");
        }
    }
}

#[test]
fn a_linked_list_that_may_loop_is_refused_for_that() {
    let story = "Tell whether the next pointer of a linked list ever leads back.";
    let statement = leetcode(story, "head = [1,2], pos = 0", "1 <= Node.val <= 9");
    Desk::new().pipe("init q --statement -", &statement).exits(2).says("nodes with a cycle");
}
