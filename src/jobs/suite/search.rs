//! Searches for what a suite lacks: other answers than it has, and the most extreme ones.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::contents::Contents;
use super::kind::{SuiteTest, TestKind};
use crate::problem::hash;
use crate::problem::store::Hashed;
use crate::search::{Aim, Choice, Member, Selection};
use crate::session::Session;
use crate::session::supply::cases::Cases;
use crate::session::supply::event::{Case, Event};
use crate::session::supply::explore::{End, Explorer};

/// The search is counted in cases, so that it is the same on every run.
const SMALLER_CASES: usize = 900;
/// Large cases: for the extremes, for a first one with another answer than most have, and in all.
const FEWEST_LARGE_CASES: usize = 6;
const HOPEFUL_LARGE_CASES: usize = 16;
const MOST_LARGE_CASES: usize = 48;
/// Large tests are added only while the suite stays below this.
const MOST_BYTES: usize = 76_000_000;
/// With a reference that takes this long to start, the search would take many times the suite's time.
const TOO_SLOW_A_START: Duration = Duration::from_millis(1500);
const MOST_TIME: Duration = Duration::from_secs(60);
/// For one case, if the reference is said to be slow.
const BRUTE_FORCE_PATIENCE: Duration = Duration::from_secs(1);

/// Why there is to be no search, although there is a reference to steer it.
pub fn obstacle(session: &Session) -> Option<String> {
    let start = session.reference.slow_start().filter(|&start| start >= TOO_SLOW_A_START)?;
    Some(format!(
        "the reference takes {:.1} s to start, so there was no search for rare and extreme answers",
        start.as_secs_f64()
    ))
}

/// Adds up to `room` tests to a suite whose tests all have answers, and may replace random ones.
/// `left_out` are those that were too much for the reference, the smallest first.
pub(super) fn improve(
    session: &Session,
    cases: &Cases,
    left_out: &[SuiteTest],
    room: usize,
    suite: &mut Contents,
) -> Result<()> {
    let mut explorer = Explorer::new(session, cases, &[], None)?;
    let deadline = Instant::now() + MOST_TIME;
    explorer.deadline = Some(deadline);
    if session.builder.overrides.skips_slow_tests {
        explorer.patience = BRUTE_FORCE_PATIENCE;
    }
    let (mut scheduler, mut members) = (explorer.scheduler(), Vec::new());
    for SuiteTest { kind, hashed: Hashed { test, .. } } in &suite.tests {
        // A problem's own generators know more than the search does, so their tests all stay.
        let is_replaceable = *kind == TestKind::Random && cases.own_sources() == 0;
        let [input, answer] = test.bytes()?;
        if let Some(case) = explorer.observe(input.into_owned(), Some(&answer)) {
            scheduler.adopt(&case);
            members.push(Member {
                observation: case.observation().clone(),
                bytes: test.size,
                is_replaceable,
            });
        }
    }
    for test in left_out.iter().take(2) {
        explorer.observe(test.hashed.test.input.bytes()?.into_owned(), None);
    }
    let (mut selection, mut notes) = (Selection::new(members, MOST_BYTES), Vec::new());
    session.progress.begin("searching for other answers", None);
    for aim in [Aim::Smaller, Aim::Huge] {
        if aim == Aim::Huge && !selection.has_large_tests() {
            break;
        }
        scheduler.aim = aim;
        let mut count = 0;
        let take = |event: Event<()>| {
            count += usize::from(aim == Aim::Huge || !matches!(event, Event::Nothing { .. }));
            match event {
                Event::Answered { proposal, case: Case::Observed(case), .. } => {
                    session.progress.step();
                    selection.offer(proposal, case);
                }
                Event::TooMuch(failure) | Event::Crashed(failure)
                    if notes.is_empty()
                        && !(failure.was_overwhelmed
                            && session.builder.overrides.skips_slow_tests) =>
                {
                    notes.push(format!(
                        "{failure} on a valid input of {} bytes, which is not in the suite: \"{}\"",
                        failure.input.len(),
                        crate::text::clip(&failure.input, 100)
                    ));
                }
                Event::Nothing { is_stale: true, .. } => return Ok(ControlFlow::Break(())),
                _ => {}
            }
            let is_enough = count >= wanted_cases(aim, &selection);
            Ok(if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        if explorer.run(&mut scheduler, |_, _| Ok(Ok(())), |()| false, take)? == End::Deadline {
            notes.push(format!(
                "the search for rare and extreme answers was stopped after {} s, so this seed may give other tests another time",
                MOST_TIME.as_secs()
            ));
            break;
        }
    }
    suite.warnings.extend(notes);
    let Choice { added, dropped } = selection.choose(room);
    for at in dropped {
        log::trace!(
            "{} gives way to a test with a rarer answer",
            suite.tests[at].hashed.test.name()
        );
        suite.tests.remove(at);
    }
    for ((reason, case), number) in added.into_iter().zip(1..) {
        let ending = reason.map_or(String::new(), |reason| format!("-{}", reason.name()));
        let (name, input) = (format!("search-{number}{ending}"), case.input());
        log::trace!("{case} becomes the test {name}");
        suite.add(session, TestKind::Searched(reason), &name, input.to_vec(), hash(input))?;
    }
    Ok(())
}

fn wanted_cases(aim: Aim, selection: &Selection) -> usize {
    match (aim == Aim::Huge).then(|| selection.large_need()) {
        None => SMALLER_CASES,
        Some((wanted, found)) if found >= wanted => FEWEST_LARGE_CASES,
        Some((_, 0)) => HOPEFUL_LARGE_CASES,
        Some(_) => MOST_LARGE_CASES,
    }
}
