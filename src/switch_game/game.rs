//! An instance of the problem: reading it, writing it and pressing its switches.

use crate::value::put_integer;

/// Digits are counted modulo this.
pub(super) const DIGITS: u8 = 5;
/// The most cubes, and the most switches.
pub(super) const MOST: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub struct Game {
    pub(super) digits: Vec<u8>,
    /// Each switch's cubes, from 0, in the order that the input lists them.
    pub(super) links: Vec<Vec<usize>>,
}

/// The fewest presses, or `None` if the cubes can never be made equal.
pub type Answer = Option<u32>;

/// How often each switch is pressed.
pub(super) type Presses = [u8; MOST];

impl Game {
    /// `None` for anything that is not an instance of the problem.
    pub fn parse(input: &[u8]) -> Option<Self> {
        let mut tokens = std::str::from_utf8(input).ok()?.split_ascii_whitespace();
        let mut next = |low: usize, high: usize| {
            tokens.next()?.parse().ok().filter(|value| (low..=high).contains(value))
        };
        let (cubes, switches): (usize, usize) = (next(1, MOST)?, next(1, MOST)?);
        let digits =
            (0..cubes).map(|_| next(0, 4).map(|digit| digit as u8)).collect::<Option<_>>()?;
        let mut links = Vec::new();
        for _ in 0..switches {
            let linked: Vec<usize> = (0..next(1, cubes)?)
                .map(|_| next(1, cubes).map(|cube| cube - 1))
                .collect::<Option<_>>()?;
            links.push(
                (1..linked.len())
                    .all(|at| !linked[..at].contains(&linked[at]))
                    .then_some(linked)?,
            );
        }
        tokens.next().is_none().then_some(Self { digits, links })
    }

    pub fn write(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let mut line = |numbers: &mut dyn Iterator<Item = usize>| {
            numbers.for_each(|number| put_integer(&mut out, number as i64));
            out.push(b'\n');
        };
        line(&mut [self.digits.len(), self.links.len()].into_iter());
        line(&mut self.digits.iter().map(|&digit| digit.into()));
        for cubes in &self.links {
            line(&mut [cubes.len()].into_iter().chain(cubes.iter().map(|cube| cube + 1)));
        }
        out
    }

    /// What one press of a switch, counted from 0, adds to a cube. Only a misread list has a
    /// cube twice.
    pub(super) fn effect(&self, switch: usize, cube: usize) -> u8 {
        let links = self.links[switch].iter().filter(|&&linked| linked == cube).count();
        ((switch + 1) * links) as u8 % DIGITS
    }

    pub(super) fn press(&self, digits: &mut [u8], switch: usize, times: u8) {
        for &cube in &self.links[switch] {
            digits[cube] = (digits[cube] + (switch as u8 + 1) * times) % DIGITS;
        }
    }
}

pub(super) fn total(presses: &Presses) -> u32 {
    presses.iter().map(|&times| u32::from(times)).sum()
}
