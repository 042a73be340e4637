//! The first few cases. A program that takes seconds over any input meets no others, so each is as
//! unlike the samples, and the rest of them, as a cheap case can be.

use super::lane::Lane;
use crate::format::Format;
use crate::generate::{Amount, Recipe, Size};

const FEW: i128 = 8;
const SOME: i128 = 200;

/// The lane and the style of each, to follow the first sample.
pub(super) fn opening(format: &Format) -> Vec<(Lane, Recipe)> {
    let counts = format.read_vars().filter(|&(id, _)| format.roles[id].is_size);
    let limit = counts.map(|(id, _)| format.system.hull(id.slot()).high).max().unwrap_or(0);
    let few = Size { cases: Amount::Near(FEW), ..Size::near(FEW) };
    // Near its limits a program is slow, however low they are.
    let some = Lane::Medium.fit(Size::near((limit / 4).clamp(FEW, SOME)));
    vec![
        (Lane::Small, Recipe::uniform(few)),
        (Lane::Small, Recipe::uniform(few).at_both_ends()),
        (Lane::Medium, Recipe::uniform(some)),
    ]
}
