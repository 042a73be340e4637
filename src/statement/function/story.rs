//! What the story says of the arguments as it introduces them, and what it promises.

use regex::regex;

use super::claim::{Claim, Form};
use super::clauses::Reader;
use super::slots::Slots;
use super::spelling::Spelled;
use super::subject::Subject;
use crate::statement::document::MOST_SENTENCES;
use crate::statement::facts::{ConstraintKind, Fact};

pub struct Story {
    /// The phrases that introduce arguments, such as "a sorted array nums".
    pub phrases: Vec<String>,
    claims: Vec<Claim>,
    /// Each sentence, without the phrases that gave claims.
    left: Vec<Spelled>,
}

impl Story {
    /// Its claims are numbered from `first`.
    pub fn read(sentences: &[Spelled], reader: &Reader, first: usize) -> Self {
        let wording = reader.wording;
        let mut story = Self { phrases: Vec::new(), claims: Vec::new(), left: sentences.to_vec() };
        for (sentence, source) in story.left.iter_mut().zip(first..) {
            let mut claims = Vec::new();
            let whole = wording
                .has("promising", &sentence.text)
                .then(|| reader.sentence(&sentence.text, None));
            if let Some(whole) =
                whole.filter(|it| !it.is_empty() && it.iter().all(|it| it.form != Form::Prose))
            {
                (claims, sentence.text) = (whole, String::new());
            }
            let given = wording.captured("giving", &sentence.text).map(str::to_owned);
            let cut = wording.cut("phrase-break", given.as_deref().unwrap_or_default());
            for phrase in cut.lines().map(str::trim).filter(|it| !it.is_empty()) {
                story.phrases.push(phrase.to_owned());
                if let Some((read, own)) = read_phrase(phrase, reader) {
                    claims.extend(own);
                    sentence.text = sentence.text.replacen(read, " ", 1);
                }
            }
            // "Two lists of the same length, a and b" may say so of several phrases.
            if let Some(given) = given.filter(|it| wording.has("of-one-length", it)) {
                let mut subjects = Subject::all_in(&given, reader.parameters);
                subjects.retain(|it| it.is_list() || it.is_text());
                let deeper = usize::from(subjects.len() == 1);
                let lengths = Vec::from_iter(subjects.iter().filter_map(|it| it.length(deeper)));
                let text = if deeper == 1 {
                    format!("{} = width", lengths.concat())
                } else {
                    lengths.join(" = ")
                };
                claims.extend((!lengths.is_empty()).then(|| Claim::new(text, Form::Formula)));
            }
            story.claims.extend(claims.into_iter().map(|it| Claim { source, ..it }));
        }
        // Rows of text that are alike in every example are a grid's, if the story has one.
        let has_grid = sentences.iter().any(|it| wording.has("of-a-grid", &it.original));
        for rows in reader.parameters.iter().filter(|it| has_grid && it.has_even_rows_of_text()) {
            let claim = Claim::new(format!("|{}| = width", rows.values[0]), Form::Formula);
            story.claims.push(Claim { source: first, ..claim });
        }
        // So are the lengths of two lists, if the story has "of the same size" anywhere.
        let mut lists = reader.parameters.iter().filter(|it| !it.lengths.is_empty());
        if let (Some(a), Some(b), None) = (lists.next(), lists.next(), lists.next())
            && sentences.iter().any(|it| wording.has("of-one-length", &it.original))
        {
            let is_alike = |level: &usize| {
                (0..a.examples.len()).all(|at| a.lengths_at(at, *level) == b.lengths_at(at, *level))
            };
            let levels = (0..a.lengths.len().min(b.lengths.len())).take_while(is_alike);
            let texts = levels.map(|it| format!("{} = {}", a.lengths[it], b.lengths[it]));
            story
                .claims
                .extend(texts.map(|it| Claim { source: first, ..Claim::new(it, Form::Formula) }));
        }
        story
    }

