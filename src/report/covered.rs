//! What a search that found nothing has tried, and what to try next.

use std::time::Duration;

use serde::Serialize;

use super::Output;
use crate::jobs::stress::StressResult;
use crate::session::supply::covered::Covered;
use crate::text::{counted, visible};

/// Fewer cases than this are too few to mean much.
const FEW_CASES: usize = 300;

#[derive(Serialize)]
pub(super) struct CoveredReport<'a> {
    small: usize,
    medium: usize,
    large: usize,
    planned: usize,
    planned_run: usize,
    answer_classes: usize,
    commonest_answer: Option<&'a str>,
    commonest_count: Option<usize>,
}

impl<'a> CoveredReport<'a> {
    pub fn new(covered: &'a Covered) -> Self {
        let ([small, medium, large], (commonest_answer, commonest_count)) =
            (covered.by_size, covered.commonest().unzip());
        Self {
            small,
            medium,
            large,
            planned: covered.planned,
            planned_run: covered.planned_run,
            answer_classes: covered.classes(),
            commonest_answer,
            commonest_count,
        }
    }
}

pub(super) fn show(out: &mut Output, search: &StressResult, compares: bool) {
    let (covered, [small, medium, large]) = (&search.covered, search.covered.by_size);
    out.line(format!(
        "Covered: {small} small, {medium} medium and {large} large cases, with {} samples and \
         edge cases among them.",
        covered.planned_run
    ));
    if search.beyond_guesses > 0 {
        out.line(format!("{} of them lay beyond the guessed bounds.", search.beyond_guesses));
    }
    if let Some((answer, count)) = covered.commonest().filter(|_| covered.classes() > 0) {
        out.line(format!(
            "{}: {}; the commonest, \"{}\", came in {}.",
            if compares { "Answers" } else { "Outputs" },
            counted(covered.classes(), "kind"),
            visible(answer),
            counted(count, "case")
        ));
    }
}

/// The most promising first.
pub(super) fn suggestions(
    search: &StressResult,
    time: Duration,
    compares: bool,
    can_sanitize: bool,
) -> Vec<String> {
    let covered = &search.covered;
    let is_one_sided = covered.commonest().is_some_and(|(_, count)| 10 * count >= 9 * search.cases);
    let longer = format!("--time {}", (6.0 * time.as_secs_f64()).ceil());
    let has_all_sizes = search.largest_class.is_none();
    let advice = [
        (!has_all_sizes, "Larger cases and numbers were not tried; leave out --up-to.".to_owned()),
        (
            !compares,
            "Name a right solution, however slow, with --reference, to find wrong answers."
                .to_owned(),
        ),
        (
            can_sanitize,
            "Add --sanitize: an index out of range or an overflow can give the right answer here, \
             and not on the judge."
                .to_owned(),
        ),
        (
            search.too_slow > 0,
            "Larger cases were too much for the reference; try them with a faster one, or with \
             --no-reference."
                .to_owned(),
        ),
        (
            covered.lacks_largest && search.too_slow == 0 && has_all_sizes,
            format!(
                "No case of the greatest size was judged; give it {longer}, or pin a size with \
                 --set."
            ),
        ),
        (
            covered.by_size[2] > 0,
            "For a time limit exceeded, run `caseforge slowest`, which searches by cost."
                .to_owned(),
        ),
        (
            is_one_sided && search.cases >= FEW_CASES,
            "Nearly all cases had one answer; narrow the values with --set, or add a sample or a \
             --generator that gives others."
                .to_owned(),
        ),
        (
            true,
            match search.slow_start {
                Some(start) => format!(
                    "The reference takes {:.1} s to start, so few cases fit; give it {longer}, or \
                     make its tables smaller.",
                    start.as_secs_f64()
                ),
                None if search.cases < FEW_CASES => format!(
                    "These are few cases; give it {longer}, or keep to cheap ones with --set."
                ),
                None => format!(
                    "Search for longer, with {longer}; each run without --seed tries other cases."
                ),
            },
        ),
        (
            compares,
            "Compare the format with the statement: a limit that is too tight hides cases, and a \
             reference may share the program's mistake."
                .to_owned(),
        ),
    ];
    advice.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
}
