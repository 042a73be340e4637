//! Solutions that read and write files.

use super::all_pass;
use crate::support::{Desk, lacks};

#[test]
fn files_take_the_place_of_the_streams_cold_and_warm() {
    if lacks(&["g++", "javac", "python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", "input-file = 'hay.in'\noutput-file = 'hay.out'\n");
    desk.write("input.format", "n : 1..999\n")
        .write("samples/1.in", "2\n")
        .write("samples/1.out", "4\n");
    let program = |result| {
        format!(
            "n = int(open('hay.in').read())\nprint('seen')\nprint({result}, file=open('hay.out', 'w'))\n"
        )
    };
    desk.write("right.py", program("2 * n")).write("wrong.py", program("n * n"));
    desk.write("plain.py", "print(2 * int(input()))\n");
    let stress = |name| {
        desk.run(&format!("stress {name} --reference plain.py --seed 1 --cases 30 --time 120"))
    };
    stress("right.py").exits(0);
    stress("wrong.py").exits(1).says("expected 2, but got 1");
    for (name, unfinished, answer) in [
        ("new.py", "    unfinished()", "    print(2 * n)"),
        ("new.cpp", "    unfinished();", "    cout << 2 * n;"),
        ("new.java", "        unfinished();", "        System.out.println(2 * n);"),
    ] {
        desk.run(&format!("new {name}")).exits(0);
        all_pass(&desk, &[(name, &desk.read(name).replace(unfinished, answer))]);
    }
    desk.run("test plain.py").exits(1).says("read hay.in and write hay.out");
    desk.script("pipe", "mkfifo hay.out").run("test ./pipe").exits(1).says("WA");
}
