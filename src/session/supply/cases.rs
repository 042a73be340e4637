//! Every source of inputs that a problem has: samples, edge cases, random ones and generators.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::shape;
use crate::format::{Format, Setting, Var, VarId};
use crate::generate::{Edge, Generator, Recipe, Size};
use crate::input::{self, Input};
use crate::problem::plan::Subtask;
use crate::problem::store::Test;
use crate::process::interrupt;
use crate::random::Random;
use crate::session::Session;
use crate::session::deadline::{OutOfTime, unless_late};
use crate::session::stored::samples;

/// How often an edge case is drawn again when the extra validator rejects it.
const EDGE_TRIES: usize = 6;
/// How many small inputs are drawn in search of an accepted one to grow.
const START_TRIES: usize = 60;
/// The names and sizes of the grown inputs.
const GROWN: [(&str, usize); 6] = [
    ("largest-grown-1", usize::MAX),
    ("largest-grown-2", usize::MAX),
    ("largest-grown-3", usize::MAX),
    ("medium-grown", 2000),
    ("grown-1", 100),
    ("grown-2", 20),
];
const AIMED_TRIES: usize = 30;
/// Counts that multiply to more than this are nearly always held down by a bound on their sum.
const MOST_ESTIMATED_BYTES: i128 = 3_000_000;

/// How the size of the largest case is known, which decides how many others are as large.
#[derive(Clone, Copy)]
pub enum Largest {
    /// By making it at once.
    Measured,
    /// From the format, where the small cases must not wait for it.
    Estimated,
}

/// About how many bytes the largest input has, if each of its counts can be at its most.
pub fn estimated_bytes(format: &Format) -> usize {
    let system = &format.system;
    let bytes = |(id, var): (VarId, &Var)| {
        let widest = system.hull(id.slot()).abs().high.max(1);
        let width = if var.is_free_text() { widest } else { widest.ilog10().into() };
        let rows = format.path(var.table).map(|table| system.hull(system.length(table)).high);
        rows.fold(width.saturating_add(2), i128::saturating_mul).clamp(0, MOST_ESTIMATED_BYTES)
    };
    format.read_vars().map(bytes).sum::<i128>().min(MOST_ESTIMATED_BYTES) as usize
}

/// A case that is not left to chance.
pub enum Planned {
    Sample(String, Vec<u8>),
    Ready(String, Vec<u8>),
    Edge(Box<Edge>),
    /// A small accepted input, grown until no count is below this or nothing more is accepted.
    Grown(String, usize),
}

impl Planned {
    pub fn name(&self) -> &str {
        match self {
            Self::Sample(name, _) | Self::Ready(name, _) | Self::Grown(name, _) => name,
            Self::Edge(edge) => &edge.name,
        }
    }

    /// Roughly how many values it has, which is known before it is made.
    pub fn cells(&self) -> usize {
        match self {
            Self::Sample(..) => 0,
            Self::Ready(_, bytes) => bytes.len() / 2,
            Self::Edge(edge) => edge.cells,
            Self::Grown(_, most) => *most,
        }
    }

    /// Roughly how large it is. A sample counts as nothing, so that it comes first.
    pub fn bytes(&self) -> usize {
        match self {
            // Growing takes hundreds of runs of the validator, whatever the size.
            Self::Grown(..) => 600_000,
            Self::Edge(edge) if !self.is_largest() => edge.cells.max(1).saturating_mul(6),
            _ => self.cells().saturating_mul(2),
        }
    }

    pub fn is_largest(&self) -> bool {
        match self {
            Self::Sample(..) => false,
            Self::Ready(name, _) => name == Edge::LARGEST,
            Self::Edge(_) | Self::Grown(..) => self.name().starts_with(Edge::LARGEST),
        }
    }
}

pub struct Cases<'a> {
    session: &'a Session<'a>,
    /// The problem's format, perhaps narrowed, and the generator that works from it. Without
    /// them, only the problem's own generators make inputs.
    pub derived: Option<(&'a Format, Generator<'a>)>,
    pub seed: u64,
    /// How many inputs the extra validator has rejected.
    pub rejected: AtomicUsize,
    last_objection: std::sync::Mutex<String>,
}

/// The samples' names and inputs.
pub fn sample_inputs(session: &Session) -> Result<Vec<(String, Vec<u8>)>> {
    let input = |sample: Test| Ok((sample.name, sample.input.bytes()?.into_owned()));
    samples::verified(session)?.into_iter().map(input).collect()
}

/// The samples' values, for the generator to draw on.
pub fn parsed(format: Option<&Format>, samples: &[(String, Vec<u8>)]) -> Vec<Input> {
    samples.iter().filter_map(|(name, bytes)| input::read(format?, name, bytes).ok()).collect()
}

