//! A program as it is named: a source file, a folder, an executable or a command line.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::folder;
use super::language::command::{self, split_command};
use super::language::table::Languages;
use super::source::file::Source;
use crate::process::files::is_same_file;
use crate::process::{Host, Platform};
use crate::text::listed;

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

impl Submission {
    pub fn is_at(&self, path: &Path) -> bool {
        matches!(self, Self::Source(own) if is_same_file(&own.path, path))
    }

    /// Whether both name one file or one command, however its path is spelt.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (_, Self::Source(other)) => self.is_at(&other.path),
            (Self::Command { words, .. }, Self::Command { words: other, .. }) => words == other,
            _ => false,
        }
    }

    /// A source file, by its extension, a folder of them, or else an executable.
    pub fn from_path(path: &Path, languages: &Languages) -> Result<Self> {
        let label = path.display().to_string();
        let metadata =
            std::fs::metadata(path).with_context(|| format!("cannot read the program {label}"))?;
        if metadata.is_dir() {
            return folder::read(path, languages).map(Self::Source);
        } else if metadata.is_file() && languages.of(path).is_some() {
            return Source::read(path).map(Self::Source);
        } else if Host::is_executable(path) {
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
