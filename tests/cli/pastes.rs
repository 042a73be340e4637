//! What `init --statement` stores of a paste: its samples, its settings, and marks for the unknown.

use crate::support::*;

struct Made {
    desk: Desk,
    said: String,
}

impl Made {
    fn of(paste: &str) -> Self {
        let desk = Desk::new();
        let ran = desk.pipe("init p --statement -", paste).exits(0);
        Self { said: ran.stdout + &ran.stderr, desk }
    }

    fn setting(&self, key: &str) -> Option<String> {
        let settings: toml::Table = self.desk.read("p/problem.toml").parse().unwrap();
        settings.get(key).map(|value| value.as_str().map_or(value.to_string(), str::to_owned))
    }

    /// The inputs and the answers in turn, all of them certain.
    #[track_caller]
    fn has_samples(self, expected: &[&str]) -> Self {
        let files = self.desk.files("p/samples").into_values();
        assert_eq!(Vec::from_iter(files.map(|it| String::from_utf8(it).unwrap())), expected);
        assert_eq!(self.setting("unconfirmed-samples"), None);
        self
    }
}

fn atcoder(output: &str, samples: &[(&str, &str)]) -> String {
    let head = "B - Jars Editorial /\nTime Limit: 2 sec / Memory Limit: 1024 MB\nConstraints\n1≤N≤100\n\
                Input\nInput is given from Standard Input in the following format:\n\nN\nOutput";
    let sample = |((input, shown), number): (&(&str, &str), usize)| {
        format!("Sample Input {number} \nCopy\n{input}\nSample Output {number} \nCopy\n{shown}\n")
    };
    format!("{head}\n{output}\n\n{}", samples.iter().zip(1..).map(sample).collect::<String>())
}

fn codeforces(story: &str, input: &str, output: &str, sample: (&str, &str)) -> String {
    format!(
        "C. Jars\ntime limit per test1 second\nmemory limit per test256 megabytes\n{story}\n\nInput\n{input}\n\n\
         Output\n{output}\n\nExample\nInputCopy\n{}\nOutputCopy\n{}\n",
        sample.0, sample.1
    )
}

const ONE_NUMBER: &str = "The only line contains an integer n (1 ≤ n ≤ 50).";
const A_LIST: &str = "The first line contains an integer n (1 ≤ n ≤ 50). \
                      The second line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ 90).";

#[test]
fn an_explanation_is_no_part_of_the_answer_however_it_starts() {
    for explanation in [
        "The two jars hold seven beans.",
        "3 and 4 make 7.",
        "3+4=7",
        "(3,4) → (7)\nso one jar is left.",
        "3\n+\n4\n beans are in the jar.",
        "\nLanguage\nC++ 20",
    ] {
        let paste =
            atcoder("Print the total.", &[("2", &format!("7\n{explanation}\n")), ("1", "5")]);
        Made::of(&paste).has_samples(&["2\n", "7\n", "1\n", "5\n"]);
    }
}

#[test]
fn line_ends_and_trailing_spaces_change_nothing() {
    let paste = atcoder("Print N lines.", &[("2", "1 2\n3\nTwo jars are filled.")]);
    let made = Made::of(&paste.replace('\n', " \r\n")).has_samples(&["2\n", "1 2\n3\n"]);
    assert_eq!(made.setting("name").unwrap(), "B - Jars");
    assert_eq!(made.setting("judge").unwrap(), "atcoder");
}

#[test]
fn an_answer_may_be_empty_or_prose() {
    let empty = [("1", ""), ("2", "\nThere is nothing to print."), ("3", "1")];
    Made::of(&atcoder("Print each divisor on a line.", &empty))
        .has_samples(&["1\n", "", "2\n", "", "3\n", "1\n"]);
    let greeting = [("1", "Hello World!\nThe jar greets its owner.")];
    Made::of(&atcoder("Print Hello World!", &greeting)).has_samples(&["1\n", "Hello World!\n"]);
    let cases = "Case #1: no such path.\nCase #2: it is 4 steps long.\n";
    Made::of(&atcoder(
        "Print a line for each case.",
        &[("2", &format!("{cases}The first maze is shut."))],
    ))
    .has_samples(&["2\n", cases]);
}

#[test]
fn an_end_that_cannot_be_told_is_a_doubt_until_the_file_is_edited() {
    let shown = "One jar stood on the shelf.\nIt fell in the night.";
    let made = Made::of(&atcoder("Print the lines of the song.", &[("1", shown)]));
    assert!(made.said.contains("could not tell where samples/1.out ends"), "{}", made.said);
    let test = "test --run 'echo One jar stood on the shelf.'";
    made.desk.run_in("p", test).exits(2).says("UNSURE");
    made.desk.write("p/samples/1.out", "No jar.\n").run_in("p", test).exits(1);
}

