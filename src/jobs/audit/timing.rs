//! How well the time limit tells the accepted solutions from the slow ones.

use std::time::Duration;

use anyhow::Result;

use super::solutions::Tried;
use crate::jobs::check::Results;
use crate::judge::{Contender, Start, Verdict};
use crate::problem::store::Test;
use crate::program::Allowance;
use crate::session::Session;

/// Kattis's margins: the limit is twice an accepted solution's time, and a slow one takes half
/// again as long as the limit.
const ACCEPTED_MARGIN: f64 = 2.0;
const SLOW_MARGIN: f64 = 1.5;
/// A slow solution is run again for up to so many time limits, on so many of the tests that it failed.
const PATIENCE: u32 = 2;
const TESTS_TIMED: usize = 4;
/// In milliseconds, the roundest first.
const USUAL_LIMITS: [u64; 16] = [
    1000, 2000, 3000, 4000, 5000, 1500, 500, 6000, 8000, 10_000, 2500, 15_000, 20_000, 250, 100, 50,
];

#[derive(Default)]
pub struct Timing {
    /// The least limit that leaves every accepted solution its margin.
    floor: Option<Duration>,
    slow: Vec<Slow>,
    present: Duration,
}

struct Slow {
    name: String,
    /// Its longest run as a multiple of its time limit, or less if that run was stopped.
    share: f64,
    /// The greatest limit that it misses by the margin.
    ceiling: Duration,
}

impl Timing {
    pub(super) fn measure(session: &Session, solutions: &[Tried], tests: &[Test]) -> Result<Self> {
        let has_extras = session.builder.overrides.time.is_none();
        let limit_for = |contender: &Contender, time: Duration| {
            let language = contender.program.language.as_ref().filter(|_| has_extras);
            language.map_or(time, |language| language.base_time(time))
        };
        let mut timing = Self { present: session.builder.limits().time, ..Self::default() };
        for (tried, results) in solutions.iter().filter_map(|it| Some((it, it.results()?))) {
            let contender = &results.contender;
            if tried.should_pass() {
                let needed = limit_for(contender, results.peak.cpu.mul_f64(ACCEPTED_MARGIN));
                timing.floor = timing.floor.max(Some(needed));
            } else if tried.should_be_slow() && tried.verdict() != Some(Verdict::RuntimeError) {
                let longest = longest_run(session, results, tests)?;
                timing.slow.push(Slow {
                    name: tried.name.clone(),
                    share: longest.div_duration_f64(contender.allowance.time),
                    ceiling: limit_for(contender, longest.div_f64(SLOW_MARGIN)),
                });
            }
        }
        Ok(timing)
    }

    /// The solutions that run out of time, but not by much, each with its multiple of the limit.
    pub(super) fn narrowly_slow(&self) -> impl Iterator<Item = (&str, f64)> {
        let narrow = self.slow.iter().filter(|slow| (1.0..SLOW_MARGIN).contains(&slow.share));
        narrow.map(|slow| (slow.name.as_str(), slow.share))
    }

    pub fn has_accepted(&self) -> bool {
        self.floor.is_some()
    }

    /// With the greatest limit that it misses by the margin.
    pub fn fastest_rejected(&self) -> Option<(&str, Duration)> {
        self.slow.iter().map(|slow| (slow.name.as_str(), slow.ceiling)).min_by_key(|slow| slow.1)
    }

    /// The present limit if it has both margins, and else a round one that has.
    pub fn suggested_limit(&self) -> Option<Duration> {
        let (floor, (_, ceiling)) = (self.floor?, self.fastest_rejected()?);
        let tightest = floor.as_millis() as u64 / 10 * 10 + 10;
        let others = USUAL_LIMITS.into_iter().chain([tightest]).map(Duration::from_millis);
        [self.present].into_iter().chain(others).find(|limit| (floor..=ceiling).contains(limit))
    }
}

/// A judged run is stopped soon after its limit, which does not show by how much it missed.
fn longest_run(session: &Session, results: &Results, tests: &[Test]) -> Result<Duration> {
    let usual = results.contender.allowance;
    let patient =
        results.contender.with_allowance(Allowance { time: PATIENCE * usual.time, ..usual });
    let timed_out =
        tests.iter().zip(&results.tests).filter(|(_, run)| run.verdict == Verdict::TimeLimit);
    let mut longest = results.peak.cpu;
    for (test, _) in timed_out.rev().take(TESTS_TIMED) {
        let run = session.judge.measure(Start::Cold, &patient, &test.input.bytes()?)?;
        let is_stopped = run.ruling.verdict == Verdict::TimeLimit;
        longest = longest.max(if is_stopped { patient.allowance.time } else { run.usage.cpu });
        if longest >= usual.time.mul_f64(SLOW_MARGIN) {
            break;
        }
    }
    Ok(longest)
}
