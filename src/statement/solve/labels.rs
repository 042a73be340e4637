//! Values that tell which one of some counted things is meant, and so have no bounds of their own.

use super::choice::Suggested;
use super::hints::says;
use crate::statement::document::Statement;
use crate::statement::facts::{Fact, mentions};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence};
use crate::value::Side;

pub fn range(
    field: &Field,
    statement: &Statement,
    fields: &Fields,
    sentences: &[Sentence],
) -> Option<Suggested> {
    place_in_grid(field, fields)
        .or_else(|| by_noun(field, statement, fields, sentences))
        .or_else(|| by_place(field, statement, fields, sentences))
}

/// In "a road between the towns a and b", a is at most the number that is said to count the towns.
fn by_noun(
    field: &Field,
    statement: &Statement,
    fields: &Fields,
    sentences: &[Sentence],
) -> Option<Suggested> {
    (!field.is_count && !field.is_real()).then_some(())?;
    let things = Vec::from_iter(sentences.iter().flat_map(|it| called(field, fields, it)));
    let is_thing = |noun: &str| things.iter().any(|it| have_same_stem(it, noun));
    let sections = [&statement.input, &statement.constraints, &statement.story];
    let counts_them = |count: &&Field| {
        let mut said = sections.iter().flat_map(|it| PHRASES.captures("count-of-a-noun", it));
        let topics = sentences.first().into_iter().flat_map(|it| it.topics);
        let mut roles = topics.flat_map(|it| it.names.iter().zip(&it.roles));
        said.any(|it| it["count"] == count.name && is_thing(&it["thing"]))
            || roles.any(|(name, role)| {
                *name == count.name && role.len() == 1 && role.iter().all(|it| is_thing(it))
            })
    };
    let counts = field.seen.within.iter().filter_map(|name| fields.get(name)).filter(counts_them);
    let [count] = Vec::from_iter(counts)[..] else { return None };
    let first = first_number(statement, count);
    Some(Suggested {
        facts: numbered(field, count, first.unwrap_or(i128::from(!field.seen.has("0")))),
        is_said: first.is_some() || field.seen.reached.contains(&count.name),
    })
}

/// The nouns that a sentence calls a value by: the one before its name, or what it says its line lists.
fn called(field: &Field, fields: &Fields, sentence: &Sentence) -> Vec<String> {
    let own = mentions(sentence.text, fields).into_iter();
    let own = own.filter(|it| it.fields.iter().any(|it| it.name == field.name));
    let before = own.filter_map(|it| PHRASES.find("noun-before", &sentence.text[..it.span.start]));
    let is_whole_line = matches!(sentence.topic()[..], [only] if only == field.name)
        || (sentence.topic().len() == 2 && sentence.topic().contains(&&*field.name));
    let listed = PHRASES.captures("listed-things", sentence.text).filter(|_| is_whole_line);
    // In "n integers a_1, …, a_n", a is one of the integers, and not the number of one.
    let nouns = before.chain(listed).map(|it| it["thing"].to_lowercase());
    nouns.filter(|it| !PHRASES.is("noun-of-a-value", it)).collect()
}

/// Whether two words differ at most in their endings, as "city" and "cities" do.
fn have_same_stem(one: &str, other: &str) -> bool {
    let stem = |word: &str| PHRASES.without("noun-ending", &word.to_lowercase()).trim().to_owned();
    stem(one) == stem(other)
}

/// The number of the first of the things that `count` counts, if the statement gives it.
pub(super) fn first_number(statement: &Statement, count: &Field) -> Option<i128> {
    let sections = [&statement.input, &statement.constraints, &statement.story];
    let numbering = sections.iter().flat_map(|it| PHRASES.captures("numbering", it));
    numbering
        .filter(|it| it["count"].eq_ignore_ascii_case(&count.name))
        .find_map(|it| it["first"].parse().ok())
}

fn numbered(field: &Field, count: &Field, first: i128) -> Vec<Fact> {
    let ends = [Term::Number(first), Term::named(&count.name).plus(first - 1)];
    let bound = |(side, term)| Fact::LooseBound(field.name.clone(), side, term);
    Side::BOTH.into_iter().zip(ends).map(bound).collect()
}

/// The row or the column of a cell, within the height and the width that the input starts with.
fn place_in_grid(field: &Field, fields: &Fields) -> Option<Suggested> {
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
    let is_said =
        least == 0 || cell.iter().zip(sizes).any(|it| it.0.seen.reached.contains(&it.1.name));
    Some(Suggested { facts: numbered(field, &sizes[at], least), is_said })
}

/// The number of a vertex or the like, which is from 1 to their count, or from 0.
fn by_place(
    field: &Field,
    statement: &Statement,
    fields: &Fields,
    sentences: &[Sentence],
) -> Option<Suggested> {
    let count = fields.bounding_count(field).filter(|_| !field.is_real())?;
    let is_label =
        |it: &&Field| fields.bounding_count(it).is_some_and(|own| own.name == count.name);
    let alike = || fields.0.iter().filter(is_label);
    field.seen.tokens.iter().all(|token| !token.starts_with('-')).then_some(())?;
    let said = first_number(statement, count);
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
    (is_said || (is_end && first == 0))
        .then(|| Suggested { facts: numbered(field, count, first), is_said })
}
