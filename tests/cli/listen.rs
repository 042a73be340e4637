//! `listen`, on a port of its own choosing.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::support::*;

fn post(port: u16, headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    write!(stream, "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).unwrap();
    String::from_utf8_lossy(&status[9..]).into()
}

/// The listener, its port, and the rest of its notes, which must stay open while it runs.
fn listen(desk: &Desk, count: usize) -> (Child, u16, impl Iterator) {
    let mut child = desk
        .command(&format!("listen --port 0 --out round --count {count} --json"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    let first = notes.next().unwrap().unwrap();
    let port = first.split("127.0.0.1:").nth(1).unwrap().split(';').next().unwrap();
    (child, port.parse().unwrap(), notes)
}

#[test]
fn the_judge_the_files_and_a_dialogue_are_recorded() {
    let desk = Desk::new();
    let (child, port, _notes) = listen(&desk, 4);
    let file = |name: &str| json!({"type": "file", "fileName": name});
    for task in [
        json!({"name": "hay", "url": "https://usaco.org/index.php?cpid=1", "input": file("hay.in"),
            "output": file("hay.out"), "tests": [{"input": "2\n", "output": "4\n"}]}),
        json!({"name": "ask", "url": "https://codeforces.com/contest/4/problem/A", "interactive": true,
            "input": {"type": "stdin"}, "tests": [{"input": "9\n\n<\n", "output": "\n? 5\n\n! 4\n"}]}),
        json!({"name": "pair", "url": "https://example.org/", "tests": [{"input": "3\n", "output": "1 2\n"}]}),
        json!({"name": "area", "url": "https://example.org/", "tests": [{"input": "1\n", "output": "3.1415927\n"}]}),
    ] {
        assert_eq!(post(port, "", &task.to_string()), "200");
    }
    let doubts = Ran::from(child.wait_with_output().unwrap()).exits(0).json()["doubts"].to_string();
    assert!(doubts.contains("interactive") && doubts.contains("no other promise"), "{doubts}");
    for (name, lines) in [
        (
            "hay",
            "judge = \"usaco\"\ntime-limit = 2.0\nmemory-limit = 256\ninput-file = \"hay.in\"\noutput-file = \"hay.out\"\n",
        ),
        ("ask", "judge = \"codeforces\"\ntime-limit = 2  # guessed\ninteractive = true\n"),
        ("pair", "answers = \"many\"\n"),
        ("area", "judge = \"none\"\ntime-limit = 2  # guessed\ncompare = \"float\"\n"),
    ] {
        let settings = desk.read(&format!("round/{name}/problem.toml"));
        assert!(settings.contains(lines), "{settings}");
    }
    assert_eq!(Vec::from_iter(desk.files("round/ask/samples").into_keys()), ["1.interaction"]);
    assert_eq!(desk.read("round/ask/samples/1.interaction"), "<9\n>? 5\n<<\n>! 4\n");
}

#[test]
fn a_contest_gets_its_folders_and_pages_get_nothing() {
    let desk = Desk::new();
    desk.write("round/a-sum/mine.cpp", "kept");
    let (child, port, _notes) = listen(&desk, 3);
    let task = |name: &str| {
        let tests = [json!({"input": "2\n3 4\n", "output": "7\n"})];
        json!({"name": name, "url": "https://example.org/1", "timeLimit": 1500, "memoryLimit": 64, "tests": tests}).to_string()
    };
    let json = "Content-Type: application/json\r\n";
    assert_eq!(post(port, &format!("{json}Origin: https://example.org\r\n"), &task("page")), "403");
    assert_eq!(post(port, &format!("{json}Host: example.org\r\n"), &task("rebound")), "403");
    assert_eq!(post(port, json, "{\"name\": 1}"), "400");
    assert_eq!(post(port, "Content-Length: 99999999\r\n", ""), "413");
    assert_eq!(
        post(
            port,
            &format!("{json}Origin: moz-extension://id\r\nHost: localhost:{port}\r\n"),
            &task("A. Sum")
        ),
        "200"
    );
    assert_eq!(post(port, json, &task("../../\"up\"\n")), "200");
    assert_eq!(post(port, "", &format!("json\n{}", task("합"))), "200");
    let mut report = Ran::from(child.wait_with_output().unwrap()).exits(0).json();
    report["folders"].as_array_mut().unwrap().sort_by_key(|folder| folder.to_string());
    report.as_object_mut().unwrap().remove("doubts");
    assert_eq!(
        report,
        json!({"folders": ["round/a-sum-2", "round/problem-1", "round/up"], "refused": 4})
    );
    assert_eq!(desk.files("round/a-sum").len(), 1);
    desk.run_in("round/up", "test --run 'echo 7'").exits(0).says("1.5 s, 64 MB");
}

#[test]
fn a_statement_completes_a_folder_and_leaves_what_was_edited() {
    let desk = Desk::new();
    let (child, port, _notes) = listen(&desk, 2);
    for name in ["fresh", "edited"] {
        let task = json!({"name": name, "url": "https://codeforces.com/contest/4/problem/A",
            "timeLimit": 3000, "tests": [{"input": "3\n", "output": "1 2\n"}]});
        assert_eq!(post(port, "", &task.to_string()), "200");
    }
    Ran::from(child.wait_with_output().unwrap()).exits(0);
    let statement = "Input\nAn integer n (1 ≤ n ≤ 70).\nOutput\nPrint the minimum and the maximum.\n\
                     Sample Input\n3\nSample Output\nmisread\n";

    for _ in 0..2 {
        desk.pipe("init round/fresh --statement -", statement).exits(0);
    }
    assert_eq!(desk.read("round/fresh/input.format"), "n : 1..70\n");
    assert_eq!(desk.read("round/fresh/samples/1.out"), "1 2\n");
    assert!(desk.read("round/fresh/statement.md").contains("minimum"));
    let settings = desk.read("round/fresh/problem.toml");
    assert!(settings.contains("judge = \"codeforces\"\ntime-limit = 3.0\n"), "{settings}");
    assert!(settings.contains("name = \"fresh\"") && !settings.contains("many"), "{settings}");

    let own =
        [("problem.toml", "time-limit = 9\n"), ("statement.md", "mine"), ("samples/1.in", "4\n")];
    own.iter().for_each(|(name, text)| _ = desk.write(&format!("round/edited/{name}"), text));
    let ran = desk.pipe("init round/edited --statement -", statement).exits(0);
    let said = ran.stdout + &ran.stderr;
    assert!(
        said.contains("problem.toml has been edited") && said.contains("time-limit = 3.0"),
        "{said}"
    );
    assert_eq!(desk.read("round/edited/input.format"), "n : 1..70\n");
    own.iter()
        .for_each(|(name, text)| assert_eq!(desk.read(&format!("round/edited/{name}")), *text));

    // Without the record, nothing shows that a file is unedited.
    std::fs::remove_file(desk.path("round/fresh/.caseforge-received.json")).unwrap();
    desk.pipe("init round/fresh --statement -", statement).exits(2).says("exists already");
}

#[test]
fn an_output_format_is_added_only_beside_the_input_format_that_it_was_made_with() {
    let desk = Desk::new();
    let (child, port, _notes) = listen(&desk, 2);
    for name in ["fresh", "edited"] {
        let task = json!({"name": name, "url": "https://example.org/",
            "tests": [{"input": "3\n", "output": "1 2\n"}]});
        assert_eq!(post(port, "", &task.to_string()), "200");
    }
    Ran::from(child.wait_with_output().unwrap()).exits(0);
    desk.write("round/edited/input.format", "size : 2..70\n");
    let statement = "Input\nAn integer n (2 ≤ n ≤ 70).\nOutput\n\
        Print two integers x and y (1 ≤ x, y ≤ n). If there are several answers, print any.\n";
    for name in ["fresh", "edited"] {
        desk.pipe(&format!("init round/{name} --statement -"), statement).exits(0);
    }
    assert!(desk.read("round/fresh/output.format").starts_with("x y : 1..n\n"));
    assert!(!desk.path("round/edited/output.format").exists());

    desk.write("round/fresh/input.format", "size : 2..70\n");
    desk.write("round/fresh/output.format", "x y : 1..size\n");
    let ran = desk.pipe("init round/fresh --statement - --json", statement).exits(0);
    let warnings = ran.json()["warnings"].to_string();
    assert!(warnings.contains("output.format has been edited"), "{warnings}");
    assert!(!warnings.contains("judges outputs"), "{warnings}");
}
