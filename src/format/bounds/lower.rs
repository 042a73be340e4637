//! Translates a model's expressions into terms over slots.

use std::collections::BTreeMap;

use super::term::Linear;
use super::*;
use crate::format::*;

/// Far outside 64 bits, so that a name which nothing bounds can be told by its hull.
pub(super) const UNBOUNDED: i128 = 1 << 125;

/// A term in units of 10^-decimals.
pub(super) type Scaled = (Term, u32);

/// The place in the format that constraints are being made for.
#[derive(Clone)]
pub(super) struct Site {
    pub table: TableId,
    pub span: Span,
    pub reason: Option<&'static str>,
    /// What the name of a walked list stands for.
    pub each: Option<Scaled>,
}

impl Site {
    pub fn new(table: TableId, span: Span) -> Self {
        Self { table, span, reason: None, each: None }
    }

    pub fn because(&self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self.clone() }
    }

    pub fn inside(&self, table: TableId) -> Self {
        Self { table, ..self.clone() }
    }
}

pub(super) struct Builder<'a> {
    pub model: &'a Model,
    pub system: System,
    /// The slots made for sub-expressions, so that each has one.
    pub made: BTreeMap<String, SlotId>,
    /// Slots that hold a value of another slot, and so share its hull.
    pub copies: Vec<(SlotId, SlotId)>,
    /// Where each budget is written.
    pub budget_spans: Vec<Span>,
}

impl<'a> Builder<'a> {
    pub fn new(model: &'a Model) -> Self {
        let slot = |time, table, hull| Slot { time, table, origin: Origin::Recorded, hull };
        let vars = model.vars.iter().map(|var| slot(var.time, var.table, widest(var)));
        let lengths = model.tables.iter().map(|table| {
            let hull = match table.extent {
                Extent::Root => Interval::point(1),
                Extent::Branch => Interval::new(0, 1),
                _ => Interval::new(0, i64::MAX.into()),
            };
            slot(table.opens, table.parent, hull)
        });
        let system = System {
            slots: vars.chain(lengths).collect(),
            first_length: model.vars.len(),
            paths: (0..model.tables.len()).map(|table| model.path(table).collect()).collect(),
            ..System::default()
        };
        Self { model, system, made: BTreeMap::new(), copies: Vec::new(), budget_spans: Vec::new() }
    }

    pub fn compare(
        &mut self,
        left: Option<Scaled>,
        comparator: Comparator,
        right: Option<Scaled>,
        site: &Site,
    ) {
        if let Some((left, right, _)) =
            left.zip(right).and_then(|(left, right)| aligned(left, right))
        {
            self.require(left, comparator, right, site);
        }
    }

    pub fn require(&mut self, left: Term, comparator: Comparator, right: Term, site: &Site) {
        let mentioned = [left.slots(), right.slots()].concat();
        let mut slots = mentioned.clone();
        slots.sort_unstable();
        slots.dedup();
        let (left, right) = match Linear::difference(&left, &right) {
            Some(linear) if slots.len() < mentioned.len() => linear.sides(),
            _ => (left, right),
        };
        let tables = slots.iter().map(|&slot| self.system.slots[slot].table).chain([site.table]);
        let mut needs: Vec<TableId> = tables.flat_map(|table| self.model.path(table)).collect();
        needs.sort_unstable();
        needs.dedup();
        let may_be_missing = |slot: &SlotId| match &self.system.slots[*slot].origin {
            Origin::Evaluated(expr, _) => expr
                .parts()
                .iter()
                .any(|part| matches!(part.node, Node::At { neighbour: true, .. })),
            _ => false,
        };
        let guards = slots.iter().copied().filter(may_be_missing).collect();
        let Site { span, reason, .. } = *site;
        self.system.constraints.push(Constraint {
            left,
            comparator,
            right,
            slots,
            needs,
            guards,
            span,
            reason,
        });
    }

