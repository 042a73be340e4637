//! What a verdict rests on, and whether a run shows anything at all.

pub mod activity;
pub mod explaining;
pub mod failed_case;
mod libraries;
mod precedent;
pub mod whole_input;
