//! The end of a search's time, which validators and generators are held to as well.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::parallel::lock;
use crate::process::{Ending, Excess, Run};

/// The time for a search is up. It is no fault of the program that was about to run.
#[derive(Debug, thiserror::Error)]
#[error("the time ran out")]
pub struct OutOfTime;

#[derive(Default)]
pub struct Deadline(Mutex<Option<Instant>>);

impl Deadline {
    /// Does `work` with this deadline in force. Gives `None` if that cut it short.
    pub fn within<T>(&self, end: Instant, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer = lock(&self.0).replace(end);
        let result = work();
        *lock(&self.0) = outer;
        unless_late(result)
    }

    pub fn has_passed(&self) -> bool {
        lock(&self.0).is_some_and(|end| Instant::now() >= end)
    }

    /// Runs a program that usually gets so long, for no longer than is left.
    pub fn run<'a>(
        &self,
        usual: Duration,
        run: impl FnOnce(Duration) -> Result<Run<'a>>,
    ) -> Result<Run<'a>> {
        let Some(end) = *lock(&self.0) else { return run(usual) };
        let left = end.checked_duration_since(Instant::now()).ok_or(OutOfTime)?;
        // Whole seconds, so that a run that starts just in time can still end.
        let time = usual.min(Duration::from_secs(left.as_secs() + 1));
        match run(time)? {
            Run { ending: Ending::Stopped(Excess::Cpu | Excess::Wall), .. } if time < usual => {
                Err(OutOfTime.into())
            }
            run => Ok(run),
        }
    }
}

/// `None` for work that a deadline cut short.
pub fn unless_late<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<OutOfTime>() => Ok(None),
        result => result.map(Some),
    }
}
