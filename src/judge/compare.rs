//! Compares an output with an answer, in linear time.

use serde::Deserialize;

use super::returned::{Numbers, Returned};
use super::verdict::{Ruling, Verdict};
use crate::text::clip;
use crate::text::tokens;

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CompareMode {
    /// Line by line, ignoring CR, spaces at the end of a line and blank lines at the end.
    #[default]
    Lines,
    Tokens,
    /// Tokens, where a number may be off by the tolerance.
    Float,
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Compare {
    pub mode: CompareMode,
    pub tolerance: Tolerance,
    pub ignores_case: bool,
    pub dialect: Dialect,
    /// Set if outputs are what a function returned. It takes the place of `mode`.
    pub returned: Option<Returned>,
}

/// Where another tool's comparison differs in its details.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    #[default]
    Own,
    /// Only ASCII letters have a case, and a tolerance has no slack for rounding.
    Kattis,
    /// By lines, a line break and a space pass for each other, and there is no PE.
    TestcaseAc,
    /// By lines, the amount of space around a word does not count, and there is no PE.
    Cms,
}

/// The errors that [`CompareMode::Float`] allows. A number must be within one of the two.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }
}

impl Default for Compare {
    fn default() -> Self {
        Self {
            mode: CompareMode::Lines,
            tolerance: Tolerance::either(1e-6),
            ignores_case: false,
            dialect: Dialect::Own,
            returned: None,
        }
    }
}

/// The first line, from 0, in which two texts differ.
pub fn first_difference(answer: &[u8], output: &[u8]) -> usize {
    lines(answer).zip(lines(output)).take_while(|(expected, got)| expected == got).count()
}

impl Compare {
    pub fn rule(self, answer: &[u8], output: &[u8]) -> Ruling {
        if let Some(returned) = self.returned {
            let (is_near, are_real) = (|a, b| self.is_near(a, b), self.mode == CompareMode::Float);
            let difference =
                returned.difference(answer, output, Numbers { is_near: &is_near, are_real });
            return difference.map_or(Ruling::ACCEPTED, |it| Ruling::new(Verdict::WrongAnswer, it));
        } else if self.same(answer, output)
            || (self.mode == CompareMode::Lines && self.same_lines(answer, output))
        {
            return Ruling::ACCEPTED;
        }
        match (self.wrong_token(answer, output), self.mode) {
            (Some(reason), _) => Ruling::new(Verdict::WrongAnswer, reason),
            (None, CompareMode::Tokens | CompareMode::Float) => Ruling::ACCEPTED,
            (None, CompareMode::Lines) => Ruling::new(
                match self.dialect {
                    Dialect::TestcaseAc | Dialect::Cms => Verdict::WrongAnswer,
                    Dialect::Own | Dialect::Kattis => Verdict::PresentationError,
                },
                "the values are right, but their spacing or line breaks are not",
            ),
            (None, CompareMode::Exact) => Ruling::new(
                Verdict::WrongAnswer,
                "the values are right, but the bytes between them must be too",
            ),
        }
    }

    fn wrong_token(self, answer: &[u8], output: &[u8]) -> Option<String> {
        let (mut expected, mut got) = (tokens(answer), tokens(output));
        let mut passed = 0;
        let (wanted, found) = loop {
            match (expected.next(), got.next()) {
                (None, None) => return None,
                (Some(wanted), Some(found)) if self.accepts(wanted, found) => passed += 1,
                difference => break difference,
            }
        };
        let place = if passed > 0 { format!("token {}: ", passed + 1) } else { String::new() };
        let found = match found {
            None if passed == 0 => "the program printed nothing".to_owned(),
            None => "the output ends".to_owned(),
            Some(found) => format!("got {}", clip(found, 30)),
        };
        Some(format!(
            "{place}expected {}, but {found}",
            wanted.map_or("the end of the output".to_owned(), |wanted| clip(wanted, 30))
        ))
    }

