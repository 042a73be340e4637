//! Mutators that drop, add and reorder all that one count counts.

use std::collections::HashSet;

use super::edit::Edit;
use crate::construct::Dimension;
use crate::format::{TableId, VarId};
use crate::random::Random;
use crate::search::lane::Lane;
use crate::value::{Type, Value};

/// A count or a length of this much has been stretched, or was drawn large.
pub(super) const LONG: usize = 100;

/// Whether a table has a row for each index of a dimension.
fn counts(dimension: &Dimension, table: TableId) -> bool {
    dimension.tables.iter().any(|indexed| indexed.table == table)
}

fn has_many_ties(values: &[i64]) -> bool {
    4 * values.iter().collect::<HashSet<_>>().len() <= 3 * values.len()
}

/// One dimension in one row of its home, with its indices there.
struct Target<'d> {
    dimension: &'d Dimension,
    row: usize,
    indices: Vec<usize>,
    /// The most indices that the format and the lane allow.
    most: usize,
}

impl<'d> Target<'d> {
    fn any(edit: &mut Edit<'d>) -> Option<Self> {
        let dimension = edit.dimensions.get(edit.random.below(edit.dimensions.len()))?;
        let rows = Some(edit.input.row_count(dimension.home)).filter(|&rows| rows > 0)?;
        let row = edit.random.below(rows);
        Some(Self::at(edit, dimension, row))
    }

    fn at(edit: &Edit, dimension: &'d Dimension, row: usize) -> Self {
        let size = dimension.size(&edit.input, row);
        let room =
            (edit.lane.most_cells() as f64 / edit.input.cells(edit.format).max(1) as f64).max(1.0);
        // A count that is both sides of a grid makes the input grow with its square.
        let is_counted = |table| counts(dimension, table);
        let is_square =
            (dimension.tables.iter().map(|indexed| edit.format.tables[indexed.table].parent))
                .chain(dimension.texts.iter().map(|&text| edit.format.vars[text].table))
                .any(is_counted);
        let affordable = size.max(1) as f64 * if is_square { room.sqrt() } else { room };
        let most =
            dimension.sizes(edit.format).high.min(edit.most_count.min(affordable as usize) as i128)
                as usize;
        // A count of vertices may be far larger than the input, which then has no rows to edit.
        let indices = (0..size.min(2 * edit.lane.most_cells())).collect();
        Self { dimension, row, indices, most }
    }

    /// References follow the indices that they name, where those remain. Where indices repeat, a
    /// copy names either the first copy of another, or its own: that keeps a permutation one.
    fn apply(self, edit: &mut Edit) {
        let Self { dimension, row, indices, .. } = self;
        // In a lone list with many equal values, it is their being equal that counts.
        let has_ties = match dimension.references[..] {
            [(var, _)] => has_many_ties(edit.input.columns[var].integers()),
            _ => false,
        };
        dimension.rearrange(edit.format, &mut edit.input, row, &indices);
        if dimension.references.is_empty() {
            return;
        }
        let mut copies = vec![Vec::new(); indices.iter().max().map_or(0, |last| last + 1)];
        let mut note = |(to, &from): (usize, &usize)| {
            copies[from].push(to as i64);
            copies[from].len() - 1
        };
        let copy_numbers: Vec<usize> = indices.iter().enumerate().map(&mut note).collect();
        let names_own_copy = edit.random.one_in(4) == has_ties;
        for &(var, first) in &dimension.references {
            let table = edit.format.vars[var].table;
            let is_copied = counts(dimension, table);
            for (place, at) in dimension.rows_of(edit.format, &edit.input, table, row).enumerate() {
                let number = copy_numbers.get(place).filter(|_| names_own_copy && is_copied);
                let from = edit.input.columns[var].integers()[at].checked_sub(first);
                let to = from.and_then(|from| {
                    let copies = copies.get(usize::try_from(from).ok()?)?;
                    copies.get(*number.unwrap_or(&0)).or(copies.last())
                });
                to.inspect(|&to| edit.input.columns[var].set(at, Value::Integer(to + first)));
            }
        }
    }
}

