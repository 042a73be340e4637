//! Takes apart and puts together inputs that are a series of cases. Starting a program costs more
//! than solving a small case, so a file of many tries many for the price of one.

use std::ops::Range;

use crate::format::{Format, TableId};
use crate::generate::analysis::Series;
use crate::input::Input;
use crate::value::Value;

impl Series {
    /// A file of some of the cases of each of these. It may need repair.
    pub fn join<'i>(
        &self,
        format: &Format,
        parts: impl IntoIterator<Item = (&'i Input, Range<usize>)>,
    ) -> Input {
        let (mut joined, mut cases) = (Input::empty(format), 0);
        for (input, rows) in parts {
            cases += rows.len();
            copy_rows(format, self.table, input, rows, &mut joined);
        }
        joined.end_rows(self.table, cases);
        if let Some(count) = self.count {
            joined.columns[count].push(&Value::Integer(cases as i64));
        }
        joined
    }
}

fn copy_rows(format: &Format, table: TableId, from: &Input, rows: Range<usize>, to: &mut Input) {
    for var in format.columns(table) {
        rows.clone().for_each(|row| to.columns[var].push(&from.columns[var].get(row)));
    }
    for child in format.children(table) {
        rows.clone().for_each(|row| to.end_rows(child, from.child_rows(child, row..row + 1).len()));
        copy_rows(format, child, from, from.child_rows(child, rows.clone()), to);
    }
}
