//! What an answer says about its input: which class it is in, and how extreme.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use super::numeral::Numeral;
use super::tuning::{EXACT_UP_TO, LONGEST_INPUT_NUMBER, MOST_LETTERS_TOLD, TOKENS_READ};
use crate::generate::edit::Dictionary;
use crate::text::tokens;

/// A hash that only tells things apart. It has no order, so its value cannot reach a suite.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(value: impl Hash) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(value))
    }
}

/// Answers that a program probably comes to in the same way. Equal answers have one class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    Token(TokenClass),
    /// Several tokens, by their verdicts and by how varied they are.
    List(Fingerprint),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TokenClass {
    Integer(i8),
    /// A larger integer, by its sign times its number of bits.
    Magnitude(i16),
    /// The same for a number with a fraction.
    Fraction(i16),
    /// A word that a program spells out, such as `Yes`, by its place in the dictionary.
    Word(usize),
    Text {
        length: u8,
        letters: u8,
        capital: Option<u8>,
    },
}

/// A direction in which answers are climbed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extreme {
    Greatest,
    Least,
    /// Where -1 or 0 stands for "none", this is the least real answer.
    LeastPositive,
    Longest,
}

impl Extreme {
    pub const ALL: [Self; 4] = [Self::Greatest, Self::Least, Self::LeastPositive, Self::Longest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Greatest => "greatest",
            Self::Least => "least",
            Self::LeastPositive => "least-positive",
            Self::Longest => "longest",
        }
    }
}

/// How many values an input has, and how many different ones, each as a [`scale`]. The simplest
/// input of a class is the easiest to find, so other profiles need places of their own in a corpus.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Profile {
    pub values: u8,
    pub distinct: u8,
}

#[derive(Debug, Clone)]
pub struct Observation {
    pub class: Class,
    /// In an answer of several tokens, the classes among them.
    parts: Vec<TokenClass>,
    pub profile: Profile,
    /// The whole part of the answer's first token, if that is a number.
    pub(super) number: Option<i128>,
    pub(super) answer: Fingerprint,
    /// For each extreme, a score that is higher the further the answer goes that way.
    scores: [Option<Numeral>; Extreme::ALL.len()],
}

/// A coarse measure of a count: the count itself up to 4, and then two steps for each doubling.
/// The 4 is no weight. It is where the two rules meet, so that the next count gives 5.
pub(super) fn scale(count: usize) -> u8 {
    if count <= 4 { count as u8 } else { 1 + (count as u128).pow(2).ilog2() as u8 }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

impl TokenClass {
    /// The class of an answer's first token.
    pub(super) fn of_first(answer: &[u8], dictionary: &Dictionary) -> Self {
        Self::of(tokens(answer).next().unwrap_or_default(), dictionary)
    }

    fn of(token: &[u8], dictionary: &Dictionary) -> Self {
        match Numeral::parse(token) {
            Some(value) if value.fraction != 0 => Self::Fraction(value.signed_bits()),
            Some(Numeral { whole, .. }) if whole.unsigned_abs() <= EXACT_UP_TO => {
                Self::Integer(whole as i8)
            }
            Some(value) => Self::Magnitude(value.signed_bits()),
            None => dictionary.place_of(token).map(Self::Word).unwrap_or_else(|| Self::Text {
                length: scale(token.len()),
                letters: distinct(token.iter().take(TOKENS_READ)).len().min(MOST_LETTERS_TOLD)
                    as u8,
                capital: token.first().copied().filter(u8::is_ascii_uppercase),
            }),
        }
    }

    /// Whether it is likely to be a verdict, such as `No` or -1, and not a quantity.
    fn is_verdict(self) -> bool {
        matches!(self, Self::Integer(-1 | 0) | Self::Word(_) | Self::Text { .. })
    }
}

impl Class {
    pub(super) fn is_verdict(self) -> bool {
        matches!(self, Self::Token(token) if token.is_verdict())
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Token(TokenClass::Integer(value)) => write!(f, "the integer {value}"),
            Self::Token(TokenClass::Magnitude(bits)) => {
                write!(f, "an integer of {} bits", bits.abs())
            }
            Self::Token(TokenClass::Fraction(bits)) => write!(f, "a real of {} bits", bits.abs()),
            Self::Token(TokenClass::Word(place)) => write!(f, "word {} of the source", place + 1),
            Self::Token(TokenClass::Text { .. }) => f.write_str("a text"),
            Self::List(_) => f.write_str("a list"),
        }
    }
}

