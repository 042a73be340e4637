//! `covers(a, 1, K)`: each of 1 to K is among the values. `covers(a, 1, K, 3)`: each is, three times.
//! `covers(a, 1, K, 0, 3)`: each is there from 0 to 3 times.

use foldhash::HashMap;

use super::contract::*;
use crate::random::Random;
use crate::text::counted;
use crate::value::{Column, Comparator, Interval, Term, Value};

#[derive(Debug)]
pub enum Covers {
    Once,
    Repeatedly,
    Between,
}

fn integer(arguments: &Arguments, at: usize) -> Option<i64> {
    match arguments.values.get(at)? {
        Value::Integer(value) => Some(*value),
        _ => None,
    }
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
    fn of(arguments: &Arguments, values: &[i64]) -> Self {
        let value = |at: usize| integer(arguments, at).unwrap_or(1);
        let wanted = i128::from(value(1)) - i128::from(value(0)) + 1;
        let counts = vec![0; wanted.clamp(0, arguments.rows() as i128 + 1) as usize];
        let mut tally = Self { first: value(0), times: value(2).max(0) as usize, counts };
        for &value in values {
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

/// How often the values of a range may still come.
struct Quota {
    range: Interval,
    most: i64,
    used: HashMap<i64, i64>,
}

impl Quota {
    fn of(arguments: &Arguments) -> Option<Self> {
        let range = Interval::new(integer(arguments, 0)?.into(), integer(arguments, 1)?.into());
        Some(Self { range, most: integer(arguments, 3)?, used: HashMap::default() })
    }

    /// Counts a value in, if there is room for it.
    fn admits(&mut self, value: i64) -> bool {
        if !self.range.contains(value.into()) {
            return true;
        }
        let used = self.used.entry(value).or_default();
        (*used < self.most).then(|| *used += 1).is_some()
    }

    /// Puts other values of the domain in the place of those that come too often.
    fn enforce(mut self, values: &mut [i64], domain: &Domain, random: &mut Random) -> Option<()> {
        let mut surplus = random.permutation(values.len());
        surplus.retain(|&row| !self.admits(values[row]));
        let allowed = domain.allowed.meet(Interval::I64);
        let start = random.between(allowed.low, allowed.high) - allowed.low;
        let mut candidates = (0..allowed.size().min(4 * values.len() as i128))
            .map(|turn| (allowed.low + (start + turn) % allowed.size()) as i64)
            .filter(|&value| domain.contains(value));
        let mut spare = candidates.next()?;
        for row in surplus {
            while !self.admits(spare) {
                spare = candidates.next()?;
            }
            values[row] = spare;
        }
        Some(())
    }
}

fn check_most(arguments: &Arguments) -> Result<(), Violation> {
    let Some(mut quota) = Quota::of(arguments) else { return Ok(()) };
    let (values, name) = (arguments.lists[0].integers(), arguments.labels[0].name);
    if quota.most < 0 && !quota.range.is_empty() {
        return Err(Violation::new(format!("no value can come at most {} times", quota.most)));
    }
    let Some(row) = values.iter().position(|&value| !quota.admits(value)) else { return Ok(()) };
    let count = values.iter().filter(|&&value| value == values[row]).count();
    let (value, times, most) = (values[row], counted(count, "time"), quota.most);
    Err(Violation::new(format!("{name} has {value} {times}, and may have it at most {most}"))
        .at(row, "once too often"))
}

impl ListProperty for Covers {
    fn signature(&self) -> Signature {
        let (values, usage) = match self {
            Self::Once => (2, "covers(a, 1, K)"),
            Self::Repeatedly => (3, "covers(a, 1, K, 2)"),
            Self::Between => (4, "covers(a, 1, K, 0, 2)"),
        };
        Signature { values, ..Signature::new("covers", Subject::Integers, usage) }
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        check_most(arguments)?;
        let tally = Tally::of(arguments, arguments.lists[0].integers());
        let name = arguments.labels[0].name;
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
        let mut values = arguments.lists[0].integers().to_vec();
        let was_sorted = values.is_sorted() && random.one_in(2);
        if let Some(quota) = Quota::of(arguments).filter(|_| !values.is_empty()) {
            quota.enforce(&mut values, &room.domains[0], random)?;
        }
        let mut tally = Tally::of(arguments, &values);
        let times = tally.times;
        let lacking = tally.lacking().flat_map(|(value, count)| (count..times).map(move |_| value));
        let mut lacking: Vec<i64> = lacking.take(values.len() + 1).collect();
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
