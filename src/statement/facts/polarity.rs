//! Takes back the facts that a sentence denies, leaves open, or says of something unknown.

use std::ops::Range;

use super::fact::Fact;
use crate::statement::lang::PHRASES;

/// The facts that one phrase or formula gave, with its place in the sentence.
pub struct Claim {
    pub span: Range<usize>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Polarity {
    Affirmed,
    /// As in "need not be distinct", which restricts nothing.
    LeftOpen,
    /// As in "is not prime", or of another version of the problem.
    Unclear,
}

impl Claim {
    /// `rest` is the sentence with all that was understood blanked out.
    pub fn polarity(&self, rest: &str) -> Polarity {
        let clause = self.clause(rest);
        let (Some(before), Some(after)) =
            (rest.get(clause.start..self.span.start), rest.get(self.span.end..clause.end))
        else {
            return Polarity::Affirmed;
        };
        if PHRASES.has("leaves-open", before) || PHRASES.has("left-open", after) {
            Polarity::LeftOpen
        } else if PHRASES.has("denies", before)
            || PHRASES.has("denied", after)
            || PHRASES.has("of-another-version", &rest[..self.span.start])
        {
            Polarity::Unclear
        } else {
            Polarity::Affirmed
        }
    }

    /// The part of the sentence around it, between commas and conjunctions.
    pub fn clause(&self, rest: &str) -> Range<usize> {
        let breaks = || PHRASES.matches("clause-break", rest);
        let start = breaks().map(|it| it.end()).filter(|&end| end <= self.span.start).max();
        let end = breaks().map(|it| it.start()).filter(|&start| start >= self.span.end).min();
        start.unwrap_or(0)..end.unwrap_or(rest.len())
    }
}
