//! What other systems have in the place of Linux's own calls, which is mostly nothing.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

use crate::process::unix::wire::Access;

pub const EVERY_KIND_OF_CHILD: libc::c_int = 0;
/// macOS counts peak memory in bytes.
pub const PEAK_UNITS_IN_A_KIB: u64 = if cfg!(target_vendor = "apple") { 1024 } else { 1 };
pub const HUGE_PAGE_ADVICE: Option<libc::c_int> = None;
pub const UTF8_LOCALE: &str = "en_US.UTF-8";

pub fn adopt_orphans() {}

pub fn enlarge_pipe(_: impl AsFd) {}

pub fn file_in_memory() -> Option<File> {
    None
}

pub fn seal(_: &File) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn nameless_file(_: &Path) -> Option<File> {
    None
}

pub fn own_cpu(_: Pid) -> io::Result<Duration> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn restrict(_: Access, _: &Path) -> io::Result<()> {
    Ok(())
}

pub fn missing_protection() -> Option<&'static str> {
    Some(
        "on this system programs run unconfined: they can read and write files, connect and send signals as you can",
    )
}
