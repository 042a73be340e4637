//! Inputs that the command line names: files, folders of tests, and standard input.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::input::{self, MAX_INPUT_BYTES};
use crate::problem::{TestFiles, read_limited, test_folder};
use crate::process::{Host, Platform};
use crate::program::Calling;
use crate::session::Session;
use crate::session::progress::Progress;

/// The most that is taken from a pipe, which may never end.
const MAX_PIPED_BYTES: u64 = 1 << 30;

#[derive(Clone)]
pub enum InputSource {
    Stdin,
    File(PathBuf),
    /// An input that was found in a folder of tests.
    Test(TestFiles),
}

impl InputSource {
    /// `-` is standard input.
    pub fn named(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path) }
    }

    /// The inputs that PATH arguments stand for.
    pub fn all(paths: &[PathBuf], progress: &Progress) -> Result<Vec<Self>> {
        let mut sources: Vec<Self> = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                let is_first = sources.iter().all(|source| source.path().is_some());
                sources.extend(is_first.then_some(Self::Stdin));
            } else if (path.metadata())
                .with_context(|| format!("cannot read {}", path.display()))?
                .is_dir()
            {
                let listing = test_folder::list(path)?;
                listing.notes().iter().for_each(|note| progress.note(note));
                sources.extend(listing.tests.into_iter().map(Self::Test));
            } else {
                sources.push(Self::File(path.clone()));
            }
        }
        Ok(if paths.is_empty() { vec![Self::Stdin] } else { sources })
    }

    /// Looks beside each single file, to learn where its answer is or would go.
    pub fn find_answers(sources: &mut [Self], progress: &Progress) -> Result<()> {
        let is_single = |source: &&Self| matches!(source, Self::File(_));
        let paths: Vec<&Path> = sources.iter().filter(is_single).filter_map(Self::path).collect();
        let listing = test_folder::list_files(&paths)?;
        listing.notes().iter().for_each(|note| progress.note(note));
        let by_input: BTreeMap<&Path, &TestFiles> =
            listing.tests.iter().map(|files| (files.input(), files)).collect();
        for source in sources {
            if let Self::File(path) = source
                && let Some(&files) = by_input.get(path.as_path())
            {
                *source = Self::Test(files.clone());
            }
        }
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdin => None,
            Self::File(path) => Some(path),
            Self::Test(files) => Some(files.input()),
        }
    }

    pub fn label(&self) -> String {
        self.path().map_or("<stdin>".to_owned(), |path| path.display().to_string())
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        if let Some(path) = self.path() {
            return read_limited(path, MAX_INPUT_BYTES);
        }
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
        Ok(bytes)
    }

    /// `bytes` as the format's lines, where they are a function's arguments as a site shows them.
    /// Only a file that the user names is read so: a generated test may look like that by chance.
    pub fn in_lines(&self, session: &Session, bytes: Vec<u8>) -> Result<Vec<u8>> {
        let (problem, label) = (session.problem, self.label());
        let (Calling::Function(call), Some(format)) = (&problem.calling, &problem.format) else {
            return Ok(bytes);
        };
        let Some(pasted) = call.pasted(&bytes) else { return Ok(bytes) };
        let as_lines =
            input::clean(format, &label, bytes.clone()).ok().filter(|_| !pasted.has_names);
        let Some(as_lines) = as_lines else {
            return pasted.input.with_context(|| {
                format!("no input of the format has the arguments in {label}; check their order, their types and the lengths of their lists against `{}`", call.text)
            });
        };
        if pasted.input.is_some_and(|other| other != as_lines) {
            session.progress.note(&format!(
                "{label} is read as the format's lines; if it holds the arguments, put `name =` before each"
            ));
        }
        Ok(bytes)
    }

    /// Explaining an error means reading again. A pipe cannot be, so it is copied to a nameless
    /// file as it is read.
    pub fn open(&self) -> io::Result<Rereadable> {
        let mut file = match self.path() {
            None => Host::stdin_as_file()?,
            Some(path) => File::open(path)?,
        };
        if Host::is_on_disk(&file)? && (self.path().is_some() || file.stream_position()? == 0) {
            return Ok(Rereadable { file, rest: None });
        }
        Ok(Rereadable { file: tempfile::tempfile()?, rest: Some(file.take(MAX_PIPED_BYTES)) })
    }
}

/// A file, followed by what a pipe has yet to deliver.
pub struct Rereadable {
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
