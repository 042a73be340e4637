//! What a program may touch: a guard against accidents and casual prying, and no sandbox for
//! hostile code.

use std::path::PathBuf;

/// Lists more files and folders that every program may read.
pub const READABLE_VARIABLE: &str = "CASEFORGE_READABLE";

/// How runtimes word the two errors that confinement gives.
const REFUSALS: [&str; 7] = [
    "Permission denied",
    "permission denied",
    "Operation not permitted",
    "operation not permitted",
    "PermissionDenied",
    "AccessDeniedException",
    "UnauthorizedAccessException",
];

/// What a program may touch besides its own scratch folder. A folder stands for all that is in it.
/// Paths are canonical.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Confinement {
    pub party: Party,
    pub writable: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// Folders whose names may be read, as an interpreter does to find a module.
    pub listable: Vec<PathBuf>,
    /// Whether it may keep files in `/dev/shm`, where named semaphores live.
    pub has_shared_memory: bool,
}

/// Whose program it is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Party {
    /// A judged program, or the reference.
    #[default]
    Solution,
    /// A compiler, or a program that works for the problem, and may answer by its exit code.
    Tool,
}

/// Whether a program's messages say that it was refused something.
pub fn shows_refusal(messages: &[u8]) -> bool {
    REFUSALS.iter().any(|words| memchr::memmem::find(messages, words.as_bytes()).is_some())
}

/// What to tell the user of a program that may have been refused something.
pub fn confinement_hint(party: Party) -> String {
    let readable = match party {
        Party::Solution => "its own code and installed software, but no answers",
        Party::Tool => "its own code, installed software and the problem's files",
    };
    format!(
        "it is confined: it may write only in the folder that it starts in, and read only {readable}; to let it read more, list the paths in {READABLE_VARIABLE}"
    )
}

/// Whether a run failed for want of `/dev/shm`. Users may keep files there, so only a program that
/// shows this need gets to write in it.
pub(super) fn lacked_shared_memory(stderr: &[u8]) -> bool {
    let says = |words: &str| memchr::memmem::find(stderr, words.as_bytes()).is_some();
    says("Permission denied") && ["multiprocessing/", "sem_open", "shm_open"].into_iter().any(says)
}
