//! Makes an input larger in one step, keeping its pattern.

use super::context::Edit;
use super::indices::{Indices, counts};
use super::numbers::sum_of_some;
use super::repetition::{self, Repetition};
use super::text;
use crate::construct::Dimension;
use crate::format::{ROOT, TableId, VarId};
use crate::generate::analysis::{Series, case_table};
use crate::value::{Type, Value};

/// The same rows, up to twice over.
pub fn double(edit: &mut Edit) -> Option<()> {
    let target = Indices::any(edit)?;
    lengthen(edit, target, 1, |edit, size, most| {
        repetition::stretched(size, most.min(2 * size), edit.random)
    })
}

/// Makes some of the counts, and at least one, as large as the limits allow.
pub fn rows(edit: &mut Edit) -> Option<()> {
    let mut has_grown = false;
    for at in edit.random.permutation(edit.dimensions.len()) {
        let dimension = &edit.dimensions[at];
        if edit.input.row_count(dimension.home) > 0 && !(has_grown && edit.random.one_in(3)) {
            let grown = lengthen(edit, Indices::at(edit, dimension, 0), 1, |edit, size, most| {
                repetition::stretched(size, wanted_size(edit, size, most), edit.random)
            });
            has_grown |= grown.is_some();
        }
    }
    has_grown.then_some(())
}

/// Makes every count and text of at least `least` as large as the limits allow. The short parts
/// and the numbers stay as they are.
pub fn long_parts(edit: &mut Edit, least: usize) {
    let style = if edit.random.one_in(3) { Repetition::Cycle } else { Repetition::Each };
    for dimension in edit.dimensions {
        if edit.input.row_count(dimension.home) > 0 {
            let target = Indices::at(edit, dimension, 0);
            lengthen(edit, target, least, |_, size, most| style.indices(size, most));
        }
    }
    texts(edit, least);
}

/// If a count is at least `least` and has room, gives it the indices that `choose` makes from its
/// size and its limit.
fn lengthen(
    edit: &mut Edit,
    mut target: Indices,
    least: usize,
    choose: impl FnOnce(&mut Edit, usize, usize) -> Vec<usize>,
) -> Option<()> {
    let size = Some(target.indices.len()).filter(|size| (least..target.most).contains(size))?;
    target.indices = choose(edit, size, target.most);
    target.apply(edit);
    Some(())
}

/// Makes texts that stand alone, and have at least `least` letters, as long as the limits allow.
pub fn texts(edit: &mut Edit, least: usize) -> Option<()> {
    let is_counted =
        |var: VarId| edit.dimensions.iter().any(|counted| counted.texts.contains(&var));
    let names = edit.names(|id, var| {
        var.is_free_text() && edit.input.columns[id].len() == 1 && !is_counted(id)
    });
    let mut has_grown = false;
    for var in names {
        let text = text::read(edit, (var, 0));
        let most =
            edit.format.system.hull(var.slot()).high.min(edit.limits.most_count as i128) as usize;
        if (least..most).contains(&text.len()) && !(has_grown && edit.random.one_in(3)) {
            let wanted = wanted_size(edit, text.len(), most);
            let indices = repetition::stretched(text.len(), wanted, edit.random);
            text::write(edit, (var, 0), indices.into_iter().map(|at| text[at]).collect());
            has_grown = true;
        }
    }
    has_grown.then_some(())
}