#[test]
fn blank_lines_tags_and_words_that_look_like_headings_are_data() {
    let input = "2\n\nprint\n<b>&lt;\n\nNote";
    let paste =
        codeforces("Run it.", "Commands follow.", "Print the log.", (input, "1\n\nProblem 2"));
    Made::of(&format!("{paste}\nCodeforces (c) Copyright 2010-2030\nServer time: noon\n"))
        .has_samples(&[&format!("{input}\n"), "1\n\nProblem 2\n"]);
}

#[test]
fn a_figure_that_is_labelled_as_an_answer_is_none() {
    let blocks = [
        ("input1", "1"),
        ("output1", "2"),
        ("output1", "#.#"),
        ("input2", "3"),
        ("output2", "<i>"),
    ];
    let blocks = blocks.map(|(label, text)| format!("```{label}\n{text}\n```\n\n")).concat();
    let made = Made::of(&format!("## Input\n{ONE_NUMBER}\n## Output\nPrint it.\n\n{blocks}"))
        .has_samples(&["1\n", "2\n", "3\n", "<i>\n"]);
    assert_eq!(made.setting("judge").unwrap(), "none");
    assert!(made.said.contains("judge = \"none\""), "{}", made.said);
}

#[test]
fn each_judge_is_known_by_its_wording() {
    let boj = "시간 제한\t메모리 제한\t제출\t정답\t맞힌 사람\t정답 비율\n1 초 (추가 시간 없음)\t256 MB\t9\t5\t5\t55%\n\
               입력\n첫째 줄에 N이 주어진다. (1 ≤ N ≤ 50)\n출력\n답을 출력한다.\n예제 입력 1  복사\n2\n예제 출력 1  복사\n4\n\
               두 병을 합치면 4개이다.\n\n출처\nUSACO 2030\n";
    let made = Made::of(boj).has_samples(&["2\n", "4\n"]);
    assert_eq!((made.setting("name"), made.setting("judge").unwrap()), (None, "boj".to_owned()));
    assert!(made.setting("languages").unwrap().contains("time-factor = 1"));
    let usaco = format!(
        "Stack the hay.\nINPUT FORMAT (file hay.in):\n{ONE_NUMBER}\nOUTPUT FORMAT (file hay.out):\nPrint the height.\n\
         SAMPLE INPUT:\n2\nSAMPLE OUTPUT:\n4\n2 bales are 4 feet high.\n\nProblem credits: A. Farmer\n"
    );
    let made = Made::of(&usaco).has_samples(&["2\n", "4\n"]);
    let keys = ["judge", "input-file", "output-file"].map(|key| made.setting(key).unwrap());
    assert_eq!(keys, ["usaco", "hay.in", "hay.out"]);
    let sections = format!("Input\n{A_LIST}\nOutput\nPrint one integer.\n");
    for (judge, paste) in [
        (
            "cses",
            format!(
                "Time limit: 1.00 s\n{sections}Example\nInput:\n\n2\n3 4\nOutput:\n\n7\nExplanation: 3+4.\n"
            ),
        ),
        ("kattis", format!("{sections}Sample Input 1\tSample Output 1\n2\n3 4\n7\n")),
    ] {
        assert_eq!(
            Made::of(&paste).has_samples(&["2\n3 4\n", "7\n"]).setting("judge").unwrap(),
            judge
        );
    }
    let old = codeforces(
        "input\ninput.txt\noutput\noutput.txt\nFill it.",
        ONE_NUMBER,
        "Print it.",
        ("1", "1"),
    );
    let made = Made::of(&old).has_samples(&["1\n", "1\n"]);
    let keys = ["judge", "input-file", "output-file"].map(|key| made.setting(key).unwrap());
    assert_eq!(keys, ["codeforces", "input.txt", "output.txt"]);
    made.desk.pipe("init q --statement - --judge luogu", &old).exits(0);
    assert!(made.desk.read("q/problem.toml").contains("judge = \"luogu\""));
}

