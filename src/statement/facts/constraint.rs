//! A constraint that is no bound of a single name.

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::statement::formula::{Symbol, Token, tokens};

#[derive(Debug, Clone, PartialEq)]
pub struct Constraint {
    /// In the format language.
    pub text: String,
    /// The names that it constrains. The last to be read decides where it is written.
    pub names: Vec<String>,
    pub placement: Placement,
    /// What it starts with: `Tree` for `tree(u, v)`, and `Member` for `x in a`.
    pub kind: Option<ConstraintKind>,
    /// Its other words: `u` and `v`, or `x` and `a`.
    pub arguments: Vec<String>,
    /// The kind of each of its tokens that has one.
    pub parts: Vec<ConstraintKind>,
}

/// What a constraint is about, which decides where it is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    Row,
    List,
    /// All the rows of a grid of numbers.
    Grid,
    /// All the test cases together.
    Input,
}

/// The properties, functions and operators of the format language that the reader tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[rustfmt::skip]
pub enum ConstraintKind {
    Balanced, Bipartite, Border, Connected, Convex, Count, Covers, Dag, Decreasing, Disjoint, Distinct, For,
    Forest, Gcd, Increasing, Nonincreasing, Permutation, Polygon, Prime, Reachable, Simple, Sorted, Sum,
    Symmetric, Tree, Variety,
    /// `<`, `<=` or `==`.
    Limit,
    Unequal,
    Remainder,
    /// `a[i-1]`.
    Neighbour,
    /// `g[1][1]`.
    Cell,
    /// `x in a`.
    #[serde(skip)]
    Member,
    /// `x not in a`.
    #[serde(skip)]
    NotMember,
}

impl ConstraintKind {
    pub fn named(word: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(word)).ok()
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn of(token: &Token) -> Option<Self> {
        match &token.symbol {
            Symbol::Word(_, script) if script.contains(',') => Some(Self::Cell),
            Symbol::Word(_, script) if script == "i-1" => Some(Self::Neighbour),
            Symbol::Word(word, _) => Self::named(word),
            _ if token.is("!=") => Some(Self::Unequal),
            _ if token.is("%") => Some(Self::Remainder),
            _ => ["<", "<=", "=="].iter().any(|sign| token.is(sign)).then_some(Self::Limit),
        }
    }
}

impl Constraint {
    pub fn new(text: String, names: &[impl AsRef<str>], placement: Placement) -> Self {
        let tokens = tokens(&text);
        // The second value is the range of the tokens that spell the kind.
        let (kind, spelling) = match &tokens[..] {
            [_, next, ..] if next.is("in") => (Some(ConstraintKind::Member), 1..2),
            [_, rest @ ..] if starts_with_not_in(rest) => (Some(ConstraintKind::NotMember), 1..3),
            _ => (tokens.first().and_then(ConstraintKind::of), 0..1),
        };
        let others = tokens[..spelling.start].iter().chain(tokens.iter().skip(spelling.end));
        let words = others.filter(|it| matches!(it.symbol, Symbol::Word(..)));
        Self {
            names: names.iter().map(|name| name.as_ref().to_owned()).collect(),
            placement,
            kind,
            arguments: words.map(|word| text[word.span.clone()].to_owned()).collect(),
            parts: tokens.iter().filter_map(ConstraintKind::of).collect(),
            text,
        }
    }

    /// Whether it is that property of just these names.
    pub fn is(&self, kind: ConstraintKind, names: &[impl AsRef<str>]) -> bool {
        self.kind == Some(kind) && self.arguments.iter().eq(names.iter().map(AsRef::as_ref))
    }

    /// The `B` of `A or B`. A longer list gives all but its first alternative.
    pub fn last_alternative(&self) -> Option<&str> {
        let (first, last) = self.text.split_once(" or ")?;
        // After a colon the `or` is inside a `for`, and after a quote it may be inside a text.
        // Before an `implies` it is inside the premise.
        (!first.contains([':', '"']) && !last.contains(" implies ")).then_some(last)
    }

    /// Whether it is `other`, or has that as its last part, as in `A or other` and `A implies other`.
    pub fn ends_with(&self, other: &Self) -> bool {
        let symbols = |it: &Self| Vec::from_iter(tokens(&it.text).into_iter().map(|it| it.symbol));
        symbols(self).ends_with(&symbols(other))
    }

    /// Whether it has `not in` anywhere, as `t == 1 implies x not in a` does.
    pub fn has_not_in(&self) -> bool {
        tokens(&self.text).windows(2).any(starts_with_not_in)
    }
}

fn starts_with_not_in(tokens: &[Token]) -> bool {
    matches!(tokens, [first, second, ..] if first.is("not") && second.is("in"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn constraint(text: &str) -> Constraint {
        Constraint::new(text.to_owned(), &["x"], Placement::Row)
    }

    #[test]
    fn membership_is_told_from_its_denial_and_from_a_loop() {
        assert!(constraint("x in a").is(ConstraintKind::Member, &["x", "a"]));
        assert!(constraint("x not in a").is(ConstraintKind::NotMember, &["x", "a"]));
        assert_eq!(constraint("for j in 1..n : a[j] != x").kind, Some(ConstraintKind::For));
        assert_eq!(constraint("member != x").kind, None);
    }

    #[test]
    fn a_premise_has_no_alternatives_of_the_whole() {
        assert_eq!(constraint("x == 1 or y > 0").last_alternative(), Some("y > 0"));
        assert_eq!(constraint("x == 1 or x == 2 implies y > 0").last_alternative(), None);
    }

    #[test]
    fn a_constraint_does_not_end_with_one_about_the_end_of_its_name() {
        let own = constraint(r#"n[1] != "0""#);
        assert!(constraint(r#"len(n) == 1 or n[1] != "0""#).ends_with(&own));
        assert!(!constraint(r#"an[1] != "0""#).ends_with(&own));
    }
}
