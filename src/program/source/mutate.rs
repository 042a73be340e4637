//! Changes to a source of the kinds that people get wrong. They are made on the text alone, so some
//! do not compile, and some change nothing.

use regex::{Regex, regex};

use super::file::Source;
use super::syntax::Syntax;

pub struct Mutant {
    /// Counted from 1.
    pub line: usize,
    pub before: String,
    pub after: String,
    pub source: Source,
}

const BRACED: &[Syntax] = &[Syntax::C, Syntax::Java];
const ALL: &[Syntax] = &[Syntax::C, Syntax::Java, Syntax::Python, Syntax::Rust];
const C: &[Syntax] = &[Syntax::C];
const JAVA: &[Syntax] = &[Syntax::Java];
const PYTHON: &[Syntax] = &[Syntax::Python];
const RUST: &[Syntax] = &[Syntax::Rust];

/// The languages, what to look for, and what its first group becomes. Each row is a kind of slip.
const SLIPS: [(&[Syntax], &str, &[&str]); 31] = [
    // A narrower number.
    (C, r"\b(long long(?: int)?|u?int64_t|ll|LL|long)\b[\s>,)&]", &["int"]),
    (C, r"\b[0-9]+([uU]?(?:LL|ll))\b", &[""]),
    (JAVA, r"(\(long\)\s*|\b1L\s*\*\s*)", &[""]),
    (JAVA, r"\b(long)\s+\w+\s*=\s*0\b", &["int"]),
    (RUST, r":\s*([iu]64)\b", &["i32"]),
    (BRACED, r"\b(long double|double)\b", &["float"]),
    (PYTHON, r"[\w)\]]\s*(//)", &["/"]),
    // A bound that is off by one.
    (ALL, r"[\w)\] ](<=)", &["<"]),
    (ALL, r"[\w)\] ](>=)", &[">"]),
    (ALL, r"[\w)\] ](<)[\w(\s-]", &["<="]),
    (ALL, r"[\w)\] ](>)[\w(\s-]", &[">="]),
    (ALL, r"[\w)\]](\s*[-+]\s*1)\b[^.]", &[""]),
    (BRACED, r"for\s*\([^;]*=\s*(0)\s*[;,]", &["1"]),
    (BRACED, r"for\s*\([^;]*=\s*(1)\s*[;,]", &["2"]),
    (PYTHON, r"range\((?:[^(),]*,)?[^(),]+()\)", &[" - 1"]),
    (PYTHON, r"range\(()[^(),]+\)", &["1, "]),
    (RUST, r"(\.\.=)", &[".."]),
    (RUST, r"\b(0)\.\.", &["1"]),
    // A smaller infinity, or none.
    (
        ALL,
        r"\b(1e1[0-8]|[24]e18|10\s*\*\*\s*1[0-8]|1(?:LL|ll|L)?\s*<<\s*[3-6][0-9]|[0-9]{11,}(?:LL|L)?|LL?ONG(?:_LONG)?_MAX|Long\.MAX_VALUE|[iu]64::MAX|math\.inf|sys\.maxsize)",
        &["1000000000"],
    ),
    (
        ALL,
        r"\b(1e9|10\s*\*\*\s*9|INT_MAX|Integer\.MAX_VALUE|i32::MAX|0x3f3f3f3f)\s*[;,)\n]",
        &["1000000"],
    ),
    (
        ALL,
        r"=\s*(-\s*(?:1e[0-9]+|10\s*\*\*\s*[0-9]+|(?i:inf)\w*)|LL?ONG_MIN|INT_MIN|(?:Long|Integer)\.MIN_VALUE|i(?:32|64)::MIN)",
        &["0"],
    ),
    // A dropped modulus.
    (ALL, r"[\w)\]](\s*%\s*(?:(?i:mod|md|p|m)\w*|[0-9_]{7,}))\b", &[""]),
    (ALL, r"(%=\s*\w+)", &["+= 0"]),
    // A dropped special case.
    (BRACED, r"\bif\s*\(()", &["1 == 0 && "]),
    (PYTHON, r"(?m)^\s*(?:el)?if\s+()", &["False and "]),
    (RUST, r"\bif\s+()[^l]", &["false && "]),
    (ALL, r"\b(?:std::|Math\.)?(abs)\(", &[""]),
    // The wrong one of two.
    (ALL, r"\b(min)\(", &["max"]),
    (ALL, r"\b(max)\(", &["min"]),
    (ALL, r"(&&)\s", &["||"]),
    (PYTHON, r"\s(and)\s", &["or"]),
];

