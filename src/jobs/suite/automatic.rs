//! The tests that come from the format and the generators: edge cases, random cases and those that a
//! search finds.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};

use super::contents::{Contents, SuiteOptions, add_answers, add_samples};
use super::kind::TestKind;
use super::previous::Previous;
use super::random_input::{REJECTED_TRIES, RandomInput, random_input};
use super::{answers, search};
use crate::format::Format;
use crate::generate::{CaseKind, Coverage, Generator, Rigour, Unmet, Witness};
use crate::parallel;
use crate::problem::hash;
use crate::problem::manifest::SuiteKind;
use crate::process::interrupt;
use crate::session::Session;
use crate::session::supply::cases::{Cases, Largest, NamedInput};
use crate::session::supply::scope::admits;
use crate::session::supply::shape;
use crate::text::counted;

const MOST_TESTS: usize = 150;
/// The subtasks share so many tests at their own limits, but each gets some.
const SUBTASK_TESTS: usize = 48;
const LEAST_OF_A_SUBTASK: usize = 6;
const USUAL_RANDOM_TESTS: usize = 100;
/// Where there is a search, random tests get one part in so many of what the edge cases leave.
const RANDOM_PART: usize = 3;
/// So many random tests in a row that come to nothing mean that the rest would too.
pub(super) const HOPELESS_RUN: usize = 5;
/// The draws, and the bytes, that are spent on looking for one more distinct input.
const REPEAT_TRIES: usize = 2000;
const REPEAT_BYTES: usize = 64 << 20;

/// Each subtask's own edge cases: the best of those at its limits.
fn add_subtask_tests(
    session: &Session,
    options: &SuiteOptions,
    suite: &mut Contents,
) -> Result<()> {
    let narrow: Vec<_> = session
        .problem
        .subtasks
        .iter()
        .filter_map(|it| Some((&it.name, it.format.as_ref()?)))
        .collect();
    for (name, format) in narrow.iter().filter(|_| session.problem.focus().is_none()) {
        let Ok(format) = format.narrowed(&options.settings) else { continue };
        let cases = Cases::new(session, Some(&format), &[], options.seed);
        let mut own = Contents::default();
        cases
            .generator
            .iter()
            .try_for_each(|it| add_edges(session, &cases, it, &mut own).map(drop))?;
        own.tests.retain(|test| !suite.hashes.contains(&test.hashed.input_hash));
        let most = (SUBTASK_TESTS / narrow.len()).max(LEAST_OF_A_SUBTASK);
        for at in own.most_varied(session, Some(&format), most)? {
            let (kind, hashed) = (own.tests[at].kind, &own.tests[at].hashed);
            let kind = kind.edge_case().map_or(kind, TestKind::OfSubtask);
            let name = format!("subtask-{name}-{}", hashed.test.name());
            let bytes = hashed.test.input.bytes()?.into_owned();
            suite.add(session, kind, &name, bytes, hashed.input_hash.clone())?;
        }
    }
    Ok(())
}

pub(super) fn automatic(
    session: &Session,
    options: &SuiteOptions,
    format: Option<&Format>,
    mut samples: Vec<NamedInput>,
    previous: &Previous,
) -> Result<Contents> {
    samples.retain(|(_, input)| session.problem.folder.is_some() && admits(session, format, input));
    let cases = Cases::new(session, format, &samples, options.seed);
    cases.learn_reference_start()?;

    let (mut suite, mut unreached) = (Contents::default(), Vec::new());
    add_samples(session, options, &samples, &mut suite)?;
    if options.kind == SuiteKind::Edge {
        shape::format_for(session, "making edge cases")?;
    }
    if let Some(generator) = cases.generator.as_ref().filter(|_| options.kind != SuiteKind::Random)
    {
        // If no input can be made at all, say why before trying each edge case in vain.
        cases.ensure_some_input()?;
        unreached = add_edges(session, &cases, generator, &mut suite)?;
        add_subtask_tests(session, options, &mut suite)?;
    }
    let mut searches = options.kind == SuiteKind::All
        && options.count.is_none()
        && format.is_some()
        && session.problem.interactor.is_none()
        && session.reference.program()?.is_some();
    if let Some(obstacle) = search::obstacle(session).filter(|_| searches) {
        suite.warnings.push(obstacle);
        searches = false;
    }
    if options.kind != SuiteKind::Edge {
        let room = MOST_TESTS.saturating_sub(suite.tests.len());
        let usual = match searches {
            true => (room / RANDOM_PART).max(3 * session.generators.count()).min(room),
            false => room,
        };
        let count = options.count.unwrap_or(USUAL_RANDOM_TESTS.min(usual));
        add_random(session, &cases, count, &mut suite)?;
    }
    if suite.count(|kind| kind != TestKind::Sample) == 0 && cases.rejected.load(Relaxed) > 0 {
        return Err(cases.all_rejected());
    }
    if session.reference.exists() {
        let mut left_out = add_answers(session, previous, &mut suite.tests)?;
        ensure!(
            !suite.tests.is_empty() || left_out.is_empty(),
            "the reference can answer none of the tests"
        );
        if searches {
            let room = MOST_TESTS.saturating_sub(suite.tests.len());
            search::improve(session, &cases, &left_out, room, &mut suite)?;
            left_out.extend(add_answers(session, previous, &mut suite.tests)?);
        }
        suite.warnings.extend(answers::describe_left_out(format, &suite.tests, &left_out)?);
    }
    if let Some(most) = session.problem.automatic_tests {
        let chosen = suite.most_varied(session, format, most)?;
        let tests = std::mem::take(&mut suite.tests).into_iter().enumerate();
        let kept = tests.filter(|(at, test)| test.kind == TestKind::Sample || chosen.contains(at));
        suite.tests = kept.map(|(_, test)| test).collect();
    }
    // A later test may have reached by luck what could not be constructed.
    if let Some(format) = format.filter(|_| !unreached.is_empty()) {
        let coverage = suite.coverage(session, format)?;
        let lacking = unreached.into_iter().filter(|(is_covered, _)| !is_covered(&coverage));
        suite.shortfalls.splice(..0, lacking.map(|(_, shortfall)| shortfall));
    }
    suite.rejected = session.validator.goes_beyond_format().then(|| cases.rejected.load(Relaxed));
    Ok(suite)
}

