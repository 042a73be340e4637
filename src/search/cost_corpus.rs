//! The corpus of `slowest`. Decides which case to measure next, and which to try at full size,
//! from their costs so far.

use std::fmt;
use std::time::Duration;

use super::tuning::{ANY_PARENT_ODDS, COSTLIEST_PARENTS, LEAD_PERCENT, RANKED_BY, Resource};
use crate::generate::{EdgeCase, Generator};
use crate::random::Random;

/// What a program used on a case at the size of the search.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    /// The branches that it took, where it can be built to count them. Load does not change this,
    /// but it leaves out the time spent in the C library, as in moving memory.
    pub steps: Option<u64>,
    pub cpu: Duration,
    pub memory_kib: u64,
}

impl Cost {
    fn of(&self, resource: Resource) -> u64 {
        let micros = self.cpu.as_micros() as u64;
        match resource {
            Resource::Steps => self.steps.unwrap_or(micros),
            Resource::Time => micros,
            Resource::Memory => self.memory_kib,
        }
    }
}

struct Probed {
    /// Its number in the trace.
    number: usize,
    case: EdgeCase,
    cost: Cost,
    is_promoted: bool,
}

#[derive(Default)]
pub struct CostCorpus {
    members: Vec<Probed>,
}

impl CostCorpus {
    pub fn add(&mut self, number: usize, case: EdgeCase, cost: Cost, is_promoted: bool) {
        self.members.push(Probed { number, case, cost, is_promoted });
    }

    /// A change to one of the costliest cases, or now and then to any, with the number of that one.
    pub fn mutation(
        &self,
        generator: &Generator,
        constants: &[i128],
        random: &mut Random,
    ) -> Option<(usize, EdgeCase)> {
        let resource = *random.pick_weighted(&RANKED_BY);
        let mut ranked: Vec<&Probed> = self.members.iter().collect();
        ranked.sort_by_key(|member| std::cmp::Reverse(member.cost.of(resource)));
        let reach = if random.one_in(ANY_PARENT_ODDS) {
            ranked.len()
        } else {
            1 + random.below(COSTLIEST_PARENTS)
        };
        let parent = ranked.get(random.below(reach.min(ranked.len())))?;
        Some((parent.number, generator.vary(&parent.case, constants, random)))
    }

    /// A case that clearly costs more than any which has been tried at full size.
    pub fn promote_costliest(&mut self) -> Option<EdgeCase> {
        let at = LEAD_PERCENT.into_iter().find_map(|(resource, lead)| {
            let promoted = self.members.iter().filter(|member| member.is_promoted);
            let bar = promoted.map(|member| member.cost.of(resource)).max().unwrap_or(0);
            let best = self.best_left(resource)?;
            (self.members[best].cost.of(resource) / (100 + lead) > bar / 100).then_some(best)
        })?;
        Some(self.promote(at))
    }

    /// Some cases bite only at full size, so the first `among` all get a turn there. After
    /// those, it is the costliest that has had none.
    pub fn promote_next(&mut self, among: usize) -> Option<EdgeCase> {
        let waiting = self.members.iter().take(among).position(|member| !member.is_promoted);
        waiting.or_else(|| self.best_left(Resource::Steps)).map(|at| self.promote(at))
    }

    /// Whether the first `among` have all had their turn at full size.
    pub fn has_promoted(&self, among: usize) -> bool {
        self.members.len() >= among && self.members[..among].iter().all(|member| member.is_promoted)
    }

    fn best_left(&self, resource: Resource) -> Option<usize> {
        let left = (0..self.members.len()).filter(|&at| !self.members[at].is_promoted);
        left.max_by_key(|&at| self.members[at].cost.of(resource))
    }

    fn promote(&mut self, at: usize) -> EdgeCase {
        self.members[at].is_promoted = true;
        self.members[at].case.clone()
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.steps.iter().try_for_each(|steps| write!(f, "{steps} steps, "))?;
        write!(f, "{} ms, {} KiB", self.cpu.as_millis(), self.memory_kib)
    }
}
