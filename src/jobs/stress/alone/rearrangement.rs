//! Rearrangements of an input that leave the answer alone in many problems.

use crate::construct::Dimension;
use crate::format::Format;
use crate::generate::{Series, case_table};
use crate::input::Input;
use crate::random::Random;
use crate::value::Value;

/// A count of vertices may be far larger than the input.
const MOST_INDICES: usize = 10_000;
const NAMES_OF_CASES: [&str; 4] = ["t", "tc", "tests", "cases"];

pub enum Rearrangement {
    /// The test cases go to two files, whose outputs are joined.
    Split(Series),
    Reverse(Dimension),
    /// A shuffle in which the values that refer to an index follow it. The first and the last stay,
    /// since a statement often gives those a part of their own.
    Relabel(Dimension),
}

impl Rearrangement {
    pub fn all(format: &Format) -> Vec<Self> {
        let mut all = Vec::from_iter(Series::of(format).map(Self::Split));
        let dimensions = || Dimension::all(format).into_iter();
        let has_rows = |it: &Dimension| !it.tables.is_empty() || !it.texts.is_empty();
        all.extend(dimensions().filter(has_rows).map(Self::Reverse));
        all.extend(dimensions().filter(|it| !it.references.is_empty()).map(Self::Relabel));
        all
    }

    /// Whether the format itself shows that it should make no difference.
    pub fn is_of_test_cases(&self, format: &Format) -> bool {
        let Self::Split(series) = self else { return false };
        let name = series.count.map(|count| format.vars[count].name.to_lowercase());
        case_table(format).is_some() || name.is_some_and(|it| NAMES_OF_CASES.contains(&&*it))
    }

    /// Whether an answer's values may change places along with the input's.
    pub fn moves_answers(&self) -> bool {
        !matches!(self, Self::Split(_))
    }

    pub fn description(&self, format: &Format) -> String {
        let items = |dimension: &Dimension| match dimension.count {
            Some(count) => format!("what {} counts", format.vars[count].name),
            None => "the rows".to_owned(),
        };
        match self {
            Self::Split(_) => "putting the cases in two files".to_owned(),
            Self::Reverse(dimension) => format!("reversing {}", items(dimension)),
            Self::Relabel(dimension) => format!("renumbering {}", items(dimension)),
        }
    }

    /// The files that take the input's place. They may be invalid, or no different.
    pub fn apply(&self, format: &Format, input: &Input, random: &mut Random) -> Vec<Input> {
        let mut changed = input.clone();
        match self {
            Self::Split(series) => {
                let cases = input.row_count(series.table);
                let cut = 1 + random.below(cases.saturating_sub(1));
                let parts = [0..cut, cut..cases].into_iter().filter(|_| cases > 1);
                return parts.map(|rows| series.join(format, [(input, rows)])).collect();
            }
            Self::Reverse(dimension) | Self::Relabel(dimension) => {
                for row in 0..input.row_count(dimension.home) {
                    let size = dimension.size(&changed, row);
                    if size <= MOST_INDICES {
                        self.reorder(format, dimension, &mut changed, (row, size), random);
                    }
                }
            }
        }
        vec![changed]
    }

    fn reorder(
        &self,
        format: &Format,
        dimension: &Dimension,
        input: &mut Input,
        (row, size): (usize, usize),
        random: &mut Random,
    ) {
        let mut order = Vec::from_iter(0..size);
        match self {
            Self::Relabel(_) if size < 3 => {}
            Self::Relabel(_) => random.shuffle(&mut order[1..size - 1]),
            _ => order.reverse(),
        }
        dimension.rearrange(format, input, row, &order);
        if !matches!(self, Self::Relabel(_)) {
            return;
        }
        let mut places = vec![0; size];
        order.iter().zip(0..).for_each(|(&from, to)| places[from] = to);
        for &(var, first) in &dimension.references {
            for at in dimension.rows_of(format, input, format.vars[var].table, row) {
                let from = input.columns[var].integers()[at].checked_sub(first);
                if let Some(to) = from.and_then(|from| places.get(usize::try_from(from).ok()?)) {
                    input.columns[var].set(at, Value::Integer(to + first));
                }
            }
        }
    }
}
