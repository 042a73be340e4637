//! Answers inputs with the reference.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::suite::ingredients;
use crate::diagnostic::Diagnostic;
use crate::problem::store::{self, Stored};
use crate::problem::{Builtin, builtin};
use crate::session::Session;
use crate::session::stored::input_source::InputSource;
use crate::text::listed;

#[derive(Clone, Copy)]
pub struct SolveOptions<'a> {
    /// One of the built-in reference's solvers.
    pub solver: Option<&'a str>,
    pub cross_check: bool,
    pub explain: bool,
    pub write: bool,
}

pub struct Solved {
    pub label: String,
    /// An invalid input is never answered.
    pub outcome: Result<SolvedAnswer, Diagnostic>,
}

pub struct SolvedAnswer {
    pub bytes: Vec<u8>,
    pub explanation: Option<String>,
    /// With `--write`: the answer's file, and what became of it.
    pub stored: Option<(PathBuf, Stored)>,
}

pub fn solve(session: &Session, paths: &[PathBuf], options: SolveOptions) -> Result<Vec<Solved>> {
    let needs_builtin = options.solver.is_some() || options.cross_check || options.explain;
    ensure!(
        !needs_builtin || session.reference.builtin().is_some(),
        "--method, --cross-check and --explain need the built-in reference, builtin:{}",
        builtin::DEFAULT.name()
    );
    let mut sources = InputSource::all(paths, session.progress)?;
    if options.write {
        InputSource::find_answers(&mut sources, session.progress)?;
        check_places(&sources)?;
    }
    let mut solved = session.progress.map("solving", &sources, |source| {
        let label = source.label();
        // A stored answer belongs to a test, which is in the format's lines.
        let bytes = match source {
            InputSource::Test(_) => source.read()?,
            InputSource::Stdin | InputSource::File(_) => {
                source.in_lines(session, source.read()?)?
            }
        };
        let outcome = match session.validator.clean(&label, bytes)? {
            Ok(input) => Ok(answer(session, &input, options)
                .with_context(|| format!("{label} has no answer"))?),
            Err(invalid) => Err(invalid),
        };
        Ok(Solved { label, outcome })
    })?;
    // Only now, so that a reference that fails halfway changes no file.
    if options.write {
        write(session, &sources, &mut solved)?;
    }
    Ok(solved)
}

/// Each input needs a place for its answer that is its alone.
fn check_places(sources: &[InputSource]) -> Result<()> {
    let mut inputs = BTreeMap::new();
    for source in sources {
        let label = source.label();
        let InputSource::Test(files) = source else {
            bail!("--write stores each answer beside its input, so it cannot take standard input");
        };
        ensure!(
            files.input().is_file() || !files.input().exists(),
            "--write stores each answer beside its input, and {label} is no plain file"
        );
        ensure!(
            files.place_for_answer() != files.input(),
            "--write would overwrite the input {label}; rename it to NAME.in"
        );
        if let Some(other) = inputs.insert(files.place_for_answer(), files.input()) {
            ensure!(
                other == files.input(),
                "{} would be the answer of both {} and {label}; rename one of them",
                files.place_for_answer().display(),
                other.display()
            );
        }
    }
    Ok(())
}

fn write(session: &Session, sources: &[InputSource], solved: &mut [Solved]) -> Result<()> {
    let writer =
        session.writer(sources.iter().filter_map(|source| Some(source.path()?.to_owned())));
    let mut answered = Vec::new();
    for (source, solved) in sources.iter().zip(solved) {
        if let (InputSource::Test(files), Ok(answer)) = (source, &mut solved.outcome) {
            answered.push((files, answer));
        }
    }
    let answers: Vec<_> =
        answered.iter().map(|(files, answer)| (*files, &answer.bytes[..])).collect();
    let ingredients = ingredients::of(session.problem);
    let stored = store::write_answers(&writer, &answers, ingredients.as_deref())?;
    for (stored, (files, answer)) in stored.into_iter().zip(answered) {
        answer.stored = Some((files.place_for_answer().to_owned(), stored));
    }
    Ok(())
}

fn answer(session: &Session, input: &[u8], options: SolveOptions) -> Result<SolvedAnswer> {
    let bytes = match session.reference.builtin() {
        Some(builtin) if options.cross_check => cross_checked(builtin, input)?,
        Some(builtin) => builtin.answer(input, options.solver)?,
        None => session.reference.answer(input)?,
    };
    let explanation = options.explain.then(|| session.reference.explanation(input)).flatten();
    Ok(SolvedAnswer { bytes, explanation, stored: None })
}

fn cross_checked(builtin: &dyn Builtin, input: &[u8]) -> Result<Vec<u8>> {
    let solvers = builtin.solvers();
    let answers = solvers.iter().map(|solver| builtin.answer(input, Some(solver)));
    let mut answers = answers.collect::<Result<Vec<_>>>()?;
    if answers.iter().any(|answer| *answer != answers[0]) {
        let says = |(solver, answer): (&&str, &Vec<u8>)| {
            format!("{solver} says {}", String::from_utf8_lossy(answer.trim_ascii()))
        };
        let claims: Vec<String> = solvers.iter().zip(&answers).map(says).collect();
        bail!("the solvers disagree, which is a bug in caseforge: {}", listed(&claims, "and"));
    }
    Ok(answers.swap_remove(0))
}
