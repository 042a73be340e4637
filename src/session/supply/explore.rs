//! Runs the search: makes each input that it proposes, gets the reference's answer, and feeds that
//! back. `stress` and the default suite differ only in what they do with an answered case.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::cases::Cases;
use super::ceiling::{Ceiling, Load};
use super::event::{Case, Event, Skip};
use super::planned::Planned;
use crate::generate::CaseKind;
use crate::generate::edit::Dictionary;
use crate::judge::{Start, ToolFailure};
use crate::parallel::{self, lock};
use crate::process::interrupt;
use crate::program::Program;
use crate::search::tuning::{
    CELLS_OVERESTIMATED_BY, MOST_REJECTED_BYTES, SLOW_CLASS_PATIENCE, STALE_RUN,
};
use crate::search::{
    Answered, Fingerprint, Made, Maker, Origin, Proposal, Scheduler, Setup, SizeClass,
};
use crate::session::Session;
use crate::session::deadline::unless_late;

/// What the reference made of an input.
pub type Reply<T> = Result<T, Box<ToolFailure>>;

/// Tells the reference's own failure from one of the machine, or an interruption.
pub fn reply<T>(result: Result<T>) -> Result<Reply<T>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) => error.downcast().map(|failure| Err(Box::new(failure))),
    }
}

pub struct Explorer<'a> {
    session: &'a Session<'a>,
    cases: &'a Cases<'a>,
    maker: Option<Maker<'a>>,
    planned: &'a [Planned],
    /// How many of the reference and the contender are compiled, and so quick on long inputs. The
    /// budget gives long cases more turns for each. An absent one takes no time, so it counts too.
    compiled_programs: u32,
    /// Whether the contender's integers have a fixed size, so that overflows are worth aiming at.
    may_overflow: bool,
    /// How long the reference may take, so that one hard case does not use up the search. It gets
    /// more in the slow size classes.
    pub patience: Duration,
    pub deadline: Option<Instant>,
    /// The last size class to work in, if not all.
    pub largest_class: Option<SizeClass>,
    /// An input that this refuses is dropped before any program runs on it.
    pub is_wanted: &'a (dyn Fn(&[u8]) -> Result<bool> + Sync),
    /// `ceiling` and `seen` change only as results are taken, in order. A worker reads them to skip
    /// work whose result would be dropped anyway.
    ceiling: Mutex<Ceiling>,
    seen: Mutex<HashSet<Fingerprint>>,
}

/// Why a run of the search ended.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Asked,
    Deadline,
}

struct Task {
    proposal: Proposal,
    may_repeat: bool,
}

enum Attempt<T> {
    TimeIsUp,
    Skipped(Skip),
    Ran(Run<T>),
}

struct Run<T> {
    load: Load,
    fingerprint: Fingerprint,
    mutators: Vec<&'static str>,
    took: Duration,
    result: Result<Reply<(Case, T)>>,
}

struct Steering<'s, 'a, F> {
    scheduler: &'s mut Scheduler<'a>,
    take: F,
    skips_in_a_row: usize,
    is_stale: bool,
}

impl<'a> Explorer<'a> {
    /// `tested` is the program under test, if there is one.
    pub fn new(
        session: &'a Session<'a>,
        cases: &'a Cases<'a>,
        planned: &'a [Planned],
        tested: Option<&'a Program>,
    ) -> Result<Self> {
        let programs: Vec<&Program> =
            tested.into_iter().chain(session.reference.program()?).collect();
        let words = session.problem.output_format.as_ref().map(|format| format.source().as_bytes());
        let sources =
            Vec::from_iter(programs.iter().map(|program| &program.source[..]).chain(words));
        let is_interpreted = |program: &&&Program| {
            program.language.as_ref().is_some_and(|language| language.is_interpreted())
        };
        let dictionary = Dictionary::of(&sources);
        Ok(Self {
            compiled_programs: 2 - programs.iter().filter(is_interpreted).count() as u32,
            may_overflow: tested.is_some_and(|program| !is_interpreted(&&program)),
            session,
            cases,
            maker: cases.generator.as_ref().map(|generator| Maker::new(generator, dictionary)),
            planned,
            patience: Duration::MAX,
            deadline: None,
            largest_class: None,
            is_wanted: &|_| Ok(true),
            ceiling: Mutex::default(),
            seen: Mutex::default(),
        })
    }

