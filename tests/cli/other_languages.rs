//! Statements in Japanese and Chinese, and in USACO's layout.

use crate::support::*;

/// The format, the settings and the first sample's answer.
fn read(statement: &[u8]) -> [String; 3] {
    let desk = Desk::new();
    std::fs::write(desk.path("statement.txt"), statement).unwrap();
    desk.run("init p --statement statement.txt").exits(0);
    ["input.format", "problem.toml", "samples/1.out"].map(|name| desk.read(&format!("p/{name}")))
}

fn japanese(constraints: &str, output: &str) -> [String; 3] {
    read(format!(
        "C - 灯台  解説 /\n実行時間制限: 3 sec / メモリ制限: 256 MiB\n\n問題文\n島に N 個の灯台があります。\n\n\
         制約\nN は 2 以上 1000 以下の整数\n1≤U_i<V_i≤N\n{constraints}\n入力はすべて整数\n\n\
         入力\n入力は以下の形式で標準入力から与えられる。\n\nN\nS\nU_1 V_1\n⋮\nU_{{N-1}} V_{{N-1}}\n\n出力\n{output}\n\n\
         入力例 1\nCopy\n3\nabc\n1 2\n2 3\n出力例 1\nCopy\n2\n灯台 2 を消します\n"
    ).as_bytes())
}

#[test]
fn a_japanese_statement_is_read_in_full() {
    let known = "S は英小文字からなる長さ N の文字列\n与えられるグラフは木である";
    let [format, settings, answer] = japanese(known, "答えを出力せよ。");
    let tree = "N : 2..1000\nS : [a-z]{N}\nrepeat N-1\n  U V : 1 <= U < V <= N\nwhere tree(U, V)\n";
    assert_eq!((format.as_str(), answer.as_str()), (tree, "2\n"));
    let head = "name = \"C - 灯台\"\njudge = \"atcoder\"\ntime-limit = 3.0\nmemory-limit = 256\n#";
    assert!(settings.starts_with(head), "{settings}");

    let output = "消す灯台を出力せよ。答えが複数ある場合、どれを出力しても正解となる。";
    let [format, settings, _] = japanese(&format!("{known}\nどの灯台からも海が見える"), output);
    assert_eq!(format, format!("{tree}# unread: どの灯台からも海が見える\n"));
    assert!(settings.contains("answers = \"many\""), "{settings}");
}

const CHINESE: &str = "P9999 渡口\n题目描述\n渡口有 n 辆车。\n\n输入格式\n\
    第一行两个整数 n，m，分别表示车的数量和询问的数量。\n第二行 n 个整数 a_1,a_2,…,a_n，表示每辆车的重量。\n\
    接下来 m 行，每行两个整数 l,r。\n\n输出格式\n对于每个询问，输出一行一个整数。\n\n\
    输入输出样例\n输入 #1复制\n\n3 1\n4 5 6\n1 2\n输出 #1复制\n\n9\n说明/提示\n【样例解释】\n前两辆车共重 9。\n\n\
    【数据范围】\n对于 30% 的数据，n≤10；对于 60% 的数据：\n- n≤1000\n- m≤1000\n\n\
    对于 100% 的数据，1≤n,m≤10^5，0≤a_i≤10^9，1≤l≤r≤n。\n";

#[test]
fn only_what_a_chinese_statement_says_of_all_the_data_is_a_constraint() {
    let lists = "n m : 1..1e5\na[n] : 0..1e9\nrepeat m\n  l r : 1 <= l <= r <= n\n";
    let [format, settings, answer] = read(&encoding_rs::GBK.encode(CHINESE).0);
    assert_eq!((format.as_str(), answer.as_str()), (lists, "9\n"));
    assert!(
        settings
            .starts_with("name = \"P9999 渡口\"\njudge = \"luogu\"\ntime-limit = 2  # guessed\n#"),
        "{settings}"
    );
    // Without a heading of their own, the constraints stand among the notes.
    let among_notes = CHINESE.replace("【数据范围】\n", "") + "保证每辆车都能上船。\n";
    assert_eq!(read(among_notes.as_bytes())[0], format!("{lists}# unread: 保证每辆车都能上船。\n"));
}

