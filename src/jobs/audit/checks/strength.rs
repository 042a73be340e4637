//! Checks of how much the tests can catch.

use anyhow::{Context, Result};

use super::check::Check;
use crate::jobs::audit::bounds::{UnreachedBound, Weight};
use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::{FindingKind, Observations};
use crate::jobs::audit::solutions::{Standing, Tried, slowest_accepted};
use crate::judge::Verdict;
use crate::problem::promise::Strictness;
use crate::problem::store::Test;
use crate::session::Session;

pub(super) struct BoundsAreReached;

impl Check for BoundsAreReached {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let (problem, bounds) = (session.problem, &evidence.bounds);
        let by = bounds.inferred_from.as_ref().map_or(String::new(), |it| format!("by {it}, "));
        let fix = match problem.package {
            Some(_) => "add such a test; `caseforge audit --harden --out DIR` makes one",
            None => "add such a test, or run `caseforge audit --harden`",
        };
        let (mut slight, mut doubtful) = (Vec::new(), Vec::new());
        for UnreachedBound { description, witness, weight, .. } in &bounds.unreached {
            match (witness, weight) {
                (Err(why), _) => out.warn(format!("{description}: {why}")),
                (_, Weight::Doubtful) => doubtful.push(description.as_str()),
                (_, Weight::Shaped) => out.warn(format!("{by}{description}; {fix}")),
                (_, Weight::Sure) => {
                    out.find(FindingKind::BoundNotReached, format!("{by}{description}"), fix)
                }
                (_, Weight::Slight) => slight.push(description.as_str()),
            }
        }
        if !slight.is_empty() {
            out.warn(format!("{by}{}", slight.join("; ")));
        }
        if !doubtful.is_empty() {
            out.warn(format!("{by}{}; but such an input may be invalid", doubtful.join("; ")));
        }
        out.doubts.extend(bounds.doubt.clone());
        let is_said = problem.validators.is_empty() && evidence.stated().is_none();
        match (&bounds.shortfall, &bounds.inferred_from) {
            (Some(why), Some(_)) => {
                out.warn(format!("{why}, so some bounds were not checked; raise --time"))
            }
            (Some(why), None) if !is_said => {
                out.warn(format!("{why}, so the bounds that the tests reach were not checked"))
            }
            _ => {}
        }
        Ok(())
    }
}

pub(super) struct AnswersVary;

impl Check for AnswersVary {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        if let Some((answer, count)) =
            evidence.answers.dominant().filter(|_| session.problem.interactor.is_none())
        {
            let total = evidence.answers.total();
            out.warn(format!("nearly all the answers are the same: {count} of {total} are {answer}; add tests with other answers, perhaps from a generator of your own"));
        }
        Ok(())
    }
}

pub(super) struct PromisesAreKept;

impl Check for PromisesAreKept {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let survivor_fix = if session.problem.package.is_some() {
            "run `caseforge audit --harden --out DIR` to find a test that it fails"
        } else if session.problem.format.is_some() || session.generators.count() > 0 {
            "run `caseforge audit --harden` to find a test that it fails"
        } else {
            "add a test that it fails; with an input.format, caseforge can search for one"
        };
        let promiser = if session.problem.package.is_some() { "the package" } else { "its folder" };
        for tried in &evidence.solutions {
            let name = &tried.name;
            match (tried.standing(), tried.verdict().zip(tried.promise.as_ref())) {
                // A score says more, and has a check of its own.
                (Standing::Survives, _) if tried.promised_score.is_some() => {}
                (Standing::Survives, _) => out.find(
                    FindingKind::Survivor,
                    format!("{name} survives: it passes every test"),
                    survivor_fix,
                ),
                (Standing::OtherVerdict, Some((verdict, promise))) => {
                    let place = (tried.caught_by().first())
                        .map_or(String::new(), |&at| format!(" on {}", evidence.judged[at].name()));
                    out.find(
                        FindingKind::BrokenPromise,
                        format!("{name} gets {verdict}{place}, but {promiser} promises {}", promise.verdicts[0]),
                        "see why with `caseforge check`; then correct it, or move it to the folder of its verdict",
                    );
                }
                (Standing::Unsure, _) => {
                    let first = tried.results().and_then(|it| it.suspected.first_key_value());
                    let (&at, verdict) = first.context("an unsure solution has an unsure test")?;
                    out.warn(format!(
                        "{name} is UNSURE: it would get {verdict} on {}, but a doubt could explain that; `caseforge check` shows which",
                        evidence.judged[at].name()
                    ));
                }
                (Standing::Skipped, _) => {
                    let why = tried.judged.as_ref().err().map_or("", String::as_str);
                    let folder = if session.problem.package.is_some() { "" } else { "solutions/" };
                    out.warn(format!("{folder}{name} was not judged: {why}"));
                }
                _ => other_verdicts(tried, &evidence.judged, out),
            }
        }
        Ok(())
    }
}

/// Of a solution that gets its folder's verdict on some test: what it gets on the others.
fn other_verdicts(tried: &Tried, tests: &[Test], out: &mut Observations) {
    let (name, mut seen) = (&tried.name, Vec::new());
    let Some((promise, results)) = tried.promise.as_ref().zip(tried.results()) else { return };
    for (test, verdict) in tests.iter().zip(results.verdicts()) {
        if promise.permits(verdict) || verdict == Verdict::Unsure || seen.contains(&verdict) {
            continue;
        }
        seen.push(verdict);
        let also = format!("{name} also gets {verdict} on {}", test.name());
        if promise.strictness == Strictness::Strict {
            out.find(
                FindingKind::BrokenPromise,
                format!("{also}, which the package does not permit it"),
                "see why with `caseforge check`; then correct it, or what is promised for it",
            );
        } else if promise.strictness == Strictness::RightIfFinished
            && matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError)
        {
            out.find(
                FindingKind::BrokenPromise,
                format!("{also}, so either it or the reference is wrong"),
                "see which with `caseforge check`; a slow solution is the best witness that the reference is right",
            );
        } else {
            let folder = name.split('/').next().unwrap_or_default();
            out.warn(format!("{also}, which Kattis does not permit in {folder}/; if that is meant, move it to rejected/"));
        }
    }
}

pub(super) struct TimeLimitHasMargin;

impl Check for TimeLimitHasMargin {
    fn run(&self, _: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        if let Some((tried, _, share @ 0.5..)) = slowest_accepted(&evidence.solutions) {
            out.warn(format!(
                "{} uses {:.0}% of the time limit, so a slower judge may fail it; aim for half or less",
                tried.name,
                100.0 * share
            ));
        }
        for (name, share) in evidence.timing.narrowly_slow() {
            out.warn(format!("{name} takes only {share:.2} times the time limit, so a faster judge may pass it; aim for 1.5 times or more, with a lower limit or a harder test"));
        }
        Ok(())
    }
}
