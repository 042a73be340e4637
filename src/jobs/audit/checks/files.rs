//! Checks of the tests' files: inputs, answers and the manifest.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use anyhow::Result;

use super::check::Check;
use crate::diagnostic::Diagnostic;
use crate::input;
use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::{FindingKind, Observations};
use crate::jobs::suite::condition::{Defect, DefectKind};
use crate::judge::CompareMode;
use crate::problem::hash;
use crate::problem::store::Test;
use crate::session::Session;
use crate::text::listed_briefly;

pub(super) fn find_invalid(out: &mut Observations, error: &Diagnostic, fix: &str) {
    let place = (error.excerpts.first())
        .map_or(String::new(), |at| format!("{}:{}:{}: ", at.origin, at.line, at.column));
    out.find(FindingKind::InvalidInput, format!("invalid input: {place}{}", error.message), fix);
}

pub(super) const FIX_INVALID: &str =
    "correct it or delete it; `caseforge validate` shows the place";

pub(super) struct InputsAreValid;

impl Check for InputsAreValid {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        for test in &evidence.set.invalid {
            find_invalid(out, &test.error, FIX_INVALID);
        }
        let Some(format) = &session.problem.format else {
            if session.problem.validators.is_empty() {
                out.warn(match evidence.stated() {
                    Some(_) => "there is no format and no validator that runs here, so the inputs were only compared with the statement",
                    None => "there is no format, so neither the inputs nor the bounds that they reach were checked",
                });
            }
            return Ok(());
        };
        if session.problem.package.as_ref().is_some_and(|it| it.may_have_windows_lines) {
            return Ok(());
        }
        // The tests were read leniently, and a judge will not be so kind.
        let is_as_stored =
            |input: &Path| input.is_file() && !evidence.set.listing.converted.contains(input);
        let strictly = |test: &Test| match test.files().filter(|files| is_as_stored(files.input()))
        {
            Some(files) => {
                Ok(input::validate(format, &test.origin(), &mut File::open(files.input())?)?.err())
            }
            None => Ok(None),
        };
        for untidy in
            session.progress.map("validating", &evidence.set.tests, strictly)?.iter().flatten()
        {
            find_invalid(out, &untidy.errors[0], "run `caseforge validate --fix`");
        }
        Ok(())
    }
}

pub(super) struct InputsAreDistinct;

impl Check for InputsAreDistinct {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        // Other tools repeat a test in each group that it belongs to, and among the samples.
        if session.problem.package.is_some() {
            return Ok(());
        }
        let tests = &evidence.set.tests;
        let hashes =
            session.progress.map("comparing", tests, |test| Ok(hash(&test.input.bytes()?)))?;
        let mut first_with = HashMap::new();
        for (test, hash) in tests.iter().zip(hashes) {
            match first_with.get(&hash) {
                Some(first) => out.find(
                    FindingKind::Duplicate,
                    format!("{} is a duplicate of {first}", test.name()),
                    "delete one of the two",
                ),
                None => drop(first_with.insert(hash, test.name())),
            }
        }
        Ok(())
    }
}

pub(super) struct FilesArePaired;

impl Check for FilesArePaired {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let listing = &evidence.set.listing;
        let needs_answers = session.reference.exists()
            && (session.problem.interactor.is_none() || session.problem.checker.is_some());
        let expects_answers = needs_answers || listing.tests.iter().any(|files| files.has_answer());
        for files in listing.tests.iter().filter(|files| expects_answers && !files.has_answer()) {
            out.find(
                FindingKind::MissingAnswer,
                format!("{} has no answer file", files.input().display()),
                "write it with `caseforge solve --write`",
            );
        }
        for path in &listing.strays {
            out.find(
                FindingKind::StrayAnswer,
                format!("{} is a stray answer file, with no input", path.display()),
                "restore its input, or name the two NAME.in and NAME.out; if the test is gone, delete it",
            );
        }
        out.warnings.extend(listing.warnings());
        listing.remark().inspect(|remark| session.progress.note(remark));
        Ok(())
    }
}

pub(super) struct AnswersAreRight;

impl Check for AnswersAreRight {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        for message in &evidence.wrong_answers {
            let fix = "if the reference is right, run `caseforge solve --write`";
            out.find(FindingKind::WrongAnswerFile, message.clone(), fix);
        }
        if !evidence.unanswered.is_empty() {
            out.warn(format!(
                "the reference ran out of time or memory on {}, so nothing was judged there; if this machine is only slow, raise --time-limit",
                listed_briefly(&evidence.unanswered)
            ));
        }
        if !session.reference.exists() {
            out.warn("there is no reference, so the answers were not checked");
        }
        Ok(())
    }
}

pub(super) struct ManifestAgrees;

impl Check for ManifestAgrees {
    fn run(&self, _: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let condition = &evidence.set.condition;
        for Defect { kind, message, fix } in &condition.defects {
            let kind = match kind {
                DefectKind::Incomplete => FindingKind::ManifestMismatch,
                DefectKind::OutOfDate => FindingKind::OutOfDate,
            };
            out.find(kind, message.clone(), fix);
        }
        for path in &condition.edited {
            out.find(
                FindingKind::ManifestMismatch,
                format!("{} differs from the manifest", path.display()),
                "restore it with `caseforge generate --force`; to keep an edited test, rename it first",
            );
        }
        Ok(())
    }
}

pub(super) struct ToleranceIsNeeded;

impl Check for ToleranceIsNeeded {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        let problem = session.problem;
        if problem.compare.mode != CompareMode::Float
            || problem.has_checker()
            || problem.interactor.is_some()
        {
            return Ok(());
        }
        let mut has_integers = false;
        for answer in evidence.judged.iter().filter_map(|test| test.answer.as_ref()) {
            let answer = answer.bytes()?;
            let text = String::from_utf8_lossy(&answer);
            for number in text.split_whitespace().filter(|token| token.parse::<f64>().is_ok()) {
                if !number.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
                    return Ok(());
                }
                has_integers = true;
            }
        }
        if has_integers {
            out.warn("answers are compared within a tolerance, but every number in them is an integer, so a wrong one that is near passes; if only integers are right, remove compare = \"float\" and the tolerance");
        }
        Ok(())
    }
}
