//! Meanings that the tables write in the format language, with placeholders such as `?` for the
//! subject.

use std::ops::Range;

use regex::regex;

use super::constraint::{Constraint, ConstraintKind, Placement};
use super::fact::Fact;
use super::mention::mentions;
use super::reading::SentenceReader;
use super::subject::Wanted;
use crate::statement::lang::PHRASES;
use crate::statement::layout::Field;

impl SentenceReader<'_> {
    pub fn state_verbatim(&mut self, span: &Range<usize>, constraint: &str) -> Option<()> {
        let is_of_text = constraint.contains('"')
            || PHRASES.has("of-letters", self.sentence.text.get(span.clone())?);
        let mut subjects = match constraint.contains('?') {
            true if is_of_text => self.subjects(span, Wanted::Text),
            true => self.subjects(span, Wanted::Anything),
            false => vec![self.fields.0.first()?],
        };
        if subjects.is_empty() {
            // The phrase may have its subject within it: "each number appears twice in a".
            let within = mentions(self.sentence.text.get(span.clone())?, self.fields).pop();
            subjects
                .extend(within.into_iter().flat_map(|it| it.fields).filter(|it| !it.is_single()));
        }
        for field in &subjects {
            let text = self.filled(constraint, field)?;
            let named = mentions(&text, self.fields).into_iter().flat_map(|it| it.fields);
            let indices = regex!(r"\[(\w+)\]").captures_iter(&text);
            let indices = indices.filter_map(|index| self.fields.get(&index[1]));
            let names = Vec::from_iter(named.chain(indices).chain([*field]).map(|it| &it.name));
            let mut constraint = Constraint::new(text, &names, Placement::Row);
            constraint.placement =
                placement_of(&constraint, self.fields.last_of(&constraint.names)?);
            self.reading.facts.push(Fact::Constraint(constraint));
        }
        (!subjects.is_empty()).then_some(())
    }

    fn filled(&self, constraint: &str, subject: &Field) -> Option<String> {
        let mut text = constraint.replace('?', &subject.name);
        if text.contains("{u}") {
            let [from, to] = self.fields.edge_ends()?;
            let count = self.fields.0.iter().find(|field| field.depth + 1 == from.depth)?;
            text = text.replace("{u}", &from.name).replace("{v}", &to.name);
            text = text.replace("{vertices}", &count.name);
        }
        if text.contains("{size}") {
            let subject = mentions(&text, self.fields).pop().map_or(subject, |it| it.fields[0]);
            let size = if subject.is_array { &subject.length } else { &subject.rows };
            text = text.replace("{size}", &size.as_ref()?.to_string());
        }
        let text = regex!(r"\[(\w)_(\w)\]").replace_all(&text, "[$1$2]");
        Some(regex!(r"_(?:i|([xy0-9]))(?-u:\b)").replace_all(&text, "$1").into())
    }

    /// "There is at least one query of the second kind."
    pub fn state_kind_occurs(&mut self, kind: &str) -> Option<()> {
        let kinds = kind.split_whitespace();
        let in_rows = || self.fields.0.iter().filter(|field| field.depth > 0);
        let (field, text) = match in_rows().rfind(|field| !field.leads.is_empty()) {
            Some(field) => (
                field,
                format!(
                    "{} >= 1",
                    Vec::from_iter(kinds.map(|it| format!("count({it:?})"))).join(" + ")
                ),
            ),
            None => {
                let line = in_rows().next_back()?.line;
                // Only the first value of a line tells its kind. Which word is the third is not known.
                let field = in_rows().find(|field| field.line == line)?;
                let count = |kind: &str| match field.is_text {
                    true => {
                        field.seen.has(kind).then(|| format!("count({}, {kind:?})", field.name))
                    }
                    false => Some(format!("count({}, {kind})", field.name)),
                };
                let counts = kinds.map(count).collect::<Option<Vec<_>>>()?;
                (field, format!("{} >= 1", counts.join(" + ")))
            }
        };
        self.reading.facts.push(Fact::constraint(text, &[&field.name], Placement::List));
        Some(())
    }
}

/// `last` is the name that is read last of those in the constraint.
fn placement_of(constraint: &Constraint, last: &Field) -> Placement {
    use ConstraintKind::*;
    let has_cell = constraint.parts.contains(&Cell);
    match constraint.kind {
        kind if last.is_array && (has_cell || matches!(kind, Some(Symmetric | Border))) => {
            Placement::Grid
        }
        // Each row names a cell of its own, as in `S[r][c]`.
        _ if has_cell && constraint.text.contains(&format!("[{}]", last.name)) => Placement::Row,
        _ if has_cell => Placement::List,
        Some(
            Border | Connected | Covers | Distinct | Permutation | Reachable | Simple | Sum
            | Symmetric | Variety,
        ) => Placement::List,
        // Of a single text, these are about its letters.
        Some(Count | For) if !last.is_text => Placement::List,
        Some(Count) if last.is_in_rows() && last.length.is_some() => Placement::List,
        _ => Placement::Row,
    }
}
