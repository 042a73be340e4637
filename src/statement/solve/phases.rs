//! The phases of choosing facts, from the most trusted source to the least.
//!
//! The order matters, because a fact is never taken back. One that contradicts an earlier fact is
//! refused, and most later phases only bound the names that the earlier ones left open.

use super::choice::widest_bounds;
use super::solver::Solver;
use super::story::StorySentence;
use super::subtasks::{self, Subtask};
use super::{borrow, glossed_labels, habits, hints, in_passing, state, unnamed_range};
use crate::statement::document::{MOST_SENTENCES, Statement, sentences};
use crate::statement::facts::{ConstraintKind, Fact, Reading};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Sentence, Topic, kinds_in};
use crate::value::Side;

/// What is known once the layout has been found.
pub struct Sources<'a> {
    /// The sentences of the input section, and then those of the constraints.
    pub all: &'a [Sentence<'a>],
    pub topics: &'a [Topic],
    /// The sentences such as `|s| = n` that were added to those.
    pub lengths: Vec<String>,
    /// For each number that is so long that it is read as text, that it does not start with 0.
    pub no_leading_zeros: Vec<Fact>,
    /// Whether the statement has an input block and a list of constraints. That list is complete,
    /// so elsewhere only an outright promise is about the input.
    pub lists_all: bool,
}

/// What the first phase has read.
struct Stated {
    /// One for each of `Sources::all`.
    readings: Vec<Reading>,
    story: Vec<StorySentence>,
    /// The names that those left open.
    open: Vec<String>,
    subtasks: Vec<subtasks::Row>,
}

