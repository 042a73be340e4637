//! A whole input held as tables, and written back as text.

use std::ops::Range;

use super::{Column, Observer, Scope, put};
use crate::format::{Extent, Format, Item, ROOT, Step, TableId, VarId};

#[derive(Debug, Clone, PartialEq)]
pub struct Input {
    /// For each name, its value in every row of its table.
    pub columns: Vec<Column>,
    /// For each table, where the rows that belong to each row of its parent end.
    ends: Vec<Vec<usize>>,
}

impl Input {
    pub fn empty(format: &Format) -> Self {
        let mut ends = vec![Vec::new(); format.tables.len()];
        ends[ROOT].push(1);
        Self { columns: format.vars.iter().map(|var| Column::new(var.ty())).collect(), ends }
    }

    /// Gives the last `count` rows of a table to the next row of its parent.
    pub fn end_rows(&mut self, table: TableId, count: usize) {
        let end = self.row_count(table) + count;
        self.ends[table].push(end);
    }

    /// The number of rows that a table has in the whole input.
    pub fn row_count(&self, table: TableId) -> usize {
        self.ends[table].last().copied().unwrap_or(0)
    }

    /// The rows of a table that belong to some rows of its parent.
    pub fn child_rows(&self, table: TableId, parents: Range<usize>) -> Range<usize> {
        let start_of =
            |parent: usize| parent.checked_sub(1).map_or(0, |before| self.ends[table][before]);
        start_of(parents.start)..start_of(parents.end)
    }

    /// The rows of `table` that lie within one row of `outer`.
    pub fn rows_within(
        &self,
        format: &Format,
        table: TableId,
        outer: TableId,
        row: usize,
    ) -> Range<usize> {
        if table == outer {
            return row..row + 1;
        }
        self.child_rows(table, self.rows_within(format, format.tables[table].parent, outer, row))
    }

    /// Deletes the rows that are not marked, with all that lies within them. Counts are not updated.
    pub fn retain(&mut self, format: &Format, table: TableId, keep: &[bool]) {
        for (var, _) in format.read_vars().filter(|(_, var)| var.table == table) {
            self.columns[var].retain(keep);
        }
        for child in (1..format.tables.len()).filter(|&child| format.tables[child].parent == table)
        {
            let spread = |(row, &kept): (usize, &bool)| {
                self.child_rows(child, row..row + 1).map(move |_| kept)
            };
            let inner: Vec<bool> = keep.iter().enumerate().flat_map(spread).collect();
            self.retain(format, child, &inner);
            let mut kept = keep.iter().copied();
            self.ends[child].retain(|_| kept.next().unwrap_or(true));
        }
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.ends[table] {
            kept += keep[start..*end].iter().filter(|&&kept| kept).count();
            start = std::mem::replace(end, kept);
        }
    }

    pub fn write(&self, format: &Format) -> Vec<u8> {
        let mut out = Vec::new();
        self.write_steps(format, &format.body, 0, &mut out);
        out
    }

    fn write_steps(&self, format: &Format, steps: &[Step], row: usize, out: &mut Vec<u8>) {
        let rows = |table: TableId| self.child_rows(table, row..row + 1);
        for step in steps {
            match step {
                Step::Line(line) => {
                    for item in &line.items {
                        match *item {
                            Item::Word(ref word) => put(out, word.as_bytes()),
                            Item::Value(var) => self.columns[var].get(row).put(out),
                            Item::Array(var) => rows(format.vars[var].table)
                                .for_each(|at| self.columns[var].get(at).put(out)),
                        }
                    }
                    out.push(b'\n');
                }
                Step::Repeat(table, body) => {
                    rows(*table).for_each(|inner| self.write_steps(format, body, inner, out));
                    if let Extent::Until(_, Some(end)) = &format.tables[*table].extent {
                        put(out, end.as_bytes());
                        out.push(b'\n');
                    }
                }
                Step::Either(branches) => {
                    for branch in branches {
                        rows(branch.table)
                            .for_each(|inner| self.write_steps(format, &branch.body, inner, out));
                    }
                }
                Step::Check(_) => {}
            }
        }
    }
}

/// Keeps all that is read.
pub(super) struct Recorder {
    pub input: Input,
}

impl Recorder {
    pub fn new(format: &Format) -> Self {
        Self { input: Input::empty(format) }
    }
}

impl Observer for Recorder {
    fn value(&mut self, var: VarId, scope: &Scope, _: Range<u64>) {
        self.input.columns[var].push(scope.value(var));
    }

    fn rows(&mut self, table: TableId, count: usize) {
        self.input.end_rows(table, count);
    }
}
