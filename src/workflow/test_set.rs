//! The tests to judge on: a folder's, or the default suite made on the fly.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};

use super::Session;
use super::suite::{self, SuiteOptions};
use crate::input::MAX_INPUT_BYTES;
use crate::judge::Compare;
use crate::problem::store::Test;
use crate::problem::{read_limited, test_folder};
use crate::text::{self, counted};

pub struct TestSet {
    /// Each is valid and clean, and has its answer.
    pub tests: Vec<Test>,
    /// Where they are from, in words.
    pub source: String,
}

pub fn load(session: &Session, folder: Option<&Path>, seed: u64) -> Result<TestSet> {
    let Some(folder) = folder else {
        anyhow::ensure!(
            session.has_reference(),
            "there is no reference to answer generated tests; name a right solution with --reference, or stored tests with --tests"
        );
        let suite = suite::build(session, &SuiteOptions::usual(seed))?;
        let tests = suite.tests.into_iter().map(|hashed| hashed.test).collect();
        return Ok(TestSet { tests, source: format!("generated with seed {seed}") });
    };
    let files = test_folder::list(folder)?.tests;
    let tests = session.stage("reading tests", &files, |files| {
        let origin = files.input.display().to_string();
        let input = session.clean_input(&origin, read_limited(&files.input, MAX_INPUT_BYTES)?)?;
        let input = input.map_err(|invalid| {
            invalid.note("nothing is judged or exported while a test is invalid")
        })?;
        let answer = match &files.answer {
            Some(path) => read_answer(session, path)?,
            None => {
                session.answer(&input).with_context(|| format!("{origin} has no answer file"))?
            }
        };
        Ok(Test {
            name: files.name.clone(),
            size: input.len(),
            input: session.hold(input)?,
            answer: Some(session.hold(answer)?),
        })
    })?;
    let source = match files.iter().filter(|files| files.answer.is_none()).count() {
        0 => format!("from {}", folder.display()),
        missing => format!(
            "from {}, with {} computed by the reference",
            folder.display(),
            counted(missing, "answer")
        ),
    };
    Ok(TestSet { tests, source })
}

pub(super) fn read_answer(session: &Session, path: &Path) -> Result<Vec<u8>> {
    Ok(tidy_answer(read_limited(path, MAX_INPUT_BYTES)?, session.problem.compare))
}

/// An answer file as it was before an editor or a shell saved it.
pub(super) fn tidy_answer(bytes: Vec<u8>, compare: Compare) -> Vec<u8> {
    let decoded = if text::marked_encoding(&bytes).is_some() {
        text::decode(&bytes).into_owned()
    } else {
        bytes
    };
    if compare == Compare::Exact {
        return decoded;
    }
    let lines = text::unix_lines(Cow::Owned(decoded)).into_owned();
    match memchr::memmem::find(&lines, "\u{a0}".as_bytes())
        .and_then(|_| std::str::from_utf8(&lines).ok())
    {
        Some(pasted) => pasted.replace('\u{a0}', " ").into_bytes(),
        None => lines,
    }
}
