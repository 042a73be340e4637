//! The lines of a witness. The layout search finds them, and they are kept only if the statement
//! bears each one out, since a right output may be longer or shorter than those of the samples.

use std::collections::BTreeSet;

use log::trace;

use super::cases::Cases;
use super::prose::Prose;
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{
    Clause, Count, Fields, Item, Layout, Lines, Node, Scanner, names_in,
};

/// A count that the prose does not give is trusted once it has had so many different values in the
/// samples.
const FEWEST_TELLING_COUNTS: usize = 3;

pub struct OutputLayout {
    /// Its nodes are those of the witness alone.
    pub layout: Layout,
    /// The input's names, and then the witness's.
    pub fields: Fields,
    /// How many of those are the input's.
    pub given: usize,
    /// How many of the nodes the statement bears out.
    pub sure: usize,
    /// Whether those are all that is printed.
    pub is_whole: bool,
}

impl OutputLayout {
    pub fn find(prose: &Prose, cases: &Cases) -> Option<Self> {
        let fits = |nodes: &[Node]| cases.witnesses(nodes).is_some();
        let openings = cases.openings();
        let mut sentences = prose.sentences.clone();
        sentences.retain(|sentence| {
            let count = PHRASES.find("line-for-each", sentence).map(|it| Term::named(&it[1]));
            count.is_none() || count != cases.count
        });
        for sentence in sentences.iter_mut().filter(|_| cases.count.is_some()) {
            *sentence = PHRASES.replaced("line-for-each-row", sentence, |_| "Print".to_owned());
        }
        let mut layout = Layout::of_answers(&sentences, cases.head(), &openings, &fits)?;
        let witnesses = cases.witnesses(&layout.nodes)?;
        let mut fields = Fields::of_answers(&layout.nodes, &witnesses);
        let given = cases.fields.len();
        let lines_given = cases.fields.last().map_or(0, |last| last.line);
        fields.0.iter_mut().for_each(|field| field.line += lines_given);
        fields.0.splice(..given, cases.fields.iter().cloned());
        layout.rename(&mut Vec::new(), &fields);

        let evidence = Evidence { layout: &layout, fields: &fields, witnesses: &witnesses };
        let is_shown = layout.clauses.is_empty();
        let own = 1..layout.nodes.len();
        let sure = own.clone().take_while(|&at| is_shown || evidence.bears_out(at)).count();
        let is_whole = sure == own.len() && !prose.has_branches && evidence.has_all_counts();
        trace!("output: the statement bears out {sure} of {} lines", own.len());
        layout.nodes.remove(0);
        Some(Self { layout, fields, given, sure, is_whole })
    }

    pub fn is_printed(&self, name: &str) -> bool {
        self.fields.place(name).is_some_and(|place| place >= self.given)
    }

    /// The prose about the line that has this name. With a block, that is all of it.
    pub fn prose_of(&self, name: &str) -> String {
        match self.layout.clauses.is_empty() {
            true => self.layout.prose.join(" "),
            false => Vec::from_iter(clauses_of(&self.layout, name).map(|it| &*it.text)).join(" "),
        }
    }
}

fn clauses_of<'a>(layout: &'a Layout, name: &'a str) -> impl Iterator<Item = &'a Clause> {
    let named = layout.clauses.iter().zip(&layout.fit.names);
    named.filter(move |(_, names)| names.iter().any(|own| own == name)).map(|(clause, _)| clause)
}

struct Evidence<'a> {
    layout: &'a Layout,
    fields: &'a Fields,
    witnesses: &'a [Lines<'a>],
}

