//! Every source of inputs that a problem has: samples, edge cases, random ones and generators.

use std::iter::repeat_n;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::planned::{Planned, estimated_bytes};
use super::scope::admits;
use crate::format::Format;
use crate::generate::{CaseKind, Generator, Recipe, Size};
use crate::input;
use crate::problem::store::Test;
use crate::process::interrupt;
use crate::random::Random;
use crate::search::tuning::{
    BUILT_IN_EDGES_PART, BUILT_IN_TRIES, BYTES_PER_CELL, EDGE_TRIES, GROWN, GROWTH_START_COUNTS,
};
use crate::session::Session;
use crate::session::deadline::unless_late;
use crate::session::stored::samples;

pub type NamedInput = (String, Vec<u8>);

/// How the size of the largest case is known, which decides how many others are as large.
#[derive(Clone, Copy)]
pub enum Largest {
    /// By making it at once.
    Measured,
    /// From the format, where the small cases must not wait for it.
    Estimated,
}

pub struct Cases<'a> {
    session: &'a Session<'a>,
    /// It works from the problem's format, perhaps narrowed. Without a format, only the problem's
    /// own generators make inputs.
    pub generator: Option<Generator<'a>>,
    pub seed: u64,
    /// How many inputs the extra validator has rejected.
    pub rejected: AtomicUsize,
    last_objection: std::sync::Mutex<String>,
}

/// The samples' names and inputs.
pub fn sample_inputs(session: &Session) -> Result<Vec<NamedInput>> {
    let input = |sample: Test| Ok((sample.name().to_owned(), sample.input.bytes()?.into_owned()));
    samples::verified(session)?.into_iter().map(input).collect()
}

impl<'a> Cases<'a> {
    pub fn new(
        session: &'a Session<'a>,
        format: Option<&'a Format>,
        samples: &[NamedInput],
        seed: u64,
    ) -> Self {
        let generator = |format| {
            let values = samples.iter().filter_map(|(name, it)| input::read(format, name, it).ok());
            Generator::new(format, &Vec::from_iter(values))
        };
        Self {
            session,
            generator: format.map(generator),
            seed,
            rejected: AtomicUsize::new(0),
            last_objection: Default::default(),
        }
    }

    pub fn random(&self, name: &str) -> Random {
        Random::new(self.seed, name)
    }

    /// Whether the extra validator accepts an input, and its answer is as the format promises.
    pub fn passes(&self, input: &[u8]) -> Result<bool> {
        Ok(self.heeds(self.session.validator.objection(input)?))
    }

    /// Whether there is no objection to an input. If there is one, it counts as a rejection.
    pub fn heeds(&self, objection: Option<String>) -> bool {
        let Some(objection) = objection else { return true };
        self.rejected.fetch_add(1, Relaxed);
        *crate::parallel::lock(&self.last_objection) = objection;
        false
    }

    /// If no input can be made at all, says why at once.
    pub fn ensure_some_input(&self) -> Result<()> {
        self.fresh(&Recipe::uniform(Size::up_to(3)), &mut self.random("probe")).map(drop)
    }

    /// Has the reference answer a tiny input, to learn how long it takes to start.
    pub fn learn_reference_start(&self) -> Result<()> {
        let mut random = self.random("start");
        for _ in (0..EDGE_TRIES).filter(|_| self.session.reference.may_start_slowly()) {
            let tiny = match &self.generator {
                Some(generator) => {
                    generator.edge(&Recipe::uniform(Size::LEAST).within(2), &mut random)
                }
                None => self.external(0, &mut random)?,
            };
            if let Some(tiny) = tiny
                && self.session.validator.refusal(&tiny)?.is_none()
            {
                return self.session.reference.learn_start(&tiny);
            }
        }
        Ok(())
    }

    pub fn has_rejected(&self) -> bool {
        self.rejected.load(Relaxed) > 0
    }

    /// The error for a problem whose extra validator has let nothing through.
    pub fn all_rejected(&self) -> anyhow::Error {
        let objection = crate::parallel::lock(&self.last_objection);
        anyhow::anyhow!(
            "all {} generated inputs were rejected (of the last, {objection}); tighten the format, or name a generator in problem.toml",
            self.rejected.load(Relaxed)
        )
    }

