//! A function's parameters, with a name for each of their lengths and values.

use regex::{Regex, regex};
use serde_json::Value;

use super::examples::Page;
use crate::diagnostic::Diagnostic;
use crate::input::call::Build;

/// Rows with more values than this are lists, and no tuples.
const WIDEST_TUPLE: usize = 6;
const MOST_PARAMETERS: usize = 12;
const RESERVED: [&str; 12] =
    ["i", "j", "jj", "repeat", "either", "where", "until", "in", "decimals", "not", "if", "answer"];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scalar {
    Boolean,
    Integer,
    Real,
    Text,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub build: Build,
    pub scalar: Scalar,
    /// For each level of lists, its length: a slot, or once that is known to equal something, a formula.
    pub lengths: Vec<String>,
    /// One slot, or one for each column of a tuple. A tree's children follow its value.
    pub values: Vec<String>,
    /// What the statement calls the columns.
    pub columns: Vec<String>,
    /// Its value in each example.
    pub examples: Vec<Value>,
}

/// While sentences are read, a slot is `Va`, `Vb` and so on, since a name such as `num_list` or
/// `a` would be taken for a subscript or a word. This has the names that they get at the end.
#[derive(Default)]
pub struct Slots(Vec<String>);

impl Slots {
    pub fn add(&mut self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.0.contains(&name) || RESERVED.contains(&name.as_str()) {
            name.push('_');
        }
        self.0.push(name);
        let at = self.0.len() - 1;
        [b'V' + (at / 26 % 5) as u8, b'a' + (at % 26) as u8].map(char::from).iter().collect()
    }

    /// Whether it was made for a list's length, and has no name in the statement.
    pub fn is_length(&self, slot: &str) -> bool {
        regex!(r"_(?:len|width|depth)_*$").is_match(&self.named(slot))
    }

    pub fn pattern() -> &'static Regex {
        regex!(r"(?-u:\b)[V-Z][a-z](?-u:\b)")
    }

    /// The slots in a text, in order, subscripted or not.
    pub fn within(text: &str) -> Vec<String> {
        let found = regex!(r"(?-u:\b)([V-Z][a-z])(?:_|(?-u:\b))").captures_iter(text);
        found.map(|it| it[1].to_owned()).collect()
    }

    /// Puts the names in, outside quotes and classes.
    pub fn named(&self, text: &str) -> String {
        let part = regex!(
            r#""(?:[^"\\\n]|\\.)*"| \[(?:[^\]\\\n]|\\.)*\]\{|(?-u:\b)([V-Z])([a-z])(?-u:\b)"#
        );
        let name = |found: &regex::Captures| {
            let letter = |at| Some(usize::from(found.get(at)?.as_str().as_bytes()[0]));
            let at = letter(1)
                .zip(letter(2))
                .map(|(a, b)| (a - usize::from(b'V')) * 26 + b - usize::from(b'a'));
            at.and_then(|at| self.0.get(at)).cloned().unwrap_or(found[0].to_owned())
        };
        part.replace_all(text, name).into_owned()
    }
}

/// The values that lie within so many levels of lists.
pub fn at_depth(value: &Value, depth: usize) -> Vec<&Value> {
    (0..depth)
        .fold(vec![value], |outer, _| outer.iter().flat_map(|it| it.as_array()).flatten().collect())
}

pub fn length(value: &Value) -> usize {
    value.as_str().map_or(value.as_array().map_or(0, Vec::len), |text| text.chars().count())
}

pub fn depth(value: &Value) -> usize {
    value.as_array().map_or(0, |items| 1 + items.iter().map(depth).max().unwrap_or(0))
}

