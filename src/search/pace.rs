//! Notices that a few slow cases are using up the time in which many quick ones could run.
//!
//! The budget cannot follow measured times, or a seed would not give the same cases twice. So the
//! quick size classes get a pass of their own, whose cases depend on the seed alone too.

use std::time::Duration;

use super::size_class::SizeClass;
use super::tuning::{ENOUGH_QUICK_CASES, QUICK_WITHIN, SLOW_CLASSES_PART};

/// How many cases there have been, and how long they took together.
#[derive(Default, Clone, Copy)]
struct Spent {
    cases: u32,
    time: Duration,
}

#[derive(Default)]
pub struct Pace {
    by_class: [Spent; SizeClass::ALL.len()],
    /// The quickest case of all. It pays for no start of a server, and for no hard input.
    least: Option<Duration>,
}

impl Pace {
    pub fn add(&mut self, class: SizeClass, took: Duration) {
        let spent = &mut self.by_class[class as usize];
        *spent = Spent { cases: spent.cases + 1, time: spent.time + took };
        self.least = Some(self.least.map_or(took, |least| least.min(took)));
    }

    fn total(&self, is_wanted: impl Fn(SizeClass) -> bool) -> Spent {
        let wanted = SizeClass::ALL.into_iter().filter(|&class| is_wanted(class));
        wanted.map(|class| self.by_class[class as usize]).fold(Spent::default(), |sum, it| Spent {
            cases: sum.cases + it.cases,
            time: sum.time + it.time,
        })
    }

    /// The last of the quick classes, if they have had few cases because the others took the time.
    pub fn starved(&self) -> Option<SizeClass> {
        let (all, least) = (self.total(|_| true), self.least?);
        if all.cases >= ENOUGH_QUICK_CASES || all.time < least * all.cases * QUICK_WITHIN {
            return None;
        }
        // The smallest classes count as quick: if they seem slow, they paid for a server's start.
        let is_quick = |&class: &SizeClass| {
            let Spent { cases, time } = self.by_class[class as usize];
            class == SizeClass::Small
                || (cases > 0 && time * all.cases * QUICK_WITHIN <= all.time * cases)
        };
        let last =
            SizeClass::STOPS.into_iter().map(|(_, class)| class).take_while(is_quick).last()?;
        (self.total(|class| class > last).time * SLOW_CLASSES_PART >= all.time).then_some(last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use SizeClass::*;

    fn starved(cases: &[(SizeClass, u32, u64)]) -> Option<SizeClass> {
        let mut pace = Pace::default();
        for &(class, count, millis) in cases {
            (0..count).for_each(|_| pace.add(class, Duration::from_millis(millis)));
        }
        pace.starved()
    }

    #[test]
    fn quick_classes_get_a_pass_only_where_slow_ones_crowd_them_out() {
        let quick = [(Tiny, 20, 2), (Small, 10, 2), (FullRange, 20, 2)];
        let with = |others: &[_]| starved(&[&quick, others].concat());
        assert_eq!(with(&[(Medium, 5, 3), (Huge, 3, 900)]), Some(Medium));
        assert_eq!(with(&[(Medium, 5, 700)]), Some(FullRange));
        assert_eq!(starved(&[(Tiny, 3, 2), (FullRange, 4, 800)]), Some(Small));
        // There have been many cases, or all are about as slow.
        assert_eq!(with(&[(Tiny, 900, 2), (Huge, 3, 900)]), None);
        assert_eq!(starved(&[(Tiny, 3, 500), (FullRange, 4, 800)]), None);
    }
}
