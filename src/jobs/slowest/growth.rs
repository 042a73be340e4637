//! How a program's time grows with the size of its input.

use std::time::Duration;

use crate::search::tuning::{FITTED_POINTS, LEAST_FITTED_TIME};

/// Below this exponent, the time does not grow with the size.
const FLAT_BELOW: f64 = 0.25;
/// The greatest exponent for each way to grow. A logarithm cannot be told from noise.
const CURVES: [(f64, &str); 5] =
    [(0.75, "sqrt(N)"), (1.3, "N"), (1.7, "N^1.5"), (2.5, "N^2"), (3.6, "N^3")];

pub struct Growth {
    /// The name whose value is the size.
    pub name: String,
    /// By rising size.
    pub points: Vec<Point>,
    /// The time that it takes over the smallest input.
    pub start_up: Duration,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub size: i128,
    pub cpu: Duration,
    pub memory_kib: u64,
    /// Whether the run was stopped, so that it would have taken longer.
    pub is_cut_short: bool,
}

impl Growth {
    /// Such as "about N^2". `None` if too few runs took long enough to tell.
    pub fn fit(&self) -> Option<String> {
        let measurable =
            self.points.iter().filter(|point| point.cpu > self.start_up + LEAST_FITTED_TIME);
        let whole: Vec<&Point> = measurable.clone().filter(|point| !point.is_cut_short).collect();
        let points: Vec<&Point> = if whole.len() > 1 { whole } else { measurable.collect() };
        let [first, .., last] = points[points.len().saturating_sub(FITTED_POINTS)..] else {
            return None;
        };
        let time = |point: &Point| (point.cpu - self.start_up).as_secs_f64();
        let exponent =
            (time(last) / time(first)).ln() / (last.size as f64 / first.size as f64).ln();
        let prefix = if last.is_cut_short { "at least" } else { "about" };
        let fit = match CURVES.iter().find(|(most, _)| exponent < *most) {
            _ if exponent < FLAT_BELOW => "no growth with N".to_owned(),
            Some((_, curve)) => format!("{prefix} {curve}"),
            None => "faster than N^3".to_owned(),
        };
        Some(fit.replace('N', &self.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(millis: &[u64], is_cut_short: bool) -> Option<String> {
        let point = |(at, &time): (usize, &u64)| Point {
            size: 1000 << at,
            cpu: Duration::from_millis(time),
            memory_kib: 0,
            is_cut_short: is_cut_short && at + 1 == millis.len(),
        };
        let points = millis.iter().enumerate().map(point).collect();
        Growth { name: "M".to_owned(), points, start_up: Duration::from_millis(20) }.fit()
    }

    #[test]
    fn the_start_up_and_stopped_runs_do_not_bend_the_curve() {
        assert_eq!(fit(&[30, 40, 62, 108], false).unwrap(), "about M");
        assert_eq!(fit(&[30, 60, 180, 660, 1200], true).unwrap(), "about M^2");
        assert_eq!(fit(&[20, 170, 1200], true).unwrap(), "at least M^3");
        assert_eq!(fit(&[264, 337, 583, 1074], false).unwrap(), "about M");
        assert_eq!(fit(&[20, 21, 22, 40], false), None);
    }
}
