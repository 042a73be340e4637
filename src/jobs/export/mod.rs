//! Packs a problem and its tests for a judge, once they are known to be sound.

mod dialogues;
mod verdicts;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::test_set;
use crate::export::{Contents, Destination, Target, groups_of};
use crate::judge::ToolFailure;
use crate::problem::Problem;
use crate::problem::doubt::Doubt;
use crate::problem::store::Test;
use crate::problem::writer::Overwrite;
use crate::process::files::is_same_file;
use crate::program::Calling;
use crate::program::MissingTool;
use crate::session::Session;
use crate::session::stored;
use crate::session::stored::samples;
use crate::session::stored::score;
use crate::text::{counted, listed_briefly};

pub struct Exported {
    pub tests: usize,
    /// Where the tests are from, in words.
    pub source: String,
    /// What the target cannot express, or needs from the user.
    pub caveats: Vec<String>,
}

pub fn export(
    session: &Session,
    target: &dyn Target,
    tests: Option<&Path>,
    seed: u64,
    out: &Path,
    overwrite: Overwrite,
) -> Result<Exported> {
    ensure_is_whole(session.problem)?;
    target.admits(session.problem)?;
    ensure_is_elsewhere(session.problem, out)?;
    let destination = Destination::check(target, out, overwrite)?;
    let mut set = test_set::load_for_judging(session, tests, seed)?;
    let mut caveats = Vec::from_iter(verify_answers(session, &set.tests)?);
    caveats.extend(session.problem.doubts().iter().map(|it| format!("this rests on {it}")));
    let mut samples = match session.problem.folder.as_ref().filter(|_| target.holds_samples()) {
        None => Vec::new(),
        Some(_) if session.reference.program().is_err_and(|error| error.is::<MissingTool>()) => {
            samples::valid(session)?
        }
        Some(_) => samples::verified(session)?,
    };
    for sample in samples.iter_mut().filter(|sample| sample.answer.is_none()) {
        sample.answer = Some(stored::recompute(session, sample)?.answer);
    }
    let files = set.tests.iter().chain(&samples).filter_map(Test::files);
    let read: Vec<PathBuf> = files
        .flat_map(|files| [files.input().to_owned(), files.place_for_answer().to_owned()])
        .collect();

    let mut dialogues = Vec::new();
    if session.problem.interactor.is_some() && target.holds_samples() {
        dialogues = dialogues::of(session, &samples)?;
        hide_samples(session, std::mem::take(&mut samples), &mut set.tests);
    }

    let members = score::members(session, &set.tests)?;
    if let Some((subtask, _)) =
        session.problem.subtasks.iter().zip(&members).find(|(_, own)| own.is_empty())
    {
        bail!("the subtask {} has no tests; nothing was exported", subtask.name);
    }
    let counted_tests: BTreeSet<&usize> = members.iter().flatten().collect();
    let is_uncounted = |(at, test): &(usize, &Test)| {
        !counted_tests.contains(at) && !samples.iter().any(|sample| sample.has_input_of(test))
    };
    let uncounted = set.tests.iter().enumerate().filter(is_uncounted).count();
    if !members.is_empty() && uncounted > 0 {
        let tests = counted(uncounted, "test");
        caveats.push(format!("no subtask has {tests}, so no points depend on that"));
    }
    if session.problem.package.as_ref().is_some_and(|package| package.has_unused_scores) {
        let caveat = "the package's scores are lost: here, a solution only passes or fails";
        caveats.push(caveat.to_owned());
    }
    if session.problem.has_generators() {
        caveats.push("the generators are left out; the tests that they made are in".to_owned());
    }
    // Samples are judged first, and earn no points. A package has them among its tests.
    let first =
        if members.is_empty() && session.problem.package.is_none() { &samples[..] } else { &[] };
    let judged = [first, &set.tests].concat();
    let here = verdicts::Here::of(session, (&judged, &members), target)?;
    let mut package = target.pack(Contents {
        groups: groups_of(session.problem, &set.tests, &members),
        observed: here.observed(),
        problem: session.problem,
        limits: session.builder.limits(),
        short_name: &out.file_stem().unwrap_or_default().to_string_lossy(),
        samples,
        dialogues,
        tests: set.tests,
    })?;
    package.finish()?;
    caveats.extend(package.caveats.iter().cloned());
    caveats.extend(here.ensure_same(target, &package)?);
    caveats.extend(destination.write(&session.writer(read), &package, session.progress.jobs)?);
    Ok(Exported { tests: package.tests, source: set.source, caveats })
}

