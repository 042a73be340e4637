//! What counts as a function's result, and how two are compared.

use super::{LIST, all_pass, function, made};
use crate::support::{Desk, lacks};

#[test]
fn a_counterexample_is_shown_as_arguments_and_order_may_be_free() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = function("solution(nums, k)", LIST, &[("2\n3 1\n0\n", "[3, 1]\n")]);
    desk.write("right.py", "def solution(a, k):\n    return [x for x in a if x >= k]\n");
    desk.write("wrong.py", "def solution(a, k):\n    return [x for x in a if x > k]\n");
    desk.write("sorts.py", "def solution(a, k):\n    return sorted(x for x in a if x >= k)\n");
    desk.write("whole.py", "input()\na = input().split()\nk = int(input())\nprint([int(x) for x in a if int(x) >= k])\n");
    let stress = |rest: &str| desk.run(&format!("stress --seed 1 --cases 40 --time 120 {rest}"));
    stress("wrong.py --reference right.py").exits(1).says("Arguments (nums, k):\n  [0]\n  0\n");
    stress("right.py --reference whole.py").exits(0);
    stress("right.py --reference whole.py --reference wrong.py")
        .exits(0)
        .says("the reference wrong.py, against whole.py and right.py.\nArguments (nums, k):");
    desk.run("test sorts.py").exits(1).says("at [0]: expected 3, but got 1");
    desk.write("problem.toml", "call = 'solution(nums, k)'\nany-order = 1\n");
    desk.run("test sorts.py").exits(0);
}

#[test]
fn an_argument_is_the_result_only_where_the_solution_or_the_problem_says_so() {
    if lacks(&["node", "python3"]) {
        return;
    }
    let desk = function("solution(nums)", "n : 1..9\nnums[n] : 1..9\n", &[("2\n2 1\n", "[1,2]")]);
    let (sorts, copies) =
        ("var tidy = function(a) { a.sort(); };", "var tidy = a => [...a].sort();");
    let python = |result| format!("class Solution:\n def tidy(self, a){result}: a.sort()\n");
    desk.write("a.js", sorts).run("test a.js").exits(1).says("but got null; return the result");
    desk.write("a.py", python("")).run("test a.py").exits(1).says("in-place = true");
    let documented = format!("/**\n * @return {{void}} Do not return anything.\n */\n{sorts}");
    all_pass(&desk, &[("b.js", &documented), ("b.py", &python(" -> None")), ("c.js", copies)]);
    desk.write("problem.toml", "call = 'solution(nums)'\nin-place = true\n");
    all_pass(&desk, &[("a.js", sorts), ("d.py", "def solution(a): return sorted(a)\n")]);
    desk.run("test c.js").exits(1).says("expected 1, but got 2");

    let page = "Tidy nums in-place.\nExample 1:\nInput: nums = [2,1]\nOutput: [1,2]\nConstraints:\n1 <= nums[i] <= 9\n\
                Copyright © 2025 LeetCode\nclass Solution {\npublic:\n    void tidyUp(vector<int>& nums) {\n";
    let (settings, _) = made(&Desk::new(), page);
    assert!(
        settings.contains("in-place = true") && settings.contains("tidyUp(nums)"),
        "{settings}"
    );
}

#[test]
fn integers_are_compared_exactly_at_any_length_and_reals_are_not() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = function("solution(n)", "n : 1..99\n", &[("70\n", "[1180591620717411303424, 0]")]);
    let test = |result: &str| {
        desk.write("a.py", format!("def solution(n): return [{result}]\n")).run("test a.py")
    };
    test("2 ** n + 1, 0").exits(1).says("but got 1180591620717411303425");
    test("2.0 ** n + 1e6, 0").exits(1);
    test("2.0 ** n, -0.0").exits(0);
    desk.write("samples/0.out", format!("[1{}]", "0".repeat(5000)));
    test("10 ** 5000 - 1").exits(1).says("WA");
    desk.write("problem.toml", "call = 'solution(n)'\ncompare = 'float'\n");
    desk.write("samples/0.out", "[3000000000]");
    test("3e9 + 0.5").exits(0);
}

#[test]
fn with_no_reference_a_functions_text_is_one_value() {
    if lacks(&["python3"]) {
        return;
    }
    let samples = [("a b c\n", "\"A B C\""), ("b c a\n", "\"B C A\""), ("c a b\n", "\"C A B\"")];
    let desk = function("solution(s)", "s : [abcABC ]{1,9}\n", &samples);
    let stress = |result: &str| {
        desk.write("a.py", format!("def solution(s): return {result}\n"));
        desk.run("stress a.py --seed 1 --cases 40 --time 120")
    };
    stress("s.swapcase()").exits(0);
    stress("s.swapcase() if len(s) > 1 else None").exits(2).says("Arguments (s):");
}

#[test]
fn a_linked_list_with_a_cycle_is_named_at_once() {
    if lacks(&["g++", "javac", "node", "python3"]) {
        return;
    }
    let desk = function("solution(head = linked(a))", "a[3] : 1..9\n", &[("1 2 3\n", "[1]")]);
    for (name, text) in [
        ("a.py", "def solution(h):\n    h.next.next.next = h.next\n    return h\n"),
        ("a.js", "var tie = function(h) { h.next.next.next = h.next; return h; };"),
        (
            "a.java",
            "class Solution { public ListNode tie(ListNode h) { h.next.next.next = h.next; return h; } }",
        ),
        (
            "a.cpp",
            "class Solution { public: ListNode* tie(ListNode* h) { h->next->next->next = h->next; return h; } };",
        ),
    ] {
        desk.write(name, text).run(&format!("test {name}")).exits(1).says("RE").says("has a cycle");
    }
}
