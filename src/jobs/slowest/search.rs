//! The search for a costly case. Cases are probed at a small size, where runs are cheap, and those
//! that stand out are tried at the limits.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::runner::{Runner, reported_steps, steps};
use crate::generate::edit::Dictionary;
use crate::generate::{EdgeCase, Generator, Share};
use crate::judge::{Contender, Outcome, Start, Verdict};
use crate::parallel;
use crate::search::tuning::{
    FULL_SIZE_PART, MOST_PROBE_HALVINGS, PROBE_BATCH, PROBE_BYTES, PROBE_TIME, PROBING_QUARTERS,
    PROBING_QUARTERS_WHILE_CASES_WAIT, SLOWEST_GENERATOR_SEEDS,
};
use crate::search::{Cost, CostCorpus};
use crate::session::supply::cases::NamedInput;
use crate::session::supply::planned::Planned;

impl Runner<'_> {
    /// `counter` is the program built to count its steps, if it can be.
    pub fn search(&self, samples: Vec<NamedInput>, counter: Option<&Contender>) -> Result<()> {
        self.session.builder.deadline.within(self.deadline, || self.run(samples, counter)).map(drop)
    }

    fn run(&self, samples: Vec<NamedInput>, counter: Option<&Contender>) -> Result<()> {
        let generators = self.session.generators.count();
        let Some(generator) = &self.cases.generator else {
            for turn in (0..).take_while(|_| !self.is_over()) {
                self.try_generator(turn)?;
            }
            return Ok(());
        };
        let cases = generator.costly_cases();
        // The samples need no validator, so there is a result even if that uses up the time.
        for (name, input) in samples.into_iter().take_while(|_| !self.is_over()) {
            self.try_input(input, None, |_| format!("the sample {name}"))?;
        }
        let plain = self.try_in_full(generator, &cases[0])?;
        for turn in (0..SLOWEST_GENERATOR_SEEDS * generators).take_while(|_| !self.is_over()) {
            self.try_generator(turn)?;
        }
        if plain.is_none() && !self.is_over() {
            self.try_grown()?;
        }
        if self.is_over() {
            return Ok(());
        }
        let full_cells = plain.map_or(usize::MAX, |(bytes, _)| bytes);
        let scale = self.probe_scale(generator, &cases[0], plain)?;
        let counter = counter.filter(|counter| self.counts_steps(generator, counter));
        // An interpreter's steps leave out too much, such as a search of a list, to rank large inputs.
        let language = self.contender.program.language.as_ref();
        let measured = counter.filter(|_| language.is_some_and(|it| it.counting().is_some()));
        self.evolve(generator, cases, |case| {
            self.probe(generator, measured, case, &generator.scaled(case, scale, full_cells))
        })?;
        self.climb(generator, counter)
    }

    /// Probes the cases and then mutations of them, and tries the costliest at full size. It leaves
    /// a part of the time for climbing.
    fn evolve(
        &self,
        generator: &Generator,
        cases: Vec<EdgeCase>,
        probe: impl Fn(&EdgeCase) -> Result<Option<Cost>> + Sync,
    ) -> Result<()> {
        let (jobs, started) = (self.session.progress.jobs, Instant::now());
        let constants = Dictionary::constants(&[&self.contender.program.source]);
        let (first_count, mut firsts) = (cases.len(), cases.into_iter());
        let (mut corpus, mut random) = (CostCorpus::default(), self.cases.random("patterns"));
        let (mut in_full, mut number) = (Duration::ZERO, 0);
        let quarter = self.deadline.saturating_duration_since(started) / 4;
        while !self.is_over() {
            let quarters = match corpus.has_promoted(first_count) {
                true => PROBING_QUARTERS,
                false => PROBING_QUARTERS_WHILE_CASES_WAIT,
            };
            if started.elapsed() >= quarter * quarters {
                break;
            }
            let mutations =
                std::iter::from_fn(|| corpus.mutation(generator, &constants, &mut random));
            let batch: Vec<(Option<usize>, EdgeCase)> = (firsts.by_ref().map(|case| (None, case)))
                .chain(mutations.map(|(parent, case)| (Some(parent), case)))
                .take(PROBE_BATCH.max(jobs))
                .collect();
            if batch.is_empty() {
                break;
            }
            let costs = parallel::map(jobs, &batch, |(_, case)| probe(case))?;
            for (cost, (parent, case)) in costs.into_iter().zip(batch) {
                number += 1;
                log::trace!(
                    "probe {number}: {} ({}); {}",
                    parent
                        .map_or(case.name.clone(), |parent| format!("mutation of probe {parent}")),
                    generator.traits(&case).join("; "),
                    cost.map_or("not run".to_owned(), |cost| cost.to_string())
                );
                if let Some(cost) = cost {
                    // The first is the plain one, which has been tried at full size.
                    corpus.add(number, case, cost, number == 1);
                }
            }
            loop {
                let (began, has_room) =
                    (Instant::now(), FULL_SIZE_PART * in_full < started.elapsed());
                let next = || {
                    corpus
                        .promote_costliest()
                        .or_else(|| has_room.then(|| corpus.promote_next(first_count))?)
                };
                let promoted: Vec<EdgeCase> = std::iter::from_fn(next).take(jobs).collect();
                if promoted.is_empty() || self.is_over() {
                    break;
                }
                parallel::map(jobs, &promoted, |case| self.try_in_full(generator, case))?;
                in_full += began.elapsed();
            }
        }
        Ok(())
    }

    /// The input's length and the time that it took, if it could be made.
    fn try_in_full(
        &self,
        generator: &Generator,
        case: &EdgeCase,
    ) -> Result<Option<(usize, Duration)>> {
        let Some(input) = self.make(case)? else { return Ok(None) };
        let bytes = input.len();
        let cpu = self.try_input(input, Some(case), |input| generator.describe(case, input))?;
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
        if let Some(input) = self.cases.make(&Planned::Grown("largest-grown", usize::MAX))? {
            self.try_input(input, None, |_| "a small valid input, grown".to_owned())?;
        }
        Ok(())
    }

    /// Whether the build that counts steps works. It may compile and then crash, as with an older
    /// compiler.
    fn counts_steps(&self, generator: &Generator, counter: &Contender) -> bool {
        let counts = |run: Outcome| {
            run.ruling.verdict == Verdict::Accepted && reported_steps(&run).is_some()
        };
        self.smallest(generator, counter).is_ok_and(|run| run.is_some_and(counts))
    }

    /// The part of the full size at which probes are cheap. `full` is the plain case's length and
    /// time at full size.
    fn probe_scale(
        &self,
        generator: &Generator,
        plain: &EdgeCase,
        full: Option<(usize, Duration)>,
    ) -> Result<Share> {
        let start_up = self.start_up(generator)?;
        let is_cheap =
            |(bytes, cpu): (usize, Duration)| bytes <= PROBE_BYTES && cpu <= start_up + PROBE_TIME;
        let (mut scale, mut last) = (Share::WHOLE, full);
        for halvings in 1..=MOST_PROBE_HALVINGS {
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
        case: &EdgeCase,
        scaled: &EdgeCase,
    ) -> Result<Option<Cost>> {
        let made = if self.is_over() { None } else { self.make(scaled)? };
        let Some(input) = made else { return Ok(None) };
        let measured = counter.unwrap_or(self.contender);
        let outcome = self.probe_input(measured, &input)?;
        let (usage, verdict) = (outcome.usage, outcome.ruling.verdict);
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            // Report the small input too: at full size a hash table may outgrow its collisions.
            self.try_in_full(generator, case)?;
            if !self.is_over() {
                self.try_input(input, Some(scaled), |input| generator.describe(scaled, input))?;
            }
        }
        let steps = counter.map(|_| steps(&outcome));
        Ok(Some(Cost { steps, cpu: usage.cpu, memory_kib: usage.memory_kib }))
    }
}
