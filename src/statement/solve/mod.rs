//! Chooses among the facts by the samples, and lists what was guessed or left unread.

mod borrow;
mod choice;
mod hints;
mod infer;

pub use infer::{Inferred, infer};
