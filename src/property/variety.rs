//! `variety(a, 2, K)`: the list has from 2 to K different values.

use std::cmp::Reverse;

use foldhash::{HashSet, HashSetExt};

use super::contract::*;
use crate::random::Random;
use crate::text::counted;
use crate::value::{Column, Comparator, Interval, Operator, Value};

#[derive(Debug)]
pub struct Variety;

/// How many different values are wanted.
fn wanted(arguments: &Arguments) -> Interval {
    let [fewest, most] = [0, 1].map(|at| arguments.values[at].number().floor());
    Interval::new(fewest, most)
}

/// The rows, those of one value side by side.
fn by_value(list: &Column) -> Vec<usize> {
    let mut rows = Vec::from_iter(0..list.len());
    rows.sort_by(|&a, &b| list.compare(a, b));
    rows
}

/// Values that the list does not have yet: integers that are allowed, or its texts spelt anew.
fn new_values(list: &Column, count: usize, domain: &Domain, random: &mut Random) -> Vec<Value> {
    let mut taken = HashSet::with_capacity(list.len());
    taken.extend((0..list.len()).map(|row| list.get(row)));
    let allowed = domain.allowed.meet(Interval::I64);
    let start = random.between(allowed.low, allowed.high) - allowed.low;
    let candidate = |turn: usize| match list.get(turn % list.len()) {
        Value::Integer(_) => {
            let value = (allowed.low + (start + turn as i128) % allowed.size()) as i64;
            domain.contains(value).then_some(Value::Integer(value))
        }
        Value::Text(text) if !domain.letters.is_empty() => {
            let letters = text.iter().map(|_| *random.pick(domain.letters));
            Some(Value::Text(String::from_iter(letters).into()))
        }
        _ => None,
    };
    let candidates = (0..4 * (list.len() + count)).filter_map(candidate);
    candidates.filter(|value| taken.insert(value.clone())).take(count).collect()
}

impl ListProperty for Variety {
    fn signature(&self) -> Signature {
        Signature { values: 2, ..Signature::new("variety", Subject::Counted, "variety(a, 1, K)") }
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let (list, wanted) = (arguments.lists[0], wanted(arguments));
        let count = by_value(list).chunk_by(|&a, &b| list.compare(a, b).is_eq()).count();
        let limit = match count as i128 {
            count if count < wanted.low => format!("at least {}", wanted.low),
            count if count > wanted.high => format!("at most {}", wanted.high),
            _ => return Ok(()),
        };
        let (name, values) = (arguments.labels[0].name, counted(count, "different value"));
        Err(Violation::new(format!("{name} has {values}, and must have {limit}")))
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let [Some(fewest), Some(most)] = &sizes.values[..] else { return Vec::new() };
        let possible = sizes.rows.clone().with(Operator::Min, sizes.capacity.clone());
        let needed = sizes.rows.clone().with(Operator::Min, 1).with(Operator::Max, fewest.clone());
        vec![
            Implied(
                fewest.clone().compared(Comparator::AtMost, possible),
                "the list cannot have so many different values",
            ),
            Implied(
                needed.compared(Comparator::AtMost, most.clone()),
                "the list cannot have so few different values",
            ),
        ]
    }

    fn demand(&self, _: &mut Demands) {}

    /// All equal and all different, once mended, have the fewest and the most values.
    fn shapes(&self) -> &'static [Shape] {
        &[]
    }

    fn construct(&self, _: &Room, _: &mut Random) -> Option<Vec<Column>> {
        None
    }

    /// Merges the rarest values into others, or puts new ones in the place of repeats.
    fn mend(&self, arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended> {
        let (list, rows) = (arguments.lists[0], by_value(arguments.lists[0]));
        let mut groups: Vec<&[usize]> =
            rows.chunk_by(|&a, &b| list.compare(a, b).is_eq()).collect();
        random.shuffle(&mut groups);
        groups.sort_by_key(|group| Reverse(group.len()));
        let possible = wanted(arguments).meet(Interval::new(1, list.len() as i128));
        let count =
            (!possible.is_empty()).then(|| possible.nearest(groups.len() as i128))? as usize;
        let mut mended = list.clone();
        // Dealing in the order of the rows keeps neighbours apart, as each line may have to be distinct.
        let (mut merged, mut deck) = (Vec::from_iter(groups.iter().skip(count)), Vec::new());
        merged.sort_by_key(|group| group[0]);
        for group in merged {
            if deck.is_empty() {
                deck = random.permutation(count);
            }
            let value = list.get(groups[deck.pop()?][0]);
            group.iter().for_each(|&row| mended.set(row, value.clone()));
        }
        let mut repeats: Vec<usize> = groups.iter().flat_map(|rows| &rows[1..]).copied().collect();
        random.shuffle(&mut repeats);
        let lacking = count.saturating_sub(groups.len());
        let values = new_values(list, lacking, &room.domains[0], random);
        (values.len() == lacking).then_some(())?;
        repeats.into_iter().zip(values).for_each(|(row, value)| mended.set(row, value));
        if let Some(toward) = room.demands.order {
            let (mut rows, unsorted) = (by_value(&mended), mended.clone());
            if toward == crate::value::Side::Low {
                rows.reverse();
            }
            rows.into_iter().enumerate().for_each(|(to, from)| mended.set(to, unsorted.get(from)));
        }
        Some(Mended::Lists(vec![mended]))
    }
}
