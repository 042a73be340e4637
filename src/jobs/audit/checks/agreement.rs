//! Stresses the accepted solutions against the reference.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::check::Check;
use crate::input::Breach;
use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::{FindingKind, Observations, quoted};
use crate::jobs::audit::solutions::{Standing, Tried};
use crate::jobs::audit::stated::fault_in;
use crate::jobs::shrink::{Counterexample, ShrinkOptions};
use crate::jobs::stress::{StressOptions, stress};
use crate::judge::Verdict;
use crate::problem::doubt::{Doubt, DoubtKind};
use crate::process::interrupt;
use crate::session::Session;
use crate::session::deadline::OutOfTime;
use crate::session::doubts::explaining::Doubts;
use crate::session::supply::scope::Scope;
use crate::session::supply::shape;
use crate::text::{clip, counted, listed};

const MOST_CASES: usize = 200;
const LEAST_TIME: Duration = Duration::from_secs(1);

pub(super) struct AcceptedSolutionsAgree;

impl Check for AcceptedSolutionsAgree {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let is_rival = |tried: &&Tried| {
            tried.should_pass()
                && tried.standing() == Standing::AsPromised
                && tried.submission.as_ref().is_some_and(|it| !session.problem.is_reference(it))
        };
        let mut rivals = Vec::from_iter(evidence.solutions.iter().filter(is_rival));
        if rivals.is_empty() || !session.has_answers() {
            return Ok(());
        } else if let Some(why) = obstacle(session, evidence)? {
            out.checked.push(format!("The accepted solutions were not stressed: {why}."));
            return Ok(());
        }
        // The quickest go first, and leave the time that they do not need to the others.
        rivals.sort_by_key(|tried| tried.results().map(|results| results.peak.cpu));
        let (end, mut tallies) = (Instant::now() + evidence.options.time, Vec::new());
        for (at, tried) in rivals.iter().enumerate() {
            let left = end.saturating_duration_since(Instant::now());
            let time = (left / (rivals.len() - at).max(2) as u32).max(LEAST_TIME);
            let cases =
                if left.is_zero() { 0 } else { try_rival(session, evidence, tried, time, out)? };
            tallies.push(format!("{} on {}", tried.name, counted(cases, "case")));
        }
        out.checked.push(format!(
            "Stressed against the reference, with small inputs: {}.",
            listed(&tallies, "and")
        ));
        Ok(())
    }
}

fn obstacle(session: &Session, evidence: &Evidence) -> Result<Option<&'static str>> {
    let problem = session.problem;
    let has_shape = session.shape.get().is_some_and(Option::is_some);
    if problem.format.is_none() && problem.validators.is_empty() && problem.generators.is_empty() {
        return Ok(Some("nothing could tell whether a new input is valid"));
    } else if problem.format.is_none() && !has_shape && problem.generators.is_empty() {
        let infer = || shape::format_if_any(session);
        let end = Instant::now() + evidence.options.time;
        if !matches!(session.builder.deadline.within(end, infer), Ok(Some(Some(_)))) {
            interrupt::check()?;
            return Ok(Some("there is no format or shape to make inputs from"));
        }
    }
    if let Some(test) = evidence
        .judged
        .first()
        .filter(|_| problem.checker.is_some() && problem.interactor.is_none())
    {
        let input = test.input.bytes()?;
        let output = session.reference.answer(&input);
        let ruling = output.and_then(|output| session.judge.rule(&input, &output, &output));
        interrupt::check()?;
        if !ruling.is_ok_and(|ruling| ruling.verdict == Verdict::Accepted) {
            return Ok(Some("the checker does not take the reference's output for an answer"));
        }
    }
    Ok(None)
}

/// Gives the number of cases that it was judged on.
fn try_rival(
    session: &Session,
    evidence: &Evidence,
    tried: &Tried,
    time: Duration,
    out: &mut Observations,
) -> Result<usize> {
    let built = tried.submission.as_ref().map(|it| session.builder.warm_contender(it));
    let Some(Ok(contender)) = built.transpose()? else { return Ok(0) };
    let options = StressOptions {
        seed: evidence.options.seed,
        time,
        cases: Some(MOST_CASES),
        scope: Scope { is_small: true, ..Scope::default() },
        shrink: ShrinkOptions { time, includes_limits: false },
        alone: None,
    };
    let result = stress(session, &contender, options);
    interrupt::check()?;
    match result {
        Ok(result) => {
            if let Some((_, found)) = &result.found {
                report(session, evidence, &tried.name, found, out)?;
                out.doubts.extend(result.doubts);
            }
            Ok(result.cases)
        }
        Err(error) if error.is::<OutOfTime>() => Ok(0),
        Err(error) => {
            out.warn(format!(
                "stressing {} ended early: {}",
                tried.name,
                clip(format!("{error:#}"), 400)
            ));
            Ok(0)
        }
    }
}

fn report(
    session: &Session,
    evidence: &Evidence,
    name: &str,
    found: &Counterexample,
    out: &mut Observations,
) -> Result<()> {
    let (failure, ruling) = (&found.failure, &found.failure.outcome.ruling);
    let message = format!(
        "{name} is accepted, but gets {} against the reference ({}) on {}",
        ruling.verdict,
        clip(&ruling.reason, 120),
        quoted(&failure.input)
    );
    // That the two disagree is itself a doubt about the input. It does not excuse the package,
    // whose validator would then be at fault.
    let mut of_input = Doubts::new(session)?.about_input(&failure.input)?;
    if let Some(stated) = evidence.stated().filter(|_| session.problem.format.is_none()) {
        let is_ruled_out = Breach::in_input(&stated.format, &failure.input).is_some();
        let fault = is_ruled_out
            .then(|| format!("{}: {}", stated.origin, fault_in(&stated.format, &failure.input)));
        of_input
            .extend(fault.or(stated.unread()).map(|text| Doubt { kind: DoubtKind::Unread, text }));
    }
    let others = failure.doubts.iter().filter(|doubt| !doubt.kind.is_about_inputs());
    let is_of_limits = matches!(ruling.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    let is_validated = session.problem.format.is_some() || session.validator.is_whole();
    if let Some(doubt) = of_input.iter().chain(others).next() {
        out.warn(format!("{message}; that is UNSURE, because of {doubt}"));
    } else if is_of_limits || found.also_got.is_some() {
        out.warn(format!(
            "{message}; that may depend on the machine, and `caseforge stress` shows more"
        ));
    } else if !is_validated {
        out.warn(format!("{message}; but no validator has checked that input"));
    } else if failure.doubts.is_empty() && !session.problem.infers_shape {
        out.find(
            FindingKind::SolutionsDisagree,
            message,
            "see which of the two is wrong with `caseforge stress`, and add the input as a test",
        );
    } else {
        out.find(
            FindingKind::SolutionsDisagree,
            format!("{message}, which was made from an inferred shape and which the validator accepts"),
            "if the statement allows that input, one of the two solutions is wrong; if not, the validator is",
        );
    }
    Ok(())
}
