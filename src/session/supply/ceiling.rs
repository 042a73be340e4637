//! What a slow reference can handle, learned from the cases on which it ran out of time.

use crate::search::tuning::{
    CRASH_BY_SIZE_CELLS, CRASH_BY_SIZE_FACTOR, LONG_LOAD_CELLS, LOWERED_CEILING,
    QUICK_CEILING_PART, QUICK_REFERENCE_CELLS, TRIVIAL_CELLS,
};

/// How hard a case is likely to be, in the two ways that make a brute force slow.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load {
    /// About how many values and letters it has.
    cells: usize,
    /// The digits of its longest number.
    digits: usize,
}

impl Load {
    pub fn of(input: &[u8]) -> Self {
        let runs = input.split(|byte| !byte.is_ascii_digit());
        runs.fold(Self::default(), |load, run| Self {
            cells: load.cells + 1,
            digits: load.digits.max(run.len()),
        })
    }

    pub fn is_at_least(self, other: Self) -> bool {
        self.cells >= other.cells && self.digits >= other.digits
    }

    /// Whether it is long enough to overflow the stack or the arrays of a program for small cases.
    pub fn is_long(self) -> bool {
        self.cells > LONG_LOAD_CELLS
    }
}

#[derive(Default)]
pub struct Ceiling {
    /// The most cells, and the most digits, among the cases that the reference has answered.
    handled: Load,
    /// A case that reaches one of these in both ways is skipped.
    limits: Vec<Load>,
}

impl Ceiling {
    pub fn admits(&self, load: Load) -> bool {
        self.limits.iter().all(|limit| load.cells < limit.cells || load.digits < limit.digits)
    }

    /// Whether size alone rules out a case of this many cells, so that it need not be made.
    pub fn admits_size(&self, cells: usize) -> bool {
        self.admits(Load { cells, digits: 0 })
    }

    /// Whether a crash may be due to size: the case is far longer than any handled, or long by
    /// any standard. It is false until a case of more than a few cells has been handled.
    pub fn is_large(&self, load: Load) -> bool {
        let (least, most) = CRASH_BY_SIZE_CELLS.into_inner();
        self.handled.cells > TRIVIAL_CELLS
            && load.cells > (CRASH_BY_SIZE_FACTOR * self.handled.cells).clamp(least, most)
    }

    pub fn handled(&mut self, load: Load) {
        self.handled = Load {
            cells: self.handled.cells.max(load.cells),
            digits: self.handled.digits.max(load.digits),
        };
    }

    /// Lowers the limit on length or on digits, whichever exceeded all handled cases, or else both.
    pub fn overwhelmed(&mut self, load: Load) {
        let lowered = Load {
            cells: LOWERED_CEILING.of(load.cells).max(load.cells.min(TRIVIAL_CELLS)),
            // The first time, it may be only the greatest numbers that are too much.
            digits: if self.limits.is_empty() {
                load.digits
            } else {
                LOWERED_CEILING.of_rounded_up(load.digits)
            },
        };
        // Far beyond what was handled, the limit may lie anywhere between; aim at the middle.
        let between = (self.handled.cells.max(1) * load.cells).isqrt().max(self.handled.cells + 1);
        // A reference that has handled much is no brute force, and may be just too slow at the top.
        let is_quick = self.limits.is_empty() && self.handled.cells > QUICK_REFERENCE_CELLS;
        let between = if is_quick { between.max(load.cells / QUICK_CEILING_PART) } else { between };
        self.limits.push(
            match (load.cells > self.handled.cells, load.digits > self.handled.digits) {
                (true, false) => Load { cells: lowered.cells.min(between), digits: 0 },
                (false, true) => {
                    Load { cells: 0, digits: lowered.digits.max(self.handled.digits + 1) }
                }
                _ => lowered,
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_and_long_inputs_are_blamed_apart() {
        let (short, long, wide) = (
            Load::of(b"3\n1 2 3\n"),
            Load::of("1 ".repeat(100).as_bytes()),
            Load::of(b"1\n123456789\n"),
        );
        for (culprit, innocent) in [(long, wide), (wide, long)] {
            let mut ceiling = Ceiling::default();
            ceiling.handled(short);
            ceiling.overwhelmed(culprit);
            assert!(!ceiling.admits(culprit) && ceiling.admits(innocent) && ceiling.admits(short));
        }
    }
}
