//! The ways to get more rows by repeating those that there are. Most keep whatever holds between
//! neighbours, such as an order or a small step.

use std::ops::Range;

use crate::random::Random;

#[derive(Clone, Copy)]
pub enum Repetition {
    /// Each row several times, in its place.
    Each,
    /// All the rows, over and over.
    Cycle,
    /// All the rows, forward and backward in turn.
    Mirror,
    /// Only this row, many times in its place.
    One(usize),
}

impl Repetition {
    /// Which of `size` rows stands in each of `wanted` places.
    pub fn indices(self, size: usize, wanted: usize) -> Vec<usize> {
        let index = |at: usize| match self {
            Self::Each => at * size / wanted,
            Self::Mirror if (at / size) % 2 == 1 => size - 1 - at % size,
            Self::Cycle | Self::Mirror => at % size,
            Self::One(row) => at.min(row).max((at + size).saturating_sub(wanted)),
        };
        (0..wanted).map(index).collect()
    }

    /// All of `size` rows, with only this part of them made twice as long.
    pub fn doubling(self, size: usize, part: Range<usize>) -> Vec<usize> {
        let doubled = self.indices(part.len(), 2 * part.len());
        let doubled = doubled.into_iter().map(|at| part.start + at);
        (0..part.start).chain(doubled).chain(part.end..size).collect()
    }
}

/// `wanted` indices out of `size`, repeated in a random way.
pub fn stretched(size: usize, wanted: usize, random: &mut Random) -> Vec<usize> {
    use Repetition::*;
    let (style, row) = (random.below(6), random.below(size));
    [Each, Each, Cycle, Mirror, One(row), Each][style].indices(size, wanted)
}
