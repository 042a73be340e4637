//! What is known at one point of an input, whether it is being read, generated or repaired.

use std::cell::OnceCell;

use super::{Column, Undefined, Value};
use crate::format::{Extent, Format, ListId, Number, TableId, VarId};

pub struct Scope<'f> {
    pub format: &'f Format,
    pub(super) current: Vec<Value>,
    pub(super) lists: Vec<Gathered>,
    /// The number of each table's current row, from 0.
    pub(super) rows: Vec<usize>,
    /// The index of each table's first row.
    pub(super) first_index: Vec<i128>,
    /// How far a pass over a finished list has come.
    pub(super) position: usize,
}

pub(super) struct Gathered {
    pub totals: Totals,
    /// Empty unless the list is kept.
    pub values: Column,
    /// Positions in order of value, for `count`.
    pub order: OnceCell<Vec<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub len: usize,
    /// `None` once it has overflowed.
    pub sum: Option<Number>,
    pub min: Number,
    pub max: Number,
    pub last: Number,
    /// The first positions whose values are below, and not above, the one before.
    pub first_fall: Option<usize>,
    pub first_stall: Option<usize>,
}

impl Default for Totals {
    fn default() -> Self {
        let zero = Number::from(0);
        Self {
            len: 0,
            sum: Some(zero),
            min: zero,
            max: zero,
            last: zero,
            first_fall: None,
            first_stall: None,
        }
    }
}

impl Totals {
    fn add(&mut self, number: Number) {
        if self.len == 0 {
            (self.min, self.max) = (number, number);
        } else if number <= self.last {
            self.first_stall.get_or_insert(self.len);
            if number < self.last {
                self.first_fall.get_or_insert(self.len);
            }
        }
        (self.min, self.max, self.last) = (self.min.min(number), self.max.max(number), number);
        self.sum = self.sum.and_then(|sum| sum.plus(number));
        self.len += 1;
    }
}

/// The lists as they stood, to go back to.
pub struct Checkpoint(Vec<Totals>);

impl<'f> Scope<'f> {
    pub fn new(format: &'f Format) -> Self {
        let gathered = |ty| Gathered {
            totals: Totals::default(),
            values: Column::new(ty),
            order: OnceCell::new(),
        };
        Self {
            format,
            current: vec![Value::Integer(0); format.vars.len()],
            lists: format.lists.iter().map(|list| gathered(list.ty)).collect(),
            rows: vec![0; format.tables.len()],
            first_index: vec![1; format.tables.len()],
            position: 0,
        }
    }

    pub fn value(&self, var: VarId) -> &Value {
        &self.current[var]
    }

    pub fn row(&self, table: TableId) -> usize {
        self.rows[table]
    }

    pub fn list_len(&self, list: ListId) -> usize {
        self.lists[list].totals.len
    }

    /// An element of a kept list.
    pub fn listed(&self, list: ListId, at: usize) -> Option<Value> {
        let values = &self.lists[list].values;
        (at < values.len()).then(|| values.get(at))
    }

    /// The last number of a list so far.
    pub fn last_of(&self, list: ListId) -> Option<Number> {
        let totals = &self.lists[list].totals;
        (totals.len > 0).then_some(totals.last)
    }

    /// The position in a table's rows that an index stands for.
    pub fn position_of(&self, table: TableId, index: i128) -> Option<usize> {
        index.checked_sub(self.first_index[table])?.try_into().ok()
    }

    /// Settles a counted table's number of rows, which is negative if the input asks for that.
    pub fn open(&mut self, table: TableId) -> Result<i128, Undefined> {
        match &self.format.tables[table].extent {
            Extent::Count(count) => Ok(self.number(count)?.floor()),
            Extent::Indices(_, range) => {
                let (low, high) =
                    (self.number(&range.low)?.floor(), self.number(&range.high)?.floor());
                self.first_index[table] = low;
                Ok(high.saturating_sub(low).saturating_add(1).max(0))
            }
            _ => Ok(1),
        }
    }

    #[inline]
    pub fn start_row(&mut self, table: TableId, row: usize) {
        self.rows[table] = row;
        let format = self.format;
        for &list in &format.tables[table].lists {
            self.rewind(list, Totals::default());
        }
        if let Extent::Indices(index, _) = format.tables[table].extent {
            self.count_index(index, row);
            // Only an expression can be undefined, and an index adds just itself to a list.
            let _ = self.commit(index);
        }
    }

    pub(super) fn count_index(&mut self, index: VarId, row: usize) {
        let var = &self.format.vars[index];
        self.current[index] =
            Value::measuring(var, self.first_index[var.table].saturating_add(row as i128));
    }

    /// Makes a value current, so that rules can be tried on it.
    #[inline]
    pub fn propose(&mut self, var: VarId, value: Value) {
        self.current[var] = value;
    }

    /// Adds a name's current value to the lists that it feeds.
    #[inline]
    pub fn commit(&mut self, var: VarId) -> Result<(), Undefined> {
        let format = self.format;
        for (list, element) in &format.vars[var].feeds {
            let number = match element.as_ref().map(|element| self.number(element)) {
                None => self.current[var].number(),
                Some(Err(Undefined::Skipped(_))) => continue,
                Some(number) => number?,
            };
            let gathered = &mut self.lists[*list];
            gathered.totals.add(number);
            if format.lists[*list].kept {
                gathered.values.push(&self.current[var]);
            }
        }
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.lists.iter().map(|list| list.totals).collect())
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        for (list, &totals) in checkpoint.0.iter().enumerate() {
            // A list that has started afresh since will do so again before it is next used.
            let totals = if totals.len <= self.list_len(list) { totals } else { Totals::default() };
            self.rewind(list, totals);
        }
    }

    fn rewind(&mut self, list: ListId, totals: Totals) {
        let gathered = &mut self.lists[list];
        gathered.totals = totals;
        gathered.values.truncate(totals.len);
        gathered.order.take();
    }
}
