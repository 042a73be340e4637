//! Where a package goes, and whether it may.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::target::{Package, Target};
use super::{folder, zip};
use crate::problem::writer::{Overwrite, Writer, recover};
use crate::process::files::folder_of;

pub struct Destination<'a> {
    path: &'a Path,
    is_zip: bool,
    overwrite: Overwrite,
}

impl<'a> Destination<'a> {
    /// Whether a path's name asks for an archive, and not for a folder.
    pub fn is_archive(path: &Path) -> bool {
        let end = path.extension().unwrap_or_default();
        ["zip", "kpp"].iter().any(|own| end.eq_ignore_ascii_case(own))
    }

    /// Refuses a place that is taken, before any time is spent on the package.
    pub fn check(target: &dyn Target, path: &'a Path, overwrite: Overwrite) -> Result<Self> {
        recover(path)?;
        let is_zip = target.is_always_zip() || Self::is_archive(path);
        let destination = Self { path, is_zip, overwrite };
        destination.ensure_free().map(|()| destination)
    }

    fn ensure_free(&self) -> Result<()> {
        let (path, shown) = (self.path, self.path.display());
        let is_empty = std::fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
        if path.symlink_metadata().is_err() || (is_empty && !self.is_zip) {
            return Ok(());
        }
        match self.is_zip {
            true if zip::is_ours(path) => {}
            false if folder::is_ours(path) => {}
            true => bail!(
                "{shown} exists and is no exported package in a zip, so not even --force replaces it; give a new path"
            ),
            false => bail!(
                "{shown} exists and is no exported package, so not even --force replaces it; give a new path"
            ),
        }
        ensure!(
            self.overwrite == Overwrite::Edited,
            "{shown} exists already; use --force to replace it"
        );
        Ok(())
    }

    /// Gives a note on the user's files that stay in the package, if there are any.
    pub fn write(&self, writer: &Writer, package: &Package, jobs: usize) -> Result<Option<String>> {
        let _lock = writer.lock(if self.is_zip { folder_of(self.path) } else { self.path })?;
        // Another command may have written there while the package was being made.
        self.ensure_free()?;
        let entries: Vec<_> = package.entries.iter().collect();
        if self.is_zip {
            writer.rewrite_with(self.path, |file| zip::write(&entries, file)).map(|()| None)
        } else {
            folder::write(writer, self.path, &entries, self.overwrite, jobs)
        }
    }
}