    pub fn scheduler(&self) -> Scheduler<'a> {
        let largest = self.planned.iter().find(|planned| planned.kind() == CaseKind::PLAIN_LARGEST);
        let setup = Setup {
            largest_bytes: largest.map_or(0, Planned::bytes),
            planned: self.planned.iter().map(Planned::bytes).collect(),
            has_generators: self.cases.own_sources() > 0,
            compiled_programs: self.compiled_programs,
            may_overflow: self.may_overflow,
            largest_class: self.largest_class,
        };
        Scheduler::new(self.maker.as_ref(), setup, self.cases.seed)
    }

    /// Notes an input that was answered outside the search. `None` as the answer says that it was
    /// too much for the reference.
    pub fn observe(&self, input: Vec<u8>, answer: Option<&[u8]>) -> Option<Answered> {
        lock(&self.seen).insert(Fingerprint::of(&input));
        match answer {
            Some(_) => lock(&self.ceiling).handled(Load::of(&input)),
            None => lock(&self.ceiling).overwhelmed(Load::of(&input)),
        }
        let feedback = self.session.judge.feedback(&input, answer?);
        Some(self.maker.as_ref()?.observe(None, input, &feedback))
    }

    /// Goes on until `take` breaks, or the deadline. `test` gets each input with its answer, on any
    /// thread, and may replace the answer that the search learns from. `may_end` tells by its
    /// result whether `take` is likely to break.
    pub fn run<T: Send>(
        &self,
        scheduler: &mut Scheduler<'a>,
        test: impl Fn(&[u8], &mut Vec<u8>) -> Result<Reply<T>> + Sync,
        may_end: impl Fn(&T) -> bool + Sync,
        take: impl FnMut(Event<T>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<End> {
        let end = Mutex::new(End::Asked);
        let explore = || {
            parallel::steered(
                self.session.progress.jobs,
                Steering { scheduler, take, skips_in_a_row: 0, is_stale: self.maker.is_none() },
                |steering| Task {
                    proposal: steering.scheduler.propose(),
                    may_repeat: steering.is_stale,
                },
                |task| Ok(unless_late(self.attempt(task, &test))?.unwrap_or(Attempt::TimeIsUp)),
                |attempt| match attempt {
                    Attempt::Ran(Run { result: Ok(Ok((_, tested))), .. }) => may_end(tested),
                    _ => false,
                },
                |steering, task, attempt| match attempt {
                    Attempt::TimeIsUp => {
                        *lock(&end) = End::Deadline;
                        Ok(ControlFlow::Break(()))
                    }
                    Attempt::Skipped(skip) => self.take(steering, task, Err(skip)),
                    Attempt::Ran(run) => self.take(steering, task, Ok(run)),
                },
            )
        };
        let finished = match self.deadline {
            Some(deadline) => self.session.builder.deadline.within(deadline, explore)?,
            None => Some(explore()?),
        };
        Ok(finished.map_or(End::Deadline, |()| *lock(&end)))
    }

    /// A worker's part of a case: makes the input, gets its answer and runs `test`.
    fn attempt<T>(
        &self,
        Task { proposal, may_repeat }: &Task,
        test: &impl Fn(&[u8], &mut Vec<u8>) -> Result<Reply<T>>,
    ) -> Result<Attempt<T>> {
        interrupt::check()?;
        if self.is_too_late_for(proposal) {
            return Ok(Attempt::TimeIsUp);
        } else if !lock(&self.ceiling).admits_size(self.least_cells(proposal)) {
            return Ok(Attempt::Skipped(Skip::AboveCeiling));
        }
        let (mut known, began) = (None, Instant::now());
        let made = self.make(proposal, &mut known)?;
        if self.is_too_late_for(proposal) {
            return Ok(Attempt::TimeIsUp);
        }
        let Some(Made { input, mutators }) = made else {
            return Ok(Attempt::Skipped(Skip::NotMade));
        };
        let (load, fingerprint) = (Load::of(&input), Fingerprint::of(&input));
        if !lock(&self.ceiling).admits(load) {
            return Ok(Attempt::Skipped(Skip::AboveCeiling));
        } else if !may_repeat && lock(&self.seen).contains(&fingerprint) {
            return Ok(Attempt::Skipped(Skip::Repeat));
        } else if !(self.is_wanted)(&input)? {
            return Ok(Attempt::Skipped(Skip::Unwanted));
        }
        let is_planned = matches!(proposal.origin, Origin::Planned(_));
        let answer = match known {
            Some(answer) => Ok(Some(answer)),
            None if is_planned => self.answer(proposal.size_class, &input).map(Some),
            None => self.answer_if_valid(proposal.size_class, &input),
        };
        let Some(answer) = answer.transpose() else { return Ok(Attempt::Skipped(Skip::Rejected)) };
        let result = answer.and_then(|reply| match reply {
            Ok(mut answer) => Ok(test(&input, &mut answer)?.map(|tested| match &self.maker {
                Some(maker) => {
                    let feedback = self.session.judge.feedback(&input, &answer);
                    (Case::Observed(maker.observe(Some(proposal.number), input, &feedback)), tested)
                }
                None => (Case::Plain(input), tested),
            })),
            Err(failure) => Ok(Err(failure)),
        });
        Ok(Attempt::Ran(Run { load, fingerprint, mutators, took: began.elapsed(), result }))
    }

    /// The first proposal is never too late, so that even a very short search can judge a case.
    fn is_too_late_for(&self, proposal: &Proposal) -> bool {
        proposal.number > 0 && self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// A safe lower bound on a case's size, to tell that it is too large without making it.
    fn least_cells(&self, proposal: &Proposal) -> usize {
        match proposal.origin {
            Origin::Planned(at) => self.planned[at].cells() / CELLS_OVERESTIMATED_BY,
            _ => proposal.least_cells(),
        }
    }

    /// `known` gets the reference's reply, if that was needed to tell that the input is valid.
    fn make(
        &self,
        proposal: &Proposal,
        known: &mut Option<Reply<Vec<u8>>>,
    ) -> Result<Option<Made>> {
        let cases = self.cases;
        let mut random = cases.random(&format!("search-{}", proposal.number));
        let input = match proposal.origin {
            Origin::Planned(at) => match &self.planned[at] {
                // The samples were validated when they were read.
                Planned::Sample(_, input) => Some(input.clone()),
                planned => cases.make_with(planned, MOST_REJECTED_BYTES, |input| {
                    if self.is_too_late_for(proposal) {
                        Ok(false)
                    } else if self.session.validator.needs_answers() {
                        let reply = self.answer_if_valid(proposal.size_class, input)?;
                        Ok(reply.map(|reply| *known = Some(reply)).is_some())
                    } else {
                        cases.passes(input)
                    }
                })?,
            },
            Origin::Generator(turn) => cases.own(turn, &mut random)?,
            _ => return Ok(self.maker.as_ref().and_then(|it| it.make(proposal, &mut random))),
        };
        Ok(input.map(Made::from))
    }

    fn answer(&self, size_class: SizeClass, input: &[u8]) -> Result<Reply<Vec<u8>>> {
        let factor = if size_class.is_slow() { SLOW_CLASS_PATIENCE } else { 1 };
        let patience = self.patience.saturating_mul(factor);
        reply(self.session.reference.answer_within(patience, Start::Warm, input))
    }

    /// `None` if the extra validator rejects the input, or its answer breaks a promise.
    fn answer_if_valid(
        &self,
        size_class: SizeClass,
        input: &[u8],
    ) -> Result<Option<Reply<Vec<u8>>>> {
        let validator = &self.session.validator;
        if !self.cases.heeds(validator.refusal(input)?) {
            return Ok(None);
        }
        let reply = self.answer(size_class, input)?;
        let broken = reply.as_ref().ok().and_then(|answer| validator.broken_promise(input, answer));
        Ok(self.cases.heeds(broken).then_some(reply))
    }

    /// The part of a case that runs in order: the scheduler learns, then the caller gets the event.
    fn take<T, F: FnMut(Event<T>) -> Result<ControlFlow<()>>>(
        &self,
        steering: &mut Steering<'_, 'a, F>,
        Task { proposal, may_repeat }: Task,
        run: Result<Run<T>, Skip>,
    ) -> Result<ControlFlow<()>> {
        let mut ceiling = lock(&self.ceiling);
        let run = run.and_then(|run| {
            // A case that began before an earlier one ruled it out must not count.
            if !ceiling.admits_size(self.least_cells(&proposal)) || !ceiling.admits(run.load) {
                return Err(Skip::AboveCeiling);
            }
            (lock(&self.seen).insert(run.fingerprint) || may_repeat)
                .then_some(run)
                .ok_or(Skip::Repeat)
        });
        let (event, mutators) = match run {
            Ok(Run { load, mutators, took, result, .. }) => {
                steering.skips_in_a_row = 0;
                let event = match result? {
                    Ok((case, tested)) => {
                        ceiling.handled(load);
                        Event::Answered { proposal: &proposal, case, tested, took }
                    }
                    // Too deep a recursion or too small an array is a limit of size as well.
                    Err(failure) if failure.was_overwhelmed || ceiling.is_large(load) => {
                        ceiling.overwhelmed(load);
                        Event::TooMuch(failure)
                    }
                    Err(failure) => Event::Crashed(failure),
                };
                (event, mutators)
            }
            Err(skip) => {
                steering.skips_in_a_row += 1;
                steering.is_stale |= steering.skips_in_a_row >= STALE_RUN;
                (Event::Nothing { skip, is_stale: steering.is_stale }, Vec::new())
            }
        };
        drop(ceiling);
        let answered =
            if let Event::Answered { case, .. } = &event { case.answered() } else { None };
        let novelty = steering.scheduler.learn(&proposal, answered);
        log::trace!("{}; {}", self.why_tried(&proposal, &mutators), event.lesson(novelty));
        (steering.take)(event)
    }

    fn why_tried(&self, proposal: &Proposal, mutators: &[&str]) -> String {
        let Proposal { number, size_class, origin, .. } = proposal;
        let detail = match origin {
            Origin::Planned(at) => format!(" {}", self.planned[*at].name()),
            _ if mutators.is_empty() => String::new(),
            _ => format!(" by {}", mutators.join(", ")),
        };
        format!("proposal {number} ({size_class:?}): {origin}{detail}")
    }
}
