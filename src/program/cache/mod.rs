//! Keeps builds from one command to the next.

pub mod record;
pub mod store;
