//! CMS tasks, opened in place.

use crate::support::*;

const SETTINGS: &str = "name: twice\ntitle: Twice\ntime_limit: 2\nmemory_limit: 256\n";
const STREAMS: &str = "infile: ''\noutfile: ''\n";
const RIGHT: &str = "print(2 * int(input()))\n";
const SMALL_ONLY: &str = "print(2 * int(input()) % 20)\n";
/// Takes a file and the subtask's number, and its bounds from a file beside it.
const VALIDATOR: &str = "import sys
most = open('constraints.yaml').read().split()
n, = map(int, open(sys.argv[1]))
assert n <= int(most[int(sys.argv[2])])
";

fn task(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("t/task.yaml", format!("{SETTINGS}{settings}")).write("t/sol/solution.py", RIGHT);
    desk.write("t/gen/generator.py", "import sys\nprint(sys.argv[1])\n");
    desk.write("t/gen/validator.py", VALIDATOR).write("t/gen/constraints.yaml", "99 9 9 99\n");
    desk.write("t/statement/input0.txt", "1\n").write("small.py", SMALL_ONLY);
    desk.write(
        "t/gen/GEN",
        "# N\n#ST: 0\n#COPY: statement/input0.txt\n#ST: 30\n#STNAME: small\n5 # odd\n\n# ST: 70\n8\n50\n",
    );
    desk
}

fn score(desk: &Desk, program: &str) -> f64 {
    let report = desk.run(&format!("check {program} --problem t --json")).json();
    report["programs"][0]["score"].as_f64().unwrap_or_else(|| panic!("{report}"))
}

#[test]
fn tests_are_made_validated_and_scored_as_gen_lists_them() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = task(STREAMS);
    let before = desk.files("t");
    assert_eq!(score(&desk, "small.py"), 30.0);
    desk.write("spaced.py", "print('', 2 * int(input()))\n")
        .run("check spaced.py --problem t")
        .exits(0);
    assert_eq!(desk.files("t"), before);

    desk.write("t/sol/small.py", SMALL_ONLY).write("t/sol/template_py.py", "");
    desk.write("t/sol/lucky.py", format!("# @check-wrong-answer: small\n{RIGHT}"));
    let audit = desk.run("audit t").exits(1).says("lucky.py");
    assert!(!audit.stdout.contains("template"));

    let cases = ": GEN default gen/generator.py N\n: VAL default gen/validator.py $INPUT $ST_NUM\n\
        : SUBTASK 12.5 large\n50\n: SUBTASK 20 small\n: RUN default '5'\n: SUBTASK 67.5 all\n: STDEP large\n8\n";
    desk.write("t/gen/cases.gen", cases);
    assert_eq!(score(&desk, "small.py"), 20.0);
    desk.write("t/gen/cases.gen", cases.replace("'5'", "10"));
    desk.run("check small.py --problem t")
        .exits(2)
        .says("test 001")
        .says("validator.py rejects it");
}

#[test]
fn stored_tests_are_scored_as_the_settings_say_and_read_from_files_by_default() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = task("");
    std::fs::remove_dir_all(desk.path("t/gen")).unwrap();
    for (at, n) in [1, 5, 8, 50].into_iter().enumerate() {
        desk.write(&format!("t/input/input{at}.txt"), format!("{n}\n"));
        desk.write(&format!("t/output/output{at}.txt"), format!("{}\n", 2 * n));
    }
    let in_files =
        "import sys\nsys.stdin = open('input.txt')\nsys.stdout = open('output.txt', 'w')\n";
    desk.write("files.py", format!("{in_files}{SMALL_ONLY}"));
    assert_eq!((score(&desk, "files.py"), score(&desk, "small.py")), (75.0, 0.0));
    for (rows, points) in [("[[10, 3], [90, 1]]", 10.0), ("[[2.5, '00[02]'], [5, '003|001']]", 2.5)]
    {
        let scores = format!("n_input: 4\nscore_type: GroupMin\nscore_type_parameters: {rows}\n");
        desk.write("t/task.yaml", format!("{SETTINGS}{scores}"));
        assert_eq!(score(&desk, "files.py"), points);
    }
    desk.write("t/check/checker", "built").write("t/check/checker.py", "print(0.5)\n");
    desk.write(
        "t/sol/grader.py",
        format!("{in_files}import twice\nprint(twice.of(int(input())))\n"),
    );
    desk.write("function.py", "def of(n):\n    return 2 * n\n");
    assert_eq!(score(&desk, "function.py"), 3.75);
}

#[test]
fn a_manager_talks_to_the_solution() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let desk = task("user_io: std_io\n");
    desk.write(
        "t/check/manager.c",
        r#"#include <stdio.h>
int main(int count, char **names) {
  FILE *to = fopen(names[2], "w"), *from = fopen(names[1], "r");
  int n, got = 0;
  if (count != 3 || fscanf(fopen("input.txt", "r"), "%d", &n) != 1) return 1;
  fprintf(to, "%d\n", n), fflush(to);
  puts(fscanf(from, "%d", &got) == 1 && got == 2 * n ? "1.0" : "0.5");
}
"#,
    );
    assert_eq!((score(&desk, "t/sol/solution.py"), score(&desk, "small.py")), (100.0, 65.0));
}

