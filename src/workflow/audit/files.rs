//! Checks a folder's files: inputs, answers and the manifest.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Finding, FindingKind};
use crate::diagnostic::Diagnostic;
use crate::input::{self, MAX_INPUT_BYTES};
use crate::judge::Verdict;
use crate::problem::manifest::{Manifest, hash};
use crate::problem::read_limited;
use crate::problem::store::Test;
use crate::problem::test_folder::{self, TestFiles};
use crate::workflow::Session;
use crate::workflow::test_set::read_answer;

/// Gives the number of tests, and those of them that can be used.
pub(super) fn inspect(
    session: &Session,
    folder: &Path,
    findings: &mut Vec<Finding>,
) -> Result<(usize, Vec<Test>)> {
    let listing = test_folder::list(folder)?;
    let expects_answers =
        session.has_reference() || listing.tests.iter().any(|files| files.answer.is_some());
    let mut first_with: HashMap<String, String> = HashMap::new();
    let mut tests = Vec::new();
    for (files, (found, usable)) in
        listing.tests.iter().zip(
            session.stage("reading tests", &listing.tests, |files| inspect_test(session, files))?,
        )
    {
        findings.extend(found);
        if files.answer.is_none() && expects_answers {
            findings.push(Finding::new(
                FindingKind::MissingAnswer,
                format!("{} has no answer file", files.input.display()),
                "write it with `caseforge solve --write`",
            ));
        }
        let Some((test, hash)) = usable else { continue };
        match first_with.get(&hash) {
            Some(first) => findings.push(Finding::new(
                FindingKind::Duplicate,
                format!("{} is a duplicate of {first}", test.name),
                "delete one of the two",
            )),
            None => drop(first_with.insert(hash, test.name.clone())),
        }
        tests.push(test);
    }
    let stray = |path: &std::path::PathBuf| {
        Finding::new(
            FindingKind::StrayAnswer,
            format!("{} is a stray answer file, with no input", path.display()),
            "delete it, or restore its input",
        )
    };
    findings.extend(listing.strays.iter().map(stray));
    findings.extend(manifest_mismatches(session, folder)?);
    Ok((listing.tests.len(), tests))
}

type Inspected = (Vec<Finding>, Option<(Test, String)>);

fn inspect_test(session: &Session, files: &TestFiles) -> Result<Inspected> {
    let (origin, bytes) =
        (files.input.display().to_string(), read_limited(&files.input, MAX_INPUT_BYTES)?);
    let invalid = |error: &Diagnostic, fix: &str| {
        let place = error
            .excerpts
            .first()
            .map_or(String::new(), |at| format!("{origin}:{}:{}: ", at.line, at.column));
        Finding::new(
            FindingKind::InvalidInput,
            format!("invalid input: {place}{}", error.message),
            fix,
        )
    };
    let strict = input::validate(&session.problem.format, &origin, &mut Cursor::new(&bytes))?;
    let input = match session.clean_input(&origin, bytes)? {
        Ok(input) => input,
        Err(error) => {
            return Ok((
                vec![invalid(
                    &error,
                    "correct it or delete it; `caseforge validate` shows the place",
                )],
                None,
            ));
        }
    };
    let mut findings: Vec<Finding> = strict
        .err()
        .map(|untidy| invalid(&untidy.errors[0], "run `caseforge validate --fix`"))
        .into_iter()
        .collect();
    let mut answer = files.answer.as_ref().map(|path| read_answer(session, path)).transpose()?;
    if session.has_reference() {
        let fresh = session.answer(&input).with_context(|| format!("{origin} has no answer"))?;
        let ruling = answer
            .as_ref()
            .map(|stored| session.referee()?.rule(session.pool, &input, &fresh, stored))
            .transpose()?;
        if let Some((ruling, path)) =
            ruling.filter(|ruling| ruling.verdict != Verdict::Accepted).zip(files.answer.as_ref())
        {
            let message = format!(
                "{} differs from the reference's answer: {}",
                path.display(),
                ruling.reason
            );
            findings.push(Finding::new(
                FindingKind::WrongAnswerFile,
                message,
                "if the reference is right, run `caseforge solve --write`",
            ));
            answer = None;
        }
        // The solutions are judged on right answers, so that one bad file is one finding.
        answer.get_or_insert(fresh);
    }
    let (hash, size) = (hash(&input), input.len());
    let test = Test {
        name: files.name.clone(),
        size,
        input: session.hold(input)?,
        answer: answer.map(|answer| session.hold(answer)).transpose()?,
    };
    Ok((findings, Some((test, hash))))
}

fn manifest_mismatches(session: &Session, folder: &Path) -> Result<Vec<Finding>> {
    let mismatch = |message: String| {
        Finding::new(
            FindingKind::ManifestMismatch,
            message,
            "restore it with `caseforge generate --force`; to keep an edited test, rename it first",
        )
    };
    let listed: Vec<(String, String)> = match Manifest::read(folder) {
        Ok(manifest) => manifest.into_iter().flat_map(|manifest| manifest.files).collect(),
        Err(error) => return Ok(vec![mismatch(format!("{error:#}"))]),
    };
    let compare = |(name, listed): &(String, String)| {
        let path = folder.join(name);
        Ok(match read_limited(&path, MAX_INPUT_BYTES) {
            Ok(bytes) if hash(&bytes) == *listed => None,
            Ok(_) => Some(mismatch(format!("{} differs from the manifest", path.display()))),
            Err(_) => Some(mismatch(format!("{} is in the manifest, but missing", path.display()))),
        })
    };
    Ok(session.stage("checking the manifest", &listed, compare)?.into_iter().flatten().collect())
}
