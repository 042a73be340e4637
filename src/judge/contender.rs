//! The program under test, with its limits.

use std::ffi::OsString;

use anyhow::Result;

use super::interactor::{Conversation, Interactor};
use super::invocation::{Arguments, Invocation};
use super::referee::Referee;
use super::sanitizer::Sanitizer;
use super::verdict::{Ruling, Verdict};
use super::warm::{Start, WarmRuns};
use crate::process::{
    Ending, Excess, Host, Job, Limits, Party, Platform, Pool, Run, Usage, confinement_hint,
    shows_refusal,
};
use crate::program::{Allowance, Calling, Luck, Program};

/// A run may go this far past its time limit, so that a near miss can be told from a hopeless one.
const NEAR_MISS: f64 = 1.2;

pub struct Contender {
    pub program: Program,
    pub allowance: Allowance,
    command: Vec<OsString>,
    warm: WarmRuns,
    sanitizer: Option<Sanitizer>,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub ruling: Ruling,
    pub hint: Option<String>,
    pub usage: Usage,
    /// Empty if a referee accepted it.
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What was said, in an interactive problem.
    pub transcript: Option<Vec<u8>>,
    /// What a function that failed was called with.
    pub arguments: Option<Arguments>,
}

impl Contender {
    pub fn new(mut program: Program, allowance: Allowance) -> Self {
        let mut servers = program.servers(allowance.memory_mb);
        // Run-time checks are made only beside a cold run.
        servers.retain(|server| server.luck != Luck::Shared && program.sanitized.is_none());
        Self {
            command: program.command(allowance.memory_mb),
            warm: WarmRuns::new(servers),
            sanitizer: program.sanitized.take().map(|checked| Sanitizer::new(*checked)),
            program,
            allowance,
        }
    }

    /// The same program under other limits.
    pub fn with_allowance(&self, allowance: Allowance) -> Self {
        Self::new(self.program.clone(), allowance)
    }

    /// Judges a cold run.
    pub fn judge(
        &self,
        pool: &Pool,
        referee: &Referee,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Outcome> {
        self.judge_cold(Start::Cold, pool, referee, &self.job(referee, input, answer))
    }

    fn judge_cold(
        &self,
        checker_start: Start,
        pool: &Pool,
        referee: &Referee,
        job: &Job,
    ) -> Result<Outcome> {
        if let Referee::Interactor(interactor) = referee {
            return self.converse(pool, referee, interactor, job);
        }
        let input = job.stdin;
        let invocation = Invocation::of(&self.program, input)?;
        let called = invocation.job(job);
        let mut run = invocation.settle(pool.run(&called)?);
        // Other runs share caches and memory bandwidth, which costs CPU time too.
        if run.had_company
            && run.usage.cpu > self.allowance.time
            && run.usage.cpu <= job.limits.cpu
            && !matches!(run.ending, Ending::Stopped(_))
        {
            run = invocation.settle(pool.run_alone(&called)?);
        }
        if run.ending != Ending::Exited(0) {
            self.program.ensure_build_is_whole()?;
        }
        match self.failed_check(&called, &run, |job| pool.run(job))? {
            Some(outcome) => {
                Ok(Outcome { arguments: Arguments::of(&self.program, input), ..outcome })
            }
            None => self.outcome(checker_start, pool, referee, job, run),
        }
    }

    /// Run-time checks cost time and memory, so only their report is taken from that build.
    fn failed_check<'o>(
        &self,
        job: &Job<'_, 'o>,
        run: &Run,
        run_checked: impl FnOnce(&Job<'_, 'o>) -> Result<Run<'o>>,
    ) -> Result<Option<Outcome>> {
        let Some(sanitizer) = &self.sanitizer else { return Ok(None) };
        Ok(sanitizer.check(self.allowance, job, run, run_checked)?.map(|report| Outcome {
            ruling: Ruling::new(Verdict::RuntimeError, report.reason),
            hint: report.line,
            usage: run.usage,
            output: run.stdout.to_vec(),
            stderr: report.stderr,
            arguments: None,
            transcript: None,
        }))
    }

