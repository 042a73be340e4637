//! The inputs that are kept to be mutated: some of every class of answer, and the most extreme.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::feedback::{Class, Extreme, Observation, Profile};
use super::numeral::Numeral;
use super::tuning::{
    ENLARGE_DRAWS, GREATEST_BONUS, KEPT_ALIKE, MOST_CLASSES, MOST_CORPUS_BYTES, RARITY_DRAWS,
    REPLACE_ODDS,
};
use crate::random::Random;

/// A valid input, with what its answer showed.
pub struct Entry {
    pub input: Vec<u8>,
    pub observation: Observation,
    /// The number of the proposal that it came from, unless it is a test of the suite.
    pub number: Option<usize>,
}

/// What an input added to a corpus, for the trace.
#[derive(Default)]
pub struct Novelty {
    has_new_class: bool,
    /// The ways in which its answer went further than any before.
    records: Vec<Extreme>,
    is_kept: bool,
}

/// The inputs with one class of answer.
#[derive(Default)]
struct Bucket {
    /// How many inputs have had this class, kept or not.
    hits: usize,
    by_profile: Vec<(Profile, Vec<Arc<Entry>>)>,
}

#[derive(Default)]
pub(super) struct Corpus {
    /// In the order in which their classes were found.
    buckets: Vec<Bucket>,
    places: HashMap<Class, usize>,
    extremes: [Option<Arc<Entry>>; Extreme::ALL.len()],
    bytes: usize,
}

impl Corpus {
    /// Where enough inputs like it are kept already, an input replaces one of them now and then, or
    /// always if it `is_near_boundary` of two classes.
    pub fn add(
        &mut self,
        entry: &Arc<Entry>,
        is_near_boundary: bool,
        random: &mut Random,
    ) -> Novelty {
        let mut novelty = Novelty::default();
        for extreme in Extreme::ALL {
            let (score, best) = (entry.observation.score(extreme), self.best_score(extreme));
            novelty.records.extend((score > best).then_some(extreme));
            // A tie takes over, so that the climb can cross a plateau.
            if score.is_some() && score >= best {
                self.extremes[extreme as usize] = Some(Arc::clone(entry));
                novelty.is_kept = true;
            }
        }
        for class in entry.observation.classes() {
            if self.buckets.len() < MOST_CLASSES && !self.places.contains_key(&class) {
                self.places.insert(class, self.buckets.len());
                self.buckets.push(Bucket::default());
                novelty.has_new_class = true;
            }
            if let Some(&place) = self.places.get(&class) {
                novelty.is_kept |= self.store(place, entry, is_near_boundary, random);
            }
        }
        novelty
    }

    /// Gives whether the bucket took the input.
    fn store(
        &mut self,
        place: usize,
        entry: &Arc<Entry>,
        must_replace: bool,
        random: &mut Random,
    ) -> bool {
        let (bucket, profile) = (&mut self.buckets[place], entry.observation.profile);
        bucket.hits += 1;
        // One crowded class must leave room for those that are found later.
        let room = MOST_CORPUS_BYTES / if bucket.by_profile.is_empty() { 1 } else { 2 };
        let has_room = self.bytes + entry.input.len() <= room;
        match bucket.by_profile.iter_mut().find(|(own, _)| *own == profile) {
            None if has_room => bucket.by_profile.push((profile, vec![Arc::clone(entry)])),
            Some((_, alike)) if has_room && alike.len() < KEPT_ALIKE => {
                alike.push(Arc::clone(entry))
            }
            Some((_, alike)) if must_replace || random.one_in(REPLACE_ODDS) => {
                let at = random.below(alike.len());
                self.bytes -= std::mem::replace(&mut alike[at], Arc::clone(entry)).input.len();
            }
            _ => return false,
        }
        self.bytes += entry.input.len();
        true
    }

    fn best_score(&self, extreme: Extreme) -> Option<Numeral> {
        self.extremes[extreme as usize].as_ref()?.observation.score(extreme)
    }

    /// An input of any class, the rarer ones more often.
    pub fn pick(&self, random: &mut Random) -> Option<Arc<Entry>> {
        let drawn =
            (0..RARITY_DRAWS).map_while(|_| self.buckets.get(random.below(self.buckets.len())));
        let by_profile = &drawn.min_by_key(|bucket| bucket.hits)?.by_profile;
        let (_, alike) = by_profile.get(random.below(by_profile.len()))?;
        Some(Arc::clone(random.pick(alike)))
    }

    /// An input of a class that `other` has seldom or never had.
    pub fn pick_rare_in(&self, other: &Self, random: &mut Random) -> Option<Arc<Entry>> {
        let hits = |entry: &Arc<Entry>| {
            other.places.get(&entry.observation.class).map_or(0, |&place| other.buckets[place].hits)
        };
        (0..ENLARGE_DRAWS).filter_map(|_| self.pick(random)).min_by_key(hits)
    }

    /// The input with the greatest answer.
    pub fn greatest(&self) -> Option<Arc<Entry>> {
        self.extremes[Extreme::Greatest as usize].clone()
    }

    /// One of the inputs with the most extreme answers.
    pub fn pick_extreme(&self, random: &mut Random) -> Option<Arc<Entry>> {
        // Where the least answer is a plain 0 or -1, there is nothing to climb.
        let is_open = |&extreme: &Extreme| {
            let can_climb = |score: Numeral| score.abs() > Numeral::integer(1);
            self.best_score(extreme).is_some_and(|it| extreme == Extreme::Greatest || can_climb(it))
        };
        let tickets = Extreme::ALL.into_iter().chain([Extreme::Greatest; GREATEST_BONUS]);
        let open = Vec::from_iter(tickets.filter(is_open));
        self.extremes[*open.get(random.below(open.len()))? as usize].clone()
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "proposal {number}"),
            None => f.write_str("a test of the suite"),
        }
    }
}

impl fmt::Display for Novelty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.has_new_class {
            f.write_str("a new class, ")?;
        }
        self.records.iter().try_for_each(|extreme| write!(f, "the {} yet, ", extreme.name()))?;
        f.write_str(if self.is_kept { "kept" } else { "not kept" })
    }
}
