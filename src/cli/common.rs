//! The options that several subcommands share, and the session that they set up.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::format::Setting;
use crate::jobs::page;
use crate::jobs::time_limit;
use crate::judge::{CompareMode, Contender, Protocol, Tolerance};
use crate::problem::locate::{Wish, locate};
use crate::problem::writer::Overwrite;
use crate::problem::{
    Answers, Folder, FormatChoice, MAX_MEMORY_MB, MAX_SECONDS, OnlineJudge, Problem, Reference,
    Role,
};
use crate::process::Pool;
use crate::program::{BuildOptions, Submission};
use crate::report::{Output, ProgressBar, html};
use crate::session::Session;
use crate::session::progress::{Event, Progress};
use crate::session::stored::samples;
use crate::session::tools::builder::{Overrides, ProgramBuilder};

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A problem folder, another tool's package, or boj-20209 [default: the current folder, or the nearest above it]
    #[arg(long, value_name = "DIR")]
    problem: Option<PathBuf>,

    /// A format file, which is all that a problem needs
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,

    /// Use no format: inputs are taken as they are
    #[arg(long, conflicts_with = "format")]
    no_format: bool,

    /// Whose limits, flags and comparison to use, such as codeforces [default: the problem's, or boj]
    #[arg(long, value_name = "NAME", value_parser = OnlineJudge::named)]
    judge: Option<&'static OnlineJudge>,

    /// A program that exits 0 on a valid input, for what the format cannot say
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<String>,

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

    #[command(flatten)]
    limits: LimitArgs,

    /// How an output is compared with the answer [default: as the judge does]
    #[arg(long, value_name = "MODE", value_parser = one_of(&[("lines", CompareMode::Lines), ("tokens", CompareMode::Tokens), ("float", CompareMode::Float), ("exact", CompareMode::Exact)]))]
    compare: Option<CompareMode>,

    /// Compare as floats, within this absolute or relative error [default: 1e-6]
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    tolerance: Option<f64>,

    /// Let capital and small letters match, as in Yes and YES
    #[arg(long)]
    ignore_case: bool,

    /// A checker in testlib's convention, for a problem with several right answers
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Option<PathBuf>,

    /// For a brute force as the reference: a suite keeps only the tests that it can answer
    #[arg(long)]
    skip_slow: bool,

    #[arg(skip)]
    ignores_answers: bool,

    /// Whether no program is held to the time limit.
    #[arg(skip)]
    times_nothing: bool,
}

#[derive(clap::Args, Default, Clone, Copy)]
#[command(next_help_heading = "Problem")]
pub struct LimitArgs {
    /// The CPU time for one run, used as given for every language
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time_limit: Option<Duration>,
    /// The memory for one run, used as given for every language
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MAX_MEMORY_MB))]
    memory_limit: Option<u64>,
}

impl JudgingArgs {
    pub fn with_limits(limits: LimitArgs) -> Self {
        Self { limits, ..Self::default() }
    }

    pub fn with_reference(reference: Option<PathBuf>) -> Self {
        Self { reference, times_nothing: true, ..Self::default() }
    }
}

/// For the subcommands that judge a program which the user names.
#[derive(clap::Args)]
pub struct SanitizeArgs {
    /// Also build C, C++ and Rust with run-time checks; a failed check is RE
    #[arg(long)]
    sanitize: bool,
}

impl SanitizeArgs {
    pub fn for_cold_runs(&self) -> BuildOptions {
        BuildOptions { warm: false, sanitize: self.sanitize }
    }

    pub fn for_warm_runs(&self) -> BuildOptions {
        BuildOptions { warm: true, sanitize: self.sanitize }
    }

    /// Whether a program was built without checks that its language has.
    pub fn would_help(&self, contender: &Contender) -> bool {
        !self.sanitize
            && contender.program.language.as_ref().is_some_and(|language| language.can_sanitize())
    }
}

