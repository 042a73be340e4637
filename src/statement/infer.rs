//! Puts a format together, and keeps account of all that did not go into it.

use super::choice::{Choice, widest_bounds};
use super::draft::Draft;
use super::fact::Fact;
use super::fields::{Field, Fields};
use super::hints::{ends_from_zero, hinted_structures, is_implied, parent_tree, says};
use super::layout::layout;
use super::mention::mentions;
use super::phrases::PHRASES;
use super::reading::{Reading, Sentence};
use super::sections::{MOST_SENTENCES, Sample, Statement, sentences};
use super::shape::{self, Lines};
use super::{borrow, kinds, promises, sentence};
use crate::diagnostic::Diagnostic;
use crate::text::clip;
use crate::value::Side;

/// Starts the comment that keeps a sentence which was not understood.
const UNREAD_MARK: &str = "# unread: ";
const LONGEST_COMMENT: usize = 400;

pub struct Inferred {
    pub format: String,
    pub unread: Vec<String>,
    /// Names whose bounds the statement does not give, and other things that were assumed.
    pub guessed: Vec<String>,
}

pub fn infer(statement: &Statement, samples: &[Sample]) -> Result<Inferred, Diagnostic> {
    let lines: Vec<Lines> = samples.iter().map(|sample| shape::lines(&sample.input)).collect();
    let mut layout = layout(statement, samples, &lines)?;
    let parents = layout.number_parents();
    let mut fields = Fields::of(&layout.nodes, &lines);
    fields.0.iter_mut().for_each(|field| field.is_parent = parents.as_ref() == Some(&field.name));
    let mut listed = sentences(&statement.constraints);
    layout.rename(&mut listed, &fields);
    name_lengths([&mut layout.prose, &mut listed], &fields);
    let topics = layout.topics();
    let of_lists = listed.iter().map(|text| Sentence::apart(text, &topics));
    let all: Vec<Sentence> = layout.sentences(&topics).chain(of_lists).collect();
    let long_numbers = kinds::settle(&mut fields, &all, &layout.fit.invented);
    let mut readings: Vec<Reading> =
        all.iter().take(MOST_SENTENCES).map(|it| sentence::read(it, &fields)).collect();
    readings.resize_with(all.len(), Reading::default);

    let empty = || Choice { nodes: &layout.nodes, fields: &fields, samples, facts: Vec::new() };
    empty().check(&[])?;
    if let Some((at, reading)) = second_reading(empty(), &all, &readings) {
        readings[at] = reading;
    }
    let mut choice = Choice { nodes: &layout.nodes, fields: &fields, samples, facts: Vec::new() };
    let mut guessed = statement.doubts.clone();
    let mut unread: Vec<String> = Vec::new();
    let is_whole = choice.take_all(&readings);
    for ((sentence, reading), is_whole) in all.iter().zip(&readings).zip(is_whole) {
        unread.extend((!is_whole).then(|| statement.as_written(sentence.text).to_owned()));
        let has_effect = reading.facts.iter().any(|fact| choice.facts.contains(&fact));
        guessed.extend(reading.assumed.iter().filter(|_| has_effect).cloned());
    }
    let mut legend = sentences(&statement.legend);
    legend.retain(|text| !statement.subtasks.contains(text));
    // Of a long story, only the opening and the promises are read.
    let (story, mut place) = (legend.clone(), 0..);
    legend.retain(|text| place.next() < Some(MOST_SENTENCES) || promises::is_promise(text));
    let read = |text: &String| sentence::read(&Sentence::apart(text, &[]), &fields);
    let of_legend: Vec<Reading> = legend.iter().take(2 * MOST_SENTENCES).map(read).collect();
    let mut stated: Vec<&String> = Vec::new();
    for (text, reading) in legend.iter().zip(&of_legend) {
        let is_promise = promises::is_promise(text);
        let known = choice.facts.len();
        let is_taken = choice.take_from_legend(reading, is_promise && reading.is_whole);
        // A length in the story may be that of anything, unless the sentence says whose it is.
        let named = || mentions(text, &fields).into_iter().flat_map(|mention| mention.fields);
        guessed.extend(choice.facts[known..].iter().filter_map(|fact| match fact {
            Fact::Bound(name, ..) if named().all(|field| field.name != *name) => Some(name.clone()),
            _ => None,
        }));
        stated.extend((is_promise && is_taken && reading.is_whole).then_some(text));
    }
    let of_subtasks = sentences(&statement.subtasks);
    let of_subtasks =
        widest_bounds(&Vec::from_iter(of_subtasks.iter().take(MOST_SENTENCES).map(read)));
    let open = Draft::write(&layout.nodes, &fields, &choice.facts).guessed;
    for fact in &of_subtasks {
        let Fact::LooseBound(name, side, _) = fact else { continue };
        if open.contains(name) && !choice.bounds(name, *side) && choice.take(&[fact]) {
            guessed.push("bounds that only the subtasks give".to_owned());
        }
    }
    let lent: Vec<(&Field, Vec<Vec<Fact>>)> = (open.iter().filter_map(|name| fields.get(name)))
        .map(|field| (field, borrow::candidates(field, &fields, &all, &readings)))
        .collect();
    for (field, candidates) in &lent {
        guessed.extend(choice.take_lent(field, candidates).then(|| field.name.clone()));
    }
    let unbounded = choice.unbounded();
    let in_story = borrow::range_in_story(&legend, &unbounded, &fields);
    if in_story.iter().any(|facts| choice.take(&Vec::from_iter(facts))) {
        guessed.extend(unbounded.iter().cloned());
    }
    let of_parents = parent_tree(&fields, &readings).unwrap_or_default();
    if let Some(tree @ Fact::Rule(text, ..)) = of_parents.first()
        && !choice.facts.contains(&tree)
        && choice.take(&Vec::from_iter(&of_parents))
    {
        guessed.extend((!says(statement, "tree")).then(|| text.clone()));
    }
    let from_zero = ends_from_zero(&fields, &open);
    if !from_zero.is_empty() && choice.take(&Vec::from_iter(&from_zero)) {
        guessed.push("that the vertices are numbered from 0".to_owned());
    }
    let mut hinted = hinted_structures(statement, &fields, &open);
    let is_acyclic =
        |fact: &&Fact| matches!(fact, Fact::Rule(text, ..) if text.starts_with("dag("));
    let may_have_cycles =
        hinted.iter().all(|it| !matches!(it, Fact::Rule(text, ..) if text.starts_with("tree(")));
    let of_story = of_legend.iter().flat_map(|reading| &reading.facts).filter(|_| may_have_cycles);
    hinted.extend(long_numbers);
    hinted.extend(of_story.filter(is_acyclic).cloned());
    for fact in hinted.iter().filter(|hint| !is_implied(hint, &readings, &open)) {
        if let (Fact::Rule(text, ..), true) =
            (fact, !choice.facts.contains(&fact) && choice.take(&[fact]))
        {
            let is_said = text.starts_with("tree") && says(statement, "tree");
            guessed.extend((!is_said).then(|| text.clone()));
        }
    }
    let implied = choice.implied_bounds();
    let facts: Vec<&Fact> = choice.facts.iter().copied().chain(&implied).collect();
    let draft = Draft::write(&layout.nodes, &fields, &facts);
    // Beside an input block, the list of constraints repeats all that only sounds like a promise.
    let lists_all = !listed.is_empty() && layout.clauses.is_empty();
    let is_doubtful = |text: &String| {
        promises::is_promise(text) || (!lists_all && promises::may_be_promise(text))
    };
    unread.extend(story.into_iter().filter(|text| {
        !stated.contains(&text)
            && (is_doubtful(text) || promises::has_unstated_trait(text, &draft.text))
    }));
    unread.extend(sentences(&statement.output).into_iter().filter(is_doubtful));
    unread
        .extend(sentences(&statement.notes).into_iter().filter(|text| promises::is_promise(text)));
    unread.retain(|text| !promises::is_irrelevant(text));
    guessed.extend(draft.guessed.iter().cloned());
    guessed.extend(layout.fit.is_doubtful.then(|| "the layout of the lines".to_owned()));
    guessed.extend(
        statement
            .text
            .is_empty()
            .then(|| "that there is no other promise, as there was no statement".to_owned()),
    );
    let mut seen = std::collections::BTreeSet::new();
    guessed.retain(|guess| seen.insert(guess.clone()));
    unread.retain(|sentence| seen.insert(sentence.clone()));
    let others = guessed
        .iter()
        .filter(|guess| !draft.guessed.contains(guess))
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(", ");
    let others = (!others.is_empty()).then(|| format!("# guessed: {others}\n")).into_iter();
    let comments = unread
        .iter()
        .take(MOST_SENTENCES)
        .map(|text| format!("{UNREAD_MARK}{}\n", clip(text, LONGEST_COMMENT)));
    let format = draft.text.clone() + &others.chain(comments).collect::<String>();
    Ok(Inferred { format, unread, guessed })
}

