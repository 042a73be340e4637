//! Decides which input to try next, from the answers to the inputs so far.
//!
//! A [`Search`] gives out cheap [`Proposal`]s and learns from their results, both in a fixed order.
//! A [`Maker`] does the costly parts, on any thread: it turns a proposal into a valid input, and an
//! answer into an [`Observation`]. Nothing here opens a file, starts a process or reads a clock, so
//! a seed and the answers decide everything.

mod boundary;
mod budget;
mod corpus;
mod costliest;
mod dictionary;
mod feedback;
mod lane;
mod maker;
mod mutate;
mod opening;
mod pack;
mod proposal;
mod schedule;
mod selection;
mod tiniest;

pub use budget::{Aim, Setup};
pub use costliest::{Cost, Population};
pub use dictionary::Dictionary;
pub use feedback::Class;
pub use lane::Lane;
pub use maker::{Answered, Maker};
pub use proposal::{Origin, Proposal};
pub use schedule::Search;
pub use selection::{Choice, Member, Selection};

#[cfg(test)]
mod tests;
