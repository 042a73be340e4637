//! Shares the search's effort among the lanes, by what their cases cost.
//!
//! Time would be the truest cost, but it differs from run to run, and the search must not. What is
//! known is that a slow program never gets far. So a case that may be slow costs more early on.

use std::collections::VecDeque;

use super::lane::Lane;

/// A case costs its bytes, and this many more for starting the programs.
const START_COST: usize = 6000;
/// What a case of the two largest lanes is taken to have until it has been made.
const UNMADE_BYTES: usize = 300_000;
/// A planned case is near the limits if they are at most so many times its size.
const NEAR_WITHIN: usize = 8;
/// Where the largest input has fewer bytes, a big case would be no cheaper than a large one.
const ROOM_FOR_BIG: usize = 100_000;

/// The lanes that a search works in.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Everything,
    Smaller,
    /// Only large cases, made from what is known already.
    Large,
}

/// What the caller knows, and the inputs that it makes.
#[derive(Default)]
pub struct Setup {
    /// About how many bytes each planned case has. Within a lane they are proposed in this order,
    /// and those that claim none come before all else.
    pub planned: Vec<usize>,
    /// About how many bytes an input at the format's limits has; 0 if that is not known.
    pub largest_bytes: usize,
    pub has_generators: bool,
    /// How many of the programs that run are compiled. Each halves the cost of a byte.
    pub compiled_programs: u32,
    /// Whether a program is under test whose integers have a fixed size.
    pub may_overflow: bool,
}

/// One case's place in the search.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub aim: Aim,
    pub number: usize,
    pub lane: Lane,
}

#[derive(Default)]
struct Account {
    spent: usize,
    turns: usize,
    /// The positions and sizes of the planned cases that are still to come.
    planned: VecDeque<(usize, usize)>,
}

pub(super) struct Budget {
    accounts: [Account; Lane::ALL.len()],
    largest_bytes: usize,
    /// How many bytes cost as much as one does in interpreted programs.
    speed: usize,
    may_overflow: bool,
}

impl Budget {
    pub fn new(setup: &Setup) -> Self {
        let mut accounts: [Account; Lane::ALL.len()] = Default::default();
        for (at, &bytes) in setup.planned.iter().enumerate() {
            let lane = match Lane::of(bytes) {
                Lane::Medium if (1..=NEAR_WITHIN * bytes).contains(&setup.largest_bytes) => {
                    Lane::Large
                }
                lane => lane,
            };
            accounts[lane as usize].planned.push_back((at, bytes));
        }
        Self {
            accounts,
            largest_bytes: setup.largest_bytes,
            speed: 1 << setup.compiled_programs,
            may_overflow: setup.may_overflow,
        }
    }

    /// A lane's part of the budget.
    fn share(&self, aim: Aim, lane: Lane) -> usize {
        let shares = match aim {
            Aim::Everything if self.largest_bytes < ROOM_FOR_BIG => [22, 14, 26, 12, 0, 0, 26],
            // Most faults that outlast the first small cases are then overflows.
            Aim::Everything if self.may_overflow => [22, 14, 26, 12, 12, 44, 26],
            Aim::Everything => [22, 14, 26, 12, 12, 0, 26],
            Aim::Smaller => [28, 17, 37, 18, 0, 0, 0],
            Aim::Large => [0, 0, 0, 0, 0, 0, 100],
        };
        shares[lane as usize]
    }

    /// The samples go first, and then the lane that is furthest behind its share.
    pub fn next_lane(&self, aim: Aim) -> Lane {
        let account = |lane: Lane| &self.accounts[lane as usize];
        if account(Lane::Small).planned.front().is_some_and(|&(_, bytes)| bytes == 0) {
            return Lane::Small;
        }
        let open = || Lane::ALL.into_iter().filter(|&lane| self.share(aim, lane) > 0);
        // Results are taken in order, so one long case alone would soon leave other threads idle.
        let unpaired = open().find(|&lane| lane > Lane::Big && account(lane).turns % 2 == 1);
        let progress = |&lane: &Lane| {
            let share = self.share(aim, lane);
            // Most faults show in the first hundred small cases, which must not wait for long ones.
            let delay = match lane {
                Lane::Tiny | Lane::Modest | Lane::Small => 0,
                Lane::Medium => 6 * START_COST / share,
                Lane::Big => START_COST,
                Lane::Overflow => 5 * START_COST / 2,
                Lane::Large => 2 * START_COST,
            };
            delay + account(lane).spent / share
        };
        unpaired.or_else(|| open().min_by_key(progress)).unwrap_or(Lane::Tiny)
    }

    /// The position and size of the planned case whose turn it is. There may be time for only a few
    /// larger cases, and the search gets some of those turns too.
    pub fn next_planned(&mut self, lane: Lane) -> Option<(usize, usize)> {
        let has_big_lane = self.share(Aim::Everything, Lane::Big) > 0;
        let account = &mut self.accounts[lane as usize];
        let is_due = match lane {
            Lane::Small => true,
            _ if account.turns < 2 => true,
            Lane::Large if has_big_lane => account.turns % 4 != 3,
            _ => account.turns.is_multiple_of(2),
        };
        is_due.then(|| account.planned.pop_front())?
    }

    /// Charges a lane for a case in advance, and gives the amount.
    pub fn charge(&mut self, turn: Turn, planned_bytes: Option<usize>) -> usize {
        let bytes = match (planned_bytes, turn.lane) {
            // The samples must not keep the other small cases waiting.
            (Some(0), _) => return 0,
            (Some(bytes), _) => bytes,
            (None, Lane::Big) => UNMADE_BYTES / 10,
            (None, Lane::Overflow | Lane::Large) => UNMADE_BYTES,
            (None, _) => 0,
        };
        let charge = self.cost(turn, bytes);
        let account = &mut self.accounts[turn.lane as usize];
        (account.spent, account.turns) = (account.spent + charge, account.turns + 1);
        charge
    }

    /// Puts the cost of a case of so many bytes in the place of its charge. `None` is one not run.
    pub fn settle(&mut self, turn: Turn, charge: usize, bytes: Option<usize>) {
        let cost = bytes.map_or(START_COST / 4, |bytes| self.cost(turn, bytes));
        let account = &mut self.accounts[turn.lane as usize];
        account.spent = account.spent - charge + cost;
    }

    fn cost(&self, Turn { aim, number, lane }: Turn, bytes: usize) -> usize {
        // A short input can take as long as any: one with a large number, or one near the limits,
        // which a setter puts where a solution needs its time. These are in starts.
        let (with_large_numbers, at_the_limits) = match (aim, number) {
            (Aim::Everything, ..250) => (5, 100),
            (Aim::Everything, ..600) => (2, 25),
            _ => (1, 0),
        };
        let starts =
            if matches!(lane, Lane::Small | Lane::Medium) { with_large_numbers } else { 1 };
        let percent = (100 * bytes.min(self.largest_bytes)).checked_div(self.largest_bytes);
        let least = if lane > Lane::Small {
            at_the_limits * START_COST * percent.unwrap_or(0) / 100
        } else {
            0
        };
        // A lane with planned cases left gets cheaper, so that a quick program meets them all.
        let is_pressing = !self.accounts[lane as usize].planned.is_empty();
        let discount = if is_pressing { 1 + number / 300 } else { 1 };
        starts * START_COST + bytes.max(least) / (discount * self.speed)
    }
}
