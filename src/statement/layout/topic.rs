//! The nouns by which prose speaks of a line of the input, where it uses no name, and which
//! lines a sentence is about.

use std::collections::BTreeSet;

use super::gloss::Gloss;
use crate::statement::lang::PHRASES;

pub type Nouns = BTreeSet<String>;

/// One line of the input, or a run of like lines.
#[derive(Default)]
pub struct Topic {
    pub names: Vec<String>,
    /// The nouns that lay it out, each with the place of its sentence.
    pub nouns: Vec<(usize, String)>,
    /// For each name, the nouns that it has to itself.
    pub roles: Vec<Nouns>,
    /// For each name, the phrases that call it.
    pub glosses: Vec<Vec<Gloss>>,
    /// The clauses that lay it out.
    pub prose: String,
    /// Each sign of a grid, with what it stands for.
    pub legend: Vec<(String, String)>,
}

/// A sentence, and what surrounds it.
pub struct Sentence<'a> {
    pub text: &'a str,
    /// Its place among the sentences of the input section. The others come after them all.
    pub place: usize,
    /// Every line of the input.
    pub topics: &'a [Topic],
    /// The lines that the prose is about in this sentence, each with where it turns to them.
    pub turns: Vec<(usize, &'a Topic)>,
    /// Whether it is prose that lays out a line, and so may describe its values freely.
    pub is_layout: bool,
    /// Whether it also says which line that is.
    pub opens_line: bool,
}

impl<'a> Sentence<'a> {
    /// The place of each sentence from outside the input section.
    const AFTER_ALL: usize = usize::MAX;

    /// A sentence with no place in the input section: one from another section, or one that the
    /// reader has put together.
    pub fn outside_input(text: &'a str, topics: &'a [Topic]) -> Self {
        let (place, turns) = (Self::AFTER_ALL, Vec::new());
        Self { text, place, topics, turns, is_layout: false, opens_line: false }
    }

    pub fn is_in_input_section(&self) -> bool {
        self.place != Self::AFTER_ALL
    }

    /// The names of all the lines that it is about.
    pub fn topic(&self) -> Vec<&'a str> {
        self.turns.iter().flat_map(|(_, topic)| &topic.names).map(String::as_str).collect()
    }

    /// The names of the line that it is about at that byte.
    pub fn topic_at(&self, at: usize) -> Vec<&'a str> {
        let mut turns = self.turns.iter().filter(|(_, topic)| !topic.names.is_empty());
        let turn = turns.clone().rfind(|(start, _)| *start <= at).or_else(|| turns.next());
        turn.iter().flat_map(|(_, topic)| &topic.names).map(String::as_str).collect()
    }
}

/// The telling words of a text, without their endings.
pub fn nouns(text: &str) -> Nouns {
    in_order(text).collect()
}

/// The nouns that describe one value: those of its line, if it is alone there.
pub fn nouns_of(name: &str, topics: &[Topic]) -> Nouns {
    let of_topic = |topic: &Topic| {
        let at = topic.names.iter().position(|it| it == name)?;
        let of_line = || topic.nouns.iter().map(|(_, noun)| noun.clone()).collect();
        Some(if topic.names.len() == 1 { of_line() } else { topic.roles[at].clone() })
    };
    topics.iter().find_map(of_topic).unwrap_or_default()
}

/// The nouns of a subject, the chief one first: "cost" in "the travel cost of a road".
pub fn from_the_head(phrase: &str) -> impl Iterator<Item = String> {
    let subject = PHRASES.before("predicate", phrase);
    let parts = PHRASES.replaced("possessive", subject, |_| "\n".to_owned());
    Vec::from_iter(parts.lines().flat_map(|part| in_order(part).rev())).into_iter()
}

fn in_order(text: &str) -> impl DoubleEndedIterator<Item = String> {
    let mut words = Vec::from_iter(PHRASES.matches("word", text));
    words.sort_by_key(|word| word.start());
    let stems = words.into_iter().map(|word| {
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
