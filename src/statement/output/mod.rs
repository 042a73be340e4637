//! From a statement to an output format, for a problem with many right answers.
//!
//! A right program must never be refused, so only what the statement plainly says narrows the
//! format, and what it only suggests is `# guessed`. A wrong one must never be cleared, so all else
//! that it may ask stays as `# unread`.

mod cases;
mod demands;
mod frame;
mod infer;
mod layout;
mod lines;
mod prose;
mod textbook;
mod witness;
mod wording;

pub use infer::{InferredOutput, infer_output};
