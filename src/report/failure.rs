//! Shows one failing input: what went in, what was expected, what came out, and why.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;
use similar::ChangeTag;
use similar::algorithms::{Capture, Replace, myers};

use super::style::{BAD, DOUBTFUL, FAINT, GOOD, HEADING, paint};
use super::{Output, doubts};
use crate::judge::{Arguments, Outcome, Verdict, first_difference};
use crate::problem::Problem;
use crate::problem::doubt::Doubt;
use crate::session::doubts::failed_case::FailedCase;
use crate::session::doubts::whole_input::is_too_long_to_show;
use crate::text::{clip, counted, visible};

const LINES_SHOWN: usize = 14;
const LINE_WIDTH: usize = 110;
const STDERR_LINES: usize = 8;
/// The lines before the first difference, and from it on, that a diff is made of.
const DIFF_CONTEXT: usize = 2;
const DIFF_WINDOW: usize = 10;

fn split_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

/// The start of a text, indented and safe to print.
pub(super) fn excerpt_lines(bytes: &[u8]) -> Vec<String> {
    let mut lines: Vec<String> = split_lines(bytes)
        .take(LINES_SHOWN)
        .map(|line| format!("  {}", clip(line, LINE_WIDTH)))
        .collect();
    let hidden = split_lines(bytes).count() - lines.len();
    lines.extend(
        (hidden > 0).then(|| paint(FAINT, format!("  … and {}", counted(hidden, "more line")))),
    );
    lines
}

/// A whole input if it is short enough to copy, and otherwise its start and where the rest is.
pub(super) fn input_lines(input: &[u8], kept: Option<&Path>) -> Vec<String> {
    if !is_too_long_to_show(input) {
        return split_lines(input).map(|line| format!("  {}", visible(line))).collect();
    }
    let place =
        kept.map(|path| format!("  (all of it is in {})", visible(path.display().to_string())));
    excerpt_lines(input).into_iter().chain(place).collect()
}

/// A title and a line for each argument of a function that failed, if they are short enough to copy.
pub(super) fn argument_lines(
    input: &[u8],
    arguments: Option<&Arguments>,
) -> Option<(String, Vec<String>)> {
    let Arguments { names, text } = arguments.filter(|_| !is_too_long_to_show(input))?;
    let lines = split_lines(text).map(|line| format!("  {}", visible(line)));
    Some((format!("Arguments ({}):", names.join(", ")), lines.collect()))
}

pub(super) fn tail_lines(stderr: &[u8]) -> Vec<String> {
    last_lines(stderr, STDERR_LINES)
}

pub(super) fn last_lines(stderr: &[u8], count: usize) -> Vec<String> {
    let lines: Vec<&[u8]> = split_lines(stderr.trim_ascii_end()).collect();
    let shown = |line: &&[u8]| {
        format!("  {}", clip(line.strip_prefix(b"\t").unwrap_or(line), 2 * LINE_WIDTH))
    };
    lines[lines.len().saturating_sub(count)..].iter().map(shown).collect()
}

/// A diff of a window around the first difference; one of the whole texts could take seconds.
fn diff_lines(answer: &[u8], output: &[u8]) -> Vec<String> {
    let first = first_difference(answer, output);
    let from = first.saturating_sub(DIFF_CONTEXT);
    let [expected, got] =
        [answer, output].map(|text| split_lines(text).nth(first).unwrap_or_default());
    let same = expected.iter().zip(got).take_while(|(a, b)| a == b).count();
    let skip = if same > LINE_WIDTH / 2 { same - LINE_WIDTH / 4 } else { 0 };
    let window = |text: &[u8]| -> Vec<String> {
        let shown =
            |(at, line): (usize, &[u8])| match line.get(skip..).filter(|_| at == first && skip > 0)
            {
                Some(rest) => format!("…{}", clip(rest, LINE_WIDTH)),
                None => clip(line.strip_suffix(b"\r").unwrap_or(line), LINE_WIDTH),
            };
        split_lines(text).enumerate().skip(from).take(DIFF_WINDOW).map(shown).collect()
    };
    let (old, new) = (window(answer), window(output));
    // The crate's usual entry would bring all its algorithms, a megabyte of code.
    let mut edits = Replace::new(Capture::new());
    let Ok(()) = myers::diff_deadline_raw(&mut edits, &old, 0..old.len(), &new, 0..new.len(), None);
    let edits = edits.into_inner().into_ops();
    let mut lines =
        Vec::from_iter((from > 0).then(|| paint(FAINT, format!("  … from line {}", from + 1))));
    lines.extend(edits.iter().flat_map(|edit| edit.iter_changes(&old, &new)).map(|change| {
        match change.tag() {
            ChangeTag::Equal => format!("    {}", change.value()),
            ChangeTag::Delete => paint(GOOD, format!("  - {}", change.value())),
            ChangeTag::Insert => paint(BAD, format!("  + {}", change.value())),
        }
    }));
    lines
}

