//! Runs a child under limits, and holds all else that is specific to a system.
//!
//! Programs are not started from this process but from small, long-lived helpers, which are this
//! same binary run again. A child's peak memory starts at its parent's, and limits set between
//! fork and exec make a spawn ten times as slow; a helper that is small and sets its limits on
//! itself has neither fault. A helper confines itself too, so it serves only one confinement.

mod allocator;
mod backend;
mod confine;
mod duplex;
mod environment;
mod family;
pub mod files;
mod footprint;
pub mod helper;
mod inherited;
pub mod installed;
pub mod interrupt;
mod job;
mod kernel;
mod launch;
mod machine;
mod pool;
mod portable;
mod procfs;
mod server;
mod signals;
mod streams;
mod watch;
mod wire;

pub use backend::max_processes;
pub use confine::{Confinement, Party, READABLE_VARIABLE, confinement_hint, shows_refusal};
pub use duplex::{Exchange, exchange};
pub use environment::search_path;
pub use family::end_strays;
pub use job::{Ending, Excess, Job, Limits, Run, Usage};
pub use kernel::missing_protection;
pub use machine::MachineFault;
pub use pool::Pool;
pub use signals::describe_signal;
