//! `distinct(a)` and `distinct(x, y)`: no value, or no tuple, comes twice.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use foldhash::{HashSet, HashSetExt};

use super::contract::*;
use crate::random::Random;
use crate::value::{Column, Comparator};

const HASHED_AT_ONCE: usize = 256;

#[derive(Debug)]
pub struct Distinct;

impl ListProperty for Distinct {
    fn signature(&self) -> Signature {
        Signature::new("distinct", Subject::Tuples, "distinct(a)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let Some(again) = first_repeat(&arguments.lists) else { return Ok(()) };
        let is_same =
            |&row: &usize| arguments.lists.iter().all(|list| list.compare(row, again).is_eq());
        let first = (0..again).find(is_same).unwrap_or_default();
        let (label, shown) = (arguments.label(again), arguments.shown(again));
        let what = match arguments.label(first) {
            earlier if earlier == label => format!("{label} is {shown} for the second time"),
            earlier => format!("{label} is {shown}, and so is {earlier}"),
        };
        Err(Violation::new(what).at(again, "again here").at(first, "first here"))
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        vec![Implied(
            sizes.rows.clone().compared(Comparator::AtMost, sizes.capacity.clone()),
            "there are too few different values to choose from",
        )]
    }

    fn demand(&self, demands: &mut Demands) {
        demands.distinct = true;
    }

    /// The orders and extremes that every array gets are its edge cases.
    fn shapes(&self) -> &'static [Shape] {
        &[]
    }

    /// The builder meets the demand as it goes, value by value.
    fn construct(&self, _: &Room, _: &mut Random) -> Option<Vec<Column>> {
        None
    }

    fn mend(&self, _: &Arguments, _: &Room, _: &mut Random) -> Option<Mended> {
        None
    }
}

/// The earliest row that equals an earlier one.
pub fn first_repeat(columns: &[&Column]) -> Option<usize> {
    match columns {
        [Column::Integers(values)] => first_repeated_integer(values),
        [Column::Integers(xs), Column::Integers(ys)] => {
            first_repeated_key(xs.len().min(ys.len()), |at| (xs[at], ys[at]))
        }
        [Column::Values(values)] => first_repeated_key(values.len(), |at| &values[at]),
        _ => {
            let row = |at: usize| columns.iter().map(|column| column.get(at)).collect::<Vec<_>>();
            first_repeated_key(columns[0].len(), row)
        }
    }
}

/// A set of all the keys would take several times their own memory. So two bits for each hash
/// first tell which rows may have a twin, and only those few go into a set.
pub(super) fn first_repeated_key<K: Hash + Eq>(
    rows: usize,
    key: impl Fn(usize) -> K,
) -> Option<usize> {
    let (hasher, words) = (RandomState::default(), (rows / 4).next_power_of_two());
    let bit_of = |at: usize| {
        let hash = hasher.hash_one(key(at)) as usize;
        ((hash / 64) & (words - 1), 1u64 << (hash % 64))
    };
    // Hashing a batch first lets the processor wait for many of its scattered words at once.
    let batches = || {
        let batch = |start: usize| (start..rows.min(start + HASHED_AT_ONCE)).map(bit_of).collect();
        (0..rows).step_by(HASHED_AT_ONCE).flat_map::<Vec<_>, _>(batch)
    };
    let mut marks = vec![(0u64, 0u64); words];
    batches().for_each(|(word, bit)| {
        let (once, twice) = &mut marks[word];
        *twice |= *once & bit;
        *once |= bit;
    });
    let may_have_twin = |(word, bit): (usize, u64)| marks[word].1 & bit != 0;
    let mut seen = HashSet::new();
    (0..rows)
        .zip(batches())
        .find(|&(at, bit)| may_have_twin(bit) && !seen.insert(key(at)))
        .map(|it| it.0)
}

/// By a bit for each value where they lie close together, as in a permutation.
fn first_repeated_integer(values: &[i64]) -> Option<usize> {
    let (&least, &most) = (values.iter().min()?, values.iter().max()?);
    let words = most.abs_diff(least) / 64 + 1;
    if words > values.len() as u64 {
        return first_repeated_key(values.len(), |at| values[at]);
    }
    let mut seen = vec![0u64; words as usize];
    values.iter().position(|value| {
        let offset = value.abs_diff(least);
        let (word, bit) = (&mut seen[(offset / 64) as usize], 1 << (offset % 64));
        std::mem::replace(word, *word | bit) & bit != 0
    })
}
