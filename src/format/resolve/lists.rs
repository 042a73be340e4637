//! Resolves names that stand for many values: elements, totals, and "each of them".

use super::expression::{binary, comparable, numeric};
use super::{Resolved, Resolver};
use crate::format::syntax;
use crate::format::*;

/// What the bare name of a list means in an expression.
#[derive(Clone, Copy)]
pub(super) enum Lists {
    Refused,
    /// Its element, at the moment when `latest` is read. The rule speaks of the row `lag` rows
    /// back, which lets `a[i] < a[i+1]` be checked without looking ahead.
    Row {
        latest: VarId,
        lag: i128,
    },
    /// Its element, in a pass over the finished list.
    Walked,
}

impl Resolver {
    pub(super) fn name(&mut self, name: &str, span: Span, lists: Lists) -> Resolved<Expr> {
        let vars = self.lookup(name, span)?;
        if self.is_open(vars[0]) {
            return Ok(self.var_expr(vars[0], span));
        }
        let is_index = matches!(self.model.vars[vars[0]].kind, Kind::Index);
        let ty = self.model.vars[vars[0]].ty();
        match lists {
            Lists::Refused => Err(Mistake::new(span, format!("`{name}` stands for many values here")).help(
                format!("use one of them, as in `{name}[1]`, or `sum({name})`, `min({name})` or `max({name})`"),
            )),
            Lists::Walked if is_index => Ok(self.var_expr(vars[0], span)),
            Lists::Walked => Ok(Expr { node: Node::Each(self.kept_list(&vars, span)?), ty, span }),
            Lists::Row { latest, lag } => {
                let row = self.model.vars[latest].table;
                let in_row = vars.iter().copied().find(|&var| self.model.within(row, self.model.vars[var].table));
                if lag > 0 && let Some(index) = self.model.index_of(row) {
                    let index = binary(Operator::Subtract, self.var_expr(index, span), Expr::integer(lag, span), span)?;
                    return if is_index { Ok(index) } else { self.element(&vars, index, span, lists) };
                }
                if let Some(var) = in_row {
                    return Ok(self.var_expr(var, span));
                }
                self.require_same_length(vars[0], latest, span)?;
                Ok(Expr { node: Node::Peer(self.kept_list(&vars, span)?, row), ty, span })
            }
        }
    }

    pub(super) fn element(
        &mut self,
        vars: &[VarId],
        index: Expr,
        span: Span,
        lists: Lists,
    ) -> Resolved<Expr> {
        let Var { table, ref name, ref kind, .. } = self.model.vars[vars[0]];
        let step = index.affine().filter(|&(factor, var, _)| {
            factor == 1 && matches!(self.model.vars[var].kind, Kind::Index)
        });
        let own_step =
            step.filter(|&(_, var, _)| self.model.vars[var].table == table).map(|(.., step)| step);
        let open = self.is_open(vars[0]);
        if own_step == Some(0) && (open || matches!(lists, Lists::Row { .. })) {
            return Ok(self.var_expr(vars[0], span));
        }
        if matches!(kind, Kind::Index) || (open && own_step.is_none_or(|step| step > 0)) {
            return Err(Mistake::new(span, format!("`{name}` is a single value here, not a list"))
                .hint("a name from a block becomes a list after the block; put this in a `where` line there"));
        }
        let first = match &self.model.tables[table].extent {
            Extent::Indices(_, range) => range.low.constant(),
            _ => Some(1.into()),
        };
        if let (Some(index), Some(first)) = (index.constant(), first)
            && index < first
        {
            return Err(Mistake::new(span, format!("the first element is `{name}[{first}]`")));
        }
        let (list, ty) = (self.kept_list(vars, span)?, self.model.vars[vars[0]].ty());
        let neighbour = step.is_some_and(|(.., step)| step != 0);
        Ok(Expr { node: Node::At { list, index: Box::new(index), neighbour }, ty, span })
    }

    pub(super) fn fold(
        &mut self,
        fold: Fold,
        elements: &syntax::Expr,
        span: Span,
    ) -> Resolved<Expr> {
        let list = self.gather(elements, |_, element| numeric(element))?;
        let ty = if fold == Fold::Len { Type::Integer } else { self.model.lists[list].ty };
        Ok(Expr { node: Node::Fold(fold, list), ty, span })
    }

