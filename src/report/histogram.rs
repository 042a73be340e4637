//! Draws the spread of answers.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::Output;
use super::style::{HEADING, paint};
use crate::session::stored::histogram::Histogram;
use crate::text::counted;

const MOST_BARS: usize = 30;
const COMMONEST_SHOWN: usize = 5;
/// Tests of many cases can have more different answers than anyone would read.
const MOST_REPORTED: usize = 1000;
const BAR_WIDTH: usize = 12;

pub(super) fn draw(out: &mut Output, histogram: &Histogram) {
    let mut counts = histogram.counts();
    let Some(highest) = counts.iter().map(|&(_, count)| count).max() else { return };
    let mut heading = format!("{} {} different", paint(HEADING, "Answers:"), counts.len());
    let unit = if histogram.is_by_case { "case" } else { "test" };
    if histogram.is_by_case {
        heading += &format!(" in {}", counted(histogram.total(), unit));
    }
    if counts.len() > MOST_BARS {
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let others: usize = counts.drain(COMMONEST_SHOWN..).map(|(_, count)| count).sum();
        heading += &format!("; the commonest are below, and {} have others", counted(others, unit));
    }
    out.line(heading);
    let label_width = counts.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
    let cell_width = BAR_WIDTH + 1 + highest.to_string().len();
    let cell = |&(label, count): &(&str, usize)| {
        let bar =
            format!("{} {count}", "#".repeat((count * BAR_WIDTH).div_ceil(highest.max(BAR_WIDTH))));
        format!("  {}{label} {bar:<cell_width$}", " ".repeat(label_width - label.width()))
    };
    let columns =
        if counts.len() > 10 { (80 / (label_width + cell_width + 3)).clamp(1, 3) } else { 1 };
    let height = counts.len().div_ceil(columns);
    for row in 0..height {
        out.line(counts.iter().skip(row).step_by(height).map(cell).collect::<String>().trim_end());
    }
}

#[derive(Serialize)]
pub(super) struct AnswerCount<'a> {
    answer: &'a str,
    count: usize,
}

pub(super) fn report(histogram: &Histogram) -> Vec<AnswerCount<'_>> {
    let mut counts = histogram.counts();
    if histogram.is_by_case && counts.len() > MOST_REPORTED {
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts.truncate(MOST_REPORTED);
    }
    counts.into_iter().map(|(answer, count)| AnswerCount { answer, count }).collect()
}