/// For the subcommands that can judge a program without answers.
#[derive(clap::Args)]
pub struct NoReferenceArgs {
    /// Look only for crashes and broken limits; outputs are not compared with anything
    #[arg(long, conflicts_with_all = ["reference", "checker", "compare", "tolerance", "ignore_case"])]
    pub no_reference: bool,
}

impl NoReferenceArgs {
    pub fn apply_to(&self, judging: &mut JudgingArgs) {
        judging.ignores_answers = self.no_reference;
    }
}

/// For the subcommands that can keep to a part of the format.
#[derive(clap::Args)]
pub struct SettingArgs {
    /// Pin a name of the format to a value, or narrow it to a range: N=8, K=2..4
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<Setting>,
}

#[derive(clap::Args)]
pub struct SubtaskArgs {
    /// Keep to this subtask
    #[arg(long, value_name = "NAME")]
    pub subtask: Option<String>,
}

#[derive(clap::Args)]
pub struct HtmlArgs {
    /// Also write the report as one page that needs nothing else
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl HtmlArgs {
    pub fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// Asked before any time is spent.
    pub fn ensure_free(&self) -> Result<()> {
        self.html.iter().try_for_each(|path| page::ensure_free(path, html::MARK))
    }

    pub fn write(&self, page: impl FnOnce() -> String) -> Result<()> {
        self.html.as_ref().map_or(Ok(()), |path| page::write(path, html::MARK, &page()))
    }
}

/// The one program that `stress` or `shrink` works on.
#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct ProgramArgs {
    /// A source file or an executable
    pub program: Option<PathBuf>,

    /// A command line, split as a shell would and run without one
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
}

impl ProgramArgs {
    pub fn submission(&self, problem: &Problem) -> Result<Submission> {
        match &self.program {
            Some(path) => problem.program_at(path),
            None => {
                Submission::from_command(self.run.as_deref().unwrap_or_default(), Path::new("."))
            }
        }
    }
}

/// A program that is compared with itself passes everything, so a checker then decides alone.
pub fn drop_own_reference(problem: &mut Problem, submission: &Submission) {
    if problem.checker.is_some() && problem.interactor.is_none() && problem.is_reference(submission)
    {
        problem.reference = None;
    }
}

/// Ends by saying so, if a program that has failed seems to be for another problem.
pub fn warn_of_other_problem(
    out: &mut Output,
    session: &Session,
    contender: &Contender,
) -> Result<()> {
    out.warn_at_end(samples::other_problem_warning(session, contender)?.as_slice());
    Ok(())
}

/// For the subcommands that make inputs.
#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct GeneratorArgs {
    /// A program that prints an input, given a seed as its last argument; may be repeated
    #[arg(long = "generator", value_name = "PROGRAM")]
    pub programs: Vec<String>,
}

/// What else a command line names that bears on the problem.
#[derive(Default)]
pub struct Named<'a> {
    /// The programs to judge, and the tests.
    pub paths: Vec<&'a PathBuf>,
    pub tests: Option<&'a Path>,
    pub generators: &'a [String],
    /// Whether the command can do its job with no answers.
    pub needs_no_reference: bool,
    pub subtask: Option<&'a str>,
}

impl<'a> Named<'a> {
    pub fn paths(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self { paths: paths.into_iter().collect(), ..Self::default() }
    }
}

