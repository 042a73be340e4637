//! What stands in for `snapshot.rs` on other processors and systems.

use std::io;
use std::os::fd::RawFd;
use std::process::Command;

use rustix::process::Pid;

use crate::process::job::ServerKind;

pub const TAKES_SNAPSHOTS: bool = false;

pub fn trace_from_start(_: &mut Command) {}

pub fn take_snapshot(
    _: Pid,
    _: ServerKind,
    _: [RawFd; 2],
    _: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
