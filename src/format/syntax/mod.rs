//! The syntax tree of a format file, and the parser that builds it.

mod block;
mod expression;
mod lexer;
mod line;

pub(super) use block::parse;

use super::{Comparator, Mistake, Number, Operator, Span};

#[derive(Debug)]
pub(super) enum Statement {
    Line(Line),
    Repeat { head: Head, span: Span, body: Vec<Statement> },
    Either(Vec<Line>),
    Where(Vec<Constraint>),
}

#[derive(Debug)]
pub(super) struct Line {
    pub items: Vec<Item>,
    pub constraints: Vec<Constraint>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) enum Item {
    Word(String),
    Value(Name),
    Array(Name, Box<Head>, Span),
}

#[derive(Debug, Clone)]
pub(super) struct Name {
    pub text: String,
    pub span: Span,
}

/// What says how many elements an array has, or how often a block appears.
#[derive(Debug)]
pub(super) enum Head {
    Count(Expr),
    Indices(Name, Range),
    Until(Range, Option<String>),
}

#[derive(Debug, Clone)]
pub(super) struct Range {
    pub low: Expr,
    pub high: Expr,
}

#[derive(Debug)]
pub(super) enum Constraint {
    /// With no names, it is for every name of the line that has no domain of its own.
    Domain {
        names: Vec<Name>,
        domain: Box<Domain>,
        span: Span,
    },
    Chain(Expr, Vec<(Comparator, Expr)>),
    Property {
        name: Name,
        arguments: Vec<Expr>,
        span: Span,
    },
}

#[derive(Debug)]
pub(super) enum Domain {
    Integer(Range),
    Real { range: Option<Range>, decimals: Range },
    Class { class: String, lengths: Option<Range> },
    Pattern(String),
    Words(Vec<String>),
}

#[derive(Debug, Clone)]
pub(super) struct Expr {
    pub node: Node,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(super) enum Node {
    Integer(i128),
    Real(Number),
    Text(String),
    Name(String),
    Element(Name, Box<Expr>),
    Call(Name, Vec<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

/// Parses text that is one expression and nothing else.
pub(super) fn parse_expression(text: &str) -> Result<Expr, Mistake> {
    let mut tokens = lexer::Tokens::scan(text, Span { start: 0, end: text.len() })?;
    let expr = tokens.expression()?;
    match tokens.peek(0) {
        None => Ok(expr),
        Some(_) => Err(tokens.unexpected("the end", &[])),
    }
}