impl<'a> Cases<'a> {
    pub fn new(
        session: &'a Session<'a>,
        format: Option<&'a Format>,
        samples: &'a [Input],
        seed: u64,
    ) -> Self {
        Self {
            session,
            derived: format.map(|format| (format, Generator::new(format, samples))),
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

    /// Counts an objection to an input, and gives whether there was none.
    pub fn heeds(&self, objection: Option<String>) -> bool {
        let Some(objection) = objection else { return true };
        self.rejected.fetch_add(1, Relaxed);
        *crate::parallel::lock(&self.last_objection) = objection;
        false
    }

    /// If no input can be made at all, says why at once.
    pub fn ensure_some_input(&self, samples: &[(String, Vec<u8>)]) -> Result<()> {
        if samples.is_empty() && self.session.generators.count() == 0 {
            self.fresh(&Recipe::uniform(Size::up_to(3)), &mut self.random("probe"))?;
        }
        Ok(())
    }

    /// Has the reference answer a tiny input, to learn how long it takes to start.
    pub fn learn_reference_start(&self) -> Result<()> {
        let mut random = self.random("start");
        for _ in (0..EDGE_TRIES).filter(|_| self.session.reference.may_start_slowly()) {
            let tiny = match &self.derived {
                Some((_, generator)) => {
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

    /// The problem's own edge cases that fit the format; if it lacks any, the format's as well.
    pub fn edges(&self, largest_is: Largest) -> Result<Vec<Planned>> {
        let Some((format, generator)) = &self.derived else { return Ok(Vec::new()) };
        let own =
            self.session.problem.builtin.map(|builtin| builtin.edge_cases()).unwrap_or_default();
        let fitting = own.iter().filter(|(_, bytes)| input::is_valid(format, bytes));
        let mut planned: Vec<Planned> =
            fitting.map(|(name, bytes)| Planned::Ready(name.clone(), bytes.clone())).collect();
        if own.is_empty() || planned.len() < own.len() / 2 {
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
            largest.cells = size / 2;
            let largest = match bytes {
                Some(bytes) if self.passes(&bytes)? => Planned::Ready(largest.name, bytes),
                _ => Planned::Edge(Box::new(largest)),
            };
            let grown =
                GROWN.iter().filter(|_| may_be_refused && matches!(largest, Planned::Edge(_)));
            let grown: Vec<Planned> =
                grown.map(|&(name, most)| Planned::Grown(name.to_owned(), most)).collect();
            let mut edges =
                generator.edges(size).into_iter().map(|edge| Planned::Edge(Box::new(edge)));
            // Of two equal inputs the first keeps its name, and "smallest" says more.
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
            Planned::Sample(_, bytes) | Planned::Ready(_, bytes) => {
                return Ok(passes(bytes)?.then(|| bytes.clone()));
            }
            Planned::Grown(name, most) => return self.grown(name, *most, passes),
            Planned::Edge(edge) => edge,
        };
        let Some((_, generator)) = &self.derived else { return Ok(None) };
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
        let Some((_, generator)) = &self.derived else { return Ok(None) };
        let mut random = self.random(name);
        for tries in 0..START_TRIES {
            let recipe = Recipe::varied(Size::up_to(2 + (8 >> (tries / 8))), &mut random);
            if let Some(start) = generator.edge(&recipe, &mut random)
                && passes(&start)?
            {
                // When the time is up, what has grown so far is still worth a run.
                let accepts = |bytes: &[u8]| {
                    interrupt::check()?;
                    anyhow::Ok(unless_late(passes(bytes))?.unwrap_or(false))
                };
                return generator
                    .grow(start, most, &Recipe::uniform(recipe.size), &mut random, accepts)
                    .map(Some);
            }
        }
        Ok(None)
    }

    /// A random input that fits the format: one of the problem's own aimed cases if it has such.
    pub fn fresh(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>> {
        let (format, generator) = self.derived.as_ref().context("there is no format")?;
        let aimed = self.session.problem.builtin.and_then(|builtin| {
            let mut tries =
                std::iter::repeat_with(|| builtin.random_case(format, random)).take(AIMED_TRIES);
            tries.find(|bytes| input::is_valid(format, bytes))
        });
        aimed.map_or_else(|| Ok(generator.random(recipe, random)?), Ok)
    }

    /// What the `turn`th of the problem's generators prints, unless settings rule it out.
    pub fn external(&self, turn: usize, random: &mut Random) -> Result<Option<Vec<u8>>> {
        let generators = &self.session.generators;
        let bytes = generators.run(turn % generators.count(), random.below(1 << 31))?;
        Ok(self.admits(&bytes).then_some(bytes))
    }

    pub fn admits(&self, input: &[u8]) -> bool {
        admits(self.session, self.derived.as_ref().map(|(format, _)| *format), input)
    }
}

/// Whether a valid input from elsewhere is within the format that inputs are being made from. An
/// inferred shape rules nothing out.
pub fn admits(session: &Session, format: Option<&Format>, input: &[u8]) -> bool {
    session.problem.infers_shape || format.is_none_or(|format| input::is_valid(format, input))
}

/// The part of a problem's inputs that a job keeps to.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub settings: &'a [Setting],
    /// With none, the one that the command line names, if any.
    pub subtask: Option<&'a Subtask>,
}

/// [`format_for_inputs`] for a search of so much time, of which inferring a shape may take half.
pub fn format_for_search(
    session: &Session,
    scope: Scope,
    time: Duration,
) -> Result<Option<Format>> {
    let end = Instant::now() + time / 2;
    let format = session.builder.deadline.within(end, || format_for_inputs(session, scope))?;
    format.ok_or(OutOfTime).context("the shape of the input was not inferred; give a longer --time")
}

/// The format to make inputs from, narrowed. A problem with generators of its own needs none.
pub fn format_for_inputs(session: &Session, scope: Scope) -> Result<Option<Format>> {
    let problem = session.problem;
    let subtask = scope.subtask.or(problem.focus());
    ensure!(
        subtask.is_none_or(|subtask| subtask.listed.is_none()),
        "a package's group is a list of tests, so no new input can be kept to it; leave out --subtask"
    );
    let format = match (subtask.and_then(|subtask| subtask.format.as_ref()), scope.settings) {
        (Some(format), _) => format,
        (None, [])
            if !problem.generators.is_empty() && shape::format_if_any(session)?.is_none() =>
        {
            return Ok(None);
        }
        (None, []) => shape::format_for(session, "making inputs without a --generator")?,
        _ => problem.format_for("--set")?,
    };
    Ok(Some(format.narrowed(scope.settings)?))
}
