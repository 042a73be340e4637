//! Turns a source into a program that is ready to run.

pub mod built;
mod clang;
mod compile;
pub mod compiler;
pub mod failure;
mod head_start;
mod layout;
mod reads;
pub mod toolchain;
