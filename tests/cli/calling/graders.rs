//! Solutions that are built with the problem's own code.

use super::all_pass;
use crate::support::{Desk, lacks};

#[test]
fn graders_are_built_with_solutions_and_go_into_packages() {
    if lacks(&["g++", "javac", "python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", "name = 'Twice'\ngraders = 'graders'\nautomatic-tests = 3\nreference = 'solutions/accepted/a.cpp'\n");
    desk.write("input.format", "n : 1..999\n")
        .write("samples/1.in", "2\n")
        .write("samples/1.out", "4\n");
    desk.write("graders/twice.h", "int twice(int);\n");
    desk.write("graders/grader.cpp", "#include <cstdio>\n#include \"twice.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }");
    desk.write(
        "graders/grader.py",
        "import sys\nfrom doubling import twice\nprint(twice(int(input())))\n",
    );
    desk.write("graders/grader.java", "public class grader { public static void main(String[] a) { System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }");
    all_pass(
        &desk,
        &[
            (
                "solutions/accepted/a.cpp",
                "#include \"twice.h\"\nint twice(int n) { return 2 * n; }",
            ),
            ("solutions/accepted/b.py", "def twice(n):\n    return 2 * n\n"),
            ("solutions/accepted/c.java", "class Twice { static int of(int n) { return 2 * n; } }"),
        ],
    );
    desk.run("export --to kattis --out twice").exits(0);
    assert!(desk.read("twice/include/java/Main.java").contains("grader.main(arguments);"));
    assert!(desk.files("twice").contains_key("submissions/accepted/c_java/solution.java"));
    desk.run("check solutions/accepted/c.java --problem twice").exits(0);
    assert_eq!(desk.read("twice/include/python3/main.py"), desk.read("graders/grader.py"));
    assert!(desk.files("twice").contains_key("submissions/accepted/b_py/doubling.py"));
    desk.write("wrong.py", "def twice(n):\n    return 5\n");
    desk.run("check wrong.py --problem twice").exits(1).says("but got 5");
    desk.run("export --to cms --out task").exits(0);
    assert_eq!(desk.read("task/sol/twice.h"), "int twice(int);\n");
}
