//! Finding a solution's function, and calling it in each language.

use super::{LIST, all_pass, function};
use crate::support::{Ran, lacks};

#[test]
fn a_function_gets_each_kind_of_value_and_may_print() {
    if lacks(&["g++", "javac", "node", "python3"]) {
        return;
    }
    let desk = function(
        "solution(word, pairs = [a, b], on, x)",
        "n : 0..5\nrepeat n\n  word : [a-z \"\\\\é]{0,9}\nrepeat 2\n  a b : 0..1e12\non : \"true\" | \"false\"\nx : 0..9 decimals 1\n",
        &[(
            "2\n a\"\\é\n\n1 2\n3 1000000000000\ntrue\n1.5\n",
            r#"[[" a\"\\é", ""], ["1000000000000", "3"]]"#,
        )],
    );
    all_pass(
        &desk,
        &[
            (
                "a.py",
                "def solution(w, p, on, x):\n    print('seen')\n    return w, [str(p[1][1]), str(int(2 * x * on))]\n",
            ),
            (
                "a.js",
                "const solution = (w, p, on, x) => { console.log('seen'); return [w, [`${p[1][1]}`, `${2 * x * on}`]]; };",
            ),
            (
                "a.java",
                "class Solution { public String[][] solution(String[] w, long[][] p, boolean on, double x) { System.out.println(\"seen\"); return new String[][] {w, {\"\" + p[1][1], \"\" + (int) (on ? 2 * x : 0)}}; } }",
            ),
            (
                "a.cpp",
                "#include <iostream>\n#include <vector>\nusing namespace std;\nint map[2], dup, y1;\nvector<vector<string>> solution(vector<string> w, vector<vector<long long>> p, bool on, double x) { cout << \"seen\" << endl; return {w, {to_string(p[1][1]), to_string(int(2 * x * on))}}; }\nint main() { }",
            ),
        ],
    );
    desk.run("test a.py").says("seen");
}

#[test]
fn leetcodes_methods_get_its_nodes_and_imports_and_may_work_in_place() {
    if lacks(&["g++", "javac", "node", "python3"]) {
        return;
    }
    // The list's first value is put in the root, whose children change places.
    let desk = function(
        "solution(root = search_tree(v, l, r), head = linked(a))",
        "n : 1..9\nrepeat i in 1..n\n  v l r : v in 0..99, l r in 0..n\nwhere binary_tree(l, r)\na[2] : 0..99\n",
        &[("3\n7 0 2\n6 0 3\n5 0 0\n40 2\n", "[42,6,null,null,7]")],
    );
    desk.write("problem.toml", desk.read("problem.toml") + "in-place = true\n");
    all_pass(
        &desk,
        &[
            (
                "a.py",
                "class Solution:\n    def swap(self, t, u):\n        t.left, t.right = t.right, t.left\n    def mendTree(self, t: Optional[TreeNode], h: ListNode):\n        t.val = reduce(add, [h.val, h.next.val])\n        self.swap(t, h)\n",
            ),
            (
                "a.js",
                "function swap(t, u) { [t.left, t.right] = [t.right, t.left]; }\nvar mendTree = function(t, h) { t.val = h.val + h.next.val; swap(t, h); };",
            ),
            (
                "a.java",
                "class Solution { private void other(TreeNode t, ListNode h) { } public void mend(TreeNode t, ListNode h) { t.val = IntStream.of(h.val, h.next.val).sum(); t.left = t.right; t.right = null; } }",
            ),
            (
                "a.cpp",
                "class Solution {\npublic:\n  void mend(TreeNode* t, ListNode* h, int more = 0) { t->val = h->val + h->next->val + more; swap(t->left, t->right); }\n};",
            ),
        ],
    );
}

#[test]
fn what_cannot_be_called_gets_the_cause_and_no_verdict() {
    let desk = function("solution(nums, k)", LIST, &[("1\n3\n0\n", "3\n")]);
    for (name, text, cause) in [
        (
            "a.py",
            "class Stack:\n    def push(self, x):\n        pass\n",
            "sequence of method calls",
        ),
        (
            "a.js",
            "function f(a, b) { return 1; }\nfunction g(a, b) { return 2; }",
            "could be f or g",
        ),
        ("a.rs", "fn solution() {}", "may be in C++, Java"),
    ] {
        desk.write(name, text).run(&format!("test {name}")).exits(2).says(cause);
    }
    desk.write("a.py", "def solution(nums, k):\n    return 3\n");
    for (settings, cause) in [
        ("", "only a function"),
        ("call = 'solution(num)'", "the format has no `num`"),
        ("call = 'solution(tree(nums))'", "three lists"),
        ("call = 'solution([nums, k])'", "read together"),
        ("call = 'f(k)'\ninput-file = 'a'", "together"),
        ("output-file = '../a'", "plain name"),
        ("graders = 'none'", "no folder"),
    ] {
        desk.write("problem.toml", settings).run("test a.py").exits(2).says(cause);
    }
}

