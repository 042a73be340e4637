//! Judges the problem's own solutions, and compares each verdict with what its folder promises.

use std::time::Duration;

use anyhow::Result;
use regex::bytes::regex;

use crate::jobs::check::{self, Judged, MOST_TIME_OUTS, Results, Until};
use crate::judge::Verdict;
use crate::problem::Solution;
use crate::problem::promise::Promise;
use crate::problem::store::Test;
use crate::program::{MissingTool, Submission};
use crate::session::Session;
use crate::session::stored::score;
use crate::text::clip;

/// A solution that may run out of time is stopped once that has cost so long.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(20);

pub struct Tried {
    pub name: String,
    pub promise: Option<Promise>,
    pub(super) submission: Option<Submission>,
    pub promised_score: Option<f64>,
    /// Or why it was skipped.
    pub judged: Result<Judged, String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    AsPromised,
    /// A wrong solution that passes every test.
    Survives,
    OtherVerdict,
    /// Its only failures are ones that a doubt could explain.
    Unsure,
    Skipped,
}

impl Tried {
    pub fn results(&self) -> Option<&Results> {
        self.judged.as_ref().ok()?.outcome.as_ref().ok()
    }

    /// `None` also if a doubt leaves it open.
    pub fn score(&self) -> Option<f64> {
        let results = self.results().filter(|results| results.suspected.is_empty())?;
        score::total(&results.subtasks)
    }

    pub fn should_pass(&self) -> bool {
        self.promise.as_ref().is_some_and(Promise::passes_every_test)
    }

    pub(super) fn should_be_slow(&self) -> bool {
        self.promise.as_ref().is_some_and(|promise| promise.verdicts[0] == Verdict::TimeLimit)
            && !self.promises(Verdict::Accepted)
    }

    fn may_keep_promise(&self) -> bool {
        self.results()
            .is_some_and(|it| it.suspected.values().any(|&verdict| self.promises(verdict)))
    }

    fn promises(&self, verdict: Verdict) -> bool {
        self.promise.as_ref().is_some_and(|promise| promise.verdicts.contains(&verdict))
    }

    /// The positions of the tests that it surely fails.
    pub fn caught_by(&self) -> Vec<usize> {
        let verdicts = self.results().into_iter().flat_map(Results::verdicts);
        verdicts
            .enumerate()
            .filter(|&(_, verdict)| !matches!(verdict, Verdict::Accepted | Verdict::Unsure))
            .map(|(at, _)| at)
            .collect()
    }

    /// The promised verdict if any test gives it, and otherwise the first failure's.
    pub fn verdict(&self) -> Option<Verdict> {
        let verdicts = self.results().into_iter().flat_map(Results::verdicts);
        let promised = verdicts.filter(|verdict| !self.should_pass() && self.promises(*verdict));
        let promised = promised.min_by_key(|&verdict| verdict == Verdict::Accepted);
        promised.or(self.judged.as_ref().ok().map(Judged::verdict))
    }

    pub fn standing(&self) -> Standing {
        match self.verdict() {
            None => Standing::Skipped,
            Some(Verdict::Accepted)
                if !self.should_pass()
                    && self.score().is_some()
                    && self.score() == self.promised_score =>
            {
                Standing::AsPromised
            }
            Some(verdict) if self.promises(verdict) => Standing::AsPromised,
            // It may get the promised verdict too, on an input that is in doubt.
            Some(_) if !self.should_pass() && self.may_keep_promise() => Standing::Unsure,
            Some(Verdict::Accepted) => Standing::Survives,
            Some(Verdict::Unsure) => Standing::Unsure,
            Some(_) => Standing::OtherVerdict,
        }
    }
}

pub(super) fn try_all(
    session: &Session,
    tests: &[Test],
    members: &[Vec<usize>],
) -> Result<Vec<Tried>> {
    let solutions = session.problem.solutions()?;
    let built = session.progress.map("compiling", &solutions, |solution| {
        Ok(match &solution.submission {
            _ if tests.is_empty() => Err("there is no valid test with an answer".to_owned()),
            Err(why) => Err(why.clone()),
            Ok(submission) => match session.builder.contender(submission) {
                Err(error) if error.is::<MissingTool>() => Err(error.to_string()),
                built => Ok(built?),
            },
        })
    })?;
    let judge = |(Solution { name, promise, submission }, built)| {
        let judged = match built {
            Ok(built) => {
                let until = patience(session, promise.as_ref());
                let judged = check::run(session, &name, built, tests, members, until)?;
                match missing_library(&judged).filter(|_| session.problem.package.is_some()) {
                    Some(said) => Err(format!("it needs a library that is not here ({said})")),
                    None => Ok(judged),
                }
            }
            Err(why) => Err(why),
        };
        let is_accepted = promise.as_ref().is_some_and(Promise::passes_every_test)
            && !session.problem.subtasks.is_empty();
        let full = is_accepted.then(|| {
            (session.problem.subtasks.iter().map(|it| it.points).sum::<f64>() * 1e6).round() / 1e6
        });
        let promised_score = session.problem.promised_score(&name).or(full);
        Ok(Tried { name, promise, promised_score, submission: submission.ok(), judged })
    };
    solutions.into_iter().zip(built).map(judge).collect()
}

fn patience(session: &Session, promise: Option<&Promise>) -> Until {
    let affordable = TIME_FOR_TIME_OUTS.div_duration_f64(session.builder.limits().time) as usize;
    let promises = |verdict| promise.is_some_and(|it| it.verdicts.contains(&verdict));
    match [Verdict::TimeLimit, Verdict::Accepted, Verdict::WrongAnswer].map(promises) {
        // Any verdict will do, and its score is made up from the subtasks that it may yet pass.
        [true, true, true] => Until::TimeOuts(1),
        [true, ..] => Until::TimeOuts(affordable.clamp(1, MOST_TIME_OUTS)),
        [false, ..] => Until::ManyTimeOuts,
    }
}

/// What a solution could not import. Its judge may have had that, or an older Python.
fn missing_library(judged: &Judged) -> Option<String> {
    let (_, failure) = judged.outcome.as_ref().ok()?.failure.as_ref()?;
    let error = regex!(r"(?m)^(?:ModuleNotFoundError|ImportError): .*|Cannot find module .*");
    let said = error.find(&failure.outcome.stderr)?.as_bytes();
    (failure.verdict() == Verdict::RuntimeError).then(|| clip(said, 100))
}

/// The accepted solution that uses the largest share of its time limit, with that share.
pub fn slowest_accepted(solutions: &[Tried]) -> Option<(&Tried, &Results, f64)> {
    let accepted = solutions
        .iter()
        .filter(|tried| tried.should_pass())
        .filter_map(|tried| Some((tried, tried.results()?)));
    let shares = accepted.map(|(tried, results)| {
        (tried, results, results.peak.cpu.div_duration_f64(results.contender.allowance.time))
    });
    shares.max_by(|a, b| a.2.total_cmp(&b.2))
}
