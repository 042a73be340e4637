//! Many paths in one allocation, as a folder may hold hundreds of thousands of tests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Where a path starts in its list. Later paths have greater ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PathId(u32);

#[derive(Debug, Default)]
pub(super) struct PathList {
    /// Each path, and then a NUL, which no path holds.
    text: String,
    /// The paths that are not Unicode, which `text` has only roughly.
    others: BTreeMap<PathId, PathBuf>,
}

impl PathList {
    pub fn add(&mut self, path: &Path) -> Result<PathId> {
        let start = u32::try_from(self.text.len()).ok();
        let id = PathId(start.context("the names of the files take more than the limit of 4 GiB")?);
        self.text.push_str(&path.to_string_lossy());
        self.text.push('\0');
        if path.to_str().is_none_or(|text| text.contains('\0')) {
            self.others.insert(id, path.to_owned());
        }
        Ok(id)
    }

    pub fn get(&self, id: PathId) -> &Path {
        match self.others.get(&id) {
            Some(path) => path,
            None => self.text[id.0 as usize..].split('\0').next().unwrap_or_default().as_ref(),
        }
    }
}
