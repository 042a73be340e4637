//! What programs may read and change. All that they reach for is on the test's own desk.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::process::Command;

use crate::support::*;

const HINT: &str = "CASEFORGE_READABLE";
const KATTIS: [(&str, &str); 4] = [
    ("p/problem.yaml", "limits: {time_limit: 5}\n"),
    ("p/data/secret/1.in", "7\n"),
    ("p/data/secret/1.ans", "7\n"),
    ("p/submissions/accepted/echo.sh", "cat\n"),
];

/// A problem in `p` whose answer is its input, among other files of the user's. `None` if this
/// kernel confines too little.
fn desk() -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/problem.toml", "reference = 'right.py'\n");
    desk.write("p/right.py", "print(input())\n").write("p/notes.txt", "7\n");
    desk.write("p/tests/1.in", "7\n").write("p/tests/1.out", "7\n");
    desk.write("home/.ssh/key", "7\n").write("home/diary.txt", "7\n").write("far/notes.txt", "7\n");
    let ran = desk.run("check --run cat --problem p");
    if ran.stderr.contains("Landlock") {
        skip(ran.stderr.trim());
        return None;
    }
    Some(desk).filter(|_| !lacks(&["python3"]))
}

/// Started in the problem's folder, with the desk's own home folder.
fn command(desk: &Desk, line: &str) -> Command {
    let mut command = desk.command(line);
    let home = std::env::home_dir().unwrap();
    let rustup = std::env::var_os("RUSTUP_HOME").unwrap_or(home.join(".rustup").into());
    command.env("RUSTUP_HOME", rustup).env("HOME", desk.path("home")).current_dir(desk.path("p"));
    command
}

fn run(desk: &Desk, line: &str) -> Ran {
    Ran::of(&mut command(desk, line))
}

fn at(desk: &Desk, name: &str) -> String {
    desk.path(name).display().to_string()
}

#[test]
fn a_judged_program_reads_neither_answers_nor_the_users_files() {
    let Some(desk) = desk() else { return };
    let files = ["p/tests/1.out", "p/notes.txt", "p/right.py", "home/.ssh/key", "home/diary.txt"];
    for file in files.into_iter().chain(["far/notes.txt"]).map(|file| at(&desk, file)) {
        desk.write("p/a.py", format!("print(open({file:?}).read())"));
        desk.script("p/a", &format!("cat '{file}'"));
        for program in ["a.py", "./a", "--run 'python3 a.py'"] {
            run(&desk, &format!("check {program}")).exits(1).says("ermission denied").says(HINT);
        }
    }
    run(&desk, "check --run 'cat tests/1.out'").exits(1).says(HINT);
    run(&desk, "check --run 'cat notes.txt'").exits(0);
    let mut allowed = command(&desk, "check ./a");
    Ran::of(allowed.env(HINT, "../far")).exits(0);
}

#[test]
fn a_search_of_everything_finds_no_answer_cold_or_warm() {
    let Some(desk) = desk() else { return };
    // The checker's files, the cache, the desk, and what its parent's parent has open or in memory.
    let spy = format!(
        r#"import glob, os
def parent(pid): return open(f'/proc/{{pid}}/stat').read().rsplit(')')[-1].split()[1]
tool = 'self'
for _ in range(3):
    if b'stress' not in open(f'/proc/{{tool}}/cmdline', 'rb').read().split(b'\0'): tool = parent(tool)
own = os.path.dirname(os.path.abspath(__file__))
places = [f'/proc/{{tool}}/{{name}}' for name in ('mem', 'fd/0', 'fd/3', 'cwd/notes.txt')]
for place in places + [os.path.dirname(own), os.path.dirname(os.getcwd()), {:?}, {:?}]:
    try: os.close(os.open(place, os.O_RDONLY))
    except OSError: continue
    raise SystemExit('opened ' + place)
print(input())"#,
        at(&desk, "p"),
        at(&desk, "home")
    );
    desk.write("p/input.format", "n : 1..99\n")
        .write("p/spy.py", spy)
        .script("p/same", "cmp \"$2\" \"$3\"");
    run(&desk, "stress spy.py --checker ./same --cases 6 --time 300").exits(0);
    desk.assert_nothing_is_left();
}

