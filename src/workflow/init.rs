//! Writes a problem folder to start from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::problem::{Folder, store};
use crate::process::files::folder_of;

/// Gives the files written, by their paths within `folder`. It overwrites none.
pub fn init(folder: &Path, template: &Folder) -> Result<Vec<PathBuf>> {
    let mut files = template.embedded_files();
    files.sort();
    if let Some((taken, _)) =
        files.iter().find(|(path, _)| folder.join(path).symlink_metadata().is_ok())
    {
        bail!(
            "{} exists already, so nothing was written; give a new folder",
            folder.join(taken).display()
        );
    }
    for (path, bytes) in &files {
        let path = folder.join(path);
        std::fs::create_dir_all(folder_of(&path))
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        store::create(&path, bytes)?;
    }
    Ok(files.into_iter().map(|(path, _)| path.to_owned()).collect())
}