#[test]
fn usaco_has_its_bounds_in_the_story_and_may_number_its_lines() {
    let story = "The farmer has N (1 <= N <= 50,000) goats. Goat i weighs W_i (1 <= W_i <= 900).\n";
    for input in [
        "INPUT FORMAT (input arrives from the terminal / stdin):\nThe first line contains N.\n\
         The next N lines each contain W_i.\n",
        "PROBLEM NAME: goats\n\nINPUT FORMAT:\n\n* Line 1: A single integer: N\n\n\
         * Lines 2..1+N: Line i+1 contains a single\n        integer: W_i\n",
    ] {
        let rest = "SAMPLE INPUT:\n\n2\n3\n4\n\nOUTPUT FORMAT:\n\n* Line 1: The total.\n\nSAMPLE OUTPUT:\n\n7\n\n\
                    SCORING:\nInputs 2-4: N <= 10.\n\nProblem credits: A. Farmer\n";
        let [format, settings, answer] = read(format!("{story}{input}{rest}").as_bytes());
        assert_eq!(
            (format.as_str(), answer.as_str()),
            ("N : 1..50000\nrepeat N\n  W : 1..900\n", "7\n")
        );
        assert!(settings.contains("judge = \"usaco\"\ntime-limit = 2.0\n"), "{settings}");
    }
}

fn korean(story: &str, input: &str, sample: &str) -> String {
    let statement = format!(
        "문제\n{story}\n\n입력\n{input}\n\n출력\n답을 출력한다.\n\n예제 입력 1\n{sample}\n예제 출력 1\n1\n"
    );
    let [format, ..] = read(statement.as_bytes());
    format
}

#[test]
fn a_korean_claim_under_a_condition_narrows_nothing() {
    let input =
        "첫째 줄에 정수 N(1 ≤ N ≤ 9)과 K(1 ≤ K ≤ 9)가 주어진다. N이 짝수인 경우 K는 쓰이지 않는다.";
    let format = korean("돌을 센다.", input, "4 3");
    assert!(format.starts_with("N K : 1..9\n"), "{format}");
}

#[test]
fn a_korean_text_has_the_letters_that_are_named() {
    let input = "첫째 줄에 문자열 S가 주어진다. S는 알파벳 소문자, 밑줄, 마침표로 이루어져 있고, 길이는 20 이하이다.";
    assert_eq!(korean("글자를 센다.", input, "a_b.c"), "S : [a-z._]{1,20}\n");
}

#[test]
fn a_promise_in_a_korean_story_is_unread() {
    let of = |story| korean(story, "첫째 줄에 정수 N(1 ≤ N ≤ 9)이 주어진다.", "4");
    for story in [
        "연못의 가장자리에는 돌이 놓여 있지 않다.",
        "돌의 수 N은 짝수이다.",
        "D[i][i]는 언제나 0이다.",
    ] {
        assert_eq!(of(story), format!("N : 1..9\n# unread: {story}\n"));
    }
    assert_eq!(of("만약 N이 짝수이면 돌을 나눈다."), "N : 1..9\n");
}

#[test]
fn a_korean_line_goes_on_after_a_break_before_a_formula() {
    let input = "첫째 줄에  \n$N$이 주어진다. $(1 \\le N \\le 9)$\n\
        둘째 줄부터  \n$N$개의 줄에 $W_i$가 주어진다. $(1 \\le W_i \\le 7)$";
    assert_eq!(korean("돌을 센다.", input, "2\n3\n4"), "N : 1..9\nrepeat N\n  W : 1..7\n");
}