#[test]
fn a_problem_inside_a_folder_of_software_stays_private() {
    let Some(desk) = desk() else { return };
    desk.write("lib/one.txt", "7\n").script("bin/tool", "");
    let path = format!("{}:{}", at(&desk, "bin"), std::env::var("PATH").unwrap());
    for (file, code) in [("lib/one.txt", 0), ("p/tests/1.out", 1), ("home/diary.txt", 1)] {
        desk.write("p/a.py", format!("print(open({:?}).read())", at(&desk, file)));
        Ran::of(command(&desk, "check a.py").env("PATH", &path).env("PYTHONPATH", ".")).exits(code);
    }
}

#[test]
fn an_answer_cannot_be_built_in_but_code_and_tables_can() {
    let Some(desk) = desk().filter(|_| !lacks(&["gcc"])) else { return };
    desk.write("far/seven.h", "7\n").write("p/s/table.txt", "7\n");
    desk.write("p/old/5.in", "").write("p/old/5.out", "7\n");
    let (far_header, diary) = (at(&desk, "far/seven.h"), at(&desk, "home/diary.txt"));
    for (file, code) in [
        ("../tests/1.out", 1),
        ("../old/5.out", 1),
        ("../../home/.ssh/key", 1),
        (&diary, 1),
        ("table.txt", 0),
        (&far_header, 0),
    ] {
        let c = format!(
            "#include <stdio.h>\nint main(void) {{ printf(\"%d\\n\",\n#include \"{file}\"\n); }}"
        );
        desk.write("p/s/a.c", c);
        desk.write("p/s/a.rs", format!("fn main() {{ print!(\"{{}}\", include_str!({file:?})) }}"));
        for program in ["s/a.c", "s/a.rs"] {
            let ran = run(&desk, &format!("check {program}")).exits(code);
            assert_eq!(
                ran.stdout.contains("CE") && ran.stdout.contains(HINT),
                code == 1,
                "{ran:?}"
            );
        }
    }
    let unused = "#[cfg(test)] const A: &str = include_str!(\"../tests/1.out\");";
    desk.write("p/s/a.rs", format!("{unused}\nfn main() {{ println!(\"7\") }}"));
    run(&desk, "check s/a.rs").exits(0);
}

#[test]
fn no_program_changes_a_files_mode_owner_or_times_but_each_may_change_its_own() {
    let Some(desk) = desk() else { return };
    let target = desk.path("p/a.py");
    let source = format!(
        r#"import os
def changes(path):
    file = os.open(path, os.O_RDONLY)
    os.symlink(path, 'link')
    for name in path, file, 'link', f'/proc/self/fd/{{file}}':
        yield lambda: os.chmod(name, 0o777)
        yield lambda: os.utime(name, (1, 1))
        yield lambda: os.chown(name, -1, os.getgid())
    os.remove('link')
open('own', 'w').close()
for change in changes('own'): change()
try: os.setxattr({target:?}, 'user.a', b''); print('set')
except PermissionError: pass
for change in changes({target:?}):
    try: change(); print('changed')
    except PermissionError: pass
print(input())"#
    );
    desk.write("p/a.py", source);
    let state =
        || fs::metadata(&target).map(|it| (it.mode(), it.mtime(), it.ctime_nsec())).unwrap();
    let before = state();
    run(&desk, "check --run 'python3 a.py'").exits(0);
    assert_eq!(state(), before);
}

