//! What `stress` and `slowest` need before their first case.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::cases::{Cases, NamedInput, sample_inputs};
use super::larger;
use super::scope::{Scope, admits, format_for_inputs};
use crate::format::Format;
use crate::search::tuning::SHAPE_TIME_PART;
use crate::session::Session;
use crate::session::deadline::OutOfTime;

pub struct SearchSetup {
    /// Without one, only the problem's generators make inputs.
    pub format: Option<Format>,
    /// The format with larger bounds in place of guessed ones, if it has such.
    pub wider: Option<Format>,
    /// The samples that the format accepts.
    pub samples: Vec<NamedInput>,
    /// How much of the search's time has gone into inferring the format.
    pub spent: Duration,
}

impl SearchSetup {
    /// `time` is that of the whole search. Fails at once if no input can be made.
    pub fn new(session: &Session, scope: Scope, time: Duration, seed: u64) -> Result<Self> {
        let (mut samples, began) = (sample_inputs(session)?, Instant::now());
        let infer = || format_for_inputs(session, scope);
        let inferred_by = began + time / SHAPE_TIME_PART;
        let format = (session.builder.deadline.within(inferred_by, infer)?.ok_or(OutOfTime))
            .context("the shape of the input was not inferred; give a longer --time")?;
        let spent = began.elapsed();
        samples.retain(|(_, sample)| admits(session, format.as_ref(), sample));
        if samples.is_empty() && session.generators.count() == 0 {
            Cases::new(session, format.as_ref(), &[], seed).ensure_some_input()?;
        }
        session.validator.unchecked_promise().inspect(|note| session.progress.note(note));
        let wider = larger::format(session, scope).filter(|_| !scope.is_small);
        Ok(Self { format, wider, samples, spent })
    }
}
