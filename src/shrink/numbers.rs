//! Moves numbers, and words from a list, toward the simplest that is legal.

use std::collections::BTreeMap;

use super::{Predicate, Shrinker, Step};
use crate::format::{Format, Kind, VarId};
use crate::input::{Input, Value};

/// One value: its name and its row.
type Place = (VarId, usize);

/// Passes that try every pair of values wait until there are this few.
const FEW: usize = 12;
/// How many values are tried in turn where the format has gaps, as `N % 7 == 0` has.
const GAP: i128 = 16;

fn measure(format: &Format, input: &Input, (var, row): Place) -> i128 {
    input.columns[var].get(row).measure(&format.vars[var])
}

fn set(format: &Format, input: &mut Input, (var, row): Place, measure: i128) {
    if row < input.columns[var].len() {
        input.columns[var].set(row, Value::measuring(&format.vars[var], measure));
    }
}

impl<P: Predicate> Shrinker<'_, P> {
    fn numeric_vars(&self) -> Vec<VarId> {
        self.format.read_vars().filter(|(_, var)| !var.is_free_text()).map(|(id, _)| id).collect()
    }

    /// A count that rows depend on is lowered by deleting rows, which chooses the rows too.
    fn is_count(&self, var: VarId) -> bool {
        (1..self.format.tables.len())
            .any(|table| self.format.affine_length(table).is_some_and(|(_, count, _)| count == var))
    }

    fn value_vars(&self) -> Vec<VarId> {
        self.numeric_vars().into_iter().filter(|&var| !self.is_count(var)).collect()
    }

    fn places(&self, vars: &[VarId]) -> Vec<Place> {
        vars.iter()
            .flat_map(|&var| (0..self.best.columns[var].len()).map(move |row| (var, row)))
            .collect()
    }

    fn simplest(&self, var: VarId) -> i128 {
        self.format.system.hull(var).nearest(0)
    }

    /// The measure at a place, unless an earlier edit has removed its row.
    fn at(&self, place: Place) -> Option<i128> {
        (place.1 < self.best.columns[place.0].len())
            .then(|| measure(self.format, &self.best, place))
    }

    fn assign(&mut self, values: impl IntoIterator<Item = (Place, i128)>) -> Step {
        let format = self.format;
        self.edit(|input| {
            values.into_iter().for_each(|(place, measure)| set(format, input, place, measure))
        })
    }

    /// Sets whole stretches of a column to the simplest value, after trying its ranks.
    pub(super) fn simplify_blocks(&mut self) -> Step {
        let mut changed = false;
        let vars = self.value_vars();
        for &var in &vars {
            let simplest = self.simplest(var);
            changed |= self.sweep(
                |this| this.best.columns[var].len(),
                |this, rows| {
                    let is_simple = rows.clone().all(|row| this.at((var, row)) == Some(simplest));
                    Ok(!is_simple
                        && (this.assign(rows.clone().map(|row| ((var, row), simplest)))?
                            || (rows.start == 0 && this.compress(&[var])?)))
                },
            )?;
        }
        Ok(changed | self.compress(&vars)?)
    }

    /// Replaces values by their ranks, which keeps every order and equality among them.
    fn compress(&mut self, vars: &[VarId]) -> Step {
        let is_number = |var: &VarId| !matches!(self.format.vars[*var].kind, Kind::Words(_));
        let vars: Vec<VarId> = vars.iter().copied().filter(is_number).collect();
        let values: Vec<(Place, i128)> = self
            .places(&vars)
            .into_iter()
            .filter_map(|place| Some((place, self.at(place)?)))
            .collect();
        let mut ranks: Vec<i128> = values.iter().map(|&(_, value)| value).collect();
        ranks.sort_unstable();
        ranks.dedup();
        let Some(base) = vars.iter().map(|&var| self.simplest(var)).max() else { return Ok(false) };
        let rank = |value: i128| ranks.partition_point(|&other| other < value) as i128;
        let one = |(var, _): Place| 10i128.pow(self.format.vars[var].decimals());
        // First without signs; then with the negative values staying negative.
        for shift in [0, rank(base)] {
            let ranked: Vec<(Place, i128)> = values
                .iter()
                .map(|&(place, value)| (place, base + (rank(value) - shift) * one(place)))
                .collect();
            if self.assign(ranked)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lowers equal values as one, and whole columns by the same amount.
    pub(super) fn lower_together(&mut self) -> Step {
        let vars = self.value_vars();
        let mut equal: BTreeMap<i128, Vec<Place>> = BTreeMap::new();
        for place in self.places(&vars) {
            equal.entry(measure(self.format, &self.best, place)).or_default().push(place);
        }
        let columns = vars.iter().map(|&var| self.places(&[var])).chain([self.places(&vars)]);
        let groups: Vec<Vec<Place>> = equal
            .into_values()
            .filter(|group| group.len() > 1)
            .take(self.patience)
            .chain(columns)
            .collect();
        groups
            .iter()
            .filter(|group| group.len() > 1)
            .try_fold(false, |changed, group| Ok(changed | self.lower(group)?))
    }

    pub(super) fn lower_singly(&mut self) -> Step {
        let (mut changed, mut failures) = (false, 0);
        for place in self.places(&self.numeric_vars()) {
            if self.at(place).is_some_and(|value| value != self.simplest(place.0))
                && failures < self.patience
            {
                let lowered = self.lower(&[place])?;
                (changed, failures) = (changed | lowered, if lowered { 0 } else { failures + 1 });
            }
        }
        Ok(changed)
    }

    /// Moves the values by the same amount, until the one nearest its simplest can go no further.
    fn lower(&mut self, group: &[Place]) -> Step {
        let Some(values) = group.iter().map(|&place| self.at(place)).collect::<Option<Vec<i128>>>()
        else {
            return Ok(false);
        };
        let offsets =
            group.iter().zip(&values).map(|(place, value)| value - self.simplest(place.0));
        let offset = offsets.min_by_key(|offset| offset.abs()).unwrap_or(0);
        let format = self.format;
        // Tries the least legal distance from the simplest value in `from..below`.
        let try_from = |this: &mut Self, from: i128, below: i128, step: i128| {
            for distance in
                (0..GAP).map(|k| from + k * step).take_while(|&distance| distance < below)
            {
                let mut edited = this.best.clone();
                let shift = offset.signum() * distance - offset;
                group
                    .iter()
                    .zip(&values)
                    .for_each(|(&place, value)| set(format, &mut edited, place, value + shift));
                if let Some(candidate) = this.candidate(&edited)? {
                    return Ok(this.judge(candidate)?.then_some(distance));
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
                    // If one less does not fail, a search would most likely find nothing.
                    2 if self.patience < usize::MAX || top < 8 => top - 1,
                    _ if bits(top) > bits(low) + 1 => 1 << ((bits(top) + bits(low)) / 2 - 1),
                    _ => low + (top - low) / 2,
                };
                match try_from(
                    self,
                    middle.max(low) * step,
                    top.saturating_mul(step).min(high),
                    step,
                )? {
                    Some(distance) => (high, top) = (distance, distance / step),
                    None => low = middle.max(low) + 1,
                }
            }
        }
        let flipped = offset < 0
            && self.assign(
                group
                    .iter()
                    .filter_map(|&place| Some((place, -self.at(place)?)))
                    .collect::<Vec<_>>(),
            )?;
        Ok(high < offset.abs() || flipped)
    }

    /// For the last few values: sorts them, moves one onto another, or lowers two at once.
    pub(super) fn rearrange(&mut self) -> Step {
        let vars = self.value_vars();
        for &var in &vars {
            let places = self.places(&[var]);
            let mut sorted: Vec<i128> = places.iter().filter_map(|&place| self.at(place)).collect();
            sorted.sort_unstable();
            if self.assign(places.into_iter().zip(sorted))? {
                return Ok(true);
            }
        }
        let mut places = self.places(&vars);
        places.retain(|&place| self.at(place) != Some(self.simplest(place.0)));
        if places.len() > FEW || self.patience < usize::MAX {
            return Ok(false);
        }
        for (at, &first) in places.iter().enumerate() {
            for &second in &places[at + 1..] {
                let (a, b) = (
                    measure(self.format, &self.best, first),
                    measure(self.format, &self.best, second),
                );
                let simplest = self.simplest(first.0);
                let moved = first.0 == second.0
                    && (self.assign([(first, simplest), (second, b + a - simplest)])?
                        || self.assign([(first, b), (second, a)])?);
                if moved || self.lower(&[first, second])? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
