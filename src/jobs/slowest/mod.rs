//! Searches for the input that costs a program most. Patterns are measured at a small size, where
//! runs are cheap, and those that stand out are tried at the limits.

pub mod growth;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::slowest::growth::{Growth, Point};
use crate::format::Format;
use crate::generate::{Edge, Generator, Recipe, Share, Size};
use crate::judge::{Contender, Outcome, Start, Verdict};
use crate::parallel::{self, lock};
use crate::problem::doubt::Doubt;
use crate::process::interrupt::{self, Interrupted};
use crate::program::Submission;
use crate::search::{Cost, Dictionary, Population};
use crate::session::Session;
use crate::session::deadline::{OutOfTime, unless_late};
use crate::session::doubts::activity::Activity;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::doubts::failed_case::verdict_of;
use crate::session::supply::cases::{
    Cases, Planned, Scope, estimated_bytes, format_for_search, parsed, sample_inputs,
};
use crate::session::supply::larger;

/// The search halves its size until the plain input is below both of these.
const PROBE_BYTES: usize = 150_000;
const PROBE_TIME: Duration = Duration::from_millis(50);
const MOST_HALVINGS: u32 = 6;
/// So many patterns are measured between two looks at which to try at full size.
const BATCH: usize = 12;
/// So many seeds are given to each of the problem's generators, if there is a format too.
const GENERATOR_TURNS: usize = 3;
/// An input counts as large if the largest is at most so many times as long.
const LARGE_WITHIN: usize = 20;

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
    pattern: Option<Edge>,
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
    /// Why breaking no limit means nothing, if no large input was reached.
    pub too_little: Option<String>,
    /// All that the result rests on.
    pub doubts: Vec<Doubt>,
}

impl Costly {
    pub fn verdict(&self) -> Verdict {
        verdict_of(&self.outcome, &self.doubts)
    }

