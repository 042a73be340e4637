//! Reads the inner form of a text, such as `"op n"`, and what later sentences say of its parts. If
//! every part is known, they make one pattern.

use std::collections::BTreeMap;

use log::trace;
use regex::{Captures, Regex, regex};

use super::claim::{Claim, Form};
use super::patterns::{any_of, escaped, integers};
use super::slots::{Parameter, Scalar, at_depth};
use super::spelling::Spelled;
use super::wording::{FormWording, rewritten};
use crate::input::call::Build;

/// How deep parts may lie within parts. It ends a part that is defined by itself.
const DEEPEST: usize = 3;
const LONGEST_PATTERN: usize = 2000;

/// What is known of a text or of one of its parts.
#[derive(Default)]
struct Part {
    /// Patterns, in which `<name>` is a part. It has one of them.
    shapes: Vec<String>,
    class: String,
    length: Option<[i64; 2]>,
    range: Option<[i64; 2]>,
    /// Whether something was said that holds only for a number.
    is_number: bool,
}

/// An argument or a column that is text.
struct Text<'a> {
    name: &'a str,
    slot: &'a str,
    is_column: bool,
    examples: Vec<&'a str>,
    /// By name. The text itself is one of them.
    parts: BTreeMap<String, Part>,
    /// The sentences about its form, each with whether all of it was read.
    sources: Vec<(usize, bool)>,
}

/// Puts a pattern in place of the claims of the sentences that it states. Those that speak of its
/// parts and say more become `Form::Prose`.
pub fn restate(
    claims: &mut Vec<Claim>,
    parameters: &[Parameter],
    [story, constraints]: [&[Spelled]; 2],
    wording: &FormWording,
) {
    let mut texts = Vec::from_iter(parameters.iter().flat_map(Text::all_of));
    if texts.is_empty() {
        return;
    }
    for sentence in story {
        let told = wording.told.iter().find(|it| it.0.is_match(&sentence.original));
        let Some((words, gist)) = told else { continue };
        let gist = words.replace(&sentence.original, gist);
        for text in texts.iter_mut().filter(|it| names_first(&gist, it.name)) {
            text.read(&gist, wording);
        }
    }
    let mut topic = (texts.len() == 1).then_some(0);
    for (source, sentence) in constraints.iter().enumerate() {
        let sentence = rewritten(sentence.original.clone(), &wording.tidyings);
        topic = texts.iter().position(|it| names_first(&sentence, it.name)).or(topic);
        let Some(text) = topic.map(|at| &mut texts[at]) else { continue };
        let is_whole = text.read(&sentence, wording);
        trace!("as a form, {is_whole:?}: {sentence}");
        text.sources.extend(is_whole.map(|it| (source, it)));
    }
    for text in &texts {
        let Some(pattern) = text.checked_pattern(wording) else { continue };
        for &(source, is_whole) in &text.sources {
            claims.retain(|it| it.source != source);
            claims.push(Claim { source, ..Claim::new(text.slot, Form::Pattern(pattern.clone())) });
            claims.extend((!is_whole).then(|| Claim { source, ..Claim::new("", Form::Prose) }));
        }
    }
}

fn names_first(sentence: &str, name: &str) -> bool {
    regex!("[A-Za-z][A-Za-z0-9_]*").find(sentence).is_some_and(|it| it.as_str() == name)
}

impl<'a> Text<'a> {
    fn all_of(own: &'a Parameter) -> Vec<Self> {
        let is_column = own.build == Build::Tuple;
        let text = |(at, slot): (usize, &'a String)| {
            let rows = own.examples.iter().flat_map(|it| at_depth(it, own.lengths.len()));
            let values = rows.filter_map(|row| if is_column { row.get(at) } else { Some(row) });
            Self {
                name: own.columns.get(at).unwrap_or(&own.name),
                examples: values.filter_map(|it| it.as_str()).collect(),
                parts: BTreeMap::new(),
                sources: Vec::new(),
                slot,
                is_column,
            }
        };
        own.values.iter().enumerate().filter(|_| own.scalar == Scalar::Text).map(text).collect()
    }

    fn has_part(&self, name: &str) -> bool {
        let mut shapes = self.parts.values().flat_map(|it| &it.shapes);
        shapes.any(|it| it.contains(&format!("<{name}>")))
    }

    /// Whether all of the sentence was read. `None` if it is not about the form.
    fn read(&mut self, sentence: &str, wording: &FormWording) -> Option<bool> {
        let (mut names, mut is_whole, mut is_about) = (vec![self.name], true, false);
        for clause in sentence.lines().map(str::trim) {
            if wording.implied.is_match(clause) && !self.parts.is_empty() {
                is_about = true;
                continue;
            }
            let mut predicate = clause;
            if let Some(found) = wording.head.captures(clause) {
                names = found.get(1)?.as_str().split(", ").collect();
                predicate = &clause[found.get_match().end()..];
            }
            let are_parts = names.iter().all(|it| self.has_part(it));
            is_about |= names.iter().any(|it| self.has_part(it));
            // The usual reader knows a whole text's length and letters, and takes a range for its length.
            let is_of_form = |it: &String| {
                regex!("^(?:form|shape) ").is_match(it)
                    || (self.is_column && it.starts_with("range "))
            };
            let suits = |all: &Vec<String>| {
                are_parts
                    || (names == [self.name]
                        && all.iter().all(|it| it.is_empty() || is_of_form(it)))
            };
            let Some(meanings) = meanings(predicate, wording).filter(suits) else {
                is_whole = false;
                continue;
            };
            for meaning in meanings.iter().filter(|it| !it.is_empty()) {
                is_about = true;
                for name in &names {
                    let part = self.parts.entry((*name).to_owned()).or_default();
                    is_whole &= part.take(meaning).is_some();
                }
            }
        }
        is_about.then_some(is_whole)
    }

