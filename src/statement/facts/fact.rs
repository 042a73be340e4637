//! What a sentence can say about the input.

use std::fmt;

use super::constraint::{Constraint, ConstraintKind, Placement};
use crate::statement::formula::Term;
use crate::value::Side;

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    /// Of a number, or of a text's length.
    Bound(String, Side, Term),
    /// A bound that follows from others. It is used only if the name has no stated one.
    LooseBound(String, Side, Term),
    /// A bound for some kinds of row. The widest of these give the name's range, and constraints
    /// narrow it for each kind.
    SometimesBound(String, Side, Term),
    /// A chain that gives these names both their bounds.
    Chain {
        /// In the format language: `1 <= l <= r <= N`.
        text: String,
        /// The term that it starts with.
        low: Term,
        names: Vec<String>,
    },
    /// A text's letters, as written between the brackets of a class such as `[a-z]`.
    Letters(String, String),
    /// A regular expression for all of a text.
    Pattern(String, String),
    Choices(String, Vec<String>),
    Decimals(String, Decimals),
    /// Of an input that does not say how many cases it has.
    MostCases(Term),
    /// Of a line that does not say how many values it has, as a range.
    ValueCount(String),
    Constraint(Constraint),
    /// A bag that starts empty before the queries.
    Bag(String),
    /// What a query needs of the queries before it, or does to a bag, in the format language.
    Step(String),
    /// A fact about those lines of an `either` that start with these words.
    OfKinds(Vec<String>, Box<Fact>),
}

/// How many digits a real number has after its point. Each count is a formula.
#[derive(Debug, Clone, PartialEq)]
pub enum Decimals {
    Exactly(String),
    Between(String, String),
    Any,
}

impl Decimals {
    /// From `2` or `0..2`, as the tables of meanings write it.
    pub fn parse(places: &str) -> Self {
        match places.split_once("..") {
            Some((fewest, most)) => Self::Between(fewest.to_owned(), most.to_owned()),
            None => Self::Exactly(places.to_owned()),
        }
    }
}

/// As the format language writes it after a range.
impl fmt::Display for Decimals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "decimals {count}"),
            Self::Between(fewest, most) => write!(f, "decimals {fewest}..{most}"),
            Self::Any => f.write_str("real"),
        }
    }
}

impl Fact {
    pub fn constraint(
        text: impl Into<String>,
        names: &[impl AsRef<str>],
        placement: Placement,
    ) -> Self {
        Self::Constraint(Constraint::new(text.into(), names, placement))
    }

    /// A property of whole lists, such as `tree(u, v)`.
    pub fn property(kind: ConstraintKind, names: &[impl AsRef<str>]) -> Self {
        let arguments = Vec::from_iter(names.iter().map(AsRef::as_ref)).join(", ");
        Self::constraint(format!("{}({arguments})", kind.name()), names, Placement::List)
    }

    /// The names that it constrains.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Bound(name, ..)
            | Self::LooseBound(name, ..)
            | Self::SometimesBound(name, ..)
            | Self::Letters(name, _)
            | Self::Choices(name, _)
            | Self::Pattern(name, _)
            | Self::Decimals(name, _) => vec![name],
            Self::Chain { names, .. } | Self::Constraint(Constraint { names, .. }) => {
                names.iter().map(String::as_str).collect()
            }
            Self::MostCases(_) | Self::ValueCount(_) | Self::Bag(_) | Self::Step(_) => Vec::new(),
            Self::OfKinds(_, fact) => fact.names(),
        }
    }

    /// The fact without its `OfKinds`.
    pub fn unscoped(&self) -> &Self {
        if let Self::OfKinds(_, fact) = self { fact } else { self }
    }

    pub fn as_constraint(&self) -> Option<&Constraint> {
        if let Self::Constraint(constraint) = self { Some(constraint) } else { None }
    }

    pub fn is(&self, kind: ConstraintKind) -> bool {
        self.as_constraint().is_some_and(|constraint| constraint.kind == Some(kind))
    }

    /// The name, the side and the term of a bound that holds for every row.
    pub fn as_bound(&self) -> Option<(&String, Side, &Term)> {
        match self {
            Self::Bound(name, side, term) | Self::LooseBound(name, side, term) => {
                Some((name, *side, term))
            }
            _ => None,
        }
    }

    /// A bound as one that gives way to any other.
    pub fn loosened(self) -> Option<Self> {
        let Self::Bound(name, side, term) = self else { return None };
        Some(Self::LooseBound(name, side, term))
    }

    /// Whether it is like `p_i < i`.
    pub fn is_bound_by_index(&self) -> bool {
        matches!(self, Self::Bound(_, Side::High, most) if most.names() == ["i"])
    }

    pub fn is_letters_of(&self, name: &str) -> bool {
        matches!(self, Self::Letters(own, _) | Self::Pattern(own, _) if own == name)
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bound(name, side, term)
            | Self::LooseBound(name, side, term)
            | Self::SometimesBound(name, side, term) => {
                write!(f, "{name} {} {term}", side.of(">=", "<="))
            }
            Self::Chain { text, .. } | Self::Constraint(Constraint { text, .. }) => {
                f.write_str(text)
            }
            Self::Bag(name) => write!(f, "bag {name}"),
            Self::Step(text) => f.write_str(text),
            Self::Letters(name, class) => write!(f, "{name} of [{class}]"),
            Self::Pattern(name, pattern) => write!(f, "{name} in /{pattern}/"),
            Self::Choices(name, words) => write!(f, "{name} in {}", words.join(" | ")),
            Self::Decimals(name, places) => write!(f, "{name} with {places}"),
            Self::MostCases(most) => write!(f, "at most {most} cases"),
            Self::ValueCount(range) => write!(f, "{range} values"),
            Self::OfKinds(leads, fact) => write!(f, "{fact} after {}", leads.join(" or ")),
        }
    }
}

/// For the trace.
pub fn listed_facts(facts: &[Fact]) -> String {
    Vec::from_iter(facts.iter().map(Fact::to_string)).join(", ")
}

/// A character as it is written inside a class.
pub fn in_class(c: char) -> String {
    format!("{}{c}", if r"\[]^-&~".contains(c) { "\\" } else { "" })
}
