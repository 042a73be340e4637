//! The table of phrases, ready for matching.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

/// A name, with or without a subscript.
pub const NAME: &str = r"\b[a-z]+\d*(?:_\w|_\([^()]*(?:\([^()]*\))?[^()]*\))?";
const ATOM: &str =
    r"(?:\d+(?:\.\d+)?(?:[a-z]\b)?|\b[a-z](?:_\w\b|_\([^()]*\)|\b)|\([^()<>=]{1,30}\)|\|\w+\|)";

pub static PHRASES: LazyLock<Phrases> = LazyLock::new(Phrases::load);

pub struct Phrases {
    marks: BTreeMap<String, Vec<Regex>>,
    numbers: BTreeMap<String, i128>,
    ordinals: BTreeMap<String, i128>,
    /// Each wording with what it means. Rules are looked for before comparisons, and facts after.
    pub rules: Vec<(Regex, String)>,
    pub facts: Vec<(Regex, String)>,
    rewordings: Vec<(Regex, String)>,
}

#[derive(Deserialize)]
struct Table {
    marks: BTreeMap<String, Vec<String>>,
    numbers: BTreeMap<String, i128>,
    ordinals: BTreeMap<String, i128>,
    rules: BTreeMap<String, Vec<(String, String)>>,
    facts: BTreeMap<String, Vec<(String, String)>>,
    rewordings: BTreeMap<String, Vec<(String, String)>>,
}

/// A pattern in the table's notation. Word boundaries are ASCII's, since a Korean particle follows
/// a name without a space.
pub fn compile(pattern: &str) -> Regex {
    let ascii =
        pattern.replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]").replace(r"\w", "[a-z0-9]");
    Regex::new(&format!("(?i){ascii}")).expect("the tests compile every phrase")
}

impl Phrases {
    fn load() -> Self {
        let table: Table =
            toml::from_str(include_str!("phrases.toml")).expect("the tests load the table");
        let formula = format!(r"-? ?{ATOM}(?: ?[-+*/^] ?-?{ATOM})*");
        let words: Vec<&str> = table.numbers.keys().map(String::as_str).collect();
        let ordinals: Vec<&str> = table.ordinals.keys().map(String::as_str).collect();
        let expand = |pattern: &String| {
            let pattern = pattern.replace("{ordinal}", &format!("({})", ordinals.join("|")));
            let counted = pattern.replace("{count}", &format!("({formula}|{})", words.join("|")));
            compile(&counted.replace("{term}", &format!("({formula})")).replace("{name}", NAME))
        };
        let marks =
            table.marks.iter().map(|(name, all)| (name.clone(), all.iter().map(expand).collect()));
        let [rules, facts, rewordings] =
            [&table.rules, &table.facts, &table.rewordings].map(|pairs| {
                let pairs = pairs.values().flatten();
                pairs.map(|(wording, meaning)| (expand(wording), meaning.clone())).collect()
            });
        let marks = marks.collect();
        Self { marks, rules, facts, rewordings, numbers: table.numbers, ordinals: table.ordinals }
    }

    /// The text with each unusual way of saying a thing turned into the usual one.
    pub fn reworded(&self, text: &str) -> String {
        let quoted = |list: &regex::Captures| {
            regex::regex!(r"[^\s,가-힣a-z]").replace_all(&list[2], "`$0`").into_owned()
        };
        let text = self.of("bare-letters").iter().fold(text.to_owned(), |text, list| {
            let whole =
                |found: &regex::Captures| format!("{}{}{}", &found[1], quoted(found), &found[3]);
            list.replace_all(&text, whole).into()
        });
        self.rewordings
            .iter()
            .fold(text, |text, (wording, usual)| wording.replace_all(&text, usual).into())
    }

    pub fn of(&self, mark: &str) -> &[Regex] {
        &self.marks[mark]
    }

    pub fn has(&self, mark: &str, text: &str) -> bool {
        self.of(mark).iter().any(|pattern| pattern.is_match(text))
    }

    /// Whether the mark is all of the text.
    pub fn is(&self, mark: &str, text: &str) -> bool {
        self.of(mark).iter().any(|it| it.find(text).is_some_and(|found| found.len() == text.len()))
    }

    /// The text with the mark blanked out, so that all else keeps its place.
    pub fn without(&self, mark: &str, text: &str) -> String {
        self.of(mark).iter().fold(text.to_owned(), |text, pattern| {
            pattern.replace_all(&text, |found: &regex::Captures| " ".repeat(found[0].len())).into()
        })
    }

    /// The text up to the first match of a mark, or all of it.
    pub fn before<'t>(&self, mark: &str, text: &'t str) -> &'t str {
        let starts = self.of(mark).iter().filter_map(|pattern| Some(pattern.find(text)?.start()));
        &text[..starts.min().unwrap_or(text.len())]
    }

    /// The first match of a mark, with its groups.
    pub fn find<'t>(&self, mark: &str, text: &'t str) -> Option<regex::Captures<'t>> {
        self.of(mark).iter().find_map(|pattern| pattern.captures(text))
    }

    pub fn number(&self, word: &str) -> Option<i128> {
        let word = word.to_lowercase();
        self.numbers.get(&word).or(self.ordinals.get(&word)).copied()
    }
}
