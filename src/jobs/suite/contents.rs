//! A suite as it grows: each input once, with a count of each kind.

use std::collections::HashSet;

use anyhow::Result;

use super::answers;
use super::kind::{SuiteTest, TestKind};
use super::previous::Previous;
use crate::format::{Format, Setting};
use crate::generate::{CaseKind, Coverage};
use crate::problem::hash;
use crate::problem::manifest::{SuiteKind, TestRecord};
use crate::problem::store::{self, Hashed, Identity, Test};
use crate::search::{Merits, Provenance, most_varied};
use crate::session::Session;
use crate::session::supply::cases::NamedInput;
use crate::session::supply::scope::Scope;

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
        Scope { settings: &self.settings, ..Scope::default() }
    }

    pub fn usual(seed: u64) -> Self {
        Self { seed, count: None, kind: SuiteKind::All, settings: Vec::new() }
    }
}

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
}

/// A suite that is being built.
#[derive(Default)]
pub(super) struct Contents {
    pub tests: Vec<SuiteTest>,
    /// Of every automatic input that was added, even if it was taken out again.
    pub hashes: HashSet<String>,
    pub rejected: Option<usize>,
    pub shortfalls: Vec<String>,
    pub warnings: Vec<String>,
}

impl Contents {
    pub fn count(&self, is_wanted: impl Fn(TestKind) -> bool) -> usize {
        self.tests.iter().filter(|test| is_wanted(test.kind)).count()
    }

    /// Adds an automatic test, unless its input has come before.
    pub fn add(
        &mut self,
        session: &Session,
        kind: TestKind,
        name: &str,
        bytes: Vec<u8>,
        input_hash: String,
    ) -> Result<()> {
        if self.hashes.insert(input_hash.clone()) {
            let record = TestRecord { origin: kind.origin().to_owned(), key: None };
            self.push(session, kind, store::file_name(name), (bytes, input_hash), record)?;
        }
        Ok(())
    }

    pub fn push(
        &mut self,
        session: &Session,
        kind: TestKind,
        name: String,
        (bytes, input_hash): (Vec<u8>, String),
        record: TestRecord,
    ) -> Result<()> {
        let (size, input) = (bytes.len(), session.stash.keep(bytes)?);
        let test = Test { identity: Identity::Made(name.into()), size, input, answer: None };
        let hashed = Hashed { test, input_hash, answer_hash: None, record };
        self.tests.push(SuiteTest { kind, hashed });
        Ok(())
    }

    /// The positions of the `most` best of the tests, not counting the samples.
    pub fn most_varied(
        &self,
        session: &Session,
        format: Option<&Format>,
        most: usize,
    ) -> Result<Vec<usize>> {
        let of_subtasks = session.problem.subtasks.iter().filter_map(|it| it.format.as_ref());
        let formats: Vec<&Format> = format.into_iter().chain(of_subtasks).collect();
        let others = Vec::from_iter(
            (0..self.tests.len()).filter(|&at| self.tests[at].kind != TestKind::Sample),
        );
        let merits = session.progress.map("weighing tests", &others, |&number| {
            let SuiteTest { kind, hashed: Hashed { test, .. } } = &self.tests[number];
            let from = match (*kind, kind.edge_case()) {
                (_, Some(CaseKind { is_largest, .. })) => Provenance::Aimed { number, is_largest },
                (TestKind::Searched(reason), _) => Provenance::Searched(reason),
                _ => Provenance::Random,
            };
            let answer = test.answer.as_ref().map(|answer| answer.bytes()).transpose()?;
            let input = test.input.bytes()?;
            let gist = answer.as_deref().map(|answer| session.judge.gist(&input, answer));
            Ok(Merits::of(&formats, &input, gist.as_deref(), from))
        })?;
        Ok(most_varied(&merits, most).into_iter().map(|at| others[at]).collect())
    }

    pub fn finish(self) -> Suite {
        Suite {
            samples: self.count(|kind| kind == TestKind::Sample),
            planned: self.count(|kind| kind == TestKind::Planned),
            hardened: self.count(|kind| kind == TestKind::Hardened),
            edges: self.count(|kind| kind.edge_case().is_some()),
            random: self.count(|kind| kind == TestKind::Random),
            searched: self.count(|kind| matches!(kind, TestKind::Searched(_))),
            tests: self.tests.into_iter().map(|test| test.hashed).collect(),
            rejected: self.rejected,
            shortfalls: self.shortfalls,
            warnings: self.warnings,
        }
    }

    pub fn coverage<'f>(&self, session: &Session, format: &'f Format) -> Result<Coverage<'f>> {
        let measure = |it: &SuiteTest| Ok(Coverage::of(format, &it.hashed.test.input.bytes()?));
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
    tests: &mut Vec<SuiteTest>,
) -> Result<Vec<SuiteTest>> {
    for hashed in tests
        .iter_mut()
        .map(|test| &mut test.hashed)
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
    samples: &[NamedInput],
    suite: &mut Contents,
) -> Result<()> {
    for (name, input) in samples.iter().filter(|_| options.kind == SuiteKind::All) {
        let name = format!("sample-{}", name.trim_start_matches("sample-"));
        suite.add(session, TestKind::Sample, &name, input.clone(), hash(input))?;
    }
    Ok(())
}
