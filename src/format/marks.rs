//! The comments by which a format admits that it is incomplete: `# guessed` and `# unread:`.

use std::ops::Range;

use regex::{Captures, regex};

use super::ids::{TableId, VarId};
use super::model::{Model, Rows};

/// The words with which a sentence can speak of named values and of nothing else. Any other word,
/// such as "answer" or "capacity", may stand for another part of the input.
const PLAIN_WORDS: &str = "all also always an and any are at be bitwise both by coprime cdot differ \
    different digit digits distinct divisible divisor does each either element elements equal even \
    every exactly exceed for from gcd greater guaranteed has have holds i if implies in integer \
    integers is it j lcm least length less max maximum min minimum mod more most multiple must \
    negative never no non nor not number numbers odd of one or pairwise palindrome perfect \
    permutation positive power prime product same sorted square strictly sum than that the their \
    then they to total two unique value values will xor zero";

/// After one of these, `a` is a name and not the article.
const WORDS_AFTER_A_NAME: [&str; 9] =
    ["and", "are", "does", "has", "have", "is", "must", "or", "will"];

#[derive(Debug, Clone)]
pub struct Mark {
    pub kind: MarkKind,
    /// The sentence that is unread, or the line that has the guess.
    pub text: String,
    pub reach: Reach,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum MarkKind {
    Guessed,
    Unread,
}

/// The part of an input that a mark can concern.
#[derive(Debug, Clone)]
pub enum Reach {
    Bounds(Vec<Guess>),
    /// The values of these names, in any way.
    Values(Vec<VarId>),
    /// The inputs that the format would refuse if a number had been read the other way. It would
    /// then have this source.
    OtherReading(String),
    Everything,
}

/// A range that was guessed, at one end or at both.
#[derive(Debug, Clone, Copy)]
pub struct Guess {
    pub of: Bounded,
    pub is_low: bool,
    pub is_high: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Bounded {
    /// A number, or the length and the letters of a text.
    Var(VarId),
    /// The number of rows of a table that has no count, as with `until eof`.
    Rows(TableId),
}

impl Model {
    pub fn marks(&self) -> Vec<Mark> {
        // Every command asks, and most formats can be spared compiling a regular expression.
        let source = self.source.to_ascii_lowercase();
        if !source.contains("unread") && !source.contains("guessed") {
            return Vec::new();
        }
        let mut start = 0;
        let mark = |line: &str| {
            let place = start..start + line.len();
            start = place.end;
            self.mark_on(line, place)
        };
        self.source.split_inclusive('\n').filter_map(mark).collect()
    }

    fn mark_on(&self, line: &str, place: Range<usize>) -> Option<Mark> {
        let found = regex!(r"(?i)#\s*(?:(unread)\s*:|guessed\b\s*:?)(.*)").captures(line)?;
        let (code, remark) = (line[..found.get_match().start()].trim(), found[2].trim());
        if code.starts_with('#') {
            return None;
        } else if found.get(1).is_some() {
            let reach = self.sole_subjects(remark).map_or(Reach::Everything, Reach::Values);
            return Some(Mark { kind: MarkKind::Unread, text: remark.to_owned(), reach });
        }
        let (text, guesses) = match code {
            "" => (remark, self.named_guesses(remark, &(0..self.source.len()))),
            _ => (
                line.trim(),
                self.named_guesses(remark, &place).or_else(|| self.all_guessed_on(&place)),
            ),
        };
        let text = if text.is_empty() { line.trim() } else { text }.to_owned();
        let reach = guesses.map(Reach::Bounds);
        let reach = reach.or_else(|| self.other_reading(remark).map(Reach::OtherReading));
        Some(Mark { kind: MarkKind::Guessed, text, reach: reach.unwrap_or(Reach::Everything) })
    }

