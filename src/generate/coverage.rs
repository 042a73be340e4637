//! Which bounds and choices of a format a set of inputs reaches, and inputs for those it misses.

use std::ops::Range;

use super::recipe::{Reach, Spread};
use super::{Amount, Generator, Recipe, Size, USUAL_CELLS};
use crate::format::bounds::{Interval, SlotId};
use crate::format::{
    Comparator, Expr, Extent, Format, Kind, Node, Number, Side, TableId, Type, VarId,
};
use crate::input::{self, Observer, Scope};
use crate::random::Random;

#[derive(Clone)]
pub struct Coverage<'f> {
    format: &'f Format,
    /// The least and greatest value of each name, and row count of each table.
    seen: Vec<Option<Interval>>,
    /// Whether each name has met, at each side, a bound that depends on other names.
    met: Vec<[bool; 2]>,
    words: Vec<Vec<bool>>,
}

/// A value that no input has.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    slot: SlotId,
    value: i128,
    /// The end of the slot's range, unless this is one of several choices.
    side: Option<Side>,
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

/// The name whose measure this expression is.
fn measured(expr: &Expr) -> Option<VarId> {
    match &expr.node {
        Node::Var(var) => Some(*var),
        Node::Len(text) => measured(text),
        _ => None,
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
    pub fn gaps(&self) -> Vec<Gap> {
        let system = &self.format.system;
        let ends = self.ranged().flat_map(|slot| {
            Side::BOTH.map(|side| Gap {
                slot,
                value: system.hull(slot).end(side),
                side: Some(side),
            })
        });
        let branches = self.tables(|extent| matches!(extent, Extent::Branch)).map(|slot| Gap {
            slot,
            value: 1,
            side: None,
        });
        let words = self.words.iter().enumerate().flat_map(|(slot, words)| {
            (0..words.len()).map(move |at| Gap { slot, value: at as i128, side: None })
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
                !gap.is_written(self.format)
                    && self.met.get(gap.slot).is_some_and(|met| met[side as usize])
            })
    }
}

fn number(format: &Format, slot: SlotId, units: i128) -> Number {
    Number::decimal(units, format.vars.get(slot).map_or(0, |var| var.decimals()))
}

/// What a slot is called in a report.
fn subject(format: &Format, slot: SlotId) -> String {
    match format.vars.get(slot) {
        Some(var) if var.is_free_text() => format!("len({})", var.name),
        Some(var) => var.name.clone(),
        None => format!("`{}`", format.text(format.tables[slot - format.vars.len()].span)),
    }
}

impl Gap {
    /// Whether the format gives this very number as the name's bound. If not, the bound comes
    /// from other names, and meeting it at any size counts.
    fn is_written(&self, format: &Format) -> bool {
        let Some(var) = format.vars.get(self.slot) else { return true };
        let ranged = var.range.iter().flat_map(|range| [&range.low, &range.high]);
        let own =
            format.comparisons(self.slot).flat_map(|c| [(&c.left, &c.right), (&c.right, &c.left)]);
        let compared =
            own.filter(|(own, _)| measured(own) == Some(self.slot)).map(|(_, other)| other);
        let mut constants = ranged.chain(compared).filter_map(Expr::constant);
        constants.any(|bound| bound == number(format, self.slot, self.value))
    }

    /// "no test has N = 8, its upper bound".
    pub fn describe(&self, format: &Format) -> String {
        let subject = subject(format, self.slot);
        let value = number(format, self.slot, self.value);
        match (self.side, format.vars.get(self.slot).map(|var| &var.kind)) {
            (Some(side), _) => {
                format!("no test has {subject} at its {} bound, {value}", side.of("lower", "upper"))
            }
            (None, Some(Kind::Words(words))) => {
                format!("no test has the word \"{}\" for {subject}", words[self.value as usize])
            }
            (None, _) => format!("no test has the line {subject}"),
        }
    }

    /// A name for the test that closes it.
    pub fn test_name(&self, format: &Format) -> String {
        let name = format.vars.get(self.slot).map_or("lines", |var| &var.name);
        format!("{name}-{}", self.side.map_or("unused-choice", |side| side.of("min", "max")))
    }
}

impl Generator<'_> {
    /// Whether the gap is a size beyond what is generated.
    pub fn is_too_large(&self, gap: &Gap) -> bool {
        gap.value > USUAL_CELLS / 4
            && self.plan.is_size.get(gap.slot).is_none_or(|&is_size| is_size)
    }

    /// A small input that closes the gap and that `accepts` takes. That none is found is how an
    /// unreachable bound shows.
    pub fn witness<E>(
        &self,
        gap: &Gap,
        random: &mut Random,
        mut accepts: impl FnMut(&[u8]) -> Result<bool, E>,
    ) -> Result<Option<Vec<u8>>, E> {
        let side = gap.side.unwrap_or(Side::Low);
        let mut recipes = Vec::new();
        if gap.side.is_some() && !gap.is_written(self.format) {
            recipes.push(Recipe {
                special: vec![(gap.slot, Spread::End(side))],
                ..Recipe::uniform(Size::near(5))
            });
        }
        let mut reach = |size: Size, spread: Spread, row: Side| {
            let reach = Some(Reach { slot: gap.slot, value: gap.value, row });
            recipes.push(Recipe { reach, spread, ..Recipe::uniform(size) });
        };
        let modest = Size { cases: Amount::Least, ..Size::up_to(6) };
        reach(Size::LEAST, Spread::Uniform, side);
        reach(Size::LEAST, Spread::End(Side::Low), side.of(Side::High, Side::Low));
        reach(Size::LEAST, Spread::End(Side::High), side);
        (0..4).for_each(|_| reach(modest, Spread::Uniform, side));
        for recipe in recipes {
            if let Some(bytes) = self.edge(&recipe, random)
                && Coverage::of(self.format, &bytes).covers(gap)
                && accepts(&bytes)?
            {
                return Ok(Some(bytes));
            }
        }
        Ok(None)
    }
}
