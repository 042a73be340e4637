//! Says which references stand behind an answer, and which one is the odd one out.

use std::borrow::Cow;

use serde::Serialize;

use super::Output;
use super::failure::{argument_lines, excerpt_lines, section};
use super::style::{DOUBTFUL, paint};
use crate::session::tools::vote::{Decision, Dissent};
use crate::text::{listed, visible};

#[derive(Serialize)]
pub(super) struct DissentReport<'a> {
    reference: &'a str,
    input: Cow<'a, str>,
    /// Null after a crash.
    output: Option<Cow<'a, str>>,
    expected: Cow<'a, str>,
    majority: &'a [String],
}

impl<'a> DissentReport<'a> {
    pub fn new(Dissent { reference, input, output, answer, majority, .. }: &'a Dissent) -> Self {
        Self {
            reference,
            input: String::from_utf8_lossy(input),
            output: output.as_deref().ok().map(String::from_utf8_lossy),
            expected: String::from_utf8_lossy(answer),
            majority,
        }
    }
}

pub(super) fn show_backing(out: &mut Output, decision: &Decision) {
    let Decision { backers, dissenters, crashed, .. } = decision;
    let (named, others) = (listed(backers, "and"), listed(dissenters, "and"));
    out.line(visible(match (backers.len(), dissenters.len()) {
        (1, 0) => format!(
            "Only {named} gave the expected output, so either side may be wrong: check it by hand, or add another --reference."
        ),
        (_, 0) => format!("{named} agree on the expected output."),
        (more, fewer) if more > fewer => {
            format!("{named} agree on the expected output, against {others}.")
        }
        _ => format!(
            "The expected output is from {named}, against {others}; the program agrees with none, so check it by hand."
        ),
    }));
    if !crashed.is_empty() {
        out.line(visible(format!("{} crashed on this input.", listed(crashed, "and"))));
    }
}

pub(super) fn show_dissent(out: &mut Output, dissent: &Dissent) {
    let Dissent { reference, input, arguments, output, answer, majority } = dissent;
    let against = format!("the reference {reference}, against {}.", listed(majority, "and"));
    out.line(format!("\n{} {}", paint(DOUBTFUL, "The odd one out:"), visible(against)));
    match argument_lines(input, arguments.as_ref()) {
        Some((title, lines)) => section(out, &title, lines),
        None => section(out, "On this input:", excerpt_lines(input)),
    }
    section(out, "The answer that was used:", excerpt_lines(answer));
    match output {
        Ok(output) => section(out, "Its own answer:", excerpt_lines(output)),
        Err(crash) => out.line(format!("There, {}.", visible(crash))),
    }
}
