//! What a statement says only in passing, and the samples bear out: which values a
//! number has, which words or letters a text has, and how long it is.

use std::collections::BTreeSet;

use super::choice::{Choice, Suggested};
use super::hints::says;
use super::labels;
use crate::statement::document::{self, MOST_SENTENCES, Statement};
use crate::statement::facts::{Fact, in_class, mentions};
use crate::statement::formula::{Symbol, Term, tokens};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence};
use crate::value::Side;

/// With more different characters than this, the statement is unlikely to list each one.
const MOST_LISTED_LETTERS: usize = 6;
/// Fewer values may be 0 and 1 by chance.
const FEWEST_BITS: usize = 8;

/// For the names that are still open, and for texts whose length may be fixed.
pub fn all(statement: &Statement, choice: &Choice, sentences: &[Sentence]) -> Vec<Suggested> {
    let (fields, open) = (choice.fields, choice.written().open);
    let of_field = |field: &Field| match (field.is_text, open.contains(&field.name)) {
        (true, is_open) => {
            let has_no_letters = is_open && !choice.has_letters(&field.name);
            let is_free = has_no_letters && !choice.bounds(&field.name, Side::High);
            if let Some(words) = is_free.then(|| quoted_words(field, statement)).flatten() {
                return [Some(words), None];
            }
            let letters = has_no_letters.then(|| letters(field, statement));
            [length(field, statement, choice), letters.flatten()]
        }
        (false, true) => {
            let is_unbounded = !choice.bounds(&field.name, Side::High);
            let labels = || {
                is_unbounded.then_some(())?;
                labels::range(field, statement, fields, sentences)
            };
            [
                explained_values(field, fields, sentences)
                    .or_else(|| bits(field, statement))
                    .or_else(labels),
                None,
            ]
        }
        (false, false) => [None, None],
    };
    fields.0.iter().flat_map(of_field).flatten().collect()
}

/// A text that is as long as some number in every sample, though no fact says so.
fn length(field: &Field, statement: &Statement, choice: &Choice) -> Option<Suggested> {
    let Field { name, seen, .. } = field;
    let has = |side: Side, term: &Term| {
        choice.facts.iter().any(|it| it.as_bound() == Some((name, side, term)))
    };
    let is_fixed = |fact: &Fact| {
        fact.as_bound().is_some_and(|(.., term)| Side::BOTH.iter().all(|&side| has(side, term)))
    };
    let is_long = seen
        .tokens
        .iter()
        .any(|token| token.len() > 2 || (token.len() > 1 && seen.tokens.len() > 1));
    (field.length.is_none() && is_long && !choice.facts.iter().any(is_fixed)).then_some(())?;
    let measures = Vec::from_iter(seen.lengths.iter().filter_map(|it| choice.fields.get(it)));
    let idle = Vec::from_iter(measures.iter().copied().filter(|it| !it.is_count));
    let (is_open, speaks_of_length) =
        (!choice.bounds(name, Side::High), PHRASES.has("length-of-text", &statement.input));
    let is_square = |Field { name, .. }: &Field| {
        let sizes = [" * ", "*", " x "].map(|by| format!("{name}{by}{name}"));
        let mut widths = PHRASES.captures("so-many-characters", &statement.input);
        widths.any(|it| it[1] == *name)
            || sizes
                .iter()
                .any(|size| statement.story.contains(size) || statement.input.contains(size))
    };
    let bounding = measures.iter().find(|it| has(Side::High, &Term::named(&it.name)));
    let (length, is_said) = match (bounding, &idle[..], &measures[..]) {
        (Some(&bound), ..) => (bound, speaks_of_length),
        // A number that counts nothing else is there to be the length.
        (_, &[only], _) if is_open || speaks_of_length => (only, true),
        (_, &[only], _) if seen.tokens.len() > 2 => (only, false),
        (.., &[only]) if is_open && (speaks_of_length || is_square(only)) => (only, true),
        _ => return None,
    };
    let facts = Side::BOTH.map(|side| Fact::Bound(name.clone(), side, Term::named(&length.name)));
    Some(Suggested { facts: facts.into(), is_said })
}

