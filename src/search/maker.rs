//! The part of the search that any thread may do: making an input, and reading its answer.

use std::sync::Arc;

use super::boundary::{self, Bracket};
use super::corpus::Entry;
use super::dictionary::Dictionary;
use super::feedback::Observation;
use super::lane::Lane;
use super::mutate::{self, Edit};
use super::pack::Series;
use super::proposal::{Origin, Proposal};
use crate::construct::{Dimension, Flow, Valid};
use crate::format::Format;
use crate::generate::{Generator, Recipe, Size};
use crate::input::{self, Input};
use crate::random::Random;

/// How often a mutation is drawn again when it changes nothing, or cannot be repaired.
const MUTATION_TRIES: usize = 4;
/// So many cases of one file are looked at singly.
const MOST_SINGLES: usize = 64;

pub struct Maker<'a> {
    pub(super) format: &'a Format,
    generator: &'a Generator<'a>,
    dictionary: Dictionary,
    dimensions: Vec<Dimension>,
    pub(super) series: Option<Series>,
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

impl<'a> Maker<'a> {
    pub fn new(generator: &'a Generator<'a>, dictionary: Dictionary) -> Self {
        let format = generator.format;
        let (dimensions, series) = (Dimension::all(format), Series::of(format));
        Self { format, generator, dictionary, dimensions, series }
    }

    /// A valid input, unless the proposal comes to nothing or is the caller's to make.
    pub fn make(&self, proposal: &Proposal, random: &mut Random) -> Option<Vec<u8>> {
        let lane = proposal.lane;
        let made = match &proposal.origin {
            Origin::Planned(_) | Origin::Generator(_) => return None,
            Origin::Tiniest(bytes) => return Some(bytes.clone()),
            Origin::Fresh => return self.fresh(lane, random),
            Origin::Styled(recipe) => return self.generator.random(recipe, random).ok(),
            Origin::Mutant(parent) => self.mutant(parent, lane, random, mutate::mutate),
            Origin::Climb(parent) => self.mutant(parent, lane, random, mutate::climb),
            Origin::Enlarged(parent) => self.edited(parent, lane, random, mutate::enlarge),
            Origin::Magnified(parent) => self.edited(parent, lane, random, mutate::magnify),
            Origin::Pack { source, parents } => self.pack(parents, *source, random),
            Origin::Midpoint(bracket) => self.midpoint(bracket, random),
        };
        made.map(|valid| valid.bytes)
    }

    /// A random style for a lane.
    pub fn recipe(&self, lane: Lane, random: &mut Random) -> Recipe {
        let mut recipe = Recipe::varied(lane.size(random), random);
        match (lane, random.below(4)) {
            (Lane::Tiny, 0) => Recipe::uniform(recipe.size).within(random.between(1, 8)),
            (Lane::Tiny, _) => {
                recipe.window = Some(*random.pick(&[2, 3, 4, 6, 10, 10, 20, 40]));
                recipe
            }
            (Lane::Modest, _) => {
                recipe.window = Some(*random.pick(&[3, 10, 20, 50, 100, 100, 300, 1000, 3000]));
                recipe
            }
            (_, 0) if random.one_in(2) => recipe.borrowing(),
            (_, 0) => recipe.cornered(self.format, random),
            (Lane::Medium | Lane::Large, 1) => recipe.lopsided(self.format, random),
            (_, 1 | 2) => recipe.mixed(self.format, random),
            _ => recipe,
        }
    }

    fn fresh(&self, lane: Lane, random: &mut Random) -> Option<Vec<u8>> {
        let bytes = self.generator.random(&self.recipe(lane, random), random).ok()?;
        // Some patterns come only from edits, and these should not all need a parent that was kept.
        let edited = random.one_in(3).then(|| {
            let mut edit = self.edit(input::read_valid(self.format, &bytes)?, None, lane, random);
            mutate::restyle(&mut edit);
            self.repair(edit.input, lane, random)
        });
        Some(edited.flatten().map_or(bytes, |valid| valid.bytes))
    }

