//! Shares a table's totals out over its rows.

use super::builder::Builder;
use super::progress::{Built, Heed, SEARCH_STEPS};
use crate::format::bounds::{Budget, Pinned};
use crate::format::{TableId, VarId};
use crate::value::{Interval, Side, SlotId};

/// What the rows of one open table must add up to, and which of them must hold a certain value.
pub(super) struct Quotas {
    table: TableId,
    pub sums: Vec<Sum>,
    pins: Vec<PinnedRow>,
}

/// One sum.
pub(super) struct Sum {
    /// What each row adds.
    pub element: SlotId,
    total: SlotId,
    pub target: Interval,
    /// What any one row can add.
    each: Interval,
    pub spent: i128,
}

/// In this row, `var` is the value of `slot`: `a[k]`, or the greatest of `a`.
struct PinnedRow {
    var: VarId,
    slot: SlotId,
    row: usize,
    is_extreme: bool,
}

impl Quotas {
    pub fn open(builder: &mut Builder, table: TableId, count: usize) -> Built<Self> {
        let (format, plan) = builder.parts();
        let system = &format.system;
        let budgets = || system.budgets.iter().filter(|budget| budget.table == table);
        let pins = || system.pins.iter().filter(|pin| format.vars[pin.var].table == table);
        // Totals that limit each other cannot each be aimed at alone, so all but the last are fixed
        // now. So is one that must leave a certain remainder, the number of a graph's edges, and a
        // common divisor.
        let extremes =
            pins().filter(|pin| matches!(pin.which, Pinned::Extreme(_))).map(|pin| pin.slot);
        let open: Vec<SlotId> = budgets().map(|budget| budget.total).chain(extremes).collect();
        for &(_, divisor) in system.divisors.iter().filter(|(home, _)| *home == table) {
            fix_total(builder, divisor, table)?;
        }
        for (at, &slot) in open.iter().enumerate() {
            if system.edge_counts.iter().any(|&(_, edges)| edges == slot)
                || system.has_remainder(slot)
                || open[at + 1..].iter().any(|&later| system.coupled(slot, later))
            {
                fix_total(builder, slot, table)?;
            }
        }
        let mut quotas = Self { table, sums: Vec::new(), pins: Vec::new() };
        for &Budget { element, total, .. } in budgets() {
            let (is_fair, progress) = (builder.is_fair(), &mut builder.progress);
            let (target, each) =
                (progress.options_ahead(total, table)?, progress.options_ahead(element, table)?);
            let target = if is_fair { target.toward(progress.shares[total]) } else { target };
            quotas.sums.push(Sum { element, total, target, each, spent: 0 });
        }
        for pin in pins() {
            let scope = &builder.progress.scope;
            let row = match (&pin.which, plan.column_demands(format, pin.var).order) {
                (Pinned::At(index), _) => scope
                    .number(index)
                    .ok()
                    .and_then(|index| scope.position_of(table, index.floor())),
                (Pinned::Extreme(side), Some(toward)) => {
                    Some(if *side == toward { count - 1 } else { 0 })
                }
                (Pinned::Extreme(side), None) => {
                    let row = builder
                        .ask(0, |proposer, site| proposer.extreme_row(site, pin.var, *side, count));
                    let is_taken =
                        quotas.pins.iter().any(|other| other.var == pin.var && other.row == row);
                    Some((row + usize::from(is_taken)) % count)
                }
            };
            let is_extreme = matches!(pin.which, Pinned::Extreme(_));
            quotas.pins.extend(row.map(|row| PinnedRow {
                var: pin.var,
                slot: pin.slot,
                row,
                is_extreme,
            }));
        }
        Ok(quotas)
    }

    pub fn has_pins(&self) -> bool {
        !self.pins.is_empty()
    }

    /// Sets what this row must add, so that the others can still do the rest, and its fair share.
    #[inline]
    pub fn share_out(&self, builder: &mut Builder, row: usize, rows_left: usize) {
        let Builder { progress, random, wishes, .. } = builder;
        for pin in &self.pins {
            progress.limits[pin.var.slot()] = Interval::ALL;
        }
        let (rows, others) = (rows_left as i128, rows_left as i128 - 1);
        for &Sum { element, target, each, spent, .. } in &self.sums {
            let left =
                Interval::new(target.low.saturating_sub(spent), target.high.saturating_sub(spent));
            progress.limits[element] = Interval::new(
                left.low.saturating_sub(others.saturating_mul(each.high)).max(each.low),
                left.high.saturating_sub(others.saturating_mul(each.low)).min(each.high),
            );
            let is_size = progress
                .format
                .system
                .var_of(element)
                .is_some_and(|var| progress.format.roles[var].is_size);
            // Drawing uniformly up to twice the average gives the right mean.
            let mut mirrored = |sum: i128, far_end: i128| {
                let (factor, less) =
                    if wishes.splits_evenly && is_size { (1, 0) } else { (2, far_end) };
                let sum = sum.saturating_mul(factor);
                let rounds_up = random.between(0, others) < sum.rem_euclid(rows);
                sum.div_euclid(rows).saturating_add(rounds_up.into()).saturating_sub(less)
            };
            let share = Interval::new(mirrored(left.low, each.high), mirrored(left.high, each.low));
            progress.shares[element] = if share.covers(each) { Interval::ALL } else { share };
        }
        for pin in self.pins.iter().filter(|pin| pin.row == row) {
            if let Ok(value) = progress.options_ahead(pin.slot, self.table) {
                progress.limits[pin.var.slot()] = progress.limits[pin.var.slot()].meet(value);
            }
        }
    }

    /// Counts the row that has just been built toward the sums.
    #[inline]
    pub fn spend(&mut self, builder: &mut Builder, row: usize) {
        let progress = &mut builder.progress;
        for quota in &mut self.sums {
            let added = progress.known_value(quota.element);
            quota.spent = quota.spent.saturating_add(if added.is_point() { added.low } else { 0 });
        }
        for pin in self.pins.iter().filter(|pin| pin.row == row && !pin.is_extreme) {
            progress.limits[pin.slot] = Interval::point(progress.known[pin.var.slot()]);
        }
    }

    pub fn close(self, builder: &mut Builder) {
        for quota in self.sums {
            builder.progress.known[quota.total] = quota.spent;
        }
    }
}

/// Narrows a total to one value that the rows should have no trouble reaching.
fn fix_total(builder: &mut Builder, slot: SlotId, table: TableId) -> Built {
    let (format, plan) = builder.parts();
    let subsystem = plan.subsystem_ahead(format, slot, table);
    let all = builder.progress.narrow(&subsystem, Interval::ALL, Heed::Nothing)?;
    let wanted = all.toward(builder.progress.shares[slot]);
    let pinned = format.system.pins.iter().find(|pin| pin.slot == slot).map(|pin| pin.var.slot());
    let goal =
        builder.progress.goal.filter(|goal| Some(goal.slot) == pinned).map(|goal| goal.value);
    let Some(wish) =
        goal.or_else(|| builder.ask(0, |proposer, site| proposer.total(site, slot, table, wanted)))
    else {
        return Ok(());
    };
    let progress = &mut builder.progress;
    let upward =
        Interval::new(wanted.nearest(wish), all.high).search(Side::Low, SEARCH_STEPS, |part| {
            progress.narrow(&subsystem, part, Heed::Nothing).is_ok()
        });
    progress.limits[slot] = Interval::point(upward.unwrap_or(all.high));
    Ok(())
}
