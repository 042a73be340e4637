//! Narrows intervals until the constraints have nothing more to say.

use super::{Constraint, Interval, Outlook, SlotId, System, Term};
use crate::format::{Comparator, Side, Span};

/// Enough to cross 128 bits by doubling and halving.
const SEARCH_STEPS: usize = 600;

/// The constraint that left some slot without values.
#[derive(Debug, Clone, Copy)]
pub struct Conflict(pub(super) usize);

impl Conflict {
    pub fn span(self, system: &System) -> Span {
        system.constraints[self.0].span
    }
}

pub struct Narrower<'a> {
    system: &'a System,
    pub intervals: Vec<Interval>,
    /// Evaluations left. With none, narrowing concludes nothing further, so it always ends soon.
    pub fuel: usize,
}

impl<'a> Narrower<'a> {
    pub fn new(system: &'a System, fuel: usize) -> Self {
        let intervals = system.slots.iter().map(|slot| slot.hull).collect();
        Self { system, intervals, fuel }
    }

    pub fn look(&mut self, outlook: &Outlook) -> Result<(), Conflict> {
        self.run(&outlook.constraints, 12).map(drop)
    }

    /// Whether the intervals came to rest within `rounds`.
    pub(super) fn run(&mut self, constraints: &[usize], rounds: usize) -> Result<bool, Conflict> {
        // The pass ends as soon as every constraint has been seen since the last change.
        let mut quiet = 0;
        for &at in constraints.iter().cycle().take(constraints.len() * rounds) {
            if self.fuel == 0 {
                return Ok(false);
            }
            quiet = if self.revise(at)? { 1 } else { quiet + 1 };
            if quiet == constraints.len() {
                break;
            }
        }
        Ok(quiet == constraints.len())
    }

    fn has_rows(&self, table: usize) -> Interval {
        self.intervals[self.system.length(table)]
    }

    /// Whether anything changed.
    fn revise(&mut self, at: usize) -> Result<bool, Conflict> {
        let system = self.system;
        let constraint = &system.constraints[at];
        self.fuel = self.fuel.saturating_sub(1);
        let mut certain = true;
        for &table in &constraint.needs {
            let rows = self.has_rows(table);
            if rows.high < 1 {
                return Ok(false);
            }
            certain &= rows.low >= 1;
        }
        if !constraint.may_hold(&self.intervals) {
            return self.empty_a_table(at);
        }
        let mut changed = false;
        for &slot in &constraint.slots {
            let before = self.intervals[slot];
            // What holds only inside a block that may be empty says nothing about names outside it.
            let path = &system.paths[system.slots[slot].table];
            let applies = certain
                || constraint
                    .needs
                    .iter()
                    .all(|table| self.has_rows(*table).low >= 1 || path.contains(table));
            if before.is_point() || !applies {
                continue;
            }
            match self.supported(constraint, slot) {
                Some(after) if !after.is_empty() => {
                    changed |= after != before;
                    self.intervals[slot] = after;
                }
                _ => return self.empty_a_table(at),
            }
        }
        Ok(changed)
    }

    /// A constraint that cannot hold is no conflict if a block around it can be left empty.
    fn empty_a_table(&mut self, at: usize) -> Result<bool, Conflict> {
        let needs = &self.system.constraints[at].needs;
        let optional = || needs.iter().copied().filter(|&table| self.has_rows(table).low < 1);
        let innermost = optional().max().ok_or(Conflict(at))?;
        let is_only_way = optional().all(|table| self.system.paths[innermost].contains(&table));
        if is_only_way {
            self.intervals[self.system.length(innermost)].high = 0;
        }
        Ok(is_only_way)
    }

    /// The part of a slot's interval that this constraint allows.
    fn supported(&mut self, constraint: &Constraint, slot: SlotId) -> Option<Interval> {
        let whole = self.intervals[slot];
        if let Some((comparator, other)) = constraint.about(slot) {
            let other = other.eval(&|id| self.intervals[id]);
            return Some(whole.meet(match comparator {
                Comparator::Less => Interval::at_most(other.high.saturating_sub(1).max(-i128::MAX)),
                Comparator::AtMost => Interval::at_most(other.high),
                Comparator::Equal => other,
                Comparator::AtLeast => Interval::at_least(other.low),
                Comparator::Greater => Interval::at_least(other.low.saturating_add(1)),
                Comparator::Unequal if other == Interval::point(whole.low) => {
                    Interval::at_least(whole.low + 1)
                }
                Comparator::Unequal if other == Interval::point(whole.high) => {
                    Interval::at_most(whole.high - 1)
                }
                Comparator::Unequal => whole,
            }));
        }
        let mut end = |within: Interval, side: Side| {
            within.search(side, SEARCH_STEPS, |part| {
                self.fuel = self.fuel.saturating_sub(1);
                self.intervals[slot] = part;
                constraint.may_hold(&self.intervals)
            })
        };
        let narrowed = end(whole, Side::Low).and_then(|low| {
            Some(Interval::new(low, end(Interval::new(low, whole.high), Side::High)?))
        });
        self.intervals[slot] = whole;
        narrowed
    }
}

impl Constraint {
    fn compares(&self, comparator: Comparator, intervals: &[Interval]) -> bool {
        let slot = |id: SlotId| intervals[id];
        self.left.eval(&slot).may(comparator, self.right.eval(&slot))
    }

    fn may_hold(&self, intervals: &[Interval]) -> bool {
        self.compares(self.comparator, intervals)
    }

    pub(super) fn always_holds(&self, intervals: &[Interval]) -> bool {
        !self.compares(self.comparator.negated(), intervals)
    }

    /// This constraint as `slot comparator other`, if the slot stands alone on one side.
    fn about(&self, slot: SlotId) -> Option<(Comparator, &Term)> {
        match (&self.left, &self.right) {
            (Term::Slot(id), other) if *id == slot => Some((self.comparator, other)),
            (other, Term::Slot(id)) if *id == slot => Some((self.comparator.flipped(), other)),
            _ => None,
        }
    }
}
