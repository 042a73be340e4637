//! Compares an output with an answer, in linear time.

use super::{Ruling, Verdict};
use crate::text::clip;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Compare {
    /// Line by line, ignoring CR, spaces at the end of a line and blank lines at the end.
    Lines,
    Tokens,
    /// Tokens, where a number may be off by this much, absolutely or relatively.
    Float(f64),
    Exact,
}

/// The first line, from 0, in which two texts differ.
pub fn first_difference(answer: &[u8], output: &[u8]) -> usize {
    lines(answer).zip(lines(output)).take_while(|(expected, got)| expected == got).count()
}

impl Compare {
    pub fn rule(self, answer: &[u8], output: &[u8]) -> Ruling {
        let has_nan = || {
            matches!(self, Self::Float(_))
                && tokens(output).any(|token| {
                    token.eq_ignore_ascii_case(b"nan") || token.eq_ignore_ascii_case(b"-nan")
                })
        };
        if (answer == output && !has_nan()) || (self == Self::Lines && same_lines(answer, output)) {
            return Ruling::ACCEPTED;
        }
        match (self.wrong_token(answer, output), self) {
            (Some(reason), _) => Ruling::new(Verdict::WrongAnswer, reason),
            (None, Self::Tokens | Self::Float(_)) => Ruling::ACCEPTED,
            (None, Self::Lines) => Ruling::new(
                Verdict::PresentationError,
                "the values are right, but their spacing or line breaks are not",
            ),
            (None, Self::Exact) => Ruling::new(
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

    fn accepts(self, expected: &[u8], got: &[u8]) -> bool {
        let number = |token: &[u8]| std::str::from_utf8(token).ok()?.parse::<f64>().ok();
        match self {
            Self::Float(tolerance) => match (number(expected), number(got)) {
                (_, Some(got)) if got.is_nan() => false,
                // The slack keeps a difference of exactly the tolerance from failing by rounding.
                (Some(expected), Some(got)) if expected.is_finite() => {
                    (expected - got).abs() <= tolerance * expected.abs().max(1.0) * (1.0 + 1e-9)
                }
                _ => expected == got,
            },
            _ => expected == got,
        }
    }
}

fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0B
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_space).filter(|token| !token.is_empty())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = text.trim_ascii_end();
    let mut start = 0;
    memchr::memchr_iter(b'\n', text)
        .chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii_end())
}

fn same_lines(answer: &[u8], output: &[u8]) -> bool {
    lines(answer).eq(lines(output))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_draws_its_own_line() {
        let float = Compare::Float(1e-6);
        for (mode, answer, output, verdict) in [
            (Compare::Lines, "1 2\n3\n", "1 2  \r\n3\n\n\n", "AC"),
            (Compare::Lines, "1 2\n3\n", "1 2 3\n", "PE"),
            (Compare::Lines, "1\n", "\n1\n", "PE"),
            (Compare::Lines, "1\n", "1\n1\n", "WA"),
            (Compare::Lines, "1\n", "1\0", "WA"),
            (Compare::Lines, "", "\n", "AC"),
            (Compare::Tokens, "1 2\n3\n", " 1\t2 3", "AC"),
            (Compare::Tokens, "YES\n", "yes\n", "WA"),
            (Compare::Exact, "1\n", "1", "WA"),
            (float, "0.5 ok\n", "0.500001 ok\n", "AC"),
            (float, "0.5\n", "0.500002\n", "WA"),
            (float, "1000000000\n", "1.0000005e9\n", "AC"),
            (float, "0.5\n", "nan\n", "WA"),
            (float, "nan\n", "nan\n", "WA"),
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
