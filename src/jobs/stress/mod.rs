//! Searches for an input on which a program fails.
//!
//! The first pass is among all inputs. If slow cases crowd out the quick ones, a pass among those
//! interrupts it once. After a failure on an input that may be invalid, a second pass tries the
//! inputs that no doubt concerns. Where bounds are guessed, and nothing fails or only an output
//! that may be right differs, a second pass tries inputs beyond them. With no reference, `alone/`
//! also examines each output.

mod alone;
mod jury;
mod pass;
mod plan;
mod result;

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

use super::shrink::{Counterexample, reduce};
use crate::format::Format;
use crate::judge::Contender;
use crate::problem::doubt::{Doubt, DoubtKind};
use crate::process::interrupt::{self, Interrupted};
use crate::search::tuning::{FEWEST_CASES, READYING_TESTS, WITHIN_GUESSES};
use crate::session::Session;
use crate::session::deadline::OutOfTime;
use crate::session::doubts::explaining::Doubts;
use crate::session::doubts::failed_case::Weakness;
use crate::session::stored::samples;
use crate::session::supply::cases::Cases;
use crate::session::supply::explore::End;
use crate::session::supply::scope::admits;
use crate::session::supply::setup::SearchSetup;
use crate::text::counted;
use alone::Examiner;
use pass::{Inputs, Pass, Tally, Tester};
pub use result::{StressOptions, StressResult};

pub fn stress(
    session: &Session,
    contender: &Contender,
    options: StressOptions,
) -> Result<StressResult> {
    session.problem.ensure_has_interactor()?;
    ensure!(
        session.can_judge_new_inputs(),
        "stress needs a reference to compare with; name a right solution, however slow, with --reference, or look only for crashes and broken limits with --no-reference"
    );
    // Compiling, and trying the reference on the samples, are no part of the search's time.
    session.build_all()?;
    session.reference.vote.break_ties_by(contender);
    samples::ensure_checker_can_decide(session)?;
    let setup = SearchSetup::new(session, options.scope, options.time, options.seed)?;
    let SearchSetup { format, wider, samples, spent } = setup;
    let format = format.as_ref();
    Cases::new(session, format, &[], options.seed).learn_reference_start()?;

    let given = Doubts::new(session)?;
    let mut examiner = None;
    if let Some(submission) = options.alone {
        if let Some((name, failure)) = Examiner::failed_sample(&given, contender)? {
            let found = Some((name, Counterexample::as_found(failure)));
            return Ok(StressResult { cases: 1, found, doubts: given.all(), ..Default::default() });
        }
        examiner = Some(Examiner::new(&given, (contender, submission), format, options.seed)?);
    }

    let started = Instant::now() - spent;
    let ready_by = started + READYING_TESTS.of_time(options.time);
    let (mut named, mut of_package) = (Vec::new(), Vec::new());
    if !options.scope.is_small {
        named = plan::tests_of_plan(session, options.seed, ready_by)?;
        of_package = plan::package_tests(session, ready_by)?;
    }
    let doubts = Doubts::new(session)?.vouching_for(of_package.iter().map(|(_, input)| &input[..]));
    named.extend(of_package);
    let tester = Tester {
        session,
        contender,
        doubts: &doubts,
        options,
        samples: &samples,
        named: &named,
        is_lenient: false.into(),
        examiner: examiner.as_ref(),
    };
    let mut tally = Tally::default();
    tally.result.largest_class = options.scope.largest_class;
    session.progress.begin("stressing", None);
    let ended = search(&tester, format, wider.as_ref(), started, &mut tally);
    tally.result.elapsed = started.elapsed();
    let ended = match ended {
        Err(error) if !error.is::<Interrupted>() || tally.result.cases == 0 => {
            return Err(jury::shrunk(error, &doubts, contender, format, options.shrink.time));
        }
        ended => ended.ok(),
    };
    ensure_some_case(&mut tally)?;
    contender.unchecked_note().inspect(|note| session.progress.note(note));
    if let Some(examiner) = &examiner {
        tally.result.checks = tally.suspicions.checks(examiner);
        if tally.weakness() != Some(Weakness::None) && interrupt::check().is_ok() {
            tally.result.found =
                tally.suspicions.conclude(examiner, tally.failure.is_some(), options.shrink)?;
        }
    }
    let is_settled = tally.result.found.is_some();
    if let Some((name, failure)) = tally.failure.take_if(|_| !is_settled) {
        let fits = |format: &&Format| admits(session, Some(format), &failure.input);
        let format = format.filter(fits).or(wider.as_ref());
        let mut found = reduce(&doubts, contender, format, failure, options.shrink)?;
        if options.alone.is_some() && samples.iter().all(|(_, it)| *it != found.failure.input) {
            let unchecked = session.validator.unchecked_promise();
            let doubt = unchecked.map(|text| Doubt { kind: DoubtKind::Unread, text });
            found.failure.doubts.extend(doubt);
        }
        tally.result.found = Some((name, found));
    } else if !is_settled && interrupt::check().is_ok() {
        tally.activity.ensure_some(session, contender, session.compares_answers())?;
        tally.result.too_little = too_little(&tally, samples.len(), ended);
        let StressResult { covered, too_slow, .. } = &tally.result;
        tally.result.lacks_large_inputs = ended == Some(End::Deadline)
            && tally.exhausted_at.is_none()
            && *too_slow == 0
            && covered.lacks_large();
        note_idle_generators(session, started + options.time)?;
    }
    let slow_start = session.reference.slow_start();
    let dissents = session.reference.vote.dissents();
    Ok(StressResult { slow_start, dissents, doubts: doubts.all(), ..tally.result })
}

