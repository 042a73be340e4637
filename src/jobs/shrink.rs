//! Shrinks a failing input by running the program and the reference on each candidate.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::format::Format;
use crate::input;
use crate::judge::{Contender, Start, ToolFailure, Verdict, WrongJury};
use crate::parallel;
use crate::process::interrupt::{self, Interrupted};
use crate::session::Session;
use crate::session::deadline::OutOfTime;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::doubts::failed_case::{FailedCase, Weakness};
use crate::session::stored::input_source::InputSource;
use crate::session::stored::{self, samples};
use crate::session::supply::shape;
use crate::session::tools::judging::is_against_the_jury;
use crate::session::tools::vote::Decision;
use crate::shrink::{self, Predicate, Trial};
use crate::text::clip;

/// How often the result is run again, to see whether it fails every time.
const CONFIRMATIONS: usize = 3;

#[derive(Clone, Copy)]
pub struct ShrinkOptions {
    /// With zero, the input stays as it is.
    pub time: Duration,
    /// Whether TLE and MLE are shrunk too. Each such run is costly, and the result is just an
    /// input at the edge of the limit.
    pub includes_limits: bool,
}

impl ShrinkOptions {
    pub const USUAL: Self = Self { time: Duration::from_secs(30), includes_limits: false };
}

pub struct Counterexample {
    pub failure: FailedCase,
    pub original_bytes: usize,
    pub runs: usize,
    pub end: ShrinkEnd,
    /// The other verdict that the same input also got, if the program is flaky.
    pub also_got: Option<Verdict>,
    /// How the references divide, where their word is all that speaks against the output.
    pub vote: Option<Decision>,
}

impl Counterexample {
    /// One that is not shrunk.
    pub fn as_found(failure: FailedCase) -> Self {
        let (original_bytes, end) = (failure.input.len(), ShrinkEnd::Declined);
        Self { failure, original_bytes, runs: 0, end, also_got: None, vote: None }
    }

    /// Whether it fails every time, and no doubt could explain that. Only such a one makes a test.
    pub fn is_sure(&self) -> bool {
        self.also_got.is_none() && self.failure.doubts.is_empty()
    }
}

/// Why shrinking ended, or never began.
#[derive(Clone, Copy, PartialEq)]
pub enum ShrinkEnd {
    /// No edit helps any more.
    Finished,
    OutOfTime,
    Interrupted,
    /// It was a TLE or an MLE.
    Exempt,
    /// It was not tried, as when it is given no time.
    Declined,
    /// Without a format, nothing says which smaller inputs are valid.
    NoFormat,
}

impl ShrinkEnd {
    pub fn after(trials: &impl Predicate) -> Self {
        match interrupt::check() {
            Err(Interrupted) => Self::Interrupted,
            Ok(()) if trials.is_spent() => Self::OutOfTime,
            Ok(()) => Self::Finished,
        }
    }
}

/// Whether shrinking must stop before its next trial: the time is up, or Ctrl-C was pressed.
pub fn must_stop(deadline: Instant) -> bool {
    Instant::now() >= deadline || interrupt::check().is_err()
}

/// Whether a trial's error only says that one of those happened during the trial. The smallest
/// input so far is then the result.
pub fn asks_to_stop(error: &anyhow::Error) -> bool {
    error.is::<Interrupted>() || error.is::<OutOfTime>()
}

struct Trials<'a> {
    session: &'a Session<'a>,
    doubts: &'a Doubts<'a>,
    contender: &'a Contender,
    deadline: Instant,
    best: FailedCase,
    runs: usize,
    reference_crash: Option<String>,
}

