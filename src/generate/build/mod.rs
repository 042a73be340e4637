//! Makes one input, front to back.
//!
//! Each value starts as a wish, from the recipe or from a column that was constructed when its
//! table opened. The format's system then moves the wish to the nearest value that leaves the
//! rest possible. What intervals cannot foresee is met by trying the line or the row again.

mod budget;
mod deal;
mod echo;
mod number;
mod outlook;
mod size;
mod text;
mod unique;

use super::plan::Plan;
use super::{Failure, Generator, Recipe};
use crate::format::bounds::{Interval, Narrower};
use crate::format::{Branch, Extent, Format, Item, Line, Span, Step, TableId, VarId};
use crate::input::{Input, MAX_INPUT_BYTES, Scope, Value, put, put_integer};
use crate::random::Random;
use deal::Deal;
use unique::Seen;

const LINE_TRIES: usize = 3;
const CHECKED_LINE_TRIES: usize = 16;
const ROW_TRIES: usize = 8;
/// Bytes that may be thrown away, beyond a few times the input's own size.
const WASTE_ALLOWED: usize = 40_000;

type Built<T = ()> = Result<T, Failure>;

pub(super) struct Builder<'a> {
    format: &'a Format,
    plan: &'a Plan,
    samples: &'a [Input],
    recipe: &'a Recipe,
    random: &'a mut Random,
    salt: u64,
    habits: Habits,
    scope: Scope<'a>,
    narrower: Narrower<'a>,
    out: Vec<u8>,
    /// The latest value of each slot.
    known: Vec<i128>,
    /// What budgets and pins demand of each slot in the current row, and what they would like.
    caps: Vec<Interval>,
    shares: Vec<Interval>,
    deals: Vec<Option<Deal>>,
    seen: Vec<Seen>,
    /// How many values each name has had, to keep step with a sample.
    drawn: Vec<usize>,
    /// Texts from earlier in this input, to repeat parts of.
    earlier_texts: Vec<Vec<char>>,
    /// How many values the current row may hold.
    allowance: i128,
    /// Whether the recipe's `reach` is still to be met.
    reaching: bool,
    /// How often the enclosing lines and rows have been tried; above 0, style gives way to chance.
    retries: usize,
    wasted: usize,
    longest: usize,
}

/// Traits that some inputs have throughout, whatever their recipe.
struct Habits {
    rounds_reals: bool,
    /// Indices follow the recipe's spread too, and are not just uniform.
    styles_positions: bool,
    /// One line of an `either` is far commoner than the others.
    favours_a_branch: bool,
    /// A text may be a part of an earlier one.
    quotes_texts: bool,
}

impl<'a> Builder<'a> {
    pub fn new(generator: &'a Generator, recipe: &'a Recipe, random: &'a mut Random) -> Self {
        let (format, plan) = (generator.format, &generator.plan);
        let slots = format.system.slots.len();
        Self {
            format,
            plan,
            samples: generator.samples,
            recipe,
            salt: random.word(),
            habits: Habits {
                rounds_reals: random.one_in(2),
                styles_positions: random.one_in(4),
                favours_a_branch: random.one_in(4),
                quotes_texts: random.one_in(3),
            },
            random,
            scope: Scope::new(format),
            narrower: Narrower::new(&format.system, 0),
            out: Vec::new(),
            known: vec![1; slots],
            caps: vec![Interval::ALL; slots],
            shares: vec![Interval::ALL; slots],
            deals: format.vars.iter().map(|_| None).collect(),
            seen: plan.uniques.iter().map(|_| Seen::default()).collect(),
            drawn: vec![0; slots],
            earlier_texts: Vec::new(),
            allowance: recipe.size.cells,
            reaching: recipe.reach.is_some(),
            retries: 0,
            wasted: 0,
            longest: 0,
        }
    }

    pub fn build(mut self) -> Built<Vec<u8>> {
        self.steps(&self.format.body)?;
        Ok(self.out)
    }

    /// Runs `make` until it succeeds, undoing it after each failure.
    fn retry(&mut self, tries: usize, make: impl Fn(&mut Self) -> Built) -> Built {
        let (length, lists, retries, reaching) =
            (self.out.len(), self.scope.checkpoint(), self.retries, self.reaching);
        let mut outcome = make(self);
        for _ in 1..tries {
            self.longest = self.longest.max(self.out.len());
            if !matches!(outcome, Err(Failure::Unmet(_)))
                || self.wasted > WASTE_ALLOWED + 4 * self.longest
            {
                break;
            }
            self.wasted += self.out.len() - length + 4;
            self.out.truncate(length);
            self.scope.restore(&lists);
            (self.retries, self.reaching) = (self.retries + 1, reaching);
            outcome = make(self);
        }
        self.retries = retries;
        outcome
    }

