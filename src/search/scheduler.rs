//! Chooses the origin of each case, and keeps what the answers have shown.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::boundary::Bracket;
use super::budget::{Aim, Budget, Setup, Turn};
use super::corpus::{Corpus, Entry, Novelty};
use super::feedback::Fingerprint;
use super::length::Length;
use super::maker::{Answered, Maker};
use super::opening::{corners, opening};
use super::proposal::{Origin, Proposal};
use super::residue::Secant;
use super::size_class::SizeClass;
use super::terms::Terms;
use super::tiniest::Tiniest;
use super::tuning::{
    CORNER_ODDS, FIRST_PROBES_AT, FULL_PACK, GENERATOR_ODDS, MEDIUM_PACK, MOST_BRACKETS, Move,
    PACK_EXTREME_ODDS, PROBES_APART, RESIDUE_ODDS, SCALED_EXTREME_ODDS, SCALED_FROM, SCALING_ODDS,
    SHORT_PACK, SINGLES_PER_REREAD, WANTED_RESIDUES,
};
use crate::generate::Recipe;
use crate::random::Random;

#[derive(Default)]
struct Corpora {
    corpus: Corpus,
    /// Single test cases, split out of inputs that hold several.
    singles: Corpus,
    /// The latest pair of inputs from which to solve for a residue, until a proposal takes it.
    secant: Option<Secant>,
}

pub struct Scheduler<'a> {
    pub aim: Aim,
    budget: Budget,
    corpora: [Corpora; SizeClass::ALL.len()],
    /// Lists the tiniest inputs in order. `None` without a format, when only generators make
    /// inputs.
    tiniest: Option<Tiniest<'a>>,
    most_in_a_pack: usize,
    has_only_numbers: bool,
    /// The cases of the opening that are still to come.
    opening: VecDeque<(SizeClass, Recipe)>,
    /// The corners that are still to come: inputs with each number at an end of its range.
    corners: Vec<Recipe>,
    /// The answers whose inputs have been magnified.
    magnified: HashSet<Fingerprint>,
    /// How many turns the problem's generators have had, if it has any.
    generator_turns: Option<usize>,
    /// The bisections that are ready for their next step, and how many are not finished.
    brackets: VecDeque<Bracket>,
    open_brackets: usize,
    /// What the answers seem to be taken modulo.
    modulus: Option<i128>,
    /// The sum that is being probed, the residues to solve it for, and when the next may begin.
    terms: Option<Terms>,
    residues: Vec<i128>,
    next_probes_at: usize,
    proposed: usize,
    random: Random,
}

impl<'a> Scheduler<'a> {
    pub fn new(maker: Option<&Maker<'a>>, setup: Setup, seed: u64) -> Self {
        let series = maker.and_then(|maker| maker.series);
        Self {
            aim: Aim::Everything,
            corpora: Default::default(),
            tiniest: maker.map(|maker| Tiniest::new(maker.format)),
            most_in_a_pack: series.map_or(0, |series| series.most),
            has_only_numbers: maker.is_some_and(Maker::has_only_numbers),
            opening: maker.map_or_else(Vec::new, |maker| opening(maker.format)).into(),
            corners: (maker.filter(|it| it.has_only_numbers() && series.is_none()))
                .map_or_else(Vec::new, |maker| corners(maker.format)),
            magnified: HashSet::new(),
            generator_turns: setup.has_generators.then_some(0),
            budget: Budget::new(setup),
            brackets: VecDeque::new(),
            open_brackets: 0,
            modulus: maker.and_then(|maker| maker.dictionary.modulus),
            terms: None,
            residues: Vec::new(),
            next_probes_at: FIRST_PROBES_AT,
            proposed: 0,
            random: Random::new(seed, "schedule"),
        }
    }

    pub fn propose(&mut self) -> Proposal {
        let (aim, number) = (self.aim, self.proposed);
        self.proposed += 1;
        if aim == Aim::Everything
            && number > 0
            && let Some((size_class, recipe)) = self.opening.pop_front()
            && self.budget.reaches(size_class)
        {
            return Proposal {
                number,
                size_class,
                origin: Origin::Opening(Box::new(recipe)),
                charge: 0,
            };
        }
        let size_class = self.budget.next_class(aim);
        let planned = self.budget.next_planned(size_class);
        let origin = planned.map_or_else(|| self.origin(size_class), |(at, _)| Origin::Planned(at));
        let charge =
            self.budget.charge(Turn { aim, number, size_class }, planned.map(|(_, bytes)| bytes));
        Proposal { number, size_class, origin, charge }
    }

