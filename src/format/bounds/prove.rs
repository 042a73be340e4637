//! Builds a model's system, finds every slot's hull, and refuses a format that no input satisfies.

use super::contradictions;
use super::lowering::{Lowering, UNBOUNDED};
use super::narrow::{Conflict, Narrower};
use super::system::*;
use crate::format::mistake::Mistake;
use crate::format::model::{Claim, Kind, Model};
use crate::value::{Side, SlotId};

/// Keeps even the largest format to a fraction of a second.
const FUEL: usize = 2_000_000;
/// Where the hulls only creep, as with N distinct values below N, more work gains a few values.
const FUEL_WHILE_CREEPING: usize = 100_000;
const ROUNDS: usize = 64;
const SHAVING_STEPS: usize = 4096;
/// Checking this many takes most of a minute.
const MAX_COMBINATIONS: i128 = 1_000_000_000;

impl System {
    pub(in crate::format) fn derive(model: &Model) -> Result<System, Mistake> {
        let mut lowering = Lowering::new(model);
        match lowering.build() {
            Ok(()) => {
                lowering.system.require_bounds(model)?;
                lowering.system.limit_combinations(model).map(|()| lowering.system)
            }
            Err(conflict) => {
                let Constraint { span, reason, .. } = lowering.system.constraints[conflict.0];
                let cause = reason.unwrap_or("it conflicts with the other bounds");
                Err(Mistake::new(
                    span,
                    format!("no input can satisfy `{}`: {cause}", model.text(span)),
                )
                .hint("widen a range that it depends on, or correct the constraint"))
            }
        }
    }

    fn require_bounds(&self, model: &Model) -> Result<(), Mistake> {
        for (id, var) in model.read_vars() {
            let (hull, name) = (self.hull(id.slot()), &var.name);
            let is_read = model.path(var.table).all(|table| self.hull(self.length(table)).high > 0);
            if !matches!(var.kind, Kind::Integer | Kind::Real { .. })
                || hull.meet(var.representable()) == hull
                || !is_read
            {
                continue;
            }
            let message = match (hull.low < -UNBOUNDED / 64, hull.high > UNBOUNDED / 64) {
                (true, true) => format!("`{name}` has no bounds"),
                (true, false) => format!("`{name}` has no lower bound"),
                (false, true) => format!("`{name}` has no upper bound"),
                (false, false) => format!("`{name}` can be outside the signed 64-bit range"),
            };
            return Err(Mistake { lacks_a_bound: true, ..Mistake::new(var.span, message) }
                .help(format!("give it a range after the colon, such as `{name} in 1..100`")));
        }
        Ok(())
    }

    fn limit_combinations(&self, model: &Model) -> Result<(), Mistake> {
        let rules = model.rules.iter().filter(|rule| matches!(rule.claim, Claim::ForAll(..)));
        for (rule, (_, count)) in rules.zip(&self.combinations) {
            if count.eval(&|slot| self.hull(slot)).high > MAX_COMBINATIONS {
                let message = "the indices of this `for` can have more than 10^9 combinations, too many to check";
                return Err(Mistake::new(rule.span, message).hint(
                    "use a property such as `distinct(a)`, compare only neighbours, or name a program with --validator",
                ));
            }
        }
        Ok(())
    }

    fn unguarded(&self) -> Vec<usize> {
        (0..self.constraints.len()).filter(|&at| self.constraints[at].guards.is_empty()).collect()
    }

    /// Narrows the hulls. With `shave`, each end is also tried out, which finds what no single
    /// constraint shows.
    fn tighten(&mut self, fuel: &mut usize, shave: bool) -> Result<(), Conflict> {
        let constraints = self.unguarded();
        let mut narrower = Narrower::new(self, *fuel);
        if !narrower.run(&constraints, ROUNDS)? {
            contradictions::circular_comparisons(self, &narrower.intervals)?;
            contradictions::clashing_remainders(self, &narrower.intervals)?;
            narrower.fuel = narrower.fuel.min(FUEL_WHILE_CREEPING);
        }
        // A value that fails in one row fails the input, but only a row that must exist has one.
        for slot in (0..self.first_length + self.paths.len()).map(SlotId::new).filter(|_| shave) {
            let path = &self.paths[self.slots[slot].table];
            if path.iter().any(|&table| narrower.intervals[self.length(table)].low < 1) {
                continue;
            }
            self.shave(&mut narrower, &constraints, slot)?;
        }
        let Narrower { intervals, fuel: left, .. } = narrower;
        *fuel = left;
        for (slot, interval) in self.slots.iter_mut().zip(intervals) {
            slot.hull = interval;
        }
        Ok(())
    }

    fn shave(
        &self,
        narrower: &mut Narrower,
        constraints: &[usize],
        slot: SlotId,
    ) -> Result<(), Conflict> {
        for side in Side::BOTH {
            let before = narrower.intervals.clone();
            if before[slot].is_point() || narrower.fuel == 0 {
                return Ok(());
            }
            let mut conflict = None;
            let end = before[slot].search(side, SHAVING_STEPS, |part| {
                narrower.intervals.clone_from(&before);
                narrower.intervals[slot] = part;
                narrower.run(constraints, ROUNDS).map_err(|found| conflict = Some(found)).is_ok()
            });
            narrower.intervals = before;
            let interval = &mut narrower.intervals[slot];
            match (end, conflict) {
                (Some(end), _) => *side.of(&mut interval.low, &mut interval.high) = end,
                (None, Some(conflict)) => return Err(conflict),
                (None, None) => {}
            }
            narrower.run(constraints, ROUNDS)?;
        }
        Ok(())
    }
}

impl Lowering<'_> {
    /// Later stages build on the hulls that earlier ones found.
    fn build(&mut self) -> Result<(), Conflict> {
        let mut fuel = FUEL;
        let mut tighten = |lowering: &mut Self, shave: bool| {
            for &(copy, original) in &lowering.copies {
                let hull = lowering.system.hull(copy).meet(lowering.system.hull(original));
                lowering.system.slots[copy].hull =
                    if hull.is_empty() { lowering.system.hull(original) } else { hull };
            }
            // Each stage gets some fuel, so that plain ranges are applied whatever came before.
            fuel += 4 * lowering.system.constraints.len();
            lowering.system.tighten(&mut fuel, shave)
        };
        self.add_stated();
        tighten(self, false)?;
        self.limit_bag_sizes();
        self.add_letter_counts();
        self.add_index_ends();
        tighten(self, false)?;
        self.add_properties();
        tighten(self, false)?;
        let mut at = 0;
        while at < self.system.budgets.len() {
            self.add_budget(at);
            tighten(self, false)?;
            at += 1;
        }
        tighten(self, true)
    }
}
