//! Walks a format and an input together, in one pass, and stops at the first fault.

use std::io::Read;
use std::ops::Range;

use super::cursor::Cursor;
use super::fault::{Expected, Fault, FaultKind};
use super::token::plain_integer;
use super::{Outcome, Scope, Undefined, Value};
use crate::format::bounds::Interval;
use crate::format::{Branch, Extent, Format, Item, Kind, Line, RuleId, Step, TableId, VarId};

/// Rows that read nothing take time without using up the input, so their number is limited.
pub(super) const MAX_EMPTY_ROWS: usize = 10_000_000;

/// Is told what is read, as it is read.
pub trait Observer {
    /// The name's value is current in `scope`, and stands at `place` in the input.
    fn value(&mut self, _var: VarId, _scope: &Scope, _place: Range<u64>) {}
    /// A table has ended with this many rows.
    fn rows(&mut self, _table: TableId, _count: usize) {}
}

impl Observer for () {}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Strict,
    Lenient,
    /// Lenient, and blank lines at the start are skipped.
    Padded,
}

pub(super) struct Reader<'a, R, O> {
    pub cursor: Cursor<R>,
    pub scope: Scope<'a>,
    pub spacing: Spacing,
    pub at_line_start: bool,
    pub token_start: u64,
    /// The innermost table that is being read.
    pub table: TableId,
    observer: &'a mut O,
    empty_rows: usize,
}

impl<'a, R: Read, O: Observer> Reader<'a, R, O> {
    pub fn new(format: &'a Format, source: R, spacing: Spacing, observer: &'a mut O) -> Self {
        let (cursor, scope) = (Cursor::new(source), Scope::new(format));
        Self {
            cursor,
            scope,
            spacing,
            at_line_start: true,
            token_start: 0,
            table: 0,
            observer,
            empty_rows: 0,
        }
    }

    pub fn read(&mut self) -> Outcome {
        self.start_of_file()?;
        self.steps(&self.scope.format.body)?;
        self.end_of_file()
    }

    /// A fault at `length` bytes that start `skip` bytes ahead.
    #[cold]
    pub fn fault<T>(&self, kind: FaultKind, skip: usize, length: usize) -> Outcome<T> {
        let start = self.cursor.offset() + skip as u64;
        Err(Box::new(Fault { kind, place: start..start + length as u64 }))
    }

    /// A fault at the token that was read last.
    #[cold]
    fn fault_behind(&self, kind: FaultKind) -> Box<Fault> {
        Box::new(Fault { kind, place: self.token_start..self.cursor.offset() })
    }

    fn defined<T>(&self, result: Result<T, Undefined>) -> Outcome<T> {
        result.map_err(|undefined| self.fault_behind(FaultKind::Undefined(undefined)))
    }

    fn steps(&mut self, steps: &[Step]) -> Outcome {
        steps.iter().try_for_each(|step| match step {
            Step::Line(line) => self.line(line),
            Step::Repeat(table, body) => self.repeat(*table, body),
            Step::Either(branches) => self.either(branches),
            Step::Check(rule) => self.check(*rule, None),
        })
    }

    fn check(&mut self, rule: RuleId, var: Option<VarId>) -> Outcome {
        self.scope
            .check(rule)
            .map_err(|breach| self.fault_behind(FaultKind::Broken { rule, var, breach }))
    }

    fn line(&mut self, line: &Line) -> Outcome {
        for item in &line.items {
            match *item {
                Item::Word(ref word) => self.word(word, line.span)?,
                Item::Value(var) => self.value(var, self.defined(self.scope.allowed(var))?)?,
                Item::Array(var) => self.array(var)?,
            }
        }
        self.end_of_line(line.span)
    }

    #[inline(always)]
    fn value(&mut self, id: VarId, allowed: Interval) -> Outcome {
        let var = &self.scope.format.vars[id];
        let value = self.token(id, var, allowed)?;
        let in_range = allowed.contains(value.measure(var));
        self.scope.propose(id, value);
        if !in_range {
            return Err(self.fault_behind(FaultKind::OutOfRange(id)));
        }
        for &rule in &var.rules {
            self.check(rule, Some(id))?;
        }
        if !var.feeds.is_empty() {
            let committed = self.scope.commit(id);
            self.defined(committed)?;
        }
        self.observer.value(id, &self.scope, self.token_start..self.cursor.offset());
        Ok(())
    }

