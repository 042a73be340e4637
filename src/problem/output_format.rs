//! Finds a problem's output format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::content::read_limited;
use super::definition::{FORMAT_FILE, Problem};
use super::folder::Folder;
use crate::format::{Format, MAX_FORMAT_BYTES, OutputFormat};

pub const OUTPUT_FORMAT_FILE: &str = "output.format";

/// `output.format` for `input.format`, and `NAME.output.format` for `NAME.format`.
fn beside(format_file: &Path) -> PathBuf {
    match format_file.ends_with(FORMAT_FILE) {
        true => format_file.with_file_name(OUTPUT_FORMAT_FILE),
        false => format_file.with_extension(OUTPUT_FORMAT_FILE),
    }
}

impl Problem {
    /// The output format that lies beside a checker, and says what that should check.
    pub fn output_rules(&self) -> Result<Option<OutputFormat>> {
        let file = self.output_format_file.as_ref().filter(|_| self.checker.is_some());
        let Some(file) = file else { return Ok(None) };
        let input = self.format_for("an output format")?;
        let bytes = read_limited(file, MAX_FORMAT_BYTES)?;
        Ok(Some(OutputFormat::parse(input, &file.display().to_string(), &bytes)?))
    }

    /// Whether something other than a comparison decides on outputs.
    pub fn has_checker(&self) -> bool {
        self.checker.is_some() || self.output_format.is_some()
    }

    /// Loads the one that is `named`, or else the one beside the format in use, or else its own.
    /// A checker or an interactor decides in its place, unless it is named. Gives the warning
    /// that a checker does, which is not one of the problem's own, as `audit` uses both.
    pub fn load_output_format(&mut self, named: Option<&Path>) -> Result<Option<String>> {
        let beside =
            self.format_file.as_deref().map(beside).filter(|path| path.symlink_metadata().is_ok());
        let is_own_home = |home: &&Folder| {
            self.folder.is_some() || (self.format_file.is_none() && home.has_entry(FORMAT_FILE))
        };
        let home = self.home.as_ref().filter(is_own_home);
        let (origin, bytes, path) = match (named.map(Path::to_owned).or(beside), home) {
            (Some(path), _) => {
                (path.display().to_string(), read_limited(&path, MAX_FORMAT_BYTES)?, Some(path))
            }
            (None, Some(home)) if home.has_entry(OUTPUT_FORMAT_FILE) => (
                home.label(OUTPUT_FORMAT_FILE),
                home.read(OUTPUT_FORMAT_FILE)?,
                home.path(OUTPUT_FORMAT_FILE),
            ),
            (None, _) => return Ok(None),
        };
        self.output_format_file = path;
        let unused = |other| format!("{origin} was not used, since the problem's {other} decides");
        if self.interactor.is_some() {
            self.warnings.push(unused("interactor"));
            return Ok(None);
        } else if self.checker.is_some() && named.is_none() {
            return Ok(Some(unused("checker")));
        }
        let own = || -> Result<Format> {
            let home = home.filter(|home| home.has_entry(FORMAT_FILE)).with_context(|| {
                format!("{origin} uses the names of an input format, and there is none; write an {FORMAT_FILE}, or name one with --format")
            })?;
            Ok(Format::parse(&home.label(FORMAT_FILE), &home.read(FORMAT_FILE)?)?)
        };
        let input = self.stated_format().cloned().map_or_else(own, Ok)?;
        (self.output_format, self.checker) =
            (Some(OutputFormat::parse(&input, &origin, &bytes)?), None);
        Ok(None)
    }
}
