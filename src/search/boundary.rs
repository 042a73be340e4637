//! Bisects toward a place where the answer changes. Ties, tangents and rounding errors lie exactly
//! there, and chance never hits one among large numbers.

use std::sync::Arc;

use super::corpus::Entry;
use super::feedback::scale;
use super::tuning::{FEW_VALUES, MOST_BISECTIONS, NARROW_AFTER};
use crate::format::Format;
use crate::input::Input;
use crate::value::Type;

/// Two inputs with the same counts, whose answers differ.
#[derive(Clone)]
pub struct Bracket {
    pub(super) ends: [Arc<Entry>; 2],
    /// Whether the change that is followed is one of class, and not of any digit.
    follows_class: bool,
    steps: usize,
}

impl Bracket {
    pub(super) fn between(first: &Arc<Entry>, second: &Arc<Entry>) -> Option<Self> {
        let [one, other] = [first, second].map(|entry| &entry.observation);
        let follows_class =
            one.class != other.class && (one.class.is_verdict() || other.class.is_verdict());
        let is_step = one.answer != other.answer && one.profile.values <= scale(FEW_VALUES);
        // A midpoint is compared with the first end, so that one must have the verdict.
        let is_swapped = follows_class && !one.class.is_verdict();
        let ends = if is_swapped { [second, first] } else { [first, second] }.map(Arc::clone);
        (follows_class || is_step).then_some(Self { ends, follows_class, steps: 0 })
    }

    /// Whether it has been halved so often that its ends are likely to be close.
    pub(super) fn is_narrow(&self) -> bool {
        self.steps >= NARROW_AFTER
    }

    /// The half in which the answer changes.
    pub(super) fn narrowed(&self, middle: &Arc<Entry>) -> Option<Self> {
        let (first, seen) = (&self.ends[0].observation, &middle.observation);
        let is_like_first = match self.follows_class {
            true => first.class == seen.class,
            false => first.answer == seen.answer,
        };
        let mut next = Self { steps: self.steps + 1, ..self.clone() };
        next.ends[usize::from(!is_like_first)] = Arc::clone(middle);
        (next.steps < MOST_BISECTIONS).then_some(next)
    }
}

/// Each number halfway between its two values. `None` if they are neighbours already, or the inputs
/// differ in their counts.
pub(super) fn midpoint(format: &Format, mut first: Input, second: &Input) -> Option<Input> {
    let mut has_moved = false;
    for (id, var) in format.read_vars() {
        if first.columns[id].len() != second.columns[id].len() {
            return None;
        }
        for at in (0..first.columns[id].len()).filter(|_| var.ty() != Type::Text) {
            let [from, to] = [&first, second].map(|input| var.measure(&input.columns[id].get(at)));
            has_moved |= (to - from).abs() > 1;
            first.columns[id].set(at, var.value_of(from + (to - from) / 2));
        }
    }
    has_moved.then_some(first)
}
