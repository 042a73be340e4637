//! Names values as a statement would, and says where in the input reading has come to.

use crate::format::{Expr, Extent, ListId, Node, TableId, Type, VarId};
use crate::input::{Scope, Value};
use crate::text::listed;

impl Scope<'_> {
    /// `N`, or `b[2]` for the current element of an array.
    pub(super) fn label(&self, id: VarId) -> String {
        let var = &self.format.vars[id];
        match self.format.is_array(id) {
            true => format!(
                "{}[{}]",
                var.name,
                self.first_index[var.table].saturating_add(self.rows[var.table] as i128)
            ),
            false => var.name.clone(),
        }
    }

    /// "in repetition 3 of `repeat T`", for each `repeat` around a table.
    pub(super) fn whereabouts(&self, table: TableId) -> Option<String> {
        let is_array = |table: TableId| {
            self.format.read_vars().any(|(id, var)| var.table == table && self.format.is_array(id))
        };
        let repeats = self.format.path(table).filter(|&table| {
            !is_array(table) && !matches!(self.format.tables[table].extent, Extent::Branch)
        });
        let rounds: Vec<String> = repeats
            .map(|table| {
                format!(
                    "in repetition {} of `{}`",
                    self.rows[table] + 1,
                    self.format.text(self.format.tables[table].span)
                )
            })
            .collect();
        (!rounds.is_empty()).then(|| rounds.join(", "))
    }

    fn element_label(&self, list: ListId, at: usize) -> String {
        let var = &self.format.vars[self.format.lists[list].vars[0]];
        let first = self.format.flat_var(list).map_or(1, |_| self.first_index[var.table]);
        format!("{}[{}]", var.name, first.saturating_add(at as i128))
    }

    /// "N is 4", for each value that the expressions use.
    pub(super) fn facts<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<String> {
        let mut facts = Vec::new();
        let mut pending: Vec<&Expr> = exprs.into_iter().collect();
        pending.reverse();
        while let Some(expr) = pending.pop() {
            let fact = match &expr.node {
                Node::Number(_) | Node::Text(_) => None,
                Node::Binary(..) | Node::Abs(_) => {
                    let start = pending.len();
                    pending.extend(expr.operands());
                    pending[start..].reverse();
                    None
                }
                Node::Var(var) => Some(format!("{} is {}", self.label(*var), self.current[*var])),
                Node::Each(_) | Node::Peer(..) | Node::At { .. } => {
                    (self.element(expr).ok()).map(|(list, at)| {
                        format!(
                            "{} is {}",
                            self.element_label(list, at),
                            self.lists[list].values.get(at)
                        )
                    })
                }
                _ => self
                    .shown(expr)
                    .map(|value| format!("{} is {value}", self.format.text(expr.span))),
            };
            facts.extend(fact.filter(|fact| !facts.contains(fact)));
        }
        facts
    }

    fn shown(&self, expr: &Expr) -> Option<String> {
        match expr.ty {
            Type::Text => self.text(expr).ok().map(|text| Value::Text(text.to_vec()).to_string()),
            _ => self.number(expr).ok().map(|number| number.to_string()),
        }
    }

    /// ", and N is 4", or nothing if the expressions use no names.
    pub(super) fn and_facts<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        match &self.facts(exprs)[..] {
            [] => String::new(),
            facts => format!(", and {}", listed(facts, "and")),
        }
    }

    /// "for `repeat K`, K is 2", for what decides the size of a table.
    pub(super) fn size_note(&self, table: TableId) -> Option<String> {
        let table = &self.format.tables[table];
        let facts = match &table.extent {
            Extent::Count(count) => self.facts([count]),
            Extent::Indices(_, range) => self.facts([&range.low, &range.high]),
            _ => Vec::new(),
        };
        (!facts.is_empty())
            .then(|| format!("for `{}`, {}", self.format.text(table.span), listed(&facts, "and")))
    }
}
