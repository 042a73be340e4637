//! Orders of a list, for random columns and for worst cases alike.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ListOrder {
    Rising,
    Falling,
    OrganPipe,
    Valley,
    Zigzag,
    Sawtooth,
    /// Musser's order, on which the median of three is always among the least.
    MedianKiller,
}

impl ListOrder {
    /// Which of `rows` sorted values stands in this row.
    pub fn rank(self, row: usize, rows: usize) -> usize {
        match self {
            Self::Rising => row,
            Self::Falling => rows - 1 - row,
            Self::OrganPipe if 2 * row < rows => 2 * row,
            Self::OrganPipe => 2 * (rows - row) - 1,
            Self::Valley => rows - 1 - Self::OrganPipe.rank(row, rows),
            Self::Zigzag if row.is_multiple_of(2) => row / 2,
            Self::Zigzag => rows - 1 - row / 2,
            Self::Sawtooth => {
                let tooth = rows.isqrt().max(1);
                (row % tooth * (rows / tooth) + row / tooth).min(rows - 1)
            }
            Self::MedianKiller => match rows / 4 * 2 {
                half if row < half && row.is_multiple_of(2) => row,
                half if row < half => half + row - 1,
                half if row < 2 * half => 2 * (row - half) + 1,
                _ => row,
            },
        }
    }

    pub fn of_sorted(self, sorted: &[i64]) -> Vec<i64> {
        (0..sorted.len()).map(|row| sorted[self.rank(row, sorted.len())]).collect()
    }

    /// What follows a name in a description.
    pub fn description(self) -> &'static str {
        match self {
            Self::Rising => "rises",
            Self::Falling => "falls",
            Self::OrganPipe => "rises and then falls",
            Self::Valley => "falls and then rises",
            Self::Zigzag => "zigzags inward",
            Self::Sawtooth => "rises again and again",
            Self::MedianKiller => "is ordered against a median-of-three pivot",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ListOrder::*;

    #[test]
    fn an_order_has_each_rank_once() {
        for rows in 1..40 {
            for order in [Rising, Falling, OrganPipe, Valley, Zigzag, MedianKiller] {
                let mut ranks = Vec::from_iter((0..rows).map(|row| order.rank(row, rows)));
                ranks.sort();
                assert!(ranks.into_iter().eq(0..rows), "{order:?} of {rows}");
            }
        }
    }
}