    pub fn breaks_a_limit(&self) -> bool {
        matches!(self.outcome.ruling.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    fn rank(&self) -> (bool, bool, bool, Duration) {
        let has_failed = self.verdict() != Verdict::Accepted;
        let is_sure = has_failed && self.doubts.is_empty();
        (is_sure, self.breaks_a_limit(), has_failed, self.outcome.usage.cpu)
    }
}

#[derive(Default)]
struct Record {
    worst: Option<Costly>,
    cpu: Duration,
    memory_kib: u64,
    probes: usize,
    runs: usize,
    /// The length of the longest input that had an ordinary run.
    largest_bytes: usize,
    activity: Activity,
}

#[derive(Clone, Copy)]
struct Hunt<'a> {
    session: &'a Session<'a>,
    doubts: &'a Doubts<'a>,
    cases: &'a Cases<'a>,
    contender: &'a Contender,
    deadline: Instant,
    record: &'a Mutex<Record>,
    /// Whether a broken limit ends it only if no doubt could explain that.
    wants_certainty: bool,
}

/// `submission` is the contender's source, which may be built again to count its steps.
pub fn slowest(
    session: &Session,
    contender: &Contender,
    submission: &Submission,
    options: SlowestOptions,
) -> Result<Slowest> {
    session.problem.ensure_has_interactor()?;
    session.build_all()?;
    let counter = session.builder.counting(submission, contender.allowance)?;
    let (samples, started) = (sample_inputs(session)?, Instant::now());
    let format = format_for_search(session, options.scope, options.time)?;
    let (format, wider) = (format.as_ref(), larger::format(session, options.scope));
    let parsed = parsed(format, &samples);
    let cases = Cases::new(session, format, &parsed, options.seed);
    session.validator.unchecked_promise().inspect(|note| session.progress.note(note));
    cases.ensure_some_input(&samples)?;
    let (doubts, record) = (Doubts::new(session)?, Mutex::default());
    // From here on there may be a result to show, so Ctrl-C must not end the tool at once.
    let _guard = interrupt::Guard::new();
    // The last fifth of the time is for measuring the growth.
    let after = |fifths: u32| started + options.time * fifths / 5;
    let first = Hunt {
        session,
        doubts: &doubts,
        cases: &cases,
        contender,
        deadline: after(if wider.is_some() { 2 } else { 4 }),
        record: &record,
        wants_certainty: false,
    };
    session.progress.begin("searching for the slowest input", None);
    let fitting = samples.into_iter().filter(|(_, it)| cases.admits(it));
    let mut ended = first.run_in_time(fitting.collect(), counter.as_ref());
    let reached = lock(&record).largest_bytes;

    let so_far = lock(&record).worst.as_ref().map(|worst: &Costly| (worst.verdict(), worst.rank()));
    let other_format = match so_far {
        Some((Verdict::Unsure, _)) => doubts.surest(format)?,
        Some((Verdict::Accepted, _)) => wider,
        _ => None,
    };
    let other_cases = Cases::new(session, other_format.as_ref(), &parsed, options.seed);
    let wants_certainty = matches!(so_far, Some((Verdict::Unsure, _)));
    let second = Hunt { cases: &other_cases, deadline: after(4), wants_certainty, ..first };
    if ended.is_ok() && other_format.is_some() {
        ended = second.run_in_time(Vec::new(), counter.as_ref());
    }
    let Record { worst, cpu, memory_kib, probes, runs, activity, .. } =
        std::mem::take(&mut *lock(&record));
    let worst = match (ended, worst) {
        (Err(error), worst) if !error.is::<Interrupted>() || worst.is_none() => return Err(error),
        (_, None) if cases.has_rejected() => return Err(cases.all_rejected()),
        (_, None) => return Err(OutOfTime).context("nothing was judged; give a longer --time"),
        (_, Some(worst)) => worst,
    };
    let mut too_little = None;
    if worst.verdict() == Verdict::Accepted && interrupt::check().is_ok() {
        activity.ensure_some(session, contender, false)?;
        too_little = format.and_then(|format| lack_of_large_inputs(&cases, format, reached));
    }
    let finder = if so_far.is_some_and(|(_, rank)| rank == worst.rank()) { first } else { second };
    let growth = match (&finder.cases.derived, &worst.pattern) {
        (Some((_, generator)), Some(pattern)) if interrupt::check().is_ok() => {
            let measurer = Hunt { deadline: after(5), ..finder };
            let measure = || measurer.growth(generator, pattern, &worst);
            session.builder.deadline.within(after(5), measure)?.flatten()
        }
        _ => None,
    };
    let (elapsed, doubts) = (started.elapsed(), doubts.all());
    Ok(Slowest { worst, cpu, memory_kib, growth, probes, runs, elapsed, too_little, doubts })
}

/// Says so if the longest input that was judged is far shorter than the format allows.
fn lack_of_large_inputs(cases: &Cases, format: &Format, reached: usize) -> Option<String> {
    let (_, generator) = cases.derived.as_ref()?;
    if reached * LARGE_WITHIN >= estimated_bytes(format) {
        return None;
    }
    // The estimate ignores bounds on sums, so ask the generator too.
    let made = generator.edge(&generator.largest().recipe, &mut cases.random(Edge::LARGEST));
    let possible = made.map_or(estimated_bytes(format), |input| input.len());
    let advice = match cases.has_rejected() {
        true => {
            "the validator rejected larger ones, so state its promises in the format, name a --generator, or give a longer --time"
        }
        false => "name a --generator, or give a longer --time",
    };
    (reached * LARGE_WITHIN < possible).then(|| format!(
        "no large input was reached, which is too little to tell whether the program is fast enough: the longest had {reached} bytes, and the format allows about {possible}; {advice}"
    ))
}

impl Hunt<'_> {
    fn is_over(&self) -> bool {
        let is_enough = |worst: &Costly| {
            worst.breaks_a_limit() && (worst.doubts.is_empty() || !self.wants_certainty)
        };
        Instant::now() >= self.deadline || lock(self.record).worst.as_ref().is_some_and(is_enough)
    }

    fn run_in_time(
        &self,
        samples: Vec<(String, Vec<u8>)>,
        counter: Option<&Contender>,
    ) -> Result<()> {
        self.session.builder.deadline.within(self.deadline, || self.run(samples, counter)).map(drop)
    }

    fn run(&self, samples: Vec<(String, Vec<u8>)>, counter: Option<&Contender>) -> Result<()> {
        let generators = self.session.generators.count();
        let Some((_, generator)) = &self.cases.derived else {
            for turn in (0..).take_while(|_| !self.is_over()) {
                self.try_generator(turn)?;
            }
            return Ok(());
        };
        let patterns = generator.patterns();
        // The samples need no validator, so there is a result even if that uses up the time.
        for (name, input) in samples.into_iter().take_while(|_| !self.is_over()) {
            self.try_input(input, None, |_| format!("the sample {name}"))?;
        }
        let plain = self.try_in_full(generator, &patterns[0])?;
        for turn in (0..GENERATOR_TURNS * generators).take_while(|_| !self.is_over()) {
            self.try_generator(turn)?;
        }
        if plain.is_none() && !self.is_over() {
            self.try_grown()?;
        }
        if self.is_over() {
            return Ok(());
        }
        let full_cells = plain.map_or(usize::MAX, |(bytes, _)| bytes);
        let scale = self.probe_scale(generator, &patterns[0], plain)?;
        let measured = counter.filter(|counter| self.counts_steps(generator, counter));
        self.evolve(generator, patterns, |pattern| {
            self.probe(generator, measured, pattern, &generator.scaled(pattern, scale, full_cells))
        })
    }

