//! `infer`, and `init --statement`.

use crate::support::*;

fn inferred(statement: &str) -> serde_json::Value {
    Desk::new().pipe("infer - --json", statement).exits(0).json()
}

#[track_caller]
fn reads_as(statement: &str, format: &str) {
    let result = inferred(statement);
    assert_eq!(result["format"], format, "\n{}", result["format"].as_str().unwrap());
    assert_eq!(
        (&result["unread"], &result["guessed"]),
        (&serde_json::json!([]), &serde_json::json!([]))
    );
}

const BLOCK: &str = r"# Lamps
Time Limit: 3 sec / Memory Limit: 1024 MB
## Constraints
- $2 \leq N \leq 2 \times 10^5$
- $1 \le Q \le 200\,000$
- $1 \leq u_i \lt v_i \leq N$
- The given graph is a tree.
- $0 \le A_1 < A_2 < \cdots < A_N < 2^{30}$
- $1 \le x \le N$
- $|w| \le 10^9$
## Input
Input is given from Standard Input in the following format:
> $N$ $Q$
> $A_1$ $A_2$ $\ldots$ $A_N$
> $u_1$ $v_1$
> $\vdots$
> $u_{N-1}$ $v_{N-1}$
> $\mathrm{query}_1$
> $\vdots$
> $\mathrm{query}_Q$

Each query is in one of the following formats:
> $1$ $x$ $w$
> $2$ $x$
## Output
Any answer whose relative error is at most $10^{-7}$ passes. If there are multiple answers, print any of them.
## Sample Input 1
```
2 1
3 5
1 2
2 1
```
## Sample Output 1
```
0.5
```
";

#[test]
fn an_input_block_with_tex() {
    reads_as(
        BLOCK,
        "N Q : N in 2..2e5, Q in 1..2e5\nA[N] : 0..2^30-1, increasing(A)\nrepeat N-1\n  u v : 1 <= u < v <= N\nwhere tree(u, v)\n\
         repeat Q\n  either\n    \"1\" x w : x in 1..N, w in -1e9..1e9\n    \"2\" x : 1..N\n",
    );
}

#[test]
fn english_prose_as_html_and_as_flattened_text() {
    let format = "t : 1..100\nrepeat t\n  n : 1..1e5\n  a[n] : 1..1e9, distinct(a)\n  s : [a-z]{n}\nwhere sum(n) <= 2e5\n";
    reads_as(
        "<html><head><script>if (a<b) x()</script></head><body><div class=\"section-title\">Input</div>\
         <p>The first line contains an integer <i>t</i> (1 &le; <i>t</i> &le; 100) &mdash; the number of test cases.</p>\
         <p>The first line of each test case contains an integer <i>n</i> (1 &le; <i>n</i> &le; 100,000).</p>\
         <p>The second line contains <i>n</i> distinct integers <i>a</i><sub>1</sub>, ..., <i>a</i><sub><i>n</i></sub> (1 &le; <i>a</i><sub><i>i</i></sub> &le; 10<sup>9</sup>).</p>\
         <p>The third line contains a string <i>s</i> of length <i>n</i>, consisting of lowercase Latin letters.</p>\
         <p>It is guaranteed that the sum of <i>n</i> over all test cases does not exceed 2&middot;10<sup>5</sup>.</p>\
         <div class=\"section-title\">Output</div><p>One number.</p><div class=\"section-title\">Example</div>\
         <div class=\"title\">Input</div><pre>1<br>2<br>4 7<br>ab</pre><div class=\"title\">Output</div><pre>3</pre></body></html>",
        format,
    );
    reads_as(
        "Input\nThe first line contains an integer t (1 ≤ t ≤ 100), the number of test cases.\n\
         The first line of each test case contains an integer n (1 ≤ n ≤ 10⁵).\n\
         The second line contains n distinct integers a1, a2, …, an (1 ≤ ai ≤ 10⁹).\n\
         The third line contains a string s of length n, consisting of lowercase Latin letters.\n\
         The sum of n over all test cases does not exceed 2×10⁵.\nOutput\nOne number.\nExample\nInput\n1\n2\n4 7\nab\nOutput\n3\n",
        format,
    );
}

