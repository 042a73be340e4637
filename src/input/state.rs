//! What changes as a file is read: the contents of bags, and the names that `set` changes.

use super::eval::Element;
use super::fault::{RuleFailure, Undefined};
use super::scope::Scope;
use crate::format::{BagId, Change, ChangeKind, Expr, Fold, Node};
use crate::property::Violation;
use crate::value::{Entry, Multiset, Pick, Value};

/// `7` or `(1, 2)`.
pub(super) fn shown(entry: &[Value]) -> String {
    let values = Vec::from_iter(entry.iter().map(Value::to_string)).join(", ");
    if entry.len() == 1 { values } else { format!("({values})") }
}

impl Scope<'_> {
    pub fn bag(&self, id: BagId) -> &Multiset {
        self.bags[id].get_or_init(|| {
            let mut bag =
                if self.journal.is_some() { Multiset::with_ages() } else { Multiset::default() };
            let lists = &self.format.bags[id].start;
            for row in 0..lists.iter().map(|&list| self.list(list).len()).min().unwrap_or(0) {
                bag.put(&lists.iter().map(|&list| self.list(list).get(row)).collect());
            }
            bag
        })
    }

    pub fn entry_of(&self, values: &[Expr]) -> Result<Entry, Undefined> {
        values.iter().map(|value| self.value_of(value)).collect()
    }

    /// `min(S)` or `max(S)`.
    pub(super) fn extreme_of(
        &self,
        bag: BagId,
        fold: Fold,
        expr: &Expr,
    ) -> Result<Value, Undefined> {
        let pick = if fold == Fold::Min { Pick::Least } else { Pick::Greatest };
        let entry = self.bag(bag).pick(pick, |_| 0).ok_or(Undefined::Skipped(expr.span));
        entry.map(|mut entry| entry.swap_remove(0))
    }

    /// Puts or takes one entry.
    pub(super) fn change(&mut self, change: &Change) -> Result<(), RuleFailure> {
        let (format, id) = (self.format, change.bag.bag);
        let refuse = |what: String| Err(RuleFailure::Violation(Box::new(Violation::new(what))));
        let name = format.bags[id].name.as_deref().unwrap_or_default();
        let is_empty = self.bag(id).len() == 0;
        let entry = match self.entry_of(&change.values) {
            Err(Undefined::Skipped(_)) if change.may_be_skipped() => return Ok(()),
            Err(Undefined::Skipped(_)) if is_empty => {
                return refuse(format!("{name} is empty here"));
            }
            entry => entry?,
        };
        let Some(bag) = self.bags[id].get_mut() else { return Ok(()) };
        let before = match change.kind {
            ChangeKind::Put => bag.put(&entry),
            ChangeKind::Take => match bag.take(&entry) {
                None => {
                    let state = if is_empty { "is empty" } else { "does not hold that" };
                    return refuse(format!(
                        "{} is {}, and {name} {state} here",
                        self.entry_label(&change.values),
                        shown(&entry)
                    ));
                }
                held => held,
            },
        };
        self.journal.iter_mut().for_each(|journal| journal.push((id, entry.clone(), before)));
        Ok(())
    }

    /// Works out all the places and all the values before any is changed.
    pub(super) fn assign(&mut self, pairs: &[(Expr, Expr)]) -> Result<(), Undefined> {
        let mut changes = Vec::with_capacity(pairs.len());
        for (target, value) in pairs {
            let place = match target.node {
                Node::Var(var) => Element::Pending(var),
                _ => self.element(target)?,
            };
            changes.push((place, self.value_as(target.ty, value)?));
        }
        for (place, value) in changes {
            let (list, at) = match place {
                Element::Listed(list, at) => (list, at),
                Element::Pending(var) => {
                    self.set(var, value);
                    continue;
                }
            };
            // A bag starts from the values that the list had then, but `(a, b) in (u, v)` follows it.
            let mut redone = self.lists[list].order.take().is_some();
            for &bag in &self.format.lists[list].bags {
                match self.format.bags[bag].name {
                    Some(_) => _ = self.bag(bag),
                    None => redone |= self.bags[bag].take().is_some(),
                }
            }
            self.lists[list].values.set(at, value);
            if redone {
                self.spend(16 * self.list_len(list) as u64)?;
            }
        }
        Ok(())
    }
}
