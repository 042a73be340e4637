//! Puts a format together, and keeps account of all that did not go into it.

use std::collections::BTreeSet;

use log::trace;

use super::choice::Choice;
use super::phases::Sources;
use super::solver::Solver;
use super::subtasks::Subtask;
use crate::diagnostic::Diagnostic;
use crate::statement::document::{MOST_SENTENCES, Sample, Statement, sentences};
use crate::statement::emit::FormatText;
use crate::statement::facts::settle_types;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Fields, Layout, Lines, Node, Sentence, split_lines};
use crate::text::clip;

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
    // The lines of the input, and what the samples show of each name on them.
    let lines: Vec<Lines> = samples.iter().map(|sample| split_lines(&sample.input)).collect();
    let mut layout = Layout::find(statement, samples, &lines)?;
    let parents = layout.number_parents();
    let mut fields = Fields::of(&layout.nodes, &lines);
    let has_cases = layout.has_cases(statement);
    for field in &mut fields.0 {
        field.is_parent = parents.as_ref() == Some(&field.name);
        field.is_in_a_case = has_cases && field.depth > 0;
    }

    // The sentences about the input, rewritten to use the layout's names.
    let mut listed = sentences(&statement.constraints);
    layout.rename(&mut listed, &fields);
    layout.flatten_subscripts(&fields);
    let lengths = name_lengths([&mut layout.prose, &mut listed], &fields);
    let topics = layout.topics();
    let of_list = listed.iter().map(|text| Sentence::outside_input(text, &topics));
    let all: Vec<Sentence> = layout.sentences(&topics).chain(of_list).collect();
    // How a sentence is read depends on which names are text, so that is settled first.
    let no_leading_zeros = settle_types(&mut fields, &all, &layout.fit.invented);
    let lists_all = !listed.is_empty() && layout.clauses.is_empty();
    let sources = Sources { all: &all, topics: &topics, lengths, no_leading_zeros, lists_all };

    // With no facts yet, the format must accept the samples already.
    let choice = Choice { nodes: &layout.nodes, fields: &fields, samples, facts: Vec::new() };
    for line in choice.check(&[])?.source.lines() {
        trace!("layout: {}", line.split(" : ").next().unwrap_or(line));
    }
    let mut solver = Solver::new(statement, choice, &layout.prose);
    let subtasks = solver.choose_facts(&sources);
    let is_directed = solver.is_directed;
    let inferred = solver.finish(&layout);
    let input = Input { nodes: layout.nodes, fields, has_cases, is_directed };
    Ok(Inferred { subtasks, input, ..inferred })
}

impl Solver<'_> {
    /// Writes the format, with a comment for each doubt that no line of it carries.
    fn finish(self, layout: &Layout) -> Inferred {
        let Self { statement, choice, mut guessed, mut unread, .. } = self;
        let FormatText { text: mut format, guessed: on_lines, .. } = choice.written();
        guessed.extend(on_lines.iter().cloned());
        // A doubtful layout is trusted if it let every sentence be read and every name be bounded.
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
