//! The reports of `validate` and `solve`.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use super::error::ErrorReport;
use super::output::to_stderr;
use super::style::{BAD, DOUBTFUL, GOOD, paint};
use super::{Output, OutputKind, error};
use crate::jobs::solve::Solved;
use crate::jobs::validate::{Strictness, Validated};
use crate::judge::first_difference;
use crate::problem::Problem;
use crate::problem::store::Stored;
use crate::text::{clip, counted, visible, visible_lines};

#[derive(Serialize)]
struct FilesReport<'a, T> {
    files: Vec<T>,
    problem: &'a str,
}

#[derive(Serialize)]
struct ValidatedFile<'a> {
    errors: Vec<ErrorReport<'a>>,
    fixed: bool,
    path: String,
    valid: bool,
}

#[derive(Serialize)]
struct SolvedFile<'a> {
    answer: Option<Cow<'a, str>>,
    /// Whether `--write` replaced another answer.
    changed: bool,
    errors: Vec<ErrorReport<'a>>,
    explanation: Option<&'a str>,
    path: &'a str,
    valid: bool,
    written: Option<String>,
}

impl<'a> SolvedFile<'a> {
    fn new(solved: &'a Solved) -> Self {
        let answer = solved.outcome.as_ref().ok();
        let stored = answer.and_then(|answer| answer.stored.as_ref());
        Self {
            answer: answer.map(|answer| String::from_utf8_lossy(&answer.bytes)),
            changed: matches!(stored, Some((_, Stored::Changed(_)))),
            errors: solved.outcome.as_ref().err().into_iter().map(ErrorReport::new).collect(),
            explanation: answer.and_then(|answer| answer.explanation.as_deref()),
            path: &solved.label,
            valid: answer.is_some(),
            written: (stored.filter(|(_, stored)| !matches!(stored, Stored::Refused(_))))
                .map(|(path, _)| path.display().to_string()),
        }
    }
}

pub fn show_validated(
    out: &mut Output,
    problem: &Problem,
    files: &[Validated],
    strictness: Strictness,
) {
    let is_fixed = |file: &Validated| strictness == Strictness::Fix && file.untidy;
    if out.kind == OutputKind::Json {
        let files = files.iter().map(|file| ValidatedFile {
            errors: file.errors.iter().map(ErrorReport::new).collect(),
            fixed: is_fixed(file),
            path: file.source.label(),
            valid: file.errors.is_empty(),
        });
        return out.document(&FilesReport { files: files.collect(), problem: &problem.name });
    }
    for file in files {
        file.errors.iter().for_each(|diagnostic| out.line(error::render(diagnostic) + "\n"));
        if is_fixed(file) {
            out.line(format!("{} {}", paint(GOOD, "fixed"), visible(file.source.label())));
        }
    }
    let invalid = files.iter().filter(|file| !file.errors.is_empty()).count();
    let untidy = match (files.iter().filter(|file| file.untidy).count(), strictness) {
        (0, _) => String::new(),
        (count, Strictness::Strict) => format!(" ({count} only in layout, which --fix mends)"),
        (count, Strictness::Lenient) => format!(" ({count} only when read leniently)"),
        (count, Strictness::Fix) => format!(" ({count} fixed)"),
    };
    out.line(match (files, invalid) {
        ([only], 0) => format!("{} is {}", visible(only.source.label()), paint(GOOD, "valid")),
        ([only], _) => format!("{} is {}", visible(only.source.label()), paint(BAD, "invalid")),
        (_, 0) => format!("{}: {}{untidy}", counted(files.len(), "file"), paint(GOOD, "all valid")),
        _ => format!(
            "{}: {} valid, {}{untidy}",
            counted(files.len(), "file"),
            files.len() - invalid,
            paint(BAD, format!("{invalid} invalid"))
        ),
    });
}

/// Another tool is listening to the exit code, and expects any message on standard error.
pub fn show_to_judge(files: &[Validated]) {
    files
        .iter()
        .flat_map(|file| &file.errors)
        .for_each(|diagnostic| to_stderr(&error::render(diagnostic)));
}

pub fn show_solved(out: &mut Output, problem: &Problem, inputs: &[Solved]) {
    if out.kind == OutputKind::Json {
        show_changes(inputs);
        let files = inputs.iter().map(SolvedFile::new).collect();
        return out.document(&FilesReport { files, problem: &problem.name });
    }
    for solved in inputs {
        let answer = match &solved.outcome {
            Ok(answer) => answer,
            Err(diagnostic) => {
                out.flush();
                to_stderr(&error::render(
                    &diagnostic.clone().note(format!("the problem is {}", problem.title())),
                ));
                continue;
            }
        };
        if inputs.len() == 1 {
            out.foreign_data(&answer.bytes);
        } else {
            let text = visible_lines(String::from_utf8_lossy(&answer.bytes).trim_end());
            let shown = if text.contains('\n') {
                format!("\n{text}").replace('\n', "\n  ")
            } else {
                format!(" {text}")
            };
            out.line(format!("{}:{shown}", visible(&solved.label)));
        }
        answer.explanation.iter().for_each(|explanation| out.line(explanation));
    }
    out.flush();
    show_changes(inputs);
    let is_written = |(_, stored, _): &(_, &Stored, _)| !matches!(stored, Stored::Refused(_));
    if let written @ 1.. = stored_answers(inputs).filter(is_written).count() {
        to_stderr(&format!("Wrote {}.", counted(written, "answer file")));
    }
}

fn stored_answers(inputs: &[Solved]) -> impl Iterator<Item = (&Path, &Stored, &[u8])> {
    inputs.iter().filter_map(|solved| {
        let answer = solved.outcome.as_ref().ok()?;
        answer.stored.as_ref().map(|(path, stored)| (path.as_path(), stored, &answer.bytes[..]))
    })
}

fn show_changes(inputs: &[Solved]) {
    for (path, stored, new) in stored_answers(inputs) {
        let Stored::Changed(old) = stored else { continue };
        let at = first_difference(old, new);
        let [before, after] = [&old[..], new].map(|text| {
            clip(text.split(|&byte| byte == b'\n').nth(at).unwrap_or_default().trim_ascii_end(), 40)
        });
        let how = match at {
            _ if old.trim_ascii() == new.trim_ascii() || before == after && before.is_empty() => {
                "only in its spacing".to_owned()
            }
            0 => format!("from \"{before}\" to \"{after}\""),
            _ => format!("first in line {}, from \"{before}\" to \"{after}\"", at + 1),
        };
        to_stderr(&format!(
            "{} {} {how}",
            paint(DOUBTFUL, "changed"),
            visible(path.display().to_string())
        ));
    }
}
