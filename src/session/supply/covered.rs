//! What a search has tried, so that finding nothing can be weighed.

use std::collections::{BTreeMap, HashSet};

use super::planned::Planned;
use crate::search::{Answered, Class, Length};

/// Only the first so many different answers are counted one by one.
const MOST_ANSWERS: usize = 1000;

#[derive(Default)]
pub struct Covered {
    pub smallest_bytes: usize,
    pub largest_bytes: usize,
    /// How many cases were small, medium and large.
    pub by_size: [usize; 3],
    /// How many samples and edge cases there are, and how many of them were judged.
    pub planned: usize,
    pub planned_run: usize,
    /// Whether the format gives a case of the greatest size, and none such was judged.
    pub lacks_largest: bool,
    classes: HashSet<Class>,
    answers: BTreeMap<String, usize>,
}

impl Covered {
    pub fn new(planned: &[Planned]) -> Self {
        Self {
            smallest_bytes: usize::MAX,
            planned: planned.len(),
            lacks_largest: planned
                .iter()
                .any(|case| case.kind().is_largest && Length::of(case.bytes()) != Length::Short),
            ..Self::default()
        }
    }

    pub fn add_input(&mut self, planned: Option<&Planned>, bytes: usize) {
        self.smallest_bytes = self.smallest_bytes.min(bytes);
        self.largest_bytes = self.largest_bytes.max(bytes);
        self.lacks_largest &= !planned.is_some_and(|case| case.kind().is_largest);
        self.by_size[Length::of(bytes) as usize] += 1;
        self.planned_run += usize::from(planned.is_some());
    }

    pub fn add_answer(&mut self, start: String, answered: Option<&Answered>) {
        self.classes.extend(answered.iter().flat_map(|case| case.observation().classes()));
        if self.answers.len() < MOST_ANSWERS || self.answers.contains_key(&start) {
            *self.answers.entry(start).or_default() += 1;
        }
    }

    /// Whether the format has large inputs, and none was judged.
    pub fn lacks_large(&self) -> bool {
        self.lacks_largest && self.by_size[2] == 0
    }

    /// How many kinds of answer came; 0 without a format.
    pub fn classes(&self) -> usize {
        self.classes.len()
    }

    /// The start of the commonest answer, and how many cases had it.
    pub fn commonest(&self) -> Option<(&str, usize)> {
        let counts = self.answers.iter().map(|(answer, &count)| (answer.as_str(), count));
        counts.max_by_key(|&(_, count)| count)
    }
}