    /// As on Kattis, the first of these decides: a rejection by the interactor before the solution
    /// ended, the solution's own failure, and the interactor's verdict.
    fn converse(
        &self,
        pool: &Pool,
        referee: &Referee,
        interactor: &Interactor,
        job: &Job,
    ) -> Result<Outcome> {
        let Conversation { solution: run, ruling, is_decided, transcript, output } =
            interactor.converse(pool, job)?;
        if run.ending != Ending::Exited(0) {
            self.program.ensure_build_is_whole()?;
        }
        let checked =
            self.failed_check(job, &run, |job| Ok(interactor.converse(pool, job)?.solution))?;
        if let Some(outcome) = checked.filter(|_| !is_decided) {
            return Ok(Outcome { transcript: Some(transcript), ..outcome });
        }
        let ruling = match self.misconduct(&run, &job.limits).filter(|_| !is_decided) {
            Some(ruling) => ruling,
            None if ruling.verdict == Verdict::Accepted && interactor.checker.is_some() => {
                referee.rule(pool, job.stdin, job.expected, &output)?
            }
            None => ruling,
        };
        let hint = match run.ending {
            Ending::Stopped(Excess::Wall) if !is_decided => Some(
                "each side waits for the other; flush the output after every line, as with `cout \
                 << endl` or `print(x, flush=True)`"
                    .to_owned(),
            ),
            _ => (ruling.verdict != Verdict::Accepted).then(|| self.hint(&run)).flatten(),
        };
        let stderr = self.program.relabel(run.stderr);
        let transcript = Some(transcript);
        Ok(Outcome { ruling, hint, usage: run.usage, output, stderr, transcript, arguments: None })
    }

    pub fn judge_from(
        &self,
        start: Start,
        pool: &Pool,
        referee: &Referee,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Outcome> {
        let job = self.job(referee, input, answer);
        let may_be_warm = start != Start::Cold && !matches!(referee, Referee::Interactor(_));
        let run = may_be_warm.then(|| self.warm.run(pool, &self.program, &job)).transpose()?;
        let Some(run) = run.flatten() else { return self.judge_cold(start, pool, referee, &job) };
        let warm = self.outcome(start, pool, referee, &job, run)?;
        let verdict = warm.ruling.verdict;
        let stands = match verdict {
            Verdict::Accepted => !self.warm.claim_first_accepted(),
            _ => start == Start::WarmUnconfirmed && self.warm.is_confirmed(verdict),
        };
        if stands {
            return Ok(warm);
        }
        let cold = self.judge(pool, referee, input, answer);
        let cold = cold.inspect_err(|_| self.warm.release_first_accepted())?;
        self.warm.compare(verdict, cold.ruling.verdict == verdict);
        Ok(cold)
    }

    /// Runs it against an interactor, without asking the checker that may follow that.
    pub fn measure_against(
        &self,
        pool: &Pool,
        interactor: &Interactor,
        input: &[u8],
    ) -> Result<Outcome> {
        self.converse(pool, &Referee::Nobody, interactor, &self.job(&Referee::Nobody, input, &[]))
    }

    pub fn can_run_warm(&self) -> bool {
        self.warm.has_server()
    }

    /// Whether a warm run draws its luck anew, as a cold one does.
    pub fn has_fresh_warm_runs(&self) -> bool {
        self.warm.has_fresh_luck()
    }

    /// What to tell the user if run-time checks were asked for and some runs went without.
    pub fn unchecked_note(&self) -> Option<String> {
        self.sanitizer.as_ref()?.unchecked_note()
    }

    fn job<'a>(&'a self, referee: &Referee, input: &'a [u8], answer: &'a [u8]) -> Job<'a, 'a> {
        let Allowance { time, memory_mb } = self.allowance;
        let limits = Limits {
            cpu: time.mul_f64(NEAR_MISS),
            ..Limits::new(time, memory_mb, referee.output_limit(answer))
        };
        Job {
            stdin: input,
            expected: answer,
            ..Job::new(&self.command, limits, &self.program.confinements.as_solution)
        }
    }

    fn outcome(
        &self,
        checker_start: Start,
        pool: &Pool,
        referee: &Referee,
        job: &Job,
        run: Run,
    ) -> Result<Outcome> {
        let mut ruling = match self.misconduct(&run, &job.limits) {
            Some(ruling) => ruling,
            None => referee.rule_from(checker_start, pool, job.stdin, job.expected, &run.stdout)?,
        };
        // After a failed `freopen`, C and C++ go on with no input, where other languages crash.
        if let (Verdict::WrongAnswer, Some(file)) = (ruling.verdict, self.misread_file(&run)) {
            ruling = Ruling::new(
                Verdict::RuntimeError,
                format!("it never read standard input, and there is no {file}"),
            );
        }
        let hint = (ruling.verdict != Verdict::Accepted).then(|| self.hint(&run)).flatten();
        let is_known = ruling.verdict == Verdict::Accepted && !referee.lacks_answers();
        let output = if is_known { Vec::new() } else { run.stdout.into_owned() };
        let has_failed = ruling.verdict != Verdict::Accepted;
        Ok(Outcome {
            arguments: has_failed.then(|| Arguments::of(&self.program, job.stdin)).flatten(),
            ruling,
            hint,
            usage: run.usage,
            output,
            stderr: self.program.relabel(run.stderr),
            transcript: None,
        })
    }