#[test]
fn a_dialogue_is_an_example_and_no_test() {
    let paste = |sample| codeforces("This is an interactive problem.", ONE_NUMBER, "Ask.", sample);
    let made = Made::of(&paste(("8\n\nyes\n\nno", "\n? 4\n\n? 6\n\n! 5")))
        .has_samples(&["<8\n>? 4\n<yes\n>? 6\n<no\n>! 5\n"]);
    assert_eq!(made.setting("interactive").unwrap(), "true");
    let ran = made.desk.run_in("p", "test --run 'echo 1'").exits(2).says("interactor");
    assert!(!ran.stderr.contains("1.interaction"), "{}", ran.stderr);
    let made = Made::of(&paste(("8\nyes", "? 4\n! 5")));
    assert!(made.said.contains("`interactor`") && !made.desk.path("p/samples").exists());
    assert!(made.desk.read("p/dialogue-1.txt").contains("? 4\n! 5\n"));
    let page = "<html><h2>Interaction</h2><table><tr><th>Read</th><th>Sample Interaction 1</th><th>Write</th></tr></table>\
                <div class=\"sampleinteractionwrite\"><pre>\n5\n</pre></div><div class=\"sampleinteractionread\"><pre>low\nend</pre></div>";
    Made::of(page).has_samples(&[">5\n<low\n<end\n"]);
    let denied =
        codeforces("This is not an interactive problem.", ONE_NUMBER, "Print it.", ("1", "1"));
    assert_eq!(Made::of(&denied).setting("interactive"), None);
}

#[test]
fn several_answers_are_told_by_what_is_to_be_printed() {
    for (story, output, has_several) in [
        ("", "Print a permutation of length n such that no two neighbours differ by 1.", true),
        ("", "Print the number of moves k. Then print k lines, each with two jars.", true),
        (
            "",
            "If it is impossible, print NO. Otherwise print YES, followed by the jars to open.",
            true,
        ),
        ("", "If it is possible to mix them, print n integers. If not, print -1.", true),
        ("Construct a row of jars with no equal neighbours.", "Print n integers.", true),
        ("", "가능한 배치가 여러 가지라면 그중 하나를 출력한다.", true),
        ("", "Print two integers l and r (1 ≤ l ≤ r ≤ n), the jars to swap.", true),
        ("", "Print the least number of moves, and the moves. They need not be unique.", true),
        ("", "Print n numbers: a suitable order of the jars.", true),
        ("", "Print two different positions of equal jars.", true),
        ("", "바로 이전 순열을 출력한다.", false),
        ("Choose some jars.", "Print n integers: the greatest load after each swap.", false),
        ("Pour any number of times in any order.", "Print the least number of jars.", false),
        (
            "",
            "Print the shortest row. If there are several answers, print the smallest one.",
            false,
        ),
        ("", "Print YES if there is a way, and NO otherwise. You may print it in any case.", false),
    ] {
        let made = Made::of(&codeforces(story, ONE_NUMBER, output, ("2", "1")));
        assert_eq!(made.setting("answers").is_some(), has_several, "{story} {output}");
    }
}

#[test]
fn a_tolerance_and_letter_case_are_read() {
    for (output, tolerance, ignores_case) in [
        ("Any answer whose error does not exceed 10−6\n is accepted.", Some(1e-6), false),
        ("The absolute error must be at most \n10\n−\n9\n.", Some(1e-9), false),
        ("Print it with at least 4 digits after the decimal point.", Some(1e-4), false),
        ("In any case the output must end with a newline.", None, false),
        ("You can print each letter in any case.", None, true),
    ] {
        let made = Made::of(&codeforces("", ONE_NUMBER, output, ("2", "0.5")));
        assert_eq!(made.setting("tolerance").map(|it| it.parse().unwrap()), tolerance, "{output}");
        assert_eq!(made.setting("ignore-case").is_some(), ignores_case, "{output}");
        assert_eq!(made.setting("answers"), None, "{output}");
    }
}

fn format_of(story: &str, input: &str, sample: &str) -> String {
    let paste = codeforces(story, input, "Print it.", (sample, "1"));
    Desk::new().pipe("infer -", paste).exits(0).stdout
}

const LIST_FORMAT: &str = "n : 1..50\na[n] : 1..90\n";

#[test]
fn what_is_denied_or_said_of_something_else_never_narrows_the_format() {
    for (sentence, is_unread) in [
        ("The a_i need not be distinct.", false),
        ("Unlike in the easy version, where all a_i are distinct, values may repeat here.", true),
        ("The a_i are not all distinct or tidy.", true),
        ("The product of all a_i is odd.", true),
        ("Use a 64-bit integer type to avoid overflow.", false),
        ("The numbers are space-separated.", false),
    ] {
        let unread = if is_unread { format!("# unread: {sentence}\n") } else { String::new() };
        let format = format_of("", &format!("{A_LIST} {sentence}"), "3\n1 3 5");
        assert_eq!(format, format!("{LIST_FORMAT}{unread}"));
    }
}

#[test]
fn a_promise_counts_wherever_the_story_has_it() {
    let story = "The old potter walked down to the river and back again.\n".repeat(300);
    let read = format_of(&format!("{story}It is guaranteed that n is odd."), A_LIST, "3\n1 3 5");
    assert_eq!(read, LIST_FORMAT.replace("50", "50, n % 2 == 1"));
    let guessed = LIST_FORMAT.replace("90", "90, distinct(a)\n# guessed: distinct(a)");
    for (promise, read) in [
        ("It is guaranteed that the lids fit.", LIST_FORMAT),
        ("She has n distinct jars.", &guessed),
    ] {
        let format = format_of(&format!("{story}{promise}"), A_LIST, "3\n1 3 5");
        assert_eq!(format, format!("{read}# unread: {promise}\n"));
    }
}

