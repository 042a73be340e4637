//! Explains a broken rule, and finds the values that break it.

use std::ops::Range;

use super::Explanation;
use crate::format::{Claim, Expr, Fold, ListId, Node, RuleId, Span, VarId};
use crate::input::fault::RuleFailure;
use crate::input::{Element, Observer, Scope};
use crate::text::listed;
use crate::value::{Comparator, Number};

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
    whereabouts: Option<String>,
    total: Option<Number>,
}

pub(in crate::input) struct Search {
    wanted: Vec<Wanted>,
    found: Vec<Option<Sighting>>,
    /// The values are taken in groups of equal size, one for each of these.
    captions: Vec<&'static str>,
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
                *found = Some(Sighting { place: place.clone(), whereabouts, total });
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
        failure: &RuleFailure,
    ) -> (String, Option<Span>) {
        let span = self.format.rules[rule].span;
        let written = self.format.text(span);
        let message = match (failure, &self.format.rules[rule].claim) {
            (RuleFailure::Undefined(undefined), _) => return self.undefined(*undefined),
            (RuleFailure::Violation(violation), _) => {
                format!("{}, but `{written}` must hold", violation.what)
            }
            (RuleFailure::False, claim) => {
                let values = self.values_in(claim.condition());
                let own =
                    var.and_then(|var| values.iter().position(|it| it.label == self.label(var)));
                let mut facts = Vec::from_iter(values.iter().map(ToString::to_string));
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
        };
        (message, Some(span))
    }

    pub(in crate::input) fn search_for(&self, rule: RuleId, failure: &RuleFailure) -> Search {
        let (wanted, captions): (Vec<Wanted>, _) = match (failure, &self.format.rules[rule].claim) {
            (RuleFailure::Violation(violation), Claim::Property(application)) => {
                let of_row = |&(row, _): &(usize, &str)| {
                    application.lists.iter().map(move |&list| Wanted::Element(list, row))
                };
                (
                    violation.rows.iter().flat_map(of_row).collect(),
                    violation.rows.iter().map(|row| row.1).collect(),
                )
            }
            (RuleFailure::False, Claim::Every(walk, _)) => {
                (vec![Wanted::Element(walk.list, self.position)], vec![""])
            }
            (RuleFailure::False, Claim::Holds(condition) | Claim::ForAll(_, condition)) => {
                (self.culprit(condition).into_iter().collect(), vec![""])
            }
            _ => (Vec::new(), Vec::new()),
        };
        Search { found: vec![None; wanted.len()], wanted, captions }
    }

    /// The value to point at for a comparison that is checked after its line or block.
    fn culprit(&self, condition: &Expr) -> Option<Wanted> {
        let sides = condition.as_comparison().into_iter();
        for (total, comparator, limit) in
            sides.flat_map(|(a, comparator, b)| [(a, comparator, b), (b, comparator.flipped(), a)])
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
                Fold::Len | Fold::Gcd | Fold::Xor => false,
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
        // Of several elements, the one that was read last completes the failure.
        let parts = condition.parts();
        let elements = parts.iter().filter_map(|part| match self.element(part) {
            Ok(Element::Listed(list, at)) => Some((self.format.finished_at(list), at, list)),
            _ => None,
        });
        let uses_lists = parts.iter().any(|part| part.list().is_some());
        let is_read =
            |&var: &VarId| !uses_lists && self.format.read_vars().any(|(read, _)| read == var);
        let latest = parts.iter().filter_map(|part| part.var()).filter(is_read).max();
        elements.max().map(|(_, at, list)| Wanted::Element(list, at)).or(latest.map(Wanted::Latest))
    }
}

impl Search {
    /// Points the explanation at the values that were found.
    pub(in crate::input) fn locate(&self, explanation: &mut Explanation) {
        let found: Option<Vec<Sighting>> = self.found.iter().cloned().collect();
        let Some(found) = found.filter(|found| !found.is_empty()) else { return };
        let place = |row: &[Sighting]| {
            let places = || row.iter().map(|seen| &seen.place);
            places().map(|place| place.start).min().unwrap_or(0)
                ..places().map(|place| place.end).max().unwrap_or(0)
        };
        let rows = found.chunks(found.len() / self.captions.len()).zip(&self.captions);
        explanation.places = rows.map(|(row, &caption)| (place(row), caption.to_owned())).collect();
        explanation.notes = found[0].whereabouts.iter().cloned().collect();
        if let Some(total) = found[0].total {
            explanation.places[0].1 = format!("reaches {total} here");
            if let Some(whereabouts) = explanation.notes.pop() {
                explanation.message += &format!("; it runs over {whereabouts}");
            }
        }
    }
}
