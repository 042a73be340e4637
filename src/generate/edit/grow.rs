//! Grows an accepted input toward the largest size by small edits, for when a condition or an
//! extra validator rejects nearly every large input that is made afresh.

use super::repetition::Repetition;
use crate::construct::{Dimension, Flow, USUAL_CELLS, Valid};
use crate::generate::generator::Generator;
use crate::generate::recipe::Recipe;
use crate::input::{self, Input};
use crate::random::Random;
use crate::value::Type;

const MOST_EDITS: usize = 600;
/// The bytes that may be built and shown to the validator in all.
const MOST_BYTES: usize = 96 << 20;
/// So many edits in a row that come to nothing mean that the input is as large as it will get.
const HOPELESS_RUN: usize = 60;

/// How more indices are made. Most keep whatever holds between neighbours.
#[derive(Clone, Copy, PartialEq)]
enum Extension {
    /// The last ones again, backward.
    Mirror,
    /// Each of a stretch twice.
    Stutter,
    /// A stretch again at the end.
    Copy,
    /// The last ones again, moved on so that they start where they ended.
    Continue,
    /// The last ones again, moved anywhere.
    Scatter,
    /// New ones at the end, from the recipe.
    Fresh,
}

const EXTENSIONS: [Extension; 6] = [
    Extension::Mirror,
    Extension::Stutter,
    Extension::Copy,
    Extension::Continue,
    Extension::Scatter,
    Extension::Fresh,
];

/// One way to grow one dimension, which is tried more often and more boldly as it succeeds.
struct Way<'d> {
    dimension: &'d Dimension,
    extension: Extension,
    stride: usize,
    credit: usize,
}

impl Generator<'_> {
    /// The largest input that `accepts` took, with no dimension beyond `most`. `start` must be
    /// accepted. Before each step, which may take long, it asks whether it `is_late`.
    pub fn grow<E>(
        &self,
        start: Vec<u8>,
        most: usize,
        recipe: &Recipe,
        random: &mut Random,
        mut accepts: impl FnMut(&[u8]) -> Result<bool, E>,
        is_late: impl Fn() -> bool,
    ) -> Result<Vec<u8>, E> {
        let (format, dimensions) = (self.format, Dimension::all(self.format));
        let Some(input) = input::read_valid(format, &start) else { return Ok(start) };
        let ways = dimensions.iter().flat_map(|dimension| {
            EXTENSIONS.map(|extension| Way { dimension, extension, stride: 1, credit: 8 })
        });
        let (mut ways, mut best): (Vec<Way>, _) = (ways.collect(), Valid { input, bytes: start });
        let (mut failures, mut spent) = (0, 0);
        for _ in (0..MOST_EDITS).take_while(|_| !is_late()) {
            let room = |dimension: &Dimension, row: usize| {
                most.min(dimension.sizes(format).high as usize)
                    .saturating_sub(dimension.size(&best.input, row))
            };
            let open_row = |way: &Way| {
                (0..best.input.row_count(way.dimension.home))
                    .find(|&row| room(way.dimension, row) > 0)
            };
            let open: Vec<usize> = (0..ways.len())
                .filter(|&at| open_row(&ways[at]).is_some())
                .flat_map(|at| vec![at; ways[at].credit])
                .collect();
            let cells = best.input.cells(format);
            if open.is_empty()
                || failures == HOPELESS_RUN
                || spent > MOST_BYTES
                || cells as i128 > USUAL_CELLS / 2
            {
                break;
            }
            let way = &mut ways[*random.pick(&open)];
            let row = open_row(way).unwrap_or_default();
            let added = way.stride.min(room(way.dimension, row));
            let edited = self.grown(&best.input, way, row, added, random);
            let candidate = self.repair(edited, Flow::Backward, recipe, random);
            spent += best.bytes.len();
            let size = |input: &Input| {
                (
                    input.cells(format),
                    (row < input.row_count(way.dimension.home))
                        .then(|| way.dimension.size(input, row)),
                )
            };
            match candidate.filter(|candidate| size(&candidate.input) > size(&best.input)) {
                Some(candidate) if accepts(&candidate.bytes)? => {
                    (best, failures) = (candidate, 0);
                    (way.stride, way.credit) = (2 * added, (2 * way.credit).min(64));
                }
                _ => {
                    failures += 1;
                    (way.stride, way.credit) = (added.div_ceil(2), way.credit.div_ceil(2));
                }
            }
        }
        Ok(best.bytes)
    }

    /// The input with up to `added` more indices in one row of a dimension.
    fn grown(
        &self,
        input: &Input,
        way: &Way,
        row: usize,
        added: usize,
        random: &mut Random,
    ) -> Input {
        let (format, dimension, size) =
            (self.format, way.dimension, way.dimension.size(input, row));
        let extension = if size == 0 { Extension::Fresh } else { way.extension };
        let copied = added.min(size);
        let (start, last) = (random.below(size - copied + 1), size - copied..size);
        let indices = match extension {
            Extension::Mirror => Repetition::Mirror.doubling(size, last),
            Extension::Stutter => Repetition::Each.doubling(size, start..start + copied),
            Extension::Copy => (0..size).chain(start..start + copied).collect(),
            Extension::Continue | Extension::Scatter => Repetition::Cycle.doubling(size, last),
            // With no count to ask for more rows, there are only copies.
            Extension::Fresh if dimension.count.is_none() => {
                (0..size).chain((0..added).map(|_| random.below(size))).collect()
            }
            Extension::Fresh => (0..size + added).collect(),
        };
        let mut edited = input.clone();
        dimension.rearrange(format, &mut edited, row, &indices);
        let tables = dimension
            .tables
            .iter()
            .filter(|_| matches!(extension, Extension::Continue | Extension::Scatter));
        for indexed in tables {
            let rows = dimension.rows_of(format, &edited, indexed.table, row);
            let new = rows.end.saturating_sub(copied * indexed.rows_per_index).max(rows.start + 1)
                ..rows.end;
            for id in format.columns(indexed.table).filter(|&var| {
                format.vars[var].ty() != Type::Text && !format.roles[var].is_size && !new.is_empty()
            }) {
                let (var, hull) = (&format.vars[id], format.system.hull(id.slot()));
                let measure = |input: &Input, at: usize| var.measure(&input.columns[id].get(at));
                let shift = match extension {
                    Extension::Continue => {
                        measure(&edited, new.start - 1) - measure(&edited, new.start)
                            + random.between(-2, 3)
                    }
                    _ if random.one_in(3) => 0,
                    _ => random.between(hull.low, hull.high) - measure(&edited, new.start),
                };
                for at in new.clone() {
                    let moved = var.value_of(hull.nearest(measure(&edited, at) + shift));
                    edited.columns[id].set(at, moved);
                }
            }
        }
        edited
    }
}
