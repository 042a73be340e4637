//! The edge cases, each aimed at a way in which solutions go wrong. They do not depend on the seed,
//! so what they catch they catch for every seed.

use super::algebra;
use super::construct::{IDLE, Links, STRUCTURES};
use super::game::{Game, MOST};
use crate::random::Random;

const SIZES: [(&str, usize, usize, usize); 2] = [("small", 4, 3, 7), ("full", MOST, MOST, 17)];

#[derive(Default)]
struct EdgeCases(Vec<(String, Game)>);

pub fn edge_cases() -> Vec<(String, Game)> {
    let mut edges = EdgeCases::default();
    edges.extremes();
    edges.answers();
    edges.deciders();
    edges.structures();
    edges.dependencies();
    edges.digits();
    edges.shorter_lists();
    edges.longest_lists();
    edges.0
}

fn full(links: Links, random: &mut Random) -> Game {
    Game::linked(MOST, MOST, links, random)
}

fn everything_linked(cubes: usize, switches: usize, random: &mut Random) -> Game {
    Game {
        links: (0..switches).map(|_| random.permutation(cubes)).collect(),
        digits: vec![4; cubes],
    }
}

impl EdgeCases {
    /// Adds the first game from `make` that `is_wanted`. The draws are fixed, and tests run them all.
    fn find(
        &mut self,
        name: impl Into<String>,
        make: impl Fn(&mut Random) -> Game,
        is_wanted: impl Fn(&Game) -> bool,
    ) {
        let name = name.into();
        let mut random = Random::new(0, &name);
        self.0.extend(
            std::iter::repeat_with(|| make(&mut random)).find(is_wanted).map(|game| (name, game)),
        );
    }

    fn add(&mut self, name: impl Into<String>, make: impl Fn(&mut Random) -> Game) {
        self.find(name, make, |_| true);
    }

    fn extremes(&mut self) {
        self.add("smallest", |r| Game::linked(1, 1, Links::Any, r).showing(0));
        self.add("one-cube-eight-switches", |r| Game::linked(1, MOST, Links::Any, r).showing(4));
        self.add("equal-at-the-start", |r| Game::linked(3, 2, Links::Untouched, r).showing(3));
        self.add("equal-and-all-linked", |r| everything_linked(2, 2, r).showing(0));
        self.add("two-cubes-four-presses", |r| {
            Game::linked(2, 1, Links::Independent, r).before(4, r)
        });
        self.find(
            "two-cubes-eight-switches",
            |r| Game::linked(2, MOST, Links::Any, r).before(3, r),
            |game| game.answer() == Some(2),
        );
        self.add("eight-cubes-one-switch", |r| {
            Game::linked(MOST, 1, Links::Independent, r).before(3, r)
        });
        self.add("unsolvable-one-switch", |r| everything_linked(2, 1, r).nudged(1, r));
        self.add("every-switch-on-every-cube", |r| everything_linked(MOST, MOST, r).nudged(7, r));
    }

    /// With independent switches there is one solution, so the presses chosen are the answer.
    fn answers(&mut self) {
        for presses in 0..=28 {
            self.add(format!("answer-{presses}"), |r| {
                full(Links::Independent, r).showing(presses as u8 % 5).before(presses, r)
            });
        }
        for (cubes, switches) in [(3, 2), (4, 3), (5, 4), (6, 6), (7, 7), (MOST, 7)] {
            self.add(format!("all-presses-n{cubes}-k{switches}"), |r| {
                Game::linked(cubes, switches, Links::Independent, r).before(28, r)
            });
        }
        // The largest sums that a cube's digit can reach before it is reduced.
        let on_every_switch = |game: &Game| {
            (0..MOST).any(|cube| game.links.iter().all(|cubes| cubes.contains(&cube)))
                && game.answer() == Some(28)
        };
        self.find(
            "all-presses-on-one-cube",
            |r| full(Links::Dense, r).before(28, r),
            on_every_switch,
        );
        self.find(
            "unsolvable-full-search",
            |r| full(Links::Dependent, r).before(14, r).nudged(0, r),
            |game| game.answer().is_none() && game.reaches_every_state(),
        );
    }

