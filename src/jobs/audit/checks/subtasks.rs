//! Checks of subtasks and scores.

use anyhow::Result;

use super::check::Check;
use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::{FindingKind, Observations};
use crate::session::Session;

pub(super) struct ScoresAreAsPromised;

impl Check for ScoresAreAsPromised {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let subtasks = session.problem.subtasks.iter().zip(&evidence.members);
        for (subtask, _) in subtasks.filter(|(_, members)| members.is_empty()) {
            let message = format!("the subtask {} has no tests", subtask.name);
            out.find(
                FindingKind::EmptySubtask,
                message,
                "run `caseforge generate`, or `caseforge audit --harden`",
            );
        }
        let counts = |at: &usize| {
            evidence.members.is_empty()
                || evidence.members.iter().any(|members| members.contains(at))
        };
        let is_package = session.problem.package.is_some();
        if let Some(at) = (0..evidence.judged.len()).find(|at| !counts(at) && !is_package) {
            out.warn(format!("{} is in no subtask, so it earns nothing; a subtask with no `where` takes every test", evidence.judged[at].name()));
        }
        for tried in &evidence.solutions {
            match (tried.score(), tried.promised_score) {
                (Some(score), Some(promised)) if score != promised => {
                    let full = tried
                        .results()
                        .into_iter()
                        .flat_map(|results| &results.subtasks)
                        .filter(|it| it.points == it.worth);
                    let passed =
                        full.map(|subtask| subtask.name.as_str()).collect::<Vec<_>>().join(", ");
                    let (kind, fix) = match score > promised {
                        true => (
                            FindingKind::ScoreTooHigh,
                            "run `caseforge audit --harden` to search within the subtasks that it should fail",
                        ),
                        false => (
                            FindingKind::ScoreTooLow,
                            "see why with `caseforge check`; then correct it, or its score in problem.toml",
                        ),
                    };
                    let passed = if passed.is_empty() { "no subtask" } else { &passed };
                    out.find(
                        kind,
                        format!(
                            "{} scores {score}, but should score {promised}; it passes {passed}",
                            tried.name
                        ),
                        fix,
                    );
                }
                (Some(_), None) if tried.name.starts_with("partially_accepted/") && !is_package => {
                    out.warn(format!(
                        "{0} promises no score; add [solutions.\"{0}\"] with a `score`",
                        tried.name
                    ))
                }
                _ => {}
            }
        }
        Ok(())
    }
}

pub(super) struct MutantsAreKilled;

impl Check for MutantsAreKilled {
    fn run(&self, _: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let Some(mutants) = &evidence.mutants else { return Ok(()) };
        for survivor in &mutants.survivors {
            let message = format!(
                "the reference still passes every test with line {} as `{}`",
                survivor.line, survivor.after
            );
            out.find(
                FindingKind::MutantSurvives,
                message,
                "run `caseforge audit --mutants --harden` to add the inputs that tell them apart",
            );
        }
        if mutants.untried > 0 {
            out.warn(format!(
                "the time ran out before {} more mutants; raise --mutant-time",
                mutants.untried
            ));
        }
        Ok(())
    }
}
