//! Replacing a set of files that we wrote earlier, such as a suite or a package, in a folder that
//! may hold the user's files too.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use super::rules::{Writer, create, record_bytes};
use super::transaction::{Step, Transaction, stay_within};
use crate::input::MAX_INPUT_BYTES;
use crate::parallel;
use crate::problem::content::{Content, hash, hash_with_unix_lines, read_limited};
use crate::process::{Host, Platform, interrupt};
use crate::text::{counted, listed_briefly};

/// Up to this length, writing a file is as quick as moving it, so it need not be staged.
const SMALL_FILE_BYTES: usize = 16 << 10;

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
    pub hash: Cow<'a, str>,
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
            let own = bytes.as_deref().map_or(String::new(), hash);
            let is_listed = |hash: String| record.contains(&(name.clone(), hash));
            let is_as_written = |bytes: Vec<u8>| {
                is_listed(own.clone()) || hash_with_unix_lines(&bytes).is_some_and(is_listed)
            };
            // We write no links, so a link is an edit, whatever it leads to.
            let authorship = if entry.is_file() && bytes.is_some_and(is_as_written) {
                Authorship::Ours
            } else if listed.contains(name) {
                Authorship::Edited
            } else {
                Authorship::Foreign
            };
            Ok(Some((name.clone(), (own, authorship))))
        };
        let found = parallel::map(jobs, &Vec::from_iter(names), look)?;
        Ok(Self { root: root.to_owned(), shelf, found: found.into_iter().flatten().collect() })
    }
}

/// An update that breaks no rule. Nothing has been changed yet.
pub struct Update<'a> {
    writer: &'a Writer<'a>,
    root: &'a Path,
    shelf: &'static str,
    outgoing: Vec<(&'a String, Authorship)>,
    /// The new files, apart from those that are as they should be already.
    incoming: Vec<&'a NewFile<'a>>,
}

impl Writer<'_> {
    /// Works out how the folder comes to hold `new` in the place of all that the record listed.
    pub fn plan<'a>(
        &'a self,
        survey: &'a Survey,
        new: &'a [NewFile<'a>],
        overwrite: Overwrite,
    ) -> Result<Update<'a>> {
        let wanted: BTreeMap<&String, &str> =
            new.iter().map(|file| (&file.name, &*file.hash)).collect();
        let (mut outgoing, mut in_place) = (Vec::new(), BTreeSet::new());
        for (name, (hash, authorship)) in &survey.found {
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
                    outgoing.push((name, *authorship));
                }
            }
        }
        let mut edited = outgoing.iter().filter(|(_, author)| *author == Authorship::Edited);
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
        let incoming = new.iter().filter(|file| !in_place.contains(file.name.as_str())).collect();
        Ok(Update { writer: self, root: &survey.root, shelf: survey.shelf, outgoing, incoming })
    }
}

impl Update<'_> {
    /// Replaces the files and their record, all or nothing.
    pub fn apply(&self, record_name: &str, record: &impl Serialize, jobs: usize) -> Result<()> {
        let old_record = self.root.join(record_name);
        self.writer.permit_record(&old_record)?;
        let transaction = Transaction::begin(self.root)?;
        // A new folder holds only our hidden files, which saves a look at each of many places.
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let is_new = (self.root.read_dir())
            .is_ok_and(|mut all| all.all(|it| it.is_ok_and(|it| is_hidden(&it.file_name()))));
        let is_free = |name: &str| {
            (is_new && !is_hidden(name.as_ref()))
                || self.root.join(name).symlink_metadata().is_err()
        };
        // A file that is written in its place is taken back by its hash alone, so its place must
        // be free: a file of the user's could have that hash too.
        let is_direct = |file: &&NewFile| {
            Ok(!file.is_executable
                && matches!(file.content, Content::Memory(it) if it.len() <= SMALL_FILE_BYTES)
                && is_free(&file.name))
        };
        let (mut direct, mut staged): (Vec<&NewFile>, Vec<&NewFile>) = Default::default();
        let choices = parallel::map(jobs, &self.incoming, is_direct)?;
        for (file, is_direct) in self.incoming.iter().zip(choices) {
            if is_direct { &mut direct } else { &mut staged }.push(file);
        }
        let stage_all = || {
            parallel::map(jobs, &staged, |file| stage(&transaction, file))?;
            let record = record_bytes(record)?;
            create(&transaction.staged(record_name), &record).map(|()| hash(&record))
        };
        let left_as_it_was = || format!("{} was left as it was", self.root.display());
        let record_hash = stage_all().with_context(left_as_it_was)?;

        // The record goes first, so that even a copy taken half-way shows what it lacks.
        let mut steps = Vec::with_capacity(2 + self.outgoing.len() + self.incoming.len());
        if let Ok(old) = old_record.metadata() {
            let new = std::fs::File::open(transaction.staged(record_name))?;
            // Only root can give a file away.
            let _ = Host::copy_ownership(&old, &new);
            steps.push(Step::discard(record_name));
        }
        steps.push(Step::Install { name: record_name.into(), hash: record_hash.into() });
        let mut shelves = (1..).map(|number| format!("{}/{number}", self.shelf));
        let (shelf, mut shelved) = (shelves.find(|it| is_free(it)).unwrap_or_default(), Vec::new());
        for &(name, authorship) in &self.outgoing {
            if authorship == Authorship::Ours {
                steps.push(Step::discard(name));
            } else {
                stay_within(self.root, &shelf)?;
                steps.push(Step::aside(name, &shelf));
                shelved.push(name.clone());
            }
        }
        for NewFile { name, hash, .. } in &staged {
            steps.push(Step::Install { name: name.into(), hash: Cow::Borrowed(hash) });
        }
        for NewFile { name, hash, .. } in &direct {
            steps.push(Step::Create { name: name.into(), hash: Cow::Borrowed(hash) });
        }
        let write = |file: &&NewFile| create(&self.root.join(&file.name), &file.content.bytes()?);
        let create_direct = || parallel::map(jobs, &direct, write).map(drop);
        transaction.commit(&steps, || create_direct().with_context(left_as_it_was))?;
        if !shelved.is_empty() {
            let (names, shelf) = (listed_briefly(&shelved), self.root.join(shelf));
            let shelf = shelf.display();
            (self.writer.note)(&format!("what may have been edited is kept in {shelf}: {names}"));
        }
        Ok(())
    }
}

fn stage(transaction: &Transaction, file: &NewFile) -> Result<()> {
    interrupt::check()?;
    let path = transaction.staged(&file.name);
    create(&path, &file.content.bytes()?)?;
    if file.is_executable {
        Host::make_executable(&path)?;
    }
    Ok(())
}
