//! Makes a format, or a whole problem folder, from a statement and samples.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::input_source::InputSource;
use crate::diagnostic::Diagnostic;
use crate::problem::{MAX_MEMORY_MB, MAX_SECONDS, read_limited, test_folder};
use crate::statement::{self, Inferred, MAX_STATEMENT_BYTES, Sample, Statement};
use crate::text::decode_prose;

/// Samples are small. Of a folder of whole tests, the smallest tell enough.
const LARGEST_SAMPLE: usize = 1 << 20;
const MOST_SAMPLES: usize = 30;

/// What is known about a problem before it has a folder.
#[derive(Default)]
pub struct Outline {
    pub name: Option<String>,
    pub url: Option<String>,
    pub seconds: Option<f64>,
    pub memory_mb: Option<u64>,
    pub is_interactive: bool,
    pub statement: Option<Statement>,
    pub samples: Vec<Sample>,
}

/// The files of a problem folder, and what its user should know.
pub struct Scaffold {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<String>,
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
    tests.sort_by_key(|files| size(&files.input));
    let small = tests
        .iter()
        .enumerate()
        .filter(|(at, files)| *at == 0 || size(&files.input) <= LARGEST_SAMPLE);
    let read =
        |path: &PathBuf| read_limited(path, LARGEST_SAMPLE).map(|bytes| decode_prose(&bytes));
    let sample = |(_, files): (usize, &std::sync::Arc<test_folder::TestFiles>)| {
        let output = files.answer.as_ref().and_then(|path| read(path).ok());
        Ok(Sample { origin: files.input.display().to_string(), input: read(&files.input)?, output })
    };
    small.take(MOST_SAMPLES).map(sample).collect()
}

impl Outline {
    /// `samples` are added to the statement's own.
    pub fn of(statement: Option<Statement>, samples: Vec<Sample>) -> Self {
        let Some(statement) = statement else { return Self { samples, ..Self::default() } };
        let mut all: Vec<Sample> = statement.samples.iter().take(MOST_SAMPLES).cloned().collect();
        all.retain(|own| samples.iter().all(|given| given.input.trim() != own.input.trim()));
        Self {
            name: statement.title.clone(),
            url: None,
            seconds: statement.time_limit_seconds(),
            memory_mb: statement.memory_limit_mb(),
            is_interactive: statement.is_interactive(),
            samples: [all, samples].concat(),
            statement: Some(statement),
        }
    }

    pub fn infer(&self) -> Result<Inferred, Diagnostic> {
        if self.is_interactive {
            return Err(Diagnostic::new("the problem is interactive, so its samples do not show its input")
                .help("write an interactor, and a format for what it reads; `caseforge init DIR --from guess-number` is an example".to_owned()));
        }
        statement::infer(self.statement.as_ref().unwrap_or(&Statement::default()), &self.samples)
    }

    pub fn scaffold(&self) -> Result<Scaffold> {
        let mut files = vec![("problem.toml".into(), self.settings()?.into_bytes())];
        let mut warnings = Vec::new();
        match self.infer() {
            Ok(Inferred { format, unread, guessed }) => {
                files.push(("input.format".into(), format.into()));
                warnings
                    .extend(unread.iter().map(|sentence| format!("not in the format: {sentence}")));
                warnings.extend(
                    (!guessed.is_empty())
                        .then(|| format!("guessed in the format: {}", guessed.join(", "))),
                );
            }
            Err(error) => warnings.push(format!("there is no input.format: {error}")),
        }
        for (Sample { input, output, .. }, number) in self.samples.iter().zip(1..) {
            let texts = [("in", Some(input)), ("out", output.as_ref())];
            files.extend(texts.into_iter().filter_map(|(extension, text)| {
                Some((format!("samples/{number}.{extension}").into(), text?.clone().into_bytes()))
            }));
        }
        let lacks = [
            (self.seconds.is_none(), "time limit, so it is 2 s"),
            (self.memory_mb.is_none(), "memory limit, so it is 512 MB"),
            (self.samples.is_empty(), "samples"),
        ];
        warnings.extend(
            lacks.iter().filter(|(lacks, _)| *lacks).map(|(_, what)| format!("found no {what}")),
        );
        if let Some(statement) = &self.statement {
            files.push(("statement.md".into(), statement.text.clone().into_bytes()));
            warnings.extend(statement.allows_several_answers().then(|| {
                "the statement seems to allow several answers, so a right program may be called wrong until problem.toml names a checker".to_owned()
            }));
        }
        Ok(Scaffold { files, warnings })
    }

    fn settings(&self) -> Result<String> {
        let statement = self.statement.as_ref();
        let tolerance =
            statement.and_then(Statement::tolerance).filter(|error| (0.0..=1.0).contains(error));
        let seconds = self.seconds.filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
        let memory = self.memory_mb.filter(|memory| (1..=MAX_MEMORY_MB).contains(memory));
        let entries: [(&str, Option<toml::Value>); 7] = [
            ("name", self.name.as_deref().map(|name| crate::text::clip(name, 200).into())),
            ("source", self.url.as_deref().map(|url| crate::text::clip(url, 2000).into())),
            ("time-limit", seconds.map(Into::into)),
            ("memory-limit", memory.map(|memory| (memory as i64).into())),
            ("compare", tolerance.map(|_| "float".into())),
            ("tolerance", tolerance.map(Into::into)),
            ("ignore-case", statement.filter(|it| it.ignores_case()).map(|_| true.into())),
        ];
        let line = |(key, value): (&str, Option<toml::Value>)| {
            Some(toml::to_string(&toml::Table::from_iter([(key.to_owned(), value?)])))
        };
        let lines: String = entries
            .into_iter()
            .filter_map(line)
            .collect::<Result<_, _>>()
            .context("cannot write problem.toml")?;
        Ok(lines + "# reference = \"brute.py\"\n")
    }
}