impl ProblemArgs {
    /// Finds the problem, and puts the command line's settings in the place of its own.
    pub fn load(&self, judging: &JudgingArgs, named: Named, out: &mut Output) -> Result<Problem> {
        let roles = [&judging.reference, &judging.checker].into_iter().flatten();
        let has_generators = !named.generators.is_empty();
        let mut problem = locate(&Wish {
            folder: self.problem.as_deref(),
            format: match &self.format {
                Some(path) => FormatChoice::File(path),
                None if self.no_format => FormatChoice::None,
                None => FormatChoice::Own,
            },
            names_roles: roles.clone().count() > 0 || self.validator.is_some() || has_generators,
            is_self_contained: has_generators
                && (judging.reference.is_some()
                    || judging.ignores_answers
                    || named.needs_no_reference),
            paths: named.paths.into_iter().chain(roles).map(PathBuf::as_path).collect(),
        })?;
        out.warn_at_end(&problem.warnings);
        self.judge.map(|judge| problem.use_judge(judge)).transpose()?;
        problem.named_tests = named.tests.map(Path::to_owned);
        named.subtask.map(|name| problem.focus_on(name)).transpose()?;

        let languages = &problem.languages;
        let file = |path: &PathBuf| Submission::from_path(path, languages).map(Role::plain);
        let line =
            |line: &String| Folder::Disk(PathBuf::new()).role(line, Protocol::default(), languages);
        if let Some(path) = &judging.reference {
            problem.reference = Some(Reference::Program(Role::plain(problem.program_at(path)?)));
        }
        problem.reference.take_if(|_| judging.ignores_answers);
        if let Some(path) = &judging.checker {
            problem.checker = Some(file(path)?);
        }
        let validator = self.validator.as_ref().map(line).transpose().context("--validator")?;
        if has_generators {
            let generators = named.generators.iter().map(line).collect::<Result<_>>();
            problem.generators = generators.context("--generator")?;
        }
        validator.into_iter().for_each(|validator| problem.use_validator(validator));
        // A special judge with no checker often only allows a tolerance, which the flags can say.
        if problem.package.is_some() && (judging.compare.is_some() || judging.tolerance.is_some()) {
            problem.answers = Answers::One;
        }
        // A package's groups list its own tests, and say nothing of others.
        if problem.package.is_some() && named.tests.is_some_and(|it| !problem.is_package_of(it)) {
            ensure!(
                named.subtask.is_none(),
                "a package's groups hold only its own tests; leave out --tests"
            );
            problem.subtasks.clear();
        }
        if let Some(mode) = judging.compare.or(judging.tolerance.map(|_| CompareMode::Float)) {
            ensure!(
                mode == CompareMode::Float || judging.tolerance.is_none(),
                "--tolerance needs --compare float"
            );
            (problem.compare.mode, problem.checker) = (mode, None);
            problem.compare.tolerance =
                judging.tolerance.map_or(problem.compare.tolerance, Tolerance::either);
        }
        ensure!(
            !judging.ignore_case || problem.checker.is_none(),
            "the problem's checker decides by itself, so --ignore-case needs --compare to take its place"
        );
        problem.compare.ignores_case |= judging.ignore_case;
        out.add_doubts(&problem.doubts());
        Ok(problem)
    }

    pub fn name(&mut self, folder: &Path) {
        self.problem = Some(folder.to_owned());
    }

    pub fn use_no_format_unless_named(&mut self) {
        self.no_format = self.format.is_none();
    }

    /// Runs `work` with a progress bar, and ends the helper processes afterwards.
    pub fn session<T>(
        &self,
        problem: &Problem,
        judging: &JudgingArgs,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        self.session_with(BuildOptions::default(), problem, judging, work)
    }

    pub fn session_with<T>(
        &self,
        options: BuildOptions,
        problem: &Problem,
        judging: &JudgingArgs,
        work: impl FnOnce(&Session) -> Result<T>,
    ) -> Result<T> {
        let (pool, bar) = (Pool::default(), ProgressBar::default());
        let jobs = self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        );
        let overrides = Overrides {
            time: judging.limits.time_limit,
            memory_mb: judging.limits.memory_limit,
            ignores_answers: judging.ignores_answers,
            skips_slow_tests: judging.skip_slow,
        };
        let watcher = |event: Event| bar.show(event);
        let progress = Progress::new(jobs, &watcher);
        let builder = ProgramBuilder::new(problem, &pool, overrides, options, &progress);
        let session = Session::new(&builder);
        let limited = if judging.times_nothing { Ok(()) } else { time_limit::derive(&session) };
        let outcome = limited.and_then(|()| work(&session));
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
    if force { Overwrite::Edited } else { Overwrite::Unchanged }
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| !path.is_file()).ok_or("this is a file; give a folder")
}
