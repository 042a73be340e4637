//! Which of Programmers' wordings are read, which are passed over, and which stay marked.

use super::made;
use crate::support::Desk;

const NUMBERS: &str = "1 ≤ nums의 길이 ≤ 9\n0 ≤ nums의 원소 ≤ 9";
const PAIRS: &str =
    "1 ≤ rows의 길이 ≤ 9\nrows의 원소는 [a, b] 형태입니다.\n1 ≤ a, b ≤ rows의 길이 + 1";
const WORDS: &str =
    "1 ≤ s의 길이 ≤ 9\n1 ≤ t의 길이 ≤ 9\ns와 t는 알파벳 소문자와 숫자로만 이루어져 있습니다.";

fn inferred(story: &str, constraints: &str, table: &str) -> String {
    let statement = format!("문제 설명\n{story}\n제한사항\n{constraints}\n입출력 예\n{table}\n");
    made(&Desk::new(), statement).1
}

/// The format for one more sentence after some bounds.
fn with(bounds: &str, sentence: &str) -> String {
    let table = match bounds {
        NUMBERS => "nums\tresult\n[0, 0, 4]\t[1]",
        PAIRS => "rows\tresult\n[[1, 2], [1, 3], [3, 4]]\t1",
        _ => "s\tt\tresult\n\"ab1\"\t\"cd\"\t1",
    };
    inferred("점수를 구해 주세요.", &format!("{bounds}\n{sentence}"), table)
}

fn is_marked(format: &str) -> bool {
    format.contains("# unread") || format.contains("# guessed")
}

fn states(format: &str, part: &str) {
    assert!(format.contains(part) && !is_marked(format), "{part}\n{format}");
}

#[test]
fn promises_that_the_language_can_state_are_read() {
    for (bounds, sentence, part) in [
        (NUMBERS, "0을 제외한 값은 중복되지 않습니다.", "nums[i] == 0 or nums[i] != nums[j]"),
        (NUMBERS, "반환할 배열의 길이가 1 이상인 경우만 주어집니다.", "answer != \"[]\""),
        (PAIRS, "답이 -1인 경우는 없습니다.", "answer != -1"),
        (PAIRS, "점은 모두 다릅니다.", "distinct(a, b)"),
        (PAIRS, "선후 관계에는 모순이 없습니다.", "dag(a, b)"),
        (PAIRS, "모든 구간의 길이는 1 이상입니다.", "abs(b - a) >= 1"),
        (PAIRS, "두 섬 사이의 뱃길은 하나만 존재합니다.", "simple(a, b)"),
        (PAIRS, "하나의 이진 트리 구조로 주어집니다.", "count(a, a[i]) <= 2"),
        (PAIRS, "제자리에 머물 수 없으므로 a ≠ b 입니다.", "a != b"),
        (WORDS, "t에 있는 글자는 s에 등장하지 않습니다.", "t[j] != s[jj]"),
        (WORDS, "s는 숫자를 하나 이상 포함합니다.", "count(s, \"9\") >= 1"),
    ] {
        states(&with(bounds, sentence), part);
    }
}

#[test]
fn a_sentence_that_only_explains_leaves_no_mark() {
    for sentence in [
        "nums[i]는 i번 약을 먹으면 증가하는 체력입니다.",
        "nums[i]는 20 - i 번 선반에 놓인 책의 권수입니다.",
        "예를 들어 nums의 길이가 3이라면 합은 0 이상 27 이하입니다. (9 x 3 = 27)",
        "주사위가 6이면, 말을 모두 거두고 처음부터 한다는 뜻입니다.",
        "nums에는 점수가 [1번 선수, 2번 선수 …] 순서로 담겨 있습니다.",
        "모든 주문은 차례대로 진행됩니다.",
    ] {
        let format = with(NUMBERS, sentence);
        assert!(!is_marked(&format), "{format}");
    }
}

#[test]
fn a_promise_in_like_words_stays_marked() {
    for sentence in [
        "nums는 증가하는 수열의 일부입니다.",
        "가운데 칸의 nums[i] 값은 0입니다.",
        "당첨 제비는 1개입니다.",
        "입력은 앞의 합 < 뒤의 합을 만족해야 합니다.",
        "nums에는 서로 다른 점수가 [1번 선수, 2번 선수] 순서로 담겨 있습니다.",
    ] {
        let format = with(NUMBERS, sentence);
        assert!(format.contains("# unread"), "{sentence}\n{format}");
    }
}

