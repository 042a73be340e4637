//! Moves numbers, and words from a list, toward the simplest that is legal.

use std::collections::BTreeMap;

use super::shrinker::{Changed, Halt, Shrinker};
use crate::format::{Format, Kind, VarId};
use crate::input::Input;
use crate::value::{Number, Operator};

/// One value: its name and its row.
pub(super) type Place = (VarId, usize);

/// How many values are tried in turn where the format has gaps, as `N % 7 == 0` has.
const GAP: i128 = 16;

fn numeric_vars(format: &Format) -> Vec<VarId> {
    format.read_vars().filter(|(_, var)| !var.is_free_text()).map(|(id, _)| id).collect()
}

/// Leaves out the counts, which are lowered by deleting rows, since that chooses the rows too.
pub(super) fn value_vars(format: &Format) -> Vec<VarId> {
    numeric_vars(format).into_iter().filter(|&var| !format.roles[var].counts_rows).collect()
}

fn set(format: &Format, input: &mut Input, (var, row): Place, measure: i128) {
    if row < input.columns[var].len() {
        input.columns[var].set(row, format.vars[var].value_of(measure));
    }
}

impl Shrinker<'_> {
    pub fn places(&self, vars: &[VarId]) -> Vec<Place> {
        vars.iter()
            .flat_map(|&var| (0..self.best.columns[var].len()).map(move |row| (var, row)))
            .collect()
    }

    pub fn simplest(&self, var: VarId) -> i128 {
        self.format.system.hull(var.slot()).nearest(0)
    }

    /// The measure at a place, unless an earlier edit has removed its row.
    pub fn at(&self, (var, row): Place) -> Option<i128> {
        let column = &self.best.columns[var];
        (row < column.len()).then(|| self.format.vars[var].measure(&column.get(row)))
    }

    /// The places that still exist, with their measures.
    pub fn values(&self, places: &[Place]) -> Vec<(Place, i128)> {
        places.iter().filter_map(|&place| Some((place, self.at(place)?))).collect()
    }

    pub fn assign(&mut self, values: impl IntoIterator<Item = (Place, i128)>) -> Changed {
        let format = self.format;
        self.edit(|input| {
            values.into_iter().for_each(|(place, measure)| set(format, input, place, measure))
        })
    }
}

/// Sets whole stretches of a column to the simplest value, after trying its ranks.
pub(super) fn simplify_stretches(shrinker: &mut Shrinker) -> Changed {
    let (vars, mut changed) = (value_vars(shrinker.format), false);
    for &var in &vars {
        let simplest = shrinker.simplest(var);
        changed |= shrinker.sweep(
            |this| this.best.columns[var].len(),
            |this, rows| {
                let is_simple = rows.clone().all(|row| this.at((var, row)) == Some(simplest));
                Ok(!is_simple
                    && (this.assign(rows.clone().map(|row| ((var, row), simplest)))?
                        || (rows.start == 0 && compress(this, &[var])?)))
            },
        )?;
    }
    Ok(changed | compress(shrinker, &vars)?)
}

fn number_vars(format: &Format, vars: &[VarId]) -> Vec<VarId> {
    vars.iter().copied().filter(|&var| !matches!(format.vars[var].kind, Kind::Words(_))).collect()
}

