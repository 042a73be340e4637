//! An output format as a problem's checker. It runs in this process.

use anyhow::{Result, bail};

use super::compare::{Compare, CompareMode, Tolerance};
use super::verdict::{Ruling, Verdict};
use crate::format::OutputFormat;
use crate::input::output::{Finding, Leniency, MAX_STEPS, Obstacle, OutputCheck};
use crate::text::clip;

pub struct FormatChecker {
    pub format: OutputFormat,
    pub leniency: Leniency,
    pub answers: AnswerSource,
}

/// What the answer that comes with an input is worth.
#[derive(Clone, Copy, PartialEq)]
pub enum AnswerSource {
    Reference,
    /// There is no reference, so an empty answer stands for none.
    StoredIfAny,
    Ignored,
}

/// The jury's answer is shown to be wrong, so no program can be held to it.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct WrongJury {
    message: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// The output that is better, unless the answer breaks the format by itself.
    pub better: Option<Vec<u8>>,
}

impl Compare {
    /// What of it holds for an output format too.
    pub fn leniency(self) -> Leniency {
        let Tolerance { absolute, relative } = self.tolerance;
        Leniency { ignores_case: self.ignores_case, tolerance: [absolute, relative] }
    }
}

impl FormatChecker {
    /// Whether an answer is one to compare with.
    pub fn compares_with(&self, answer: &[u8]) -> bool {
        match self.answers {
            AnswerSource::Reference => true,
            AnswerSource::StoredIfAny => !answer.is_empty(),
            AnswerSource::Ignored => false,
        }
    }

    fn judge(
        &self,
        format: &OutputFormat,
        [input, answer, output]: [&[u8]; 3],
    ) -> Result<Finding, Obstacle> {
        OutputCheck::new(format, self.leniency, input)
            .judge(self.compares_with(answer).then_some(answer), output)
    }

    /// Whether an output is wrong even if every guessed rule is.
    pub fn surely_refuses(&self, input: &[u8], answer: &[u8], output: &[u8]) -> bool {
        let finding = |sure| self.judge(sure, [input, answer, output]);
        matches!(self.format.sure_part.as_deref().map(finding), Some(Ok(Finding::Wrong(_))))
    }

    /// A guess speaks only where the sure rules have nothing to say, and never against the answer.
    fn finding(&self, texts: [&[u8]; 3]) -> Result<Finding, Obstacle> {
        let finding = self.judge(&self.format, texts);
        if finding == Ok(Finding::Right) || !self.format.has_guesses() {
            return finding;
        }
        let sure = self.format.sure_part.as_ref().map(|sure| self.judge(sure, texts));
        if let Some(sure) = sure.filter(|it| *it != Ok(Finding::Right)) {
            return sure;
        }
        let Err(Obstacle::WrongAnswer(why)) = finding else { return finding };
        // The guess is wrong, so nothing tells another right output from a wrong one.
        let [_, answer, output] = texts;
        let by_tokens = Compare { mode: CompareMode::Tokens, ..Compare::default() };
        Ok(match by_tokens.rule(answer, output) {
            Ruling { verdict: Verdict::Accepted, .. } => Finding::Right,
            Ruling { reason, .. } => Finding::Wrong(format!(
                "{reason}, and the reference's output breaks a guess: {why}"
            )),
        })
    }

    pub(super) fn rule(&self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<Ruling> {
        let origin = self.format.origin();
        let wrong_jury = |message, better| WrongJury {
            message,
            input: input.to_vec(),
            answer: answer.to_vec(),
            better,
        };
        match self.finding([input, answer, output]) {
            Ok(Finding::Right) => Ok(Ruling::ACCEPTED),
            Ok(Finding::Wrong(reason)) => Ok(Ruling::new(Verdict::WrongAnswer, reason)),
            Ok(Finding::Better(how)) => bail!(wrong_jury(
                format!(
                    "the reference's answer is wrong, since an output keeps every rule of {origin} and is better: {how}; correct the reference or the answer file, or else add the rule that this output breaks"
                ),
                Some(output.to_vec()),
            )),
            Err(Obstacle::WrongAnswer(why)) => bail!(wrong_jury(
                format!(
                    "the reference's answer breaks {origin}: {why}; correct the reference or the answer file, or else that format"
                ),
                None,
            )),
            Err(Obstacle::UnreadableInput(why)) => bail!(
                "{origin} needs the input's values, and the input format cannot read \"{}\": {why}",
                clip(input.trim_ascii(), 60)
            ),
            Err(Obstacle::TooLarge(why)) => bail!(
                "an output cannot be checked by {origin}: {why}; narrow the ranges of the values, or use the expression in a condition, where it may be longer"
            ),
            Err(Obstacle::TooManySteps) => bail!(
                "checking an output by {origin} takes more than {} million steps; give each count a range, and keep a running total with `let` and `set` in place of a `for` or a sum for each row",
                MAX_STEPS / 1_000_000
            ),
        }
    }
}