    fn origin(&mut self, size_class: SizeClass) -> Origin {
        let takes_theirs = self.aim == Aim::Everything && !size_class.is_long();
        let is_their_turn =
            self.tiniest.is_none() || (takes_theirs && self.random.one_in(GENERATOR_ODDS));
        if let Some(turns) = self.generator_turns.as_mut().filter(|_| is_their_turn) {
            *turns += 1;
            return Origin::Generator(*turns - 1);
        }
        if size_class == SizeClass::FullRange
            && let Some(recipe) = self.corners.pop_if(|_| self.random.one_in(CORNER_ODDS))
        {
            return Origin::Opening(Box::new(recipe));
        }
        if let Some(parent) = self.parent_to_scale(size_class) {
            return Origin::Scaled(parent);
        }
        if size_class == SizeClass::FullRange
            && let Some(bracket) = self.brackets.pop_front()
        {
            return Origin::Midpoint(bracket);
        }
        if size_class == SizeClass::FullRange
            && let Some(origin) = self.step_toward_sum()
        {
            return origin;
        }
        let secant = &mut self.corpora[size_class as usize].secant;
        if let Some(secant) = secant.take_if(|_| self.random.one_in(RESIDUE_ODDS)) {
            return Origin::Residue(secant);
        }
        self.pack(size_class).or_else(|| self.weighted_move(size_class)).unwrap_or(Origin::Fresh)
    }

    fn step_toward_sum(&mut self) -> Option<Origin> {
        let terms = self.terms.as_mut()?;
        if !terms.is_complete() {
            self.random.one_in(RESIDUE_ODDS).then_some(())?;
            return terms.next_row().map(|row| Origin::Probe(terms.base.clone(), row));
        }
        let sum = self.residues.pop().map(|wanted| Origin::Sum(Box::new(terms.clone()), wanted));
        self.terms.take_if(|_| sum.is_none());
        sum
    }

    fn parent_to_scale(&mut self, size_class: SizeClass) -> Option<Arc<Entry>> {
        let (corpora, random) = (&self.corpora, &mut self.random);
        let is_its_class = matches!(size_class, SizeClass::FullRange | SizeClass::Huge);
        (self.has_only_numbers && is_its_class && random.one_in(SCALING_ODDS)).then_some(())?;
        let Corpora { corpus, singles, .. } = &corpora[*random.pick(&SCALED_FROM) as usize];
        [singles, corpus].into_iter().find_map(|corpus| match random.one_in(SCALED_EXTREME_ODDS) {
            true => corpus.pick_extreme(random),
            false => corpus.pick(random),
        })
    }

    fn pack(&mut self, size_class: SizeClass) -> Option<Origin> {
        let (source, packing) = match size_class {
            _ if size_class.is_short() => (size_class, SHORT_PACK),
            SizeClass::Medium => (*self.random.pick(&SizeClass::SHORT), MEDIUM_PACK),
            _ => return None,
        };
        let (singles, random) = (&self.corpora[source as usize].singles, &mut self.random);
        (self.most_in_a_pack > 1 && random.one_in(packing.odds)).then_some(())?;
        let mut parent = || match random.one_in(PACK_EXTREME_ODDS) {
            true => singles.pick_extreme(random).or_else(|| singles.pick(random)),
            false => singles.pick(random),
        };
        let parents =
            (0..self.most_in_a_pack.min(packing.cases)).map(|_| parent()).collect::<Option<_>>()?;
        Some(Origin::Pack { source, parents })
    }

    /// Draws one of the class's moves by their weights. `None` stands for a fresh case, which is
    /// also what a move gives if it has no parent yet.
    fn weighted_move(&mut self, size_class: SizeClass) -> Option<Origin> {
        let (corpora, random) = (&self.corpora, &mut self.random);
        let corpus = &corpora[size_class as usize].corpus;
        let below = size_class.min(SizeClass::Large) as usize;
        let smaller = &corpora[random.below(below)].corpus;
        // Any smaller class but `Tiny`, whose values are kept too small to give extreme answers.
        let climbed = &corpora[1 + random.below(below.saturating_sub(1))].corpus;
        // Start from a short class: with few values, the search gets nearest to the greatest
        // answer.
        let greatest = |random: &mut Random| {
            corpora[random.below(SizeClass::SHORT.len())].corpus.greatest().map(Origin::Enlarged)
        };
        match *random.pick_weighted(size_class.tuning().moves) {
            Move::Fresh if self.aim != Aim::Huge => None,
            Move::Tiniest => self.tiniest.as_mut()?.next().map(Origin::Tiniest),
            Move::Fresh | Move::Mutate => corpus.pick(random).map(Origin::Mutation),
            Move::Climb => (corpus.pick_extreme(random).map(Origin::Climb))
                .or_else(|| corpus.pick(random).map(Origin::Mutation)),
            Move::MutateSmaller => smaller.pick(random).map(Origin::Mutation),
            Move::EnlargeRare => smaller.pick_rare_in(corpus, random).map(Origin::Enlarged),
            Move::EnlargeExtreme => (climbed.pick_extreme(random))
                .or_else(|| smaller.pick_rare_in(corpus, random))
                .map(Origin::Enlarged),
            Move::EnlargeGreatest => greatest(random),
            Move::MagnifyGreatest => {
                let best = corpora[SizeClass::Large as usize].corpus.greatest();
                match best.filter(|best| self.magnified.insert(best.observation.answer)) {
                    Some(best) => Some(Origin::Magnified(best)),
                    None => greatest(random),
                }
            }
        }
    }

