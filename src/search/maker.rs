//! The part of the search that any thread may do: making an input, and reading its answer.

use std::fmt;
use std::sync::Arc;

use super::boundary::{self, Bracket};
use super::corpus::Entry;
use super::feedback::Observation;
use super::length::Length;
use super::mutation::{self, Mutation};
use super::proposal::{Origin, Proposal};
use super::residue::Secant;
use super::size_class::SizeClass;
use super::terms;
use super::tuning::{
    FILLER_COUNT, FILLER_WINDOW, FORWARD_REPAIR_ODDS, FreshStyle, MOST_SINGLES, MUTATION_TRIES,
    OVERFLOWING_COUNTS, OVERFLOWING_TERSE_COUNTS, OVERSHOOT, PACK_FRESH_ODDS, RESTYLE_ODDS,
    SAMPLE_VALUES_ODDS, TERSE_BELOW, WANTED_RESIDUES,
};
use crate::construct::{Dimension, Flow, Valid};
use crate::format::{Format, ROOT};
use crate::generate::edit::{Dictionary, Edit, Limits};
use crate::generate::{Generator, Recipe, Series, Size};
use crate::input::{self, Input};
use crate::random::Random;

pub struct Maker<'a> {
    pub(super) format: &'a Format,
    pub(super) generator: &'a Generator<'a>,
    pub(super) dictionary: Dictionary,
    dimensions: Vec<Dimension>,
    pub(super) series: Option<Series>,
}

/// A repaired input, and the names of the mutators that changed it.
type Edited = (Valid, Vec<&'static str>);

/// A valid input, and the names of the mutators that went into it.
pub struct Made {
    pub input: Vec<u8>,
    pub mutators: Vec<&'static str>,
}

impl From<Vec<u8>> for Made {
    fn from(input: Vec<u8>) -> Self {
        Self { input, mutators: Vec::new() }
    }
}

/// An input that has been answered, as the search learns from it.
pub struct Answered {
    pub(super) whole: Arc<Entry>,
    /// Each of its cases as an input by itself, where each has one line of the answer.
    pub(super) singles: Vec<Arc<Entry>>,
}

impl Answered {
    pub fn input(&self) -> &[u8] {
        &self.whole.input
    }

    pub fn observation(&self) -> &Observation {
        &self.whole.observation
    }
}

impl fmt::Display for Answered {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.whole.fmt(f)
    }
}

impl<'a> Maker<'a> {
    pub fn new(generator: &'a Generator<'a>, dictionary: Dictionary) -> Self {
        let format = generator.format;
        let (dimensions, series) = (Dimension::all(format), Series::of(format));
        Self { format, generator, dictionary, dimensions, series }
    }

    /// `None` if no valid input results, and for planned and generator cases, which the caller
    /// makes.
    pub fn make(&self, proposal: &Proposal, random: &mut Random) -> Option<Made> {
        let class = proposal.size_class;
        let (valid, mutators) = match &proposal.origin {
            Origin::Planned(_) | Origin::Generator(_) => return None,
            Origin::Tiniest(bytes) => return Some(bytes.clone().into()),
            Origin::Fresh => return self.fresh(class, random),
            Origin::Opening(recipe) => {
                return Some(self.generator.random(recipe, random).ok()?.into());
            }
            Origin::Mutation(parent) => self.mutated(parent, class, random, mutation::mutate)?,
            Origin::Climb(parent) => self.mutated(parent, class, random, mutation::climb)?,
            Origin::Enlarged(parent) => self.child(parent, class, random, mutation::enlarge)?,
            Origin::Scaled(parent) => self.child(parent, class, random, mutation::scale)?,
            Origin::Magnified(parent) => self.child(parent, class, random, mutation::magnify)?,
            Origin::Pack { source, parents } => (self.pack(parents, *source, random)?, Vec::new()),
            Origin::Midpoint(bracket) => (self.midpoint(bracket, random)?, Vec::new()),
            Origin::Residue(secant) => (self.residue(secant, class, random)?, Vec::new()),
            Origin::Probe(base, row) => {
                return terms::probe(self.format, &base.input, *row, random).map(Made::from);
            }
            Origin::Sum(terms, wanted) => {
                (self.repair(terms.solve(self.format, *wanted)?, class, random)?, Vec::new())
            }
        };
        Some(Made { input: valid.bytes, mutators })
    }

