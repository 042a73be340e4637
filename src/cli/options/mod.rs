//! The options that several subcommands share.

mod groups;
mod problem;
mod values;

pub use groups::*;
pub use problem::*;
pub use values::*;