impl Parameter {
    pub fn all(page: &Page, slots: &mut Slots) -> Result<Vec<Self>, Diagnostic> {
        if page.names.len() > MOST_PARAMETERS {
            return Err(Diagnostic::new(format!(
                "the examples have more than {MOST_PARAMETERS} arguments"
            )));
        }
        // Parameters get their own names before any length can.
        let own = Vec::from_iter(page.names.iter().map(|name| slots.add(name)));
        let all = own.into_iter().enumerate().map(|(at, slot)| Self::new(page, at, slot, slots));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let names_nodes = regex!(
            r"(?i)\bwill exist in the\b|\bgiven nodes\b|\ba target node\b|\ba node \w+ in it\b"
        );
        if all.iter().any(Self::has_nodes)
            && !all.iter().all(Self::has_nodes)
            && [&page.story, &page.constraints].iter().any(|text| names_nodes.is_match(text))
        {
            return Err(Diagnostic::new(
                "an argument is a node within another argument, which is not supported",
            ));
        }
        Ok(all)
    }

    fn new(page: &Page, at: usize, slot: String, slots: &mut Slots) -> Result<Self, Diagnostic> {
        let name = page.names[at].clone();
        let examples = Vec::from_iter(page.examples.iter().map(|it| it.arguments[at].clone()));
        let levels = examples.iter().map(depth).max().unwrap_or(0);
        let within = |depth| Vec::from_iter(examples.iter().flat_map(|it| at_depth(it, depth)));
        let scalar_of = |value: &&Value| match value {
            Value::Bool(_) => Scalar::Boolean,
            Value::Number(number) if number.is_f64() => Scalar::Real,
            Value::String(_) => Scalar::Text,
            _ => Scalar::Integer,
        };
        let scalars = within(levels).iter().map(scalar_of).reduce(|a, b| if a > b { a } else { b });
        let scalar = scalars.unwrap_or(Scalar::Integer);
        let build = nodes(page, &name, levels).filter(|_| scalar == Scalar::Integer);
        let is_tree = matches!(build, Some(Build::Tree | Build::SearchTree));
        let is_even = (0..levels).all(|depth| within(depth).iter().all(|it| it.is_array()))
            && (is_tree || within(levels).iter().all(|it| !it.is_null()));
        let other_nodes = regex!(r"(?i)\bn-ary tree|\b(?:random|next|child) pointer");
        if let Some(words) = other_nodes.find(&page.story).map(|it| it.as_str()) {
            return Err(Diagnostic::new(format!(
                "the statement has \"{words}\", and nodes with a cycle, further pointers or more than two children are not supported"
            )));
        }
        if !is_even || levels > 3 || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(Diagnostic::new(format!(
                "the argument `{name}` is none of the supported kinds: numbers, booleans, text, lists of those, linked lists and binary trees"
            )));
        }
        let mut parameter = Self {
            build: build.unwrap_or(Build::Value),
            lengths: Vec::new(),
            values: vec![slot],
            columns: Vec::new(),
            examples,
            scalar,
            name,
        };
        let name = parameter.name.clone();
        if is_tree {
            parameter
                .values
                .extend(["left", "right"].map(|side| slots.add(&format!("{name}_{side}"))));
        } else if let Some(columns) = parameter.tuple(page, levels).filter(|_| build.is_none()) {
            let is_indexed = columns.iter().all(|it| it.len() > 1 && it.ends_with(['i', 'j']));
            let shown =
                |(at, column): (usize, &String)| match column.is_empty() || !column.is_ascii() {
                    true => slots.add(&format!("{name}_{at}")),
                    false => slots.add(&column[..column.len() - usize::from(is_indexed)]),
                };
            parameter.values = columns.iter().enumerate().map(shown).collect();
            (parameter.build, parameter.columns) = (Build::Tuple, columns);
        }
        let suffixes = ["len", "width", "depth"]
            .iter()
            .take(levels - usize::from(parameter.build == Build::Tuple));
        parameter.lengths = suffixes.map(|suffix| slots.add(&format!("{name}_{suffix}"))).collect();
        Ok(parameter)
    }

    /// The names of the columns, empty where they have none, if its innermost lists are tuples.
    fn tuple(&self, page: &Page, levels: usize) -> Option<Vec<String>> {
        let rows = Vec::from_iter(
            self.examples.iter().flat_map(|it| at_depth(it, levels.saturating_sub(1))),
        );
        let width = rows
            .first()
            .map(|it| length(it))
            .filter(|it| levels > 0 && (2..=WIDEST_TUPLE).contains(it))?;
        rows.iter().all(|row| length(row) == width).then_some(())?;
        let text = format!("{}\n{}", page.constraints, page.story);
        let text = regex!(r#"[`{}*]|["“](\p{Hangul}[^"”]*)["”]"#).replace_all(&text, "$1");
        let name = regex::escape(&self.name);
        let list = r"\[([^\[\]\n]*\p{L}[^\[\]\n]*)\]";
        let has = |pattern: String| Regex::new(&pattern).is_ok_and(|it| it.is_match(&text));
        if levels == 1 && has(format!(r"(?m)== {name}\.length\s*$|{name}\.length <")) {
            return None;
        }
        let korean = r"(?:\[\w\])?[^\n\[\]]*\p{Hangul}[^\n\[\]]*";
        let listings = [
            format!(r"(?-u:\b){name}(?:\[\w\])? ?==? ?{list}"),
            format!(r"(?-u:\b){name}\[\w\] ?==? ?\(([A-Za-z0-9_, ]+)\)"),
            format!(r"(?-u:\b){name}{korean}{list}"),
            format!(r"(?-u:\b){name}{korean}순서대로 \(([a-z, ]+)\)"),
            format!(r"{list}[^\n\[\],]*배열 {name}(?-u:\b)"),
            format!(r"(?-u:\b){name}에 담긴 정수를 차례대로 ([a-z, ]+)라"),
        ];
        // "The code (code)" has its own name.
        let column = |it: &str| {
            let it = regex!(r".*\((\w+)\)$|^([a-z]) ?좌표$").replace(it.trim(), "$1$2");
            let is_name = regex!(r"^[A-Za-z][A-Za-z0-9_]*$|^[A-Z]?\p{Hangul}[\p{Hangul} a-z]+$")
                .is_match(&it);
            if is_name { regex!(r"_([ij0-9])$").replace(&it, "$1").into() } else { String::new() }
        };
        for listing in listings.iter().filter_map(|it| Regex::new(it).ok()) {
            let mut listed = listing
                .captures_iter(&text)
                .filter(|it| !it[1].contains(['"', '“']))
                .map(|it| Vec::from_iter(it[1].split(',').map(column)));
            if let Some(columns) = listed.find(|it| it.len() == width) {
                return Some(columns);
            }
        }
        // The story may have another name for the list, or none.
        let words =
            Vec::from_iter(regex!(r"\w+").find_iter(&page.constraints).map(|it| it.as_str()));
        let is_bounded = |it: &String| words.contains(&&**it) && !page.names.contains(it);
        let is_only_table =
            page.examples[0].arguments.iter().filter(|it| depth(it) > 1).count() == 1;
        let mut unclaimed = regex!(r"[\[(]([a-z]\w*(?:, ?[a-z]\w*)+)[\])]")
            .captures_iter(&text)
            .map(|it| Vec::from_iter(it[1].split(',').map(column)))
            .filter(|it| it.len() == width && it.iter().all(|it| it.len() > 1 && is_bounded(it)));
        if let Some(columns) = unclaimed.next().filter(|_| levels == 2 && is_only_table) {
            return Some(columns);
        }
        let others = r"(?:(?:,| ==?) ?\w+\[\w\]\.length)*";
        let is_stated = has(format!(r"{name}\[\w\]\.length{others} ?==? ?{width}\b"))
            || (width == 2 && regex!("^(?:point|edge|interval)s$").is_match(&self.name));
        let is_sized = has(format!(
            r"{name}(?:\[\w\](?:\.length|의 길이)|의 (?:각 |모든 )?(?:원소|행|열|컬럼\S*)의? (?:길이|크기|개수))"
        ));
        let is_sized =
            is_sized || has(format!(r"{name}\[\w\]\[[a-z]\]|\w x \w [a-z ]*{name}(?-u:\b)"));
        let is_square = self.examples.iter().all(|it| length(it) == width);
        let is_counted = (0..page.names.len())
            .any(|at| page.examples.iter().all(|it| it.arguments[at] == width));
        let is_grid = is_counted && page.names.iter().any(|it| it == "m");
        if regex!(r"(?i)grid|^mat$|matrix$|board|^maps?$|^land$").is_match(&self.name) {
            return None;
        }
        let is_stated = is_stated
            || has(format!(r"{name}의 (?:각 )?원소(?:는|의)? 길이(?:가|는| =) {width}(?-u:\b)"));
        let has_own_bounds =
            (0..width).all(|at| has(format!(r"(?:[<≤]=?|,) {name}\[{at}\](?:,| [<≤])")));
        (has_own_bounds || (levels > 1 && (is_stated || !(is_sized || is_square || is_grid))))
            .then(|| vec![String::new(); width])
    }

    pub fn has_even_rows_of_text(&self) -> bool {
        let rows = |example| self.lengths_at(example, 1);
        self.scalar == Scalar::Text
            && regex!(r"(?i)grid|mat|board|map|land|park|pict|paper|maze|field|stor")
                .is_match(&self.name)
            && (self.lengths.len(), self.build) == (1, Build::Value)
            && (0..self.examples.len()).any(|at| rows(at).len() > 2)
            && (0..self.examples.len()).all(|at| rows(at).windows(2).all(|it| it[0] == it[1]))
    }

    /// Whether it is a single tuple, with a column of that name.
    pub fn is_tuple_with(&self, column: &str) -> bool {
        self.lengths.is_empty() && self.columns.iter().any(|it| it == column)
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.build, Build::Tree | Build::SearchTree)
    }

    pub fn has_nodes(&self) -> bool {
        self.is_tree() || self.build == Build::Linked
    }

    /// The slots of the values that the statement speaks of.
    pub fn own_values(&self) -> &[String] {
        if self.is_tree() { &self.values[..1] } else { &self.values }
    }

    /// The lengths that its lists have at one level of one example. Past the lists, those of its texts.
    pub fn lengths_at(&self, example: usize, level: usize) -> Vec<usize> {
        let size = |list: &Value| match self.is_tree() && level + 1 == self.lengths.len() {
            true => at_depth(list, 1).iter().filter(|it| !it.is_null()).count(),
            false => length(list),
        };
        at_depth(&self.examples[example], level).into_iter().map(size).collect()
    }

    /// How `call` has it.
    pub fn in_call(&self, slots: &Slots) -> String {
        let names = slots.named(&self.values.join(", "));
        let argument = match self.build {
            Build::Value => names,
            Build::Tuple => format!("[{names}]"),
            Build::Linked => format!("linked({names})"),
            Build::Tree => format!("tree({names})"),
            Build::SearchTree => format!("search_tree({names})"),
        };
        if argument == self.name { argument } else { format!("{} = {argument}", self.name) }
    }
}

/// An example shows a tree or a linked list as a plain list, so only the wording tells.
fn nodes(page: &Page, name: &str, levels: usize) -> Option<Build> {
    let story = page.story.to_lowercase();
    let has_nodes =
        page.constraints.contains("Node.val") || page.constraints.contains("number of nodes");
    let is_named = |pattern: &Regex| levels > 0 && pattern.is_match(name);
    if is_named(regex!(r"^(?:root|subRoot)\w?$"))
        || (has_nodes
            && story.contains("tree")
            && is_named(regex!(r"^(?:[pq]|t\d|tree\d?|trees)$")))
    {
        let is_ordered = regex!(r"(?:given|root of)[^.]*(?:binary search tree|\bbst\b)")
            .is_match(&story)
            && !regex!(r"(?:given|root of)[^.]*binary tree").is_match(&story);
        Some(if is_ordered { Build::SearchTree } else { Build::Tree })
    } else {
        let is_linked = regex!(r"linked[- ]list").is_match(&story)
            && is_named(regex!(r"^(?:head\w?|l\d|list\w?)$"));
        is_linked.then_some(Build::Linked)
    }
}
