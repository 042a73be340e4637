//! What `labels.rs` finds by English nouns, found by the glosses of a Korean or Chinese statement:
//! "the number of towns N", and then "the numbers of two towns" or "town u".

use super::choice::{Choice, Suggested};
use super::labels::first_number;
use crate::statement::document::Statement;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::gloss::{Phrase, is_same_or_compound};
use crate::statement::layout::{Field, Topic};
use crate::value::Side;

pub fn all(statement: &Statement, choice: &Choice, topics: &[Topic]) -> Vec<Suggested> {
    let prose =
        [&statement.input, &statement.constraints, &statement.story].map(String::as_str).join("\n");
    let nouns_in = |set: &str, group: &str| {
        let found = PHRASES.captures(set, &prose);
        let pairs =
            found.filter_map(|it| Some((it[group].to_owned(), Phrase::of(&it["thing"])?.head)));
        Vec::from_iter(pairs.filter(|it| !PHRASES.is("generic", &it.1) && it.1.len() > 1))
    };
    let (counted, numbered) =
        (nouns_in("so-many-things", "count"), nouns_in("thing-by-number", "name"));
    let phrases = |field: &Field| {
        let own = topics.iter().flat_map(|it| it.names.iter().zip(&it.glosses));
        let glosses = own.filter(|it| *it.0 == field.name).flat_map(|it| it.1);
        Vec::from_iter(glosses.filter(|it| !it.is_doubtful).map(|it| &it.phrase))
    };
    let of_name = |pairs: &[(String, String)], field: &Field| {
        let own = pairs.iter().filter(|it| it.0 == field.name && !field.is_unnamed);
        Vec::from_iter(own.map(|it| it.1.clone()))
    };
    let counts = |count: &Field, thing: &str| {
        let mut things = of_name(&counted, count);
        things.extend(phrases(count).iter().filter_map(|it| Some(it.counted()?.to_owned())));
        things.iter().any(|it| is_same_or_compound(it, thing))
    };
    let count_of = |field: &Field| {
        let mut things = Vec::from_iter(of_name(&numbered, field).into_iter().map(|it| (it, true)));
        things.extend(phrases(field).iter().filter_map(|it| {
            match PHRASES.find("number-of-thing", &it.head) {
                Some(found) if found[1].is_empty() => Some((it.modifiers.last()?.clone(), true)),
                Some(found) => Some((found[1].to_owned(), true)),
                None => Some((it.head.clone(), false)),
            }
        }));
        let fits = |count: &&Field| {
            // Neither N heights nor the coordinates of "a point" are the numbers of those things.
            let is_the_thing = field.is_array
                || field.rows.as_ref().is_some_and(|it| it.name() == Some(&count.name));
            let is_it = |(thing, is_plain): &(String, bool)| {
                (*is_plain || !is_the_thing) && counts(count, thing)
            };
            field.seen.within.contains(&count.name) && things.iter().any(is_it)
        };
        let mut fitting = choice.fields.0.iter().filter(fits);
        // N-1 rows of two small numbers are the edges of a tree.
        let of_tree = || {
            let is_end = choice.fields.edge_ends()?.iter().any(|it| it.name == field.name);
            let is_tree =
                is_end && field.has_rows_of_a_tree() && PHRASES.has("tree", &statement.input);
            choice
                .fields
                .bounding_count(field)
                .filter(|_| is_tree && choice.bounds(&field.name, Side::High))
        };
        fitting.next().filter(|_| fitting.next().is_none()).or_else(of_tree)
    };
    let is_number = |it: &&Field| !it.is_text && !it.is_real() && !it.is_count && !it.is_parent;
    let labels =
        choice.fields.0.iter().filter(is_number).filter_map(|it| Some((it, count_of(it)?)));
    let labels = Vec::from_iter(labels);
    labels
        .iter()
        .filter_map(|&(field, count)| range(field, count, &labels, statement, choice))
        .collect()
}

fn range(
    field: &Field,
    count: &Field,
    labels: &[(&Field, &Field)],
    statement: &Statement,
    choice: &Choice,
) -> Option<Suggested> {
    let alike = || labels.iter().filter(|it| it.1.name == count.name).map(|it| it.0);
    let limit = |of: &Field| {
        let bounds = choice.facts.iter().filter_map(Fact::as_bound);
        bounds.filter(|it| *it.0 == of.name && it.1 == Side::High).find_map(|it| it.2.constant())
    };
    // The ends of a road are at most N even where the statement only repeats N's own limit.
    let is_loose = alike().filter(|it| it.line == field.line).count() == 2
        && limit(count).is_some()
        && limit(field) >= limit(count)
        && !choice.facts.iter().any(|it| {
            it.as_bound()
                .is_some_and(|it| *it.0 == field.name && it.2.names().contains(&count.name))
        });
    let is_chained = choice.facts.iter().any(
        |it| matches!(it.unscoped(), Fact::Chain { names, .. } if names.contains(&field.name)),
    );
    (!is_chained && (is_loose || !choice.bounds(&field.name, Side::High))).then_some(())?;
    let has_zero = alike().any(|it| it.seen.has("0"));
    let said = first_number(statement, count);
    let first = said.unwrap_or(i128::from(!has_zero));
    let is_reached = alike().any(|it| it.seen.reached.contains(&count.name));
    let sections = [&statement.input, &statement.constraints, &statement.story];
    let speaks_of_zero = sections.iter().any(|it| PHRASES.has("from-zero", it));
    let is_said = said.is_some() || has_zero || is_reached || !speaks_of_zero;
    let (name, last) = (field.name.clone(), Term::named(&count.name).plus(first - 1));
    let high = if is_loose { Fact::Bound } else { Fact::LooseBound };
    let facts = vec![
        high(name.clone(), Side::High, last),
        Fact::LooseBound(name, Side::Low, Term::Number(first)),
    ];
    Some(Suggested { facts, is_said })
}

/// A number that others go from 1 up to is at least 1.
pub fn least_counts(choice: &Choice) -> Vec<Suggested> {
    let bounds = || choice.facts.iter().filter_map(Fact::as_bound);
    let is_from_one = |name: &String| bounds().any(|it| it == (name, Side::Low, &Term::Number(1)));
    let tops =
        bounds().filter(|it| it.1 == Side::High && is_from_one(it.0)).filter_map(|it| it.2.name());
    let mut tops =
        Vec::from_iter(tops.filter(|it| choice.fields.get(it).is_some_and(Field::is_single)));
    tops.retain(|it| !choice.bounds(it, Side::Low) && choice.bounds(it, Side::High));
    tops.dedup();
    let least = |it: &str| vec![Fact::LooseBound(it.to_owned(), Side::Low, Term::Number(1))];
    tops.into_iter().map(|it| Suggested { facts: least(it), is_said: true }).collect()
}
