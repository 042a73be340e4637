//! The lines on which a function's arguments are laid out, and the examples on such lines.

use serde_json::Value;

use super::claim::{Claim, Form};
use super::examples::Page;
use super::lengths::{Lengths, term};
use super::slots::{Parameter, Scalar, Slots, at_depth};
use crate::input::call::Build;
use crate::statement::facts::ConstraintKind;
use crate::statement::formula::Term;
use crate::statement::layout::{Count, Fields, Item, Node};

pub struct Lines<'a> {
    parameters: &'a [Parameter],
    lengths: &'a Lengths,
    /// The lines of the slots of single values, each after those that bound it.
    singles: Vec<Vec<String>>,
    /// A list that a constraint ties to another, as `a in b` ties `a`, comes after the free ones.
    lists: Vec<&'a Parameter>,
    /// The slots of the lists that give each node's parent. They are counted from 0, as the nodes are.
    parents: Vec<String>,
}

/// An example's text, and each token of it with its slot.
#[derive(Default)]
pub struct Written {
    pub text: String,
    tokens: Vec<(String, String)>,
}

impl Written {
    fn line(&mut self, tokens: impl IntoIterator<Item = (String, String)>) {
        let tokens = Vec::from_iter(tokens);
        self.text += &(Vec::from_iter(tokens.iter().map(|it| it.1.as_str())).join(" ") + "\n");
        self.tokens.extend(tokens);
    }
}

fn token(slot: &str, value: &Value) -> (String, String) {
    (slot.to_owned(), value.as_str().map_or(value.to_string(), str::to_owned))
}

impl<'a> Lines<'a> {
    pub fn of(
        parameters: &'a [Parameter],
        lengths: &'a Lengths,
        claims: &[Claim],
        page: &Page,
    ) -> Self {
        let plain =
            parameters.iter().filter(|it| it.lengths.is_empty() && it.build == Build::Value);
        let mut left =
            Vec::from_iter(lengths.counts.iter().chain(plain.map(|it| &it.values[0])).cloned());
        let is_below = |low: &String, high: &String| {
            claims.iter().filter(|it| it.form == Form::Formula).any(|it| {
                let mut sides =
                    it.text.split('<').map(Slots::within).skip_while(|side| !side.contains(low));
                sides.next().is_some() && low != high && sides.any(|side| side.contains(high))
            })
        };
        let given = page.values_per_line.iter().map(|&count| left.drain(..count).collect());
        let mut singles = Vec::from_iter(given);
        while !left.is_empty() {
            let free = left.iter().position(|low| left.iter().all(|high| !is_below(low, high)));
            singles.push(vec![left.remove(free.unwrap_or(0))]);
        }
        let lists =
            parameters.iter().filter(|it| !it.lengths.is_empty() || it.build != Build::Value);
        let mut lists = Vec::from_iter(lists);
        let constraints = Vec::from_iter(claims.iter().filter_map(Claim::as_constraint));
        let (mut dependent, mut parents) = (Vec::new(), Vec::new());
        for constraint in &constraints {
            use ConstraintKind::{Member, NotMember, Permutation, Tree};
            match (constraint.kind, &constraint.arguments[..]) {
                (Some(Member | NotMember | Permutation), [own, _, ..]) => dependent.push(own),
                (Some(Tree), [list]) => parents.push(list.clone()),
                _ => {}
            }
        }
        lists.sort_by_key(|list| dependent.contains(&&list.values[0]));
        Self { parameters, lengths, singles, lists, parents }
    }

    /// Whether the length is read anew for each row.
    fn is_ragged(&self, length: &str) -> bool {
        self.lengths.values(length).is_none()
    }

    /// Text that may be empty or hold spaces needs a line to itself.
    fn shares_lines(parameter: &Parameter) -> bool {
        let letters = parameter.examples.iter().flat_map(|it| at_depth(it, 2));
        let is_letter = |it: &Value| it.as_str().is_some_and(|it| it.len() == 1 && it != " ");
        parameter.scalar != Scalar::Text
            || (parameter.lengths.len() == 2 && { letters }.all(is_letter))
    }

    pub fn nodes(&self) -> Vec<Node> {
        let singles = self
            .singles
            .iter()
            .map(|line| Node::Line(line.iter().cloned().map(Item::Value).collect()));
        singles.chain(self.lists.iter().flat_map(|it| self.nodes_from(it, 0))).collect()
    }

