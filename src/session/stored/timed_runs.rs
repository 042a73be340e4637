//! The runs that a time limit was derived from. Judging would only make them again.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Mutex;

use crate::judge::{Contender, Outcome, Verdict};
use crate::parallel::lock;
use crate::problem::store::Test;

/// In bytes, of all that a run printed and that its outcome holds.
const LARGEST_KEPT: usize = 10_000;

/// A program's command, which names its build, and where the test is from.
type Key = (Vec<OsString>, String);

#[derive(Default)]
pub struct TimedRuns(Mutex<HashMap<Key, Outcome>>);

fn key(contender: &Contender, test: &Test) -> Key {
    (contender.program.command(contender.allowance.memory_mb), test.origin())
}

impl TimedRuns {
    /// A failure may be another under the real limit, so only a run that passed is kept.
    pub fn keep(&self, contender: &Contender, test: &Test, outcome: Outcome) {
        let size = outcome.output.len() + outcome.stderr.len();
        let size = size + outcome.transcript.as_ref().map_or(0, Vec::len);
        if outcome.ruling.verdict == Verdict::Accepted && size <= LARGEST_KEPT {
            lock(&self.0).insert(key(contender, test), outcome);
        }
    }

    /// Each serves once, and only if it was within the limit that the program has now.
    pub fn take(&self, contender: &Contender, test: &Test) -> Option<Outcome> {
        let outcome = lock(&self.0).remove(&key(contender, test))?;
        let is_in_time = outcome.usage.cpu.max(outcome.usage.wall) < contender.allowance.time;
        (is_in_time && contender.program.sanitized.is_none()).then_some(outcome)
    }
}
