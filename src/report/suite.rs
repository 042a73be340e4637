//! The report of `generate`.

use std::path::Path;

use serde_json::json;

use super::output::note;
use super::style::{GOOD, paint};
use super::{Output, Shape, histogram, size};
use crate::problem::Problem;
use crate::text::{counted, visible};
use crate::workflow::suite::Suite;

pub fn show_input(out: &mut Output, problem: &Problem, seed: u64, input: &[u8]) {
    match out.shape {
        Shape::Json => out.document(&json!({"problem": problem.name, "seed": seed, "input": String::from_utf8_lossy(input)})),
        Shape::Text => out.foreign_data(input),
    }
}

pub fn show(out: &mut Output, problem: &Problem, seed: u64, folder: &Path, suite: &Suite) {
    let mut notes = suite.shortfalls.clone();
    if problem.reference.is_none() {
        notes.push("there is no reference, so these are inputs only; name one with --reference, or in problem.toml, to get answers".to_owned());
    }
    if suite.kept > 0 {
        notes.push(format!(
            "kept {} that `generate` did not write",
            counted(suite.kept, "other input")
        ));
    }
    if out.shape == Shape::Json {
        let tests: Vec<_> = suite
            .tests
            .iter()
            .map(|hashed| json!({"name": hashed.test.name, "bytes": hashed.test.size}))
            .collect();
        let (folder, answers) = (folder.display().to_string(), histogram::json(&suite.answers));
        return out.document(&json!({"problem": problem.name, "seed": seed, "out": folder, "tests": tests, "answers": answers, "rejected": suite.rejected, "notes": notes}));
    }
    let sizes = || suite.tests.iter().map(|hashed| hashed.test.size);
    let written = format!("Wrote {}", counted(suite.tests.len(), "test"));
    let kinds = format!(
        "{}, {} and {} random",
        counted(suite.samples, "sample"),
        counted(suite.edges, "edge case"),
        suite.random
    );
    out.line(format!(
        "{} to {} with seed {seed}: {kinds}.",
        paint(GOOD, written),
        visible(folder.display().to_string())
    ));
    out.line(format!(
        "Inputs are of {} to {}, and {} in all.",
        size(sizes().min().unwrap_or(0)),
        size(sizes().max().unwrap_or(0)),
        size(sizes().sum())
    ));
    if let Some(rejected) = suite.rejected {
        out.line(format!("The extra validator rejected {}.", counted(rejected, "generated input")));
    }
    histogram::draw(out, &suite.answers);
    out.flush();
    notes.iter().for_each(|text| note(text));
}
