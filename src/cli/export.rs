//! `caseforge export`.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::common::{JudgingArgs, ProblemArgs, one_of, overwrite, stored_tests};
use crate::report::{self, Output};
use crate::workflow::export::{Target, export};

/// Pack the problem for Kattis, DOMjudge or BOJ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge export --to kattis --out switches\n  caseforge export --to boj --out tests.zip"
)]
pub struct Args {
    /// The kind of package
    #[arg(long, value_name = "TARGET", value_parser = one_of(&[("kattis", Target::Kattis), ("kattis-2025", Target::Kattis2025), ("boj", Target::Boj)]))]
    to: Target,

    /// Where to write it: a zip if the name ends in .zip, and always for boj; else a folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    /// The tests [default: the problem's tests/, or else the default suite]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// The seed of the default suite
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Replace a file or an exported package that is there already
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    let problem = args.problem.load(&args.judging)?;
    let tests = stored_tests(args.tests, &problem);
    out.name_problem(&problem);
    let package = args.problem.session(&problem, &args.judging, |session| {
        export(session, args.to, tests.as_deref(), args.seed, &args.out, overwrite(args.force))
    })?;
    report::package::show_exported(out, &problem, &args.out, &package);
    Ok(Exit::Clean)
}
