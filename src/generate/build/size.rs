//! Chooses counts and lengths: as the recipe says, within what the input may weigh.

use super::outlook::Heed;
use super::{Builder, Built};
use crate::format::bounds::{Interval, SlotId};
use crate::format::{Branch, Extent, TableId};
use crate::generate::{Amount, Failure};

impl Builder<'_> {
    /// The fewest values in one row of a table, if `trial` is a slot's value.
    pub(super) fn row_cost(&self, table: TableId, trial: Option<(SlotId, i128)>) -> i128 {
        let (format, system) = (self.format, &self.format.system);
        let now = trial.map_or(format.tables[table].opens, |(slot, _)| system.slots[slot].time);
        self.cost(table, &|slot| match trial {
            Some((tried, value)) if tried == slot => Interval::point(value),
            _ if system.slots[slot].time < now => self.known_value(slot),
            _ => Interval::point(system.hull(slot).nearest(0)),
        })
    }

    fn cost(&self, table: TableId, value: &impl Fn(SlotId) -> Interval) -> i128 {
        let (format, system) = (self.format, &self.format.system);
        let own = format.read_vars().filter(|(_, var)| var.table == table).map(|(id, var)| {
            let length = if var.is_free_text() { value(id).low } else { 1 };
            system.shortest[id].eval(value).low.max(length).max(1)
        });
        let inner = (table + 1..format.tables.len())
            .filter(|&child| format.tables[child].parent == table)
            .map(|child| {
                let rows = system.row_counts[child].eval(value).low.max(0);
                rows.saturating_mul(self.cost(child, value).max(1))
            });
        own.chain(inner).fold(0, i128::saturating_add)
    }

    /// The lower part of `options` that keeps the row within its allowance.
    pub(super) fn affordable(&self, slot: SlotId, options: Interval) -> Interval {
        let table = self.format.system.slots[slot].table;
        let cost = |value| self.row_cost(table, Some((slot, value)));
        // What the row costs anyway is no reason to keep this slot small.
        let limit =
            self.allowance.saturating_add(cost(options.low).min(self.allowance.saturating_mul(4)));
        let Interval { mut low, mut high } = options;
        if cost(high) <= limit {
            return options;
        }
        while low < high {
            let middle = low + (high - low + 1) / 2;
            (low, high) = if cost(middle) <= limit { (middle, high) } else { (low, middle - 1) };
        }
        Interval::new(options.low, low)
    }

    pub(super) fn size_wish(&mut self, slot: SlotId, options: Interval) -> i128 {
        let (system, size) = (&self.format.system, self.recipe.size);
        let counts_cases = self.plan.cases.is_some_and(|table| {
            slot == system.length(table)
                || system.slots[slot].time < self.format.tables[table].opens
        });
        let amount = match if counts_cases { size.cases } else { size.each } {
            Amount::Least if self.retries > 0 => {
                Amount::UpTo(options.low.saturating_add(self.retries as i128))
            }
            Amount::Near(count) if self.retries > 0 => Amount::UpTo(count),
            Amount::Most if self.retries > 2 => Amount::Large,
            amount => amount,
        };
        // Counts inside ordinary blocks vary from row to row unless the recipe is for an extreme.
        let table = system.slots[slot].table;
        let is_inner = table != crate::format::ROOT && Some(table) != self.plan.cases;
        let capped = |count: i128| {
            // A count that must be large anyway, like a connected graph's edges, still gets to vary.
            let beyond =
                if 2 * options.low > count { options.low.saturating_add(count) } else { count };
            options.toward(Interval::at_most(beyond))
        };
        let options = match amount {
            Amount::Least => return options.low,
            Amount::UpTo(count) => self.affordable(slot, capped(count)),
            Amount::Near(count) => self.affordable(slot, options.toward(Interval::at_most(count))),
            Amount::Large | Amount::Most => self.affordable(slot, options),
        };
        let upper_half = options.low + (options.high - options.low) / 2;
        match amount {
            Amount::Most => options.high,
            _ if is_inner => self.random.between(options.low, options.high),
            Amount::Near(_) => options.high,
            Amount::Large => {
                self.random.between(options.high - (options.high - options.low) / 8, options.high)
            }
            _ if self.random.one_in(2) => self.random.between(upper_half, options.high),
            _ => self.random.between(options.low, options.high),
        }
    }

    pub(super) fn draw_row_count(&mut self, table: TableId) -> Built<usize> {
        let (slot, definition) = (self.format.system.length(table), &self.format.tables[table]);
        let allowed = match &definition.extent {
            Extent::Until(range, _) => {
                self.scope.interval(range, 0).map_err(|_| Failure::Unmet(definition.span))?
            }
            _ => Interval::ALL,
        };
        let options = self.options(slot, allowed, true)?;
        let wish = self.size_wish(slot, options.0);
        self.settle(slot, wish, options)?.try_into().map_err(|_| Failure::TooLarge(definition.span))
    }

    pub(super) fn draw_branch(&mut self, branches: &[Branch]) -> Built<usize> {
        let system = &self.format.system;
        let wanted = branches
            .iter()
            .position(|branch| Some(branch.table) == self.recipe.branch)
            .or_else(|| self.echoed_branch(branches));
        let first = match wanted {
            Some(wanted) if self.retries == 0 => wanted,
            _ if self.habits.favours_a_branch && self.random.one_in(2) => {
                self.salt as usize % branches.len()
            }
            _ => self.random.below(branches.len()),
        };
        let mut failure = self.unmet(system.length(branches[first].table));
        for heed in [Heed::ReachAndShares, Heed::Reach] {
            for at in (0..branches.len()).map(|step| (first + step) % branches.len()) {
                let outlook = self.plan.outlook(self.format, system.length(branches[at].table));
                match self.look(outlook, Interval::point(1), heed) {
                    Ok(_) => return Ok(at),
                    Err(cause) => failure = cause,
                }
            }
        }
        Err(failure)
    }
}
