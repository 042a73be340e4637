//! What caseforge needs from an operating system, beyond what the standard library has on all.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{File, Metadata, Permissions};
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use super::confine::{Confinement, Party};
use super::job::{Finished, Job, Limits, Run, ServerKind};

/// An operating system. Callers use the one that `Host` names, as in `Host::is_executable(path)`.
pub trait Platform {
    type Runner: Runner;

    /// What the table of languages calls it.
    const NAME: &str;
    const FOLDERS: Folders;
    const UTF8_LOCALE: &str;
    /// The flags that stand for `-static` in a C compiler's command.
    const STATIC_LINKING: &str;
    /// If not, nobody need work out what a program may read.
    const MAY_CONFINE: bool;
    /// The tool that runs a package's scripts. Where they cannot run, it is one that is never found.
    const SCRIPT_SHELL: &str;
    const EXECUTABLE_SUFFIX: &str;
    /// What stands between the paths of a list, as in `PATH`.
    const LIST_SEPARATOR: &str;

    // This process.

    /// Calls `main`, unless this process was started to do a runner's work.
    fn enter(main: fn() -> ExitCode) -> ExitCode;
    /// Gives freed memory back to the system, where the allocator would keep it.
    fn release_memory();
    /// The command line, with its wildcards expanded.
    fn arguments() -> impl Iterator<Item = OsString>;
    /// From now on, Ctrl-C and the like act as `interrupt.rs` describes.
    fn catch_interrupts() -> io::Result<()>;
    /// Ends all that this process has started and that is still running.
    fn end_strays();
    fn stdin_as_file() -> io::Result<File>;

    // Commands.

    /// The words of a command that a user wrote. `None` if it has an unclosed quote.
    fn split_words(line: &str) -> Option<Vec<String>>;
    /// A word as it must be typed into the user's shell.
    fn quote(word: &str) -> Cow<'_, str>;
    fn quote_all(words: &[String]) -> String {
        Vec::from_iter(words.iter().map(|word| Self::quote(word))).join(" ")
    }
    /// The absolute path of a tool, by its name on a judge.
    fn find_tool(name: &str) -> Option<PathBuf>;
    /// Gives a program that was just built a judge's stack, where a run cannot be given one.
    fn enlarge_stack(program: &Path) -> io::Result<()>;

    // Runs.

    /// The most processes that one run may have at a time.
    fn max_processes() -> usize;
    /// A notice of what confinement cannot prevent here, if anything.
    fn missing_protection() -> Option<&'static str>;
    /// A notice of why times are not to be relied on here, if they are not.
    fn timing_notice() -> Option<&'static str>;
    /// A pipe between the two programs of an interactive problem.
    fn pipe() -> io::Result<(PipeReader, PipeWriter)>;
    /// Waits for bytes, and gives how many came. `None` at the end.
    fn read_pipe(pipe: &mut PipeReader, buffer: &mut [u8]) -> Option<usize>;
    /// What a program wrote, with the line ends that it would have written on a judge.
    fn as_printed(bytes: Cow<[u8]>) -> Cow<[u8]>;
    /// The system's name for a crash, such as `SIGSEGV`.
    fn crash_name(code: i32) -> String;
    /// Why the machine, and not the program, may be to blame for how a run ended.
    fn machine_fault(run: &Run, limits: &Limits, party: Party, scratch: &Path) -> Option<String>;

    // Files.

    /// Where the user's applications keep their caches.
    fn cache_home() -> Option<PathBuf>;
    fn settings_home() -> Option<PathBuf>;
    fn temporary_home() -> PathBuf;
    /// The inverse of `OsStr::as_encoded_bytes`, for bytes that were cut only at ASCII characters.
    fn file_name(bytes: Vec<u8>) -> OsString;
    /// Fails for a path that no file may be given here.
    fn check_name(path: &Path) -> io::Result<()>;
    fn is_executable(path: &Path) -> bool;
    fn make_executable(path: &Path) -> io::Result<()>;
    /// Whether its owner has marked it so, whatever this user could do to it.
    fn is_read_only(file: &Metadata) -> bool;
    /// Whether it is a plain file, and no pipe or terminal.
    fn is_on_disk(file: &File) -> io::Result<bool>;
    /// What to ask for, so that a temporary file gets the permissions of any new file.
    fn usual_permissions() -> Option<Permissions>;
    /// Gives `new` the owner and the permissions of `old`. Fails if it cannot give the file away.
    fn copy_ownership(old: &Metadata, new: &File) -> io::Result<()>;
    /// How another user could have written this file or folder, if one could.
    fn foreign_control(path: &Path) -> Option<&'static str>;
    /// Numbers that differ once a file has been written to or replaced.
    fn stamp(file: &Metadata) -> [i64; 6];
    /// Unlike the time of modification, ordinary tools cannot set this back.
    fn last_change(file: &Metadata) -> SystemTime;
    /// Writes a new file that has no name until it is complete. `None` where that cannot be done.
    fn create_by_linking(path: &Path, folder: &Path, bytes: &[u8]) -> Option<io::Result<()>>;
    /// Moves, replaces or removes a file, and tries again for a while if another program's hold on
    /// it is in the way.
    fn patiently<T>(change: impl FnMut() -> io::Result<T>) -> io::Result<T>;
    /// The file whose lock stands for a lock on this folder.
    fn lock_file(folder: &Path) -> io::Result<File>;
    /// Sets a folder's time of modification to now.
    fn mark_used(folder: &Path) -> io::Result<()>;
    /// Removes a folder, even if a program has taken the permissions from parts of it.
    fn remove_folder(path: &Path) -> io::Result<()>;
}

/// Runs jobs one at a time, all under one confinement and in one scratch folder. It leaves that
/// folder empty and no process behind after each. Dropping it ends whatever it is running.
pub trait Runner: Sized + Send {
    /// `variables` are the whole environment of its programs.
    fn start(
        confinement: &Confinement,
        scratch: &Path,
        variables: Vec<(OsString, OsString)>,
    ) -> io::Result<Self>;

    /// Whether [`Mode::Warm`] works on this machine with such a server.
    fn can_run_warm(kind: ServerKind) -> bool;

    /// Passes standard output to `output` as it comes.
    fn run(
        &mut self,
        job: &Job,
        mode: Mode,
        output: impl FnMut(&[u8]),
    ) -> Result<Finished, RunError>;

    /// Names it to another thread, which may ask the two questions below while it runs a job.
    fn id(&self) -> u32;
    /// Whether it has a program running, all of whose threads are waiting for something.
    fn is_waiting(id: u32) -> bool;
    /// Whether its program is in a call such as `sleep`. False where that cannot be told.
    fn is_pausing(id: u32) -> bool;
}

/// What a job's command is.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Mode {
    /// The program itself.
    Cold,
    /// A server, which is started once and then runs the program for each job.
    Warm(ServerKind),
}

pub enum RunError {
    /// The program could not be run, for this reason.
    CannotRun(String),
    /// The runner itself was killed or stopped.
    RunnerLost,
}

/// Where a system keeps software.
pub struct Folders {
    /// Nobody keeps their own work in these.
    pub system: &'static [&'static str],
    /// These hold software, and may hold a problem too, as in a container.
    pub shared: &'static [&'static str],
    /// What lies in these comes with the system, so a judge has it too.
    pub standard: &'static [&'static str],
    /// Where a C compiler looks for headers when it is given no other folder.
    pub headers: &'static [&'static str],
    /// Where the administrator installs things, in `include` and `lib`.
    pub local: &'static str,
}
