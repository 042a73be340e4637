//! How a statement's subtasks are read into `problem.toml`.

use crate::reading::prose;
use crate::support::*;

/// The subtasks in the `problem.toml` that `init` writes, as `points: where`, and all its text.
fn subtasks(section: &str) -> (Vec<String>, String) {
    let input = "The first line holds integers N and K (1 ≤ N ≤ 1000, 0 ≤ K ≤ N). \
        The second line holds N integers A_1, ..., A_N (1 ≤ A_i ≤ 500).";
    let desk = Desk::new();
    desk.write("pasted.md", format!("{}\n{section}\n", prose(input, "2 1\n400 7")));
    desk.run("init p --statement pasted.md").exits(0);
    assert_eq!(desk.read("p/input.format"), "N K : N in 1..1000, K in 0..N\nA[N] : 1..500\n");
    desk.run_in("p", "validate samples").exits(0);
    let text = desk.read("p/problem.toml");
    let settings: toml::Table = text.parse().unwrap();
    let tables = settings.get("subtasks").and_then(|it| it.as_array()).into_iter().flatten();
    let row = |it: &toml::Value| {
        format!("{}: {}", it["points"], it.get("where").map_or("", |it| it.as_str().unwrap()))
    };
    (tables.map(row).collect(), text)
}

#[test]
fn subtasks_are_written_as_each_judge_lists_them() {
    let thirds = ["20: N <= 10, K == 0", "30: distinct(A)", "50: "];
    for section in [
        "Scoring\nGroup\tPoints\tConstraints\n1\t20\t1 ≤ N ≤ 10, K = 0\n2\t30\tAll A_i are distinct.\n3\t50\tNo further constraints",
        "서브태스크\n번호\t배점\t제한\n1\t20\t\nN ≤ 10, K = 0\n\n2\t30\t\nA_i는 서로 다르다.\n\n3\t50\t\n추가 제약 조건 없음.",
        "Subtasks\n- (20 Points): N ≤ 10 and K = 0.\n- (30 Points): A_i ≠ A_j for i ≠ j.\n- (50 Points): No additional constraints.",
        "Scoring\nIn 20% of the test cases, N ≤ 10 and K = 0.\nIn 50% of the test cases, all A_i are distinct.",
    ] {
        assert_eq!(subtasks(section).0, thirds, "{section}");
    }
    let of_tests =
        "SCORING:\nInputs 2-4: N ≤ 10\nInput 5: K = 0\nInputs 6-11: No additional constraints.";
    assert_eq!(subtasks(of_tests).0, ["3: N <= 10", "1: K == 0", "6: "]);
}

#[test]
fn a_subtask_that_is_half_understood_is_only_a_comment() {
    let (written, text) =
        subtasks("Scoring\n1\t40\tN ≤ 10 and no pebble is lonely.\n2\t60\tNo further constraints");
    assert_eq!(written, ["60: "]);
    assert!(text.contains("# unread: N <= 10 and no pebble is lonely.\n# [[subtasks]]\n# name = \"1\"\n# points = 40\n"), "{text}");
}