    /// Its claims, without those that name a length which the constraints name too. A story may
    /// use the same letter for something else.
    pub fn claims_beside(&self, stated: &[Claim], slots: &Slots) -> Vec<Claim> {
        let is_named =
            |length: &str| stated.iter().any(|it| it.is_equality() && it.text.contains(length));
        let renames = |claim: &&Claim| {
            claim.as_equality().is_some_and(|(length, name)| {
                is_named(length) && !name.contains('|') && !slots.is_length(name)
            })
        };
        self.claims.iter().filter(|it| !renames(it)).take(MOST_SENTENCES).cloned().collect()
    }

    /// The sentences that may say more of the input than these facts do. `refused` tells by its
    /// number whether a sentence's claims are missing from them.
    pub fn unread(
        &self,
        reader: &Reader,
        facts: &[Fact],
        refused: &dyn Fn(usize) -> bool,
    ) -> Vec<String> {
        use ConstraintKind::*;
        let wording = reader.wording;
        let stated = [
            ("of-brackets", &[Balanced][..]),
            ("of-a-tree", &[Tree]),
            ("of-distinctness", &[Distinct, Increasing, Permutation]),
            ("of-counts", &[Count, For]),
            ("of-order", &[Sorted, Increasing, Nonincreasing, Decreasing]),
            ("of-no-cycle", &[Dag, Tree]),
            ("of-connection", &[Connected, Tree]),
            ("of-single-edges", &[Simple, Tree]),
        ];
        let stated = stated.map(|(set, kinds)| {
            kinds.iter().any(|&kind| facts.iter().any(|it| it.is(kind))).then_some(set)
        });
        let may_restrict = |at: usize, sentence: &Spelled| {
            let rest = stated
                .iter()
                .flatten()
                .fold(sentence.text.clone(), |it, set| wording.without(set, &it));
            let rest = wording.without("harmless-in-a-story", &rest);
            let given = wording.captured("giving", &rest);
            let is_emptied = rest != sentence.text
                && !regex!(r"[0-9]").is_match(&rest)
                && rest.split_whitespace().count() < 9;
            let is_of_input = given.is_some_and(|it| !Slots::within(it).is_empty())
                || wording.has("an-input", &sentence.original);
            refused(at)
                || (wording.has("promise", &rest) && !is_emptied)
                || (given.is_some_and(|it| wording.has("trait", it)) && is_of_input)
        };
        // Each of "the following properties" is a promise, whatever its words.
        let (mut unread, mut is_listed) = (Vec::new(), false);
        for (at, sentence) in self.left.iter().enumerate() {
            let has = |set| wording.has(set, &sentence.text);
            is_listed &= !has("asking") && !has("giving");
            if may_restrict(at, sentence) || (is_listed && !sentence.text.is_empty()) {
                unread.push(sentence.original.clone());
            }
            is_listed |= has("listing") && !has("asking");
        }
        unread
    }
}

/// The longest part of a phrase that can be read, with its claims. English tells what an argument
/// stands for after its name, and Korean before.
fn read_phrase<'p>(phrase: &'p str, reader: &Reader) -> Option<(&'p str, Vec<Claim>)> {
    let glosses = || reader.wording.set("gloss").captures_iter(phrase);
    let ends = Vec::from_iter(glosses().filter_map(|it| Some(it.name("after")?.start())));
    let starts = glosses().filter_map(|it| Some(it.name("before")?.end()));
    let parts =
        ends.iter().rev().map(|&end| &phrase[..end]).chain(starts.map(|start| &phrase[start..]));
    [phrase].into_iter().chain(parts).find_map(|part| {
        let is_argument = reader.wording.has("an-argument", part);
        let is_named = is_argument || !Slots::within(part).is_empty();
        let (claims, subjects) =
            reader.clause(part, &[]).filter(|_| is_named && !part.contains(['<', '=']))?;
        // "An m x n matrix" may be one that the story only imagines.
        let is_assumed = |it: &Subject| !part.contains(&it.terms[0]) && !it.is_list_of_lists();
        let is_sized = claims.iter().any(Claim::is_equality);
        (is_argument || !is_sized || !subjects.iter().any(is_assumed)).then_some((part, claims))
    })
}
