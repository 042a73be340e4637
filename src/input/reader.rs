//! Walks a format and an input together, in one pass, and stops at the first fault.

use std::io::Read;
use std::ops::Range;

use index_vec::IndexVec;

use super::cursor::Cursor;
use super::digits::plain_integer;
use super::fault::{Expected, Fault, FaultKind, Outcome, Undefined};
use super::observer::Observer;
use super::scope::Scope;
use crate::format::{
    Claim, Ending, Item, Kind, Line, Model, ROOT, Reread, Rows, RuleId, Step, TableId, VarId,
};
use crate::value::{Interval, Value};

/// Rows that read nothing take time without using up the input, so their number is limited.
pub(super) const MAX_EMPTY_ROWS: usize = 10_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    Strict,
    Lenient,
    /// Lenient, and blank lines at the start are skipped.
    Padded,
    /// As for an output: a line break is as good as a space.
    Tokens {
        ignores_case: bool,
    },
}

/// What it takes to read rows of the input again, while an output is read.
pub(super) struct Rereading<'a, R> {
    /// The input from an offset on.
    pub input_from: &'a dyn Fn(u64) -> Cursor<R>,
    /// Where each table of the input last started, and how many rows it had.
    pub runs: IndexVec<TableId, (u64, usize)>,
}

/// What stands between the values of the array that is being read, if that is no space.
#[derive(Clone, Copy)]
pub(super) struct Separator<'a> {
    pub text: &'a str,
    /// Whether one has been passed, so that the next value has no space before it.
    pub is_passed: bool,
}

pub(super) struct Reader<'a, R, O> {
    pub cursor: Cursor<R>,
    pub scope: Scope<'a>,
    pub spacing: Spacing,
    pub at_line_start: bool,
    pub token_start: u64,
    /// The innermost table that is being read.
    pub table: TableId,
    pub separator: Option<Separator<'a>>,
    pub rereading: Option<Rereading<'a, R>>,
    /// Set while the input of an output is read. That is taken as it is, and no observer is told.
    pub is_in_input: bool,
    /// Whether only the layout counts, and no bound or constraint.
    pub is_unchecked: bool,
    observer: &'a mut O,
    empty_rows: usize,
}

impl<'a, R: Read, O: Observer> Reader<'a, R, O> {
    pub fn new(format: &'a Model, source: R, spacing: Spacing, observer: &'a mut O) -> Self {
        let (cursor, scope) = (Cursor::new(source), Scope::new(format));
        Self {
            cursor,
            scope,
            spacing,
            at_line_start: true,
            token_start: 0,
            table: ROOT,
            separator: None,
            rereading: None,
            is_in_input: false,
            is_unchecked: false,
            observer,
            empty_rows: 0,
        }
    }

    pub fn read(&mut self) -> Outcome {
        let root = &self.scope.format.tables[ROOT];
        self.start_of_file()?;
        match root.rereads {
            Some(reread) => self.each(ROOT, reread)?,
            None => self.steps(root.steps())?,
        }
        self.end_of_file()
    }