    /// Measures the patterns and then their offspring, and spends a third of the time at full size.
    fn evolve(
        &self,
        generator: &Generator,
        patterns: Vec<Edge>,
        probe: impl Fn(&Edge) -> Result<Option<Cost>> + Sync,
    ) -> Result<()> {
        let (jobs, started) = (self.session.progress.jobs, Instant::now());
        let constants = Dictionary::constants(&[&self.contender.program.source]);
        let (first_count, mut firsts) = (patterns.len(), patterns.into_iter());
        let (mut population, mut random) = (Population::default(), self.cases.random("patterns"));
        let (mut in_full, mut is_first) = (Duration::ZERO, true);
        while !self.is_over() {
            let offspring = || population.offspring(generator, &constants, &mut random);
            let batch: Vec<Edge> = firsts
                .by_ref()
                .chain(std::iter::from_fn(offspring))
                .take(BATCH.max(jobs))
                .collect();
            if batch.is_empty() {
                break;
            }
            for (cost, pattern) in parallel::map(jobs, &batch, &probe)?.into_iter().zip(batch) {
                // The first is the plain one, which has been tried at full size.
                let is_promoted = std::mem::take(&mut is_first);
                cost.into_iter()
                    .for_each(|cost| population.add(pattern.clone(), cost, is_promoted));
            }
            loop {
                let (began, has_room) = (Instant::now(), 3 * in_full < started.elapsed());
                let next = || {
                    population
                        .promote_leader()
                        .or_else(|| has_room.then(|| population.promote_next(first_count))?)
                };
                let promoted: Vec<Edge> = std::iter::from_fn(next).take(jobs).collect();
                if promoted.is_empty() || self.is_over() {
                    break;
                }
                parallel::map(jobs, &promoted, |pattern| self.try_in_full(generator, pattern))?;
                in_full += began.elapsed();
            }
        }
        Ok(())
    }

    fn make(&self, pattern: &Edge) -> Result<Option<Vec<u8>>> {
        interrupt::check()?;
        self.cases.make(&Planned::Edge(Box::new(pattern.clone())))
    }

    /// The input's length and the time that it took, if it could be made.
    fn try_in_full(
        &self,
        generator: &Generator,
        pattern: &Edge,
    ) -> Result<Option<(usize, Duration)>> {
        let Some(input) = self.make(pattern)? else { return Ok(None) };
        let bytes = input.len();
        let cpu =
            self.try_input(input, Some(pattern), |input| generator.describe(pattern, input))?;
        Ok(Some((bytes, cpu)))
    }

    fn try_generator(&self, turn: usize) -> Result<()> {
        let made =
            self.cases.external(turn, &mut self.cases.random(&format!("generator-{turn}")))?;
        if let Some(input) = made
            && self.cases.passes(&input)?
        {
            let name =
                self.session.generators.names(|at| at == turn % self.session.generators.count());
            self.try_input(input, None, |_| format!("from {}", name.unwrap_or_default()))?;
        }
        Ok(())
    }

    /// For a format whose largest inputs cannot be built, or are rejected.
    fn try_grown(&self) -> Result<()> {
        if let Some(input) =
            self.cases.make(&Planned::Grown("largest-grown".to_owned(), usize::MAX))?
        {
            self.try_input(input, None, |_| "a small valid input, grown".to_owned())?;
        }
        Ok(())
    }

    /// An ordinary run, which is the only kind that is reported.
    fn try_input(
        &self,
        input: Vec<u8>,
        pattern: Option<&Edge>,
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
        let (description, pattern) = (String::new(), pattern.cloned());
        let mut tried = Costly { input, outcome, doubts, description, pattern };
        (record.cpu, record.memory_kib) =
            (record.cpu.max(usage.cpu), record.memory_kib.max(usage.memory_kib));
        record.runs += 1;
        if record.worst.as_ref().is_none_or(|worst| tried.rank() > worst.rank()) {
            tried.description = describe(&tried.input);
            record.worst = Some(tried);
        }
        Ok(usage.cpu)
    }

    fn smallest(&self, generator: &Generator, contender: &Contender) -> Result<Option<Outcome>> {
        let input = self.make(&Edge {
            recipe: Recipe::uniform(Size::LEAST).within(2),
            ..generator.largest()
        })?;
        input.map(|input| self.session.judge.measure(Start::Cold, contender, &input)).transpose()
    }

    /// An older compiler builds the counter without complaint, and the program then crashes.
    fn counts_steps(&self, generator: &Generator, counter: &Contender) -> bool {
        self.smallest(generator, counter)
            .is_ok_and(|run| run.is_some_and(|run| steps(&run).is_some()))
    }

