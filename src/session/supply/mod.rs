//! New inputs for a job to try, and the search that chooses among them.

pub mod cases;
pub mod ceiling;
pub mod covered;
pub mod event;
pub mod explore;
pub mod larger;
pub mod planned;
pub mod scope;
pub mod setup;
pub mod shape;
