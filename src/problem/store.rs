//! Writes tests to a folder without losing anything that the user put there.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::manifest::{Manifest, hash};
use super::{Content, read_limited};
use crate::input::MAX_INPUT_BYTES;
use crate::parallel;
use crate::process::{files, interrupt};
use crate::text::counted;

#[derive(Debug, Clone)]
pub struct Test {
    pub name: String,
    pub input: Content,
    pub answer: Option<Content>,
    /// The input's length in bytes.
    pub size: usize,
}

impl Test {
    /// The input, and the answer that a test must have to be judged on.
    pub fn bytes(&self) -> Result<[Cow<'_, [u8]>; 2]> {
        let answer =
            self.answer.as_ref().with_context(|| format!("test {} has no answer", self.name))?;
        Ok([self.input.bytes()?, answer.bytes()?])
    }
}

/// A test with the hashes of its input and its answer.
pub struct Hashed {
    pub test: Test,
    pub input_hash: String,
    pub answer_hash: Option<String>,
}

impl Hashed {
    /// The answer comes first, so that an input never stands beside another input's answer.
    fn files(&self) -> impl Iterator<Item = (String, &Content, &String)> {
        let Test { name, input, answer, .. } = &self.test;
        let answer = answer
            .as_ref()
            .zip(self.answer_hash.as_ref())
            .map(|(content, hash)| (format!("{name}.out"), content, hash));
        answer.into_iter().chain([(format!("{name}.in"), input, &self.input_hash)])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Overwrite {
    /// Only files that the manifest lists and that have not changed.
    Generated,
    Anything,
}

/// Writes a suite and its manifest. A test that the folder already has under a name of the user's
/// is taken out of `suite`. Gives the number of such inputs of the user's, which all stay.
pub fn write_suite(
    folder: &Path,
    suite: &mut Vec<Hashed>,
    mut manifest: Manifest,
    overwrite: Overwrite,
    jobs: usize,
) -> Result<usize> {
    let cannot_write = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_write)?;
    let old = match Manifest::read(folder) {
        Err(_) if overwrite == Overwrite::Anything => None,
        Err(error) => bail!("{error:#}; use --force to replace it"),
        Ok(old) => old,
    };
    let listed: BTreeSet<(&str, &str)> = old.iter().flat_map(Manifest::listed).collect();
    let is_listed =
        |name: &str| listed.range((name, "")..).next().is_some_and(|(first, _)| *first == name);
    let wanted: BTreeSet<String> = suite
        .iter()
        .flat_map(|test| ["in", "out"].map(|extension| format!("{}.{extension}", test.test.name)))
        .collect();
    let entries = fs::read_dir(folder).with_context(cannot_write)?.flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let names: Vec<String> = names
        .filter(|name| is_listed(name) || wanted.contains(name) || name.ends_with(".in"))
        .collect();
    let hashes = parallel::map(jobs, &names, |name| {
        Ok(read_limited(&folder.join(name), MAX_INPUT_BYTES)
            .map(|bytes| hash(&bytes))
            .unwrap_or_default())
    })?;
    let (ours, theirs): (BTreeMap<String, String>, BTreeMap<String, String>) = names
        .into_iter()
        .zip(hashes)
        .partition(|(name, _)| is_listed(name) || wanted.contains(name));

    let kept: BTreeSet<&String> = theirs.values().collect();
    suite.retain(|test| !kept.contains(&test.input_hash));
    manifest.files =
        suite.iter().flat_map(Hashed::files).map(|(name, _, hash)| (name, hash.clone())).collect();
    let (current, outgoing): (BTreeMap<String, String>, BTreeMap<String, String>) =
        ours.into_iter().partition(|(name, hash)| manifest.files.get(name) == Some(hash));
    let at_risk: Vec<&String> = outgoing
        .iter()
        .filter(|(name, hash)| !listed.contains(&(name.as_str(), hash.as_str())))
        .map(|(name, _)| name)
        .collect();
    if let (Some(first), Overwrite::Generated) = (at_risk.first(), overwrite) {
        let why = if is_listed(first) {
            "has changed since it was generated"
        } else {
            "was not written by `generate`"
        };
        let others = if at_risk.len() > 1 {
            format!(" (and so it is with {})", counted(at_risk.len() - 1, "other file"))
        } else {
            String::new()
        };
        bail!(
            "{} {why}{others}, so nothing was written; rename it to keep it, or use --force to replace it",
            folder.join(first).display()
        );
    }

    // The manifest goes first and lists both generations, so that a run cut short can be repeated.
    manifest.replacing = outgoing.into_iter().collect();
    manifest.write(folder)?;
    for (name, _) in &manifest.replacing {
        fs::remove_file(folder.join(name))
            .with_context(|| format!("cannot replace {}", folder.join(name).display()))?;
    }
    parallel::map(jobs, suite, |test| {
        interrupt::check()?;
        let mut missing = test.files().filter(|(name, ..)| !current.contains_key(name));
        missing.try_for_each(|(name, content, _)| create(&folder.join(name), &content.bytes()?))
    })?;
    if !std::mem::take(&mut manifest.replacing).is_empty() {
        manifest.write(folder)?;
    }
    Ok(theirs.len())
}

pub fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    files::create_whole(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Adds one test under a name that is free, unless the folder has that very test under the name
/// already. No manifest lists it, so `generate` leaves it alone. Gives the input's path.
pub fn add_test(folder: &Path, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<PathBuf> {
    fs::create_dir_all(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let name = file_name(name);
    for number in 1.. {
        let stem = if number == 1 { name.clone() } else { format!("{name}-{number}") };
        let [input_path, answer_path] =
            ["in", "out"].map(|extension| folder.join(format!("{stem}.{extension}")));
        if [&input_path, &answer_path].iter().all(|path| path.symlink_metadata().is_err()) {
            answer.map(|answer| create(&answer_path, answer)).transpose()?;
            create(&input_path, input)?;
        } else if !fs::read(&input_path).is_ok_and(|stored| stored == input) {
            continue;
        }
        return Ok(input_path);
    }
    unreachable!("some number is free")
}

/// A name that every file system and judge accepts.
pub fn file_name(name: &str) -> String {
    let safe =
        name.chars().take(80).map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
    safe.collect()
}