    fn mutant(
        &self,
        parent: &Entry,
        lane: Lane,
        random: &mut Random,
        change: fn(&mut Edit),
    ) -> Option<Valid> {
        let tries = if lane > Lane::Medium { 1 } else { MUTATION_TRIES };
        (0..tries).find_map(|_| self.edited(parent, lane, random, change))
    }

    fn edited(
        &self,
        parent: &Entry,
        lane: Lane,
        random: &mut Random,
        change: fn(&mut Edit),
    ) -> Option<Valid> {
        let input = input::read_valid(self.format, &parent.input)?;
        let most_cells = input.cells(self.format).max(2 * lane.most_cells());
        let mut edit = self.edit(input, parent.observation.number, lane, random);
        change(&mut edit);
        self.repair(edit.input, lane, random).filter(|valid| {
            valid.bytes != parent.input && valid.input.cells(self.format) <= most_cells
        })
    }

    fn edit<'e>(
        &'e self,
        input: Input,
        answer: Option<i128>,
        lane: Lane,
        random: &'e mut Random,
    ) -> Edit<'e> {
        let Self { format, dictionary, dimensions, .. } = self;
        let most_count = lane.most_count(format, random);
        Edit { format, dimensions, dictionary, lane, most_count, answer, input, random }
    }

    fn repair(&self, edited: Input, lane: Lane, random: &mut Random) -> Option<Valid> {
        let flow = if random.one_in(3) { Flow::Forward } else { Flow::Backward };
        let mut recipe = Recipe::varied(Size::up_to(6), random);
        recipe.window = recipe.window.into_iter().chain(lane.window().map(|_| 10)).min();
        self.generator.repair(edited, flow, &recipe, random)
    }

    fn pack(&self, parents: &[Arc<Entry>], lane: Lane, random: &mut Random) -> Option<Valid> {
        let (format, series) = (self.format, self.series?);
        let mut case = |parent: &Arc<Entry>| match random.one_in(4) {
            true => input::read_valid(format, &self.fresh(lane, random)?),
            false => self.mutant(parent, lane, random, mutate::mutate).map(|valid| valid.input),
        };
        let cases: Vec<Input> = parents.iter().filter_map(&mut case).collect();
        let firsts = cases.iter().map(|input| (input, 0..input.row_count(series.table).min(1)));
        self.repair(series.join(format, firsts), lane, random)
    }

    fn midpoint(&self, bracket: &Bracket, random: &mut Random) -> Option<Valid> {
        let [first, second] =
            bracket.ends.each_ref().map(|end| input::read_valid(self.format, &end.input));
        self.repair(boundary::midpoint(self.format, first?, &second?)?, Lane::Small, random)
    }

    pub fn observe(&self, input: Vec<u8>, answer: &[u8]) -> Answered {
        let singles = self.singles(&input, answer).unwrap_or_default();
        Answered { whole: self.entry(input, answer), singles }
    }

    fn entry(&self, input: Vec<u8>, answer: &[u8]) -> Arc<Entry> {
        Arc::new(Entry { observation: Observation::of(&input, answer, &self.dictionary), input })
    }

    fn singles(&self, input: &[u8], answer: &[u8]) -> Option<Vec<Arc<Entry>>> {
        let series = self.series.filter(|_| Lane::of(input.len()) != Lane::Large)?;
        let input = input::read_valid(self.format, input)?;
        let lines: Vec<&[u8]> = answer.trim_ascii_end().split(|&byte| byte == b'\n').collect();
        let cases = input.row_count(series.table);
        // One case with one line shows nothing about whether lines belong to cases.
        (cases > 1 && lines.len().is_multiple_of(cases)).then_some(())?;
        let single = |(at, lines): (usize, &[&[u8]])| {
            let alone = series.join(self.format, [(&input, at..at + 1)]);
            self.entry(alone.write(self.format), &lines.join(&b'\n'))
        };
        Some(lines.chunks(lines.len() / cases).enumerate().take(MOST_SINGLES).map(single).collect())
    }
}
