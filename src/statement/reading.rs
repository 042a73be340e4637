//! A sentence, and what has been read from it so far.

use super::fact::Fact;
use super::fields::Fields;
use super::polarity::Claim;
use super::topic::Topic;

/// A sentence, and what surrounds it.
#[derive(Clone)]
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
    /// On a second reading, the names that still lack a bound. Words that name nothing are about them.
    pub unbounded: &'a [String],
}

impl<'a> Sentence<'a> {
    /// A sentence from outside the input section.
    pub fn apart(text: &'a str, topics: &'a [Topic]) -> Self {
        let (place, turns) = (usize::MAX, Vec::new());
        Self { text, place, topics, turns, is_layout: false, opens_line: false, unbounded: &[] }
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

#[derive(Default)]
pub struct Reading {
    pub facts: Vec<Fact>,
    pub is_whole: bool,
    /// Whether it holds only sometimes, so that its facts are a last resort.
    pub is_conditional: bool,
    /// Whether it says that its letters are the only ones.
    pub is_exhaustive: bool,
    /// Whether it only tells what values stand for, so that nothing is lost without its facts.
    pub is_explanation: bool,
    /// The names that it was taken to be about, although it does not mention them.
    pub assumed: Vec<String>,
    /// Whether its nouns are those of a line of the input.
    pub is_about_a_line: bool,
}

pub struct Reader<'a> {
    pub sentence: &'a Sentence<'a>,
    pub fields: &'a Fields,
    /// The text with all that has been understood blanked out.
    pub rest: String,
    pub reading: Reading,
    /// Where its facts came from.
    pub claims: Vec<Claim>,
}
