//! Validators and checkers as Kattis wants them: a folder with a `build` and a `run` script.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::program::source_of;
use super::scoring::Group;
use super::target::{Contents, Package};
use super::{adapter, cpp};
use crate::format::Format;
use crate::input::MAX_INPUT_BYTES;
use crate::judge::Protocol;
use crate::problem::package::{INPUT_FILE_MARK, NOT_CALLED};
use crate::problem::{Content, Problem, Role, Wrapped, hash, read_limited};
use crate::program::{Bundle, Placeholders, Source, Submission};

const FORMAT_VALIDATOR: &str = "input_validators/format/validator.cpp";

/// The program that reads a checker's ending as `judge/checker.rs` does. A test compares the two.
const VERDICT_FILE: &str = Wrapped::VERDICT_FILE;
/// More than this, and a JVM cannot start within the address space that BAPCtools gives it.
const PROGRAM_MEMORY_MB: u64 = 256;

const HERE: &str = "here=$(dirname \"$0\")\n";
/// Stands for `$here` while a word is being quoted; no path or argument can hold it.
const HERE_MARK: &str = "\0";

/// Prints a text with no spaces at the end of a line, and nothing after its last word.
const TRIM: &str = r#"LC_ALL=C awk '{ sub(/[ \t\r\f]+$/, ""); if ($0 != "") { printf "%s%s", gap, $0; gap = "" } gap = gap "\n" }'"#;

pub(super) fn add_format_validator(
    format: &Format,
    contents: &Contents,
    package: &mut Package,
) -> Result<()> {
    let names = Vec::from_iter(contents.groups.iter().map(|it| (&*it.name, it.subtask)));
    let subtasks = &contents.problem.subtasks;
    package.add(
        FORMAT_VALIDATOR,
        cpp::validator_of_groups(format, subtasks, &names, Protocol::Kattis)?,
    );
    package.caveats.extend(cpp::left_unchecked(format, &[]));
    Ok(())
}

/// `at` is its position among the problem's validators.
pub(super) fn add_validator(contents: &Contents, at: usize, package: &mut Package) -> Result<()> {
    let role = &contents.problem.validators[at];
    let folder = format!(
        "input_validators/extra{}",
        if at == 0 { String::new() } else { format!("{}", at + 1) }
    );
    let source = match source_of(contents.problem, role) {
        // The user can change a problem, but not somebody else's package.
        Err(why) if contents.problem.package.is_some() => {
            package.caveats.push(format!("a validator is left out: {why}"));
            return Ok(());
        }
        source => source?,
    };
    if source.path.extension().is_some_and(|extension| extension == "ctd") {
        package.add(format!("{folder}.ctd"), source.text.clone());
        return Ok(());
    }
    let command = add_program(contents.problem, role, &folder, package)?;
    let all = contents.validator_calls(at, &Vec::from_iter(0..contents.tests.len()));
    let run = match (all.iter().all(|call| call.is_empty()), role.protocol) {
        (true, Protocol::Kattis) => format!("exec {command}\n"),
        (true, Protocol::Testlib | Protocol::Cms) => format!("{command} && exit 42\nexit 43\n"),
        (false, _) => by_group(contents, at, &command, &all)?,
    };
    package.add_script(format!("{folder}/run"), &format!("{HERE}{run}"));
    Ok(())
}

/// Gives a validator the arguments that a group's tests had in the package that it is from. An input
/// is valid if any of those calls accepts it.
fn by_group(
    contents: &Contents,
    at: usize,
    command: &str,
    all: &BTreeSet<&[String]>,
) -> Result<String> {
    let valid = contents.problem.validators[at].protocol.validator_codes().0;
    let word = |word: &String| match word == INPUT_FILE_MARK {
        true => "\"$input\"".to_owned(),
        false => shell_words::quote(word).into_owned(),
    };
    let attempt = |call: &&[String]| match *call == [NOT_CALLED] {
        true => "    exit 42\n".to_owned(),
        false => {
            let arguments = Vec::from_iter(call.iter().map(word)).join(" ");
            format!("    {command} {arguments} <\"$input\"\n    [ $? = {valid} ] && exit 42\n")
        }
    };
    let mut script = "input=$(mktemp) || exit 1\ntrap 'rm -f \"$input\"' EXIT\ncat >\"$input\"\ncd \"$here\" && here=. || exit 1\ncase $2 in\n".to_owned();
    for group in &contents.groups {
        let attempts: String =
            contents.validator_calls(at, &group.tests).iter().map(attempt).collect();
        writeln!(script, "  {})\n{attempts}    ;;", group.name)?;
    }
    Ok(format!(
        "{script}  *)\n{}    ;;\nesac\nexit 43\n",
        String::from_iter(all.iter().map(attempt))
    ))
}

