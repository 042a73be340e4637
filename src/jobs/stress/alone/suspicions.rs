//! Gathers what the checks found in a search, and makes a counterexample of the most telling.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::Result;

use super::examiner::{Check, Examined, Examiner};
use crate::input;
use crate::jobs::shrink::{Counterexample, ShrinkEnd, ShrinkOptions, asks_to_stop, must_stop};
use crate::judge::Start;
use crate::process::interrupt;
use crate::search::tuning::{FEWEST_UNMOVED, UNMOVED_PER_MOVED};
use crate::session::doubts::failed_case::FailedCase;
use crate::shrink::{self, Predicate, Trial};
use crate::text::clip;

#[derive(Default)]
pub struct Suspicions {
    found: BTreeMap<Check, Found>,
    /// For each rearrangement, how often it left each output alone.
    unmoved: BTreeMap<usize, BTreeMap<String, usize>>,
}

struct Found {
    times: usize,
    /// What kind of case the best failure came from.
    name: String,
    best: FailedCase,
}

fn is_input_in_doubt(failure: &FailedCase) -> bool {
    failure.doubts.iter().any(|doubt| doubt.kind.is_about_inputs())
}

impl Suspicions {
    pub fn add(&mut self, name: &str, examined: Examined) {
        if let Some((rearrangement, output)) = examined.unmoved {
            *self.unmoved.entry(rearrangement).or_default().entry(output).or_default() += 1;
        }
        let rank = |failure: &FailedCase| (is_input_in_doubt(failure), failure.input.len());
        for (check, best) in examined.failures {
            let new = Found { times: 1, name: name.to_owned(), best };
            let found = match self.found.remove(&check) {
                Some(old) if rank(&old.best) <= rank(&new.best) => {
                    Found { times: old.times + 1, ..old }
                }
                Some(old) => Found { times: old.times + 1, ..new },
                None => new,
            };
            self.found.insert(check, found);
        }
    }

    /// Whether there is a failure that is beyond doubt, so that the search can end.
    pub fn is_settled(&self) -> bool {
        self.found.get(&Check::Harmful).is_some_and(|found| found.best.doubts.is_empty())
    }

    pub fn checks(&self, examiner: &Examiner) -> Vec<String> {
        examiner.checks(|check| {
            self.found.get(&check).is_some_and(|it| !self.is_telling(examiner, check, it.times))
        })
    }

    fn is_telling(&self, examiner: &Examiner, check: Check, times: usize) -> bool {
        let Check::Rearrangement(at) = check else { return check != Check::RunTime };
        let counts = || self.unmoved.get(&at).into_iter().flat_map(|outputs| outputs.values());
        let unmoved = counts().sum::<usize>() - counts().max().unwrap_or(&0);
        log::trace!("{check:?} moved {times} outputs, and left {unmoved} uncommon ones alone");
        examiner.format.is_some_and(|format| examiner.rearrangements[at].is_of_test_cases(format))
            || unmoved >= FEWEST_UNMOVED.max(UNMOVED_PER_MOVED * times)
    }

    /// The most telling failure of a fresh process, made small. With `only_sure`, one
    /// that any doubt could explain is passed over.
    pub fn conclude(
        &self,
        examiner: &Examiner,
        only_sure: bool,
        options: ShrinkOptions,
    ) -> Result<Option<(String, Counterexample)>> {
        let mut telling = Vec::from_iter(&self.found);
        telling.retain(|&(&check, found)| {
            log::trace!(
                "{check:?} failed {} times: {}",
                found.times,
                found.best.outcome.ruling.reason
            );
            self.is_telling(examiner, check, found.times)
                && (!only_sure || found.best.doubts.is_empty())
        });
        telling.sort_by_key(|(_, found)| is_input_in_doubt(&found.best));
        for (&check, Found { name, best, .. }) in telling {
            // A cold run needs no repeating, and garbage from memory may not come twice.
            let confirmed = match examiner.contender.can_run_warm() {
                true => examiner.repeat(Start::Cold, check, &best.input)?,
                false => Some(best.clone()),
            };
            if let Some(failure) = confirmed {
                return Ok(Some((name.clone(), reduce(examiner, check, failure, options)?)));
            }
        }
        if let Some(Found { best, .. }) = self.found.get(&Check::RunTime) {
            let harm = match examiner.has_wider_build() {
                true => "that did no harm that shows here, but it may on the judge",
                false => "nothing here can tell whether that made the output wrong",
            };
            examiner.doubts.session.progress.note(&format!(
                "on the input \"{}\", {}; {harm}, and --sanitize makes it a failure",
                clip(best.input.trim_ascii(), 60),
                best.outcome.ruling.reason
            ));
        }
        Ok(None)
    }
}

struct Trials<'a> {
    examiner: &'a Examiner<'a>,
    check: Check,
    deadline: Instant,
    best: FailedCase,
    runs: usize,
}

impl Trials<'_> {
    fn failure_on(&self, candidate: &[u8]) -> Result<Option<FailedCase>> {
        if self.examiner.doubts.session.validator.refusal(candidate)?.is_some() {
            return Ok(None);
        }
        let failure = self.examiner.repeat(Start::Warm, self.check, candidate)?;
        Ok(failure.filter(|it| is_input_in_doubt(it) <= is_input_in_doubt(&self.best)))
    }
}

impl Predicate for Trials<'_> {
    fn trial(&mut self, candidate: &[u8]) -> Result<Trial> {
        self.runs += 1;
        match self.failure_on(candidate) {
            Err(error) if asks_to_stop(&error) => Ok(Trial::Stop),
            failure => Ok(failure?.map_or(Trial::Passes, |failure| {
                self.best = failure;
                Trial::Fails
            })),
        }
    }

    fn is_spent(&self) -> bool {
        must_stop(self.deadline)
    }
}

fn reduce(
    examiner: &Examiner,
    check: Check,
    original: FailedCase,
    options: ShrinkOptions,
) -> Result<Counterexample> {
    let _guard = interrupt::Guard::new();
    let (session, deadline) = (examiner.doubts.session, Instant::now() + options.time);
    let start = examiner.format.and_then(|it| Some((it, input::read_valid(it, &original.input)?)));
    let Some((format, start)) = start.filter(|_| !options.time.is_zero()) else {
        return Ok(Counterexample::as_found(original));
    };
    let mut trials = Trials { examiner, check, deadline, best: original.clone(), runs: 0 };
    session.progress.begin("shrinking", None);
    session.builder.deadline.within(deadline, || shrink::shrink(format, start, &mut trials))?;
    let end = ShrinkEnd::after(&trials);
    // Shrinking believes warm runs, but only a cold one may be reported.
    let failure = match end {
        ShrinkEnd::Interrupted => Some(trials.best),
        _ => examiner.repeat(Start::Cold, check, &trials.best.input)?,
    };
    let found = Counterexample::as_found(original);
    Ok(match failure {
        Some(failure) => Counterexample { failure, runs: trials.runs, end, ..found },
        None => found,
    })
}
