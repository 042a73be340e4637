//! What has been read from a sentence so far.

use super::fact::Fact;
use super::polarity::Claim;
use crate::statement::layout::{Fields, Sentence};

#[derive(Default, Clone)]
pub struct Reading {
    pub facts: Vec<Fact>,
    /// `facts`, and also those that were dropped because their clause was not understood.
    pub affirmed: Vec<Fact>,
    /// Whether its facts are all that it says.
    pub is_whole: bool,
    /// Whether it has words that were not understood, however harmless they seem.
    pub has_stray_words: bool,
    /// Whether it has so many stray words that, in a story, its facts may be about something other
    /// than the input.
    pub is_wordy: bool,
    /// Whether its stray words may hide a further constraint. If it is a promise, it is then unread.
    pub says_more: bool,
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
    /// Whether it calls its values by the very phrases that lay them out.
    pub is_by_nouns: bool,
}

impl Reading {
    /// Adds the reading of a further clause.
    pub fn add(&mut self, clause: Self) {
        self.facts.extend(clause.facts);
        self.affirmed.extend(clause.affirmed);
        self.assumed.extend(clause.assumed);
        self.is_whole &= clause.is_whole;
        self.has_stray_words |= clause.has_stray_words;
        self.is_wordy |= clause.is_wordy;
        self.is_exhaustive |= clause.is_exhaustive;
        self.is_about_a_line |= clause.is_about_a_line;
        self.is_by_nouns |= clause.is_by_nouns;
    }

    /// Unless `holds`, the sentence counts as unread.
    pub fn require(&mut self, holds: bool, otherwise: impl std::fmt::Display) {
        if self.is_whole && !holds {
            log::trace!("  not understood: {otherwise}");
            self.is_whole = false;
        }
    }
}

pub struct SentenceReader<'a> {
    pub sentence: &'a Sentence<'a>,
    pub fields: &'a Fields,
    /// The text with all that has been understood blanked out.
    pub rest: String,
    pub reading: Reading,
    /// Where its facts came from.
    pub claims: Vec<Claim>,
}