pub(super) fn add_checker(
    contents: &Contents,
    role: &Role,
    folder: &str,
    package: &mut Package,
) -> Result<()> {
    let command = add_program(contents.problem, role, folder, package)?;
    let (keep, answer) = match adapter::customs(contents.problem).gets_trimmed_lines {
        true => (format!("{TRIM} <\"$2\" >\"$3/jury.out\" && {TRIM}"), "\"$3/jury.out\""),
        false => ("cat".to_owned(), "\"$2\""),
    };
    let with_output_file = |arguments: String| {
        format!("{keep} >\"$3/team.out\" || exit 1\n{command} {arguments} </dev/null")
    };
    let call = match role.protocol {
        Protocol::Kattis => format!("{command} \"$@\" {}", shell_words::join(&role.flags)),
        Protocol::Cms => with_output_file(format!(r#""$1" {answer} "$3/team.out""#)),
        Protocol::Testlib => {
            package.caveats.push("Kattis has no PE, so the checker's PE becomes WA".to_owned());
            with_output_file(format!(r#""$1" "$3/team.out" {answer}"#))
        }
    };
    add_ruling_script(
        contents,
        role,
        (&format!("{call} >\"$3/checker.out\""), ""),
        folder,
        package,
    );
    add_record(contents.problem, role, folder, package)
}

pub(super) fn add_interactor(
    contents: &Contents,
    role: &Role,
    folder: &str,
    package: &mut Package,
) -> Result<()> {
    let command = add_program(contents.problem, role, folder, package)?;
    let arguments = match role.protocol {
        Protocol::Kattis => format!("\"$@\" {}", shell_words::join(&role.flags)),
        Protocol::Testlib => r#""$1" "$3/talk.out" "$2""#.to_owned(),
        Protocol::Cms => {
            bail!("{} is a CMS manager, which only a CMS task can hold", role.submission.label())
        }
    };
    let mut then = "";
    if let Some(checker) = &contents.problem.checker {
        let inner = format!("{folder}/{}", Wrapped::CHECKER_FOLDER);
        add_checker(contents, checker, &inner, package)?;
        package.caveats.push(format!("{inner} is a subfolder, which DOMjudge does not keep"));
        let build =
            package.entries.iter_mut().find(|entry| entry.path == format!("{folder}/build"));
        if let Some(Content::Memory(script)) = build.map(|entry| &mut entry.content) {
            Arc::make_mut(script).extend(b"[ $? = 0 ] && sh \"$here/checker/build\"\n");
        }
        then = "touch \"$3/talk.out\"\n[ $verdict = 42 ] && { sh \"$here/checker/run\" \"$1\" \"$2\" \"$3\" <\"$3/talk.out\"; verdict=$?; }\n";
    }
    let call = format!("trap '' PIPE\n{command} {arguments}");
    add_ruling_script(contents, role, (&call, then), folder, package);
    add_record(contents.problem, role, folder, package)
}

/// Lets a later export take the scripts off again, unless they do more than its language's commands.
fn add_record(problem: &Problem, role: &Role, folder: &str, package: &mut Package) -> Result<()> {
    let Submission::Source(source) = &role.submission else { return Ok(()) };
    let language = problem.languages.of(&source.path);
    // Beside a checker, a folder would be taken for two programs.
    let is_shared = problem.interactor.is_some() && problem.checker.is_some();
    if source.is_scripted
        || language.is_none_or(|it| it.own_commands().is_some())
        || role.arguments.iter().any(|it| Path::new(it).is_absolute())
        || (is_shared && source.root.is_some())
    {
        return Ok(());
    }
    let mut scripts = Vec::new();
    for path in Wrapped::SCRIPTS.map(|name| format!("{folder}/{name}")) {
        for entry in package.entries.iter().filter(|entry| entry.path == path) {
            scripts.extend_from_slice(&entry.content.bytes()?);
        }
    }
    let wrapped = Wrapped {
        file: source.root.is_none().then(|| source.entry().0),
        protocol: role.protocol,
        arguments: role.arguments.clone(),
        flags: role.flags.clone(),
        customs: adapter::customs(problem),
        scripts: hash(&scripts),
    };
    package
        .add(format!("{folder}/{}", Wrapped::FILE), serde_json::to_string_pretty(&wrapped)? + "\n");
    Ok(())
}

/// Adds the `run` script that makes the `call`, and exits with the verdict that its ending gets here.
/// The lines of `then` may change that.
fn add_ruling_script(
    contents: &Contents,
    role: &Role,
    (call, then): (&str, &str),
    folder: &str,
    package: &mut Package,
) {
    let (protocol, points) =
        (role.protocol.name(), adapter::customs(contents.problem).points.name());
    let worths = contents.groups.iter().map(Group::worth_of_a_test);
    let worth = match contents.groups.is_empty() {
        true => String::new(),
        false => worths.filter(|&worth| worth > 0.0).reduce(f64::min).unwrap_or(0.0).to_string(),
    };
    let script = format!(
        r#"{HERE}{call} 2>"$3/checker.err"
STATUS=$? PROTOCOL={protocol} WORTH={worth} POINTS={points} FEEDBACK=$3 LC_ALL=C awk -f "$here/{VERDICT_FILE}"
verdict=$?
{then}cd "$3" || exit 1
cat checker.err checker.out >>judgemessage.txt 2>/dev/null
# A score file is a judge error where a test is only right or wrong.
rm -f team.out talk.out jury.out checker.err checker.out score.txt score_multiplier.txt
exit $verdict
"#
    );
    package.add_script(format!("{folder}/run"), &script);
    package.add(format!("{folder}/{VERDICT_FILE}"), include_str!("verdict.awk"));
}

/// One that has scripts of its own gets a folder of its own, since they have the names of ours.
fn add_scripted(source: &Source, folder: &str, package: &mut Package) -> String {
    let entry = source.path.file_name().map(PathBuf::from).zip(Some(source.text.clone()));
    for (path, bytes) in source.companions.clone().into_iter().chain(entry) {
        let name = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
        package.add(format!("{folder}/own/{name}"), bytes);
    }
    let build = "cd \"$here/own\" || exit 1\nif [ -e build ]; then chmod +x build && ./build || exit 1; fi\nchmod +x run\n";
    package.add_script(format!("{folder}/build"), &format!("{HERE}{build}"));
    package.caveats.push(format!("{folder} has subfolders, which DOMjudge does not keep"));
    "\"$here\"/own/run".to_owned()
}

/// Adds a program with its `build` script, and gives the shell command that runs it.
fn add_program(
    problem: &Problem,
    role: &Role,
    folder: &str,
    package: &mut Package,
) -> Result<String> {
    let source = source_of(problem, role)?;
    if source.is_scripted {
        return Ok(add_scripted(source, folder, package));
    }
    let mut bundle = Bundle::of(source, &problem.languages)?;
    let arguments = role.arguments.iter().map(PathBuf::from);
    let mut supplied = bundle.supplied.clone();
    supplied.extend(arguments.filter(|path| path.is_absolute() && path.is_file()));
    let mut copies = Vec::new();
    for path in supplied {
        let name = add_supplied(&path, &source.label, &mut bundle)?;
        copies.push((path.display().to_string(), format!("{HERE_MARK}/{name}")));
    }
    // One path may start with another.
    copies.sort_by_key(|(path, _)| std::cmp::Reverse(path.len()));
    let in_package =
        |word: &String| copies.iter().fold(word.clone(), |word, (path, by)| word.replace(path, by));
    let shell_line = |words: &[String], arguments: &[String]| {
        let placeholders = Placeholders::for_package(source, HERE_MARK);
        let fill = |word: &OsString| {
            Placeholders::for_memory(PROGRAM_MEMORY_MB).fill(word).to_string_lossy().into_owned()
        };
        let words = placeholders.command(words);
        let words = words.iter().map(fill).chain(arguments.iter().cloned());
        Vec::from_iter(words.map(|word| quoted(&in_package(&word)))).join(" ")
    };
    let builds = Vec::from_iter(bundle.compile.iter().map(|words| shell_line(words, &[])));
    let run = shell_line(&bundle.run, &role.arguments);
    package.add_script(format!("{folder}/build"), &format!("{HERE}{}\n", builds.join(" ||\n")));
    package.add_bundle(folder, bundle);
    Ok(run)
}

/// Adds a file that a program's commands name, and gives the name of its copy.
fn add_supplied(path: &Path, label: &str, bundle: &mut Bundle) -> Result<String> {
    ensure!(
        path.is_file(),
        "the commands for {label} name the folder {}, which cannot go in a package; put what it needs in a folder with that program",
        path.display()
    );
    let bytes = read_limited(path, MAX_INPUT_BYTES)?;
    Ok(bundle.add(&path.file_name().unwrap_or_default().to_string_lossy(), bytes))
}

fn quoted(word: &str) -> String {
    let quote = |part: &'_ str| {
        if part.is_empty() && !word.is_empty() {
            String::new()
        } else {
            shell_words::quote(part).into_owned()
        }
    };
    word.split(HERE_MARK).map(quote).collect::<Vec<_>>().join("\"$here\"")
}