impl Solver<'_> {
    /// Runs every phase. Gives the subtasks, with what each asks beyond the facts that were taken.
    pub fn choose_facts(&mut self, sources: &Sources) -> Vec<Subtask> {
        let stated = self.take_stated(sources);
        self.take_implied(sources, &stated);
        self.take_said_in_passing(sources);
        // Only now is it known which promises the format states anyway.
        self.settle_unread(sources, &stated.story);
        // These two look for their facts in what is still unread or open.
        self.take_habits(sources);
        self.take_promises_about_state();
        subtasks::subtasks(&stated.subtasks, &self.choice)
    }

    /// Takes what the input section, the constraints, the story and the subtasks say outright.
    fn take_stated(&mut self, sources: &Sources) -> Stated {
        let readings = self.read_input(sources.all);
        let story = self.read_story(sources.topics, sources.lists_all);
        let open = self.choice.written().open;
        let subtasks = subtasks::rows(&self.statement.subtasks, self.choice.fields);
        self.take_widest_bounds(&open, &subtasks);
        Stated { readings, story, open, subtasks }
    }

    /// Takes what follows from a value's role, from other lines and from the facts so far.
    fn take_implied(&mut self, sources: &Sources, Stated { readings, story, open, .. }: &Stated) {
        self.take_each(&glossed_labels::all(self.statement, &self.choice, sources.topics));
        self.borrow_bounds(open, sources.all, readings);
        self.take_hints(open, readings, story);
        self.forbid_leading_zeros(&sources.no_leading_zeros);
        self.choice.take_implied_bounds();
    }

    /// Takes what the statement only mentions, where the samples bear it out.
    fn take_said_in_passing(&mut self, sources: &Sources) {
        self.take_each(&in_passing::all(self.statement, &self.choice, sources.all));
        self.take_each(&unnamed_range::all(self.statement, &self.choice));
        // The bounds that the samples bore out may imply others.
        self.choice.take_implied_bounds();
        self.take_each(&glossed_labels::least_counts(&self.choice));
        self.borrow_from_story(sources.all, sources.topics);
    }

    /// Marks as unread the promises that the format lacks, and unmarks those that it has.
    fn settle_unread(&mut self, sources: &Sources, story: &[StorySentence]) {
        self.note_unstated_promises(story, sources.lists_all);
        self.unread.retain(|it| !sources.lengths.contains(it));
        self.pass_over_implied();
    }

    /// A statement that lists all its constraints takes nothing for granted.
    fn take_habits(&mut self, sources: &Sources) {
        if !sources.lists_all {
            self.take_each(&habits::all(self.statement, &self.choice, &self.unread, sources.all));
        }
    }

    /// Leaves out the numbers that have such a constraint already, since theirs may allow a lone 0.
    fn forbid_leading_zeros(&mut self, facts: &[Fact]) {
        let is_said = |fact: &Fact| {
            let mut taken = self.choice.facts.iter().filter_map(Fact::as_constraint);
            fact.as_constraint().is_some_and(|own| taken.any(|it| it.ends_with(own)))
        };
        let unsaid = Vec::from_iter(facts.iter().filter(|it| !is_said(it)).cloned());
        self.choice.take(&unsaid);
    }

    /// Takes the facts of the input section and of the constraints.
    fn read_input(&mut self, all: &[Sentence]) -> Vec<Reading> {
        let mut readings = Vec::from_iter(all.iter().take(MOST_SENTENCES).map(|it| self.read(it)));
        readings.resize_with(all.len(), Reading::default);
        let mut is_read = self.choice.take_all(&readings);
        // Of a sentence and its restatement, one is enough.
        for at in (1..all.len())
            .filter(|&at| PHRASES.matches("restating", all[at].text).any(|it| it.start() == 0))
        {
            let is_stated =
                |at: usize| is_read[at] && !readings[at].facts.is_empty() && !all[at].is_layout;
            if is_stated(at) || is_stated(at - 1) {
                is_read[at - 1] |= !all[at - 1].is_layout;
                is_read[at] = true;
            }
        }
        for ((sentence, reading), is_read) in all.iter().zip(&readings).zip(is_read) {
            if !is_read {
                let why = if reading.is_whole { "a fact was not taken" } else { "not understood" };
                self.note_unread(self.statement.as_written(sentence.text), why);
            }
            // A fact whose subject was only assumed is a guess. For a constraint, the mark quotes the
            // constraint, since a mark with a name would doubt only that name's range.
            let is_doubted = |it: &&Fact| {
                self.choice.facts.contains(it)
                    && !hints::has_plain_subject(it, &readings, self.choice.fields)
            };
            for fact in reading.facts.iter().filter(is_doubted) {
                let constraint = fact.as_constraint().map(|constraint| &constraint.text);
                let assumed =
                    reading.assumed.iter().filter(|it| fact.names().contains(&it.as_str()));
                self.guessed.extend(assumed.map(|it| constraint.unwrap_or(it).clone()));
            }
        }
        readings
    }

    /// Gives the `open` names the widest bounds of the subtasks. That is no guess if each subtask has one,
    /// or if the last has the widest.
    fn take_widest_bounds(&mut self, open: &[String], rows: &[subtasks::Row]) {
        let texts = if rows.is_empty() { sentences(&self.statement.subtasks) } else { Vec::new() };
        let others = Vec::from_iter(
            texts
                .iter()
                .take(MOST_SENTENCES)
                .map(|it| self.read(&Sentence::outside_input(it, &[]))),
        );
        for fact in widest_bounds(rows.iter().flat_map(subtasks::Row::readings).chain(&others)) {
            let Some((name, side, _)) = fact.as_bound() else { continue };
            let has_bound = |row: &subtasks::Row| {
                let mut bounds = row.readings().flat_map(|it| &it.facts).filter_map(Fact::as_bound);
                bounds.any(|bound| (bound.0, bound.1) == (name, side))
            };
            let mut of_last = rows.last().into_iter().flat_map(subtasks::Row::readings);
            let is_of_last =
                of_last.any(|it| it.facts.iter().any(|it| it.as_bound() == fact.as_bound()));
            if !open.contains(name) || self.choice.bounds(name, side) {
                continue;
            } else if is_of_last || (!rows.is_empty() && rows.iter().all(has_bound)) {
                self.choice.take(&[fact]);
            } else {
                self.guess(&[fact], "bounds that only the subtasks give");
            }
        }
    }

    /// Gives the `open` names the bounds of other lines.
    fn borrow_bounds(&mut self, open: &[String], all: &[Sentence], readings: &[Reading]) {
        let fields = self.choice.fields;
        for sentence in all.iter().filter(|it| PHRASES.has("same-format", it.text)) {
            self.choice.take(&borrow::of_same_format(sentence, &self.choice.facts, fields));
        }
        for field in open.iter().filter_map(|name| fields.get(name)) {
            for mut lent in borrow::candidates(field, fields, all, readings) {
                lent.facts.retain(|fact| match fact {
                    Fact::Letters(..) => !self.choice.has_letters(&field.name),
                    _ => !self.choice.bounds(&field.name, Side::High),
                });
                self.take_suggested(&lent);
            }
        }
        for sentence in all.iter().take(MOST_SENTENCES).filter(|it| !it.opens_line) {
            let written = self.statement.as_written(sentence.text);
            let open = if self.unread.iter().any(|it| it == written) {
                self.choice.written().open
            } else {
                continue;
            };
            if let Some((found, is_whole)) =
                borrow::by_elimination(sentence, all, &self.choice, &open)
            {
                self.take_suggested(&found);
                self.unread.retain(|it| it != written || !is_whole);
            }
        }
    }

    /// Takes the structures that the statement only suggests, where the samples bear them out.
    fn take_hints(&mut self, open: &[String], readings: &[Reading], story: &[StorySentence]) {
        let fields = self.choice.fields;
        self.take_hint(&hints::parent_tree(fields, readings).unwrap_or_default());
        let mut hinted = hints::structures(self.statement, fields, open);
        let has_tree = hinted.iter().any(|hint| hint.is(ConstraintKind::Tree));
        let of_story = story.iter().flat_map(StorySentence::facts);
        hinted.extend(of_story.filter(|fact| fact.is(ConstraintKind::Dag) && !has_tree).cloned());
        hinted.retain(|hint| !hints::is_implied(hint, readings, open));
        hinted.into_iter().for_each(|hint| self.take_hint(&[hint]));
    }

    /// The first fact is the structure, and the others go with it.
    fn take_hint(&mut self, facts: &[Fact]) {
        let Some(hint) = facts.first().filter(|it| !self.choice.facts.contains(it)) else { return };
        let Statement { input, story, .. } = self.statement;
        // If the input has N-1 edges, and the samples have more than a few and always a tree, that
        // is no accident. The tree is then not marked as a guess.
        let ends =
            Vec::from_iter(hint.names().into_iter().filter_map(|it| self.choice.fields.get(it)));
        let is_shown = match ends[..] {
            [end, _] => end.seen.tokens.len() > 3,
            // The same goes for a list of N-1 parents.
            [parent] => parent.length.iter().chain(&parent.rows).any(Term::is_one_less),
            _ => false,
        };
        let is_unbounded = ends.iter().all(|it| !self.choice.bounds(&it.name, Side::High));
        let is_said = match hint.is(ConstraintKind::Permutation) {
            true => {
                PHRASES.has("permutation", input)
                    || (is_unbounded && PHRASES.has("permutation", story))
            }
            false if hint.is(ConstraintKind::Dag) => {
                hints::says(self.statement, "said-of-structure")
            }
            false => {
                hint.is(ConstraintKind::Tree) && (is_shown || hints::says(self.statement, "tree"))
            }
        };
        match is_said {
            true => _ = self.choice.take(facts),
            false => self.guess(facts, &hint.to_string()),
        }
    }

    /// Gives a line that is still open a range that the story has for a noun: "K coins, each with a
    /// value in the range 1 to 100".
    fn borrow_from_story(&mut self, all: &[Sentence], topics: &[Topic]) {
        let ranges = PHRASES.captures("noun-with-range", &self.statement.story);
        for found in ranges.take(MOST_SENTENCES) {
            let text = &format!("Each {} is {}.", &found["noun"], &found["range"]);
            let open = self.choice.written().open;
            let lent = borrow::by_elimination(
                &Sentence::outside_input(text, topics),
                all,
                &self.choice,
                &open,
            );
            lent.iter().for_each(|(it, _)| self.take_suggested(it));
        }
    }

    fn take_promises_about_state(&mut self) {
        let has_doubts = || !self.unread.is_empty() || !self.choice.written().open.is_empty();
        let Some(lines) = kinds_in(self.choice.nodes).filter(|_| has_doubts()) else {
            return;
        };
        let Statement { story, input, constraints, .. } = self.statement;
        let all = [story, input, constraints].map(|it| sentences(it)).concat();
        if let Some(promises) = state::promises(&all, lines, self.choice.fields)
            && self.choice.take(&promises.facts)
        {
            let stated =
                Vec::from_iter(promises.sentences.iter().map(|it| self.statement.as_written(it)));
            self.unread.retain(|sentence| !stated.contains(&sentence.as_str()));
        }
    }
}
