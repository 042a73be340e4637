//! What is asked of `slowest`, and what comes of it.

use std::time::Duration;

use super::growth::Growth;
use crate::generate::EdgeCase;
use crate::judge::{Outcome, Verdict};
use crate::problem::doubt::Doubt;
use crate::search::tuning::{RUN_NOISE, TIME_WITHOUT_RECIPE};
use crate::session::doubts::failed_case::verdict_of;
use crate::session::supply::scope::Scope;

#[derive(Clone, Copy)]
pub struct SlowestOptions<'a> {
    pub seed: u64,
    pub time: Duration,
    pub scope: Scope<'a>,
}

/// An input with the ordinary run on it.
#[derive(Clone)]
pub struct Costly {
    pub input: Vec<u8>,
    pub outcome: Outcome,
    /// The doubts that could explain it, if the run failed.
    pub doubts: Vec<Doubt>,
    pub description: String,
    /// Its recipe, from which it can be made at other sizes.
    pub(super) case: Option<EdgeCase>,
}

pub struct Slowest {
    /// One that breaks a limit; else one on which the program crashes; else the slowest. A failure
    /// that no doubt could explain comes before any that one could.
    pub worst: Costly,
    /// The most of any ordinary run.
    pub cpu: Duration,
    pub memory_kib: u64,
    pub growth: Option<Growth>,
    /// How many inputs were measured at a small size, and how many had an ordinary run.
    pub probes: usize,
    pub runs: usize,
    pub elapsed: Duration,
    /// A warning, if no input was large enough for the margin to count.
    pub too_little: Option<String>,
    /// The doubts about the problem that the result depends on.
    pub doubts: Vec<Doubt>,
}

impl Costly {
    pub fn verdict(&self) -> Verdict {
        verdict_of(&self.outcome, &self.doubts)
    }

    pub fn breaks_a_limit(&self) -> bool {
        use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
        matches!(self.outcome.ruling.verdict, TimeLimit | MemoryLimit | OutputLimit)
    }

    pub(super) fn rank(&self) -> (bool, bool, bool, Duration) {
        let has_failed = self.verdict() != Verdict::Accepted;
        let is_sure = has_failed && self.doubts.is_empty();
        // An input with a recipe is favoured, since growth can be measured only from one.
        let cpu = self.outcome.usage.cpu;
        let cpu =
            if self.case.is_some() { cpu + RUN_NOISE } else { TIME_WITHOUT_RECIPE.of_time(cpu) };
        (is_sure, self.breaks_a_limit(), has_failed, cpu)
    }
}
