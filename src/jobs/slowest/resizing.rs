//! Runs the worst case at smaller sizes, to measure the program's growth.

use std::time::Instant;

use anyhow::Result;

use super::growth::{Growth, Point};
use super::result::Costly;
use super::runner::Runner;
use crate::generate::{EdgeCase, Generator, Share};
use crate::judge::{Outcome, Start, Verdict};
use crate::search::tuning::{GROWTH_HALVINGS, SLOW_POINT_PART};
use crate::session::deadline::unless_late;

impl Runner<'_> {
    /// The case at doubling sizes, up to the first at which the program is stopped.
    pub fn growth(
        &self,
        generator: &Generator,
        case: &EdgeCase,
        worst: &Costly,
    ) -> Result<Option<Growth>> {
        let readings = generator.scale_readings(&worst.input);
        let largest = readings.iter().enumerate().rev().max_by_key(|(_, (_, size))| *size);
        let Some((at, (name, full_size))) = largest else { return Ok(None) };
        let start_up = self.start_up(generator)?;
        let point = |size: i128, Outcome { ruling, usage, .. }: &Outcome| Point {
            size,
            cpu: usage.cpu,
            memory_kib: usage.memory_kib,
            is_cut_short: ruling.verdict != Verdict::Accepted,
        };
        self.session.progress.begin("measuring growth", None);
        let mut points: Vec<Point> = Vec::new();
        for halvings in (1..=GROWTH_HALVINGS).rev() {
            let scaled = generator.scaled(case, Share::of(1, 1 << halvings), worst.input.len());
            let made = if Instant::now() < self.deadline {
                unless_late(self.make(&scaled))?
            } else {
                None
            };
            let Some(input) = made.flatten() else { continue };
            let size = generator.scale_readings(&input).get(at).map_or(0, |&(_, size)| size);
            let is_slow = |last: &Point| {
                last.is_cut_short || SLOW_POINT_PART * last.cpu > self.contender.allowance.time
            };
            if worst.breaks_a_limit() && points.len() > 1 && points.last().is_some_and(is_slow) {
                break;
            } else if size > points.last().map_or(0, |last| last.size) && size < *full_size {
                points.push(point(
                    size,
                    &self.session.judge.measure(Start::Cold, self.contender, &input)?,
                ));
            }
        }
        points.truncate(points.iter().take_while(|point| !point.is_cut_short).count() + 1);
        if points.last().is_some_and(|last| !last.is_cut_short) {
            points.push(point(*full_size, &worst.outcome));
        }
        Ok((points.len() > 1).then(|| Growth { name: name.clone(), points, start_up }))
    }
}
