//! Shrinks a failing input by running the program and the reference on each candidate.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::check::Failure;
use super::validate::Source;
use super::{Event, Session};
use crate::input;
use crate::judge::{Contender, Outcome, ToolFailure, Verdict};
use crate::process::interrupt::{self, Interrupted};
use crate::shrink::{self, Predicate, Trial};
use crate::text::clip;

/// How often the result is run again, to see whether it fails every time.
const CONFIRMATIONS: usize = 3;

#[derive(Clone, Copy)]
pub struct ShrinkOptions {
    /// With none, the input stays as it is.
    pub time: Duration,
    /// Whether TLE and MLE are shrunk too. Each such run is costly, and the result is just an
    /// input at the edge of the limit.
    pub includes_limits: bool,
}

impl ShrinkOptions {
    pub const USUAL: Self = Self { time: Duration::from_secs(30), includes_limits: false };
}

pub struct Counterexample {
    pub failure: Failure,
    pub original_bytes: usize,
    pub runs: usize,
    pub extent: Extent,
    /// The other verdict that the same input also got, if the program is flaky.
    pub also_got: Option<Verdict>,
}

/// How far shrinking went.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// No edit helps any more.
    Finished,
    OutOfTime,
    Interrupted,
    /// It was a TLE or an MLE.
    Exempt,
    Declined,
}

struct Trials<'a> {
    session: &'a Session<'a>,
    contender: &'a Contender,
    deadline: Instant,
    best: Failure,
    runs: usize,
    reference_crash: Option<String>,
}

impl Trials<'_> {
    fn run(&mut self, candidate: &[u8]) -> Result<Trial> {
        if self.session.objection(candidate)?.is_some() {
            return Ok(Trial::Passes);
        }
        let answer =
            match self.session.answer(candidate).map_err(anyhow::Error::downcast::<ToolFailure>) {
                Ok(answer) => answer,
                Err(Ok(failure)) => {
                    self.reference_crash = self
                        .reference_crash
                        .take()
                        .or((!failure.was_overwhelmed).then(|| failure.to_string()));
                    return Ok(Trial::Passes);
                }
                Err(Err(error)) => return Err(error),
            };
        let outcome = self.session.judge(self.contender, candidate, &answer)?;
        self.runs += 1;
        (self.session.progress)(Event::Step);
        if outcome.ruling.verdict != self.best.outcome.ruling.verdict {
            return Ok(Trial::Passes);
        }
        self.best = Failure { input: candidate.to_vec(), answer, outcome, explanation: None };
        Ok(Trial::Fails)
    }
}

impl Predicate for Trials<'_> {
    fn trial(&mut self, candidate: &[u8]) -> Result<Trial> {
        self.run(candidate)
            .or_else(|error| if error.is::<Interrupted>() { Ok(Trial::Stop) } else { Err(error) })
    }

    fn is_spent(&self) -> bool {
        Instant::now() >= self.deadline || interrupt::check().is_err()
    }
}

/// Shrinks an input that is known to fail.
pub(super) fn reduce(
    session: &Session,
    contender: &Contender,
    input: Vec<u8>,
    answer: Vec<u8>,
    outcome: Outcome,
    options: ShrinkOptions,
) -> Result<Counterexample> {
    // From here on there is a result to show, so Ctrl-C must not end the tool at once.
    let _guard = interrupt::Guard::new();
    let (verdict, original_bytes) = (outcome.ruling.verdict, input.len());
    let best = Failure { input, answer, outcome, explanation: None };
    let mut trials = Trials {
        session,
        contender,
        deadline: Instant::now() + options.time,
        best,
        runs: 0,
        reference_crash: None,
    };
    let extent = if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
        && !options.includes_limits
    {
        Extent::Exempt
    } else if options.time.is_zero() {
        Extent::Declined
    } else {
        (session.progress)(Event::Stage("shrinking", None));
        let format = &session.problem.format;
        shrink::shrink(
            format,
            input::read(format, "the failing input", &trials.best.input)?,
            &mut trials,
        )?;
        match interrupt::check() {
            Err(Interrupted) => Extent::Interrupted,
            Ok(()) if trials.is_spent() => Extent::OutOfTime,
            Ok(()) => Extent::Finished,
        }
    };
    let Trials { best: mut failure, runs, reference_crash, .. } = trials;
    if let Some(crash) = reference_crash {
        session.note(&format!("{crash} on some smaller inputs, which were passed over"));
    }
    let confirmations = match (extent, verdict) {
        (Extent::Interrupted, _) | (Extent::Exempt, Verdict::TimeLimit) => 0,
        (_, Verdict::TimeLimit | Verdict::MemoryLimit) => 1,
        _ => CONFIRMATIONS,
    };
    let mut also_got = None;
    for _ in 0..confirmations {
        match confirm(session, contender, &failure) {
            Ok(again) => also_got = also_got.or(Some(again).filter(|&again| again != verdict)),
            Err(error) if error.is::<Interrupted>() => break,
            Err(error) => return Err(error),
        }
    }
    failure.explanation = session.explanation(&failure.input);
    Ok(Counterexample { failure, original_bytes, runs, extent, also_got })
}

/// The verdict of one more run. The reference is asked again too, since it may be the flaky one.
fn confirm(
    session: &Session,
    contender: &Contender,
    Failure { input, answer, .. }: &Failure,
) -> Result<Verdict> {
    let ruling = session.referee()?.rule(session.pool, input, answer, &session.answer(input)?)?;
    ensure!(
        ruling.verdict == Verdict::Accepted,
        "the reference is flaky: it gave two answers to the input \"{}\" ({})",
        clip(input, 200),
        ruling.reason
    );
    Ok(session.judge(contender, input, answer)?.ruling.verdict)
}

/// Shrinks an input from anywhere; `None` if the program gets it right.
pub fn shrink_source(
    session: &Session,
    contender: &Contender,
    source: &Source,
    bytes: Vec<u8>,
    options: ShrinkOptions,
) -> Result<Option<Counterexample>> {
    let input = session
        .clean_input(&source.label(), bytes)?
        .map_err(|invalid| invalid.note("only a valid input can be shrunk"))?;
    let answer = session.answer(&input)?;
    match session.judge(contender, &input, &answer)? {
        outcome if outcome.ruling.verdict == Verdict::Accepted => Ok(None),
        outcome => reduce(session, contender, input, answer, outcome, options).map(Some),
    }
}
