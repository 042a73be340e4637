//! A value's domain as the format language writes it, with what no fact gives guessed from the
//! samples. Each function also gives whether it guessed.

use std::collections::BTreeSet;

use super::fact::Fact;
use super::fields::{Field, Fields};
use super::term::Term;

pub fn of_number(
    field: &Field,
    fields: &Fields,
    facts: &[&Fact],
    [low, high]: [Option<Term>; 2],
) -> (String, bool) {
    let stated_decimals = facts.iter().find_map(|fact| match fact {
        Fact::Decimals(name, places) if *name == field.name => Some(format!(" {places}")),
        _ => None,
    });
    let is_guess =
        low.is_none() || high.is_none() || (field.is_real() && stated_decimals.is_none());
    let values = || field.seen.tokens.iter().filter_map(|token| token.parse::<f64>().ok());
    let (least, size) = (
        values().fold(1.0, f64::min),
        values().fold(0.0, |size: f64, value| size.max(value.abs())),
    );
    let usual = if field.seen.tokens.is_empty() {
        1000.0
    } else {
        size.max(low.as_ref().and_then(|low| low.value(&|_| None)).unwrap_or(0) as f64)
    };
    let limit = (2..=18)
        .map(|power| 10i128.pow(power))
        .find(|&limit| limit as f64 >= usual)
        .unwrap_or(i64::MAX.into());
    let is_end = fields.edge_ends().is_some_and(|ends| {
        ends.iter().any(|end| field.name.starts_with(&end.name))
            && ends.iter().all(|end| !end.seen.within.is_empty())
    });
    let vertices = fields.0.iter().find(|other| {
        (is_end || field.is_label)
            && least >= 0.0
            && field.seen.within.contains(&other.name)
            && other.line < field.line
            && (other.depth < field.depth || (field.is_label && other.depth == field.depth))
            && Some(Term::named(&other.name)) != field.rows
    });
    let is_binary = field.is_array && field.depth > 0 && size == 1.0 && least == 0.0;
    let high = high
        .or(vertices.map(|count| Term::named(&count.name)))
        .unwrap_or(Term::Number(if is_binary { 1 } else { limit }));
    let low = low.unwrap_or(Term::Number(if least < 0.0 { -limit } else { least as i128 }));
    let places = || {
        field
            .seen
            .tokens
            .iter()
            .map(|token| token.split_once('.').map_or(0, |(_, places)| places.len()))
    };
    let decimals = match (places().min(), places().max()) {
        (Some(fewest), Some(most @ 1..)) if fewest == most => format!(" decimals {most}"),
        (_, Some(most @ 1..)) => format!(" decimals 0..{most}"),
        _ => String::new(),
    };
    (format!("{low}..{high}{}", stated_decimals.unwrap_or(decimals)), is_guess)
}

pub fn of_text(
    field: &Field,
    mut letters: String,
    [mut low, mut high]: [Option<Term>; 2],
) -> (String, bool) {
    let tokens = &field.seen.tokens;
    if let (Some(length), false) = (&field.length, field.is_array) {
        // Bounds on glued digits are bounds on each digit.
        if let (Some(Term::Number(low @ 0..=9)), Some(Term::Number(high @ 0..=9)), true) =
            (&low, &high, letters.is_empty())
        {
            letters = format!("{low}-{high}");
        }
        (low, high) = (Some(length.clone()), Some(length.clone()));
    }
    let is_letter = high.is_none()
        && !tokens.is_empty()
        && tokens.iter().all(|token| token.chars().count() == 1);
    let is_guess = letters.is_empty() || (high.is_none() && !is_letter);
    if letters.is_empty() {
        letters = if field.is_numeral { "0-9".to_owned() } else { seen_letters(tokens) };
    }
    if field.has_spaces && !letters.contains(' ') {
        letters.push(' ');
    }
    let measured = field
        .seen
        .lengths
        .iter()
        .map(|name| Term::named(name))
        .max_by_key(|length| Some(length) != field.rows.as_ref())
        .filter(|_| high.is_none() && !is_letter);
    let longest = tokens.iter().map(String::len).max().unwrap_or(0).max(100);
    let low = measured.clone().or(low).unwrap_or(Term::Number(1));
    let high =
        measured.or(high).unwrap_or(Term::Number(if is_letter { 1 } else { longest as i128 }));
    (
        if low == high {
            format!("[{letters}]{{{low}}}")
        } else {
            format!("[{letters}]{{{low},{high}}}")
        },
        is_guess,
    )
}

/// A few letters stand for themselves, and more for all of their kind.
fn seen_letters(tokens: &[String]) -> String {
    let mut seen: BTreeSet<char> = tokens.iter().flat_map(|token| token.chars()).collect();
    let mut letters = String::new();
    for (low, high) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        if seen.range(low..=high).count() > 3 || (tokens.is_empty() && low == 'a') {
            seen.retain(|c| !(low..=high).contains(c));
            letters += &format!("{low}-{high}");
        }
    }
    letters + &seen.into_iter().map(in_class).collect::<String>()
}

/// A character as it is written inside a class.
pub fn in_class(c: char) -> String {
    format!("{}{c}", if r"\[]^-&~".contains(c) { "\\" } else { "" })
}
