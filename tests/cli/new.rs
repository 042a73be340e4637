//! `new`.

use crate::support::*;

/// Every kind of line and block, with names that the languages reserve.
const FORMAT: &str = r#"
N int : 1..3
a[N] : 1..2
repeat i in 1..N
  word b[a[i]] : 1..9
p[i in 2..N] : 1..i-1
c[2^N sep ","] : 0..1 decimals 2
x[0..3 until "-1"] : 0..9
y[0..3 until eol] : 1..9
""
k title : k in 1..10^30, title in [a-z ]{0,5}
repeat N*(N+1)/2
  either
    "add" v : 1..9
    "say so" v w : v in "up" | "down", w in 1..9
g print : g in -2..1, print in [가나]{1,2}
if g / 2 == -1
  h[len(print)] : 1..9
repeat 0..3 until "0 0"
  t u : 1..2
  if t == 1 and u != 2
    s : [a-z]{1,3}
    repeat len(s)
      q : 1..9
  else
    z[sum(a)] : 1..9
last : 1..1000
repeat 0..2 until eof
  e f : 1..9
"#;

#[test]
fn the_reading_that_is_written_keeps_its_place_in_every_kind_of_input() {
    if lacks(&["python3", "g++", "javac"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("input.format", FORMAT);
    // The lines after the closing one are `last` and a row for each `e`.
    desk.script("right", "sed '1,/^0 0$/d' | awk 'NR == 1 { n = $1 } END { print n + NR - 1 }'");
    desk.run("generate --out tests --count 12 --kind random --reference right").exits(0);
    for (file, unfinished, answer) in [
        ("solution.py", "    unfinished()", "    print(last + len(e))"),
        ("solution.cpp", "    unfinished();", "    cout << last + e.size();"),
        ("solution.java", "        unfinished();", "        System.out.println(last + e.size());"),
    ] {
        assert_eq!(desk.run(&format!("new {file}")).exits(0).stderr, "");
        desk.write(file, desk.read(file).replace(unfinished, answer));
        desk.run(&format!("check {file} --tests tests")).exits(0);
    }
}

fn problem() -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", "").write("p/statement.md", "Add ```them``` up.");
    desk.write("p/input.format", "T : 1..5\nrepeat T\n  n : 1..5\n  a[n] : 1..9\n");
    desk.write("p/samples/1.in", "2\n1\n4\n2\n1 2\n").write("p/samples/1.out", "4\n3\n");
    desk
}

#[test]
fn each_program_fails_loudly_until_it_is_finished_and_then_works() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = problem();
    let finish = |file: &str, code: &str| {
        desk.write(file, desk.read(file).replace("    unfinished()", &format!("    {code}")));
    };
    let stress =
        |more: &str| desk.run(&format!("stress p.py --seed 1 --cases 6 --time 120 {more}"));
    desk.run("new p.py").exits(0).says("caseforge test p.py");
    finish("p.py", "print(sum(a))");
    desk.run("new p/brute.py").exits(0).says("takes this for the reference");
    stress("").exits(2).says("not written yet");
    finish("p/brute.py", "print(sum(a))");
    for (role, code) in [
        ("checker", "assert output.pop(0) == answer.pop(0) == str(sum(a))"),
        ("generator", "print(1, 1, random.randint(1, 9), sep='\\n')"),
        ("validator", "assert len(a) == n"),
    ] {
        desk.run(&format!("new p/{role}.py")).exits(0).says(&format!("\"{role}.py\""));
        finish(&format!("p/{role}.py"), code);
    }
    stress("--checker p/checker.py --generator p/generator.py --validator p/validator.py").exits(0);

    desk.write("p/problem.toml", "interactive = true").run("new p/interactor.py").exits(0);
    finish("p/interactor.py", "print(n, flush=True); assert int(input()) == n");
    desk.write("p/problem.toml", "interactor = 'interactor.py'")
        .write("p/brute.py", "for _ in range(2): print(input(), flush=True)");
    desk.run("test p/brute.py --problem p").exits(0);
}

#[test]
fn it_replaces_nothing_and_says_what_it_cannot_write() {
    let desk = problem();
    desk.write("p/brute.py", "mine").run("new p/brute.py").exits(2).says("is there already");
    assert_eq!(desk.read("p/brute.py"), "mine");
    desk.run("new p/brute.go").exits(2).says("Python, C++ or Java");
    desk.run("new p/notes.txt").exits(2).says("no known language");
    desk.run("new other.py").exits(2).says("there is no problem here");
    desk.write("p/input.format", "n : 1..9\na[popcount(n)] : 1..9\n");
    desk.run("new p/a.py").exits(0).says("`popcount(n)` is left for you to write");
}

#[test]
fn a_request_has_the_statement_and_the_language() {
    let desk = problem();
    desk.run("new p/request.md").exits(0);
    let request = desk.read("p/request.md");
    for part in ["````text\nAdd ```them``` up.\n````", "repeat T", "## Grammar", "# Output formats"]
    {
        assert!(request.contains(part), "{part}");
    }
}

#[test]
fn a_template_frames_the_reading() {
    let desk = problem();
    desk.write(".config/caseforge/settings.toml", "[templates]\npython = 't.py'\nrust = 't.rs'");
    desk.write(
        ".config/caseforge/t.py",
        "\u{feff}# mine\r\n# {{helpers}}\r\nif True:\r\n\t# {{reading}}\r\n",
    );
    desk.write(".config/caseforge/t.rs", "fn main() {}\n");
    desk.run("new p.py").exits(0);
    assert!(desk.read("p.py").starts_with("# mine\ntext"));
    assert!(
        desk.read("p.py").contains("if True:\n\tload(sys.stdin.fileno())\n\tT = int(word())\n")
    );
    desk.run("new p.rs").exits(0);
    assert_eq!(desk.read("p.rs"), "fn main() {}\n");
}
