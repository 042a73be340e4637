//! The tables of `audit --list`, of subtasks, of mutants and of a contest.

use serde::Serialize;

use super::failure::excerpt_lines;
use super::style::{self, BAD, GOOD, HEADING, paint};
use super::{Output, size, table};
use crate::jobs::audit::{ListedTest, Mutants};
use crate::session::stored::score::{self, SubtaskScore};
use crate::text::{clip, counted, visible};

const INPUT_LINES: usize = 4;

#[derive(Serialize)]
pub(super) struct SubtaskReport<'a> {
    name: &'a str,
    points: f64,
    verdict: Option<&'static str>,
}

/// Nothing, for a problem without subtasks.
#[derive(Serialize, Default)]
pub(super) struct ScoreReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subtasks: Vec<SubtaskReport<'a>>,
}

impl<'a> ScoreReport<'a> {
    pub fn new(scores: &'a [SubtaskScore]) -> Self {
        let subtask = |it: &'a SubtaskScore| SubtaskReport {
            name: &it.name,
            points: it.points,
            verdict: it.verdict.map(|it| it.code()),
        };
        Self { score: score::total(scores), subtasks: scores.iter().map(subtask).collect() }
    }
}

#[derive(Serialize)]
pub(super) struct ListedReport<'a> {
    name: &'a str,
    origin: &'a str,
    bytes: usize,
    sizes: &'a str,
    answer: &'a str,
    subtasks: &'a [String],
    catches: &'a [String],
}

impl<'a> ListedReport<'a> {
    pub fn new(
        ListedTest { name, origin, bytes, sizes, answer, subtasks, catches, .. }: &'a ListedTest,
    ) -> Self {
        Self { name, origin, bytes: *bytes, sizes, answer, subtasks, catches }
    }
}

#[derive(Serialize)]
pub(super) struct MutantsReport {
    made: usize,
    killed: usize,
    untried: usize,
    survivors: Vec<SurvivorReport>,
}

#[derive(Serialize)]
struct SurvivorReport {
    line: usize,
    change: String,
    input: String,
    verdict: &'static str,
}

impl MutantsReport {
    pub fn new(Mutants { made, killed, untried, survivors }: &Mutants) -> Self {
        let survivors = survivors.iter().map(|it| SurvivorReport {
            line: it.line,
            change: format!("- {}\n+ {}", it.before, it.after),
            input: String::from_utf8_lossy(&it.input).into(),
            verdict: it.verdict.code(),
        });
        Self { made: *made, killed: *killed, untried: *untried, survivors: survivors.collect() }
    }
}

pub(super) fn show_table(
    out: &mut Output,
    heading: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) {
    let rows: Vec<Vec<String>> =
        [heading.iter().map(|&title| title.to_owned()).collect()].into_iter().chain(rows).collect();
    out.line("");
    table::lines(&rows).iter().for_each(|line| out.line(line));
}

/// Programs against subtasks, if there are any.
pub(super) fn show_scores<'a>(
    out: &mut Output,
    programs: impl Iterator<Item = (&'a str, &'a [SubtaskScore])>,
) {
    let programs: Vec<_> = programs.filter(|(_, scores)| !scores.is_empty()).collect();
    let Some((_, first)) = programs.first() else { return };
    let titles: Vec<String> =
        first.iter().map(|subtask| format!("{} ({})", subtask.name, subtask.worth)).collect();
    let heading: Vec<&str> =
        ["Program"].into_iter().chain(titles.iter().map(String::as_str)).chain(["Score"]).collect();
    let cell = |it: &SubtaskScore| {
        it.verdict.map_or("no tests".to_owned(), |verdict| {
            format!("{} {}", style::verdict(verdict), it.points)
        })
    };
    let row = |(name, scores): &(&str, &[SubtaskScore])| {
        [visible(name)]
            .into_iter()
            .chain(scores.iter().map(cell))
            .chain(score::total(scores).map(|total| total.to_string()))
            .collect()
    };
    show_table(out, &heading, programs.iter().map(row));
}

pub(super) fn show_tests(out: &mut Output, tests: &[ListedTest]) {
    let row = |test: &ListedTest| {
        let stems = test.catches.iter().map(|name| name.rsplit('/').next().unwrap_or(name));
        let catches = visible(stems.collect::<Vec<_>>().join(", "));
        vec![
            visible(&test.name),
            clip(&test.origin, 40),
            size(test.bytes),
            clip(&test.sizes, 40),
            test.answer.clone(),
            catches,
        ]
    };
    show_table(
        out,
        &["Test", "Origin", "Size", "Sizes", "Answer", "Catches"],
        tests.iter().map(row),
    );
}

pub(super) fn show_mutants(out: &mut Output, Mutants { made, killed, survivors, .. }: &Mutants) {
    out.line(format!(
        "\n{} the tests catch {killed} of {made}, and miss {} that an input shows to be wrong. The rest may be right.",
        paint(HEADING, "Mutants:"),
        survivors.len()
    ));
    for survivor in survivors {
        out.line(format!(
            "\nLine {} gets {} on {}:",
            survivor.line,
            survivor.verdict,
            counted(survivor.input.len(), "byte")
        ));
        out.line(paint(GOOD, format!("  - {}", clip(&survivor.before, 110))));
        out.line(paint(BAD, format!("  + {}", clip(&survivor.after, 110))));
        excerpt_lines(&survivor.input)
            .iter()
            .take(INPUT_LINES)
            .for_each(|line| out.line(format!("  {line}")));
    }
}
