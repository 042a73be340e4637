//! Names values as a statement would, and says where in the input reading has come to.

use crate::format::{Definition, Expr, Function, Node, Rows, TableId, VarId};
use crate::input::{Scope, state};
use crate::text::{clip, listed};
use crate::value::{Type, Value};

#[derive(PartialEq)]
pub(super) struct NamedValue {
    pub label: String,
    value: String,
}

impl std::fmt::Display for NamedValue {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} is {}", self.label, self.value)
    }
}

impl Scope<'_> {
    /// `N`, or `b[2]` for the current element of an array.
    pub(super) fn label(&self, id: VarId) -> String {
        let var = &self.format.vars[id];
        match self.format.tables[var.table].is_array()
            && self.format.index_of(var.table) != Some(id)
        {
            true => format!("{}[{}]", var.name, self.index(var.table)),
            false => var.name.clone(),
        }
    }

    /// "in repetition 3 of `repeat T`", for each `repeat` around a table.
    pub(in crate::input) fn whereabouts(&self, table: TableId) -> Option<String> {
        let tables = &self.format.tables;
        let repeats = self
            .format
            .path(table)
            .filter(|&table| !tables[table].is_array() && !tables[table].is_branch());
        let rounds: Vec<String> = repeats
            .map(|table| {
                format!(
                    "in {} {} of `{}`",
                    if tables[table].rereads.is_some() { "case" } else { "repetition" },
                    self.rows[table] + 1,
                    self.format.text(self.format.tables[table].span)
                )
            })
            .collect();
        (!rounds.is_empty()).then(|| rounds.join(", "))
    }

    /// How a value is called in a message: `a[3]`, or else as it is written.
    pub(in crate::input) fn label_of(&self, expr: &Expr) -> String {
        self.element_label(expr).unwrap_or_else(|| self.format.text(expr.span).to_owned())
    }

    /// `x` or `(p[1], p[2])`.
    pub(in crate::input) fn entry_label(&self, values: &[Expr]) -> String {
        let labels = Vec::from_iter(values.iter().map(|value| self.label_of(value))).join(", ");
        if values.len() == 1 { labels } else { format!("({labels})") }
    }

    /// An element, a cell or a character with its indices worked out: `d[2][3]`.
    fn element_label(&self, expr: &Expr) -> Option<String> {
        let index = |index: &Expr| self.number(index).ok();
        let list = expr
            .list()
            .filter(|_| !matches!(expr.node, Node::Fold(..) | Node::Count(..) | Node::Index(..)));
        let name = list.map(|list| &self.format.vars[self.format.lists[list].vars[0]].name);
        Some(match (&expr.node, self.element(expr)) {
            (Node::Var(var), _) => self.label(*var),
            (Node::Letter { text, index: at, .. }, _) => {
                format!("{}[{}]", self.element_label(text)?, index(at)?)
            }
            (Node::Cell { row, column, .. }, _) => {
                format!("{}[{}][{}]", name?, index(row)?, index(column)?)
            }
            (_, Ok(crate::input::Element::Listed(list, at))) => {
                let table = self.format.lists[list].flat_var.map(|var| self.format.vars[var].table);
                let first = table.map_or(1, |table| self.first_index[table]);
                format!("{}[{}]", name?, first.saturating_add(at as i128))
            }
            _ => return None,
        })
    }

    /// "N is 4", for each value that the expressions use.
    fn facts<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<String> {
        self.values_in(exprs).iter().map(NamedValue::to_string).collect()
    }

    pub(super) fn values_in<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> Vec<NamedValue> {
        let mut facts = Vec::new();
        let mut pending: Vec<&Expr> = exprs.into_iter().collect();
        pending.reverse();
        while let Some(expr) = pending.pop() {
            let fact = match &expr.node {
                Node::Number(_) | Node::Text(_) | Node::Answer => None,
                Node::Has(property, operand) => {
                    let why =
                        self.value_of(operand).ok().and_then(|value| property.check(&value).err());
                    let label = self.label_of(operand);
                    let why = why.map_or(String::new(), |why| format!(", {why}"));
                    self.shown(operand).map(|value| (label, value + &why))
                }
                Node::InBag(_, values) => self
                    .entry_of(values)
                    .ok()
                    .map(|entry| (self.entry_label(values), state::shown(&entry))),
                Node::Call(Function::Number, text) if !matches!(text[0].node, Node::Text(_)) => {
                    self.text(&text[0])
                        .ok()
                        .map(|digits| (self.label_of(&text[0]), clip(digits, 40)))
                }
                Node::Call(Function::Number | Function::Substring | Function::Subsequence, _)
                | Node::Binary(..)
                | Node::Abs(_)
                | Node::Lookup(..)
                | Node::Member(..)
                | Node::Compare(..)
                | Node::Not(_)
                | Node::And(..)
                | Node::Or(..) => {
                    let start = pending.len();
                    pending.extend(expr.operands());
                    pending[start..].reverse();
                    None
                }
                Node::Var(var) => Some((self.label(*var), self.current[*var].to_string())),
                Node::Each(_)
                | Node::Peer(..)
                | Node::At { .. }
                | Node::Cell { .. }
                | Node::Letter { .. } => self.element_label(expr).zip(self.shown(expr)),
                _ => self.shown(expr).map(|value| (self.format.text(expr.span).to_string(), value)),
            };
            let fact = fact.map(|(label, value)| NamedValue { label, value });
            facts.extend(fact.filter(|fact| !facts.contains(fact)));
        }
        facts
    }

    fn shown(&self, expr: &Expr) -> Option<String> {
        match expr.ty {
            Type::Text => self.text(expr).ok().map(|text| Value::Text((*text).into()).to_string()),
            _ => self.number(expr).ok().map(|number| number.to_string()),
        }
    }

    /// ", and N is 4", or nothing if the expressions use no names.
    pub(in crate::input) fn and_facts<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) -> String {
        match &self.facts(exprs)[..] {
            [] => String::new(),
            facts => format!(", and {}", listed(facts, "and")),
        }
    }

    /// "for `repeat K`, K is 2", for what decides the size of a table.
    pub(super) fn size_note(&self, table: TableId) -> Option<String> {
        let table = &self.format.tables[table];
        let is_marker = |var: VarId| {
            matches!(self.format.vars[var].definition, Some(Definition::Marker { .. }))
        };
        let facts = match &table.rows {
            // The rest of a block after `none` hangs on a value that has no name to show.
            Rows::When(count) if count.has_part(&|part| part.var().is_some_and(is_marker)) => {
                Vec::new()
            }
            Rows::Count(count) | Rows::When(count) => self.facts([count]),
            Rows::Indices(_, range) => self.facts([&range.low, &range.high]),
            _ => Vec::new(),
        };
        (!facts.is_empty())
            .then(|| format!("for `{}`, {}", self.format.text(table.span), listed(&facts, "and")))
    }
}
