//! The manifest: how a folder of tests was generated, and what each file held.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::read_limited;
use crate::input::MAX_INPUT_BYTES;
use crate::process::files;
use crate::text::hex;

/// It is JSON, but `oj test` refuses a folder that holds any extension but `.in` and `.out`.
const FILE_NAME: &str = "manifest";
pub const VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    pub manifest_version: u32,
    pub generator_version: u32,
    pub problem: String,
    pub options: Options,
    /// The SHA-256 of each file, by its name.
    pub files: BTreeMap<String, String>,
    /// Only while a folder is being rewritten: the files that are on their way out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replacing: Vec<(String, String)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Options {
    pub seed: u64,
    pub count: Option<usize>,
    pub kind: Kind,
    pub set: Vec<String>,
}

/// Which tests a suite has.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    All,
    Edge,
    Random,
}

pub fn hash(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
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
            manifest.listed().all(|(name, _)| is_plain(name)),
            "{} lists a file outside its folder",
            path.display()
        );
        Ok(Some(manifest))
    }

    /// Each file that the generator wrote, with a hash that it may have.
    pub(super) fn listed(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .iter()
            .chain(self.replacing.iter().map(|(name, hash)| (name, hash)))
            .map(|(name, hash)| (name.as_str(), hash.as_str()))
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let path = folder.join(FILE_NAME);
        let text = serde_json::to_string_pretty(self)? + "\n";
        files::replace_whole(&path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
