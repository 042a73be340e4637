//! `caseforge shrink`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::Exit;
use super::options::{
    FlagsArgs, JudgingArgs, Named, NoReferenceArgs, ProblemArgs, ProgramArgs, SanitizeArgs, folder,
    seconds, warn_of_other_problem,
};
use crate::jobs::shrink::{Counterexample, ShrinkOptions, shrink_source};
use crate::problem::store;
use crate::program::Submission;
use crate::report::{self, Output};
use crate::session::Session;
use crate::session::doubts::whole_input;
use crate::session::stored::input_source::InputSource;
use crate::session::stored::last_failure;

/// Make a failing input small enough to trace by hand
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  caseforge shrink my.cpp --input big.in --format input.format --reference brute.py"
)]
pub struct ShrinkArgs {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    flags: FlagsArgs,

    /// An input on which the program fails; `-` is standard input
    #[arg(long, value_name = "FILE")]
    input: PathBuf,

    #[command(flatten)]
    shrinking: ShrinkingArgs,

    #[command(flatten)]
    checks: SanitizeArgs,

    #[command(flatten)]
    answers: NoReferenceArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

/// What `stress` and `shrink` do with a failing input.
#[derive(clap::Args)]
pub struct ShrinkingArgs {
    /// Keep the small input in this folder as a test, with its answer
    #[arg(long, value_name = "DIR", value_parser = folder)]
    save: Option<PathBuf>,

    /// How long to shrink for; 0 leaves the input as it is [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,

    /// Shrink a TLE or an MLE too
    #[arg(long)]
    shrink_limits: bool,
}

impl ShrinkingArgs {
    pub fn options(&self) -> ShrinkOptions {
        ShrinkOptions {
            time: self.shrink_time.unwrap_or(ShrinkOptions::USUAL.time),
            includes_limits: self.shrink_limits,
        }
    }

    /// The caller reports an error only after the result, which must not be lost for it.
    pub fn save(
        &self,
        session: &Session,
        program: &Submission,
        found: Option<&mut Counterexample>,
    ) -> Result<Option<PathBuf>> {
        let Some(Counterexample { failure, .. }) = found else { return Ok(None) };
        failure.kept = last_failure::keep(program, &failure.input);
        let Some(folder) = &self.save else { return Ok(None) };
        let (writer, answer) =
            (session.writer([]), Some(&failure.answer[..]).filter(|_| session.has_answers()));
        let as_test = || store::add_test(&writer, folder, "counterexample", &failure.input, answer);
        whole_input::save(session.progress, &failure.input, &failure.doubts, as_test).map(Some)
    }
}

pub fn run(mut args: ShrinkArgs, out: &mut Output) -> Result<Exit> {
    args.answers.apply_to(&mut args.judging);
    let mut problem = args.problem.load(
        &args.judging,
        Named::programs(&args.program.program, [&args.input]),
        out,
    )?;
    let submission = args.flags.added_to(args.program.submission(&problem)?, &problem)?;
    problem.drop_own_reference(&submission);
    let source = InputSource::named(args.input);
    let bytes = source.read()?;
    out.name_problem(&problem);
    let outcome = args.problem.session_with(
        args.checks.for_warm_runs(),
        &problem,
        &args.judging,
        |session| match session.builder.contender(&submission)? {
            Ok(contender) => {
                report::stress::show_start(out, &contender, None);
                let mut found =
                    shrink_source(session, &contender, &source, bytes, args.shrinking.options())?;
                if let Some(found) = &found {
                    out.add_doubts(&found.failure.doubts);
                    warn_of_other_problem(out, session, &contender)?;
                }
                Ok(Ok((args.shrinking.save(session, &submission, found.as_mut()), found)))
            }
            Err(error) => Ok(Err(error)),
        },
    )?;
    match outcome {
        Ok((saved, found)) => {
            saved.as_ref().err().inspect(|error| out.fail_with(error));
            report::stress::show_shrunk(
                out,
                &problem,
                found.as_ref(),
                !args.answers.no_reference,
                saved.as_ref().ok().and_then(Option::as_deref),
            );
            saved.map(|_| Exit::of(found.iter().map(|found| found.failure.verdict())))
        }
        Err(error) => {
            report::stress::show_uncompiled(out, &problem, submission.label(), &error);
            Ok(Exit::Finding)
        }
    }
}
