//! Searches for an input on which a program fails.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::cases::{
    Cases, Largest, Planned, Scope, admits, format_for_inputs, parsed, sample_inputs,
};
use super::covered::Covered;
use super::explore::{Event, Explorer, Reply, reply};
use super::reduce::{Counterexample, ShrinkOptions, reduce};
use super::session::Session;
use super::{planned, stored};

use crate::generate::{Edge, Recipe, Size};
use crate::judge::{Contender, Outcome, Start, Verdict};
use crate::process::interrupt::{self, Interrupted};
use crate::program::Program;
use crate::search::{Dictionary, Lane, Origin};
use crate::text::clip;

#[derive(Clone, Copy)]
pub struct StressOptions<'a> {
    pub seed: u64,
    pub time: Duration,
    pub cases: Option<usize>,
    pub scope: Scope<'a>,
    pub shrink: ShrinkOptions,
}

#[derive(Default)]
pub struct StressResult {
    /// The cases that the program was judged on.
    pub cases: usize,
    pub covered: Covered,
    /// The cases that were too much for the reference.
    pub too_slow: usize,
    pub rejected: usize,
    pub elapsed: Duration,
    /// How long the reference takes over any input at all, if that is long.
    pub slow_start: Option<Duration>,
    /// What kind of case failed, and the result of shrinking it.
    pub found: Option<(String, Counterexample)>,
}

enum Tested {
    /// With the start of the answer.
    Passed(String),
    Failed {
        answer: Vec<u8>,
        outcome: Box<Outcome>,
    },
}

