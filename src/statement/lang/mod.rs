//! The wording of statements. Each human language is a folder of tables, and the rest of the reader
//! asks for wordings by name.

mod ko;
mod vocabulary;
mod wording;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Match, regex};
use serde::Deserialize;

pub use ko::numbers_in_digits;
pub use vocabulary::WORDS;
use wording::Script;
pub use wording::Wording;

/// Wordings are tried in this order.
const TABLES: &[(Script, &str)] = &[
    (Script::Latin, include_str!("en/document.toml")),
    (Script::Latin, include_str!("en/wordings.toml")),
    (Script::Latin, include_str!("en/meanings.toml")),
    (Script::Latin, include_str!("en/numbered_lines.toml")),
    (Script::Latin, include_str!("en/output.toml")),
    (Script::Hangul, include_str!("ko/document.toml")),
    (Script::Hangul, include_str!("ko/wordings.toml")),
    (Script::Hangul, include_str!("ko/meanings.toml")),
    (Script::Hangul, include_str!("ko/output.toml")),
    (Script::Hangul, include_str!("ko/phrases.toml")),
    (Script::Japanese, include_str!("ja/document.toml")),
    (Script::Japanese, include_str!("ja/wordings.toml")),
    (Script::Japanese, include_str!("ja/meanings.toml")),
    (Script::Japanese, include_str!("ja/output.toml")),
    (Script::Chinese, include_str!("zh/document.toml")),
    (Script::Chinese, include_str!("zh/wordings.toml")),
    (Script::Chinese, include_str!("zh/meanings.toml")),
    (Script::Chinese, include_str!("zh/output.toml")),
    (Script::Chinese, include_str!("zh/phrases.toml")),
    (Script::Latin, include_str!("pages.toml")),
    (Script::Latin, include_str!("phrases.toml")),
];

/// A name, with or without a subscript.
const NAME: &str = r"\b[a-z]+\d*(?:_\w|_\([^()]*(?:\([^()]*\))?[^()]*\))?";
const ATOM: &str = r"(?:\d+(?:\.\d+)?(?:e\d+|[a-z]\b)?|\b[a-z](?:_\w\b|_\([^()]*\)|\b)|\([^()<>=]{1,30}\)|\|\w+\|)";

pub static PHRASES: LazyLock<Phrases> = LazyLock::new(Phrases::load);

/// The tables of all languages together.
#[derive(Default)]
pub struct Phrases {
    wordings: BTreeMap<String, Vec<Wording>>,
    numbers: BTreeMap<String, i128>,
    /// Each wording with what it means. Rules are looked for before comparisons, and facts after.
    pub rules: Vec<(Wording, String)>,
    pub facts: Vec<(Wording, String)>,
    pub letters: Vec<(Wording, String)>,
    rewordings: Vec<(Wording, String)>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    wordings: BTreeMap<String, Vec<String>>,
    numbers: BTreeMap<String, i128>,
    ordinals: BTreeMap<String, i128>,
    rules: Vec<(String, String)>,
    facts: Vec<(String, String)>,
    letters: Vec<(String, String)>,
    rewordings: Vec<(String, String)>,
}

