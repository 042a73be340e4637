//! The words for each kind of fault.

use super::Explanation;
use crate::format::{Kind, ROOT, Span, TableId, VarId};
use crate::input::fault::{Expected, Fault, FaultKind, Flaw, Misspacing};
use crate::input::reader::MAX_EMPTY_ROWS;
use crate::input::{MAX_INPUT_BYTES, Scope, Undefined};
use crate::text::{clip, counted, did_you_mean, listed};

impl Scope<'_> {
    /// `table` is the innermost one that was being read.
    pub(in crate::input) fn explanation(&self, fault: &Fault, table: TableId) -> Explanation {
        let format = self.format;
        let mut notes: Vec<String> = Vec::new();
        let mut help = None;
        let (message, rule) = match &fault.kind {
            FaultKind::Misspacing(misspacing) => (spacing_message(*misspacing), None),
            FaultKind::Missing { expected, at_eof } => {
                notes.extend(self.size_note(table));
                let (what, rule) = self.expectation(expected);
                (
                    format!(
                        "the {} ends where {what} is expected",
                        if *at_eof { self.file() } else { "line" }
                    ),
                    rule,
                )
            }
            FaultKind::Unexpected { expected, found } => {
                let (what, rule) = self.expectation(expected);
                let on_line = |table: &TableId| {
                    rule.is_some_and(|line| {
                        (line.start..line.end).contains(&format.tables[*table].span.start)
                    })
                };
                match expected {
                    Expected::Words(words, _) => {
                        help = did_you_mean(&clip(found, 64), words.iter().map(String::as_str))
                    }
                    Expected::LineEnd(_) | Expected::EmptyLine(_) => notes.extend(
                        format
                            .inner_tables()
                            .filter(on_line)
                            .filter_map(|table| self.size_note(table)),
                    ),
                    _ => {
                        let reads = |&table: &TableId| {
                            let mut read =
                                format.vars.iter().filter(|var| var.definition.is_none());
                            read.any(|var| {
                                format.within(var.table, table) && !matches!(var.kind, Kind::Index)
                            })
                        };
                        let last = format.children(ROOT).filter(reads).last();
                        notes.extend(last.and_then(|last| self.size_note(last)))
                    }
                }
                (format!("expected {what}, but found \"{}\"", clip(found, 40)), rule)
            }
            FaultKind::Malformed { var, found, flaw } => {
                if let Kind::Words(words) = &format.vars[*var].kind {
                    help = did_you_mean(&clip(found, 64), words.iter().map(String::as_str));
                }
                (self.malformed(*var, &clip(found, 40), *flaw), Some(format.vars[*var].kind_span))
            }
            FaultKind::OutOfRange(var) => {
                (self.out_of_range(*var), Some(format.vars[*var].kind_span))
            }
            FaultKind::NegativeCount(table, count) => {
                notes.extend(self.size_note(*table));
                let span = format.tables[*table].span;
                (
                    format!(
                        "`{}` asks for {count} items, but a count cannot be negative",
                        format.text(span)
                    ),
                    Some(span),
                )
            }
            FaultKind::Repetitions { table, seen } => {
                let span = format.tables[*table].span;
                (
                    format!(
                        "this makes {}, which `{}` does not allow",
                        counted(
                            *seen,
                            if format.tables[*table].is_array() { "value" } else { "repetition" }
                        ),
                        format.text(span)
                    ),
                    Some(span),
                )
            }
            FaultKind::EmptyRepetitions(table) => {
                let message = format!(
                    "more than {MAX_EMPTY_ROWS} repetitions read nothing, which is past the limit"
                );
                (message, Some(format.tables[*table].span))
            }
            FaultKind::Undefined(undefined) => self.undefined(*undefined),
            // A set is held to by a rule that is written where the name's range is.
            FaultKind::Broken { rule, var: Some(var), .. }
                if !format.vars[*var].parts.is_empty()
                    && format.rules[*rule].span == format.vars[*var].kind_span =>
            {
                (self.out_of_range(*var), Some(format.vars[*var].kind_span))
            }
            FaultKind::Broken { rule, var, failure } => self.broken(*rule, *var, failure),
        };
        if !matches!(fault.kind, FaultKind::Misspacing(_)) {
            notes.extend(self.whereabouts(table));
        }
        Explanation {
            message,
            places: vec![(fault.place.clone(), String::new())],
            rule,
            notes,
            help,
        }
    }

    fn file(&self) -> &'static str {
        if self.format.output.is_some() { "output" } else { "file" }
    }

    fn expectation(&self, expected: &Expected) -> (String, Option<Span>) {
        match expected {
            Expected::Value(var) => (self.label(*var), Some(self.format.vars[*var].span)),
            Expected::Words(words, span) => {
                let quoted: Vec<String> = words.iter().map(|word| format!("\"{word}\"")).collect();
                (listed(&quoted, "or"), Some(*span))
            }
            Expected::LineEnd(span) => ("the end of the line".to_owned(), Some(*span)),
            Expected::EmptyLine(span) => ("an empty line".to_owned(), Some(*span)),
            Expected::FileEnd => (format!("the end of the {}", self.file()), None),
        }
    }

    fn malformed(&self, id: VarId, found: &str, flaw: Flaw) -> String {
        let (name, var) = (self.label(id), &self.format.vars[id]);
        let written = self.format.text(var.kind_span);
        match (flaw, &var.kind) {
            (Flaw::NotANumber | Flaw::Decimals(_), Kind::Integer) => {
                format!("{name} is \"{found}\", but must be an integer")
            }
            (Flaw::NotANumber, _) if self.format.is_in_output(var.span) => {
                format!("{name} is \"{found}\", but must be a number, such as 0.5")
            }
            (Flaw::NotANumber, _) => {
                format!("{name} is \"{found}\", but must be a number in plain digits, such as 0.5")
            }
            (Flaw::PlusSign, _) => {
                format!("{name} is \"{found}\", but a number must not have a plus sign")
            }
            (Flaw::LeadingZero, _) => {
                format!("{name} is \"{found}\", but a number must not have a leading zero")
            }
            (Flaw::NegativeZero, _) => {
                format!("{name} is \"{found}\", but zero must not have a minus sign")
            }
            (Flaw::TooLarge, Kind::Real { .. }) => {
                format!("{name} is {found}, but a real number must be below about 10^19 in size")
            }
            (Flaw::TooLarge, _) => {
                format!("{name} is {found}, which overflows a signed 64-bit integer")
            }
            (Flaw::Decimals(count), &Kind::Real { fewest, most }) => {
                let wanted = if fewest == most {
                    format!("exactly {most}")
                } else {
                    format!("{fewest} to {most}")
                };
                format!(
                    "{name} is {found}, with {}, but must have {wanted}",
                    counted(count, "decimal")
                )
            }
            (Flaw::Letter(at), _) => format!(
                "character {} of {name} is \"{found}\", but {name} must match {written}",
                at + 1
            ),
            (Flaw::TooLong, _) => {
                format!("{name} is longer than the limit of {} MiB", MAX_INPUT_BYTES >> 20)
            }
            (_, Kind::Words(_)) => format!("{name} is \"{found}\", but must be one of {written}"),
            _ if var.is_long => format!(
                "{name} is \"{found}\", but must be an integer in plain digits, within `{written}`"
            ),
            _ => format!("{name} is \"{found}\", but must match {written}"),
        }
    }

    fn out_of_range(&self, id: VarId) -> String {
        let (name, var, value) = (self.label(id), &self.format.vars[id], self.value(id));
        let facts = self.and_facts(var.range.iter().flat_map(|range| [&range.low, &range.high]));
        match &var.range {
            _ if !var.parts.is_empty() => {
                format!(
                    "{name} is {value}, but must be in {}{facts}",
                    self.format.text(var.kind_span)
                )
            }
            _ if var.is_long => {
                let length = counted(var.measure(value) as usize, "digit");
                format!(
                    "{name} has {length}, but must be within `{}`",
                    self.format.text(var.kind_span)
                )
            }
            Some(range) if !var.is_free_text() => {
                let [low, high] = [&range.low, &range.high].map(|end| self.format.text(end.span));
                format!("{name} is {value}, but must be in {low}..{high}{facts}")
            }
            _ => {
                let length = counted(var.measure(value) as usize, "character");
                format!(
                    "{name} has {length}, but must match {}{facts}",
                    self.format.text(var.kind_span)
                )
            }
        }
    }

    pub(super) fn undefined(&self, undefined: Undefined) -> (String, Option<Span>) {
        let (span, cause) = match undefined {
            Undefined::Skipped(span) => (span, "there is no such element".to_owned()),
            Undefined::NoElement(span, index) => (span, format!("there is no element {index}")),
            Undefined::DivisionByZero(span) => (span, "it divides by zero".to_owned()),
            Undefined::Overflow(span) => (span, "it has too many digits".to_owned()),
            Undefined::NoInteger(span) => (span, "it is no integer".to_owned()),
            Undefined::NotListed(span) => (span, "the list has no such value".to_owned()),
            Undefined::NegativeRoot(span) => {
                (span, "it is the root of a negative number".to_owned())
            }
            Undefined::TooManySteps => {
                return ("checking it takes too many steps".to_owned(), None);
            }
            Undefined::TooLargeToTest(span) => (span, "it needs more than 64 bits".to_owned()),
        };
        (format!("`{}` has no value here: {cause}", self.format.text(span)), Some(span))
    }
}