/// A bound that could not be reached: a test of whether it has been since, and what to say if not.
type Unreached = (Box<dyn Fn(&Coverage) -> bool>, String);

fn add_edges(
    session: &Session,
    cases: &Cases,
    generator @ Generator { format, .. }: &Generator,
    suite: &mut Contents,
) -> Result<Vec<Unreached>> {
    let (mut coverage, mut unreached) = (suite.coverage(session, format)?, Vec::<Unreached>::new());
    let planned = cases.edges(Largest::Measured)?;
    session.progress.begin("making edge cases", Some(planned.len()));
    let make = |at: usize| {
        interrupt::check()?;
        Ok(cases
            .make(&planned[at])?
            .map(|bytes| (hash(&bytes), Coverage::of(format, &bytes), bytes)))
    };
    parallel::in_order(session.progress.jobs, planned.len(), make, |at, made| {
        session.progress.step();
        if let Some((hash, reached, bytes)) = made {
            coverage.merge(&reached);
            suite.add(
                session,
                TestKind::EdgeCase(planned[at].kind()),
                planned[at].name(),
                bytes,
                hash,
            )?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    for (at, gap) in coverage.gaps(Rigour::Extremes).iter().enumerate() {
        interrupt::check()?;
        if coverage.covers(gap) || suite.tests.len() >= MOST_TESTS - 10 {
            continue;
        }
        let name = gap.test_name(format);
        let mut random = cases.random(&format!("{name}/{at}"));
        match generator.witness(gap, &mut random, |bytes| cases.passes(bytes))? {
            Witness::Found(_, bytes) => {
                coverage.merge(&Coverage::of(format, &bytes));
                let hash = hash(&bytes);
                suite.add(session, TestKind::EdgeCase(CaseKind::OTHER), &name, bytes, hash)?;
            }
            Witness::Lacking(_)
                if session.problem.focus().is_some() && !gap.is_of_a_size(format) => {}
            Witness::Lacking(why) => {
                let (shortfall, gap) = (format!("{}: {why}", gap.describe(format)), gap.to_owned());
                unreached.push((Box::new(move |coverage| coverage.covers(&gap)), shortfall));
            }
            Witness::RuledOut => {}
        }
    }
    Ok(unreached)
}

fn add_random(session: &Session, cases: &Cases, count: usize, suite: &mut Contents) -> Result<()> {
    session.progress.begin("making random cases", Some(count));
    let has_others = suite.count(|kind| kind.edge_case().is_some()) > 0;
    let make = |number: usize, attempt: usize| {
        interrupt::check()?;
        let made = match random_input(session, cases, number, attempt) {
            // Where luck is needed, one input that cannot be made is no reason to lose the others.
            Err(error) if error.is::<Unmet>() && has_others => None,
            made => made?,
        };
        Ok(made.map(|made| (hash(&made.bytes), made)))
    };
    let mut contributors = HashSet::new();
    let (mut failures_in_a_row, mut lack) =
        (0, "the rest could not be constructed, or were rejected");
    parallel::in_order(
        session.progress.jobs,
        count,
        |number| make(number, 0),
        |number, mut made| {
            session.progress.step();
            // Repeats are drawn again here, in order, so that the result does not depend on timing.
            let (mut attempt, mut spent) = (0, 0);
            while let Some((_, RandomInput { bytes, .. })) =
                made.as_ref().filter(|(hash, _)| suite.hashes.contains(hash))
            {
                (attempt, spent) = (attempt + 1, spent + bytes.len());
                let tries = if session.validator.goes_beyond_format() {
                    REJECTED_TRIES
                } else {
                    REPEAT_TRIES
                };
                let most = match cases.generator {
                    Some(_) => tries + 20 * suite.tests.len().min(tries * tries / 40),
                    None => REJECTED_TRIES,
                };
                if attempt > most || spent > REPEAT_BYTES {
                    lack = "no more distinct inputs seem to exist";
                    return Ok(ControlFlow::Break(()));
                }
                made = make(number, attempt)?;
            }
            failures_in_a_row = if made.is_some() { 0 } else { failures_in_a_row + 1 };
            if let Some((hash, RandomInput { bytes, generator })) = made {
                contributors.extend(generator);
                suite.add(
                    session,
                    TestKind::Random,
                    &format!("random-{}", number + 1),
                    bytes,
                    hash,
                )?;
            }
            Ok(if failures_in_a_row < HOPELESS_RUN {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        },
    )?;
    let made = suite.count(|kind| kind == TestKind::Random);
    if made < count {
        suite.shortfalls.push(format!(
            "made only {} of the {count} wanted: {lack}",
            counted(made, "random test")
        ));
    }
    let generators = &session.generators;
    suite.warnings.extend(generators.names(|at| !contributors.contains(&at)).map(|names| {
        format!("no test came from {names}: there were too few random tests for a turn (raise --count), or each input was a repeat or was rejected")
    }));
    suite.warnings.extend(generators.constant_ones(|at| generators.has_run(at))?);
    Ok(())
}
