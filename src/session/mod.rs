//! A problem at work: its built programs, its stored tests, its doubts and its supply of cases.
//! Every job starts from a [`Session`].

mod context;
pub mod deadline;
pub mod doubts;
pub mod progress;
pub mod stored;
pub mod supply;
pub mod tools;

pub use context::Session;
