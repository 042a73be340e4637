//! Which way of watching processes this machine allows, and what either way reports.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// Asks for the portable back end where the other would work.
const VARIABLE: &str = "CASEFORGE_PORTABLE";
/// This name still works if the binary has been replaced on disk since it started.
const OWN_BINARY: &str = "/proc/self/exe";

#[derive(Clone, Copy, PartialEq)]
pub enum Backend {
    /// With `/proc`, and with orphans adopted.
    Linux,
    /// With process groups and `ps`.
    Portable,
}

impl Backend {
    pub fn current() -> Self {
        static IS_LINUX: LazyLock<bool> = LazyLock::new(|| {
            cfg!(target_os = "linux")
                && std::env::var_os(VARIABLE).is_none_or(|value| value.is_empty())
                && Path::new(OWN_BINARY).exists()
        });
        if *IS_LINUX { Self::Linux } else { Self::Portable }
    }

    pub fn own_binary(self) -> io::Result<PathBuf> {
        match self {
            Self::Linux => Ok(OWN_BINARY.into()),
            Self::Portable => match std::env::current_exe() {
                Ok(path) => Ok(path),
                // Linux needs `/proc` for that too.
                Err(error) => which::which(std::env::args_os().next().unwrap_or_default())
                    .map_or(Err(error), std::path::absolute),
            },
        }
    }

    /// Each portable sample costs a process.
    pub fn sample_every(self) -> Duration {
        Duration::from_millis(if self == Self::Linux { 10 } else { 100 })
    }
}

/// What a program and its descendants are seen to use.
pub struct Measurement {
    pub cpu: Duration,
    pub memory_kib: u64,
    pub processes: usize,
    /// Whether any of them is running, or is waiting for a core or a disk.
    pub is_awake: bool,
}

/// The most processes that one run may have at a time. A pool of workers has one for each core.
pub fn max_processes() -> usize {
    // SAFETY: `sysconf` only reads a setting. The safe calls count the cores that this process
    // may use, where Python's pools count all that are online.
    static CORES: LazyLock<libc::c_long> =
        LazyLock::new(|| unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) });
    (*CORES + 8).max(64) as usize
}