fn chinese(story: &str, input: &str, sample: &str, notes: &str) -> [String; 3] {
    let statement = format!(
        "题目描述\n{story}\n\n输入格式\n{input}\n\n输出格式\n一个整数。\n\n\
         输入 #1\n\n{sample}\n输出 #1\n\n9\n说明/提示\n{notes}\n"
    );
    read(statement.as_bytes())
}

fn of_chinese_list(story: &str, notes: &str) -> [String; 3] {
    let input = "第一行一个整数 n。\n第二行 n 个整数 a_1,a_2,…,a_n。";
    let notes = format!("对于 100% 的数据，1≤n≤900，1≤a_i≤5000。\n{notes}");
    chinese(story, input, "3\n2 5 8", &notes)
}

#[test]
fn a_promise_in_a_chinese_or_japanese_story_is_stated_or_unread() {
    for (story, rest) in [
        ("给出 n 个两两不同的整数，求最大的差。", ", distinct(a)"),
        ("有 n 个单调不降的正整数。", "\n# unread: 有n个单调不降的正整数。"),
        ("其中 n 是三个质数的和。", "\n# unread: 其中n是三个质数的和。"),
    ] {
        assert_eq!(of_chinese_list(story, "")[0], format!("n : 1..900\na[n] : 1..5000{rest}\n"));
    }
    let statement = "問題文\nN 個の島と M 本の橋があります。どの島からどの島へも橋を何本か使って移動できます。\n\n\
        制約\n2≤N≤9\n1≤M≤9\n1≤U_i<V_i≤N\n\n入力\n入力は以下の形式で標準入力から与えられる。\n\n\
        N M\nU_1 V_1\n⋮\nU_M V_M\n\n出力\n答えを出力せよ。\n\n入力例 1\n3 2\n1 2\n2 3\n出力例 1\n2\n";
    let [format, ..] = read(statement.as_bytes());
    assert!(format.ends_with("where connected(U, V)\n"), "{format}");
}

#[test]
fn nothing_is_guessed_that_the_statement_denies() {
    let [format, ..] = chinese(
        "求两个渡口间的最短路。",
        "第一行两个整数 n,m。\n接下来 m 行，每行两个整数 u,v，表示一条道路。",
        "3 2\n1 2\n2 3",
        "对于 100% 的数据，1≤n,m≤9，1≤u,v≤n。渡口之间不一定连通。",
    );
    assert_eq!(format, "n m : 1..9\nrepeat m\n  u v : 1..n\n");
    let input = "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. \
        다음 N개의 줄에 공연의 시작 시각과 종료 시각 S, E가 주어진다. (1 ≤ S, E ≤ 50)";
    let format = korean("공연의 시작 시각과 종료 시각은 같을 수 있다.", input, "2\n1 4\n3 5");
    assert!(format.contains("S E : 1..50, S <= E\n"), "{format}");
}

#[test]
fn chinese_subtasks_may_be_a_table_or_bare_lines() {
    for (notes, points) in [
        ("测试点编号\tn≤\ta_i≤\n1∼4\t10\t70\n5∼10\t900\t5000", 4),
        ("Subtask 1（30 pts）：n≤10。\nSubtask 2（70 pts）：无特殊限制。", 30),
    ] {
        let [_, settings, _] = of_chinese_list("渡口有车。", notes);
        assert!(settings.contains(&format!("points = {points}")), "{settings}");
        assert!(settings.contains("n <= 10"), "{settings}");
    }
}

