//! Runs a program on the samples at hand, and keeps all that it printed on each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use walkdir::WalkDir;

use super::check::{Judged, Results, TestResult, Weighed, weigh_test};
use super::test_set::{self, TestSet};
use crate::judge::{Start, Verdict};
use crate::problem::store::Test;
use crate::problem::{Content, Problem, hash, test_folder};
use crate::process::Usage;
use crate::program::Submission;
use crate::session::Session;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::doubts::failed_case::FailedCase;
use crate::session::stored::samples;

const FOLDERS: [&str; 3] = ["samples", "test", "tests"];

pub struct SampleRun {
    pub set: TestSet,
    pub judged: Judged,
    /// One for each test, whatever its verdict.
    pub cases: Vec<FailedCase>,
}

/// Every folder of tests in the first of these places that has any: the problem's folder, the
/// current one, and the program's. None stands for the samples of the built-in problem or a package.
pub fn find_folders(problem: &Problem, program: Option<&Path>) -> Result<Vec<PathBuf>> {
    let own = problem.folder.as_ref().map(|folder| folder.path(""));
    if own == Some(None) || problem.package.is_some() {
        return Ok(Vec::new());
    }
    let homes = own
        .flatten()
        .into_iter()
        .chain([PathBuf::new()])
        .chain(program.and_then(Path::parent).map(Path::to_owned));
    let has_tests =
        |folder: &PathBuf| test_folder::list(folder).is_ok_and(|it| !it.tests.is_empty());
    for home in homes {
        let mut folders = Vec::from(FOLDERS.map(|name| home.join(name)));
        folders.retain(|folder| folder.is_dir());
        if folders.iter().any(has_tests) {
            folders.retain(has_tests);
        } else if !folders.is_empty() {
            problem.ensure_has_interactor()?;
        }
        if !folders.is_empty() {
            return Ok(folders);
        }
    }
    problem.ensure_has_interactor()?;
    bail!(
        "there is no samples/, test/ or tests/ here; save the samples as samples/1.in and samples/1.out, or name their folder with --tests"
    )
}

/// The tests of all these folders. One that an earlier folder has too is left out.
fn load(session: &Session, folders: &[PathBuf]) -> Result<TestSet> {
    let Some((first, others)) = folders.split_first() else {
        return Ok(TestSet::of(samples::valid(session)?, "the samples"));
    };
    let mut all = test_set::load_valid(session, Some(first), 0)?;
    let content = |test: &Test| {
        let answer = test.answer.as_ref().map(Content::bytes).transpose()?;
        anyhow::Ok((hash(&test.input.bytes()?), answer.map(|answer| hash(&answer))))
    };
    for folder in others {
        let known = all.tests.iter().map(content).collect::<Result<BTreeSet<_>>>()?;
        let more = test_set::load_valid(session, Some(folder), 0)?;
        let prefix = folder.file_name().unwrap_or_default().display();
        for mut test in more.tests {
            if !known.contains(&content(&test)?) {
                test.rename(format!("{prefix}/{}", test.name()));
                all.tests.push(test);
            }
        }
        all.source += &format!(" and {}", folder.display());
        all.notes.extend(more.notes);
    }
    Ok(all)
}

pub fn run(session: &Session, submission: &Submission, folders: &[PathBuf]) -> Result<SampleRun> {
    let mut set = load(session, folders)?;
    ensure!(
        !set.tests.is_empty(),
        "the problem has no samples; name tests with --tests, or use `caseforge check`"
    );
    let label = submission.label().to_owned();
    let contender = match session.builder.contender(submission)? {
        Ok(contender) => contender,
        Err(error) => {
            return Ok(SampleRun {
                set,
                judged: Judged { label, outcome: Err(error) },
                cases: Vec::new(),
            });
        }
    };
    for test in set.tests.iter_mut().filter(|test| test.answer.is_none()) {
        match session.can_judge_new_inputs() {
            true => {
                test.answer =
                    Some(session.stash.keep(session.reference.answer(&test.input.bytes()?)?)?)
            }
            false => set
                .notes
                .push(format!("{} has no answer, so its output was not checked", test.origin())),
        }
    }
    let doubts = Doubts::new(session)?;
    let cases = session.progress.map("testing", &set.tests, |test: &Test| {
        let input = test.input.bytes()?.into_owned();
        let case = match &test.answer {
            Some(answer) => {
                let Weighed { outcome, doubts, .. } = weigh_test(&doubts, &contender, test)?;
                FailedCase::new(input, answer.bytes()?.into_owned(), outcome, doubts)
            }
            None => {
                let mut outcome = session.judge.measure(Start::Cold, &contender, &input)?;
                let trial = JudgedRun {
                    contender: &contender,
                    input: &input,
                    answer: &[],
                    test: Some(test),
                };
                let doubts = doubts.explaining(trial, &mut outcome)?;
                FailedCase::new(input, Vec::new(), outcome, doubts)
            }
        };
        Ok(FailedCase { kept: test.files().map(|files| files.input().to_owned()), ..case })
    })?;
    contender.unchecked_note().inspect(|note| session.progress.note(note));
    let failed = cases.iter().enumerate().filter(|(_, case)| case.verdict() != Verdict::Accepted);
    let results = Results {
        tests: cases
            .iter()
            .map(|case| TestResult::new(case.verdict(), case.outcome.usage))
            .collect(),
        peak: cases.iter().fold(Usage::default(), |peak, case| peak.highest(case.outcome.usage)),
        suspected: failed.clone().filter_map(|(at, case)| Some((at, case.suspected()?))).collect(),
        doubts: doubts.bearing_on(&set.tests),
        failure: failed
            .min_by_key(|(_, case)| (case.weakness(), case.input.len()))
            .map(|(at, case)| (at, case.clone())),
        subtasks: Vec::new(),
        contender,
    };
    Ok(SampleRun { set, judged: Judged { label, outcome: Ok(results) }, cases })
}

/// Changes whenever one of these files, or one in these folders, is saved.
pub fn stamp(paths: &[&Path]) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
    let entries = paths
        .iter()
        .flat_map(|path| WalkDir::new(path).follow_links(true).max_depth(3).sort_by_file_name());
    let files =
        entries.flatten().filter_map(|entry| Some((entry.metadata().ok()?, entry.into_path())));
    files
        .filter(|(file, _)| file.is_file())
        .map(|(file, path)| (path, file.len(), file.modified().ok()))
        .collect()
}
