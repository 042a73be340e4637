//! The manifest: how a folder of tests was generated, and what each file held.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::content::{hash, hash_with_unix_lines, read_limited};
use super::manifest_files::{self, FileList, FileSummary, parse};
use super::writer::{Overwrite, Refusal, Writer, WrittenFiles};
use crate::input::MAX_INPUT_BYTES;

/// It is JSON, but `oj test` refuses a folder that holds any extension but `.in` and `.out`.
pub(super) const FILE_NAME: &str = "manifest";
pub const VERSION: u32 = 1;

/// A manifest without its lists of tests and files, which take much memory in a large folder.
/// [`for_each_file`] goes through the files.
pub type Summary = Manifest<IgnoredAny, FileSummary>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manifest<Tests = BTreeMap<String, TestRecord>, Files = BTreeMap<String, String>> {
    pub manifest_version: u32,
    pub generator_version: u32,
    pub problem: String,
    pub options: RecordedOptions,
    /// The SHA-256 of each file, by its name.
    pub files: Files,
    /// Where each test is from, by its name.
    #[serde(default)]
    pub tests: Tests,
    /// Changes with the reference's source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// What the tests were made from. Versions up to 0.2 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ingredients: Option<Vec<Ingredient>>,
    /// Files that an interrupted run of version 0.2 was about to delete.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replacing: Vec<(String, String)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedOptions {
    pub seed: u64,
    pub count: Option<usize>,
    pub kind: SuiteKind,
    pub set: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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

impl RecordedOptions {
    /// Whether no option left out a part of the problem's tests.
    pub fn is_whole_suite(&self) -> bool {
        self.kind == SuiteKind::All && self.set.is_empty()
    }
}

/// One thing that tests are made from. Its hashes leave out comments and line ends, and hold nothing
/// of the machine or of the folder's place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ingredient {
    pub kind: IngredientKind,
    pub name: String,
    pub hash: String,
    /// The hashes of the headers and modules that a program reaches, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub imports: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_command_line: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IngredientKind {
    Format,
    Reference,
    Interactor,
    Generator,
    Validator,
    PlannedTest,
    Subtask,
    Setting,
    Sample,
    Hardened,
}

impl IngredientKind {
    pub fn gives_answers(self) -> bool {
        matches!(self, Self::Reference | Self::Interactor)
    }
}

impl Ingredient {
    /// Whether both would give the same tests, whatever they are called.
    pub fn matches(&self, other: &Self) -> bool {
        self.kind == other.kind && self.hash == other.hash && self.changed_import(other).is_none()
    }

    /// Whether both stand in the same place, whatever they hold.
    pub fn is_namesake(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.name == other.name
            && self.from_command_line == other.from_command_line
    }

    /// A file that only one has does not count: another machine may lack the search path.
    pub fn changed_import(&self, other: &Self) -> Option<&str> {
        let differs = |name, hash| other.imports.get(name).is_some_and(|theirs| theirs != hash);
        self.imports.iter().find(|&(name, hash)| differs(name, hash)).map(|(name, _)| &**name)
    }
}

impl std::fmt::Display for Ingredient {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let kind = match self.kind {
            IngredientKind::Format => "format",
            IngredientKind::Reference => "reference",
            IngredientKind::Interactor => "interactor",
            IngredientKind::Generator => "generator",
            IngredientKind::Validator => "validator",
            IngredientKind::PlannedTest => "planned test",
            IngredientKind::Subtask => "subtask",
            IngredientKind::Setting => "setting",
            IngredientKind::Sample => "sample",
            IngredientKind::Hardened => "hardened test",
        };
        write!(f, "the {kind} `{}`", self.name)
    }
}

/// How a file compares with the hash that a manifest lists for it.
pub enum FileState {
    AsWritten,
    /// Only its line ends differ.
    Converted,
    Edited,
}

