//! Shrinks an input on which the reference's answer is shown to be wrong.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::format::Format;
use crate::input;
use crate::jobs::shrink::must_stop;
use crate::judge::{Contender, Start, WrongJury};
use crate::session::doubts::explaining::Doubts;
use crate::shrink::{self, Predicate, Trial};

struct Trials<'a> {
    doubts: &'a Doubts<'a>,
    contender: &'a Contender,
    deadline: Instant,
    smallest: Option<WrongJury>,
}

impl Trials<'_> {
    fn run(&self, start: Start, input: &[u8]) -> Result<()> {
        let session = self.doubts.session;
        if self.doubts.about_input(input)?.is_empty()
            && session.validator.objection(input)?.is_none()
        {
            let answer = session.reference.answer_within(Duration::MAX, start, input)?;
            session.judge.run_from(start, self.contender, input, &answer)?;
        }
        Ok(())
    }

    fn fault_on(&self, start: Start, input: &[u8]) -> Option<WrongJury> {
        self.run(start, input).err()?.downcast().ok()
    }
}

impl Predicate for Trials<'_> {
    fn trial(&mut self, candidate: &[u8]) -> Result<Trial> {
        let Some(fault) = self.fault_on(Start::WarmUnconfirmed, candidate) else {
            return Ok(if self.is_spent() { Trial::Stop } else { Trial::Passes });
        };
        self.smallest = Some(fault);
        Ok(Trial::Fails)
    }

    fn is_spent(&self) -> bool {
        must_stop(self.deadline)
    }
}

/// The same error on a smaller input, if it is one against the reference and there is such an input.
pub(super) fn shrunk(
    error: anyhow::Error,
    doubts: &Doubts,
    contender: &Contender,
    format: Option<&Format>,
    time: Duration,
) -> anyhow::Error {
    let mut trials = Trials { doubts, contender, deadline: Instant::now() + time, smallest: None };
    let fault = error.downcast_ref::<WrongJury>().zip(format).filter(|_| !time.is_zero());
    if let Some((format, start)) =
        fault.and_then(|(fault, format)| Some((format, input::read_valid(format, &fault.input)?)))
    {
        doubts.session.progress.begin("shrinking", None);
        // Whatever ends it early, the smallest input so far will do.
        let _ = doubts
            .session
            .builder
            .deadline
            .within(trials.deadline, || shrink::shrink(format, start, &mut trials));
    }
    // Shrinking believes warm runs, but only a cold one may be reported.
    let confirmed = trials.smallest.as_ref().and_then(|it| trials.fault_on(Start::Cold, &it.input));
    confirmed.map_or(error, Into::into)
}