#[test]
fn korean_prose() {
    reads_as(
        "입력\n첫째 줄에 섬의 수 N과 다리의 수 M이 주어진다. N은 1,000보다 작거나 같은 자연수이고, M은 0 이상 10만 이하이다.\n\
         둘째 줄부터 M개의 줄에 두 정수 a와 b가 주어진다. (1 ≤ a, b ≤ N, a ≠ b)\n출력\n답을 출력한다.\n예제 입력 1\n3 2\n1 2\n3 1\n예제 출력 1\n1\n",
        "N M : N in 1..1000, M in 0..1e5\nrepeat M\n  a b : 1..N, a != b\n",
    );
}

#[test]
fn what_is_not_understood_or_not_true_of_the_samples_is_kept_and_repeated_by_stress() {
    let odd = "- No lamp is lit twice in one night.\n- $A_i \\le 4$\n## Input";
    let result = inferred(&BLOCK.replace("## Input", odd));
    assert_eq!(
        result["unread"],
        serde_json::json!(["No lamp is lit twice in one night.", "A_i <= 4"])
    );
    let desk = Desk::new();
    desk.write("input.format", result["format"].as_str().unwrap());
    desk.run("stress --run 'echo 1' --reference /bin/true --seed 1")
        .exits(2)
        .says("UNSURE")
        .says("  No lamp is lit twice in one night.");
}

#[test]
fn samples_alone_give_a_shape_with_guessed_bounds_or_the_line_that_fits_none() {
    let desk = Desk::new();
    desk.write("s/1.in", "3 2\n5 6 70\n1 2\n2 3\n").write("s/2.in", "4 1\n-5 6 7 1\n4 2\n");
    let result = desk.run("infer --samples s --json").exits(0).json();
    let format = "N M : 1..100  # guessed: N M\na[N] : -100..100  # guessed: a\nrepeat M\n  b c : 1..N  # guessed: b c\n";
    assert!(result["format"].as_str().unwrap().starts_with(format), "{result}");
    desk.write("s/1.in", "7 9\n").write("s/2.in", "50\n30 40 60\n");
    desk.run("infer --samples s").exits(2).says("line 1 of s/1.in");
}

#[test]
fn init_writes_the_whole_folder_and_warns_of_several_answers() {
    let desk = Desk::new();
    desk.write("pasted.md", BLOCK);
    desk.run("init lamps --statement pasted.md").exits(0).says("several answers");
    let settings: toml::Table = desk.read("lamps/problem.toml").parse().unwrap();
    let expected = "name = 'Lamps'\njudge = 'atcoder'\nanswers = 'many'\ntime-limit = 3.0\nmemory-limit = 1024\ncompare = 'float'\ntolerance = 1e-7";
    assert_eq!(settings, expected.parse().unwrap());
    desk.run_in("lamps", "validate samples").exits(0);
    desk.run_in("lamps", "test --run 'echo 0.50000001'").exits(0);
    desk.run("init lamps --statement pasted.md").exits(2).says("exists already");
}

#[test]
fn what_is_no_statement_is_refused() {
    let desk = Desk::new();
    desk.write("large.md", "N ".repeat(2 << 20))
        .write("a.pdf", "%PDF-1.7\n")
        .write("story.md", "Once upon a time.\n");
    desk.run("infer large.md").exits(2).says("larger than the limit");
    desk.run("infer a.pdf").exits(2).says("is not text");
    desk.run("infer story.md").exits(2).says("neither samples nor");
}

/// A statement with this input section and one sample.
fn prose(input: &str, sample: &str) -> String {
    format!("Input\n{input}\nOutput\nOne number.\nSample Input 1\n{sample}\n\nSample Output 1\n1\n")
}

#[test]
fn other_wordings_of_lines_letters_and_promises() {
    let graph = "The first line has two integers n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9). Each of the next m lines has two integers u and v (1 ≤ u, v ≤ n).";
    let edges = "n m : n in 2..9, m in 1..9\nrepeat m\n  u v : 1..n";
    for (input, sample, format) in [
        (
            "The first line holds an integer t (1 ≤ t ≤ 50), the number of test cases. Each test case consists of three distinct integers a, b, c (1 ≤ a, b, c ≤ 20).",
            "2\n1 2 3\n6 5 4",
            "t : 1..50\nrepeat t\n  a b c : 1..20, a != b, a != c, b != c\n".to_owned(),
        ),
        (
            "The only line holds a string s (1 ≤ |s| ≤ 9) made only of the lowercase letters '`x`' and '`y`'.",
            "xxy",
            "s : [xy]{1,9}\n".to_owned(),
        ),
        (
            "The first line holds two integers n and k (3 ≤ n ≤ 500; 1 ≤ k; 2k+1 ≤ n).",
            "4 1",
            "n k : n in 3..500, k in 1..249, 2*k+1 <= n\n".to_owned(),
        ),
        (
            "The only line holds an integer n (1 ≤ n < 10^{500}).",
            "70",
            "n : [0-9]{1,500}, n[1] != \"0\"\n".to_owned(),
        ),
        (
            &format!("{graph} Each road joins two different towns."),
            "3 2\n1 2\n2 3",
            format!("{edges}, u != v\n"),
        ),
        (
            &format!("{graph} The roads are not necessarily distinct."),
            "3 2\n1 2\n2 3",
            format!("{edges}\n"),
        ),
    ] {
        reads_as(&prose(input, sample), &format);
    }
}

