//! `covers(a, 1, K)`: each of 1 to K is among the values. `covers(a, 1, K, 3)`: each is, three times.

use super::contract::*;
use crate::random::Random;
use crate::value::{Column, Comparator, Term, Value};

#[derive(Debug)]
pub enum Covers {
    Once,
    Repeatedly,
}

/// How often each wanted value stands in a list.
struct Tally {
    first: i64,
    /// How often each should.
    times: usize,
    counts: Vec<usize>,
}

impl Tally {
    /// Counts at most one value more than there are rows, which is enough to find one that lacks.
    fn of(arguments: &Arguments) -> Self {
        let value = |at: usize| match arguments.values.get(at) {
            Some(Value::Integer(value)) => *value,
            _ => 1,
        };
        let wanted = i128::from(value(1)) - i128::from(value(0)) + 1;
        let counts = vec![0; wanted.clamp(0, arguments.rows() as i128 + 1) as usize];
        let mut tally = Self { first: value(0), times: value(2).max(0) as usize, counts };
        for &value in arguments.lists[0].integers() {
            tally.count_of(value).into_iter().for_each(|count| *count += 1);
        }
        tally
    }

    fn count_of(&mut self, value: i64) -> Option<&mut usize> {
        self.counts.get_mut(usize::try_from(value.checked_sub(self.first)?).ok()?)
    }

    /// The values that are too rare, each with its count.
    fn lacking(&self) -> impl Iterator<Item = (i64, usize)> + '_ {
        let values = self.counts.iter().enumerate().filter(|(_, count)| **count < self.times);
        values.map(|(at, &count)| (self.first + at as i64, count))
    }
}

impl ListProperty for Covers {
    fn signature(&self) -> Signature {
        let (values, usage) = match self {
            Self::Once => (2, "covers(a, 1, K)"),
            Self::Repeatedly => (3, "covers(a, 1, K, 2)"),
        };
        Signature { values, ..Signature::new("covers", Subject::Integers, usage) }
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let (tally, name) = (Tally::of(arguments), arguments.labels[0].name);
        let Some((value, count)) = tally.lacking().next() else { return Ok(()) };
        Err(Violation::new(match count {
            0 => format!("{name} has no {value}"),
            _ => format!("{name} has {value} only {count} of {} times", tally.times),
        }))
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let [Some(first), Some(last), times @ ..] = &sizes.values[..] else { return Vec::new() };
        let times = times.first().cloned().flatten().unwrap_or(Term::Constant(1));
        let needed = last.clone().minus(first.clone()).plus(1).times(times);
        vec![Implied(
            needed.compared(Comparator::AtMost, sizes.rows.clone()),
            "the list is too short to hold each of those values",
        )]
    }

    fn demand(&self, _: &mut Demands) {}

    /// Those of any array are mended into its edge cases: one value as common as it can be, and so on.
    fn shapes(&self) -> &'static [Shape] {
        &[]
    }

    fn construct(&self, _: &Room, _: &mut Random) -> Option<Vec<Column>> {
        None
    }

    /// Puts the lacking values in the place of some that can be spared, and keeps any order.
    fn mend(&self, arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended> {
        let (mut tally, mut values) =
            (Tally::of(arguments), arguments.lists[0].integers().to_vec());
        let times = tally.times;
        let lacking = tally.lacking().flat_map(|(value, count)| (count..times).map(move |_| value));
        let mut lacking: Vec<i64> = lacking.take(values.len() + 1).collect();
        let was_sorted = values.is_sorted() && random.one_in(2);
        for row in random.permutation(values.len()) {
            let Some(&wanted) = lacking.last() else { break };
            match tally.count_of(values[row]) {
                Some(count) if *count <= times => continue,
                Some(count) => *count -= 1,
                None => {}
            }
            values[row] = wanted;
            lacking.pop();
        }
        if was_sorted || room.demands.order.is_some() {
            values.sort_unstable();
        }
        if room.demands.order == Some(crate::value::Side::Low) {
            values.reverse();
        }
        lacking.is_empty().then(|| Mended::Lists(vec![Column::Integers(values)]))
    }
}
