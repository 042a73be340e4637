//! Makes one input for a recipe, trying again where the builder fails.

use super::analysis::{Features, Focus, Survey};
use super::overlay::Overlay;
use super::recipe::{Recipe, RecipeProposer, Samples, Share, Size, Spread};
use crate::construct::{self, Flow, MAX_CELLS, Plan, Setback, USUAL_CELLS, Valid};
use crate::diagnostic::Diagnostic;
use crate::format::{Format, ROOT, Span, VarId};
use crate::input::{Input, MAX_INPUT_BYTES};
use crate::random::Random;
use crate::value::Side;

const RANDOM_ATTEMPTS: usize = 40;

/// No input could be made, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unmet(pub Diagnostic);

/// Makes inputs from a format. A problem's own generator programs are `session::tools::generators`.
pub struct Generator<'a> {
    pub format: &'a Format,
    pub(super) samples: Vec<Input>,
    pub(super) plan: Plan,
    pub(super) survey: Survey,
    pub(super) focuses: Vec<Focus>,
    pub(super) features: Features,
}

impl<'a> Generator<'a> {
    pub fn new(format: &'a Format, samples: &[Input]) -> Self {
        let (plan, survey, focuses) = (Plan::new(format), Survey::new(format), Focus::all(format));
        let features = Features::new(format, survey.cases);
        Self { format, samples: samples.to_vec(), plan, survey, focuses, features }
    }

    /// An input as the recipe says, unless the format does not allow one like that.
    pub fn edge(&self, recipe: &Recipe, random: &mut Random) -> Option<Vec<u8>> {
        let cap = |&(var, share): &(VarId, Share)| {
            let most = self.format.system.hull(var.slot()).high;
            (
                var,
                share.times(if self.format.roles[var].is_size {
                    most.min(USUAL_CELLS)
                } else {
                    most
                }),
            )
        };
        let (caps, mut recipe): (Vec<(VarId, i128)>, _) =
            (recipe.shares.iter().map(cap).collect(), recipe.clone());
        recipe.special.extend(caps.iter().map(|&(var, cap)| (var, Spread::At(cap))));
        let plain = self.without_patterns(&recipe, random)?;
        if recipe.patterns.is_empty() {
            return Some(plain);
        }
        let Self { format, plan, features, .. } = self;
        let input = crate::input::read_valid(format, &plain)?;
        drop(plain);
        let overlay = Overlay { format, plan, features, caps: &caps, input, random };
        let edited = overlay.apply(&recipe.patterns)?;
        self.repair(edited, Flow::Backward, &recipe, random).map(|valid| valid.bytes)
    }

    fn without_patterns(&self, recipe: &Recipe, random: &mut Random) -> Option<Vec<u8>> {
        let mut outcome = self.attempt(recipe, random);
        for side in Side::BOTH {
            outcome = match outcome {
                Ok(_) => break,
                Err(Setback::Unmet(span)) => {
                    self.attempt(&self.giving_way(recipe, span, side), random)
                }
                Err(Setback::TooLarge(_)) => self.attempt(recipe, random),
            };
        }
        outcome.ok()
    }

    /// The recipe with each single number of an unmet rule at one end. In `c <= sum(…)`, a random
    /// `c` may ask more of the list than chance gives.
    fn giving_way(&self, recipe: &Recipe, unmet: Span, side: Side) -> Recipe {
        let (format, mut recipe) = (self.format, recipe.clone());
        let rules = format.rules.iter().filter(|rule| rule.span == unmet);
        let totals = rules
            .filter_map(|rule| rule.claim.condition())
            .filter(|condition| condition.has_part(&|part| part.list().is_some()));
        for var in totals.flat_map(|condition| condition.parts()).filter_map(|part| part.var()) {
            let is_free = format.vars[var].table == ROOT && !format.roles[var].is_size;
            if is_free && recipe.special.iter().all(|&(special, _)| special != var) {
                recipe.special.push((var, Spread::End(side)));
            }
        }
        recipe
    }

    /// An input as the recipe says, or failing that any input, ever smaller.
    pub fn random(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>, Unmet> {
        let mut outcome = self.attempt(recipe, random);
        for attempt in 0..RANDOM_ATTEMPTS {
            let size = match outcome {
                Ok(_) => break,
                Err(Setback::TooLarge(_)) if attempt > 0 => break,
                Err(Setback::TooLarge(_)) => Size::LEAST,
                Err(Setback::Unmet(_)) if attempt < 2 => recipe.size,
                Err(Setback::Unmet(_)) => {
                    Size::up_to(1 + (100 >> (attempt / 4)) + attempt as i128 % 4)
                }
            };
            outcome = self.attempt(&Recipe::varied(size, random), random);
        }
        outcome.map_err(|setback| Unmet(self.explain(setback)))
    }

    /// The valid input that is nearest to an edited one, with what it lacks made by the recipe.
    pub fn repair(
        &self,
        edited: Input,
        flow: Flow,
        recipe: &Recipe,
        random: &mut Random,
    ) -> Option<Valid> {
        let mut filler = RecipeProposer::new(recipe, &self.survey, Samples(&self.samples), random);
        construct::repair(self.format, &self.plan, edited, flow, &mut filler, random)
    }

    fn attempt(&self, recipe: &Recipe, random: &mut Random) -> Result<Vec<u8>, Setback> {
        let focus = recipe.focus.and_then(|at| self.focuses.get(at % self.focuses.len().max(1)));
        let narrowed = focus.and_then(|focus| focus.narrowed(self.format));
        let (format, plan) =
            narrowed.map_or((self.format, &self.plan), |(format, plan)| (format, plan));
        let mut proposer =
            RecipeProposer::new(recipe, &self.survey, Samples(&self.samples), random);
        construct::complete_text(format, plan, &mut proposer, random)
    }

    fn explain(&self, setback: Setback) -> Diagnostic {
        let (span, diagnostic) = match setback {
            Setback::Unmet(span) => {
                let message =
                    format!("could not generate an input that meets `{}`", self.format.text(span));
                let help = "if such inputs exist, tighten the ranges, or name a program of your own with --generator";
                (span, Diagnostic::new(message).help(help.to_owned()))
            }
            Setback::TooLarge(span) => {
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
