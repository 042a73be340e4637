//! The numbers on which factoring, primality tests and Euclid's algorithm do worst.

use crate::property::is_prime;

/// Composites that pass the strong test to the first few prime bases, or to a popular set of them.
const STRONG_PSEUDOPRIMES: [i128; 12] = [
    2047,
    1_373_653,
    9_080_191,
    25_326_001,
    3_215_031_751,
    4_759_123_141,
    1_122_004_669_633,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    585_226_005_592_931_977,
    3_825_123_056_546_413_051,
];

/// The primes up to `most`, from the greatest down.
pub fn primes_below(most: i128) -> impl Iterator<Item = i128> {
    (2..=most).rev().filter(|&number| is_prime(number))
}

/// The Carmichael numbers of Chernick's form up to `most`, from the greatest down.
pub fn carmichael_numbers(most: i128) -> Vec<i128> {
    let factors = (1..).map(|k: i128| [6 * k + 1, 12 * k + 1, 18 * k + 1]);
    let fitting = factors.take_while(|factors| factors.iter().product::<i128>() <= most);
    let of_primes = fitting.filter(|factors| factors.iter().all(|&factor| is_prime(factor)));
    let small = [561].into_iter().filter(|&number| number <= most);
    let mut numbers: Vec<i128> =
        small.chain(of_primes.map(|factors| factors.iter().product())).collect();
    numbers.reverse();
    numbers
}

/// From the greatest down.
pub fn strong_pseudoprimes(most: i128) -> impl Iterator<Item = i128> {
    STRONG_PSEUDOPRIMES.into_iter().rev().filter(move |&number| number <= most)
}

/// The number up to `most` that has the most divisors.
pub fn most_divisible(most: i128) -> i128 {
    const PRIMES: [i128; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];
    // The best number's exponents never rise from one prime to the next.
    fn best(primes: &[i128], room: i128, most_exponent: u32) -> (u64, i128) {
        let Some((&prime, later)) = primes.split_first() else { return (1, 1) };
        let extended = (1..=most_exponent.min(room.ilog(prime))).map(|exponent| {
            let power = prime.pow(exponent);
            let (divisors, number) = best(later, room / power, exponent);
            (divisors * u64::from(exponent + 1), number * power)
        });
        extended.max().unwrap_or((1, 1))
    }
    best(&PRIMES, most.max(1), u32::MAX).1
}

/// The two greatest Fibonacci numbers up to `most`, the greater first.
pub fn fibonacci_pair(most: i128) -> [i128; 2] {
    let pairs = std::iter::successors(Some([1, 1]), |&[high, low]| Some([high + low, high]));
    pairs.take_while(|pair| pair[0] <= most).last().unwrap_or([1, 1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_are_what_they_are_called() {
        assert_eq!(primes_below(1_000_000_000).next(), Some(999_999_937));
        assert_eq!(carmichael_numbers(300_000), [294_409, 1729, 561]);
        assert_eq!(most_divisible(100_000), 83_160);
        assert_eq!(most_divisible(1_000_000_000_000), 963_761_198_400);
        assert_eq!(fibonacci_pair(100), [89, 55]);
        assert!(!STRONG_PSEUDOPRIMES.into_iter().any(is_prime));
    }
}
