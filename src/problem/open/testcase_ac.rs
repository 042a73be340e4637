//! A problem folder of testcase-ac, where a file's name tells its role.

use std::path::Path;

use anyhow::{Result, ensure};

use super::root::{MOST_TESTS, Root, memory_limit, number, time_limit, word};
use crate::judge::CompareMode;
use crate::judge::Verdict::Accepted;
use crate::problem::definition::Problem;
use crate::problem::package::{OpenedPackage, OwnTest, TestSource};
use crate::problem::plan::{PlannedAs, PlannedTest};
use crate::problem::promise::{FAILURES, Promise, Solution, Strictness};
use crate::problem::role::Role;
use crate::problem::store::file_name;
use crate::problem::trust::foreign_control;

pub(super) const MARKER: &str = "metadata.yaml";
/// Where its repository keeps `testlib.h`.
const HEADERS: &str = "third_party/testlib";

/// Other things have a `metadata.yaml` too.
pub(super) fn is_one(folder: &Path) -> bool {
    let text = Root::new(folder).and_then(|root| root.text(MARKER));
    text.ok().flatten().is_some_and(|text| text.contains("timeLimitMs"))
        || folder.join("validator.cpp").exists()
}

pub(super) fn read(root: &Root, problem: &mut Problem, package: &mut OpenedPackage) -> Result<()> {
    let settings = root.yaml(MARKER)?;
    if let Some(title) = word(&settings["title"]) {
        problem.name = title;
    }
    problem.credits.source = word(&settings["externalLink"]);
    if let Some(millis) = number(&settings["timeLimitMs"], "timeLimitMs")? {
        problem.allowance.time = time_limit(millis / 1000.0)?;
    }
    if let Some(megabytes) = number(&settings["memoryLimitMb"], "memoryLimitMb")? {
        problem.allowance.memory_mb = memory_limit(megabytes)?;
    }
    problem.compare.mode = CompareMode::Tokens;
    let headers = root.real().ancestors().take(8).map(|above| above.join(HEADERS));
    if let Some(folder) = headers.into_iter().find(|folder| folder.is_dir()) {
        match foreign_control(&folder.join("testlib.h")) {
            None => problem.languages.add_headers_in(&folder),
            Some(how) => problem
                .doubts
                .push(format!("{}/testlib.h was not used, since it {how}", folder.display())),
        }
    }
    let names = root.list("")?;
    ensure!(names.len() <= MOST_TESTS, "it has more than {MOST_TESTS} files");
    for name in &names {
        read_file(root, name, problem, package)?;
    }
    if settings["outputOnly"] == true {
        package.tests = vec![test("empty", TestSource::Empty)];
    }
    package.lacks_checker = settings["isSpecialJudge"] == true && problem.checker.is_none();
    problem.tests_folder = Some(root.required("")?);
    problem.choose_reference(&package.solutions, None);
    if problem.reference.is_some() {
        package.needs_a_suite = !problem.generators.is_empty() || !problem.plan.is_empty();
    } else {
        let is_answered =
            |test: &OwnTest| matches!(&test.source, TestSource::Files(it) if it.answer.is_some());
        package.tests.retain(is_answered);
        let doubt = "there is no correct* solution, so the package's only tests are those with answer files";
        problem.doubts.push(doubt.to_owned());
    }
    Ok(())
}

fn test(name: &str, source: TestSource) -> OwnTest {
    OwnTest { name: name.to_owned(), source, is_sample: true, validator_arguments: Vec::new() }
}

fn read_file(
    root: &Root,
    name: &str,
    problem: &mut Problem,
    package: &mut OpenedPackage,
) -> Result<()> {
    let program = || root.program(name, &problem.languages);
    let role = || program()?.map(Role::plain);
    let solution = |verdicts| {
        anyhow::Ok(Solution {
            name: name.to_owned(),
            promise: Some(Promise::of(verdicts, Strictness::Strict)),
            submission: program()?.map_err(|why| format!("{why:#}")),
        })
    };
    let stem = name.split('.').next().unwrap_or(name);
    match name {
        _ if name.contains(".out") => {}
        "validator.cpp" => problem.validators.push(role()?),
        "checker.cpp" => problem.checker = Some(role()?),
        _ if name.starts_with("correct") => package.solutions.push(solution(&[Accepted])?),
        _ if name.starts_with("rejected") => package.solutions.push(solution(FAILURES)?),
        _ if name.starts_with("generator") => problem.generators.push(role()?),
        _ if name.starts_with("singlegen") => problem.plan.push(PlannedTest {
            names: vec![file_name(name)],
            origin: format!("run {name}"),
            recipe: PlannedAs::Run(role()?),
        }),
        _ if name.starts_with("testcase") || name.contains(".in") => {
            let answer = match name.contains(".in") {
                true => name.replacen(".in", ".out", 1),
                false => format!("{name}.out"),
            };
            let files = root.test(stem, name, &answer)?;
            package.tests.extend(files.map(|files| test(stem, TestSource::Files(files.into()))));
        }
        _ => {}
    }
    Ok(())
}
