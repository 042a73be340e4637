use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

#[test]
fn a_rust_solution_is_judged_on_the_default_suite() {
    let desk = Desk::new();
    let ran = desk
        .run("check @/problems/boj-20209/solutions/accepted/enumerate.rs")
        .exits(0)
        .says("AC: 150 AC");
    assert!(ran.stdout.starts_with("Problem: BOJ 20209"));
    desk.assert_nothing_is_left();
}

#[test]
fn a_failure_shows_the_smallest_input_a_diff_stderr_and_the_reason() {
    let desk = Desk::with_one_test();
    desk.write("one/2.in", "2 1\n0 1\n1 1\n")
        .write("one/3.in", "1 1\n0\n1 1\n")
        .script("zero", "echo thinking >&2; echo 0");
    let ran = desk
        .run("check ./zero --tests one")
        .exits(1)
        .says("Smallest failing test: 2")
        .says("  - 1\n  + 0\n");
    ran.says("  thinking").says("1 press is the fewest").says("WA: 1 AC, 2 WA");
    let program =
        &desk.run("check ./zero --tests one --fail-fast --json").exits(1).json()["programs"][0];
    assert_eq!(
        (program["verdict"].as_str(), program["tests"].as_array().unwrap().len()),
        (Some("WA"), 1)
    );
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"].iter().all(|key| program["tests"][0][key].is_u64())
    );
}

#[test]
fn all_four_layouts_are_read() {
    for (input, answer) in [
        ("a.in", "a.out"),
        ("data/secret/g/a.in", "data/secret/g/a.ans"),
        ("tests/01", "tests/01.a"),
        ("input/input0.txt", "output/output0.txt"),
    ] {
        let desk = Desk::new();
        desk.write(&format!("t/{input}"), SAMPLE);
        desk.run("check --run 'echo 1' --tests t")
            .exits(0)
            .says("1 answer computed by the reference");
        desk.write(&format!("t/{answer}"), "\u{feff}7\r\n");
        desk.run("check --run 'echo 7' --tests t").exits(0);
        desk.run("check --run 'echo 1' --tests t").exits(1).says("answer file is wrong");
    }
}

#[test]
fn bad_tests_are_an_error_and_never_a_pass() {
    let desk = Desk::with_one_test();
    desk.run("check --run 'echo 1' --tests .tmp").exits(2).says("found no tests");
    std::os::unix::fs::symlink("nowhere", desk.path("one/2.in")).unwrap();
    desk.run("check --run 'echo 1' --tests one").exits(2).says("cannot read one/2.in");
    desk.write("bad/1.in", "9 9\n")
        .run("check --run 'echo 1' --tests bad")
        .exits(2)
        .says("bad/1.in:1:1");
}

#[test]
fn a_command_runs_without_a_shell_and_its_paths_are_the_users() {
    let desk = Desk::with_one_test();
    desk.write("my answer.txt", "1\n")
        .run("check --run \"cat 'my answer.txt'\" --tests one")
        .exits(0);
    desk.run("check --run 'echo $((0+1))' --tests one").exits(1).says("got $((0+1))");
    desk.run("check --run no-such-tool --tests one").exits(2).says("no such file");
}

#[test]
fn several_programs_make_one_table() {
    let desk = Desk::with_one_test();
    desk.script("right", "echo 1").script("wrong", "echo 2").write("broken.rs", "fn main( {");
    desk.run("check ./right ./wrong broken.rs --tests one")
        .exits(1)
        .says("./right    AC")
        .says("./wrong    WA")
        .says("broken.rs  CE")
        .says("unclosed delimiter");
}

#[test]
fn many_time_outs_end_a_run_unless_told_otherwise() {
    let desk = Desk::new();
    desk.run("generate --out t --kind random --count 12").exits(0);
    let spin = "check --run \"timeout 10 sh -c 'while :; do :; done'\" --tests t --time-limit 0.02";
    desk.run(spin).exits(1).says("10 TLE, 2 not run");
    desk.run(&format!("{spin} --keep-going")).exits(1).says("TLE: 12 TLE");
}

#[test]
fn an_interrupt_leaves_no_process_and_no_temporary_file() {
    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let child = desk
            .command("check --run 'sleep 9'")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until(|| desk.processes().contains(&"sleep\n".to_owned()));
        kill_process(Pid::from_child(&child), signal).unwrap();
        Ran::from(child.wait_with_output().unwrap()).exits(130);
        desk.assert_nothing_is_left();
    }
}

#[test]
fn colour_appears_only_when_asked_for() {
    let desk = Desk::with_one_test();
    assert!(!desk.run("check --run 'echo 1' --tests one").stdout.contains('\x1b'));
    assert!(
        desk.run("check --run 'echo 1' --tests one --color always").stdout.contains("\x1b[32m")
    );
}
