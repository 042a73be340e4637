//! Puts a format together, and keeps account of all that did not go into it.

use std::collections::BTreeSet;

use log::trace;

use super::choice::{Choice, widest_bounds};
use super::habits;
use super::solver::Solver;
use super::story::StorySentence;
use super::subtasks::{self, Subtask};
use super::{borrow, glossed_labels, hints, in_passing, state, unnamed_range};
use crate::diagnostic::Diagnostic;
use crate::statement::document::{MOST_SENTENCES, Sample, Statement, sentences};
use crate::statement::emit::FormatText;
use crate::statement::facts::{ConstraintKind, Fact, Legend, Reading, settle_types};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{
    Fields, Layout, Lines, Node, Sentence, Topic, kinds_in, split_lines,
};
use crate::text::clip;
use crate::value::Side;

pub const LONGEST_COMMENT: usize = 400;

pub struct Inferred {
    pub format: String,
    pub unread: Vec<String>,
    /// Names whose bounds the statement does not give, and other things that were assumed.
    pub guessed: Vec<String>,
    pub subtasks: Vec<Subtask>,
    pub(in crate::statement) input: Input,
}

/// What an output format needs to know of the input.
#[derive(Default)]
pub struct Input {
    pub nodes: Vec<Node>,
    pub fields: Fields,
    pub has_cases: bool,
    /// Whether the edges of its graph have a direction.
    pub is_directed: bool,
}

pub fn infer(statement: &Statement, samples: &[Sample]) -> Result<Inferred, Diagnostic> {
    let lines: Vec<Lines> = samples.iter().map(|sample| split_lines(&sample.input)).collect();
    let mut layout = Layout::find(statement, samples, &lines)?;
    let parents = layout.number_parents();
    let mut fields = Fields::of(&layout.nodes, &lines);
    fields.0.iter_mut().for_each(|field| field.is_parent = parents.as_ref() == Some(&field.name));
    let has_cases = layout.has_cases(statement);
    fields.0.iter_mut().for_each(|field| field.is_in_a_case = has_cases && field.depth > 0);
    let mut listed = sentences(&statement.constraints);
    layout.rename(&mut listed, &fields);
    layout.flatten_subscripts(&fields);
    let lengths = name_lengths([&mut layout.prose, &mut listed], &fields);
    let topics = layout.topics();
    let of_list = listed.iter().map(|text| Sentence::outside_input(text, &topics));
    let all: Vec<Sentence> = layout.sentences(&topics).chain(of_list).collect();
    let mut long_numbers = settle_types(&mut fields, &all, &layout.fit.invented);

    let choice = Choice { nodes: &layout.nodes, fields: &fields, samples, facts: Vec::new() };
    for line in choice.check(&[])?.source.lines() {
        trace!("layout: {}", line.split(" : ").next().unwrap_or(line));
    }
    let is_directed = hints::says(statement, "one-way") && !hints::says(statement, "two-way");
    let legend =
        Legend::of(layout.prose.iter().chain(sentences(&statement.story).iter().take(MOST_SENTENCES)));
    let (guessed, unread) = (statement.doubts.clone(), Vec::new());
    let mut solver = Solver { statement, choice, guessed, unread, is_directed, legend };
    let readings = solver.read_input(&all);
    // A statement with an input block lists all its constraints, so elsewhere in it only an
    // outright promise is about the input.
    let lists_all = !listed.is_empty() && layout.clauses.is_empty();
    let story = solver.read_story(&topics, lists_all);
    let open = solver.choice.written().open;
    let rows = subtasks::rows(&statement.subtasks, &fields);
    solver.take_widest_bounds(&open, &rows);
    glossed_labels::all(statement, &solver.choice, &topics)
        .iter()
        .for_each(|it| solver.take_suggested(it));
    solver.borrow_bounds(&open, &all, &readings);
    solver.take_hints(&open, &readings, &story);
    // A long number may have been said to be 0 at the least.
    let is_said = |likely: &Fact| {
        let mut taken = solver.choice.facts.iter().filter_map(Fact::as_constraint);
        likely.as_constraint().is_some_and(|likely| taken.any(|it| it.ends_with(likely)))
    };
    long_numbers.retain(|it| !is_said(it));
    solver.choice.take(&long_numbers);
    solver.choice.take_implied_bounds();
    in_passing::all(statement, &solver.choice, &all).iter().for_each(|it| solver.take_suggested(it));
    unnamed_range::all(statement, &solver.choice).iter().for_each(|it| solver.take_suggested(it));
    // The bounds that the samples bore out may imply others.
    solver.choice.take_implied_bounds();
    glossed_labels::least_counts(&solver.choice).iter().for_each(|it| solver.take_suggested(it));
    solver.borrow_from_story(&all, &topics);
    solver.note_unstated_promises(&story, lists_all);
    solver.unread.retain(|it| !lengths.contains(it));
    solver.pass_over_implied();
    if !lists_all {
        habits::all(statement, &solver.choice, &solver.unread, &all)
            .iter()
            .for_each(|it| solver.take_suggested(it));
    }
    solver.take_promises_about_state();
    let subtasks = subtasks::subtasks(&rows, &solver.choice);
    let inferred = solver.finish(&layout);
    let input = Input { nodes: layout.nodes, fields, has_cases, is_directed };
    Ok(Inferred { subtasks, input, ..inferred })
}

