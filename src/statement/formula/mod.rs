//! Formulas in plain spelling, which all human languages share.

mod parser;
mod term;
mod token;

pub use parser::Parser;
pub use term::Term;
pub use token::{Symbol, Token, tokens};