impl Trials<'_> {
    fn run(&mut self, candidate: &[u8]) -> Result<Trial> {
        // Do not trade an input that is surely valid for a smaller one that is in doubt.
        let is_input_sure = self.best.doubts.iter().all(|doubt| !doubt.kind.is_about_inputs());
        if (is_input_sure && !self.doubts.about_input(candidate)?.is_empty())
            || self.session.validator.refusal(candidate)?.is_some()
        {
            return Ok(Trial::Passes);
        }
        let answer = match self
            .session
            .reference
            .answer_within(Duration::MAX, Start::Warm, candidate)
            .map_err(anyhow::Error::downcast::<ToolFailure>)
        {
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
        if self.session.validator.broken_promise(candidate, &answer).is_some() {
            return Ok(Trial::Passes);
        }
        let mut outcome = self.session.judge.run_from(
            Start::WarmUnconfirmed,
            self.contender,
            candidate,
            &answer,
        )?;
        self.runs += 1;
        self.session.progress.step();
        if outcome.ruling.verdict != self.best.outcome.ruling.verdict {
            return Ok(Trial::Passes);
        }
        let (contender, input) = (self.contender, candidate);
        let trial = JudgedRun { contender, input, answer: &answer, test: None };
        let doubts = self.doubts.explaining(trial, &mut outcome)?;
        if Weakness::of(&doubts) > self.best.weakness() {
            return Ok(Trial::Passes);
        }
        self.best = FailedCase::new(candidate.to_vec(), answer, outcome, doubts);
        Ok(Trial::Fails)
    }
}

impl Predicate for Trials<'_> {
    fn trial(&mut self, candidate: &[u8]) -> Result<Trial> {
        match self.run(candidate) {
            Err(error) if asks_to_stop(&error) => Ok(Trial::Stop),
            Err(error) if is_against_the_jury(&error) && self.doubts.doubts_inputs() => {
                Ok(Trial::Passes)
            }
            Err(error) if error.is::<WrongJury>() => {
                self.reference_crash.get_or_insert("the reference's answer is wrong".to_owned());
                Ok(Trial::Passes)
            }
            trial => trial,
        }
    }

    fn is_spent(&self) -> bool {
        must_stop(self.deadline)
    }
}

/// Shrinks an input that is known to fail, within `format`, which may be narrower than the problem's.
pub fn reduce(
    doubts: &Doubts,
    contender: &Contender,
    format: Option<&Format>,
    original: FailedCase,
    options: ShrinkOptions,
) -> Result<Counterexample> {
    // From here on there is a result to show, so Ctrl-C must not end the tool at once.
    let _guard = interrupt::Guard::new();
    let (verdict, original_bytes) = (original.outcome.ruling.verdict, original.input.len());
    let (session, best, deadline) =
        (doubts.session, original.clone(), Instant::now() + options.time);
    let mut trials =
        Trials { session, doubts, contender, deadline, best, runs: 0, reference_crash: None };
    let is_exempt =
        matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) && !options.includes_limits;
    let inferred = (session.problem.infers_shape && !is_exempt && !options.time.is_zero())
        .then(|| {
            session.builder.deadline.within(deadline, || shape::fitting(session, &original.input))
        })
        .transpose()?
        .map(Option::flatten);
    let format = inferred.as_ref().map_or(format, Option::as_ref);
    let end = if is_exempt {
        ShrinkEnd::Exempt
    } else if options.time.is_zero() {
        ShrinkEnd::Declined
    } else if let Some(format) = format {
        session.progress.begin("shrinking", None);
        let start = input::read(format, "the failing input", &trials.best.input)?;
        session.builder.deadline.within(deadline, || shrink::shrink(format, start, &mut trials))?;
        ShrinkEnd::after(&trials)
    } else {
        ShrinkEnd::NoFormat
    };
    let Trials { best: mut failure, runs, reference_crash, .. } = trials;
    if let Some(crash) = reference_crash {
        session.progress.note(&format!("{crash} on some smaller inputs, which were passed over"));
    }
    let was_warm = contender.can_run_warm() || session.problem.checker.is_some();
    let mut runs_left = CONFIRMATIONS;
    if was_warm && end != ShrinkEnd::Interrupted && failure.input != original.input {
        // Shrinking believes warm runs, but only a cold one may be reported.
        let answer = session.reference.answer(&failure.input)?;
        let cold = judged(doubts, contender, failure.input, answer)?;
        let holds =
            cold.outcome.ruling.verdict == verdict && cold.weakness() <= original.weakness();
        runs_left -= usize::from(holds);
        failure = if holds { cold } else { original };
    }
    let confirmations = match (end, verdict) {
        (ShrinkEnd::Interrupted, _) | (ShrinkEnd::Exempt, Verdict::TimeLimit) => 0,
        (_, Verdict::TimeLimit | Verdict::MemoryLimit) => 1,
        _ => runs_left,
    };
    let again = |(): &()| match confirm(session, contender, &failure) {
        Err(error) if error.is::<Interrupted>() => Ok(verdict),
        again => again,
    };
    let verdicts = parallel::map(session.progress.jobs, &vec![(); confirmations], again)?;
    let also_got = verdicts.into_iter().find(|&again| again != verdict);
    failure.explanation = session.reference.explanation(&failure.input);
    let vote = if end == ShrinkEnd::Interrupted { None } else { vote_on(session, &failure)? };
    Ok(Counterexample { failure, original_bytes, runs, end, also_got, vote })
}