    fn nodes_from(&self, parameter: &Parameter, level: usize) -> Vec<Node> {
        let values = parameter.values.iter().cloned().map(Item::Value);
        let Some(length) = parameter.lengths.get(level) else {
            return match Self::shares_lines(parameter) {
                true => vec![Node::Line(values.collect())],
                false => values.map(|item| Node::Line(vec![item])).collect(),
            };
        };
        let own = self.is_ragged(length).then(|| Node::Line(vec![Item::Value(length.clone())]));
        let count = term(length).unwrap_or(Term::named(length));
        let first = (!self.parents.contains(&parameter.values[0])).into();
        let rows = match Self::is_array(parameter, level) {
            true => Node::Line(vec![Item::Array(parameter.values[0].clone(), count, first)]),
            false => Node::Repeat(Count::Times(count, 1), self.nodes_from(parameter, level + 1)),
        };
        own.into_iter().chain([rows]).collect()
    }

    fn is_array(parameter: &Parameter, level: usize) -> bool {
        level + 1 == parameter.lengths.len()
            && parameter.values.len() == 1
            && Self::shares_lines(parameter)
    }

    pub fn write(&self, example: usize) -> Written {
        let mut written = Written::default();
        let single = |slot: &String| {
            let own = self
                .parameters
                .iter()
                .find(|it| it.values[0] == *slot)
                .map(|it| it.examples[example].clone());
            let count = || (self.lengths.known[slot][example] as i64).into();
            token(slot, &own.unwrap_or_else(count))
        };
        self.singles.iter().for_each(|line| written.line(line.iter().map(single)));
        self.lists
            .iter()
            .for_each(|it| self.write_from(it, 0, &it.examples[example], &mut written));
        written
    }

    fn write_from(
        &self,
        parameter: &Parameter,
        level: usize,
        value: &Value,
        written: &mut Written,
    ) {
        let Some(length) = parameter.lengths.get(level) else {
            let cells = at_depth(value, usize::from(parameter.values.len() > 1));
            let tokens = parameter.values.iter().zip(cells).map(|(slot, cell)| token(slot, cell));
            return match Self::shares_lines(parameter) {
                true => written.line(tokens),
                false => tokens.for_each(|token| written.line([token])),
            };
        };
        let rows = match parameter.is_tree() && level + 1 == parameter.lengths.len() {
            true => tree_rows(&at_depth(value, 1)),
            false => at_depth(value, 1).into_iter().cloned().collect(),
        };
        if self.is_ragged(length) {
            written.line([token(length, &rows.len().into())]);
        }
        match Self::is_array(parameter, level) {
            true => written.line(rows.iter().map(|it| token(&parameter.values[0], it))),
            false => {
                rows.iter().for_each(|row| self.write_from(parameter, level + 1, row, written))
            }
        }
    }

    /// The examples' types are known, so no field's is guessed from its tokens.
    pub fn fields(&self, nodes: &[Node], examples: &[Written]) -> Fields {
        let mut fields = Fields::of(nodes, &[]);
        for field in &mut fields.0 {
            let own = examples.iter().flat_map(|it| &it.tokens).filter(|it| it.0 == field.name);
            field.seen.tokens = own.map(|it| it.1.clone()).collect();
            let owner = self.parameters.iter().find(|it| it.values.contains(&field.name));
            field.is_text =
                owner.is_some_and(|it| matches!(it.scalar, Scalar::Text | Scalar::Boolean));
            // A list whose values never exceed `n` may hold the numbers of n things, such as nodes.
            let is_count =
                |it: &&Parameter| it.name.eq_ignore_ascii_case("n") && it.lengths.is_empty();
            if let Some(count) = self.parameters.iter().find(is_count).filter(|_| field.is_list()) {
                let is_within = |(example, most): (&Written, &Value)| {
                    let mut own = example.tokens.iter().filter(|it| it.0 == field.name);
                    own.all(|it| {
                        it.1.parse()
                            .ok()
                            .zip(most.as_u64())
                            .is_some_and(|(own, most): (u64, _)| own <= most)
                    })
                };
                let is_binary = field.seen.tokens.iter().all(|it| it == "0" || it == "1");
                field.is_label = owner.is_some()
                    && !is_binary
                    && examples.iter().zip(&count.examples).all(is_within);
                field.seen.within.extend(field.is_label.then(|| count.values[0].clone()));
            }
            field.has_spaces = field.seen.tokens.iter().any(|it| it.contains(' '));
        }
        fields
    }
}

/// Each node of a tree in level order, as its value and the numbers of its children.
fn tree_rows(order: &[&Value]) -> Vec<Value> {
    let mut count = 0;
    let mut numbers = order.iter().map(|node| {
        count += usize::from(!node.is_null());
        if node.is_null() { 0 } else { count }
    });
    numbers.next();
    let mut child = || Value::from(numbers.next().unwrap_or(0));
    order
        .iter()
        .filter(|it| !it.is_null())
        .map(|&it| Value::from(vec![it.clone(), child(), child()]))
        .collect()
}
