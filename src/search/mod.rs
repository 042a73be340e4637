//! Decides which input to try next, from the answers to the inputs so far.
//!
//! It is a fuzzer whose feedback is the reference's answer. The [`Scheduler`] keeps a corpus for
//! each [`SizeClass`], gives out cheap [`Proposal`]s and learns from their results, both in a fixed
//! order. The [`Maker`] does the costly parts, on any thread: it turns a proposal into a valid
//! input, and an answer into feedback. Every weight is in `tuning.rs`.
//!
//! Nothing here opens a file, starts a process or reads a clock, and nothing depends on a hash's
//! value or on floating point. So a seed and the answers decide everything.

mod boundary;
mod budget;
mod corpus;
mod cost_corpus;
mod feedback;
mod ladder;
mod length;
mod maker;
mod mutation;
mod numeral;
mod opening;
mod pace;
mod proposal;
mod ratio;
mod residue;
mod scheduler;
mod selection;
mod size_class;
mod terms;
mod thinning;
mod tiniest;
pub mod tuning;

pub use budget::{Aim, Setup};
pub use cost_corpus::{Cost, CostCorpus};
pub use feedback::{Class, Fingerprint};
pub use ladder::Rung;
pub use length::Length;
pub use maker::{Answered, Made, Maker};
pub use pace::Pace;
pub use proposal::{Origin, Proposal};
pub use scheduler::Scheduler;
pub use selection::{Choice, Member, Reason, Selection};
pub use size_class::SizeClass;
pub use thinning::{Merits, Provenance, most_varied};

#[cfg(test)]
mod tests;