impl Evidence<'_> {
    fn bears_out(&self, at: usize) -> bool {
        match &self.layout.nodes[at] {
            Node::Line(items) => self.bears_out_line(items, at, false),
            Node::Repeat(Count::Times(count, _), body) => match &body[..] {
                [Node::Line(items)] => {
                    self.bears_out_count(count, at) && self.bears_out_line(items, at, true)
                }
                _ => false,
            },
            _ => false,
        }
    }

    fn bears_out_line(&self, items: &[Item], at: usize, repeats: bool) -> bool {
        let names = names_in(&[Node::Line(items.to_vec())]);
        let Some(first) = names.first() else { return false };
        let clauses = Vec::from_iter(clauses_of(self.layout, first));
        let says = |set: &str| clauses.iter().any(|it| PHRASES.has(set, &it.text));
        if !repeats && self.may_repeat(items, &clauses, at) {
            return false;
        }
        let counts = |it: &&Clause| it.value_count == Some(Term::Number(items.len() as i128));
        let opens_with = |set: &str| {
            clauses.iter().any(|it| PHRASES.has(set, PHRASES.before("before-gloss", &it.text)))
        };
        let unnamed = names.iter().filter(|it| self.layout.fit.invented.contains(it)).count();
        // Where only some values have names, it is not known which.
        if (1..names.len()).contains(&unnamed)
            && items.iter().all(|it| matches!(it, Item::Value(_)))
        {
            return false;
        }
        let (is_named, is_last) = (unnamed == 0, at + 1 == self.layout.nodes.len());
        let is_one = match items {
            [Item::Value(name)] => self.fields.get(name).is_some_and(|field| {
                let has_several = clauses.iter().any(|it| {
                    it.value_count.is_some() && (!repeats || it.value_count != field.rows)
                });
                let is_long_text = field.is_text && field.has_several_characters();
                field.is_count
                    || (!repeats
                        && !is_last
                        && (opens_with("one-printed-value") || opens_with("singular")))
                    || (is_long_text && says("printed-text"))
                    || (!has_several && (is_named || says("one-printed-value") || says("optimum")))
                    || (repeats && clauses.iter().any(|it| it.value_count == field.rows))
            }),
            _ => false,
        };
        let is_width_said = is_one
            || (items.len() > 1 && (is_named || clauses.iter().any(counts)))
            || (items.len() == 2 && says("printed-pair"));
        let has_list = items.iter().any(|it| matches!(it, Item::Array(..)));
        items.iter().all(|item| match item {
            Item::Value(name) => {
                is_width_said || (has_list && self.fields.get(name).is_some_and(|it| it.is_count))
            }
            Item::Array(_, count, _) | Item::Glued(_, count) => self.bears_out_count(count, at),
            _ => false,
        })
    }

    /// Whether the prose hints that a line of single values, which the samples have once, is a row.
    fn may_repeat(&self, items: &[Item], clauses: &[&Clause], at: usize) -> bool {
        let has_index = |name: &str| {
            let indexed = ["_i", "_j"].map(|script| format!("{name}{script}"));
            clauses.iter().any(|clause| indexed.iter().any(|it| clause.text.contains(it)))
        };
        let mut names = items.iter().filter_map(Item::name);
        let is_last = at + 1 == self.layout.nodes.len();
        !items.iter().any(|it| matches!(it, Item::Array(..)))
            && (names.any(|name| has_index(name) && !self.fields.is_text(name))
                || (is_last && clauses.iter().any(|it| PHRASES.has("of-several-lines", &it.text))))
    }

    fn stated_counts(&self) -> impl Iterator<Item = &Term> {
        self.layout.clauses.iter().flat_map(|clause| {
            let lengths = clause.items.iter().filter_map(|item| match item {
                Item::Array(_, count, _) => Some(count),
                _ => None,
            });
            lengths.chain(&clause.value_count).chain(&clause.line_count)
        })
    }

    /// Whether the prose gives the count of the node at `at`, or the samples leave no doubt of it.
    fn bears_out_count(&self, count: &Term, at: usize) -> bool {
        let values_of = |term: &Term| {
            Vec::from_iter(self.witnesses.iter().map(|lines| {
                let mut scanner = Scanner::of_answer(lines);
                scanner.nodes(&self.layout.nodes[..=at]).and_then(|()| scanner.count(term))
            }))
        };
        let all = values_of(count);
        let values = BTreeSet::from_iter(all.iter().flatten());
        let mut others = self.fields.0.iter().map(|it| Term::named(&it.name));
        let has_rival = others.any(|other| other != *count && values_of(&other) == all);
        let is_plain = values.len() > 1 || (!has_rival && values.last() > Some(&&2));
        // A printed number that is said to count something needs only to be seen doing so.
        let is_printed_count = count.name().is_some_and(|name| {
            clauses_of(self.layout, name).any(|it| PHRASES.has("printed-count", &it.text))
        });
        let prose = self.layout.prose.iter();
        let mut lengths = prose.flat_map(|it| PHRASES.captures("printed-length", it));
        self.stated_counts().any(|stated| stated == count)
            || lengths.any(|it| count.name() == Some(&it[1]))
            || (values.len() >= FEWEST_TELLING_COUNTS && !has_rival)
            || (is_printed_count && is_plain)
    }

    /// A count that the prose has and the layout lacks may be of lines that no sample shows.
    fn has_all_counts(&self) -> bool {
        let own =
            self.fields.0.iter().filter(|it| names_in(&self.layout.nodes[1..]).contains(&it.name));
        let used = Vec::from_iter(own.flat_map(|it| it.length.iter().chain(&it.rows)));
        let used = Vec::from_iter(used.into_iter().flat_map(Term::names));
        let has_rows = self.layout.nodes.iter().any(|node| matches!(node, Node::Repeat(..)));
        let speaks_of_rows =
            self.layout.prose.iter().any(|it| PHRASES.has("several-lines-follow", it));
        if speaks_of_rows && !has_rows {
            return false;
        }
        // In "a pair of integers", the article is no count.
        self.stated_counts().flat_map(Term::names).all(|name| used.contains(&name) || name == "a")
    }
}