    fn checked_pattern(&self, wording: &FormWording) -> Option<String> {
        let pattern = self.pattern(self.name, 0, wording)?;
        trace!("the form of {}: {pattern}", self.name);
        let whole = Regex::new(&format!("^{pattern}$")).ok()?;
        self.examples.iter().all(|it| whole.is_match(it)).then_some(pattern)
    }

    /// `None` if too little is known of the part, or things that one pattern cannot join.
    fn pattern(&self, name: &str, depth: usize, wording: &FormWording) -> Option<String> {
        let Some(part) = self.parts.get(name) else {
            // A word that nothing defines stands for itself, if an example has it.
            let mut words = self.examples.iter().flat_map(|it| it.split(' '));
            return (depth > 0 && words.any(|it| it == name)).then(|| escaped(name));
        };
        match (&part.shapes[..], &*part.class, part.length, part.range) {
            ([], "" | "0-9", None, Some([low, high])) => {
                integers(low, high, if wording.padded.is_match(name) { name.len() } else { 1 })
            }
            _ if part.is_number || depth > DEEPEST => None,
            ([], class, Some([low, high]), None) if !class.is_empty() => Some(match low == high {
                true => format!("[{class}]{{{low}}}"),
                false => format!("[{class}]{{{low},{high}}}"),
            }),
            (shapes, "", None, None) => {
                let has_spaces = self.examples.iter().any(|it| it.contains(' '));
                let shape = any_of(shapes)?.replace("< >", if has_spaces { " " } else { "" });
                let mut is_known = true;
                let inner = |found: &Captures| {
                    let pattern = is_known.then(|| self.pattern(&found[1], depth + 1, wording));
                    is_known = matches!(pattern, Some(Some(_)));
                    pattern.flatten().unwrap_or_default()
                };
                let pattern = regex!(r"<(\w+)>").replace_all(&shape, inner).into_owned();
                (is_known && pattern.len() <= LONGEST_PATTERN).then_some(pattern)
            }
            _ => None,
        }
    }
}

/// What a predicate means, if each of its words is accounted for.
fn meanings(predicate: &str, wording: &FormWording) -> Option<Vec<String>> {
    let (mut rest, mut all) = (predicate.to_owned(), Vec::new());
    for (words, meaning) in &wording.traits {
        if let Some(found) = words.captures(&rest) {
            let mut filled = String::new();
            found.expand(meaning, &mut filled);
            all.extend(filled.split(" ; ").map(str::to_owned));
            rest = words.replace(&rest, " ").into_owned();
        }
    }
    wording.filler.replace_all(&rest, "").trim().is_empty().then_some(all)
}

impl Part {
    /// `None` if the meaning cannot be kept beside what is known.
    fn take(&mut self, meaning: &str) -> Option<()> {
        let (word, rest) = meaning.split_once(' ').unwrap_or((meaning, ""));
        let narrowed = |known: Option<[i64; 2]>| {
            let end = |text: &str| match text.split_at_checked(1)? {
                (">", open) => open.parse::<i64>().ok()?.checked_add(1),
                ("<", open) => open.parse::<i64>().ok()?.checked_sub(1),
                _ => text.parse().ok(),
            };
            let (low, high) = rest.split_once(' ')?;
            let [least, most] = known.unwrap_or([i64::MIN, i64::MAX]);
            Some([end(low)?.max(least), end(high)?.min(most)])
        };
        match word {
            "form" => self.shapes.extend(rest.split('"').skip(1).step_by(2).map(shape_of)),
            "shape" if self.shapes.is_empty() => self.shapes.push(rest.to_owned()),
            "shape" if self.shapes == [rest] => {}
            "among" if self.shapes.is_empty() => {
                let words = rest.split(", ").map(|it| escaped(it.trim_matches('"')));
                self.shapes.extend(words);
            }
            "letters" if self.class.is_empty() || self.class == rest => self.class = rest.into(),
            "length" => self.length = Some(narrowed(self.length)?),
            "range" => self.range = Some(narrowed(self.range)?),
            "number" => self.is_number = true,
            _ => return None,
        }
        Some(())
    }
}

/// Each word of a template may be a part.
fn shape_of(template: &str) -> String {
    let piece = |found: &Captures| match found.get(1).or(found.get(2)) {
        Some(word) => format!("<{}>", word.as_str()),
        None => escaped(&found[0]),
    };
    regex!(r"\[(\w+)\]|(\w+)|.").replace_all(template, piece).into_owned()
}
