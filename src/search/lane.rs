//! The sizes at which the search works. Each has a corpus and a share of the budget of its own, so
//! that large cases cannot starve small ones.

use crate::format::{Format, ROOT};
use crate::generate::Size;
use crate::random::Random;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    /// A few small values, among which every coincidence is likely.
    Tiny,
    /// A few values of up to some thousands, which even a loop over them gets through at once.
    Modest,
    /// A few values of any magnitude.
    Small,
    Medium,
    /// Thousands of values, which are cheap beside limits of a hundred times as many.
    Big,
    /// Just enough values that the square of their count overflows 32 bits.
    Overflow,
    /// Up to the format's limits.
    Large,
}

impl Lane {
    pub const ALL: [Self; 7] = [
        Self::Tiny,
        Self::Modest,
        Self::Small,
        Self::Medium,
        Self::Big,
        Self::Overflow,
        Self::Large,
    ];

    /// The lane for an input that was not made for any.
    pub fn of(bytes: usize) -> Self {
        match bytes {
            0..=600 => Self::Small,
            601..=30_000 => Self::Medium,
            _ => Self::Large,
        }
    }

    /// The most that an edit may make of a count or a length.
    pub(super) fn most_count(self, format: &Format, random: &mut Random) -> usize {
        match self {
            Self::Tiny => 9,
            Self::Modest => 20,
            Self::Small => 14,
            Self::Medium => 400,
            Self::Big => 5000,
            Self::Overflow => overflowing_count(format, random),
            Self::Large => 2_000_000,
        }
    }

    /// About the most values that an edit may make an input have.
    pub(super) fn most_cells(self) -> usize {
        match self {
            Self::Tiny | Self::Modest | Self::Small => 300,
            Self::Medium => 5000,
            Self::Big => 40_000,
            Self::Overflow | Self::Large => 2_000_000,
        }
    }

    /// Far fewer values than its inputs have, unless the format allows no large ones.
    pub fn least_cells(self) -> usize {
        if self > Self::Medium { 500 } else { 0 }
    }

    /// How far a number may be from the simplest that is allowed.
    pub(super) fn window(self) -> Option<i128> {
        match self {
            Self::Tiny => Some(40),
            Self::Modest => Some(3000),
            _ => None,
        }
    }

    /// The same size, with no more values than the lane's inputs have.
    pub(super) fn fit(self, size: Size) -> Size {
        Size { cells: size.cells.min(self.most_cells() as i128), ..size }
    }

    pub(super) fn size(self, random: &mut Random) -> Size {
        match self {
            Self::Tiny => Size::up_to(random.between(2, 8)),
            Self::Modest => Size::up_to(random.between(3, 16)),
            Self::Small => Size::up_to(random.between(2, 12)),
            Self::Medium => {
                self.fit(Size::up_to(10 + random.magnitude(0, 40) * random.between(1, 8)))
            }
            Self::Big => self.fit(Size::up_to(500 * random.between(2, 10))),
            Self::Overflow => Size::near(random.between(50_000, 100_000)),
            Self::Large if random.one_in(3) => Size::LARGE,
            Self::Large => Size::up_to(1000 * random.magnitude(1, 30)),
        }
    }
}

/// A square overflows from 46,341 and a number of pairs from 65,537. Among letters and digits it is
/// the counts of some of them that are multiplied, which takes more rows. Such rows are also cheap.
fn overflowing_count(format: &Format, random: &mut Random) -> usize {
    let mut numbers =
        format.read_vars().filter(|(_, var)| var.table != ROOT && !var.is_free_text());
    let is_terse = numbers.all(|(id, _)| format.system.hull(id.slot()).abs().high < 100);
    *random.pick(if is_terse { &[100_000, 200_000, 200_000] } else { &[50_000, 70_000, 100_000] })
}
