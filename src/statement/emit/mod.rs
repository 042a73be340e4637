//! Writes the format, and guesses from the samples what no fact gives.

mod domain;
mod range;
mod text;

pub use text::FormatText;