fn spacing_message(misspacing: Misspacing) -> String {
    let message = match misspacing {
        Misspacing::ByteOrderMark => "the file starts with a UTF-8 byte order mark (BOM)",
        Misspacing::Utf16 => {
            "the file is in UTF-16, as PowerShell's `>` writes it, but must be in ASCII or UTF-8"
        }
        Misspacing::CrLf => "the line ends in CRLF, as on Windows, but must end in LF",
        Misspacing::Cr => "the line ends in CR (a carriage return), but must end in LF",
        Misspacing::OddSpace('\t') => {
            "there is a tab, but only single spaces may stand between values"
        }
        Misspacing::OddSpace('\u{a0}') => {
            "there is a no-break space (U+00A0), as web pages have, but only plain spaces may stand between values"
        }
        Misspacing::OddSpace(c) => {
            return format!(
                "there is an invisible character (U+{:04X}), but only plain spaces may stand between values",
                c as u32
            );
        }
        Misspacing::LeadingSpace => "the line has a leading space",
        Misspacing::DoubledSpace => {
            "there is a doubled space, but values are separated by exactly one"
        }
        Misspacing::TrailingSpace => "the line has a trailing space",
        Misspacing::SpacedSeparator => {
            "the spaces around this separator are not those of the format"
        }
        Misspacing::BlankLine => "there is a blank line where values are expected",
        Misspacing::BlankLinesAtEnd => "the file has a blank line at its end",
        Misspacing::NoEmptyLine => {
            "the file ends where an empty line is expected: a line with no values still ends in LF"
        }
        Misspacing::NoFinalNewline => "the file has no final newline",
    };
    message.to_owned()
}
