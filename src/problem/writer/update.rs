//! Replacing a set of files that we wrote earlier, such as a suite or a package, in a folder that
//! may hold the user's files too.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::rules::{Writer, create};
use crate::input::MAX_INPUT_BYTES;
use crate::parallel;
use crate::problem::content::{Content, hash, read_limited};
use crate::process::files::{self, TempFolder, folder_of};
use crate::process::interrupt;
use crate::text::{counted, listed_briefly};

/// What we wrote in a folder: each file's path within it, with a hash that it may have.
pub type WrittenFiles = BTreeSet<(String, String)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Overwrite {
    /// Only files that are still as we wrote them.
    Unchanged,
    /// With `--force`: also those that were edited since.
    Edited,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Authorship {
    Ours,
    /// We wrote it, and it has changed.
    Edited,
    Foreign,
}

pub struct NewFile<'a> {
    /// Its path within the folder.
    pub name: String,
    pub content: &'a Content,
    pub hash: String,
    pub is_executable: bool,
}

/// The files that are in a folder now, of those that matter.
pub struct Survey {
    root: PathBuf,
    /// The subfolder that `--force` moves edited files to.
    shelf: &'static str,
    /// The hash is empty for what cannot be read.
    pub found: BTreeMap<String, (String, Authorship)>,
}

impl Survey {
    /// Looks at the files of the record, and at `others`.
    pub fn of(
        root: &Path,
        shelf: &'static str,
        record: &WrittenFiles,
        others: impl IntoIterator<Item = String>,
        jobs: usize,
    ) -> Result<Self> {
        let listed: BTreeSet<String> = record.iter().map(|(name, _)| name.clone()).collect();
        let names: BTreeSet<String> = listed.iter().cloned().chain(others).collect();
        let look = |name: &String| {
            stay_within(root, name)?;
            let path = root.join(name);
            let Ok(entry) = path.symlink_metadata() else { return Ok(None) };
            let bytes = path.is_file().then(|| read_limited(&path, MAX_INPUT_BYTES).ok()).flatten();
            let found = (name.clone(), bytes.map_or(String::new(), |bytes| hash(&bytes)));
            // We write no links, so a link is an edit, whatever it leads to.
            let authorship = if entry.is_file() && !found.1.is_empty() && record.contains(&found) {
                Authorship::Ours
            } else if listed.contains(name) {
                Authorship::Edited
            } else {
                Authorship::Foreign
            };
            Ok(Some((found.0, (found.1, authorship))))
        };
        let found = parallel::map(jobs, &Vec::from_iter(names), look)?;
        Ok(Self { root: root.to_owned(), shelf, found: found.into_iter().flatten().collect() })
    }
}

/// A record may come from anywhere, and a subfolder may have become a link to somewhere else.
fn stay_within(root: &Path, name: &str) -> Result<()> {
    let is_plain = |part| matches!(part, Component::Normal(_));
    ensure!(
        !name.is_empty() && Path::new(name).components().all(is_plain),
        "the record of {} lists {name}, which is outside it, so nothing was written",
        root.display()
    );
    for folder in Path::new(name).ancestors().skip(1).filter(|path| *path != Path::new("")) {
        ensure!(
            !root.join(folder).symlink_metadata().is_ok_and(|found| !found.is_dir()),
            "{} is a link or a file where a folder is needed, so nothing was written",
            root.join(folder).display()
        );
    }
    Ok(())
}

/// An update that breaks no rule. Nothing has been changed yet.
pub struct Update<'a> {
    writer: &'a Writer<'a>,
    root: &'a Path,
    shelf: &'static str,
    outgoing: Vec<(&'a String, &'a (String, Authorship))>,
    /// The files that are as they should be already.
    in_place: BTreeSet<&'a str>,
}

