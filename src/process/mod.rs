//! Runs programs under limits, and is the only module that knows which operating system this is.
//!
//! `platform.rs` says what a system must provide, `unix/` and `windows/` provide it, and `host.rs`
//! picks the one that is being built for. The other files work on any system.

mod attended;
mod confine;
mod duplex;
mod environment;
pub mod files;
mod host;
pub mod installed;
pub mod interrupt;
// Warm runs, and the causes that only signals have, are unused on Windows.
#[cfg_attr(windows, allow(dead_code))]
mod job;
#[cfg_attr(windows, allow(dead_code))]
mod platform;
mod pool;
mod question;
mod refusal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use attended::run_attended;
pub use confine::{Confinement, Party, READABLE_VARIABLE};
pub use duplex::{Exchange, exchange};
pub use environment::search_path;
pub use host::Host;
pub use job::{
    Cause, Crash, Ending, Excess, Job, Limits, MachineFault, Run, ServerKind, StreamFiles, Usage,
};
pub use platform::Platform;
pub use pool::Pool;
pub use question::ask_tool;
pub use refusal::{confinement_hint, shows_refusal};
