//! Undoes what a helper inherits from whoever started caseforge: limits, signals and the umask.

use std::io;
use std::sync::Arc;

use rustix::fs::Mode;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The largest file that a program may write in its scratch folder.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
pub const OPEN_FILES: u64 = 4096;
/// The highest signal number on Linux.
const LAST_SIGNAL: i32 = 64;

/// Puts this process, and so its children, in the same state on every machine. Hard limits stay,
/// since they are someone's decision; `machine` tells when one may have ended a run.
pub fn reset() -> io::Result<()> {
    rustix::process::umask(Mode::from(0o022));
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Nproc] {
        let limit = getrlimit(resource);
        if limit.current != limit.maximum {
            setrlimit(resource, Rlimit { current: limit.maximum, ..limit })?;
        }
    }
    set_limit(Resource::Core, 0)?;
    set_limit(Resource::Fsize, MAX_FILE_BYTES)?;
    set_limit(Resource::Nofile, OPEN_FILES)?;
    reset_signals()
}

/// Sets a soft limit, as far as the hard one allows.
pub fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let limit = getrlimit(resource);
    let current = Some(limit.maximum.map_or(wanted, |most| most.min(wanted)));
    if current != limit.current {
        setrlimit(resource, Rlimit { current, ..limit })?;
    }
    Ok(())
}

/// A signal that is ignored or blocked stays so in every descendant.
fn reset_signals() -> io::Result<()> {
    // The helper must outlive these. A handler, unlike ignoring, is not passed on to programs.
    let survived = [libc::SIGHUP, libc::SIGXFSZ];
    for signal in survived {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    // Rust ignores SIGPIPE for itself, and restores it for each child.
    (1..=LAST_SIGNAL)
        .filter(|&signal| signal != libc::SIGPIPE && is_ignored(signal))
        .for_each(restore_default);
    unblock_signals();
    Ok(())
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is plain numbers, for which zero is valid, and with no new action the
    // call only writes to it. No safe call reads a signal's disposition.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub fn restore_default(signal: i32) {
    // SAFETY: the default action runs none of our code.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

pub fn unblock_signals() {
    // SAFETY: the set is initialised by `sigemptyset` before it is read, and outlives both calls.
    unsafe {
        let mut none: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::pthread_sigmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}
