//! A program's text, and what can be told from it without a compiler.

pub mod file;
pub mod imports;
pub mod jvm;
pub mod mutate;
pub mod syntax;
