//! A package as a folder, which the user may also keep other things in, such as `.git`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::target::Entry;
use crate::input::MAX_INPUT_BYTES;
use crate::parallel;
use crate::problem::writer::{NewFile, Overwrite, Survey, Writer, WrittenFiles};
use crate::problem::{hash, read_limited};
use crate::process::files::portable_name;
use crate::text::listed_briefly;

/// problemtools refuses a package that has hidden names.
const RECORD_FILE: &str = "caseforge-export.json";
/// Where `--force` moves edited files.
const SHELF: &str = "caseforge-replaced";
const RECORD_VERSION: u32 = 1;

/// What an export wrote, so that the next one can tell it from what the user added.
#[derive(Serialize, Deserialize)]
struct RecordFile {
    version: u32,
    files: WrittenFiles,
}

pub(super) fn is_ours(root: &Path) -> bool {
    root.join(RECORD_FILE).is_file()
}

pub(super) fn write(
    writer: &Writer,
    root: &Path,
    entries: &[&Entry],
    overwrite: Overwrite,
    jobs: usize,
) -> Result<Option<String>> {
    let hashes = parallel::map(jobs, entries, |entry| Ok(hash(&entry.content.bytes()?)))?;
    let new: Vec<NewFile> = (entries.iter().zip(hashes))
        .map(|(&Entry { path, content, is_executable }, hash)| NewFile {
            name: path.clone(),
            content,
            hash: hash.into(),
            is_executable: *is_executable,
        })
        .collect();
    let record = read_record(root).with_context(|| {
        format!("cannot read {}; export to a new folder", root.join(RECORD_FILE).display())
    })?;
    let survey = Survey::of(root, SHELF, &record, new.iter().map(|file| file.name.clone()), jobs)?;
    let files = new.iter().map(|file| (file.name.clone(), file.hash.to_string())).collect();
    let new_record = RecordFile { version: RECORD_VERSION, files };
    writer.plan(&survey, &new, overwrite)?.apply(RECORD_FILE, &new_record, jobs)?;

    // The judge's tools will take these for a part of the package.
    let mut others = files_in(root);
    others.retain(|name| {
        ["data/", "submissions/"].iter().any(|part| name.starts_with(part))
            && new.binary_search_by(|file| file.name.cmp(name)).is_err()
    });
    Ok((!others.is_empty()).then(|| {
        format!(
            "the package also holds {}, which this export did not write",
            listed_briefly(&others)
        )
    }))
}

/// Empty for a folder that nothing was exported to yet.
fn read_record(root: &Path) -> Result<WrittenFiles> {
    if !is_ours(root) {
        return Ok(WrittenFiles::new());
    }
    let bytes = read_limited(&root.join(RECORD_FILE), MAX_INPUT_BYTES)?;
    let RecordFile { version, files } = serde_json::from_slice(&bytes)?;
    ensure!(version <= RECORD_VERSION, "it has version {version}, from a newer caseforge");
    Ok(files)
}

/// The files under `root`, apart from those in hidden folders.
fn files_in(root: &Path) -> Vec<String> {
    let walk = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(|entry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden && entry.file_type().is_dir())
    });
    let files = walk.flatten().filter(|entry| !entry.file_type().is_dir());
    files
        .filter_map(|entry| {
            Some(portable_name(entry.path().strip_prefix(root).ok()?.to_str()?.as_ref()))
        })
        .collect()
}
