//! Shares the search's effort among the size classes, by what their cases cost.
//!
//! Time would be the truest cost, but it differs from run to run, and the search must not. So the
//! cost is an estimate, and its unit is a byte of input to an interpreted program.

use std::collections::VecDeque;

use super::length::Length;
use super::size_class::SizeClass;
use super::tuning::{
    CAUTIONS, COMPILED_SPEEDUP, DISCOUNT_EVERY, FIRST_PLANNED, LEAST_BYTES_FOR_LARGE,
    NEAR_LIMITS_WITHIN, NO_PORTION, Portion, SKIPPED_COST, START_COST, UNPLANNED_HUGE_TURN_EVERY,
    UNPLANNED_TURN_EVERY,
};

/// The size classes that a search works in.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Everything,
    /// Up to the medium class.
    Smaller,
    /// Only huge cases, made from what is known already.
    Huge,
}

/// What the scheduler must know of the problem, its programs and its planned cases.
#[derive(Default)]
pub struct Setup {
    /// About how many bytes each planned case has. Within a class they are proposed in this order.
    /// A sample is given as 0, and comes before all else.
    pub planned: Vec<usize>,
    /// About how many bytes an input at the format's limits has; 0 if that is not known.
    pub largest_bytes: usize,
    pub has_generators: bool,
    /// How many of the programs that run are compiled.
    pub compiled_programs: u32,
    /// Whether a program is under test whose integers have a fixed size.
    pub may_overflow: bool,
    /// The last size class to work in, if not all.
    pub largest_class: Option<SizeClass>,
}

/// One case's place in the search.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub aim: Aim,
    pub number: usize,
    pub size_class: SizeClass,
}

#[derive(Default)]
struct Account {
    spent: usize,
    turns: usize,
    /// The positions and sizes of the planned cases that are still to come.
    planned: VecDeque<(usize, usize)>,
}

pub(super) struct Budget {
    accounts: [Account; SizeClass::ALL.len()],
    setup: Setup,
}

impl Budget {
    pub fn new(setup: Setup) -> Self {
        let mut accounts: [Account; SizeClass::ALL.len()] = Default::default();
        for (at, &bytes) in setup.planned.iter().enumerate() {
            let is_near_limits =
                (1..=bytes.saturating_mul(NEAR_LIMITS_WITHIN)).contains(&setup.largest_bytes);
            let class = match Length::of(bytes) {
                Length::Medium if is_near_limits => SizeClass::Huge,
                length => length.size_class(),
            };
            accounts[class as usize].planned.push_back((at, bytes));
        }
        Self { accounts, setup }
    }

    pub fn reaches(&self, class: SizeClass) -> bool {
        self.setup.largest_class.is_none_or(|largest| class <= largest)
    }

    fn has_large_class(&self) -> bool {
        self.setup.largest_bytes >= LEAST_BYTES_FOR_LARGE
    }

    fn portion(&self, aim: Aim, class: SizeClass) -> Portion {
        match (aim, class) {
            _ if !self.reaches(class) => NO_PORTION,
            (Aim::Smaller, _) => class.tuning().suite,
            (_, SizeClass::Huge) => class.tuning().stress,
            (Aim::Huge, _) => NO_PORTION,
            (_, SizeClass::Large | SizeClass::Overflow) if !self.has_large_class() => NO_PORTION,
            (_, SizeClass::Overflow) if !self.setup.may_overflow => NO_PORTION,
            _ => class.tuning().stress,
        }
    }

    /// The samples go first, and then the class that is furthest behind its portion.
    pub fn next_class(&self, aim: Aim) -> SizeClass {
        let account = |class: SizeClass| &self.accounts[class as usize];
        if account(SizeClass::FullRange).planned.front().is_some_and(|&(_, bytes)| bytes == 0) {
            return SizeClass::FullRange;
        }
        let open = || SizeClass::ALL.into_iter().filter(|&it| self.portion(aim, it).weight > 0);
        // Slow cases come in pairs. Results are taken in order, so one alone would leave threads idle.
        let unpaired = open().find(|&class| class.is_slow() && account(class).turns % 2 == 1);
        let progress = |&class: &SizeClass| {
            let Portion { weight, delay } = self.portion(aim, class);
            delay + account(class).spent / weight
        };
        unpaired.or_else(|| open().min_by_key(progress)).unwrap_or(SizeClass::Tiny)
    }

    /// The position and size of the planned case that is due, if any. There may be time for only a
    /// few large cases, so some turns are left to the search's own proposals.
    pub fn next_planned(&mut self, class: SizeClass) -> Option<(usize, usize)> {
        let is_rare = class == SizeClass::Huge && self.has_large_class();
        let every = if is_rare { UNPLANNED_HUGE_TURN_EVERY } else { UNPLANNED_TURN_EVERY };
        let Account { turns, planned, .. } = &mut self.accounts[class as usize];
        let is_due = class == SizeClass::FullRange
            || *turns < FIRST_PLANNED
            || !(*turns + 1).is_multiple_of(every);
        is_due.then(|| planned.pop_front())?
    }

    /// Charges a class for a case in advance, and gives the amount.
    pub fn charge(&mut self, turn: Turn, planned_bytes: Option<usize>) -> usize {
        // The samples are free, so that they do not keep the other short cases waiting.
        if planned_bytes == Some(0) {
            return 0;
        }
        let charge =
            self.cost(turn, planned_bytes.unwrap_or(turn.size_class.tuning().unmade_bytes));
        let account = &mut self.accounts[turn.size_class as usize];
        (account.spent, account.turns) = (account.spent + charge, account.turns + 1);
        charge
    }

    /// Replaces a charge by the cost of a case of so many bytes. `None` is one that was not run.
    pub fn settle(&mut self, turn: Turn, charge: usize, bytes: Option<usize>) {
        let cost = bytes.map_or(SKIPPED_COST, |bytes| self.cost(turn, bytes));
        let account = &mut self.accounts[turn.size_class as usize];
        account.spent = account.spent - charge + cost;
    }

    fn cost(&self, Turn { aim, number, size_class }: Turn, mut bytes: usize) -> usize {
        let mut start = START_COST;
        let caution = CAUTIONS.iter().find(|it| aim == Aim::Everything && number < it.before_case);
        if let Some(caution) = caution {
            if matches!(size_class, SizeClass::FullRange | SizeClass::Medium) {
                start *= caution.large_numbers;
            }
            let largest = self.setup.largest_bytes;
            if !size_class.is_short() && largest > 0 {
                let percent = 100 * bytes.min(largest) / largest;
                bytes = bytes.max(caution.at_the_limits * START_COST * percent / 100);
            }
        }
        let has_planned = !self.accounts[size_class as usize].planned.is_empty();
        let discount = if has_planned { 1 + number / DISCOUNT_EVERY } else { 1 };
        start + bytes / (discount * COMPILED_SPEEDUP.pow(self.setup.compiled_programs))
    }
}
