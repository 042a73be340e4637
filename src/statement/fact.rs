//! What a sentence can say about the input.

use super::term::Term;
use crate::value::Side;

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    /// Of a number, or of a text's length.
    Bound(String, Side, Term),
    /// One that follows from others, for a name that has no better.
    LooseBound(String, Side, Term),
    /// One that holds for some kinds of row. Together they give the range, and rules do the rest.
    SometimesBound(String, Side, Term),
    /// A chain that gives these names both their bounds.
    Chain(String, Vec<String>),
    /// The inside of a class.
    Letters(String, String),
    Choices(String, Vec<String>),
    /// Of a real number, as the format language writes it.
    Decimals(String, String),
    /// Of an input that does not say how many cases it has.
    MostCases(Term),
    /// Of a line that does not say how many values it has, as a range.
    ValueCount(String),
    /// Any other constraint, with the names in it.
    Rule(String, Vec<String>, Reach),
}

/// What a rule is about, which decides where it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Row,
    List,
    /// All the rows of a grid of numbers.
    Grid,
    /// All the test cases together.
    Input,
}