fn vote_on(session: &Session, failure: &FailedCase) -> Result<Option<Decision>> {
    let problem = session.problem;
    let is_compared = !problem.has_checker() && problem.interactor.is_none();
    if !is_compared || failure.outcome.ruling.verdict != Verdict::WrongAnswer {
        return Ok(None);
    }
    for sample in samples::read(session)?.0.iter().filter(|sample| sample.answer.is_some()) {
        if *sample.input.bytes()? == failure.input {
            return Ok(None);
        }
    }
    session.reference.poll(&failure.input)
}

/// A cold run, with the doubts that could explain it if it fails.
fn judged(
    doubts: &Doubts,
    contender: &Contender,
    input: Vec<u8>,
    answer: Vec<u8>,
) -> Result<FailedCase> {
    let mut outcome = doubts.session.judge.run(contender, &input, &answer)?;
    let trial = JudgedRun { contender, input: &input, answer: &answer, test: None };
    let explaining = doubts.explaining(trial, &mut outcome)?;
    Ok(FailedCase::new(input, answer, outcome, explaining))
}

/// The verdict of one more run. The reference is asked again too, since it may be the flaky one.
fn confirm(
    session: &Session,
    contender: &Contender,
    FailedCase { input, answer, outcome, .. }: &FailedCase,
) -> Result<Verdict> {
    let again = session.reference.answer(input)?;
    if again != *answer {
        let ruling = session.judge.rule(input, answer, &again)?;
        ensure!(
            ruling.verdict == Verdict::Accepted,
            "the reference is flaky: it gave two answers to the input \"{}\" ({})",
            clip(input, 200),
            ruling.reason
        );
    }
    let from =
        |start| session.judge.run_from(start, contender, input, answer).map(|it| it.ruling.verdict);
    // A JVM takes long to start, and this input has already failed in a new one.
    let verdict = outcome.ruling.verdict;
    if contender.has_fresh_warm_runs() && from(Start::WarmUnconfirmed)? == verdict {
        return Ok(verdict);
    }
    from(Start::Cold)
}

/// Shrinks an input from anywhere; `None` if the program gets it right.
pub fn shrink_source(
    session: &Session,
    contender: &Contender,
    source: &InputSource,
    bytes: Vec<u8>,
    options: ShrinkOptions,
) -> Result<Option<Counterexample>> {
    session.problem.ensure_has_interactor()?;
    let format = shape::format_for(session, "shrinking")?;
    let input = session
        .validator
        .clean(
            &source.label(),
            source.in_lines(session, stored::with_judges_lines(session, bytes))?,
        )?
        .map_err(|invalid| invalid.note("only a valid input can be shrunk"))?;
    session.reference.vote.break_ties_by(contender);
    session.reference.learn_start(&input)?;
    let answer = session.reference.answer(&input)?;
    let doubts = Doubts::new(session)?;
    let case = judged(&doubts, contender, input, answer)?;
    if case.verdict() == Verdict::Accepted {
        contender.unchecked_note().inspect(|note| session.progress.note(note));
        return Ok(None);
    }
    reduce(&doubts, contender, Some(format), case, options).map(Some)
}
