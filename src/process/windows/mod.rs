//! Windows 10 and later.
//!
//! Each program is started straight from this process, into a job object that holds all its
//! descendants. `runner.rs` prepares a run, `launch.rs` starts it, `watch.rs` follows it, and
//! `endings.rs` says what its exit code means. Nothing is confined, and every run is cold.

mod calls;
mod console;
mod endings;
mod family;
mod files;
mod launch;
mod names;
mod ownership;
mod runner;
mod shell;
mod stack;
mod streams;
mod threads;
mod tools;
mod watch;

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::fs::MetadataExt;
use std::os::windows::io::AsHandle;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use super::confine::Party;
use super::job::{Limits, Run};
use super::platform::{Folders, Platform};

/// The first thread gets only 1 MB here, and the parsers' limits on nesting assume more.
const OWN_STACK_BYTES: usize = 16 << 20;

pub struct Windows;

impl Platform for Windows {
    type Runner = runner::Direct;

    const NAME: &str = "windows";
    /// A compiler keeps its headers in its own installation, wherever that is.
    const FOLDERS: Folders =
        Folders { system: &[], shared: &[], standard: &[], headers: &[], local: r"C:\usr\local" };
    const UTF8_LOCALE: &str = "C.UTF-8";
    const STATIC_LINKING: &str = "-static";
    const MAY_CONFINE: bool = false;
    /// Git's `sh` would start them, but with other tools and line ends than they expect.
    const SCRIPT_SHELL: &str = "/bin/sh";
    const EXECUTABLE_SUFFIX: &str = ".exe";
    const LIST_SEPARATOR: &str = ";";

    fn release_memory() {}

    fn enter(main: fn() -> ExitCode) -> ExitCode {
        console::prepare();
        let thread = std::thread::Builder::new().name("main".into()).stack_size(OWN_STACK_BYTES);
        match thread.spawn(main) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => main(),
        }
    }

    /// The shells here leave `*` and `?` to each program.
    fn arguments() -> impl Iterator<Item = OsString> {
        wild::args_os()
    }

    fn catch_interrupts() -> io::Result<()> {
        console::catch_interrupts()
    }

    /// The system ends each job's processes when its handle is closed, even by a kill.
    fn end_strays() {}

    fn stdin_as_file() -> io::Result<File> {
        io::stdin().as_handle().try_clone_to_owned().map(File::from)
    }

    fn split_words(line: &str) -> Option<Vec<String>> {
        shell::split(line)
    }

    fn quote(word: &str) -> Cow<'_, str> {
        shell::quote(word)
    }

    fn find_tool(name: &str) -> Option<PathBuf> {
        tools::find(name)
    }

    fn enlarge_stack(program: &Path) -> io::Result<()> {
        stack::enlarge(program)
    }

    fn max_processes() -> usize {
        family::MOST_PROCESSES
    }

    fn missing_protection() -> Option<&'static str> {
        Some("on Windows programs run unconfined: they can read and write files, as you can")
    }

    fn timing_notice() -> Option<&'static str> {
        calls::is_wine().then_some(
            "this system reports no CPU time, so wall time stands in for it, and other work on the machine can cause a TLE",
        )
    }

    fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
        streams::pipe()
    }

    fn read_pipe(pipe: &mut PipeReader, buffer: &mut [u8]) -> Option<usize> {
        streams::read_some(pipe, buffer)
    }

    fn as_printed(bytes: Cow<[u8]>) -> Cow<[u8]> {
        streams::with_lf(bytes)
    }

    fn crash_name(code: i32) -> String {
        endings::name(code)
    }

    fn machine_fault(run: &Run, limits: &Limits, _: Party, _: &Path) -> Option<String> {
        endings::machine_fault(run, limits)
    }

    fn cache_home() -> Option<PathBuf> {
        files::user_folder("LOCALAPPDATA")
    }

    fn settings_home() -> Option<PathBuf> {
        files::user_folder("APPDATA")
    }

    fn temporary_home() -> PathBuf {
        files::temporary_home()
    }

    fn file_name(bytes: Vec<u8>) -> OsString {
        String::from_utf8_lossy(&bytes).into_owned().into()
    }

    fn check_name(path: &Path) -> io::Result<()> {
        names::check(path)
    }

    fn is_executable(path: &Path) -> bool {
        tools::is_executable(path)
    }

    fn make_executable(_: &Path) -> io::Result<()> {
        Ok(())
    }

    fn is_read_only(file: &Metadata) -> bool {
        file.permissions().readonly()
    }

    fn is_on_disk(file: &File) -> io::Result<bool> {
        Ok(files::is_on_disk(file))
    }

    /// A new file takes those of its folder.
    fn usual_permissions() -> Option<Permissions> {
        None
    }

    fn copy_ownership(_: &Metadata, _: &File) -> io::Result<()> {
        Ok(())
    }

    fn foreign_control(path: &Path) -> Option<&'static str> {
        ownership::foreign_control(path)
    }

    fn stamp(file: &Metadata) -> [i64; 6] {
        [file.len(), file.last_write_time(), file.creation_time(), 0, 0, 0].map(u64::cast_signed)
    }

    /// A copy keeps its original's time of modification, but not that of its creation.
    fn last_change(file: &Metadata) -> SystemTime {
        [file.modified(), file.created()].into_iter().flatten().max().unwrap_or(SystemTime::now())
    }

    fn create_by_linking(_: &Path, _: &Path, _: &[u8]) -> Option<io::Result<()>> {
        None
    }

    fn patiently<T>(change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        files::patiently(change)
    }

    fn lock_file(folder: &Path) -> io::Result<File> {
        files::lock_file(folder)
    }

    fn mark_used(folder: &Path) -> io::Result<()> {
        files::mark_used(folder)
    }

    fn remove_folder(path: &Path) -> io::Result<()> {
        files::remove(path)
    }
}