    /// A line or block is tried again together with the checks that follow it.
    fn steps(&mut self, steps: &[Step]) -> Built {
        for group in steps.chunk_by(|_, next| !next.reads()) {
            let make = |this: &mut Self| group.iter().try_for_each(|step| this.step(step));
            match group {
                [_] if steps.len() == 1 && !std::ptr::eq(steps, &self.format.body[..]) => {
                    make(self)?
                }
                [_] => self.retry(LINE_TRIES, make)?,
                _ => self.retry(CHECKED_LINE_TRIES, make)?,
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Built {
        match step {
            Step::Line(line) => self.line(line),
            Step::Repeat(table, body) => self.repeat(*table, body),
            Step::Either(branches) => self.either(branches),
            Step::Check(rule) if self.scope.satisfies(*rule) => Ok(()),
            Step::Check(rule) => Err(Failure::Unmet(self.format.rules[*rule].span)),
        }
    }

    fn line(&mut self, line: &Line) -> Built {
        for item in &line.items {
            match *item {
                Item::Word(ref word) => put(&mut self.out, word.as_bytes()),
                Item::Value(var) => self.value(var)?,
                Item::Array(var) => self.array(var)?,
            }
        }
        self.out.push(b'\n');
        self.within_limit(line.span)
    }

    fn within_limit(&self, span: Span) -> Built {
        if self.out.len() > MAX_INPUT_BYTES { Err(Failure::TooLarge(span)) } else { Ok(()) }
    }

    fn value(&mut self, id: VarId) -> Built {
        let var = &self.format.vars[id];
        if var.is_free_text() {
            self.draw_text(id)?
        } else {
            self.draw_number(id)?
        }
        self.record(id, self.scope.value(id).measure(var));
        self.mark_seen(id);
        self.scope.value(id).put(&mut self.out);
        self.scope.commit(id).map_err(|_| Failure::Unmet(var.kind_span))
    }

    fn record(&mut self, slot: usize, value: i128) {
        self.known[slot] = value;
        self.drawn[slot] += 1;
        self.reaching &=
            self.recipe.reach.is_none_or(|reach| (reach.slot, reach.value) != (slot, value));
    }

    fn array(&mut self, var: VarId) -> Built {
        let table = self.format.vars[var].table;
        let count = self.counted(table)?;
        self.table(table, count, |this, ledger| {
            let Some(values) = this.take_final_column(var) else {
                return this.rows(table, count, ledger, |this| this.value(var));
            };
            let feeds = !this.format.vars[var].feeds.is_empty();
            // Room for the usual width at once, since growing a large buffer moves its pages.
            this.out.reserve(11 * values.len().min(MAX_INPUT_BYTES / 11));
            for &value in &values {
                put_integer(&mut this.out, value);
                if feeds {
                    this.scope.propose(var, Value::Integer(value));
                    this.scope
                        .commit(var)
                        .map_err(|_| Failure::Unmet(this.format.vars[var].kind_span))?;
                }
            }
            this.known[var] = values.last().copied().unwrap_or(0).into();
            ledger.spend_all(&values);
            this.within_limit(this.format.tables[table].span)
        })
    }

    fn counted(&mut self, table: TableId) -> Built<usize> {
        let span = self.format.tables[table].span;
        match self.scope.open(table) {
            Ok(count @ 0..) => count.try_into().map_err(|_| Failure::TooLarge(span)),
            _ => Err(Failure::Unmet(span)),
        }
    }

    fn repeat(&mut self, table: TableId, body: &[Step]) -> Built {
        let definition = &self.format.tables[table];
        let (count, end) = match &definition.extent {
            Extent::Until(_, end) => (self.draw_row_count(table)?, end.as_ref()),
            _ => (self.counted(table)?, None),
        };
        let row = |this: &mut Self| {
            let start = this.out.len();
            this.steps(body)?;
            let first_line = this.out[start..].split(|&byte| byte == b'\n').next();
            match end {
                Some(end) if first_line == Some(end.as_bytes()) => {
                    Err(Failure::Unmet(definition.span))
                }
                _ => Ok(()),
            }
        };
        self.table(table, count, |this, ledger| this.rows(table, count, ledger, row))?;
        if let Some(end) = end {
            put(&mut self.out, end.as_bytes());
            self.out.push(b'\n');
        }
        Ok(())
    }

    fn either(&mut self, branches: &[Branch]) -> Built {
        let taken = self.draw_branch(branches)?;
        for branch in branches {
            self.leave_empty(branch.table);
        }
        let table = branches[taken].table;
        self.table(table, 1, |this, ledger| {
            this.rows(table, 1, ledger, |this| this.steps(&branches[taken].body))
        })
    }

    fn rows(
        &mut self,
        table: TableId,
        count: usize,
        ledger: &mut budget::Ledger,
        make: impl Fn(&mut Self) -> Built,
    ) -> Built {
        let index = self.format.index_of(table);
        for row in 0..count {
            self.retry(ROW_TRIES, |this| {
                this.scope.start_row(table, row);
                if let Some(index) = index {
                    this.known[index] = this.scope.value(index).number().floor();
                }
                this.share_out(ledger, row, count - row);
                make(this)
            })?;
            self.spend(ledger, row);
            self.within_limit(self.format.tables[table].span)?;
        }
        Ok(())
    }
}
