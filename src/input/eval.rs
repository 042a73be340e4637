//! Evaluates expressions on the values read so far.

use std::cmp::Ordering;

use super::{Scope, occurrences};
use crate::format::bounds::Interval;
use crate::format::{
    Comparison, Expr, Fold, ListId, Node, Number, Operator, Range, Span, Type, VarId,
};
use crate::text::char_count;

/// Why the expression at a span has no value.
#[derive(Debug, Clone, Copy)]
pub enum Undefined {
    /// A neighbour past the end, or an extreme of nothing. A comparison with it is skipped.
    Skipped(Span),
    NoElement(Span, i128),
    DivisionByZero(Span),
    Overflow(Span),
}

impl Scope<'_> {
    #[inline]
    pub fn number(&self, expr: &Expr) -> Result<Number, Undefined> {
        match &expr.node {
            Node::Number(number) => Ok(*number),
            Node::Var(var) => Ok(self.current[*var].number()),
            _ => self.compute(expr),
        }
    }

    fn compute(&self, expr: &Expr) -> Result<Number, Undefined> {
        let overflow = Undefined::Overflow(expr.span);
        let count = |count: usize| Ok(Number::from(count as i128));
        match &expr.node {
            Node::Binary(operator, left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                let divides =
                    matches!(operator, Operator::Divide | Operator::Quotient | Operator::Remainder);
                if divides && right == 0.into() {
                    return Err(Undefined::DivisionByZero(expr.span));
                }
                let result = left.apply(*operator, right).ok_or(overflow)?;
                // An integer to a negative power is rounded down, as a quotient is.
                Ok(if *operator == Operator::Power && expr.ty == Type::Integer {
                    result.floor().into()
                } else {
                    result
                })
            }
            Node::Abs(operand) => self.number(operand)?.abs().ok_or(overflow),
            Node::Len(text) => count(char_count(self.text(text)?)),
            Node::Equals(left, right) => count(self.ordering(left, right)?.is_eq().into()),
            Node::Occurrences(text, needle) => {
                count(occurrences(self.text(text)?, self.text(needle)?))
            }
            Node::Count(list, wanted) => count(self.count(*list, wanted)?),
            Node::Fold(fold, list) => {
                let totals = &self.lists[*list].totals;
                match fold {
                    Fold::Sum => totals.sum.ok_or(overflow),
                    Fold::Len => count(totals.len),
                    _ if totals.len == 0 => Err(Undefined::Skipped(expr.span)),
                    Fold::Min => Ok(totals.min),
                    Fold::Max => Ok(totals.max),
                }
            }
            _ => self.element(expr).map(|(list, at)| self.lists[list].values.number(at)),
        }
    }

    pub fn text<'a>(&'a self, expr: &'a Expr) -> Result<&'a [u8], Undefined> {
        match &expr.node {
            Node::Text(text) => Ok(text.as_bytes()),
            Node::Var(var) => Ok(self.current[*var].text()),
            _ => self.element(expr).map(|(list, at)| self.lists[list].values.text(at)),
        }
    }

    /// The list and the position that an element's expression names.
    pub(super) fn element(&self, expr: &Expr) -> Result<(ListId, usize), Undefined> {
        let (list, position, missing) = match &expr.node {
            Node::Each(list) => (*list, Some(self.position), Undefined::Skipped(expr.span)),
            Node::Peer(list, table) => {
                (*list, Some(self.rows[*table]), Undefined::Skipped(expr.span))
            }
            Node::At { list, index, neighbour } => {
                let index = self.number(index)?.floor();
                let position = match self.format.flat_var(*list) {
                    Some(var) => self.position_of(self.format.vars[var].table, index),
                    None => index.saturating_sub(1).try_into().ok(),
                };
                let missing = if *neighbour {
                    Undefined::Skipped(expr.span)
                } else {
                    Undefined::NoElement(expr.span, index)
                };
                (*list, position, missing)
            }
            _ => return Err(Undefined::Skipped(expr.span)),
        };
        position
            .filter(|&at| at < self.lists[list].values.len())
            .map(|at| (list, at))
            .ok_or(missing)
    }

    fn count(&self, list: ListId, wanted: &Expr) -> Result<usize, Undefined> {
        let values = &self.lists[list].values;
        let order = || {
            self.lists[list].order.get_or_init(|| {
                let mut order: Vec<usize> = (0..values.len()).collect();
                order.sort_unstable_by(|&a, &b| values.compare(a, b));
                order
            })
        };
        let equal = |compare: &dyn Fn(usize) -> Ordering| {
            order().partition_point(|&at| compare(at).is_le())
                - order().partition_point(|&at| compare(at).is_lt())
        };
        if wanted.ty != Type::Text {
            let wanted = self.number(wanted)?;
            return Ok(equal(&|at| values.number(at).cmp(&wanted)));
        }
        let wanted = self.text(wanted)?;
        Ok(match self.format.vars[self.format.lists[list].vars[0]].is_free_text() {
            true => (0..values.len()).map(|at| occurrences(values.text(at), wanted)).sum(),
            false => equal(&|at| values.text(at).cmp(wanted)),
        })
    }

    fn ordering(&self, left: &Expr, right: &Expr) -> Result<Ordering, Undefined> {
        Ok(match left.ty {
            Type::Text => self.text(left)?.cmp(self.text(right)?),
            _ => self.number(left)?.cmp(&self.number(right)?),
        })
    }

    pub fn holds(&self, comparison: &Comparison) -> Result<bool, Undefined> {
        match self.ordering(&comparison.left, &comparison.right) {
            Ok(ordering) => Ok(comparison.comparator.accepts(ordering)),
            Err(Undefined::Skipped(_)) => Ok(true),
            Err(overflow @ Undefined::Overflow(_)) => {
                // `a^b >= 5` is plain enough even where `a^b` has a thousand digits.
                let (left, right) =
                    (self.estimate(&comparison.left), self.estimate(&comparison.right));
                let may = |comparator| left.may(comparator, right);
                let holds = may(comparison.comparator);
                if holds == may(comparison.comparator.negated()) {
                    Err(overflow)
                } else {
                    Ok(holds)
                }
            }
            Err(undefined) => Err(undefined),
        }
    }

    /// An interval that holds an integer expression's value, however large that is.
    fn estimate(&self, expr: &Expr) -> Interval {
        match (self.number(expr), &expr.node) {
            _ if expr.ty != Type::Integer => Interval::ALL,
            (Ok(exact), _) => Interval::ALL.toward(Interval::point(exact.floor())),
            (_, Node::Binary(operator, left, right)) => {
                self.estimate(left).apply(*operator, self.estimate(right))
            }
            (_, Node::Abs(operand)) => self.estimate(operand).abs(),
            _ => Interval::ALL,
        }
    }

    /// The whole units of 10^-decimals that a range holds now.
    #[inline]
    pub fn interval(&self, range: &Range, decimals: u32) -> Result<Interval, Undefined> {
        let low = self
            .number(&range.low)?
            .ceil_units(decimals)
            .ok_or(Undefined::Overflow(range.low.span))?;
        let high = self
            .number(&range.high)?
            .floor_units(decimals)
            .ok_or(Undefined::Overflow(range.high.span))?;
        Ok(Interval::new(low, high))
    }

    /// The measures that a name's range allows now.
    #[inline]
    pub fn allowed(&self, var: VarId) -> Result<Interval, Undefined> {
        let var = &self.format.vars[var];
        var.range.as_ref().map_or(Ok(Interval::ALL), |range| self.interval(range, var.decimals()))
    }
}