impl FileState {
    pub fn of(bytes: &[u8], listed: &str) -> Self {
        if hash(bytes) == listed {
            Self::AsWritten
        } else if hash_with_unix_lines(bytes).is_some_and(|hash| hash == listed) {
            Self::Converted
        } else {
            Self::Edited
        }
    }
}

/// Gives `take` the name and the hash of each file that the folder's manifest lists.
pub fn for_each_file(folder: &Path, take: impl FnMut(String, String) -> Result<()>) -> Result<()> {
    manifest_files::for_each(&folder.join(FILE_NAME), take)
}

impl<Tests: DeserializeOwned + Default, Files: FileList> Manifest<Tests, Files> {
    pub fn read_as(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE_NAME);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        #[derive(Deserialize)]
        struct Versioned {
            manifest_version: u32,
        }
        // A newer manifest may have another form, so its version explains more than its error.
        let manifest: Result<Self> = parse(&path);
        let version = match &manifest {
            Ok(manifest) => manifest.manifest_version,
            Err(_) => parse::<Versioned>(&path)?.manifest_version,
        };
        let shown = path.display();
        ensure!(version <= VERSION, "{shown} has version {version}, from a newer caseforge");
        let manifest = manifest?;
        let replaced = manifest.replacing.iter().all(|(name, _)| manifest_files::is_plain(name));
        ensure!(replaced && manifest.files.are_plain(), "{shown} lists a file outside its folder");
        Ok(Some(manifest))
    }
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        Self::read_as(folder)
    }

    /// The lists may be borrowed, as a copy of a large suite's would take much memory.
    pub(super) fn with_lists<Tests, Files>(
        self,
        tests: Tests,
        files: Files,
    ) -> Manifest<Tests, Files> {
        Manifest {
            manifest_version: self.manifest_version,
            generator_version: self.generator_version,
            problem: self.problem,
            options: self.options,
            files,
            tests,
            reference: self.reference,
            ingredients: self.ingredients,
            replacing: self.replacing,
        }
    }

    /// With `--force`, a manifest that is damaged or too new counts as none. A file of the user's
    /// that only has the name is never replaced.
    pub(super) fn read_to_replace(folder: &Path, overwrite: Overwrite) -> Result<Option<Self>> {
        let error = match Self::read(folder) {
            Ok(manifest) => return Ok(manifest),
            Err(error) => error,
        };
        if !Self::seems_ours(folder) {
            bail!("{error:#}; not even --force replaces it, so rename it or give another folder");
        }
        ensure!(overwrite == Overwrite::Edited, "{error:#}; use --force to replace it");
        Ok(None)
    }

    /// Tells a manifest that is damaged or too new from a file of the user's that has the name.
    pub fn seems_ours(folder: &Path) -> bool {
        let path = folder.join(FILE_NAME);
        let is_ours = |bytes: Vec<u8>| {
            let is_cut_short = || {
                serde_json::from_slice::<serde_json::Value>(&bytes)
                    .is_err_and(|error| error.is_eof())
            };
            memchr::memmem::find(&bytes, b"\"manifest_version\"").is_some() || is_cut_short()
        };
        path.is_file() && read_limited(&path, MAX_INPUT_BYTES).is_ok_and(is_ours)
    }

    pub(super) fn record(&self) -> WrittenFiles {
        self.files.clone().into_iter().chain(self.replacing.clone()).collect()
    }

    /// Changes the folder's manifest, if it has one that can be read. One that may not be changed
    /// stays, and `audit` will show the difference. The folder must be locked.
    pub fn amend(writer: &Writer, folder: &Path, change: impl FnOnce(&mut Self)) -> Result<()> {
        let Ok(Some(old)) = Self::read(folder) else { return Ok(()) };
        let mut new = old.clone();
        change(&mut new);
        if new != old
            && let Err(error) = writer.rewrite_record(&folder.join(FILE_NAME), &new)
        {
            error.downcast::<Refusal>()?;
        }
        Ok(())
    }
}
