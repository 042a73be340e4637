//! What is asked of a run, and what comes of it.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::confine::Confinement;

/// A run that has waited for a core this many times its wall limit is given up, with no verdict.
const STARVED: u32 = 40;
/// How much of the end of standard output is searched for a runtime's complaint.
const OUTPUT_SEARCHED: usize = 4096;

pub struct Job<'a, 'output> {
    /// The first word is an absolute path.
    pub command: &'a [OsString],
    /// For a warm run, what follows the arguments that its server was started with.
    pub run_arguments: &'a [OsString],
    /// Added to the usual ones.
    pub variables: &'a [(OsString, OsString)],
    /// Where it starts, if not in an empty scratch folder.
    pub folder: Option<&'a Path>,
    /// Files and folders that its scratch folder gets a link to.
    pub linked: &'a [PathBuf],
    pub confinement: &'a Arc<Confinement>,
    pub stdin: &'a [u8],
    /// What the output probably is. While that holds, it need not be stored a second time.
    pub expected: &'output [u8],
    pub limits: Limits,
    /// Takes the place of its input and its output.
    pub streams: Option<Streams<'a>>,
    pub files: Option<&'a StreamFiles>,
}

/// What stays alive between warm runs.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ServerKind {
    /// A helper of ours that loads the program, and runs it from its start for each job.
    Loader,
    /// The program itself, stopped where it first looks at its input and forked there for each job.
    Snapshot,
    /// The same, for a command that first loads the program, and stops itself when it has.
    SnapshotAfterLoading,
    /// Such a command, forked as soon as it has loaded, since the input is in files that it opens.
    SnapshotOnceLoaded,
}

/// The plain names of files in the scratch folder that take the place of the standard streams.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct StreamFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl StreamFiles {
    pub fn names(&self) -> Vec<String> {
        self.input.iter().chain(&self.output).cloned().collect()
    }

    /// Whether a source has one of the names, or a part of one, at an end of a literal.
    pub fn may_be_named_in(&self, source: &[u8]) -> bool {
        let has = |text: String| memchr::memmem::find(source, text.as_bytes()).is_some();
        self.names().iter().any(|name| {
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, name));
            let is_quoted =
                |quote| has(format!("{quote}{stem}{quote}")) || has(format!(".{extension}{quote}"));
            has(name.clone()) || ['"', '\''].into_iter().any(is_quoted)
        })
    }
}

/// A program's side of a conversation.
#[derive(Clone, Copy)]
pub struct Streams<'a> {
    pub(super) input: &'a PipeReader,
    pub(super) output: &'a Mutex<Option<PipeWriter>>,
    /// Whether `output` is closed here once the runner has it, so that the program can end it.
    pub(super) gives_up_output: bool,
    /// The runner of the other side, if waiting for that side's work is not to be counted.
    pub(super) partner: Option<u32>,
}

impl<'a> Job<'a, '_> {
    /// A job with no input.
    pub fn new(command: &'a [OsString], limits: Limits, confinement: &'a Arc<Confinement>) -> Self {
        Self {
            command,
            run_arguments: &[],
            variables: &[],
            folder: None,
            linked: &[],
            confinement,
            stdin: &[],
            expected: &[],
            limits,
            streams: None,
            files: None,
        }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// On CPU time plus the time spent asleep. Waiting for a core, a disk or an interactor that is
    /// at work does not count.
    pub wall: Duration,
    pub memory_kib: u64,
    pub stack_kib: u64,
    pub output_bytes: u64,
    /// How much of the end of standard error is kept.
    pub stderr_bytes: u64,
    /// Sends standard error to standard output, as for a compiler.
    pub merges_stderr: bool,
}

impl Limits {
    /// The wall limit only has to end a program that sleeps, so it is generous.
    pub fn new(cpu: Duration, memory_mb: u64, output_bytes: u64) -> Self {
        let wall = 3 * cpu + Duration::from_secs(1);
        let (memory_kib, stderr_bytes) = (memory_mb * 1024, 8 * 1024);
        Self {
            cpu,
            wall,
            memory_kib,
            stack_kib: memory_kib,
            output_bytes,
            stderr_bytes,
            merges_stderr: false,
        }
    }