    fn probe_scale(
        &self,
        generator: &Generator,
        plain: &Edge,
        full: Option<(usize, Duration)>,
    ) -> Result<Share> {
        let start_up =
            self.smallest(generator, self.contender)?.map(|run| run.usage.cpu).unwrap_or_default();
        let is_cheap =
            |(bytes, cpu): (usize, Duration)| bytes <= PROBE_BYTES && cpu <= start_up + PROBE_TIME;
        let (mut scale, mut last) = (Share::WHOLE, full);
        for halvings in 1..=MOST_HALVINGS {
            if last.is_some_and(is_cheap) || self.is_over() {
                break;
            }
            scale = Share::of(1, 1 << halvings);
            let input =
                self.make(&generator.scaled(plain, scale, full.map_or(usize::MAX, |it| it.0)))?;
            let measure = |input: Vec<u8>| {
                let run = self.session.judge.measure(Start::Warm, self.contender, &input);
                run.map(|run| (input.len(), run.usage.cpu))
            };
            last = input.filter(|input| input.len() <= PROBE_BYTES).map(measure).transpose()?;
        }
        Ok(scale)
    }

    fn probe(
        &self,
        generator: &Generator,
        counter: Option<&Contender>,
        pattern: &Edge,
        scaled: &Edge,
    ) -> Result<Option<Cost>> {
        let made = if self.is_over() { None } else { self.make(scaled)? };
        let Some(input) = made else { return Ok(None) };
        let measured = counter.unwrap_or(self.contender);
        let outcome = self.session.judge.measure(Start::WarmUnconfirmed, measured, &input)?;
        self.session.progress.step();
        lock(self.record).probes += 1;
        let (usage, verdict) = (outcome.usage, outcome.ruling.verdict);
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            // The full size may be no worse, as with a table that has outgrown its collisions.
            self.try_in_full(generator, pattern)?;
            if !self.is_over() {
                self.try_input(input, Some(scaled), |input| generator.describe(scaled, input))?;
            }
        }
        // A run that did not end left no count. A step takes about two nanoseconds when counted.
        let steps = counter.map(|_| steps(&outcome).unwrap_or(usage.cpu.as_nanos() as u64 / 2));
        Ok(Some(Cost { steps, cpu: usage.cpu, memory_kib: usage.memory_kib }))
    }

    /// The pattern at doubling sizes, up to the first at which the program is stopped.
    fn growth(
        &self,
        generator: &Generator,
        pattern: &Edge,
        worst: &Costly,
    ) -> Result<Option<Growth>> {
        let readings = generator.dial_readings(&worst.input);
        let largest = readings.iter().enumerate().rev().max_by_key(|(_, (_, size))| *size);
        let Some((dial, (name, full_size))) = largest else { return Ok(None) };
        let start_up =
            self.smallest(generator, self.contender)?.map(|run| run.usage.cpu).unwrap_or_default();
        let point = |size: i128, Outcome { ruling, usage, .. }: &Outcome| Point {
            size,
            cpu: usage.cpu,
            memory_kib: usage.memory_kib,
            is_cut_short: ruling.verdict != Verdict::Accepted,
        };
        self.session.progress.begin("measuring growth", None);
        let mut points: Vec<Point> = Vec::new();
        for halvings in (1..=MOST_HALVINGS).rev() {
            let scaled = generator.scaled(pattern, Share::of(1, 1 << halvings), worst.input.len());
            let made = if Instant::now() < self.deadline {
                unless_late(self.make(&scaled))?
            } else {
                None
            };
            let Some(input) = made.flatten() else { continue };
            let size = generator.dial_readings(&input).get(dial).map_or(0, |&(_, size)| size);
            // Twice the size of a slow run would only use up the time limit.
            let is_slow =
                |last: &Point| last.is_cut_short || 3 * last.cpu > self.contender.allowance.time;
            if worst.breaks_a_limit() && points.len() > 1 && points.last().is_some_and(is_slow) {
                break;
            } else if size > points.last().map_or(0, |last| last.size) && size < *full_size {
                points.push(point(
                    size,
                    &self.session.judge.measure(Start::Cold, self.contender, &input)?,
                ));
            }
        }
        points.truncate(points.iter().take_while(|point| !point.is_cut_short).count() + 1);
        if points.last().is_some_and(|last| !last.is_cut_short) {
            points.push(point(*full_size, &worst.outcome));
        }
        Ok((points.len() > 1).then(|| Growth { name: name.clone(), points, start_up }))
    }
}

fn steps(outcome: &Outcome) -> Option<u64> {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    stderr.lines().next_back()?.strip_prefix("caseforge-steps ")?.parse().ok()
}

/// The reference's answer, if there is one and it can give it.
pub fn answer_if_any(session: &Session, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let reply = session
        .reference
        .exists()
        .then(|| crate::session::supply::explore::reply(session.reference.answer(input)));
    Ok(reply.transpose()?.and_then(|reply| {
        reply
            .inspect_err(|failure| session.progress.note(&format!("{failure} on this input too")))
            .ok()
    }))
}
