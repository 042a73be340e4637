//! The manifest: how a folder of tests was generated, and what each file held.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::content::read_limited;
use super::writer::{Overwrite, Writer, WrittenFiles};
use crate::input::MAX_INPUT_BYTES;

/// It is JSON, but `oj test` refuses a folder that holds any extension but `.in` and `.out`.
const FILE_NAME: &str = "manifest";
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub manifest_version: u32,
    pub generator_version: u32,
    pub problem: String,
    pub options: RecordedOptions,
    /// The SHA-256 of each file, by its name.
    pub files: BTreeMap<String, String>,
    /// Where each test is from, by its name.
    #[serde(default)]
    pub tests: BTreeMap<String, TestRecord>,
    /// Changes with the reference's source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// Only while a folder is being rewritten: the files that are on their way out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replacing: Vec<(String, String)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RecordedOptions {
    pub seed: u64,
    pub count: Option<usize>,
    pub kind: SuiteKind,
    pub set: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TestRecord {
    pub origin: String,
    /// Changes with all that went into making it, where that can be told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// Which tests a suite has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SuiteKind {
    All,
    Edge,
    Random,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        #[derive(Deserialize)]
        struct Versioned {
            manifest_version: u32,
        }
        ensure!(path.is_file(), "{} is no plain file", path.display());
        let bytes = crate::text::decode(&read_limited(&path, MAX_INPUT_BYTES)?).into_owned();
        let unreadable = || format!("{} is not a manifest of caseforge's", path.display());
        let Versioned { manifest_version } =
            serde_json::from_slice(&bytes).with_context(unreadable)?;
        ensure!(
            manifest_version <= VERSION,
            "{} has version {manifest_version}, from a newer caseforge",
            path.display()
        );
        let manifest: Self = serde_json::from_slice(&bytes).with_context(unreadable)?;
        let is_plain = |name: &str| Path::new(name).file_name().is_some_and(|file| file == name);
        ensure!(
            manifest.record().iter().all(|(name, _)| is_plain(name)),
            "{} lists a file outside its folder",
            path.display()
        );
        Ok(Some(manifest))
    }

    /// With `--force`, a manifest that is damaged or too new counts as none. A file of the user's
    /// that only has the name is never replaced.
    pub(super) fn read_to_replace(folder: &Path, overwrite: Overwrite) -> Result<Option<Self>> {
        let error = match Self::read(folder) {
            Ok(manifest) => return Ok(manifest),
            Err(error) => error,
        };
        let path = folder.join(FILE_NAME);
        let is_ours = |bytes: Vec<u8>| {
            let is_cut_short = || {
                serde_json::from_slice::<serde_json::Value>(&bytes)
                    .is_err_and(|error| error.is_eof())
            };
            memchr::memmem::find(&bytes, b"\"manifest_version\"").is_some() || is_cut_short()
        };
        if !(path.is_file() && read_limited(&path, MAX_INPUT_BYTES).is_ok_and(is_ours)) {
            bail!("{error:#}; not even --force replaces it, so rename it or give another folder");
        }
        ensure!(overwrite == Overwrite::Edited, "{error:#}; use --force to replace it");
        Ok(None)
    }

    pub(super) fn record(&self) -> WrittenFiles {
        self.files.clone().into_iter().chain(self.replacing.clone()).collect()
    }

    pub(super) fn write(&self, writer: &Writer, folder: &Path) -> Result<()> {
        writer.rewrite_record(&folder.join(FILE_NAME), self)
    }
}
