//! All that an audit measures, for its checks and its report to draw on.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::bounds::Bounds;
use super::mutants::{self, Mutants};
use super::options::AuditOptions;
use super::solutions::{self, Tried};
use super::stated::Stated;
use super::timing::Timing;
use crate::jobs::test_set::{self, TestSet};
use crate::judge::ToolFailure;
use crate::problem::store::Test;
use crate::problem::test_folder;
use crate::session::Session;
use crate::session::stored;
use crate::session::stored::histogram::Histogram;
use crate::session::stored::score;

/// So many tests of at most this size are edited to test a validator.
const SMALL_TESTS: usize = 4;
const SMALL_BYTES: usize = 5000;

pub struct Evidence {
    /// `None` for the default suite.
    pub(super) folder: Option<PathBuf>,
    /// Where a stored answer is wrong or missing, the reference's has taken its place.
    pub set: TestSet,
    /// How each wrong answer file differs from the reference's answer.
    pub(super) wrong_answers: Vec<String>,
    /// The tests of a package that have no answer, and were too much for the reference.
    pub(super) unanswered: Vec<String>,
    pub(super) options: AuditOptions,
    /// `None` if there is no statement. The error is why it was of no use.
    pub(super) stated: Option<Result<Stated, String>>,
    pub bounds: Bounds,
    pub answers: Histogram,
    /// The tests that have answers, which the solutions were judged on.
    pub judged: Vec<Test>,
    pub solutions: Vec<Tried>,
    pub timing: Timing,
    /// The judged tests of each subtask.
    pub members: Vec<Vec<usize>>,
    pub mutants: Option<Mutants>,
}

impl Evidence {
    /// The tests of `added`, if that folder has any, count with the others.
    pub(super) fn gather(
        session: &Session,
        folder: Option<&Path>,
        added: Option<&Path>,
        options: AuditOptions,
    ) -> Result<Self> {
        let seed = options.seed;
        session.builder.warm_tools();
        let mut set = test_set::load(session, folder, seed)?;
        folder.inspect(|folder| set.read_origins(folder));
        let has_tests = |folder: &&Path| test_folder::list(folder).is_ok();
        let added = added.filter(has_tests);
        if let Some(added) = added {
            let more = test_set::load(session, Some(added), seed)?;
            set.source += &format!(", and {}", more.source);
            set.tests.extend(more.tests);
            set.invalid.extend(more.invalid);
        }
        let (mut wrong_answers, mut unanswered) = (Vec::new(), Vec::new());
        if folder.or(added).is_some() && session.reference.exists() {
            // A package's answers are its own word, which its accepted solutions are then held to.
            let is_open =
                |test: &&mut Test| session.problem.package.is_none() || test.answer.is_none();
            let open: Vec<&mut Test> = set.tests.iter_mut().filter(is_open).collect();
            // This machine may be slower than the one that the package was made on.
            let is_excused = |error: &anyhow::Error| {
                session.problem.package.is_some()
                    && error.downcast_ref::<ToolFailure>().is_some_and(|it| it.was_overwhelmed)
            };
            let recompute = |test: &&mut Test| match stored::recompute(session, test) {
                Err(error) if is_excused(&error) => Ok(None),
                fresh => fresh.map(Some),
            };
            let recomputed = session.progress.map("checking answers", &open, recompute)?;
            for (test, fresh) in open.into_iter().zip(recomputed) {
                let Some(fresh) = fresh else {
                    unanswered.push(test.name().to_owned());
                    continue;
                };
                let objection = fresh.objection.as_ref();
                wrong_answers
                    .extend(objection.map(|ruling| stored::describe_objection(test, ruling)));
                // The solutions are judged on right answers, so that one bad file is one finding.
                if objection.is_some() || test.answer.is_none() {
                    test.answer = Some(fresh.answer);
                }
            }
        }
        let stated = Stated::read(session, &set.tests)?;
        let read = stated.as_ref().and_then(|stated| stated.as_ref().ok());
        let mut bounds = Bounds::measure(session, &set.tests, read, options)?;
        // A slow solution is stopped after some time-outs, and must meet the small tests before.
        let mut judged: Vec<Test> =
            set.tests.iter().filter(|test| test.answer.is_some()).cloned().collect();
        judged.sort_by_key(|test| test.size);
        let members = score::members(session, &judged)?;
        for (subtask, members) in session.problem.subtasks.iter().zip(&members) {
            let Some(format) = &subtask.format else { continue };
            let tests: Vec<Test> = members.iter().map(|&at| judged[at].clone()).collect();
            bounds.add_subtask(session, (&subtask.name, format), &tests, seed)?;
        }
        let solutions = solutions::try_all(session, &judged, &members)?;
        let mutants = options
            .mutant_time
            .map(|time| mutants::run(session, &judged, seed, time))
            .transpose()?;
        Ok(Self {
            folder: folder.map(Path::to_owned),
            answers: Histogram::of(session, judged.iter())?,
            timing: Timing::measure(session, &solutions, &judged)?,
            solutions,
            members,
            mutants,
            set,
            wrong_answers,
            unanswered,
            options,
            stated,
            bounds,
            judged,
        })
    }

    pub(super) fn stated(&self) -> Option<&Stated> {
        self.stated.as_ref()?.as_ref().ok()
    }

    /// A few of the small inputs, which differ in size. The smallest comes first.
    pub(super) fn small_inputs(&self) -> Result<Vec<Vec<u8>>> {
        let mut tests = Vec::from_iter(self.set.tests.iter().filter(|it| it.size <= SMALL_BYTES));
        tests.sort_by_key(|test| test.size);
        tests.dedup_by_key(|test| test.size.checked_ilog2());
        tests.iter().take(SMALL_TESTS).map(|test| Ok(test.input.bytes()?.into_owned())).collect()
    }

    /// The invalid ones too.
    pub fn test_count(&self) -> usize {
        self.set.tests.len() + self.set.invalid.len()
    }
}
