//! Chooses the origin of each case, and keeps what the answers have shown.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::boundary::Bracket;
use super::budget::{Aim, Budget, Setup, Turn};
use super::corpus::{Corpus, Entry};
use super::lane::Lane;
use super::maker::{Answered, Maker};
use super::opening::opening;
use super::proposal::{Origin, Proposal};
use super::tiniest::Tiniest;
use crate::generate::Recipe;
use crate::random::Random;

/// So many changes of answer are closed in on at once.
const MOST_BRACKETS: usize = 2;
const IN_A_SMALL_PACK: usize = 40;
const IN_A_MEDIUM_PACK: usize = 500;

#[derive(Clone, Copy)]
enum Move {
    Fresh,
    Tiniest,
    Mutate,
    Climb,
    MutateSmaller,
    EnlargeRare,
    EnlargeExtreme,
    EnlargeGreatest,
    /// The big lane tries many patterns cheaply, and this takes the best of them further.
    MagnifyGreatest,
}

/// How often a lane makes each move.
fn moves(lane: Lane) -> &'static [(usize, Move)] {
    use Move::*;
    match lane {
        Lane::Tiny => &[(6, Fresh), (4, Tiniest), (9, Mutate), (1, Climb)],
        Lane::Modest => &[(7, Fresh), (7, Mutate), (4, Climb), (2, MutateSmaller)],
        Lane::Small => &[(6, Fresh), (8, Mutate), (4, Climb), (2, MutateSmaller)],
        Lane::Medium => {
            &[(7, Fresh), (5, Mutate), (4, Climb), (3, EnlargeRare), (1, EnlargeExtreme)]
        }
        Lane::Big => {
            &[(5, Fresh), (4, Climb), (3, EnlargeRare), (3, EnlargeExtreme), (5, EnlargeGreatest)]
        }
        Lane::Overflow => {
            &[(3, Fresh), (3, EnlargeRare), (2, EnlargeGreatest), (12, MagnifyGreatest)]
        }
        Lane::Large => {
            &[(3, Fresh), (2, Mutate), (3, Climb), (5, EnlargeRare), (7, EnlargeExtreme)]
        }
    }
}

#[derive(Default)]
struct LaneState {
    corpus: Corpus,
    /// Single cases out of files of several.
    singles: Corpus,
}

pub struct Search<'a> {
    pub aim: Aim,
    budget: Budget,
    lanes: [LaneState; Lane::ALL.len()],
    /// Without a format there is none, and only generators make inputs.
    tiniest: Option<Tiniest<'a>>,
    most_in_a_pack: usize,
    /// The cases of the opening that are still to come.
    opening: VecDeque<(Lane, Recipe)>,
    /// The hashes of the answers whose inputs have been magnified.
    magnified: HashSet<u64>,
    /// How many turns the problem's generators have had, if it has any.
    generator_turns: Option<usize>,
    /// Those that are ready for their next step, and the number of all that are not finished.
    brackets: VecDeque<Bracket>,
    open_brackets: usize,
    proposed: usize,
    random: Random,
}

impl<'a> Search<'a> {
    pub fn new(maker: Option<&Maker<'a>>, setup: Setup, seed: u64) -> Self {
        let series = maker.and_then(|maker| maker.series);
        Self {
            aim: Aim::Everything,
            budget: Budget::new(&setup),
            lanes: Default::default(),
            tiniest: maker.map(|maker| Tiniest::new(maker.format)),
            most_in_a_pack: series.map_or(0, |series| series.most),
            opening: maker.map_or_else(Vec::new, |maker| opening(maker.format)).into(),
            magnified: HashSet::new(),
            generator_turns: setup.has_generators.then_some(0),
            brackets: VecDeque::new(),
            open_brackets: 0,
            proposed: 0,
            random: Random::new(seed, "schedule"),
        }
    }

    pub fn propose(&mut self) -> Proposal {
        let (aim, number) = (self.aim, self.proposed);
        self.proposed += 1;
        if aim == Aim::Everything
            && number > 0
            && let Some((lane, recipe)) = self.opening.pop_front()
        {
            return Proposal { number, lane, origin: Origin::Styled(Box::new(recipe)), charge: 0 };
        }
        let lane = self.budget.next_lane(aim);
        let planned = self.budget.next_planned(lane);
        let origin = planned.map_or_else(|| self.origin(lane), |(at, _)| Origin::Planned(at));
        let charge =
            self.budget.charge(Turn { aim, number, lane }, planned.map(|(_, bytes)| bytes));
        Proposal { number, lane, origin, charge }
    }

    fn origin(&mut self, lane: Lane) -> Origin {
        let takes_theirs = self.aim == Aim::Everything && lane <= Lane::Medium;
        let is_their_turn = self.tiniest.is_none() || (takes_theirs && self.random.one_in(4));
        if let Some(turns) = self.generator_turns.as_mut().filter(|_| is_their_turn) {
            *turns += 1;
            return Origin::Generator(*turns - 1);
        }
        if lane == Lane::Small
            && let Some(bracket) = self.brackets.pop_front()
        {
            return Origin::Midpoint(bracket);
        }
        self.pack(lane).or_else(|| self.single(lane)).unwrap_or(Origin::Fresh)
    }

