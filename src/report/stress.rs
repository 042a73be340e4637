//! The reports of `stress` and `shrink`.

use std::path::Path;

use serde::Serialize;

use super::check::{NOT_COMPARED, name_program, show_compile_error};
use super::covered::{self, CoveredReport};
use super::failure::FailureReport;
use super::style::{self, DOUBTFUL, GOOD, HEADING, paint};
use super::vote::{self, DissentReport};
use super::{Output, OutputKind, doubts, failure, size};
use crate::jobs::shrink::{Counterexample, ShrinkEnd};
use crate::jobs::stress::{StressOptions, StressResult};
use crate::judge::{Contender, Verdict};
use crate::problem::Problem;
use crate::problem::doubt::DoubtKind;
use crate::process::{Host, Platform};
use crate::program::Calling;
use crate::program::CompileError;
use crate::text::{counted, listed, visible};

/// How a search was asked for.
pub struct SearchRun<'a> {
    pub problem: &'a Problem,
    pub options: StressOptions<'a>,
    /// The command that repeats it.
    pub replay: String,
    /// False under `--no-reference`.
    pub compares: bool,
    /// Whether the program could have been built with run-time checks, and was not.
    pub suggests_sanitize: bool,
}

/// The keys that `stress` and `shrink` share.
#[derive(Serialize)]
struct ShrinkReport<'a> {
    cases: usize,
    compared: bool,
    #[serde(flatten)]
    result: CaseReport<'a>,
    flaky: bool,
    kept: Option<String>,
    original_bytes: Option<usize>,
    problem: &'a str,
    saved: Option<String>,
    shrink_runs: Option<usize>,
    unread: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CaseReport<'a> {
    Failed(Box<FailureReport<'a>>),
    /// The keys of a failing case are there, and null.
    Nothing {
        #[serde(skip_serializing_if = "Option::is_none")]
        compile_error: Option<&'a str>,
        expected: (),
        input: (),
        output: (),
        verdict: &'static str,
    },
}

#[derive(Serialize)]
struct StressReport<'a> {
    #[serde(flatten)]
    shared: ShrinkReport<'a>,
    checks: &'a [String],
    covered: CoveredReport<'a>,
    elapsed_ms: u128,
    largest_bytes: usize,
    outvoted: Vec<DissentReport<'a>>,
    reference_timeouts: usize,
    rejected: usize,
    replay: Option<&'a str>,
    seed: u64,
    smallest_bytes: usize,
    suggestions: Vec<String>,
}

impl<'a> CaseReport<'a> {
    fn nothing(compile_error: Option<&'a str>) -> Self {
        let verdict = compile_error.map_or(Verdict::Accepted, |_| Verdict::CompileError).code();
        Self::Nothing { compile_error, expected: (), input: (), output: (), verdict }
    }
}

impl<'a> ShrinkReport<'a> {
    fn new(
        problem: &'a Problem,
        cases: usize,
        compared: bool,
        found: Option<&'a Counterexample>,
        saved: Option<&Path>,
    ) -> Self {
        let failed = |found: &'a Counterexample| {
            CaseReport::Failed(Box::new(FailureReport::new(&found.failure, None)))
        };
        let unread = problem.doubts().into_iter().filter(|doubt| doubt.kind == DoubtKind::Unread);
        Self {
            cases,
            compared,
            result: found.map_or(CaseReport::nothing(None), failed),
            flaky: found.is_some_and(|found| found.also_got.is_some()),
            kept: found.and_then(|it| Some(it.failure.kept.as_ref()?.display().to_string())),
            original_bytes: found.map(|found| found.original_bytes),
            problem: &problem.name,
            saved: saved.map(|path| path.display().to_string()),
            shrink_runs: found.map(|found| found.runs),
            unread: unread.map(|doubt| doubt.text).collect(),
        }
    }
}

