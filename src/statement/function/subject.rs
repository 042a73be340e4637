//! What a clause speaks of: an argument, its elements, some of its columns or a length.

use regex::{Regex, regex};

use super::slots::{Parameter, Scalar};
use crate::input::call::Build;
use crate::statement::facts::Placement;

#[derive(Clone)]
pub struct Subject<'a> {
    /// As formulas write it. A list of tuples has one for each column.
    pub terms: Vec<String>,
    /// The argument that it is a part of, or the length of.
    pub owner: Option<&'a Parameter>,
    /// Those of `spelling.rs`. `None` for a column, and for what is computed.
    indices: Option<String>,
}

impl<'a> Subject<'a> {
    /// Finds those of a text: its slots, or for want of any, symbols such as `n`.
    pub fn pattern(text: &str) -> &'static Regex {
        let slots = regex!(
            r"(?-u:\b)sum\([^()]*\)|\|[V-Z][a-z]\||(?-u:\b)[V-Z][a-z](?:_([a-z]+))?(?-u:\b)(?:\[[^\]]*\])*"
        );
        if slots.is_match(text) { slots } else { regex!(r"(?-u:\b)[k-nK-N](?-u:\b)") }
    }

    /// Those that a text names, in order.
    pub fn all_in(text: &str, parameters: &'a [Parameter]) -> Vec<Self> {
        let (mut all, mut columns) = (Vec::<Self>::new(), Vec::new());
        for found in Self::pattern(text).captures_iter(text) {
            let indices = found.get(1).map(|it| it.as_str().replace('w', ""));
            let term = if indices.is_some() { &found[0][..2] } else { &found[0] }.to_owned();
            let slot = term.trim_start_matches('|').get(..2).unwrap_or_default().to_owned();
            let owner = parameters
                .iter()
                .find(|it| it.values.contains(&slot) || it.lengths.contains(&slot));
            let is_next_column = |last: &Self| {
                last.indices.is_some() && last.indices == indices && last.is_of(owner)
            };
            match all.last_mut() {
                Some(last) if last.terms.contains(&term) => {
                    columns.extend((indices.is_none() && last.terms.len() > 1).then_some(term));
                }
                Some(last) if is_next_column(last) => last.terms.push(term),
                _ => all.push(Self { terms: vec![term], owner, indices }),
            }
        }
        // "The rows are sorted by time" is about that column alone.
        if let ([rows], [column]) = (&mut all[..], &columns[..]) {
            (rows.terms, rows.indices) = (vec![column.clone()], None);
        }
        all
    }

    /// An argument, or with `depth` 1 each of its elements.
    pub fn within(owner: &'a Parameter, depth: usize) -> Self {
        Self {
            terms: owner.own_values().to_vec(),
            owner: Some(owner),
            indices: Some("k".repeat(depth)),
        }
    }

    pub fn column(owner: &'a Parameter, at: usize) -> Self {
        Self { terms: vec![owner.values[at].clone()], owner: Some(owner), indices: None }
    }

    pub fn length_of(&self) -> Option<Self> {
        Some(Self { terms: vec![self.length(0)?], owner: self.owner, indices: None })
    }

    /// What a length is the length of. Anything else stays.
    pub fn measured(&self) -> Self {
        let Some(owner) = self.owner else { return self.clone() };
        let of_text = self.terms[0].starts_with('|').then_some(owner.lengths.len());
        let depth = owner.lengths.iter().position(|it| *it == self.terms[0]).or(of_text);
        depth.map_or(self.clone(), |depth| Self::within(owner, depth))
    }

    pub fn is_of(&self, owner: Option<&Parameter>) -> bool {
        self.owner.zip(owner).is_some_and(|(a, b)| a.name == b.name)
    }

    fn holder(&self) -> Option<&'a Parameter> {
        self.owner.filter(|it| it.values.iter().any(|own| self.terms[0].starts_with(own)))
    }

    /// Whether it is one certain element or character.
    pub fn is_certain(&self) -> bool {
        self.terms[0].ends_with(']')
    }

    pub fn is_column(&self) -> bool {
        self.indices.is_none() && self.holder().is_some_and(|it| it.build == Build::Tuple)
    }

    pub fn is_list(&self) -> bool {
        !self.is_certain() && self.holder().is_some_and(|it| !it.lengths.is_empty())
    }

    pub fn is_list_of_lists(&self) -> bool {
        self.holder().is_some_and(|it| it.lengths.len() > 1)
    }

    pub fn is_text(&self) -> bool {
        self.holder().is_some_and(|it| matches!(it.scalar, Scalar::Text | Scalar::Boolean))
    }

    /// Whether it is each text of a list whose texts are no rows of a grid.
    pub fn is_each_text(&self) -> bool {
        let is_uneven = |own: &Parameter| {
            (0..own.examples.len())
                .any(|at| own.lengths_at(at, 1).windows(2).any(|it| it[0] != it[1]))
        };
        self.is_text()
            && self.depth() == 1
            && self.owner.is_some_and(|it| it.lengths.len() == 1 && is_uneven(it))
    }

    pub fn is_graph(&self) -> bool {
        self.is_list() && self.terms.len() > 1 && !self.is_text()
    }

    fn depth(&self) -> usize {
        self.indices.as_ref().map_or(self.owner.map_or(0, |it| it.lengths.len()), String::len)
    }

    /// Its length, or that of what lies so many levels within it. A number is its own.
    pub fn length(&self, deeper: usize) -> Option<String> {
        let Some(owner) = self.holder() else {
            return (deeper == 0).then(|| self.terms[0].clone());
        };
        let (depth, levels) = (self.depth() + deeper, owner.lengths.len());
        let is_row = owner.build == Build::Tuple && !self.is_column();
        Some(match owner.lengths.get(depth) {
            Some(length) => length.clone(),
            None if is_row && depth == levels => owner.values.len().to_string(),
            None if self.is_text()
                && (self.is_certain() || depth > levels + usize::from(is_row)) =>
            {
                "1".into()
            }
            None if self.is_text() => {
                Vec::from_iter(self.terms.iter().map(|it| format!("|{it}|"))).join(", ")
            }
            None => (deeper == 0).then(|| self.terms[0].clone())?,
        })
    }

    /// The arguments of a property: its rows, or all the values of those together.
    pub fn columns(&self) -> String {
        let are_cells = self.owner.is_some_and(|it| self.depth() > it.lengths.len());
        self.terms.join(if are_cells { " | " } else { ", " })
    }

    /// Where a condition on all its values belongs: with each row of a grid, or after them all.
    pub fn placement(&self) -> Placement {
        let indices = self.indices.as_deref().unwrap_or_default();
        let is_row = (indices.len() == 1 || indices.ends_with('k')) && !indices.starts_with('k');
        match self.owner.map_or(0, |it| it.lengths.len()) {
            2.. if !is_row => Placement::Input,
            _ => Placement::List,
        }
    }
}
