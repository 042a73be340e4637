//! Constraints that the format does not state but that follow from it.

use super::lower::{Builder, Site, aligned};
use super::*;
use crate::format::pattern::sequences;
use crate::format::*;

use Comparator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};

impl Builder<'_> {
    /// How many edges a graph on its vertices can and must have.
    pub(super) fn add_graphs(&mut self) {
        let model = self.model;
        for rule in &model.rules {
            let Claim::Graph(graph) = &rule.claim else { continue };
            let site = Site::new(rule.table, rule.span);
            let edges = self.count_term(graph.from, &site);
            if let (None, Term::Slot(slot)) = (model.flat_var(graph.from), &edges) {
                self.system.edge_counts.push((graph.from, *slot));
            }
            let ends = [graph.from, graph.to].map(|list| model.lists[list].vars[0]);
            let table = model.vars[ends[0]].table;
            if graph.property != GraphProperty::Connected && table == model.vars[ends[1]].table {
                let site = site.inside(table).because("an edge needs two different ends");
                self.require(Term::Slot(ends[0]), Unequal, Term::Slot(ends[1]), &site);
            }
            let Some((low, high, _)) = (self.lower(&graph.vertices.low, &site))
                .zip(self.lower(&graph.vertices.high, &site))
                .and_then(|(low, high)| aligned(low, high).filter(|ends| ends.2 == 0))
            else {
                continue;
            };
            let spanning = high.minus(low);
            let pairs = pairs_of(spanning.clone().plus(1));
            let no_repeats = model.rules.iter().any(|other| {
                matches!(&other.claim, Claim::Distinct(lists) if lists.iter().all(|list| [graph.from, graph.to].contains(list)))
            });
            match graph.property {
                GraphProperty::Tree => self.require(
                    edges,
                    Equal,
                    spanning,
                    &site.because("a tree has one edge fewer than it has vertices"),
                ),
                GraphProperty::Connected => self.require(
                    edges,
                    AtLeast,
                    spanning,
                    &site.because("a connected graph on N vertices has at least N-1 edges"),
                ),
                GraphProperty::Dag if !no_repeats => {
                    let room = pairs.times(i128::from(i64::MAX));
                    self.require(
                        edges,
                        AtMost,
                        room,
                        &site.because("an edge needs two different ends"),
                    );
                }
                GraphProperty::Simple | GraphProperty::Dag => {
                    self.require(
                        edges,
                        AtMost,
                        pairs,
                        &site.because("N vertices have only N(N-1)/2 pairs"),
                    );
                }
            }
        }
    }

    /// What holds for every index holds for the first and the last: `a[i in 1..N] : i..9` caps N.
    pub(super) fn add_index_ends(&mut self) {
        for (id, table) in self.model.tables.iter().enumerate().rev() {
            let Extent::Indices(index, range) = &table.extent else { continue };
            let site = Site::new(id, table.span);
            let only_index_varies = |constraint: &&Constraint| {
                constraint.slots.contains(index)
                    && constraint.guards.is_empty()
                    && constraint.needs.iter().all(|&needed| self.model.within(id, needed))
                    && constraint
                        .slots
                        .iter()
                        .all(|&slot| slot == *index || self.system.slots[slot].time < table.opens)
            };
            let general: Vec<Constraint> = self
                .system
                .constraints
                .iter()
                .filter(only_index_varies)
                .take(16)
                .cloned()
                .collect();
            for end in [&range.low, &range.high] {
                let Some((end, _)) = self.lower(end, &site) else { continue };
                for Constraint { left, comparator, right, span, reason, .. } in &general {
                    let mut site = Site::new(id, *span);
                    site.reason = *reason;
                    self.require(
                        left.replace(*index, &end),
                        *comparator,
                        right.replace(*index, &end),
                        &site,
                    );
                }
            }
        }
    }

    /// Different letters take different places in a text.
    pub(super) fn add_letter_counts(&mut self) {
        for (id, var) in self.model.vars.iter().enumerate() {
            let letters = self
                .system
                .tallies
                .iter()
                .filter(|tally| tally.var == id && tally.needle.chars().count() == 1);
            let counts: Vec<SlotId> = letters
                .filter(|tally| self.system.hull(tally.slot).high > 0)
                .map(|tally| tally.slot)
                .collect();
            let Kind::Class(alphabet) = &var.kind else { continue };
            let comparator = if alphabet.size() == counts.len() as i128 { Equal } else { AtMost };
            if counts.len() > 1 || comparator == Equal {
                let total = counts.into_iter().map(Term::Slot).fold(0.into(), Term::plus);
                self.require(
                    total,
                    comparator,
                    Term::Slot(id),
                    &Site::new(var.table, var.kind_span),
                );
            }
        }
    }

    /// Bounds that hold for a slot in every row of `table`: its hull, and the stated ones.
    fn ends(&mut self, slot: SlotId, table: TableId, site: &Site) -> (Term, Term) {
        let hull = self.system.hull(slot);
        let [low, high] = Side::BOTH.map(|side| {
            let fixed = Term::from(hull.end(side));
            let Some(var) = self.model.vars.get(slot) else { return fixed };
            let stated = self.model.stated_bound(slot, side, self.model.tables[table].opens);
            let lowered = stated
                .filter(|bound| bound.constant().is_none())
                .and_then(|bound| self.lower(&bound, site));
            match lowered.and_then(|bound| aligned(bound, (0.into(), var.decimals()))) {
                Some((bound, _, decimals)) if decimals == var.decimals() => {
                    bound.with(side.of(Operator::Max, Operator::Min), fixed)
                }
                _ => fixed,
            }
        });
        (low, high)
    }

    /// A total lies between its rows' extremes, and each row must leave room for the others.
    pub(super) fn add_budget(&mut self, at: usize) {
        let Budget { table, element, total } = self.system.budgets[at];
        let site = Site::new(self.model.tables[table].parent, self.budget_spans[at])
            .because("the values cannot add up to that");
        let rows = self.length_term(table);
        let (low, high) = self.ends(element, table, &site);
        let is_distinct = self.model.rules.iter().any(|rule| {
            let list = match rule.claim {
                Claim::Distinct(ref lists) if lists.len() == 1 => lists[0],
                Claim::Sorted { list, strictly: true } => list,
                _ => return false,
            };
            self.model.lists[list].vars == [element] && self.model.lists[list].ty != Type::Text
        });
        let spread = |count: Term| if is_distinct { pairs_of(count) } else { 0.into() };
        let others = rows.clone().minus(1);
        let least = |count: &Term| count.clone().times(low.clone()).plus(spread(count.clone()));
        let most = |count: &Term| count.clone().times(high.clone()).minus(spread(count.clone()));
        self.require(Term::Slot(total), AtLeast, least(&rows), &site);
        self.require(Term::Slot(total), AtMost, most(&rows), &site);
        let site = site.inside(table);
        self.require(Term::Slot(element), AtMost, Term::Slot(total).minus(least(&others)), &site);
        self.require(Term::Slot(element), AtLeast, Term::Slot(total).minus(most(&others)), &site);
    }

    /// A list without repeats is no longer than the number of values that it can choose from.
    pub(super) fn add_capacities(&mut self) {
        let model = self.model;
        for rule in &model.rules {
            let lists = match &rule.claim {
                Claim::Distinct(lists) => &lists[..],
                Claim::Sorted { list, strictly: true } => std::slice::from_ref(list),
                _ => continue,
            };
            let site = Site::new(rule.table, rule.span)
                .because("there are too few different values to choose from");
            let table = model.outermost(lists[0]);
            let alternatives = (0..model.lists[lists[0]].vars.len()).map(|at| {
                let tuple: Vec<VarId> =
                    lists.iter().map(|&list| model.lists[list].vars[at]).collect();
                self.tuple_capacity(&tuple, table, &site)
            });
            let capacity = alternatives.fold(Term::Constant(0), Term::plus);
            let count = self.count_term(lists[0], &site);
            self.require(count, AtMost, capacity, &site);
        }
    }

    fn tuple_capacity(&mut self, tuple: &[VarId], table: TableId, site: &Site) -> Term {
        let sizes: Vec<Term> = tuple.iter().map(|&var| self.capacity(var, table, site)).collect();
        let product = sizes.into_iter().fold(Term::Constant(1), Term::times);
        let &[first, second] = tuple else { return product };
        if tuple.iter().any(|&var| self.model.vars[var].ty() != Type::Integer) {
            return product;
        }
        let (a, b) = (self.ends(first, table, site), self.ends(second, table, site));
        let values =
            a.1.with(Operator::Max, b.1)
                .minus(a.0.with(Operator::Min, b.0))
                .plus(1)
                .with(Operator::Max, 0);
        self.model.relations(first, second).fold(product, |capacity, relation| {
            let related = match relation {
                Less | Greater => pairs_of(values.clone()),
                AtMost | AtLeast => pairs_of(values.clone().plus(1)),
                Unequal => pairs_of(values.clone()).times(2),
                Equal => values.clone(),
            };
            capacity.with(Operator::Min, related)
        })
    }

    fn capacity(&mut self, var: VarId, table: TableId, site: &Site) -> Term {
        let hull = self.system.hull(var);
        let (fewest, most) = (hull.low.max(0) as usize, hull.high.clamp(0, 1 << 32) as usize);
        let (low, high) = self.ends(var, table, site);
        match &self.model.vars[var].kind {
            Kind::Pattern(pattern) => Pattern::capacity(&pattern.hir, most).into(),
            Kind::Class(alphabet) if alphabet.size() > 1 => {
                // The sum of k^n for n from `low` to `high`.
                let power =
                    |exponent: Term| Term::from(alphabet.size()).with(Operator::Power, exponent);
                let all = power(high.plus(1))
                    .minus(power(low))
                    .with(Operator::Quotient, alphabet.size() - 1);
                all.with(Operator::Min, sequences(alphabet.size(), fewest, most))
                    .with(Operator::Max, 0)
            }
            _ => high.minus(low).plus(1).with(Operator::Max, 0),
        }
    }
}

/// n(n-1)/2.
fn pairs_of(count: Term) -> Term {
    count.clone().times(count.minus(1)).with(Operator::Quotient, 2)
}
