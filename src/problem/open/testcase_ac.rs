//! A problem folder of testcase-ac, where a file's name tells its role.

use std::path::Path;

use anyhow::{Result, ensure};
use regex::regex;
use serde_json::Value;

use super::python_2::run_all_the_same;
use super::root::{MOST_TESTS, Root, memory_limit, number, time_limit, word};
use crate::format::Format;
use crate::judge::Verdict::Accepted;
use crate::judge::{Compare, Dialect};
use crate::problem::config::Answers;
use crate::problem::definition::Problem;
use crate::problem::judges::OnlineJudge;
use crate::problem::package::{OpenedPackage, OwnTest, TestSource};
use crate::problem::plan::{PlannedAs, PlannedTest};
use crate::problem::promise::{FAILURES, Promise, Solution, Strictness};
use crate::problem::role::Role;
use crate::problem::store::file_name;
use crate::process::{Host, Platform};
use crate::program::{Allowance, Submission};

pub(super) const MARKER: &str = "metadata.yaml";
/// Where its repository keeps `testlib.h`.
const HEADERS: &str = "third_party/testlib";
/// The limits of a problem that states none, or 0.
const USUAL_MILLISECONDS: f64 = 2000.0;
const USUAL_MEMORY_MB: f64 = 256.0;
/// Where its extras for BOJ's problems differ from those in the table of judges.
const BOJ_EXTRAS: &str = "
go = { memory-factor = 1, memory-extra = 512 }
rust = { memory-extra = 16 }
";
/// A format whose only input is empty.
const NO_INPUT: &[u8] = b"repeat 0\n  x : 0..0\n";

/// Other things have a `metadata.yaml` too.
pub(super) fn is_one(folder: &Path) -> bool {
    let text = Root::new(folder).and_then(|root| root.text(MARKER));
    text.ok()
        .flatten()
        .is_some_and(|text| regex!("timeLimitMs|memoryLimitMb|outputOnly").is_match(&text))
        || folder.join("validator.cpp").exists()
}

pub(super) fn read(root: &Root, problem: &mut Problem, package: &mut OpenedPackage) -> Result<()> {
    let settings = root.yaml(MARKER)?;
    if let Some(title) = word(&settings["title"]) {
        problem.name = title;
    }
    problem.credits.source = word(&settings["externalLink"]);
    let stated = |key| anyhow::Ok(number(&settings[key], key)?.filter(|limit| *limit > 0.0));
    problem.allowance = Allowance {
        time: time_limit(stated("timeLimitMs")?.unwrap_or(USUAL_MILLISECONDS) / 1000.0)?,
        memory_mb: memory_limit(stated("memoryLimitMb")?.unwrap_or(USUAL_MEMORY_MB))?,
    };
    match is_of_boj(root.real(), problem.credits.source.as_deref()) {
        true => problem.use_rules_of("boj", &toml::from_str(BOJ_EXTRAS)?)?,
        false => problem.use_rules_of("none", &Default::default())?,
    }
    problem.compare = Compare { dialect: Dialect::TestcaseAc, ..Compare::default() };
    package.checker_customs.gets_trimmed_lines = true;
    find_testlib(root, problem, package);
    let names = root.list("")?;
    ensure!(names.len() <= MOST_TESTS, "it has more than {MOST_TESTS} files");
    for name in names.iter().filter(|name| !root.real().join(name).is_dir()) {
        read_file(root, name, &settings, problem, package)?;
    }
    if settings["outputOnly"] == true {
        package.tests = vec![test("empty", TestSource::Text(String::new()))];
        if std::mem::take(&mut problem.infers_shape) {
            problem.format = Some(Format::parse("no input", NO_INPUT)?);
        }
    }
    if settings["isSpecialJudge"] == true {
        problem.answers = Answers::Many;
    }
    problem.tests_folder = Some(root.required("")?);
    problem.choose_reference(&package.solutions, None);
    if problem.reference.is_some() {
        package.needs_a_suite = !problem.generators.is_empty() || !problem.plan.is_empty();
    } else {
        let is_answered =
            |test: &OwnTest| matches!(&test.source, TestSource::Files(it) if it.has_answer());
        package.tests.retain(is_answered);
        let warning = "there is no correct* solution, so the package's only tests are those with answer files";
        problem.warnings.push(warning.to_owned());
    }
    Ok(())
}

