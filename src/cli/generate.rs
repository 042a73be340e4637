//! `caseforge generate`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Exit;
use super::options::{
    GeneratorArgs, JudgingArgs, Named, ProblemArgs, SettingArgs, SubtaskArgs, one_of, overwrite,
};
use crate::jobs::generate::generate;
use crate::jobs::suite::{self, SuiteOptions};
use crate::problem::manifest::SuiteKind;
use crate::report::{self, Output};

/// Write a suite of tests with their answers, or print one random input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge generate --out tests\n  caseforge generate --seed 7 --set N=8 --set K=2..4"
)]
pub struct GenerateArgs {
    /// The folder to write to; without it, one random input is printed
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The same seed gives the same bytes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The number of random tests [default: up to 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: Option<u32>,

    /// Which tests to write; only `all` includes the samples [default: all]
    #[arg(long, value_parser = one_of(&[("all", SuiteKind::All), ("edge", SuiteKind::Edge), ("random", SuiteKind::Random)]))]
    kind: Option<SuiteKind>,

    #[command(flatten)]
    narrowing: SettingArgs,

    /// Make every test again, and replace generated files that were edited since, keeping a copy
    #[arg(long, requires = "out")]
    force: bool,

    #[command(flatten)]
    part: SubtaskArgs,
    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    generators: GeneratorArgs,
}

pub fn run(args: GenerateArgs, out: &mut Output) -> Result<Exit> {
    let generators = &args.generators.programs;
    let problem = args.problem.load(
        &args.judging,
        Named { generators, subtask: args.part.subtask.as_deref(), ..Named::paths(&args.out) },
        out,
    )?;
    let count = args.count.map(|count| count as usize);
    let options = SuiteOptions {
        seed: args.seed,
        count,
        kind: args.kind.unwrap_or(SuiteKind::All),
        settings: args.narrowing.settings,
    };
    let Some(folder) = &args.out else {
        ensure!(
            count.is_none_or(|count| count == 1) && options.kind != SuiteKind::Edge,
            "without --out, generate prints one random input; add --out DIR for more, or for edge cases"
        );
        let input = args.problem.session(&problem, &args.judging, |session| {
            suite::one_input(session, &options, !generators.is_empty())
        })?;
        report::suite::show_input(out, &problem, args.seed, &input);
        return Ok(Exit::Clean);
    };
    out.name_problem(&problem);
    let suite = args.problem.session(&problem, &args.judging, |session| {
        generate(session, &options, folder, overwrite(args.force))
    })?;
    report::suite::show(out, &problem, args.seed, folder, &suite);
    Ok(Exit::Clean)
}