pub fn stress(
    session: &Session,
    contender: &Contender,
    options: StressOptions,
) -> Result<StressResult> {
    ensure!(
        session.reference.exists() || !session.compares_answers(),
        "stress needs a reference to compare with; name a right solution, however slow, with --reference, or look only for crashes and broken limits with --no-reference"
    );
    // Compiling is no part of the search's time.
    session.build_all()?;
    let (format, mut samples) =
        (format_for_inputs(session, options.scope)?, sample_inputs(session)?);
    let format = format.as_ref();
    samples.retain(|(_, sample)| admits(session, format, sample));
    let parsed = parsed(format, &samples);
    let cases = Cases::new(session, format, &parsed, options.seed);
    if samples.is_empty() && session.generators.count() == 0 {
        // If no input can be made at all, say why at once.
        cases.fresh(&Recipe::uniform(Size::up_to(3)), &mut cases.random("probe"))?;
    }
    cases.learn_reference_start()?;
    session.validator.unchecked_promise().inspect(|note| session.progress.note(note));

    let made = planned::make(session, options.seed, |_| None)?;
    let mut named = Vec::from_iter(made.into_iter().map(|made| (made.name, made.input)));
    for test in stored::read_own(session, |test| !test.is_sample)?.0 {
        named.push((format!("test {}", test.name), test.input.bytes()?.into_owned()));
    }
    let started = Instant::now();
    let planned = plan(&cases, samples, named, &contender.program)?;
    let mut explorer = Explorer::new(session, &cases, &planned, Some(&contender.program))?;
    explorer.patience = (options.time / 8).max(Duration::from_secs(1));
    explorer.deadline = Some(started + options.time);
    let mut result = StressResult {
        covered: Covered::new(&planned),
        slow_start: session.reference.slow_start(),
        ..StressResult::default()
    };
    let mut failed = None;
    let take = |event: Event<Tested>| {
        match event {
            Event::Answered { proposal, case, tested } => {
                session.progress.step();
                result.cases += 1;
                let edge =
                    if let Origin::Planned(at) = proposal.origin { planned.get(at) } else { None };
                result.covered.add_input(edge, case.input().len());
                match tested {
                    Tested::Passed(answer) => result.covered.add_answer(answer, case.answered()),
                    Tested::Failed { answer, outcome } => {
                        let name = edge.map_or(proposal.origin.description(), Planned::name);
                        failed = Some((name.to_owned(), case.input().to_vec(), answer, *outcome));
                    }
                }
            }
            Event::TooMuch(failure) => {
                result.too_slow += 1;
                if !failure.was_overwhelmed {
                    session.progress.note(&format!(
                        "{failure} on a case of {} bytes, so the search stays below that",
                        failure.input.len()
                    ));
                }
            }
            Event::Crashed(failure) if session.problem.infers_shape => {
                session.progress.note(&format!(
                    "{failure} on some inputs that the validator accepts, which were passed over"
                ))
            }
            Event::Crashed(failure) => return Err((*failure).into()),
            Event::Nothing { .. } => {}
        }
        let ends = failed.is_some() || Some(result.cases) == options.cases;
        Ok(if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    session.progress.begin("stressing", None);
    let test = |input: &[u8], answer: &mut Vec<u8>| test(session, contender, input, answer);
    let ended = explorer.run(&mut explorer.search(), test, take);
    (result.elapsed, result.rejected) = (started.elapsed(), cases.rejected.load(Relaxed));
    match ended {
        Err(error) if !error.is::<Interrupted>() || result.cases == 0 => return Err(error),
        _ if result.cases == 0 && result.too_slow > 0 => {
            bail!("the reference ran out of time on even the smallest cases, so nothing was judged")
        }
        _ if result.cases == 0 && result.rejected > 0 => return Err(cases.all_rejected()),
        _ => ensure!(
            result.cases > 0,
            "the time ran out before the first case; give a longer --time"
        ),
    }
    contender.unchecked_note().inspect(|note| session.progress.note(note));
    if let Some((name, input, answer, outcome)) = failed {
        let found = reduce(session, contender, format, input, answer, outcome, options.shrink)?;
        result.found = Some((name, found));
    } else if interrupt::check().is_ok() {
        let generators = &session.generators;
        let unused = (generators.names(|at| !generators.has_run(at)))
            .map(|names| format!("the search ended before {names} had a turn"));
        let constant = generators.constant_ones(|at| generators.has_run(at))?;
        unused.iter().chain(&constant).for_each(|note| session.progress.note(note));
    }
    Ok(result)
}

/// The samples, the most telling edge cases, and then the rest from the smallest up.
fn plan(
    cases: &Cases,
    samples: Vec<(String, Vec<u8>)>,
    named: Vec<(String, Vec<u8>)>,
    program: &Program,
) -> Result<Vec<Planned>> {
    let mut edges = cases.edges(Largest::Estimated)?;
    if let Some((_, generator)) = &cases.derived {
        let constants = Dictionary::constants(&[&program.source]);
        let collisions = generator.hash_collisions(&constants, &mut cases.random("collisions"));
        edges.extend(collisions.into_iter().map(|edge| Planned::Edge(Box::new(edge))));
    }
    let named = named.into_iter().filter(|(_, input)| cases.admits(input));
    edges.extend(named.map(|(name, input)| Planned::Ready(name, input)));
    // Extreme values find more faults than worst cases do, and there may be time for only a few.
    edges.sort_by_key(|edge| {
        (edge.is_largest() && edge.name().contains(Edge::DEFEATS), edge.cells())
    });
    let leaders = take_leaders(&mut edges);
    let samples = samples.into_iter().map(|(name, input)| {
        Planned::Sample(format!("sample {}", name.trim_start_matches("sample/")), input)
    });
    Ok(samples.chain(leaders).chain(edges).collect())
}

/// The cases that say most, for a search that has time for few: the plain largest, and a large and
/// a small one with the greatest values, each in the most telling shape that has them.
fn take_leaders(edges: &mut Vec<Planned>) -> Vec<Planned> {
    let wanted = [(Edge::LARGEST, true), (Edge::ALL_MAX, true), (Edge::ALL_MAX, false)];
    let take = |(ending, is_long): (&str, bool)| {
        let at = edges.iter().rposition(|edge| {
            let is_small = Lane::of(edge.bytes()) == Lane::Small;
            let has_size = if is_long { edge.is_largest() && !is_small } else { is_small };
            has_size && edge.name().ends_with(ending)
        })?;
        Some(edges.remove(at))
    };
    wanted.into_iter().filter_map(take).collect()
}

/// With no reference, `answer` becomes the program's own output, which steers the search as well.
fn test(
    session: &Session,
    contender: &Contender,
    input: &[u8],
    answer: &mut Vec<u8>,
) -> Result<Reply<Tested>> {
    let Session { reference, judge, .. } = session;
    let mut outcome = judge.run_from(Start::Warm, contender, input, answer)?;
    if outcome.ruling.verdict != Verdict::Accepted {
        // That failure was a cold run's. The answer that it is held to must be one too.
        let cold_answer = match reply(reference.answer(input))? {
            Ok(answer) => answer,
            Err(failure) => return Ok(Err(failure)),
        };
        if cold_answer != *answer {
            outcome = judge.run(contender, input, &cold_answer)?;
        }
        let is_valid = session.validator.broken_promise(input, &cold_answer).is_none();
        if outcome.ruling.verdict != Verdict::Accepted && is_valid {
            return Ok(Ok(Tested::Failed { answer: cold_answer, outcome: Box::new(outcome) }));
        }
    } else if !session.compares_answers() {
        *answer = outcome.output;
    }
    let start = &answer[..answer.len().min(200)];
    Ok(Ok(Tested::Passed(clip(start.trim_ascii(), 40))))
}
