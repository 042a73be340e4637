//! Cases aimed at the ways in which solutions go wrong. Plain random games are weak: most answer
//! -1 or 0, and almost none needs 20 presses.

use std::ops::RangeInclusive;

use super::draft::{IDLE, Links};
use super::{Answer, Game, MOST, Method, algebra, enumerate, total};
use crate::random::Random;

const STRUCTURES: [(&str, Links); 7] = [
    ("dependent-switches", Links::Dependent),
    ("twin-switches", Links::Twins),
    ("switch-on-every-cube", Links::Everywhere),
    ("cube-on-no-switch", Links::Untouched),
    ("inseparable-cubes", Links::Inseparable),
    ("short-lists", Links::Sparse),
    ("long-lists", Links::Dense),
];

fn answer(game: &Game) -> Answer {
    game.solve(Method::Enumerate)
}

/// The fewest presses that end on each digit.
pub(super) fn cost_by_digit(game: &Game) -> [Answer; 5] {
    let mut costs: [Answer; 5] = [None; 5];
    enumerate::for_each_solution(game, |presses| {
        let mut digits = game.digits.clone();
        (0..game.links.len()).for_each(|switch| game.press(&mut digits, switch, presses[switch]));
        let cost = &mut costs[usize::from(digits[0])];
        *cost = Some(cost.unwrap_or(u32::MAX).min(total(&presses)));
    });
    costs
}

/// Whether the one cheapest way ends on a digit, and some dearer way on another.
fn cheapest_among_digits(game: &Game, digit: u8) -> bool {
    let (costs, best) = (cost_by_digit(game), answer(game));
    let is_best = |at: u8| costs[usize::from(at)] == best;
    costs.iter().flatten().count() > 1
        && best > Some(1)
        && (0..5).all(|at| is_best(at) == (at == digit))
}

/// Whether a search that stops at its first solution, from either end, finds a dearer one.
fn hides_cheapest(game: &Game) -> bool {
    let mut solutions = Vec::new();
    enumerate::for_each_solution(game, |presses| solutions.push(presses));
    let found_first =
        [solutions.first(), solutions.last(), solutions.iter().min(), solutions.iter().max()];
    found_first.iter().all(|presses| presses.map(total) > answer(game))
}

/// Whether all 5^7 combinations of presses give different states: the switches are independent
/// but for one way of adding the same to every cube.
pub(super) fn reaches_every_state(game: &Game) -> bool {
    algebra::rank(game) == 6 && cost_by_digit(&game.clone().showing(0)).iter().all(Option::is_some)
}

