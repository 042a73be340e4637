//! Which bounds and choices of a format a set of inputs reaches.

use std::ops::Range;

use super::gap::{Gap, measured, number, subject};
use crate::format::bounds::{Interval, SlotId};
use crate::format::{Comparator, Extent, Format, Kind, Number, Side, TableId, Type, VarId};
use crate::input::{self, Observer, Scope};

#[derive(Clone)]
pub struct Coverage<'f> {
    format: &'f Format,
    /// The least and greatest value of each name, and row count of each table.
    seen: Vec<Option<Interval>>,
    /// Whether each name has met, at each side, a bound that depends on other names.
    met: Vec<[bool; 2]>,
    words: Vec<Vec<bool>>,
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
        let measure = scope.value(id).measure(var);
        self.note(id, measure);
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
        for comparison in
            format.comparisons(id).filter(|comparison| comparison.left.ty != Type::Text)
        {
            let (lesser, greater) = match comparison.comparator {
                Comparator::Unequal => continue,
                Comparator::Greater | Comparator::AtLeast => (&comparison.right, &comparison.left),
                _ => (&comparison.left, &comparison.right),
            };
            let step = i128::from(!comparison.comparator.accepts(std::cmp::Ordering::Equal));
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
}

impl<'f> Coverage<'f> {
    pub fn new(format: &'f Format) -> Self {
        let words = format.vars.iter().map(|var| match &var.kind {
            Kind::Words(words) => vec![false; words.len()],
            _ => Vec::new(),
        });
        Self {
            format,
            seen: vec![None; format.system.slots.len()],
            met: vec![[false; 2]; format.vars.len()],
            words: words.collect(),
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
        for (slot, seen) in other.seen.iter().enumerate() {
            seen.iter()
                .flat_map(|seen| [seen.low, seen.high])
                .for_each(|value| self.note(slot, value));
        }
        let mine = self.met.iter_mut().flatten().chain(self.words.iter_mut().flatten());
        mine.zip(other.met.iter().flatten().chain(other.words.iter().flatten()))
            .for_each(|(mine, theirs)| *mine |= theirs);
    }

    /// The slots that have a range: names that are not words, and the counts of `until` blocks.
    fn ranged(&self) -> impl Iterator<Item = SlotId> + '_ {
        let names = self
            .format
            .read_vars()
            .filter(|(_, var)| !matches!(var.kind, Kind::Words(_)))
            .map(|(id, _)| id);
        names.chain(self.tables(|extent| matches!(extent, Extent::Until(..))))
    }

    fn tables(&self, is_wanted: fn(&Extent) -> bool) -> impl Iterator<Item = SlotId> + '_ {
        let wanted = self
            .format
            .tables
            .iter()
            .enumerate()
            .filter(move |(_, table)| is_wanted(&table.extent));
        wanted.map(|(table, _)| self.format.system.length(table))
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
        let ends = self.ranged().flat_map(|slot| {
            Side::BOTH.map(|side| Gap {
                slot,
                value: system.hull(slot).end(side),
                side: Some(side),
                seen: self.seen[slot].map(|seen| seen.end(side)),
                needs_value: rigour == Rigour::Extremes,
            })
        });
        let branches =
            self.tables(|extent| matches!(extent, Extent::Branch)).map(|slot| Gap::choice(slot, 1));
        let words = self.words.iter().enumerate().flat_map(|(slot, words)| {
            (0..words.len()).map(move |at| Gap::choice(slot, at as i128))
        });
        let is_endless = |gap: &Gap| {
            gap.value == i64::MAX.into()
                && self.format.vars.get(gap.slot).is_some_and(|var| var.is_free_text())
        };
        let mut gaps: Vec<Gap> = ends
            .chain(branches)
            .chain(words)
            .filter(|gap| !self.covers(gap) && !is_endless(gap))
            .collect();
        gaps.dedup_by_key(|gap| (gap.slot, gap.value));
        gaps
    }

    pub fn covers(&self, gap: &Gap) -> bool {
        if let Some(used) = self.words.get(gap.slot).and_then(|words| words.get(gap.value as usize))
        {
            return *used;
        }
        let is_seen =
            self.seen[gap.slot].is_some_and(|seen| seen.low == gap.value || seen.high == gap.value);
        is_seen
            || gap.side.is_some_and(|side| {
                !gap.needs_value
                    && !gap.is_written(self.format)
                    && self.met.get(gap.slot).is_some_and(|met| met[side as usize])
            })
    }
}
