//! Builds a model's system, finds every slot's hull, and refuses a format that no input satisfies.

use super::lower::{Builder, UNBOUNDED};
use super::*;
use crate::format::{Kind, Mistake, Model, Side};

/// Keeps even the largest format to a fraction of a second.
const FUEL: usize = 2_000_000;
const ROUNDS: usize = 64;
const SHAVING_STEPS: usize = 4096;

impl System {
    pub(in crate::format) fn derive(model: &Model) -> Result<System, Mistake> {
        let mut builder = Builder::new(model);
        match builder.build() {
            Ok(()) => builder.system.require_bounds(model).map(|()| builder.system),
            Err(conflict) => {
                let Constraint { span, reason, .. } = builder.system.constraints[conflict.0];
                let cause = reason.unwrap_or("it conflicts with the other bounds");
                Err(Mistake::new(
                    span,
                    format!("no input can satisfy `{}`: {cause}", model.text(span)),
                ))
            }
        }
    }

    fn require_bounds(&self, model: &Model) -> Result<(), Mistake> {
        for (id, var) in model.read_vars() {
            let (hull, name) = (self.hull(id), &var.name);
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
            return Err(Mistake::new(var.span, message)
                .help(format!("give it a range after the colon, such as `{name} in 1..100`")));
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
            endless::circular_comparisons(self, &narrower.intervals)?;
            endless::clashing_remainders(self, &narrower.intervals)?;
        }
        // A value that fails in one row fails the input, but only a row that must exist has one.
        for slot in (0..self.first_length + self.paths.len()).filter(|_| shave) {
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

impl Builder<'_> {
    /// Later stages build on the hulls that earlier ones found.
    fn build(&mut self) -> Result<(), Conflict> {
        let mut fuel = FUEL;
        let mut tighten = |builder: &mut Self, shave: bool| {
            for &(copy, original) in &builder.copies {
                let hull = builder.system.hull(copy).meet(builder.system.hull(original));
                builder.system.slots[copy].hull =
                    if hull.is_empty() { builder.system.hull(original) } else { hull };
            }
            // Each stage gets some fuel, so that plain ranges are applied whatever came before.
            fuel += 4 * builder.system.constraints.len();
            builder.system.tighten(&mut fuel, shave)
        };
        self.add_stated();
        tighten(self, false)?;
        self.add_graphs();
        self.add_letter_counts();
        self.add_index_ends();
        tighten(self, false)?;
        self.add_capacities();
        let mut at = 0;
        while at < self.system.budgets.len() {
            self.add_budget(at);
            tighten(self, false)?;
            at += 1;
        }
        tighten(self, true)
    }
}