#[test]
fn a_promise_that_is_half_understood_is_kept_as_unread() {
    let line = "The first line holds two integers l and r (1 ≤ l ≤ r ≤ 99).";
    for promise in [
        "It is guaranteed that r - l + 1 is a positive Fibonacci number.",
        "It is guaranteed that the answer exists.",
        "The first digit of l is different from the last.",
        "The number r has no more than 2 digits.",
        "Here <img class=\"tex-formula\" src=\"a.png\">.",
    ] {
        let result = inferred(&prose(&format!("{line} {promise}"), "1 2"));
        assert_eq!(result["unread"].as_array().unwrap().len(), 1, "{result}");
    }
}

#[test]
fn cases_with_no_count_text_with_spaces_and_reals() {
    for (input, sample, format) in [
        (
            "There are at most 20 test cases. Each test case is one line with two integers a and b (1 ≤ a, b ≤ 50). The input ends with a line containing 0 0.",
            "1 2\n3 4\n0 0",
            "repeat 1..20 until \"0 0\"\n  a b : 1..50\n",
        ),
        (
            "The only line contains a sentence of at most 80 characters, made of lowercase letters and spaces.",
            "a red fox",
            "s : [a-z ]{1,80}\n",
        ),
        (
            "The only line contains a real number x (0 ≤ x ≤ 10) with at most 3 digits after the decimal point.",
            "1.25",
            "x : 0..10 decimals 0..3\n",
        ),
        (
            "The only line contains three integers a, b and c. All numbers in the input are between 1 and 40.",
            "5 6 7",
            "a b c : 1..40\n",
        ),
    ] {
        reads_as(&prose(input, sample), format);
    }
}

#[test]
fn korean_grids_and_numbers_in_words() {
    let grid = "첫째 줄에 마당의 크기 N과 M이 주어진다. (1 ≤ N, M ≤ 50) 둘째 줄부터 N+1번째 줄까지 마당의 상태가 주어진다. 각 칸은 #, .으로만 이루어져 있다.";
    reads_as(&prose(grid, "2 3\n#..\n.#."), "N M : 1..50\nrepeat N\n  s : [#.]{M}\n");
    let million = "첫째 줄에 상자의 수 N이 주어진다. N은 백만보다 작거나 같은 자연수이다.";
    reads_as(&prose(million, "12"), "N : 1..1e6\n");
    let unspaced = "첫째 줄에 N이 주어진다. N은 100이하1이상이다.";
    reads_as(&prose(unspaced, "12"), "N : 1..100\n");
}

#[test]
fn a_string_that_is_named_with_its_length_comes_on_its_own_line() {
    let input = "첫째 줄에 문자열 S의 길이 N이 주어진다. (1 ≤ N ≤ 50) 둘째 줄에 알파벳 소문자로만 이루어진 문자열 S가 주어진다.";
    let result = inferred(&prose(input, "3\nabc"));
    assert!(result["format"].as_str().unwrap().starts_with("N : 1..50\nS : [a-z]{N}"), "{result}");
    let input = "The first line holds an integer n (1 ≤ n ≤ 50) — the number of letters in the string. The second line holds the string, of lowercase letters.";
    let result = inferred(&prose(input, "10\nabcdeabcde"));
    assert!(result["format"].as_str().unwrap().starts_with("n : 1..50\ns : [a-z]{n}"), "{result}");
}