#[test]
fn a_chinese_index_or_argument_is_no_value() {
    let format = |rows: &str, bounds: &str| {
        let statement = format!(
            "题目描述\n渡口有车。\n\n输入格式\n第一行一个整数 n。\n接下来 n 行，{rows}\n\n输出格式\n一个整数。\n\n\
             输入 #1\n\n3\n1 2\n4 6\n3 5\n输出 #1\n\n9\n说明/提示\n对于 100% 的数据，1≤n≤9{bounds}。\n"
        );
        let [format, ..] = read(statement.as_bytes());
        format
    };
    assert_eq!(
        format("每行两个整数 X_i 和 W(X_i)。", "，1≤X_i≤50，1≤W(X_i)≤20"),
        "n : 1..9\nrepeat n\n  X W : X in 1..50, W in 1..20\n"
    );
    let unnamed = format("每行有 2 个整数。第 i+1 行的整数表示第 i 家商店的起始和终止日期。", "");
    assert!(!unnamed.contains("i["), "{unnamed}");
}

#[test]
fn korean_values_are_known_by_their_nouns() {
    let input = "첫째 줄에 공연의 수 N(1 ≤ N ≤ 50)이 주어진다. \
        다음 N개의 줄에 공연의 관객 수, 좌석 수, 표의 가격이 주어진다. \
        관객 수와 좌석 수는 1 이상 900 이하이고, 표의 가격은 70 이하의 자연수이다. \
        관객 수는 좌석 수보다 작다. 두 공연이 같은 가격을 갖는 경우는 없다.";
    assert_eq!(
        korean("공연을 연다.", input, "2\n30 40 5\n10 80 7"),
        "N : 1..50\nrepeat N\n  a b c : a b in 1..900, c in 1..70, b >= a+1\nwhere distinct(c)\n"
    );
    // The noun after the last name is that of all three.
    let input = "첫째 줄에 별의 수 N(1 ≤ N ≤ 50)이 주어진다. 다음 N개의 줄에 별의 x, y, z좌표가 주어진다. \
        좌표는 0 이상 99 이하이다.";
    assert_eq!(korean("별을 본다.", input, "1\n3 4 5"), "N : 1..50\nrepeat N\n  x y z : 0..99\n");
}

#[test]
fn a_name_keeps_its_place_among_values_that_have_none() {
    let input = "첫째 줄에 상자의 수 N과 수레의 폭, 짐의 수 M이 주어진다. (1 ≤ N, M ≤ 9) \
        둘째 줄에 M개의 정수 A_i가 주어진다. (1 ≤ A_i ≤ 5) 수레의 폭은 30 이하의 자연수이다.";
    assert_eq!(
        korean("짐을 싣는다.", input, "4 20 3\n1 2 2"),
        "N K M : N in 1..9, K in 1..30, M in 1..9\nA[M] : 1..5\n"
    );
}

#[test]
fn the_number_of_a_thing_is_within_the_count_of_those() {
    let input = "첫째 줄에 우표의 수 N, 섬의 수 M, 배의 수 K가 주어진다. (1 ≤ N, M, K ≤ 90) \
        다음 K개의 줄에 배가 오가는 두 섬의 번호가 주어진다. 섬의 번호는 90 이하의 자연수이다.";
    assert_eq!(
        korean("우표를 모은다.", input, "8 4 3\n1 2\n4 2\n3 1"),
        "N M K : 1..90\nrepeat K\n  a b : 1..M\n"
    );
    // This line is not "in the same format" as the first.
    let input = "첫째 줄에 N과 M이 주어진다. (1 ≤ N ≤ 90, 1 ≤ M ≤ 700) \
        다음 M개의 줄에 편지가 A B와 같은 형식으로 주어진다. A번 학생이 B번 학생에게 보낸 것이다.";
    assert_eq!(
        korean("N명의 학생이 있다.", input, "4 3\n1 2\n4 2\n3 1"),
        "N M : N in 1..90, M in 1..700\nrepeat M\n  A B : 1..N\n"
    );
}

