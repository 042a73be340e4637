//! Stores a report's page.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::problem::writer::{self, Writer};

/// Only a page that has `mark` at its start, or an empty file, may be replaced.
pub fn ensure_free(path: &Path, mark: &str) -> Result<()> {
    let mut start = Vec::new();
    let is_read = path.is_file()
        && std::fs::File::open(path)
            .and_then(|file| file.take(400).read_to_end(&mut start))
            .is_ok();
    let is_ours = is_read && (start.is_empty() || String::from_utf8_lossy(&start).contains(mark));
    ensure!(
        is_ours || path.symlink_metadata().is_err(),
        "{} exists and is no page of caseforge's; give a new path",
        path.display()
    );
    Ok(())
}

pub fn write(path: &Path, mark: &str, page: &str) -> Result<()> {
    ensure_free(path, mark)?;
    match path.exists() {
        true => Writer::new(&[], |_| {}).rewrite(path, page.as_bytes()),
        false => writer::create(path, page.as_bytes()),
    }
}
