//! Explains a broken rule, and finds the values that break it.

use std::ops::Range;

use super::Account;
use crate::format::{
    Claim, Comparator, Comparison, Fold, ListId, Node, Number, RuleId, Span, VarId,
};
use crate::input::fault::Breach;
use crate::input::{Observer, Scope};
use crate::text::listed;

/// A value to look for.
#[derive(Clone, Copy)]
enum Wanted {
    Element(ListId, usize),
    /// The first at which a list's sum, least or greatest value is not `comparator` the limit.
    Overrun(ListId, Fold, Comparator, Number),
    Latest(VarId),
}

/// A value that was found. Of several, the last is the one, since reading stops at the fault.
#[derive(Clone)]
struct Sighting {
    place: Range<u64>,
    label: String,
    value: String,
    whereabouts: Option<String>,
    total: Option<Number>,
}

pub(super) struct Search {
    wanted: Vec<Wanted>,
    found: Vec<Option<Sighting>>,
}

impl Observer for Search {
    fn value(&mut self, var: VarId, scope: &Scope, place: Range<u64>) {
        let feeds = |list: ListId| scope.format.lists[list].vars.contains(&var);
        for (&wanted, found) in self.wanted.iter().zip(&mut self.found) {
            let mut total = None;
            let is_it = match wanted {
                Wanted::Latest(wanted) => wanted == var,
                Wanted::Element(list, at) => feeds(list) && scope.list_len(list) == at + 1,
                Wanted::Overrun(list, fold, comparator, limit) if feeds(list) => {
                    let totals = scope.lists[list].totals;
                    total = match fold {
                        Fold::Min => Some(totals.min),
                        Fold::Max => Some(totals.max),
                        _ => totals.sum,
                    };
                    let over = total.is_some_and(|total| !comparator.accepts(total.cmp(&limit)));
                    if !over || totals.len == 1 {
                        *found = None;
                    }
                    over && found.is_none()
                }
                Wanted::Overrun(..) => false,
            };
            if is_it {
                let whereabouts = scope.whereabouts(scope.format.vars[var].table);
                let (label, value) = (scope.label(var), scope.value(var).to_string());
                *found = Some(Sighting { place: place.clone(), label, value, whereabouts, total });
            }
        }
    }
}

