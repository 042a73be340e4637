//! What is known at one point of an input, whether it is being read or built.

use std::cell::{Cell, OnceCell, RefCell};

use index_vec::{IndexVec, index_vec};

use super::fault::Undefined;
use crate::format::{BagId, ListId, Model, Rows, TableId, VarId};
use crate::value::{Column, Entry, Held, Multiset, Number, Operator, Value};

pub struct Scope<'f> {
    pub format: &'f Model,
    pub(super) current: IndexVec<VarId, Value>,
    pub(super) lists: IndexVec<ListId, Gathered>,
    /// The number of each table's current row, from 0.
    pub(super) rows: IndexVec<TableId, usize>,
    /// The index of each table's first row.
    pub(super) first_index: IndexVec<TableId, i128>,
    /// For each arm of an `if`, whether it or one before it was taken.
    is_decided: IndexVec<TableId, bool>,
    /// How far a pass over a finished list has come.
    pub(super) position: usize,
    /// The name whose current value counts as the next element of its lists, although it has not
    /// been added. This lets a rule about a whole list be tried on a value before that is final.
    pub pending: Option<VarId>,
    /// The token of the reference's output that `answer` stands for.
    pub(super) answer: &'f [u8],
    /// A bag is filled from its lists when it is first used.
    pub(super) bags: IndexVec<BagId, OnceCell<Multiset>>,
    /// What each change of a bag replaced. It is kept only where changes may be undone.
    pub(super) journal: Option<Vec<(BagId, Entry, Option<Held>)>>,
    /// The values of the counters of the totals over indices that are being worked out.
    pub(super) counters: RefCell<Vec<i128>>,
    /// How many more indices may be gone through. An input's are limited by its format.
    pub(super) steps_left: Cell<u64>,
    /// The values of `same` and `best` in the rule that was checked last.
    pub(super) shared: Vec<Shared>,
}

/// A value that an output must share with the reference's.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Shared {
    /// As the least of no values is.
    Absent,
    Number(Number),
    Text(Vec<u8>),
    /// From the least.
    Rows(Vec<Entry>),
}

pub(super) struct Gathered {
    pub totals: Totals,
    /// Of a running list, the totals as the current row began.
    pub earlier: Totals,
    /// Empty unless the list is kept.
    pub values: Column,
    /// For `d[i][j]`: where each `d[i]` starts in `values`, and its first `j`.
    pub row_starts: Vec<(usize, i128)>,
    /// Positions in order of value, for `count` and `in`.
    pub order: OnceCell<Vec<usize>>,
}

/// What can be known of a list without keeping it.
#[derive(Clone, Copy)]
pub struct Totals {
    pub(super) len: usize,
    /// `None` once it has overflowed.
    pub(super) sum: Option<Number>,
    pub(super) min: Number,
    pub(super) max: Number,
    pub(super) gcd: i128,
    pub(super) xor: i128,
}

impl Default for Totals {
    fn default() -> Self {
        let zero = Number::from(0);
        Self { len: 0, sum: Some(zero), min: zero, max: zero, gcd: 0, xor: 0 }
    }
}

impl Totals {
    fn add(&mut self, number: Number) {
        if self.len == 0 {
            (self.min, self.max) = (number, number);
        }
        (self.min, self.max) = (self.min.min(number), self.max.max(number));
        self.sum = self.sum.and_then(|sum| sum.plus(number));
    }

    pub(super) fn combine(&mut self, number: Number) {
        self.gcd = Number::from(self.gcd).apply(Operator::Gcd, number).map_or(1, Number::floor);
        self.xor ^= number.floor();
    }
}

impl<'f> Scope<'f> {
    pub fn new(format: &'f Model) -> Self {
        let gathered = |ty| Gathered {
            totals: Totals::default(),
            earlier: Totals::default(),
            values: Column::new(ty),
            row_starts: Vec::new(),
            order: OnceCell::new(),
        };
        Self {
            format,
            current: index_vec![Value::Integer(0); format.vars.len()],
            lists: format.lists.iter().map(|list| gathered(list.ty)).collect(),
            rows: index_vec![0; format.tables.len()],
            first_index: index_vec![1; format.tables.len()],
            is_decided: index_vec![false; format.tables.len()],
            position: 0,
            pending: None,
            answer: &[],
            bags: format.bags.iter().map(|_| OnceCell::new()).collect(),
            journal: None,
            counters: RefCell::default(),
            steps_left: Cell::new(u64::MAX),
            shared: Vec::new(),
        }
    }

    /// One whose bags can be chosen from, and [restored](Self::restore).
    pub fn for_building(format: &'f Model) -> Self {
        Self { journal: (!format.bags.is_empty()).then(Vec::new), ..Self::new(format) }
    }

    #[inline]
    pub fn value(&self, var: VarId) -> &Value {
        &self.current[var]
    }

    #[inline]
    pub fn row(&self, table: TableId) -> usize {
        self.rows[table]
    }

    /// The index of a table's current row.
    pub fn index(&self, table: TableId) -> i128 {
        self.first_index[table].saturating_add(self.rows[table] as i128)
    }

    #[inline]
    pub fn list_len(&self, list: ListId) -> usize {
        self.lists[list].totals.len
    }

    /// The values so far of a kept list.
    #[inline]
    pub fn list(&self, list: ListId) -> &Column {
        &self.lists[list].values
    }

