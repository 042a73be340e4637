//! Makes a failing input small. It edits the parsed values, repairs what depends on the edit,
//! validates, and asks a predicate whether the input still fails.

mod delete;
mod merge;
mod numbers;
mod repair;
mod text;

use std::collections::HashSet;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::format::{Format, Kind};
use crate::input::{self, Input, Value};

/// What the predicate says of a candidate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Trial {
    Fails,
    Passes,
    /// The budget is spent; the best so far is the result.
    Stop,
}

/// Lets the predicate end a shrink that spends its time on candidates which never reach it.
pub trait Predicate {
    fn trial(&mut self, candidate: &[u8]) -> Result<Trial>;
    fn is_spent(&self) -> bool;
}

/// The patience of the first round, which also tries no chunk below this fraction of the whole.
const ROUGH: usize = 4;

enum Halt {
    Spent,
    Failed(anyhow::Error),
}

/// Whether an edit, or any edit of a pass, was kept.
type Step = Result<bool, Halt>;

/// Smaller is simpler: fewer values, then values nearer zero, then shorter and earlier text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    cells: usize,
    magnitude: u128,
    length: usize,
    bytes: Vec<u8>,
}

struct Shrinker<'a, P> {
    format: &'a Format,
    predicate: &'a mut P,
    best: Input,
    weight: Weight,
    tried: HashSet<[u8; 32]>,
    /// How many failures in a row end a sweep. Early rounds give up soon, to get to other passes.
    patience: usize,
}

/// The simplest failing input found, starting from one that is valid and fails.
pub fn shrink(format: &Format, input: Input, predicate: &mut impl Predicate) -> Result<Vec<u8>> {
    let weight = weigh(format, &input);
    let mut shrinker =
        Shrinker { format, predicate, best: input, weight, tried: HashSet::new(), patience: 0 };
    match shrinker.run() {
        Err(Halt::Failed(error)) => Err(error),
        _ => Ok(shrinker.weight.bytes),
    }
}

impl<P: Predicate> Shrinker<'_, P> {
    fn run(&mut self) -> Result<(), Halt> {
        // Every dimension is cut roughly before any is cut finely, so that runs soon get cheap.
        self.patience = ROUGH;
        while self.delete_rows()? | self.shorten_texts()? {}
        for patience in [8, 64, usize::MAX] {
            self.patience = patience;
            while self.delete_rows()?
                | self.pour_rows()?
                | self.simplify_blocks()?
                | self.shorten_texts()?
                || self.simplify_values()?
            {}
        }
        Ok(())
    }

    fn simplify_values(&mut self) -> Step {
        Ok(self.lower_together()? | self.lower_singly()? | self.simplify_letters()?
            || self.rearrange()?)
    }

    /// Repairs an edited input and keeps it, if it is valid, simpler and still fails.
    fn consider(&mut self, edited: &Input) -> Step {
        match self.candidate(edited)? {
            Some(candidate) => self.judge(candidate),
            None => Ok(false),
        }
    }

    fn candidate(&self, edited: &Input) -> Result<Option<(Input, Weight)>, Halt> {
        if self.predicate.is_spent() {
            return Err(Halt::Spent);
        }
        let repaired =
            repair::repair(self.format, edited).map(|input| (weigh(self.format, &input), input));
        Ok(repaired
            .filter(|(weight, _)| {
                *weight < self.weight && input::is_valid(self.format, &weight.bytes)
            })
            .map(|(weight, input)| (input, weight)))
    }

    fn judge(&mut self, (input, weight): (Input, Weight)) -> Step {
        if !self.tried.insert(Sha256::digest(&weight.bytes).into()) {
            return Ok(false);
        }
        match self.predicate.trial(&weight.bytes).map_err(Halt::Failed)? {
            Trial::Fails => (self.best, self.weight) = (input, weight),
            Trial::Passes => return Ok(false),
            Trial::Stop => return Err(Halt::Spent),
        }
        Ok(true)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Input)) -> Step {
        let mut edited = self.best.clone();
        change(&mut edited);
        self.consider(&edited)
    }

    /// Tries `attempt` on chunks of `0..count(self)`, of halving size, from the end.
    fn sweep(
        &mut self,
        count: impl Fn(&Self) -> usize,
        mut attempt: impl FnMut(&mut Self, std::ops::Range<usize>) -> Step,
    ) -> Step {
        let (mut changed, mut size) = (false, count(self));
        while size > 0 && (self.patience > ROUGH || size * ROUGH >= count(self)) {
            let (mut end, mut failures) = (count(self), 0);
            while end > 0 && failures < self.patience {
                let start = end.saturating_sub(size);
                let kept = attempt(self, start..end)?;
                (changed, failures) = (changed | kept, if kept { 0 } else { failures + 1 });
                end = start.min(count(self));
            }
            size = if size == 1 { 0 } else { size.min(count(self)).div_ceil(2) };
        }
        Ok(changed)
    }
}

/// The number of values in an input, counting each character of free text.
pub fn cells(format: &Format, input: &Input) -> usize {
    let of = |(id, var): (usize, &crate::format::Var)| {
        let column = &input.columns[id];
        column.len()
            + if var.is_free_text() {
                (0..column.len()).map(|at| column.text(at).len()).sum()
            } else {
                0
            }
    };
    // A line of an `either` may hold no value and still be worth deleting.
    format.read_vars().map(of).sum::<usize>()
        + (1..format.tables.len()).map(|table| input.row_count(table)).sum::<usize>()
}

fn weigh(format: &Format, input: &Input) -> Weight {
    let mut magnitude = 0u128;
    for (id, var) in format.read_vars() {
        let size = |value: Value| match (&value, &var.kind) {
            (Value::Text(text), Kind::Class(alphabet)) => String::from_utf8_lossy(text)
                .chars()
                .filter(|&c| c != alphabet.letters(true)[0])
                .count() as u128,
            _ => 2 * value.measure(var).unsigned_abs() + u128::from(value.measure(var) < 0),
        };
        magnitude = input.columns[id].iter().map(size).fold(magnitude, u128::saturating_add);
    }
    let bytes = input.write(format);
    Weight { cells: cells(format, input), magnitude, length: bytes.len(), bytes }
}

#[cfg(test)]
mod tests;
