//! The time limit of a Kattis package that states none, derived as its judges do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};

use super::check::run_test;
use crate::judge::{Contender, Verdict};
use crate::problem::store::Test;
use crate::program::MissingTool;
use crate::session::Session;
use crate::session::stored;

/// Times each solution that must not run out of time. Programs that are built afterwards get the
/// limit.
pub fn derive(session: &Session) -> Result<()> {
    let package = session.problem.package.as_ref();
    let Some((package, rule)) = package.and_then(|it| Some((it, it.time_rule.as_ref()?))) else {
        return Ok(());
    };
    if session.builder.overrides.time.is_some() || package.tests.is_empty() {
        return Ok(());
    }
    let (mut tests, _) = stored::read_own(session, |_| true)?;
    tests.retain(|test| test.answer.is_some());
    let timed = (package.solutions.iter())
        .filter_map(|it| Some((it.submission.as_ref().ok()?, rule.timed.get(&it.name)?)));
    let timed = Vec::from_iter(timed);
    let contenders = session.progress.map("compiling", &timed, |(submission, _)| match session
        .builder
        .plain_contender(submission)
    {
        Err(error) if error.is::<MissingTool>() => Ok(None),
        built => Ok(built?.ok()),
    })?;
    let mut slowest: Option<(Duration, &str)> = None;
    for (contender, (_, names)) in contenders.iter().zip(&timed) {
        let Some(contender) = contender else { continue };
        let own = Vec::from_iter(tests.iter().filter(|test| names.contains(test.name())));
        let time = longest_run(session, contender, &own)?;
        slowest = slowest.max(time.map(|time| (time, &contender.program.label[..])));
    }
    let (time, label) = slowest.context(
        "the package states no time limit, and no solution that must keep to it runs here to derive one from; give one with --time-limit",
    )?;
    let limit = rule.limit_for(time);
    session.builder.set_derived_time(limit);
    session.progress.note(&format!(
        "the package states no time limit; by its rule it is {} s, since {label} takes {} ms. --time-limit saves this step",
        limit.as_secs_f64(),
        time.as_millis()
    ));
    Ok(())
}

/// `None` for a program that does not end on some test. It breaks its promise under any limit.
fn longest_run(
    session: &Session,
    contender: &Contender,
    tests: &[&Test],
) -> Result<Option<Duration>> {
    let is_endless = AtomicBool::new(false);
    let time = |test: &&Test| {
        if is_endless.load(Relaxed) {
            return Ok(Duration::ZERO);
        }
        let outcome = run_test(session, contender, test)?;
        is_endless.fetch_or(outcome.ruling.verdict == Verdict::TimeLimit, Relaxed);
        let cpu = outcome.usage.cpu;
        session.timed_runs.keep(contender, test, outcome);
        Ok(cpu)
    };
    let times =
        session.progress.map(&format!("timing {}", contender.program.label), tests, time)?;
    Ok(times.into_iter().max().filter(|_| !is_endless.into_inner()))
}
