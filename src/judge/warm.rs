//! When a warm run may stand for a cold one, and when a program is better off without them.

use std::sync::Mutex;

use anyhow::Result;

use super::invocation::Invocation;
use super::verdict::Verdict;
use crate::parallel::lock;
use crate::process::{Job, Pool, Run};
use crate::program::{Luck, Program, RunArguments, Server};

/// Warm runs stop once those that had to be repeated cold reach this many plus a quarter of all.
const FREE_WASTE: usize = 3;

/// How to start a run. A program that cannot run warm runs cold whatever is asked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Start {
    /// As a judge would.
    Cold,
    /// For a search, in which most runs pass. A failure is run again cold, and that run counts.
    Warm,
    /// For shrinking, in which most runs fail. A verdict that a cold run has confirmed once is then
    /// believed, so the caller must judge its final input cold.
    WarmUnconfirmed,
}

/// A program's servers, and how its warm runs have gone.
#[derive(Debug)]
pub(super) struct WarmRuns {
    /// The best comes first.
    servers: Vec<Server>,
    tally: Mutex<Tally>,
}

#[derive(Debug, Default)]
struct Tally {
    /// For each server.
    counts: Vec<Counts>,
    /// The verdicts on which a warm and a cold run have agreed.
    confirmed: Vec<Verdict>,
    has_disagreed: bool,
    /// Whether some thread has taken on to repeat a passing run cold.
    is_first_accepted_claimed: bool,
}

#[derive(Debug, Default, Clone, Copy)]
struct Counts {
    runs: usize,
    /// Those that had to be repeated, other than to confirm a failure.
    wasted: usize,
}

impl WarmRuns {
    pub fn new(mut servers: Vec<Server>) -> Self {
        servers.retain(|server| server.arguments != RunArguments::Fixed);
        Self::with_same_arguments(servers)
    }

    /// For a program whose runs mostly have the arguments of an earlier one.
    pub fn with_same_arguments(servers: Vec<Server>) -> Self {
        let counts = vec![Counts::default(); servers.len()];
        Self { servers, tally: Mutex::new(Tally { counts, ..Tally::default() }) }
    }

    pub fn has_server(&self) -> bool {
        !self.servers.is_empty()
    }

    pub fn takes_arguments(&self) -> bool {
        (0..self.servers.len())
            .any(|at| self.servers[at].arguments != RunArguments::None && self.is_worthwhile(at))
    }

    /// Runs the job in the best server that suits it. `None` means that it must run cold.
    pub fn run<'a>(
        &self,
        pool: &Pool,
        program: &Program,
        job: &Job<'_, 'a>,
    ) -> Result<Option<Run<'a>>> {
        for (at, Server { kind, command, arguments, .. }) in self.servers.iter().enumerate() {
            let (fixed, run_arguments) = match arguments {
                _ if !self.is_worthwhile(at) => continue,
                RunArguments::None if !job.run_arguments.is_empty() => continue,
                RunArguments::Fixed => (job.run_arguments, &[][..]),
                RunArguments::None | RunArguments::Any => (&[][..], job.run_arguments),
            };
            let command = &[command, fixed].concat();
            let invocation = Invocation::of(program, job.stdin)?;
            let run =
                pool.run_warm(&Job { command, run_arguments, ..invocation.job(job) }, *kind)?;
            let counts = &mut lock(&self.tally).counts[at];
            counts.runs += 1;
            counts.wasted += usize::from(run.is_none());
            // If this server has worked before, it is the input that needs a cold run.
            if counts.wasted < counts.runs {
                return Ok(run.map(|run| invocation.settle(run)));
            }
        }
        Ok(None)
    }

    fn is_worthwhile(&self, at: usize) -> bool {
        let tally = lock(&self.tally);
        let Counts { runs, wasted } = tally.counts[at];
        let gives_way = at + 1 < self.servers.len() && runs > 0 && wasted == runs;
        !tally.has_disagreed && !gives_way && wasted < FREE_WASTE + runs / 4
    }

    pub fn has_fresh_luck(&self) -> bool {
        self.servers.iter().any(|server| server.luck == Luck::Fresh)
    }

    /// Whether the caller is to repeat its passing run cold. One such run is enough, and other
    /// threads need not wait for it: if it fails, so does its case.
    pub fn claim_first_accepted(&self) -> bool {
        !std::mem::replace(&mut lock(&self.tally).is_first_accepted_claimed, true)
    }

    /// For a cold run that came to no verdict.
    pub fn release_first_accepted(&self) {
        let mut tally = lock(&self.tally);
        tally.is_first_accepted_claimed = tally.confirmed.contains(&Verdict::Accepted);
    }

    pub fn is_confirmed(&self, verdict: Verdict) -> bool {
        lock(&self.tally).confirmed.contains(&verdict)
    }

    /// Notes what a cold run made of the same input. One difference ends all warm runs, since the
    /// next might be one that passes only warm.
    pub fn compare(&self, warm: Verdict, agrees: bool) {
        let mut tally = lock(&self.tally);
        tally.has_disagreed |= !agrees;
        if agrees && !tally.confirmed.contains(&warm) {
            tally.confirmed.push(warm);
        }
    }
}
