//! What is asked of `stress`, and what comes of it.

use std::time::Duration;

use crate::jobs::shrink::{Counterexample, ShrinkOptions};
use crate::problem::doubt::Doubt;
use crate::program::Submission;
use crate::search::SizeClass;
use crate::session::supply::covered::Covered;
use crate::session::supply::scope::Scope;
use crate::session::tools::vote::Dissent;

#[derive(Clone, Copy)]
pub struct StressOptions<'a> {
    pub seed: u64,
    pub time: Duration,
    pub cases: Option<usize>,
    pub scope: Scope<'a>,
    pub shrink: ShrinkOptions,
    /// The program, if there is no reference and it is to be checked in every other way.
    pub alone: Option<&'a Submission>,
}

#[derive(Default)]
pub struct StressResult {
    /// The cases that the program was judged on.
    pub cases: usize,
    /// Those of them that lie beyond the bounds which the format guesses.
    pub beyond_guesses: usize,
    pub covered: Covered,
    /// The cases that were too much for the reference.
    pub too_slow: usize,
    pub rejected: usize,
    pub elapsed: Duration,
    /// How long the reference takes over any input at all, if that is long.
    pub slow_start: Option<Duration>,
    /// What kind of case failed, and the result of shrinking it.
    pub found: Option<(String, Counterexample)>,
    /// The last size class of the search, or of the pass that found the failure, if not all were tried.
    pub largest_class: Option<SizeClass>,
    /// What was checked in place of answers, beyond crashes and limits.
    pub checks: Vec<String>,
    pub dissents: Vec<Dissent>,
    /// Whether the time ran out before any large input, although the format has such.
    pub lacks_large_inputs: bool,
    /// A warning, if too little was covered for finding nothing to count.
    pub too_little: Option<String>,
    /// The doubts about the problem that the result depends on.
    pub doubts: Vec<Doubt>,
}