    /// The limit that a run has passed so far, if any. `asleep` is for how long none of its threads
    /// had anything to do.
    pub(super) fn excess(
        &self,
        usage: &Usage,
        asleep: Duration,
        has_too_many_processes: bool,
    ) -> io::Result<Option<Excess>> {
        Ok(if usage.memory_kib > self.memory_kib {
            Some(Excess::Memory)
        } else if has_too_many_processes {
            Some(Excess::Processes)
        } else if usage.cpu > self.cpu {
            Some(Excess::Cpu)
        } else if usage.wall.min(asleep + usage.cpu) > self.wall {
            Some(Excess::Wall)
        } else if usage.wall > STARVED * self.wall {
            return Err(io::Error::other(format!(
                "the machine is too busy: in {:.0} s it got only {:.2} s of CPU time",
                usage.wall.as_secs_f64(),
                usage.cpu.as_secs_f64()
            )));
        } else {
            None
        })
    }

    /// Whether a warm run came so near them that a cold one, which differs a little, may be over.
    pub(super) fn are_near(&self, usage: &Usage, kind: ServerKind) -> bool {
        // A loader may have compiled what a cold run has yet to.
        let quarters = if kind == ServerKind::Loader { 2 } else { 3 };
        usage.cpu > self.cpu / 4 * quarters || usage.memory_kib > self.memory_kib / 4 * 3
    }
}

#[derive(Debug)]
pub struct Run<'a> {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Cow<'a, [u8]>,
    /// The end of what the program wrote there.
    pub stderr: Vec<u8>,
    /// Whether any other run went on meanwhile.
    pub had_company: bool,
}

impl Run<'_> {
    /// What the loader or a runtime prints when it fails before the program's first line.
    pub(super) const CANNOT_START: [&'static str; 6] = [
        "insufficient memory for the Java Runtime Environment",
        "error while loading shared libraries",
        "Error occurred during initialization of VM",
        "Could not create the Java Virtual Machine",
        "java.lang.UnsupportedClassVersionError",
        "Fatal Python error: init_",
    ];

    /// The end of standard output, and then standard error.
    pub(super) fn last_words(&self) -> String {
        let output = &self.stdout[self.stdout.len().saturating_sub(OUTPUT_SEARCHED)..];
        String::from_utf8_lossy(&[output, b"\n", &self.stderr].concat()).into_owned()
    }

    /// Whether standard error has these words.
    pub fn says(&self, words: &str) -> bool {
        memchr::memmem::find(&self.stderr, words.as_bytes()).is_some()
    }
}

/// A run as its runner reports it, which has passed standard output on already.
#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

/// There is no verdict, through no fault of the program's.
#[derive(Debug, thiserror::Error)]
#[error("there is no verdict: {cause}")]
pub struct MachineFault {
    pub cause: String,
}

/// What a program and all its descendants used.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// How far standard input was read, other than by mapping it or opening it anew.
    pub input_bytes: u64,
}

impl Usage {
    /// The higher of the two, in each respect.
    pub fn highest(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory_kib: self.memory_kib.max(other.memory_kib),
            input_bytes: self.input_bytes.max(other.input_bytes),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
    Stopped(Excess),
}

/// The limit for which a program was stopped.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Excess {
    Cpu,
    Wall,
    Memory,
    Output,
    Processes,
}

/// The system ended a program.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub cause: Cause,
    /// The system's own number for it, such as a signal's.
    pub(super) code: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    BadAccess,
    BusError,
    Abort,
    Arithmetic,
    IllegalInstruction,
    FileTooLarge,
    ClosedPipe,
    /// By a person, or by the system for want of memory.
    Killed,
    Other,
}

impl Cause {
    /// What it usually means in a contestant's program.
    pub(super) fn explanation(self) -> &'static str {
        match self {
            Self::BadAccess => {
                "a bad memory access, such as an index out of bounds, a null pointer or too deep a recursion"
            }
            Self::BusError => "a bad memory access",
            Self::Abort => {
                "an abort, from a failed assertion, an uncaught exception or a corrupted heap"
            }
            Self::Arithmetic => {
                "an arithmetic error, usually an integer division or remainder by zero"
            }
            Self::IllegalInstruction => {
                "an illegal instruction, often from a function that ends without returning a value"
            }
            Self::FileTooLarge => "a file grew too large",
            Self::ClosedPipe => "a write to a closed pipe",
            Self::Killed | Self::Other => "sent by the program itself or from outside",
        }
    }
}
