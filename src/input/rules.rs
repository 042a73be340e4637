//! Checks a rule against the values in scope.

use super::fault::Breach;
use super::{Column, Scope, graph};
use crate::format::{Claim, RuleId, Type, VarId};

impl Scope<'_> {
    pub fn satisfies(&mut self, rule: RuleId) -> bool {
        self.check(rule).is_ok()
    }

    /// The first of a name's own rules that its current value breaks.
    pub fn broken_rule(&mut self, var: VarId) -> Option<RuleId> {
        self.format.vars[var].rules.iter().copied().find(|&rule| !self.satisfies(rule))
    }

    pub(super) fn check(&mut self, rule: RuleId) -> Result<(), Breach> {
        let format = self.format;
        match &format.rules[rule].claim {
            Claim::Compare(comparison) => {
                self.holds(comparison)?.then_some(()).ok_or(Breach::False)
            }
            Claim::Every(walk, comparison) => {
                (0..self.list_len(walk.list)).try_for_each(|position| {
                    self.position = position;
                    if let Some(index) = walk.index {
                        self.count_index(index, position);
                    }
                    self.holds(comparison)?.then_some(()).ok_or(Breach::False)
                })
            }
            Claim::Distinct(lists) => {
                let columns: Vec<&Column> =
                    lists.iter().map(|&list| &self.lists[list].values).collect();
                first_repeat(&columns)
                    .map_or(Ok(()), |(first, again)| Err(Breach::Repeat { first, again }))
            }
            Claim::Sorted { list, strictly } => {
                let gathered = &self.lists[*list];
                let out_of_order = |at: &usize| match gathered.values.compare(at - 1, *at) {
                    ordering if *strictly => ordering.is_ge(),
                    ordering => ordering.is_gt(),
                };
                let at = match format.lists[*list].ty {
                    Type::Integer if *strictly => gathered.totals.first_stall,
                    Type::Integer => gathered.totals.first_fall,
                    _ => (1..gathered.values.len()).find(out_of_order),
                };
                at.map_or(Ok(()), |at| Err(Breach::Disorder { at }))
            }
            Claim::Graph(claim) => {
                let [from, to] =
                    [claim.from, claim.to].map(|list| self.lists[list].values.integers());
                graph::check(claim.property, self.interval(&claim.vertices, 0)?, from, to)
            }
        }
    }
}

/// The earliest row that equals an earlier one, as (that earlier row, the row).
fn first_repeat(columns: &[&Column]) -> Option<(usize, usize)> {
    match columns {
        [Column::Integers(values)] if all_differ(values) => None,
        [Column::Integers(xs), Column::Integers(ys)] => {
            first_repeated_key(xs.iter().copied().zip(ys.iter().copied()))
        }
        [Column::Integers(values)] => first_repeated_key(values.iter()),
        [Column::Values(values)] => first_repeated_key(values.iter()),
        _ => first_repeated_key(
            (0..columns[0].len())
                .map(|at| columns.iter().map(|column| column.get(at)).collect::<Vec<_>>()),
        ),
    }
}

pub(super) fn first_repeated_key<K: Ord>(keys: impl Iterator<Item = K>) -> Option<(usize, usize)> {
    let mut keyed: Vec<(K, usize)> = keys.zip(0..).collect();
    keyed.sort_unstable();
    let repeats = keyed.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    repeats.map(|pair| (pair[0].1, pair[1].1)).min_by_key(|&(_, again)| again)
}

/// By a bit for each value where they lie close together, as in a permutation; else by sorting.
fn all_differ(values: &[i64]) -> bool {
    let (Some(&least), Some(&most)) = (values.iter().min(), values.iter().max()) else {
        return true;
    };
    let words = most.abs_diff(least) / 64 + 1;
    if words > values.len() as u64 {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        return sorted.windows(2).all(|pair| pair[0] != pair[1]);
    }
    let mut seen = vec![0u64; words as usize];
    values.iter().all(|value| {
        let offset = value.abs_diff(least);
        let (word, bit) = (&mut seen[(offset / 64) as usize], 1 << (offset % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    })
}
