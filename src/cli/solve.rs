//! `caseforge solve`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::builder::PossibleValuesParser;

use super::Exit;
use super::options::{JudgingArgs, Named, ProblemArgs};
use crate::jobs::solve::{SolveOptions, solve};
use crate::problem::builtin;
use crate::problem::store::Stored;
use crate::report::{self, Output};

/// Print the reference's answers to valid inputs
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge solve --explain case.in\n  caseforge solve --cross-check --write tests"
)]
pub struct SolveArgs {
    /// Files or folders; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Which solver of the built-in problem to use [default: the first]
    #[arg(long, value_parser = PossibleValuesParser::new(builtin::DEFAULT.solvers()))]
    method: Option<String>,

    /// Run all its solvers, and fail if they differ
    #[arg(long)]
    cross_check: bool,

    /// Show why each answer is right, for the built-in problem
    #[arg(long)]
    explain: bool,

    /// Store each answer where the folder's layout has it
    #[arg(long)]
    write: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(args: SolveArgs, out: &mut Output) -> Result<Exit> {
    let problem = args.problem.load(&args.judging, Named::paths(&args.paths), out)?;
    let options = SolveOptions {
        solver: args.method.as_deref(),
        cross_check: args.cross_check,
        explain: args.explain,
        write: args.write,
    };
    let inputs = args
        .problem
        .session(&problem, &args.judging, |session| solve(session, &args.paths, options))?;
    let stored = inputs.iter().flat_map(|solved| &solved.outcome).flat_map(|answer| &answer.stored);
    let refusals: Vec<String> = stored
        .filter_map(|(_, stored)| match stored {
            Stored::Refused(refusal) => Some(refusal.to_string()),
            _ => None,
        })
        .collect();
    let error = (!refusals.is_empty()).then(|| {
        anyhow!(
            "not every answer could be stored; to replace such a file, remove it first:\n{}",
            refusals.join("\n")
        )
    });
    error.as_ref().inspect(|error| out.fail_with(error));
    report::inputs::show_solved(out, &problem, &inputs);
    error.map_or(Ok(Exit::finding_if(inputs.iter().any(|solved| solved.outcome.is_err()))), Err)
}
