//! From a source file or a command line to something that can be run: languages and the compile cache.

mod cache;
mod command;
mod compile;
mod java;
mod language;
mod source;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub use command::{Placeholders, split_command};
pub use compile::Compiler;
pub use language::{LANGUAGE_KEYS, Language, Languages};
pub use source::Source;

use crate::process::files;
use crate::text::listed;

/// The time and memory that a program may use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Allowance {
    pub time: Duration,
    pub memory_mb: u64,
}

/// A program as a user or a problem names it.
#[derive(Debug, Clone)]
pub enum Submission {
    Source(Source),
    /// Words that are run as they are; the first is an absolute path.
    Command {
        label: String,
        words: Vec<OsString>,
    },
}

/// A program that is ready to run.
#[derive(Debug, Clone)]
pub struct Program {
    pub label: String,
    pub language: Option<Language>,
    words: Vec<OsString>,
    /// The copy of the source that is built and run.
    copy: Option<PathBuf>,
    /// A file that the source seems to read in place of standard input.
    pub opens_file: Option<String>,
}

/// The compiler's message.
#[derive(Debug, Clone)]
pub struct CompileError(pub String);

#[derive(Debug, thiserror::Error)]
#[error("{language} needs `{tool}`, which is not on the PATH; {advice}")]
pub struct MissingTool {
    language: String,
    tool: String,
    advice: String,
}

impl Submission {
    /// A source file, by its extension, or else an executable.
    pub fn from_path(path: &Path, languages: &Languages) -> Result<Self> {
        let label = path.display().to_string();
        let metadata =
            std::fs::metadata(path).with_context(|| format!("cannot read the program {label}"))?;
        if metadata.is_file() && languages.of(path).is_some() {
            return Source::read(path).map(Self::Source);
        } else if files::is_executable(path) {
            return Ok(Self::Command { label, words: vec![std::path::absolute(path)?.into()] });
        }
        bail!(
            "{label} is neither an executable nor a source file ({}); for another language use --run, or add it to problem.toml",
            listed(&languages.extensions(), "or")
        )
    }

    /// A command line whose relative paths start from `base`.
    pub fn from_command(line: &str, base: &Path) -> Result<Self> {
        Ok(Self::Command {
            label: line.to_owned(),
            words: command::anchored(split_command(line)?, base)?,
        })
    }

    pub fn label(&self) -> &str {
        match self {
            Self::Source(source) => &source.label,
            Self::Command { label, .. } => label,
        }
    }
}

impl Program {
    pub fn with_arguments(mut self, arguments: &[String]) -> Self {
        self.words.extend(arguments.iter().map(OsString::from));
        self
    }

    /// The command line, for runtimes that must be told how much memory they have.
    pub fn command(&self, memory_mb: u64) -> Vec<OsString> {
        match self.language {
            Some(_) => self
                .words
                .iter()
                .map(|word| Placeholders::for_memory(memory_mb).fill(word))
                .collect(),
            None => self.words.clone(),
        }
    }

    /// Makes a stack trace name the user's file, and not the copy of it.
    pub fn relabel(&self, stderr: Vec<u8>) -> Vec<u8> {
        match (self.copy.as_ref().and_then(|copy| copy.to_str()), std::str::from_utf8(&stderr)) {
            (Some(copy), Ok(text)) if text.contains(copy) => text.replace(copy, &self.label).into(),
            _ => stderr,
        }
    }

    /// Whether the runtime says that it reached the memory that it was told it has.
    pub fn reports_no_memory(&self, stderr: &[u8]) -> bool {
        let mark = self.language.as_ref().and_then(|language| language.out_of_memory.as_ref());
        mark.is_some_and(|mark| memchr::memmem::find(stderr, mark.as_bytes()).is_some())
    }
}

/// Where a tool is, as a shell would find it.
fn find_tool(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return std::path::absolute(name).ok().filter(|path| files::is_executable(path));
    }
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    folders
        .iter()
        .filter_map(|folder| std::path::absolute(folder.join(name)).ok())
        .find(|path| files::is_executable(path))
}
