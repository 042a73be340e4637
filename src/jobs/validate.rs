//! Validates files and folders, and mends the layout of files.

use std::io::{Read, Seek};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::diagnostic::Diagnostic;
use crate::input::{self, MAX_INPUT_BYTES};
use crate::problem::writer::{Refusal, Writer};
use crate::session::Session;
use crate::session::stored::input_source::InputSource;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    Strict,
    Lenient,
    /// Rewrite a file whose layout alone is wrong.
    Fix,
}

pub struct Validated {
    pub source: InputSource,
    pub errors: Vec<Diagnostic>,
    /// Whether its layout was wrong, but nothing else.
    pub untidy: bool,
}

pub fn validate(
    session: &Session,
    paths: &[PathBuf],
    strictness: Strictness,
) -> Result<Vec<Validated>> {
    let problem = session.problem;
    match strictness {
        Strictness::Strict if !problem.validators.is_empty() => {
            if problem.format.is_none() {
                session
                    .progress
                    .note("there is no format, so only the validator checks the inputs");
            }
        }
        Strictness::Strict => drop(problem.format_for("validating")?),
        Strictness::Lenient | Strictness::Fix => drop(problem.format_for("mending the layout")?),
    }
    session.validator.unchecked_promise().inspect(|note| session.progress.note(note));
    let sources = InputSource::all(paths, session.progress)?;
    let writer = (strictness == Strictness::Fix).then(|| session.writer([]));
    ensure!(
        writer.is_none() || sources.iter().all(|source| source.path().is_some()),
        "--fix rewrites files, so it cannot take standard input; give it a path"
    );
    session.progress.map("validating", &sources, |source| {
        validate_one(session, source, strictness, writer.as_ref())
    })
}

fn validate_one(
    session: &Session,
    source: &InputSource,
    strictness: Strictness,
    writer: Option<&Writer>,
) -> Result<Validated> {
    let (label, cannot_read) = (source.label(), || format!("cannot read {}", source.label()));
    let validated = |errors, untidy| Validated { source: source.clone(), errors, untidy };
    let mut file = source.open().with_context(cannot_read)?;
    let strict = match &session.problem.format {
        Some(format) => input::validate(format, &label, &mut file).with_context(cannot_read)?,
        None => Ok(()),
    };
    let mut errors = match strict {
        Ok(()) if !session.validator.goes_beyond_format() => {
            return Ok(validated(Vec::new(), false));
        }
        Err(invalid) if strictness == Strictness::Strict => {
            return Ok(validated(invalid.errors, invalid.fixable));
        }
        strict => strict.err().map_or(Vec::new(), |invalid| invalid.errors),
    };

    let mut bytes = Vec::new();
    file.rewind()
        .and_then(|()| file.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(cannot_read)?;
    ensure!(
        bytes.len() <= MAX_INPUT_BYTES,
        "{label} is larger than the limit of {} MiB for tidying or an extra validator",
        MAX_INPUT_BYTES >> 20
    );
    let clean = match session.validator.clean(&label, bytes)? {
        Ok(clean) => clean,
        Err(error) => {
            return Ok(validated(vec![error], false));
        }
    };
    let untidy = !errors.is_empty();
    if let Some((writer, path)) = writer.zip(source.path()).filter(|_| untidy)
        && let Err(error) = writer.rewrite(path, &clean)
    {
        errors[0].help = Some(error.downcast::<Refusal>()?.to_string());
        return Ok(validated(errors, false));
    }
    Ok(validated(Vec::new(), untidy))
}
