//! Chooses the most varied few of a suite's tests, by greedy set cover.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::feedback::TokenClass;
use super::selection::Reason;
use super::tuning::{
    AIMED_WORTH, ANSWER_AT_SIZE_WORTH, ANSWER_WORTH, BOUND_WORTH, PROVENANCE_WORTH, SIZE_WORTH,
    THINNING_BITS, THINNING_DIGITS, WORTH_DECAY,
};
use crate::format::Format;
use crate::generate::edit::Dictionary;
use crate::generate::{Coverage, Rigour};
use crate::input;

/// Worths are multiplied by this, so that they can be divided several times.
const PRECISION: usize = 1 << 12;

/// Where a test came from. Tests with the same provenance are alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Provenance {
    /// An edge case, each with a number of its own.
    Aimed {
        number: usize,
        is_largest: bool,
    },
    Random,
    Searched(Option<Reason>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Merit {
    Bound { format: usize, gap: usize },
    Size { format: usize, digits: u32 },
    Answer(TokenClass),
    AnswerAtSize(TokenClass, u32),
    From(Provenance),
}

impl Merit {
    fn worth(self) -> usize {
        match self {
            Self::Bound { .. } => BOUND_WORTH,
            Self::Size { .. } => SIZE_WORTH,
            Self::Answer(_) => ANSWER_WORTH,
            Self::AnswerAtSize(..) => ANSWER_AT_SIZE_WORTH,
            Self::From(
                Provenance::Aimed { is_largest: true, .. } | Provenance::Searched(Some(_)),
            ) => AIMED_WORTH,
            Self::From(_) => PROVENANCE_WORTH,
        }
    }
}

/// All that one test has to offer.
pub struct Merits(Vec<Merit>);

impl Merits {
    /// `formats` are those of the problem and of its subtasks.
    pub fn of(formats: &[&Format], input: &[u8], answer: Option<&[u8]>, from: Provenance) -> Self {
        let (digits, mut merits) = (input.len().max(1).ilog10(), vec![Merit::From(from)]);
        for (format, own) in formats.iter().enumerate().filter(|(_, it)| input::is_valid(it, input))
        {
            let (coverage, gaps) =
                (Coverage::of(own, input), Coverage::new(own).gaps(Rigour::Bounds));
            let reached = (0..gaps.len()).filter(|&gap| coverage.covers(&gaps[gap]));
            merits.extend(reached.map(|gap| Merit::Bound { format, gap }));
            merits.push(Merit::Size { format, digits });
        }
        if let Some(answer) = answer {
            let class = match TokenClass::of_first(answer, &Dictionary::default()) {
                TokenClass::Magnitude(bits) | TokenClass::Fraction(bits) => {
                    TokenClass::Magnitude(bits.div_euclid(THINNING_BITS))
                }
                class => class,
            };
            merits.push(Merit::Answer(class));
            merits.push(Merit::AnswerAtSize(class, digits / THINNING_DIGITS));
        }
        Self(merits)
    }
}

/// The positions of the `most` best tests, chosen one by one for what the others lack.
pub fn most_varied(tests: &[Merits], most: usize) -> Vec<usize> {
    let (mut chosen, mut counts) = (Vec::new(), HashMap::<Merit, u32>::new());
    while chosen.len() < most {
        let worth = |merit: &Merit| {
            let count = counts.get(merit).copied().unwrap_or(0);
            merit.worth() * PRECISION / WORTH_DECAY.saturating_pow(count)
        };
        let rank = |&at: &usize| (tests[at].0.iter().map(worth).sum::<usize>(), Reverse(at));
        let left = (0..tests.len()).filter(|at| !chosen.contains(at));
        let Some(best) = left.max_by_key(rank) else { break };
        tests[best].0.iter().for_each(|&merit| *counts.entry(merit).or_default() += 1);
        chosen.push(best);
    }
    chosen
}