    fn pack(&mut self, lane: Lane) -> Option<Origin> {
        let (source, odds, count) = match lane {
            Lane::Tiny | Lane::Modest | Lane::Small => (lane, 2, IN_A_SMALL_PACK),
            Lane::Medium => {
                (*self.random.pick(&Lane::ALL[..=Lane::Small as usize]), 4, IN_A_MEDIUM_PACK)
            }
            Lane::Big | Lane::Overflow | Lane::Large => return None,
        };
        let (singles, random) = (&self.lanes[source as usize].singles, &mut self.random);
        (self.most_in_a_pack > 1 && random.one_in(odds)).then_some(())?;
        let mut parent = || match random.one_in(8) {
            true => singles.champion(random).or_else(|| singles.pick(random)),
            false => singles.pick(random),
        };
        let parents =
            (0..self.most_in_a_pack.min(count)).map(|_| parent()).collect::<Option<_>>()?;
        Some(Origin::Pack { source, parents })
    }

    /// `None` stands for a fresh case.
    fn single(&mut self, lane: Lane) -> Option<Origin> {
        let (lanes, random) = (&self.lanes, &mut self.random);
        let corpus = &lanes[lane as usize].corpus;
        let below = lane.min(Lane::Big) as usize;
        let smaller = &lanes[random.below(below)].corpus;
        let climbed = &lanes[1 + random.below(below.saturating_sub(1))].corpus;
        // The fewer values an input has, the nearer the climb has come to its best pattern.
        let greatest = |random: &mut Random| {
            lanes[random.below(Lane::Medium as usize)].corpus.greatest().map(Origin::Enlarged)
        };
        match *random.pick_weighted(moves(lane)) {
            Move::Fresh if self.aim != Aim::Large => None,
            Move::Tiniest => self.tiniest.as_mut()?.next().map(Origin::Tiniest),
            Move::Fresh | Move::Mutate => corpus.pick(random).map(Origin::Mutant),
            Move::Climb => (corpus.champion(random).map(Origin::Climb))
                .or_else(|| corpus.pick(random).map(Origin::Mutant)),
            Move::MutateSmaller => smaller.pick(random).map(Origin::Mutant),
            Move::EnlargeRare => smaller.pick_rare_in(corpus, random).map(Origin::Enlarged),
            Move::EnlargeExtreme => (climbed.champion(random))
                .or_else(|| smaller.pick_rare_in(corpus, random))
                .map(Origin::Enlarged),
            Move::EnlargeGreatest => greatest(random),
            Move::MagnifyGreatest => {
                let best = lanes[Lane::Big as usize].corpus.greatest();
                match best.filter(|best| self.magnified.insert(best.observation.answer_hash)) {
                    Some(best) => Some(Origin::Magnified(best)),
                    None => greatest(random),
                }
            }
        }
    }

    /// Takes the result of a proposal: `None` if it was not run, or got no answer.
    pub fn learn(&mut self, proposal: &Proposal, answered: Option<&Answered>) {
        let &Proposal { number, lane, charge, ref origin } = proposal;
        let is_outside = matches!(origin, Origin::Planned(_) | Origin::Generator(_));
        let work = answered.map(|it| it.input().len() * (1 + it.singles.len() / 8));
        // Failing to make a long input takes about as long as making it.
        let has_failed_slowly = work.is_none() && lane > Lane::Medium && !is_outside;
        if !has_failed_slowly && charge > 0 {
            // A planned case that turns out to be large must not starve the small ones after it.
            let is_misplaced = lane <= Lane::Small && work.map(Lane::of) == Some(Lane::Large);
            let work = work.filter(|_| !(is_outside && is_misplaced));
            self.budget.settle(Turn { aim: self.aim, number, lane }, charge, work);
        }
        self.follow_bracket(proposal, answered.map(|answered| &answered.whole));
        let Some(answered) = answered else { return };
        let is_telling = match origin {
            Origin::Mutant(parent) => parent.observation.class != answered.observation().class,
            origin => matches!(origin, Origin::Midpoint(_)),
        };
        let lane = if is_outside { Lane::of(answered.input().len()) } else { lane };
        self.keep(lane, answered, is_telling);
    }

    /// Learns from an input that the search did not propose.
    pub fn adopt(&mut self, answered: &Answered) {
        self.keep(Lane::of(answered.input().len()), answered, false);
    }

    fn keep(&mut self, lane: Lane, answered: &Answered, is_telling: bool) {
        let state = &mut self.lanes[lane as usize];
        // A full pack is there to be taken apart; as a parent it would change one case in a run.
        if answered.singles.len() < IN_A_SMALL_PACK / 2 || lane > Lane::Small {
            state.corpus.add(&answered.whole, is_telling, &mut self.random);
        }
        for single in answered.singles.iter().filter(|_| lane <= Lane::Small) {
            state.singles.add(single, false, &mut self.random);
        }
    }

    fn follow_bracket(&mut self, proposal: &Proposal, entry: Option<&Arc<Entry>>) {
        let next = match &proposal.origin {
            Origin::Midpoint(bracket) => {
                self.open_brackets -= 1;
                entry.and_then(|middle| bracket.narrowed(middle))
            }
            Origin::Mutant(parent)
                if proposal.lane == Lane::Small && self.open_brackets < MOST_BRACKETS =>
            {
                entry.and_then(|child| Bracket::between(child, parent))
            }
            _ => None,
        };
        self.open_brackets += usize::from(next.is_some());
        self.brackets.extend(next);
    }
}
