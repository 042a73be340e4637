//! `caseforge check`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Exit;
use super::options::{
    FlagsArgs, JudgingArgs, Named, NoReferenceArgs, ProblemArgs, SanitizeArgs, SubtaskArgs,
    warn_of_other_problem,
};
use crate::jobs::check::{self, Judged, Until};
use crate::jobs::test_set;
use crate::program::Submission;
use crate::report::{self, Output};
use crate::session::stored::score;
use crate::session::supply::larger;

/// Judge programs on a folder of tests, or on the default suite
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge check my.cpp\n  caseforge check fast.cpp slow.py --tests tests\n  caseforge check --run 'pypy3 my.py'"
)]
pub struct CheckArgs {
    /// Source files or executables
    #[arg(value_name = "PROGRAM", required_unless_present = "run", conflicts_with = "run")]
    programs: Vec<PathBuf>,

    /// A command line, split as a shell would and run without one
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,

    /// Stored tests, laid out as oj, Kattis, Polygon or CMS has them
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// The seed of the default suite
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Stop at the first test that fails
    #[arg(long)]
    fail_fast: bool,

    /// Run every test, even after ten time-outs
    #[arg(long, conflicts_with = "fail_fast")]
    keep_going: bool,

    #[command(flatten)]
    checks: SanitizeArgs,

    #[command(flatten)]
    flags: FlagsArgs,

    #[command(flatten)]
    answers: NoReferenceArgs,

    #[command(flatten)]
    part: SubtaskArgs,
    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(mut args: CheckArgs, out: &mut Output) -> Result<Exit> {
    args.answers.apply_to(&mut args.judging);
    let problem = args.problem.load(
        &args.judging,
        Named {
            subtask: args.part.subtask.as_deref(),
            tests: args.tests.as_deref(),
            ..Named::programs(&args.programs, &args.tests)
        },
        out,
    )?;
    let files = args.programs.iter().map(|path| problem.program_at(path));
    let submissions = files
        .chain(args.run.iter().map(|line| Submission::from_command(line, Path::new("."))))
        .map(|program| args.flags.added_to(program?, &problem))
        .collect::<Result<Vec<_>>>()?;
    let until = match (args.fail_fast, args.keep_going) {
        (true, _) => Until::FirstFailure,
        (false, true) => Until::End,
        (false, false) => Until::ManyTimeOuts,
    };
    let tests = args.tests.clone().or_else(|| test_set::stand_in_for_suite(&problem));
    if tests.is_none() {
        problem.ensure_has_interactor()?;
    }
    out.name_problem(&problem);
    let (set, programs) = args.problem.session_with(
        args.checks.for_cold_runs(),
        &problem,
        &args.judging,
        |session| {
            let built = check::compile(session, &submissions)?;
            if let (None, Some(own)) = (&tests, test_set::own_folder(&problem)) {
                let own = own.display();
                session.progress.note(&format!(
                    "judging on the default suite; for the tests in {own}, add --tests {own}"
                ));
            }
            let mut set = test_set::load_for_judging(session, tests.as_deref(), args.seed)?;
            if tests.is_none() {
                set.tests.extend(larger::tests(session, args.seed)?);
            }
            let members = score::members(session, &set.tests)?;
            let judged = submissions.iter().zip(built).map(|(submission, built)| {
                check::run(session, submission.label(), built, &set.tests, &members, until)
            });
            let mut programs = judged.collect::<Result<Vec<_>>>()?;
            if let [Judged { outcome: Ok(results), .. }] = &mut programs[..]
                && let Some((_, failure)) = &mut results.failure
            {
                failure.keep_whole();
                warn_of_other_problem(out, session, &results.contender)?;
            }
            Ok((set, programs))
        },
    )?;
    report::check::show(out, &problem, &set, &programs, !args.answers.no_reference);
    Ok(Exit::of(programs.iter().map(Judged::verdict)))
}
