//! Keys and words that collide in common hash tables and string hashes.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use crate::random::Random;
use crate::value::Interval;

/// The sizes through which a libstdc++ table grows. They depend on the compiler's version.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Buckets {
    Recent,
    Older,
    Oldest,
}

impl Buckets {
    pub const ALL: [Self; 3] = [Self::Recent, Self::Older, Self::Oldest];

    fn counts(self) -> &'static [i128] {
        match self {
            Self::Recent => &[
                13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933,
                351_061, 712_697, 1_447_153,
            ],
            Self::Older => &[
                17, 37, 79, 167, 337, 709, 1493, 3209, 6427, 12983, 26267, 53201, 107_897, 218_971,
                444_487, 902_483, 1_832_561,
            ],
            Self::Oldest => &[
                11, 23, 47, 97, 199, 409, 823, 1741, 3739, 7517, 15173, 30727, 62233, 126_271,
                256_279, 520_241, 1_056_323,
            ],
        }
    }

    /// Keys that first grow the table to one size, and then all fall into one of its buckets.
    /// A larger size leaves fewer multiples in the range, so the costliest size is worked out.
    pub fn keys(self, count: usize, range: Interval, may_repeat: bool) -> Option<Vec<i128>> {
        let (rows, low) = (count as i128, range.low.max(1));
        let plans = self.counts().windows(2).filter_map(|sizes| {
            let (before, buckets) = (sizes[0], sizes[1]);
            let multiples = range.high / buckets - (low - 1) / buckets;
            let colliding = multiples.min(buckets).min(rows);
            let padding = if may_repeat { (before + 1 - colliding).max(0) } else { before + 1 };
            let colliding = colliding.min(rows - padding).min(buckets - padding);
            let repeats = if may_repeat { rows - padding - colliding } else { 0 };
            let cost = colliding * (repeats + colliding / 2);
            (colliding > 1).then_some((cost, buckets, padding as usize, colliding as usize))
        });
        let (_, buckets, padding, colliding) = plans.max()?;
        let mut others = (low..).filter(|key| key % buckets != 0);
        let mut keys: Vec<i128> = others.by_ref().take(padding).collect();
        let multiples = ((low - 1) / buckets + 1..).map(|factor| factor * buckets).take(colliding);
        match may_repeat {
            true => keys.extend(multiples.cycle().take(count - padding)),
            false => keys.extend(multiples.chain(others).take(count - padding)),
        }
        Some(keys)
    }
}

/// Keys that fill the slots which CPython tries for the key 1, and then that key over and over.
/// At each step a dict tries one slot, and a set `run` slots in a row.
pub fn probe_chain(count: usize, range: Interval, run: usize) -> Option<Vec<i128>> {
    // A table has its size once it holds this many keys. A set grows fourfold while it is small.
    let (fill, step): (fn(usize) -> usize, usize) =
        if run == 1 { (|size| size / 3 + 2, 1) } else { (|size| size * 3 / 10 + 2, 2) };
    let sizes = (7..=21).step_by(step).map(|bits| 1usize << bits);
    let size =
        sizes.filter(|&size| fill(size) <= count / 2 && (size as i128) < range.high).max()?;
    let starts = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % size));
    let slots = starts.flat_map(|start| start..start + if start + run <= size { run } else { 1 });
    let mut seen = HashSet::new();
    // Slot 1 goes to another key, and so does slot 0, as the range may lack that key.
    let chain = slots.filter(|&slot| seen.insert(slot)).take(fill(size));
    let chain = chain.map(|slot| if slot < 2 { slot + size } else { slot } as i128);
    range.contains(1).then(|| chain.chain(std::iter::repeat(1)).take(count).collect())
}

/// Two words of the first few `letters` that have the same polynomial hash, by a birthday search.
/// Each is a palindrome, so it does not matter from which end the hash reads them.
pub fn twin_words(
    base: i128,
    modulus: i128,
    letters: &[char],
    random: &mut Random,
) -> Option<[Vec<usize>; 2]> {
    let choice = letters.len().min(26);
    let half = 40 / choice.max(2).ilog2() as usize;
    let mut seen: HashMap<i128, Vec<usize>> = HashMap::new();
    (0..8 * modulus.isqrt()).find_map(|_| {
        let mut word: Vec<usize> = (0..half).map(|_| random.below(choice)).collect();
        word.extend(word.clone().into_iter().rev());
        let hash = word.iter().fold(0, |hash, &at| (hash * base + letters[at] as i128) % modulus);
        let twin = seen.insert(hash, word.clone())?;
        (twin != word).then_some([twin, word])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_stay_in_range_and_most_share_a_bucket() {
        let range = Interval::new(1, 1_000_000_000);
        let keys = Buckets::Recent.keys(200_000, range, true).unwrap();
        assert!(keys.len() == 200_000 && keys.iter().all(|&key| range.contains(key)));
        assert!(keys.iter().all(|key| key % 42043 == 0));
        let keys = Buckets::Recent.keys(200_000, range, false).unwrap();
        assert_eq!(HashSet::from_iter(keys).len(), 200_000);
    }

    #[test]
    fn twins_differ_and_collide() {
        let letters: Vec<char> = ('a'..='z').collect();
        let twins = twin_words(31, 1_000_000_007, &letters, &mut Random::new(0, "")).unwrap();
        let hash = |word: &[usize]| {
            word.iter().rev().fold(0, |hash, &at| (hash * 31 + at + 1) % 1_000_000_007)
        };
        assert!(twins[0] != twins[1] && hash(&twins[0]) == hash(&twins[1]));
    }
}