#[test]
fn korean_promises_about_cells() {
    let grid = |promise: &str| {
        let input = format!(
            "첫째 줄에 밭의 크기 N(2 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 밭의 상태가 주어진다. \
             0은 흙, 1은 바위, 2는 우물이다. {promise}"
        );
        let format = korean("밭을 간다.", &input, "3\n0 1 2\n1 0 1\n2 1 0");
        format.lines().skip(3).collect::<Vec<_>>().join("\n")
    };
    for (promise, stated) in [
        ("우물의 개수는 1 이상 N 이하이다.", "where count(a, 2) >= 1, count(a, 2) <= N"),
        ("바위는 적어도 하나 있다.", "where count(a, 1) >= 1"),
        ("(1, 1)과 (N, N)은 항상 흙이다.", "where a[1][1] == 0, a[N][N] == 0"),
        ("오른쪽 아래 칸은 바위가 아니다.", "where a[N][N] != 1"),
        ("대각선은 항상 0이다.", "where for j in 1..N : a[j][j] == 0"),
        ("우물은 바위 옆에 적어도 하나 있다.", "# unread: 우물은 바위 옆에 적어도 하나 있다."),
    ] {
        assert_eq!(grid(promise), stated);
    }
}

#[test]
fn the_only_range_of_a_story_goes_to_the_only_line_without_one() {
    let input = "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 뽑은 수가 N개 주어진다.";
    let told = |most: &str| {
        korean(&format!("통에서 1 이상 {most} 이하의 정수를 뽑는다."), input, "3\n14 25 7")
    };
    assert_eq!(told("45"), "N : 1..9\na[N] : 1..45\n");
    // So far above the samples, it may be the limit of something else.
    assert_eq!(told("7000"), "N : 1..9\na[N] : 1..7000\n# guessed: a\n");
}

#[test]
fn each_clause_of_a_chinese_sentence_is_read_by_itself() {
    let with = |more: &str| {
        let [format, ..] = read(
            format!(
                "题目描述\n渡口有车。\n\n输入格式\n第一行一个整数 n。\n\
                 接下来 n 行，每行一个字符串和一个整数，分别表示车牌和载重。\n\n输出格式\n一个整数。\n\n\
                 输入 #1\n\n2\nab 12\ncde 60\n输出 #1\n\n9\n说明/提示\n\
                 对于 100% 的数据，1≤n≤9，车牌仅含小写字母，车牌长度不超过 7，0≤载重≤80。\n{more}\n"
            )
            .as_bytes(),
        );
        format
    };
    let format = "n : 1..9\nrepeat n\n  s a : s in [a-z]{1,7}, a in 0..80\n";
    assert_eq!(with("注意不保证载重递增。"), format);
    assert_eq!(
        with("数据保证，第一辆车先上船。"),
        format!("{format}# unread: 数据保证,第一辆车先上船。\n")
    );
}

#[test]
fn a_chinese_output_that_the_program_makes_up_has_many_answers() {
    for output in [
        "输出一行，表示你找到的字符串。",
        "第一行输出操作次数 k，你不需要使 k 最小。接下来 k 行，每行一个整数。",
        "输出所有渡船的编号，顺序可以任意。",
    ] {
        let statement = CHINESE.replace("对于每个询问，输出一行一个整数。", output);
        assert!(read(statement.as_bytes())[1].contains("answers = \"many\""), "{output}");
    }
}

#[test]
fn usaco_counts_lines_by_long_names_and_writes_points_as_one_word() {
    let statement = "There are NG (1 <= NG <= 50) goats of weight W_i (1 <= W_i <= 9) and a post at \
        (-9 <= px <= 9; -9 <= py <= 9).\n\nINPUT FORMAT:\n\n* Line 1: Three integers: NG, px, py\n\n\
        * Lines 2, ..., NG+1: Line i+1 contains a single integer: W_i\n\n\
        SAMPLE INPUT:\n\n2 2 3\n3\n4\n\nOUTPUT FORMAT:\n\n* Line 1: The total.\n\nSAMPLE OUTPUT:\n\n7\n";
    let lines = "NG px py : NG in 1..50, px py in -9..9\nrepeat NG\n  W : 1..9\n";
    assert_eq!(read(statement.as_bytes())[0], lines);
}
