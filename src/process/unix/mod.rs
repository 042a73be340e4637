//! Linux, macOS and other POSIX systems.
//!
//! Programs are not started from this process but from small, long-lived helpers, which are this
//! same binary run again. A child's peak memory starts at its parent's, and limits set between
//! fork and exec make a spawn ten times as slow; a helper that is small and sets its limits on
//! itself has neither fault. A helper confines itself too, so it serves only one confinement.
//!
//! `runner.rs` is caseforge's side of a helper, `helper.rs` is the helper's own, and `wire.rs` is
//! what they say to each other.

mod allocator;
mod backend;
mod family;
mod files;
mod footprint;
mod helper;
mod inherited;
mod kernel;
mod launch;
mod machine;
mod ownership;
mod portable;
mod procfs;
mod runner;
mod server;
mod signals;
mod stream_files;
mod streams;
mod watch;
mod wire;

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use super::confine::Party;
use super::job::{Limits, Run};
use super::platform::{Folders, Platform};

pub struct Unix;

impl Platform for Unix {
    type Runner = runner::HelperProcess;

    const NAME: &str = "unix";
    const FOLDERS: Folders = Folders {
        system: &[
            "/bin",
            "/etc",
            "/gnu/store",
            "/lib",
            "/lib32",
            "/lib64",
            "/nix/store",
            "/sbin",
            "/snap",
            "/usr/bin",
            "/usr/include",
            "/usr/lib",
            "/usr/lib32",
            "/usr/lib64",
            "/usr/libexec",
            "/usr/local/bin",
            "/usr/local/include",
            "/usr/local/lib",
            "/usr/local/sbin",
            "/usr/sbin",
        ],
        shared: &["/opt", "/usr"],
        standard: &[
            "/bin",
            "/dev",
            "/lib",
            "/usr/bin",
            "/usr/include",
            "/usr/lib",
            "/usr/local/bin",
            "/usr/share",
        ],
        headers: &["/usr/local/include", "/usr/include"],
        local: "/usr/local",
    };
    const UTF8_LOCALE: &str = kernel::UTF8_LOCALE;
    /// A Mac links nothing statically, and gives a stack above 64 MB only to a program that is
    /// linked with one. This is 512 MB, the most that it allows.
    const STATIC_LINKING: &str =
        if cfg!(target_vendor = "apple") { "-Wl,-stack_size,0x20000000" } else { "-static" };
    const MAY_CONFINE: bool = true;
    const SCRIPT_SHELL: &str = "sh";
    const EXECUTABLE_SUFFIX: &str = "";
    const LIST_SEPARATOR: &str = ":";

    fn release_memory() {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it takes the allocator's locks, and touches only memory that is free.
        unsafe {
            libc::malloc_trim(0);
        }
    }

    fn enter(main: fn() -> ExitCode) -> ExitCode {
        helper::serve_if_asked().unwrap_or_else(main)
    }

    fn arguments() -> impl Iterator<Item = OsString> {
        std::env::args_os()
    }

    fn catch_interrupts() -> io::Result<()> {
        signals::catch_interrupts()
    }

    fn end_strays() {
        family::end_strays()
    }

    fn stdin_as_file() -> io::Result<File> {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    }

    fn split_words(line: &str) -> Option<Vec<String>> {
        shell_words::split(line).ok()
    }

    fn quote(word: &str) -> Cow<'_, str> {
        shell_words::quote(word)
    }

    fn find_tool(name: &str) -> Option<PathBuf> {
        std::path::absolute(which::which(name).ok()?).ok()
    }

    fn enlarge_stack(_: &Path) -> io::Result<()> {
        Ok(())
    }

    fn max_processes() -> usize {
        backend::max_processes()
    }

    fn missing_protection() -> Option<&'static str> {
        kernel::missing_protection()
    }

    fn timing_notice() -> Option<&'static str> {
        None
    }

    fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
        io::pipe().inspect(|(_, writer)| kernel::enlarge_pipe(writer))
    }

    fn read_pipe(pipe: &mut PipeReader, buffer: &mut [u8]) -> Option<usize> {
        pipe.read(buffer).ok().filter(|&length| length > 0)
    }

    fn as_printed(bytes: Cow<[u8]>) -> Cow<[u8]> {
        bytes
    }

    fn crash_name(code: i32) -> String {
        signals::name(code)
    }

    fn machine_fault(run: &Run, limits: &Limits, party: Party, scratch: &Path) -> Option<String> {
        machine::fault(run, limits, party, scratch)
    }

    fn cache_home() -> Option<PathBuf> {
        user_folder("XDG_CACHE_HOME", ".cache")
    }

    fn settings_home() -> Option<PathBuf> {
        user_folder("XDG_CONFIG_HOME", ".config")
    }

    fn temporary_home() -> PathBuf {
        std::env::temp_dir()
    }

    fn file_name(bytes: Vec<u8>) -> OsString {
        OsString::from_vec(bytes)
    }

    fn check_name(_: &Path) -> io::Result<()> {
        Ok(())
    }

    fn is_executable(path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
    }

    fn make_executable(path: &Path) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(0o755))
    }

    fn is_read_only(file: &Metadata) -> bool {
        file.mode() & 0o200 == 0
    }

    fn is_on_disk(file: &File) -> io::Result<bool> {
        Ok(file.metadata()?.is_file())
    }

    fn usual_permissions() -> Option<Permissions> {
        Some(Permissions::from_mode(0o666))
    }

    fn copy_ownership(old: &Metadata, new: &File) -> io::Result<()> {
        // The owner goes first, since changing it clears some of the mode's bits.
        fchown(new, Some(old.uid()), Some(old.gid()))?;
        new.set_permissions(old.permissions())
    }

    fn foreign_control(path: &Path) -> Option<&'static str> {
        ownership::foreign_control(path)
    }

    fn stamp(file: &Metadata) -> [i64; 6] {
        let (size, inode) = (file.len() as i64, file.ino() as i64);
        [size, inode, file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()]
    }

    fn last_change(file: &Metadata) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32)
    }

    fn create_by_linking(path: &Path, folder: &Path, bytes: &[u8]) -> Option<io::Result<()>> {
        files::create_by_linking(path, folder, bytes)
    }

    fn patiently<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        change()
    }

    fn lock_file(folder: &Path) -> io::Result<File> {
        // The folder itself, so that no file is left behind.
        File::open(folder.join("."))
    }

    fn mark_used(folder: &Path) -> io::Result<()> {
        File::open(folder)?.set_modified(SystemTime::now())
    }

    fn remove_folder(path: &Path) -> io::Result<()> {
        files::remove_folder(path)
    }
}

/// The folder that a variable names, or else the usual one in the user's home.
fn user_folder(name: &str, usual: &str) -> Option<PathBuf> {
    let variable =
        |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    variable(name).or_else(|| Some(variable("HOME")?.join(usual)))
}
