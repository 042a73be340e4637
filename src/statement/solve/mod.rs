//! Chooses among the facts by the samples, and lists what was guessed or left unread.

mod borrow;
mod choice;
mod glossed_labels;
mod habits;
mod hints;
mod in_passing;
mod infer;
mod labels;
mod phases;
mod solver;
mod state;
mod story;
mod subtasks;
mod unnamed_range;

pub use choice::Choice;
pub use infer::{Inferred, Input, LONGEST_COMMENT, infer};
pub use subtasks::Subtask;
