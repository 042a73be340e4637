//! Deletes what a count counts: rows of the tables that share it, characters of the texts that it
//! measures, and with them the indices that other values refer to.

use std::ops::Range;

use super::merge::{self, Orphans};
use super::{Predicate, Shrinker, Step};
use crate::format::{Extent, Format, Kind, Side, TableId, Type, VarId};
use crate::input::{Input, Value};

/// All that depends on one count, such as N.
pub(super) struct Space {
    pub count: VarId,
    /// Tables with `rows_per_index` rows for each index, the first of them for index `first`.
    pub tables: Vec<Indexed>,
    /// Texts with one character for each index.
    texts: Vec<VarId>,
    /// Names that refer to an index, with the value that stands for the first.
    pub references: Vec<(VarId, i64)>,
}

pub(super) struct Indexed {
    pub table: TableId,
    rows_per_index: usize,
    pub first: usize,
}

impl Space {
    /// The number of indices in one row of the count's table.
    fn size(&self, input: &Input, row: usize) -> usize {
        input.columns[self.count].integers().get(row).map_or(0, |&count| count.max(0) as usize)
    }

    fn of(format: &Format, count: VarId) -> Option<Self> {
        let indexed = |table: TableId| {
            let (factor, _, offset) = format
                .affine_length(table)
                .filter(|&(factor, var, _)| var == count && factor > 0)?;
            // `p[i in 2..N]` has no row for the first index; `gap[N-1]` has none for the last.
            let starts_late = matches!(&format.tables[table].extent, Extent::Indices(_, range) if range.low.constant().is_some_and(|low| low.floor() > 1 || offset < 0 && range.high.affine().is_some_and(|high| high.2 < 0)));
            Some(Indexed {
                table,
                rows_per_index: factor as usize,
                first: if starts_late { offset.min(0).unsigned_abs() as usize } else { 0 },
            })
        };
        let is_measured = |var: &crate::format::Var| {
            var.is_free_text()
                && var.range.as_ref().is_some_and(|range| {
                    [&range.low, &range.high].iter().all(|end| end.affine() == Some((1, count, 0)))
                })
        };
        let reference = |(id, var): (VarId, &crate::format::Var)| {
            let is_count = (1..format.tables.len())
                .any(|table| format.affine_length(table).is_some_and(|(_, var, _)| var == id));
            let low = format
                .stated_bound(id, Side::Low, var.time)?
                .constant()
                .map_or(format.system.hull(id).low, |low| low.floor());
            let (_, offset) = format
                .counted_by(id)
                .filter(|&(bound, _)| bound == count && !is_count && var.ty() == Type::Integer)?;
            Some((id, if low <= 0 && offset < 0 { 0 } else { 1 }))
        };
        let space = Self {
            count,
            tables: (1..format.tables.len()).filter_map(indexed).collect(),
            texts: format
                .read_vars()
                .filter(|(_, var)| is_measured(var))
                .map(|(id, _)| id)
                .collect(),
            references: format.read_vars().filter_map(reference).collect(),
        };
        // A bound such as 1..1e9 on values is no space of indices, and is lowered like any number.
        let is_counted = !space.tables.is_empty() || !space.texts.is_empty();
        let is_vertices =
            space.references.iter().any(|&(var, _)| merge::edge_partner(format, var).is_some());
        (is_counted || is_vertices).then_some(space)
    }
}

/// One deletion: some of a space's indices, from 0, in one row of the count's table.
pub(super) struct Cut<'a> {
    pub format: &'a Format,
    pub space: &'a Space,
    pub row: usize,
    pub indices: Range<usize>,
}

impl Cut<'_> {
    pub fn rows_of(&self, input: &Input, table: TableId) -> Range<usize> {
        input.rows_within(self.format, table, self.format.vars[self.space.count].table, self.row)
    }

    /// The rows of a table, for each of its parent's rows that this cut concerns.
    pub fn instances<'i>(
        &self,
        input: &'i Input,
        table: TableId,
    ) -> impl Iterator<Item = Range<usize>> + use<'i> {
        self.rows_of(input, self.format.tables[table].parent)
            .map(move |parent| input.child_rows(table, parent..parent + 1))
    }

    fn apply(&self, original: &Input, orphans: Orphans) -> Input {
        let (format, space) = (self.format, self.space);
        let mut input = original.clone();
        let mut keep: Vec<Vec<bool>> =
            (0..format.tables.len()).map(|table| vec![true; input.row_count(table)]).collect();
        let edge_tables = merge::renumber(self, original, &mut input, &mut keep, orphans);
        for Indexed { table, rows_per_index, first } in
            space.tables.iter().filter(|indexed| !edge_tables.contains(&indexed.table))
        {
            for rows in self.instances(original, *table) {
                let doomed = rows
                    .enumerate()
                    .filter(|(at, _)| self.indices.contains(&(at / rows_per_index + first)));
                doomed.for_each(|(_, row)| keep[*table][row] = false);
            }
        }
        for &var in &space.texts {
            for row in self.rows_of(original, format.vars[var].table) {
                let text = String::from_utf8_lossy(original.columns[var].text(row));
                let kept = text
                    .chars()
                    .enumerate()
                    .filter(|(at, _)| !self.indices.contains(at))
                    .map(|(_, c)| c);
                input.columns[var].set(row, Value::Text(kept.collect::<String>().into()));
            }
        }
        let count = original.columns[space.count].integers()[self.row];
        input.columns[space.count].set(self.row, Value::Integer(count - self.indices.len() as i64));
        remove_rows(format, &mut input, keep, Some(space.count));
        input
    }
}

