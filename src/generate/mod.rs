//! Makes valid inputs from a format: random ones, edge cases, and ones that reach a given bound.

mod build;
mod column;
mod coverage;
mod edges;
mod gap;
mod graph;
mod plan;
mod recipe;
mod spelling;

pub use coverage::{Coverage, Extremes, Rigour};
pub use edges::Edge;
pub use gap::Witness;
pub use recipe::{Amount, Recipe, Size};

use crate::diagnostic::Diagnostic;
use crate::format::{Format, Span};
use crate::input::{self, Input, MAX_INPUT_BYTES};
use crate::random::Random;
use build::Builder;
use plan::Plan;
use recipe::Echo;

/// The most values, counting each character of text as one, that the generator picks by itself.
pub const USUAL_CELLS: i128 = 10_000_000;
/// The most values of any generated input.
pub const MAX_CELLS: i128 = 60_000_000;

const EDGE_ATTEMPTS: usize = 3;
const RANDOM_ATTEMPTS: usize = 40;

/// Why an attempt made no input.
#[derive(Debug, Clone, Copy)]
enum Failure {
    /// The constraint at this span was not met.
    Unmet(Span),
    TooLarge(Span),
}

/// No input could be made, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unmet(pub Diagnostic);

pub struct Generator<'a> {
    format: &'a Format,
    samples: &'a [Input],
    plan: Plan,
}

impl<'a> Generator<'a> {
    pub fn new(format: &'a Format, samples: &'a [Input]) -> Self {
        Self { format, samples, plan: Plan::new(format) }
    }

    /// An input as the recipe says, unless the format does not allow one like that.
    pub fn edge(&self, recipe: &Recipe, random: &mut Random) -> Option<Vec<u8>> {
        (0..EDGE_ATTEMPTS).find_map(|_| self.attempt(recipe, random).ok())
    }

    /// An input as the recipe says, or failing that any input, ever smaller.
    pub fn random(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>, Unmet> {
        let mut outcome = self.attempt(recipe, random);
        for attempt in 0..RANDOM_ATTEMPTS {
            let size = match outcome {
                Ok(_) => break,
                Err(Failure::TooLarge(_)) if attempt > 0 => break,
                Err(Failure::TooLarge(_)) => Size::LEAST,
                Err(Failure::Unmet(_)) if attempt < 2 => recipe.size,
                Err(Failure::Unmet(_)) => {
                    Size::up_to(1 + (100 >> (attempt / 4)) + attempt as i128 % 4)
                }
            };
            outcome = self.attempt(&Recipe::varied(size, random), random);
        }
        outcome.map_err(|failure| Unmet(self.explain(failure)))
    }

    /// The same recipe, but drawing on the samples if there are any.
    pub fn echoing(&self, recipe: Recipe, random: &mut Random) -> Recipe {
        let echo = if random.one_in(2) {
            Echo::Borrow
        } else {
            Echo::Mutate(random.below(self.samples.len()))
        };
        Recipe { echo: (!self.samples.is_empty()).then_some(echo), ..recipe }
    }

    /// Whatever the builder believes, only what the validator accepts leaves this module.
    fn attempt(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>, Failure> {
        let bytes = Builder::new(self, recipe, random).build()?;
        match input::is_valid(self.format, &bytes) {
            true => Ok(bytes),
            false => Err(Failure::Unmet(
                self.format.vars.first().map_or(Span::default(), |var| var.span),
            )),
        }
    }

    fn explain(&self, failure: Failure) -> Diagnostic {
        let (span, diagnostic) = match failure {
            Failure::Unmet(span) => {
                let message =
                    format!("could not generate an input that meets `{}`", self.format.text(span));
                let help = "if such inputs exist, tighten the ranges, or name a generator of your own in problem.toml";
                (span, Diagnostic::new(message).help(help.to_owned()))
            }
            Failure::TooLarge(span) => {
                let message = format!(
                    "the input would be too large: the limit is {} million values and {} MiB",
                    MAX_CELLS / 1_000_000,
                    MAX_INPUT_BYTES >> 20
                );
                (span, Diagnostic::new(message))
            }
        };
        diagnostic.at(self.format.excerpt(span, ""))
    }
}

#[cfg(test)]
mod tests;