impl Scope<'_> {
    /// The message as far as it can be put without reading again.
    pub(super) fn broken(
        &self,
        rule: RuleId,
        var: Option<VarId>,
        breach: Breach,
    ) -> (String, Option<Span>) {
        let span = self.format.rules[rule].span;
        let written = self.format.text(span);
        let message = match (breach, &self.format.rules[rule].claim) {
            (Breach::Undefined(undefined), _) => return self.undefined(undefined),
            (_, Claim::Compare(comparison) | Claim::Every(_, comparison)) => {
                let mut facts = self.facts([&comparison.left, &comparison.right]);
                let own = var.and_then(|var| {
                    facts
                        .iter()
                        .position(|fact| fact.starts_with(&format!("{} is", self.label(var))))
                });
                match own.or((!facts.is_empty()).then_some(0)).map(|at| facts.remove(at)) {
                    Some(first) if facts.is_empty() => {
                        format!("{first}, but `{written}` must hold")
                    }
                    Some(first) => {
                        format!("{first}, but `{written}` must hold, and {}", listed(&facts, "and"))
                    }
                    None => format!("`{written}` does not hold"),
                }
            }
            (Breach::CutOff { vertex, from }, _) => {
                format!("vertex {vertex} is cut off from vertex {from}, but `{written}` must hold")
            }
            _ => format!("there are no vertices, but `{written}` must hold"),
        };
        (message, Some(span))
    }

    fn lists_of(&self, rule: RuleId) -> Vec<ListId> {
        match &self.format.rules[rule].claim {
            Claim::Distinct(lists) => lists.clone(),
            Claim::Sorted { list, .. } => vec![*list],
            Claim::Graph(graph) => vec![graph.from, graph.to],
            Claim::Every(walk, _) => vec![walk.list],
            Claim::Compare(_) => Vec::new(),
        }
    }

    pub(super) fn search_for(&self, rule: RuleId, breach: Breach) -> Search {
        let rows = match breach {
            Breach::Repeat { first, again } => vec![again, first],
            Breach::Disorder { at } => vec![at, at - 1],
            Breach::Loop { edge } | Breach::Cycle { edge } | Breach::NoSuchVertex { edge, .. } => {
                vec![edge]
            }
            Breach::False => vec![self.position],
            _ => Vec::new(),
        };
        let lists = self.lists_of(rule);
        let mut wanted: Vec<Wanted> = rows
            .iter()
            .flat_map(|&row| lists.iter().map(move |&list| Wanted::Element(list, row)))
            .collect();
        if let (Breach::False, Claim::Compare(comparison)) =
            (breach, &self.format.rules[rule].claim)
        {
            wanted.extend(self.culprit(comparison));
        }
        Search { found: vec![None; wanted.len()], wanted }
    }

    /// The value to point at for a comparison that is checked after its line or block.
    fn culprit(&self, comparison: &Comparison) -> Option<Wanted> {
        let Comparison { left, comparator, right } = comparison;
        for (total, comparator, limit) in
            [(left, *comparator, right), (right, comparator.flipped(), left)]
        {
            let (Node::Fold(fold, list), Ok(limit), Ok(reached)) =
                (&total.node, self.number(limit), self.number(total))
            else {
                continue;
            };
            let ran_over = match fold {
                Fold::Sum | Fold::Max => {
                    reached >= limit && !comparator.accepts(std::cmp::Ordering::Greater)
                }
                Fold::Min => reached <= limit && !comparator.accepts(std::cmp::Ordering::Less),
                Fold::Len => false,
            };
            if ran_over {
                let up_to =
                    if *fold == Fold::Min { Comparator::AtLeast } else { Comparator::AtMost };
                return Some(Wanted::Overrun(
                    *list,
                    *fold,
                    if comparator == Comparator::Equal { up_to } else { comparator },
                    limit,
                ));
            }
        }
        let element = comparison
            .parts()
            .find_map(|part| self.element(part).ok())
            .map(|(list, at)| Wanted::Element(list, at));
        let uses_lists = comparison.parts().any(|part| part.list().is_some());
        let vars = comparison.parts().filter_map(|part| match part.node {
            Node::Var(var) if !uses_lists => Some(var),
            _ => None,
        });
        element.or(vars.max().map(Wanted::Latest))
    }

    /// Completes the account with the values that the search found.
    pub(super) fn locate(
        &self,
        account: &mut Account,
        rule: RuleId,
        breach: Breach,
        search: &Search,
    ) {
        let Some(found) = search.found.iter().cloned().collect::<Option<Vec<Sighting>>>() else {
            return;
        };
        let rows: Vec<&[Sighting]> = found.chunks(self.lists_of(rule).len().max(1)).collect();
        let Some(&row) = rows.first() else { return };
        let tuple = |row: &[Sighting], part: fn(&Sighting) -> &str| match row {
            [one] => part(one).to_owned(),
            _ => format!("({})", row.iter().map(part).collect::<Vec<_>>().join(", ")),
        };
        let said = |row: &[Sighting]| {
            format!("{} is {}", tuple(row, |seen| &seen.label), tuple(row, |seen| &seen.value))
        };
        let written = self.format.text(self.format.rules[rule].span);
        let edge = format!("the edge {}", tuple(row, |seen| &seen.value));
        let (what, labels) = match (breach, &self.format.rules[rule].claim) {
            (Breach::Repeat { .. }, Claim::Graph(_)) => {
                (Some(format!("{edge} comes twice")), ["again here", "first here"])
            }
            (Breach::Repeat { .. }, _) if row[0].label == rows[1][0].label => {
                (Some(format!("{} for the second time", said(row))), ["again here", "first here"])
            }
            (Breach::Repeat { .. }, _) => (
                Some(format!("{}, and so is {}", said(row), tuple(rows[1], |seen| &seen.label))),
                ["again here", "first here"],
            ),
            (Breach::Disorder { .. }, _) => (
                Some(format!("{}, after {}", said(row), rows[1][0].value)),
                ["out of order", "comes before it"],
            ),
            (Breach::Loop { .. }, _) => (Some(format!("{edge} is a loop")), [""; 2]),
            (Breach::Cycle { .. }, _) => (Some(format!("{edge} closes a cycle")), [""; 2]),
            (Breach::NoSuchVertex { vertices, .. }, _) => (
                Some(format!("{edge} has an end outside {}..{}", vertices.low, vertices.high)),
                [""; 2],
            ),
            _ => (None, [""; 2]),
        };
        if let Some(what) = what {
            account.message = format!("{what}, but `{written}` must hold");
        }
        let place = |row: &[Sighting]| {
            let places = || row.iter().map(|seen| &seen.place);
            places().map(|place| place.start).min().unwrap_or(0)
                ..places().map(|place| place.end).max().unwrap_or(0)
        };
        account.places =
            rows.iter().zip(labels).map(|(row, label)| (place(row), label.to_owned())).collect();
        account.notes = row[0].whereabouts.iter().cloned().collect();
        if let Some(total) = row[0].total {
            account.places[0].1 = format!("reaches {total} here");
            if let Some(whereabouts) = account.notes.pop() {
                account.message += &format!("; it runs over {whereabouts}");
            }
        }
    }
}