/// Deletes the unmarked rows, and lowers the counts of their tables, other than `settled`.
fn remove_rows(
    format: &Format,
    input: &mut Input,
    mut keep: Vec<Vec<bool>>,
    settled: Option<VarId>,
) {
    // Inner tables have higher numbers, and go first so that the marks of outer ones stay aligned.
    for table in (1..format.tables.len()).rev() {
        let parent = format.tables[table].parent;
        if !keep[table].contains(&false) {
            continue;
        } else if matches!(format.tables[table].extent, Extent::Branch) {
            // A line of an `either` goes with the row that it stands in.
            for row in 0..input.row_count(parent) {
                keep[parent][row] &=
                    input.child_rows(table, row..row + 1).all(|own| keep[table][own]);
            }
            continue;
        }
        input.retain(format, table, &keep[table]);
        if let Some((1, count, offset)) = format.affine_length(table)
            && Some(count) != settled
            && matches!(format.vars[count].kind, Kind::Integer)
        {
            let home = format.vars[count].table;
            for row in 0..input.row_count(home) {
                let lengths = input.rows_within(format, parent, home, row).map(|outer| {
                    input.child_rows(table, outer..outer + 1).len() as i64 - offset as i64
                });
                let lowest = lengths.fold(input.columns[count].integers()[row], i64::min);
                input.columns[count].set(row, Value::Integer(lowest));
            }
        }
    }
}

impl<P: Predicate> Shrinker<'_, P> {
    /// Outer counts come first, so one case of many is isolated before anything inside it is tried.
    pub(super) fn delete_rows(&mut self) -> Step {
        let format = self.format;
        let mut changed = false;
        for table in (1..format.tables.len())
            .filter(|&table| matches!(format.tables[table].extent, Extent::Until(..)))
        {
            changed |= self.sweep(
                |this| this.best.row_count(table),
                |this, rows| {
                    this.edit(|input| {
                        input.retain(
                            format,
                            table,
                            &(0..input.row_count(table))
                                .map(|row| !rows.contains(&row))
                                .collect::<Vec<_>>(),
                        )
                    })
                },
            )?;
        }
        self.for_each_count(Self::delete_indices).map(|deleted| changed | deleted)
    }

    fn for_each_count(&mut self, pass: impl Fn(&mut Self, &Space, usize) -> Step) -> Step {
        let (format, mut changed) = (self.format, false);
        let integers = format.read_vars().filter(|(_, var)| var.ty() == Type::Integer);
        for space in integers.filter_map(|(count, _)| Space::of(format, count)) {
            let mut row = 0;
            while row < self.best.columns[space.count].len() {
                changed |= pass(self, &space, row)?;
                row += 1;
            }
        }
        Ok(changed)
    }

    /// Deletes last rows but adds their numbers to the others, for failures that need a large sum.
    pub(super) fn pour_rows(&mut self) -> Step {
        self.for_each_count(|this, space, row| {
            let (mut changed, mut size) = (false, space.size(&this.best, row) / 2);
            while size > 0 {
                let count = space.size(&this.best, row);
                let cut = Cut {
                    format: this.format,
                    space,
                    row,
                    indices: count.saturating_sub(size)..count,
                };
                let kept =
                    this.consider(&cut.apply(&merge::pour(&cut, &this.best), Orphans::Redirect))?;
                (changed, size) =
                    (changed | kept, if kept { size.min(cut.indices.start / 2) } else { size / 2 });
            }
            Ok(changed)
        })
    }

    fn delete_indices(&mut self, space: &Space, row: usize) -> Step {
        let format = self.format;
        let count = |this: &Self| space.size(&this.best, row);
        let ways = if space.references.is_empty() {
            &[Orphans::Redirect][..]
        } else {
            &[Orphans::Redirect, Orphans::Drop, Orphans::Rerank]
        };
        self.sweep(count, |this, indices| {
            let cut = Cut { format, space, row, indices };
            for &orphans in ways {
                if this.consider(&cut.apply(&this.best, orphans))? {
                    return Ok(true);
                }
            }
            // Edges that hold a graph together are spared, so that the others can go in bulk.
            match merge::spanning_rows(&cut, &this.best) {
                Some((table, keep)) => this.edit(|input| {
                    let marks = (0..format.tables.len()).map(|other| {
                        if other == table {
                            keep.clone()
                        } else {
                            vec![true; input.row_count(other)]
                        }
                    });
                    let marks = marks.collect();
                    remove_rows(format, input, marks, None);
                }),
                None => Ok(false),
            }
        })
    }
}