impl Observation {
    pub(super) fn of(input: &[u8], answer: &[u8], dictionary: &Dictionary) -> Self {
        let classes = tokens(answer).take(TOKENS_READ).map(|it| TokenClass::of(it, dictionary));
        let classes = Vec::from_iter(classes);
        let (class, parts) = match classes[..] {
            [only] => (Class::Token(only), Vec::new()),
            _ => {
                let parts = distinct(classes.iter().copied());
                let is_named = |part: &&TokenClass| {
                    part.is_verdict() && !matches!(part, TokenClass::Text { .. })
                };
                let verdicts = Vec::from_iter(parts.iter().filter(is_named));
                let first = classes.first().filter(|first| first.is_verdict());
                (Class::List(Fingerprint::of((first, verdicts, scale(parts.len())))), parts)
            }
        };
        // `None` is less than any score.
        let [mut greatest, mut least, mut least_positive] = [None; 3];
        for value in tokens(answer).filter_map(Numeral::parse) {
            greatest = greatest.max(Some(value));
            least = least.max(Some(value.negated()));
            least_positive = least_positive.max((value > Numeral::ZERO).then(|| value.negated()));
        }
        let has_length = !matches!(class, Class::Token(TokenClass::Word(_)))
            && (greatest.is_none() || classes.len() > 1);
        let length = has_length.then_some(Numeral::integer(answer.len() as i128));
        let first = tokens(answer).next().and_then(Numeral::parse);
        Self {
            class,
            parts,
            profile: Profile::of(input),
            number: first.map(|first| first.whole.clamp(i64::MIN.into(), i64::MAX.into())),
            answer: Fingerprint::of(answer),
            scores: [greatest, least, least_positive, length],
        }
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + '_ {
        [self.class].into_iter().chain(self.parts.iter().copied().map(Class::Token))
    }

    /// Higher is further. `None` if the answer has nothing to measure.
    pub(super) fn score(&self, extreme: Extreme) -> Option<Numeral> {
        self.scores[extreme as usize]
    }
}

impl Profile {
    /// A number counts as one value, and so does each pair of neighbours in other text.
    fn of(input: &[u8]) -> Self {
        let values = tokens(input).flat_map(|token| {
            let is_number =
                token.len() <= LONGEST_INPUT_NUMBER && token.last().is_some_and(u8::is_ascii_digit);
            token.windows(if is_number { token.len() } else { token.len().min(2) })
        });
        let values: Vec<&[u8]> = values.take(TOKENS_READ).collect();
        let count = if values.len() < TOKENS_READ { values.len() } else { input.len() };
        Self { values: scale(count), distinct: scale(distinct(values.into_iter()).len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class(answer: &str) -> Class {
        Observation::of(b"", answer.as_bytes(), &Dictionary::of(&[b"'Yes' 'No'"])).class
    }

    #[test]
    fn verdicts_and_magnitudes_are_told_apart_and_like_answers_are_not() {
        let apart = ["Yes", "No", "-1", "0", "1", "100", "-100", "1000000", "0.5", "Yes\n1 2", ""];
        assert_eq!(std::collections::HashSet::from(apart.map(class)).len(), apart.len());
        for [first, second] in [["100", "101\n"], ["abcab", "bcacb"], ["Yes\n1 2", "Yes\n2 1"]] {
            assert_eq!(class(first), class(second));
        }
        assert_ne!(class("Alice"), class("Bob"));
    }
}
