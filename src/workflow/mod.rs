//! The jobs that the subcommands do. They return values, and report progress through a callback.

pub mod audit;
mod cases;
mod ceiling;
pub mod check;
pub mod export;
pub mod histogram;
pub mod init;
pub mod reduce;
mod session;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod test_set;
pub mod validate;

pub use session::{Overrides, Session};

/// What a long job tells whoever is watching.
pub enum Event<'a> {
    /// A stage begins, of so many steps if that is known.
    Stage(&'a str, Option<usize>),
    Step,
    /// Something that the user should know, but that is no result.
    Note(&'a str),
}

pub type Progress<'a> = &'a (dyn Fn(Event) + Sync);
