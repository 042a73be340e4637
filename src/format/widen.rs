//! A format with the usual larger bounds in place of those that it only guesses.

use std::collections::BTreeMap;

use super::expr::Expr;
use super::ids::VarId;
use super::loaded::Format;
use super::marks::{Bounded, Guess, Reach};
use super::model::{Kind, Rows};
use super::setting::Setting;
use crate::value::Side;

const USUAL_VALUE: i128 = 1_000_000_000;
/// The usual count of one list, and then of lists that lie within each other. The last leaves
/// counts as they are.
const USUAL_COUNTS: [i128; 3] = [200_000, 1000, 0];
/// Real problems seldom have more values than this in an input.
const USUAL_INPUT_VALUES: i128 = 3_000_000;

/// New texts for bounds, by their places in the source.
type Edits = BTreeMap<(usize, usize), i128>;

impl Format {
    /// `None` if no guess can be made larger. Its names have the same numbers as these.
    pub fn widened(&self) -> Option<Format> {
        let guesses = self.guesses();
        let room = self.values_at(Side::High).max(USUAL_INPUT_VALUES);
        let mut candidates =
            USUAL_COUNTS.iter().filter_map(|&count| self.widened_to(&guesses, count));
        candidates.find(|wider| wider.values_at(Side::High) <= room)
    }

    pub fn guesses(&self) -> Vec<Guess> {
        let of_mark = |mark: super::marks::Mark| match mark.reach {
            Reach::Bounds(guesses) => guesses,
            Reach::Values(_) | Reach::OtherReading(_) | Reach::Everything => Vec::new(),
        };
        self.marks().into_iter().flat_map(of_mark).collect()
    }

    fn widened_to(&self, guesses: &[Guess], count: i128) -> Option<Format> {
        let (mut edits, mut wanted) = (Edits::new(), BTreeMap::<VarId, [i128; 2]>::new());
        let mut move_out = |bound: &Expr, to: i128| {
            // A bound of 0 or 1 is that of a flag, and one such as `N` is no guess at a size.
            let now = bound.constant()?.floor_units(0)?;
            (now.abs() > 1 && now.signum() == to.signum() && now.abs() < to.abs()).then(|| {
                let edit = edits.entry((bound.span.start, bound.span.end)).or_insert(to);
                *edit = if to.abs() > edit.abs() { to } else { *edit };
                to
            })
        };
        for guess in guesses {
            match guess.of {
                Bounded::Rows(table) => match &self.tables[table].rows {
                    Rows::Until(rows, _) if guess.is_high => drop(move_out(&rows.high, count)),
                    _ => {}
                },
                Bounded::Var(id) => {
                    let var = &self.vars[id];
                    let Some(range) = var.range.as_ref().filter(|it| it.low != it.high) else {
                        continue;
                    };
                    if matches!(var.kind, Kind::Pattern(_) | Kind::Words(_)) {
                        continue;
                    }
                    let most = if self.roles[id].is_size { count } else { USUAL_VALUE };
                    let low = guess.is_low.then(|| move_out(&range.low, -USUAL_VALUE)).flatten();
                    let high = guess.is_high.then(|| move_out(&range.high, most)).flatten();
                    let hull = self.system.hull(id.slot());
                    wanted.insert(id, [low.unwrap_or(hull.low), high.unwrap_or(hull.high)]);
                }
            }
        }
        if edits.is_empty() {
            return None;
        }
        let mut source = self.source.clone();
        for (&(start, end), bound) in edits.iter().rev() {
            source.replace_range(start..end, &bound.to_string());
        }
        let wider = Format::parse(&self.origin, source.as_bytes()).ok()?;
        // Names may share a range, as in `N K : 1..100`, where only one of them is to grow so far.
        let is_edited = |bound: &Expr| edits.contains_key(&(bound.span.start, bound.span.end));
        let sharing = self.read_vars().filter(|(_, var)| {
            matches!(var.kind, Kind::Integer)
                && var.range.as_ref().is_some_and(|it| is_edited(&it.low) || is_edited(&it.high))
        });
        Some(sharing.fold(wider, |wider, (id, _)| {
            let hull = self.system.hull(id.slot());
            let [low, high] = wanted.get(&id).copied().unwrap_or([hull.low, hull.high]);
            wider.keeping_within(id, low, high)
        }))
    }

    /// The format in which a number's measure keeps within these ends, if it can be narrowed so.
    pub fn keeping_within(self, id: VarId, low: i128, high: i128) -> Format {
        let (var, hull) = (&self.vars[id], self.system.hull(id.slot()));
        let [low, high] = [low.max(hull.low), high.min(hull.high)];
        if [low, high] == [hull.low, hull.high] {
            return self;
        }
        let setting = format!("{}={}..{}", var.name, var.value_of(low), var.value_of(high));
        let narrowed = setting.parse::<Setting>().ok().and_then(|it| self.narrowed(&[it]).ok());
        narrowed.unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ends(source: &str) -> Option<Vec<[i128; 2]>> {
        let wider = Format::parse("test", source.as_bytes()).unwrap().widened()?;
        let hulls = wider.read_vars().map(|(id, _)| wider.system.hull(id.slot()));
        Some(hulls.map(|hull| [hull.low, hull.high]).collect())
    }

    #[test]
    fn only_guessed_ends_move_and_inputs_stay_of_a_usual_size() {
        let (list, value) = ([1, 200_000], [1, USUAL_VALUE]);
        assert_eq!(ends("N : 1..100 # guessed\na[N] : 1..1e2 # guessed\n").unwrap(), [list, value]);
        assert_eq!(ends("N K : 1..100 # guessed: K\n").unwrap(), [[1, 100], value]);
        assert_eq!(ends("x : -100..100 # guessed\n").unwrap(), [[-USUAL_VALUE, USUAL_VALUE]]);
        assert_eq!(ends("s : [a-z]{1,100} # guessed\n").unwrap(), [list]);
        let grid = "H W : 1..100 # guessed\nrepeat H\n  a[W] : 0..1 # guessed\n";
        assert_eq!(ends(grid).unwrap(), [[1, 1000], [1, 1000], [0, 1]]);
        assert_eq!(ends("N : 2..100 # guessed: N (lower)\nv : 1..N # guessed\n"), None);
    }
}
