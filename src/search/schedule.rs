//! Chooses the lane and the origin of each case, and keeps what the answers have shown.

use std::collections::VecDeque;
use std::sync::Arc;

use super::boundary::Bracket;
use super::corpus::{Corpus, Entry};
use super::lane::Lane;
use super::maker::{Answered, Maker};
use super::proposal::{Origin, Proposal};
use super::tiniest::Tiniest;
use crate::random::Random;

/// A case costs its bytes, and this many more for starting the programs. Time would be a truer
/// cost, but it differs from run to run, and the search must not.
const START_COST: usize = 6000;
/// What a large case is taken to cost until it has been made.
const LARGE_COST: usize = 300_000;
/// So many cases find most of the faults that small ones can.
const OPENING: usize = 150;
/// So many changes of answer are closed in on at once.
const MOST_BRACKETS: usize = 2;
const IN_A_SMALL_PACK: usize = 40;
const IN_A_MEDIUM_PACK: usize = 500;

/// The lanes that a search works in.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Everything,
    Smaller,
    /// Only large cases, made from what is known already.
    Large,
}

impl Aim {
    /// A lane's part of the budget.
    fn share(self, lane: Lane) -> usize {
        let shares = match self {
            Self::Everything => [22, 14, 26, 12, 26],
            Self::Smaller => [28, 17, 37, 18, 0],
            Self::Large => [0, 0, 0, 0, 100],
        };
        shares[lane as usize]
    }
}

#[derive(Clone, Copy)]
enum Move {
    Fresh,
    Tiniest,
    Mutate,
    Climb,
    MutateSmaller,
    EnlargeRare,
    EnlargeExtreme,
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
        Lane::Large => {
            &[(3, Fresh), (2, Mutate), (3, Climb), (5, EnlargeRare), (7, EnlargeExtreme)]
        }
    }
}

/// What the caller knows, and the inputs that it makes.
#[derive(Default)]
pub struct Setup {
    /// About how many bytes each planned case has. Within a lane they are proposed in this order,
    /// and those that claim none come before all else.
    pub planned: Vec<usize>,
    pub has_generators: bool,
    /// How many of the programs that run are compiled. Each halves the cost of a byte.
    pub compiled_programs: u32,
    /// Whether a program is under test whose integers have a fixed size.
    pub may_overflow: bool,
}

#[derive(Default)]
struct LaneState {
    spent: usize,
    turns: usize,
    /// The positions and sizes of the planned cases that are still to come.
    planned: VecDeque<(usize, usize)>,
    corpus: Corpus,
    /// Single cases out of files of several.
    singles: Corpus,
}

