//! Constructs games: first the links, then digits by running the game backwards.

use super::algebra;
use super::game::{DIGITS, Game};
use crate::random::Random;

/// The switch that adds 5, and so does nothing.
pub(super) const IDLE: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Links {
    Any,
    /// As many switches as possible, none of which can stand in for the others.
    Independent,
    /// One switch has the cubes that another lacks, or those of two others together.
    Dependent,
    /// Two switches have the same cubes.
    Twins,
    /// One switch is on every cube.
    Everywhere,
    /// One cube is on no switch.
    Untouched,
    /// Two cubes are on the same switches.
    Inseparable,
    /// Each switch has one or two cubes.
    Sparse,
    /// Each switch lacks one or two cubes.
    Dense,
}

pub(super) const STRUCTURES: [(&str, Links); 7] = [
    ("dependent-switches", Links::Dependent),
    ("twin-switches", Links::Twins),
    ("switch-on-every-cube", Links::Everywhere),
    ("cube-on-no-switch", Links::Untouched),
    ("inseparable-cubes", Links::Inseparable),
    ("short-lists", Links::Sparse),
    ("long-lists", Links::Dense),
];

/// Each switch's cubes as bits. One may come out empty.
fn masks(cubes: usize, switches: usize, links: Links, random: &mut Random) -> Vec<usize> {
    let all = (1 << cubes) - 1;
    let mut draw = || {
        let few = 1 << random.below(cubes) | 1 << random.below(cubes);
        match links {
            Links::Sparse => few,
            Links::Dense if cubes > 2 => all & !few,
            _ => 1 + random.below(all),
        }
    };
    let mut masks: Vec<usize> = (0..switches).map(|_| draw()).collect();
    let mut working = random.permutation(switches);
    working.retain(|&switch| switch != IDLE);
    match (links, &working[..], &random.permutation(cubes)[..]) {
        (Links::Dependent, &[sum, first, second, ..], [_, _, _, ..]) if random.one_in(2) => {
            masks[second] &= !masks[first];
            masks[sum] = masks[first] | masks[second];
        }
        (Links::Dependent, &[first, second, ..], [_, _, ..]) => masks[first] = all & !masks[second],
        (Links::Twins, &[first, second, ..], _) => masks[first] = masks[second],
        (Links::Everywhere, &[switch, ..], _) => masks[switch] = all,
        (Links::Untouched, _, &[cube, _, ..]) => {
            masks.iter_mut().for_each(|mask| *mask &= !(1 << cube))
        }
        (Links::Inseparable, _, &[cube, other, ..]) => {
            masks
                .iter_mut()
                .for_each(|mask| *mask = *mask & !(1 << cube) | (*mask >> other & 1) << cube);
        }
        _ => {}
    }
    masks
}

impl Game {
    /// A game whose cubes all show the same digit.
    pub(super) fn linked(cubes: usize, switches: usize, links: Links, random: &mut Random) -> Self {
        loop {
            let masks = masks(cubes, switches, links, random);
            let listed = |mask: &usize| {
                let mut linked: Vec<usize> =
                    (0..cubes).filter(|cube| mask >> cube & 1 == 1).collect();
                random.shuffle(&mut linked);
                linked
            };
            let game = Self {
                links: masks.iter().map(listed).collect(),
                digits: vec![random.below(5) as u8; cubes],
            };
            let is_independent = || algebra::rank(&game) == game.working().len().min(cubes - 1);
            if !masks.contains(&0) && (links != Links::Independent || is_independent()) {
                return game;
            }
        }
    }

    /// The switches that do something.
    pub(super) fn working(&self) -> Vec<usize> {
        (0..self.links.len()).filter(|&switch| switch != IDLE).collect()
    }

    /// The same with one switch linked as another is, in the same order.
    pub(super) fn copying(mut self, from: usize, to: usize) -> Self {
        self.links[to] = self.links[from].clone();
        self
    }

    pub(super) fn showing(mut self, digit: u8) -> Self {
        self.digits.fill(digit);
        self
    }

    /// The game from which pressing a switch so often leads to this one.
    pub(super) fn before_pressing(mut self, switch: usize, times: u8) -> Self {
        let mut digits = std::mem::take(&mut self.digits);
        self.press(&mut digits, switch, (DIGITS - times) % DIGITS);
        Self { digits, ..self }
    }

    /// The game from which `count` random presses, at most four of each switch, lead to this one.
    pub(super) fn before(self, count: usize, random: &mut Random) -> Self {
        let mut presses = self.working().repeat(4);
        random.shuffle(&mut presses);
        presses.into_iter().take(count).fold(self, |game, switch| game.before_pressing(switch, 1))
    }

    /// The same with one cube's digit changed.
    pub(super) fn nudged(mut self, cube: usize, random: &mut Random) -> Self {
        self.digits[cube] = (self.digits[cube] + 1 + random.below(4) as u8) % DIGITS;
        self
    }
}
