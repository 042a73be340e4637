//! What a wording in the table of phrases can mean. `phrases.toml` describes the notation.

use regex::regex;

use super::phrases::PHRASES;

pub enum Meaning<'m> {
    /// A promise that is recognised, but cannot be stated.
    Unstatable,
    /// A rule in the format language.
    Verbatim(&'m str),
    Decimals,
    MostCases(&'m str),
    /// The same, only where the input does not count its cases.
    MostUncounted(&'m str),
    ValueCount(&'m str),
    OneOf(&'m str),
    /// The first and the last character code of a text's letters.
    Codes(&'m str),
    KindOccurs(&'m str),
    /// A class of characters.
    Letters,
    /// A rule in which `~` stands for the ends of the edges.
    OfEdges,
    /// A comparison or a property, in which `?` stands for the sentence's subject.
    Formula,
}

impl<'m> Meaning<'m> {
    pub fn of(text: &'m str) -> Self {
        let after = |prefix: &str| text.strip_prefix(prefix);
        let with_argument = (after("!").map(Self::Verbatim))
            .or(after("cases <= ").map(Self::MostCases))
            .or(after("uncounted <= ").map(Self::MostUncounted))
            .or(after("values ").map(Self::ValueCount))
            .or(after("one of ").map(Self::OneOf))
            .or(after("codes ").map(Self::Codes))
            .or(after("kind ").map(Self::KindOccurs));
        with_argument.unwrap_or(match text {
            "?" => Self::Unstatable,
            _ if text.starts_with("decimals") => Self::Decimals,
            _ if text.starts_with('[') => Self::Letters,
            _ if text.contains('~') => Self::OfEdges,
            _ => Self::Formula,
        })
    }

    fn takes_formulas(&self) -> bool {
        matches!(self, Self::MostCases(_) | Self::MostUncounted(_) | Self::OfEdges | Self::Formula)
    }
}

/// A meaning with `$1` and its like filled in. Outside a verbatim rule, a formula gets brackets.
pub fn with_groups(meaning: &str, captures: &regex::Captures) -> String {
    let is_verbatim = !Meaning::of(meaning).takes_formulas();
    let filled = |group: &regex::Captures| {
        let term = group[1].parse().ok().and_then(|at: usize| captures.get(at));
        term.map_or(String::new(), |term| match (PHRASES.number(term.as_str()), is_verbatim) {
            (Some(number), _) => number.to_string(),
            (_, true) => term.as_str().trim().to_owned(),
            (_, false) => format!("({})", term.as_str().trim()),
        })
    };
    regex!(r"\$([0-9])").replace_all(meaning, filled).into()
}
