//! What every right output has in common, where a problem has many and no checker.

use super::verdict::{Ruling, Verdict};
use crate::text::clip;
use crate::text::tokens;

/// The words that say whether a solution exists, before the solution itself.
const DECISIONS: [&str; 4] = ["yes", "no", "possible", "impossible"];

#[derive(Debug, Clone, Copy)]
pub struct SharedPart {
    pub ignores_case: bool,
    /// Whether an output of just `-1` says that there is no solution, and is not one.
    pub minus_one_refuses: bool,
}

impl SharedPart {
    /// Accepts any output that could be right, given that `answer` is.
    pub fn rule(self, answer: &[u8], output: &[u8]) -> Ruling {
        let wrong = |reason: String| Ruling::new(Verdict::WrongAnswer, reason);
        let [answer, output] = [answer, output].map(<[u8]>::trim_ascii);
        if output.is_empty() && !answer.is_empty() {
            return wrong(format!(
                "expected {}, but the program printed nothing",
                start_of(answer)
            ));
        } else if self.minus_one_refuses && (answer == b"-1") != (output == b"-1") {
            return wrong(format!("expected {}, but got {}", start_of(answer), start_of(output)));
        }
        // Where several decisions are all that is printed, they are the solution itself.
        let is_all_decisions = |text: &[u8]| {
            let count = decisions(text).count();
            count > 1 && count == tokens(text).count()
        };
        if is_all_decisions(answer) && is_all_decisions(output) {
            return Ruling::ACCEPTED;
        }
        let (mut expected, mut got) = (decisions(answer), decisions(output));
        for number in 1.. {
            let place = if number > 1 { format!("decision {number}: ") } else { String::new() };
            let (wanted, found) = match (expected.next(), got.next()) {
                (None, None) => break,
                (Some(wanted), Some(found)) if self.same(wanted, found) => continue,
                // A solution that is a text may happen to be "no".
                (Some(b"no"), None) | (None, Some(b"no")) => continue,
                difference => difference,
            };
            let [wanted, found] =
                [(wanted, answer), (found, output)].map(|(word, text)| match word {
                    Some(word) => clip(word, 30),
                    None if number == 1 => start_of(text),
                    None => "no more of them".to_owned(),
                });
            return wrong(format!("{place}expected {wanted}, but got {found}"));
        }
        Ruling::ACCEPTED
    }

    fn same(self, expected: &[u8], got: &[u8]) -> bool {
        expected == got || (self.ignores_case && expected.eq_ignore_ascii_case(got))
    }
}

/// The words that begin a line and say yes or no.
fn decisions(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = text.split(|&byte| byte == b'\n').filter_map(|line| {
        let line = regex::bytes::regex!(r"^\s*(?:Case #?[0-9]+:\s*)?([A-Za-z]+)(?:\s|$)")
            .captures(line)?;
        Some(line.get(1)?.as_bytes())
    });
    starts.filter(|word| DECISIONS.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word)))
}

fn start_of(text: &[u8]) -> String {
    clip(text.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii(), 30)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_decision_is_compared() {
        let shared = SharedPart { ignores_case: false, minus_one_refuses: true };
        for (answer, output, is_right) in [
            ("1 2\n", "2 1\n", true),
            ("YES\n1 2\nNO\n", "YES 2 1\r\nNO\r\n", true),
            ("YES\n1 2\nNO\n", "YES\n2 1\nYES\n1 1\n", false),
            ("YES\n1\n", "yes\n1\n", false),
            ("Case #1: IMPOSSIBLE\n", "Case #1: 3 4\n", false),
            ("Yes\nNo\n", "No\nYes\n", true),
            ("Yes\n", "No\n", false),
            ("-1\n", "2 1\n", false),
            ("2\n1 2\n", "-1\n", false),
            ("-1 2\n", "2 -1\n", true),
            ("1 2\n", "\n", false),
            ("no\n", "ab\n", true),
            ("NO\n", "ab\n", false),
        ] {
            let ruling = shared.rule(answer.as_bytes(), output.as_bytes());
            assert_eq!(ruling.verdict == Verdict::Accepted, is_right, "{answer:?} {output:?}");
        }
        let may_be_negative = SharedPart { minus_one_refuses: false, ..shared };
        assert_eq!(may_be_negative.rule(b"-1\n", b"3\n"), Ruling::ACCEPTED);
    }
}