    /// The position in a table's rows that an index stands for.
    #[inline]
    pub fn position_of(&self, table: TableId, index: i128) -> Option<usize> {
        index.checked_sub(self.first_index[table])?.try_into().ok()
    }

    /// Settles a table's number of rows, where earlier values decide it. That is negative if the
    /// input asks for it.
    pub fn open(&mut self, table: TableId) -> Result<i128, Undefined> {
        let definition = &self.format.tables[table];
        let count = match &definition.rows {
            Rows::Count(count) => self.number(count)?.floor(),
            Rows::When(condition) => {
                // The arm that was taken may have changed what the condition looks at.
                let was_decided = definition.follows.is_some_and(|arm| self.is_decided[arm]);
                let count = if was_decided { 0 } else { self.number(condition)?.floor() };
                self.is_decided[table] = was_decided || count > 0;
                count
            }
            Rows::Indices(_, range) => {
                let (low, high) =
                    (self.number(&range.low)?.floor(), self.number(&range.high)?.floor());
                self.first_index[table] = low;
                high.saturating_sub(low).saturating_add(1).max(0)
            }
            Rows::Root | Rows::Until(..) | Rows::LedBy(_) => 1,
        };
        for &list in &definition.grids {
            let gathered = &mut self.lists[list];
            gathered.row_starts.truncate(self.rows[definition.parent]);
            gathered.row_starts.push((gathered.totals.len, self.first_index[table]));
        }
        Ok(count)
    }

    #[inline]
    pub fn start_row(&mut self, table: TableId, row: usize) {
        self.rows[table] = row;
        let definition = &self.format.tables[table];
        for &list in &definition.lists {
            self.rewind(list, Totals::default());
            self.lists[list].row_starts.clear();
        }
        for &bag in &definition.bags {
            self.bags[bag].take();
        }
        for &list in &definition.running {
            self.lists[list].earlier = self.lists[list].totals;
        }
        if let Rows::Indices(index, _) = definition.rows {
            self.count_index(index, row);
            // Only an expression can be undefined, and an index adds just itself to a list.
            let _ = self.commit(index);
        }
    }

    pub(super) fn count_index(&mut self, index: VarId, row: usize) {
        let var = &self.format.vars[index];
        self.current[index] = var.value_of(self.first_index[var.table].saturating_add(row as i128));
    }

    /// Makes a value current, so that rules can be tried on it.
    #[inline]
    pub fn set(&mut self, var: VarId, value: Value) {
        self.current[var] = value;
    }

    /// Changes one byte of a name's current text, and gives the byte that was there.
    pub fn set_letter(&mut self, var: VarId, at: usize, letter: u8) -> Option<u8> {
        let Value::Text(text) = &mut self.current[var] else { return None };
        Some(std::mem::replace(text.get_mut(at)?, letter))
    }

    /// Adds a name's current value to the lists that it feeds.
    #[inline(always)]
    pub fn commit(&mut self, var: VarId) -> Result<(), Undefined> {
        let format = self.format;
        for (id, element) in &format.vars[var].feeds {
            let number = match element.as_ref().map(|element| self.term(element)) {
                None => None,
                Some(Err(Undefined::Skipped(_))) => continue,
                Some(number) => Some(number?),
            };
            let (list, gathered, value) =
                (&format.lists[*id], &mut self.lists[*id], &self.current[var]);
            if list.is_totalled {
                gathered.totals.add(number.unwrap_or_else(|| value.number()));
            }
            if list.is_combined {
                gathered.totals.combine(number.unwrap_or_else(|| value.number()));
            }
            if list.is_kept {
                gathered.values.push(value);
            }
            gathered.totals.len += 1;
        }
        Ok(())
    }

    /// Commits many values of a name at once. Its lists must hold the values themselves.
    pub fn commit_all(&mut self, var: VarId, values: &[i64]) {
        for (id, _) in &self.format.vars[var].feeds {
            let (list, gathered) = (&self.format.lists[*id], &mut self.lists[*id]);
            let numbers = values.iter().map(|&value| Value::Integer(value).number());
            if list.is_totalled {
                numbers.clone().for_each(|number| gathered.totals.add(number));
            }
            if list.is_combined {
                numbers.for_each(|number| gathered.totals.combine(number));
            }
            if list.is_kept {
                gathered.values.append(values.to_vec());
            }
            gathered.totals.len += values.len();
        }
    }

    /// Adds the state of these lists, and of all bags, to `saved`, to go back to.
    #[inline]
    pub fn save(&self, lists: &[ListId], saved: &mut Vec<Totals>) {
        saved.extend(lists.iter().map(|&list| self.lists[list].totals));
        saved.extend(
            self.journal.as_ref().map(|journal| Totals { len: journal.len(), ..Totals::default() }),
        );
    }

    pub fn restore(&mut self, lists: &[ListId], saved: &[Totals]) {
        if let Some(journal) = &mut self.journal {
            for (bag, entry, held) in journal.drain(saved[lists.len()].len..).rev() {
                self.bags[bag].get_mut().into_iter().for_each(|bag| bag.restore(&entry, held));
            }
        }
        for (&list, &totals) in lists.iter().zip(saved) {
            self.rewind(list, totals);
        }
    }

    fn rewind(&mut self, list: ListId, totals: Totals) {
        let gathered = &mut self.lists[list];
        gathered.totals = totals;
        gathered.values.truncate(totals.len);
        gathered.order.take();
        for &bag in &self.format.lists[list].bags {
            self.bags[bag].take();
        }
    }
}
