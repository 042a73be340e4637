//! What a wording in the table of phrases can mean. `lang/en/meanings.toml` describes the notation.

use regex::regex;

use super::constraint::ConstraintKind;
use crate::statement::lang::PHRASES;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning<'m> {
    /// A promise that is recognised, but cannot be stated.
    Unstatable,
    /// A constraint in the format language.
    Verbatim(&'m str),
    /// The number of decimals, or its range.
    Decimals(&'m str),
    MostCases(&'m str),
    /// The same, only where the input does not count its cases.
    MostUncounted(&'m str),
    ValueCount(&'m str),
    OneOf(&'m str),
    /// The first and the last character code of a text's letters.
    Codes(&'m str),
    KindOccurs(&'m str),
    /// The inside of a class of characters.
    Letters(&'m str),
    Pattern(&'m str),
    /// Of the texts that the sentence is about.
    SameLength,
    /// A property of the edges, or with `None` that their ends differ.
    OfEdges(Option<ConstraintKind>),
    /// A property of the sentence's subject.
    Property(ConstraintKind),
    /// "Non-negative" is 0, and "positive" 1.
    AtLeast(i128),
    /// Of a text.
    NotEmpty,
    /// In these, `?` stands for the subject.
    Remainder(&'m str),
    Range(&'m str),
    Equal(&'m str),
    /// A comparison that has its names already.
    Comparison(&'m str),
}

impl<'m> Meaning<'m> {
    pub fn of(text: &'m str) -> Self {
        let after = |prefix: &str| text.strip_prefix(prefix);
        let with_argument = (after("!").map(Self::Verbatim))
            .or(after("decimals ").map(Self::Decimals))
            .or(after("cases <= ").map(Self::MostCases))
            .or(after("uncounted <= ").map(Self::MostUncounted))
            .or(after("values ").map(Self::ValueCount))
            .or(after("one of ").map(Self::OneOf))
            .or(after("codes ").map(Self::Codes))
            .or(after("kind ").map(Self::KindOccurs));
        let property = |of: &str| ConstraintKind::named(text.strip_suffix(of)?);
        with_argument.or(property("(?)").map(Self::Property)).unwrap_or(match text {
            "?" => Self::Unstatable,
            "not empty" => Self::NotEmpty,
            "same length" => Self::SameLength,
            _ if text.starts_with('/') => Self::Pattern(text.trim_matches('/')),
            "0 <= ?" => Self::AtLeast(0),
            "1 <= ?" => Self::AtLeast(1),
            _ if text.starts_with('[') => Self::Letters(text.trim_matches(['[', ']'])),
            _ if text.contains('~') => Self::OfEdges(property("(~)")),
            _ if !text.contains('?') => Self::Comparison(text),
            _ if text.contains('%') => Self::Remainder(text),
            _ if text.contains('<') => Self::Range(text),
            _ => Self::Equal(text),
        })
    }
}

/// A meaning with `$1` and its like filled in. Outside a verbatim constraint, a formula gets brackets.
pub fn with_groups(meaning: &str, captures: &regex::Captures) -> String {
    use Meaning::*;
    let is_verbatim = matches!(
        Meaning::of(meaning),
        Verbatim(_)
            | Decimals(_)
            | ValueCount(_)
            | OneOf(_)
            | Codes(_)
            | KindOccurs(_)
            | Letters(_)
    );
    let filled = |group: &regex::Captures| {
        let found = group[1].parse().ok().and_then(|at: usize| captures.get(at));
        let term = found.map_or("", |term| term.as_str().trim());
        let as_written =
            if is_verbatim || term.is_empty() { term.into() } else { format!("({term})") };
        PHRASES.number(term).map_or(as_written, |number| number.to_string())
    };
    regex!(r"\$([0-9])").replace_all(meaning, filled).into()
}