/// A bound that found no subject, or the wrong one, is likely to be that of the line which has none.
/// Gives the first sentence that reads better so, with its place.
fn second_reading<'a>(
    mut choice: Choice<'a>,
    sentences: &[Sentence],
    readings: &'a [Reading],
) -> Option<(usize, Reading)> {
    let is_whole = choice.take_all(readings);
    let unbounded = Some(choice.unbounded()).filter(|names| !names.is_empty())?;
    let failed = sentences.iter().enumerate().take(MOST_SENTENCES).filter(|&(at, _)| !is_whole[at]);
    let mut again = failed.map(|(at, sentence)| {
        (at, sentence::read(&Sentence { unbounded: &unbounded, ..sentence.clone() }, choice.fields))
    });
    again.find(|(_, reading)| {
        let fills = |fact: &Fact| {
            matches!(fact, Fact::Bound(name, Side::High, _) if reading.assumed.contains(name))
        };
        reading.facts.iter().any(fills)
            && !reading.is_conditional
            && choice.check(&Vec::from_iter(&reading.facts)).is_ok()
    })
}

/// Where n is said to be the length of s, makes that a constraint, or if n is not in the input,
/// writes `|s|` for it.
fn name_lengths(mut texts: [&mut Vec<String>; 2], fields: &Fields) {
    let all = texts.iter().map(|sentences| sentences.join(" ")).collect::<Vec<_>>().join(" ");
    let found = PHRASES.of("named-length").iter().flat_map(|pattern| pattern.captures_iter(&all));
    for found in found.take(MOST_SENTENCES) {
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