#[test]
fn a_malformed_task_gets_an_error_that_names_the_file() {
    for (file, text, cause) in [
        ("task.yaml", "time_limit: 1\n", "`memory_limit` is missing"),
        ("task.yaml", "time_limit: [\n", "in task.yaml"),
        ("task.yaml", "output_only: true\n", "output-only"),
        ("gen/GEN", "1\n#ST: many\n", "line 2 of gen/GEN"),
        ("gen/GEN", "#COPY: ../secret\n", "outside the package"),
        ("gen/cases.gen", ": SUBTASK 1\n: RUN lost 1\n", "line 2 of gen/cases.gen"),
        ("check/checker", "built", "put its source beside it"),
    ] {
        let desk = task("");
        desk.write(&format!("t/{file}"), text);
        desk.run("check small.py --problem t").exits(2).says("t/task.yaml").says(cause);
    }
}

#[test]
fn a_subtask_with_no_validator_does_not_make_the_validator_look_lenient() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = task(STREAMS);
    desk.write(
        "t/gen/cases.gen",
        ": GEN default gen/generator.py N\n: VAL small gen/validator.py $INPUT $ST_NUM\n\
        : SUBTASK 40 small\n: VAL small\n5\n: SUBTASK 60 unchecked\n500\n",
    );
    desk.run("audit t").exits(0).says("the validators were not tested");
}

#[test]
fn tools_in_python_2_run_where_there_is_one_and_its_solutions_do_not() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = task(STREAMS);
    let run = |line: &str| {
        let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
        Ran::of(desk.command(line).env("PATH", path))
    };
    // As a version manager has them, with nothing behind them.
    for name in ["pypy2", "pypy", "python2", "python2.7"] {
        desk.script(&format!("bin/{name}"), "exit 127");
    }
    desk.write("t/gen/old.py", "def unused():\n    return xrange(3)\n");
    let generator = desk.read("t/gen/generator.py");
    for (start, is_old) in [
        ("#!/usr/bin/env pypy\n", true),
        ("print 1\n", true),
        ("import old\n", true),
        ("#!/usr/bin/env python3\nimport old\n", false),
        ("xrange = range\nxrange(1)  # print 1\n", false),
    ] {
        desk.write("t/gen/generator.py", format!("{start}{generator}"));
        let ran = run("check t/sol/solution.py --problem t");
        match is_old {
            true => ran.exits(2).says("generator.py is in Python 2").says("python=2.7"),
            false => ran.exits(0),
        };
    }

    // These programs suit both versions, so Python 3 can play the older one.
    desk.script("bin/python2", "[ \"$1\" = -c ] && echo \"$0\" || exec python3 \"$@\"");
    let old = |text: &str| format!("#!/usr/bin/env python2\n{text}");
    desk.write("t/gen/generator.py", old(&format!("open('gen/GEN')\n{generator}")))
        .write("t/sol/old.py", old(RIGHT));
    desk.write(
        "t/gen/validator.py",
        old("import sys\nassert int(open(sys.argv[1]).read()) < 50\n"),
    );
    let report = run("audit t --time 1").exits(1);
    report
        .says("test 003: the validator python2 t/gen/validator.py rejects it")
        .says("old.py is in Python 2");
    desk.write("t/gen/GEN", "#ST: 100\n5\n");
    for target in ["kattis", "cms"] {
        run(&format!("export t --to {target} --out {target}"))
            .exits(0)
            .says("validator.py` cannot go in a package");
    }
}

#[test]
fn links_to_echo_and_true_are_a_generator_and_no_validator() {
    if lacks(&["python3"]) {
        return;
    }
    let desk = task(STREAMS);
    let link = |to: &str, name: &str| {
        let path = desk.path(&format!("t/gen/{name}"));
        std::fs::remove_file(path.with_extension("py")).ok();
        std::fs::remove_file(&path).ok();
        std::os::unix::fs::symlink(to, path).unwrap();
    };
    link("/bin/echo", "generator.sh");
    link("/usr/bin/true", "validator.sh");
    assert_eq!(score(&desk, "small.py"), 30.0);
    link("/bin/cat", "generator.sh");
    desk.run("check small.py --problem t").exits(2).says("leads outside the package");
}

#[test]
fn an_audit_goes_on_past_what_is_too_slow() {
    if lacks(&["python3", "gcc"]) {
        return;
    }
    let desk = task(STREAMS);
    desk.write("t/task.yaml", format!("time_limit: 0.2\nmemory_limit: 256\n{STREAMS}"));
    std::fs::remove_file(desk.path("t/sol/solution.py")).unwrap();
    let slow_from = |n: u8| {
        format!(
            "#include <stdio.h>\n#include <time.h>\nint main() {{ int n; scanf(\"%d\", &n);\n\
            while (n >= {n} && clock() < 20L * CLOCKS_PER_SEC);\nprintf(\"%d\\n\", 2 * n); }}\n"
        )
    };
    desk.write("t/sol/solution.c", slow_from(50)).write("t/sol/slow.c", slow_from(5));
    let audit = desk.run("audit t --json").json();
    assert!(audit["warnings"].to_string().contains("ran out of time or memory on 003,"), "{audit}");
    // It promises nothing, so one time-out says enough.
    assert_eq!(audit["solutions"][0]["caught_by"], serde_json::json!(["001"]), "{audit}");
}