    /// The verdict that a run gets whatever it printed.
    fn misconduct(&self, run: &Run, limits: &Limits) -> Option<Ruling> {
        let Allowance { time, memory_mb } = self.allowance;
        let (limit, cpu) = (time.as_secs_f64(), run.usage.cpu.as_secs_f64());
        let (verdict, reason) = match run.ending {
            _ if run.usage.memory_kib > limits.memory_kib => (
                Verdict::MemoryLimit,
                format!(
                    "it used {} MB, and the limit is {memory_mb} MB",
                    run.usage.memory_kib.div_ceil(1024)
                ),
            ),
            Ending::Stopped(Excess::Output) => (
                Verdict::OutputLimit,
                format!(
                    "it printed more than the limit of {:.1} MB",
                    limits.output_bytes as f64 / 1e6
                ),
            ),
            Ending::Stopped(Excess::Processes) => (
                Verdict::RuntimeError,
                format!("it had more than {} processes at once", Host::max_processes()),
            ),
            Ending::Stopped(Excess::Cpu) => (
                Verdict::TimeLimit,
                format!("it was stopped after {cpu:.2} s of CPU time, and the limit is {limit} s"),
            ),
            _ if run.usage.cpu > time => (
                Verdict::TimeLimit,
                format!("it took {cpu:.2} s of CPU time, and the limit is {limit} s"),
            ),
            Ending::Stopped(_) => {
                let wall = run.usage.wall.as_secs_f64();
                (
                    Verdict::TimeLimit,
                    format!(
                        "it was stopped after {wall:.1} s of wall time, with {cpu:.2} s of CPU \
                         time: it sleeps, waits or is stopped"
                    ),
                )
            }
            Ending::Exited(0) => return None,
            _ if self.program.reports_no_memory(&run.stderr) => (
                Verdict::MemoryLimit,
                format!("it ran out of memory, and the limit is {memory_mb} MB"),
            ),
            Ending::Exited(code) => (Verdict::RuntimeError, format!("it exited with code {code}")),
            Ending::Crashed(crash) => (Verdict::RuntimeError, format!("it was killed by {crash}")),
        };
        Some(Ruling::new(verdict, reason))
    }

    /// The file that the source names, if the run left standard input alone.
    fn misread_file(&self, run: &Run) -> Option<&str> {
        self.program.opens_file.as_deref().filter(|_| run.usage.input_bytes == 0)
    }

    fn hint(&self, run: &Run) -> Option<String> {
        if let Calling::Files(files) = &self.program.calling {
            let [input, output] =
                [(&files.input, "standard input"), (&files.output, "standard output")]
                    .map(|(file, usual)| file.as_deref().unwrap_or(usual));
            if run.stdout.is_empty() && !files.names().iter().all(|it| self.program.source_has(it))
            {
                return Some(format!("this problem has a program read {input} and write {output}"));
            }
        }
        let says = |words| run.says(words);
        let misses_file =
            ["No such file", "FileNotFound", "NoSuchFile", "ENOENT"].into_iter().any(says);
        let misses_code = [
            "ModuleNotFoundError",
            "Cannot find module",
            "ClassNotFoundException",
            "Unable to access jarfile",
            "Could not load file or assembly",
        ];
        let hint = confinement_hint(Party::Solution);
        let file = match self.misread_file(run) {
            _ if shows_refusal(&run.stderr) => return Some(hint),
            Some(file) => file,
            None if misses_file && says("input.txt") => "input.txt",
            None if misses_file => {
                return Some(
                    "a program starts in an empty folder, and gets its input on standard input; \
                     inside `sh -c`, paths must be absolute"
                        .to_owned(),
                );
            }
            None if Host::MAY_CONFINE && misses_code.into_iter().any(says) => {
                return Some(format!("if what it cannot find is there, note that {hint}"));
            }
            // C and C++ say nothing when a file cannot be opened.
            None => return self.program.names_hidden_file().then_some(hint),
        };
        Some(format!(
            "the program seems to open {file}, but a judge gives the input on standard input, in \
             an empty folder"
        ))
    }
}
