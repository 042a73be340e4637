//! Turns a fault into a message that names the value, the rule and the places.

mod facts;
mod rule;
mod wording;

use std::io::{self, Read, Seek};
use std::ops::Range;

use super::fault::FaultKind;
use super::observer::Observer;
use super::reader::{Reader, Spacing};
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::format::{Format, Span};

/// A message, before its places are looked up.
pub(super) struct Explanation {
    pub message: String,
    /// Stretches of the input with their labels, the error's own first.
    pub places: Vec<(Range<u64>, String)>,
    /// The part of the format that is broken.
    rule: Option<Span>,
    pub notes: Vec<String>,
    help: Option<String>,
}

/// Reads a file. An error comes with whether it is one of layout.
pub(super) fn read(
    format: &Format,
    origin: &str,
    file: &mut (impl Read + Seek),
    spacing: Spacing,
    observer: &mut impl Observer,
) -> io::Result<Result<(), (Diagnostic, bool)>> {
    let mut reader = Reader::new(format, &mut *file, spacing, observer);
    let outcome = reader.read();
    let Reader { cursor, scope, table, .. } = reader;
    if let Some(error) = cursor.error {
        return Err(error);
    }
    let Err(fault) = outcome else { return Ok(Ok(())) };

    let mut explanation = scope.explanation(&fault, table);
    if let FaultKind::Broken { rule, var: None, failure } = &fault.kind {
        // Reading keeps no positions, so the few values that matter are found by reading again.
        let mut search = scope.search_for(*rule, failure);
        file.rewind()?;
        let _ = Reader::new(format, &mut *file, spacing, &mut search).read();
        search.locate(&mut explanation);
    }
    let mut diagnostic = Diagnostic::new(explanation.message).help(explanation.help);
    for (place, label) in explanation.places {
        diagnostic = diagnostic.at(Excerpt::in_file(origin, file, place, &label)?);
    }
    diagnostic.excerpts.extend(explanation.rule.map(|span| format.excerpt(span, "")));
    diagnostic.notes = explanation.notes;
    Ok(Err((diagnostic, matches!(fault.kind, FaultKind::Misspacing(_)))))
}