/// Makes a graph several copies of itself, with no edge from one to another.
pub fn graph(edit: &mut Edit) -> Option<()> {
    let mut vertices = Indices::any(edit).filter(|target| target.row == 0)?;
    let (format, ends) = (edit.format, &vertices.dimension.references);
    let has_ends = |edges: &&Dimension| {
        let is_its = |&&(var, _): &&(VarId, i64)| counts(edges, format.vars[var].table);
        edges.count != vertices.dimension.count
            && edges.home == vertices.dimension.home
            && ends.iter().filter(is_its).count() >= 2
    };
    let mut edges = Indices::at(edit, edit.dimensions.iter().find(has_ends)?, 0);
    let [order, size] = [&vertices, &edges].map(|target| target.indices.len());
    let most = vertices.most.checked_div(order)?.min(edges.most.checked_div(size)?);
    let copies = wanted_size(edit, 1, Some(most).filter(|&most| most > 1)?);
    for (target, count) in [(&mut vertices, order), (&mut edges, size)] {
        target.indices = Repetition::Cycle.indices(count, count * copies);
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

/// Makes the single numbers of a case larger together, as lengths, areas and volumes grow: by one
/// factor, its square or its cube. What holds between them then tends to hold still.
pub fn in_proportion(edit: &mut Edit) -> Option<()> {
    let series = Series::of(edit.format);
    // Cases often share a limit, and one alone can have all of it.
    if let Some(series) = series.filter(|_| !edit.random.one_in(4)) {
        let rows = Some(edit.input.row_count(series.table)).filter(|&rows| rows > 0)?;
        let row = edit.random.below(rows);
        edit.input = series.join(edit.format, [(&edit.input, row..row + 1)]);
    }
    let names = single_numbers(edit, series.map(|series| series.table));
    let most = names.iter().map(|&var| room(edit, var)).filter(|&room| room > 1).min()?;
    let factor = if edit.random.one_in(3) { edit.random.magnitude(2, most) } else { most };
    (names.len() > 1).then(|| names.iter().for_each(|&var| scale_by_power(edit, var, factor)))
}

/// The same for an input whose rows have just become `factor` times as many.
pub fn totals(edit: &mut Edit, factor: i128) -> Option<()> {
    let mut names = single_numbers(edit, case_table(edit.format));
    names.retain(|&var| factor > 1 && room(edit, var) >= factor);
    (!names.is_empty()).then(|| names.iter().for_each(|&var| scale_by_power(edit, var, factor)))
}

/// Makes a budget or a target what some of the rows come to. Growing in proportion only comes near.
pub fn exact_total(edit: &mut Edit) -> Option<()> {
    let names = single_numbers(edit, case_table(edit.format));
    let (var, total) = (edit.one_of(&names)?, sum_of_some(edit)? + edit.off_by_one());
    edit.range(var).contains(total).then(|| edit.set((var, 0), total))
}

/// The integers that a test case has one of, other than counts and places in its rows. `cases` is
/// their table, if there are several.
fn single_numbers(edit: &Edit, cases: Option<TableId>) -> Vec<VarId> {
    let (format, mut names) = (edit.format, edit.changeable());
    let home = cases.unwrap_or(ROOT);
    names.retain(|&id| {
        let (var, role) = (&format.vars[id], format.roles[id]);
        var.table == home && var.ty() == Type::Integer && !(role.is_size || role.is_position)
    });
    names
}

/// By how much a name's values can be multiplied. Their sum counts, since cases often share a limit.
fn room(edit: &Edit, var: VarId) -> i128 {
    let sum: i128 = edit.input.columns[var].integers().iter().map(|&it| i128::from(it).abs()).sum();
    edit.allowed(var).abs().high / sum.max(1)
}

/// A name that another bounds is a length, as that one is. A total is most often a product of two.
fn scale_by_power(edit: &mut Edit, var: VarId, factor: i128) {
    let most = room(edit, var).max(1).ilog(factor);
    let is_length = edit.format.roles[var].bounded_by.is_some();
    let power = if is_length { 1 } else { *edit.random.pick(&[1, 2, 2, 2, 3]) };
    for row in 0..edit.input.columns[var].len() {
        edit.set((var, row), edit.get((var, row)) * factor.pow(power.min(most)));
    }
}

/// The limit itself, or a whole number of copies, which keeps more of a pattern.
fn wanted_size(edit: &mut Edit, size: usize, most: usize) -> usize {
    let is_full = edit.limits.is_filled || edit.random.one_in(3);
    let wanted =
        if is_full { most } else { edit.random.magnitude(size as i128 + 1, most as i128) as usize };
    if edit.random.one_in(2) { wanted } else { (wanted - wanted % size).max(size + 1) }
}
