//! Draws the mutators of one mutation, and notes which of them applied.

use super::size_class::SizeClass;
use super::tuning::{
    BOLD, BOLD_STEPS, COPY_GRAPH_ODDS, EXACT_TOTAL_ODDS, KEEP_TEXTS_ODDS, LOCAL, LONG_COUNT,
    LONGER_SWEEPING_ODDS, MUTATOR_DRAWS, Mutator, PROPORTION_ODDS, RESTYLE_STEPS, SCALE_ODDS,
    SHORT_SWEEPING_ODDS, STACKED, SWEEPING,
};
use crate::generate::edit::{Edit, columns, enlarge};

pub(super) struct Mutation<'a> {
    pub edit: Edit<'a>,
    pub size_class: SizeClass,
    /// The names of the mutators, for the trace.
    pub applied: Vec<&'static str>,
}

impl Mutation<'_> {
    fn note(&mut self, name: &'static str, outcome: impl FnOnce(&mut Edit) -> Option<()>) -> bool {
        outcome(&mut self.edit).map(|()| self.applied.push(name)).is_some()
    }

    fn apply_one(&mut self, mutators: &[(usize, Mutator)]) {
        for _ in 0..MUTATOR_DRAWS {
            let mutator = self.edit.random.pick_weighted(mutators);
            if self.note(mutator.name, mutator.apply) {
                break;
            }
        }
    }
}

pub(super) fn mutate(mutation: &mut Mutation) {
    let is_short = mutation.size_class.is_short();
    let odds = if is_short { SHORT_SWEEPING_ODDS } else { LONGER_SWEEPING_ODDS };
    for _ in 0..*mutation.edit.random.pick(&STACKED) {
        let mutators = if mutation.edit.random.one_in(odds) { SWEEPING } else { LOCAL };
        mutation.apply_one(mutators);
    }
}

pub(super) fn climb(mutation: &mut Mutation) {
    match *mutation.edit.random.pick(&BOLD_STEPS) {
        0 => mutate(mutation),
        steps => (0..steps).for_each(|_| mutation.apply_one(BOLD)),
    }
}

pub(super) fn restyle(mutation: &mut Mutation) {
    for _ in 0..*mutation.edit.random.pick(&RESTYLE_STEPS) {
        mutation.apply_one(SWEEPING);
    }
}

/// The same pattern at the size of the mutation's class.
pub(super) fn enlarge(mutation: &mut Mutation) {
    let cells =
        |mutation: &Mutation| mutation.edit.input.cells(mutation.edit.format).max(1) as i128;
    let cells_before = cells(mutation);
    let is_copied = mutation.edit.random.one_in(COPY_GRAPH_ODDS)
        && (0..MUTATOR_DRAWS).any(|_| mutation.note("enlarge::graph", enlarge::graph));
    let has_more_rows = is_copied || mutation.note("enlarge::rows", enlarge::rows);
    let keeps_texts = has_more_rows && mutation.edit.random.one_in(KEEP_TEXTS_ODDS);
    let has_longer_text =
        !keeps_texts && mutation.note("enlarge::texts", |edit| enlarge::texts(edit, 1));
    let has_grown = has_more_rows || has_longer_text;
    let growth = cells(mutation) / cells_before;
    let is_in_proportion = growth > 1
        && mutation.edit.random.one_in(PROPORTION_ODDS)
        && mutation.note("enlarge::totals", |edit| enlarge::totals(edit, growth));
    if !is_in_proportion && (!has_grown || mutation.edit.random.one_in(SCALE_ODDS)) {
        mutation.note("columns::scale", columns::scale);
    }
    if has_grown && mutation.edit.random.one_in(EXACT_TOTAL_ODDS) {
        mutation.note("enlarge::exact_total", enlarge::exact_total);
    }
}

pub(super) fn scale(mutation: &mut Mutation) {
    mutation.note("enlarge::in_proportion", enlarge::in_proportion);
}

/// Keeps what made a long input's answer great, and makes more of it.
pub(super) fn magnify(mutation: &mut Mutation) {
    enlarge::long_parts(&mut mutation.edit, LONG_COUNT);
    mutation.applied.push("enlarge::long_parts");
}