/// A package that an export wrote could otherwise be replaced while it is being read.
fn ensure_is_elsewhere(problem: &Problem, out: &Path) -> Result<()> {
    let folder = problem.folder.as_ref().filter(|_| problem.package.is_some());
    let home = folder.and_then(|folder| folder.path("."));
    ensure!(
        !home.is_some_and(|home| is_same_file(&home, out)),
        "{} holds the problem itself; give --out a new path",
        out.display()
    );
    Ok(())
}

/// Refuses a problem that lacks what its judge would need to tell a right solution.
fn ensure_is_whole(problem: &Problem) -> Result<()> {
    ensure!(
        !problem.lacks_interactor(),
        "the problem is interactive and has no interactor, so nothing was exported; name one with `interactor` in problem.toml"
    );
    ensure!(
        !problem.lacks_checker(),
        "the problem has many right answers and no checker, so a package would reject right solutions; write an output.format, or name a `checker` in problem.toml, or set answers = \"one\""
    );
    if let Some(doubt) = problem.output_doubts(|_| true).first() {
        bail!("{}; nothing was exported. State that there, and delete its comment", doubt.text);
    }
    ensure!(
        !matches!(problem.calling, Calling::Function(_)),
        "the problem's solutions are functions, and a package has nothing to call them with; nothing was exported. Write `graders` in the place of `call`"
    );
    if let Some(file) = problem.unconfirmed_samples.first() {
        let doubt = Doubt::sample(file);
        bail!("{doubt}, so nothing was exported; {}", doubt.kind.remedy());
    }
    Ok(())
}

/// An interactor's input is secret, so a sample that is no test yet becomes one. With subtasks it
/// is left out, since it would then change scores.
fn hide_samples(session: &Session, samples: Vec<Test>, tests: &mut Vec<Test>) {
    for mut sample in samples.into_iter().rev().filter(|_| session.problem.subtasks.is_empty()) {
        if !tests.iter().any(|test| test.has_input_of(&sample)) {
            sample.rename("sample".to_owned());
            tests.insert(0, sample);
        }
    }
}

/// Refuses an answer file that the reference disagrees with. Gives a caveat if some could not
/// be checked.
fn verify_answers(session: &Session, tests: &[Test]) -> Result<Option<String>> {
    let has_file = |test: &&Test| test.files().is_some_and(|files| files.has_answer());
    let tests: Vec<&Test> = tests.iter().filter(has_file).collect();
    let unchecked = |why: String| Ok(Some(format!("the answer files were not checked: {why}")));
    match session.reference.program().map(drop) {
        _ if tests.is_empty() => return Ok(None),
        _ if !session.reference.exists() => return unchecked("there is no reference".to_owned()),
        Err(error) if error.is::<MissingTool>() => return unchecked(error.to_string()),
        built => built?,
    }
    let is_too_slow = |error: &anyhow::Error| {
        error.downcast_ref::<ToolFailure>().is_some_and(|failure| failure.was_overwhelmed)
    };
    let results =
        session.progress.map("checking answers", &tests, |test| {
            match stored::recompute(session, test) {
                Err(error) if is_too_slow(&error) => Ok(None),
                recomputed => Ok(Some(recomputed?.objection)),
            }
        })?;
    let (mut wrong, mut too_large) = (Vec::new(), Vec::new());
    for (test, result) in tests.iter().zip(results) {
        match result {
            Some(ruling) => {
                wrong.extend(ruling.map(|ruling| stored::describe_objection(test, &ruling)))
            }
            None => too_large.push(test.name().to_owned()),
        }
    }
    if let Some((first, others)) = wrong.split_first() {
        let others = match others.len() {
            0 => String::new(),
            count => format!(" (and so it is with {})", counted(count, "other answer")),
        };
        bail!(
            "{first}{others}; nothing was exported. If the reference is right, run `caseforge solve --write` on the tests"
        );
    }
    Ok((!too_large.is_empty()).then(|| {
        let names = listed_briefly(&too_large);
        format!(
            "the reference ran out of time or memory on {names}, so those answers were not checked"
        )
    }))
}
