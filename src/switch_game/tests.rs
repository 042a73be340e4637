use std::collections::BTreeSet;

use super::construct::{IDLE, Links};
use super::game::*;
use super::misreading::Misreading;
use super::*;
use crate::random::Random;

fn agreed_answer(game: &Game) -> Answer {
    let answer = game.solve(Method::Enumerate);
    assert_eq!(game.solve(Method::Bfs), answer, "{game:?}");
    assert_eq!(game.solve(Method::Algebra), answer, "{game:?}");
    answer
}

#[test]
fn the_solvers_agree_on_every_game_with_up_to_two_cubes_and_switches() {
    let mut games = 0;
    for (cubes, lists) in [(1, vec![vec![0]]), (2, vec![vec![0], vec![1], vec![0, 1], vec![1, 0]])]
    {
        let singles = lists.iter().map(|only| vec![only.clone()]);
        let pairs = lists
            .iter()
            .flat_map(|first| lists.iter().map(|second| vec![first.clone(), second.clone()]));
        for links in singles.chain(pairs) {
            for code in 0..5u8.pow(cubes) {
                agreed_answer(&Game {
                    digits: [code % 5, code / 5][..cubes as usize].to_vec(),
                    links: links.clone(),
                });
                games += 1;
            }
        }
    }
    assert_eq!(games, 5 * 2 + 25 * 20);
}

#[test]
fn the_solvers_agree_on_random_games_and_every_invariant_is_a_proof() {
    let mut random = Random::new(1, "solvers");
    let mut proofs = 0;
    for round in 0..600 {
        let mut game = random_case(1..=8, 1..=8, &mut random);
        if round % 2 == 0 {
            game = Game::linked(1 + random.below(8), 1 + random.below(8), Links::Any, &mut random);
            game.digits.fill_with(|| random.below(5) as u8);
        }
        assert_eq!(Game::parse(&game.write()).as_ref(), Some(&game));
        if agreed_answer(&game).is_none() {
            let weights = algebra::solve(&game).unwrap_err();
            let weigh = |digit: &dyn Fn(usize) -> u8| {
                (0..weights.len()).map(|cube| u32::from(weights[cube] * digit(cube))).sum::<u32>()
                    % 5
            };
            assert_eq!(weigh(&|_| 1), 0);
            assert_ne!(weigh(&|cube| game.digits[cube]), 0);
            assert!(
                (0..game.links.len()).all(|switch| weigh(&|cube| game.effect(switch, cube)) == 0)
            );
            proofs += 1;
        }
    }
    assert!(proofs > 100);
}

#[test]
fn the_edge_cases_show_every_answer_and_structure() {
    let games: Vec<Game> = edge_cases().into_iter().map(|(_, game)| game).collect();
    let answers: BTreeSet<Answer> = games.iter().map(agreed_answer).collect();
    assert_eq!(answers, (0..=28).map(Some).chain([None]).collect());
    assert!(
        games
            .iter()
            .any(|game| game.solve(Method::Enumerate).is_none() && game.reaches_every_state())
    );

    let sorted = |cubes: &Vec<usize>| cubes.iter().copied().collect::<BTreeSet<_>>();
    let structures: [&dyn Fn(&Game) -> bool; 6] = [
        &|game| algebra::rank(game) < game.working().len(),
        &|game| game.links.iter().map(sorted).collect::<BTreeSet<_>>().len() < game.links.len(),
        &|game| game.links.iter().any(|cubes| cubes.len() == game.digits.len()),
        &|game| game.links.iter().flatten().collect::<BTreeSet<_>>().len() < game.digits.len(),
        &|game| game.links.iter().any(|cubes| !cubes.is_sorted()),
        &|game| game.cost_by_digit().iter().flatten().count() > 1,
    ];
    for sizes in [2..=4, 8..=8] {
        let telling: Vec<&Game> = (games.iter())
            .filter(|game| {
                sizes.contains(&game.digits.len())
                    && sizes.contains(&game.links.len())
                    && game.solve(Method::Enumerate) > Some(0)
            })
            .collect();
        for (at, has) in structures.iter().enumerate() {
            assert!(telling.iter().any(|game| has(game)), "structure {at} at {sizes:?}");
        }
        for digit in 0..5 {
            assert!(
                telling
                    .iter()
                    .any(|game| game.cost_by_digit()[digit] == game.solve(Method::Enumerate))
            );
        }
    }
}

/// A link, by all that a mistake may depend on.
#[derive(Clone, Copy)]
struct Link {
    switch: usize,
    length: usize,
    place: usize,
    cube: usize,
}

/// Whether some game gets another answer from a solution that misreads the links which `is_hit`
/// picks. The solver is not the one that chose the games.
fn is_caught(games: &[Game], misreading: Misreading, is_hit: impl Fn(Link) -> bool) -> bool {
    // The games that are aimed at links come last.
    games.iter().rev().any(|game| {
        let mut misread = game.clone();
        for (switch, list) in game.links.iter().enumerate() {
            for (place, &cube) in list.iter().enumerate().rev() {
                if is_hit(Link { switch, length: list.len(), place, cube }) {
                    misreading.apply(&mut misread.links[switch], place, game.digits.len());
                }
            }
        }
        misread != *game && misread.answer() != game.answer()
    })
}

#[test]
fn the_edge_cases_catch_a_misreading_of_any_one_link() {
    let games: Vec<Game> = edge_cases().into_iter().map(|(_, game)| game).collect();
    for misreading in Misreading::ALL {
        let caught = |is_hit: &dyn Fn(Link) -> bool| is_caught(&games, misreading, is_hit);
        for (length, place) in (1..=MOST).flat_map(|length| (0..length).map(move |at| (length, at)))
        {
            let is_there = |link: Link| (link.length, link.place) == (length, place);
            assert!(caught(&is_there), "{misreading:?} at {place} of {length}");
            for switch in 0..MOST {
                assert_eq!(
                    caught(&|link| is_there(link) && link.switch == switch),
                    switch != IDLE,
                    "{misreading:?} at {place} of {length}, of switch {switch}"
                );
            }
        }
        for (number, cube) in (0..MOST).flat_map(|number| (0..MOST).map(move |cube| (number, cube)))
        {
            let case = format!("{misreading:?} for cube {cube} and {number}");
            assert!(caught(&|link| (link.place, link.cube) == (number, cube)), "{case}");
            assert!(caught(&|link| (link.length, link.cube) == (number + 1, cube)), "{case}");
            assert!(
                caught(&|link| (link.switch, link.cube) == (number, cube)) || number == IDLE,
                "{case}"
            );
        }
    }
}