impl Source {
    /// The kinds take turns, so that the first few are of every kind. `None` for another language.
    pub fn mutants(&self) -> Option<Vec<Mutant>> {
        let syntax = self.syntax().filter(|syntax| ALL.contains(syntax))?;
        let text = std::str::from_utf8(&self.text).ok()?;
        let code = syntax.blanked_with(text, "\"");
        let generic = regex!(
            r"(?m)^\s*#\s*include.*|(?:\b(?:[A-Z]\w+|vector|pair|\w*map|\w*set|\w*queue|deque|stack|array|tuple|greater|less|function|template|\w+_cast|numeric_limits)\s*|::)<[\w\s,:<>\[\]()*&?]*>|->|=>"
        );
        let is_no_comparison: Vec<_> =
            generic.find_iter(&code).map(|found| found.range()).collect();
        let mut kinds: Vec<Vec<(std::ops::Range<usize>, String)>> = vec![smaller_arrays(&code)];
        for (_, pattern, replacements) in SLIPS.iter().filter(|slip| slip.0.contains(&syntax)) {
            let pattern = Regex::new(pattern).expect("the tests compile every slip");
            let places = pattern.captures_iter(&code).filter_map(|found| found.get(1));
            let is_operator = |place: &regex::Match| {
                !place.as_str().starts_with(['<', '>'])
                    || !is_no_comparison.iter().any(|span| span.contains(&place.start()))
            };
            let changes = places.filter(is_operator).flat_map(|place| {
                replacements.iter().map(move |&new| (place.range(), new.to_owned()))
            });
            kinds.push(changes.collect());
        }
        let mut changes: Vec<_> =
            kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect();
        changes.sort_by_key(|&(turn, _)| turn);
        let mutant = |(_, (place, new)): (usize, (std::ops::Range<usize>, String))| {
            let changed = format!("{}{new}{}", &text[..place.start], &text[place.end..]);
            let line = text[..place.start].matches('\n').count();
            let [before, after] = [text, &changed]
                .map(|text| text.lines().nth(line).unwrap_or_default().trim().to_owned());
            Mutant {
                line: line + 1,
                before,
                after,
                source: Source { text: changed.into_bytes(), ..self.clone() },
            }
        };
        let mut mutants: Vec<Mutant> = changes.into_iter().map(mutant).collect();
        if syntax == Syntax::Rust
            && let Some(first) = regex!(r"[iu]64").find(&code)
        {
            // Rust mixes no widths, so they must all change at once.
            let narrowed = Source {
                text: regex!(r"\b([iu])64\b").replace_all(text, "${1}32").into_owned().into(),
                ..self.clone()
            };
            let line = text[..first.start()].matches('\n').count() + 1;
            mutants.insert(
                0,
                Mutant {
                    line,
                    before: "i64 and u64".to_owned(),
                    after: "i32 and u32 throughout".to_owned(),
                    source: narrowed,
                },
            );
        }
        Some(mutants)
    }
}

/// A size such as 200005 or 2e5 made a tenth of that, as by a zero too few.
fn smaller_arrays(code: &str) -> Vec<(std::ops::Range<usize>, String)> {
    let sizes = regex!(r"\b(?:[0-9]{4,7}|[1-9]e[3-7])\b").find_iter(code);
    let smaller = |size: regex::Match| {
        Some((size.range(), (size.as_str().parse::<f64>().ok()? as u64 / 10).to_string()))
    };
    sizes.filter_map(smaller).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(name: &str, text: &str) -> Vec<String> {
        let source = Source::new(name.to_owned(), name.into(), text.as_bytes());
        source.mutants().unwrap().into_iter().map(|mutant| mutant.after).collect()
    }

    #[test]
    fn each_language_gets_the_usual_slips_and_text_stays() {
        let cpp = changes(
            "a.cpp",
            "#include <map>\nvector<int> a(200005); // a < b\nlong long s = x % MOD;\nif (i <= n) puts(\"a<b\");\n",
        );
        assert_eq!(
            cpp,
            [
                "vector<int> a(20000); // a < b",
                "int s = x % MOD;",
                "if (i < n) puts(\"a<b\");",
                "long long s = x;",
                "if (1 == 0 && i <= n) puts(\"a<b\");",
            ]
        );
        assert!(
            changes("a.py", "for i in range(n):\n  best = 10**18\n")
                .contains(&"best = 1000000000".to_owned())
        );
        assert_eq!(
            changes("a.java", "long sum = 0; List<Long> a;"),
            ["int sum = 0; List<Long> a;"]
        );
        assert_eq!(changes("a.rs", "for i in 0..=n {}"), ["for i in 0..n {}", "for i in 1..=n {}"]);
    }
}
