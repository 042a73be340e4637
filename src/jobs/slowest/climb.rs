//! Searches for a structure that no known pattern has, by mutating an input for as long as that
//! makes the program take more steps, and enlarging it in stages.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::runner::{Runner, steps};
use crate::generate::Generator;
use crate::generate::edit::Dictionary;
use crate::judge::{Contender, Verdict};
use crate::parallel;
use crate::process::interrupt;
use crate::random::Random;
use crate::search::tuning::{
    CLIMB_PATIENCE, LONG_RUN, LONG_RUN_ON_RUNG_BELOW, RUNG_ENLARGEMENTS, RUNG_FRESH_STARTS,
};
use crate::search::{Maker, Rung};

/// What a climb tries to raise: the program's steps, or its time where those are not counted. Any
/// time is above any count of steps, since a climb stops counting once its runs are long.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Height {
    Steps(u64),
    Time(Duration),
}

/// The costliest input of a rung so far.
struct Peak {
    input: Vec<u8>,
    height: Height,
    cpu: Duration,
}

/// One climb, from the lowest rung to the format's limits.
struct Climb<'a> {
    runner: &'a Runner<'a>,
    /// The program built to count its steps, while that is what is measured.
    counter: Option<&'a Contender>,
    patience: usize,
    random: Random,
}

impl Runner<'_> {
    /// Each thread makes climbs of its own, since any one of them may end on a low peak.
    pub fn climb(&self, generator: &Generator, counter: Option<&Contender>) -> Result<()> {
        let maker = Maker::new(generator, Dictionary::of(&[&self.contender.program.source]));
        let (rungs, jobs) = (Rung::all(&maker), self.session.progress.jobs);
        let climbs = |thread: &usize| {
            for round in (1..).take_while(|_| !self.is_over()) {
                let random = self.cases.random(&format!("climb-{thread}-{round}"));
                let mut climb =
                    Climb { runner: self, counter, patience: round * CLIMB_PATIENCE, random };
                let Some(peak) = climb.up(&rungs)? else { break };
                if !self.is_over() {
                    self.try_climbed(generator, peak.input)?;
                }
            }
            Ok(())
        };
        parallel::map(jobs, &Vec::from_iter(0..jobs), climbs).map(drop)
    }

    fn try_climbed(&self, generator: &Generator, input: Vec<u8>) -> Result<()> {
        let how = "mutated for as long as that made it costlier".to_owned();
        self.try_input(input, None, |input| generator.describe_with([how], input)).map(drop)
    }
}

impl Climb<'_> {
    fn up(&mut self, rungs: &[Rung]) -> Result<Option<Peak>> {
        let (runner, mut best) = (self.runner, None);
        for (at, &rung) in rungs.iter().enumerate().take_while(|_| !runner.is_over()) {
            let time_left = runner.deadline.saturating_duration_since(Instant::now());
            // The rungs that are left share the time evenly with the ordinary run at the end.
            let end = Instant::now() + time_left / (rungs.len() - at + 1) as u32;
            let below = best.take();
            best = self.start(rung, below.as_ref(), end)?.or(below);
            if let Some(peak) = &mut best {
                let (first, tries) = (peak.height, self.improve(rung, peak, end)?);
                let count = rung.most_count();
                log::trace!(
                    "climb at size {count}: from {first:?} to {:?} in {tries} tries",
                    peak.height
                );
            }
        }
        Ok(best)
    }

    fn start(&mut self, rung: Rung, below: Option<&Peak>, end: Instant) -> Result<Option<Peak>> {
        self.counter.take_if(|_| below.is_some_and(|peak| peak.cpu >= LONG_RUN_ON_RUNG_BELOW));
        let mut best: Option<Peak> = None;
        for turn in 0..RUNG_ENLARGEMENTS + RUNG_FRESH_STARTS {
            if self.runner.is_over() || (best.is_some() && Instant::now() >= end) {
                break;
            }
            let input = match below.filter(|_| turn < RUNG_ENLARGEMENTS) {
                Some(peak) => rung.enlargement(&peak.input, &mut self.random),
                None => rung.fresh(&mut self.random),
            };
            best = best.into_iter().chain(self.measure(input)?).max_by_key(|peak| peak.height);
        }
        Ok(best)
    }

    /// Gives how many mutations it tried.
    fn improve(&mut self, rung: Rung, peak: &mut Peak, end: Instant) -> Result<usize> {
        let (mut tries, mut last_gain) = (0, 0);
        while tries < last_gain + rung.patience(self.patience) && Instant::now() < end {
            if self.counter.take_if(|_| peak.cpu >= LONG_RUN).is_some() {
                let Some(timed) = self.measure(Some(peak.input.clone()))? else { break };
                *peak = timed;
            }
            tries += 1;
            let child = rung.mutation(&peak.input, &mut self.random);
            // A tie takes over, so that the climb can cross a plateau.
            if let Some(child) = self.measure(child)?.filter(|child| child.height >= peak.height) {
                if child.height > peak.height {
                    last_gain = tries;
                }
                *peak = child;
            } else if self.runner.is_over() {
                break;
            }
        }
        Ok(tries)
    }

    /// `None` if there is no valid input, or no time for it.
    fn measure(&self, input: Option<Vec<u8>>) -> Result<Option<Peak>> {
        interrupt::check()?;
        let runner = self.runner;
        let Some(input) = input.filter(|_| !runner.is_over()) else { return Ok(None) };
        if !runner.cases.passes(&input)? {
            return Ok(None);
        }
        let measured = self.counter.unwrap_or(runner.contender);
        let outcome = runner.probe_input(measured, &input)?;
        let cpu = outcome.usage.cpu;
        if matches!(outcome.ruling.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && let Some(generator) = &runner.cases.generator
        {
            runner.try_climbed(generator, input.clone())?;
        }
        let height = self.counter.map_or(Height::Time(cpu), |_| Height::Steps(steps(&outcome)));
        Ok(Some(Peak { input, height, cpu }))
    }
}
