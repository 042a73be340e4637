//! Tests that exist already: reading them, holding them, and sorting them by subtask and answer.

pub mod histogram;
pub mod input_source;
pub mod last_failure;
mod reading;
pub mod samples;
pub mod score;
pub mod stash;
pub mod timed_runs;

pub use reading::*;