#[test]
fn things_that_are_numbered_bound_the_ends_of_edges() {
    let bounds = "2 ≤ n ≤ 50\n1 ≤ ways의 길이 ≤ 99\nways의 원소는 [a, b] 형태입니다.";
    let giving = "섬의 수 n과 연결 정보를 담은 배열 ways가 주어집니다.";
    let format = |numbering: &str, ways: &str| {
        let table = format!("n\tways\tresult\n5\t{ways}\t1");
        inferred(&format!("{numbering} {giving}"), bounds, &table)
    };
    let from_one = "섬에는 1번부터 n번까지 번호가 있습니다.";
    states(&format(from_one, "[[1, 2], [5, 3]]"), "a b : 1..n");
    states(&format("섬의 번호는 0부터 n-1까지입니다.", "[[0, 2], [4, 3]]"), "a b : 0..n-1");
    assert!(is_marked(&format("", "[[1, 2], [5, 3]]")));
    assert!(is_marked(&format(from_one, "[[1, 2], [7, 3]]")));
}

#[test]
fn a_story_may_call_the_values_of_a_list_different() {
    let story = "손님이 고른 서로 다른 좌석들을 나타내는 정수 배열 nums가 주어집니다.";
    states(&inferred(story, NUMBERS, "nums\tresult\n[1, 2, 4]\t1"), "distinct(nums)");
}

#[test]
fn the_sides_of_a_grid_are_read() {
    let cells = "board의 원소는 0 또는 1입니다.";
    let table = "board\tresult\n[[0, 1], [1, 1]]\t1";
    let square = format!("board의 크기는 \"2 x 2\" 이상 \"8 x 8\" 이하입니다.\n{cells}");
    let square = square.replace("board의 크기는", "board는 2차원 배열로 크기는");
    states(&inferred("셉니다.", &square, table), "repeat board_len\n  board[board_len]");
    let fixed = format!("1 ≤ board의 길이 ≤ 8\n열의 수는 2개입니다.\n{cells}");
    states(&inferred("셉니다.", &fixed, table), "board[2]");

    let story = "빈 땅은 \".\", 나무가 있는 칸은 \"T\"로 나타냅니다.";
    let bounds = "1 ≤ h, w ≤ 9\nfield는 길이가 w인 문자열 h개의 배열입니다.\n\
                  field의 원소는 \".\"과 \"T\"로만 이루어져 있습니다.\n숲에는 하나 이상의 나무가 있습니다.";
    let format = inferred(story, bounds, "h\tw\tfield\tresult\n2\t3\t[\".T.\", \"...\"]\t1");
    states(&format, "repeat h\n  field : [.T]{w}\nwhere count(field, \"T\") >= 1");
}

#[test]
fn a_column_is_found_by_most_of_its_label() {
    let bounds = "1 ≤ visits의 길이 ≤ 9\nvisits의 각 행은 [손님이 들어온 시점, 식사 시간] 입니다.\n\
                  손님이 들어온 시각은 0 이상 700 이하입니다.\n식사 시간은 1 이상 60 이하입니다.";
    let format = inferred("셉니다.", bounds, "visits\tresult\n[[0, 3], [4, 9], [5, 1]]\t1");
    states(&format, "visits_0 in 0..700");
}

#[test]
fn single_values_are_related() {
    let bounds = "0 ≤ lo < hi ≤ 9\n0 ≤ v ≤ 9\nv는 lo ~ hi 범위 밖입니다.";
    states(&inferred("셉니다.", bounds, "lo\thi\tv\tresult\n1\t3\t7\t1"), "v < lo or v > hi");
    let bounds = "n은 22 이상 212 이하이며, 2의 거듭제곱입니다.";
    states(&inferred("셉니다.", bounds, "n\tresult\n8\t1"), "n : 4..4096");
}

/// The format of a list of texts, after its length.
fn with_form(sentences: &str, example: &str) -> String {
    let constraints = format!("1 ≤ steps의 길이 ≤ 9\n{sentences}");
    inferred("점수를 구해 주세요.", &constraints, &format!("steps\tresult\n{example}\t1"))
}

