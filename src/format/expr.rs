//! Resolved expressions: every name is a slot, and every node has a type.

use std::cmp::Ordering;

use super::{ListId, Number, Span, TableId, VarId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Integer,
    Real,
    Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// `/` with a real operand.
    Divide,
    /// `/` of integers, rounded down.
    Quotient,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparator {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparator {
    pub fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::AtLeast => ordering.is_ge(),
            Self::Greater => ordering.is_gt(),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// The comparator that says the same with its sides exchanged.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            symmetric => symmetric,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    Len,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub node: Node,
    pub ty: Type,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Node {
    Number(Number),
    Text(String),
    /// The latest value of a name.
    Var(VarId),
    /// The element of a list that a rule over every element has come to.
    Each(ListId),
    /// The element of an earlier list that is level with the current row of a table.
    Peer(ListId, TableId),
    /// `a[i]`. A `neighbour` such as `a[i-1]` need not exist; the comparison is then skipped.
    At {
        list: ListId,
        index: Box<Expr>,
        neighbour: bool,
    },
    Fold(Fold, ListId),
    /// `count(a, x)` where `x` is not known until `a` has been read.
    Count(ListId, Box<Expr>),
    /// 1 if two values are equal, and otherwise 0.
    Equals(Box<Expr>, Box<Expr>),
    /// How often the second text stands in the first, without overlap.
    Occurrences(Box<Expr>, Box<Expr>),
    Len(Box<Expr>),
    Abs(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub(super) fn integer(value: i128, span: Span) -> Self {
        Self { node: Node::Number(value.into()), ty: Type::Integer, span }
    }

    pub fn constant(&self) -> Option<Number> {
        match self.node {
            Node::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (first, second) = match &self.node {
            Node::At { index: one, .. } | Node::Count(_, one) | Node::Len(one) | Node::Abs(one) => {
                (Some(one), None)
            }
            Node::Equals(a, b) | Node::Occurrences(a, b) | Node::Binary(_, a, b) => {
                (Some(a), Some(b))
            }
            _ => (None, None),
        };
        first.into_iter().chain(second).map(Box::as_ref)
    }

    /// This expression and all that it is made of.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = vec![self];
        parts.extend(self.operands().flat_map(Expr::parts));
        parts
    }

    /// The list that this node itself reads, if any.
    pub fn list(&self) -> Option<ListId> {
        match self.node {
            Node::Each(list) | Node::Peer(list, _) | Node::At { list, .. } => Some(list),
            Node::Fold(_, list) | Node::Count(list, _) => Some(list),
            _ => None,
        }
    }

    /// This expression as `factor * name + offset`, if it has that shape.
    pub fn affine(&self) -> Option<(i128, VarId, i128)> {
        let (operator, left, right) = match &self.node {
            Node::Var(var) if self.ty == Type::Integer => return Some((1, *var, 0)),
            Node::Binary(operator, left, right) if self.ty == Type::Integer => {
                (*operator, left, right)
            }
            _ => return None,
        };
        let (constant, (factor, var, offset)) = match (left.constant(), right.constant()) {
            (_, Some(constant)) => (constant.floor(), left.affine()?),
            (Some(constant), _) if operator != Operator::Subtract => {
                (constant.floor(), right.affine()?)
            }
            _ => return None,
        };
        match operator {
            Operator::Add => Some((factor, var, offset.checked_add(constant)?)),
            Operator::Subtract => Some((factor, var, offset.checked_sub(constant)?)),
            Operator::Multiply => {
                Some((factor.checked_mul(constant)?, var, offset.checked_mul(constant)?))
            }
            _ => None,
        }
    }
}
