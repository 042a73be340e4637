//! Checks an output against an output format, and against the reference's output.

mod comparison;

use std::ops::Range;

use index_vec::index_vec;

use super::breach::{Breach, Places};
use super::cursor::Cursor;
use super::fault::{Fault, FaultKind, RuleFailure, Undefined};
use super::observer::Observer;
use super::reader::{Reader, Rereading, Spacing};
use crate::format::{OutputFormat, ROOT};
use crate::text;
use comparison::{Comparison, Difference, Recorder};
pub use comparison::{Detail, Leniency};

/// The most indices that the `for`s and the totals of one check may go through.
pub const MAX_STEPS: u64 = 200_000_000;

#[derive(Debug, PartialEq)]
pub enum Finding {
    Right,
    Wrong(String),
    /// It keeps every rule, and is better than the reference's.
    Better(String),
}

/// Why nothing can be said of an output.
#[derive(Debug, PartialEq)]
pub enum Obstacle {
    UnreadableInput(String),
    /// The reference's output breaks the format.
    WrongAnswer(String),
    TooManySteps,
    /// A value that must be kept is too large for that, which is no fault of the output.
    TooLarge(String),
}

/// An output format, for one input.
pub struct OutputCheck<'a> {
    format: &'a OutputFormat,
    leniency: Leniency,
    input: std::borrow::Cow<'a, [u8]>,
}

impl<'a> OutputCheck<'a> {
    pub fn new(format: &'a OutputFormat, leniency: Leniency, input: &'a [u8]) -> Self {
        Self { format, leniency, input: text::unix_lines(text::decode(input)) }
    }

    /// With no `answer`, all but `same`, `best` and `none` is still checked.
    pub fn judge(&self, answer: Option<&[u8]>, output: &[u8]) -> Result<Finding, Obstacle> {
        let Some(answer) = answer else {
            return Ok(self.read(output, &mut ())?.map_or(Finding::Right, Finding::Wrong));
        };
        let mut expected = Recorder::new(self.format);
        if let Some(why) = self.read(answer, &mut expected)? {
            return Err(Obstacle::WrongAnswer(why));
        } else if answer == output {
            return Ok(Finding::Right);
        }
        let mut comparison = Comparison::new(expected, self.leniency);
        let fault = self.read(output, &mut comparison)?;
        Ok(match (comparison.finish(), fault) {
            (None, fault) => fault.map_or(Finding::Right, Finding::Wrong),
            // A broken rule says more, unless it is in a later case than a sure difference.
            (
                Some(Difference { is_better: true, .. } | Difference { is_case_over: false, .. }),
                Some(fault),
            ) => Finding::Wrong(fault),
            (Some(Difference { message, whereabouts, place, is_better, .. }), _) => {
                let why = placed(message, whereabouts, place, output);
                // A format that admits to lacking a rule cannot vouch for a better output.
                if is_better && self.format.marks.is_empty() {
                    Finding::Better(why)
                } else {
                    Finding::Wrong(why)
                }
            }
        })
    }

    /// The values of a right output that do not depend on which right output it is, as text with
    /// a line for each case. `None` if it breaks the format, or if nothing in it is compared.
    pub fn shared_values(&self, answer: &[u8], detail: Detail) -> Option<Vec<u8>> {
        let mut recorder = Recorder::new(self.format);
        self.read(answer, &mut recorder).ok()?.is_none().then(|| recorder.text(detail))?
    }

    /// Where the values of an output stand, if it keeps every rule.
    pub fn places(&self, output: &[u8]) -> Option<Places> {
        let mut places = Places::default();
        self.read(output, &mut places).ok()?.is_none().then_some(places)
    }

    /// What an output breaks first, apart from any comparison.
    pub fn breach(&self, output: &[u8]) -> Option<Breach> {
        let input_from = |start: u64| Cursor::new(&self.input[start as usize..]).starting_at(start);
        let mut observer = ();
        let mut reader = self.reader(output, &input_from, &mut observer);
        reader.read().err().map(|fault| Breach::of_fault(&fault, &reader.scope))
    }

    /// Gives the first rule that the output breaks.
    fn read(
        &self,
        output: &[u8],
        observer: &mut impl Observer,
    ) -> Result<Option<String>, Obstacle> {
        let input_from = |start: u64| Cursor::new(&self.input[start as usize..]).starting_at(start);
        let mut reader = self.reader(output, &input_from, observer);
        let Err(fault) = reader.read() else { return Ok(None) };
        let mut explanation = reader.scope.explanation(&fault, reader.table);
        if let FaultKind::Undefined(lack)
        | FaultKind::Broken { failure: RuleFailure::Undefined(lack), .. } = fault.kind
        {
            match lack {
                Undefined::TooManySteps => return Err(Obstacle::TooManySteps),
                Undefined::TooLargeToTest(_) => {
                    return Err(Obstacle::TooLarge(explanation.message));
                }
                _ => {}
            }
        }
        match &*fault {
            Fault { place, .. } if reader.is_in_input => {
                let message = explanation.message.replace("the output", "the input");
                return Err(Obstacle::UnreadableInput(placed(
                    message,
                    None,
                    place.clone(),
                    &self.input,
                )));
            }
            Fault { kind: FaultKind::Broken { rule, var: None, failure }, .. } => {
                let mut search = reader.scope.search_for(*rule, failure);
                let _ = self.reader(output, &input_from, &mut search).read();
                search.locate(&mut explanation);
            }
            _ => {}
        }
        let notes = Some(explanation.notes.join("; ")).filter(|notes| !notes.is_empty());
        Ok(Some(placed(explanation.message, notes, explanation.places[0].0.clone(), output)))
    }

    fn reader<'r, O: Observer>(
        &'r self,
        output: &'r [u8],
        input_from: &'r dyn Fn(u64) -> Cursor<&'r [u8]>,
        observer: &'r mut O,
    ) -> Reader<'r, &'r [u8], O> {
        let (model, ignores_case) = (&self.format.model, self.leniency.ignores_case);
        let mut reader = Reader::new(model, output, Spacing::Tokens { ignores_case }, observer);
        let mut runs = index_vec![(0, 0); model.tables.len()];
        runs[ROOT] = (0, 1);
        reader.rereading = Some(Rereading { input_from, runs });
        reader.scope.steps_left.set(MAX_STEPS);
        reader
    }
}

/// "line 3: x is 7, but … (in case 2 of `each T`)".
fn placed(message: String, notes: Option<String>, place: Range<u64>, file: &[u8]) -> String {
    let before = &file[..(place.start as usize).min(file.trim_ascii_end().len())];
    let line = 1 + memchr::memchr_iter(b'\n', before).count();
    let notes = notes.map_or(String::new(), |notes| format!(" ({notes})"));
    format!("line {line}: {message}{notes}")
}

#[cfg(test)]
pub mod tests;