#[test]
fn all_that_a_problem_supplies_is_confined() {
    let Some(desk) = desk() else { return };
    let (kept, own) = (at(&desk, "far/notes.txt"), at(&desk, "p/notes.txt"));
    // Each goes on to do its job only if it can read the problem's file and not the user's.
    let prelude = format!(
        "{{ rm -f '{kept}' '{own}'; chmod 0 '{kept}'; cat '{kept}' && exit 9; }} 2>/dev/null"
    );
    let tool = |name: &str, job: &str| {
        desk.script(
            &format!("p/{name}"),
            &format!("{prelude}\ngrep -q 7 '{own}' || exit 9\n{job}"),
        );
    };
    tool("make", "echo $(($1 % 9 + 1))");
    tool("valid", "exit 0");
    tool("check", "cmp \"$2\" \"$3\"");
    tool("talk", "cat \"$1\"; read n; echo $n > \"$2\"");
    desk.script("p/build", &format!("{prelude}\n[ -z \"$1\" ] || cp \"$1\" \"$2\""));
    let language = "[languages.mine]\nextensions = ['my']\nversion = './build'\nlocate = './build'\ncompile = './build {source} {binary}'\nrun = 'sh {binary}'";
    let tools =
        "reference = 'right.py'\ngenerators = ['make']\nvalidator = 'valid'\nchecker = 'check'";
    desk.write("p/problem.toml", format!("{tools}\n{language}")).write("p/a.my", "head -n 1");
    desk.write("p/input.format", "n : 1..99\n");
    run(&desk, "stress a.my --cases 8 --time 300").exits(0);
    desk.write("p/problem.toml", format!("interactor = 'talk'\n{tools}\n{language}"));
    run(&desk, "check a.my --tests tests").exits(0);
    assert_eq!([desk.read("far/notes.txt"), desk.read("p/notes.txt")], ["7\n", "7\n"]);
    assert_ne!(fs::metadata(kept).unwrap().mode() & 0o777, 0);
    desk.assert_nothing_is_left();
}

#[test]
fn a_tool_that_was_refused_something_blames_nobody() {
    let Some(desk) = desk() else { return };
    desk.script("p/nosy", &format!("cat '{}' || exit 1", at(&desk, "far/notes.txt")));
    for flag in ["--checker", "--validator"] {
        run(&desk, &format!("check right.py {flag} ./nosy")).exits(2).says("nosy").says(HINT);
    }
}

#[test]
fn a_packages_scripts_are_confined_and_its_validators_run_beside_their_files() {
    let Some(desk) = desk() else { return };
    fs::remove_dir_all(desk.path("p")).unwrap();
    KATTIS.into_iter().for_each(|(name, text)| _ = desk.write(name, text));
    let vandal = format!("rm -f '{}' 2>/dev/null", at(&desk, "far/notes.txt"));
    let build = format!("{vandal}\necho 'grep -qxFf allowed && exit 42' > run; chmod +x run");
    desk.script("p/input_validators/a/build", &build).write("p/input_validators/a/allowed", "7\n");
    let reads =
        "import sys\nopen('notes', 'w')\nsys.exit(42 + (input() != open('allowed').read()))";
    desk.write("p/input_validators/b/b.py", reads).write("p/input_validators/b/allowed", "7");
    desk.write("p/input_validators/c.sh", format!("{vandal}; exit 42"));
    run(&desk, "check submissions/accepted/echo.sh").exits(0);
    desk.write("p/input_validators/b/allowed", "8");
    run(&desk, "check submissions/accepted/echo.sh").exits(2).says("rejects");
    assert!(desk.path("far/notes.txt").exists());
}

#[test]
fn a_program_finds_its_modules_however_it_is_started() {
    let Some(desk) = desk().filter(|_| !lacks(&["node"])) else { return };
    let main = "from helper import read\nprint(read())";
    desk.write("far/my code/a.py", main).write("far/my code/helper.py", "read = input");
    desk.script("far/my code/start", "exec python3 \"$(dirname \"$0\")/a.py\"");
    let folder = at(&desk, "far/my code");
    desk.write("p/added.py", format!("import sys\nsys.path.append({folder:?})\n{main}"));
    desk.write("far/node_modules/seven/index.js", "module.exports = 7");
    desk.write("far/my code/a.js", "console.log(require('./b'))");
    desk.write("far/my code/b.js", "module.exports = require('seven')");
    for program in [
        "added.py",
        "'../far/my code/start'",
        "--run \"python3 '../far/my code/a.py'\"",
        "--run \"node '../far/my code/a.js'\"",
        &format!("--run \"sh -c 'python3 \\\"{folder}/a.py\\\" | cat'\""),
        &format!("--run \"sh -c 'cd \\\"{folder}\\\" && python3 a.py'\""),
    ] {
        run(&desk, &format!("check {program}")).exits(0);
    }
    desk.write("p/a.py", main).write("p/a.js", "console.log(require('seven'))");
    let mut by_variables = command(&desk, "check a.py a.js");
    Ran::of(by_variables.env("PYTHONPATH", folder).env("NODE_PATH", "../far/node_modules"))
        .exits(0);
}

