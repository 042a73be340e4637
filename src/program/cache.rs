//! Where builds are kept. A build's folder is renamed into place when complete, so concurrent
//! runs see all of it or none.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::process::files::TempFolder;

pub(super) struct Cache {
    folder: PathBuf,
    /// Stands in where the user has no cache folder that can be written.
    _temporary: Option<TempFolder>,
}

impl Cache {
    pub fn open() -> io::Result<Self> {
        let variable =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = variable("XDG_CACHE_HOME")
            .or_else(|| Some(variable("HOME")?.join(".cache")))
            .map(|base| base.join("caseforge"));
        let is_usable = |folder: &PathBuf| {
            fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).is_ok()
        };
        Ok(match variable("CASEFORGE_CACHE").or(usual).filter(is_usable) {
            Some(folder) => Self { folder: std::path::absolute(folder)?, _temporary: None },
            None => {
                let temporary = TempFolder::new()?;
                Self { folder: temporary.path().to_owned(), _temporary: Some(temporary) }
            }
        })
    }

    pub fn entry(&self, key: &str) -> PathBuf {
        self.folder.join(key)
    }

    pub fn workspace(&self) -> io::Result<TempFolder> {
        TempFolder::within(&self.folder)
    }

    /// If another run got there first, its build is as good as this one.
    pub fn store(built: &Path, entry: &Path) -> io::Result<()> {
        fs::rename(built, entry).or_else(|error| if entry.is_dir() { Ok(()) } else { Err(error) })
    }
}
