//! `caseforge test`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Exit;
use super::options::{FlagsArgs, JudgingArgs, Named, ProblemArgs, ProgramArgs, SanitizeArgs};
use crate::jobs::test;
use crate::problem::Problem;
use crate::process::interrupt;
use crate::report::{self, Output, OutputKind};

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Run a program on the samples at hand
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge test my.cpp\n  caseforge test my.py --tests test --watch"
)]
pub struct TestArgs {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    flags: FlagsArgs,
    /// The tests [default: all of samples/, test/ and tests/]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Run again whenever the program or a sample is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    checks: SanitizeArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(mut args: TestArgs, out: &mut Output) -> Result<Exit> {
    ensure!(
        !args.watch || out.kind == OutputKind::Text,
        "--watch never ends, so it cannot go with --json"
    );
    // A sample is right by definition, so a format that is wrong must not stand in its way.
    args.problem.use_no_format_unless_named();
    let program = args.program.program.as_deref();
    let problem = args.problem.load(
        &args.judging,
        Named {
            tests: args.tests.as_deref(),
            ..Named::programs(&args.program.program, &args.tests)
        },
        out,
    )?;
    let folders = match &args.tests {
        Some(folder) => vec![folder.clone()],
        None => test::find_folders(&problem, program)?,
    };
    if problem.folder.is_some() && out.kind == OutputKind::Text {
        out.name_problem(&problem);
    }
    if !args.watch {
        return run_once(&args, &problem, &folders, out);
    }
    let watched: Vec<&Path> =
        program.into_iter().chain(folders.iter().map(PathBuf::as_path)).collect();
    loop {
        let before = test::stamp(&watched);
        if let Err(error) = run_once(&args, &problem, &folders, out) {
            interrupt::check()?;
            report::error::show(out, &error);
        }
        report::test::show_waiting(out);
        // An editor may save in several steps, so the files must also have come to rest.
        let mut last = before.clone();
        loop {
            std::thread::sleep(LOOK_EVERY);
            let earlier = std::mem::replace(&mut last, test::stamp(&watched));
            if last != before && last == earlier {
                break;
            }
        }
    }
}

fn run_once(
    args: &TestArgs,
    problem: &Problem,
    folders: &[PathBuf],
    out: &mut Output,
) -> Result<Exit> {
    let submission = args.flags.added_to(args.program.submission(problem)?, problem)?;
    let run = args.problem.session_with(
        args.checks.for_cold_runs(),
        problem,
        &args.judging,
        |session| test::run(session, &submission, folders),
    )?;
    report::test::show(out, problem, &run);
    Ok(Exit::of([run.judged.verdict()]))
}