#[test]
fn right_solutions_of_unusual_shapes_pass() {
    if lacks(&["g++", "node", "python3"]) {
        return;
    }
    let desk = function("solution(nums, k)", LIST, &[("3\n4 1 7\n3\n", "2")]);
    desk.write("problem.toml", "call = 'solution(nums, k)'\njudge = 'leetcode'\n");
    all_pass(
        &desk,
        &[
            (
                "helper.py",
                "class Solution:\n def solution(self, x, k): return x >= k\n def large(self, a: List[int], k): return sum(self.solution(x, k) for x in a)\n",
            ),
            (
                "whole.py",
                "def solution():\n input(); a = input().split(); k = int(input())\n print(sum(int(x) >= k for x in a))\nsolution()\n",
            ),
            (
                "pattern.js",
                "function clean(s) { return s.replace(/\\(/g, ''); }\nfunction solution(a, k) { return a.filter(x => x >= k).length; }\n",
            ),
            (
                "arrow.js",
                "const kept = (a, k) => a.filter(x => x >= k)\nvar countLarge = function(a, k) { return kept(a, k).length };\n",
            ),
            (
                "wide.cpp",
                "class Solution { public: int large(vector<int>& a, int k) {\n#define int long long\nint c = 0; for (int x : a) c += x >= k; return c; } };\n",
            ),
            (
                "open.cpp",
                "#include <vector>\nint open;\nint solution(std::vector<int> a, int k) { for (int x : a) open += x >= k; return open; }\n",
            ),
        ],
    );
    desk.run("new brute.py").exits(0);
    let finished = desk
        .read("brute.py")
        .replace("raise NotImplementedError", "return sum(x >= k for x in nums)");
    desk.write("brute.py", finished).run("stress helper.py --seed 1 --cases 12 --time 60").exits(0);

    let desk = function("solution(n)", "n : 1..1e8\n", &[("60023993\n", "1801439897844021")]);
    all_pass(&desk, &[("real.py", "def solution(n): return n * (n + 1) / 2\n")]);
}

#[test]
fn the_users_own_methods_are_not_tested_in_the_place_of_the_sites() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = function("solution(nums, k)", LIST, &[("3\n4 1 3\n3\n", "2")]);
    let class = |site: &str, own: &str| {
        format!(
            "class Solution:\n def {site}(self, nums, k): return sum(x > k for x in nums)\n def {own}\n"
        )
    };
    let around = |site: &str, own: &str| {
        let right = "return sum(x >= k for x in nums)";
        class(site, &format!("{own}(self, nums, k):\n  self.{site}(nums[:], k)\n  {right}"))
    };
    for own in ["bruteForce", "check", "myVersion", "countLarge2", "count_again"] {
        desk.write("a.py", around("countLarge", own));
        desk.run("test a.py").exits(2).says("the function could be").says("countLarge");
    }
    for (name, text) in [
        ("a.js", "var countLarge = (a, k) => 0;\nvar checked = (a, k) => countLarge(a, k) + 2;"),
        (
            "a.java",
            "class Solution { public int countLarge(int[] a, int k) { return 0; } public int countAgain(int[] a, int k) { return countLarge(a, k) + 2; } }",
        ),
    ] {
        desk.write(name, text).run(&format!("test {name}")).exits(2).says("the function could be");
    }
    let tested = "brute(self, nums, k): return 2\n def test(self): print(self.countLarge([1], 1))";
    desk.write("a.py", class("countLarge", tested)).run("test a.py").exits(1).says("but got 1");
    desk.write("a.py", around("solution", "other")).run("test a.py").exits(1).says("but got 1");
    desk.write("problem.toml", "call = 'countLarge(nums, k)'\njudge = 'leetcode'\n");
    desk.write("a.py", around("countLarge", "other")).run("test a.py").exits(1).says("but got 1");
    desk.write("b.py", "def solution(a, k): return 2\n").run("test b.py").exits(0);
}

#[test]
fn a_compilers_message_quotes_the_solutions_own_line() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = function("solution(n)", "n : 1..9\n", &[("1\n", "1")]);
    desk.write("a.cpp", "int solution(int n) {\n  return n + missing;\n}\n");
    desk.run("test a.cpp").says("a.cpp:2:").says("return n + missing;");
}

#[test]
fn what_only_the_sites_compiler_takes_is_built_with_gcc() {
    if lacks(&["g++"]) {
        return;
    }
    let desk = function("solution(n)", "n : 1..9\n", &[("3\n", "[6, 48, 3, 6]")]);
    let source = r#"#include <cstring>
#include <vector>
std::vector<int> solution(int n) {
    int seen[n][n + 1], spare[2][2];  // [&](this auto&& no) {
    std::vector<int> next[n];
    memset(seen, 0, sizeof seen);
    auto walk = [&](this auto&& walk, int at) {
        if (at == n) return 0;
        next[at].push_back(seen[at][n] = spare[0][0] = at + 1);
        return walk(at + 1) + next[at][0];
    };
    auto size = [&]() -> int { return sizeof seen; };
    int product = [](this auto self, int k) -> int { return k ? k * self(k - 1) : 1; }(n);
    return {walk(0), size(), seen[2][3], product};
}
"#;
    all_pass(&desk, &[("a.cpp", source)]);
    desk.write(
        "b.cpp",
        "int solution(int n) {\n  struct S { int f(this S s) { return 1; } };\n  return 0;\n}\n",
    );
    let run = desk.run("test b.cpp");
    if !run.stdout.contains("WA") {
        run.exits(2).says("install GCC 14");
    }
}

