//! A program of the problem's own: its reference, a generator, a validator or a checker.

use std::ffi::OsString;
use std::fs::{DirEntry, read_dir};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::invocation::Invocation;
use super::verdict::Verdict;
use super::warm::{Start, WarmRuns};
use crate::input::MAX_INPUT_BYTES;
use crate::parallel::lock;
use crate::process::files::TempFolder;
use crate::process::{
    Confinement, Ending, Excess, Job, Limits, Party, Pool, Run, confinement_hint, shows_refusal,
};
use crate::program::{Allowance, Program};

pub struct Tool {
    pub program: Program,
    /// What it is to the problem, such as "reference".
    pub role: &'static str,
    pub allowance: Allowance,
    confinement: Arc<Confinement>,
    /// The parent of each [`Self::folder_for_files`], and a confinement that lets it write there.
    files: OnceLock<(TempFolder, Arc<Confinement>)>,
    /// Folders of earlier runs. Making and removing one costs more than a warm run does.
    spare_folders: Mutex<Vec<TempFolder>>,
    warm: WarmRuns,
    /// The input and the output of a cold run that took long, which need not be made twice.
    known: OnceLock<[Vec<u8>; 2]>,
}

/// The problem is broken: one of its own programs did not do its job.
#[derive(Debug, thiserror::Error)]
#[error("the {role} {label} {what}")]
pub struct ToolFailure {
    role: &'static str,
    label: String,
    what: String,
    /// Whether it only ran out of time or memory.
    pub was_overwhelmed: bool,
    pub stderr: Vec<u8>,
    pub input: Vec<u8>,
}

impl Tool {
    /// What a generator, a validator or a checker may use.
    pub const ALLOWANCE: Allowance = Allowance { time: Duration::from_secs(10), memory_mb: 2048 };

    pub fn new(program: Program, role: &'static str) -> Self {
        Self {
            confinement: program.confinements.as_tool.clone(),
            warm: WarmRuns::new(program.servers(Self::ALLOWANCE.memory_mb)),
            program,
            role,
            allowance: Self::ALLOWANCE,
            files: OnceLock::new(),
            spare_folders: Mutex::default(),
            known: OnceLock::new(),
        }
    }

    /// Makes it run as a judged program does, which a reference must.
    pub fn into_solution(self, allowance: Allowance) -> Self {
        let warm = WarmRuns::new(self.program.servers(allowance.memory_mb));
        Self { allowance, warm, confinement: self.program.confinements.as_solution.clone(), ..self }
    }

    /// A checker's files keep their paths from run to run, which lets a quicker server run it.
    pub fn into_checker(self) -> Self {
        let warm = WarmRuns::with_same_arguments(self.program.servers(self.allowance.memory_mb));
        Self { warm, ..self }
    }

    /// A new folder for the files of one run, which no other program can read.
    pub fn folder_for_files(&self) -> Result<TempFolder> {
        let (parent, _) = match self.files.get() {
            Some(parent) => parent,
            None => {
                let folder = TempFolder::new()?;
                let writable = vec![folder.path().to_owned()];
                let confinement = Confinement { writable, ..(*self.confinement).clone() };
                self.files.get_or_init(|| (folder, Arc::new(confinement)))
            }
        };
        Ok(TempFolder::within(parent.path())?)
    }

    /// Lends such a folder to a run that writes the files `names` anew. One of an earlier run serves
    /// if it has nothing else.
    pub(super) fn with_folder<T>(
        &self,
        names: &[&str],
        run: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let is_ours = |entry: DirEntry| {
            names.iter().any(|name| entry.file_name() == *name)
                && entry.metadata().is_ok_and(|it| it.is_file() && !it.permissions().readonly())
        };
        let is_clean = |folder: &TempFolder| {
            read_dir(folder.path()).is_ok_and(|mut all| all.all(|entry| entry.is_ok_and(is_ours)))
        };
        let spare = lock(&self.spare_folders).pop();
        let folder = spare.filter(is_clean).map_or_else(|| self.folder_for_files(), Ok)?;
        run(folder.path()).inspect(|_| lock(&self.spare_folders).push(folder))
    }