    /// The source with the numbers that a remark such as `10^5 and not 105` has decided against.
    fn other_reading(&self, remark: &str) -> Option<String> {
        let choice = |item: &str| {
            let (taken, other) = item.split_once(" and not ")?;
            Some((value_of(taken)?, value_of(other)?))
        };
        let choices: Vec<(i128, i128)> = remark.split(", ").map(choice).collect::<Option<_>>()?;
        let lines = self.source.split_inclusive('\n');
        let code: String = lines.filter(|line| !line.trim_start().starts_with('#')).collect();
        let mut unused = choices.clone();
        let other =
            regex!(r"(?-u:\b)[0-9]+(?:[e^][0-9]+)?").replace_all(&code, |found: &Captures| {
                // A strict bound is written as the number next to it.
                let replaced = value_of(&found[0]).and_then(|value| {
                    let &(taken, other) = choices.iter().find(|it| it.0.abs_diff(value) <= 1)?;
                    unused.retain(|it| it.0 != taken);
                    other.checked_add(value - taken)
                });
                replaced.map_or(found[0].to_owned(), |it| it.to_string())
            });
        unused.is_empty().then(|| other.into_owned())
    }

    fn vars_on(&self, place: &Range<usize>) -> Vec<VarId> {
        let on_line = self.read_vars().filter(|(_, var)| place.contains(&var.span.start));
        on_line.map(|(id, _)| id).collect()
    }

    /// What a remark such as `N (upper) len(a)` lists, unless it has anything else.
    fn named_guesses(&self, remark: &str, place: &Range<usize>) -> Option<Vec<Guess>> {
        let item = regex!(r"(?:len\((\w+)\)|(\w+))(?:\s*\((upper|lower)\))?[\s,]*");
        if remark.is_empty() || !item.replace_all(remark, "").is_empty() {
            return None;
        }
        let mut guesses = Vec::new();
        for found in item.captures_iter(remark) {
            let (name, end) = (found.get(1).or(found.get(2))?.as_str(), found.get(3));
            let is_not = |other: &str| end.is_none_or(|end| end.as_str() != other);
            let known = guesses.len();
            for id in self.vars_on(place).into_iter().filter(|&id| self.vars[id].name == name) {
                let table = self.vars[id].table;
                let of = match found.get(1).is_some() && self.tables[table].is_array() {
                    true => Bounded::Rows(table),
                    false => Bounded::Var(id),
                };
                guesses.push(Guess { of, is_low: is_not("upper"), is_high: is_not("lower") });
            }
            if guesses.len() == known {
                return None;
            }
        }
        Some(guesses)
    }

    /// `None` for a line that reads nothing, such as a `where`.
    fn all_guessed_on(&self, place: &Range<usize>) -> Option<Vec<Guess>> {
        let uncounted = self.inner_tables().filter(|&table| {
            matches!(&self.tables[table].rows, Rows::Until(rows, _) if place.contains(&rows.high.span.start))
        });
        let all =
            self.vars_on(place).into_iter().map(Bounded::Var).chain(uncounted.map(Bounded::Rows));
        let guesses = Vec::from_iter(all.map(|of| Guess { of, is_low: true, is_high: true }));
        (!guesses.is_empty()).then_some(guesses)
    }

