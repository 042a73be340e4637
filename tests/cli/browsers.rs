//! A statement gives the same folder however a browser copies its formulas.

use std::collections::BTreeMap;

use crate::support::*;

/// A symbol of a formula, with its subscript and its exponent.
struct Symbol<'a>(&'a str, Option<&'a str>, Option<&'a str>);

/// Spaces part the symbols of these tests' formulas.
fn symbols(tex: &str) -> impl Iterator<Item = Symbol<'_>> {
    tex.split(' ').map(|word| {
        let (word, raised) = word.split_once('^').map_or((word, None), |(a, b)| (a, Some(b)));
        let (base, lowered) = word.split_once('_').map_or((word, None), |(a, b)| (a, Some(b)));
        let signs =
            [(r"\le", "≤"), (r"\cdot", "⋅"), (r"\dots", "…"), (r"\vdots", "⋮"), (r"\ne", "≠")];
        let drawn = signs.iter().find(|(name, _)| *name == base).map_or(base, |it| it.1);
        Symbol(if drawn == "-" { "−" } else { drawn }, lowered, raised)
    })
}

fn pieces(tex: &str) -> Vec<&str> {
    symbols(tex).flat_map(|Symbol(base, low, high)| [Some(base), low, high]).flatten().collect()
}

fn flat(tex: &str) -> String {
    pieces(tex).concat()
}

fn italic(text: &str) -> String {
    let shifted = |c: char, first: u32, plain: u8| char::from_u32(first + c as u32 - plain as u32);
    let letter = |c: char| match c {
        'h' => Some('ℎ'),
        'a'..='z' => shifted(c, 0x1D44E, b'a'),
        'A'..='Z' => shifted(c, 0x1D434, b'A'),
        _ => Some(c),
    };
    text.chars().filter_map(letter).collect()
}

fn katex(tex: &str) -> String {
    let boxed = |symbol| match symbol {
        Symbol(base, Some(low), _) => format!("{base} \n{low}\n\u{200B}\n "),
        Symbol(base, _, Some(high)) => format!("{base} \n{high}\n "),
        Symbol("≠", ..) => "\n\u{E020}\n=".to_owned(),
        Symbol(base, ..) => base.to_owned(),
    };
    symbols(tex).map(boxed).collect()
}

type Browser = fn(&str) -> String;

const BROWSERS: [(&str, Browser); 9] = [
    ("flat", flat),
    ("italic, with a break after", |tex| format!("{}\n", italic(&flat(tex)))),
    ("doubled", |tex| flat(tex).repeat(2)),
    ("tripled", |tex| format!("{0}{tex}{0}", flat(tex))),
    ("TeX and KaTeX", |tex| format!("{tex}{}", katex(tex))),
    ("KaTeX", |tex| format!("\n{}", katex(tex))),
    ("MathML and KaTeX", |tex| format!("\n{}\n{}", italic(&pieces(tex).join("\n")), katex(tex))),
    ("MathML", |tex| format!("\n{}\n", pieces(tex).join("\n"))),
    ("MathJax 3", |tex| format!("\n${tex}$")),
];

/// The page's formulas stand between dollar signs. A browser adds no break where there is one.
fn copied(page: &str, browser: Browser) -> String {
    let mut text = String::new();
    let parts: Vec<&str> = page.split('$').collect();
    for pair in parts.chunks(2) {
        text += pair[0];
        let formula = pair.get(1).map_or(String::new(), |tex| browser(tex));
        text += formula.strip_prefix('\n').filter(|_| text.ends_with('\n')).unwrap_or(&formula);
    }
    text
}

fn folder(statement: &str) -> BTreeMap<String, String> {
    let desk = Desk::new();
    desk.pipe("init p --statement -", statement).exits(0);
    let mut names = vec!["input.format".to_owned(), "problem.toml".to_owned()];
    names.extend(desk.files("p/samples").into_keys().map(|name| format!("samples/{name}")));
    names.into_iter().map(|name| (name.clone(), desk.read(&format!("p/{name}")))).collect()
}

