//! Puts back the subscripts and exponents that copying has flattened, as in `ai` and `109`.

use std::collections::BTreeSet;

use regex::{Captures, regex};

use super::Origin;
use crate::statement::lang::PHRASES;

/// The first `bounding` texts state bounds. Gives what had to be guessed in those.
pub fn restore(
    texts: &mut [&mut String],
    bounding: usize,
    origin: Origin,
    sampled: &str,
) -> Option<String> {
    let all = super::together(texts);
    let lists = lists(&all, origin);
    let powers = Powers::of(&all, origin, !lists.is_empty(), sampled);
    let firsts = regex!("([A-Za-z])1").captures_iter(&all);
    let numbered = BTreeSet::from_iter(firsts.map(|found| found.extract::<1>().1[0]));
    let mut guessed = BTreeSet::new();
    for (at, text) in texts.iter_mut().enumerate() {
        let mut guesses = BTreeSet::new();
        **text = powers.restored(&with_subscripts(text, &lists), at < bounding, &mut guesses);
        if origin == Origin::Symbols || (powers.are_surely_lost && origin != Origin::Scripted) {
            **text = with_squares(&with_sums(text), &numbered, &mut guesses);
        }
        guessed.extend(guesses.into_iter().filter(|_| at < bounding));
    }
    (!guessed.is_empty()).then(|| Vec::from_iter(guessed).join(", "))
}

/// The letters that have lost their subscripts.
fn lists(text: &str, origin: Origin) -> BTreeSet<&str> {
    let listed = regex!(
        r"(?-u:\b)([A-Za-z])(?:[012]|[1i],? ?[12]),? \.\.\.|[<=,] \|?([A-Za-z])(?:i|j|ij|i, ?j)\|? [<!]"
    );
    let mut lists =
        BTreeSet::from_iter(listed.captures_iter(text).map(|it| it.extract::<1>().1[0]));
    let is_flat = !text.contains('_') && (origin == Origin::Flat || !lists.is_empty());
    // Once it is known that subscripts were lost, any such word has lost one.
    let indexed = regex!(r"(?-u:\b)([A-Za-z])(?:i|j|1(?:,? [A-Za-z]1)*\n\s*\.\.\.)(?-u:\b)");
    let longer = regex!(r"<=? ([a-z]{2,3})i(?-u:\b)|(?-u:\b)([a-z]{2,3})i <").captures_iter(text);
    lists.extend(
        indexed
            .captures_iter(text)
            .chain(longer)
            .filter(|_| is_flat)
            .map(|it| it.extract::<1>().1[0]),
    );
    lists
}

fn with_subscripts(text: &str, lists: &BTreeSet<&str>) -> String {
    // The letters of a string stand side by side, as in `s1s2...sn`.
    let glued = regex!(r"(?-u:\b)([A-Za-z])((?:[0-9i],)?1)([A-Za-z](?:[0-9i],)?2)(?-u:\b)");
    let text = glued.replace_all(text, |found: &Captures| match found[3].starts_with(&found[1]) {
        true => format!("{}{} {}", &found[1], &found[2], &found[3]),
        false => found[0].to_owned(),
    });
    let text = regex!(r"(?-u:\b)([a-z]{2,3})i(?-u:\b)").replace_all(&text, |found: &Captures| {
        format!("{}{}i", &found[1], if lists.contains(&found[1]) { "_" } else { "" })
    });
    // In `bi,1 <= ci <= 9` the comma starts another chain.
    let chain =
        regex!(r"([A-Za-z][ij]),([0-9]+ +<=? +\|?[A-Za-z]{1,3}(?:, ?[A-Za-z]{1,3})*\|? +<)");
    let text = chain.replace_all(&text, "$1, $2");
    let flat = regex!(
        r"(\.\.\.,? ?(?:[<=+]+ ?)?|\n)?(?-u:\b)([A-Za-z])(i, j|(?:[ij]|[0-9]|[A-Z]),(?:[jk]|[0-9]+|[A-Za-z])(?-u:\b)|[0-9]*[A-Za-z](?:[-+]1)?|i[j0-9]|[a-z]{2}|[0-9]+)(?-u:\b)"
    );
    let restored = flat.replace_all(&text, |found: &Captures| {
        let (before, base) = (found.get(1).map_or("", |it| it.as_str()), &found[2]);
        let word = &found[0][before.len()..];
        let is_count = (before.starts_with('.')
            && (word.len() != 3 || !PHRASES.is("generic", word)))
            || found[3].starts_with(char::is_uppercase)
            || (["n", "m"].contains(&&found[3])
                && last_words(&text, found).ends_with(&format!("{base}1 to ")));
        // In `ai,k` the k is a name of its own, unless dots have led up to it.
        let (script, rest) = match found[3].split_once(',') {
            Some((first, second))
                if !is_count && second.trim() != "j" && second.parse::<u8>().is_err() =>
            {
                (first, &found[3][first.len()..])
            }
            _ => (&found[3], ""),
        };
        let is_index = regex!("^[ij]([-+]1|,.*|[j0-9])?$|^[0-9]{1,2}(,.*)?$").is_match(script);
        match lists.contains(base) && (is_index || is_count) {
            true if script.len() == 1 => format!("{before}{base}_{script}{rest}"),
            true => format!("{before}{base}_({script}){rest}"),
            false => found[0].to_owned(),
        }
    });
    restored.into()
}

/// Browsers differ in which of a sum's limits comes first.
fn with_sums(text: &str) -> String {
    let sum = regex!(r"sum (?:([A-Za-z])i ?= ?1|i ?= ?1([A-Za-z]))(\|?[A-Za-z])_?i(?-u:\b)");
    sum.replace_all(text, "sum_(i=1)^$1$2 ${3}_i").into()
}