    /// The names that a sentence is about, if it is certain that it is about nothing else.
    fn sole_subjects(&self, sentence: &str) -> Option<Vec<VarId>> {
        let words = Vec::from_iter(regex!(r"\p{Alphabetic}+[0-9]*").find_iter(sentence));
        let mut subjects = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let text = word.as_str();
            let is_article = text.eq_ignore_ascii_case("a")
                && sentence[word.end()..].starts_with(' ')
                && words.get(at + 1).is_some_and(|next| {
                    next.start() == word.end() + 1 && !WORDS_AFTER_A_NAME.contains(&next.as_str())
                });
            let named = self.read_vars().filter(|(_, var)| {
                // A subscript that was pasted flat, as in `ai` or `a1`.
                let subscript = text.strip_prefix(&var.name);
                subscript.is_some_and(|rest| regex!(r"^(?:[ij]|[0-9]+)?$").is_match(rest))
            });
            let named = Vec::from_iter(named.map(|(id, _)| id));
            let is_plain = PLAIN_WORDS.split(' ').any(|plain| plain.eq_ignore_ascii_case(text));
            if is_article && named.is_empty() {
                continue;
            } else if is_article || (named.is_empty() && !is_plain) {
                return None;
            }
            subjects.extend(named);
        }
        // In "the sum of the values is at most N", the values are of something that is not named.
        let has_list = subjects.iter().any(|&id| self.vars[id].table != super::ids::ROOT);
        let speaks_of_list = regex!(
            r"(?i)\b(?:all|any|each|every|elements?|values|numbers|integers|sum|total|product|they|their|max\w*|min\w*|number of)\b"
        )
        .is_match(sentence);
        (!subjects.is_empty() && (has_list || !speaks_of_list)).then_some(subjects)
    }
}

/// Of `105`, `10^5` or `1e5`.
fn value_of(number: &str) -> Option<i128> {
    let power = |base: i128, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    match (number.split_once('^'), number.split_once('e')) {
        (Some((base, exponent)), _) => power(base.parse().ok()?, exponent),
        (_, Some((factor, exponent))) => power(10, exponent)?.checked_mul(factor.parse().ok()?),
        _ => number.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Format;

    fn reaches(source: &str) -> Vec<String> {
        let format = Format::parse("test", source.as_bytes()).unwrap();
        let guess = |guess: &Guess| {
            let ends = [if guess.is_low { "<" } else { "" }, if guess.is_high { ">" } else { "" }];
            match guess.of {
                Bounded::Var(id) => format!("{}{}", format.vars[id].name, ends.concat()),
                Bounded::Rows(_) => format!("rows{}", ends.concat()),
            }
        };
        let reach = |mark: Mark| match mark.reach {
            Reach::Bounds(guesses) => Vec::from_iter(guesses.iter().map(guess)).join(" "),
            Reach::Values(ids) => {
                Vec::from_iter(ids.iter().map(|&id| &*format.vars[id].name)).join(" ")
            }
            Reach::OtherReading(source) => source,
            Reach::Everything => "*".to_owned(),
        };
        format.marks().into_iter().map(reach).collect()
    }

    #[test]
    fn a_guess_concerns_what_it_names_or_else_its_line() {
        let source = "N K : 1..9  # guessed: K (upper)\nrepeat 1..9 until eof # guessed\n  \
            s t : [.#]{1,5} #guessed\n  a[1..5 until eol] : 0..9  # guessed: len(a)\n\
            # guessed: N, s (lower)\n# guessed: the layout of the lines\n# b : 1..2  # guessed\n";
        assert_eq!(reaches(source), ["K>", "rows<>", "s<> t<>", "rows<>", "N<> s<", "*"]);
    }

    #[test]
    fn a_guessed_power_concerns_what_its_other_reading_refuses() {
        for (code, remark, reach) in [
            ("n : 1..1e5\nk : 0..99999\n", "10^5 and not 105", "n : 1..105\nk : 0..104\n"),
            ("n : 0..2^31-1\n", "2^31 and not 231", "n : 0..231-1\n"),
            ("n : 1..1e4\n", "10^4 and not 104, the layout of the lines", "*"),
            ("n : 1..5e4\n", "10^5 and not 105", "*"),
        ] {
            assert_eq!(reaches(&format!("{code}# guessed: {remark}\n")), [reach]);
        }
    }

    #[test]
    fn a_sentence_concerns_everything_unless_it_is_plainly_about_names() {
        for (sentence, reach) in [
            ("the sum of a is odd", "a"),
            ("ai ≠ K for all i", "a K"),
            ("K is a prime number", "*"),
            ("K is prime", "K"),
            ("the sum is odd", "*"),
            ("The sum of the values is at most K.", "*"),
            ("There is a solution for K.", "*"),
            ("K는 소수이다", "*"),
        ] {
            let source = format!("N K : 1..9\na[N] : 1..9\n# unread: {sentence}\n");
            assert_eq!(reaches(&source), [reach], "{sentence}");
        }
    }
}
