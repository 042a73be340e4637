//! Searches for the input that costs a program most, and measures how that cost grows.

mod climb;
pub mod growth;
mod resizing;
mod result;
mod runner;
mod search;

use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::format::Format;
use crate::judge::{Contender, Verdict};
use crate::parallel::lock;
use crate::process::interrupt::{self, Interrupted};
use crate::program::Submission;
use crate::search::tuning::{LARGE_INPUT_WITHIN, SLOWEST_SEARCH, SLOWEST_WITHIN_GUESSES};
use crate::session::Session;
use crate::session::deadline::OutOfTime;
use crate::session::doubts::explaining::Doubts;
use crate::session::supply::cases::Cases;
use crate::session::supply::explore::reply;
use crate::session::supply::planned::estimated_bytes;
use crate::session::supply::setup::SearchSetup;
pub use result::{Costly, Slowest, SlowestOptions};
use runner::{Record, Runner};

const NO_SEARCH: &str = "the time ran out before any worst case was tried, which is too little to \
    tell whether the program is fast enough; give a longer --time, or smaller sizes with --set";

/// `submission` is the contender's source, which may be built again to count its steps.
pub fn slowest(
    session: &Session,
    contender: &Contender,
    submission: &Submission,
    options: SlowestOptions,
) -> Result<Slowest> {
    session.problem.ensure_has_interactor()?;
    session.build_all()?;
    let counter = session.builder.counting(submission, contender.allowance)?;
    let setup = SearchSetup::new(session, options.scope, options.time, options.seed)?;
    let SearchSetup { format, wider, samples, spent } = setup;
    let (format, started) = (format.as_ref(), Instant::now() - spent);
    let cases = Cases::new(session, format, &samples, options.seed);
    let (doubts, record) = (Doubts::new(session)?, Mutex::default());
    // From here on there may be a result to show, so Ctrl-C must not end the tool at once.
    let _guard = interrupt::Guard::new();
    // The time after the searches is for measuring the growth.
    let searches_end = started + SLOWEST_SEARCH.of_time(options.time);
    let first_end = match wider {
        Some(_) => started + SLOWEST_WITHIN_GUESSES.of_time(options.time),
        None => searches_end,
    };
    let first = Runner {
        session,
        doubts: &doubts,
        cases: &cases,
        contender,
        deadline: first_end,
        record: &record,
        wants_certainty: false,
    };
    session.progress.begin("searching for the slowest input", None);
    let mut ended = first.search(samples.clone(), counter.as_ref());
    let reached = lock(&record).largest_bytes;

    let so_far = lock(&record).worst.as_ref().map(|worst: &Costly| (worst.verdict(), worst.rank()));
    let other_format = match so_far {
        Some((Verdict::Unsure, _)) => doubts.surest(format)?,
        Some((Verdict::Accepted, _)) => wider,
        _ => None,
    };
    let other_cases = Cases::new(session, other_format.as_ref(), &samples, options.seed);
    let wants_certainty = matches!(so_far, Some((Verdict::Unsure, _)));
    let second = Runner { cases: &other_cases, deadline: searches_end, wants_certainty, ..first };
    if ended.is_ok() && other_format.is_some() {
        ended = second.search(Vec::new(), counter.as_ref());
    }
    let Record { worst, cpu, memory_kib, probes, runs, activity, .. } =
        std::mem::take(&mut *lock(&record));
    let worst = match (ended, worst) {
        (Err(error), worst) if !error.is::<Interrupted>() || worst.is_none() => return Err(error),
        (_, None) if cases.has_rejected() => return Err(cases.all_rejected()),
        (_, None) => return Err(OutOfTime).context("nothing was judged; give a longer --time"),
        (_, Some(worst)) => worst,
    };
    let mut too_little = None;
    if worst.verdict() == Verdict::Accepted && interrupt::check().is_ok() {
        activity.ensure_some(session, contender, false)?;
        too_little = format.and_then(|format| lack_of_large_inputs(&cases, format, reached));
        if too_little.is_none() && format.is_some() && probes == 0 {
            too_little = Some(NO_SEARCH.to_owned());
        }
    }
    let finder = if so_far.is_some_and(|(_, rank)| rank == worst.rank()) { first } else { second };
    let growth = match (&finder.cases.generator, &worst.case) {
        (Some(generator), Some(case)) if interrupt::check().is_ok() => {
            let measurer = Runner { deadline: started + options.time, ..finder };
            let measure = || measurer.growth(generator, case, &worst);
            session.builder.deadline.within(measurer.deadline, measure)?.flatten()
        }
        _ => None,
    };
    let (elapsed, doubts) = (started.elapsed(), doubts.all());
    Ok(Slowest { worst, cpu, memory_kib, growth, probes, runs, elapsed, too_little, doubts })
}

/// Says so if the longest input that was judged is far shorter than the format allows.
fn lack_of_large_inputs(cases: &Cases, format: &Format, reached: usize) -> Option<String> {
    let generator = cases.generator.as_ref()?;
    if reached * LARGE_INPUT_WITHIN >= estimated_bytes(format) {
        return None;
    }
    // The estimate ignores bounds on sums, so ask the generator too.
    let largest = generator.largest();
    let made = generator.edge(&largest.recipe, &mut cases.random(&largest.name));
    let possible = made.map_or(estimated_bytes(format), |input| input.len());
    let advice = match cases.has_rejected() {
        true => {
            "the validator rejected larger ones, so state its promises in the format, name a --generator, or give a longer --time"
        }
        false => "name a --generator, or give a longer --time",
    };
    (reached * LARGE_INPUT_WITHIN < possible).then(|| format!(
        "no large input was reached, which is too little to tell whether the program is fast enough: the longest had {reached} bytes, and the format allows about {possible}; {advice}"
    ))
}

/// The reference's answer, if there is one and it can give it.
pub fn answer_if_any(session: &Session, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let reply = session.reference.exists().then(|| reply(session.reference.answer(input)));
    Ok(reply.transpose()?.and_then(|reply| {
        reply
            .inspect_err(|failure| session.progress.note(&format!("{failure} on this input too")))
            .ok()
    }))
}
