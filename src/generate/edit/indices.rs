//! Chooses which indices a count has after an edit, in all the tables that it counts.

use std::collections::HashSet;

use super::context::Edit;
use crate::construct::Dimension;
use crate::format::TableId;
use crate::value::Value;

/// Whether a table has a row for each index of a dimension.
pub fn counts(dimension: &Dimension, table: TableId) -> bool {
    dimension.tables.iter().any(|indexed| indexed.table == table)
}

fn has_many_ties(values: &[i64]) -> bool {
    4 * values.iter().collect::<HashSet<_>>().len() <= 3 * values.len()
}

/// One dimension in one row of its home, with its indices there.
pub struct Indices<'d> {
    pub dimension: &'d Dimension,
    pub row: usize,
    pub indices: Vec<usize>,
    /// The most indices that the format and the limits allow.
    pub most: usize,
}

impl<'d> Indices<'d> {
    pub fn any(edit: &mut Edit<'d>) -> Option<Self> {
        let dimension = edit.dimensions.get(edit.random.below(edit.dimensions.len()))?;
        let rows = Some(edit.input.row_count(dimension.home)).filter(|&rows| rows > 0)?;
        let row = edit.random.below(rows);
        Some(Self::at(edit, dimension, row))
    }

    pub fn at(edit: &Edit, dimension: &'d Dimension, row: usize) -> Self {
        let size = dimension.size(&edit.input, row);
        let cells = edit.input.cells(edit.format).max(1) as u128;
        let (now, room) = (size.max(1) as u128, cells.max(edit.limits.most_cells as u128));
        // A count that is both sides of a grid makes the input grow with its square.
        let is_counted = |table| counts(dimension, table);
        let is_square =
            (dimension.tables.iter().map(|indexed| edit.format.tables[indexed.table].parent))
                .chain(dimension.texts.iter().map(|&text| edit.format.vars[text].table))
                .any(is_counted);
        let affordable = match is_square {
            true => ((now * now).saturating_mul(room) / cells).isqrt(),
            false => now * room / cells,
        };
        let most = affordable.min(edit.limits.most_count as u128) as i128;
        let most = dimension.sizes(edit.format).high.min(most) as usize;
        // A count of vertices may be far larger than the input, which then has no rows to edit.
        let indices = (0..size.min(2 * edit.limits.most_cells)).collect();
        Self { dimension, row, indices, most }
    }

    /// Rearranges the rows, and renumbers the values that refer to them. Where rows are repeated,
    /// a reference goes to the first copy, or else the nth copy refers to the nth copy. The second
    /// way keeps a permutation a permutation.
    pub fn apply(self, edit: &mut Edit) {
        let Self { dimension, row, indices, .. } = self;
        // In a single list with many ties, equal references should usually stay equal.
        let has_ties = match dimension.references[..] {
            [(var, _)] => has_many_ties(edit.input.columns[var].integers()),
            _ => false,
        };
        dimension.rearrange(edit.format, &mut edit.input, row, &indices);
        if dimension.references.is_empty() {
            return;
        }
        let mut copies = vec![Vec::new(); indices.iter().max().map_or(0, |last| last + 1)];
        let mut note = |(to, &from): (usize, &usize)| {
            copies[from].push(to as i64);
            copies[from].len() - 1
        };
        let copy_numbers: Vec<usize> = indices.iter().enumerate().map(&mut note).collect();
        let names_own_copy = edit.random.one_in(4) == has_ties;
        for &(var, first) in &dimension.references {
            let table = edit.format.vars[var].table;
            let is_copied = counts(dimension, table);
            for (place, at) in dimension.rows_of(edit.format, &edit.input, table, row).enumerate() {
                let number = copy_numbers.get(place).filter(|_| names_own_copy && is_copied);
                let from = edit.input.columns[var].integers()[at].checked_sub(first);
                let to = from.and_then(|from| {
                    let copies = copies.get(usize::try_from(from).ok()?)?;
                    copies.get(*number.unwrap_or(&0)).or(copies.last())
                });
                to.inspect(|&to| edit.input.columns[var].set(at, Value::Integer(to + first)));
            }
        }
    }
}
