//! A part of a whole, such as two thirds, for the weights that no single divisor can state.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Ratio {
    part: u32,
    whole: u32,
}

impl Ratio {
    pub const fn new(part: u32, whole: u32) -> Self {
        Self { part, whole }
    }

    /// Rounded down.
    pub fn of(self, count: usize) -> usize {
        count * self.part as usize / self.whole as usize
    }

    pub fn of_rounded_up(self, count: usize) -> usize {
        (count * self.part as usize).div_ceil(self.whole as usize)
    }

    pub fn of_time(self, time: Duration) -> Duration {
        time * self.part / self.whole
    }
}
