//! Mutators of one number or two.

use super::context::Edit;
use crate::value::Side;

pub fn nudge(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let (value, range) = (edit.get(place), edit.range(place.0));
    let size = match edit.random.below(6) {
        0 => edit.random.magnitude(1, value.abs().max(2)),
        1 => 2,
        _ => 1,
    };
    let goes_down = value >= range.high || (value > range.low && edit.random.one_in(2));
    edit.set(place, if goes_down { value - size } else { value + size });
    Some(())
}

/// Keeps the sum of two values, or their difference.
pub fn nudge_two(edit: &mut Edit) -> Option<()> {
    let (first, second) = (edit.place()?, edit.place()?);
    let step = edit.random.magnitude(1, edit.get(first).abs().max(2)) * edit.random.pick(&[1, -1]);
    let other_step = step * edit.random.pick(&[1, -1]);
    edit.set(first, edit.get(first) + step);
    edit.set(second, edit.get(second) + other_step);
    Some(())
}

pub fn redraw(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let value = edit.draw(edit.range(place.0));
    edit.set(place, value);
    Some(())
}

pub fn copy(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let value = edit.other_number(place) + edit.off_by_one();
    edit.set(place, value);
    Some(())
}

pub fn swap(edit: &mut Edit) -> Option<()> {
    let first = edit.place()?;
    let second = match edit.input.columns[first.0].len() > 1 && !edit.random.one_in(4) {
        true => (first.0, edit.row(first.0)),
        false => edit.place()?,
    };
    let (one, other) = (edit.get(first), edit.get(second));
    edit.set(first, other);
    edit.set(second, one);
    Some(())
}

/// Makes a value follow from others, as a sum, a multiple or a distance does.
pub fn combine(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let [a, b, c] = [(); 3].map(|()| edit.other_number(place));
    let (own, range) = (edit.get(place), edit.range(place.0));
    let value = match edit.random.below(13) {
        0 => a + b,
        1 => (a - b).abs(),
        2 => a + b - c,
        3 => a.checked_mul(b)?,
        4 => a * edit.random.between(2, 4),
        5 => a.checked_div(if edit.random.one_in(2) { 2 } else { b })?,
        6 => own - own.checked_rem(a)?,
        7 => a.checked_mul(edit.random.magnitude(1, range.high.checked_div(a)?.max(1)))?,
        8 if range.low < 0 => -a,
        8 => a ^ b,
        9 => {
            let most = range.high.checked_div(a)?.checked_ilog(b)?;
            a * b.pow(edit.random.between(most.min(2).into(), most.into()) as u32)
        }
        _ => sum_of_some(edit)?,
    };
    let value = value.checked_add(edit.off_by_one()).filter(|&value| range.contains(value))?;
    edit.set(place, value);
    Some(())
}

/// The sum of a run of one name's values, or of a subset of it.
pub(super) fn sum_of_some(edit: &mut Edit) -> Option<i128> {
    let ((var, mut rows), takes_all) = (edit.run()?, !edit.random.one_in(3));
    rows.try_fold(0i128, |sum, row| match takes_all || edit.random.one_in(2) {
        true => sum.checked_add(edit.get((var, row))),
        false => Some(sum),
    })
}

pub fn to_end(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let end = edit.range(place.0).end(*edit.random.pick(&Side::BOTH));
    (end != edit.get(place)).then(|| edit.set(place, end))
}

pub fn near_end(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let (range, gap) = (edit.range(place.0), *edit.random.pick(&[0, 0, 0, 1, 1, 2]));
    let value = *edit.random.pick(&[range.low + gap, range.high - gap, range.high - gap, gap]);
    edit.set(place, value);
    Some(())
}

/// A constant of a program's source: itself, a neighbour, a multiple, or what makes a sum come to it.
pub fn from_source(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let range = edit.range(place.0);
    let unit = 10i128.pow(edit.format.vars[place.0].decimals());
    let scaled = edit.dictionary.numbers.iter().map(|number| number * unit);
    let fitting: Vec<i128> = scaled.filter(|&number| number / 2 <= range.abs().high).collect();
    let constant = *fitting.get(edit.random.below(fitting.len()))?;
    let value = match edit.random.below(8) {
        0 | 1 => constant * edit.random.magnitude(1, (range.high / constant).max(1)),
        2 => constant - edit.other_number(place),
        3 if range.low < 0 => -constant,
        3 => edit.other_number(place) + constant,
        _ => constant,
    };
    let value = value + edit.off_by_one();
    edit.set(place, value);
    Some(())
}

/// At or beside a power, a square, a product or a number with a pattern of digits.
pub fn to_round(edit: &mut Edit) -> Option<()> {
    let place = edit.place()?;
    let range = edit.range(place.0);
    let most = range.abs().high.clamp(2, i64::MAX.into());
    let near = if edit.random.one_in(2) { most } else { edit.random.magnitude(2, most) };
    let root = edit.random.between(near.isqrt() / 2, near.isqrt()).max(1);
    let power = |base: i128| base.pow(near.ilog(base));
    let size = match edit.random.below(10) {
        0 | 1 => power(2),
        2 => power(10),
        3 => power(10) * edit.random.between(1, near / power(10)),
        4 if edit.random.one_in(2) => power(*edit.random.pick(&[3, 3, 5, 6, 7])),
        4 => power(edit.random.magnitude(3, root.max(3))),
        5 | 6 => root * root,
        7 => root * (root + 1) / edit.random.between(1, 2),
        8 => (power(10) - 1) / 9 * edit.random.between(1, 9),
        _ => smooth_number(edit, near),
    };
    let size = size + edit.random.pick(&[0, 0, -1, -1, 1]);
    let is_negative = range.low < 0 && edit.random.one_in(2);
    edit.set(place, if is_negative { -size } else { size });
    Some(())
}

/// A product of a few small primes, up to `most`.
fn smooth_number(edit: &mut Edit, most: i128) -> i128 {
    let primes = [(); 3].map(|()| *edit.random.pick(&[2, 2, 3, 3, 5, 7, 11, 13]));
    let grown =
        |product: &i128| Some(product * edit.random.pick(&primes)).filter(|&next| next <= most);
    std::iter::successors(Some(1), grown).last().unwrap_or(1)
}

/// Puts the answer into the input: a budget or a target that is met exactly is a boundary case.
pub fn from_answer(edit: &mut Edit) -> Option<()> {
    let (answer, place) = (edit.answer?, edit.place()?);
    let value = answer + edit.off_by_one();
    edit.range(place.0).contains(value).then(|| edit.set(place, value))
}