/// The phases of choosing facts, from the most trusted source to the least.
impl Solver<'_> {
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
            // Marking a name as guessed doubts only its range, so a guessed constraint is listed itself.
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

    /// Gives the `open` names the bounds of the subtasks. That is no guess if each subtask has one,
    /// or if the last has the widest.
    fn take_widest_bounds(&mut self, open: &[String], rows: &[subtasks::Row]) {
        let texts = if rows.is_empty() { sentences(&self.statement.subtasks) } else { Vec::new() };
        let others = Vec::from_iter(
            texts.iter().take(MOST_SENTENCES).map(|it| self.read(&Sentence::outside_input(it, &[]))),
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
        // So many edges as a tree has are hardly one by chance.
        let ends =
            Vec::from_iter(hint.names().into_iter().filter_map(|it| self.choice.fields.get(it)));
        let is_shown = match ends[..] {
            [end, _] => end.seen.tokens.len() > 3,
            // So are the parents of all but one.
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
            let lent =
                borrow::by_elimination(&Sentence::outside_input(text, topics), all, &self.choice, &open);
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

    /// Writes the format, with a comment for each doubt that no line of it carries.
    fn finish(self, layout: &Layout) -> Inferred {
        let Self { statement, choice, mut guessed, mut unread, .. } = self;
        let FormatText { text: mut format, guessed: on_lines, .. } = choice.written();
        guessed.extend(on_lines.iter().cloned());
        // A layout that lets every sentence be read and every name be bounded is the statement's.
        let is_borne_out = guessed.is_empty() && unread.is_empty() && !choice.samples.is_empty();
        if layout.fit.is_miscounted || (layout.fit.is_doubtful && !is_borne_out) {
            guessed.push("the layout of the lines".to_owned());
        }
        if statement.text.is_empty() {
            guessed.push("that there is no other promise, as there was no statement".to_owned());
        }
        let mut seen = BTreeSet::new();
        guessed.retain(|guess| seen.insert(guess.clone()));
        unread.retain(|sentence| seen.insert(sentence.clone()));
        let others = Vec::from_iter(guessed.iter().filter(|it| !on_lines.contains(it)).cloned());
        if !others.is_empty() {
            format += &format!("# guessed: {}\n", others.join(", "));
        }
        for sentence in unread.iter().take(MOST_SENTENCES) {
            format += &format!("# unread: {}\n", clip(sentence, LONGEST_COMMENT));
        }
        Inferred { format, unread, guessed, subtasks: Vec::new(), input: Input::default() }
    }
}

/// Where n is said to be the length of s, makes that a constraint, or if n is not in the input,
/// writes `|s|` for it. Gives the constraints, which may be about another s than the input's.
fn name_lengths(mut texts: [&mut Vec<String>; 2], fields: &Fields) -> Vec<String> {
    let mut added = Vec::new();
    let all = texts.each_ref().map(|sentences| sentences.join(" ")).join(" ");
    for found in PHRASES.captures("named-length", &all).take(MOST_SENTENCES) {
        let (text, length) = (&found["text"], &found["length"]);
        if fields.get(length).is_some()
            && fields.get(text).is_some_and(|it| it.is_text && it.length.is_none())
        {
            added.push(format!("|{text}| = {length}"));
        }
        let is_to_change = fields.get(text).is_some() && fields.get(length).is_none();
        for sentence in texts.iter_mut().flat_map(|it| it.iter_mut()).filter(|_| is_to_change) {
            let measured = |word: &regex::Captures| {
                if word[0] == *length { format!("|{text}|") } else { word[0].to_owned() }
            };
            *sentence = regex::regex!(r"\|?\w+\|?").replace_all(sentence, measured).into();
        }
        texts[1].retain(|it| *it != format!("|{text}| = |{text}|"));
    }
    added.retain(|it| !texts[1].contains(it));
    texts[1].extend(added.iter().cloned());
    added
}