#[test]
fn a_count_of_no_lines_does_not_stall_the_search() {
    let result = inferred(&prose(
        "The next 0 lines hold an integer x (1 ≤ x ≤ 9). The input ends at the end of the file.",
        "4\n5",
    ));
    assert!(result["format"].as_str().unwrap().contains("x : 1..9"), "{result}");
}

#[test]
fn a_subtask_does_not_narrow_the_whole_problem() {
    let input = "The only line contains two integers n and k (1 ≤ n ≤ 1000, 1 ≤ k ≤ n).\n\
                 Scoring\nGroup\tPoints\tConstraints\n1\t30\tn ≤ 10\n2\t70\tNo more";
    reads_as(&prose(input, "5 2"), "n k : n in 1..1000, k in 1..n\n");
}

#[test]
fn promises_between_values() {
    let count = "The first line holds an integer n (2 ≤ n ≤ 9).";
    for (input, sample, format) in [
        (
            "The second line holds n nonzero integers between -5 and 5.",
            "2\n1 -2",
            "a[n] : -5..5, a != 0\n",
        ),
        (
            "Each of the next n lines holds two integers u and v (1 ≤ u ≠ v ≤ n).",
            "2\n1 2\n2 1",
            "repeat n\n  u v : 1..n, u != v\n",
        ),
        (
            "Each of the next n lines holds three integers u, v and w (1 ≤ u, v ≤ n, 1 ≤ w ≤ 50), a road from u to v of cost w.",
            "2\n1 2 2\n1 2 2",
            "repeat n\n  u v w : u v in 1..n, w in 1..50\n",
        ),
        (
            "Then n lines follow, each starting with an integer k_i (1 ≤ k_i ≤ 9), the number of keys, followed by k_i distinct integers x_1, ..., x_(k_i) (0 ≤ x_j ≤ 50).",
            "2\n1 3\n2 4 5",
            "repeat n\n  k x[k] : k in 1..9, x in 0..50, distinct(x)\n",
        ),
        (
            "The next line holds a real number x (0 < x < 10) with exactly 2 digits after the decimal point.",
            "2\n1.25",
            "x : 0..10 decimals 2, 0 < x, x < 10\n",
        ),
    ] {
        reads_as(&prose(&format!("{count} {input}"), sample), &format!("n : 2..9\n{format}"));
    }
}

#[test]
fn blocks_with_triangles_neighbours_and_reused_names() {
    for (constraints, block, sample, format) in [
        (
            "- 0 ≤ D_{i,j} ≤ 50",
            "> D_{1,2} D_{1,3} ... D_{1,N}\n> D_{2,3} ... D_{2,N}\n> ...\n> D_{N-1,N}",
            "3\n4 5\n6",
            "repeat i in 1..N-1\n  D[N-i] : 0..50\n",
        ),
        (
            "- 0 ≤ A_i ≤ 50\n- A_i ≠ A_{i+1}",
            "> A_1 A_2 ... A_N",
            "3\n4 5 6",
            "A[i in 1..N] : 0..50, A[i-1] != A\n",
        ),
        (
            "- 0 ≤ A_i, B_i ≤ 50\n- A_i ≠ B_j",
            "> A_1 A_2 ... A_N\n> B_1 B_2 ... B_N",
            "2\n4 5\n6 7",
            "A[N] : 0..50\nB[N] : 0..50, B not in A\n",
        ),
        (
            "- 1 ≤ u_i, v_i ≤ N\n- The given graph is a tree.",
            "> u_1 v_1\n> ...\n> u_{N-1} v_{N-1}\n> query_1\n> ...\n> query_N\nEach query is in one of the following formats:\n> 1 u\n> 2 u v",
            "2\n1 2\n2 1 1\n1 2",
            "repeat N-1\n  u v : 1..N\nwhere tree(u, v)\nrepeat N\n  either\n    \"1\" u : 1..N\n    \"2\" u v : 1..N\n",
        ),
    ] {
        let input = prose(&format!("> N\n{block}"), sample);
        reads_as(
            &format!("Constraints\n- 2 ≤ N ≤ 9\n{constraints}\n{input}"),
            &format!("N : 2..9\n{format}"),
        );
    }
}

/// A statement with these constraints, this input block and one sample.
fn listed(constraints: &[&str], block: &str, sample: &str) -> String {
    format!(
        "## Constraints\n- {}\n## Input\nIt has the following format:\n{block}\n## Output\nOne number.\n\
         ## Sample Input 1\n```\n{sample}\n```\n",
        constraints.join("\n- ")
    )
}

