//! Remembers the rows of lists that must not repeat.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::plan::Structure;
use crate::format::{ListId, VarId};
use crate::input::Scope;
use crate::value::{Column, Value};

/// Rows by their hashes. A collision would only make a free row look taken.
#[derive(Default)]
pub(super) struct Seen {
    hashes: HashSet<u64>,
    /// In the order of the list, to follow it when it is cut back.
    journal: Vec<u64>,
    /// The hash of the row that was asked about last.
    latest: u64,
}

fn hash_of(value: &Value) -> u64 {
    FixedState::default().hash_one(value)
}

impl Seen {
    /// Whether the row that a name's current value completes in `own` has come before.
    pub fn repeats(
        &mut self,
        scope: &Scope,
        structure: &Structure,
        var: VarId,
        own: ListId,
    ) -> bool {
        let row = scope.list_len(own);
        for forgotten in self.journal.drain(row.min(self.journal.len())..) {
            self.hashes.remove(&forgotten);
        }
        let part = |&list: &ListId| match scope.list(list) {
            _ if list == own => hash_of(scope.value(var)),
            Column::Integers(values) => {
                values.get(row).map_or(0, |&value| hash_of(&Value::Integer(value)))
            }
            Column::Values(values) => values.get(row).map_or(0, hash_of),
        };
        let mut hasher = FixedState::default().build_hasher();
        match structure.demands.simple {
            // Adding the hashes makes (u, v) and (v, u) the same edge.
            true => structure.lists.iter().map(part).fold(0, u64::wrapping_add).hash(&mut hasher),
            false => structure.lists.iter().for_each(|list| part(list).hash(&mut hasher)),
        }
        self.latest = hasher.finish();
        self.hashes.contains(&self.latest)
    }

    /// Adds the row that was asked about last.
    pub fn keep(&mut self) {
        self.hashes.insert(self.latest);
        self.journal.push(self.latest);
    }
}
