//! The names of a layout, each with what the samples show of it.

use std::collections::BTreeMap;

use regex::regex;

use super::scan::{Lines, Scanner, Seen};
use super::tree::{Count, Item, Node};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;

#[derive(Default, Clone)]
pub struct Field {
    pub name: String,
    /// Which line of the format has it. Lines of an `either` count as one.
    pub line: usize,
    /// How many repeats are around it.
    pub depth: usize,
    /// The length of an array, or of text that the layout measures.
    pub length: Option<Term>,
    pub is_array: bool,
    pub is_text: bool,
    /// The count of the innermost repeat around it.
    pub rows: Option<Term>,
    /// Whether some count mentions it.
    pub is_count: bool,
    /// Whether the prose has no name for it.
    pub is_unnamed: bool,
    /// Whether the prose calls it the number of a vertex, a person or the like.
    pub is_label: bool,
    /// Whether it is the parent of the vertex that its row stands for.
    pub is_parent: bool,
    /// Whether it is a number that is too long to be anything but text.
    pub is_numeral: bool,
    /// The words that start the lines of the `either` that it is on.
    pub leads: Vec<String>,
    /// Whether the outermost repeat around it is that of the test cases.
    pub is_in_a_case: bool,
    pub has_spaces: bool,
    pub seen: Seen,
}

#[derive(Default)]
pub struct Fields(pub Vec<Field>);

impl Fields {
    pub fn of(nodes: &[Node], samples: &[Lines]) -> Self {
        Self::read(nodes, samples, false)
    }

    pub fn of_answers(nodes: &[Node], answers: &[Lines]) -> Self {
        Self::read(nodes, answers, true)
    }

    fn read(nodes: &[Node], samples: &[Lines], are_answers: bool) -> Self {
        let mut seen = BTreeMap::new();
        for lines in samples {
            let mut reader = Scanner::new(lines);
            reader.is_in_answer = are_answers;
            reader.seen = Some(&mut seen);
            reader.nodes(nodes);
        }
        let (mut fields, mut counts) = (Self(Vec::new()), Vec::new());
        fields.add(nodes, 0, None, &mut counts);
        for field in &mut fields.0 {
            field.seen = seen.remove(&field.name).unwrap_or_default();
            field.is_count = counts.contains(&field.name);
            let is_number = |token: &String| {
                regex!(r"^-?(0|[1-9][0-9]{0,18})(\.[0-9]{1,18})?$").is_match(token)
                    && (token.contains('.') || token.parse::<i64>().is_ok())
            };
            field.is_text |= !field.seen.tokens.iter().all(is_number);
        }
        fields
    }

    fn add(&mut self, nodes: &[Node], depth: usize, rows: Option<&Term>, counts: &mut Vec<String>) {
        for node in nodes {
            let items: Vec<&Item> = match node {
                Node::Line(items) => items.iter().collect(),
                Node::Either(lines) => lines.iter().flatten().collect(),
                Node::OfKind(_, body) => {
                    self.add(body, depth, rows, counts);
                    continue;
                }
                Node::Repeat(count, body) => {
                    let count = if let Count::Times(count, _) = count { Some(count) } else { None };
                    counts.extend(count.into_iter().flat_map(Term::names));
                    self.add(body, depth + 1, count, counts);
                    continue;
                }
            };
            let line = self.0.last().map_or(0, |last| last.line + 1);
            for item in items {
                let Some(name) = item.name().filter(|name| self.get(name).is_none()) else {
                    continue;
                };
                let length = match item {
                    Item::Array(_, count, _) | Item::Glued(_, count) => Some(count.clone()),
                    _ => None,
                };
                counts.extend(length.iter().flat_map(Term::names));
                self.0.push(Field {
                    name: name.to_owned(),
                    line,
                    depth,
                    length,
                    is_array: matches!(item, Item::Array(..) | Item::Several(_)),
                    is_text: matches!(item, Item::Glued(..) | Item::Rest(_)),
                    rows: rows.cloned(),
                    leads: node.leads(),
                    has_spaces: matches!(item, Item::Rest(_)),
                    ..Field::default()
                });
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.name == name)
    }

    pub fn is_text(&self, name: &str) -> bool {
        self.get(name).is_some_and(|field| field.is_text)
    }

    /// Whether cases go on to the end of the file, or up to a closing line.
    pub fn are_open_ended(&self) -> bool {
        self.0.iter().any(|field| field.depth > 0 && field.rows.is_none())
    }

    /// Its place in the order of reading.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|field| field.name == name)
    }

    /// Of these names, the one that is read last.
    pub fn last_of(&self, names: &[String]) -> Option<&Field> {
        self.0.iter().rfind(|field| names.contains(&field.name))
    }

    /// The first two numbers of a repeated line, or the two after a kind, which may be an edge.
    pub fn edge_ends(&self) -> Option<[&Field; 2]> {
        let has_rows = self.0.iter().any(|field| !field.is_single());
        let is_end = |field: &Field| {
            let is_row = field.rows.is_some() && (field.is_in_rows() || !has_rows);
            is_row && !field.is_text && !field.is_array && !field.is_count
        };
        let is_pair = |two: &&[Field]| two.iter().all(is_end) && two[0].line == two[1].line;
        let mut pairs = self.0.windows(2).filter(is_pair);
        let is_usual = |field: &Field| ["u", "v", "U", "V"].contains(&field.name.as_str());
        let has_usual_names =
            |two: &&[Field]| two.iter().all(is_usual) && two[0].has_rows_of_a_tree();
        let pair = pairs.clone().find(has_usual_names).or_else(|| pairs.next())?;
        Some([&pair[0], &pair[1]])
    }