    /// A count of something known beforehand is a sum of matches, which needs no memory and can
    /// be generated like any other sum.
    pub(super) fn count_of(
        &mut self,
        elements: &syntax::Expr,
        wanted: &syntax::Expr,
        span: Span,
        lists: Lists,
    ) -> Resolved<Expr> {
        let wanted = self.expr(wanted, lists)?;
        if matches!(&wanted.node, Node::Text(text) if text.is_empty()) {
            return Err(Mistake::new(wanted.span, "the text to count is empty"));
        }
        let matches = |model: &Model, element: Expr| {
            comparable(&element, &wanted)?;
            let is_word = matches!(element.node, Node::Var(var) if !model.vars[var].is_free_text());
            let node =
                if element.ty == Type::Text && !is_word { Node::Occurrences } else { Node::Equals };
            Ok(Expr {
                node: node(Box::new(element), Box::new(wanted.clone())),
                ty: Type::Integer,
                span,
            })
        };
        let Some(vars) = self.latest_list(&[elements]) else {
            return match self.expr(elements, lists)? {
                text if text.ty == Type::Text => matches(&self.model, text),
                _ => Err(self.not_a_list(elements.span)),
            };
        };
        let scope = self.scope_of(vars[0]);
        let around =
            self.model.path(self.model.vars[vars[0]].table).take_while(|&table| table != scope);
        let starts = around.last().map_or(0, |table| self.model.tables[table].opens);
        let node = if self.model.known_at(&wanted) < starts {
            Node::Fold(Fold::Sum, self.gather(elements, matches)?)
        } else {
            if !matches!(elements.node, syntax::Node::Name(_)) {
                return Err(Mistake::new(
                    elements.span,
                    "to count a value that is read later, name the list itself",
                ));
            }
            comparable(&self.var_expr(vars[0], elements.span), &wanted)?;
            Node::Count(self.kept_list(&vars, span)?, Box::new(wanted))
        };
        Ok(Expr { node, ty: Type::Integer, span })
    }

    /// The list of what `elements`, passed through `convert`, is in each row.
    fn gather(
        &mut self,
        elements: &syntax::Expr,
        convert: impl Fn(&Model, Expr) -> Resolved<Expr>,
    ) -> Resolved<ListId> {
        let vars = self.latest_list(&[elements]).ok_or_else(|| self.not_a_list(elements.span))?;
        let mut sources = Vec::new();
        for &latest in &vars {
            let element = self.expr(elements, Lists::Row { latest, lag: 0 })?;
            let element = convert(&self.model, element)?;
            if self.model.known_at(&element) > self.model.vars[latest].time {
                return Err(Mistake::new(
                    elements.span,
                    "this uses a value that is read after the list",
                ));
            }
            sources.push(
                (!matches!(element.node, Node::Var(var) if var == latest)).then_some(element),
            );
        }
        self.list(&vars, sources, elements.span)
    }

    pub(super) fn plain_list(&mut self, vars: &[VarId], span: Span) -> Resolved<ListId> {
        self.list(vars, vec![None; vars.len()], span)
    }

    pub(super) fn kept_list(&mut self, vars: &[VarId], span: Span) -> Resolved<ListId> {
        let list = self.plain_list(vars, span)?;
        self.model.lists[list].kept = true;
        Ok(list)
    }

