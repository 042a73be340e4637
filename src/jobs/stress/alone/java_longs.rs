//! Gives a Java program `long` arithmetic where it may have meant that. An index must stay an `int`
//! there, so only some places change.

use regex::{Match, Regex, regex};

use crate::program::Syntax;

/// An `int` that starts at a constant and is added to becomes a `long`.
pub fn with_long_totals(source: &str) -> String {
    with_longs(source, regex!(r"(\w+)\s*(?:[-+*]=|=\s*(\w+)\s*[-+*])"))
}

/// The same for one that keeps the greatest or the least of some values, which may be totals.
pub fn with_long_extremes(source: &str) -> String {
    with_longs(source, regex!(r"(\w+)\s*=\s*Math\.(?:max|min)\b"))
}

/// Widens each declaration of `int`s that start at constants, if `change` changes one of them and
/// none is an index or an argument. The groups of `change` are the names that must be that one.
fn with_longs(source: &str, change: &Regex) -> String {
    let code = Syntax::Java.blanked(source);
    let declared = regex!(r"\b(int|var)\s+((?:\w+\s*=\s*(?:-?[0-9]+|Integer\.M\w+)\s*,?\s*)+);");
    let mut text = source.to_owned();
    for found in Vec::from_iter(declared.captures_iter(&code)).into_iter().rev() {
        let names = Vec::from_iter(found[2].split(',').filter_map(|it| it.split('=').next()));
        let is_name = |word: Match| names.iter().any(|name| name.trim() == word.as_str());
        let scope = rest_of_block(&code[found.get_match().end()..]);
        let has_name = |text: &str| regex!(r"\w+").find_iter(text).any(is_name);
        let is_changed =
            change.captures_iter(scope).any(|it| it.iter().skip(1).flatten().all(is_name));
        let is_index = regex!(r"\[[^\]]*\]").find_iter(scope).any(|it| has_name(it.as_str()));
        // A set of `Integer` would compile with a `Long`, and never contain it.
        let takes_any = regex!(r"^(?:if|while|for|min|max|abs|print|println|printf|append)$");
        let is_argument = regex!(r"(\w+)\s*\(").captures_iter(scope).any(|call| {
            let arguments = scope[call.get_match().end()..].split(['(', ')']).next();
            arguments.is_some_and(has_name) && !takes_any.is_match(&call[1])
        });
        if let Some(kind) = found.get(1).filter(|_| is_changed && !is_index && !is_argument) {
            text.replace_range(kind.range(), "long");
        }
    }
    text
}

/// A product or a shift that goes into a `long` is worked out as one.
pub fn with_long_products(source: &str) -> String {
    let code = Syntax::Java.blanked(source);
    let longs = regex!(r"\blong\b[\s\[\]]*(\w+)").captures_iter(&code);
    let longs = Vec::from_iter(longs.filter_map(|it| Some(it.get(1)?.as_str())));
    let assignment = regex!(r"(\w+)(?:\[[^=;]*\])?\s*[-+]?=([^=;{][^;{]*);");
    // It starts a term, and is no argument of a call.
    let product = regex!(r"(?:^|[-+])[\s(]*?((?:\w+(?:\[[^\]]*\])*|\([^()]*\))\s*(?:\*|<<))");
    let mut places = Vec::new();
    for found in assignment.captures_iter(&code).filter(|it| longs.contains(&&it[1])) {
        let Some(value) = found.get(2) else { continue };
        let starts = product.captures_iter(value.as_str()).filter_map(|it| it.get(1));
        let is_plain = |&at: &usize| !regex!(r"\w\s*\(|\[[^\]]*$").is_match(&value.as_str()[..at]);
        places.extend(starts.map(|it| it.start()).filter(is_plain).map(|at| value.start() + at));
    }
    let mut text = source.to_owned();
    places.into_iter().rev().for_each(|at| text.insert_str(at, "1L * "));
    text
}

fn rest_of_block(code: &str) -> &str {
    &code[..Syntax::block_end(code).unwrap_or(code.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_is_widened_and_an_index_is_not() {
        assert_eq!(
            with_long_totals(
                "{ var s = 0; int at = 0; int n = 5; s += a[at]; at += 2; } { n = n + 1; }"
            ),
            "{ long s = 0; int at = 0; int n = 5; s += a[at]; at += 2; } { n = n + 1; }"
        );
    }

    #[test]
    fn the_best_of_some_totals_is_widened_with_them() {
        let body = "sum += x; best = Math.max(best, sum);";
        assert_eq!(
            with_long_totals(&format!("int best = Integer.MIN_VALUE, sum = 0; {body}")),
            format!("long best = Integer.MIN_VALUE, sum = 0; {body}")
        );
        assert_eq!(
            with_long_extremes(&format!("int best = 0; {body}")),
            format!("long best = 0; {body}")
        );
    }

    #[test]
    fn a_key_stays_an_int() {
        let search = "int key = 3; while (seen.contains(key)) key += 3; System.out.println(key);";
        assert_eq!(with_long_totals(search), search);
    }

    #[test]
    fn only_products_that_go_into_a_long_are_widened() {
        assert_eq!(
            with_long_products(
                "long s = 1 << 40; s += a[i * 2] * b - (c + 1) * d; int k = n * n; s = f(n * 2);"
            ),
            "long s = 1L * 1 << 40; s += 1L * a[i * 2] * b - 1L * (c + 1) * d; int k = n * n; s = f(n * 2);"
        );
    }
}
