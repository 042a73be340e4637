//! The nouns by which prose speaks of a line of the input, where it uses no name.

use std::collections::BTreeSet;

use regex::regex;

use super::phrases::PHRASES;

pub type Nouns = BTreeSet<String>;

/// One line of the input, or a run of like lines.
pub struct Topic {
    pub names: Vec<String>,
    /// The nouns that lay it out, each with the place of its sentence.
    pub nouns: Vec<(usize, String)>,
    /// For each name, the nouns that it has to itself.
    pub roles: Vec<Nouns>,
}

/// The telling words of a text, without their endings.
pub fn nouns(text: &str) -> Nouns {
    in_order(text).collect()
}

/// The nouns of a subject, the chief one first: "cost" in "the travel cost of a road".
pub fn from_the_head(phrase: &str) -> impl Iterator<Item = String> {
    let parts = PHRASES.before("predicate", phrase).split(" of ");
    parts.flat_map(|part| Vec::from_iter(in_order(part)).into_iter().rev())
}

fn in_order(text: &str) -> impl Iterator<Item = String> {
    let words = regex!("[A-Za-z]{3,}|[가-힣]+").find_iter(text);
    let stems = words.map(|word| {
        let word = word.as_str().to_lowercase();
        let stem = PHRASES.without("inflection", &word).trim().to_owned();
        if stem.is_empty() { word } else { stem }
    });
    stems.filter(|stem| !PHRASES.is("generic", stem))
}

/// The topics that share most nouns with `phrase`, going by the sentences before `place`.
pub fn best_for<'a>(phrase: &str, place: usize, topics: &[&'a Topic]) -> Vec<&'a Topic> {
    let wanted = nouns(phrase);
    let shared = |topic: &Topic| {
        let has = |noun: &&String| topic.nouns.iter().any(|(at, own)| *at < place && own == *noun);
        wanted.iter().filter(has).count()
    };
    let most = topics.iter().copied().map(shared).max().unwrap_or(0);
    topics.iter().copied().filter(|topic| most > 0 && shared(topic) == most).collect()
}