/// A text of a few letters, each of which the statement has by itself, as in "made of A and B".
fn letters(field: &Field, statement: &Statement) -> Option<Suggested> {
    let seen = BTreeSet::from_iter(field.seen.tokens.iter().flat_map(|token| token.chars()));
    let is_bits = seen.iter().eq(&['0', '1']);
    if seen.iter().all(char::is_ascii_digit)
        && (field.is_numeral || seen.len() > 4)
        && PHRASES.has("of-digits", &statement.input)
    {
        return Some(Suggested {
            facts: vec![Fact::Letters(field.name.clone(), "0-9".to_owned())],
            is_said: true,
        });
    }
    let are_plain =
        is_bits || seen.iter().all(|c| !c.is_ascii_digit() && !c.is_lowercase() && *c != ' ');
    ((2..=MOST_LISTED_LETTERS).contains(&seen.len()) && are_plain && !field.is_numeral)
        .then_some(())?;
    let lone = |section: &String| {
        let character = |symbol: Symbol| match symbol {
            Symbol::Word(word, script) if script.is_empty() => {
                Some((word.parse::<char>().ok()?, false))
            }
            Symbol::Number(word) | Symbol::Sign(word) => Some((word.parse().ok()?, false)),
            Symbol::Quoted(word) => Some((word.parse().ok()?, true)),
            Symbol::Word(..) => None,
        };
        Vec::from_iter(tokens(section).into_iter().filter_map(|token| character(token.symbol)))
    };
    let all = [&statement.input, &statement.constraints, &statement.story].map(lone).concat();
    // Signs such as brackets and stops are in every statement, so those must be quoted.
    let is_named = |c: &char| {
        all.iter()
            .any(|(own, is_quoted)| own == c && (*is_quoted || c.is_alphanumeric() || *c == '#'))
    };
    let has_others = all.iter().any(|(c, is_quoted)| *is_quoted && !seen.contains(c));
    let facts = seen.iter().map(|&c| Fact::Letters(field.name.clone(), in_class(c)));
    (seen.iter().all(is_named) && !has_others)
        .then(|| Suggested { facts: facts.collect(), is_said: true })
}

/// A text whose every sample is a word that the statement quotes is one of the words quoted with those.
fn quoted_words(field: &Field, statement: &Statement) -> Option<Suggested> {
    let Field { name, seen, .. } = field;
    (field.is_array || field.length.is_none()).then_some(())?;
    seen.tokens.iter().any(|it| it.len() > 1 && !it.contains(char::is_numeric)).then_some(())?;
    let quoted = |sentence: &String| {
        let word = |symbol| if let Symbol::Quoted(word) = symbol { Some(word) } else { None };
        Vec::from_iter(tokens(sentence).into_iter().filter_map(|it| word(it.symbol)))
    };
    let of_section = |(section, is_said): (&String, bool)| {
        let all = document::sentences(section);
        let general = all.iter().take(MOST_SENTENCES).filter(|it| !PHRASES.has("example", it));
        let lists = general.map(quoted).filter(|words| words.iter().any(|it| seen.has(it)));
        let words = BTreeSet::from_iter(lists.flatten());
        (words.len() > 1 && seen.tokens.iter().all(|it| words.contains(it))).then(|| Suggested {
            facts: vec![Fact::Choices(name.clone(), words.into_iter().collect())],
            is_said,
        })
    };
    [(&statement.input, true), (&statement.story, false)].into_iter().find_map(of_section)
}

/// Where sentences tell what each value of a name stands for, it has only those values.
fn explained_values(field: &Field, fields: &Fields, sentences: &[Sentence]) -> Option<Suggested> {
    let is_about_it = |sentence: &&Sentence| {
        let mut named = mentions(sentence.text, fields).into_iter().flat_map(|it| it.fields);
        match named.find(|it| !it.is_count) {
            Some(first) => first.name == field.name,
            None => sentence.topic().contains(&&*field.name),
        }
    };
    let own = sentences.iter().filter(|_| !field.is_count).filter(is_about_it);
    let number = |found: regex::Captures| {
        let word = found.iter().skip(1).flatten().next()?.as_str();
        PHRASES.number(word).or(word.parse().ok())
    };
    let values = BTreeSet::from_iter(
        own.flat_map(|it| PHRASES.captures("explained-value", it.text)).filter_map(number),
    );
    let values = Vec::from_iter(values.iter().map(i128::to_string));
    let has_all =
        !field.seen.tokens.is_empty() && field.seen.tokens.iter().all(|it| values.contains(it));
    (values.len() > 1 && has_all).then(|| Suggested {
        facts: vec![Fact::Choices(field.name.clone(), values)],
        is_said: true,
    })
}

/// A long list of nothing but 0 and 1, where the statement speaks of those.
fn bits(field: &Field, statement: &Statement) -> Option<Suggested> {
    let Field { name, seen, .. } = field;
    let are_bits =
        seen.has("0") && seen.has("1") && seen.tokens.iter().all(|it| it == "0" || it == "1");
    let facts = vec![Fact::Choices(name.clone(), vec!["0".to_owned(), "1".to_owned()])];
    (are_bits && seen.tokens.len() >= FEWEST_BITS && says(statement, "of-bits"))
        .then_some(Suggested { facts, is_said: true })
}
