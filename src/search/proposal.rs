//! What the search wants tried next, before the work of making it.

use std::sync::Arc;

use super::boundary::Bracket;
use super::corpus::Entry;
use super::lane::Lane;
use crate::generate::Recipe;

pub struct Proposal {
    /// Its place in the search, from which its randomness comes.
    pub number: usize,
    pub lane: Lane,
    pub origin: Origin,
    /// What its lane has been charged for it in advance. With no charge, it stays free.
    pub(super) charge: usize,
}

pub enum Origin {
    /// The caller's planned case at this position: a sample or an edge case.
    Planned(usize),
    /// One from the problem's own generators, which have had so many turns before.
    Generator(usize),
    /// The next of all inputs, in order of simplicity.
    Tiniest(Vec<u8>),
    Fresh,
    /// A fresh input in this style.
    Styled(Box<Recipe>),
    Mutant(Arc<Entry>),
    /// A step from an input with one of the most extreme answers.
    Climb(Arc<Entry>),
    /// An input of a smaller lane, stretched to this one's size.
    Enlarged(Arc<Entry>),
    /// An input that is long already, with its long parts made longer.
    Magnified(Arc<Entry>),
    /// A mutant of each of these single cases from the lane `source`, all in one file.
    Pack {
        source: Lane,
        parents: Vec<Arc<Entry>>,
    },
    /// Halfway between two inputs whose answers differ.
    Midpoint(Bracket),
}

impl Origin {
    /// How a report names an input that came about in this way.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Planned(_) => "a planned case",
            Self::Generator(_) | Self::Fresh | Self::Styled(_) => "a random case",
            Self::Tiniest(_) => "one of the tiniest inputs",
            Self::Mutant(_) => "a mutation of an earlier case",
            Self::Climb(_) => "a step toward an extreme answer",
            Self::Enlarged(_) | Self::Magnified(_) => "an earlier case, enlarged",
            Self::Pack { .. } => "many small cases in one",
            Self::Midpoint(_) => "a case near where the answer changes",
        }
    }
}
