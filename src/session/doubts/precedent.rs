//! What the samples show to be valid, whatever a format has guessed or left unread.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::format::{Bounded, Format, Guess, Kind, Mark, MarkKind, Reach, TableId, VarId};
use crate::input::{self, Input};
use crate::problem::doubt::Doubt;

pub struct Precedent {
    stated: Format,
    /// With larger bounds in place of guessed ones, if there are any.
    wider: Option<Format>,
    marks: Vec<Mark>,
    /// The format of each [`Reach::OtherReading`] that gives one, by its source.
    readings: BTreeMap<String, Format>,
    samples: Vec<Input>,
}

impl Precedent {
    pub fn new<'a>(format: &Format, samples: impl Iterator<Item = &'a [u8]>) -> Self {
        let samples = samples.filter_map(|bytes| input::read(format, "", bytes).ok()).collect();
        let marks = format.marks();
        let reading = |mark: &Mark| match &mark.reach {
            Reach::OtherReading(source) => {
                Some((source.clone(), Format::parse("", source.as_bytes()).ok()?))
            }
            _ => None,
        };
        let readings = marks.iter().filter_map(reading).collect();
        Self { stated: format.clone(), wider: format.widened(), marks, readings, samples }
    }

    /// The doubts that may make this input invalid.
    pub fn doubts_about(&self, bytes: &[u8]) -> Vec<Doubt> {
        let read = |format: &Format| input::read(format, "", bytes).ok();
        let Some(input) = read(&self.stated).or_else(|| read(self.wider.as_ref()?)) else {
            return self.marks.iter().map(Doubt::of_mark).collect();
        };
        if self.samples.contains(&input) {
            return Vec::new();
        }
        let concerns = |mark: &&Mark| match &mark.reach {
            Reach::Bounds(guesses) => !guesses.iter().all(|guess| self.keeps_to(guess, &input)),
            Reach::Values(vars) => !self.samples.iter().any(|it| self.agree_on(vars, it, &input)),
            Reach::OtherReading(source) => self.readings.get(source).and_then(read).is_none(),
            Reach::Everything => true,
        };
        self.marks.iter().filter(concerns).map(Doubt::of_mark).collect()
    }

    /// Whether any input but a sample can be beyond doubt.
    pub fn has_room(&self) -> bool {
        self.marks.iter().all(|mark| match &mark.reach {
            Reach::Bounds(_) | Reach::Values(_) => !self.samples.is_empty(),
            Reach::OtherReading(source) => self.readings.contains_key(source),
            Reach::Everything => false,
        })
    }

    /// `format`, with each guessed number held to what the samples show of it, and to both
    /// readings of its bounds.
    pub fn narrow(&self, format: &Format) -> Format {
        let guessed = self.marks.iter().filter(|mark| mark.kind == MarkKind::Guessed);
        let guesses = guessed.flat_map(|mark| match &mark.reach {
            Reach::Bounds(guesses) => &guesses[..],
            _ => &[],
        });
        let by_samples = guesses.filter_map(|guess| match guess.of {
            Bounded::Var(id) => Some((id, self.allowed(guess)?)),
            Bounded::Rows(_) => None,
        });
        let by_readings = self.readings.values().flat_map(|other| {
            let hulls = other.read_vars().map(|(id, _)| (id, other.system.hull(id.slot())));
            hulls.map(|(id, hull)| (id, [hull.low, hull.high]))
        });
        let is_number =
            |id: VarId| matches!(format.vars[id].kind, Kind::Integer | Kind::Real { .. });
        let ranges = by_samples.chain(by_readings).filter(|(id, _)| is_number(*id));
        ranges.fold(format.clone(), |it, (id, [low, high])| it.keeping_within(id, low, high))
    }

    /// The true range has all that the samples have, and so all that lies between.
    fn allowed(&self, guess: &Guess) -> Option<[i128; 2]> {
        let seen = || self.samples.iter().flat_map(|sample| self.measures(guess.of, sample));
        let (least, most) = (seen().min()?, seen().max()?);
        Some([
            if guess.is_low { least } else { i128::MIN },
            if guess.is_high { most } else { i128::MAX },
        ])
    }

    fn keeps_to(&self, guess: &Guess, input: &Input) -> bool {
        let allowed = self.allowed(guess).map(|[low, high]| low..=high);
        let is_allowed = |measure: &i128| allowed.as_ref().is_some_and(|it| it.contains(measure));
        let has_known_parts = |id| {
            let known = BTreeSet::from_iter(self.samples.iter().flat_map(|it| self.parts(id, it)));
            self.parts(id, input).is_subset(&known)
        };
        self.measures(guess.of, input).iter().all(is_allowed)
            && match guess.of {
                Bounded::Var(id) => has_known_parts(id) && self.keeps_order(guess, id, input),
                Bounded::Rows(_) => true,
            }
    }

    /// The true bound may be another name, as in K <= N. So a guessed value may reach or pass
    /// another number only if it does so in a sample.
    fn keeps_order(&self, guess: &Guess, id: VarId, input: &Input) -> bool {
        let (vars, own) = (&self.stated.vars, self.stated.vars[id].table);
        let mut others = vars.iter_enumerated().filter(|&(other, var)| {
            other != id && matches!(var.kind, Kind::Integer) && self.stated.within(own, var.table)
        });
        others.all(|(other, _)| {
            let seen = self.samples.iter().flat_map(|sample| self.orders(id, other, sample));
            let (seen, here) = (BTreeSet::from_iter(seen), self.orders(id, other, input));
            here.is_empty()
                || ((!guess.is_high || here.last() <= seen.last())
                    && (!guess.is_low || here.first() >= seen.first()))
        })
    }

    /// How the values of a name compare with that of `other` in the row that holds them.
    fn orders(&self, id: VarId, other: VarId, input: &Input) -> BTreeSet<Ordering> {
        let [own, bounds] = [id, other].map(|id| self.measures(Bounded::Var(id), input));
        let tables = [id, other].map(|id| self.stated.vars[id].table);
        let of_row = |(row, bound)| {
            own[self.rows_within(tables, row, input)].iter().map(move |value| value.cmp(bound))
        };
        bounds.iter().enumerate().flat_map(of_row).collect()
    }

    /// The rows of `inner` that lie in one row of `outer`.
    fn rows_within(&self, [inner, outer]: [TableId; 2], row: usize, input: &Input) -> Range<usize> {
        if inner == outer {
            return row..row + 1;
        }
        let parent = self.stated.tables[inner].parent;
        input.child_rows(inner, self.rows_within([parent, outer], row, input))
    }

    fn measures(&self, of: Bounded, input: &Input) -> Vec<i128> {
        match of {
            Bounded::Var(id) => {
                input.columns[id].iter().map(|value| self.stated.vars[id].measure(&value)).collect()
            }
            Bounded::Rows(table) => {
                self.row_counts(table, input).map(|rows| rows as i128).collect()
            }
        }
    }

    /// The letters of a text, or the words from a list. These have no order to lie between.
    fn parts<'a>(&self, id: VarId, input: &'a Input) -> BTreeSet<&'a [u8]> {
        let texts = (0..input.columns[id].len()).map(|at| input.columns[id].text(at));
        match self.stated.vars[id].kind {
            Kind::Class(_) | Kind::Pattern(_) => texts.flat_map(|text| text.chunks(1)).collect(),
            Kind::Words(_) => texts.collect(),
            Kind::Integer | Kind::Index | Kind::Real { .. } => BTreeSet::new(),
        }
    }

    /// How many rows a table has in each row of its parent.
    fn row_counts(&self, table: TableId, input: &Input) -> impl Iterator<Item = usize> {
        let parents = 0..input.row_count(self.stated.tables[table].parent);
        parents.map(move |parent| input.child_rows(table, parent..parent + 1).len())
    }

    /// Whether two inputs give these names the same values, in the same rows.
    fn agree_on(&self, vars: &[VarId], first: &Input, second: &Input) -> bool {
        vars.iter().all(|&id| {
            let mut tables = self.stated.path(self.stated.vars[id].table);
            first.columns[id] == second.columns[id]
                && tables.all(|it| self.row_counts(it, first).eq(self.row_counts(it, second)))
        })
    }
}