#[track_caller]
fn reads_alike(page: &str, format: &str, browsers: &[(&str, Browser)]) {
    let saved = folder(page);
    assert_eq!(saved["input.format"], format);
    for (name, browser) in browsers {
        assert_eq!(folder(&copied(page, *browser)), saved, "{name}");
    }
}

#[test]
fn prose_reads_alike_in_every_browser() {
    let page = r"D. Ferry
time limit per test3 seconds
memory limit per test256 megabytes
A ferry takes $n$ carts over the river in $11$ minutes.

Input
The first line contains an integer $t$ ($1 \le t \le 10^4$) — the number of test cases.

The first line of each test case contains two integers $n$ and $k$ ($1 \le n \le 2 \cdot 10^5$, $0 \le k \le 11$).

The second line contains $n$ integers $w_1 , w_2 , \dots , w_n$ ($- 10^9 \le w_i \le 10^9$) — the loads.

It is guaranteed that the sum of $n$ over all test cases does not exceed $2 \cdot 10^5$.

Output
For each test case, print the number of trips.

Example
InputCopy
2
2 11
11 11
1 0
5
OutputCopy
1
1
";
    let format = "t : 1..10000\nrepeat t\n  n k : n in 1..2e5, k in 0..11\n  w[n] : -1e9..1e9\nwhere sum(n) <= 2e5\n";
    reads_alike(page, format, &BROWSERS);
}

#[test]
fn an_input_block_and_an_explanation_read_alike_where_katex_draws_them() {
    let page = r"Time Limit: 2 sec / Memory Limit: 1024 MiB
Constraints
$2 \le N \le 10^5$
$1 \le M \le 1212$
$1 \le U_i , V_i \le N$
$U_i \ne V_i$
$S$ is a string of length $N$ consisting of R, B, and ?.
Input
The input is given from Standard Input in the following format:

$N$ $M$
$S$
$U_1$ $V_1$
$\vdots$
$U_M$ $V_M$
Output
Print the answer.

Sample Input 1
2 1
R?
1 2
Sample Output 1
2
$2$ of the ways paint $V_1$ red.

Sample Input 2
3 1
BBB
3 1
Sample Output 2
0
";
    let format = "N M : N in 2..1e5, M in 1..1212\nS : [RB?]{N}\nrepeat M\n  U V : 1..N, U != V\n";
    reads_alike(page, format, &BROWSERS[3..7]);
    let paste = copied(page, BROWSERS[5].1);
    let trimmed: String = paste.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    assert_eq!(folder(&trimmed)["input.format"], format);
}

#[test]
fn a_saved_page_with_only_mathml_is_read() {
    let math = |inner: &str| {
        format!("<mjx-container><mjx-math></mjx-math><math>{inner}</math></mjx-container>")
    };
    let bound = "<mn>1</mn><mo>≤</mo><mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>7</mn></msup>";
    let page = format!(
        "<html><h2>Input</h2><p>The only line has an integer {} ({}).</p>\
         <h2>Sample Input</h2><pre>3</pre></html>",
        math("<mi>n</mi>"),
        math(bound)
    );
    assert_eq!(Desk::new().pipe("infer -", &page).exits(0).stdout, "n : 1..1e7\n");
}

fn format_of(input: &str, sample: &str) -> String {
    let paste =
        format!("Input\n{input}\nOutput\nPrint it.\nSample Input\n{sample}\nSample Output\n1\n");
    Desk::new().pipe("infer -", &paste).exits(0).stdout
}

#[test]
fn the_samples_or_the_look_of_the_paste_decide_a_power() {
    for (bound, sample, format) in [
        ("1≤n≤106", "7", "n : 1..1e6\n# guessed: 10^6 and not 106\n"),
        ("1≤n≤106", "5000", "n : 1..1e6\n"),
        ("1≤𝑛≤106", "7", "n : 1..1e6\n"),
        ("1≤𝑛<230", "7", "n : 1..2^30-1\n"),
        ("1≤𝑛≤230", "7", "n : 1..230\n# guessed: 230 and not 2^30\n"),
    ] {
        assert_eq!(format_of(&format!("The line has an integer n ({bound})."), sample), format);
    }
}