    /// Games in which one cube or one switch alone decides the answer.
    fn deciders(&mut self) {
        for cube in 0..MOST {
            let make = |r: &mut Random| full(Links::Any, r).before(12, r).nudged(cube, r);
            self.find(format!("cube-{}-decides", cube + 1), make, |game| {
                game.answer().is_none() && algebra::rank(game) == 6
            });
        }
        self.find(
            "last-cube-decides-small",
            |r| Game::linked(3, 2, Links::Any, r).before(2, r).nudged(2, r),
            |game| game.answer().is_none(),
        );
        for switch in (0..MOST).filter(|&switch| switch != IDLE) {
            let (cubes, switches) =
                if switch % 2 == 0 { (switch + 2, switch + 1) } else { (MOST, MOST) };
            self.add(format!("switch-{}-decides", switch + 1), |r| {
                Game::linked(cubes, switches, Links::Independent, r).before_pressing(switch, 4)
            });
        }
        for (size, cubes, switches) in [("small", 3, 5), ("full", MOST, MOST)] {
            let tempting = |r: &mut Random| {
                let mut game = Game::linked(cubes, switches, Links::Any, r).before(2, r);
                game.links[IDLE]
                    .iter()
                    .for_each(|&cube| game.digits[cube] = (game.digits[cube] + 4) % 5);
                game
            };
            self.find(format!("switch-5-would-solve-{size}"), tempting, |game| {
                game.answer().is_none()
            });
        }
    }

    fn structures(&mut self) {
        for (size, cubes, switches, presses) in SIZES {
            let make = |links: Links, r: &mut Random| {
                Game::linked(cubes, switches, links, r).before(presses, r)
            };
            for (name, links) in STRUCTURES {
                self.find(
                    format!("{name}-{size}"),
                    |r| make(links, r),
                    |game| match links {
                        Links::Dependent | Links::Twins => game.hides_cheapest(),
                        _ => game.answer() > Some(presses as u32 / 2),
                    },
                );
            }
            for (name, links) in [
                ("unlinked-cubes-differ", Links::Untouched),
                ("inseparable-cubes-differ", Links::Inseparable),
            ] {
                let differ = |game: &Game| {
                    game.tied_cubes().any(|(a, b, unlinked)| {
                        unlinked == (links == Links::Untouched) && game.digits[a] != game.digits[b]
                    })
                };
                self.find(
                    format!("{name}-{size}"),
                    |r| make(links, r).nudged(r.below(cubes), r),
                    differ,
                );
            }
        }
        let has_two_unlinked = |game: &Game| {
            game.answer() > Some(2) && game.tied_cubes().any(|(.., unlinked)| unlinked)
        };
        self.find(
            "unlinked-cubes-agree",
            |r| Game::linked(5, 3, Links::Sparse, r).before(6, r),
            has_two_unlinked,
        );
    }

    /// A switch that others can stand in for may still be the cheaper way, so it must not be dropped.
    fn dependencies(&mut self) {
        // Switches five apart add the same, so there either will do for the other.
        let twins: [(usize, usize, &[usize]); 7] = [
            (0, 1, &[0, 1]),
            (2, 3, &[2, 3]),
            (IDLE, 5, &[5]),
            (6, 7, &[7]),
            (3, 7, &[3, 7]),
            (0, 5, &[]),
            (1, 6, &[]),
        ];
        for (first, second, needed) in twins {
            let make = |r: &mut Random| {
                Game::linked(5, (second + 1).max(4), Links::Any, r)
                    .copying(first, second)
                    .before(9, r)
            };
            self.find(format!("twin-switches-{}-{}", first + 1, second + 1), make, |game| {
                game.needs(needed) && game.answer() > Some(3)
            });
        }
        let is_union = |game: &Game| {
            game.links[0].len() + game.links[1].len() == game.links[2].len()
                && game.links[..2].concat().iter().all(|cube| game.links[2].contains(cube))
        };
        self.find(
            "switch-joins-two-others",
            |r| Game::linked(4, 3, Links::Dependent, r).before(5, r),
            |game| is_union(game) && game.needs(&[2]) && game.hides_cheapest(),
        );
        for (cubes, needed) in [
            (3, &[7][..]),
            (4, &[0, 7]),
            (4, &[6, 7]),
            (5, &[3, 5, 6, 7]),
            (6, &[0, 1, 2, 3]),
            (7, &[1, 2, 5, 6, 7]),
        ] {
            let name = format!("more-switches-than-cubes-n{cubes}-from-{}", needed[0] + 1);
            self.find(
                name,
                |r| Game::linked(cubes, MOST, Links::Any, r).before(10, r),
                |game| game.needs(needed) && game.answer() > Some(2),
            );
        }
    }

