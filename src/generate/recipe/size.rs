//! Chooses counts and lengths: as the recipe says, within what the input may weigh.

use super::style::{Amount, Size};
use crate::construct::Site;
use crate::format::{ROOT, TableId};
use crate::value::{Interval, SlotId};

/// The lower part of `options` that keeps the row within its part of the input's cells.
pub fn affordable(size: Size, site: &Site, slot: SlotId, options: Interval) -> Interval {
    let (progress, format) = (site.progress, site.progress.format);
    let table = format.system.slots[slot].table;
    let allowance = format
        .path(table)
        .fold(size.cells, |cells, table| (cells / progress.rows(table).max(1)).max(1));
    let cost = |value| progress.row_cost(table, Some((slot, value)));
    let Interval { mut low, mut high } = options;
    let highest = cost(high);
    // The row's unavoidable cost does not count against this slot.
    let limit = || allowance.saturating_add(cost(options.low).min(allowance.saturating_mul(4)));
    let Some(limit) = (highest > allowance).then(limit).filter(|&limit| highest > limit) else {
        return options;
    };
    while low < high {
        let middle = low + (high - low + 1) / 2;
        (low, high) = if cost(middle) <= limit { (middle, high) } else { (low, middle - 1) };
    }
    Interval::new(options.low, low)
}

/// `cases` is the table of test cases, in a format that has several.
pub fn choose(
    size: Size,
    cases: Option<TableId>,
    site: &mut Site,
    slot: SlotId,
    options: Interval,
) -> i128 {
    let (format, system) = (site.progress.format, &site.progress.format.system);
    let counts_cases = cases.is_some_and(|table| {
        slot == system.length(table) || system.slots[slot].time < format.tables[table].opens
    });
    let amount = match if counts_cases { size.cases } else { size.each } {
        Amount::Least if site.setbacks > 0 => {
            Amount::UpTo(options.low.saturating_add(site.setbacks as i128))
        }
        Amount::Near(count) if site.setbacks > 0 => Amount::UpTo(count),
        Amount::Most if site.setbacks > 2 => Amount::Large,
        amount => amount,
    };
    // Counts inside ordinary blocks vary from row to row unless the recipe is for an extreme.
    let table = format
        .path(system.slots[slot].table)
        .find(|&table| !format.tables[table].is_branch())
        .unwrap_or(ROOT);
    let is_inner = table != ROOT && Some(table) != cases;
    let capped = |count: i128| {
        // A count that must be large anyway, like a connected graph's edges, still gets to vary.
        let beyond =
            if 2 * options.low > count { options.low.saturating_add(count) } else { count };
        options.toward(Interval::at_most(beyond))
    };
    let options = match amount {
        Amount::Least => return options.low,
        Amount::UpTo(count) => capped(count),
        Amount::Near(count) => options.toward(Interval::at_most(count)),
        Amount::Large | Amount::Most => options,
    };
    let Interval { low, high } = affordable(size, site, slot, options);
    match amount {
        Amount::Most => high,
        _ if is_inner => site.random.between(low, high),
        Amount::Near(_) => high,
        Amount::Large => site.random.between(high - (high - low) / 8, high),
        _ if site.random.one_in(2) => site.random.between(low + (high - low) / 2, high),
        _ => site.random.between(low, high),
    }
}
