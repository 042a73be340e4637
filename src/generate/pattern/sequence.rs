//! Patterns for a column of integers.

use std::fmt;

use super::arithmetic;
use super::collisions::{self, Buckets};
use super::order::ListOrder;
use crate::random::Random;
use crate::value::Interval;

/// Rare numbers are costly to find, so only so many different ones are used.
const MOST_RARE_NUMBERS: usize = 512;
/// How many neighbouring slots a CPython set tries before it jumps.
const SET_RUN: usize = 10;

/// One place in a range, whatever the range is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Level {
    Least,
    /// The value after zero, or the nearest to that.
    One,
    Small,
    SquareRoot,
    Middle,
    NearGreatest,
    Greatest,
    Any,
    Exactly(i128),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Sequence {
    /// These, over and over.
    Cycle(Vec<Level>),
    /// Each for an equal stretch.
    Stretches(Vec<Level>),
    /// The first, with the second only in the last row.
    EndingIn(Level, Level),
    /// Values that are spread evenly over the range.
    Ordered(ListOrder),
    /// 1, 2, 3 and so on, starting this far along and coming round.
    Counting(usize),
    PowersOfTwo,
    MultiplesOf(i128),
    OneBucket(Buckets),
    DictProbes,
    SetProbes,
    Primes,
    PrimeSquares,
    Semiprimes,
    HighlyComposite,
    Carmichael,
    StrongPseudoprimes,
    /// Neighbouring Fibonacci numbers in turn, starting with the greater (0) or the lesser (1).
    Fibonacci(usize),
}

impl Level {
    fn value(self, range: Interval, random: &mut Random) -> i128 {
        let (one, slack) = (range.nearest(1), (range.size() / 100).max(1));
        match self {
            Self::Least => range.low,
            Self::One => one,
            Self::Small => one + random.between(0, slack.min(1000)),
            Self::SquareRoot => range.high.max(0).isqrt(),
            Self::Middle => range.low + range.size() / 2,
            Self::NearGreatest => range.high - random.between(0, slack),
            Self::Greatest => range.high,
            Self::Any => random.between(range.low, range.high),
            Self::Exactly(value) => value,
        }
    }
}

impl Sequence {
    /// `None` if the range has no room for the pattern. Values may stray outside the range.
    pub fn values(
        &self,
        count: usize,
        range: Interval,
        may_repeat: bool,
        random: &mut Random,
    ) -> Option<Vec<i128>> {
        let (rows, high) = (count as i128, range.high);
        let cycled = |numbers: &mut dyn Iterator<Item = i128>| {
            let fitting = numbers.take_while(|&number| number >= range.low);
            let numbers: Vec<i128> = fitting.take(count.min(MOST_RARE_NUMBERS)).collect();
            (!numbers.is_empty()).then(|| numbers.into_iter().cycle().take(count).collect())
        };
        let mut by_level = |level: &dyn Fn(usize) -> Level| {
            Some((0..count).map(|row| level(row).value(range, random)).collect())
        };
        let roots = || arithmetic::primes_below(high.max(0).isqrt());
        match *self {
            Self::Cycle(ref levels) => by_level(&|row| levels[row % levels.len()]),
            Self::Stretches(ref levels) => by_level(&|row| levels[row * levels.len() / count]),
            Self::EndingIn(most, last) => {
                by_level(&|row| if row + 1 < count { most } else { last })
            }
            Self::Ordered(order) => {
                let rank = |row| order.rank(row, count) as i128;
                Some((0..count).map(|row| range.low + rank(row) * range.size() / rows).collect())
            }
            Self::Counting(start) => {
                let (first, span) = (range.low.max(0).min(high), rows.min(range.size()));
                Some((0..rows).map(|row| first + (row + start as i128) % span).collect())
            }
            Self::PowersOfTwo => cycled(&mut (0..=high.max(1).ilog2()).rev().map(|bit| 1 << bit)),
            Self::MultiplesOf(step) => {
                let first = (range.low.max(1) - 1) / step + 1;
                let span = Some(high / step - first + 1).filter(|&span| span > 0)?;
                Some((0..rows).map(|row| (first + row % span) * step).collect())
            }
            Self::OneBucket(buckets) => buckets.keys(count, range, may_repeat),
            Self::DictProbes => collisions::probe_chain(count, range, 1),
            Self::SetProbes => collisions::probe_chain(count, range, SET_RUN),
            Self::Primes => cycled(&mut arithmetic::primes_below(high)),
            Self::PrimeSquares => cycled(&mut roots().map(|prime| prime * prime)),
            Self::Semiprimes => cycled(&mut roots().zip(roots().skip(1)).map(|(p, q)| p * q)),
            Self::HighlyComposite => cycled(&mut [arithmetic::most_divisible(high)].into_iter()),
            Self::Carmichael => cycled(&mut arithmetic::carmichael_numbers(high).into_iter()),
            Self::StrongPseudoprimes => cycled(&mut arithmetic::strong_pseudoprimes(high)),
            Self::Fibonacci(first) => {
                let pair = arithmetic::fibonacci_pair(high);
                Some((0..count).map(|row| pair[(row + first) % 2]).collect())
            }
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Least => "least",
            Self::One => "nearest to 1",
            Self::Small => "small",
            Self::SquareRoot => "the root of its limit",
            Self::Middle => "midway",
            Self::NearGreatest => "near its limit",
            Self::Greatest => "greatest",
            Self::Any => "random",
            Self::Exactly(value) => return write!(f, "{value}"),
        })
    }
}

/// What follows a name in a description.
impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |levels: &[Level]| {
            levels.iter().map(Level::to_string).collect::<Vec<_>>().join(", then ")
        };
        f.write_str(match self {
            Self::Cycle(levels) if levels.len() == 1 => return write!(f, "is {}", levels[0]),
            Self::Cycle(levels) => return write!(f, "is by turns {}", joined(levels)),
            Self::Stretches(levels) => return write!(f, "is for long {}", joined(levels)),
            Self::EndingIn(most, last) => return write!(f, "is {most}, but {last} at the end"),
            Self::MultiplesOf(step) => return write!(f, "holds multiples of {step}"),
            Self::Ordered(order) => order.description(),
            Self::Counting(_) => "counts up",
            Self::PowersOfTwo => "holds powers of two",
            Self::OneBucket(_) => "holds keys that share a bucket of unordered_map",
            Self::DictProbes => "holds keys that collide in a Python dict",
            Self::SetProbes => "holds keys that collide in a Python set",
            Self::Primes => "is a large prime",
            Self::PrimeSquares => "is the square of a large prime",
            Self::Semiprimes => "is a product of two large primes",
            Self::HighlyComposite => "is at or near a highly composite number",
            Self::Carmichael => "is a Carmichael number",
            Self::StrongPseudoprimes => "is a strong pseudoprime",
            Self::Fibonacci(_) => "is a Fibonacci number",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_over_a_full_range_is_a_permutation() {
        let (range, random) = (Interval::new(1, 4), &mut Random::new(0, ""));
        assert_eq!(Sequence::Counting(1).values(4, range, false, random).unwrap(), [2, 3, 4, 1]);
    }
}
