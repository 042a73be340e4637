//! The kinds of test that a suite has.

use crate::generate::{CaseKind, Purpose};
use crate::problem::store::Hashed;
use crate::search::Reason;

pub struct SuiteTest {
    pub kind: TestKind,
    pub hashed: Hashed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TestKind {
    Sample,
    EdgeCase(CaseKind),
    /// An edge case at the limits of a subtask.
    OfSubtask(CaseKind),
    Random,
    Searched(Option<Reason>),
    Planned,
    Hardened,
}

impl TestKind {
    /// What a manifest stores for it. A planned test has its line of the plan instead.
    pub fn origin(self) -> &'static str {
        match self {
            Self::Sample => "sample",
            Self::EdgeCase(_) => "edge case",
            Self::OfSubtask(_) => "edge case of a subtask",
            Self::Random => "random",
            Self::Searched(_) => "found by its answer",
            Self::Planned => "planned",
            Self::Hardened => "hardened",
        }
    }

    /// The kind of an automatic test, as far as a manifest knows it.
    pub fn of_origin(origin: &str) -> Self {
        let kinds =
            [Self::Sample, Self::OfSubtask(CaseKind::OTHER), Self::Random, Self::Searched(None)];
        let stored = kinds.into_iter().find(|kind| kind.origin() == origin);
        stored.unwrap_or(Self::EdgeCase(CaseKind::OTHER))
    }

    pub fn edge_case(self) -> Option<CaseKind> {
        match self {
            Self::EdgeCase(kind) | Self::OfSubtask(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn is_worst_case(self) -> bool {
        self.edge_case().is_some_and(|kind| kind.purpose == Purpose::WorstCase)
    }

    /// Whether caseforge chose it. Such tests are numbered, and the others keep their names.
    pub fn is_automatic(self) -> bool {
        !matches!(self, Self::Planned | Self::Hardened)
    }
}
