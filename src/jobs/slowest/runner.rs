//! Runs the program on an input, and keeps the worst run so far.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::result::Costly;
use crate::generate::{EdgeCase, Generator, Recipe, Size};
use crate::judge::{Contender, Outcome, Start, Verdict};
use crate::parallel::lock;
use crate::process::interrupt;
use crate::search::tuning::NANOS_PER_STEP;
use crate::session::Session;
use crate::session::doubts::activity::Activity;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::supply::cases::Cases;

#[derive(Default)]
pub(super) struct Record {
    pub worst: Option<Costly>,
    pub cpu: Duration,
    pub memory_kib: u64,
    pub probes: usize,
    pub runs: usize,
    /// The length of the longest input that had an ordinary run.
    pub largest_bytes: usize,
    pub activity: Activity,
}

#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    pub session: &'a Session<'a>,
    pub doubts: &'a Doubts<'a>,
    pub cases: &'a Cases<'a>,
    pub contender: &'a Contender,
    pub deadline: Instant,
    pub record: &'a Mutex<Record>,
    /// Whether to search on after a broken limit that a doubt could explain.
    pub wants_certainty: bool,
}

impl Runner<'_> {
    pub fn is_over(&self) -> bool {
        let is_enough = |worst: &Costly| {
            worst.breaks_a_limit() && (worst.doubts.is_empty() || !self.wants_certainty)
        };
        Instant::now() >= self.deadline || lock(self.record).worst.as_ref().is_some_and(is_enough)
    }

    pub fn make(&self, case: &EdgeCase) -> Result<Option<Vec<u8>>> {
        interrupt::check()?;
        self.cases.make(&case.clone().into())
    }

    /// An ordinary run: the program as it is, in a new process. Only such a run is reported.
    pub fn try_input(
        &self,
        input: Vec<u8>,
        case: Option<&EdgeCase>,
        describe: impl FnOnce(&[u8]) -> String,
    ) -> Result<Duration> {
        let contender = self.contender;
        let mut outcome = self.session.judge.measure(Start::Cold, contender, &input)?;
        self.session.progress.step();
        let trial = JudgedRun { contender, input: &input, answer: &[], test: None };
        let (doubts, usage) = (self.doubts.explaining(trial, &mut outcome)?, outcome.usage);
        let mut record = lock(self.record);
        record.activity.add(Activity::of(&outcome, &[]));
        record.largest_bytes = record.largest_bytes.max(input.len());
        let (description, case) = (String::new(), case.cloned());
        let mut tried = Costly { input, outcome, doubts, description, case };
        (record.cpu, record.memory_kib) =
            (record.cpu.max(usage.cpu), record.memory_kib.max(usage.memory_kib));
        record.runs += 1;
        let is_worst = record.worst.as_ref().is_none_or(|worst| tried.rank() > worst.rank());
        if is_worst || log::log_enabled!(log::Level::Trace) {
            tried.description = describe(&tried.input);
        }
        log::trace!(
            "run {}: {}; {} bytes; {} in {} ms and {} KiB{}",
            record.runs,
            tried.description,
            tried.input.len(),
            tried.outcome.ruling.verdict,
            usage.cpu.as_millis(),
            usage.memory_kib,
            if is_worst { ", the worst yet" } else { "" }
        );
        if is_worst {
            record.worst = Some(tried);
        }
        Ok(usage.cpu)
    }

    /// A run that only steers the search.
    pub fn probe_input(&self, measured: &Contender, input: &[u8]) -> Result<Outcome> {
        let outcome = self.session.judge.measure(Start::WarmUnconfirmed, measured, input)?;
        self.session.progress.step();
        lock(self.record).probes += 1;
        Ok(outcome)
    }

    /// The time that the program takes over the smallest input.
    pub fn start_up(&self, generator: &Generator) -> Result<Duration> {
        Ok(self.smallest(generator, self.contender)?.map(|run| run.usage.cpu).unwrap_or_default())
    }

    pub fn smallest(
        &self,
        generator: &Generator,
        contender: &Contender,
    ) -> Result<Option<Outcome>> {
        let input = self.make(&EdgeCase {
            recipe: Recipe::uniform(Size::LEAST).within(2),
            ..generator.largest()
        })?;
        input.map(|input| self.session.judge.measure(Start::Cold, contender, &input)).transpose()
    }
}

/// The count that a program which was built for it prints last.
pub(super) fn reported_steps(outcome: &Outcome) -> Option<u64> {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    stderr.lines().next_back()?.strip_prefix("caseforge-steps ")?.parse().ok()
}

/// A run that was stopped left no count, so it gets one as high as machine code could have reached.
/// One that crashed with no count gets none.
pub(super) fn steps(outcome: &Outcome) -> u64 {
    let is_stopped = outcome.ruling.verdict == Verdict::TimeLimit;
    reported_steps(outcome).unwrap_or(if is_stopped {
        outcome.usage.cpu.as_nanos() as u64 / NANOS_PER_STEP
    } else {
        0
    })
}
