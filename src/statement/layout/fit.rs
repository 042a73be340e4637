//! A layout, as far as it has been fitted to the prose and the samples.

use std::collections::BTreeSet;

use super::clause::{Clause, Ending};
use super::scan::{Lines, Scanner};
use super::tree::{Count, Item, Node, items_mut, names_in};
use crate::statement::formula::Term;

const MOST_ARRAYS_GLUED: usize = 5;
/// For values that the prose does not name.
pub const FRESH_NAMES: &str = "a b c d e f g h p q r s x y z u v w";

#[derive(Clone, Default)]
pub struct Fit {
    pub nodes: Vec<Node>,
    /// How many nodes come before those that repeat for each test case, and how they are counted.
    pub cases: Option<(usize, Count)>,
    /// How many of the nodes the prose does not speak of.
    pub unsaid: usize,
    /// For each clause that has been fitted so far, the names on its line.
    pub names: Vec<Vec<String>>,
    /// Names that the prose uses again for other values, each with the name that those got.
    pub renamed: Vec<(String, String)>,
    /// The names that the prose did not give.
    pub invented: Vec<String>,
    /// Whether the prose had to be overruled or filled in, beyond names.
    pub is_doubtful: bool,
    /// Some lines have a count such as `n+1`, where the prose gives them another.
    pub is_miscounted: bool,
}

pub fn reads_all(nodes: &[Node], samples: &[Lines]) -> bool {
    samples.iter().all(|lines| Scanner::new(lines).reads_all(nodes))
}

/// A block does not show whether there are spaces in `c_1 c_2 ... c_N`.
pub fn with_spacing_of(nodes: &[Node], fits: &dyn Fn(&[Node]) -> bool) -> Option<Vec<Node>> {
    (0..1usize << MOST_ARRAYS_GLUED).find_map(|glued| {
        let mut nodes = nodes.to_vec();
        let arrays =
            items_mut(&mut nodes).into_iter().filter(|item| matches!(item, Item::Array(..)));
        for (item, _) in arrays.zip(0..MOST_ARRAYS_GLUED).filter(|(_, at)| glued >> at & 1 == 1) {
            if let Item::Array(name, count, _) = item {
                *item = Item::Glued(name.clone(), count.clone());
            }
        }
        fits(&nodes).then_some(nodes)
    })
}

impl Fit {
    /// The nodes, with those of a test case inside their repeat.
    pub fn tree(&self) -> Vec<Node> {
        let mut nodes = self.nodes.clone();
        if let Some((header, count)) = &self.cases {
            let body = nodes.split_off(*header);
            nodes.push(Node::Repeat(count.clone(), body));
        }
        nodes
    }

    /// The layout that the prose describes, when there are no samples to check it by.
    pub fn of_prose(clauses: &[Clause]) -> Self {
        let mut fit = Self { is_doubtful: true, ..Self::default() };
        for clause in clauses {
            let (clause, renamed) = fit.without_clashes(clause);
            let Clause { mut items, line_count, value_count, declared, mentions_cases, .. } =
                clause;
            let listed = value_count.filter(|count| Some(count) != line_count.as_ref());
            if items.is_empty() && (listed.is_some() || line_count.is_some()) {
                items.push(Item::Value(fit.fresh(&[], clauses, FRESH_NAMES)));
            }
            match (listed, items.first()) {
                (Some(Term::Number(count)), _) if count as usize <= items.len() => {
                    items.truncate(count as usize)
                }
                (Some(count), Some(Item::Value(name))) => {
                    items = vec![Item::Array(name.clone(), count, 1)]
                }
                _ if !declared.is_empty() => items.truncate(declared.len()),
                _ => {}
            }
            fit.renamed.extend(renamed);
            fit.names.push(items.iter().filter_map(Item::name).map(str::to_owned).collect());
            if let ([Item::Value(count), ..], true) =
                (&items[..], fit.nodes.is_empty() && mentions_cases)
            {
                fit.cases = Some((1, Count::Times(Term::named(count), 1)));
            }
            fit.nodes.extend((!items.is_empty()).then(|| repeated(line_count, Node::Line(items))));
        }
        fit.cases.take_if(|_| fit.nodes.len() < 2);
        fit
    }