#[test]
fn an_input_may_be_the_arguments_as_a_site_shows_them() {
    let desk = function(
        "solution(root = tree(v, l, r), grid, edges = [a, b], word)",
        "n : 0..9\nrepeat n\n  v l r : v in 0..9, l r in 0..n\nR C : 1..3\nrepeat R\n  grid[C] : 0..9\n\
         m : 0..3\nrepeat m\n  a b : 0..9\nword : [a-z ]{0,9}\n",
        &[],
    );
    desk.script("fails", "read n; exit 3");
    let shrink = |pasted: &str| {
        desk.write("case", pasted)
            .run("shrink ./fails --input case --no-reference --shrink-time 0 --json")
    };
    for pasted in [
        "[5,null,7,1,2,null]\n[[1,2,3],[4,5,6]]\n[[8,9]]\n\"a b\"\n",
        "\u{feff}grid =\r\n[[1, 2, 3], [4, 5, 6]]\r\nroot = [5,null,7,1,2], edges = [[8,9]], word = \"a b\"",
    ] {
        shrink(pasted)
            .exits(1)
            .says(r"4\n5 0 2\n7 3 4\n1 0 0\n2 0 0\n2 3\n1 2 3\n4 5 6\n1\n8 9\na b\n");
    }
    shrink("[]\n[[1]]\n[[8,9,1]]\n\"\"\n")
        .exits(2)
        .says("no input of the format has the arguments");
    shrink("[]\n[[1]]\n[[8,10]]\n\"\"\n").exits(2).says("b is 10");
    desk.script("first", "read n; echo $n");
    let solved = desk.pipe("solve --reference ./first", "[5,null,7]\n[[1]]\n[]\n\"\"\n");
    assert_eq!(solved.exits(0).stdout, "2\n");

    desk.write("problem.toml", "call = 'solution(k, n)'")
        .write("input.format", "n : 1..9\nk : 1..9\n");
    shrink("k = 4, n = 5").exits(1).says(r"5\n4\n");
    shrink("4\n5\n").exits(1).says(r"4\n5\n").says("is read as the format's lines");
}

#[test]
fn javascript_gets_leetcodes_priority_queues() {
    if lacks(&["node"]) {
        return;
    }
    let sample = ("7\n3 -9 9 0 5 3 -1\n0\n", "[[-9,-1,0,3,3,5,9], [9,5,3,3,0,-1,-9], [0,-1,3]]");
    let source = "var orders = function(nums, k) {
        const least = new MinPriorityQueue(), near = new PriorityQueue((a, b) => a * a - b * b);
        for (const x of nums) { least.enqueue(x); near.push(x); }
        const rising = [];
        while (!least.isEmpty()) rising.push(least.dequeue());
        return [rising, MaxPriorityQueue.fromArray(nums).toArray(), [near.pop(), near.pop(), near.front()]];
    };";
    all_pass(&function("solution(nums, k)", LIST, &[sample]), &[("a.js", source)]);
}

#[test]
fn a_library_of_leetcodes_is_used_if_it_is_installed_and_its_lack_is_no_verdict() {
    if lacks(&["node"]) {
        return;
    }
    let desk = function("solution(nums, k)", LIST, &[("2\n3 4\n0\n", "2")]);
    all_pass(&desk, &[("own.js", "var size = (nums, k) => { for (_ of nums) k++; return k; };")]);
    desk.write("a.js", "var size = (nums, k) => new Stack(nums).size();");
    desk.run("test a.js").exits(2).says("npm install -g datastructures-js");
    let stack = "exports.Stack = class { constructor(all) { this.size = () => all.length; } };";
    desk.write("modules/datastructures-js/index.js", stack);
    Ran::of(desk.command("test a.js").env("NODE_PATH", desk.path("modules"))).exits(0);
}

#[test]
fn an_example_of_programmers_may_have_lost_a_space() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = function("solution(nums, k)", LIST, &[("1\n3\n0\n", r##"["# #"]"##)]);
    desk.write("wide.py", "def solution(nums, k):\n    return ['#  #']\n");
    desk.write("wrong.py", "def solution(nums, k):\n    return ['##']\n");
    desk.run("test wide.py --judge leetcode").exits(1);
    desk.run("test wide.py --judge programmers").exits(2).says("a run of spaces");
    desk.run("test wrong.py --judge programmers").exits(1);
}
