//! `caseforge slowest`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::Exit;
use super::options::{
    FlagsArgs, GeneratorArgs, HtmlArgs, JudgingArgs, LimitArgs, Named, ProblemArgs, ProgramArgs,
    SettingArgs, SubtaskArgs, folder, positive_seconds, warn_of_other_problem,
};
use crate::jobs::slowest::{SlowestOptions, answer_if_any, slowest};
use crate::judge::Verdict;
use crate::problem::store;
use crate::program::BuildOptions;
use crate::random::fresh_seed;
use crate::report::slowest::Asked;
use crate::report::{self, Output};
use crate::session::doubts::whole_input;
use crate::session::stored::last_failure;
use crate::session::supply::scope::Scope;

/// Search for the input on which a program takes most time or memory
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge slowest my.cpp --format input.format --time-limit 1\n  caseforge slowest my.py --save tests"
)]
pub struct SlowestArgs {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    flags: FlagsArgs,
    /// How long to search for
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds, default_value = "30")]
    time: Duration,
    /// Keep the worst input in this folder as a test
    #[arg(long, value_name = "DIR", value_parser = folder)]
    save: Option<PathBuf>,
    /// Decides the random parts of the inputs [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    narrowing: SettingArgs,
    #[command(flatten)]
    part: SubtaskArgs,
    #[command(flatten)]
    page: HtmlArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    generators: GeneratorArgs,
}

pub fn run(args: SlowestArgs, out: &mut Output) -> Result<Exit> {
    let judging = JudgingArgs::with_limits(args.limits);
    let named = Named {
        generators: &args.generators.programs,
        needs_no_reference: true,
        subtask: args.part.subtask.as_deref(),
        ..Named::programs(&args.program.program, [])
    };
    let problem = args.problem.load(&judging, named, out)?;
    let submission = args.flags.added_to(args.program.submission(&problem)?, &problem)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let options = SlowestOptions {
        seed,
        time: args.time,
        scope: Scope { settings: &args.narrowing.settings, ..Scope::default() },
    };
    args.page.ensure_free()?;
    out.name_problem(&problem);
    let warm = BuildOptions { warm: true, sanitize: false };
    args.problem.session_with(warm, &problem, &judging, |session| {
        let contender = match session.contender(&submission)? {
            Ok(contender) => contender,
            Err(error) => {
                session.progress.end();
                report::slowest::show_uncompiled(out, &problem, submission.label(), &error);
                return Ok(Exit::Finding);
            }
        };
        report::stress::show_start(out, &contender, Some(seed));
        let found = slowest(session, &contender, &submission, options)?;
        out.add_doubts(&found.doubts);
        if let Some(why) = &found.too_little {
            bail!("{why}");
        }
        let (input, has_failed) = (&found.worst.input, found.worst.verdict() != Verdict::Accepted);
        if has_failed {
            warn_of_other_problem(out, session, &contender)?;
        }
        let save = |folder: &PathBuf| {
            whole_input::save(session.progress, input, &found.worst.doubts, || {
                let answer = answer_if_any(session, input)?;
                store::add_test(&session.writer([]), folder, "slowest", input, answer.as_deref())
            })
        };
        let saved = args.save.as_ref().map(save).transpose();

        let asked = Asked { problem: &problem, allowance: contender.allowance, seed };
        let written = args.page.write(|| report::html::slowest(&asked, submission.label(), &found));
        saved.as_ref().err().or(written.as_ref().err()).inspect(|error| out.fail_with(error));
        session.progress.end();
        let kept = has_failed.then(|| last_failure::keep(&submission, input)).flatten();
        let path = saved.as_ref().ok().and_then(Option::as_deref);
        report::slowest::show(out, &asked, &found, path, kept.as_deref());
        saved.and(written).map(|()| Exit::of([found.worst.verdict()]))
    })
}