impl Writer<'_> {
    /// Works out how the folder comes to hold `new` in the place of all that the record listed.
    pub fn plan<'a>(
        &'a self,
        survey: &'a Survey,
        new: &[NewFile],
        overwrite: Overwrite,
    ) -> Result<Update<'a>> {
        let wanted: BTreeMap<&String, &String> =
            new.iter().map(|file| (&file.name, &file.hash)).collect();
        let (mut outgoing, mut in_place) = (Vec::new(), BTreeSet::new());
        for (name, found @ (hash, authorship)) in &survey.found {
            let path = survey.root.join(name);
            match (wanted.get(name), authorship) {
                (Some(&wanted), _) if wanted == hash => drop(in_place.insert(name.as_str())),
                (None, Authorship::Foreign) => {}
                (Some(_), Authorship::Foreign) => bail!(
                    "{} is in the way and caseforge did not write it, so not even --force replaces it; nothing was written",
                    path.display()
                ),
                _ => {
                    // Moving a link aside does nothing to the file that it leads to.
                    if !path.is_symlink() {
                        self.permit(&path).context("nothing was written")?;
                    }
                    outgoing.push((name, found));
                }
            }
        }
        let mut edited = outgoing.iter().filter(|(_, (_, author))| *author == Authorship::Edited);
        if let (Some((first, _)), Overwrite::Unchanged) = (edited.next(), overwrite) {
            let others = match edited.count() {
                0 => String::new(),
                count => format!(" (and so it is with {})", counted(count, "other file")),
            };
            bail!(
                "{} has changed since it was generated{others}, so nothing was written; rename it to keep it, or use --force to replace it",
                survey.root.join(first).display()
            );
        }
        Ok(Update { writer: self, root: &survey.root, shelf: survey.shelf, outgoing, in_place })
    }
}

impl Update<'_> {
    /// The files that will be deleted. While the update lasts, the record must list these as well
    /// as the new ones, so that a run that is cut short can be repeated.
    pub fn outgoing(&self) -> Vec<(String, String)> {
        let entry = |(name, (hash, author)): &(&String, &(String, Authorship))| {
            // With no hash, an edited file never comes to pass for one of ours.
            (
                name.to_string(),
                if *author == Authorship::Ours { hash.clone() } else { String::new() },
            )
        };
        self.outgoing.iter().map(entry).collect()
    }

    /// Each group is written in its order, and each file appears whole or not at all.
    pub fn write_in_groups<G: Sync>(
        &self,
        groups: &[G],
        files_of: fn(&G) -> Vec<NewFile<'_>>,
        jobs: usize,
    ) -> Result<()> {
        self.clear()?;
        let write = |group: &G| {
            self.missing(&files_of(group)).try_for_each(|file| write_new(self.root, file))
        };
        parallel::map(jobs, groups, write).map(drop)
    }

    /// Writes all the files out of sight first, so that a full disk leaves the old ones as they
    /// were. `when_ready` is called before the first visible change.
    pub fn write_together(
        &self,
        new: &[NewFile],
        when_ready: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let stage = TempFolder::within(self.root)?;
        self.missing(new).try_for_each(|file| write_new(stage.path(), file))?;
        when_ready()?;
        self.clear()?;
        self.missing(new).try_for_each(|file| {
            move_file(&stage.path().join(&file.name), &self.root.join(&file.name))
        })
    }

    fn missing<'f>(&self, new: &'f [NewFile<'f>]) -> impl Iterator<Item = &'f NewFile<'f>> {
        new.iter().filter(|file| !self.in_place.contains(file.name.as_str()))
    }

    fn clear(&self) -> Result<()> {
        let mut shelves = (1..).map(|number| self.root.join(self.shelf).join(number.to_string()));
        let shelf = shelves.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let mut moved = Vec::new();
        for &(name, (_, authorship)) in &self.outgoing {
            let path = self.root.join(name);
            if *authorship == Authorship::Ours {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot replace {}", path.display()))?;
            } else {
                move_file(&path, &shelf.join(name))?;
                moved.push(name.clone());
            }
            // This fails, as it should, on a folder that still holds anything.
            let folders = Path::new(name).ancestors().skip(1).filter(|at| *at != Path::new(""));
            let _ = folders.map(|folder| self.root.join(folder)).try_for_each(fs::remove_dir);
        }
        if !moved.is_empty() {
            let (names, shelf) = (listed_briefly(&moved), shelf.display());
            (self.writer.note)(&format!("what may have been edited is kept in {shelf}: {names}"));
        }
        Ok(())
    }
}

fn write_new(root: &Path, file: &NewFile) -> Result<()> {
    interrupt::check()?;
    let path = root.join(&file.name);
    create(&path, &file.content.bytes()?)?;
    if file.is_executable {
        files::make_executable(&path)?;
    }
    Ok(())
}

fn move_file(from: &Path, to: &Path) -> Result<()> {
    ensure!(to.symlink_metadata().is_err(), "cannot write {}: it exists", to.display());
    fs::create_dir_all(folder_of(to))
        .and_then(|()| fs::rename(from, to))
        .with_context(|| format!("cannot write {}", to.display()))
}
