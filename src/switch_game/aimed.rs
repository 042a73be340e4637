//! Random games that are aimed too. Plain ones are weak: most answer -1 or 0, and almost none needs
//! 20 presses.

use std::ops::RangeInclusive;

use super::algebra;
use super::construct::{Links, STRUCTURES};
use super::game::Game;
use crate::random::Random;

/// A random game with so many cubes and switches, spread over the answers and the structures.
pub fn random_case(
    cubes: RangeInclusive<usize>,
    switches: RangeInclusive<usize>,
    random: &mut Random,
) -> Game {
    let is_full = random.one_in(3);
    let mut size = |range: &RangeInclusive<usize>, least: usize| {
        let low = least.clamp(*range.start(), *range.end());
        if is_full { *range.end() } else { low + random.below(range.end() - low + 1) }
    };
    let (cubes, switches) = (size(&cubes, 2), size(&switches, 1));
    let links = match random.below(10) {
        0 => Links::Any,
        1 | 2 => Links::Independent,
        structure => STRUCTURES[structure - 3].1,
    };
    let wants_solution = !random.one_in(8);
    let mut attempt = || {
        let game = Game::linked(cubes, switches, links, random);
        let most = 4 * game.working().len();
        let game = game.before(1 + random.below(most).max(random.below(most)), random);
        if wants_solution { game } else { game.nudged(random.below(cubes), random) }
    };
    let is_wanted = |game: &Game| {
        if wants_solution {
            game.digits.iter().any(|&digit| digit != game.digits[0])
        } else {
            algebra::solve(game).is_err()
        }
    };
    let found = (0..4).map(|_| attempt()).find(is_wanted);
    found.unwrap_or_else(attempt)
}
