//! Picks the two ends of a name's range among the facts that bound it.

use crate::statement::facts::{ConstraintKind, Fact};
use crate::statement::formula::Term;
use crate::statement::layout::{Field, Fields};
use crate::value::Side;

pub struct Ranges<'a> {
    pub fields: &'a Fields,
    pub facts: &'a [Fact],
}

impl Ranges<'_> {
    pub fn has(&self, kind: ConstraintKind, names: &[impl AsRef<str>]) -> bool {
        self.facts
            .iter()
            .filter_map(Fact::as_constraint)
            .any(|constraint| constraint.is(kind, names))
    }

    /// The bounds that sentences give outright. Of the numbers only the tightest is kept, and comes first.
    pub fn stated(&self, name: &str, side: Side) -> Vec<&Term> {
        let mut stated = Vec::new();
        for fact in self.facts {
            if let Fact::Bound(own, its, term) = fact
                && own == name
                && *its == side
                && !stated.contains(&term)
            {
                stated.push(term);
            }
        }
        let tightest = stated.iter().filter_map(|it| tightness(it, side)).max();
        stated.retain(|term| term.constant().is_none() || tightness(term, side) == tightest);
        // Given `d <= T` and `T <= 100`, `d <= 100` says nothing, and values are made faster without it.
        let is_within = |other: &str| {
            self.facts.iter().any(|fact| {
                matches!(fact, Fact::Bound(own, its, term)
                    if own == other && *its == side && tightness(term, side) >= tightest)
            })
        };
        if side == Side::High && stated.iter().any(|it| matches!(it, Term::Name(other, script) if script.is_empty() && is_within(other))) {
            stated.retain(|term| term.constant().is_none());
        }
        stated.sort_by_key(|term| term.constant().is_none());
        stated
    }

    /// The best bound for a name that has no stated one.
    pub fn implied(&self, field: &Field, side: Side) -> Option<Term> {
        let bounds = self.facts.iter().filter_map(Fact::as_bound);
        let mut loose = bounds.filter(|it| *it.0 == field.name && it.1 == side).map(|it| it.2);
        let tightest = loose.clone().rev().max_by_key(|term| tightness(term, side));
        let loose = loose.next().filter(|term| term.constant().is_none()).or(tightest).cloned();
        loose.or_else(|| self.widest(field, side)).or_else(|| self.of_structure(field, side))
    }

    /// The bounds that hold for some kinds of row.
    pub fn partial(&self, field: &Field, side: Side) -> Vec<Term> {
        let term = |fact: &Fact| match fact {
            Fact::SometimesBound(name, own, term) if *name == field.name && *own == side => {
                Some(term.clone())
            }
            _ => None,
        };
        self.facts.iter().filter_map(term).collect()
    }

    fn widest(&self, field: &Field, side: Side) -> Option<Term> {
        let mut terms = self.partial(field, side);
        terms.dedup();
        terms.into_iter().reduce(|one, other| match (&one, &other) {
            (Term::Number(a), Term::Number(b)) => Term::Number(*side.of(a.min(b), a.max(b))),
            _ => Term::Call(side.of("min", "max").to_owned(), vec![one, other]),
        })
    }

    /// From a permutation or a tree, or for `K <= N` with N read later, N's own bound.
    fn of_structure(&self, field: &Field, side: Side) -> Option<Term> {
        if self.has(ConstraintKind::Permutation, &[&field.name]) {
            return side.of(Some(Term::Number(1)), field.length.clone().or(field.rows.clone()));
        } else if let Some(ends @ [u, v]) = self.fields.edge_ends()
            && ends.iter().any(|end| end.name == field.name)
            && self.has(ConstraintKind::Tree, &[&u.name, &v.name])
        {
            let first = i128::from(ends.iter().all(|end| !end.seen.has("0")));
            return side.of(Some(Term::Number(first)), field.rows.clone().map(|it| it.plus(first)));
        }
        let borrowed = self.facts.iter().filter_map(|fact| {
            let Fact::Bound(other, own_side, Term::Name(name, _)) = fact else { return None };
            (*name == field.name && *own_side != side).then_some(())?;
            let bound = self.stated(other, side).into_iter().find(|it| it.names().is_empty());
            // An element that may be -1 says nothing of how low its count goes.
            bound.filter(|term| !field.is_count || term.constant() > Some(0)).cloned()
        });
        borrowed.max_by_key(|term| tightness(term, side))
    }
}

fn tightness(bound: &Term, side: Side) -> Option<i128> {
    bound.constant().map(|value| side.of(value, -value))
}
