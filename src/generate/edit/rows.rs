//! Mutators that drop, add and reorder all that one count counts.

use super::context::Edit;
use super::indices::Indices;
use crate::format::TableId;
use crate::value::Type;

pub fn drop_some(edit: &mut Edit) -> Option<()> {
    let mut target = Indices::any(edit).filter(|target| !target.indices.is_empty())?;
    let start = edit.random.below(target.indices.len());
    let count =
        if edit.random.one_in(4) { edit.random.below(target.indices.len() - start) } else { 0 };
    target.indices.drain(start..=start + count);
    target.apply(edit);
    Some(())
}

/// One more index: a copy of another, or a new one that the builder fills in.
pub fn add(edit: &mut Edit) -> Option<()> {
    let mut target = Indices::any(edit).filter(|target| target.indices.len() < target.most)?;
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
pub fn respace(edit: &mut Edit) -> Option<()> {
    let mut target = Indices::any(edit).filter(|it| (1..it.most).contains(&it.indices.len()))?;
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

pub fn reorder(edit: &mut Edit) -> Option<()> {
    let mut target = Indices::any(edit).filter(|target| target.indices.len() > 1)?;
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
pub fn reorder_one(edit: &mut Edit) -> Option<()> {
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
