//! Puts a format together, and keeps account of all that did not go into it.

use std::collections::BTreeSet;

use log::trace;

use super::choice::{Choice, widest_bounds};
use super::{borrow, hints};
use crate::diagnostic::Diagnostic;
use crate::statement::document::{MOST_SENTENCES, Sample, Statement, sentences};
use crate::statement::emit::FormatText;
use crate::statement::facts::{
    Fact, Reading, RuleKind, mentions, promises, read_sentence, settle_types,
};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Fields, Layout, Lines, Sentence, split_lines};
use crate::text::clip;
use crate::value::Side;

const LONGEST_COMMENT: usize = 400;

pub struct Inferred {
    pub format: String,
    pub unread: Vec<String>,
    /// Names whose bounds the statement does not give, and other things that were assumed.
    pub guessed: Vec<String>,
}

pub fn infer(statement: &Statement, samples: &[Sample]) -> Result<Inferred, Diagnostic> {
    let lines: Vec<Lines> = samples.iter().map(|sample| split_lines(&sample.input)).collect();
    let mut layout = Layout::find(statement, samples, &lines)?;
    let parents = layout.number_parents();
    let mut fields = Fields::of(&layout.nodes, &lines);
    fields.0.iter_mut().for_each(|field| field.is_parent = parents.as_ref() == Some(&field.name));
    let mut listed = sentences(&statement.constraints);
    layout.rename(&mut listed, &fields);
    name_lengths([&mut layout.prose, &mut listed], &fields);
    let topics = layout.topics();
    let of_list = listed.iter().map(|text| Sentence::apart(text, &topics));
    let all: Vec<Sentence> = layout.sentences(&topics).chain(of_list).collect();
    let long_numbers = settle_types(&mut fields, &all, &layout.fit.invented);

    let choice = Choice { nodes: &layout.nodes, fields: &fields, samples, facts: Vec::new() };
    for line in choice.check(&[])?.source.lines() {
        trace!("layout: {}", line.split(" : ").next().unwrap_or(line));
    }
    let mut solver =
        Solver { statement, choice, guessed: statement.doubts.clone(), unread: Vec::new() };
    let readings = solver.read_input(&all);
    let story = solver.read_story();
    let open = solver.choice.written().open;
    solver.borrow_bounds(&open, &all, &readings);
    solver.take_hints(&open, &readings, &story, long_numbers);
    solver.choice.take_implied_bounds();
    // A statement with an input block lists all its constraints, so elsewhere in it only an
    // outright promise is listed as unread.
    solver.note_unstated_promises(&story, !listed.is_empty() && layout.clauses.is_empty());
    Ok(solver.finish(layout.fit.is_doubtful))
}

/// The phases of choosing facts, from the most trusted source to the least.
struct Solver<'a> {
    statement: &'a Statement,
    choice: Choice<'a>,
    guessed: Vec<String>,
    unread: Vec<String>,
}

/// A sentence of the story.
struct Told {
    text: String,
    reading: Reading,
    /// Whether it is a promise that the format states in full.
    is_stated: bool,
}