pub(super) fn drop_some(edit: &mut Edit) -> Option<()> {
    let mut target = Target::any(edit).filter(|target| !target.indices.is_empty())?;
    let start = edit.random.below(target.indices.len());
    let count =
        if edit.random.one_in(4) { edit.random.below(target.indices.len() - start) } else { 0 };
    target.indices.drain(start..=start + count);
    target.apply(edit);
    Some(())
}

/// One more index: a copy of another, or a new one that the builder fills in.
pub(super) fn add(edit: &mut Edit) -> Option<()> {
    let mut target = Target::any(edit).filter(|target| target.indices.len() < target.most)?;
    let size = target.indices.len();
    let (from, anywhere) = (edit.random.below(size), edit.random.below(size + 1));
    match edit.random.below(3) {
        0 => target.indices.push(size),
        1 => target.indices.insert(from, from),
        _ => target.indices.insert(anywhere, from),
    }
    target.apply(edit);
    Some(())
}

/// The last row again, with a digit moved from its last number to the one before. Without their
/// spaces the two rows read the same, as `1 12` and `11 2` do.
pub(super) fn respace(edit: &mut Edit) -> Option<()> {
    let mut target = Target::any(edit).filter(|it| (1..it.most).contains(&it.indices.len()))?;
    let (format, table) = (edit.format, target.dimension.tables.first()?.table);
    let mut names = edit.changeable();
    names.retain(|&var| {
        format.vars[var].ty() == Type::Integer && format.within(format.vars[var].table, table)
    });
    let last_two = |edit: &Edit| {
        let (&var, others) = names.split_last()?;
        let row = edit.input.columns[var].len().checked_sub(1)?;
        let before = match format.vars[var].table == table {
            true => others.last().map(|&other| (other, edit.input.columns[other].len() - 1)),
            false => row.checked_sub(1).map(|before| (var, before)),
        };
        Some([before?, (var, row)])
    };
    let places = last_two(edit)?;
    let [a, b, c] = [(); 3].map(|()| edit.random.magnitude(1, 9));
    places.into_iter().zip([a, 10 * b + c]).for_each(|(place, value)| edit.set(place, value));
    target.indices.push(target.indices.len() - 1);
    target.apply(edit);
    let places = last_two(edit).unwrap_or(places);
    places.into_iter().zip([10 * a + b, c]).for_each(|(place, value)| edit.set(place, value));
    Some(())
}

/// Makes a graph several copies of itself, with no edge from one to another.
pub(super) fn copy_graph(edit: &mut Edit) -> Option<()> {
    let mut vertices = Target::any(edit).filter(|target| target.row == 0)?;
    let (format, ends) = (edit.format, &vertices.dimension.references);
    let has_ends = |edges: &&Dimension| {
        let is_its = |&&(var, _): &&(VarId, i64)| counts(edges, format.vars[var].table);
        edges.count != vertices.dimension.count
            && edges.home == vertices.dimension.home
            && ends.iter().filter(is_its).count() >= 2
    };
    let mut edges = Target::at(edit, edit.dimensions.iter().find(has_ends)?, 0);
    let [order, size] = [&vertices, &edges].map(|target| target.indices.len());
    let most = vertices.most.checked_div(order)?.min(edges.most.checked_div(size)?);
    let copies = wanted_size(edit, 1, Some(most).filter(|&most| most > 1)?);
    for (target, count) in [(&mut vertices, order), (&mut edges, size)] {
        target.indices = (0..count * copies).map(|at| at % count).collect();
        target.dimension.rearrange(format, &mut edit.input, 0, &target.indices);
    }
    for &(var, _) in ends {
        let table = format.vars[var].table;
        let is_of_edges = counts(edges.dimension, table);
        let rows = edges.dimension.rows_of(format, &edit.input, table, 0);
        for (at, row) in rows.enumerate().filter(|_| is_of_edges) {
            let end = edit.input.columns[var].integers()[row];
            let moved = end.saturating_add((at / size * order) as i64);
            edit.input.columns[var].set(row, Value::Integer(moved));
        }
    }
    Some(())
}

