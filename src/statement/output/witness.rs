//! Takes the facts about a witness one by one, and finds the sentences that may ask more.

use log::trace;

use super::demands::{self, Demand};
use super::frame::{Frame, written};
use super::layout::OutputLayout;
use super::wording;
use crate::statement::document::{MOST_SENTENCES, Statement, sentences};
use crate::statement::emit::FormatText;
use crate::statement::facts::{ConstraintKind, Fact, listed_facts};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::Field;
use crate::value::Side;

/// More comments than this would only copy the story.
const MOST_UNREAD_OF_STORY: usize = 3;

/// The facts about a witness that have been taken so far. With them every answer is accepted.
pub struct Witness<'a> {
    pub frame: &'a Frame<'a>,
    pub output: &'a OutputLayout,
    pub facts: Vec<Fact>,
}

impl Witness<'_> {
    /// Takes all of the facts or none.
    pub fn take(&mut self, facts: &[Fact]) -> bool {
        let (OutputLayout { layout, fields, .. }, all) =
            (self.output, [&self.facts, facts].concat());
        let placed = FormatText::write(&layout.nodes, fields, &all);
        let is_taken = facts.iter().filter_map(Fact::as_constraint).all(|it| placed.states(it))
            && self.frame.around(&written(&layout.nodes, self.output, &all)).is_some();
        trace!("output: {} [{}]", if is_taken { "taken" } else { "refused" }, listed_facts(facts));
        if is_taken {
            self.facts = all;
        }
        is_taken
    }

    /// Takes what a sentence asks, and gives whether that is all.
    pub fn take_sentence(&mut self, sentence: &str) -> bool {
        self.take_demands(sentence, demands::in_sentence(sentence, self.output))
    }

    fn take_demands(&mut self, sentence: &str, demands: Vec<Demand>) -> bool {
        let mut rest = sentence.to_owned();
        for demand in demands {
            if self.take(&demand.facts) {
                rest.replace_range(demand.span.clone(), &" ".repeat(demand.span.len()));
            }
        }
        let printed = || self.output.fields.0[self.output.given..].iter().filter(|it| !it.is_count);
        let is_distinct = |it: &Field| {
            let mut others = printed().filter(|other| other.name != it.name).peekable();
            let is_apart = |other: &Field| {
                [wording::apart(it, other), wording::apart(other, it)]
                    .iter()
                    .any(|it| self.facts.contains(it))
            };
            self.facts.contains(&Fact::property(ConstraintKind::Distinct, &[&it.name]))
                || (others.peek().is_some() && others.all(is_apart))
        };
        let is_permutation = |it: &Field| {
            let ends = [(Side::Low, Some(Term::Number(1))), (Side::High, it.length.clone())];
            let has = |(side, end): (Side, Option<Term>)| {
                end.is_some_and(|end| self.facts.contains(&Fact::Bound(it.name.clone(), side, end)))
            };
            is_distinct(it) && ends.into_iter().all(has)
        };
        if printed().all(is_distinct) {
            rest = PHRASES.without("printed-distinct", &rest);
        }
        if printed().all(is_permutation) {
            rest = PHRASES.without("printed-permutation", &rest);
        }
        demands::asks_nothing(&rest, self.output)
    }

    /// Takes what the task asks, and gives the sentences that may ask more. Any sentence may define
    /// what is asked for, so there are none only if the whole story is understood.
    pub fn take_story(&mut self, statement: &Statement) -> Vec<String> {
        // The story's name for a printed value may be the input's too.
        let has_own_names = self.output.layout.fit.renamed.is_empty();
        let (mut unread, mut has_task, mut is_in_list) = (Vec::new(), false, false);
        let mut has_more = statement.story.lines().count() > MOST_SENTENCES;
        for line in statement.story.lines().filter(|it| !it.trim().is_empty()).take(MOST_SENTENCES)
        {
            is_in_list &= line.starts_with("- ");
            let own = sentences(line);
            for sentence in &own {
                let is_task = PHRASES.has("task", sentence) && has_own_names;
                let is_stated = if is_in_list {
                    let item = demands::in_item(sentence, self.output).filter(|_| own.len() == 1);
                    item.is_some_and(|it| self.take_demands(sentence, vec![it]))
                } else if is_task {
                    self.take_sentence(sentence)
                } else {
                    demands::asks_nothing(&PHRASES.without("output-aside", sentence), self.output)
                        || PHRASES.has("limits-line", sentence)
                        || statement.title.as_deref()
                            == Some(sentence.trim_start_matches(['#', ' ']))
                };
                has_task |= is_task;
                has_more |= !is_stated;
                let may_ask = is_in_list || PHRASES.has("demanding", sentence);
                unread.extend((!is_stated && may_ask).then(|| sentence.clone()));
                // The items under an item that was not understood may hold only sometimes.
                is_in_list = match is_in_list {
                    true => is_stated || !sentence.ends_with(':'),
                    false => is_task && PHRASES.has("before-listed-demands", sentence),
                };
            }
        }
        if unread.is_empty() && (has_more || !has_task || self.facts.is_empty()) {
            unread.push("what the story asks of a solution".to_owned());
        }
        // The task comes last in a story.
        unread.split_off(unread.len().saturating_sub(MOST_UNREAD_OF_STORY))
    }
}
