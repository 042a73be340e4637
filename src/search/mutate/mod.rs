//! The list of mutators. Each is just an edit: the builder makes its result valid afterwards.

mod columns;
mod edit;
mod numbers;
mod rows;
mod text;

pub(super) use edit::Edit;

/// Gives `None`, having changed nothing, if the input has nothing for it to work on.
type Mutator = fn(&mut Edit) -> Option<()>;

/// Mutators that change a little, with how often each is drawn.
const LOCAL: [(usize, Mutator); 20] = [
    (10, numbers::nudge),
    (6, numbers::redraw),
    (7, numbers::copy),
    (5, numbers::combine),
    (4, numbers::near_end),
    (5, numbers::from_source),
    (4, numbers::to_round),
    (2, numbers::from_answer),
    (3, numbers::swap),
    (2, numbers::nudge_two),
    (4, rows::drop_some),
    (7, rows::add),
    (2, rows::respace),
    (3, rows::reorder),
    (2, rows::reorder_one),
    (10, text::change_letter),
    (5, text::resize),
    (6, text::recur),
    (3, text::encipher),
    (6, text::from_source),
];

/// Mutators that give a whole column, or the whole input, another pattern.
const SWEEPING: [(usize, Mutator); 13] = [
    (3, columns::shift),
    (2, columns::scale),
    (3, columns::fill),
    (2, columns::fill_range),
    (2, columns::sort),
    (4, columns::follow_another),
    (1, columns::redraw_each),
    (4, text::repaint),
    (1, text::group),
    (3, text::from_runs),
    (2, text::from_pieces),
    (1, rows::repeat),
    (2, rows::copy_graph),
];

/// Mutators that go to the limits, where the extremes mostly are.
const BOLD: [(usize, Mutator); 10] = [
    (8, numbers::to_end),
    (5, columns::to_end),
    (2, columns::sort),
    (2, columns::shift),
    (1, columns::fill_range),
    (3, text::group),
    (2, text::repaint),
    (2, rows::add),
    (3, rows::stretch),
    (2, rows::copy_graph),
];

/// So many draws are spent on finding a mutator that suits the input.
const DRAWS: usize = 30;

fn apply_one(edit: &mut Edit, mutators: &[(usize, Mutator)]) {
    (0..DRAWS).find_map(|_| edit.random.pick_weighted(mutators)(edit));
}

/// One edit, or a few. Among many values one is seldom felt, so larger inputs get more sweeping ones.
pub(super) fn mutate(edit: &mut Edit) {
    let odds = if edit.lane <= super::Lane::Small { 4 } else { 2 };
    for _ in 0..*edit.random.pick(&[1, 1, 1, 1, 2, 2, 3, 5]) {
        let mutators = if edit.random.one_in(odds) { &SWEEPING[..] } else { &LOCAL };
        apply_one(edit, mutators);
    }
}

pub(super) fn climb(edit: &mut Edit) {
    match edit.random.below(3) {
        0 => mutate(edit),
        times => (0..times).for_each(|_| apply_one(edit, &BOLD)),
    }
}

pub(super) fn restyle(edit: &mut Edit) {
    for _ in 0..1 + edit.random.below(2) {
        apply_one(edit, &SWEEPING);
    }
}

/// The same pattern at the size of the edit's lane.
pub(super) fn enlarge(edit: &mut Edit) {
    let is_copied =
        edit.random.one_in(2) && (0..DRAWS).find_map(|_| rows::copy_graph(edit)).is_some();
    let is_stretched = is_copied || rows::stretch(edit).is_some();
    // A text that grows along with the rows is no longer what it was to each of them.
    let keeps_texts = is_stretched && edit.random.one_in(2);
    let has_longer_text = !keeps_texts && text::stretch_from(edit, 1).is_some();
    if !(is_stretched || has_longer_text) || edit.random.one_in(3) {
        columns::scale(edit);
    }
}

/// Keeps what made a long input's answer great: its short parts and its numbers stay as they are.
pub(super) fn magnify(edit: &mut Edit) {
    rows::stretch_long(edit);
    text::stretch_from(edit, rows::LONG);
}
