//! What a statement says only in passing, and the samples bear out: how things are numbered, which
//! letters a text has, and how long it is.

use std::collections::BTreeSet;

use super::choice::Choice;
use super::hints::says;
use crate::statement::document::Statement;
use crate::statement::facts::{Fact, in_class, mentions};
use crate::statement::formula::{Symbol, Term, tokens};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence};
use crate::value::Side;

/// More different characters than this are a class, and no list of which the statement has each.
const MOST_LISTED_LETTERS: usize = 6;
/// Fewer values may be 0 and 1 by chance.
const FEWEST_BITS: usize = 8;

/// Facts that stand or fall together.
pub struct Witnessed {
    pub facts: Vec<Fact>,
    /// Whether the statement says enough for them to be no guess.
    pub is_said: bool,
}

/// For the names that are still open, and for texts whose length may be fixed.
pub fn all(statement: &Statement, choice: &Choice, sentences: &[Sentence]) -> Vec<Witnessed> {
    let (fields, open) = (choice.fields, choice.written().open);
    let of_field = |field: &Field| match (field.is_text, open.contains(&field.name)) {
        (true, is_open) => {
            let letters =
                (is_open && !choice.has_letters(&field.name)).then(|| letters(field, statement));
            [length(field, statement, choice), letters.flatten()]
        }
        (false, true) => {
            let is_unbounded = !choice.bounds(&field.name, Side::High);
            let labels = || {
                is_unbounded.then_some(())?;
                place_in_grid(field, fields).or_else(|| labels(field, statement, fields, sentences))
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
fn length(field: &Field, statement: &Statement, choice: &Choice) -> Option<Witnessed> {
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
    Some(Witnessed { facts: facts.into(), is_said })
}

/// A text of a few letters, each of which the statement has by itself, as in "made of A and B".
fn letters(field: &Field, statement: &Statement) -> Option<Witnessed> {
    let seen = BTreeSet::from_iter(field.seen.tokens.iter().flat_map(|token| token.chars()));
    let is_bits = seen.iter().eq(&['0', '1']);
    if seen.iter().all(char::is_ascii_digit)
        && (field.is_numeral || seen.len() > 4)
        && PHRASES.has("of-digits", &statement.input)
    {
        return Some(Witnessed {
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
        .then(|| Witnessed { facts: facts.collect(), is_said: true })
}

/// Where sentences tell what each value of a name stands for, it has only those values.
fn explained_values(field: &Field, fields: &Fields, sentences: &[Sentence]) -> Option<Witnessed> {
    let is_about_it = |sentence: &&Sentence| {
        let mut named = mentions(sentence.text, fields).into_iter().flat_map(|it| it.fields);
        match named.find(|it| !it.is_count) {
            Some(first) => first.name == field.name,
            None => sentence.topic() == [&field.name],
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
    (values.len() > 1 && has_all).then(|| Witnessed {
        facts: vec![Fact::Choices(field.name.clone(), values)],
        is_said: true,
    })
}

/// A long list of nothing but 0 and 1, where the statement speaks of those.
fn bits(field: &Field, statement: &Statement) -> Option<Witnessed> {
    let Field { name, seen, .. } = field;
    let are_bits =
        seen.has("0") && seen.has("1") && seen.tokens.iter().all(|it| it == "0" || it == "1");
    let facts = vec![Fact::Choices(name.clone(), vec!["0".to_owned(), "1".to_owned()])];
    (are_bits && seen.tokens.len() >= FEWEST_BITS && says(statement, "of-bits"))
        .then_some(Witnessed { facts, is_said: true })
}

/// The row or the column of a cell, within the height and the width that the input starts with.
fn place_in_grid(field: &Field, fields: &Fields) -> Option<Witnessed> {
    let is_cell = |two: &&[Field]| {
        let names = format!("{} {}", two[0].name, two[1].name);
        two[0].line == two[1].line && PHRASES.is("names-of-a-cell", &names)
    };
    let mut cells = fields.0.windows(2).filter(is_cell);
    let (cell, at) =
        cells.find_map(|it| Some((it, it.iter().position(|it| it.name == field.name)?)))?;
    let first = fields.0.iter().position(|it| it.is_in_a_case).unwrap_or(0);
    let sizes = fields.0.get(first..first + 2).filter(|it| it[0].line == it[1].line)?;
    let fits = |(own, size): (&Field, &Field)| {
        own.seen.within.contains(&size.name) && own.rows != Some(Term::named(&size.name))
    };
    cell.iter().zip(sizes).all(fits).then_some(())?;
    let least = i128::from(cell.iter().all(|it| !it.seen.has("0")));
    let ends = [Term::Number(least), Term::named(&sizes[at].name).plus(least - 1)];
    let bound = |(side, term)| Fact::LooseBound(field.name.clone(), side, term);
    let is_said =
        least == 0 || cell.iter().zip(sizes).any(|it| it.0.seen.reached.contains(&it.1.name));
    Some(Witnessed { facts: Side::BOTH.into_iter().zip(ends).map(bound).collect(), is_said })
}

/// The number of a vertex or the like, which is from 1 to their count, or from 0.
fn labels(
    field: &Field,
    statement: &Statement,
    fields: &Fields,
    sentences: &[Sentence],
) -> Option<Witnessed> {
    let count = fields.bounding_count(field).filter(|_| !field.is_real())?;
    let is_label =
        |it: &&Field| fields.bounding_count(it).is_some_and(|own| own.name == count.name);
    let alike = || fields.0.iter().filter(is_label);
    field.seen.tokens.iter().all(|token| !token.starts_with('-')).then_some(())?;
    let sections = [&statement.input, &statement.constraints, &statement.story];
    let numbering = sections.iter().flat_map(|it| PHRASES.captures("numbering", it));
    let said = numbering
        .filter(|it| it["count"].eq_ignore_ascii_case(&count.name))
        .find_map(|it| it["first"].parse().ok());
    let is_reached = alike().any(|it| it.seen.reached.contains(&count.name));
    let has_zero = alike().any(|it| it.seen.has("0"));
    let first = said.or((has_zero != is_reached).then_some(i128::from(is_reached)))?;
    let is_end = fields
        .edge_ends()
        .is_some_and(|ends| ends.iter().any(|it| field.name.starts_with(&it.name)));
    let is_pair =
        !field.is_array && fields.0.iter().filter(|it| it.line == field.line).count() == 2;
    let names =
        Vec::from_iter(fields.0.iter().filter(|it| it.line == field.line).map(|it| &*it.name));
    // "The number of pupils N" counts what "the pupils v and w" are.
    let is_counted = || {
        let topics = || sentences.first().into_iter().flat_map(|it| it.topics);
        let mut roles = topics().flat_map(|it| it.names.iter().zip(&it.roles));
        let own = topics().filter(|it| it.names.contains(&field.name)).flat_map(|it| &it.nouns);
        let counted = roles.find(|(name, _)| **name == count.name);
        is_pair && counted.is_some_and(|(_, role)| own.into_iter().any(|it| role.contains(&it.1)))
    };
    let is_said = match said {
        _ if count.is_count && PHRASES.is("names-of-ends", &names.join(" ")) => true,
        Some(_) => is_end || is_pair || field.is_label,
        None if is_end || (is_pair && field.is_label) => says(statement, "graph") || is_counted(),
        None => false,
    };
    let ends = [Term::Number(first), Term::named(&count.name).plus(first - 1)];
    let facts = Side::BOTH
        .into_iter()
        .zip(ends)
        .map(|(side, term)| Fact::LooseBound(field.name.clone(), side, term));
    (is_said || (is_end && first == 0)).then(|| Witnessed { facts: facts.collect(), is_said })
}
