//! The kinds of error that an input can have. `explain` puts them into words.

use std::ops::Range;

use crate::format::{RuleId, Span, TableId, VarId};
use crate::property::Violation;

pub(super) type Outcome<T = ()> = Result<T, Box<Fault>>;

/// Why the expression at a span has no value.
#[derive(Debug, Clone, Copy)]
pub enum Undefined {
    /// A neighbour past the end, or an extreme of nothing. A comparison with it is skipped.
    Skipped(Span),
    NoElement(Span, i128),
    DivisionByZero(Span),
    Overflow(Span),
    /// It is given to a property, a bag or a `let`, and those take 64 bits.
    TooLargeToTest(Span),
    /// The text of a `number(s)` spells none.
    NoInteger(Span),
    /// The value of an `index(p, x)` is not in the list.
    NotListed(Span),
    NegativeRoot(Span),
    /// An output's check has gone through more indices than it may.
    TooManySteps,
}

#[derive(Debug)]
pub(super) struct Fault {
    pub kind: FaultKind,
    /// The bytes of the input to point at.
    pub place: Range<u64>,
}

#[derive(Debug)]
pub(super) enum FaultKind {
    Misspacing(Misspacing),
    /// The line ended, or with `at_eof` the file did, where something was expected.
    Missing {
        expected: Expected,
        at_eof: bool,
    },
    /// Something else stands there.
    Unexpected {
        expected: Expected,
        found: Vec<u8>,
    },
    Malformed {
        var: VarId,
        found: Vec<u8>,
        flaw: Flaw,
    },
    OutOfRange(VarId),
    NegativeCount(TableId, i128),
    Repetitions {
        table: TableId,
        seen: usize,
    },
    EmptyRepetitions(TableId),
    Undefined(Undefined),
    /// With the name whose value was just read, if the rule is checked with it.
    Broken {
        rule: RuleId,
        var: Option<VarId>,
        failure: RuleFailure,
    },
}

#[derive(Debug, Clone)]
pub(super) enum Expected {
    Value(VarId),
    /// One of these words, as the format has them at a span.
    Words(Vec<String>, Span),
    LineEnd(Span),
    EmptyLine(Span),
    FileEnd,
}

/// What `--fix` can mend.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Misspacing {
    ByteOrderMark,
    Utf16,
    CrLf,
    Cr,
    OddSpace(char),
    LeadingSpace,
    DoubledSpace,
    TrailingSpace,
    SpacedSeparator,
    BlankLine,
    BlankLinesAtEnd,
    NoFinalNewline,
    /// A line with no values is missing at the end of the file.
    NoEmptyLine,
}

/// What is wrong with the spelling of a value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Flaw {
    NotANumber,
    PlusSign,
    LeadingZero,
    NegativeZero,
    TooLarge,
    Decimals(usize),
    /// The character that is not in the class, by its number in the text.
    Letter(usize),
    NoMatch,
    TooLong,
}

/// How a rule fails.
#[derive(Debug, Clone)]
pub(super) enum RuleFailure {
    False,
    Undefined(Undefined),
    Violation(Box<Violation>),
}

impl From<Undefined> for RuleFailure {
    fn from(undefined: Undefined) -> Self {
        Self::Undefined(undefined)
    }
}
