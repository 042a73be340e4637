//! Mutators of many numbers at once.

use super::context::Edit;
use super::rows;
use crate::format::VarId;
use crate::value::{Interval, Side, Type};

/// The quantities to move together: one name, those of its table, or all.
fn quantities(edit: &mut Edit) -> Option<Vec<VarId>> {
    let (format, mut names) = (edit.format, edit.changeable());
    names.retain(|&var| {
        let role = format.roles[var];
        format.vars[var].ty() != Type::Text && !(role.is_size || role.is_position || role.is_parent)
    });
    let one = edit.one_of(&names)?;
    match edit.random.below(4) {
        0 => names = vec![one],
        1 => names.retain(|&var| format.vars[var].table == format.vars[one].table),
        _ => {}
    }
    Some(names)
}

/// The least and the greatest of a name's values.
fn span(edit: &Edit, var: VarId) -> Interval {
    let points =
        (0..edit.input.columns[var].len()).map(|row| Interval::point(edit.get((var, row))));
    points.reduce(Interval::join).unwrap_or(Interval::point(0))
}

fn change_all(edit: &mut Edit, names: &[VarId], change: impl Fn(i128) -> i128) {
    for &var in names {
        for row in 0..edit.input.columns[var].len() {
            edit.set((var, row), change(edit.get((var, row))));
        }
    }
}

/// Keeps every difference, and moves a little or as far as the limits let it.
pub fn shift(edit: &mut Edit) -> Option<()> {
    let names = quantities(edit)?;
    let room = |&var: &VarId| {
        let (range, span) = (edit.format.system.hull(var.slot()), span(edit, var));
        Interval::new(range.low - span.low, range.high - span.high)
    };
    let room = names.iter().map(room).fold(Interval::I64, Interval::meet);
    let room = edit.limits.window.map_or(room, |_| room.meet(Interval::new(-5, 5)));
    let step = match edit.random.below(5) {
        _ if room.is_empty() => return None,
        0 => room.low,
        1 => room.high,
        2 => edit.draw(room),
        _ => *edit.random.pick(&[1, -1]),
    };
    (step != 0).then(|| change_all(edit, &names, |value| value + step))
}

/// Keeps every ratio, and so every tie, among larger numbers.
pub fn scale(edit: &mut Edit) -> Option<()> {
    let names = quantities(edit)?;
    let room = |&var: &VarId| edit.range(var).abs().high / span(edit, var).abs().high.max(1);
    let most = names.iter().map(room).min()?;
    match edit.random.below(4) {
        _ if most < 2 => {
            let divisor = edit.random.magnitude(2, 1000);
            change_all(edit, &names, |value| value / divisor);
        }
        choice => {
            let factor = match choice {
                0 => edit.random.magnitude(2, most),
                1 => edit.random.between(most / 2 + 1, most),
                _ => most,
            };
            change_all(edit, &names, |value| value.saturating_mul(factor));
        }
    }
    Some(())
}

pub fn to_end(edit: &mut Edit) -> Option<()> {
    let (var, rows) = edit.run()?;
    let end = edit.range(var).end(*edit.random.pick(&Side::BOTH));
    rows.for_each(|row| edit.set((var, row), end));
    Some(())
}

/// One value throughout, or a few in turn or at random.
pub fn fill(edit: &mut Edit) -> Option<()> {
    let (var, rows) = edit.run()?;
    let range = edit.range(var);
    let values: Vec<i128> = (0..*edit.random.pick(&[1, 1, 1, 2, 2, 3]))
        .map(|_| match edit.random.below(5) {
            0 => range.low,
            1 | 2 => range.high,
            3 => edit.draw(range),
            _ => edit.other_number((var, rows.start)),
        })
        .collect();
    let takes_turns = edit.random.one_in(2);
    for row in rows {
        let value =
            if takes_turns { values[row % values.len()] } else { *edit.random.pick(&values) };
        edit.set((var, row), value);
    }
    Some(())
}