#[test]
fn promises_that_hold_for_one_kind_of_row_or_for_each_value() {
    let rows = "> H W Q\n> t_1 x_1\n> ...\n> t_Q x_Q";
    let kinds = [
        "1 ≤ H, W, Q ≤ 50",
        "t_i is 1, 2, or 3.",
        "There is at least one query of the third kind.",
    ];
    let guarded = ["If t_i = 1, then 1 ≤ x_i ≤ H.", "1 ≤ x_i ≤ W if t_i ≠ 1"];
    reads_as(
        &listed(&[&kinds[..], &guarded].concat(), rows, "2 5 2\n1 2\n3 5"),
        "H W Q : 1..50\nrepeat Q\n  t x : t in 1 | 2 | 3, x in 1..max(H, W), t == 1 implies 1 <= x <= H, \
         t != 1 implies 1 <= x <= W\nwhere count(t, 3) >= 1\n",
    );
    let queries =
        "> Q\n> query_1\n> ...\n> query_Q\nEach has one of the following formats:\n> 1 x\n> 2";
    reads_as(
        &listed(&["1 ≤ Q, x ≤ 9", "There is at least one query of type 2."], queries, "2\n1 4\n2"),
        "Q : 1..9\nrepeat Q\n  either\n    \"1\" x : 1..9\n    \"2\"\nwhere count(\"2\") >= 1\n",
    );
    let each = ["1 ≤ K ≤ N ≤ 9", "1 ≤ A_i ≤ K", "A contains each of 1, 2, ..., K at least once."];
    reads_as(
        &listed(&each, "> N K\n> A_1 ... A_N", "3 2\n2 1 2"),
        "N K : 1 <= K <= N <= 9\nA[N] : 1..K, covers(A, 1, K)\n",
    );
    let apart = ["1 ≤ N ≤ 9", "1 ≤ L_i ≤ R_i ≤ 99", "R_i < L_{i+1}"];
    reads_as(
        &listed(&apart, "> N\n> L_1 R_1\n> ...\n> L_N R_N", "2\n1 2\n4 4"),
        "N : 1..9\nrepeat i in 1..N\n  L R : 1 <= L <= R <= 99, R[i-1] < L\n",
    );
}

#[test]
fn words_and_signs_that_look_like_others() {
    for (input, sample, format) in [
        (
            "The line holds integers n and k. You may assume 1 ≤ k ≤ n ≤ 70.",
            "3 2",
            "n k : 1 <= k <= n <= 70\n",
        ),
        ("The line holds an integer x in the range [1,500].", "3", "x : 1..500\n"),
        ("The line holds an integer x in the range [-8, 8).", "3", "x : -8..7\n"),
        (
            "The line holds an integer n (0 ≤ n < 10^500).",
            "3",
            "n : [0-9]{1,500}, len(n) == 1 or n[1] != \"0\"\n",
        ),
        (
            "The first line holds an integer n (2 ≤ n ≤ 9). Each of the next n-1 lines holds integers v, u and w (1 ≤ v, u ≤ n, 1 ≤ w ≤ 9), the edges of a tree.",
            "3\n1 2 9\n2 3 9",
            "n : 2..9\nrepeat n-1\n  v u w : v u in 1..n, w in 1..9\nwhere tree(v, u)\n",
        ),
        (
            "The input has at most 20 test cases, one per line. Each test case contains 2 to 30 integers in the range [0, 9].",
            "1 2 3\n4 5",
            "repeat 1..20 until eof\n  N[2..30 until eol] : 0..9\n",
        ),
    ] {
        reads_as(&prose(input, sample), format);
    }
}

#[test]
fn of_two_comparisons_with_or_neither_is_taken_and_the_sentence_is_kept_as_written() {
    let sentence = "It is guaranteed that a < 3 or b < 3 or the rest is of 1 to 5 letters.";
    let line = "The line holds integers a and b (1 ≤ a, b ≤ 9).";
    let result = inferred(&prose(&format!("{line} {sentence}"), "1 2"));
    assert_eq!(result["format"], format!("a b : 1..9\n# unread: {sentence}\n"));
}

#[test]
fn a_problem_with_no_input_is_said_to_need_no_format() {
    let statement =
        "Input\nNone.\nOutput\nA greeting.\nSample Input 1\n```\n```\nSample Output 1\nhi\n";
    Desk::new().pipe("infer -", statement).exits(2).says("needs no format");
}

