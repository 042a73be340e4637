//! An easy problem often gives its one range in the story, and to no name: "each player writes an
//! integer from 1 to 100 on a card".

use super::choice::{Choice, Suggested};
use crate::statement::document::Statement;
use crate::statement::facts::{Fact, read_sentence};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Sentence};
use crate::value::Side;

/// A limit that is more than so many times the samples' largest value may be that of something else.
const MOST_HEADROOM: i128 = 10;

/// If the story has just one range and just one line of numbers lacks one, the line gets it. Likewise,
/// the story's only class of letters goes to the texts that have none.
pub fn all(statement: &Statement, choice: &Choice) -> Vec<Suggested> {
    let open = choice.written().open;
    let open = || choice.fields.0.iter().filter(|it| open.contains(&it.name));
    let numbers =
        open().filter(|it| !it.is_text && !it.is_count && !choice.bounds(&it.name, Side::High));
    let numbers = Vec::from_iter(numbers);
    let is_one_line = numbers.iter().all(|it| it.line == numbers[0].line);
    let texts = Vec::from_iter(open().filter(|it| it.is_text && !choice.has_letters(&it.name)));
    let from_story = |set: &str, own: &[&Field]| {
        let mut phrases =
            Vec::from_iter(PHRASES.matches(set, &statement.story).map(|it| it.as_str()));
        phrases.dedup();
        let ([phrase], [_, ..]) = (&phrases[..], own) else { return None };
        let names = Vec::from_iter(own.iter().map(|it| &*it.name)).join(", ");
        let facts = read_sentence(
            &Sentence::outside_input(&format!("{names}: {phrase}"), &[]),
            choice.fields,
        )
        .facts;
        let values =
            own.iter().flat_map(|it| &it.seen.tokens).filter_map(|it| it.parse::<i128>().ok());
        let largest = values.map(i128::saturating_abs).max().unwrap_or(0);
        let limits = facts.iter().filter_map(Fact::as_bound).filter_map(|it| it.2.constant());
        let is_said = limits.max().is_none_or(|limit| limit / MOST_HEADROOM <= largest);
        (!facts.is_empty()).then_some(Suggested { facts, is_said })
    };
    let range = from_story("range-in-story", &numbers).filter(|_| is_one_line);
    range.into_iter().chain(from_story("letters-in-story", &texts)).collect()
}