const STEPS: &str = "steps의 각 원소는 \"side far\" 형식입니다.\nside는 L, R 중 하나입니다.";

#[test]
fn a_template_whose_parts_are_all_known_is_a_pattern() {
    let format = with_form(&format!("{STEPS}\n3 ≤ far ≤ 25"), r#"["L 3", "R 12"]"#);
    states(&format, "steps : /(L|R) ([3-9]|1[0-9]|2[0-5])/");

    let commands = "steps의 원소는 \"PUT w\", \"POP\" 중 하나입니다.\n\
        w는 영어 소문자로 구성된 길이 1 이상 4 이하인 문자열입니다.";
    states(&with_form(commands, r#"["PUT ab", "POP"]"#), "/(PUT [a-z]{1,4}|POP)/");

    let dates = "steps의 원소는 \"MM/DD\" 꼴입니다.\n1 ≤ MM ≤ 6\n1 ≤ DD ≤ 19";
    states(&with_form(dates, r#"["01/15"]"#), r"/0[1-6]\/(0[1-9]|1[0-9])/");
}

#[test]
fn a_form_stays_marked_unless_all_that_is_said_of_it_is_stated() {
    for more in [
        "",
        "1 ≤ far ≤ 9",
        "3 ≤ far ≤ 25\nfar는 점점 늘어납니다.",
        "far는 3 이상 25 이하인 3의 배수입니다.",
        "3 ≤ far ≤ 25\n같은 side가 세 번 이어지는 경우는 없습니다.",
    ] {
        let format = with_form(&format!("{STEPS}\n{more}"), r#"["L 3", "R 12"]"#);
        assert!(format.contains("# unread"), "{more}\n{format}");
    }
}

#[test]
fn a_formula_has_a_pattern_and_keeps_its_length() {
    let constraints = "calc는 올바른 수식입니다.\n연산자는 +, * 중 하나입니다.\n\
        calc에 있는 숫자는 1 이상 9 이하입니다.\n5 ≤ calc의 길이 ≤ 40";
    let format = inferred("값을 구해 주세요.", constraints, "calc\tresult\n\"1 + 2 * 3\"\t7");
    states(&format, r"calc : /[1-9]( (\+|\*) [1-9])+/, len(calc) <= 40");
}

#[test]
fn letters_that_a_pattern_exceeds_stay_marked() {
    let sentences = "steps의 원소는 \"a-b\" 형태입니다.\n0 ≤ a, b ≤ 9\n\
        steps의 원소는 \"0\", \"1\", \"-\"로만 이루어져 있습니다.";
    let format = with_form(sentences, r#"["0-1"]"#);
    assert!(format.contains("/[0-9]-[0-9]/") && format.contains("# unread"), "{format}");
}

#[test]
fn promises_about_neighbours_and_the_start_of_a_text_are_read() {
    for (bounds, sentence, part) in [
        (WORDS, "s는 알파벳으로 시작합니다.", "ord(s[1]) >= 97"),
        (WORDS, "\"zz\"는 t의 맨 앞에 올 수 없습니다.", "!= \"zz\""),
    ] {
        states(&with(bounds, sentence), part);
    }
    let sentences = format!("{NUMBERS}\nnums의 이웃한 두 값은 서로 다릅니다.");
    let format = inferred("점수를 구해 주세요.", &sentences, "nums\tresult\n[1, 2, 1]\t1");
    states(&format, "nums[j] != nums[j-1]");
}

#[test]
fn promises_that_sound_like_explanations_are_marked() {
    for (bounds, sentence) in [
        (NUMBERS, "nums는 작은 수부터 차례로 담겨 있습니다."),
        (NUMBERS, "최빈값은 1개라고 가정합니다."),
        (NUMBERS, "nums의 원소의 합은 둘로 나누어 떨어집니다."),
        (NUMBERS, "정답은 유일합니다."),
        (WORDS, "s는 숫자로 끝납니다."),
        (WORDS, "s의 첫 글자는 알파벳입니다."),
    ] {
        let format = with(bounds, sentence);
        assert!(format.contains("# unread"), "{sentence}\n{format}");
    }
}
