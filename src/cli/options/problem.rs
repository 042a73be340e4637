//! The options that say which problem is meant, and the session that they set up.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::values::{one_of, positive_seconds, tolerance};
use crate::jobs::time_limit;
use crate::judge::{CompareMode, Protocol, Tolerance};
use crate::problem::doubt::DoubtKind;
use crate::problem::locate::{PathUse, Wish, locate};
use crate::problem::{Answers, Folder, FormatChoice, MAX_MEMORY_MB, OnlineJudge, Problem, Role};
use crate::process::Pool;
use crate::program::{BuildOptions, Submission};
use crate::report::{Output, ProgressBar};
use crate::session::Session;
use crate::session::progress::{Progress, ProgressEvent};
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
    /// A right solution, which gives the answers; several vote [default: the problem's, or its brute.*]
    #[arg(long, value_name = "PROGRAM")]
    reference: Vec<PathBuf>,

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

    /// What a right output is, in place of a checker [default: the one beside the format]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["checker", "compare"])]
    output_format: Option<PathBuf>,

    /// For a brute force as the reference: a suite keeps only the tests that it can answer
    #[arg(long)]
    skip_slow: bool,

    #[arg(skip)]
    pub ignores_answers: bool,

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
        Self { reference: Vec::from_iter(reference), times_nothing: true, ..Self::default() }
    }
}

/// What else a command line names that bears on the problem.
#[derive(Default)]
pub struct Named<'a> {
    /// The programs to judge, and the tests.
    pub paths: Vec<(PathUse, &'a Path)>,
    pub tests: Option<&'a Path>,
    pub generators: &'a [String],
    /// Whether the command can do its job with no answers.
    pub needs_no_reference: bool,
    pub subtask: Option<&'a str>,
}

impl<'a> Named<'a> {
    pub fn paths(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self { paths: used_as(PathUse::Data, paths).collect(), ..Self::default() }
    }

    pub fn new_file(path: &'a Path) -> Self {
        Self { paths: vec![(PathUse::NewFile, path)], ..Self::default() }
    }

    /// Programs to run, and then their tests or inputs.
    pub fn programs(
        programs: impl IntoIterator<Item = &'a PathBuf>,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Self {
        let paths = used_as(PathUse::Run, programs).chain(used_as(PathUse::Data, others));
        Self { paths: paths.collect(), ..Self::default() }
    }
}

fn used_as<'a>(
    usage: PathUse,
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> impl Iterator<Item = (PathUse, &'a Path)> {
    paths.into_iter().map(move |path| (usage, path.as_path()))
}

impl ProblemArgs {
    /// Finds the problem, and puts the command line's settings in the place of its own.
    pub fn load(&self, judging: &JudgingArgs, named: Named, out: &mut Output) -> Result<Problem> {
        let roles = judging.reference.iter().chain(&judging.checker);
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
                && (!judging.reference.is_empty()
                    || judging.ignores_answers
                    || named.needs_no_reference),
            paths: named.paths.into_iter().chain(used_as(PathUse::Tool, roles)).collect(),
        })?;
        out.warn_at_end(&problem.warnings);
        let warned = problem.warnings.len();
        self.judge.map(|judge| problem.use_judge(judge)).transpose()?;
        problem.named_tests = named.tests.map(Path::to_owned);
        named.subtask.map(|name| problem.focus_on(name)).transpose()?;

        if judging.ignores_answers || !judging.reference.is_empty() {
            let named = judging.reference.iter().map(|it| problem.program_at(it).map(Role::plain));
            problem.use_references(named.collect::<Result<Vec<_>>>()?);
        } else {
            problem.use_brute_forces()?;
        }
        let languages = &problem.languages;
        let file = |path: &PathBuf| Submission::from_path(path, languages).map(Role::plain);
        let line =
            |line: &String| Folder::Disk(PathBuf::new()).role(line, Protocol::default(), languages);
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
            let had_scores = !std::mem::take(&mut problem.subtasks).is_empty();
            problem.package.iter_mut().for_each(|it| it.has_unused_scores |= had_scores);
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
        // A comparison that is asked for by name takes the place of every kind of checker.
        if judging.compare.is_none() {
            let unused = problem.load_output_format(judging.output_format.as_deref())?;
            out.warn_at_end(&[&problem.warnings[warned..], unused.as_slice()].concat());
        }
        ensure!(
            !judging.ignore_case || problem.checker.is_none(),
            "the problem's checker decides by itself, so --ignore-case needs --compare to take its place"
        );
        problem.compare.ignores_case |= judging.ignore_case;
        let mut doubts = problem.doubts();
        doubts.retain(|it| it.kind != DoubtKind::TimeLimit || judging.limits.time_limit.is_none());
        out.add_doubts(&doubts);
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
        let watcher = |event: ProgressEvent| bar.show(event);
        let progress = Progress::new(jobs, &watcher);
        let builder = ProgramBuilder::new(problem, &pool, overrides, options, &progress);
        let session = Session::new(&builder);
        let limited = if judging.times_nothing { Ok(()) } else { time_limit::derive(&session) };
        let outcome = limited.and_then(|()| work(&session));
        bar.clear();
        outcome
    }
}