    fn array(&mut self, var: VarId) -> Outcome {
        let format = self.scope.format;
        let table = format.vars[var].table;
        let count = self.open(table)?;
        let is_steady = format.has_steady_range(var);
        let (mut allowed, mut row) = (Interval::ALL, 0);
        while row < count {
            self.scope.start_row(table, row);
            if row == 0 || !is_steady {
                allowed = self.defined(self.scope.allowed(var))?;
            }
            let start = self.cursor.offset();
            self.value(var, allowed)?;
            self.note_progress(table, start)?;
            row += 1;
            if is_steady {
                row = self.plain_values(var, allowed, row..count);
            }
        }
        self.close(table, count);
        Ok(())
    }

    /// Reads on for as long as an array's integers need no check but their range and are plainly
    /// right, which is the bulk of most large inputs. Gives the row that it came to.
    fn plain_values(&mut self, id: VarId, allowed: Interval, rows: Range<usize>) -> usize {
        let format = self.scope.format;
        let var = &format.vars[id];
        let is_plain =
            var.rules.is_empty() && var.feeds.is_empty() && format.index_of(var.table).is_none();
        if !is_plain || !matches!(var.kind, Kind::Integer) {
            return rows.start;
        }
        for row in rows.clone() {
            let next = self.cursor.ahead(24).strip_prefix(b" ").and_then(plain_integer);
            let Some((value, length)) = next.filter(|&(value, _)| allowed.contains(value.into()))
            else {
                return row;
            };
            self.token_start = self.cursor.offset() + 1;
            self.cursor.advance(1 + length);
            self.scope.rows[var.table] = row;
            self.scope.propose(id, Value::Integer(value));
            self.observer.value(id, &self.scope, self.token_start..self.cursor.offset());
        }
        rows.end
    }

    fn open(&mut self, table: TableId) -> Outcome<usize> {
        let count = self.scope.open(table);
        let count = self.defined(count)?;
        if count < 0 {
            return Err(self.fault_behind(FaultKind::NegativeCount(table, count)));
        }
        self.table = table;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    fn close(&mut self, table: TableId, count: usize) {
        self.table = self.scope.format.tables[table].parent;
        self.observer.rows(table, count);
    }

    #[inline]
    fn note_progress(&mut self, table: TableId, row_start: u64) -> Outcome {
        self.empty_rows += usize::from(self.cursor.offset() == row_start);
        if self.empty_rows > MAX_EMPTY_ROWS {
            return self.fault(FaultKind::EmptyRepetitions(table), 0, 0);
        }
        Ok(())
    }

    fn row(&mut self, table: TableId, row: usize, body: &[Step]) -> Outcome {
        let start = self.cursor.offset();
        self.table = table;
        self.scope.start_row(table, row);
        self.steps(body)?;
        self.note_progress(table, start)
    }

    fn repeat(&mut self, table: TableId, body: &[Step]) -> Outcome {
        let definition = &self.scope.format.tables[table];
        let Extent::Until(range, end) = &definition.extent else {
            let count = self.open(table)?;
            (0..count).try_for_each(|row| self.row(table, row, body))?;
            self.close(table, count);
            return Ok(());
        };
        let allowed = self.defined(self.scope.interval(range, 0))?;
        let mut seen = 0;
        loop {
            let ends = self.at_file_end() || end.as_ref().is_some_and(|end| self.sees(end, true));
            // Blank lines at the end are no further repetition, but may be a needed, empty one.
            let needs_more = (seen as i128) < allowed.low;
            if ends
                && (!needs_more
                    || self.spacing == Spacing::Strict
                    || self.cursor.ahead(1).first() != Some(&b'\n'))
            {
                break;
            }
            if seen as i128 >= allowed.high {
                self.table = definition.parent;
                self.gap(|| Expected::FileEnd)?;
                return self.fault(FaultKind::Repetitions { table, seen: seen + 1 }, 0, 1);
            }
            self.row(table, seen, body)?;
            seen += 1;
        }
        self.close(table, seen);
        if !allowed.contains(seen as i128) {
            return self.fault(FaultKind::Repetitions { table, seen }, 0, 1);
        }
        end.as_ref().map_or(Ok(()), |end| {
            self.word(end, definition.span)?;
            self.end_of_line(definition.span)
        })
    }

    fn either(&mut self, branches: &[Branch]) -> Outcome {
        let Some(taken) = branches.iter().find(|branch| self.sees(&branch.words, false)) else {
            let span = self.scope.format.tables[branches[0].table].span;
            let expected = || {
                Expected::Words(branches.iter().map(|branch| branch.words.clone()).collect(), span)
            };
            self.gap(expected)?;
            return self.unexpected(expected(), 0);
        };
        self.row(taken.table, 0, &taken.body)?;
        for branch in branches {
            self.close(branch.table, usize::from(branch.table == taken.table));
        }
        Ok(())
    }
}
