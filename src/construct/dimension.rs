//! All that one count counts, so that an edit can add or remove an index in all of it at once.

use std::ops::Range;

use crate::format::{Format, Rows, TableId, Var, VarId};
use crate::input::Input;
use crate::value::{Interval, Side, Type, Value};

/// A count such as N, or the rows of an `until`, which have none.
pub struct Dimension {
    pub count: Option<VarId>,
    /// The table that holds the count. Each of its rows has a size of its own.
    pub home: TableId,
    pub tables: Vec<Indexed>,
    /// Texts with one character for each index.
    pub texts: Vec<VarId>,
    /// Names that refer to an index, with the value that stands for the first.
    pub references: Vec<(VarId, i64)>,
}

/// A table with `rows_per_index` rows for each index, the first of them for index `first`.
#[derive(Clone, Copy)]
pub struct Indexed {
    pub table: TableId,
    pub rows_per_index: usize,
    pub first: usize,
}

impl Dimension {
    /// Outer ones first.
    pub fn all(format: &Format) -> Vec<Self> {
        let open_ended = format
            .inner_tables()
            .filter(|&table| matches!(format.tables[table].rows, Rows::Until(..)))
            .map(|table| {
                let tables = vec![Indexed { table, rows_per_index: 1, first: 0 }];
                Self {
                    count: None,
                    home: format.tables[table].parent,
                    tables,
                    texts: Vec::new(),
                    references: Vec::new(),
                }
            });
        let integers = format.read_vars().filter(|(_, var)| var.ty() == Type::Integer);
        let mut all: Vec<Self> =
            open_ended.chain(integers.filter_map(|(count, _)| Self::of(format, count))).collect();
        all.sort_by_key(|dimension| dimension.home);
        all
    }

    fn of(format: &Format, count: VarId) -> Option<Self> {
        let indexed = |table: TableId| {
            let (factor, _, offset) = format
                .affine_length(table)
                .filter(|&(factor, var, _)| var == count && factor > 0)?;
            // `p[i in 2..N]` has no row for the first index; `gap[N-1]` has none for the last.
            let starts_late = match &format.tables[table].rows {
                Rows::Indices(_, range) => {
                    range.low.constant()?.floor() > 1 || (offset < 0 && range.high.affine()?.2 < 0)
                }
                _ => false,
            };
            let first = if starts_late { offset.min(0).unsigned_abs() as usize } else { 0 };
            Some(Indexed { table, rows_per_index: factor as usize, first })
        };
        let is_measured = |var: &Var| {
            let is_count = |range: &crate::format::Range| {
                range.low == range.high && range.low.var() == Some(count)
            };
            var.is_free_text() && var.range.as_ref().is_some_and(is_count)
        };
        let reference = |(id, var): (VarId, &Var)| {
            let role = format.roles[id];
            let (_, offset) =
                role.bounded_by.filter(|&(bound, _)| bound == count && !role.counts_rows)?;
            let low = format.stated_bound(id, Side::Low, var.time)?.constant();
            let low = low.map_or(format.system.hull(id.slot()).low, |low| low.floor());
            Some((id, if low <= 0 && offset < 0 { 0 } else { 1 }))
        };
        let dimension = Self {
            count: Some(count),
            home: format.vars[count].table,
            tables: format.inner_tables().filter_map(indexed).collect(),
            texts: format
                .read_vars()
                .filter(|(_, var)| is_measured(var))
                .map(|(id, _)| id)
                .collect(),
            references: format.read_vars().filter_map(reference).collect(),
        };
        // A bound such as 1..1e9 on values counts nothing, and is a number like any other.
        let is_counted = !dimension.tables.is_empty() || !dimension.texts.is_empty();
        (is_counted
            || (format.roles[count].is_size
                && !dimension.references.is_empty()
                && dimension.has_edges(format)))
        .then_some(dimension)
    }

    fn has_edges(&self, format: &Format) -> bool {
        let mut ends = format
            .applications()
            .filter(|(_, applied)| applied.vertices.is_some())
            .flat_map(|(_, applied)| &applied.lists);
        ends.any(|&list| self.references.iter().any(|&(var, _)| format.lists[list].vars == [var]))
    }

    /// For a count that is both the height and the width of a grid: its rows, and its columns.
    /// Only the first has the count.
    pub fn split(&self, format: &Format) -> (Self, Self) {
        let is_inner = |indexed: &Indexed| {
            self.tables.iter().any(|outer| outer.table == format.tables[indexed.table].parent)
        };
        let (inner, outer) = self.tables.iter().copied().partition(is_inner);
        let part = |count, tables, texts| Self {
            count,
            home: self.home,
            tables,
            texts,
            references: Vec::new(),
        };
        (part(self.count, outer, Vec::new()), part(None, inner, self.texts.clone()))
    }

    /// The number of indices in one row of its home.
    pub fn size(&self, input: &Input, row: usize) -> usize {
        match self.count {
            Some(count) => input.columns[count].integers()[row].max(0) as usize,
            None => input.child_rows(self.tables[0].table, row..row + 1).len(),
        }
    }

    /// The fewest and the most indices that it can have.
    pub fn sizes(&self, format: &Format) -> Interval {
        let slot =
            self.count.map_or_else(|| format.system.length(self.tables[0].table), VarId::slot);
        format.system.hull(slot)
    }

    /// The rows of a table that lie within one row of its home.
    pub fn rows_of(
        &self,
        format: &Format,
        input: &Input,
        table: TableId,
        row: usize,
    ) -> Range<usize> {
        input.rows_within(format, table, self.home, row)
    }

    /// Makes one row of its home have these of its indices, in this order. They may repeat.
    /// References are not renumbered.
    pub fn rearrange(&self, format: &Format, input: &mut Input, row: usize, indices: &[usize]) {
        let size = self.size(input, row);
        for &var in &self.texts {
            for at in self.rows_of(format, input, format.vars[var].table, row) {
                let letters: Vec<char> =
                    String::from_utf8_lossy(input.columns[var].text(at)).chars().collect();
                let text: String = indices.iter().filter_map(|&index| letters.get(index)).collect();
                input.columns[var].set(at, Value::Text(text.into()));
            }
        }
        // Inner tables go first, so that the rows which outer ones repeat are already changed.
        for &Indexed { table, rows_per_index, first } in self.tables.iter().rev() {
            let parents = self.rows_of(format, input, format.tables[table].parent, row);
            input.rearrange(format, table, |parent, rows, chosen| {
                if !parents.contains(&parent) {
                    return chosen.extend(rows);
                }
                let own = indices.iter().filter_map(|index| index.checked_sub(first));
                let own = own.flat_map(|index| {
                    (0..rows_per_index).map(move |at| index * rows_per_index + at)
                });
                // Rows beyond the last index, as in `a[N+1]`, stay at the end.
                let extra = size.saturating_sub(first) * rows_per_index..rows.len();
                chosen.extend(
                    own.chain(extra).map(|at| rows.start + at).filter(|at| rows.contains(at)),
                );
            });
        }
        if let Some(count) = self.count {
            input.columns[count].set(row, Value::Integer(indices.len() as i64));
        }
    }
}