impl Phrases {
    fn load() -> Self {
        let parse = |(_, text): &(Script, &str)| toml::from_str(text).expect("the tests load it");
        let tables: Vec<Table> = TABLES.iter().map(parse).collect();
        let any_of = |words: fn(&Table) -> &BTreeMap<String, i128>| {
            Vec::from_iter(tables.iter().flat_map(words).map(|(word, _)| &**word)).join("|")
        };
        let formula = format!(r"-? ?{ATOM}(?:\([a-z] ?[-+] ?1\))?(?: ?[-+*/^] ?-?{ATOM})*");
        let expansions = [
            ("{ordinal}", &*format!("({})", any_of(|table| &table.ordinals))),
            ("{count}", &format!("({formula}|{})", any_of(|table| &table.numbers))),
            ("{term}", &format!("({formula})")),
            ("{name}", NAME),
            // Words end as in ASCII, since a Korean particle follows a name without a space.
            (r"\b", r"(?-u:\b)"),
            (r"\d", "[0-9]"),
            (r"\w", "[a-z0-9]"),
        ];
        let mut all = Self::default();
        for (table, &(script, _)) in tables.into_iter().zip(TABLES) {
            let compile = |pattern: String| {
                let expand = |it: String, (from, to): &(&str, &str)| it.replace(from, to);
                Wording::new(expansions.iter().fold(pattern, expand), script)
            };
            let pair = |(wording, meaning)| (compile(wording), meaning);
            for (name, patterns) in table.wordings {
                all.wordings.entry(name).or_default().extend(patterns.into_iter().map(compile));
            }
            all.numbers.extend(table.numbers.into_iter().chain(table.ordinals));
            all.rules.extend(table.rules.into_iter().map(pair));
            all.facts.extend(table.facts.into_iter().map(pair));
            all.letters.extend(table.letters.into_iter().map(pair));
            all.rewordings.extend(table.rewordings.into_iter().map(pair));
        }
        all
    }

    /// The text with each unusual way of saying a thing turned into the usual one.
    pub fn reworded(&self, text: &str) -> String {
        let text = self.replaced("bare-letters", text, |found| {
            let quoted = regex!("[!-~&&[^,a-z()]]").replace_all(&found[2], "`$0`");
            format!("{}{quoted}{}", &found[1], &found[3])
        });
        self.rewordings.iter().fold(text, |it, (from, to)| from.replace_all(it, to))
    }

    pub fn has(&self, set: &str, text: &str) -> bool {
        self.wordings[set].iter().any(|pattern| pattern.is_match(text))
    }

    /// Whether the set is all of the text.
    pub fn is(&self, set: &str, text: &str) -> bool {
        self.matches(set, text).any(|found| found.len() == text.len())
    }

    /// Every match of a set, wording by wording.
    pub fn matches<'t>(&self, set: &str, text: &'t str) -> impl Iterator<Item = Match<'t>> {
        self.wordings[set].iter().flat_map(move |pattern| pattern.find_iter(text))
    }

    /// The same with their groups.
    pub fn captures<'t>(&self, set: &str, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
        self.wordings[set].iter().flat_map(move |pattern| pattern.captures_iter(text))
    }

    pub fn find<'t>(&self, set: &str, text: &'t str) -> Option<Captures<'t>> {
        self.captures(set, text).next()
    }

    pub fn replaced(&self, set: &str, text: &str, by: impl Fn(&Captures) -> String) -> String {
        self.wordings[set].iter().fold(text.to_owned(), |text, it| it.replace_all(text, &by))
    }

    /// The text with the set blanked out, so that all else keeps its place.
    pub fn without(&self, set: &str, text: &str) -> String {
        self.replaced(set, text, |found| " ".repeat(found[0].len()))
    }

    /// The text up to the first match of a set, or all of it.
    pub fn before<'t>(&self, set: &str, text: &'t str) -> &'t str {
        &text[..self.matches(set, text).map(|found| found.start()).min().unwrap_or(text.len())]
    }

    /// The value of a number that is written as a word.
    pub fn number(&self, word: &str) -> Option<i128> {
        self.numbers.get(&word.to_lowercase()).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_wording_compiles_and_english_explains_every_set() {
        let Phrases { wordings, rules, facts, letters, rewordings, .. } = &*PHRASES;
        let paired =
            [rules, facts, letters, rewordings].into_iter().flatten().map(|(wording, _)| wording);
        wordings.values().flatten().chain(paired).for_each(|wording| _ = wording.regex());
        let latin = TABLES.iter().filter(|(script, _)| *script == Script::Latin);
        let explained = latin.flat_map(|(_, text)| toml::from_str::<Table>(text).unwrap().wordings);
        let explained = BTreeMap::from_iter(explained);
        let others = Vec::from_iter(wordings.keys().filter(|name| !explained.contains_key(*name)));
        assert!(others.is_empty(), "{others:?}");
    }
}
