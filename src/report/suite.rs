//! The report of `generate`.

use std::path::Path;

use serde::Serialize;

use super::output::note;
use super::style::{GOOD, paint};
use super::{Output, OutputKind, histogram, size};
use crate::jobs::generate::Generated;
use crate::problem::Problem;
use crate::text::{counted, listed, visible};

#[derive(Serialize)]
struct InputReport<'a> {
    input: &'a str,
    problem: &'a str,
    seed: u64,
}

#[derive(Serialize)]
struct SuiteReport<'a> {
    answers: Vec<histogram::AnswerCount<'a>>,
    notes: &'a [String],
    out: String,
    problem: &'a str,
    rejected: Option<usize>,
    seed: u64,
    tests: Vec<WrittenTest<'a>>,
}

#[derive(Serialize)]
struct WrittenTest<'a> {
    bytes: usize,
    name: &'a str,
}

pub fn show_input(out: &mut Output, problem: &Problem, seed: u64, input: &[u8]) {
    match out.kind {
        OutputKind::Json => out.document(&InputReport {
            input: &String::from_utf8_lossy(input),
            problem: &problem.name,
            seed,
        }),
        OutputKind::Text => out.foreign_data(input),
    }
}

pub fn show(out: &mut Output, problem: &Problem, seed: u64, folder: &Path, generated: &Generated) {
    let Generated { suite, answers, notes } = generated;
    if out.kind == OutputKind::Json {
        let tests = suite.tests.iter().map(|hashed| &hashed.test);
        return out.document(&SuiteReport {
            answers: histogram::report(answers),
            notes,
            out: folder.display().to_string(),
            problem: &problem.name,
            rejected: suite.rejected,
            seed,
            tests: tests.map(|test| WrittenTest { bytes: test.size, name: test.name() }).collect(),
        });
    }
    let sizes = || suite.tests.iter().map(|hashed| hashed.test.size);
    let written = format!("Wrote {}", counted(suite.tests.len(), "test"));
    let mut kinds = vec![
        counted(suite.samples, "sample"),
        counted(suite.edges, "edge case"),
        format!("{} random", suite.random),
    ];
    kinds.extend((suite.planned > 0).then(|| format!("{} planned", suite.planned)));
    kinds.extend((suite.hardened > 0).then(|| format!("{} hardened", suite.hardened)));
    kinds
        .extend((suite.searched > 0).then(|| format!("{} found by their answers", suite.searched)));
    let kinds = listed(&kinds, "and");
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
    histogram::draw(out, answers);
    out.flush();
    notes.iter().for_each(|text| note(text));
}
