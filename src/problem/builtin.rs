//! The one seam through which a problem adds what it knows in Rust.

use anyhow::{Context, Result};

use crate::format::Format;
use crate::random::Random;
use crate::switch_game::{self, Game, Method};

pub(super) const NAME: &str = "boj-20209";

pub trait Builtin: Sync {
    fn answer(&self, input: &[u8], method: Method) -> Result<Vec<u8>>;

    /// Why the answer is what it is.
    fn explain(&self, input: &[u8]) -> Result<String>;

    /// Named inputs that take the place of the edge cases derived from the format.
    fn edge_cases(&self) -> Vec<(String, Vec<u8>)>;

    /// A random input, aimed as far as it can be at what `format` allows.
    fn random_case(&self, format: &Format, random: &mut Random) -> Vec<u8>;
}

pub(super) fn find(name: &str) -> Option<&'static dyn Builtin> {
    (name == NAME).then_some(&SwitchGame)
}

struct SwitchGame;

fn game(input: &[u8]) -> Result<Game> {
    Game::parse(input).context("the built-in reference solves only inputs of BOJ 20209; name a reference of your own in problem.toml")
}

impl Builtin for SwitchGame {
    fn answer(&self, input: &[u8], method: Method) -> Result<Vec<u8>> {
        Ok(format!("{}\n", game(input)?.solve(method).map_or(-1, i64::from)).into())
    }

    fn explain(&self, input: &[u8]) -> Result<String> {
        game(input).map(|game| switch_game::explain(&game))
    }

    fn edge_cases(&self) -> Vec<(String, Vec<u8>)> {
        switch_game::edge_cases().into_iter().map(|(name, game)| (name, game.write())).collect()
    }

    fn random_case(&self, format: &Format, random: &mut Random) -> Vec<u8> {
        let range = |var: usize| {
            let hull = format.system.hull(var.min(format.vars.len().saturating_sub(1)));
            hull.low.clamp(1, 8) as usize..=hull.high.clamp(1, 8) as usize
        };
        switch_game::random_case(range(0), range(1), random).write()
    }
}
