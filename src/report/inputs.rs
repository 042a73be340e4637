//! The reports of `validate` and `solve`.

use serde_json::json;

use super::output::to_stderr;
use super::style::{BAD, GOOD, paint};
use super::{Output, Shape, error};
use crate::problem::Problem;
use crate::text::{counted, visible, visible_lines};
use crate::workflow::solve::Solved;
use crate::workflow::validate::{Strictness, Validated};

pub fn show_validated(
    out: &mut Output,
    problem: &Problem,
    files: &[Validated],
    strictness: Strictness,
) {
    let is_fixed = |file: &Validated| strictness == Strictness::Fix && file.untidy;
    if out.shape == Shape::Json {
        let file_json = |file: &Validated| {
            let errors: Vec<_> = file.errors.iter().map(error::json).collect();
            json!({"path": file.label, "valid": errors.is_empty(), "fixed": is_fixed(file), "errors": errors})
        };
        return out.document(&json!({"problem": problem.name, "files": files.iter().map(file_json).collect::<Vec<_>>()}));
    }
    for file in files {
        file.errors.iter().for_each(|diagnostic| out.line(error::render(diagnostic) + "\n"));
        if is_fixed(file) {
            out.line(format!("{} {}", paint(GOOD, "fixed"), visible(&file.label)));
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
        ([only], 0) => format!("{} is {}", visible(&only.label), paint(GOOD, "valid")),
        ([only], _) => format!("{} is {}", visible(&only.label), paint(BAD, "invalid")),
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
    if out.shape == Shape::Json {
        let input_json = |solved: &Solved| {
            let answer = solved.outcome.as_ref().ok();
            json!({
                "path": solved.label,
                "valid": answer.is_some(),
                "answer": answer.map(|answer| String::from_utf8_lossy(&answer.bytes)),
                "explanation": answer.and_then(|answer| answer.explanation.as_ref()),
                "errors": solved.outcome.as_ref().err().into_iter().map(error::json).collect::<Vec<_>>(),
            })
        };
        return out.document(&json!({"problem": problem.name, "files": inputs.iter().map(input_json).collect::<Vec<_>>()}));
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
    let written = inputs
        .iter()
        .filter(|solved| solved.outcome.as_ref().is_ok_and(|answer| answer.written_to.is_some()))
        .count();
    if written > 0 {
        out.flush();
        to_stderr(&format!("Wrote {}.", counted(written, "answer file")));
    }
}
