//! Resolves and type-checks expressions, and folds their constants.

use super::lists::Lists;
use super::{Resolved, Resolver};
use crate::format::syntax::{self, Name};
use crate::format::{Expr, Fold, Mistake, Node, Operator, Span, Type};
use crate::text::did_you_mean;

pub(super) const FUNCTIONS: [&str; 6] = ["min", "max", "abs", "len", "sum", "count"];

impl Resolver {
    /// A number that uses no list as if it were one value.
    pub(super) fn number(&mut self, expr: &syntax::Expr) -> Resolved<Expr> {
        numeric(self.expr(expr, Lists::Refused)?)
    }

    pub(super) fn integer(&mut self, expr: &syntax::Expr) -> Resolved<Expr> {
        whole(self.number(expr)?)
    }

    pub(super) fn expr(&mut self, expr: &syntax::Expr, lists: Lists) -> Resolved<Expr> {
        let span = expr.span;
        match &expr.node {
            syntax::Node::Integer(value) => Ok(Expr::integer(*value, span)),
            syntax::Node::Real(value) => {
                Ok(Expr { node: Node::Number(*value), ty: Type::Real, span })
            }
            syntax::Node::Text(text) => {
                Ok(Expr { node: Node::Text(text.clone()), ty: Type::Text, span })
            }
            syntax::Node::Name(name) => self.name(name, span, lists),
            syntax::Node::Element(name, index) => {
                let index = whole(self.expr(index, lists)?)?;
                self.element(&self.lookup(&name.text, name.span)?, index, span, lists)
            }
            syntax::Node::Call(name, arguments) => self.call(name, arguments, span, lists),
            syntax::Node::Negate(operand) => {
                binary(Operator::Subtract, Expr::integer(0, span), self.expr(operand, lists)?, span)
            }
            syntax::Node::Binary(operator, left, right) => {
                binary(*operator, self.expr(left, lists)?, self.expr(right, lists)?, span)
            }
        }
    }

    fn call(
        &mut self,
        name: &Name,
        arguments: &[syntax::Expr],
        span: Span,
        lists: Lists,
    ) -> Resolved<Expr> {
        match (name.text.as_str(), arguments) {
            ("sum", [elements]) => self.fold(Fold::Sum, elements, span),
            ("min", [elements]) => self.fold(Fold::Min, elements, span),
            ("max", [elements]) => self.fold(Fold::Max, elements, span),
            ("count", [elements, wanted]) => self.count_of(elements, wanted, span, lists),
            (extreme @ ("min" | "max"), [first, rest @ ..]) => {
                let operator = if extreme == "min" { Operator::Min } else { Operator::Max };
                let first = self.expr(first, lists)?;
                rest.iter().try_fold(first, |best, next| {
                    binary(operator, best, self.expr(next, lists)?, span)
                })
            }
            ("abs", [operand]) => {
                let operand = numeric(self.expr(operand, lists)?)?;
                let ty = operand.ty;
                let folded = operand.constant().and_then(|value| value.abs());
                Ok(Expr {
                    node: folded.map_or(Node::Abs(Box::new(operand)), Node::Number),
                    ty,
                    span,
                })
            }
            ("len", [operand]) if self.is_list_of_numbers(operand) => {
                self.fold(Fold::Len, operand, span)
            }
            ("len", [operand]) => match self.expr(operand, lists)? {
                text if text.ty == Type::Text => {
                    Ok(Expr { node: Node::Len(Box::new(text)), ty: Type::Integer, span })
                }
                other => Err(Mistake::new(
                    other.span,
                    "`len` needs text or a list, but this is one number",
                )),
            },
            ("count", _) => {
                Err(Mistake::new(span, "`count` takes a list or text, and what to look for"))
            }
            (one @ ("sum" | "abs" | "len"), _) => {
                Err(Mistake::new(span, format!("`{one}` takes one argument")))
            }
            (other, _) => Err(Mistake::new(name.span, format!("there is no function `{other}`"))
                .help(did_you_mean(other, FUNCTIONS))),
        }
    }
}

pub(super) fn numeric(expr: Expr) -> Resolved<Expr> {
    match expr.ty {
        Type::Text => Err(Mistake::new(expr.span, "a number is needed here, but this is text")
            .hint("for the length of text, write `len(s)`")),
        _ => Ok(expr),
    }
}

fn whole(expr: Expr) -> Resolved<Expr> {
    match numeric(expr)? {
        expr if expr.ty == Type::Integer => Ok(expr),
        real => {
            Err(Mistake::new(real.span, "an integer is needed here, but this is a real number"))
        }
    }
}

/// Text compares with text, and a number with a number.
pub(super) fn comparable(left: &Expr, right: &Expr) -> Resolved<()> {
    if (left.ty == Type::Text) == (right.ty == Type::Text) {
        return Ok(());
    }
    Err(Mistake::new(left.span.to(right.span), "text cannot be compared with a number")
        .hint("put text in quotes, or compare `len(s)`"))
}

pub(super) fn binary(operator: Operator, left: Expr, right: Expr, span: Span) -> Resolved<Expr> {
    let (left, right) = match operator {
        Operator::Remainder => (whole(left)?, whole(right)?),
        Operator::Power => (numeric(left)?, whole(right)?),
        _ => (numeric(left)?, numeric(right)?),
    };
    let inverts = operator == Operator::Power && right.constant().is_some_and(|n| n.floor() < 0);
    let integers = left.ty == Type::Integer && right.ty == Type::Integer && !inverts;
    let ty = if integers { Type::Integer } else { Type::Real };
    let divides = matches!(operator, Operator::Divide | Operator::Remainder);
    if divides && right.constant() == Some(0.into()) {
        return Err(Mistake::new(span, "this divides by zero"));
    }
    let operator =
        if integers && operator == Operator::Divide { Operator::Quotient } else { operator };
    let node = match (left.constant(), right.constant()) {
        (Some(left), Some(right)) => {
            Node::Number(left.apply(operator, right).ok_or_else(|| {
                Mistake::new(span, "this is too large to compute: arithmetic has 128 bits")
            })?)
        }
        _ => Node::Binary(operator, Box::new(left), Box::new(right)),
    };
    Ok(Expr { node, ty, span })
}
