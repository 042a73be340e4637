//! Questions about a [`Model`] that the validator, the generator and the shrinker all ask.

use super::*;

impl Model {
    pub fn text(&self, span: Span) -> &str {
        &self.source[span.start..span.end]
    }

    pub fn excerpt(&self, span: Span, label: &str) -> Excerpt {
        Excerpt::in_text(&self.origin, &self.source, span.start..span.end, label)
    }

    /// The names that are read from the input, which leaves out indices.
    pub fn read_vars(&self) -> impl Iterator<Item = (VarId, &Var)> {
        self.vars.iter().enumerate().filter(|(_, var)| !matches!(var.kind, Kind::Index))
    }

    /// `table` and the tables around it, innermost first, without the root.
    pub fn path(&self, table: TableId) -> impl Iterator<Item = TableId> + '_ {
        std::iter::successors(Some(table), |&inner| Some(self.tables[inner].parent))
            .take_while(|&table| table != ROOT)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn within(&self, inner: TableId, outer: TableId) -> bool {
        outer == ROOT || self.path(inner).any(|table| table == outer)
    }

    /// The outermost table that a list runs over.
    pub fn outermost(&self, list: ListId) -> TableId {
        let List { vars, scope, .. } = &self.lists[list];
        let table = self.vars[vars[0]].table;
        self.path(table).take_while(|table| table != scope).last().unwrap_or(table)
    }

    /// The list's name, if it has one value for each row of its outermost table.
    pub fn flat_var(&self, list: ListId) -> Option<VarId> {
        match self.lists[list].vars[..] {
            [var] if self.vars[var].table == self.outermost(list) => Some(var),
            _ => None,
        }
    }

    /// The time from which an expression has its value.
    pub fn known_at(&self, expr: &Expr) -> Time {
        let own = match expr.node {
            Node::Var(var) => self.vars[var].time,
            Node::Peer(_, table) => self.tables[table].opens + 1,
            Node::At { list, ref index, .. } if self.looks_back(list, index) => 0,
            _ => expr.list().map_or(0, |list| self.finished_at(list)),
        };
        expr.operands().map(|operand| self.known_at(operand)).fold(own, Time::max)
    }

    /// Whether `index` is the list's own index less something, so names an earlier row.
    fn looks_back(&self, list: ListId, index: &Expr) -> bool {
        matches!(index.affine(), Some((1, var, ..0)) if Some(var) == self.index_of(self.outermost(list)))
    }

    /// Whether a name is an array, whose table's text starts with that name.
    pub fn is_array(&self, var: VarId) -> bool {
        let var = &self.vars[var];
        var.table != ROOT && self.tables[var.table].span.start == var.span.start
    }

    /// Whether a name's range, if it has one, is the same in every row of its table.
    pub fn has_steady_range(&self, var: VarId) -> bool {
        let Var { range, table, .. } = &self.vars[var];
        range.as_ref().is_none_or(|range| {
            self.known_at(&range.low).max(self.known_at(&range.high)) < self.tables[*table].opens
        })
    }

    pub fn index_of(&self, table: TableId) -> Option<VarId> {
        match self.tables[table].extent {
            Extent::Indices(index, _) => Some(index),
            _ => None,
        }
    }

    /// A table's number of rows as `factor * name + offset`, if it has that shape.
    pub fn affine_length(&self, table: TableId) -> Option<(i128, VarId, i128)> {
        match &self.tables[table].extent {
            Extent::Count(count) => count.affine(),
            Extent::Indices(_, Range { low, high }) => {
                let (factor, var, offset) = high.affine()?;
                Some((factor, var, offset.checked_sub(low.constant()?.floor())?.checked_add(1)?))
            }
            _ => None,
        }
    }

    /// Whether two tables of one parent always have the same number of rows.
    pub(super) fn same_length(&self, first: TableId, second: TableId) -> bool {
        let spelled = |table: TableId| match &self.tables[table].extent {
            Extent::Count(count) => Some(("1", self.text(count.span))),
            Extent::Indices(_, range) => {
                Some((self.text(range.low.span), self.text(range.high.span)))
            }
            _ => None,
        };
        let affine = self
            .affine_length(first)
            .is_some_and(|length| Some(length) == self.affine_length(second));
        affine || spelled(first).is_some_and(|length| Some(length) == spelled(second))
    }

