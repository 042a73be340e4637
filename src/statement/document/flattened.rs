//! Puts back the subscripts and exponents that copying has flattened, as in `ai` and `109`.

use std::collections::BTreeSet;

use regex::{Captures, regex};

use crate::statement::lang::PHRASES;

/// Gives what had to be guessed.
pub fn restore(texts: &mut [&mut String]) -> Option<String> {
    let all = texts.iter().map(|text| text.as_str()).collect::<Vec<_>>().join("\n");
    let listed = regex!(r"(?-u:\b)([A-Za-z])[12],? \.\.\.|[<=,] \|?([A-Za-z])(?:i|j|ij)\|? [<!]");
    let bases = BTreeSet::from_iter(listed.captures_iter(&all).map(|it| it.extract::<1>().1[0]));
    let power =
        regex!(r"(?-u:\b)(10[3-9]|101[0-8]|21[5-8]|22[09]|23[0-2]|26[0-4])(?-u:\b)((?: ?- ?1)?)");
    let powers = power.captures_iter(&all).filter_map(|found| found.get(1));
    let of_ten = powers.filter(|it| it.as_str().starts_with('1'));
    let powers = Vec::from_iter(of_ten.filter(|it| leads_to_bound(&all[..it.start()])));
    let exponents: BTreeSet<&str> = powers.iter().map(|it| &it.as_str()[2..]).collect();
    // The exponents were surely lost if the text has `2*105` or `1018`, several such numbers, or a
    // flattened subscript such as `ai`.
    let has_real_powers = all.contains('^');
    let is_surely_flat = powers.iter().any(|it| all[..it.start()].trim_end().ends_with('*'))
        || (!has_real_powers
            && (!bases.is_empty() || exponents.len() > 1 || exponents.contains("18")));
    let is_flat = is_surely_flat || !has_real_powers;
    let mut guessed = BTreeSet::new();
    for (at, text) in texts.iter_mut().enumerate() {
        // The story comes last, and its numbers are as a rule examples.
        let states_bounds = at < 2;
        let scripted = with_subscripts(text, &bases);
        let restored = power.replace_all(&scripted, |found: &Captures| {
            let before = &scripted[..found.get_match().start()];
            let (base, exponent) = found[1].split_at(if found[1].starts_with('1') { 2 } else { 1 });
            if !leads_to_bound(before) || (base == "2" && (has_real_powers || !states_bounds)) {
                return found[0].to_owned();
            }
            // `230` may really be 230, but in `< 230` or `230 - 1` it is 2^30.
            let is_strict = before.trim_end().ends_with(['<', '-']) || !found[2].is_empty();
            let is_power = if base == "2" { is_strict } else { is_flat };
            let (taken, other) = if is_power { ("^", "") } else { ("", "^") };
            if states_bounds && !(is_power && is_surely_flat) {
                guessed.insert(format!("{base}{taken}{exponent} and not {base}{other}{exponent}"));
            }
            format!("{base}{taken}{exponent}{}", &found[2])
        });
        // Two copies of a formula run together where the first ends in a number, as in `1051 <= n`.
        if states_bounds && regex!(r"<=? [-0-9*^]+[01] <=? [A-Za-z]").is_match(&restored) {
            guessed.insert("the bounds of formulas that were pasted twice".to_owned());
        }
        **text = restored.into();
    }
    (!guessed.is_empty()).then(|| Vec::from_iter(guessed).join(", "))
}

/// Whether a number that follows this text may be a bound.
fn leads_to_bound(before: &str) -> bool {
    regex!(r"(\* ?|[<>=\[] ?-? ?|[0-9], ?|-)$").is_match(before)
        || PHRASES.has("before-bound", before)
}

fn with_subscripts(text: &str, bases: &BTreeSet<&str>) -> String {
    let flat = regex!(
        r"(\.\.\.,? ?(?:[<=+]+ )?|\n)?(?-u:\b)([A-Za-z])([0-9]*[A-Za-z](?:[-+]1)?|ij|[0-9]+)(?-u:\b)"
    );
    let restored = flat.replace_all(text, |found: &Captures| {
        let (before, base, script) =
            (found.get(1).map_or("", |it| it.as_str()), &found[2], &found[3]);
        let is_index = ["i", "j", "ij"].contains(&script) || script.parse::<u8>().is_ok();
        let is_count = before.starts_with('.') || script.starts_with(char::is_uppercase);
        match bases.contains(base) && (is_index || is_count) {
            true => format!("{before}{base}_({script})"),
            false => found[0].to_owned(),
        }
    });
    restored.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statement::document::plain::plain;

    #[test]
    fn flattened_scripts_come_back_and_words_stay() {
        let mut text = plain("an array a1, a2, ..., an (1 <= ai <= 109)");
        assert_eq!(restore(&mut [&mut text]), None);
        assert_eq!(text, "an array a_(1), a_(2), ..., a_(n) (1 <= a_(i) <= 10^9)");
    }
}
