//! A suite as it grows: each input once, with a count of each kind.

use std::collections::HashSet;

use anyhow::Result;

use super::answers;
use super::previous::Previous;
use crate::format::{Format, Setting};
use crate::generate::Coverage;
use crate::problem::hash;
use crate::problem::manifest::{SuiteKind, TestRecord};
use crate::problem::store::{self, Hashed, Test};
use crate::session::Session;
use crate::session::supply::cases::Scope;

/// How the names of tests start, other than those of edge cases.
pub(super) const SAMPLE: &str = "sample-";
pub(super) const RANDOM: &str = "random-";
pub(super) const SEARCHED: &str = "search-";
pub(super) const OF_SUBTASK: &str = "subtask-";

#[derive(Clone)]
pub struct SuiteOptions {
    pub seed: u64,
    /// The number of random tests.
    pub count: Option<usize>,
    pub kind: SuiteKind,
    pub settings: Vec<Setting>,
}

impl SuiteOptions {
    pub fn scope(&self) -> Scope<'_> {
        Scope { settings: &self.settings, subtask: None }
    }

    pub fn usual(seed: u64) -> Self {
        Self { seed, count: None, kind: SuiteKind::All, settings: Vec::new() }
    }
}

#[derive(Default)]
pub struct Suite {
    pub tests: Vec<Hashed>,
    pub samples: usize,
    pub planned: usize,
    pub hardened: usize,
    pub edges: usize,
    pub random: usize,
    /// How many were found by searching from the answers.
    pub searched: usize,
    /// How many inputs the extra validator rejected, if there is one.
    pub rejected: Option<usize>,
    /// What the suite lacks of what was asked for.
    pub shortfalls: Vec<String>,
    /// About generators that added little or nothing, and inputs that the reference cannot answer.
    pub warnings: Vec<String>,
    pub(super) hashes: HashSet<String>,
}

impl Suite {
    /// Keeps the counts right when a test is taken out.
    pub(super) fn forget(&mut self, test: &Test) {
        let count = self.count_of(&test.name);
        *count = count.saturating_sub(1);
    }

    pub(super) fn count_of(&mut self, name: &str) -> &mut usize {
        match name {
            name if name.starts_with(SAMPLE) => &mut self.samples,
            name if name.starts_with(RANDOM) => &mut self.random,
            name if name.starts_with(SEARCHED) => &mut self.searched,
            _ => &mut self.edges,
        }
    }

    /// Whether the input is new.
    pub(super) fn add(
        &mut self,
        session: &Session,
        name: &str,
        bytes: Vec<u8>,
        input_hash: String,
    ) -> Result<bool> {
        let is_new = self.hashes.insert(input_hash.clone());
        if is_new {
            let test = Test {
                name: store::file_name(name),
                size: bytes.len(),
                input: session.stash.keep(bytes)?,
                answer: None,
                files: None,
            };
            let kinds = [
                (SAMPLE, "sample"),
                (RANDOM, "random"),
                (SEARCHED, "found by its answer"),
                (OF_SUBTASK, "edge case of a subtask"),
            ];
            let origin = kinds
                .iter()
                .find(|(start, _)| name.starts_with(start))
                .map_or("edge case", |kind| kind.1)
                .to_owned();
            self.tests.push(Hashed {
                test,
                input_hash,
                answer_hash: None,
                record: TestRecord { origin, key: None },
            });
        }
        Ok(is_new)
    }

    pub(super) fn coverage<'f>(
        &self,
        session: &Session,
        format: &'f Format,
    ) -> Result<Coverage<'f>> {
        let measure = |hashed: &Hashed| Ok(Coverage::of(format, &hashed.test.input.bytes()?));
        let mut coverage = Coverage::new(format);
        for reached in session.progress.map("measuring", &self.tests, measure)? {
            coverage.merge(&reached);
        }
        Ok(coverage)
    }
}

/// Gives the tests that were left out for want of an answer.
pub(super) fn add_answers(
    session: &Session,
    previous: &Previous,
    tests: &mut Vec<Hashed>,
) -> Result<Vec<Hashed>> {
    for hashed in tests
        .iter_mut()
        .filter(|hashed| hashed.test.answer.is_none() && !session.problem.plan.is_empty())
    {
        if let Some(answer) = previous.answer(&hashed.input_hash) {
            (hashed.answer_hash, hashed.test.answer) =
                (Some(hash(&answer)), Some(session.stash.keep(answer)?));
        }
    }
    answers::add(session, tests)
}

pub(super) fn add_samples(
    session: &Session,
    options: &SuiteOptions,
    samples: &[(String, Vec<u8>)],
    suite: &mut Suite,
) -> Result<()> {
    for (name, input) in samples.iter().filter(|_| options.kind == SuiteKind::All) {
        let name = format!("{SAMPLE}{}", name.trim_start_matches(SAMPLE));
        suite.samples += usize::from(suite.add(session, &name, input.clone(), hash(input))?);
    }
    Ok(())
}