#[test]
fn flat_lines_formulas_and_letters_are_told_apart() {
    for (rest, sample, rows) in [
        ("Each of the n subsequent lines has an integer w (1 ≤ w ≤ 7).", "3\n4", "w : 1..7"),
        ("For every i from 1 to n, line i+1 has an integer w (1 ≤ w ≤ 7).", "3\n4", "w : 1..7"),
        (
            "Each of the next n lines has integers ui, vi and wi (1≤ui,vi≤n,ui≠vi,1≤wi≤7).",
            "1 2 3\n2 1 4",
            "u v w : u v in 1..n, w in 1..7, u != v",
        ),
        (
            "Then there are n lines of n characters. Each character is . (grass) or T (tree).",
            ".T\nT.",
            "s : [.T]{n}",
        ),
    ] {
        let input = format!("The first line has n (1 ≤ n ≤ 9). {rest}");
        let format = format!("n : 1..9\nrepeat n\n  {rows}\n");
        assert_eq!(format_of(&input, &format!("2\n{sample}")), format);
    }
    let input = "The line has integers x and y (1≤x,y≤9, x⊕y≠0).";
    assert_eq!(format_of(input, "2 3"), "x y : 1..9, xor(x, y) != 0\n");
    let input = "The line has integers a and b (1≤a,b≤90). \
        It is guaranteed that a+b=50 and neither is a multiple of 7.";
    assert_eq!(format_of(input, "20 30"), "a b : 1..90, a+b == 50, a % 7 != 0, b % 7 != 0\n");
    let input = "The input contains at most 30 triples of integers, one on each line. \
        Each integer is between 1 and 7. The input ends at end of file.";
    assert_eq!(format_of(input, "1 2 3\n4 5 6"), "repeat 1..30 until eof\n  N M K : 1..7\n");
}

#[test]
fn copies_are_found_where_no_formula_is_a_comparison() {
    let page = "The line has a string $S$. The length of $S$ is between $1$ and $10^5$. $S$ consists of `L` and `R`.";
    for (name, browser) in [BROWSERS[3], BROWSERS[6]] {
        assert_eq!(format_of(&copied(page, browser), "LR"), "S : [LR]{1,1e5}\n", "{name}");
    }
}

#[test]
fn formulas_that_were_not_copied_are_a_doubt() {
    let format = format_of("The line has two integers  and  (), the sides of  fields.", "1 2");
    assert!(format.contains("the formulas that the paste has lost"), "{format}");
}

#[test]
fn a_paste_that_was_kept_as_a_comment_is_read() {
    let paste = "Input\nThe line has an integer n (1 ≤ n ≤ 40).\nOutput\nPrint it.\nSample Input\n3\nSample Output\n9";
    for sign in ["// ", "# ", " * "] {
        let commented: String = paste.lines().map(|line| format!("{sign}{line}\n")).collect();
        assert_eq!(folder(&commented), folder(paste), "{sign}");
    }
}

#[test]
fn limits_are_found_in_every_layout_or_are_the_judges_own() {
    for (head, seconds, megabytes) in [
        ("Time limit\n1.5 seconds\nMemory limit\n64 MB", "1.5", "64"),
        ("Time Limit: 3000/1000 MS (Java/Others) Memory Limit: 65536/32768 K", "3.0", "64"),
        ("Time Limit\tMemory Limit\n4 s\t128 MB", "4.0", "128"),
        ("时间限制\n1.00s ~ 3.00s\n内存限制\n125.00MB", "3.0", "125"),
        ("Problem credits: A. Farmer", "2.0", "256"),
        (
            "The time limit for this problem is 4s, twice the default.\nProblem credits: A",
            "4.0",
            "256",
        ),
        ("CSES Problem Set", "1.0", "512"),
    ] {
        let paste = format!(
            "{head}\nInput\nAn integer n (1 ≤ n ≤ 9).\nSample Input\n1\nSample Output\n1\n"
        );
        let limits = format!("time-limit = {seconds}\nmemory-limit = {megabytes}\n");
        assert!(folder(&paste)["problem.toml"].contains(&limits), "{head}");
    }
}
