//! Every source of inputs that a problem has: samples, edge cases, random ones and generators.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::Session;
use super::test_set::tidy_answer;
use crate::format::Format;
use crate::generate::{Edge, Generator, Recipe};
use crate::input::{self, Input};
use crate::judge::Verdict;
use crate::problem::Sample;
use crate::process::Confinement;
use crate::random::Random;

/// How often an edge case is drawn again when the extra validator rejects it.
const EDGE_TRIES: usize = 6;
const AIMED_TRIES: usize = 30;

/// A case that is not left to chance.
pub(super) enum Planned {
    Ready(String, Vec<u8>),
    Edge(Box<Edge>),
}

impl Planned {
    pub fn name(&self) -> &str {
        match self {
            Self::Ready(name, _) => name,
            Self::Edge(edge) => &edge.name,
        }
    }

    /// Roughly how many values it has, which is known before it is made.
    pub fn cells(&self) -> usize {
        match self {
            Self::Ready(_, bytes) => bytes.len() / 2,
            Self::Edge(edge) => edge.cells,
        }
    }

    pub fn is_largest(&self) -> bool {
        match self {
            Self::Ready(name, _) => name == Edge::LARGEST,
            Self::Edge(edge) => edge.name.starts_with(Edge::LARGEST),
        }
    }
}

pub(super) struct Cases<'a> {
    session: &'a Session<'a>,
    /// The problem's format, perhaps narrowed.
    format: &'a Format,
    pub generator: Generator<'a>,
    seed: u64,
    /// How many inputs the extra validator has rejected.
    pub rejected: AtomicUsize,
    last_objection: std::sync::Mutex<String>,
}

impl Session<'_> {
    /// The samples in their clean form. One that is invalid makes the problem broken; but files
    /// that merely lie beside a bare format are passed over, and their answers are not trusted.
    pub(super) fn samples(&self) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for Sample { name, origin, input, answer } in self.problem.samples()? {
            match (self.clean_input(&origin, input)?, self.problem.folder.is_some()) {
                (Ok(input), is_own) => {
                    let answer = answer
                        .filter(|_| is_own)
                        .map(|answer| tidy_answer(answer, self.problem.compare));
                    samples.push(Sample { name, origin, input, answer });
                }
                (Err(invalid), true) => {
                    return Err(invalid.note("a sample must be a valid input").into());
                }
                (Err(_), false) => {}
            }
        }
        Ok(samples)
    }

    /// A reference that gets a sample wrong would make every other answer suspect.
    pub(super) fn try_reference(&self, samples: &[Sample]) -> Result<()> {
        for Sample { origin, input, answer, .. } in samples.iter().filter(|_| self.has_reference())
        {
            let Some(answer) = answer else { continue };
            let ruling = self.referee()?.rule(self.pool, input, answer, &self.answer(input)?)?;
            anyhow::ensure!(
                matches!(ruling.verdict, Verdict::Accepted | Verdict::PresentationError),
                "the reference fails the sample {origin}: {}; correct the one that is wrong",
                ruling.reason
            );
        }
        Ok(())
    }
}

/// The samples' values, for the generator to draw on.
pub(super) fn parsed(format: &Format, samples: &[Sample]) -> Vec<Input> {
    samples
        .iter()
        .filter_map(|sample| input::read(format, &sample.origin, &sample.input).ok())
        .collect()
}

impl<'a> Cases<'a> {
    pub fn new(
        session: &'a Session<'a>,
        format: &'a Format,
        samples: &'a [Input],
        seed: u64,
    ) -> Self {
        Self {
            session,
            format,
            generator: Generator::new(format, samples),
            seed,
            rejected: AtomicUsize::new(0),
            last_objection: Default::default(),
        }
    }

    pub fn random(&self, name: &str) -> Random {
        Random::new(self.seed, name)
    }

