//! Turns a function's arguments, as a site shows them, into the lines of the format.

use std::collections::BTreeMap;

use regex::regex;
use serde_json::Value;

use super::call::{Build, Call, tables_down_to};
use crate::format::{Format, Item, ROOT, Rows, Step, TableId, VarId};
use crate::text;

/// A text that is one JSON value for each parameter.
pub struct PastedArguments {
    /// Whether each value came after `name =`.
    pub has_names: bool,
    /// `None` if no input has just those arguments.
    pub input: Option<Vec<u8>>,
}

impl Call {
    pub fn pasted(&self, bytes: &[u8]) -> Option<PastedArguments> {
        let mut given = values_in(bytes).filter(|it| it.len() == self.parameters.len())?;
        let has_names = given.iter().all(|(name, _)| name.is_some());
        let place = |name: &Option<String>| {
            self.parameters.iter().position(|it| Some(&it.name) == name.as_ref())
        };
        if given.iter().all(|(name, _)| place(name).is_some()) {
            given.sort_by_key(|(name, _)| place(name));
        }
        let is_in_order =
            given.iter().zip(0..).all(|((name, _), at)| place(name).is_none_or(|it| it == at));
        let values = Vec::from_iter(given.into_iter().map(|(_, value)| value));
        Some(PastedArguments { has_names, input: self.input_of(&values).filter(|_| is_in_order) })
    }

    fn input_of(&self, given: &[Value]) -> Option<Vec<u8>> {
        let mut columns = BTreeMap::new();
        for (parameter, value) in self.parameters.iter().zip(given) {
            for (at, &var) in parameter.vars.iter().enumerate() {
                let depth = parameter.depth;
                let column = match parameter.build {
                    Build::Value | Build::Linked => value.clone(),
                    Build::Tuple => mapped(value, depth, &|row| row.get(at).cloned())?,
                    Build::Tree | Build::SearchTree => {
                        mapped(value, depth - 1, &|tree| Some(tree_column(tree.as_array()?, at)))?
                    }
                };
                columns.insert(var, column);
            }
        }
        let mut lines = Lines { format: &self.format, columns, out: String::new() };
        lines.rows(ROOT, &[])?;
        let again = values_in(&self.arguments(lines.out.as_bytes()).ok()?)?;
        again
            .iter()
            .zip(given)
            .all(|((_, own), given)| are_alike(own, given))
            .then(|| lines.out.into_bytes())
    }
}

/// Each value, with the name before it if it has one.
fn values_in(bytes: &[u8]) -> Option<Vec<(Option<String>, Value)>> {
    let decoded = text::decode(bytes);
    let whole = std::str::from_utf8(&decoded).ok()?.trim();
    let (mut rest, mut values) = (whole.strip_prefix("Input:").unwrap_or(whole), Vec::new());
    while !rest.is_empty() {
        let before = regex!(r"^[\s,]*(?:(\w+)\s*=)?").captures(rest)?;
        rest = &rest[before.get_match().end()..];
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
        values.push((before.get(1).map(|it| it.as_str().to_owned()), stream.next()?.ok()?));
        rest = &rest[stream.byte_offset()..];
    }
    Some(values)
}

/// `2` is `2.0`, and a tree may end with the gaps of its leaves.
fn are_alike(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Array(one), Value::Array(other)) => {
            let [one, other] = [one, other].map(|it| {
                &it[..it.iter().rposition(|it| !it.is_null()).map_or(0, |last| last + 1)]
            });
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| are_alike(a, b))
        }
        _ if one.is_f64() || other.is_f64() => one.as_f64() == other.as_f64(),
        _ => one == other,
    }
}

/// The same lists, with each value at that depth replaced.
fn mapped(value: &Value, depth: usize, by: &dyn Fn(&Value) -> Option<Value>) -> Option<Value> {
    match depth {
        0 => by(value),
        _ => value.as_array()?.iter().map(|it| mapped(it, depth - 1, by)).collect(),
    }
}

/// Of a tree that is listed by levels: its values, its left children or its right children.
fn tree_column(levels: &[Value], column: usize) -> Value {
    let mut count = 0;
    let number = |node: &Value| {
        count += usize::from(!node.is_null());
        if node.is_null() { 0 } else { count }
    };
    let numbers = Vec::from_iter(levels.iter().map(number));
    let nodes = levels.iter().filter(|it| !it.is_null()).enumerate();
    let entry = |(at, node): (usize, &Value)| match column {
        0 => node.clone(),
        side => numbers.get(2 * at + side).copied().unwrap_or(0).into(),
    };
    nodes.map(entry).collect()
}

/// A `place` has the row of each table around something, the outermost first.
struct Lines<'a> {
    format: &'a Format,
    /// The values of each name in the call, in a list for each table around it.
    columns: BTreeMap<VarId, Value>,
    out: String,
}

impl Lines<'_> {
    fn rows(&mut self, table: TableId, place: &[usize]) -> Option<()> {
        for step in self.format.tables[table].steps() {
            match step {
                Step::Line(line) => {
                    let words = line.items.iter().map(|item| self.words(item, place));
                    let words = words.collect::<Option<Vec<_>>>()?.concat();
                    self.out += &(words.join(" ") + "\n");
                }
                Step::Block(inner) => {
                    for row in 0..self.row_count(*inner, place).unwrap_or(0) {
                        self.rows(*inner, &[place, &[row]].concat())?;
                    }
                }
                Step::Either(_) | Step::Check(_) => {}
            }
        }
        Some(())
    }

    fn words(&self, item: &Item, place: &[usize]) -> Option<Vec<String>> {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Some(match item {
            Item::Word(own) => vec![own.clone()],
            Item::Array(var) => self.value(*var, place)?.as_array()?.iter().map(word).collect(),
            Item::Value(var) => match self.value(*var, place) {
                Some(value) => vec![word(value)],
                None => vec![self.count(*var, place).unwrap_or(0).to_string()],
            },
        })
    }

    fn value(&self, var: VarId, place: &[usize]) -> Option<&Value> {
        place.iter().try_fold(self.columns.get(&var)?, |list, &row| list.get(row))
    }

    /// `place` may lie further out than the table's parent. Its first rows then speak for all.
    fn row_count(&self, table: TableId, place: &[usize]) -> Option<usize> {
        self.columns.keys().find_map(|&var| {
            let tables = tables_down_to(self.format, self.format.vars[var].table);
            let depth = tables.iter().position(|&it| it == table)?;
            Some(self.value(var, &padded(place, depth))?.as_array()?.len())
        })
    }

    /// The value of a name that the call lacks, which counts some rows or some text's letters.
    fn count(&self, count: VarId, place: &[usize]) -> Option<usize> {
        let of_rows =
            self.format.inner_tables().filter(|&table| match &self.format.tables[table].rows {
                Rows::Count(rows) => rows.var() == Some(count),
                Rows::Indices(_, range) => range.high.var() == Some(count),
                _ => false,
            });
        let of_letters = self.columns.keys().filter_map(|&id| {
            let var = &self.format.vars[id];
            var.range.as_ref().filter(|it| it.low.var() == Some(count))?;
            let depth = tables_down_to(self.format, var.table).len();
            Some(self.value(id, &padded(place, depth))?.as_str()?.chars().count())
        });
        of_rows.filter_map(|table| self.row_count(table, place)).chain(of_letters).next()
    }
}

fn padded(place: &[usize], depth: usize) -> Vec<usize> {
    place.iter().copied().chain(std::iter::repeat(0)).take(depth).collect()
}
