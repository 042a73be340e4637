//! Builds a whole column of numbers at once: without repeats, in order, or to a given sum.

use super::style::{Order, Spread};
use crate::generate::pattern::ListOrder;
use crate::random::Random;
use crate::value::Interval;

pub struct ColumnSpec {
    pub count: usize,
    /// Fits in 64 bits.
    pub allowed: Interval,
    /// The part of `allowed` to draw from, if the other demands let it.
    pub preferred: Interval,
    pub sum: Interval,
    pub distinct: bool,
    pub spread: Spread,
    pub order: Order,
}

impl ColumnSpec {
    pub fn build(&self, salt: u64, random: &mut Random) -> Vec<i64> {
        // Distinct values are sorted ones with 0, 1, 2… added, so they are drawn like any others.
        let (count, room) =
            (self.count as i128, if self.distinct { self.count.max(1) as i128 - 1 } else { 0 });
        let allowed =
            Interval::new(self.allowed.low, (self.allowed.high - room).max(self.allowed.low));
        let preferred = allowed.toward(self.preferred);
        let draw = |random: &mut Random| self.spread.draw(preferred, salt, random) as i64;
        let mut values: Vec<i64> = match self.order {
            Order::Equal => vec![draw(random); self.count],
            Order::Alternating if !self.distinct => [preferred.low as i64, preferred.high as i64]
                .into_iter()
                .cycle()
                .take(self.count)
                .collect(),
            // The commonest style is spelled out, so that the loop does not choose it anew each time.
            _ if self.spread == Spread::Uniform => (0..self.count)
                .map(|_| random.between(preferred.low, preferred.high) as i64)
                .collect(),
            _ => (0..self.count).map(|_| draw(random)).collect(),
        };
        if self.sum != Interval::ALL {
            let added = count * room / 2;
            let sum = Interval::new(
                self.sum.low.saturating_sub(added),
                self.sum.high.saturating_sub(added),
            );
            fit_sum(&mut values, allowed, sum, random);
        }
        if self.distinct {
            values.sort_unstable();
            values
                .iter_mut()
                .zip(0..)
                .for_each(|(value, rank)| *value = value.saturating_add(rank));
        }
        self.arrange(&mut values, random);
        values
    }

    fn arrange(&self, values: &mut Vec<i64>, random: &mut Random) {
        let count = values.len();
        match self.order {
            Order::Any if self.distinct => return random.shuffle(values),
            Order::Any | Order::Equal => return,
            Order::Alternating if !self.distinct => return,
            _ => values.sort_unstable(),
        }
        match self.order {
            Order::Reversed => values.reverse(),
            Order::Alternating => *values = ListOrder::Zigzag.of_sorted(values),
            Order::Peak => *values = ListOrder::OrganPipe.of_sorted(values),
            Order::NearlySorted if count > 0 => {
                values.swap(random.below(count), random.below(count))
            }
            _ => {}
        }
    }
}

/// Moves all values toward one end, each by the same fraction of its distance, until their sum fits.
fn fit_sum(values: &mut [i64], allowed: Interval, sum: Interval, random: &mut Random) {
    let total: i128 = values.iter().map(|&value| i128::from(value)).sum();
    let excess = total - sum.nearest(total);
    let (end, direction) = if excess > 0 { (allowed.low, -1) } else { (allowed.high, 1) };
    let mut slack = (total - end * values.len() as i128).abs();
    let mut left = excess.abs().min(slack);
    for value in values {
        if left == 0 {
            break;
        }
        let own = (i128::from(*value) - end).abs();
        // Rounding at random spreads a small remainder over the column, not onto its end.
        let share = match own.checked_mul(left) {
            Some(product) => {
                product / slack + i128::from(random.between(0, slack - 1) < product % slack)
            }
            None => own / (slack / left + 1),
        };
        slack -= own;
        let moved = share.max(left - slack).min(own).min(left);
        *value = (i128::from(*value) + direction * moved) as i64;
        left -= moved;
    }
}
