//! Validates files and folders, and mends the layout of files.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Session;
use crate::diagnostic::Diagnostic;
use crate::input::{self, MAX_INPUT_BYTES};
use crate::problem::{read_limited, test_folder};
use crate::process::files;

/// The most that is taken from a pipe, which may never end.
const MAX_PIPED_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    Strict,
    Lenient,
    /// Rewrite a file whose layout alone is wrong.
    Fix,
}

/// Where an input comes from.
#[derive(Clone, PartialEq)]
pub enum Source {
    Stdin,
    File(PathBuf),
}

pub struct Validated {
    pub label: String,
    pub errors: Vec<Diagnostic>,
    /// Whether its layout was wrong, but nothing else.
    pub untidy: bool,
}

impl Source {
    /// The inputs that PATH arguments stand for.
    pub fn all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut sources = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                sources.extend((!sources.contains(&Self::Stdin)).then_some(Self::Stdin));
            } else if path
                .metadata()
                .with_context(|| format!("cannot read {}", path.display()))?
                .is_dir()
            {
                sources.extend(
                    test_folder::list(path)?.tests.into_iter().map(|files| Self::File(files.input)),
                );
            } else {
                sources.push(Self::File(path.clone()));
            }
        }
        Ok(if paths.is_empty() { vec![Self::Stdin] } else { sources })
    }

    pub fn label(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        let Self::File(path) = self else {
            let mut bytes = Vec::new();
            io::stdin()
                .take(MAX_INPUT_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
                .context("cannot read standard input")?;
            ensure!(
                bytes.len() <= MAX_INPUT_BYTES,
                "standard input is larger than the limit of {} MiB",
                MAX_INPUT_BYTES >> 20
            );
            return Ok(bytes);
        };
        read_limited(path, MAX_INPUT_BYTES)
    }

    /// Explaining an error means reading again, so what cannot be is copied to a nameless file as
    /// it is read.
    fn open(&self) -> io::Result<Rereadable> {
        let mut file = match self {
            Self::Stdin => File::from(io::stdin().as_fd().try_clone_to_owned()?),
            Self::File(path) => File::open(path)?,
        };
        if file.metadata()?.is_file() && (*self != Self::Stdin || file.stream_position()? == 0) {
            return Ok(Rereadable { file, rest: None });
        }
        Ok(Rereadable { file: tempfile::tempfile()?, rest: Some(file.take(MAX_PIPED_BYTES)) })
    }
}

/// A file, followed by what a pipe has yet to deliver.
struct Rereadable {
    file: File,
    rest: Option<io::Take<File>>,
}

impl Read for Rereadable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.file.read(buffer)?, &mut self.rest) {
            (0, Some(rest)) if rest.limit() == 0 => {
                Err(io::Error::other("it is larger than the limit of 1 GiB for a pipe"))
            }
            (0, Some(rest)) => {
                let length = rest.read(buffer)?;
                self.file.write_all(&buffer[..length])?;
                // A terminal would wait for a second end of file.
                self.rest.take_if(|_| length == 0 && !buffer.is_empty());
                Ok(length)
            }
            (length, _) => Ok(length),
        }
    }
}

impl Seek for Rereadable {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

pub fn validate(
    session: &Session,
    sources: &[Source],
    strictness: Strictness,
) -> Result<Vec<Validated>> {
    if strictness == Strictness::Fix && sources.contains(&Source::Stdin) {
        bail!("--fix rewrites files, so it cannot take standard input; give it a path");
    }
    session.stage("validating", sources, |source| validate_one(session, source, strictness))
}

fn validate_one(session: &Session, source: &Source, strictness: Strictness) -> Result<Validated> {
    let (label, cannot_read) = (source.label(), || format!("cannot read {}", source.label()));
    let mut file = source.open().with_context(cannot_read)?;
    let (mut errors, mut untidy) = match input::validate(&session.problem.format, &label, &mut file)
        .with_context(cannot_read)?
    {
        Ok(()) => (Vec::new(), false),
        Err(invalid) => (invalid.errors, invalid.fixable),
    };
    let is_forgiving = strictness != Strictness::Strict;
    if (errors.is_empty() && session.problem.validator.is_some())
        || (!errors.is_empty() && is_forgiving)
    {
        let mut bytes = Vec::new();
        file.rewind()
            .and_then(|()| file.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes))
            .with_context(cannot_read)?;
        ensure!(
            bytes.len() <= MAX_INPUT_BYTES,
            "{label} is larger than the limit of {} MiB for tidying or an extra validator",
            MAX_INPUT_BYTES >> 20
        );
        (errors, untidy) = match (session.clean_input(&label, bytes)?, source) {
            (Ok(clean), Source::File(path))
                if strictness == Strictness::Fix && !errors.is_empty() =>
            {
                files::replace_whole(path, &clean)
                    .with_context(|| format!("cannot rewrite {label}"))?;
                (Vec::new(), true)
            }
            (Ok(_), _) => (Vec::new(), !errors.is_empty()),
            (Err(error), _) => (vec![error], false),
        };
    }
    Ok(Validated { label, errors, untidy })
}