pub(super) fn reorder(edit: &mut Edit) -> Option<()> {
    let mut target = Target::any(edit).filter(|target| target.indices.len() > 1)?;
    let [one, other] = [(); 2].map(|()| edit.random.below(target.indices.len()));
    match edit.random.below(5) {
        0 => target.indices.reverse(),
        1 => target.indices.rotate_left(one),
        2 => edit.random.shuffle(&mut target.indices),
        _ => target.indices.swap(one, other),
    }
    target.apply(edit);
    Some(())
}

/// Reorders the rows of one table alone, so that it is no longer in step with its fellows.
pub(super) fn reorder_one(edit: &mut Edit) -> Option<()> {
    let format = edit.format;
    let is_long =
        |&table: &TableId| edit.input.row_count(table) > 1 && !format.tables[table].is_branch();
    let tables: Vec<TableId> = format.inner_tables().filter(is_long).collect();
    let table = *tables.get(edit.random.below(tables.len()))?;
    let (one, other, rotates) =
        (edit.random.word() as usize, edit.random.word() as usize, edit.random.one_in(3));
    edit.input.rearrange(format, table, |_, rows, chosen| {
        let (start, count) = (chosen.len(), rows.len());
        chosen.extend(rows);
        match count {
            0 => {}
            _ if rotates => chosen[start..].rotate_left(one % count),
            _ => chosen[start..].swap(one % count, other % count),
        }
    });
    Some(())
}

/// The same indices, up to twice over.
pub(super) fn repeat(edit: &mut Edit) -> Option<()> {
    let mut target = Target::any(edit)?;
    let size = Some(target.indices.len()).filter(|size| (1..target.most).contains(size))?;
    target.indices = stretched(size, target.most.min(2 * size), edit.random);
    target.apply(edit);
    Some(())
}

/// Makes some of the counts, and at least one, as large as the lane allows.
pub(super) fn stretch(edit: &mut Edit) -> Option<()> {
    let mut has_grown = false;
    for at in edit.random.permutation(edit.dimensions.len()) {
        let dimension = &edit.dimensions[at];
        if edit.input.row_count(dimension.home) == 0 || (has_grown && edit.random.one_in(3)) {
            continue;
        }
        let mut target = Target::at(edit, dimension, 0);
        let size = target.indices.len();
        if (1..target.most).contains(&size) {
            let wanted = wanted_size(edit, size, target.most);
            target.indices = stretched(size, wanted, edit.random);
            target.apply(edit);
            has_grown = true;
        }
    }
    has_grown.then_some(())
}

/// Makes every count that is long already as large as the lane allows, each row coming several
/// times in its place or the whole coming again.
pub(super) fn stretch_long(edit: &mut Edit) {
    let keeps_places = !edit.random.one_in(3);
    for dimension in edit.dimensions {
        if edit.input.row_count(dimension.home) == 0 {
            continue;
        }
        let mut target = Target::at(edit, dimension, 0);
        let (size, most) = (target.indices.len(), target.most);
        if (LONG..most).contains(&size) {
            let index = |at: usize| if keeps_places { at * size / most } else { at % size };
            target.indices = (0..most).map(index).collect();
            target.apply(edit);
        }
    }
}

/// The limit itself, or a whole number of copies, which keeps more of a pattern.
pub(super) fn wanted_size(edit: &mut Edit, size: usize, most: usize) -> usize {
    let is_full = edit.lane > Lane::Medium || edit.random.one_in(3);
    let wanted =
        if is_full { most } else { edit.random.magnitude(size as i128 + 1, most as i128) as usize };
    if edit.random.one_in(2) { wanted } else { (wanted - wanted % size).max(size + 1) }
}

/// `wanted` indices out of `size`, in a way that keeps what holds between neighbours, or in all.
pub(super) fn stretched(size: usize, wanted: usize, random: &mut Random) -> Vec<usize> {
    let (style, padded) = (random.below(6), random.below(size));
    let index = |at: usize| match style {
        0 | 1 | 5 => at * size / wanted,
        2 => at % size,
        3 if (at / size) % 2 == 1 => size - 1 - at % size,
        3 => at % size,
        _ => at.min(padded).max((at + size).saturating_sub(wanted)),
    };
    (0..wanted).map(index).collect()
}
