//! Judges the problem's own solutions, and compares each verdict with what its folder promises.

use anyhow::Result;

use super::{Finding, FindingKind};
use crate::judge::Verdict;
use crate::problem::Solution;
use crate::problem::store::Test;
use crate::program::MissingTool;
use crate::workflow::Session;
use crate::workflow::check::{self, Judged, Results, Until};

pub struct Tried {
    pub name: String,
    pub promised: &'static [Verdict],
    /// Or why it was skipped.
    pub judged: Result<Judged, String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    AsPromised,
    /// A wrong solution that passes every test.
    Survives,
    OtherVerdict,
    Skipped,
}

impl Tried {
    pub fn results(&self) -> Option<&Results> {
        self.judged.as_ref().ok()?.outcome.as_ref().ok()
    }

    pub fn should_pass(&self) -> bool {
        self.promised == [Verdict::Accepted]
    }

    /// The positions of the tests that it fails.
    pub fn caught_by(&self) -> Vec<usize> {
        let verdicts = self.results().into_iter().flat_map(Results::verdicts);
        verdicts
            .enumerate()
            .filter(|&(_, verdict)| verdict != Verdict::Accepted)
            .map(|(at, _)| at)
            .collect()
    }

    /// The promised verdict if any test gives it, and otherwise the first failure's.
    pub fn verdict(&self) -> Option<Verdict> {
        let mut verdicts = self.results().into_iter().flat_map(Results::verdicts);
        let promised =
            verdicts.find(|verdict| !self.should_pass() && self.promised.contains(verdict));
        promised.or(self.judged.as_ref().ok().map(Judged::verdict))
    }

    pub fn standing(&self) -> Standing {
        match self.verdict() {
            None => Standing::Skipped,
            Some(verdict) if self.promised.contains(&verdict) => Standing::AsPromised,
            Some(Verdict::Accepted) => Standing::Survives,
            Some(_) => Standing::OtherVerdict,
        }
    }

    pub(super) fn finding(&self, tests: &[Test]) -> Option<Finding> {
        let name = &self.name;
        match self.standing() {
            Standing::AsPromised | Standing::Skipped => None,
            Standing::Survives => Some(Finding::new(
                FindingKind::Survivor,
                format!("{name} survives: it passes every test"),
                "run `caseforge audit --harden` to find a test that it fails",
            )),
            Standing::OtherVerdict => {
                let place = self
                    .caught_by()
                    .first()
                    .map_or(String::new(), |&at| format!(" on {}", tests[at].name));
                let message = format!(
                    "{name} gets {}{place}, but its folder promises {}",
                    self.verdict()?,
                    self.promised[0]
                );
                Some(Finding::new(
                    FindingKind::BrokenPromise,
                    message,
                    "see why with `caseforge check`; then correct it, or move it to the folder of its verdict",
                ))
            }
        }
    }
}

pub(super) fn try_all(session: &Session, tests: &[Test]) -> Result<Vec<Tried>> {
    let solutions = session.problem.solutions()?;
    let built = session.stage("compiling", &solutions, |solution| {
        Ok(match &solution.submission {
            _ if tests.is_empty() => Err("there is no valid test with an answer".to_owned()),
            Err(error) => Err(format!("{error:#}")),
            Ok(submission) => match session.contender(submission) {
                Err(error) if error.is::<MissingTool>() => Err(error.to_string()),
                built => Ok(built?),
            },
        })
    })?;
    let judge = |(Solution { name, promised, .. }, built)| {
        let judged = match built {
            Ok(built) => Ok(check::run(session, &name, built, tests, Until::ManyTimeOuts)?),
            Err(why) => Err(why),
        };
        Ok(Tried { name, promised, judged })
    };
    solutions.into_iter().zip(built).map(judge).collect()
}

/// The accepted solution that uses the largest share of its time limit, with that share.
pub fn slowest_accepted(solutions: &[Tried]) -> Option<(&Tried, &Results, f64)> {
    let accepted = solutions
        .iter()
        .filter(|tried| tried.should_pass())
        .filter_map(|tried| Some((tried, tried.results()?)));
    let shares = accepted.map(|(tried, results)| {
        (tried, results, results.peak().cpu.div_duration_f64(results.contender.allowance.time))
    });
    shares.max_by(|a, b| a.2.total_cmp(&b.2))
}

pub(super) fn tight_margin(solutions: &[Tried]) -> Option<String> {
    let (tried, _, share) = slowest_accepted(solutions).filter(|&(.., share)| share > 0.5)?;
    Some(format!(
        "{} uses {:.0}% of the time limit, so a slower judge may fail it; aim for half or less",
        tried.name,
        100.0 * share
    ))
}
