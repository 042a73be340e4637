//! Settles on one answer where a problem has several references.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

use anyhow::Result;

use super::judging::{Judge, is_against_the_jury};
use crate::judge::{Arguments, Contender, Tool, ToolFailure, Verdict};
use crate::parallel::lock;
use crate::session::progress::Progress;
use crate::text::clip;

/// What one reference made of an input.
pub(super) struct Ballot<'t> {
    pub tool: &'t Tool,
    pub answer: Result<Vec<u8>, ToolFailure>,
}

/// A reference that was outvoted, with the shortest input on which it was.
#[derive(Clone)]
pub struct Dissent {
    pub reference: String,
    pub input: Vec<u8>,
    pub arguments: Option<Arguments>,
    /// What it printed, or else how it crashed.
    pub output: Result<Vec<u8>, String>,
    pub answer: Vec<u8>,
    /// The programs that gave the answer.
    pub majority: Vec<String>,
}

pub struct Decision {
    pub answer: Vec<u8>,
    /// The references that gave it.
    pub backers: Vec<String>,
    /// Those that gave another.
    pub dissenters: Vec<String>,
    pub crashed: Vec<String>,
}

#[derive(Default)]
pub struct Vote {
    tie_breaker: OnceLock<Contender>,
    dissents: Mutex<BTreeMap<String, Dissent>>,
}

impl Vote {
    /// Has the program under test side with one of the answers that tie. Without it, a tie is an
    /// error, so that no stored test gets a doubtful answer.
    pub fn break_ties_by(&self, contender: &Contender) {
        self.tie_breaker.get_or_init(|| contender.with_allowance(contender.allowance));
    }

    pub fn dissents(&self) -> Vec<Dissent> {
        lock(&self.dissents).values().cloned().collect()
    }

    /// A reference that ran out of time or memory abstains. `ballots` is not empty.
    pub(super) fn count(
        &self,
        judge: &Judge,
        progress: &Progress,
        input: &[u8],
        mut ballots: Vec<Ballot>,
    ) -> Result<Decision> {
        let mut camps: Vec<(&[u8], Vec<&Tool>)> = Vec::new();
        'ballots: for Ballot { tool, answer } in &ballots {
            let Ok(answer) = answer else { continue };
            for (known, members) in &mut camps {
                if agree(judge, input, known, answer)? {
                    members.push(tool);
                    continue 'ballots;
                }
            }
            camps.push((answer, vec![tool]));
        }
        let Some(most) = camps.iter().map(|(_, members)| members.len()).max() else {
            return Err(ballots.swap_remove(0).answer.expect_err("none has answered").into());
        };
        camps.retain(|(_, members)| members.len() == most);
        let (chosen, sided_with) = self.choose(judge, input, &camps)?;
        let (answer, members) = &camps[chosen];
        let backers = Vec::from_iter(members.iter().map(|tool| tool.program.label.clone()));
        let (mut dissenters, mut crashed) = (Vec::new(), Vec::new());
        for ballot in &ballots {
            let output = match &ballot.answer {
                _ if members.iter().any(|&tool| std::ptr::eq(tool, ballot.tool)) => continue,
                Err(failure) if failure.was_overwhelmed => continue,
                Err(failure) => Err(failure.to_string()),
                Ok(output) => Ok(output.clone()),
            };
            let reference = ballot.tool.program.label.clone();
            if output.is_ok() { &mut dissenters } else { &mut crashed }.push(reference.clone());
            // A tie that the program under test did not break shows nobody to be the odd one out.
            if camps.len() == 1 || sided_with.is_some() {
                let majority = backers.iter().cloned().chain(sided_with.clone()).collect();
                let arguments = Arguments::of(&ballot.tool.program, input);
                let (input, answer) = (input.to_vec(), answer.to_vec());
                self.keep(
                    progress,
                    Dissent { reference, input, arguments, output, answer, majority },
                );
            }
        }
        Ok(Decision { answer: answer.to_vec(), backers, dissenters, crashed })
    }

    /// One of the largest camps, and the name of the program under test if that decided.
    fn choose(
        &self,
        judge: &Judge,
        input: &[u8],
        camps: &[(&[u8], Vec<&Tool>)],
    ) -> Result<(usize, Option<String>)> {
        let [(one, first), (other, second), ..] = camps else { return Ok((0, None)) };
        let Some(contender) = self.tie_breaker.get() else {
            let what = format!(
                "answers \"{}\" where {} answers \"{}\", and neither has a majority; correct the one that is wrong, or name one more reference",
                clip(one.trim_ascii(), 60),
                second[0].program.label,
                clip(other.trim_ascii(), 60),
            );
            return Err(first[0].fault(what, input).into());
        };
        for (at, (answer, _)) in camps.iter().enumerate() {
            let ruling = judge.run(contender, input, answer).map(|outcome| outcome.ruling.verdict);
            if passes(ruling)? {
                return Ok((at, Some(contender.program.label.clone())));
            }
        }
        Ok((0, None))
    }

    fn keep(&self, progress: &Progress, dissent: Dissent) {
        let mut dissents = lock(&self.dissents);
        let known = dissents.get(&dissent.reference);
        // The commands that break ties show each dissent in their reports.
        if known.is_none() && self.tie_breaker.get().is_none() {
            progress.note(&format!(
                "the reference {} is the odd one out on some inputs, such as \"{}\", so the others' answer is used",
                dissent.reference,
                clip(dissent.input.trim_ascii(), 200)
            ));
        }
        let order = |it: &'_ Dissent| (it.input.len(), it.input.clone());
        if known.is_none_or(|known| order(&dissent) < order(known)) {
            dissents.insert(dissent.reference.clone(), dissent);
        }
    }
}

fn agree(judge: &Judge, input: &[u8], one: &[u8], other: &[u8]) -> Result<bool> {
    Ok(one == other || passes(judge.rule(input, one, other).map(|ruling| ruling.verdict))?)
}

/// An answer that a better output refutes is one more way to disagree. Spacing is none.
fn passes(verdict: Result<Verdict>) -> Result<bool> {
    match verdict {
        Err(error) if is_against_the_jury(&error) => Ok(false),
        verdict => Ok(matches!(verdict?, Verdict::Accepted | Verdict::PresentationError)),
    }
}
