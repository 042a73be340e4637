//! Opens a table, and shares its totals out over its rows.

use super::outlook::Heed;
use super::{Builder, Built};
use crate::format::bounds::{Budget, Interval, Pinned, SlotId};
use crate::format::{Side, TableId, VarId};
use crate::generate::recipe::Order;
use crate::generate::{Amount, Failure, MAX_CELLS, USUAL_CELLS};

/// What the rows of one open table must add up to, and which of them must hold a certain value.
#[derive(Default)]
pub(super) struct Ledger {
    table: TableId,
    pub accounts: Vec<Account>,
    pins: Vec<PinnedRow>,
}

pub(super) struct Account {
    pub element: SlotId,
    total: SlotId,
    pub target: Interval,
    /// What any one row can add.
    each: Interval,
    spent: i128,
}

struct PinnedRow {
    var: VarId,
    slot: SlotId,
    row: usize,
    is_extreme: bool,
}

impl Ledger {
    /// Books a whole column, which must be what every account is about.
    pub fn spend_all(&mut self, values: &[i64]) {
        for account in &mut self.accounts {
            account.spent = values.iter().map(|&value| i128::from(value)).sum();
        }
    }

    pub fn has_pins(&self) -> bool {
        !self.pins.is_empty()
    }
}

impl Builder<'_> {
    /// Settles a table's totals and columns, has `fill` make its rows, and puts all back.
    pub(super) fn table(
        &mut self,
        table: TableId,
        count: usize,
        fill: impl FnOnce(&mut Self, &mut Ledger) -> Built,
    ) -> Built {
        let system = &self.format.system;
        self.leave_empty(table);
        self.record(system.length(table), count as i128);
        if count == 0 {
            return Ok(());
        }
        // A bound is not worth reaching at a size that nothing else would be generated at.
        let limit =
            if self.recipe.reach.is_some() { USUAL_CELLS + USUAL_CELLS / 4 } else { MAX_CELLS };
        if count > 1 && self.row_cost(table, None).max(1).saturating_mul(count as i128) > limit {
            return Err(Failure::TooLarge(self.format.tables[table].span));
        }
        let has_demands = !system.budgets.is_empty() || !system.pins.is_empty();
        let saved = has_demands.then(|| (self.caps.clone(), self.shares.clone()));
        let allowance = self.allowance;
        self.allowance = (allowance / count as i128).max(1);
        let outcome = self.open_ledger(table, count).and_then(|mut ledger| {
            self.deal(table, count, &ledger)?;
            fill(self, &mut ledger)?;
            for account in &ledger.accounts {
                self.known[account.total] = account.spent;
            }
            Ok(())
        });
        self.allowance = allowance;
        if let Some(saved) = saved {
            (self.caps, self.shares) = saved;
        }
        outcome
    }

    pub(super) fn leave_empty(&mut self, table: TableId) {
        let system = &self.format.system;
        self.known[system.length(table)] = 0;
        for budget in system.budgets.iter().filter(|budget| budget.table == table) {
            self.known[budget.total] = 0;
        }
    }

    fn open_ledger(&mut self, table: TableId, count: usize) -> Built<Ledger> {
        let (format, system) = (self.format, &self.format.system);
        let budgets = || system.budgets.iter().filter(|budget| budget.table == table);
        let pins = || system.pins.iter().filter(|pin| format.vars[pin.var].table == table);
        // Totals that limit each other cannot each be aimed at alone, so all but the last are fixed
        // now. So is one that must leave a certain remainder, and the number of a graph's edges.
        let open: Vec<SlotId> = budgets()
            .map(|budget| budget.total)
            .chain(pins().filter(|pin| matches!(pin.which, Pinned::Extreme(_))).map(|pin| pin.slot))
            .collect();
        for (at, &slot) in open.iter().enumerate() {
            let counts_edges = system.edge_counts.iter().any(|&(_, edges)| edges == slot);
            if counts_edges
                || system.has_remainder(slot)
                || open[at + 1..].iter().any(|&later| system.coupled(slot, later))
            {
                self.fix_total(slot, table)?;
            }
        }
        let mut ledger = Ledger { table, ..Ledger::default() };
        for &Budget { element, total, .. } in budgets() {
            let (mut target, each) =
                (self.options_ahead(total, table)?, self.options_ahead(element, table)?);
            if self.retries < 3 {
                target = target.toward(self.shares[total]);
            }
            ledger.accounts.push(Account { element, total, target, each, spent: 0 });
        }
        let first_row = self.random.below(count);
        for (at, pin) in pins().enumerate() {
            let row = match &pin.which {
                Pinned::At(index) => self
                    .scope
                    .number(index)
                    .ok()
                    .and_then(|index| self.scope.position_of(table, index.floor())),
                Pinned::Extreme(side) if self.recipe.order == Order::Reversed => {
                    Some(side.of(count - 1, 0))
                }
                Pinned::Extreme(side)
                    if self.recipe.order != Order::Any || self.plan.is_ordered(format, pin.var) =>
                {
                    Some(side.of(0, count - 1))
                }
                Pinned::Extreme(_) => Some((first_row + at) % count),
            };
            ledger.pins.extend(row.map(|row| PinnedRow {
                var: pin.var,
                slot: pin.slot,
                row,
                is_extreme: matches!(pin.which, Pinned::Extreme(_)),
            }));
        }
        Ok(ledger)
    }

    /// Narrows a total to one value that the rows should have no trouble reaching.
    fn fix_total(&mut self, slot: SlotId, table: TableId) -> Built {
        let outlook = self.plan.outlook_ahead(self.format, slot, table);
        let all = self.look(&outlook, Interval::ALL, Heed::Nothing)?;
        let wanted = all.toward(self.shares[slot]);
        let pinned = self.format.system.pins.iter().find(|pin| pin.slot == slot).map(|pin| pin.var);
        let reach = self.recipe.reach.filter(|reach| self.reaching && Some(reach.slot) == pinned);
        let wish = match self.recipe.size.each {
            _ if pinned.is_some() => {
                let (spread, preferred) = self.style(pinned.unwrap_or_default(), wanted);
                reach.map_or_else(
                    || spread.draw(preferred, self.salt, self.random),
                    |reach| wanted.nearest(reach.value),
                )
            }
            Amount::Least if self.retries == 0 => wanted.low,
            Amount::UpTo(size) | Amount::Near(size)
                if self.random.one_in(2) || self.counts_rows(slot) =>
            {
                let rows = self.known[self.format.system.length(table)];
                let near = wanted.nearest(0);
                let modest = wanted.meet(Interval::new(near - size * rows, near + size * rows));
                self.random.between(modest.low, modest.high)
            }
            _ => self.random.between(wanted.low, wanted.high),
        };
        let upward = Interval::new(wish, all.high)
            .search(Side::Low, 400, |part| self.look(&outlook, part, Heed::Nothing).is_ok());
        self.caps[slot] = Interval::point(upward.unwrap_or(all.high));
        Ok(())
    }

    fn counts_rows(&self, total: SlotId) -> bool {
        let budget = self.format.system.budgets.iter().find(|budget| budget.total == total);
        budget.is_some_and(|budget| {
            self.plan.is_size.get(budget.element).is_none_or(|&is_size| is_size)
        })
    }

    /// Sets what this row must add, so that the others can still do the rest, and its fair share.
    pub(super) fn share_out(&mut self, ledger: &Ledger, row: usize, rows_left: usize) {
        for pin in &ledger.pins {
            self.caps[pin.var] = Interval::ALL;
        }
        let (rows, others) = (rows_left as i128, rows_left as i128 - 1);
        for &Account { element, target, each, spent, .. } in &ledger.accounts {
            let left =
                Interval::new(target.low.saturating_sub(spent), target.high.saturating_sub(spent));
            self.caps[element] = Interval::new(
                left.low.saturating_sub(others.saturating_mul(each.high)).max(each.low),
                left.high.saturating_sub(others.saturating_mul(each.low)).min(each.high),
            );
            // A draw from the far end to twice the average has the average as its mean.
            let even = matches!(self.recipe.size.each, Amount::Most)
                && self.plan.is_size.get(element) == Some(&true);
            let mut mirrored = |sum: i128, far_end: i128| {
                let (factor, less) = if even { (1, 0) } else { (2, far_end) };
                let sum = sum.saturating_mul(factor);
                let rounds_up = self.random.between(0, others) < sum.rem_euclid(rows);
                sum.div_euclid(rows).saturating_add(rounds_up.into()).saturating_sub(less)
            };
            let share = Interval::new(mirrored(left.low, each.high), mirrored(left.high, each.low));
            self.shares[element] = if share.meet(each) == each { Interval::ALL } else { share };
        }
        for pin in ledger.pins.iter().filter(|pin| pin.row == row) {
            if let Ok(value) = self.options_ahead(pin.slot, ledger.table) {
                self.caps[pin.var] = self.caps[pin.var].meet(value);
            }
        }
    }

    pub(super) fn spend(&mut self, ledger: &mut Ledger, row: usize) {
        for account in &mut ledger.accounts {
            let added = self.known_value(account.element);
            account.spent =
                account.spent.saturating_add(if added.is_point() { added.low } else { 0 });
        }
        for pin in ledger.pins.iter().filter(|pin| pin.row == row && !pin.is_extreme) {
            self.caps[pin.slot] = Interval::point(self.known[pin.var]);
        }
    }
}