    pub fn length_term(&mut self, table: TableId) -> Term {
        let Table { parent, extent, span, .. } = &self.model.tables[table];
        let site = Site::new(*parent, *span);
        let length = match extent {
            Extent::Count(count) => self.lower(count, &site).map(|(term, _)| term),
            Extent::Indices(_, range) => self.width(range, &site),
            _ => None,
        };
        length.unwrap_or(Term::Slot(self.system.length(table)))
    }

    /// How many integers a range holds.
    pub fn width(&mut self, range: &Range, site: &Site) -> Option<Term> {
        let (low, high, 0) =
            aligned(self.lower(&range.low, site)?, self.lower(&range.high, site)?)?
        else {
            return None;
        };
        Some(high.minus(low).plus(1).with(Operator::Max, 0))
    }

    /// `None` for what intervals cannot follow; such a comparison is met by retrying.
    pub fn lower(&mut self, expr: &Expr, site: &Site) -> Option<Scaled> {
        let model = self.model;
        Some(match &expr.node {
            _ if expr.ty == Type::Text => return None,
            Node::Text(_) => return None,
            Node::Number(number) => {
                number.as_decimal().map(|(units, decimals)| (units.into(), decimals))?
            }
            Node::Var(var) => (Term::Slot(*var), model.vars[*var].decimals()),
            Node::Each(_) => site.each.clone()?,
            Node::Peer(list, _) | Node::At { list, .. } => self.element(expr, *list, site)?,
            Node::Fold(Fold::Sum, list) => self.sum(*list, site)?,
            Node::Fold(Fold::Len, list) => (self.count_term(*list, site), 0),
            Node::Fold(extreme, list) => self.extreme(*extreme, *list, site)?,
            Node::Len(text) => match text.node {
                Node::Var(var) if model.vars[var].is_free_text() => (Term::Slot(var), 0),
                _ => (Term::Slot(self.evaluated(expr, 0, Interval::at_least(0), site.table)), 0),
            },
            Node::Occurrences(text, needle) => match (&text.node, &needle.node) {
                (Node::Var(var), Node::Text(needle)) => {
                    (Term::Slot(self.tally(*var, needle, site)), 0)
                }
                _ => (Term::Slot(self.evaluated(expr, 0, Interval::at_least(0), site.table)), 0),
            },
            Node::Count(..) => {
                (Term::Slot(self.evaluated(expr, 0, Interval::at_least(0), site.table)), 0)
            }
            Node::Equals(left, right) => {
                let (left, right) = match left.ty {
                    Type::Text => self.word_places(left, right)?,
                    _ => (self.lower(left, site)?, self.lower(right, site)?),
                };
                let (left, right, _) = aligned(left, right)?;
                (Term::Equals(Box::new(left), Box::new(right)), 0)
            }
            Node::Abs(operand) => self
                .lower(operand, site)
                .map(|(term, decimals)| (Term::Abs(Box::new(term)), decimals))?,
            Node::Binary(operator, left, right) => {
                let (left, right) = (self.lower(left, site)?, self.lower(right, site)?);
                self.binary(*operator, left, right, site)?
            }
        })
    }

    fn binary(
        &mut self,
        operator: Operator,
        left: Scaled,
        right: Scaled,
        site: &Site,
    ) -> Option<Scaled> {
        Some(match (operator, &left.0, &right.0) {
            (Operator::Multiply, ..) => (left.0.times(right.0), left.1 + right.1),
            (Operator::Divide, _, Term::Constant(units)) if right.1 <= 30 => {
                let inverse = Number::from(1).apply(operator, Number::decimal(*units, right.1))?;
                let (units, decimals) = inverse.as_decimal()?;
                (left.0.times(units), left.1 + decimals)
            }
            (Operator::Power, _, Term::Constant(exponent @ 0..=30)) => (
                left.0.with(operator, *exponent),
                left.1.checked_mul(*exponent as u32).filter(|&d| d < 99)?,
            ),
            // A negative exponent gives a fraction, which only the exact check follows.
            (Operator::Power, _, Term::Constant(..0)) | (Operator::Divide, ..) => return None,
            (Operator::Power, ..) if left.1 > 0 => return None,
            // One slot for each remainder makes `N % 2 == 0, N % 2 == 1` a plain conflict.
            (Operator::Remainder, Term::Slot(slot), Term::Constant(_))
                if !matches!(self.system.slots[*slot].origin, Origin::Evaluated(..)) =>
            {
                let site = site.inside(self.system.slots[*slot].table);
                (Term::Slot(self.derived(left.0.with(operator, right.0), &site)), 0)
            }
            _ => aligned(left, right)
                .map(|(left, right, decimals)| (left.with(operator, right), decimals))?,
        })
    }

