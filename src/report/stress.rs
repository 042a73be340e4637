//! The reports of `stress` and `shrink`.

use std::path::Path;

use serde_json::{Value, json};

use super::check::{name_program, show_compile_error};
use super::style::{self, DOUBTFUL, GOOD, HEADING, paint};
use super::{Output, Shape, failure, size};
use crate::judge::{Contender, Verdict};
use crate::problem::Problem;
use crate::program::CompileError;
use crate::text::{counted, visible};
use crate::workflow::reduce::{Counterexample, Extent};
use crate::workflow::stress::Search;

/// The keys that `stress` and `shrink` share.
fn document(
    problem: &Problem,
    cases: usize,
    found: Option<&Counterexample>,
    saved: Option<&Path>,
) -> Value {
    let mut document = found.map_or(json!({"verdict": Verdict::Accepted.code(), "input": null, "expected": null, "output": null}), |found| failure::json(&found.failure));
    document["problem"] = problem.name.clone().into();
    document["cases"] = cases.into();
    document["flaky"] = found.is_some_and(|found| found.also_got.is_some()).into();
    document["original_bytes"] = found.map(|found| found.original_bytes).into();
    document["shrink_runs"] = found.map(|found| found.runs).into();
    document["saved"] = saved.map(|path| path.display().to_string()).into();
    document
}

pub fn show_uncompiled(out: &mut Output, problem: &Problem, label: &str, error: &CompileError) {
    if out.shape == Shape::Text {
        return show_compile_error(out, label, error);
    }
    let mut document = document(problem, 0, None, None);
    (document["verdict"], document["compile_error"]) =
        (Verdict::CompileError.code().into(), error.0.clone().into());
    out.document(&document);
}

/// What is about to run, so that even a search that is cut short can be repeated.
pub fn show_start(out: &mut Output, contender: &Contender, seed: Option<u64>) {
    if out.shape == Shape::Text {
        name_program(out, contender);
        seed.into_iter().for_each(|seed| out.line(format!("{} {seed}", paint(HEADING, "Seed:"))));
        out.flush();
    }
}

pub fn show_search(
    out: &mut Output,
    problem: &Problem,
    seed: u64,
    search: &Search,
    replay: &str,
    saved: Option<&Path>,
) {
    let found = search.found.as_ref();
    if out.shape == Shape::Json {
        let mut document = document(problem, search.cases, found.map(|(_, found)| found), saved);
        (document["seed"], document["replay"]) = (seed.into(), found.map(|_| replay).into());
        (document["smallest_bytes"], document["largest_bytes"]) =
            (search.smallest_bytes.into(), search.largest_bytes.into());
        (document["reference_timeouts"], document["rejected"]) =
            (search.too_slow.into(), search.rejected.into());
        document["elapsed_ms"] = (search.elapsed.as_millis() as u64).into();
        return out.document(&document);
    }
    let seconds = search.elapsed.as_secs_f64();
    match found {
        Some((name, found)) => {
            out.line(format!(
                "\nCase {} failed ({}), after {seconds:.1} s.",
                search.cases,
                visible(name)
            ));
            show_counterexample(out, found, saved);
            out.line(format!("\n{} {}", paint(HEADING, "Replay:"), visible(replay)));
        }
        None => {
            let (cases, sizes) = (
                counted(search.cases, "case"),
                format!("{} to {}", size(search.smallest_bytes), size(search.largest_bytes)),
            );
            out.line(format!(
                "\n{} in {cases} of {sizes}, in {seconds:.1} s ({:.0} a second).",
                paint(GOOD, "No failure"),
                search.cases as f64 / seconds
            ));
        }
    }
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
}

pub fn show_shrunk(
    out: &mut Output,
    problem: &Problem,
    found: Option<&Counterexample>,
    saved: Option<&Path>,
) {
    match (out.shape, found) {
        (Shape::Json, _) => {
            out.document(&document(problem, 1 + found.map_or(0, |found| found.runs), found, saved))
        }
        (Shape::Text, Some(found)) => show_counterexample(out, found, saved),
        (Shape::Text, None) => out.line(format!(
            "\n{}: the program passes this input, so there is nothing to shrink.",
            style::verdict(Verdict::Accepted)
        )),
    }
}

fn show_counterexample(out: &mut Output, found: &Counterexample, saved: Option<&Path>) {
    let (ruling, now) = (&found.failure.outcome.ruling, found.failure.input.len());
    let progress = format!(
        "from {} to {} in {}",
        size(found.original_bytes),
        size(now),
        counted(found.runs, "run")
    );
    out.line(match found.extent {
        Extent::Finished if found.runs == 0 => "It is as small as the format allows.".to_owned(),
        Extent::Finished => format!("Shrunk {progress}."),
        Extent::OutOfTime => format!("Shrunk {progress}, until --shrink-time ran out."),
        Extent::Interrupted => format!("Interrupted; this is the best so far, shrunk {progress}."),
        Extent::Exempt => format!(
            "The input has {}; a {} is shrunk only with --shrink-limits.",
            size(now),
            ruling.verdict
        ),
        Extent::Declined => format!("The input has {}.", size(now)),
    });
    if let Some(other) = found.also_got {
        out.line(format!("{} run again on this same input, it got {other}. Look for uninitialised memory, randomness or timing.", paint(DOUBTFUL, "The program is flaky:")));
    }
    out.line(format!("\n{}: {}", style::verdict(ruling.verdict), visible(&ruling.reason)));
    failure::show(out, &found.failure);
    match saved {
        Some(path) => {
            out.line(format!("Saved as {}, with its answer.", visible(path.display().to_string())))
        }
        None if failure::is_cut(&found.failure.input) => {
            out.line("Add --save DIR to keep the whole input.")
        }
        None => {}
    }
}