    /// Each row is a row of the input, and then the output's part of it.
    fn each(&mut self, table: TableId, reread: Reread) -> Outcome {
        let Some(Rereading { input_from, runs }) = &self.rereading else { return Ok(()) };
        let (mut input, rows) = (input_from(runs[reread.original].0), runs[reread.original].1);
        let (of_input, of_output) = self.scope.format.tables[table].steps().split_at(reread.steps);
        // This only numbers the rows. How many there are is known already.
        let _ = self.scope.open(table);
        for row in 0..rows {
            self.table = table;
            self.scope.start_row(table, row);
            let output = (self.spacing, self.at_line_start, self.token_start);
            std::mem::swap(&mut self.cursor, &mut input);
            (self.spacing, self.at_line_start, self.is_in_input) = (Spacing::Lenient, true, true);
            self.steps(of_input)?;
            std::mem::swap(&mut self.cursor, &mut input);
            ((self.spacing, self.at_line_start, self.token_start), self.is_in_input) =
                (output, false);
            self.steps(of_output)?;
            self.observer.row(table, &self.scope);
        }
        self.close(table, rows);
        Ok(())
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

    pub fn defined<T>(&self, result: Result<T, Undefined>) -> Outcome<T> {
        result.map_err(|undefined| self.fault_behind(FaultKind::Undefined(undefined)))
    }

    fn steps(&mut self, steps: &[Step]) -> Outcome {
        steps.iter().try_for_each(|step| match step {
            Step::Line(line) => self.line(line),
            Step::Block(table) => self.block(*table),
            Step::Either(lines) => self.either(lines),
            Step::Check(rule) => self.check(*rule, None),
        })
    }

    fn check(&mut self, rule: RuleId, var: Option<VarId>) -> Outcome {
        let is_trusted = self.is_in_input || self.is_unchecked;
        if is_trusted && !matches!(self.scope.format.rules[rule].claim, Claim::Change(_)) {
            return Ok(());
        }
        self.scope.shared.clear();
        self.scope
            .check(rule)
            .map_err(|failure| self.fault_behind(FaultKind::Broken { rule, var, failure }))?;
        self.observer.rule(rule, &self.scope);
        Ok(())
    }

    fn line(&mut self, line: &Line) -> Outcome {
        for item in &line.items {
            match *item {
                Item::Word(ref word) => self.word(word, line.span)?,
                Item::Value(var) => self.value(var, self.allowed(var)?)?,
                Item::Array(var) => self.array(var)?,
            }
        }
        self.end_of_line(line.span)
    }

    #[inline(always)]
    fn allowed(&self, var: VarId) -> Outcome<Interval> {
        match self.scope.allowed(var) {
            _ if self.is_unchecked => Ok(Interval::ALL),
            Err(_) if self.is_in_input => Ok(Interval::ALL),
            allowed => self.defined(allowed),
        }
    }

    #[inline(always)]
    fn value(&mut self, id: VarId, allowed: Interval) -> Outcome {
        let var = &self.scope.format.vars[id];
        let value = self.token(id, var, allowed)?;
        let in_range = allowed.contains(var.measure(&value));
        self.scope.set(id, value);
        if !in_range && !self.is_in_input {
            return Err(self.fault_behind(FaultKind::OutOfRange(id)));
        }
        for &rule in &var.rules {
            self.check(rule, Some(id))?;
        }
        if !var.feeds.is_empty() {
            let committed = self.scope.commit(id);
            self.defined(committed)?;
        }
        if !self.is_in_input {
            self.observer.value(id, &self.scope, self.token_start..self.cursor.offset());
        }
        var.changes.iter().try_for_each(|&rule| self.check(rule, Some(id)))
    }

    fn array(&mut self, var: VarId) -> Outcome {
        let format = self.scope.format;
        let table = format.vars[var].table;
        let count = self.open(table)?;
        if format.tables[table].separator().is_some()
            || matches!(format.tables[table].rows, Rows::Until(..))
        {
            return self.marked_array(var, count);
        }
        let is_steady = format.has_steady_range(var);
        let (mut allowed, mut row) = (Interval::ALL, 0);
        while row < count {
            self.scope.start_row(table, row);
            if row == 0 || !is_steady {
                allowed = self.allowed(var)?;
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

    /// An array with separators, or whose end has to be found. `count` is for one that has a count.
    fn marked_array(&mut self, var: VarId, count: usize) -> Outcome {
        let table = self.scope.format.vars[var].table;
        let definition = &self.scope.format.tables[table];
        let (allowed, ending) = match &definition.rows {
            Rows::Until(_, ending) if self.is_unchecked => (Interval::ALL, Some(ending)),
            Rows::Until(range, ending) => {
                (self.defined(self.scope.interval(range, 0))?, Some(ending))
            }
            _ => (Interval::point(count as i128), None),
        };
        self.separator = definition.separator().map(|text| Separator { text, is_passed: false });
        let mut seen = 0;
        if allowed.low > 0 {
            self.pass_free_space();
        }
        while match ending {
            None => seen < count,
            Some(Ending::Line) => !self.at_line_end(),
            Some(Ending::File) => !self.at_file_end(),
            Some(Ending::Words(_)) => true,
        } {
            if let Some(Separator { text, .. }) = self.separator.filter(|_| seen > 0) {
                self.separator(text, definition.span)?;
                self.separator = Some(Separator { text, is_passed: true });
            }
            if ending != Some(&Ending::Line) {
                self.pass_free_space();
            }
            if let Some(Ending::Words(end)) = ending
                && (self.sees(end, false) || self.at_line_end())
            {
                self.word(end, definition.span)?;
                break;
            } else if seen as i128 >= allowed.high {
                self.gap(|| Expected::Value(var))?;
                return self.fault(FaultKind::Repetitions { table, seen: seen + 1 }, 0, 1);
            }
            let start = self.cursor.offset();
            self.scope.start_row(table, seen);
            self.value(var, self.allowed(var)?)?;
            self.note_progress(table, start)?;
            seen += 1;
        }
        // An output's empty line is used up by a list that ends there.
        self.at_line_start &=
            ending != Some(&Ending::Line) || !matches!(self.spacing, Spacing::Tokens { .. });
        self.separator = None;
        self.close(table, seen);
        match allowed.contains(seen as i128) {
            true => Ok(()),
            false => self.fault(FaultKind::Repetitions { table, seen }, 0, 1),
        }
    }

    /// Reads on for as long as an array's integers need no check but their range and are plainly
    /// right, which is the bulk of most large inputs. Gives the row that it came to.
    fn plain_values(&mut self, id: VarId, allowed: Interval, rows: Range<usize>) -> usize {
        let format = self.scope.format;
        let var = &format.vars[id];
        let is_plain = var.rules.is_empty()
            && var.feeds.iter().all(|(_, element)| element.is_none())
            && var.changes.is_empty()
            && var.definition.is_none()
            && format.index_of(var.table).is_none();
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
            self.scope.set(id, Value::Integer(value));
            if !var.feeds.is_empty() {
                // Only an expression can fail to be added.
                let _ = self.scope.commit(id);
            }
            if !self.is_in_input {
                self.observer.value(id, &self.scope, self.token_start..self.cursor.offset());
            }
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
        self.note_start(table);
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    #[inline]
    fn note_start(&mut self, table: TableId) {
        if let Some(rereading) = &mut self.rereading {
            rereading.runs[table].0 = self.cursor.offset();
        }
    }

    fn close(&mut self, table: TableId, count: usize) {
        if let Some(rereading) = &mut self.rereading {
            rereading.runs[table].1 = count;
        }
        self.table = self.scope.format.tables[table].parent;
        self.observer.rows(table, count);
    }

    #[inline]
    fn note_progress(&mut self, table: TableId, row_start: u64) -> Outcome {
        if self.cursor.offset() != row_start {
            return Ok(());
        }
        self.empty_rows += 1;
        // An output's blocks may only compute, so they count with all else that reads nothing.
        if self.rereading.is_some() {
            return self.defined(self.scope.spend(1));
        } else if self.empty_rows > MAX_EMPTY_ROWS {
            return self.fault(FaultKind::EmptyRepetitions(table), 0, 0);
        }
        Ok(())
    }

    fn row(&mut self, table: TableId, row: usize) -> Outcome {
        let start = self.cursor.offset();
        self.table = table;
        self.scope.start_row(table, row);
        self.steps(self.scope.format.tables[table].steps())?;
        self.observer.row(table, &self.scope);
        self.note_progress(table, start)
    }

    fn block(&mut self, table: TableId) -> Outcome {
        let definition = &self.scope.format.tables[table];
        if let Some(reread) = definition.rereads {
            return self.each(table, reread);
        }
        let count = self.open(table)?;
        let Rows::Until(range, ending) = &definition.rows else {
            (0..count).try_for_each(|row| self.row(table, row))?;
            self.close(table, count);
            return Ok(());
        };
        let end = match ending {
            Ending::Words(end) => Some(end),
            Ending::File | Ending::Line => None,
        };
        let allowed = self.defined(self.scope.interval(range, 0))?;
        let mut seen = 0;
        loop {
            let ends = self.at_file_end() || end.as_ref().is_some_and(|end| self.sees(end, true));
            // Blank lines at the end are no further repetition, but may be a needed, empty one.
            let needs_more = (seen as i128) < allowed.low;
            if ends
                && (!needs_more
                    || matches!(self.spacing, Spacing::Strict | Spacing::Tokens { .. })
                    || self.cursor.ahead(1).first() != Some(&b'\n'))
            {
                break;
            }
            if seen as i128 >= allowed.high {
                self.table = definition.parent;
                self.gap(|| Expected::FileEnd)?;
                return self.fault(FaultKind::Repetitions { table, seen: seen + 1 }, 0, 1);
            }
            self.row(table, seen)?;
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

    fn either(&mut self, lines: &[TableId]) -> Outcome {
        let tables = &self.scope.format.tables;
        let lead = |line: TableId| match &tables[line].rows {
            Rows::LedBy(words) => words.as_str(),
            _ => "",
        };
        let Some(&taken) = lines.iter().find(|&&line| self.sees(lead(line), false)) else {
            let leads = || lines.iter().map(|&line| lead(line).to_owned()).collect();
            let expected = || Expected::Words(leads(), tables[lines[0]].span);
            self.gap(expected)?;
            return self.unexpected(expected(), 0);
        };
        self.note_start(taken);
        self.row(taken, 0)?;
        lines.iter().for_each(|&line| self.close(line, usize::from(line == taken)));
        Ok(())
    }
}