    /// The built-in problem's edge cases that fit the format. If too few of them do, or the problem
    /// is another, the edge cases that are made from the format follow.
    pub fn edges(&self, largest_is: Largest) -> Result<Vec<Planned>> {
        let Some(generator @ Generator { format, .. }) = &self.generator else {
            return Ok(Vec::new());
        };
        let own =
            self.session.problem.builtin.map(|builtin| builtin.edge_cases()).unwrap_or_default();
        let fitting = own.iter().filter(|(_, bytes)| input::is_valid(format, bytes));
        let mut planned: Vec<Planned> = fitting
            .map(|(name, bytes)| Planned::Ready(name.clone(), CaseKind::OTHER, bytes.clone()))
            .collect();
        if own.is_empty() || planned.len() < own.len() / BUILT_IN_EDGES_PART {
            let mut largest = generator.largest();
            let (bytes, size, may_be_refused) = match largest_is {
                Largest::Measured => {
                    let bytes = generator.edge(&largest.recipe, &mut self.random(&largest.name));
                    let size = bytes.as_ref().map_or(0, Vec::len);
                    (bytes, size, true)
                }
                Largest::Estimated => {
                    (None, estimated_bytes(format), self.session.validator.goes_beyond_format())
                }
            };
            largest.cells = size / BYTES_PER_CELL;
            let largest = match bytes {
                Some(bytes) if self.passes(&bytes)? => {
                    Planned::Ready(largest.name, largest.kind, bytes)
                }
                _ => largest.into(),
            };
            let grown =
                GROWN.iter().filter(|_| may_be_refused && matches!(largest, Planned::Recipe(_)));
            let grown: Vec<Planned> =
                grown.map(|&(name, most)| Planned::Grown(name, most)).collect();
            let mut edges = generator.edges(size).into_iter().map(Planned::from);
            // "smallest" goes first, since of two equal inputs the first one keeps its name.
            planned.extend(edges.next().into_iter().chain([largest]).chain(edges).chain(grown));
        }
        Ok(planned)
    }

    /// A valid input as planned, if there is one.
    pub fn make(&self, planned: &Planned) -> Result<Option<Vec<u8>>> {
        self.make_with(planned, usize::MAX, |input| self.passes(input))
    }

    /// The same with another test in the place of [`Self::passes`]. The result is the last input
    /// that passed it. An edge case is given up once its rejected draws have `most_rejected` bytes.
    pub fn make_with(
        &self,
        planned: &Planned,
        most_rejected: usize,
        mut passes: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Option<Vec<u8>>> {
        let edge = match planned {
            Planned::Sample(_, bytes) | Planned::Ready(.., bytes) => {
                return Ok(passes(bytes)?.then(|| bytes.clone()));
            }
            Planned::Grown(name, most) => return self.grown(name, *most, passes),
            Planned::Recipe(edge) => edge,
        };
        let Some(generator) = &self.generator else { return Ok(None) };
        let (mut random, mut rejected, mut wasted) = (self.random(&edge.name), None, 0);
        for rejections in 0..EDGE_TRIES {
            match generator.edge(&edge.recipe.calmed(rejections), &mut random) {
                Some(bytes) if rejected.as_ref() == Some(&bytes) => {}
                Some(bytes) if !passes(&bytes)? => rejected = Some(bytes),
                made => return Ok(made),
            }
            wasted += rejected.as_ref().map_or(0, Vec::len);
            if wasted >= most_rejected {
                break;
            }
        }
        Ok(None)
    }

    fn grown(
        &self,
        name: &str,
        most: usize,
        mut passes: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Option<Vec<u8>>> {
        let Some(generator) = &self.generator else { return Ok(None) };
        let mut random = self.random(name);
        let counts = GROWTH_START_COUNTS.into_iter().flat_map(|(tries, it)| repeat_n(it, tries));
        for count in counts {
            let recipe = Recipe::varied(Size::up_to(count), &mut random);
            if let Some(start) = generator.edge(&recipe, &mut random)
                && passes(&start)?
            {
                // When the time is up, what has grown so far is still worth a run.
                let accepts = |bytes: &[u8]| {
                    interrupt::check()?;
                    anyhow::Ok(unless_late(passes(bytes))?.unwrap_or(false))
                };
                let (recipe, deadline) =
                    (Recipe::uniform(recipe.size), &self.session.builder.deadline);
                let is_late = || deadline.has_passed();
                return generator
                    .grow(start, most, &recipe, &mut random, accepts, is_late)
                    .map(Some);
            }
        }
        Ok(None)
    }

    /// A random input that fits the format: one of the built-in problem's own if that has such.
    pub fn fresh(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>> {
        let generator = self.generator.as_ref().context("there is no format")?;
        self.built_in(random).map_or_else(|| Ok(generator.random(recipe, random)?), Ok)
    }

    fn built_in(&self, random: &mut Random) -> Option<Vec<u8>> {
        let (builtin, format) = (self.session.problem.builtin?, self.generator.as_ref()?.format);
        let mut tries = (0..BUILT_IN_TRIES).map(|_| builtin.random_case(format, random));
        tries.find(|bytes| input::is_valid(format, bytes))
    }

    /// How many sources of random inputs the problem has of its own: programs, and a built-in one.
    pub fn own_sources(&self) -> usize {
        self.session.generators.count() + usize::from(self.session.problem.builtin.is_some())
    }

    /// An input from the one of those sources whose `turn` it is.
    pub fn own(&self, turn: usize, random: &mut Random) -> Result<Option<Vec<u8>>> {
        match turn % self.own_sources() {
            at if at < self.session.generators.count() => self.external(at, random),
            _ => Ok(self.built_in(random)),
        }
    }

    /// What the `turn`th of the problem's generators prints, unless settings rule it out.
    pub fn external(&self, turn: usize, random: &mut Random) -> Result<Option<Vec<u8>>> {
        let generators = &self.session.generators;
        let bytes = generators.run(turn % generators.count(), random.below(1 << 31))?;
        Ok(self.admits(&bytes).then_some(bytes))
    }

    pub fn admits(&self, input: &[u8]) -> bool {
        admits(self.session, self.generator.as_ref().map(|it| it.format), input)
    }
}
