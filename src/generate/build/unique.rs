//! Remembers the rows of lists that must not repeat.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Builder;
use crate::format::{ListId, Span, VarId};
use crate::generate::plan::Unique;

/// Rows by their hashes. A collision would only make a free row look taken.
#[derive(Default)]
pub(super) struct Seen {
    hashes: HashSet<u64>,
    /// In the order of the list, to follow it when it is cut back.
    journal: Vec<u64>,
}

impl Builder<'_> {
    /// The list of a rule that this name completes a row of.
    fn completed_list(&self, unique: &Unique, id: VarId) -> Option<ListId> {
        let last =
            unique.lists.iter().copied().max_by_key(|&list| self.format.lists[list].vars[0])?;
        self.format.lists[last].vars.contains(&id).then_some(last)
    }

    pub(super) fn has_unique(&self, id: VarId) -> bool {
        self.plan.uniques.iter().any(|unique| self.completed_list(unique, id).is_some())
    }

    pub(super) fn used_count(&self, id: VarId) -> usize {
        let lists = self.plan.uniques.iter().filter_map(|unique| self.completed_list(unique, id));
        lists.map(|list| self.scope.list_len(list) + 1).sum()
    }

    /// The hash of the row that the name's current value completes.
    fn row_hash(&mut self, at: usize, id: VarId) -> Option<u64> {
        let unique = &self.plan.uniques[at];
        let own = self.completed_list(unique, id)?;
        let (row, seen) = (self.scope.list_len(own), &mut self.seen[at]);
        for forgotten in seen.journal.drain(row.min(seen.journal.len())..) {
            seen.hashes.remove(&forgotten);
        }
        let value = |list: ListId| {
            if list == own {
                Some(self.scope.value(id).clone())
            } else {
                self.scope.listed(list, row)
            }
        };
        let mut hasher = DefaultHasher::new();
        match unique.lists[..] {
            [from, to] if unique.unordered => {
                (value(from).min(value(to)), value(from).max(value(to))).hash(&mut hasher)
            }
            _ => unique.lists.iter().for_each(|&list| value(list).hash(&mut hasher)),
        }
        Some(hasher.finish())
    }

    /// The rule that the name's current value would break by repeating a row.
    pub(super) fn repeated(&mut self, id: VarId) -> Option<Span> {
        let uniques = &self.plan.uniques;
        let is_taken = |at: &usize| {
            self.row_hash(*at, id).is_some_and(|hash| self.seen[*at].hashes.contains(&hash))
        };
        (0..uniques.len()).find(is_taken).map(|at| uniques[at].span)
    }

    pub(super) fn mark_seen(&mut self, id: VarId) {
        for at in 0..self.seen.len() {
            if let Some(hash) = self.row_hash(at, id) {
                self.seen[at].hashes.insert(hash);
                self.seen[at].journal.push(hash);
            }
        }
    }
}
