//! Which bounds and choices of a format a set of inputs reaches.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};

use super::gap::{Gap, Unreached, measured, number, subject};
use crate::format::{Expr, Format, Kind, Rows, RuleId, Table, TableId, VarId};
use crate::generate::analysis::alternatives;
use crate::input::{self, Observer, Scope};
use crate::value::{Comparator, Interval, Number, Side, SlotId, Type};

#[derive(Clone)]
pub struct Coverage<'f> {
    format: &'f Format,
    /// The least and greatest value of each name, and row count of each table.
    seen: IndexVec<SlotId, Option<Interval>>,
    /// Whether each name has met, at each side, a bound that depends on other names.
    met: IndexVec<VarId, [bool; 2]>,
    words: IndexVec<VarId, Vec<bool>>,
    /// Whether each alternative of each rule has been the only one to hold.
    alternatives: IndexVec<RuleId, Vec<bool>>,
}

/// What it takes to reach a bound that depends on other names, such as N for `k in 1..N`.
#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    /// k = N, in a test of any size.
    Bounds,
    /// The greatest k of any input.
    Extremes,
}

/// What was seen of one name.
pub struct Extremes {
    pub name: String,
    pub seen: Option<[Number; 2]>,
    pub allowed: [Number; 2],
}

impl Observer for Coverage<'_> {
    fn value(&mut self, id: VarId, scope: &Scope, _: Range<u64>) {
        let (format, var) = (self.format, &self.format.vars[id]);
        let measure = var.measure(scope.value(id));
        self.note(id.slot(), measure);
        if let Some(used) = self.words[id].get_mut(measure as usize) {
            *used = true;
        }
        if let Some(range) = &var.range
            && (range.low.constant().is_none() || range.high.constant().is_none())
            && let Ok(allowed) = scope.allowed(id)
        {
            for side in Side::BOTH
                .into_iter()
                .filter(|side| side.of(&range.low, &range.high).constant().is_none())
            {
                self.met[id][side as usize] |= allowed.end(side) == measure;
            }
        }
        for (left, comparator, right) in format
            .conditions(id)
            .filter_map(Expr::as_comparison)
            .filter(|(left, ..)| left.ty != Type::Text)
        {
            let (lesser, greater) = match comparator {
                Comparator::Unequal => continue,
                Comparator::Greater | Comparator::AtLeast => (right, left),
                _ => (left, right),
            };
            let step = i128::from(!comparator.accepts(std::cmp::Ordering::Equal));
            let is_tight = || {
                scope
                    .number(lesser)
                    .ok()
                    .and_then(|low| low.plus(Number::decimal(step, var.decimals())))
                    == scope.number(greater).ok()
            };
            for (own, other, side) in [(lesser, greater, Side::High), (greater, lesser, Side::Low)]
            {
                if let Some(var) = measured(own)
                    .filter(|&var| other.constant().is_none() && !self.met[var][side as usize])
                {
                    self.met[var][side as usize] = is_tight();
                }
            }
        }
    }

    fn rows(&mut self, table: TableId, count: usize) {
        self.note(self.format.system.length(table), count as i128);
    }

    #[inline]
    fn rule(&mut self, rule: RuleId, scope: &Scope) {
        if self.alternatives[rule].contains(&false) {
            let all = alternatives(self.format, rule).into_iter().enumerate();
            let mut holding =
                all.filter(|(_, condition)| !matches!(scope.truth(condition), Ok(Some(false))));
            if let (Some((only, _)), None) = (holding.next(), holding.next()) {
                self.alternatives[rule][only] = true;
            }
        }
    }
}

impl<'f> Coverage<'f> {
    pub fn new(format: &'f Format) -> Self {
        let words = format.vars.iter().map(|var| match &var.kind {
            Kind::Words(words) => vec![false; words.len()],
            _ => Vec::new(),
        });
        Self {
            format,
            seen: index_vec![None; format.system.slots.len()],
            met: index_vec![[false; 2]; format.vars.len()],
            words: words.collect(),
            alternatives: format
                .rules
                .indices()
                .map(|rule| vec![false; alternatives(format, rule).len()])
                .collect(),
        }
    }

    /// The coverage of one strictly valid input.
    pub fn of(format: &'f Format, bytes: &[u8]) -> Self {
        let mut coverage = Self::new(format);
        input::observe(format, bytes, &mut coverage);
        coverage
    }

    #[inline]
    fn note(&mut self, slot: SlotId, value: i128) {
        let seen = self.seen[slot].get_or_insert(Interval::point(value));
        *seen = seen.join(Interval::point(value));
    }