#[test]
fn what_may_be_a_promise_is_shown_wherever_the_statement_has_it() {
    let line = "The line holds an integer n (1 ≤ n ≤ 9).";
    let (story, output) = ("No two guests share a table.", "There will always be a winner.");
    let statement = format!(
        "It is assumed that n is odd. {story}\nInput\n{line}\nOutput\nPrint one name. {output}\nSample Input 1\n3\nSample Output 1\nx\n"
    );
    assert_eq!(
        inferred(&statement)["format"],
        format!("n : 1..9, n % 2 == 1\n# unread: {story}\n# unread: {output}\n")
    );
}

#[test]
fn a_count_of_cases_without_a_name_takes_none_from_the_next_line() {
    let input = "The first line gives the number of test cases (at most 20 test cases). Each test case begins with a line containing two integers n and m (1 ≤ n, m ≤ 50).";
    let result = inferred(&prose(input, "2\n3 4\n5 6"));
    assert_eq!(result["format"], "N : 1..20\nrepeat N\n  n m : 1..50\n");
}

#[test]
fn ranges_letters_and_sums_in_other_words() {
    for (input, sample, format) in [
        ("The line holds an integer n in {1, ..., 10^5}.", "3", "n : 1..1e5\n"),
        (
            "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines holds six integers in the range 1 – 6.",
            "2\n1 2 3 4 5 6\n1 1 3 4 5 6",
            "n : 1..9\nrepeat n\n  a[6] : 1..6\n",
        ),
        (
            "The line holds s, a string consisting of exactly two different lowercase letters.",
            "ab",
            "s : [a-z]{2}, s[1] != s[2]\n",
        ),
        (
            "The line holds a string s of length between 1 and 20 that consists of digits 2–9.",
            "2389",
            "s : [2-9]{1,20}\n",
        ),
        (
            "The line holds a string s of at most 50 characters with ASCII codes from 33 to 126.",
            "a#B",
            "s : [!-\\~]{1,50}\n",
        ),
        (
            "The first line holds an integer t (1 ≤ t ≤ 50), the number of test cases. Each test case is a line with integers n and q (1 ≤ n, q ≤ 900). The sum of the values of n and the sum of the values of q over all test cases do not exceed 900.",
            "2\n1 2\n3 4",
            "t : 1..50\nrepeat t\n  n q : 1..900\nwhere sum(n) <= 900, sum(q) <= 900\n",
        ),
        (
            "The first line holds an integer n (3 ≤ n ≤ 99). Each of the next n lines holds integers x and y (0 ≤ x, y ≤ 500), the vertices of a convex polygon in counter-clockwise order.",
            "3\n0 0\n2 0\n0 2",
            "n : 3..99\nrepeat n\n  x y : 0..500\nwhere convex(x, y)\n",
        ),
        (
            "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines holds n integers a_{i,j} (0 ≤ a_{i,j} ≤ 50). It is guaranteed that a_{i,j} = a_{j,i}.",
            "2\n1 2\n2 3",
            "n : 1..9\nrepeat n\n  a[n] : 0..50\nwhere symmetric(a)\n",
        ),
        (
            "The line holds integers a, b and c. No input value has magnitude greater than 500.",
            "1 -2 3",
            "a b c : -500..500\n",
        ),
    ] {
        reads_as(&prose(input, sample), format);
    }
}

#[test]
fn kinds_of_query_that_the_prose_describes() {
    for (input, sample, format) in [
        (
            "The first line holds an integer n (1 ≤ n ≤ 9). The next n lines each contain a command. For the add command, two integers follow, E and G (1 ≤ E, G ≤ 50). For the ask command, one integer follows, X (1 ≤ X ≤ 70).",
            "2\nadd 1 2\nask 3",
            "n : 1..9\nrepeat n\n  either\n    \"add\" E G : 1..50\n    \"ask\" X : 1..70\n",
        ),
        (
            "The first line holds an integer q (1 ≤ q ≤ 9). Each of the next q lines holds a query. If type is 1, then three integers l, r and x follow (1 ≤ l ≤ r ≤ 20, 0 ≤ x ≤ 5). If type is 2, then one integer p follows (1 ≤ p ≤ 20).",
            "2\n1 1 2 3\n2 3",
            "q : 1..9\nrepeat q\n  either\n    \"1\" l r x : x in 0..5, 1 <= l <= r <= 20\n    \"2\" p : 1..20\n",
        ),
        (
            "The first line holds an integer n (1 ≤ n ≤ 9). The next line holds a string S of n characters (each either `A` or `B`). The next n lines each contain a command of the following types.\n- 1 L (1 ≤ L ≤ n)\n- 2 L R (1 ≤ L ≤ R ≤ n)\nThere is at least one command of the second type.",
            "2\nAB\n1 1\n2 1 2",
            "n : 1..9\nS : [AB]{n}\nrepeat n\n  either\n    \"1\" L : 1..n\n    \"2\" L R : 1 <= L <= R <= n\nwhere count(\"2\") >= 1\n",
        ),
    ] {
        assert_eq!(inferred(&prose(input, sample))["format"], format);
    }
}