    /// The earlier number that a value is likely to be a place within, such as that of the vertices.
    pub fn bounding_count(&self, field: &Field) -> Option<&Field> {
        let is_end = self.edge_ends().is_some_and(|ends| {
            ends.iter().any(|end| field.name.starts_with(&end.name))
                && ends.iter().all(|end| !end.seen.within.is_empty())
        });
        let follows_a_list = self.0.iter().any(|other| other.is_list() && other.line < field.line);
        let is_query = follows_a_list && field.rows.is_some() && !field.is_array;
        let bounds_it = |other: &&Field| {
            let counts_cases = other.depth + 1 < field.depth;
            (is_end || field.is_label || (is_query && other.is_count && !counts_cases))
                && field.seen.within.contains(&other.name)
                && (other.line < field.line || (field.is_label && field.depth == 0))
                && (other.depth < field.depth || (field.is_label && other.depth == field.depth))
                && Some(Term::named(&other.name)) != field.rows
        };
        // A number that counts nothing is there to bound something.
        let is_busy = |other: &&Field| other.is_count && field.is_array;
        self.0.iter().filter(bounds_it).min_by_key(|it| (it.depth + 1 < field.depth, is_busy(it)))
    }

    /// What a word and its subscript stand for. A subscript that only means "each" is dropped.
    pub fn meaning(&self, word: &str, script: &str) -> Option<Term> {
        let is_index = |part: &str| {
            regex!("^[ijk]{0,2}$").is_match(part)
                || (part.len() == 1 && self.get(part).is_none() && part.parse::<u8>().is_err())
        };
        let own: String = script.split([',', '_']).filter(|part| !is_index(part)).collect();
        let other_case = self.0.iter().filter(|field| field.name.eq_ignore_ascii_case(word));
        if !script.is_empty() && self.get(&format!("{word}{script}")).is_some() {
            Some(Term::named(&format!("{word}{script}")))
        } else if !own.is_empty() && self.get(&format!("{word}{own}")).is_some() {
            Some(Term::named(&format!("{word}{own}")))
        } else if self.get(word).is_some() {
            // The 2 of `c_(2,i)` only tells one list from another, and a single value has no index.
            let has_one_index =
                |it: &Field| it.is_array && !it.is_in_rows() && script.ends_with(",i");
            let is_last = |it: &Field| it.is_single() && !it.is_text && script.ends_with("+1");
            // In `w_(k_i)`, a `k` that is a list of the input picks another row than the i-th.
            let inner = script.split_once('_').and_then(|(inner, _)| self.get(inner));
            let is_nested = inner.is_some_and(Field::is_list);
            let means_each = (own.is_empty() && !is_nested && !script.ends_with(['j', 'k']))
                || self.get(word).is_some_and(|it| has_one_index(it) || is_last(it));
            Some(Term::Name(word.to_owned(), if means_each { "" } else { script }.to_owned()))
        } else if script.is_empty() && ["i", "j", "k"].contains(&word) {
            Some(Term::named(word))
        } else if let Some(list) =
            word.strip_suffix('i').and_then(|it| self.get(it)).filter(|it| it.is_list())
        {
            Some(Term::named(&list.name))
        } else if let ([only], true) = (&other_case.collect::<Vec<_>>()[..], word != "a") {
            self.meaning(&only.name, script)
        } else {
            // `nm` is a product.
            let (first, second) = word.split_at_checked(1).filter(|_| word.len() == 2)?;
            let are_names = self.get(first).and(self.get(second)).is_some();
            (are_names && !PHRASES.is("two-letter-word", word))
                .then(|| Term::named(first).with('*', Term::named(second)))
        }
    }

    /// The names `x1` and `x2`, which `x_i` may stand for.
    pub fn numbered(&self, word: &str) -> Vec<&Field> {
        let is_numbered = |field: &&Field| {
            field.name.strip_prefix(word).is_some_and(|rest| rest.parse::<u8>().is_ok())
        };
        self.0.iter().filter(is_numbered).collect()
    }
}

impl Field {
    pub fn is_list(&self) -> bool {
        self.is_array || self.depth > 0
    }

    /// Whether it comes in rows, within one test case.
    pub fn is_in_rows(&self) -> bool {
        self.depth > usize::from(self.is_in_a_case)
    }

    /// Whether a test case has only one of it.
    pub fn is_single(&self) -> bool {
        !self.is_array && !self.is_in_rows()
    }

    pub fn has_several_characters(&self) -> bool {
        let is_glued = self.length.is_some() && !self.is_array;
        self.is_text && (is_glued || self.seen.tokens.iter().any(|it| it.chars().count() > 1))
    }

    /// Whether its rows are counted as a tree's edges are, by something like `N-1`.
    pub fn has_rows_of_a_tree(&self) -> bool {
        self.rows.as_ref().is_some_and(Term::is_one_less)
    }

    pub fn is_real(&self) -> bool {
        !self.is_text && self.seen.tokens.iter().any(|token| token.contains('.'))
    }
}