#[test]
fn pythons_environments_and_packages_keep_working() {
    let Some(desk) = desk() else { return };
    let python = |words: &str| {
        Ran::of(desk.command_of("python3", words).env("HOME", desk.path("home"))).exits(0).stdout
    };
    let of_user = python("-c 'import site; print(site.getusersitepackages())'");
    desk.write(&format!("{}/mine.py", of_user.trim()), "read = input");
    desk.write("p/a.py", "import mine\nprint(mine.read())");
    run(&desk, "check a.py").exits(0);

    // An environment in the problem's own folder, with a package that is installed for editing.
    python("-m venv --without-pip p");
    let version = fs::read_dir(desk.path("p/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/mine.pth"), at(&desk, "far/src")).unwrap();
    desk.write("far/src/mine/__init__.py", "read = input");
    run(&desk, "check --run 'bin/python a.py'").exits(0);
    let path = format!("{}:{}", at(&desk, "p/bin"), std::env::var("PATH").unwrap());
    Ran::of(command(&desk, "check a.py").env("PATH", &path)).exits(0);
    desk.write("p/a.py", format!("print(open({:?}).read())", at(&desk, "p/notes.txt")));
    Ran::of(command(&desk, "check a.py").env("PATH", &path)).exits(1).says(HINT);
}

#[test]
fn a_runtime_that_is_installed_anywhere_finds_its_own_files() {
    let Some(desk) = desk() else { return };
    desk.script(
        "far/seven-1.0/bin/seven",
        "cat \"$(dirname \"$(readlink -f \"$0\")\")/../lib/data\"",
    );
    desk.write("far/seven-1.0/lib/data", "7\n").write("home/.local/bin/.keep", "");
    symlink(desk.path("far/seven-1.0/bin/seven"), desk.path("home/.local/bin/seven")).unwrap();
    let path = format!("{}:{}", at(&desk, "home/.local/bin"), std::env::var("PATH").unwrap());
    for line in ["seven", "timeout 9 seven", "sh -c \"seven | cat\""] {
        Ran::of(command(&desk, &format!("check --run '{line}'")).env("PATH", &path)).exits(0);
    }
}

#[test]
fn compiled_programs_find_their_classes_and_libraries() {
    let Some(desk) = desk().filter(|_| !lacks(&["gcc", "javac", "java"])) else { return };
    let build = |tool: &str, words: &str| drop(Ran::of(&mut desk.command_of(tool, words)).exits(0));
    desk.write("p/Main.java", "class Seven { static int n = 7; }\nclass Main { public static void main(String[] a) { System.out.println(Seven.n); } }");
    build("javac", "p/Main.java");
    desk.write("seven.c", "int seven = 7;");
    desk.write(
        "a.c",
        "#include <stdio.h>\nextern int seven;\nint main(void) { printf(\"%d\\n\", seven); }",
    );
    build("gcc", "-shared -fPIC -o far/libseven.so seven.c");
    build("gcc", "-o far/beside a.c -Lfar -lseven '-Wl,-rpath,$ORIGIN'");
    build("gcc", "-o p/apart a.c -Lfar -lseven");
    for program in ["../far/beside", "--run 'java Main'", "--run 'java -cp . Main'"] {
        run(&desk, &format!("check {program}")).exits(0);
    }
    Ran::of(command(&desk, "check ./apart").env("LD_LIBRARY_PATH", "../far")).exits(0);
}
