//! How a solution is called: by the standard streams, by files, as a function, or by a grader.
//!
//! This folder adds to a source what it is built with. `judge/invocation.rs` does the rest, at
//! each run.

mod entry;
mod function;
mod graders;
mod kind;
mod portable;
mod signature;

pub use graders::Graders;
pub use kind::Calling;
