//! The ways in which a solution can get one link wrong.

use super::algebra;
use super::game::Game;

#[derive(Debug, Clone, Copy)]
pub(super) enum Misreading {
    Dropped,
    Doubled,
    /// The last cube's next is the first.
    AsNextCube,
    AsPreviousCube,
}

impl Misreading {
    pub const ALL: [Self; 4] =
        [Self::Dropped, Self::Doubled, Self::AsNextCube, Self::AsPreviousCube];

    /// Misreads the link at this place of one switch's list.
    pub fn apply(self, list: &mut Vec<usize>, place: usize, cubes: usize) {
        match self {
            Self::Dropped => drop(list.remove(place)),
            Self::Doubled => list.push(list[place]),
            Self::AsNextCube => list[place] = (list[place] + 1) % cubes,
            Self::AsPreviousCube => list[place] = (list[place] + cubes - 1) % cubes,
        }
    }
}

impl Game {
    /// Whether each misreading of each single link of these switches changes the answer.
    pub(super) fn depends_on_links_of(&self, switches: &[usize]) -> bool {
        let (answer, mut misread) = (algebra::solve(self).ok(), self.clone());
        let mut changes_answer = |misreading: Misreading, switch: usize, place: usize| {
            misreading.apply(&mut misread.links[switch], place, self.digits.len());
            let changed = algebra::solve(&misread).ok() != answer;
            misread.links[switch].clone_from(&self.links[switch]);
            changed
        };
        Misreading::ALL.into_iter().all(|misreading| {
            switches.iter().all(|&switch| {
                (0..self.links[switch].len()).all(|place| changes_answer(misreading, switch, place))
            })
        })
    }
}