#[test]
fn a_flattened_power_is_restored_or_marked() {
    for (bounds, format) in [
        ("(1≤n≤106, 1≤m≤103)", "n m : n in 1..1e6, m in 1..1000\n"),
        ("(1≤n≤2⋅105\n, 1≤m≤10**9\n)", "n m : n in 1..2e5, m in 1..1e9\n"),
        ("in the range [1,109]", "n m : 1..1e9\n# guessed: 10^9 and not 109\n"),
        ("(1≤n≤10^6, 1≤m≤105)", "n m : n in 1..1e6, m in 1..105\n# guessed: 105 and not 10^5\n"),
    ] {
        assert_eq!(
            format_of("", &format!("The line has two integers n and m {bounds}."), "1 2"),
            format
        );
    }
    let doubled = format_of("", "The line has an integer nn (1≤n≤2⋅1051≤n≤2⋅105).", "3");
    assert_eq!(doubled, "n : 1..2e5\n");
    let halved = format_of("", "The line has an integer n (1≤n≤2⋅1051≤n≤2⋅10).", "3");
    assert!(halved.contains("pasted twice"), "{halved}");
}

#[test]
fn samples_that_markdown_left_escaped_are_stored_as_they_show() {
    let paste = "## Input\n<p>The line has a string s (1 &le; |s| &le; 9) of `&lt;` and `&gt;`, where a<b.</p>\n\
                 ## Output\n<p>Print it.</p>\n```input1\n&lt;&gt;\n```\n```output1\n&gt;\n```\n";
    Made::of(paste).has_samples(&["<>\n", ">\n"]);
}

#[test]
fn a_promise_is_stated_in_full_or_its_guess_is_marked() {
    let count = "The first line has an integer n (1 ≤ n ≤ 50)";
    for (input, sample, format) in [
        (
            ". Each of the next n lines has n integers a_{i,j} (1 ≤ a_{i,j} ≤ 9000). All a_{i,j} are distinct.",
            "2\n1 2\n3 4",
            "repeat n\n  a[n] : 1..9000\nwhere distinct(a)\n",
        ),
        (
            ". Each of the next n lines has integers x_i and y_i (1 ≤ x_i, y_i ≤ 900). All 2n numbers are distinct.",
            "2\n1 2\n3 4",
            "repeat n\n  x y : 1..900\nwhere distinct(x), distinct(y), y not in x\n",
        ),
        (
            ". The second line has a string s of length 2. The string s contains one `L` and one `R`.",
            "7\nRL",
            "s : [LR]{2}, count(s, \"L\") == 1, count(s, \"R\") == 1\n",
        ),
        (
            ", the length of the string. The second line has a string of lowercase letters.",
            "3\nabc",
            "s : [a-z]{n}\n",
        ),
        (". The second line has n integers h1,h2,…,hn (1≤hi≤90).", "3\n4 8 5", "h[n] : 1..90\n"),
        (". The second line has n integers.", "4\n2 4 4 1", "a[n] : 1..n  # guessed: a\n"),
    ] {
        let inferred = format_of("", &format!("{count}{input}"), sample);
        assert!(inferred.starts_with(&format!("n : 1..50\n{format}")), "{inferred}");
    }
}

#[test]
fn a_time_limit_that_is_not_found_is_a_doubt() {
    let desk = Desk::new();
    let statement = "Input\nOne integer n (1 ≤ n ≤ 9).\nOutput\nPrint n.\nSample Input 1\n3\nSample Output 1\n3\n";
    desk.write("statement.txt", statement).run("init p --statement statement.txt").exits(0);
    let settings = desk.read("p/problem.toml");
    assert!(settings.contains("time-limit = 2  # guessed\n"), "{settings}");
    desk.script("slow.sh", "while :; do :; done").script("wrong.sh", "echo 4");
    desk.write("p/problem.toml", settings.replace("= 2 ", "= 0.1 "));
    desk.run("test slow.sh --problem p").exits(2).says("UNSURE").says("0.1 s is a guess");
    desk.run("test wrong.sh --problem p").exits(1).says("WA");
    desk.run("test slow.sh --problem p --time-limit 0.1").exits(1).says("TLE");
    desk.write("p/problem.toml", settings.replace("2  # guessed", "0.1"));
    desk.run("test slow.sh --problem p").exits(1).says("TLE");
}
