//! `caseforge stress`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};

use super::Exit;
use super::options::{
    FlagsArgs, GeneratorArgs, HtmlArgs, JudgingArgs, Named, NoReferenceArgs, ProblemArgs,
    ProgramArgs, SanitizeArgs, SettingArgs, SubtaskArgs, one_of, positive_seconds,
    warn_of_other_problem,
};
use super::shrink::ShrinkingArgs;
use crate::jobs::stress::{StressOptions, StressResult, stress};
use crate::process::{Host, Platform};
use crate::random::fresh_seed;
use crate::report::stress::SearchRun;
use crate::report::{self, Output};
use crate::search::SizeClass;
use crate::session::supply::scope::Scope;

/// Search for an input on which a program fails, and make it small
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge stress my.cpp\n  caseforge stress my.cpp --format input.format --reference brute.py"
)]
pub struct StressArgs {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    flags: FlagsArgs,

    /// The same seed finds the same case [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How long to search for
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds, default_value = "10")]
    time: Duration,

    /// Stop after this many cases, if the time lasts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// Keep to the size classes up to this one
    #[arg(long, value_name = "CLASS", value_parser = one_of(&SizeClass::STOPS))]
    up_to: Option<SizeClass>,

    #[command(flatten)]
    narrowing: SettingArgs,

    #[command(flatten)]
    shrinking: ShrinkingArgs,

    #[command(flatten)]
    checks: SanitizeArgs,

    #[command(flatten)]
    answers: NoReferenceArgs,

    #[command(flatten)]
    part: SubtaskArgs,
    #[command(flatten)]
    page: HtmlArgs,
    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,

    #[command(flatten)]
    generators: GeneratorArgs,
}

pub fn run(mut args: StressArgs, out: &mut Output) -> Result<Exit> {
    args.answers.apply_to(&mut args.judging);
    let named = Named {
        generators: &args.generators.programs,
        subtask: args.part.subtask.as_deref(),
        ..Named::programs(&args.program.program, [])
    };
    let mut problem = args.problem.load(&args.judging, named, out)?;
    let submission = args.flags.added_to(args.program.submission(&problem)?, &problem)?;
    problem.drop_own_reference(&submission);
    let wants_answers = !args.answers.no_reference && problem.interactor.is_none();
    if wants_answers && problem.is_reference(&submission) {
        out.warn_at_end(&[format!(
            "{} is its own reference, so no wrong answer could be found; name another with --reference",
            submission.label()
        )]);
    }
    let is_alone = wants_answers && problem.reference.is_none();
    args.judging.ignores_answers |= is_alone && !problem.has_checker();
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let options = StressOptions {
        seed,
        time: args.time,
        cases: args.cases.map(|cases| cases as usize),
        scope: Scope {
            settings: &args.narrowing.settings,
            largest_class: args.up_to,
            ..Scope::default()
        },
        shrink: args.shrinking.options(),
        alone: Some(&submission).filter(|_| is_alone),
    };
    args.page.ensure_free()?;
    out.name_problem(&problem);
    let outcome = args.problem.session_with(
        args.checks.for_warm_runs(),
        &problem,
        &args.judging,
        |session| match session.contender(&submission)? {
            Ok(contender) => {
                report::stress::show_start(out, &contender, Some(seed));
                let mut search = stress(session, &contender, options)?;
                out.add_doubts(&search.doubts);
                if let Some(why) = &search.too_little {
                    session.progress.end();
                    report::stress::show_dissents(out, &search);
                    bail!("{why}");
                }
                let found = search.found.as_mut().map(|(_, found)| found);
                if found.is_some() {
                    warn_of_other_problem(out, session, &contender)?;
                }
                Ok(Ok((
                    args.shrinking.save(session, &submission, found),
                    search,
                    args.checks.would_help(&contender) && !is_alone,
                )))
            }
            Err(error) => Ok(Err(error)),
        },
    )?;
    match outcome {
        Ok((saved, search, suggests_sanitize)) => {
            let written = args.page.write(|| {
                report::html::stress(
                    &problem,
                    submission.label(),
                    &search,
                    &replay(&args, seed, &search),
                )
            });
            saved.as_ref().err().or(written.as_ref().err()).inspect(|error| out.fail_with(error));
            let path = saved.as_ref().ok().and_then(Option::<PathBuf>::as_deref);
            let run = SearchRun {
                problem: &problem,
                options,
                replay: replay(&args, seed, &search),
                compares: !args.judging.ignores_answers,
                suggests_sanitize,
            };
            report::stress::show_search(out, &run, &search, path);
            saved
                .and(written)
                .map(|()| Exit::of(search.found.iter().map(|(_, found)| found.failure.verdict())))
        }
        Err(error) => {
            report::stress::show_uncompiled(out, &problem, submission.label(), &error);
            Ok(Exit::Finding)
        }
    }
}

/// The command as it was typed, with the seed and the pass that found the failure, and with more
/// time if that came late.
fn replay(args: &StressArgs, seed: u64, search: &StressResult) -> String {
    let mut words: Vec<String> =
        Host::arguments().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let mut added = Vec::from_iter(args.seed.is_none().then(|| format!("--seed {seed}")));
    let is_pass_of = |&(_, class): &(&str, SizeClass)| Some(class) == search.largest_class;
    let quick_pass = SizeClass::STOPS.into_iter().find(is_pass_of).filter(|_| args.up_to.is_none());
    added.extend(quick_pass.map(|(name, _)| format!("--up-to {name}")));
    if 2 * search.elapsed > args.time
        && !words.iter().any(|word| word.split('=').next() == Some("--time"))
    {
        added.push(format!("--time {}", 3 * args.time.as_secs()));
    }
    let after_options =
        words.split_off(words.iter().position(|word| word == "--").unwrap_or(words.len()));
    let parts = ["caseforge".to_owned(), Host::quote_all(&words)]
        .into_iter()
        .chain(added)
        .chain([Host::quote_all(&after_options)]);
    parts.collect::<Vec<_>>().join(" ").trim_end().to_owned()
}