    /// For each switch that works and each length below 8, a game that depends on every link of such
    /// a list. With six switches in play among eight cubes, one wrong link nearly always leaves no
    /// solution. The seventh is on every cube, and so does nothing.
    fn shorter_lists(&mut self) {
        let working: Vec<usize> = (0..MOST).filter(|&switch| switch != IDLE).collect();
        let (count, in_play) = (working.len(), working.len() - 1);
        // A Latin square, row by row, so that the switches and the lengths of one game all differ.
        let pair = |at: usize| (working[at % count], (at % count + at / count) % count + 1);
        for number in 0..(count * count).div_ceil(in_play) {
            let pairs: Vec<_> = (number * in_play..).take(in_play).map(pair).collect();
            let switches: Vec<usize> = pairs.iter().map(|&(switch, _)| switch).collect();
            let make = |r: &mut Random| {
                let mut game = everything_linked(MOST, MOST, r);
                for &(switch, length) in &pairs {
                    game.links[switch].truncate(length);
                    game = game.before_pressing(switch, 1 + r.below(4) as u8);
                }
                game
            };
            self.find(format!("every-link-counts-{}", number + 1), make, |game| {
                game.depends_on_links_of(&switches)
            });
        }
    }

    /// A switch on all eight cubes does nothing until one link is misread, so these games have no
    /// solution without that mistake. Each switch that works has a turn, and the list is rotated so
    /// that each cube stands at each place.
    fn longest_lists(&mut self) {
        let order = Random::new(0, "longest list").permutation(MOST);
        let working = (0..MOST).filter(|&switch| switch != IDLE);
        for (turn, switch) in (0..MOST).zip(working.cycle()) {
            let make = |r: &mut Random| {
                let mut game = full(Links::Any, r);
                game.links[switch].clone_from(&order);
                game.links[switch].rotate_left(turn);
                game.before(12, r).nudged(r.below(MOST), r)
            };
            self.find(format!("every-link-of-eight-counts-{}", turn + 1), make, |game| {
                game.depends_on_links_of(&[switch])
            });
        }
    }

    fn digits(&mut self) {
        for digit in 0..5 {
            let is_new = |game: &Game| digit % 4 != 0 || !game.digits.contains(&(digit as u8));
            self.find(
                format!("ends-on-{digit}-of-several-small"),
                |r| Game::linked(3, 3, Links::Any, r).before(5, r),
                |game| game.prefers_digit(digit) && is_new(game),
            );
            self.find(
                format!("ends-on-{digit}-of-several-full"),
                |r| full(Links::Dependent, r).before(20, r),
                |game| game.prefers_digit(digit) && game.hides_cheapest(),
            );
        }
        self.find(
            "four-digits-two-switches",
            |r| Game::linked(6, 2, Links::Any, r).before(4, r),
            |game| game.digit_counts()[3] > 0,
        );
        // Every way to mend the one odd cube first scatters the others, which defeats greed.
        let scatters = |game: &Game| {
            algebra::rank(game) == 7
                && game.links.iter().all(|cubes| (3..=5).contains(&cubes.len()))
        };
        self.find(
            "nearly-equal-but-far",
            |r| full(Links::Any, r).nudged(r.below(MOST), r),
            scatters,
        );
    }
}