#[test]
fn values_without_names_are_told_apart_by_their_nouns() {
    for (input, sample, format) in [
        (
            "The first line holds an integer n (1 ≤ n ≤ 9). Each of the next n lines holds two integers, the weight and the price of a parcel. Each weight is between 1 and 30. Each price is between 5 and 800.",
            "2\n7 9\n8 20",
            "n : 1..9\nrepeat n\n  a b : a in 1..30, b in 5..800\n",
        ),
        (
            "첫째 줄에 학생의 수와 의자의 수가 주어진다. 학생의 수는 100 이하의 자연수이고, 의자의 수는 30 이하의 자연수이다.",
            "3 4",
            "N M : N in 1..100, M in 1..30\n",
        ),
    ] {
        reads_as(&prose(input, sample), format);
    }
}

#[test]
fn a_structure_that_is_only_suggested_is_marked_as_guessed() {
    for (input, sample, format) in [
        (
            "The first line holds an integer n (2 ≤ n ≤ 99). The second line holds n integers, the parent of each vertex, or -1 for the root.",
            "4\n-1 1 1 2",
            "n : 2..99\na[n] : -1..n, tree(a), a != 0\n# guessed: tree(a)\n",
        ),
        (
            "The first line holds an integer n (3 ≤ n ≤ 99). Each of the next n lines holds integers x and y (0 ≤ x, y ≤ 500), the corners of a polygon in order.",
            "3\n0 0\n2 0\n0 2",
            "n : 3..99\nrepeat n\n  x y : 0..500\nwhere polygon(x, y)\n# guessed: polygon(x, y)\n# unread: Each of the next n lines holds integers x and y (0 <= x, y <= 500), the corners of a polygon in order.\n",
        ),
        (
            "The line holds a time of day in the format HH:MM.",
            "09:30",
            "s : /([01][0-9]|2[0-3]):[0-5][0-9]/  # guessed: s\n# unread: The line holds a time of day in the format HH:MM.\n",
        ),
    ] {
        assert_eq!(inferred(&prose(input, sample))["format"], format);
    }
}

#[test]
fn values_that_come_one_per_line() {
    let input = "The input contains integers a, b and c, one per line (1 ≤ a, b ≤ 9, 1 ≤ c ≤ 70).";
    reads_as(&prose(input, "1\n2\n30"), "a : 1..9\nb : 1..9\nc : 1..70\n");
}

#[test]
fn the_trace_says_how_each_sentence_was_read() {
    let input = "The first line holds an integer n (1 ≤ n ≤ 9). The second line holds n integers a_i (1 ≤ a_i ≤ 50). \
                 The lamps are distinct. It is guaranteed that n is even. No lamp is lit twice. Lamps may stand anywhere.";
    let statement = prose(input, "3\n4 5 6");
    let trace = Desk::new().pipe("infer - --trace", &statement).exits(0).stderr;
    for line in [
        "section input: The first line holds",
        "the line [a] is laid out by: second line holds n integers",
        "layout: a[n]",
        "sentence: The lamps are distinct.",
        "\"distinct\" is a phrase for `distinct(?)`",
        "\"1 <= n <= 9\" gives [n >= 1, n <= 9]",
        "taken [distinct(a)]",
        "refused [n % 2 == 0]",
        "unread (a fact was not taken): It is guaranteed that n is even.",
        "unread (not understood): No lamp is lit twice.",
        "passed over: it only says what else may come",
    ] {
        assert!(trace.contains(line), "{line}\n{trace}");
    }
    assert!(!Desk::new().pipe("infer -", &statement).exits(0).stderr.contains("trace:"));
}