pub fn show_uncompiled(out: &mut Output, problem: &Problem, label: &str, error: &CompileError) {
    if out.kind == OutputKind::Text {
        return show_compile_error(out, label, error);
    }
    let result = CaseReport::nothing(Some(&error.0));
    out.document(&ShrinkReport { result, ..ShrinkReport::new(problem, 0, false, None, None) });
}

/// What is about to run, so that even a search that is cut short can be repeated.
pub fn show_start(out: &mut Output, contender: &Contender, seed: Option<u64>) {
    if out.kind == OutputKind::Text {
        name_program(out, contender);
        seed.into_iter().for_each(|seed| out.line(format!("{} {seed}", paint(HEADING, "Seed:"))));
        out.flush();
    }
}

pub fn show_search(out: &mut Output, run: &SearchRun, search: &StressResult, saved: Option<&Path>) {
    let (&SearchRun { problem, compares, ref replay, .. }, found) = (run, search.found.as_ref());
    let suggestions = match found {
        Some(_) => Vec::new(),
        None => covered::suggestions(search, run.options.time, compares, run.suggests_sanitize),
    };
    if out.kind == OutputKind::Json {
        return out.document(&StressReport {
            shared: ShrinkReport::new(
                problem,
                search.cases,
                compares,
                found.map(|(_, found)| found),
                saved,
            ),
            checks: &search.checks,
            covered: CoveredReport::new(&search.covered),
            elapsed_ms: search.elapsed.as_millis(),
            largest_bytes: search.covered.largest_bytes,
            outvoted: search.dissents.iter().map(DissentReport::new).collect(),
            reference_timeouts: search.too_slow,
            rejected: search.rejected,
            replay: found.map(|_| replay.as_str()),
            seed: run.options.seed,
            suggestions,
            smallest_bytes: search.covered.smallest_bytes,
        });
    }
    let seconds = search.elapsed.as_secs_f64();
    match found {
        Some((name, found)) => {
            out.line(format!(
                "\nCase {} failed ({}), after {seconds:.1} s.",
                search.cases,
                visible(name)
            ));
            show_counterexample(out, problem, found, compares, saved);
            out.line(format!("\n{} {}", paint(HEADING, "Replay:"), visible(replay)));
        }
        None => {
            let (cases, sizes) = (
                counted(search.cases, "case"),
                format!(
                    "{} to {}",
                    size(search.covered.smallest_bytes),
                    size(search.covered.largest_bytes)
                ),
            );
            let speed = search.cases as f64 / seconds;
            let tried = format!("in {cases} of {sizes}, in {seconds:.1} s ({speed:.0} a second)");
            out.line(match search.lacks_large_inputs {
                true => format!(
                    "\n{} {tried}, but no large input was reached.",
                    paint(DOUBTFUL, "Nothing found yet")
                ),
                false => format!("\n{} {tried}.", paint(GOOD, "No failure")),
            });
            covered::show(out, search, compares);
        }
    }
    show_dissents(out, search);
    if search.too_slow > 0 {
        let skipped = counted(search.too_slow, "large case");
        out.line(format!("Skipped {skipped} that the reference was too slow for, and stayed at sizes that it can handle."));
    }
    if search.rejected > 0 {
        out.line(format!(
            "The extra validator rejected {}.",
            counted(search.rejected, "generated input")
        ));
    }
    let is_alone = run.options.alone.is_some();
    if !compares && !is_alone {
        out.line(NOT_COMPARED);
    } else if is_alone && found.is_none() {
        let usual = ["crashes", "limits"].map(str::to_owned);
        let checks = listed(&[&usual, &search.checks[..]].concat(), "and");
        out.line(visible(format!("Checked with no reference: {checks}.")));
    }
    if !suggestions.is_empty() {
        out.line(format!("\n{}", paint(HEADING, "To look further:")));
        suggestions.iter().for_each(|suggestion| out.line(format!("  - {suggestion}")));
    }
    if found.is_none() {
        if compares {
            doubts::show_lone_checker(out, problem);
            doubts::show_uncompared(out, problem);
        }
        doubts::show_basis(out, &search.doubts);
        if is_alone {
            out.line(format!("\n{}", visible(brute_force_advice(problem))));
        }
    }
}

