//! Notices that an input is a series of test cases.

use crate::format::{Format, ROOT, Rows, TableId, Var, VarId};

/// The one table directly under the root, if there is no other.
fn only_block(format: &Format) -> Option<TableId> {
    let mut outermost = format.children(ROOT);
    outermost.next().filter(|_| outermost.next().is_none())
}

/// A format that is nothing but one repeated block, and perhaps its count.
#[derive(Clone, Copy)]
pub struct Series {
    pub table: TableId,
    pub count: Option<VarId>,
    /// The most cases that a file may have.
    pub most: usize,
}

impl Series {
    pub fn of(format: &Format) -> Option<Self> {
        let table = only_block(format)?;
        let count = match (&format.tables[table].rows, format.affine_length(table)) {
            (Rows::Until(..), _) => None,
            (_, Some((1, count, 0))) if !format.roles[count].is_scale => Some(count),
            _ => return None,
        };
        let rows = format.system.hull(format.system.length(table));
        let is_series = format.columns(ROOT).eq(count) && rows.low <= 1 && rows.high > 1;
        is_series.then(|| Self { table, count, most: rows.high.try_into().unwrap_or(usize::MAX) })
    }
}

/// The table of test cases, if each case has a size of its own to choose. A plain list is a
/// [`Series`] too, but its length is the input's size and not a number of cases.
pub fn case_table(format: &Format) -> Option<TableId> {
    let table = only_block(format).filter(|&table| !format.tables[table].is_branch())?;
    let system = &format.system;
    // A list of short words is one input, not a series of cases.
    let is_varying_size = |(id, var): (VarId, &Var)| {
        let hull = system.hull(id.slot());
        let is_short = system.budgets.is_empty()
            && hull.high.saturating_mul(system.hull(system.length(table)).high) <= 2_000_000;
        let is_word = var.is_free_text() && (is_short || hull.high == i64::MAX.into());
        var.table != ROOT && format.roles[id].is_size && !hull.is_point() && !is_word
    };
    let has_inner_count = format
        .inner_tables()
        .any(|inner| inner != table && matches!(format.tables[inner].rows, Rows::Until(..)));
    let only_counts = |id: VarId| {
        let bounds_values =
            format.vars.iter().flat_map(|var| &var.range).any(|range| range.high.mentions(id));
        format.affine_length(table) == Some((1, id, 0)) && !bounds_values
    };
    // Test cases have nothing to do with each other, but for a total of their sizes.
    let are_related = format.applications().any(|(rule, _)| format.rules[rule].table == ROOT);
    let is_series = format.columns(ROOT).all(only_counts) && !are_related;
    (is_series && (has_inner_count || format.read_vars().any(is_varying_size))).then_some(table)
}
