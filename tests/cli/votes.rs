//! Several references, and a brute force that nobody named.

use crate::support::*;

const SEARCH: &str = "--seed 1 --cases 40 --time 120";

/// Each program prints twice its input, but for the mistake in its name.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("problem.toml", "time-limit = 0.3").write("input.format", "n : 1..9\n");
    desk.write("samples/1.in", "1\n").write("samples/1.out", "2\n");
    for name in ["right", "also", "third"] {
        desk.script(name, "read n; echo $((2 * n))");
    }
    desk.script("at7", "read n; echo $((2 * n + (n == 7)))");
    desk.script("other7", "read n; echo $((2 * n - (n == 7)))");
    desk.script("slow7", "read n; while [ $n = 7 ]; do :; done; echo $((2 * n))");
    desk
}

#[test]
fn the_majority_gives_the_answer_and_the_odd_one_out_is_named() {
    let desk = desk();
    let voters = "--reference at7 --reference right --reference also";
    let report = desk.run(&format!("stress third {voters} {SEARCH} --json")).exits(0).json();
    assert_eq!(report["outvoted"][0]["reference"], "at7");
    assert_eq!(report["outvoted"][0]["input"], "7\n");
    desk.run(&format!("stress other7 {voters} {SEARCH}"))
        .exits(1)
        .says("right and also agree on the expected output, against at7")
        .says("The odd one out: the reference at7");
    desk.write("problem.toml", "reference = ['at7', 'right', 'also']");
    assert_eq!(desk.pipe("solve", "7\n").exits(0).says("odd one out").stdout, "14\n");
}

#[test]
fn the_program_breaks_a_tie_and_no_stored_answer_comes_of_one() {
    let (desk, voters) = (desk(), "--reference at7 --reference right");
    desk.run(&format!("stress also {voters} {SEARCH}"))
        .exits(0)
        .says("the reference at7, against right and also");
    desk.run(&format!("stress other7 {voters} {SEARCH}")).exits(1).says("agrees with none");
    desk.pipe(&format!("solve {voters}"), "7\n").exits(2).says("neither has a majority");
}

#[test]
fn a_slow_reference_abstains_and_a_lone_one_may_be_wrong() {
    desk()
        .run(&format!("stress at7 --reference slow7 --reference right {SEARCH}"))
        .exits(1)
        .says("Only right gave the expected output, so either side may be wrong");
}

#[test]
fn every_reference_must_pass_the_samples() {
    let desk = desk();
    desk.write("samples/2.in", "7\n").write("samples/2.out", "14\n");
    desk.run(&format!("stress third --reference right --reference also --reference at7 {SEARCH}"))
        .exits(2)
        .says("the reference at7 fails the sample");
}

#[test]
fn a_brute_force_in_the_folder_is_the_reference_unless_one_is_named() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = desk();
    desk.write("brute.py", "print(2 * int(input()))").write("brute.txt", "notes");
    desk.run(&format!("stress at7 {SEARCH}")).exits(1).says("Only brute.py gave");
    desk.run(&format!("stress at7 --reference at7 {SEARCH}")).exits(0).says("its own reference");
    desk.run(&format!("stress at7 --no-reference {SEARCH}")).exits(0);
    desk.write("brute.py", "print(3)");
    desk.run(&format!("stress at7 {SEARCH}")).exits(2).says("the reference brute.py fails");
}

#[test]
fn a_copy_of_the_program_has_no_vote() {
    if lacks(&["python3"]) {
        return;
    }
    let (desk, wrong) = (desk(), "n = int(input())\nprint(2 * n + (n == 7))");
    desk.write("my.py", wrong).write("copy.py", wrong).write("problem.toml", "");
    desk.run(&format!("stress my.py --reference copy.py --reference right {SEARCH}")).exits(1);
}

#[test]
fn a_reference_that_crashes_is_said_to() {
    let desk = desk();
    desk.script("crash7", "read n; [ $n = 7 ] && exit 3; echo $((2 * n))");
    let ran = desk.run(&format!("stress at7 --reference right --reference crash7 {SEARCH}"));
    ran.exits(1).says("Only right gave the expected output").says("crash7 crashed on this input");
}
