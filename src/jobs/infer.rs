//! Gathers what a statement and samples tell of a problem, and makes its format.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::diagnostic::Diagnostic;
use crate::problem::{OnlineJudge, read_limited, test_folder};
use crate::session::stored::input_source::InputSource;
use crate::statement::{
    self, FunctionProblem, Inferred, MAX_STATEMENT_BYTES, MOST_SAMPLES, Sample, Statement,
};
use crate::text::decode_prose;

/// The folder may hold full-size tests. Its small ones are enough to infer a format from.
const LARGEST_SAMPLE: usize = 1 << 20;

/// What is known about a problem before it has a folder.
#[derive(Default)]
pub struct Outline {
    pub name: Option<String>,
    pub url: Option<String>,
    pub judge: Option<&'static OnlineJudge>,
    pub seconds: Option<f64>,
    pub memory_mb: Option<u64>,
    /// The files that take the place of the standard streams.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub is_interactive: bool,
    pub statement: Option<Statement>,
    pub samples: Vec<Sample>,
    /// Set for a function's statement. The error is why it is not supported.
    pub function: Option<Result<FunctionProblem, Diagnostic>>,
}

pub fn read_statement(source: &InputSource) -> Result<Statement> {
    let bytes = match source {
        InputSource::File(path) => read_limited(path, MAX_STATEMENT_BYTES)?,
        _ => source.read()?,
    };
    let label = source.label();
    ensure!(
        bytes.len() <= MAX_STATEMENT_BYTES,
        "{label} is larger than a statement may be (2 MiB)"
    );
    let text = decode_prose(&bytes);
    ensure!(
        !text.starts_with("%PDF") && !text.contains('\0'),
        "{label} is not text; copy the statement's text into a file, or save its page as HTML"
    );
    Ok(Statement::read(&text))
}

pub fn read_samples(folder: &Path) -> Result<Vec<Sample>> {
    let mut tests = test_folder::list(folder)?.tests;
    let size = |path: &Path| path.metadata().map_or(0, |file| file.len() as usize);
    tests.sort_by_key(|files| size(files.input()));
    let small = tests
        .iter()
        .enumerate()
        .filter(|(at, files)| *at == 0 || size(files.input()) <= LARGEST_SAMPLE);
    let read = |path: &Path| read_limited(path, LARGEST_SAMPLE).map(|bytes| decode_prose(&bytes));
    let sample = |(_, files): (usize, &crate::problem::TestFiles)| {
        let output = files.answer().and_then(|path| read(path).ok());
        let (origin, input) = (files.input().display().to_string(), read(files.input())?);
        Ok(Sample { origin, input, output, ..Sample::default() })
    };
    small.take(MOST_SAMPLES).map(sample).collect()
}

impl Outline {
    /// `samples` are added to the statement's own.
    pub fn of(statement: Option<Statement>, samples: Vec<Sample>) -> Self {
        let Some(statement) = statement else { return Self { samples, ..Self::default() } };
        if let Some(function) = FunctionProblem::read(&statement) {
            let read = function.as_ref().ok();
            return Self {
                name: read.and_then(|it| it.title.clone()).or(statement.title.clone()),
                judge: read.and_then(|it| OnlineJudge::named(it.site).ok()),
                samples: [read.map_or(Vec::new(), |it| it.samples.clone()), samples].concat(),
                statement: Some(statement),
                function: Some(function),
                ..Self::default()
            };
        }
        let mut own = statement.samples();
        own.retain(|own| samples.iter().all(|given| given.input.trim() != own.input.trim()));
        Self {
            name: statement.title.clone(),
            url: None,
            judge: statement.site().and_then(|site| OnlineJudge::named(site).ok()),
            seconds: statement.time_limit_seconds(),
            memory_mb: statement.memory_limit_mb(),
            input_file: statement.input_file(),
            output_file: statement.output_file(),
            is_interactive: statement.is_interactive(),
            samples: [own, samples].concat(),
            statement: Some(statement),
            function: None,
        }
    }

    pub fn infer(&self) -> Result<Inferred, Diagnostic> {
        if let Some(function) = &self.function {
            return function.as_ref().map(FunctionProblem::inferred).map_err(Clone::clone);
        } else if self.is_interactive {
            return Err(Diagnostic::new("the problem is interactive, so its samples do not show its input")
                .help("write an interactor, and a format for what it reads; `caseforge init DIR --from guess-number` is an example".to_owned()));
        }
        statement::infer(self.statement.as_ref().unwrap_or(&Statement::default()), &self.samples)
    }
}
