//! `--html`, opened in a real browser.

use crate::support::*;

const MARKUP: &str = "<img src=x onerror=alert(1)><u>";

fn shown(desk: &Desk, page: &str) -> String {
    let line = format!(
        "--headless --no-sandbox --disable-gpu --disable-background-networking --user-data-dir=profile --dump-dom {}",
        desk.path(page).display()
    );
    let document = Ran::of(&mut desk.command_of("chromium", &line)).exits(0).stdout;
    for element in ["<img", "<u>", "<script", "<link"] {
        assert!(
            !document.contains(&format!(">{element}")) && !desk.read(page).contains(element),
            "{element} in {page}"
        );
    }
    document
}

#[test]
fn each_page_draws_its_input_and_keeps_markup_as_text() {
    if lacks(&["chromium"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", format!("name = '{MARKUP}'\nreference = 'loud'\n"))
        .script("loud", &format!("echo '{MARKUP}'"));
    desk.write("input.format", "N : 2..3000\nrepeat N-1\n  u v : 1..N\nwhere tree(u, v)\n")
        .script("solutions/wrong_answer/<u>", "echo '<u>'");
    desk.run("generate --out tests --kind random --count 12").exits(0);
    desk.write("tests/<u>.in", "2\n2 1\n").run("audit --html audit.html").exits(1);
    let audit = shown(&desk, "audit.html");
    assert!(
        audit.contains("<h1>Audit: &lt;img")
            && audit.contains("wrong_answer/&lt;u&gt;")
            && audit.contains("<circle")
    );
    desk.run("stress solutions/wrong_answer/<u> --html stress.html").exits(1);
    assert_eq!(shown(&desk, "stress.html").matches("<line").count(), 1);
    desk.run("slowest loud --time 3 --html slowest.html").exits(0);
    assert!(shown(&desk, "slowest.html").contains("<polyline"));
}

#[test]
fn a_page_replaces_only_an_earlier_one() {
    let desk = Desk::with_one_test();
    desk.write("notes.html", "mine")
        .run("audit --tests one --html notes.html")
        .exits(2)
        .says("is no page of caseforge's");
    assert_eq!(desk.read("notes.html"), "mine");
    for _ in 0..2 {
        desk.run("stress --run 'echo 0' --html page.html").exits(1);
    }
}

#[test]
fn edges_that_may_be_directed_have_arrows_and_opposite_ones_lie_apart() {
    let desk = Desk::new();
    desk.write("problem.toml", "reference = 'cat'\n").write("tests/a.in", "3\n1 2\n2 1\n2 3\n");
    let page = |rule: &str| {
        desk.write("input.format", format!("N : 3..9\nrepeat 3\n  u v : 1..N\n{rule}"));
        desk.run("audit --html page.html");
        desk.read("page.html")
    };
    let directed = page("where reachable(u, v, 1, N)\n");
    assert_eq!(directed.matches("<polygon").count(), 3);
    let controls = regex::Regex::new(r" Q(\S+)").unwrap();
    let bends = Vec::from_iter(controls.find_iter(&directed).map(|found| found.as_str()));
    assert!(bends.len() == 2 && bends[0] != bends[1], "{bends:?}");
    assert_eq!(page("").matches("<polygon").count(), 3);
    let undirected = page("where connected(u, v)\n");
    assert!(undirected.contains("<path") && !undirected.contains("<polygon"));
}
