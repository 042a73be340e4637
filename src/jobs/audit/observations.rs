//! What the checks of an audit have to say.

use serde::Serialize;

#[derive(Default)]
pub struct Observations {
    /// What must be put right. Any of these makes the exit code 1.
    pub findings: Vec<Finding>,
    /// What is worth a look but may be as it should, and what could not be checked.
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Finding {
    pub fix: String,
    pub kind: FindingKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    InvalidInput,
    Duplicate,
    MissingAnswer,
    StrayAnswer,
    WrongAnswerFile,
    ManifestMismatch,
    OutOfDate,
    BoundNotReached,
    Survivor,
    BrokenPromise,
    #[serde(rename = "wrong_score")]
    ScoreTooHigh,
    #[serde(rename = "wrong_score")]
    ScoreTooLow,
    EmptySubtask,
    CheckerCrash,
    CheckerAccepts,
    CheckerRejects,
    InvalidInputAccepted,
    MutantSurvives,
}

impl Observations {
    pub(super) fn find(&mut self, kind: FindingKind, message: String, fix: &str) {
        self.findings.push(Finding { kind, message, fix: fix.to_owned() });
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }
}