impl Solver<'_> {
    fn read(&self, sentence: &Sentence) -> Reading {
        read_sentence(sentence, self.choice.fields)
    }

    /// Takes the facts of the input section and of the constraints.
    fn read_input(&mut self, all: &[Sentence]) -> Vec<Reading> {
        let mut readings = Vec::from_iter(all.iter().take(MOST_SENTENCES).map(|it| self.read(it)));
        readings.resize_with(all.len(), Reading::default);
        let is_read = self.choice.take_all(&readings);
        for ((sentence, reading), is_read) in all.iter().zip(&readings).zip(is_read) {
            if !is_read {
                let why = if reading.is_whole { "a fact was not taken" } else { "not understood" };
                self.note_unread(self.statement.as_written(sentence.text), why);
            }
            // Marking a name as guessed doubts only its range, so a guessed rule is listed itself.
            for fact in reading.facts.iter().filter(|it| self.choice.facts.contains(it)) {
                let rule = fact.as_rule().map(|rule| &rule.text);
                self.guessed.extend(reading.assumed.iter().map(|it| rule.unwrap_or(it).clone()));
            }
        }
        readings
    }

    /// Takes the story's promises, and whatever else in it fills a gap.
    fn read_story(&mut self) -> Vec<Told> {
        let (mut story, mut read) = (Vec::new(), 0);
        let texts = sentences(&self.statement.legend).into_iter();
        for (at, text) in texts.filter(|it| !self.statement.subtasks.contains(it)).enumerate() {
            let is_promise = promises::is_promise(&text);
            let mut told = Told { text, reading: Reading::default(), is_stated: false };
            // Of a long story, only the opening and the promises are read.
            if (at < MOST_SENTENCES || is_promise) && read < 2 * MOST_SENTENCES {
                read += 1;
                told.reading = self.read(&Sentence::apart(&told.text, &[]));
                let known = self.choice.facts.len();
                match is_promise && told.reading.is_whole {
                    true => told.is_stated = self.choice.take(&told.reading.facts),
                    false => self.choice.fill_gaps(&told.reading),
                }
                // A length in the story may be that of anything, unless the sentence says whose it is.
                let named = mentions(&told.text, self.choice.fields).into_iter();
                let named = Vec::from_iter(named.flat_map(|it| it.fields).map(|it| &it.name));
                for fact in &self.choice.facts[known..] {
                    let Fact::Bound(name, ..) = fact else { continue };
                    self.guessed.extend((!named.contains(&name)).then(|| name.clone()));
                }
            }
            story.push(told);
        }
        story
    }

    /// Gives the `open` names the bounds of the subtasks, or of other lines.
    fn borrow_bounds(&mut self, open: &[String], all: &[Sentence], readings: &[Reading]) {
        let (fields, subtasks) = (self.choice.fields, sentences(&self.statement.subtasks));
        let subtasks =
            subtasks.iter().take(MOST_SENTENCES).map(|it| self.read(&Sentence::apart(it, &[])));
        for fact in widest_bounds(&Vec::from_iter(subtasks)) {
            let Some((name, side, _)) = fact.as_bound() else { continue };
            if open.contains(name) && !self.choice.bounds(name, side) {
                self.guess(&[fact], "bounds that only the subtasks give");
            }
        }
        for field in open.iter().filter_map(|name| fields.get(name)) {
            for mut facts in borrow::candidates(field, fields, all, readings) {
                facts.retain(|fact| match fact {
                    Fact::Letters(..) => !self.choice.has_letters(&field.name),
                    _ => !self.choice.bounds(&field.name, Side::High),
                });
                self.guess(&facts, &field.name);
            }
        }
    }

    /// Takes the structures that the statement only suggests, where the samples bear them out.
    fn take_hints(
        &mut self,
        open: &[String],
        readings: &[Reading],
        story: &[Told],
        long_numbers: Vec<Fact>,
    ) {
        let fields = self.choice.fields;
        self.choice.take(&hints::text_lengths(self.statement, fields, &self.choice.written().open));
        self.take_hint(&hints::parent_tree(fields, readings).unwrap_or_default());
        self.guess(&hints::ends_from_zero(fields, open), "that the vertices are numbered from 0");
        let mut hinted = hints::structures(self.statement, fields, open);
        let has_tree = hinted.iter().any(|hint| hint.is(RuleKind::Tree));
        let of_story = story.iter().flat_map(|told| &told.reading.facts);
        hinted.extend(long_numbers);
        hinted.extend(of_story.filter(|fact| fact.is(RuleKind::Dag) && !has_tree).cloned());
        hinted.retain(|hint| !hints::is_implied(hint, readings, open));
        hinted.into_iter().for_each(|hint| self.take_hint(&[hint]));
    }

    /// The first fact is the structure, and the others go with it.
    fn take_hint(&mut self, facts: &[Fact]) {
        let Some(hint) = facts.first().filter(|it| !self.choice.facts.contains(it)) else { return };
        match hint.is(RuleKind::Tree) && hints::says(self.statement, "tree") {
            true => _ = self.choice.take(facts),
            false => self.guess(facts, &hint.to_string()),
        }
    }

    fn guess(&mut self, facts: &[Fact], what: &str) {
        self.guessed.extend(self.choice.take(facts).then(|| what.to_owned()));
    }

    /// Looks outside the input section for what may restrict the input.
    fn note_unstated_promises(&mut self, story: &[Told], lists_all: bool) {
        let is_doubtful = |text: &str| {
            promises::is_promise(text) || (!lists_all && promises::may_be_promise(text))
        };
        let stated = self.choice.stated_kinds();
        for Told { text, .. } in story.iter().filter(|told| !told.is_stated) {
            if is_doubtful(text) || promises::has_unstated_trait(text, &stated) {
                self.note_unread(text, "the story says this of the input");
            }
        }
        let [output, notes] =
            [&self.statement.output, &self.statement.notes].map(|it| sentences(it));
        let of_notes = notes.iter().filter(|it| promises::is_promise(it));
        for text in output.iter().filter(|it| is_doubtful(it)).chain(of_notes) {
            self.note_unread(text, "it sounds like a promise");
        }
    }

    fn note_unread(&mut self, text: &str, why: &str) {
        if promises::is_irrelevant(text) {
            trace!("passed over (it cannot restrict the input): {text}");
        } else {
            trace!("unread ({why}): {text}");
            self.unread.push(text.to_owned());
        }
    }

    /// Writes the format, with a comment for each doubt that no line of it carries.
    fn finish(self, is_layout_guessed: bool) -> Inferred {
        let Self { statement, choice, mut guessed, mut unread } = self;
        let FormatText { text: mut format, guessed: on_lines, .. } = choice.written();
        guessed.extend(on_lines.iter().cloned());
        guessed.extend(is_layout_guessed.then(|| "the layout of the lines".to_owned()));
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
        Inferred { format, unread, guessed }
    }
}

/// Where n is said to be the length of s, makes that a constraint, or if n is not in the input,
/// writes `|s|` for it.
fn name_lengths(mut texts: [&mut Vec<String>; 2], fields: &Fields) {
    let all = texts.each_ref().map(|sentences| sentences.join(" ")).join(" ");
    for found in PHRASES.captures("named-length", &all).take(MOST_SENTENCES) {
        let (text, length) = (&found["text"], &found["length"]);
        if fields.get(length).is_some()
            && fields.get(text).is_some_and(|it| it.is_text && it.length.is_none())
        {
            texts[1].push(format!("|{text}| = {length}"));
        }
        let is_to_change = fields.get(text).is_some() && fields.get(length).is_none();
        for sentence in texts.iter_mut().flat_map(|it| it.iter_mut()).filter(|_| is_to_change) {
            let measured = |word: &regex::Captures| {
                if word[0] == *length { format!("|{text}|") } else { word[0].to_owned() }
            };
            *sentence = regex::regex!(r"\|?\w+\|?").replace_all(sentence, measured).into();
        }
    }
}
