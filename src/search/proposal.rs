//! What the search wants tried next, before the work of making it.

use std::fmt;
use std::sync::Arc;

use super::boundary::Bracket;
use super::corpus::Entry;
use super::residue::Secant;
use super::size_class::SizeClass;
use super::terms::Terms;
use super::tuning::LEAST_LONG_CELLS;
use crate::generate::Recipe;

pub struct Proposal {
    /// Its place in the search, from which its randomness comes.
    pub number: usize,
    pub size_class: SizeClass,
    pub origin: Origin,
    /// What its size class has been charged for it in advance; 0 for a case that is free.
    pub(super) charge: usize,
}

impl Proposal {
    /// A safe lower bound on its input's size, unless the format allows no long inputs.
    pub fn least_cells(&self) -> usize {
        if self.size_class.is_long() { LEAST_LONG_CELLS } else { 0 }
    }
}

pub enum Origin {
    /// The caller's planned case at this position: a sample, an edge case, a worst case, or a test
    /// of the problem's plan or package.
    Planned(usize),
    /// One from the problem's own generators, which have had so many turns before.
    Generator(usize),
    /// The next of all inputs, in order of simplicity.
    Tiniest(Vec<u8>),
    Fresh,
    /// A recipe of `opening.rs`: one of the first few cases, or later a corner.
    Opening(Box<Recipe>),
    Mutation(Arc<Entry>),
    /// A step from an input with one of the most extreme answers.
    Climb(Arc<Entry>),
    /// An input of a smaller size class, stretched to this one's size.
    Enlarged(Arc<Entry>),
    /// An input of a few numbers, with all of them larger in proportion.
    Scaled(Arc<Entry>),
    /// An input that is long already, with its long parts made longer.
    Magnified(Arc<Entry>),
    /// A mutation of each of these single test cases from the class `source`, all in one file.
    Pack {
        source: SizeClass,
        parents: Vec<Arc<Entry>>,
    },
    /// Halfway between two inputs whose answers differ.
    Midpoint(Bracket),
    /// Where the answer would be just at its modulus.
    Residue(Secant),
    /// An input with another number in this row, to learn what the row adds to the answer.
    Probe(Arc<Entry>, usize),
    /// The probes that together would give this residue.
    Sum(Box<Terms>, i128),
}

impl Origin {
    /// How a report names an input that came about in this way.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Planned(_) => "a planned case",
            Self::Generator(_) | Self::Fresh | Self::Opening(_) => "a random case",
            Self::Tiniest(_) => "one of the tiniest inputs",
            Self::Mutation(_) | Self::Probe(..) => "a mutation of an earlier case",
            Self::Climb(_) => "a step toward an extreme answer",
            Self::Enlarged(_) | Self::Scaled(_) | Self::Magnified(_) => "an earlier case, enlarged",
            Self::Pack { .. } => "many small cases in one",
            Self::Midpoint(_) => "a case near where the answer changes",
            Self::Residue(_) | Self::Sum(..) => "a case whose answer is at the modulus",
        }
    }
}

/// For the trace.
impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Planned(_) => f.write_str("planned"),
            Self::Generator(_) => f.write_str("generator"),
            Self::Tiniest(_) => f.write_str("tiniest"),
            Self::Fresh => f.write_str("fresh"),
            Self::Opening(_) => f.write_str("opening"),
            Self::Mutation(parent) => write!(f, "mutation of {parent}"),
            Self::Climb(parent) => write!(f, "climb from {parent}"),
            Self::Enlarged(parent) | Self::Scaled(parent) => write!(f, "enlargement of {parent}"),
            Self::Magnified(parent) => write!(f, "magnification of {parent}"),
            Self::Pack { parents, .. } => write!(f, "pack of {} test cases", parents.len()),
            Self::Midpoint(Bracket { ends: [one, other], .. }) => {
                write!(f, "midpoint of {one} and {other}")
            }
            Self::Residue(Secant { ends: [one, other], .. }) => {
                write!(f, "solved from {one} and {other}")
            }
            Self::Probe(base, row) => write!(f, "probe of row {} of {base}", row + 1),
            Self::Sum(terms, _) => write!(f, "solved from the probes of {}", terms.base),
        }
    }
}
