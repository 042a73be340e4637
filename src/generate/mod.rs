//! Makes valid inputs from a format: random ones, edge cases, and ones that reach a given bound.

mod borrow;
mod column;
mod coverage;
mod edges;
mod families;
mod focus;
mod gap;
mod generator;
mod grow;
mod picture;
mod proposer;
mod recipe;
mod size;
mod spelling;
mod survey;
mod vary;
mod witness;
mod worst;

pub use coverage::{Coverage, Extremes, Rigour};
pub use edges::Edge;
pub use generator::{Generator, Unmet};
pub use picture::Picture;
pub use recipe::{Amount, Recipe, Share, Size};
pub use witness::Witness;

#[cfg(test)]
pub mod tests;
