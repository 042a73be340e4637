//! What the phases of choosing facts share: the facts so far, and the doubts.

use log::trace;

use super::choice::{Choice, Suggested};
use super::hints;
use crate::statement::document::{MOST_SENTENCES, Statement, sentences};
use crate::statement::facts::{
    Fact, Legend, Reading, Reword, promises, read_in_parts, with_totals_named,
};
use crate::statement::layout::{Fields, Sentence};

pub struct Solver<'a> {
    pub statement: &'a Statement,
    pub choice: Choice<'a>,
    pub guessed: Vec<String>,
    pub unread: Vec<String>,
    /// Whether the edges of its graph have a direction.
    pub is_directed: bool,
    legend: Legend,
}

impl<'a> Solver<'a> {
    /// `prose` is the sentences of the input section.
    pub fn new(statement: &'a Statement, choice: Choice<'a>, prose: &[String]) -> Self {
        let story = sentences(&statement.story);
        Self {
            statement,
            choice,
            guessed: statement.doubts.clone(),
            unread: Vec::new(),
            is_directed: hints::says(statement, "one-way") && !hints::says(statement, "two-way"),
            legend: Legend::of(prose.iter().chain(story.iter().take(MOST_SENTENCES))),
        }
    }

    pub fn read(&self, sentence: &Sentence) -> Reading {
        self.read_by(sentence, read_in_parts)
    }

    pub fn read_by(
        &self,
        sentence: &Sentence,
        read: fn(&Sentence, &Fields, Reword) -> Reading,
    ) -> Reading {
        let fields = self.choice.fields;
        let reword = |text: &str| match sentence.is_layout {
            true => text.to_owned(),
            false => with_totals_named(&self.legend.apply(text), sentence.topics, fields),
        };
        let mut reading = read(sentence, fields, &reword);
        if self.is_directed {
            hints::direct_edges(&mut reading, sentence.text);
        } else {
            hints::undirect_edges(&mut reading, sentence.text, fields);
        }
        reading
    }

    pub fn take_suggested(&mut self, Suggested { facts, is_said }: &Suggested) {
        if self.choice.take(facts) && !is_said {
            let whole = facts[0].as_constraint().map(|it| &*it.text);
            self.guessed.push(whole.unwrap_or(facts[0].names()[0]).to_owned());
        }
    }

    pub fn take_each(&mut self, all: &[Suggested]) {
        all.iter().for_each(|it| self.take_suggested(it));
    }

    pub fn guess(&mut self, facts: &[Fact], what: &str) {
        self.guessed.extend(self.choice.take(facts).then(|| what.to_owned()));
    }

    pub fn note_unread(&mut self, text: &str, why: &str) {
        if promises::is_irrelevant(text) {
            trace!("passed over (it cannot restrict the input): {text}");
        } else {
            trace!("unread ({why}): {text}");
            self.unread.push(text.to_owned());
        }
    }

    /// Takes back the unread sentences that say of a graph only what the format does.
    pub fn pass_over_implied(&mut self) {
        let stated = self.choice.stated_kinds();
        self.unread.retain(|text| {
            let is_implied = promises::is_implied(text, &stated, self.is_directed);
            if is_implied {
                trace!("passed over (the format implies it): {text}");
            }
            !is_implied
        });
    }
}