/// Replaces values by their ranks, which keeps every order and equality among them.
fn compress(shrinker: &mut Shrinker, vars: &[VarId]) -> Changed {
    let (format, vars) = (shrinker.format, number_vars(shrinker.format, vars));
    let values = shrinker.values(&shrinker.places(&vars));
    let mut ranks: Vec<i128> = values.iter().map(|&(_, value)| value).collect();
    ranks.sort_unstable();
    ranks.dedup();
    let Some(base) = vars.iter().map(|&var| shrinker.simplest(var)).max() else { return Ok(false) };
    let rank = |value: i128| ranks.partition_point(|&other| other < value) as i128;
    let one = |(var, _): Place| 10i128.pow(format.vars[var].decimals());
    // First without signs; then with the negative values staying negative.
    for shift in [0, rank(base)] {
        if shrinker.assign(
            values.iter().map(|&(place, value)| (place, base + (rank(value) - shift) * one(place))),
        )? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Lowers equal values as one, and whole columns by the same amount.
pub(super) fn lower_together(shrinker: &mut Shrinker) -> Changed {
    let vars = value_vars(shrinker.format);
    let mut equal: BTreeMap<i128, Vec<Place>> = BTreeMap::new();
    for (place, value) in shrinker.values(&shrinker.places(&vars)) {
        equal.entry(value).or_default().push(place);
    }
    let columns = vars.iter().map(|&var| shrinker.places(&[var])).chain([shrinker.places(&vars)]);
    let groups: Vec<Vec<Place>> = equal
        .into_values()
        .filter(|group| group.len() > 1)
        .take(shrinker.patience)
        .chain(columns)
        .collect();
    groups
        .iter()
        .filter(|group| group.len() > 1)
        .try_fold(false, |changed, group| Ok(changed | lower(shrinker, group)?))
}

/// Divides all the values, and then each column, by one number. That keeps their proportions, and
/// the shape of a set of points.
pub(super) fn scale_down(shrinker: &mut Shrinker) -> Changed {
    let format = shrinker.format;
    let mut vars = number_vars(format, &value_vars(format));
    vars.retain(|&var| !format.roles[var].is_position && !format.roles[var].is_size);
    let columns = vars.iter().map(|&var| vec![var]).filter(|_| vars.len() > 1);
    let groups: Vec<Vec<Place>> =
        [vars.clone()].into_iter().chain(columns).map(|vars| shrinker.places(&vars)).collect();
    groups
        .iter()
        .filter(|group| group.len() > 1)
        .try_fold(false, |changed, group| Ok(changed | scale(shrinker, group)?))
}

/// Divides the values by their common factor, and then by ever smaller powers of two.
pub(super) fn scale(shrinker: &mut Shrinker, group: &[Place]) -> Changed {
    let divide = |shrinker: &mut Shrinker, divisor: i128| {
        let values = shrinker.values(group);
        Ok(divisor > 1
            && values.iter().any(|(_, value)| value.abs() >= divisor)
            && shrinker
                .assign(values.into_iter().map(|(place, value)| (place, value / divisor)))?)
    };
    let values = shrinker.values(group).into_iter().map(|(_, value)| Number::from(value));
    let common =
        values.reduce(|a, b| a.apply(Operator::Gcd, b).unwrap_or(a)).map_or(0, Number::floor);
    let mut changed = divide(shrinker, common)?;
    for bits in [32, 16, 8, 4, 2, 1] {
        changed |= divide(shrinker, 1 << bits)?;
    }
    Ok(changed)
}

pub(super) fn lower_singly(shrinker: &mut Shrinker) -> Changed {
    let (mut changed, mut failures) = (false, 0);
    for place in shrinker.places(&numeric_vars(shrinker.format)) {
        if shrinker.at(place).is_some_and(|value| value != shrinker.simplest(place.0))
            && failures < shrinker.patience
        {
            let lowered = lower(shrinker, &[place])?;
            (changed, failures) = (changed | lowered, if lowered { 0 } else { failures + 1 });
        }
    }
    Ok(changed)
}

/// Moves the values by the same amount, until the one nearest its simplest can go no further.
pub(super) fn lower(shrinker: &mut Shrinker, group: &[Place]) -> Changed {
    let (format, values) = (shrinker.format, shrinker.values(group));
    let offsets = values.iter().map(|&(place, value)| value - shrinker.simplest(place.0));
    let Some(offset) =
        offsets.min_by_key(|offset| offset.abs()).filter(|_| values.len() == group.len())
    else {
        return Ok(false);
    };
    // Tries the least legal distance from the simplest value in `from..below`.
    let try_from =
        |this: &mut Shrinker, from: i128, below: i128, step: i128| -> Result<Option<i128>, Halt> {
            for distance in
                (0..GAP).map(|k| from + k * step).take_while(|&distance| distance < below)
            {
                let (mut edited, shift) = (this.best.clone(), offset.signum() * distance - offset);
                values
                    .iter()
                    .for_each(|&(place, value)| set(format, &mut edited, place, value + shift));
                let candidates = this.candidates(edited)?;
                if !candidates.is_empty() {
                    return Ok(this.judge(candidates)?.then_some(distance));
                }
            }
            Ok(None)
        };
    let mut high = offset.abs();
    // Whole numbers first, then one decimal more at a time.
    for decimals in (0..=format.vars[group[0].0].decimals()).rev() {
        let step = 10i128.pow(decimals);
        let (mut low, mut top) = (0, (high + step - 1) / step);
        for round in 0.. {
            let bits = |value: i128| 128 - value.leading_zeros();
            let middle = match round {
                _ if low >= top => break,
                0 | 1 => low,
                // If the failure goes away one step lower, a binary search would most likely find nothing.
                2 if !shrinker.is_thorough() || top < 8 => top - 1,
                _ if bits(top) > bits(low) + 1 => 1 << ((bits(top) + bits(low)) / 2 - 1),
                _ => low + (top - low) / 2,
            };
            match try_from(
                shrinker,
                middle.max(low) * step,
                top.saturating_mul(step).min(high),
                step,
            )? {
                Some(distance) => (high, top) = (distance, distance / step),
                None => low = middle.max(low) + 1,
            }
        }
    }
    let negated = shrinker.values(group).into_iter().map(|(place, value)| (place, -value));
    let flipped = offset < 0 && shrinker.assign(negated)?;
    Ok(high < offset.abs() || flipped)
}