    /// A job with no input. A tool that is a folder starts beside its own files, as Kattis's do.
    pub(super) fn job<'a>(&'a self, command: &'a [OsString], limits: Limits) -> Job<'a, 'static> {
        let confinement = self.files.get().map_or(&self.confinement, |(_, wider)| wider);
        let linked: &[PathBuf] =
            if confinement.party == Party::Tool { &self.program.own_files } else { &[] };
        Job { linked, ..Job::new(command, limits, confinement) }
    }

    /// Makes a run that failed because of confinement an error, since its exit code could pass
    /// for a rejection of the input or the output.
    pub(super) fn unless_hindered<'r>(&self, run: Run<'r>, input: &[u8]) -> Result<Run<'r>> {
        // testlib's verdicts quote the output, whatever that says.
        let is_hindered = self.confinement.party == Party::Tool
            && !matches!(run.ending, Ending::Exited(0 | 42))
            && shows_refusal(&run.stderr)
            && !run.stderr.starts_with(b"wrong ");
        if is_hindered { Err(self.failure(run, input, "").into()) } else { Ok(run) }
    }

    pub fn run_for(
        &self,
        time: Duration,
        pool: &Pool,
        arguments: &[OsString],
        stdin: &[u8],
    ) -> Result<Run<'static>> {
        let command = [self.program.command(self.allowance.memory_mb), arguments.to_vec()].concat();
        let limits = self.limits(time);
        let invocation = Invocation::of(&self.program, stdin)?;
        let job = Job { stdin, ..self.job(&command, limits) };
        let run = invocation.settle(pool.run(&invocation.job(&job))?);
        if run.ending != Ending::Exited(0) {
            self.program.ensure_build_is_whole()?;
        }
        self.unless_hindered(run, stdin)
    }

    /// Runs it with no input in a folder, where it may leave files.
    pub fn run_in(&self, time: Duration, pool: &Pool, folder: &Path) -> Result<Run<'static>> {
        let command = self.program.command(self.allowance.memory_mb);
        let mut confinement = (*self.confinement).clone();
        confinement.writable.push(folder.to_owned());
        let confinement = Arc::new(confinement);
        let job = Job::new(&command, self.limits(time), &confinement);
        pool.run(&Job { folder: Some(folder), ..job })
    }

    pub(super) fn can_take_arguments_warm(&self) -> bool {
        self.warm.takes_arguments()
    }

    /// For when a warm run is found to have printed something else than a cold one.
    pub fn stop_warm_runs(&self) {
        self.warm.compare(Verdict::Accepted, false);
    }

    /// Notes what a cold run printed, for the first warm run to be compared with.
    pub fn remember(&self, input: &[u8], output: &[u8]) {
        self.known.get_or_init(|| [input.to_vec(), output.to_vec()]);
    }

    /// As [`Self::run_for`]. A warm run counts only if it ends well or runs out of time, and only
    /// once a cold run has printed the same as a warm one. With [`Start::WarmUnconfirmed`], a
    /// failure counts too once a cold run has failed alike.
    pub fn run_from(
        &self,
        start: Start,
        time: Duration,
        pool: &Pool,
        arguments: &[OsString],
        stdin: &[u8],
    ) -> Result<Run<'static>> {
        let cold = || self.run_for(time, pool, arguments, stdin);
        if start == Start::Cold {
            return cold();
        }
        let run_warm = |stdin| {
            let job = Job { stdin, run_arguments: arguments, ..self.job(&[], self.limits(time)) };
            self.warm.run(pool, &self.program, &job)
        };
        if let Some([input, output]) = self.known.get()
            && !self.warm.is_confirmed(Verdict::Accepted)
            && let Some(warm @ Run { ending: Ending::Exited(0), .. }) = run_warm(input)?
        {
            self.warm.compare(Verdict::Accepted, *warm.stdout == **output);
        }
        let Some(warm) = run_warm(stdin)? else { return cold() };
        let verdict = match warm.ending {
            Ending::Exited(0) => Verdict::Accepted,
            // This is how a Kattis validator or checker accepts.
            Ending::Exited(42) if self.confinement.party == Party::Tool => Verdict::Accepted,
            Ending::Stopped(Excess::Cpu) => Verdict::TimeLimit,
            _ => Verdict::RuntimeError,
        };
        let may_stand = match verdict {
            Verdict::RuntimeError => {
                start == Start::WarmUnconfirmed && self.warm.is_confirmed(verdict)
            }
            _ => self.warm.is_confirmed(Verdict::Accepted),
        };
        if may_stand {
            return self.unless_hindered(warm, stdin);
        }
        let cold = cold()?;
        if !matches!(cold.ending, Ending::Stopped(_)) {
            self.warm.compare(verdict, cold.ending == warm.ending && cold.stdout == warm.stdout);
        }
        Ok(cold)
    }

    pub(super) fn limits(&self, time: Duration) -> Limits {
        Limits::new(time, self.allowance.memory_mb, MAX_INPUT_BYTES as u64)
    }

    /// What a run printed, provided that it ended well.
    pub fn output(&self, run: Run, input: &[u8]) -> Result<Vec<u8>, ToolFailure> {
        match run.ending {
            Ending::Exited(0) => Ok(run.stdout.into_owned()),
            _ => Err(self.failure(run, input, "")),
        }
    }

    /// Whether a validator's run is a refusal, by exit code or by a failed assertion, and no crash.
    pub fn rejects(&self, run: &Run) -> bool {
        match run.ending {
            Ending::Exited(_) => !threw(run) || run.says("AssertionError"),
            Ending::Crashed(_) => run.says("Assertion"),
            Ending::Stopped(_) => false,
        }
    }

    /// A failure that is not in how a run ended.
    pub fn fault(&self, what: String, input: &[u8]) -> ToolFailure {
        let (role, label, input) = (self.role, self.program.label.clone(), input.to_vec());
        ToolFailure { role, label, what, was_overwhelmed: false, stderr: Vec::new(), input }
    }

    /// `remark` is added to the account of how the run ended.
    pub fn failure(&self, run: Run, input: &[u8], remark: &str) -> ToolFailure {
        let what = match run.ending {
            Ending::Exited(code) => format!("exited with code {code}"),
            Ending::Crashed(crash) => format!("was killed by {crash}"),
            Ending::Stopped(Excess::Cpu | Excess::Wall) => {
                format!("ran out of time after {:.1} s", run.usage.wall.as_secs_f64())
            }
            Ending::Stopped(Excess::Memory) => {
                format!("used more than {} MB", self.allowance.memory_mb)
            }
            Ending::Stopped(Excess::Output) => {
                format!("printed more than {} MiB", MAX_INPUT_BYTES >> 20)
            }
            Ending::Stopped(Excess::Processes) => "started too many processes".to_owned(),
        };
        let was_overwhelmed =
            matches!(run.ending, Ending::Stopped(Excess::Cpu | Excess::Wall | Excess::Memory))
                || self.program.reports_no_memory(&run.stderr);
        let hint = match shows_refusal(&run.stderr) {
            true => format!("; {}", confinement_hint(self.confinement.party)),
            false => String::new(),
        };
        ToolFailure {
            role: self.role,
            label: self.program.label.clone(),
            what: what + remark + &hint,
            was_overwhelmed,
            stderr: self.program.relabel(run.stderr),
            input: input.to_vec(),
        }
    }
}

/// Whether a run ended in an uncaught exception, whose exit code looks like any other.
pub(super) fn threw(run: &Run) -> bool {
    let marks =
        ["Traceback (most recent call last)", "Exception in thread \"main\"", "\nNode.js v"];
    marks.iter().any(|mark| run.says(mark))
}