    pub fn merge(&mut self, other: &Self) {
        for (slot, seen) in other.seen.iter_enumerated() {
            seen.iter()
                .flat_map(|seen| [seen.low, seen.high])
                .for_each(|value| self.note(slot, value));
        }
        let mine = self
            .met
            .iter_mut()
            .flatten()
            .chain(self.words.iter_mut().chain(&mut self.alternatives).flatten());
        mine.zip(
            other
                .met
                .iter()
                .flatten()
                .chain(other.words.iter().chain(&other.alternatives).flatten()),
        )
        .for_each(|(mine, theirs)| *mine |= theirs);
    }

    /// The slots that have a range: names that are not words, and the counts of `until` blocks.
    fn ranged(&self) -> impl Iterator<Item = SlotId> + '_ {
        let names = self
            .format
            .read_vars()
            .filter(|(_, var)| !matches!(var.kind, Kind::Words(_)))
            .map(|(id, _)| id.slot());
        names.chain(self.tables(|table| matches!(table.rows, Rows::Until(..))))
    }

    fn tables(&self, is_wanted: fn(&Table) -> bool) -> impl Iterator<Item = SlotId> + '_ {
        let wanted =
            self.format.inner_tables().filter(move |&table| is_wanted(&self.format.tables[table]));
        wanted.map(|table| self.format.system.length(table))
    }

    pub fn extremes(&self) -> Vec<Extremes> {
        let extremes = |slot: SlotId| {
            let numbers = |ends: Interval| {
                [ends.low, ends.high].map(|units| number(self.format, slot, units))
            };
            Extremes {
                name: subject(self.format, slot),
                seen: self.seen[slot].map(numbers),
                allowed: numbers(self.format.system.hull(slot)),
            }
        };
        self.ranged().map(extremes).collect()
    }

    /// What no input has so far. Some of it may be out of any input's reach.
    pub fn gaps(&self, rigour: Rigour) -> Vec<Gap> {
        let system = &self.format.system;
        // A name in a branch that is never taken has no values to reach.
        let exists = |slot: &SlotId| {
            !self.format.path(system.slots[*slot].table).any(|table| {
                matches!(self.format.tables[table].rows, Rows::When(_))
                    && !self.format.may_have_rows(table)
            })
        };
        let ends = self.ranged().filter(exists).flat_map(|slot| {
            Side::BOTH.map(|side| Unreached {
                slot,
                value: system.hull(slot).end(side),
                side: Some(side),
                seen: self.seen[slot].map(|seen| seen.end(side)),
                needs_value: rigour == Rigour::Extremes,
            })
        });
        let branches = self.tables(Table::is_branch).map(|slot| Unreached::choice(slot, 1));
        // A name with one word is reached whenever its line is.
        let choices = self.words.iter_enumerated().filter(|(_, words)| words.len() > 1);
        let words = choices.flat_map(|(var, words)| {
            (0..words.len()).map(move |at| Unreached::choice(var.slot(), at as i128))
        });
        let is_endless = |gap: &Unreached| {
            gap.value == i64::MAX.into()
                && system.var_of(gap.slot).is_some_and(|var| self.format.vars[var].is_free_text())
        };
        let mut values: Vec<Unreached> = ends
            .chain(branches)
            .chain(words)
            .filter(|gap| !self.has(gap) && !is_endless(gap))
            .collect();
        values.dedup_by_key(|gap| (gap.slot, gap.value));
        let alternatives = self.alternatives.iter_enumerated().flat_map(|(rule, used)| {
            (0..used.len()).filter(|&at| !used[at]).map(move |at| Gap::Alternative(rule, at))
        });
        values.into_iter().map(Gap::Value).chain(alternatives).collect()
    }

    pub fn covers(&self, gap: &Gap) -> bool {
        match gap {
            Gap::Value(gap) => self.has(gap),
            Gap::Alternative(rule, at) => self.alternatives[*rule][*at],
        }
    }

    fn has(&self, gap: &Unreached) -> bool {
        let var = self.format.system.var_of(gap.slot);
        if let Some(used) = var.and_then(|var| self.words[var].get(gap.value as usize)) {
            return *used;
        }
        let is_seen =
            self.seen[gap.slot].is_some_and(|seen| seen.low == gap.value || seen.high == gap.value);
        let is_met = |(var, side): (VarId, Side)| {
            !gap.needs_value && !gap.is_written(self.format) && self.met[var][side as usize]
        };
        is_seen || var.zip(gap.side).is_some_and(is_met)
    }
}
