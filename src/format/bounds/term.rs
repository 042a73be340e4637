//! Integer expressions over slots, evaluated on intervals.

use std::collections::BTreeMap;

use super::{Interval, SlotId};
use crate::format::{Comparator, Operator};

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Constant(i128),
    Slot(SlotId),
    Abs(Box<Term>),
    /// 1 if the two are equal, and otherwise 0.
    Equals(Box<Term>, Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

impl Term {
    pub fn eval(&self, slot: &impl Fn(SlotId) -> Interval) -> Interval {
        match self {
            Self::Constant(value) => Interval::point(*value),
            Self::Slot(id) => slot(*id),
            Self::Abs(operand) => operand.eval(slot).abs(),
            Self::Equals(left, right) => {
                let (left, right) = (left.eval(slot), right.eval(slot));
                let may = |comparator| left.may(comparator, right);
                Interval::new((!may(Comparator::Unequal)).into(), may(Comparator::Equal).into())
            }
            Self::Binary(Operator::Multiply, left, right) if left == right => {
                let size = left.eval(slot).abs();
                size.apply(Operator::Multiply, size)
            }
            Self::Binary(operator, left, right) => {
                left.eval(slot).apply(*operator, right.eval(slot))
            }
        }
    }

    pub(super) fn with(self, operator: Operator, other: impl Into<Term>) -> Self {
        match (operator, self, other.into()) {
            (Operator::Multiply, term, Self::Constant(1))
            | (Operator::Multiply, Self::Constant(1), term) => term,
            (Operator::Add, term, Self::Constant(0)) | (Operator::Add, Self::Constant(0), term) => {
                term
            }
            (_, left, right) => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    pub(super) fn plus(self, other: impl Into<Term>) -> Self {
        self.with(Operator::Add, other)
    }

    pub(super) fn minus(self, other: impl Into<Term>) -> Self {
        self.with(Operator::Subtract, other)
    }

    pub(super) fn times(self, other: impl Into<Term>) -> Self {
        self.with(Operator::Multiply, other)
    }

    pub(super) fn slots(&self) -> Vec<SlotId> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Slot(id) => vec![*id],
            Self::Abs(operand) => operand.slots(),
            Self::Equals(left, right) | Self::Binary(_, left, right) => {
                [left.slots(), right.slots()].concat()
            }
        }
    }

    pub(super) fn replace(&self, slot: SlotId, by: &Term) -> Self {
        let inner = |term: &Term| Box::new(term.replace(slot, by));
        match self {
            Self::Slot(id) if *id == slot => by.clone(),
            Self::Constant(_) | Self::Slot(_) => self.clone(),
            Self::Abs(operand) => Self::Abs(inner(operand)),
            Self::Equals(left, right) => Self::Equals(inner(left), inner(right)),
            Self::Binary(operator, left, right) => {
                Self::Binary(*operator, inner(left), inner(right))
            }
        }
    }
}

impl From<i128> for Term {
    fn from(value: i128) -> Self {
        Self::Constant(value.max(-i128::MAX))
    }
}

/// A sum of multiples of slots, plus a constant.
#[derive(Debug, Default)]
pub(super) struct Linear {
    pub factors: BTreeMap<SlotId, i128>,
    pub constant: i128,
}

impl Linear {
    /// `left - right`, if that is linear.
    pub fn difference(left: &Term, right: &Term) -> Option<Self> {
        let mut linear = Self::default();
        linear.add(left, 1)?;
        linear.add(right, -1)?;
        linear.factors.retain(|_, factor| *factor != 0);
        Some(linear)
    }

    fn add(&mut self, term: &Term, times: i128) -> Option<()> {
        let tame = |value: i128| Some(value).filter(|value| value.unsigned_abs() < 1 << 124);
        match term {
            Term::Constant(value) => {
                self.constant = tame(self.constant.checked_add(value.checked_mul(times)?)?)?
            }
            Term::Slot(slot) => {
                let factor = self.factors.entry(*slot).or_default();
                *factor = tame(factor.checked_add(times)?)?;
            }
            Term::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                self.add(left, times)?;
                self.add(
                    right,
                    if *operator == Operator::Add { times } else { times.checked_neg()? },
                )?;
            }
            Term::Binary(Operator::Multiply, left, right) => match (&**left, &**right) {
                (Term::Constant(factor), other) | (other, Term::Constant(factor)) => {
                    self.add(other, times.checked_mul(*factor)?)?;
                }
                _ => return None,
            },
            _ => return None,
        }
        Some(())
    }

    /// Two sides with this difference, each slot standing once. Intervals cannot see that
    /// `N` and `N - 1` differ; they can see that 1 is not 0.
    pub fn sides(&self) -> (Term, Term) {
        let side = |sign: i128| {
            let parts = self.factors.iter().filter(|(_, factor)| factor.signum() == sign);
            parts.fold(Term::Constant(0), |sum, (&slot, factor)| {
                sum.plus(Term::Slot(slot).times(factor.abs()))
            })
        };
        match (side(1), side(-1)) {
            (Term::Constant(_), right) => (self.constant.into(), right),
            (left, right) => (left, right.plus(-self.constant)),
        }
    }
}
