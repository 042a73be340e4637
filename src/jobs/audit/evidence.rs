//! All that an audit measures, for its checks and its report to draw on.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::mutants::{self, Mutants};
use super::solutions::{self, Tried};
use super::timing::Timing;
use crate::format::Format;
use crate::generate::{Coverage, Extremes, Generator, Rigour, Witness};
use crate::jobs::test_set::{self, TestSet};
use crate::problem::store::Test;
use crate::session::Session;
use crate::session::stored;
use crate::session::stored::histogram::Histogram;
use crate::session::stored::score;
use crate::session::supply::cases::Cases;

#[derive(Clone, Copy)]
pub struct AuditOptions {
    pub seed: u64,
    /// With none, there are no mutants.
    pub mutant_time: Option<Duration>,
}

pub struct Evidence {
    /// `None` for the default suite.
    pub(super) folder: Option<PathBuf>,
    /// Where a stored answer is wrong or missing, the reference's has taken its place.
    pub set: TestSet,
    /// How each wrong answer file differs from the reference's answer.
    pub(super) wrong_answers: Vec<String>,
    pub extremes: Vec<Extremes>,
    pub(super) unreached: Vec<UnreachedBound>,
    pub answers: Histogram,
    /// The tests that have answers, which the solutions were judged on.
    pub judged: Vec<Test>,
    pub solutions: Vec<Tried>,
    pub timing: Timing,
    /// The judged tests of each subtask.
    pub members: Vec<Vec<usize>>,
    pub mutants: Option<Mutants>,
}

/// A bound or a choice of the format that no test reaches.
pub(super) struct UnreachedBound {
    pub description: String,
    is_of_a_size: bool,
    /// A name and an input that reaches it, or why none was found.
    pub witness: Result<(String, Vec<u8>), String>,
}

impl Evidence {
    pub(super) fn gather(
        session: &Session,
        folder: Option<&Path>,
        options: AuditOptions,
    ) -> Result<Self> {
        let seed = options.seed;
        let mut set = test_set::load(session, folder, seed)?;
        folder.inspect(|folder| set.read_origins(folder));
        let mut wrong_answers = Vec::new();
        if folder.is_some() && session.reference.exists() {
            // A package's answers are its own word, which its accepted solutions are then held to.
            let is_open =
                |test: &&mut Test| session.problem.package.is_none() || test.answer.is_none();
            let open: Vec<&mut Test> = set.tests.iter_mut().filter(is_open).collect();
            let recompute = |test: &&mut Test| stored::recompute(session, test);
            let recomputed = session.progress.map("checking answers", &open, recompute)?;
            for (test, fresh) in open.into_iter().zip(recomputed) {
                let objection = fresh.objection.as_ref();
                wrong_answers
                    .extend(objection.map(|ruling| stored::describe_objection(test, ruling)));
                // The solutions are judged on right answers, so that one bad file is one finding.
                if objection.is_some() || test.answer.is_none() {
                    test.answer = Some(fresh.answer);
                }
            }
        }
        let (extremes, mut unreached) = match &session.problem.format {
            Some(format) => measure_bounds(session, format, &set.tests, seed)?,
            None => Default::default(),
        };
        // A slow solution is stopped after some time-outs, and must meet the small tests before.
        let mut judged: Vec<Test> =
            set.tests.iter().filter(|test| test.answer.is_some()).cloned().collect();
        judged.sort_by_key(|test| test.size);
        let members = score::members(session, &judged)?;
        for (subtask, members) in session.problem.subtasks.iter().zip(&members) {
            let Some(format) = &subtask.format else { continue };
            let tests: Vec<Test> = members.iter().map(|&at| judged[at].clone()).collect();
            let (_, mut bounds) = measure_bounds(session, format, &tests, seed)?;
            bounds.retain(|bound| bound.witness.is_ok() || bound.is_of_a_size);
            unreached.extend(
                bounds.into_iter().map(|bound| UnreachedBound {
                    description: format!("in the subtask {}, {}", subtask.name, bound.description),
                    witness: (bound.witness)
                        .map(|(name, input)| (format!("{}-{name}", subtask.name), input)),
                    ..bound
                }),
            );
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
            extremes,
            unreached,
            judged,
        })
    }

    /// The invalid ones too.
    pub fn test_count(&self) -> usize {
        self.set.tests.len() + self.set.invalid.len()
    }
}

fn measure_bounds(
    session: &Session,
    format: &Format,
    tests: &[Test],
    seed: u64,
) -> Result<(Vec<Extremes>, Vec<UnreachedBound>)> {
    let mut coverage = Coverage::new(format);
    let measure = |test: &Test| Ok(Coverage::of(format, &test.input.bytes()?));
    for reached in session.progress.map("measuring", tests, measure)? {
        coverage.merge(&reached);
    }
    let cases = Cases::new(session, Some(format), &[], seed);
    let generator = Generator::new(format, &[]);
    let unreached =
        session.progress.map("trying bounds", &coverage.gaps(Rigour::Bounds), |gap| {
            let (description, is_of_a_size) = (gap.describe(format), gap.is_of_a_size(format));
            let mut random = cases.random(&description);
            Ok(match generator.witness(gap, &mut random, |bytes| cases.passes(bytes))? {
                Witness::Found(gap, bytes) => Some(UnreachedBound {
                    description: gap.describe(format),
                    is_of_a_size,
                    witness: Ok((gap.test_name(format), bytes)),
                }),
                Witness::Lacking(why) => Some(UnreachedBound {
                    description,
                    is_of_a_size,
                    witness: Err(why.to_string()),
                }),
                Witness::RuledOut => None,
            })
        })?;
    Ok((coverage.extremes(), unreached.into_iter().flatten().collect()))
}
