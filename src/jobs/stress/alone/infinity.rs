//! Finds the round numbers that a program seems to use for "larger than anything", such as
//! `INF = 10**9`. If they are large enough, making them larger changes no output.

use std::ops::Range;

use regex::regex;

use crate::program::Syntax;

/// Twice this still fits in 64 bits.
pub const LARGER: &str = "10^18";
/// Smaller numbers are seldom infinities, and larger ones are as large as they can be.
const PLAUSIBLE: Range<f64> = 1e3..1e17;

/// A round number in the source, with any small one that is added to it.
struct Literal {
    at: Range<usize>,
    value: f64,
}

/// The source with larger infinities, and the first of them as it was written.
pub fn enlarged(syntax: Syntax, source: &str) -> Option<(String, String)> {
    let larger = match syntax {
        Syntax::C => "1000000000000000000LL",
        Syntax::Java => "1000000000000000000L",
        Syntax::Python => "1000000000000000000",
        _ => return None,
    };
    let code = syntax.blanked(source);
    let literals = literals(&code);
    // The places that have one number change together, since one may test for another.
    let is_infinity = |literal: &&Literal| {
        let alike = || literals.iter().filter(|it| it.value == literal.value);
        alike().any(|it| is_initial_value(&code, &it.at))
            && alike().all(|it| is_only_compared(&code, &it.at))
    };
    let infinities = Vec::from_iter(literals.iter().filter(is_infinity));
    let mut text = source.to_owned();
    infinities.iter().rev().for_each(|it| text.replace_range(it.at.clone(), larger));
    Some((text, source[infinities.first()?.at.clone()].to_owned()))
}

fn literals(code: &str) -> Vec<Literal> {
    let round = regex!(
        r"(?x-u) \b (?:([1-9])\ *\*\ *)?
          (?: (10|2)\ *\*\*\ *([0-9]+) | 1[lL]*\ *<<\ *([0-9]+) | 0x(?:3f|7f)[3f7]{6}
            | ([1-9]e[0-9]+ | [1-9][0-9]?0{2,}[0-9]{1,2} | [1-9]0{3} | 9{3,}[0-9] | 987654321) [lL]* )
          (?:\ *\+\ *([0-9]{1,3}))? \b"
    );
    let literal = |found: regex::Captures| {
        let number = |group| found.get(group).and_then(|it| it.as_str().parse::<f64>().ok());
        let power = number(2).zip(number(3)).or(number(4).map(|bits| (2.0, bits)));
        let plain = power.map(|(base, exponent)| base.powf(exponent)).or(number(5));
        let value = number(1).unwrap_or(1.0) * plain.unwrap_or(f64::from(0x3f3f_3f3f));
        let (at, added) = (found.get_match().range(), number(6).unwrap_or(0.0));
        let is_fraction = code[..at.start].ends_with('.') || code[at.end..].starts_with('.');
        (PLAUSIBLE.contains(&value) && !is_fraction).then_some(Literal { at, value: value + added })
    };
    round.captures_iter(code).filter_map(literal).collect()
}

/// The code before and after a place on its line, without a sign, a cast or brackets around it.
fn surroundings<'a>(code: &'a str, at: &Range<usize>) -> (&'a str, &'a str) {
    let before = code[..at.start].rsplit('\n').next().unwrap_or_default();
    let after = code[at.end..].split('\n').next().unwrap_or_default();
    let wrapping = regex!(r"(?:[-( \t]|\((?:int|long|long long|ll)\)|\b(?:int|float)\()*$");
    let start = wrapping.find(before).map_or(before.len(), |it| it.start());
    (&before[..start], after.trim_start_matches([')', ' ', '\t']))
}

fn name_given(before: &str) -> Option<&str> {
    let found = regex!(r"(?:#\s*define\s+(\w+)|(\w+)\s*=)$").captures(before)?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// As in `best = 1e9`, `d[i] = 1e9`, `[10**9] * n` and `fill(d, 1e9)`.
fn is_initial_value(code: &str, at: &Range<usize>) -> bool {
    let before = surroundings(code, at).0;
    name_given(before).is_some()
        || regex!(r"\]\s*=$|[=\[]\s*\[$|(?:fill|assign|vector)\b.*,$|\w\s*,\s*\w+\s*=.*,$")
            .is_match(before)
}

/// Whether neither the number nor the name that it is given is a factor, a modulus or a size.
fn is_only_compared(code: &str, at: &Range<usize>) -> bool {
    let is_quantity = |at: &Range<usize>| {
        let (before, after) = surroundings(code, at);
        let opening =
            regex!(r"(?:[%*/^&]=?|<<|>>|[\w\]]\[|\bfor\s*\(.*;.*<=?|\b(?:range|pow)\b[^)]*)$");
        opening.is_match(before) || after.starts_with(['*', '%'])
    };
    let name = name_given(surroundings(code, at).0);
    let uses = regex!(r"\w+").find_iter(code).filter(|word| Some(word.as_str()) == name);
    // A modulus may reach its `%` under another name, as an argument.
    let is_usual_prime = regex!(r"\+ *[79]$|^100000000[79]").is_match(&code[at.clone()]);
    let name = name.unwrap_or_default().to_lowercase();
    let is_modulus = name.contains("mod") || (is_usual_prime && !name.contains("inf"));
    !is_modulus && !is_quantity(at) && uses.into_iter().all(|word| !is_quantity(&word.range()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn infinities_are_told_from_sizes_factors_and_moduli() {
        use Syntax::{C, Java, Python};
        for (syntax, source, expected) in [
            (Python, "INF = 10**9+10\nd = [INF]*n", "INF = @\nd = [INF]*n"),
            (Python, "d = [-2 * 10 ** 9] * n # 10**9", "d = [-@] * n # 10**9"),
            (Python, "lo, hi = 0, 1 << 30", "lo, hi = 0, @"),
            (Python, "a = 10**9\nif a == 1000000000: a = -1", "a = @\nif a == @: a = -1"),
            (C, "#define BIG 0x3f3f3f3f\nint a[100005];", "#define BIG @LL\nint a[100005];"),
            (
                C,
                "vector<long> d(n, 1e9); int low = 2000;",
                "vector<long> d(n, @LL); int low = @LL;",
            ),
            (Java, "long best = 1000000000L;", "long best = @L;"),
            (Python, "p = 10**9+7\nprint(a % p)", ""),
            (Java, "long P = 1000000007L; long x = power(a, b, P);", ""),
            (Python, "M = 200000\nfor i in range(1, M): pass", ""),
            (Python, "M = 10**6\nseen = [0] * M", ""),
            (Python, "INF = 10**18\nprint('a = 10000')", ""),
            (C, "int M = 100000; int a[M]; double e = 1.0001;", ""),
            (C, "int K = 1000; for (i = 0; i < K; i++);", ""),
        ] {
            let text = enlarged(syntax, source).unwrap_or_default().0;
            assert_eq!(text.replace("1000000000000000000", "@"), expected, "{source}");
        }
    }
}