    /// Takes the result of a proposal: `None` if it was not run, or got no answer.
    pub fn learn(&mut self, proposal: &Proposal, answered: Option<&Answered>) -> Novelty {
        let &Proposal { number, size_class, charge, ref origin } = proposal;
        let is_outside = matches!(origin, Origin::Planned(_) | Origin::Generator(_));
        let work =
            answered.map(|it| it.input().len() * (1 + it.singles.len() / SINGLES_PER_REREAD));
        // Failing to make a long input takes about as long as making it.
        let has_failed_slowly = work.is_none() && size_class.is_long() && !is_outside;
        if !has_failed_slowly && charge > 0 {
            // A planned case that turns out to be large must not starve the small ones after it.
            let is_misplaced = size_class.is_short() && work.map(Length::of) == Some(Length::Long);
            let work = work.filter(|_| !(is_outside && is_misplaced));
            self.budget.settle(Turn { aim: self.aim, number, size_class }, charge, work);
        }
        self.follow_bracket(proposal, answered.map(|answered| &answered.whole));
        if let (Origin::Probe(..), Some(terms)) = (origin, &mut self.terms) {
            terms.add(answered.map(|answered| &answered.whole));
            return Novelty::default();
        }
        let Some(answered) = answered else { return Novelty::default() };
        if let (SizeClass::Medium, None, Some(modulus)) = (size_class, &self.terms, self.modulus)
            && number >= self.next_probes_at
            && let Some(terms) = Terms::of(&answered.whole, modulus)
        {
            (self.terms, self.next_probes_at) = (Some(terms), number * PROBES_APART);
            self.residues = WANTED_RESIDUES.into();
            self.residues.dedup();
        }
        if let (Origin::Mutation(parent) | Origin::Climb(parent), Some(modulus)) =
            (origin, self.modulus)
            && matches!(size_class, SizeClass::FullRange | SizeClass::Medium)
            && let Some(secant) = Secant::between([parent, &answered.whole], modulus)
        {
            self.corpora[size_class as usize].secant = Some(secant);
        }
        let is_near_boundary = match origin {
            Origin::Mutation(parent) => parent.observation.class != answered.observation().class,
            origin => matches!(origin, Origin::Midpoint(_)),
        };
        let size_class = match origin {
            Origin::Sum(..) => SizeClass::Medium,
            _ if is_outside => Length::of(answered.input().len()).size_class(),
            _ => size_class,
        };
        self.keep(size_class, answered, is_near_boundary)
    }

    /// Learns from an input that the search did not propose.
    pub fn adopt(&mut self, answered: &Answered) {
        self.keep(Length::of(answered.input().len()).size_class(), answered, false);
    }

    fn keep(
        &mut self,
        size_class: SizeClass,
        answered: &Answered,
        is_near_boundary: bool,
    ) -> Novelty {
        let state = &mut self.corpora[size_class as usize];
        let is_parent = answered.singles.len() < FULL_PACK || !size_class.is_short();
        let novelty = is_parent
            .then(|| state.corpus.add(&answered.whole, is_near_boundary, &mut self.random));
        for single in answered.singles.iter().filter(|_| size_class.is_short()) {
            state.singles.add(single, false, &mut self.random);
        }
        novelty.unwrap_or_default()
    }

    fn follow_bracket(&mut self, proposal: &Proposal, entry: Option<&Arc<Entry>>) {
        let next = match &proposal.origin {
            Origin::Midpoint(bracket) => {
                self.open_brackets -= 1;
                entry.and_then(|middle| bracket.narrowed(middle))
            }
            Origin::Mutation(parent)
                if proposal.size_class == SizeClass::FullRange
                    && self.open_brackets < MOST_BRACKETS =>
            {
                entry.and_then(|child| Bracket::between(child, parent))
            }
            _ => None,
        };
        self.open_brackets += usize::from(next.is_some());
        self.brackets.extend(next);
    }
}