    /// The first name of `stock` that is free.
    pub fn fresh(&self, also_taken: &[Item], clauses: &[Clause], stock: &str) -> String {
        let own = names_in(&self.nodes);
        let others = clauses.iter().flat_map(|clause| &clause.items).chain(also_taken);
        let taken = Vec::from_iter(others.filter_map(Item::name).chain(own.iter().map(|it| &**it)));
        let mut names =
            stock.split(' ').map(str::to_owned).chain((1..).map(|number| format!("v{number}")));
        names.find(|name| !taken.contains(&name.as_str())).unwrap_or_default()
    }

    /// The clause without the names that earlier lines have, and those that it renames.
    pub fn without_clashes(&self, clause: &Clause) -> (Clause, Vec<(String, String)>) {
        let (taken, mut clause, mut renamed) = (names_in(&self.nodes), clause.clone(), Vec::new());
        clause.items.retain_mut(|item| {
            let (Item::Value(name) | Item::Array(name, ..)) = item else { return true };
            if taken.contains(name) && clause.declared.contains(name) {
                let mut numbered = (2..).map(|number| format!("{name}{number}"));
                let free = numbered.find(|other| !taken.contains(other)).unwrap_or_default();
                renamed.push((std::mem::replace(name, free.clone()), free));
            }
            !taken.contains(name)
        });
        (clause, renamed)
    }

    /// The clause with the names of earlier rows that it uses again taken as its own, if it has any.
    pub fn reusing(&self, clause: &Clause) -> Option<Clause> {
        let mut nodes = self.nodes.clone();
        nodes.retain(|node| matches!(node, Node::Repeat(..)));
        let of_rows = names_in(&nodes);
        // A numbered name may be one value of an earlier list, unless the whole row comes again.
        let is_same_row = clause.items.len() > 1
            && clause
                .items
                .iter()
                .filter_map(Item::name)
                .all(|name| of_rows.iter().any(|it| it == name));
        let is_reused = |name: &String| {
            !clause.declared.contains(name)
                && !clause.is_incidental(name)
                && (is_same_row || !name.ends_with(|c: char| c.is_ascii_digit()))
                && of_rows.contains(name)
        };
        let names = clause.items.iter().filter_map(Item::name).map(str::to_owned);
        let reused: Vec<String> = names.filter(is_reused).collect();
        let declared = [&clause.declared[..], &reused].concat();
        (!reused.is_empty()).then(|| Clause { declared, ..clause.clone() })
    }

    /// The single values outside the repeats, the latest first.
    pub fn numbers(&self) -> Vec<Term> {
        let values = line_items(&self.nodes).rev().filter(|item| matches!(item, Item::Value(_)));
        values.filter_map(Item::name).map(Term::named).collect()
    }
}

/// The items of the lines that are outside every repeat.
pub fn line_items(nodes: &[Node]) -> impl DoubleEndedIterator<Item = &Item> {
    nodes.iter().flat_map(|node| if let Node::Line(items) = node { &items[..] } else { &[] })
}

pub fn repeated(count: Option<Term>, node: Node) -> Node {
    match count {
        Some(count) => Node::Repeat(Count::Times(count, 1), vec![node]),
        None => node,
    }
}

#[derive(Default)]
pub struct Search<'a> {
    pub clauses: &'a [Clause],
    pub variants: &'a [Vec<Item>],
    pub ending: Ending,
    /// How many lines the prose says that the input has, or each of its cases.
    pub fixed_lines: Option<usize>,
    /// The names that the prose bounds as numbers.
    pub limited: BTreeSet<String>,
    /// Whether any sentence speaks of text with spaces in it.
    pub allows_spaces: bool,
    pub samples: &'a [Lines<'a>],
    pub is_of_answers: bool,
}

/// How far a layout is from the prose and from the usual.
pub type Cost = usize;
/// A step that costs this much makes the layout a guess.
pub const DOUBTFUL: Cost = 4;
