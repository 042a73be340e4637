//! `caseforge export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Exit;
use super::options::{JudgingArgs, Named, ProblemArgs, overwrite};
use crate::export::{TARGETS, Target};
use crate::jobs::export::export;
use crate::jobs::test_set;
use crate::report::{self, Output};

/// Pack the problem for Kattis, DOMjudge, CMS or BOJ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge export --to kattis --out switches\n  caseforge export --to boj --out tests.zip"
)]
pub struct ExportArgs {
    /// The kind of package
    #[arg(long, value_name = "TARGET", value_parser = targets())]
    to: &'static dyn Target,

    /// Where to write it: a zip if the name ends in .zip or .kpp, and always for boj; else a folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    /// The tests [default: the problem's tests/, or else the default suite]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// The seed of the default suite
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Replace what an earlier export wrote there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

fn targets() -> impl TypedValueParser<Value = &'static dyn Target> {
    PossibleValuesParser::new(TARGETS.map(Target::name))
        .map(|name| TARGETS.into_iter().find(|target| target.name() == name).unwrap_or(TARGETS[0]))
}

pub fn run(args: ExportArgs, out: &mut Output) -> Result<Exit> {
    let problem = args.problem.load(&args.judging, Named::paths(&args.tests), out)?;
    problem.ensure_named("export", args.tests.as_deref())?;
    let tests = args.tests.or_else(|| test_set::own_folder(&problem));
    out.name_problem(&problem);
    let package = args.problem.session(&problem, &args.judging, |session| {
        export(session, args.to, tests.as_deref(), args.seed, &args.out, overwrite(args.force))
    })?;
    report::package::show_exported(out, &problem, &args.out, &package);
    Ok(Exit::Clean)
}
