//! How each site words its statements. The tables are beside this file.
//!
//! In a pattern, `{s}` is a slot, `{t}` a formula, `{q}` quoted text, `{v}` that or a number, `{n}`
//! a name of the statement with its subscripts, and `{h}` a Korean syllable.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Deserializer};

pub static ENGLISH: LazyLock<Wording> = LazyLock::new(|| load(include_str!("en.toml")));
pub static KOREAN: LazyLock<Wording> = LazyLock::new(|| load(include_str!("ko.toml")));

const MACROS: [(&str, &str); 10] = [
    ("{t}", r"(?:-?{atom}(?: ?[-+*/^] ?-?{atom})*)"),
    (
        "{atom}",
        r"(?:\b[0-9]+(?:\.[0-9]+)?[a-z]?\b|(?:min|max|sum)?\((?:[^()가-힣]|\([^()]*\))*\)|\|{s}\||{s}|\b(?:[A-Za-z]|rows?|cols?|sz)\b)",
    ),
    ("{s}", r"(?-i:\b[V-Z][a-z](?:_[a-z]+)?\b)"),
    ("{n}", r"(?:\b[A-Za-z]\w*(?:\[[^\[\]]*\])*)"),
    ("{v}", r"(?:-?\b[0-9]+\b|{q})"),
    ("{q}", "(?:⟦[^⟧]*⟧)"),
    ("{h}", "[가-힣]"),
    // Words end as in ASCII, since a Korean particle follows a name without a space.
    (r"\b", r"(?-u:\b)"),
    (r"\w", "[A-Za-z0-9_]"),
    ("\n", ""),
];

pub struct Pattern(Regex);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    /// Each pattern with its replacement. They write the parts of an argument as code does.
    pub mentions: Vec<(Pattern, String)>,
    /// The same, for once the slots are in. They leave one way to say each thing.
    pub tidyings: Vec<(Pattern, String)>,
    /// Each kind of character with its class.
    pub letters: Vec<(Pattern, String)>,
    pub traits: Vec<Trait>,
    pub forms: Option<FormWording>,
    sets: BTreeMap<String, Pattern>,
}

/// Something that a clause may say of its subjects, with its meaning for each kind of subject.
///
/// A meaning is claims with ` ; ` between them, as `claim.rs` takes them. In it, `@` is the subject,
/// `#` its length, `##` that of its rows, `@@` all its columns, and `$1` a capture. A claim is left
/// out if it needs a capture that is missing, and is made for each value of one called `each`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub wording: Pattern,
    /// For the rows of a graph, whose ends are `@1` and `@2`.
    pub edges: Option<String>,
    /// For each two of several subjects, `@1` and `@2`.
    pub pair: Option<String>,
    pub list: Option<String>,
    pub text: Option<String>,
    pub number: Option<String>,
    /// For a clause with no subject.
    pub alone: Option<String>,
}

/// How text with parts is described. These patterns see a sentence as pasted, with no slots.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormWording {
    /// Sentences of the story that give a form, each with how the constraints would say it.
    pub told: Vec<(Pattern, String)>,
    /// They leave one clause on each line.
    pub tidyings: Vec<(Pattern, String)>,
    /// The names that a clause starts with.
    pub head: Pattern,
    /// Each with its meanings, which have ` ; ` between them: `form` and quoted templates, `shape` and
    /// a pattern, `among` and words, `letters` and a class, `length` or `range` and two ends, or
    /// `number`. An end after `>` or `<` is left out. In a shape, `<name>` is a part, and `< >` a space
    /// if the examples have any.
    pub traits: Vec<(Pattern, String)>,
    pub filler: Pattern,
    /// A clause that any pattern for the form makes true.
    pub implied: Pattern,
    /// The names of parts that have as many digits as letters, such as `MM`.
    pub padded: Pattern,
}

fn load(table: &str) -> Wording {
    toml::from_str(table).expect("the tests load it")
}

impl<'de> Deserialize<'de> for Pattern {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let written = format!("(?i){}", String::deserialize(source)?);
        let whole = MACROS.iter().fold(written, |it, (from, to)| it.replace(from, to));
        Regex::new(&whole).map(Self).map_err(serde::de::Error::custom)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

impl Wording {
    pub fn set(&self, name: &str) -> &Regex {
        &self.sets[name]
    }

    pub fn has(&self, set: &str, text: &str) -> bool {
        self.set(set).is_match(text)
    }

    /// The first group of the first match.
    pub fn captured<'t>(&self, set: &str, text: &'t str) -> Option<&'t str> {
        Some(self.set(set).captures(text)?.iter().skip(1).flatten().next()?.as_str())
    }

    /// With a line break between the two groups of each match.
    pub fn cut(&self, set: &str, text: &str) -> String {
        let broken = |found: &regex::Captures| {
            Vec::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str())).join("\n")
        };
        self.set(set).replace_all(text, broken).into_owned()
    }

    pub fn without(&self, set: &str, text: &str) -> String {
        self.set(set).replace_all(text, " ").into_owned()
    }
}

pub fn rewritten(text: String, rules: &[(Pattern, String)]) -> String {
    rules.iter().fold(text, |text, (old, new)| old.replace_all(&text, new).into_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn both_tables_have_the_same_sets() {
        assert!(super::ENGLISH.sets.keys().eq(super::KOREAN.sets.keys()));
    }
}
