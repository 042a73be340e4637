//! A value's domain as the format language writes it, with what no fact gives guessed from the
//! samples. Each function also gives whether it guessed.

use std::collections::BTreeSet;

use regex::Regex;

use crate::statement::facts::{Decimals, Fact, in_class};
use crate::statement::formula::Term;
use crate::statement::layout::{Field, Fields};

const TIMES: [&str; 2] =
    ["([01][0-9]|2[0-3]):[0-5][0-9]", "([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]"];

pub fn of_number(
    field: &Field,
    fields: &Fields,
    facts: &[Fact],
    [low, high]: [Option<Term>; 2],
) -> (String, bool) {
    let stated_decimals = facts.iter().filter_map(|fact| match fact {
        Fact::Decimals(name, places) if *name == field.name => Some(places),
        _ => None,
    });
    // A statement may say both "at most three decimals" and "with three decimals". The exact count wins.
    let stated_decimals = stated_decimals.min_by_key(|it| matches!(it, Decimals::Between(..)));
    // A count with no lower bound starts at 1, and that is no guess. The exception is the number of
    // edges, as in `N M`, which may well be 0.
    let starts_line =
        fields.0.iter().find(|it| it.line == field.line).is_some_and(|it| it.name == field.name);
    let counts_edges = fields.edge_ends().is_some_and(|[end, _]| {
        end.rows == Some(Term::named(&field.name))
            && fields.0.iter().all(|it| !it.is_array || it.line > end.line)
    });
    let lacks_low = low.is_none() && !(field.is_count && (starts_line || !counts_edges));
    let is_guess = lacks_low || high.is_none() || (field.is_real() && stated_decimals.is_none());
    let values = || field.seen.tokens.iter().filter_map(|token| token.parse::<f64>().ok());
    let least = values().fold(1.0, f64::min);
    let size = values().map(f64::abs).fold(0.0, f64::max);
    let stated_low = low.as_ref().and_then(Term::constant).unwrap_or(0) as f64;
    let usual = if field.seen.tokens.is_empty() { 1000.0 } else { size.max(stated_low) };
    let mut powers = (2..=18).map(|power| 10i128.pow(power));
    let limit = powers.find(|&limit| limit as f64 >= usual).unwrap_or(i64::MAX.into());
    // A list whose sample values stay within a count may hold indices. Guess that it does, since
    // too narrow a range is safer than too wide a one.
    let is_long_list = field.is_array && field.seen.tokens.len() > 3 && size > 1.0;
    let is_count = |it: &&Field| it.is_count && it.depth == field.depth && is_long_list;
    let count = field.seen.within.iter().filter_map(|name| fields.get(name)).find(is_count);
    let vertices = fields.bounding_count(field).or(count).filter(|_| least >= 0.0);
    let is_binary = field.is_array && field.depth > 0 && size == 1.0 && least == 0.0;
    let high = high.or(vertices.map(|it| Term::named(&it.name)));
    let high = high.unwrap_or(Term::Number(if is_binary { 1 } else { limit }));
    let low = low.unwrap_or(Term::Number(if least < 0.0 { -limit } else { least as i128 }));
    let places_of = |token: &String| token.split_once('.').map_or(0, |(_, places)| places.len());
    let places = || field.seen.tokens.iter().map(places_of);
    let seen_decimals = match (places().min(), places().max()) {
        (Some(fewest), Some(most @ 1..)) if fewest == most => {
            Some(Decimals::Exactly(most.to_string()))
        }
        (_, Some(most @ 1..)) => Some(Decimals::Between("0".to_owned(), most.to_string())),
        _ => None,
    };
    match stated_decimals.or(seen_decimals.as_ref()) {
        Some(decimals) => (format!("{low}..{high} {decimals}"), is_guess),
        None => (format!("{low}..{high}"), is_guess),
    }
}

pub fn of_text(
    field: &Field,
    mut letters: String,
    [mut low, mut high]: [Option<Term>; 2],
) -> (String, bool) {
    let tokens = &field.seen.tokens;
    let is_time = |pattern: &&str| {
        let whole = Regex::new(&format!("^{pattern}$")).expect("it is constant");
        !tokens.is_empty() && tokens.iter().all(|token| whole.is_match(token))
    };
    let has_colon = tokens.first().is_some_and(|token| token.contains(':'));
    if let Some(time) = TIMES.into_iter().filter(|_| has_colon).find(is_time) {
        return (format!("/{time}/"), true);
    }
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
    // Where the letters are stated, a space joins them only if a sample has one.
    let has_spaces =
        field.has_spaces && (letters.is_empty() || tokens.iter().any(|it| it.contains(' ')));
    if letters.is_empty() {
        letters = if field.is_numeral { "0-9".to_owned() } else { seen_letters(tokens) };
    }
    if has_spaces && !letters.contains(' ') {
        letters.push(' ');
    }
    let lengths = field.seen.lengths.iter().map(|name| Term::named(name));
    let measured = lengths.max_by_key(|length| Some(length) != field.rows.as_ref());
    let measured = measured.filter(|_| high.is_none() && !is_letter);
    let longest = tokens.iter().map(String::len).max().unwrap_or(0).max(100);
    let low = measured.clone().or(low).unwrap_or(Term::Number(1));
    let high =
        measured.or(high).unwrap_or(Term::Number(if is_letter { 1 } else { longest as i128 }));
    let lengths = if low == high { low.to_string() } else { format!("{low},{high}") };
    (format!("[{letters}]{{{lengths}}}"), is_guess)
}

/// The samples' characters as a class. More than three from `a-z`, `A-Z` or `0-9` become that range.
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
