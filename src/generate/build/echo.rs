//! Wishes that come from the samples.

use super::Builder;
use crate::format::{Branch, Kind, VarId};
use crate::generate::recipe::Echo;
use crate::input::Value;

impl Builder<'_> {
    /// Mostly, the value that the sample being mutated has at this point.
    fn mutated(&mut self, id: VarId) -> Option<Value> {
        let Some(Echo::Mutate(sample)) = self.recipe.echo else { return None };
        let column = &self.samples[sample].columns[id];
        let keeps = column.len() > 0 && !self.random.one_in(column.len().clamp(3, 8));
        keeps.then(|| column.get(self.drawn[id] % column.len()))
    }

    /// A value from some sample: of this name, or now and then of another name of its type.
    fn borrowed(&mut self, id: VarId) -> Option<Value> {
        let (format, var) = (self.format, &self.format.vars[id]);
        let akin: Vec<VarId> = (format.read_vars())
            .filter(|(_, other)| other.ty() == var.ty() && other.decimals() == var.decimals())
            .map(|(other, _)| other)
            .collect();
        let source = if self.random.one_in(4) { *self.random.pick(&akin) } else { id };
        let column = &self.random.pick(self.samples).columns[source];
        (column.len() > 0).then(|| column.get(self.random.below(column.len())))
    }

    fn echoes(&self) -> bool {
        self.recipe.echo.is_some() && self.retries == 0
    }

    pub(super) fn echoed_number(&mut self, id: VarId) -> Option<i128> {
        let var = &self.format.vars[id];
        if !self.echoes() {
            return None;
        } else if let Some(value) = self.mutated(id) {
            return Some(value.measure(var));
        } else if self.plan.is_size[id]
            || self.random.one_in(4)
            || matches!(var.kind, Kind::Words(_))
        {
            return None;
        }
        let nudge = if self.random.one_in(5) { self.random.between(-1, 1) } else { 0 };
        Some(self.borrowed(id)?.measure(var) + nudge)
    }

    /// A whole text from a sample, if `length` is `None`; else pieces of them, to that length.
    pub(super) fn echoed_text(&mut self, id: VarId, length: Option<usize>) -> Option<Vec<char>> {
        let chars =
            |value: Value| String::from_utf8_lossy(value.text()).chars().collect::<Vec<char>>();
        let length = match length {
            _ if !self.echoes() => return None,
            Some(length) => length,
            None => {
                return self
                    .mutated(id)
                    .or_else(|| (!self.random.one_in(3)).then(|| self.borrowed(id))?)
                    .map(chars);
            }
        };
        let mut text = Vec::new();
        while text.len() < length {
            let source = self.borrowed(id).map(chars).filter(|source| !source.is_empty())?;
            let words: Vec<&[char]> = source.split_inclusive(|&c| c == ' ').collect();
            let start = self.random.below(source.len());
            text.extend(match self.random.below(3) {
                0 => *self.random.pick(&words),
                1 => &source[start..=start],
                _ => &source[start..=start + self.random.below(source.len() - start)],
            });
        }
        text.truncate(length);
        Some(text)
    }

    pub(super) fn echoed_branch(&mut self, branches: &[Branch]) -> Option<usize> {
        let Some(Echo::Mutate(sample)) = self.recipe.echo else { return None };
        let (sample, system) = (&self.samples[sample], &self.format.system);
        let rows = sample.row_count(self.format.tables[branches[0].table].parent);
        let row = branches
            .iter()
            .map(|branch| self.drawn[system.length(branch.table)])
            .sum::<usize>()
            .checked_rem(rows)?;
        branches
            .iter()
            .position(|branch| !sample.child_rows(branch.table, row..row + 1).is_empty())
            .filter(|_| !self.random.one_in(8))
    }
}