/// The edge cases. They do not depend on the seed, so what they catch they catch for every seed.
pub fn edge_cases() -> Vec<(String, Game)> {
    let mut cases = Vec::new();
    let mut add =
        |name: String, make: &dyn Fn(&mut Random) -> Game, is_wanted: &dyn Fn(&Game) -> bool| {
            let mut random = Random::new(0, &name);
            let game = std::iter::repeat_with(|| make(&mut random)).find(is_wanted);
            cases.extend(game.map(|game| (name, game)));
        };
    let any = &|_: &Game| true;
    let full = |links: Links, random: &mut Random| Game::draft(MOST, MOST, links, random);
    let is_unsolvable = &|game: &Game| answer(game).is_none();

    add("smallest".into(), &|r| Game::draft(1, 1, Links::Any, r).showing(0), any);
    add("one-cube-eight-switches".into(), &|r| Game::draft(1, MOST, Links::Any, r).showing(4), any);
    add("equal-at-the-start".into(), &|r| Game::draft(3, 2, Links::Untouched, r).showing(3), any);
    add(
        "two-cubes-four-presses".into(),
        &|r| Game::draft(2, 1, Links::Independent, r).before(4, r),
        any,
    );
    add(
        "two-cubes-eight-switches".into(),
        &|r| Game::draft(2, MOST, Links::Any, r).before(3, r),
        &|game| answer(game) == Some(2),
    );
    add(
        "eight-cubes-one-switch".into(),
        &|r| Game::draft(MOST, 1, Links::Independent, r).before(3, r),
        any,
    );
    add(
        "unsolvable-one-switch".into(),
        &|r| Game::draft(2, 1, Links::Everywhere, r).nudged(1, r),
        any,
    );
    add(
        "every-switch-on-every-cube".into(),
        &|r| {
            Game { links: (0..MOST).map(|_| r.permutation(MOST)).collect(), digits: vec![4; MOST] }
                .nudged(7, r)
        },
        any,
    );
    for (cubes, switches) in [(3, 2), (4, 3), (5, 4), (5, 5), (6, 6), (7, 7), (MOST, 7)] {
        add(
            format!("all-presses-n{cubes}-k{switches}"),
            &|r| Game::draft(cubes, switches, Links::Independent, r).before(28, r),
            any,
        );
    }

    // With independent switches there is one solution, so the presses chosen are the answer.
    for presses in 0..=28 {
        add(
            format!("answer-{presses}"),
            &|r| full(Links::Independent, r).showing(presses as u8 % 5).before(presses, r),
            any,
        );
    }
    add(
        "unsolvable-full-search".into(),
        &|r| full(Links::Dependent, r).before(14, r).nudged(0, r),
        &|game| is_unsolvable(game) && reaches_every_state(game),
    );

    for cube in 0..MOST {
        let is_decided = |game: &Game| is_unsolvable(game) && algebra::rank(game) == 6;
        add(
            format!("cube-{}-decides", cube + 1),
            &|r| full(Links::Any, r).before(12, r).nudged(cube, r),
            &is_decided,
        );
    }
    for switch in (0..MOST).filter(|&switch| switch != IDLE) {
        let cubes = if switch % 2 == 0 { (switch + 2).min(MOST) } else { MOST };
        let alone = |r: &mut Random| {
            Game::draft(cubes, if cubes == MOST { MOST } else { switch + 1 }, Links::Independent, r)
                .before_pressing(switch, 4)
        };
        add(format!("switch-{}-decides", switch + 1), &alone, any);
    }
    for (size, cubes, switches) in [("small", 3, 5), ("full", MOST, MOST)] {
        let tempt = |r: &mut Random| {
            let mut game = Game::draft(cubes, switches, Links::Any, r).before(2, r);
            game.links[IDLE]
                .clone()
                .into_iter()
                .for_each(|cube| game.digits[cube] = (game.digits[cube] + 4) % 5);
            game
        };
        add(format!("switch-5-would-solve-{size}"), &tempt, is_unsolvable);
    }

    for (size, cubes, switches, presses) in [("small", 4, 3, 7), ("full", MOST, MOST, 17)] {
        for (name, links) in STRUCTURES {
            let is_telling = |game: &Game| match links {
                Links::Dependent | Links::Twins => hides_cheapest(game),
                _ => answer(game) > Some(presses as u32 / 2),
            };
            add(
                format!("{name}-{size}"),
                &|r| Game::draft(cubes, switches, links, r).before(presses, r),
                &is_telling,
            );
        }
        for (name, links) in [
            ("two-cubes-on-no-switch", Links::Untouched),
            ("inseparable-cubes-differ", Links::Inseparable),
        ] {
            let is_split = |game: &Game| {
                let switches_of = |cube: usize| {
                    game.links.iter().map(|cubes| cubes.contains(&cube)).collect::<Vec<_>>()
                };
                let is_tied = |a: usize, b: usize| {
                    switches_of(a) == switches_of(b)
                        && (links == Links::Inseparable) == switches_of(a).contains(&true)
                };
                (0..cubes)
                    .any(|a| (0..a).any(|b| is_tied(a, b) && game.digits[a] != game.digits[b]))
            };
            add(
                format!("{name}-{size}"),
                &|r| {
                    Game::draft(cubes, switches, links, r)
                        .before(presses, r)
                        .nudged(r.below(cubes), r)
                },
                &is_split,
            );
        }
    }
    for digit in 0..5 {
        add(
            format!("ends-on-{digit}-of-several-small"),
            &|r| Game::draft(3, 3, Links::Any, r).before(5, r),
            &|game| cheapest_among_digits(game, digit),
        );
        add(
            format!("ends-on-{digit}-of-several-full"),
            &|r| full(Links::Dependent, r).before(20, r),
            &|game| cheapest_among_digits(game, digit) && hides_cheapest(game),
        );
    }
    cases
}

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
        let game = Game::draft(cubes, switches, links, random);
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