    fn list(
        &mut self,
        vars: &[VarId],
        elements: Vec<Option<Expr>>,
        span: Span,
    ) -> Resolved<ListId> {
        let types: Vec<Type> = (vars.iter().zip(&elements))
            .map(|(&var, element)| {
                element.as_ref().map_or(self.model.vars[var].ty(), |element| element.ty)
            })
            .collect();
        if types.iter().any(|&ty| ty != types[0]) {
            return Err(Mistake::new(
                span,
                "this name has a different kind in each line of the `either`",
            ));
        }
        // Two mentions of `sum(a*b)` must be one list, to be one budget.
        let parts = elements.iter().flatten().flat_map(Expr::parts);
        let spelling = parts.map(|part| match &part.node {
            Node::Binary(operator, ..) => format!("{operator:?}"),
            leaf if part.operands().next().is_none() => format!("{leaf:?}"),
            other => format!("{:?}{:?}", std::mem::discriminant(other), part.list()),
        });
        let scope = self.scope_of(vars[0]);
        let next = self.model.lists.len();
        let list =
            *self.known_lists.entry((vars.to_vec(), scope, spelling.collect())).or_insert(next);
        if list == next {
            self.model.lists.push(List { vars: vars.to_vec(), scope, ty: types[0], kept: false });
            self.model.tables[scope].lists.push(list);
            for (&var, element) in vars.iter().zip(elements) {
                self.model.vars[var].feeds.push((list, element));
            }
        }
        Ok(list)
    }

    /// The innermost table around both this statement and the name's own table.
    fn scope_of(&self, var: VarId) -> TableId {
        let mut around = self.model.path(self.model.vars[var].table).skip(1);
        around.find(|&table| self.model.within(self.table, table)).unwrap_or(ROOT)
    }

    /// Of the lists that these expressions use element by element, the one read last.
    pub(super) fn latest_list(&self, exprs: &[&syntax::Expr]) -> Option<Vec<VarId>> {
        exprs.iter().flat_map(|expr| self.bare_lists(expr)).max()
    }

    pub(super) fn bare_lists(&self, expr: &syntax::Expr) -> Vec<Vec<VarId>> {
        let operands: Vec<&syntax::Expr> = match &expr.node {
            syntax::Node::Name(name) => {
                let list = self.binding(name).filter(|binding| !self.is_open(binding.vars[0]));
                // An array's index stands for a pass over the array, which is declared next.
                let stands_for = |&var: &VarId| {
                    var + usize::from(matches!(self.model.vars[var].kind, Kind::Index))
                };
                return list
                    .map(|binding| binding.vars.iter().map(stands_for).collect())
                    .into_iter()
                    .collect();
            }
            syntax::Node::Element(_, operand) | syntax::Node::Negate(operand) => vec![operand],
            syntax::Node::Binary(_, left, right) => vec![left, right],
            syntax::Node::Call(name, arguments) => match (name.text.as_str(), &arguments[..]) {
                ("sum" | "min" | "max", [_]) => Vec::new(),
                ("len", [list]) if self.is_list_of_numbers(list) => Vec::new(),
                ("count", [_, wanted]) => vec![wanted],
                _ => arguments.iter().collect(),
            },
            _ => Vec::new(),
        };
        operands.into_iter().flat_map(|operand| self.bare_lists(operand)).collect()
    }

    pub(super) fn is_list_of_numbers(&self, expr: &syntax::Expr) -> bool {
        let syntax::Node::Name(name) = &expr.node else { return false };
        self.binding(name).is_some_and(|binding| {
            !self.is_open(binding.vars[0]) && self.model.vars[binding.vars[0]].ty() != Type::Text
        })
    }

    pub(super) fn require_same_length(
        &self,
        first: VarId,
        second: VarId,
        span: Span,
    ) -> Resolved<()> {
        let (first, second) = (&self.model.vars[first], &self.model.vars[second]);
        let side_by_side =
            [first, second].iter().all(|var| self.model.tables[var.table].parent == self.table);
        if first.table == second.table
            || (side_by_side && self.model.same_length(first.table, second.table))
        {
            return Ok(());
        }
        let message = format!(
            "`{}` and `{}` may differ in length, so they cannot be paired",
            first.name, second.name
        );
        Err(Mistake::new(span, message))
    }

    pub(super) fn not_a_list(&self, span: Span) -> Mistake {
        Mistake::new(span, format!("a list is needed here, but `{}` is a single value", self.model.text(span)))
            .hint("an array is a list, and so is a name from a block in a `where` line after that block; to compare single values, write `a != b`")
    }

    fn var_expr(&self, var: VarId, span: Span) -> Expr {
        Expr { node: Node::Var(var), ty: self.model.vars[var].ty(), span }
    }
}