/// Names each reference that was outvoted.
pub fn show_dissents(out: &mut Output, search: &StressResult) {
    if out.kind == OutputKind::Text {
        search.dissents.iter().for_each(|dissent| vote::show_dissent(out, dissent));
    }
}

fn brute_force_advice(problem: &Problem) -> String {
    let how = match problem.brute_force_folder() {
        _ if matches!(problem.calling, Calling::Graders(_)) => {
            "the code that the site gives, and name it with --reference".to_owned()
        }
        Some(folder) => {
            let file = folder.join("brute.py");
            format!("`caseforge new {}`", Host::quote(&file.to_string_lossy()))
        }
        None => "`caseforge new brute.py`, and name it with --reference".to_owned(),
    };
    format!(
        "Most wrong answers pass without a reference, and a brute force would find more. Start one with {how}."
    )
}

pub fn show_shrunk(
    out: &mut Output,
    problem: &Problem,
    found: Option<&Counterexample>,
    compares: bool,
    saved: Option<&Path>,
) {
    match (out.kind, found) {
        (OutputKind::Json, _) => out.document(&ShrinkReport::new(
            problem,
            1 + found.map_or(0, |found| found.runs),
            compares,
            found,
            saved,
        )),
        (OutputKind::Text, Some(found)) => {
            show_counterexample(out, problem, found, compares, saved);
        }
        (OutputKind::Text, None) => out.line(format!(
            "\n{}: the program passes this input, so there is nothing to shrink.",
            style::verdict(Verdict::Accepted)
        )),
    }
    if out.kind == OutputKind::Text && !compares {
        out.line(NOT_COMPARED);
    }
}

fn show_counterexample(
    out: &mut Output,
    problem: &Problem,
    found: &Counterexample,
    compares: bool,
    saved: Option<&Path>,
) {
    let (ruling, now) = (&found.failure.outcome.ruling, found.failure.input.len());
    let progress = format!(
        "from {} to {} in {}",
        size(found.original_bytes),
        size(now),
        counted(found.runs, "run")
    );
    out.line(match found.end {
        ShrinkEnd::Finished
            if found.runs == 0
                && !problem.doubts().is_empty()
                && found.failure.doubts.is_empty() =>
        {
            "No smaller input is sure to be valid.".to_owned()
        }
        ShrinkEnd::Finished if found.runs == 0 => "It is as small as the format allows.".to_owned(),
        ShrinkEnd::Finished => format!("Shrunk {progress}."),
        ShrinkEnd::OutOfTime => format!("Shrunk {progress}, until --shrink-time ran out."),
        ShrinkEnd::Interrupted => {
            format!("Interrupted; this is the best so far, shrunk {progress}.")
        }
        ShrinkEnd::Exempt => format!(
            "The input has {}; a {} is shrunk only with --shrink-limits.",
            size(now),
            ruling.verdict
        ),
        ShrinkEnd::Declined => format!("The input has {}.", size(now)),
        ShrinkEnd::NoFormat => format!("The input has {}; shrinking it needs a format.", size(now)),
    });
    if let Some(other) = found.also_got {
        out.line(format!("{} run again on this same input, it got {other}. Look for uninitialised memory, randomness or timing.", paint(DOUBTFUL, "The program is flaky:")));
    }
    out.line("");
    failure::show(out, problem, &found.failure);
    found.vote.iter().for_each(|decision| vote::show_backing(out, decision));
    if let Some(path) = saved {
        let answer = if compares && problem.reference.is_some() { ", with its answer" } else { "" };
        out.line(format!("Saved as {}{answer}.", visible(path.display().to_string())))
    } else if let Some(path) = &found.failure.kept {
        out.line(format!("The input is kept in {}", visible(path.display().to_string())));
    }
}