    /// The time of a list's last value.
    pub fn finished_at(&self, list: ListId) -> Time {
        let List { vars, scope, .. } = &self.lists[list];
        let last = self.vars[vars[vars.len() - 1]].table;
        let outermost = self.path(last).take_while(|table| table != scope).last();
        self.tables[outermost.unwrap_or(last)].closes
    }

    /// The comparisons that are checked with each value of a name.
    pub fn comparisons(&self, var: VarId) -> impl Iterator<Item = &Comparison> {
        self.vars[var].rules.iter().filter_map(|&rule| match &self.rules[rule].claim {
            Claim::Compare(comparison) => Some(comparison),
            _ => None,
        })
    }

    /// How the format compares two names directly, as in `u < v`.
    pub fn relations(&self, first: VarId, second: VarId) -> impl Iterator<Item = Comparator> + '_ {
        self.comparisons(first.max(second)).filter_map(move |comparison| {
            let (comparator, other) = comparison.about(first)?;
            matches!(other.node, Node::Var(var) if var == second).then_some(comparator)
        })
    }

    /// The earlier name that an integer cannot exceed, give or take the offset: N for an index
    /// into an array of N values.
    pub fn counted_by(&self, var: VarId) -> Option<(VarId, i128)> {
        let (mut inner, mut bound) = (var, None);
        // A bound from the same row, like `r` for `l`, leads on to its own bound.
        while self.vars[inner].ty() == Type::Integer {
            let Some((1, outer, offset)) =
                self.stated_bound(inner, Side::High, self.vars[inner].time)?.affine()
            else {
                break;
            };
            bound = Some((outer, offset));
            if self.vars[outer].table != self.vars[var].table
                || self.stated_bound(outer, Side::High, self.vars[outer].time)?.constant().is_some()
            {
                break;
            }
            inner = outer;
        }
        bound
    }

    /// The bound on one side of a name that is settled before `time`, as its range or a chain
    /// states it: for `l` in `1 <= l < r <= N`, 1 below and N above.
    pub fn stated_bound(&self, var: VarId, side: Side, time: Time) -> Option<Expr> {
        let (mut queue, mut next) = (vec![var], 0);
        while let Some(&var) = queue.get(next) {
            next += 1;
            let declared = match &self.tables[self.vars[var].table].extent {
                Extent::Indices(index, range) if *index == var => Some(range),
                _ => self.vars[var].range.as_ref(),
            };
            let declared = declared.map(|range| (side.of(&range.low, &range.high), 0));
            let chained = self.rules.iter().filter_map(|rule| match &rule.claim {
                Claim::Compare(comparison) if rule.table == self.vars[var].table => {
                    let (comparator, other) = comparison.about(var)?;
                    match side.of(comparator.flipped(), comparator) {
                        Comparator::Less => Some((other, side.of(1, -1))),
                        Comparator::AtMost | Comparator::Equal => Some((other, 0)),
                        _ => None,
                    }
                }
                _ => None,
            });
            for (bound, step) in declared.into_iter().chain(chained) {
                if self.known_at(bound) < time {
                    return Some(shifted(bound, step));
                }
                if let Some((1, other, _)) = bound.affine()
                    && !queue.contains(&other)
                {
                    queue.push(other);
                }
            }
        }
        None
    }
}

fn shifted(bound: &Expr, step: i128) -> Expr {
    let by = Expr::integer(step, bound.span);
    let node = match bound.constant() {
        _ if step == 0 || bound.ty != Type::Integer => return bound.clone(),
        Some(constant) => Node::Number(constant.floor().saturating_add(step).into()),
        None => Node::Binary(Operator::Add, Box::new(bound.clone()), Box::new(by)),
    };
    Expr { node, ..bound.clone() }
}
