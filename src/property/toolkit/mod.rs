//! What several properties share.

pub mod geometry;
pub mod graph;
pub mod grid;
pub mod network;
pub mod trees;