    /// A word such as `Nan` or `inf` is no number here, so it matches itself and nothing else.
    fn accepts(self, expected: &[u8], got: &[u8]) -> bool {
        let number = |token: &[u8]| {
            std::str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|value| value.is_finite())
        };
        self.same(expected, got)
            || (self.mode == CompareMode::Float
                && number(expected).zip(number(got)).is_some_and(|(a, b)| self.is_near(a, b)))
    }

    /// A factor that keeps a difference of exactly the tolerance from failing by rounding.
    pub fn slack(self) -> f64 {
        if self.dialect == Dialect::Kattis { 1.0 } else { 1.0 + 1e-9 }
    }

    /// Whether letters outside ASCII match in either case.
    pub fn folds_all_letters(self) -> bool {
        self.ignores_case && self.dialect != Dialect::Kattis
    }

    fn is_near(self, expected: f64, got: f64) -> bool {
        let Tolerance { absolute, relative } = self.tolerance;
        (expected - got).abs() <= absolute.max(relative * expected.abs()) * self.slack()
    }

    fn same(self, expected: &[u8], got: &[u8]) -> bool {
        if !self.ignores_case {
            return expected == got;
        } else if !self.folds_all_letters() {
            return expected.eq_ignore_ascii_case(got);
        }
        let lower = |text| std::str::from_utf8(text).ok().map(str::to_lowercase);
        expected.eq_ignore_ascii_case(got)
            || (!expected.is_ascii() && lower(expected).is_some_and(|own| Some(own) == lower(got)))
    }

    fn same_lines(self, answer: &[u8], output: &[u8]) -> bool {
        let mut got = lines(output);
        let words = |line| Vec::from_iter(tokens(line)).join(&b' ');
        let is_same = |expected, got| {
            self.same(expected, got)
                || (self.dialect == Dialect::Cms && self.same(&words(expected), &words(got)))
        };
        let are_alike =
            lines(answer).all(|expected| got.next().is_some_and(|got| is_same(expected, got)));
        (are_alike && got.next().is_none())
            || (self.dialect == Dialect::TestcaseAc
                && self.same(&on_one_line(answer), &on_one_line(output)))
    }
}

fn on_one_line(text: &[u8]) -> Vec<u8> {
    text.trim_ascii_end().iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }).collect()
}

/// A text with no spaces at the end of a line, and nothing after its last word.
pub(super) fn trimmed_lines(text: &[u8]) -> Vec<u8> {
    Vec::from_iter(lines(text)).join(&b'\n')
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.trim_ascii_end();
    let mut start = 0;
    memchr::memchr_iter(b'\n', text)
        .chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_draws_its_own_line() {
        let [lines, tokens, float, exact] =
            [CompareMode::Lines, CompareMode::Tokens, CompareMode::Float, CompareMode::Exact]
                .map(|mode| Compare { mode, ..Compare::default() });
        let any_case = |compare| Compare { ignores_case: true, ..compare };
        let kattis = |compare| Compare { dialect: Dialect::Kattis, ..any_case(compare) };
        let testcase_ac = Compare { dialect: Dialect::TestcaseAc, ..lines };
        for (mode, answer, output, verdict) in [
            (kattis(tokens), "YES Да\n", "yes Да\n", "AC"),
            (kattis(tokens), "Да\n", "ДА\n", "WA"),
            (kattis(float), "0.5\n", "0.500001\n", "WA"),
            (Compare { dialect: Dialect::Cms, ..lines }, "1 2\n3\n", " 1\t 2\n3\n \n", "AC"),
            (Compare { dialect: Dialect::Cms, ..lines }, "1 2\n3\n", "1 2\n\n3\n", "WA"),
            (testcase_ac, "1 2\n3\n", "1\n2 3", "AC"),
            (testcase_ac, "1 2\n3\n", "1 2 \n3 \n\n", "AC"),
            (testcase_ac, "1 2\n", "1 \n2\n", "WA"),
            (testcase_ac, " *\n**\n", "*\n**\n", "WA"),
            (lines, "1 2\n3\n", "1 2  \r\n3\n\n\n", "AC"),
            (lines, "1 2\n3\n", "1 2 3\n", "PE"),
            (lines, "1\n", "\n1\n", "PE"),
            (lines, "1\n", "1\n1\n", "WA"),
            (lines, "1\n", "1\0", "WA"),
            (lines, "", "\n", "AC"),
            (tokens, "1 2\n3\n", " 1\t2 3", "AC"),
            (tokens, "YES\n", "yes\n", "WA"),
            (exact, "1\n", "1", "WA"),
            (float, "0.5 ok\n", "0.500001 ok\n", "AC"),
            (float, "0.5\n", "0.500002\n", "WA"),
            (float, "1000000000\n", "1.0000005e9\n", "AC"),
            (float, "0.5\n", "nan\n", "WA"),
            (float, "Nan 1.5\n", "Nan 1.5000001\n", "AC"),
            (float, "Nan\n", "nan\n", "WA"),
            (float, "inf\n", "Infinity\n", "WA"),
            (float, "nan\n", "0\n", "WA"),
            (any_case(lines), "YES\nДа\n", "Yes \nДА\n", "AC"),
            (any_case(lines), "YES\nNO\n", "yes no\n", "PE"),
            (any_case(lines), "YES\n", "yes\nno\n", "WA"),
            (any_case(float), "YES 1\n", "yes 1.0\n", "AC"),
            (any_case(exact), "YES\n", "yes\n", "AC"),
            (any_case(exact), "YES\n", "yes", "WA"),
            (float, "0.5\n", "inf\n", "WA"),
        ] {
            assert_eq!(
                mode.rule(answer.as_bytes(), output.as_bytes()).verdict.code(),
                verdict,
                "{mode:?} {answer:?} {output:?}"
            );
        }
    }
}
