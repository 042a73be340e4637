//! The options that several subcommands share, and the session that they set up.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::judge::Compare;
use crate::problem::store::Overwrite;
use crate::problem::{CompareMode, MAX_MEMORY_MB, MAX_SECONDS, Problem, Reference};
use crate::process::Pool;
use crate::program::Submission;
use crate::report::ProgressBar;
use crate::workflow::{Overrides, Session};

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A problem folder, with problem.toml and input.format
    #[arg(long, value_name = "DIR")]
    problem: Option<PathBuf>,

    /// A format file, which is all that a problem needs
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,

    /// How many things to do at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// For the subcommands that need answers.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Problem")]
pub struct JudgingArgs {
    /// A right solution, which gives the answers
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,

    /// The CPU time for one run, used as given for every language
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time_limit: Option<Duration>,

    /// The memory for one run, used as given for every language
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MAX_MEMORY_MB))]
    memory_limit: Option<u64>,

    /// How an output is compared with the answer [default: lines]
    #[arg(long, value_name = "MODE", value_parser = one_of(&[("lines", CompareMode::Lines), ("tokens", CompareMode::Tokens), ("float", CompareMode::Float), ("exact", CompareMode::Exact)]))]
    compare: Option<CompareMode>,

    /// Compare as floats, within this absolute or relative error [default: 1e-6]
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    tolerance: Option<f64>,

    /// A checker in testlib's convention, for a problem with several right answers
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["compare", "tolerance"])]
    checker: Option<PathBuf>,
}

/// The one program that `stress` or `shrink` works on.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct ProgramArgs {
    /// A source file or an executable
    program: Option<PathBuf>,

    /// A command line, split as a shell would and run without one
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
}

impl ProgramArgs {
    pub fn submission(&self, problem: &Problem) -> Result<Submission> {
        match &self.program {
            Some(path) => Submission::from_path(path, &problem.languages),
            None => {
                Submission::from_command(self.run.as_deref().unwrap_or_default(), Path::new("."))
            }
        }
    }
}

impl ProblemArgs {
    pub fn load(&self, judging: &JudgingArgs) -> Result<Problem> {
        let mut problem = Problem::find(self.problem.as_deref(), self.format.as_deref())?;
        if let Some(path) = &judging.reference {
            problem.reference = Some(Reference::Program(problem.role_at(path)?));
        }
        if let Some(path) = &judging.checker {
            problem.checker = Some(problem.role_at(path)?);
        }
        if let Some(mode) = judging.compare.or(judging.tolerance.map(|_| CompareMode::Float)) {
            ensure!(
                mode == CompareMode::Float || judging.tolerance.is_none(),
                "--tolerance needs --compare float"
            );
            let own = if let Compare::Float(tolerance) = problem.compare {
                Some(tolerance)
            } else {
                None
            };
            (problem.compare, problem.checker) =
                (mode.with_tolerance(judging.tolerance.or(own)), None);
        }
        Ok(problem)
    }

    /// Runs `work` with a progress bar, and ends the helper processes afterwards.
    pub fn session<T>(
        &self,
        problem: &Problem,
        judging: &JudgingArgs,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let (pool, bar) = (Pool::default(), ProgressBar::default());
        let jobs = self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        );
        let overrides = Overrides { time: judging.time_limit, memory_mb: judging.memory_limit };
        let outcome =
            work(&Session::new(problem, &pool, jobs, overrides, &|event| bar.show(event)));
        bar.clear();
        outcome
    }
}

/// A parser for a few named values, which clap lists and suggests.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let chosen = |name: String| {
        choices.iter().find(|(known, _)| *known == name).map_or(choices[0].1, |&(_, value)| value)
    };
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(chosen)
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .map(|seconds: f64| Duration::from_secs_f64(seconds.abs()))
        .ok_or_else(|| format!("give a number of seconds, such as 1.5, up to {MAX_SECONDS}"))
}

pub fn positive_seconds(text: &str) -> Result<Duration, String> {
    Some(seconds(text)?)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "it must be above 0".to_owned())
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|tolerance| (0.0..=1.0).contains(tolerance))
        .ok_or("give a number from 0 to 1, such as 1e-6")
}

pub fn overwrite(force: bool) -> Overwrite {
    if force { Overwrite::Anything } else { Overwrite::Generated }
}

/// `--tests`, or else the problem's own `tests/` if it has one.
pub fn stored_tests(given: Option<PathBuf>, problem: &Problem) -> Option<PathBuf> {
    given.or_else(|| problem.tests_folder().filter(|folder| folder.is_dir()))
}
