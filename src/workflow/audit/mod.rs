//! Says whether a folder of tests can be trusted, and adds the tests that it lacks.

mod files;
mod harden;
mod solutions;

use std::path::Path;

use anyhow::Result;

pub use harden::{Addition, harden};
pub use solutions::{Standing, Tried, slowest_accepted};

use super::Session;
use super::cases::Cases;
use super::histogram::Histogram;
use super::suite::{self, SuiteOptions};
use crate::generate::{Coverage, Extremes, Rigour, Witness};
use crate::problem::store::Test;

pub struct Audit {
    /// Where the tests are from, in words.
    pub source: String,
    pub test_count: usize,
    /// The valid tests that have answers, which the solutions were judged on.
    pub judged: Vec<Test>,
    pub extremes: Vec<Extremes>,
    pub answers: Histogram,
    pub solutions: Vec<Tried>,
    pub findings: Vec<Finding>,
    /// What is worth a look, but may be as it should.
    pub warnings: Vec<String>,
    /// For each bound that no test reaches, a name and an input that does.
    witnesses: Vec<(String, Vec<u8>)>,
}

pub struct Finding {
    pub kind: FindingKind,
    pub message: String,
    pub fix: String,
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    InvalidInput,
    Duplicate,
    MissingAnswer,
    StrayAnswer,
    WrongAnswerFile,
    ManifestMismatch,
    BoundNotReached,
    Survivor,
    BrokenPromise,
}

impl Finding {
    fn new(kind: FindingKind, message: String, fix: &str) -> Self {
        Self { kind, message, fix: fix.to_owned() }
    }
}

/// Audits `folder`, or without one the default suite.
pub fn audit(session: &Session, folder: Option<&Path>, seed: u64) -> Result<Audit> {
    let format = &session.problem.format;
    let (mut findings, mut warnings) = (Vec::new(), Vec::new());
    let (source, test_count, tests) = match folder {
        Some(folder) => {
            let (count, tests) = files::inspect(session, folder, &mut findings)?;
            (format!("from {}", folder.display()), count, tests)
        }
        None => {
            let suite = suite::build(session, &SuiteOptions::usual(seed))?;
            (
                format!("generated with seed {seed}"),
                suite.tests.len(),
                suite.tests.into_iter().map(|hashed| hashed.test).collect(),
            )
        }
    };

    let (mut coverage, mut answers) = (Coverage::new(format), Histogram::default());
    let measure = |test: &Test| {
        let entry = test
            .answer
            .as_ref()
            .map(|answer| answer.bytes().map(|bytes| Histogram::entry(&bytes)))
            .transpose()?;
        Ok((Coverage::of(format, &test.input.bytes()?), entry))
    };
    for (reached, entry) in session.stage("measuring", &tests, measure)? {
        coverage.merge(&reached);
        entry.into_iter().for_each(|entry| answers.add(entry));
    }
    let cases = Cases::new(session, format, &[], seed);
    let gaps = coverage.gaps(Rigour::Bounds);
    let search = |gap: &_| {
        cases
            .generator
            .witness(gap, &mut cases.random(&gap.describe(format)), |bytes| cases.passes(bytes))
    };
    let mut witnesses = Vec::new();
    for (gap, witness) in gaps.iter().zip(session.stage("trying bounds", &gaps, search)?) {
        match witness {
            Witness::Found(gap, bytes) => {
                findings.push(Finding::new(
                    FindingKind::BoundNotReached,
                    gap.describe(format),
                    "add such a test, or run `caseforge audit --harden`",
                ));
                witnesses.push((gap.test_name(format), bytes));
            }
            Witness::Lacking(why) => warnings.push(format!("{}: {why}", gap.describe(format))),
            Witness::RuledOut => {}
        }
    }
    if let Some((answer, count)) = answers.dominant() {
        warnings.push(format!("nearly all the answers are the same: {count} are {answer}; add tests with other answers, perhaps from a generator of your own"));
    }
    if !session.has_reference() {
        warnings.push("there is no reference, so the answers were not checked".to_owned());
    }

    let judged: Vec<Test> = tests.into_iter().filter(|test| test.answer.is_some()).collect();
    let solutions = solutions::try_all(session, &judged)?;
    findings.extend(solutions.iter().filter_map(|tried| tried.finding(&judged)));
    warnings.extend(solutions::tight_margin(&solutions));
    Ok(Audit {
        source,
        test_count,
        judged,
        extremes: coverage.extremes(),
        answers,
        solutions,
        findings,
        warnings,
        witnesses,
    })
}
