//! Tells the names of values from the words of the prose around them.

use std::collections::BTreeSet;

use regex::regex;

use crate::statement::formula::{Symbol, Term, Token, tokens};
use crate::statement::lang::PHRASES;

/// Whether "a" or "I" is a word of the prose, going by what comes `after` it.
pub fn is_article(word: &str, after: &str) -> bool {
    let next = after.strip_prefix(' ').unwrap_or("");
    word.len() == 1
        && PHRASES.has("one-letter-word", &format!("{word}{after}"))
        && !PHRASES.has("after-name", next)
}

/// Whether a word is a name, going by its looks and by what follows it.
pub fn is_name(text: &str, token: &Token, bounded: &BTreeSet<String>) -> bool {
    let Symbol::Word(word, script) = &token.symbol else { return false };
    let (before, after) = (&text[..token.span.start], &text[token.span.end..]);
    let is_ordinal = PHRASES.has("after-ordinal", after);
    let is_part = PHRASES.has("after-shape", after)
        || before.ends_with(|c: char| c.is_ascii_digit() || "'.–".contains(c))
        || (matches!(&**word, "a" | "A") && regex!(r"^ ?(?:[-–~]|\.\.\.) ?[zZF]").is_match(after))
        || regex!(r"^[zZF]$").is_match(word)
            && regex!(r"(?-u:\b)[aA] ?(?:[-~]|\.\.\.) ?$").is_match(before)
        || regex!(r"^\.[a-z]\.").is_match(after);
    let looks_so = regex!("^[A-Za-z][0-9]?$").is_match(word)
        || (word.len() > 1 && bounded.contains(word))
        || word
            .strip_suffix('i')
            .is_some_and(|it| it.len() == 1 && bounded.contains(&format!("{it}_i")))
        || is_coordinate(word, text)
        || (regex!("^([a-z].|.[a-z])$").is_match(word) && PHRASES.has("other-script", text));
    !script.is_empty() || (looks_so && !is_article(word, after) && !is_ordinal && !is_part)
}

/// Whether a word is one of a pair such as `sx, sy`.
fn is_coordinate(word: &str, text: &str) -> bool {
    let Some(point) = word.strip_suffix(['x', 'y']).filter(|it| it.len() == 1) else {
        return false;
    };
    [", ", " ", " and ", ", and "]
        .iter()
        .any(|joint| text.contains(&format!("{point}x{joint}{point}y")))
}

/// Whether an `i` or a `j` only counts, going by its piece of `text` and all the `prose` of its line.
pub fn is_index(text: &str, token: &Token, prose: &str) -> bool {
    let name = &text[token.span.clone()];
    let is_listed = PHRASES.has("listed-indices", text);
    let mut uses = regex!(r"(?-u:\b)[ij]").find_iter(prose);
    let is_ordinal = uses.any(|it| PHRASES.has("after-ordinal", &prose[it.end()..]));
    let is_script = !PHRASES.has("declared-indices", text)
        && ["_", "(", ","].iter().any(|before| text.contains(&format!("{before}{name}")));
    // "Line i+1 describes row i" has no value of that name.
    let is_ordinal = is_ordinal || PHRASES.has("before-index", &text[..token.span.start]);
    ["i", "j"].contains(&name) && (is_script || (is_ordinal && !is_listed))
}

/// Whether a subscript makes another name, and is no index.
pub fn is_own_script(
    name: &str,
    script: &str,
    tokens: &[Token],
    bounded: &BTreeSet<String>,
) -> bool {
    let is_letter = |script: &str| regex!("^[a-hlo-zA-LO-Z]$").is_match(script);
    let has_sibling = tokens.iter().any(|token| {
        matches!(&token.symbol, Symbol::Word(word, other) if word == name && other != script && is_letter(other))
    });
    // Beside `d_s`, even `d_m` is a name.
    let is_sibling = |other: &String| {
        other.split_once('_').is_some_and(|(word, other)| {
            let is_no_index = |script: &str| is_letter(script) || script == "m";
            word == name && other != script && is_no_index(other) && is_no_index(script)
        })
    };
    let is_bounded_apart = bounded.contains(name) && bounded.contains(&format!("{name}_{script}"));
    (is_letter(script) && has_sibling)
        || bounded.iter().any(is_sibling)
        || ((script == "i" || is_letter(script)) && is_bounded_apart)
        || regex!("^[a-z]{3,}$").is_match(script)
}

/// The earlier name that a count means, which statements now and then write in the other case.
pub fn known_as(name: &str, script: &str, known: &BTreeSet<String>) -> Term {
    let spellings =
        [format!("{name}{script}"), name.to_owned(), name.to_uppercase(), name.to_lowercase()];
    let factors =
        name.split_at_checked(1).filter(|(a, b)| known.contains(*a) && known.contains(*b));
    match (spellings.iter().find(|it| known.contains(*it)), factors) {
        (None, Some((first, second))) => Term::named(first).with('*', Term::named(second)),
        (spelling, _) => Term::named(spelling.map_or(name, String::as_str)),
    }
}

/// `N_1` is a name of its own, and any other subscript an index.
pub fn numbered(name: &str, script: &str) -> String {
    format!("{name}{}", if script.parse::<u8>().is_ok() { script } else { "" })
}

/// The names that stand in the middle of a comparison. Only that tells a longer name from a word.
pub fn bounded_in_order(text: &str) -> Vec<String> {
    let compared = regex!(r"[<=] ([A-Za-z]+(?:_[A-Za-z])?(?:, ?[A-Za-z]+(?:_[A-Za-z])?)*) <");
    // In `a < b < c` one sign serves two names.
    let text = text.replace(" < ", " < = ").replace(" <= ", " <= = ");
    let lists = compared.captures_iter(&text).map(|found| found.extract::<1>().1[0]);
    lists.flat_map(|list| list.split(',')).map(|name| name.trim().to_owned()).collect()
}

/// The names that a comparison or its like bounds as numbers.
pub fn limited(text: &str) -> BTreeSet<String> {
    let found = PHRASES.captures("limited", text);
    let name = |token: Token| match token.symbol {
        Symbol::Word(name, script) => Some(numbered(&name, &script)),
        _ => None,
    };
    found.flat_map(|found| tokens(&found[1])).filter_map(name).collect()
}
