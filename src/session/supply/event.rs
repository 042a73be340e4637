//! What the search tells its caller about each proposal.

use std::fmt::Display;
use std::time::Duration;

use crate::judge::ToolFailure;
use crate::search::{Answered, Proposal};

/// What became of one proposal. `T` is what the caller's own test of the case gave.
pub enum Event<'e, T> {
    Answered {
        proposal: &'e Proposal,
        case: Case,
        tested: T,
        /// How long it took to make, answer and test.
        took: Duration,
    },
    /// The reference ran out of time or memory, or crashed on a large case. The search stays below.
    TooMuch(Box<ToolFailure>),
    Crashed(Box<ToolFailure>),
    /// The proposal gave no case. `is_stale` means that there has been a long run of those, or that
    /// there is no format, so inputs may repeat from now on.
    Nothing {
        skip: Skip,
        is_stale: bool,
    },
}

pub enum Case {
    Observed(Answered),
    /// Without a format there is nothing to mutate, so nothing to learn.
    Plain(Vec<u8>),
}

impl Case {
    pub fn input(&self) -> &[u8] {
        match self {
            Self::Observed(answered) => answered.input(),
            Self::Plain(input) => input,
        }
    }

    pub fn answered(&self) -> Option<&Answered> {
        match self {
            Self::Observed(answered) => Some(answered),
            Self::Plain(_) => None,
        }
    }
}

/// Why a proposal gave no case.
#[derive(Clone, Copy)]
pub enum Skip {
    NotMade,
    Repeat,
    AboveCeiling,
    Unwanted,
    Rejected,
}

impl Skip {
    fn reason(self) -> &'static str {
        match self {
            Self::NotMade => "no valid input came of it",
            Self::Repeat => "it was tried before",
            Self::AboveCeiling => "it would be too much for the reference",
            Self::Unwanted => "it is outside this pass",
            Self::Rejected => "the extra validator rejects it, or its answer breaks a promise",
        }
    }
}

impl<T> Event<'_, T> {
    /// What was learned, for the trace.
    pub(super) fn lesson(&self, novelty: impl Display) -> String {
        match self {
            Self::Answered { case: Case::Observed(case), .. } => {
                let (bytes, class) = (case.input().len(), case.observation().class);
                format!("{bytes} bytes; the answer is {class}: {novelty}")
            }
            Self::Answered { case, .. } => format!("{} bytes", case.input().len()),
            Self::TooMuch(failure) => format!("{failure}, so the search stays below it"),
            Self::Crashed(failure) => failure.to_string(),
            Self::Nothing { skip, .. } => format!("skipped, as {}", skip.reason()),
        }
    }
}
