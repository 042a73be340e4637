//! The user's files that a program depends on, found from its text and its commands without
//! building it: to copy them into a package, and to notice when they change.

pub mod bundle;
pub mod fingerprint;
