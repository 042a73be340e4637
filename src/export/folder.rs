//! A package as a folder, which the user may also keep other things in, such as `.git`.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::target::Entry;
use super::wrapper::VALIDATOR_SCRIPT;
use crate::input::MAX_INPUT_BYTES;
use crate::parallel;
use crate::problem::writer::{NewFile, Overwrite, Survey, Writer, WrittenFiles};
use crate::problem::{hash, read_limited};
use crate::text::listed_briefly;

/// problemtools refuses a package that has hidden names.
const RECORD_FILE: &str = "caseforge-export.json";
/// Where `--force` moves edited files.
const SHELF: &str = "caseforge-replaced";
const RECORD_VERSION: u32 = 1;

/// The files and folders, apart from tests and submissions, that an export with no record wrote.
const UNRECORDED_PARTS: [&str; 10] = [
    "problem.yaml",
    ".timelimit",
    "data/sample/test_group.yaml",
    "data/secret/test_group.yaml",
    "problem_statement/problem.en.tex",
    "statement/problem.en.tex",
    "input_validators/format",
    "input_validators/extra",
    "output_validators/checker",
    "output_validator",
];

/// What an export wrote, so that the next one can tell it from what the user added.
#[derive(Serialize, Deserialize)]
struct RecordFile {
    version: u32,
    files: WrittenFiles,
}

pub(super) fn is_ours(root: &Path) -> bool {
    let (script, line) = VALIDATOR_SCRIPT;
    let calls_us = |bytes: Vec<u8>| memchr::memmem::find(&bytes, line.as_bytes()).is_some();
    root.join(RECORD_FILE).is_file() || read(&root.join(script)).is_some_and(calls_us)
}

fn read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| read_limited(path, MAX_INPUT_BYTES).ok())?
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
            hash,
            is_executable: *is_executable,
        })
        .collect();
    let record = match read(&root.join(RECORD_FILE)) {
        Some(bytes) => parse_record(&bytes).with_context(|| {
            format!(
                "cannot read {}; without it, --force replaces what it can recognise",
                root.join(RECORD_FILE).display()
            )
        })?,
        None => reconstruct_record(root, &new),
    };
    let survey = Survey::of(root, SHELF, &record, new.iter().map(|file| file.name.clone()), jobs)?;
    let files = new.iter().map(|file| (file.name.clone(), file.hash.clone())).collect();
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

fn parse_record(bytes: &[u8]) -> Result<WrittenFiles> {
    let RecordFile { version, files } = serde_json::from_slice(bytes)?;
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
        .filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_str()?.to_owned()))
        .collect()
}

/// The first release kept no record, so its files are known by their names, and their times show
/// which are still as it wrote them. Any other file of such a name gets no hash, so that it is
/// moved aside and not deleted.
fn reconstruct_record(root: &Path, new: &[NewFile]) -> WrittenFiles {
    // It wrote the tests, then the validator's script, then a few small files, and last of all it
    // gave the folder its name.
    const TIME_FOR_SMALL_FILES: Duration = Duration::from_millis(50);
    let script = root.join(VALIDATOR_SCRIPT.0).metadata().and_then(|script| script.modified());
    let (Ok(tests_done), Ok(folder)) = (script, root.metadata()) else {
        return WrittenFiles::new();
    };
    let all_done = last_touched(&folder).min(tests_done + TIME_FOR_SMALL_FILES);
    let is_untouched = |name: &str| {
        let done = if test_number(name).is_some() { tests_done } else { all_done };
        root.join(name).symlink_metadata().is_ok_and(|file| last_touched(&file) <= done)
    };
    let (mut record, mut last_test) = (WrittenFiles::new(), None::<(&str, usize)>);
    let names = files_in(root);
    for name in &names {
        let is_known = match test_number(name) {
            // Its tests were numbered from 1 with no gap, so what comes after one is the user's.
            Some((group, number)) => {
                let last = last_test.filter(|last| last.0 == group).map_or(0, |last| last.1);
                let follows = number == last || number == last + 1;
                last_test = follows.then_some((group, number)).or(last_test);
                follows
            }
            None => {
                UNRECORDED_PARTS.iter().any(|part| Path::new(name).starts_with(part))
                    || new.iter().any(|file| file.name == *name)
            }
        };
        if is_known {
            // Anything may have been put in a program's folder, so only its place can vouch for it.
            let has_fixed_place = test_number(name).is_some()
                || UNRECORDED_PARTS.contains(&name.as_str())
                || new.iter().any(|file| file.name == *name);
            let bytes =
                (has_fixed_place && is_untouched(name)).then(|| read(&root.join(name))).flatten();
            record.insert((name.clone(), bytes.map_or(String::new(), |bytes| hash(&bytes))));
        }
    }
    record
}

/// Unlike the time of modification, this is not carried along when a file is moved or copied in.
fn last_touched(file: &Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(file.ctime().unsigned_abs(), file.ctime_nsec() as u32)
}

/// The group and the number of `data/secret/007-name.in`.
fn test_number(name: &str) -> Option<(&str, usize)> {
    let (group, file) = name.strip_prefix("data/")?.split_once('/')?;
    let stem = file.strip_suffix(".in").or(file.strip_suffix(".ans"))?;
    let digits =
        stem.split('-').next().filter(|digits| digits.len() >= 3 && !stem.contains('/'))?;
    Some((group, digits.parse().ok()?)).filter(|_| ["sample", "secret"].contains(&group))
}
