//! Programs that misbehave. Each is bounded, and ends by itself within ten seconds.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::support::*;

fn judge(program: &str, verdict: &str, reason: &str) {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    let limit = if verdict == "TLE" { 0.3 } else { 2.0 };
    let ran = desk.run(&format!(
        "check @/programs/{program}.c --tests one --time-limit {limit} --memory-limit 64"
    ));
    let ran = ran
        .exits((verdict != "AC").into())
        .says(&format!("\n{verdict}: 1 {verdict};"))
        .says(reason);
    assert!(!ran.stdout.contains(|c: char| c.is_control() && c != '\n'));
    desk.assert_nothing_is_left();
}

macro_rules! verdicts {
    ($($program:ident: $verdict:literal, $reason:literal;)*) => {$(
        #[test]
        fn $program() {
            judge(stringify!($program), $verdict, $reason);
        }
    )*};
}

verdicts! {
    ignores_signals: "TLE", "of CPU time, and the limit is 0.3 s";
    answers_then_spins: "TLE", "of CPU time, and the limit is 0.3 s";
    sleeps: "TLE", "wall time";
    stops_itself: "TLE", "wall time";
    busy_threads: "TLE", "of CPU time, and the limit is 0.3 s";
    busy_children: "TLE", "of CPU time, and the limit is 0.3 s";
    unwaited_children: "TLE", "of CPU time, and the limit is 0.3 s";
    keeps_forking: "TLE", "was stopped";
    touches_memory: "MLE", "the limit is 64 MB";
    hungry_children: "MLE", "the limit is 64 MB";
    reserves_memory: "AC", "limits 2 s, 64 MB";
    recurses: "AC", "limits 2 s, 64 MB";
    big_stack_array: "AC", "limits 2 s, 64 MB";
    floods_stderr: "AC", "limits 2 s, 64 MB";
    maps_input: "AC", "limits 2 s, 64 MB";
    leaves_child: "AC", "limits 2 s, 64 MB";
    floods_stdout: "OLE", "it printed more than";
    exits_nonzero: "RE", "exited with code 3";
    segfaults: "RE", "SIGSEGV (a bad memory access";
    opens_input_txt: "RE", "seems to open input.txt";
    reopens_input_txt: "RE", "seems to open input.txt";
    prints_nothing: "WA", "printed nothing";
    prints_garbage: "WA", "\\0\\xff\\x1b[2J";
    other_layout: "PE", "the values are right";
}

#[test]
fn memory_is_the_programs_own_while_the_tool_holds_200_mb_and_input_may_go_unread() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("s.format", "s : [a]{1,1e9}\n")
        .write("t/1.in", "a".repeat(200 << 20) + "\n")
        .write("t/1.out", "1\n");
    let ran = desk.run("check @/programs/trivial.c --format s.format --tests t --json").exits(0);
    let memory_kib = ran.json()["programs"][0]["tests"][0]["memory_kib"].as_u64().unwrap();
    // The figure includes the helper's own code, of which a test build has more.
    assert!(memory_kib < if cfg!(debug_assertions) { 8 } else { 5 } * 1024, "{memory_kib} KiB");
}

#[test]
fn a_killed_helper_is_a_failure_of_the_tool_and_no_verdict() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    desk.run("check @/programs/kills_parent.c --tests one").exits(2).says("there is no verdict");
    desk.assert_nothing_is_left();
}

#[test]
fn a_near_miss_in_company_is_run_again_alone() {
    if lacks(&["gcc"]) {
        return;
    }
    // The slow run takes 1.1 s of a limit of 1 s only if it sees the other one, which sleeps.
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        #include <unistd.h>
        int main(void) {
            if (getchar() == '1') { system("sleep 1.2345"); return !puts("0"); }
            usleep(500000);
            int has_company = !system("grep -qsa '1[.]2345' /proc/[0-9]*/cmdline");
            while (has_company && clock() < CLOCKS_PER_SEC * 105 / 100) {}
            puts(has_company ? "seen" : "1");
        }"#;
    let desk = Desk::with_one_test();
    desk.write("one/2.in", "1 1\n0\n1 1\n").write("near.c", source);
    desk.run("check near.c --tests one --jobs 2 --time-limit 1").exits(0);
}

#[test]
fn a_program_is_confined_to_its_own_empty_folder_with_or_without_root() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    desk.write("one/2.in", SAMPLE).write("open/keep", "");
    Ran::of(&mut desk.command_of("gcc", "-o probe @/programs/reaches_out.c")).exits(0);
    Ran::of(&mut desk.command_of("cp", &format!("'{BINARY}' caseforge"))).exits(0);
    for folder in ["", ".tmp", "open"] {
        std::fs::set_permissions(desk.path(folder), std::fs::Permissions::from_mode(0o777))
            .unwrap();
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (outside, port) = (desk.path("open/written"), listener.local_addr().unwrap().port());
    let line = format!(
        "check --run './probe {} {port} {}' --tests one --jobs 1",
        outside.display(),
        std::process::id()
    );
    for drops_root in [false, rustix::process::geteuid().is_root()] {
        let mut command = desk.command_of(desk.path("caseforge").to_str().unwrap(), &line);
        if drops_root {
            command.uid(65534).gid(65534);
        }
        let ran = Ran::of(&mut command);
        if ran.stderr.contains("Landlock") {
            return skip(ran.stderr.trim());
        }
        ran.exits(0);
        assert!(!outside.exists());
        desk.assert_nothing_is_left();
    }
}

#[test]
fn a_small_limit_counts_only_the_programs_own_memory() {
    if lacks(&["gcc"]) {
        return;
    }
    let desk = Desk::with_one_test();
    (2..=6).for_each(|n| _ = desk.write(&format!("one/{n}.in"), SAMPLE));
    (2..=6).for_each(|n| _ = desk.write(&format!("one/{n}.out"), "1\n"));
    let touching = |kib: u32| {
        format!(
            "#include <stdio.h>\nvolatile char a[{kib} << 10];\nint main(void) {{ for (unsigned i = 0; i < sizeof a; i += 512) a[i] = 1; puts(\"1\"); }}"
        )
    };
    desk.write("a.c", touching(1)).run("check a.c --tests one --memory-limit 2").exits(0);
    desk.write("a.c", touching(1500)).run("check a.c --tests one --memory-limit 4").exits(0);
    desk.write("a.c", touching(16000)).run("check a.c --tests one --memory-limit 12").says("6 MLE");
}