pub struct Search<'a> {
    pub aim: Aim,
    lanes: [LaneState; Lane::ALL.len()],
    /// Without a format there is none, and only generators make inputs.
    tiniest: Option<Tiniest<'a>>,
    most_in_a_pack: usize,
    /// How many bytes cost as much as one does in interpreted programs.
    speed: usize,
    may_overflow: bool,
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
        let mut lanes: [LaneState; Lane::ALL.len()] = Default::default();
        for (at, &bytes) in setup.planned.iter().enumerate() {
            lanes[Lane::of(bytes) as usize].planned.push_back((at, bytes));
        }
        let series = maker.and_then(|maker| maker.series);
        Self {
            aim: Aim::Everything,
            lanes,
            tiniest: maker.map(|maker| Tiniest::new(maker.format)),
            most_in_a_pack: series.map_or(0, |series| series.most),
            speed: 1 << setup.compiled_programs,
            may_overflow: setup.may_overflow,
            generator_turns: setup.has_generators.then_some(0),
            brackets: VecDeque::new(),
            open_brackets: 0,
            proposed: 0,
            random: Random::new(seed, "schedule"),
        }
    }

    pub fn propose(&mut self) -> Proposal {
        let lane = self.next_lane();
        let (origin, bytes) = match self.next_planned(lane) {
            Some((at, bytes)) => (Origin::Planned(at), bytes),
            None => (self.origin(lane), if lane == Lane::Large { LARGE_COST } else { 0 }),
        };
        let charge = self.cost(self.proposed, lane, bytes);
        let state = &mut self.lanes[lane as usize];
        (state.spent, state.turns) = (state.spent + charge, state.turns + 1);
        self.proposed += 1;
        Proposal { number: self.proposed - 1, lane, origin, charge }
    }

    /// What the case with this number costs its lane.
    fn cost(&self, number: usize, lane: Lane, bytes: usize) -> usize {
        // A short input with a large number can take as long as any. Such cases are few at first,
        // so that a program which is slow on them has still met hundreds of others.
        let caution = match (self.aim, lane, number) {
            (Aim::Everything, Lane::Small | Lane::Medium, ..250) => 5,
            (Aim::Everything, Lane::Small | Lane::Medium, ..600) => 2,
            _ => 1,
        };
        // A lane with planned cases left gets cheaper, so that a quick program meets them all.
        let is_pressing = !self.lanes[lane as usize].planned.is_empty();
        let discount = if is_pressing { 1 + number / 300 } else { 1 };
        caution * START_COST + bytes / (discount * self.speed)
    }

    /// The samples go first, and then the lane that is furthest behind.
    fn next_lane(&self) -> Lane {
        if self.lanes[Lane::Small as usize].planned.front().is_some_and(|&(_, bytes)| bytes == 0) {
            return Lane::Small;
        }
        // Results are taken in order, so one large case alone would soon leave other threads idle.
        if self.aim != Aim::Smaller && self.lanes[Lane::Large as usize].turns % 2 == 1 {
            return Lane::Large;
        }
        let head_start = |lane: Lane| match lane {
            Lane::Tiny | Lane::Modest | Lane::Small => 0,
            Lane::Medium => 6 * START_COST,
            Lane::Large => 50 * START_COST / self.speed,
        };
        let open = Lane::ALL.into_iter().filter(|&lane| self.aim.share(lane) > 0);
        let progress = |&lane: &Lane| {
            // Most faults that outlast the first small cases are then overflows.
            let is_urgent = lane == Lane::Large && self.may_overflow && self.proposed >= OPENING;
            let share = self.aim.share(lane) << usize::from(is_urgent);
            (self.lanes[lane as usize].spent + head_start(lane)) / share
        };
        open.min_by_key(progress).unwrap_or(Lane::Tiny)
    }

    /// There may be time for only a few larger cases, and the search gets some of those turns too.
    fn next_planned(&mut self, lane: Lane) -> Option<(usize, usize)> {
        let state = &mut self.lanes[lane as usize];
        // The search's own large cases are then the cheaper by far, so it gets more of them.
        let period = if lane == Lane::Large && self.may_overflow { 3 } else { 2 };
        (lane == Lane::Small || state.turns < 2 || state.turns.is_multiple_of(period))
            .then(|| state.planned.pop_front())?
    }

    fn origin(&mut self, lane: Lane) -> Origin {
        let takes_theirs = self.aim == Aim::Everything && lane != Lane::Large;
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
            Lane::Large => return None,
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
        let smaller = &lanes[random.below(lane as usize)].corpus;
        let climbed = &lanes[1 + random.below((lane as usize).saturating_sub(1))].corpus;
        let seeks_overflow = lane == Lane::Large && self.may_overflow && !random.one_in(3);
        if seeks_overflow {
            // The fewer values an input has, the nearer the climb has come to its best pattern.
            let best = lanes[random.below(Lane::Medium as usize)].corpus.greatest();
            let parent = match random.below(4) {
                0 => smaller.pick(random),
                1 => climbed.greatest(),
                _ => best,
            };
            return parent
                .or_else(|| smaller.pick_rare_in(corpus, random))
                .map(Origin::PastOverflow);
        }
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
        }
    }

    /// Takes the result of a proposal: `None` if it was not run, or got no answer.
    pub fn learn(&mut self, proposal: &Proposal, answered: Option<&Answered>) {
        let is_outside = matches!(proposal.origin, Origin::Planned(_) | Origin::Generator(_));
        let cost = match answered {
            Some(answered) => {
                let work = answered.input().len() * (1 + answered.singles.len() / 8);
                self.cost(proposal.number, proposal.lane, work)
            }
            None if proposal.lane == Lane::Large && !is_outside => proposal.charge,
            None => START_COST / 4,
        };
        let state = &mut self.lanes[proposal.lane as usize];
        state.spent = state.spent - proposal.charge + cost;
        self.follow_bracket(proposal, answered.map(|answered| &answered.whole));
        let Some(answered) = answered else { return };
        let is_telling = match &proposal.origin {
            Origin::Mutant(parent) => parent.observation.class != answered.observation().class,
            origin => matches!(origin, Origin::Midpoint(_)),
        };
        let lane = if is_outside { Lane::of(answered.input().len()) } else { proposal.lane };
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