    /// Whether a test case is several numbers, and has no rows.
    pub(super) fn has_only_numbers(&self) -> bool {
        let home = self.series.map_or(ROOT, |series| series.table);
        let own = || self.format.read_vars().filter(|(_, var)| self.format.within(var.table, home));
        own().count() > 1 && own().all(|(_, var)| var.table == home && !var.is_free_text())
    }

    fn recipe(&self, class: SizeClass, random: &mut Random) -> Recipe {
        let tuning = class.tuning();
        let size = (tuning.fresh_size)(random);
        let recipe = Recipe::varied(size, random);
        match random.pick_weighted(tuning.fresh_styles) {
            FreshStyle::Varied => recipe,
            FreshStyle::UniformWithin(windows) => {
                Recipe::uniform(size).within(random.between(*windows.start(), *windows.end()))
            }
            FreshStyle::Within(windows) => Recipe { window: Some(*random.pick(windows)), ..recipe },
            FreshStyle::SamplesOrCorners if random.one_in(SAMPLE_VALUES_ODDS) => recipe.borrowing(),
            FreshStyle::SamplesOrCorners => recipe.cornered(self.format, random),
            FreshStyle::Lopsided => recipe.lopsided(self.format, random),
            FreshStyle::Mixed => recipe.mixed(self.format, random),
        }
    }

    fn fresh(&self, class: SizeClass, random: &mut Random) -> Option<Made> {
        let bytes = self.generator.random(&self.recipe(class, random), random).ok()?;
        let restyled = random.one_in(RESTYLE_ODDS).then(|| {
            let input = input::read_valid(self.format, &bytes)?;
            self.edited(self.limits(class, random), input, None, class, random, mutation::restyle)
        });
        Some(match restyled.flatten() {
            Some((valid, mutators)) => Made { input: valid.bytes, mutators },
            None => bytes.into(),
        })
    }

    /// [`Self::child`], tried again if the edit gives no new valid input.
    fn mutated(
        &self,
        parent: &Entry,
        class: SizeClass,
        random: &mut Random,
        change: fn(&mut Mutation),
    ) -> Option<Edited> {
        let tries = if class.is_long() { 1 } else { MUTATION_TRIES };
        (0..tries).find_map(|_| self.child(parent, class, random, change))
    }

    /// An input that differs from its parent.
    fn child(
        &self,
        parent: &Entry,
        class: SizeClass,
        random: &mut Random,
        change: fn(&mut Mutation),
    ) -> Option<Edited> {
        let (limits, answer) = (self.limits(class, random), parent.observation.number);
        let input = input::read_valid(self.format, &parent.input)?;
        self.edited(limits, input, answer, class, random, change)
            .filter(|(valid, _)| valid.bytes != parent.input)
    }

    /// `None` if the edit cannot be repaired, or comes out much too large for `limits`.
    pub(super) fn edited(
        &self,
        limits: Limits,
        input: Input,
        answer: Option<i128>,
        size_class: SizeClass,
        random: &mut Random,
        change: fn(&mut Mutation),
    ) -> Option<Edited> {
        let Self { format, dictionary, dimensions, .. } = self;
        let most_cells = input.cells(format).max(OVERSHOOT * limits.most_cells);
        let edit = Edit { format, dimensions, dictionary, limits, answer, input, random };
        let mut mutation = Mutation { edit, size_class, applied: Vec::new() };
        change(&mut mutation);
        let Mutation { edit: Edit { input, .. }, applied, .. } = mutation;
        let valid = self.repair(input, size_class, random)?;
        (valid.input.cells(format) <= most_cells).then_some((valid, applied))
    }