/// A bound such as `n2` was a square or a half, unless its letter is `numbered` from 1.
fn with_squares(text: &str, numbered: &BTreeSet<&str>, guessed: &mut BTreeSet<String>) -> String {
    let bound = regex!(
        r"(<=? |, ?)(lfloor )?([A-Za-z]|[A-Za-z] ?\*? ?\([A-Za-z] ?[-+] ?1\))([23])(?-u:\b)"
    );
    let restored = bound.replace_all(text, |found: &Captures| {
        let (before, base, digit) = (&found[1], &found[3], &found[4]);
        let floor = found.get(2).map_or("", |it| it.as_str());
        if base.len() > 1 || !floor.is_empty() {
            return format!("{before}{floor}{base}/{digit}");
        } else if before.starts_with(',') || numbered.contains(base) {
            return found[0].to_owned();
        }
        guessed.insert(format!("{base}^{digit} and not {base}/{digit}"));
        format!("{before}{base}^{digit}")
    });
    restored.into()
}

/// What a text shows about its numbers that may be powers.
struct Powers {
    origin: Origin,
    has_real_powers: bool,
    are_surely_lost: bool,
}

/// A number that may be a power of ten or of two, and a 1 that is taken from it.
fn candidates(text: &str) -> impl Iterator<Item = Captures<'_>> {
    let power = regex!(
        r"(?-u:\b)(?:(10)([2-9]|1[0-9]|[1-9]0{2,6})|(2)(1[5-8]|2[0459]|3[0-2]|40|6[0-4]))(?-u:\b)( ?- ?1(?-u:\b))?"
    );
    power.captures_iter(text).filter(|found| leads_to_bound(last_words(text, found)))
}

/// The few words before a match.
fn last_words<'a>(text: &'a str, found: &Captures) -> &'a str {
    let before = &text[..found.get_match().start()];
    &before[before.char_indices().rev().take(24).last().map_or(0, |(at, _)| at)..]
}

/// Whether a number that follows this text may be a bound.
fn leads_to_bound(before: &str) -> bool {
    regex!(r"(\* ?|[<>=\[] ?-? ?|[0-9], ?|- ?|\.\.\. ?)$").is_match(before)
        || PHRASES.has("before-bound", before)
}

impl Powers {
    fn of(text: &str, origin: Origin, has_flat_lists: bool, sampled: &str) -> Self {
        let of_ten = Vec::from_iter(candidates(text).filter(|found| found.get(1).is_some()));
        let exponents = BTreeSet::from_iter(of_ten.iter().map(|found| &found[2]));
        let has_real_powers = regex!(r"[0-9A-Za-z]\^[-0-9(A-Za-z]").is_match(text);
        let has_factor = of_ten.iter().any(|it| last_words(text, it).trim_end().ends_with('*'));
        // A longer one may be a string of digits.
        let numbers = sampled.split_whitespace().filter(|it| it.len() < 11);
        let largest_sampled = numbers.filter_map(|it| it.parse().ok()).max().unwrap_or(0);
        // No number of the statement, as it stands, would let the samples be as large as they are.
        let mut numbers =
            regex!("[0-9]+").find_iter(text).filter_map(|it| it.as_str().parse().ok());
        let is_exceeded = numbers.all(|number: u128| number < largest_sampled);
        let is_telling = origin == Origin::Flat
            || has_flat_lists
            || is_exceeded
            || exponents.len() > 1
            || exponents.contains("18");
        Self {
            origin,
            has_real_powers,
            are_surely_lost: has_factor || (is_telling && !has_real_powers),
        }
    }

    fn restored(&self, text: &str, states_bounds: bool, guessed: &mut BTreeSet<String>) -> String {
        let (mut restored, mut from) = (String::new(), 0);
        let is_flat = self.are_surely_lost || !self.has_real_powers;
        for found in
            candidates(text).filter(|_| matches!(self.origin, Origin::Unknown | Origin::Flat))
        {
            let group = |at: usize| found.get(at).or(found.get(at + 2));
            let (Some(base), Some(exponent)) = (group(1), group(2)) else { continue };
            let (is_power, is_sure) = match (base.as_str(), exponent.as_str()) {
                ("2", _) if !is_flat || !(states_bounds || self.are_surely_lost) => continue,
                // Few bounds are "below 230" or "231 - 1", but some are "at most 230".
                ("2", _) => {
                    let is_strict = last_words(text, &found).trim_end().ends_with(['<', '-'])
                        || PHRASES.has("after-strict-bound", &text[exponent.end()..]);
                    let is_power = is_strict || found.get(5).is_some();
                    (is_power, is_power && self.are_surely_lost)
                }
                // 10100 and 102 are about as likely as the powers.
                (_, digits) if digits.len() > 2 || digits == "2" => match self.are_surely_lost {
                    true => (true, digits.len() > 3),
                    false => continue,
                },
                _ => (is_flat, self.are_surely_lost),
            };
            let [flat, raised] =
                ["", "^"].map(|sign| [base.as_str(), exponent.as_str()].join(sign));
            let (taken, other) = if is_power { (raised, flat) } else { (flat, raised) };
            guessed.extend((!is_sure).then(|| format!("{taken} and not {other}")));
            restored.extend([&text[from..base.start()], &taken]);
            from = exponent.end();
        }
        restored + &text[from..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statement::document::plain::plain;

    #[test]
    fn flattened_scripts_come_back_and_words_stay() {
        let mut text = plain("an array a1, a2, ..., an (1 <= ai <= 109)");
        assert_eq!(restore(&mut [&mut text], 1, Origin::Unknown, "5"), None);
        assert_eq!(text, "an array a_1, a_2, ..., a_n (1 <= a_i <= 10^9)");
    }
}
