//! Linux's own calls.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use rustix::fs::{MemfdFlags, Mode, OFlags, SealFlags};
use rustix::process::Pid;

/// An option of `wait4`.
pub const EVERY_KIND_OF_CHILD: libc::c_int = libc::__WALL;
pub const PEAK_UNITS_IN_A_KIB: u64 = 1;
pub const HUGE_PAGE_ADVICE: Option<libc::c_int> = Some(libc::MADV_HUGEPAGE);
pub const UTF8_LOCALE: &str = "C.UTF-8";

pub fn adopt_orphans() {
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

pub fn enlarge_pipe(pipe: impl AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

pub fn file_in_memory() -> Option<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    rustix::fs::memfd_create("input", flags).ok().map(File::from)
}

/// Makes a file in memory read-only for good.
pub fn seal(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_add_seals(file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?)
}

/// A file that can be given its name later.
pub fn nameless_file(folder: &Path) -> Option<File> {
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    rustix::fs::open(folder, flags, Mode::from(0o666)).ok().map(File::from)
}

/// The CPU time of a living process without its children, more exactly than `/proc` has it.
pub fn own_cpu(pid: Pid) -> io::Result<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call only writes through its one pointer, which is valid for the call. rustix
    // has no clock of another process.
    let is_read = unsafe {
        libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
    };
    let time = Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
    is_read.then_some(time).ok_or_else(|| io::Error::other("its CPU time cannot be read"))
}
