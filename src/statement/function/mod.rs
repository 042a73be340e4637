//! Reads the statement of a function-style problem, as Programmers and LeetCode write it.
//!
//! The examples show the arguments' types, so there is no layout to search for. `slots.rs` names
//! each length and value, `spelling.rs` writes the sentences with those names, and `clauses.rs`
//! turns them into claims by the tables of `wording/`. `forms.rs` reads text that has parts. Once
//! `lengths.rs` has found which counts are one, `lines.rs` lays the arguments out, and each claim
//! becomes facts.

mod claim;
mod clauses;
mod examples;
mod forms;
mod infer;
mod lengths;
mod lines;
mod literals;
mod names;
mod nouns;
mod numbering;
mod patterns;
mod results;
mod slots;
mod spelling;
mod story;
mod subject;
mod values;
mod wording;

pub use infer::FunctionProblem;
