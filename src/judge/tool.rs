//! A program of the problem's own: its reference, a generator, a validator or a checker.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::verdict::Verdict;
use super::warm::{Start, WarmHistory};
use crate::input::MAX_INPUT_BYTES;
use crate::process::{Confinement, Ending, Excess, Job, Limits, Pool, Run, describe_signal};
use crate::program::{Allowance, Program};

pub struct Tool {
    pub program: Program,
    /// What it is to the problem, such as "reference".
    pub role: &'static str,
    pub allowance: Allowance,
    confinement: Confinement,
    warm: WarmHistory,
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
            program,
            role,
            allowance: Self::ALLOWANCE,
            confinement: Confinement::None,
            warm: WarmHistory::default(),
        }
    }

    /// Makes it run as a judged program does, which a reference must.
    pub fn into_solution(self, allowance: Allowance) -> Self {
        Self { allowance, confinement: Confinement::Scratch, ..self }
    }

    pub fn run(&self, pool: &Pool, arguments: &[OsString], stdin: &[u8]) -> Result<Run<'static>> {
        self.run_for(self.allowance.time, pool, arguments, stdin)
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
        let run = pool.run(&Job { stdin, ..Job::new(&command, limits) }, self.confinement)?;
        if run.ending != Ending::Exited(0) {
            self.program.ensure_build_is_whole()?;
        }
        Ok(run)
    }

    /// Runs it with no input in a folder, where it may leave files.
    pub fn run_in(&self, time: Duration, pool: &Pool, folder: &Path) -> Result<Run<'static>> {
        let command = self.program.command(self.allowance.memory_mb);
        let job = Job { folder: Some(folder), ..Job::new(&command, self.limits(time)) };
        pool.run(&job, self.confinement)
    }

    /// As [`Self::run_for`] with no arguments. A warm run counts only if it ends well or runs out
    /// of time, and only once a cold run has printed the same as a warm one. With
    /// [`Start::WarmUnconfirmed`], a failure counts too once a cold run has failed alike.
    pub fn run_from(
        &self,
        start: Start,
        time: Duration,
        pool: &Pool,
        stdin: &[u8],
    ) -> Result<Run<'static>> {
        let cold = || self.run_for(time, pool, &[], stdin);
        let server =
            self.program.server_command(self.allowance.memory_mb).filter(|_| start != Start::Cold);
        let job = Job { stdin, ..Job::new(&[], self.limits(time)) };
        let Some(warm) = self.warm.run(pool, server.as_deref(), &job, self.confinement)? else {
            return cold();
        };
        let verdict = match warm.ending {
            Ending::Exited(0) => Verdict::Accepted,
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
            return Ok(warm);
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
        let says = |words: &str| memchr::memmem::find(&run.stderr, words.as_bytes()).is_some();
        match run.ending {
            Ending::Exited(_) => !threw(run) || says("AssertionError"),
            Ending::Signalled(_) => says("Assertion"),
            Ending::Stopped(_) => false,
        }
    }

    /// `remark` is added to the account of how the run ended.
    pub fn failure(&self, run: Run, input: &[u8], remark: &str) -> ToolFailure {
        let what = match run.ending {
            Ending::Exited(code) => format!("exited with code {code}"),
            Ending::Signalled(signal) => format!("was killed by {}", describe_signal(signal)),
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
        ToolFailure {
            role: self.role,
            label: self.program.label.clone(),
            what: what + remark,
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
    marks.iter().any(|mark| memchr::memmem::find(&run.stderr, mark.as_bytes()).is_some())
}
