//! Solutions that are functions, that use files, or that are built with a grader.

mod files;
mod functions;
mod graders;
mod programmers;
mod results;
mod statements;

use crate::support::Desk;

const LIST: &str = "n : 1..50\nnums[n] : -9..9\nk : 0..9\n";

fn function(call: &str, format: &str, samples: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("problem.toml", format!("call = '{call}'\n")).write("input.format", format);
    for (number, (input, answer)) in samples.iter().enumerate() {
        desk.write(&format!("samples/{number}.in"), input);
        desk.write(&format!("samples/{number}.out"), answer);
    }
    desk
}

fn all_pass(desk: &Desk, solutions: &[(&str, &str)]) {
    for (name, text) in solutions {
        desk.write(name, text).run(&format!("test {name}")).exits(0).says("AC");
    }
}

/// The settings and the format that `init` makes.
fn made(desk: &Desk, statement: impl AsRef<[u8]>) -> (String, String) {
    desk.write("pasted.txt", statement).run("init p --statement pasted.txt").exits(0);
    (desk.read("p/problem.toml"), desk.read("p/input.format"))
}