/// Only BOJ's problems give some languages more time. The repository sorts problems by folder, as
/// `testcase/boj/1000` and `testcase/koi/2019/1/elem/1`; one that was copied out still has its link.
fn is_of_boj(folder: &Path, link: Option<&str>) -> bool {
    let kind = folder.ancestors().skip(1).find(|it| {
        it.ends_with("boj")
            || it.ends_with("koi")
            || it.parent().is_some_and(|above| above.ends_with("testcase"))
    });
    match (kind, link) {
        (Some(kind), _) => kind.ends_with("boj"),
        (None, Some(link)) => OnlineJudge::of_url(link).is_some_and(|judge| judge.name == "boj"),
        (None, None) => true,
    }
}

fn find_testlib(root: &Root, problem: &mut Problem, package: &mut OpenedPackage) {
    let mut folders = root.real().ancestors().take(8).map(|above| above.join(HEADERS));
    let Some(folder) = folders.find(|folder| folder.join("testlib.h").exists()) else { return };
    let header = folder.join("testlib.h");
    match Host::foreign_control(&header) {
        None => problem.languages.add_headers_in(&folder),
        Some(how) => {
            package.unused_testlib = Some(format!(
                "{} was not used, since it {how}; if you trust it, make it yours alone (`chown`, `chmod go-w`), or name its folder in CPLUS_INCLUDE_PATH",
                header.display()
            ))
        }
    }
}

fn test(name: &str, source: TestSource) -> OwnTest {
    OwnTest { name: name.to_owned(), source, is_sample: true, validator_arguments: Vec::new() }
}

fn read_file(
    root: &Root,
    name: &str,
    settings: &Value,
    problem: &mut Problem,
    package: &mut OpenedPackage,
) -> Result<()> {
    let program = || {
        let mut program = root.program(name, &problem.languages)?;
        if let (Ok(Submission::Source(source)), true) =
            (&mut program, settings["codes"][name] == "pypy3")
        {
            source.ask_for_pypy();
        }
        anyhow::Ok(program)
    };
    let generator = || program()?.or_else(run_all_the_same).map(Role::plain);
    let solution = |verdicts, program: Result<Submission>| Solution {
        name: name.to_owned(),
        promise: Some(Promise::of(verdicts, Strictness::Strict)),
        submission: program.map_err(|why| format!("{why:#}")),
    };
    let stem = name.split('.').next().unwrap_or(name);
    let is_role =
        |role| stem.strip_prefix(role).is_some_and(|it: &str| it.is_empty() || it.starts_with('_'));
    match name {
        _ if name.contains(".out") => {}
        "checker.cpp" => problem.checker = Some(Role::plain(program()??)),
        _ if is_role("correct") => package.solutions.push(solution(&[Accepted], program()?)),
        _ if is_role("rejected") => package.solutions.push(solution(FAILURES, program()?)),
        _ if settings["outputOnly"] == true => {}
        "validator.cpp" => problem.validators.push(Role::plain(program()??)),
        _ if is_role("generator") => problem.generators.push(generator()?),
        _ if is_role("singlegen") => problem.plan.push(PlannedTest {
            names: vec![file_name(name)],
            origin: format!("run {name}"),
            recipe: PlannedAs::Run(generator()?),
        }),
        _ if name.starts_with("testcase") || name.contains(".in") => {
            let answer = match name.contains(".in") {
                true => name.replacen(".in", ".out", 1),
                false => format!("{name}.out"),
            };
            let files = root.test(stem, name, &answer)?;
            package.tests.extend(files.map(|files| test(stem, TestSource::Files(files))));
        }
        _ => {}
    }
    Ok(())
}
