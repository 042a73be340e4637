//! Gets the answers of generated tests, and under `--skip-slow` leaves out those that have none.

use std::ops::ControlFlow;
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::kind::SuiteTest;
use crate::format::Format;
use crate::input;
use crate::parallel::{self, lock};
use crate::problem::hash;
use crate::process::interrupt;
use crate::session::Session;
use crate::session::doubts::explaining::Doubts;
use crate::session::supply::ceiling::Load;
use crate::session::supply::explore::reply;
use crate::text::{counted, listed, listed_briefly};

/// Each failure costs the whole time limit, so a test is not tried once this many have failed that
/// are no longer and have no larger numbers.
const FAILURES_TO_TELL: usize = 2;

/// Answers the tests that lack an answer, the smallest first. Gives those that were left out.
pub fn add(session: &Session, tests: &mut Vec<SuiteTest>) -> Result<Vec<SuiteTest>> {
    // An inferred shape makes inputs that the package's author never tried the reference on.
    let is_unproven = session.problem.infers_shape;
    let skips_slow = session.builder.overrides.skips_slow_tests || is_unproven;
    let mut lacking: Vec<usize> =
        (0..tests.len()).filter(|&at| tests[at].hashed.test.answer.is_none()).collect();
    lacking.sort_by_key(|&at| tests[at].hashed.test.size);
    let (failed, mut answers) = (Mutex::new(Vec::<Load>::new()), Vec::new());
    let is_hopeless = |load: Load| {
        lock(&failed).iter().filter(|&&easier| load.is_at_least(easier)).count() >= FAILURES_TO_TELL
    };
    let answer = |turn: usize| {
        interrupt::check()?;
        let input = tests[lacking[turn]].hashed.test.input.bytes()?;
        let load = if skips_slow { Load::of(&input) } else { Load::default() };
        let answer = (!is_hopeless(load)).then(|| session.reference.answer(&input));
        Ok((
            load,
            answer.map(|answer| {
                answer.and_then(|bytes| Ok((hash(&bytes), session.stash.keep(bytes)?)))
            }),
        ))
    };
    let (doubts, mut defeats, mut doubted) = (Doubts::new(session)?, Vec::new(), Vec::new());
    session.progress.begin("computing answers", Some(lacking.len()));
    parallel::in_order(session.progress.jobs, lacking.len(), answer, |turn, (load, answer)| {
        session.progress.step();
        let SuiteTest { kind, hashed } = &tests[lacking[turn]];
        let name = hashed.test.name();
        match answer.filter(|_| !is_hopeless(load)).map(reply).transpose()? {
            None => {}
            Some(Ok(answer)) => answers.push((lacking[turn], answer)),
            // Too deep a recursion or too small an array is a brute force's limit of size as well.
            Some(Err(failure)) if skips_slow && (failure.was_overwhelmed || load.is_long()) => {
                lock(&failed).push(load)
            }
            Some(Err(failure)) if !is_unproven && doubts.excuse_reference(&failure.input)? => {
                doubted.push(format!("{name} ({failure})"))
            }
            // A test that is aimed at an algorithm may hit the reference, whose answers are still right.
            Some(Err(failure)) if kind.is_worst_case() || is_unproven => {
                defeats.push(format!("{name} ({failure})"))
            }
            Some(Err(failure)) => {
                let advice = match failure.was_overwhelmed {
                    true => " (for a brute force, --skip-slow keeps the tests that it can answer)",
                    false => "",
                };
                return Err(*failure).with_context(|| format!("test {name} has no answer{advice}"));
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    if !defeats.is_empty() {
        session.progress.note(&format!(
            "the reference fails valid worst cases, so a contestant could hack it: {}",
            listed_briefly(&defeats)
        ));
    }
    if !doubted.is_empty() {
        session.progress.note(&format!(
            "the reference fails inputs that may be invalid, as the format has a guess or an unread sentence: {}",
            listed_briefly(&doubted)
        ));
    }
    for (at, (hash, answer)) in answers {
        (tests[at].hashed.answer_hash, tests[at].hashed.test.answer) = (Some(hash), Some(answer));
    }
    let mut left_out: Vec<SuiteTest> =
        tests.extract_if(.., |it| it.hashed.test.answer.is_none()).collect();
    left_out.sort_by_key(|it| it.hashed.test.size);
    Ok(left_out)
}

/// Says which tests were left out, and how far those that remain go.
pub fn describe_left_out(
    format: Option<&Format>,
    kept: &[SuiteTest],
    left_out: &[SuiteTest],
) -> Result<Option<String>> {
    let sizes = || left_out.iter().map(|it| it.hashed.test.size);
    let Some((least, most)) = sizes().min().zip(sizes().max()) else { return Ok(None) };
    let names: Vec<String> = left_out.iter().map(|it| it.hashed.test.name().to_owned()).collect();
    let mut note = format!(
        "left out {} of {least} to {most} bytes that the reference cannot answer ({})",
        counted(left_out.len(), "test"),
        listed_briefly(&names)
    );
    if let Some(format) = format {
        let (reached, lost) = (greatest(format, kept)?, greatest(format, left_out)?);
        let short =
            format.read_vars().zip(reached.into_iter().zip(lost)).filter_map(|((_, var), ends)| {
                let (reached, lost) =
                    ends.0.zip(ends.1).filter(|(reached, lost)| reached < lost)?;
                Some(match var.is_free_text() {
                    true => format!("len({}) goes up to {reached}, not {lost}", var.name),
                    false => format!(
                        "{} goes up to {}, not {}",
                        var.name,
                        var.value_of(reached),
                        var.value_of(lost)
                    ),
                })
            });
        let short: Vec<String> = short.collect();
        if !short.is_empty() {
            note += &format!(", so {}", listed(&short, "and"));
        }
    }
    Ok(Some(note))
}

/// For each name that is read, its greatest measure in any of these tests.
fn greatest(format: &Format, tests: &[SuiteTest]) -> Result<Vec<Option<i128>>> {
    let mut greatest = vec![None; format.read_vars().count()];
    for SuiteTest { hashed, .. } in tests {
        let Some(input) = input::read_valid(format, &hashed.test.input.bytes()?) else { continue };
        for ((id, var), so_far) in format.read_vars().zip(&mut greatest) {
            *so_far = input.columns[id].iter().map(|value| var.measure(&value)).max().max(*so_far);
        }
    }
    Ok(greatest)
}