    /// Whether the extra validator accepts an input.
    pub fn passes(&self, input: &[u8]) -> Result<bool> {
        let Some(objection) = self.session.objection(input)? else { return Ok(true) };
        self.rejected.fetch_add(1, Relaxed);
        *crate::parallel::lock(&self.last_objection) = objection;
        Ok(false)
    }

    /// The error for a problem whose extra validator has let nothing through.
    pub fn all_rejected(&self) -> anyhow::Error {
        let objection = crate::parallel::lock(&self.last_objection);
        anyhow::anyhow!(
            "all {} generated inputs were rejected (of the last, {objection}); tighten the format, or name a generator in problem.toml",
            self.rejected.load(Relaxed)
        )
    }

    /// The problem's own edge cases that fit the format; if it lacks any, the format's as well.
    pub fn edges(&self) -> Vec<Planned> {
        let own =
            self.session.problem.builtin.map(|builtin| builtin.edge_cases()).unwrap_or_default();
        let fitting = own.iter().filter(|(_, bytes)| input::is_valid(self.format, bytes));
        let mut planned: Vec<Planned> =
            fitting.map(|(name, bytes)| Planned::Ready(name.clone(), bytes.clone())).collect();
        if own.is_empty() || planned.len() < own.len() / 2 {
            let largest = self.generator.largest();
            let bytes = self.generator.edge(&largest.recipe, &mut self.random(&largest.name));
            let size = bytes.as_ref().map_or(0, Vec::len);
            let largest = match bytes {
                Some(bytes) if self.session.problem.validator.is_none() => {
                    Planned::Ready(largest.name, bytes)
                }
                _ => Planned::Edge(Box::new(largest)),
            };
            let mut edges =
                self.generator.edges(size).into_iter().map(|edge| Planned::Edge(Box::new(edge)));
            // Of two equal inputs the first keeps its name, and "smallest" says more.
            planned.extend(edges.next().into_iter().chain([largest]).chain(edges));
        }
        planned
    }

    /// A valid input as planned, if there is one.
    pub fn make(&self, planned: &Planned) -> Result<Option<Vec<u8>>> {
        let edge = match planned {
            Planned::Ready(_, bytes) => return Ok(self.passes(bytes)?.then(|| bytes.clone())),
            Planned::Edge(edge) => edge,
        };
        let (mut random, mut rejected) = (self.random(&edge.name), None);
        for _ in 0..EDGE_TRIES {
            match self.generator.edge(&edge.recipe, &mut random) {
                Some(bytes) if rejected.as_ref() == Some(&bytes) => break,
                Some(bytes) if !self.passes(&bytes)? => rejected = Some(bytes),
                made => return Ok(made),
            }
        }
        Ok(None)
    }

    /// A random input that fits the format: one of the problem's own aimed cases if it has such.
    pub fn fresh(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>> {
        let aimed = self.session.problem.builtin.and_then(|builtin| {
            let mut tries = std::iter::repeat_with(|| builtin.random_case(self.format, random))
                .take(AIMED_TRIES);
            tries.find(|bytes| input::is_valid(self.format, bytes))
        });
        aimed.map_or_else(|| Ok(self.generator.random(recipe, random)?), Ok)
    }

    /// What the `turn`th of the problem's generators prints, unless settings rule it out.
    pub fn external(&self, turn: usize, random: &mut Random) -> Result<Option<Vec<u8>>> {
        let generators = self.session.generators()?;
        let (tool, seed) = (&generators[turn % generators.len()], random.below(1 << 31));
        let run = tool.run(
            self.session.pool,
            &[OsString::from(seed.to_string())],
            &[],
            Confinement::None,
        )?;
        let origin = format!("the output of `{} {seed}`", tool.program.label);
        let printed = tool.output(run, &[]).with_context(|| format!("with the seed {seed}"))?;
        let bytes = input::clean(&self.session.problem.format, &origin, printed)
            .map_err(|invalid| invalid.note("a generator must print valid inputs"))?;
        Ok(input::is_valid(self.format, &bytes).then_some(bytes))
    }
}
