//! The first few cases. A program that takes seconds over any input meets no others, so they are
//! cheap, and as different from the samples and from each other as can be. The corners follow them.

use super::size_class::SizeClass;
use super::tuning::{
    MEDIUM_CELLS, MOST_CORNERED_NAMES, OPENING_FEW, OPENING_MOST, OPENING_PART_OF_LIMIT,
};
use crate::format::Format;
use crate::generate::{Amount, Recipe, Size};
use crate::value::Side;

/// The size class and the recipe of each, to follow the first sample.
pub(super) fn opening(format: &Format) -> Vec<(SizeClass, Recipe)> {
    let counts = format.read_vars().filter(|&(id, _)| format.roles[id].is_size);
    let limit = counts.map(|(id, _)| format.system.hull(id.slot()).high).max().unwrap_or(0);
    let few = Size { cases: Amount::Near(OPENING_FEW), ..Size::near(OPENING_FEW) };
    // Near its limits a program is slow, however low they are.
    let rows = (limit / OPENING_PART_OF_LIMIT).clamp(OPENING_FEW, OPENING_MOST);
    let longer = Size::near(rows).capped(MEDIUM_CELLS);
    vec![
        (SizeClass::FullRange, Recipe::uniform(few)),
        (SizeClass::FullRange, Recipe::uniform(few).at_both_ends()),
        (SizeClass::Medium, Recipe::uniform(longer)),
    ]
}

/// For a format of a few numbers, every way to have each at one end of its range. A product or a
/// quotient of them is greatest at one of these, and chance is slow to meet them all.
pub(super) fn corners(format: &Format) -> Vec<Recipe> {
    let names = Vec::from_iter(format.read_vars().map(|(id, _)| id));
    let count = if names.len() <= MOST_CORNERED_NAMES { 1 << names.len() } else { 0 };
    let corner = |bits: usize| {
        let ends = names.iter().enumerate().map(|(at, &id)| (id, Side::BOTH[bits >> at & 1]));
        Recipe::uniform(Size::MOST).at_ends(ends)
    };
    (0..count).map(corner).collect()
}