pub(super) fn section(out: &mut Output, title: &str, lines: Vec<String>) {
    if !lines.is_empty() {
        out.line(paint(HEADING, title));
        lines.iter().for_each(|line| out.line(line));
    }
}

/// What went in, and what came out.
pub(super) fn show_exchange(
    out: &mut Output,
    FailedCase { input, answer, outcome, kept, .. }: &FailedCase,
) {
    match argument_lines(input, outcome.arguments.as_ref()) {
        Some((title, lines)) => section(out, &title, lines),
        None => section(out, "Input:", input_lines(input, kept.as_deref())),
    }
    if let Some(transcript) = &outcome.transcript {
        let (count, last) = (split_lines(transcript).count(), last_lines(transcript, LINES_SHOWN));
        let start = if count > 2 * LINES_SHOWN { excerpt_lines(transcript) } else { Vec::new() };
        let lines = if start.is_empty() {
            last_lines(transcript, 2 * LINES_SHOWN)
        } else {
            [start, last].concat()
        };
        let silence = || vec![paint(FAINT, "  (nothing was said)")];
        section(
            out,
            "Transcript (< from the judge, > from the program):",
            Some(lines).filter(|lines| !lines.is_empty()).unwrap_or_else(silence),
        );
    } else if matches!(outcome.ruling.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
        && !answer.is_empty()
    {
        section(out, "Expected (-) and actual (+) output:", diff_lines(answer, &outcome.output));
    } else {
        section(out, "Expected output:", excerpt_lines(answer));
        section(out, "Actual output:", excerpt_lines(&outcome.output));
    }
}

pub(super) fn show_hint(out: &mut Output, outcome: &Outcome) {
    if let Some(hint) = &outcome.hint {
        out.line(format!("{} {}", paint(DOUBTFUL, "hint:"), visible(hint)));
    }
}

pub(super) fn show(out: &mut Output, problem: &Problem, failure: &FailedCase) {
    out.line(doubts::verdict_line(&failure.outcome.ruling, &failure.doubts));
    show_exchange(out, failure);
    for changed in &failure.changed_inputs {
        section(out, "The expected output is the program's own on:", input_lines(changed, None));
    }
    section(out, "The end of standard error:", tail_lines(&failure.outcome.stderr));
    let why = failure.explanation.iter().flat_map(|text| text.lines());
    section(out, "Why:", why.map(|line| format!("  {line}")).collect());
    show_hint(out, &failure.outcome);
    doubts::show_question(out, problem, failure.outcome.ruling.verdict, &failure.doubts);
}

#[derive(Serialize)]
pub(super) struct FailureReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    arguments: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changed_inputs: Vec<Cow<'a, str>>,
    expected: Cow<'a, str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    explained_by: &'a [Doubt],
    explanation: Option<&'a str>,
    hint: Option<&'a str>,
    input: Cow<'a, str>,
    /// The test's, if it is one of a set.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    output: Cow<'a, str>,
    reason: &'a str,
    stderr: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspected: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<Cow<'a, str>>,
    verdict: &'static str,
}

impl<'a> FailureReport<'a> {
    pub fn new(failure: &'a FailedCase, name: Option<&'a str>) -> Self {
        let FailedCase { input, answer, outcome, explanation, .. } = failure;
        Self {
            arguments: outcome.arguments.as_ref().map(|it| String::from_utf8_lossy(&it.text)),
            changed_inputs: failure
                .changed_inputs
                .iter()
                .map(|it| String::from_utf8_lossy(it))
                .collect(),
            expected: String::from_utf8_lossy(answer),
            explanation: explanation.as_deref(),
            hint: outcome.hint.as_deref(),
            input: String::from_utf8_lossy(input),
            name,
            output: String::from_utf8_lossy(&outcome.output),
            reason: &outcome.ruling.reason,
            stderr: String::from_utf8_lossy(&outcome.stderr),
            transcript: outcome.transcript.as_deref().map(String::from_utf8_lossy),
            verdict: failure.verdict().code(),
            suspected: failure.suspected().map(Verdict::code),
            explained_by: &failure.doubts,
        }
    }
}