    /// A name that is one of a list of words and a quoted word, as places in that list.
    pub fn word_places(&self, left: &Expr, right: &Expr) -> Option<(Scaled, Scaled)> {
        let ((Node::Var(var), Node::Text(word)) | (Node::Text(word), Node::Var(var))) =
            (&left.node, &right.node)
        else {
            return None;
        };
        let Kind::Words(words) = &self.model.vars[*var].kind else { return None };
        let place = words.iter().position(|listed| listed == word).map_or(-1, |at| at as i128);
        Some(((Term::Slot(*var), 0), (place.into(), 0)))
    }

    pub fn add_slot(
        &mut self,
        time: Time,
        table: TableId,
        origin: Origin,
        hull: Interval,
    ) -> SlotId {
        self.system.slots.push(Slot { time, table, origin, hull });
        self.system.slots.len() - 1
    }

    /// The slot that equals a term in each row of the site's table.
    pub fn derived(&mut self, term: Term, site: &Site) -> SlotId {
        if let Term::Slot(slot) = term
            && self.system.slots[slot].table == site.table
        {
            return slot;
        }
        let key = format!("{term:?} in {}", site.table);
        if let Some(&slot) = self.made.get(&key) {
            return slot;
        }
        let times = term.slots().into_iter().map(|slot| self.system.slots[slot].time);
        let time = times.fold(self.model.tables[site.table].opens + 1, Time::max);
        let slot = self.add_slot(time, site.table, Origin::Derived(term.clone()), Interval::ALL);
        self.made.insert(key, slot);
        self.require(Term::Slot(slot), Comparator::Equal, term, site);
        slot
    }

    pub fn evaluated(
        &mut self,
        expr: &Expr,
        decimals: u32,
        hull: Interval,
        table: TableId,
    ) -> SlotId {
        // An element of a walked list has no value outside the walk.
        let is_walked = expr.parts().iter().any(|part| matches!(part.node, Node::Each(_)));
        let time = if is_walked { Time::MAX } else { self.model.known_at(expr) };
        self.add_slot(time, table, Origin::Evaluated(expr.clone(), decimals), hull)
    }
}

/// Two terms in the same units.
pub(super) fn aligned(left: Scaled, right: Scaled) -> Option<(Term, Term, u32)> {
    let decimals = left.1.max(right.1);
    let scaled = |(term, own): Scaled| {
        let scale = 10i128.checked_pow(decimals - own)?;
        match term {
            Term::Constant(units) => units.checked_mul(scale).map(Term::from),
            term => Some(term.times(scale)),
        }
    };
    Some((scaled(left)?, scaled(right)?, decimals))
}

/// The hull of a name before any constraint is applied.
fn widest(var: &Var) -> Interval {
    let longest = i64::MAX.into();
    match &var.kind {
        Kind::Class(_) => Interval::new(0, longest),
        Kind::Words(words) => Interval::new(0, words.len() as i128 - 1),
        Kind::Pattern(pattern) => {
            let (fewest, most) = Pattern::lengths(&pattern.hir);
            Interval::new(fewest as i128, most.map_or(longest, |most| most as i128))
        }
        _ if var.range.is_some() => var.representable(),
        _ => Interval::new(-UNBOUNDED, UNBOUNDED),
    }
}

impl Var {
    /// The units of the values that 64 bits hold.
    pub fn representable(&self) -> Interval {
        let scale = 10i128.pow(self.decimals());
        Interval::new(i128::from(i64::MIN) * scale, i128::from(i64::MAX) * scale)
    }
}