/// Each value of a range once, or a progression.
pub fn fill_range(edit: &mut Edit) -> Option<()> {
    let (var, rows) = edit.run()?;
    let (range, count) = (edit.range(var), rows.len() as i128);
    let widest = ((range.size() - 1) / (count - 1).max(1)).max(1);
    let step = match edit.random.below(6) {
        0 => widest,
        1 => edit.random.magnitude(1, widest),
        _ => 1,
    };
    let last_start = (range.high - step * (count - 1)).max(range.low);
    let start =
        *edit.random.pick(&[range.low, range.low, range.nearest(1).min(last_start), last_start]);
    let doubles = count < 64 && edit.random.one_in(8);
    let value = |at: i128| match doubles {
        true => 1 << at,
        false => range.low + (start - range.low + step * at) % range.size(),
    };
    let mut values: Vec<i128> = (0..count).map(value).collect();
    match edit.random.below(4) {
        0 => values.reverse(),
        1 => edit.random.shuffle(&mut values),
        _ => {}
    }
    rows.zip(values).for_each(|(row, value)| edit.set((var, row), value));
    Some(())
}

pub fn sort(edit: &mut Edit) -> Option<()> {
    let (var, rows) = edit.run()?;
    let mut values: Vec<i128> = rows.clone().map(|row| edit.get((var, row))).collect();
    let choice = edit.random.below(5);
    match choice {
        0 => edit.random.shuffle(&mut values),
        1 => {}
        _ => values.sort_unstable(),
    }
    if choice == 1 || choice == 2 {
        values.reverse();
    }
    rows.zip(values).for_each(|(row, value)| edit.set((var, row), value));
    Some(())
}

/// Makes one name's values those of another: in order, backward or shuffled, and perhaps moved.
pub fn follow_another(edit: &mut Edit) -> Option<()> {
    let ((var, rows), (source, _)) = (edit.run()?, edit.run()?);
    let count = edit.input.columns[source].len();
    let mut values: Vec<i128> = (0..count).map(|row| edit.get((source, row))).collect();
    match edit.random.below(5) {
        0 => edit.random.shuffle(&mut values),
        1 => values.rotate_left(edit.random.below(count)),
        // Against itself backward, the first half of a name makes a palindrome.
        choice if choice == 2 || source == var => {
            (0..count / 2).for_each(|at| values[count - 1 - at] = values[at]);
        }
        _ => {}
    }
    let step = edit.off_by_one();
    rows.for_each(|row| edit.set((var, row), values[row % count] + step));
    // In a grid, this moves whole rows and columns.
    for _ in 0..edit.random.below(2) * edit.random.below(6) {
        rows::reorder_one(edit);
    }
    Some(())
}

/// Makes one name nearly a multiple of its neighbour in each row. With all ratios about equal, a
/// greedy order by them says nothing.
pub fn correlate(edit: &mut Edit) -> Option<()> {
    let ((var, _), (source, _)) = (edit.run()?, edit.run()?);
    let vars = &edit.format.vars;
    let rows = Some(edit.input.columns[var].len())
        .filter(|&rows| rows == edit.input.columns[source].len() && var != source)
        .filter(|_| vars[var].ty() != Type::Text && vars[source].ty() != Type::Text)?;
    let most = edit.range(var).high / (2 * span(edit, source).abs().high).max(1);
    let factor = edit.random.magnitude(1, most.max(1));
    let noise = edit.random.magnitude(0, factor);
    for row in 0..rows {
        let value = edit.get((source, row)) * factor + edit.random.between(0, noise);
        edit.set((var, row), value);
    }
    Some(())
}

/// New values for one name, all from one stretch of its range.
pub fn redraw_each(edit: &mut Edit) -> Option<()> {
    let (var, rows) = edit.run()?;
    let range = edit.range(var);
    let [one, other] = [(); 2].map(|()| edit.draw(range));
    for row in rows {
        let value = edit.random.between(one.min(other), one.max(other));
        edit.set((var, row), value);
    }
    Some(())
}
