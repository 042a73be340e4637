//! Checks a rule against the values in scope.

use super::fault::{RuleFailure, Undefined};
use super::scope::{Scope, Shared};
use crate::format::{Application, Claim, Expr, ListId, Node, Range, RuleId, VarId, Walk};
use crate::property::{Arguments, Label};
use crate::value::{Entry, Interval, Type, Value};

impl<'f> Scope<'f> {
    pub fn satisfies(&mut self, rule: RuleId) -> bool {
        self.check(rule).is_ok()
    }

    #[inline]
    pub(super) fn check(&mut self, rule: RuleId) -> Result<(), RuleFailure> {
        let require = |scope: &mut Self, condition: &Expr| match condition.node {
            Node::Shared(..) | Node::SharedRows(_) => Ok(scope.note_shared(condition)?),
            _ => scope.holds(condition)?.then_some(()).ok_or(RuleFailure::False),
        };
        match &self.format.rules[rule].claim {
            Claim::Holds(condition) => require(self, condition),
            Claim::Every(walk, condition) => self.walk(*walk, |scope| require(scope, condition)),
            Claim::Change(change) => match change.walk {
                Some(walk) => self.walk(walk, |scope| scope.change(change)),
                None => self.change(change),
            },
            Claim::Assign(pairs) => Ok(self.assign(pairs)?),
            Claim::ForAll(indices, condition) => {
                self.for_each_combination(indices, &[], &mut |scope| require(scope, condition))
            }
            Claim::Property(application) => {
                self.spend(self.list_len(application.lists[0]) as u64)?;
                let checked = application.property.check(&self.arguments(application)?);
                checked.map_err(|violation| RuleFailure::Violation(Box::new(violation)))
            }
        }
    }

    fn walk(
        &mut self,
        walk: Walk,
        mut visit: impl FnMut(&mut Self) -> Result<(), RuleFailure>,
    ) -> Result<(), RuleFailure> {
        self.spend(self.list_len(walk.list) as u64)?;
        (0..self.list_len(walk.list)).try_for_each(|position| {
            self.position = position;
            if let Some(index) = walk.index {
                self.count_index(index, position);
            }
            visit(self)
        })
    }

    fn note_shared(&mut self, condition: &Expr) -> Result<(), Undefined> {
        let value = match &condition.node {
            Node::SharedRows(lists) => {
                let rows = lists.iter().map(|&list| self.list(list).len()).min().unwrap_or(0);
                let row = |at: usize| lists.iter().map(|&list| self.list(list).get(at)).collect();
                let mut rows: Vec<Entry> = (0..rows).map(row).collect();
                rows.sort_unstable();
                Ok(Shared::Rows(rows))
            }
            Node::Shared(_, value) if value.ty == Type::Text => {
                self.text(value).map(|text| Shared::Text(text.into_owned()))
            }
            Node::Shared(_, value) => self.term(value).map(Shared::Number),
            _ => Ok(Shared::Absent),
        };
        self.shared.push(match value {
            Err(Undefined::Skipped(_)) => Shared::Absent,
            value => value?,
        });
        Ok(())
    }

    /// Calls `visit` with each combination of the indices current, until it fails; that one then
    /// stays current. An index that `limits` names keeps within its interval there.
    pub fn for_each_combination<E: From<Undefined>>(
        &mut self,
        indices: &[(VarId, Range)],
        limits: &[(VarId, Interval)],
        visit: &mut impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(((index, range), inner)) = indices.split_first() else { return visit(self) };
        let own = limits.iter().filter(|(limited, _)| limited == index);
        let values =
            own.fold(self.interval(range, 0)?.meet(Interval::I64), |all, limit| all.meet(limit.1));
        if values.is_empty() {
            return Ok(());
        }
        self.spend(values.size().try_into().unwrap_or(u64::MAX))?;
        (values.low as i64..=values.high as i64).try_for_each(|value| {
            self.current[*index] = Value::Integer(value);
            self.for_each_combination(inner, limits, visit)
        })
    }

    pub fn arguments(&self, application: &Application) -> Result<Arguments<'_>, Undefined> {
        let (format, first) = (self.format, application.lists[0]);
        let label = |&list: &ListId| {
            let var = &format.vars[format.lists[list].vars[0]];
            let is_array =
                format.lists[list].flat_var.is_some() && format.tables[var.table].is_array();
            Label { name: &var.name, first_index: is_array.then_some(self.first_index[var.table]) }
        };
        Ok(Arguments {
            lists: application.lists.iter().map(|&list| self.list(list)).collect(),
            labels: application.lists.iter().map(label).collect(),
            row_starts: self.lists[first].row_starts.iter().map(|&(start, _)| start).collect(),
            vertices: self.vertices(application, self.list_len(first))?,
            values: application
                .values
                .iter()
                .map(|value| self.value_of(value))
                .collect::<Result<_, _>>()?,
        })
    }

    /// The range of the ends of edges; for other lists, the indices of their `rows` rows.
    pub fn vertices(&self, application: &Application, rows: usize) -> Result<Interval, Undefined> {
        let first = self.first_index[self.format.lists[application.lists[0]].outermost];
        let indices = Interval::new(first, first.saturating_add(rows as i128) - 1);
        application.vertices.as_ref().map_or(Ok(indices), |range| self.interval(range, 0))
    }
}
