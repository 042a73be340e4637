//! Asks the format's system which values leave the rest of the input possible.

use super::{Builder, Built};
use crate::format::bounds::{Interval, Origin, Outlook, SlotId};
use crate::format::{Side, TableId};
use crate::generate::Failure;

const LOOK_FUEL: usize = 50_000;
const SETTLE_STEPS: usize = 400;

/// Which wishes narrow a look besides the constraints.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heed {
    /// None: the look is for all the rows of a table.
    Nothing,
    Reach,
    ReachAndShares,
}

impl Builder<'_> {
    /// The value of a slot whose time has passed; everything, if it has none.
    pub(super) fn known_value(&self, slot: SlotId) -> Interval {
        match &self.format.system.slots[slot].origin {
            Origin::Recorded => Interval::point(self.known[slot]),
            Origin::Derived(term) => term.eval(&|inner| self.known_value(inner)),
            Origin::Evaluated(expr, decimals) => {
                let units =
                    self.scope.number(expr).ok().and_then(|number| number.floor_units(*decimals));
                units.map_or(Interval::ALL, Interval::point)
            }
        }
    }

    /// The target's interval, if it lies `within` this one.
    pub(super) fn look(
        &mut self,
        outlook: &Outlook,
        within: Interval,
        heed: Heed,
    ) -> Built<Interval> {
        let system = &self.format.system;
        let reach = self.recipe.reach.filter(|reach| {
            self.reaching
                && heed != Heed::Nothing
                && self.is_row_to_reach(reach.slot, reach.row, outlook.now)
        });
        let mut is_empty = false;
        for &slot in &outlook.slots {
            if system.slots[slot].time < outlook.now {
                self.narrower.intervals[slot] = self.known_value(slot);
                continue;
            }
            let mut interval = system.hull(slot).meet(self.caps[slot]);
            if heed == Heed::ReachAndShares {
                interval = interval.toward(self.shares[slot]).meet(interval);
            }
            match reach {
                Some(reach) if reach.slot == slot => {
                    interval =
                        system.hull(slot).meet(self.caps[slot]).meet(Interval::point(reach.value))
                }
                Some(reach)
                    if self
                        .format
                        .path(system.slots[reach.slot].table)
                        .any(|table| system.length(table) == slot) =>
                {
                    interval = interval.meet(Interval::at_least(1));
                }
                _ => {}
            }
            if slot == outlook.target {
                interval = interval.meet(within);
            }
            is_empty |= interval.is_empty();
            self.narrower.intervals[slot] = interval;
        }
        if is_empty {
            return Err(self.unmet(outlook.target));
        }
        self.narrower.fuel = LOOK_FUEL;
        match self.narrower.look(outlook) {
            Ok(()) => Ok(self.narrower.intervals[outlook.target]),
            Err(conflict) => Err(Failure::Unmet(conflict.span(system))),
        }
    }

    /// Whether each open table around a slot is at the row in which the slot is to be reached.
    fn is_row_to_reach(&self, slot: SlotId, row: Side, now: usize) -> bool {
        let system = &self.format.system;
        let open = self
            .format
            .path(system.slots[slot].table)
            .filter(|&table| self.format.tables[table].opens < now);
        open.into_iter().all(|table| {
            self.scope.row(table) as i128 == row.of(0, self.known[system.length(table)] - 1)
        })
    }

    pub(super) fn unmet(&self, slot: SlotId) -> Failure {
        let table = &self.format.tables[self.format.system.slots[slot].table];
        Failure::Unmet(self.format.vars.get(slot).map_or(table.span, |var| var.kind_span))
    }

    /// What a slot may be now, and within its budgets' fair shares if that is possible.
    pub(super) fn options(
        &mut self,
        slot: SlotId,
        within: Interval,
        fairly: bool,
    ) -> Built<(Interval, Heed)> {
        let outlook = self.plan.outlook(self.format, slot);
        if fairly
            && self.retries < 3
            && outlook.slots.iter().any(|&slot| self.shares[slot] != Interval::ALL)
            && let Ok(interval) = self.look(outlook, within, Heed::ReachAndShares)
        {
            return Ok((interval, Heed::ReachAndShares));
        }
        Ok((self.look(outlook, within, Heed::Reach)?, Heed::Reach))
    }

    /// What a slot may be in any row of a table that has just been opened.
    pub(super) fn options_ahead(&mut self, slot: SlotId, table: TableId) -> Built<Interval> {
        self.look(&self.plan.outlook_ahead(self.format, slot, table), Interval::ALL, Heed::Nothing)
    }

    /// The possible value nearest above `wish`, or else below it.
    pub(super) fn settle(
        &mut self,
        slot: SlotId,
        wish: i128,
        (options, heed): (Interval, Heed),
    ) -> Built<i128> {
        let (outlook, wish) = (self.plan.outlook(self.format, slot), options.nearest(wish));
        if outlook.is_free() || options.is_point() {
            return Ok(wish);
        }
        let mut failure = self.unmet(slot);
        let sides = [
            (Interval::new(wish, options.high), Side::Low),
            (Interval::new(options.low, wish), Side::High),
            (options, Side::Low),
        ];
        for (part, from) in sides {
            let mut possible =
                |within| self.look(outlook, within, heed).map_err(|cause| failure = cause).is_ok();
            if possible(Interval::point(part.end(from))) {
                return Ok(part.end(from));
            }
            if let Some(value) = part
                .search(from, SETTLE_STEPS, &mut possible)
                .filter(|&value| possible(Interval::point(value)))
            {
                return Ok(value);
            }
        }
        self.wasted += SETTLE_STEPS;
        Err(failure)
    }
}
