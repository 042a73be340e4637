//! Regular expressions for text: writing them, and keeping what else is said of a text that has one.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::statement::facts::{Fact, Placement};
use crate::statement::solve::Choice;
use crate::value::Side;

/// Unlike `regex::escape`, it leaves `-`, `#` and `&` readable, and escapes the `/` that ends a pattern.
pub fn escaped(text: &str) -> String {
    regex::regex!(r"[\\.+*?()|\[\]{}^$/]").replace_all(text, r"\$0").into_owned()
}

pub fn any_of(patterns: &[String]) -> Option<String> {
    match patterns {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(format!("({})", patterns.join("|"))),
    }
}

/// The integers of a range, with zeros in front up to `width` digits.
pub fn integers(low: i64, high: i64, width: usize) -> Option<String> {
    let natural = |low: u64, high: u64| {
        let of_length = |digits: usize| {
            let first = if digits == width { 0 } else { 10u64.pow(digits as u32 - 1) };
            let (low, high) = (low.max(first), high.min(10u64.pow(digits as u32) - 1));
            (low <= high).then(|| between(&format!("{low:0digits$}"), &format!("{high:0digits$}")))
        };
        Vec::from_iter((width..=19).filter_map(of_length).flatten())
    };
    let mut all = Vec::new();
    if low < 0 {
        let sizes = natural(high.min(-1).unsigned_abs(), low.unsigned_abs());
        all.push(format!("-{}", any_of(&sizes)?));
    }
    if high >= 0 {
        all.extend(natural(low.max(0).unsigned_abs(), high.unsigned_abs()));
    }
    any_of(&all)
}

/// Patterns that together match the numerals from one to another of the same length.
fn between(low: &str, high: &str) -> Vec<String> {
    let (Some(first), Some(last)) = (low.bytes().next(), high.bytes().next()) else {
        return vec![String::new()];
    };
    let after = |digit: u8, low: &str, high: &str| {
        Vec::from_iter(between(low, high).iter().map(|it| format!("{}{it}", char::from(digit))))
    };
    let (low, high) = (&low[1..], &high[1..]);
    if first == last {
        return after(first, low, high);
    }
    let (zeros, nines) = ("0".repeat(low.len()), "9".repeat(low.len()));
    let mut all = if low == zeros { Vec::new() } else { after(first, low, &nines) };
    let [from, to] = [first + u8::from(low != zeros), last - u8::from(high != nines)];
    let rest = match low.len() {
        0 => String::new(),
        1 => "[0-9]".into(),
        digits => format!("[0-9]{{{digits}}}"),
    };
    all.extend((from == to).then(|| format!("{}{rest}", char::from(from))));
    all.extend((from < to).then(|| format!("[{}-{}]{rest}", char::from(from), char::from(to))));
    all.extend(if high == nines { Vec::new() } else { after(last, &zeros, high) });
    all
}

/// A pattern is written in place of a text's length, letters and choices. This makes conditions of
/// the lengths that it does not imply, and gives the facts that are lost.
pub fn take_beside_patterns(choice: &mut Choice) -> Vec<Fact> {
    let facts = choice.facts.clone();
    let pattern_of = |name: &String| {
        facts.iter().rev().find_map(|fact| match fact {
            Fact::Pattern(own, text) if own == name => {
                Some((text, regex_syntax::parse(text).ok()?))
            }
            _ => None,
        })
    };
    let mut is_lost = |fact: &Fact| match fact {
        Fact::Pattern(name, text) => pattern_of(name).is_some_and(|it| it.0 != text),
        Fact::Choices(name, _) => pattern_of(name).is_some(),
        Fact::Letters(name, class) => pattern_of(name).is_some_and(|(_, pattern)| {
            let allowed = regex_syntax::parse(&format!("[{class}]")).unwrap_or(Hir::empty());
            (b' '..=b'~').any(|c| may_have(&pattern, c) && !may_have(&allowed, c))
        }),
        Fact::Bound(name, side, term) => pattern_of(name).is_some_and(|(_, pattern)| {
            let lengths = pattern.properties();
            let own = side.of(lengths.minimum_len(), lengths.maximum_len()).map(|it| it as i128);
            let is_implied = own.zip(term.constant()).is_some_and(|(own, bound)| match side {
                Side::Low => own >= bound,
                Side::High => own <= bound,
            });
            let text = format!("len({name}) {} {term}", side.of(">=", "<="));
            let names = Vec::from_iter(term.names().into_iter().chain([name.clone()]));
            !is_implied && !choice.take(&[Fact::constraint(text, &names, Placement::Row)])
        }),
        _ => false,
    };
    facts.iter().filter(|it| is_lost(it)).cloned().collect()
}

fn may_have(pattern: &Hir, byte: u8) -> bool {
    match pattern.kind() {
        HirKind::Literal(text) => text.0.contains(&byte),
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().any(|it| (it.start()..=it.end()).contains(&char::from(byte)))
        }
        other => other.subs().iter().any(|it| may_have(it, byte)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_range_matches_just_its_integers() {
        let ends = [-1000, -101, -9, -1, 0, 1, 9, 10, 28, 99, 100, 305, 1439];
        for (low, high) in ends.into_iter().flat_map(|low| ends.map(|high| (low, high))) {
            let pattern = super::integers(low, high, 1);
            assert_eq!(pattern.is_some(), low <= high);
            let Some(pattern) = pattern else { continue };
            let whole = regex::Regex::new(&format!("^{pattern}$")).unwrap();
            for it in -1500..1500 {
                assert_eq!(
                    whole.is_match(&it.to_string()),
                    (low..=high).contains(&it),
                    "{pattern}"
                );
            }
        }
    }
}
