//! Brings an answer just to its modulus where no single number can, as its range is too narrow or
//! the answer is not linear in it.
//!
//! Many answers are a sum with a term for each row. Changing one row at a time shows what each
//! change adds, and among some 2^34 subsets of those changes, a few add up to any wanted residue.

use std::sync::Arc;

use super::corpus::Entry;
use super::tuning::{SPARE_PROBES, UNWRAPPED_PART};
use crate::format::Format;
use crate::input::{self, Input};
use crate::random::Random;
use crate::value::{Type, Value};

/// An input, and copies of it that each differ in one row.
#[derive(Clone)]
pub struct Terms {
    pub(super) base: Arc<Entry>,
    modulus: i128,
    /// The probes that changed the answer.
    probes: Vec<Arc<Entry>>,
    /// How many probes have been proposed, and how many of those are done with.
    asked: usize,
    done: usize,
}

impl Terms {
    pub(super) fn of(base: &Arc<Entry>, modulus: i128) -> Option<Self> {
        let terms = Self { base: base.clone(), modulus, probes: Vec::new(), asked: 0, done: 0 };
        let values = base.input.split(u8::is_ascii_whitespace).count();
        let has_wrapped =
            base.observation.number.is_some_and(|it| it > modulus / UNWRAPPED_PART && it < modulus);
        (has_wrapped && values > terms.rows()).then_some(terms)
    }

    fn rows(&self) -> usize {
        self.modulus.ilog2() as usize + SPARE_PROBES
    }

    /// The row to change next, if any is left.
    pub(super) fn next_row(&mut self) -> Option<usize> {
        let row = Some(self.asked).filter(|&row| row < self.rows())?;
        self.asked += 1;
        Some(row)
    }

    /// Takes the result of a probe: `None` if it was not run.
    pub(super) fn add(&mut self, probe: Option<&Arc<Entry>>) {
        self.done += 1;
        let answer = self.base.observation.number;
        let has_moved =
            |it: &&Arc<Entry>| it.observation.number.is_some_and(|it| Some(it) != answer);
        self.probes.extend(probe.filter(has_moved).cloned());
    }

    pub(super) fn is_complete(&self) -> bool {
        self.done == self.rows()
    }

    /// The base with those changes that would make its answer `wanted`. It may not be valid.
    pub(super) fn solve(&self, format: &Format, wanted: i128) -> Option<Input> {
        let start = self.base.observation.number?;
        let step = |probe: &Arc<Entry>| Some(probe.observation.number? - start);
        let steps: Vec<i128> = self.probes.iter().map(step).collect::<Option<_>>()?;
        let chosen = subset_with_sum(&steps, wanted - start, self.modulus)?;
        let base = input::read_valid(format, &self.base.input)?;
        let mut solved = base.clone();
        for (_, probe) in self.probes.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 1) {
            let probe = input::read_valid(format, &probe.input)?;
            for (id, _) in format.read_vars() {
                let [old, new] = [&base, &probe].map(|input| &input.columns[id]);
                for row in (0..old.len().min(new.len())).filter(|&row| old.get(row) != new.get(row))
                {
                    solved.columns[id].set(row, new.get(row));
                }
            }
        }
        Some(solved)
    }
}

/// The input with another number in one row of its last list that is long enough, if that is valid.
pub(super) fn probe(
    format: &Format,
    base: &[u8],
    row: usize,
    random: &mut Random,
) -> Option<Vec<u8>> {
    let mut input = input::read_valid(format, base)?;
    let mut lists = format.read_vars().filter(|&(id, var)| {
        var.ty() == Type::Integer && !format.roles[id].is_size && input.columns[id].len() > row
    });
    let (id, _) = lists.next_back()?;
    let (range, old) =
        (format.system.hull(id.slot()), i128::from(input.columns[id].integers()[row]));
    // A neighbour keeps more constraints than a new value does.
    let values = [random.between(range.low, range.high), old + 1, old - 1];
    values.into_iter().filter(|&value| value != old).find_map(|value| {
        input.columns[id].set(row, Value::Integer(value.try_into().ok()?));
        Some(input.write(format)).filter(|bytes| input::is_valid(format, bytes))
    })
}

/// A subset, as a bit for each step. The sums of one half are looked up among those of the other.
fn subset_with_sum(steps: &[i128], sum: i128, modulus: i128) -> Option<u64> {
    let sums = |steps: &[i128], first_bit: usize| {
        let mut sums = vec![(0, 0u64)];
        for (at, step) in steps.iter().enumerate() {
            let step = step.rem_euclid(modulus) as i64;
            for known in 0..sums.len() {
                let (sum, subset) = sums[known];
                sums.push(((sum + step) % modulus as i64, subset | 1 << (first_bit + at)));
            }
        }
        sums
    };
    let (low, high) = steps.split_at(steps.len() / 2);
    let mut lows = sums(low, 0);
    lows.sort_unstable();
    sums(high, low.len()).into_iter().find_map(|(high_sum, subset)| {
        let rest = (sum - i128::from(high_sum)).rem_euclid(modulus) as i64;
        let (found, other) = lows.get(lows.partition_point(|&(sum, _)| sum < rest))?;
        (*found == rest).then_some(subset | other)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_subset_is_found_if_there_is_one() {
        let steps = [30, -4, 500, 6000];
        assert_eq!(super::subset_with_sum(&steps, 5996 - 10_007, 10_007), Some(0b1010));
        assert_eq!(super::subset_with_sum(&steps, 1, 10_007), None);
    }
}
