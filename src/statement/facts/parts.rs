//! Tries a sentence clause by clause, if it is not understood at once. Where one clause only
//! restates another or follows from it, understanding one of the two is enough.

use std::collections::HashMap;

use log::trace;

use super::explanation::only_allows;
use super::fact::Fact;
use super::pieces::read_in_pieces;
use super::reading::Reading;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Fields, Sentence};

/// How many parts of one sentence are tried.
const MOST_PARTS: usize = 24;

/// What is done to a sentence, or to a part of one, before it is read.
pub type Reword<'a> = &'a dyn Fn(&str) -> String;

/// Reads a sentence without trying its parts.
pub fn read_unsplit(sentence: &Sentence, fields: &Fields, reword: Reword) -> Reading {
    let (text, turns) = (&reword(sentence.text), sentence.turns.clone());
    read_in_pieces(&Sentence { text, turns, ..*sentence }, fields)
}

pub fn read_in_parts(sentence: &Sentence, fields: &Fields, reword: Reword) -> Reading {
    let unsplit = read_unsplit(sentence, fields, reword);
    if unsplit.is_whole || sentence.is_layout {
        return unsplit;
    }
    let bare = PHRASES.without("assuring", sentence.text);
    let bare = Vec::from_iter(bare.split_whitespace()).join(" ");
    let mut parts = Parts { sentence, fields, reword, known: HashMap::new() };
    parts.split(bare.trim_end_matches(['.', ';'])).unwrap_or(unsplit)
}

struct Parts<'a> {
    sentence: &'a Sentence<'a>,
    fields: &'a Fields,
    reword: Reword<'a>,
    known: HashMap<String, Option<Reading>>,
}

impl Parts<'_> {
    /// A part counts only if it gives facts, and has no word that may say more. A loose bound is
    /// not enough, since "the area is positive" gives one too.
    fn part(&mut self, text: &str) -> Option<Reading> {
        let text = text.trim_matches([' ', ',']);
        if !self.known.contains_key(text) && self.known.len() < MOST_PARTS {
            self.known.insert(text.to_owned(), None);
            let (own, turns) = (&format!("{text}."), self.sentence.turns.clone());
            let own = read_unsplit(
                &Sentence { text: own, turns, ..*self.sentence },
                self.fields,
                self.reword,
            );
            let is_read = own.is_whole
                && own.facts.iter().any(|it| !matches!(it, Fact::LooseBound(..)))
                && !(own.is_conditional || own.is_explanation || own.says_more)
                && !PHRASES.has("referring-back", text);
            let reading = if is_read { Some(own) } else { self.split(text) };
            self.known.insert(text.to_owned(), reading);
        }
        self.known.get(text)?.clone()
    }

    fn split(&mut self, text: &str) -> Option<Reading> {
        let bare = PHRASES.replaced("in-brackets", text, |found| {
            let is_kept = PHRASES.has("adding-to-it", &found[1]);
            if is_kept { found[0].to_owned() } else { String::new() }
        });
        let reading = (self.both(text).or_else(|| self.either(text)))
            .or_else(|| (bare != text).then(|| self.part(&bare))?)?;
        trace!("  understood in parts: {text}");
        Some(reading)
    }

    fn both(&mut self, text: &str) -> Option<Reading> {
        cuts("between-clauses", text).into_iter().find_map(|(first, second)| {
            let is_in_a_list = first.ends_with("...") || second.starts_with("...");
            (!is_in_a_list && !PHRASES.has("governing", first)).then_some(())?;
            // In "the graph is connected and has no loops", the second verb has the first's subject.
            let second = match PHRASES.before("finite-verb", second) {
                "" if PHRASES.has("subordinate", first) => return None,
                "" => format!("{}{second}", PHRASES.before("finite-verb", first)),
                _ if PHRASES.has("finite-verb", second) => second.to_owned(),
                _ => return None,
            };
            PHRASES.has("finite-verb", first).then_some(())?;
            let allows = |it: &str| only_allows(it) && !PHRASES.has("between-clauses", it);
            match (allows(first), allows(&second)) {
                (true, _) => self.part(&second),
                (_, true) => self.part(first),
                _ => {
                    let mut both = self.part(first)?;
                    both.add(self.part(&second)?);
                    Some(both)
                }
            }
        })
    }

    fn either(&mut self, text: &str) -> Option<Reading> {
        let is_one_clause = |it: &str| !PHRASES.has("further-clause", it);
        let restated = cuts("restating", text).into_iter().find_map(|(first, second)| {
            let of_first = is_one_clause(second).then(|| self.part(first)).flatten();
            of_first.or_else(|| (!first.contains(" and ")).then(|| self.part(second))?)
        });
        restated.or_else(|| {
            let (first, second) = *cuts("before-consequence", text).first()?;
            (is_one_clause(second) && !second.contains('<')).then(|| self.part(first))?
        })
    }
}

/// The two sides of each match of a set that stands outside all brackets.
fn cuts<'t>(set: &str, text: &'t str) -> Vec<(&'t str, &'t str)> {
    let sides = PHRASES.matches(set, text).map(|it| (&text[..it.start()], &text[it.end()..]));
    sides.filter(|(first, _)| first.matches('(').count() == first.matches(')').count()).collect()
}