    fn limits(&self, class: SizeClass, random: &mut Random) -> Limits {
        let (format, tuning) = (self.format, class.tuning());
        let is_terse = || {
            let mut numbers =
                format.read_vars().filter(|(_, var)| var.table != ROOT && !var.is_free_text());
            numbers.all(|(id, _)| format.system.hull(id.slot()).abs().high < TERSE_BELOW)
        };
        let most_count = match class {
            SizeClass::Overflow if is_terse() => *random.pick(&OVERFLOWING_TERSE_COUNTS),
            SizeClass::Overflow => *random.pick(&OVERFLOWING_COUNTS),
            _ => tuning.most_count,
        };
        let (most_cells, window) = (tuning.most_cells, tuning.window);
        Limits { most_count, most_cells, window, is_filled: class.is_long() }
    }

    fn repair(&self, edited: Input, class: SizeClass, random: &mut Random) -> Option<Valid> {
        let flow = if random.one_in(FORWARD_REPAIR_ODDS) { Flow::Forward } else { Flow::Backward };
        let mut recipe = Recipe::varied(Size::up_to(FILLER_COUNT), random);
        let narrowed = class.tuning().window.and(Some(FILLER_WINDOW));
        recipe.window = recipe.window.into_iter().chain(narrowed).min();
        self.generator.repair(edited, flow, &recipe, random)
    }

    fn pack(&self, parents: &[Arc<Entry>], class: SizeClass, random: &mut Random) -> Option<Valid> {
        let (format, series) = (self.format, self.series?);
        let mut case = |parent: &Arc<Entry>| match random.one_in(PACK_FRESH_ODDS) {
            true => input::read_valid(format, &self.fresh(class, random)?.input),
            false => Some(self.mutated(parent, class, random, mutation::mutate)?.0.input),
        };
        let cases: Vec<Input> = parents.iter().filter_map(&mut case).collect();
        let firsts = cases.iter().map(|input| (input, 0..input.row_count(series.table).min(1)));
        self.repair(series.join(format, firsts), class, random)
    }

    fn midpoint(&self, bracket: &Bracket, random: &mut Random) -> Option<Valid> {
        let [first, second] =
            bracket.ends.each_ref().map(|end| input::read_valid(self.format, &end.input));
        let middle = boundary::midpoint(self.format, first?, &second?)?;
        self.repair(middle, SizeClass::FullRange, random)
    }

    fn residue(&self, secant: &Secant, class: SizeClass, random: &mut Random) -> Option<Valid> {
        let [first, second] =
            secant.ends.each_ref().map(|end| input::read_valid(self.format, &end.input));
        let solved =
            secant.solve(self.format, [first?, second?], *random.pick(&WANTED_RESIDUES))?;
        self.repair(solved, class, random)
    }

    /// `number` is that of the input's proposal, if it had one.
    pub fn observe(&self, number: Option<usize>, input: Vec<u8>, answer: &[u8]) -> Answered {
        let entry = |input: Vec<u8>, answer: &[u8]| {
            let observation = Observation::of(&input, answer, &self.dictionary);
            Arc::new(Entry { input, observation, number })
        };
        let singles = self.singles(&input, answer).unwrap_or_default();
        let singles = singles.into_iter().map(|(input, answer)| entry(input, &answer)).collect();
        Answered { whole: entry(input, answer), singles }
    }

    /// Each test case as an input of its own, with its lines of the answer.
    fn singles(&self, input: &[u8], answer: &[u8]) -> Option<Vec<(Vec<u8>, Vec<u8>)>> {
        let series = self.series.filter(|_| Length::of(input.len()) != Length::Long)?;
        let input = input::read_valid(self.format, input)?;
        let lines: Vec<&[u8]> = answer.trim_ascii_end().split(|&byte| byte == b'\n').collect();
        let cases = input.row_count(series.table);
        // The lines can be given to the test cases only if each can have equally many.
        (cases > 1 && lines.len().is_multiple_of(cases)).then_some(())?;
        let single = |(at, lines): (usize, &[&[u8]])| {
            let alone = series.join(self.format, [(&input, at..at + 1)]);
            (alone.write(self.format), lines.join(&b'\n'))
        };
        Some(lines.chunks(lines.len() / cases).enumerate().take(MOST_SINGLES).map(single).collect())
    }
}
