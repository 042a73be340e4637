//! `caseforge solve`.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::common::{JudgingArgs, ProblemArgs, one_of};
use crate::problem::Method;
use crate::report::{self, Output};
use crate::workflow::solve::{SolveOptions, solve};
use crate::workflow::validate::Source;

/// Print the reference's answers to valid inputs
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge solve --explain case.in\n  caseforge solve --cross-check --write tests"
)]
pub struct Args {
    /// Files or folders; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Which solver of the built-in problem to use [default: enumerate]
    #[arg(long, value_parser = one_of(&[("enumerate", Method::Enumerate), ("bfs", Method::Bfs), ("algebra", Method::Algebra)]))]
    method: Option<Method>,

    /// Run all three solvers, and fail if they differ
    #[arg(long)]
    cross_check: bool,

    /// Show the presses, or the proof that there are none
    #[arg(long)]
    explain: bool,

    /// Store NAME.out beside each input
    #[arg(long)]
    write: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    let (problem, sources) = (args.problem.load(&args.judging)?, Source::all(&args.paths)?);
    let options = SolveOptions {
        method: args.method,
        cross_check: args.cross_check,
        explain: args.explain,
        write: args.write,
    };
    let inputs = args
        .problem
        .session(&problem, &args.judging, |session| solve(session, &sources, options))?;
    report::inputs::show_solved(out, &problem, &inputs);
    Ok(Exit::finding_if(inputs.iter().any(|solved| solved.outcome.is_err())))
}
