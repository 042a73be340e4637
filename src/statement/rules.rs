//! Meanings that are written in the format language already, but for their blanks.

use std::ops::Range;

use regex::regex;

use super::fact::{Fact, Reach};
use super::fields::Field;
use super::mention::mentions;
use super::reading::Reader;
use super::subject::Wanted;

impl Reader<'_> {
    pub(super) fn state_verbatim(&mut self, span: &Range<usize>, rule: &str) -> Option<()> {
        let subjects = match rule.contains('?') {
            true if rule.contains('"') => self.subjects(span, Wanted::Text),
            true => self.subjects(span, Wanted::Anything),
            false => vec![self.fields.0.first()?],
        };
        for field in &subjects {
            let text = self.filled(rule, field)?;
            let named = mentions(&text, self.fields).into_iter().flat_map(|it| it.fields);
            let fields: Vec<&Field> = named.chain([*field]).collect();
            let last = fields.iter().max_by_key(|field| self.fields.place(&field.name))?;
            let is_one_of_many_texts = last.is_text && last.length.is_none();
            // Of rows of text, `g[1][1]` and `count` speak after the block; of one line, on it.
            let is_of_all = text.contains("][")
                || regex!(r"^(border|covers|distinct|permutation|reachable|simple|sum|symmetric|variety)\(")
                    .is_match(&text)
                || (regex!("^(count|for )").is_match(&text) && !is_one_of_many_texts);
            let names = fields.iter().map(|field| field.name.clone()).collect();
            let is_of_grid = last.is_array
                && (text.contains("][") || regex!("^(symmetric|border)").is_match(&text));
            let reach = match (is_of_grid, is_of_all) {
                (true, _) => Reach::Grid,
                (_, true) => Reach::List,
                _ => Reach::Row,
            };
            self.reading.facts.push(Fact::Rule(text, names, reach));
        }
        (!subjects.is_empty()).then_some(())
    }

    fn filled(&self, rule: &str, subject: &Field) -> Option<String> {
        let mut text = rule.replace('?', &subject.name);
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
    pub(super) fn state_kind_occurs(&mut self, kind: &str) -> Option<()> {
        let in_rows = || self.fields.0.iter().filter(|field| field.depth > 0);
        let (field, text) = match in_rows().rfind(|field| field.is_of_a_kind) {
            Some(field) => (field, format!("count({kind:?}) >= 1")),
            None => {
                let line = in_rows().next_back()?.line;
                let field = in_rows().find(|field| field.line == line && !field.is_text)?;
                (field, format!("count({}, {kind}) >= 1", field.name))
            }
        };
        self.reading.facts.push(Fact::Rule(text, vec![field.name.clone()], Reach::List));
        Some(())
    }
}