/// Runs the first pass, and a second if the doubts call for one. Gives how the first ended.
fn search(
    tester: &Tester,
    format: Option<&Format>,
    wider: Option<&Format>,
    started: Instant,
    tally: &mut Tally,
) -> Result<End> {
    let StressOptions { time, cases, scope, .. } = tester.options;
    let (end, largest_class) = (started + time, scope.largest_class);
    let whole = Pass { format, inputs: Inputs::All, end, most_cases: cases, largest_class };
    let first = match wider {
        Some(_) => Pass {
            end: started + WITHIN_GUESSES.of_time(time),
            most_cases: cases.map(|cases| WITHIN_GUESSES.of_rounded_up(cases)),
            ..whole
        },
        None => Pass { ..whole },
    };
    let ended = tester.run(&first, tally)?;
    let has_room = |tally: &Tally| {
        Instant::now() < whole.end && cases.is_none_or(|most| tally.result.cases < most)
    };
    match tally.weakness() {
        _ if tally.suspicions.is_settled() => {}
        Some(Weakness::None) => {}
        Some(Weakness::Input) => {
            tester.try_samples(tally)?;
            if tally.weakness() != Some(Weakness::None)
                && has_room(tally)
                && let Some(sure) = tester.doubts.surest(format)?
            {
                // It keeps to the classes that the replay of the first failure would.
                let (format, largest_class) = (Some(&sure), tally.result.largest_class);
                tester
                    .run(&Pass { format, inputs: Inputs::Sure, largest_class, ..whole }, tally)?;
            }
        }
        _ if wider.is_some() && has_room(tally) => {
            tester.run(&Pass { format: wider, inputs: Inputs::Larger, ..whole }, tally)?;
        }
        _ => {}
    }
    Ok(ended)
}

fn ensure_some_case(tally: &mut Tally) -> Result<()> {
    match tally.result {
        StressResult { cases: 1.., .. } => Ok(()),
        StressResult { too_slow: 1.., .. } => {
            bail!("the reference ran out of time on even the smallest cases, so nothing was judged")
        }
        _ if tally.passed_over > 0 => {
            bail!("the reference or the checker failed on every input, so nothing was judged")
        }
        StressResult { rejected: 1.., .. } => {
            Err(tally.all_rejected.take().context("no pass ran")?)
        }
        _ => Err(OutOfTime).context("nothing was judged; give a longer --time"),
    }
}

/// Why a search that found nothing cannot speak for the program, if it cannot.
fn too_little(tally: &Tally, samples: usize, ended: Option<End>) -> Option<String> {
    let StressResult { cases, ref covered, too_slow, rejected, .. } = tally.result;
    let wants_large = tally.result.largest_class.is_none() && covered.lacks_largest;
    let all_small = wants_large && covered.by_size[0] == cases && too_slow == 0;
    let (count, usual_cases) = (counted(cases, "case"), cases - tally.quick_cases);
    let what = match tally.exhausted_at {
        // The inputs ran out only because the reference could take no others.
        Some(distinct) if too_slow > 0 && distinct < FEWEST_CASES => {
            format!("the reference was too slow for all but {}", counted(distinct, "input"))
        }
        _ if ended != Some(End::Deadline) => return None,
        Some(distinct) if tally.passed_over > 0 && distinct <= samples => {
            "the reference or the checker failed on every input but the samples".to_owned()
        }
        None if cases < FEWEST_CASES => format!("only {count} could be judged in the time"),
        None if usual_cases < FEWEST_CASES => {
            format!(
                "apart from the quickest, only {} could be judged in the time",
                counted(usual_cases, "case")
            )
        }
        None if all_small => format!("{count} were judged in the time, and all were small"),
        _ => return None,
    };
    let advice = match rejected > cases {
        true => {
            "the validator rejected most inputs, so state its promises in the format, or give a longer --time"
        }
        false if all_small && cases >= FEWEST_CASES => "give a longer --time",
        false => "give a longer --time, or keep to cheap inputs with --set",
    };
    Some(format!("{what}, which is too little to tell whether the program is right; {advice}"))
}

fn note_idle_generators(session: &Session, end: Instant) -> Result<()> {
    let generators = &session.generators;
    let unused = (generators.names(|at| !generators.has_run(at)))
        .map(|names| format!("the search ended before {names} had a turn"));
    let constant = || generators.constant_ones(|at| generators.has_run(at));
    let constant = session.builder.deadline.within(end, constant)?.flatten();
    unused.iter().chain(&constant).for_each(|note| session.progress.note(note));
    Ok(())
}
