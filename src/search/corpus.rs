//! The inputs that are kept to be mutated: some of every class of answer, and the most extreme.

use std::collections::HashMap;
use std::sync::Arc;

use super::feedback::{Class, Extreme, Observation};
use crate::random::Random;

const MOST_CLASSES: usize = 400;
/// For each class and shape, so many inputs are kept.
const KEPT_ALIKE: usize = 3;
/// The bytes that one corpus holds. Past this, only extremes are added.
const MOST_BYTES: usize = 48 << 20;

/// A valid input, with what its answer showed.
pub struct Entry {
    pub input: Vec<u8>,
    pub observation: Observation,
}

/// The inputs with one class of answer.
#[derive(Default)]
struct Niche {
    /// How many inputs have had this class, kept or not.
    hits: usize,
    shelves: Vec<Shelf>,
}

/// Those of a niche that have one shape.
struct Shelf {
    shape: (u8, u8),
    entries: Vec<Arc<Entry>>,
}

#[derive(Default)]
pub(super) struct Corpus {
    niches: Vec<Niche>,
    places: HashMap<Class, usize>,
    champions: [Option<Arc<Entry>>; Extreme::ALL.len()],
    bytes: usize,
}

impl Corpus {
    /// `is_telling` says that a small edit changed the class, so the input is close to a border.
    pub fn add(&mut self, entry: &Arc<Entry>, is_telling: bool, random: &mut Random) {
        for (extreme, champion) in Extreme::ALL.into_iter().zip(&mut self.champions) {
            let (score, best) = (
                entry.observation.score(extreme),
                champion.as_ref().and_then(|best| best.observation.score(extreme)),
            );
            // A tie takes over, so that the climb can cross level ground.
            if score.is_some() && score >= best {
                *champion = Some(Arc::clone(entry));
            }
        }
        for class in entry.observation.classes() {
            if self.niches.len() < MOST_CLASSES && !self.places.contains_key(&class) {
                self.places.insert(class, self.niches.len());
                self.niches.push(Niche::default());
            }
            if let Some(&place) = self.places.get(&class) {
                self.shelve(place, entry, is_telling, random);
            }
        }
    }

    fn shelve(&mut self, place: usize, entry: &Arc<Entry>, is_telling: bool, random: &mut Random) {
        let (niche, shape) = (&mut self.niches[place], entry.observation.shape);
        niche.hits += 1;
        // One crowded class must leave room for those that are found later.
        let room = if niche.shelves.is_empty() { MOST_BYTES } else { MOST_BYTES / 2 };
        let has_room = self.bytes + entry.input.len() <= room;
        match niche.shelves.iter_mut().find(|shelf| shelf.shape == shape) {
            None if has_room => {
                niche.shelves.push(Shelf { shape, entries: vec![Arc::clone(entry)] })
            }
            Some(shelf) if has_room && shelf.entries.len() < KEPT_ALIKE => {
                shelf.entries.push(Arc::clone(entry))
            }
            Some(Shelf { entries, .. }) if is_telling || random.one_in(3) => {
                let at = random.below(entries.len());
                self.bytes -= std::mem::replace(&mut entries[at], Arc::clone(entry)).input.len();
            }
            _ => return,
        }
        self.bytes += entry.input.len();
    }

    /// An input of any class, the rarer ones more often.
    pub fn pick(&self, random: &mut Random) -> Option<Arc<Entry>> {
        let mut any = || self.niches.get(random.below(self.niches.len()));
        let niche = [any()?, any()?].into_iter().min_by_key(|niche| niche.hits)?;
        Self::pick_from(niche, random)
    }

    /// An input of a class that `other` has seldom or never had.
    pub fn pick_rare_in(&self, other: &Self, random: &mut Random) -> Option<Arc<Entry>> {
        let hits = |entry: &Arc<Entry>| {
            other.places.get(&entry.observation.class).map_or(0, |&place| other.niches[place].hits)
        };
        (0..3).filter_map(|_| self.pick(random)).min_by_key(hits)
    }

    fn pick_from(niche: &Niche, random: &mut Random) -> Option<Arc<Entry>> {
        let shelf = niche.shelves.get(random.below(niche.shelves.len()))?;
        Some(Arc::clone(random.pick(&shelf.entries)))
    }

    /// The input with the greatest answer.
    pub fn greatest(&self) -> Option<Arc<Entry>> {
        self.champions[Extreme::Greatest as usize].clone()
    }

    /// One of the most extreme inputs. Most faults of range are at the top.
    pub fn champion(&self, random: &mut Random) -> Option<Arc<Entry>> {
        // Where the least answer is a plain 0 or -1, there is nothing to climb.
        let is_open = |&extreme: &Extreme| {
            let score = self.champions[extreme as usize]
                .as_ref()
                .and_then(|best| best.observation.score(extreme));
            score.is_some_and(|score| extreme == Extreme::Greatest || score.abs() > 1.0)
        };
        let open: Vec<Extreme> =
            Extreme::ALL.into_iter().chain([Extreme::Greatest]).filter(is_open).collect();
        self.champions[*open.get(random.below(open.len()))? as usize].clone()
    }
}
