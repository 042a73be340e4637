//! Whether a folder of tests still is what `generate` wrote, and what it would write now.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::ingredients;
use crate::input::MAX_INPUT_BYTES;
use crate::parallel;
use crate::problem::manifest::{
    self, FileState, Ingredient, IngredientKind as Kind, Manifest, SuiteKind, Summary,
};
use crate::problem::test_folder::{self, Listing};
use crate::problem::{Problem, TestFiles, read_limited};
use crate::process::{Host, Platform, interrupt};
use crate::session::Session;
use crate::text::{counted, listed_briefly};

#[derive(Default)]
pub struct Condition {
    /// Why the tests must not be used.
    pub defects: Vec<Defect>,
    /// Files that differ from their manifest.
    pub edited: BTreeSet<PathBuf>,
    /// Files that differ from it only in their line ends, as after a checkout by Git on Windows.
    pub converted: BTreeSet<PathBuf>,
    /// Inputs in a generated folder whose answers may be from an earlier reference: those that the
    /// manifest does not list, or all if it does not say what gave them.
    pub unvouched: BTreeSet<PathBuf>,
}

pub struct Defect {
    pub kind: DefectKind,
    pub message: String,
    pub fix: String,
}

pub enum DefectKind {
    Incomplete,
    OutOfDate,
}

/// Which answers of a folder its manifest shows to be from the present reference.
#[derive(Clone, Copy, PartialEq)]
enum Vouching {
    /// They are used as they are.
    Needless,
    ForListed,
    ForNone,
}

/// So many files of a manifest are held at a time.
const FILES_AT_ONCE: usize = 4096;

impl Condition {
    /// Looks at each manifest that lies beside the tests which were listed under `root`.
    pub fn of(session: &Session, root: &Path, listing: &Listing) -> Result<Self> {
        let parents = listing.tests.iter().filter_map(|files| files.input().parent());
        let folders: BTreeSet<&Path> = parents.chain(root.is_dir().then_some(root)).collect();
        let mut condition = Self::default();
        for folder in folders {
            match Summary::read_as(folder) {
                Ok(None) => {}
                Ok(Some(manifest)) => {
                    let vouching = condition.compare_ingredients(session, folder, &manifest);
                    let inputs = listing.tests.iter().map(TestFiles::input);
                    let mut unvouched: HashSet<&Path> = inputs
                        .filter(|it| vouching != Vouching::Needless && it.parent() == Some(folder))
                        .collect();
                    let only = root.file_stem().filter(|_| !root.is_dir());
                    let is_wanted = |name: &str| {
                        if vouching == Vouching::ForListed {
                            unvouched.remove(&*folder.join(name));
                        }
                        only.is_none() || Path::new(name).file_stem() == only
                    };
                    condition.compare_files(session, folder, &manifest, is_wanted)?;
                    condition.unvouched.extend(unvouched.into_iter().map(Path::to_owned));
                }
                Err(error) if Manifest::seems_ours(folder) => condition.defects.push(Defect {
                    kind: DefectKind::Incomplete,
                    message: format!("the tests in {} may be incomplete: {error:#}", folder.display()),
                    fix: "restore the manifest, or write the tests again with `caseforge generate --force`".to_owned(),
                }),
                // A file of the user's that only has the name.
                Err(_) => {}
            }
        }
        Ok(condition)
    }

    pub fn ensure_usable(&self) -> Result<()> {
        match self.defects.first() {
            Some(Defect { message, fix, .. }) => bail!("{message}; {fix}"),
            None => Ok(()),
        }
    }

    fn compare_files(
        &mut self,
        session: &Session,
        folder: &Path,
        manifest: &Summary,
        mut is_wanted: impl FnMut(&str) -> bool,
    ) -> Result<()> {
        let state_of = |(name, hash): &(String, String)| {
            interrupt::check()?;
            let path = folder.join(name);
            let bytes = path.is_file().then(|| read_limited(&path, MAX_INPUT_BYTES)).transpose()?;
            session.progress.step();
            Ok(bytes.map(|bytes| FileState::of(&bytes, hash)))
        };
        let (mut batch, mut missing) = (Vec::new(), Vec::new());
        let mut compare = |batch: Vec<(String, String)>| {
            let states = parallel::map(session.progress.jobs, &batch, state_of)?;
            for ((name, _), state) in batch.into_iter().zip(states) {
                match state {
                    None => missing.push(name),
                    Some(FileState::AsWritten) => {}
                    Some(FileState::Converted) => drop(self.converted.insert(folder.join(name))),
                    Some(FileState::Edited) => drop(self.edited.insert(folder.join(name))),
                }
            }
            Ok(())
        };
        session.progress.begin("checking the manifest", None);
        manifest::for_each_file(folder, |name, hash| {
            batch.extend(is_wanted(&name).then_some((name, hash)));
            if batch.len() < FILES_AT_ONCE { Ok(()) } else { compare(std::mem::take(&mut batch)) }
        })?;
        compare(batch)?;
        if !missing.is_empty() {
            // Only the manifest tells that these tests were generated, and so may be invalid.
            let other_way = match session.problem.doubts().is_empty() {
                true => "; or, to keep the folder by hand from now on, delete its manifest",
                false => "",
            };
            self.defects.push(Defect {
                kind: DefectKind::Incomplete,
                message: format!(
                    "the tests in {} are incomplete, with {} of the manifest missing: {}",
                    folder.display(),
                    counted(missing.len(), "file"),
                    listed_briefly(&missing)
                ),
                fix: advice(folder, manifest) + other_way,
            });
        }
        Ok(())
    }

    fn compare_ingredients(
        &mut self,
        session: &Session,
        folder: &Path,
        manifest: &Summary,
    ) -> Vouching {
        let problem = session.problem;
        // Tests that were made for another problem are used as they are.
        let holds_it = problem.folder.as_ref().is_some_and(|home| test_folder::holds(home, folder));
        let is_own = holds_it || manifest.problem == problem.name;
        let has_settings = problem.folder.is_some() && problem.package.is_none();
        let now = ingredients::of(problem);
        let changes = match (&manifest.ingredients, &now) {
            (Some(then), Some(now)) => {
                let counts = |it: &&Ingredient| {
                    let has_bearing = match it.kind {
                        Kind::Reference | Kind::Interactor => manifest.files.has_answers,
                        Kind::PlannedTest | Kind::Sample | Kind::Hardened => {
                            manifest.options.kind == SuiteKind::All
                        }
                        Kind::Subtask => manifest.options.kind != SuiteKind::Random,
                        Kind::Format | Kind::Generator | Kind::Validator | Kind::Setting => true,
                    };
                    has_bearing && (it.from_command_line || is_own && has_settings)
                };
                let [then, now] = [then, now].map(|all| Vec::from_iter(all.iter().filter(counts)));
                ingredients::changes(&then, &now)
            }
            _ if !is_own => Vec::new(),
            _ => changed_plan(problem, folder),
        };
        let is_known = manifest.ingredients.is_some() && now.is_some();
        if is_own && !is_known && changes.is_empty() {
            session.progress.note(&format!(
                "cannot tell whether the tests in {} are up to date; to be sure, {}",
                folder.display(),
                advice(folder, manifest)
            ));
        }
        // A reference from the command line may be a brute force, which would take long to ask.
        let is_replaced = |it: &Ingredient| it.kind == Kind::Reference && it.from_command_line;
        let vouching = match is_known {
            _ if !is_own || now.iter().flatten().any(is_replaced) => Vouching::Needless,
            true => Vouching::ForListed,
            false => Vouching::ForNone,
        };
        if !changes.is_empty() {
            self.defects.push(Defect {
                kind: DefectKind::OutOfDate,
                message: format!(
                    "the tests in {} are out of date: {}",
                    folder.display(),
                    listed_briefly(&changes)
                ),
                fix: advice(folder, manifest),
            });
        }
        vouching
    }
}

/// What a manifest with no ingredients still shows, as it has each planned test's entry.
fn changed_plan(problem: &Problem, folder: &Path) -> Vec<String> {
    let read = (!problem.plan.is_empty()).then(|| Manifest::read(folder));
    let Some(Ok(Some(manifest))) = read else { return Vec::new() };
    let entries = problem.plan.iter().filter_map(|entry| {
        let change = match entry.names.iter().find_map(|name| manifest.tests.get(name)) {
            Some(record) if record.origin != entry.origin => "has changed",
            None if manifest.options.is_whole_suite() => "is new",
            _ => return None,
        };
        Some(format!("the planned test `{}` {change}", entry.name()))
    });
    entries.collect()
}

/// The command that wrote the folder, as far as its manifest knows.
fn advice(folder: &Path, manifest: &Summary) -> String {
    let options = &manifest.options;
    let out = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut words = vec!["--out".to_owned(), out.display().to_string()];
    let mut add = |flag: &str, value: String| words.extend([flag.to_owned(), value]);
    if options.seed != 0 {
        add("--seed", options.seed.to_string());
    }
    options.count.inspect(|count| add("--count", count.to_string()));
    match options.kind {
        SuiteKind::All => {}
        SuiteKind::Edge => add("--kind", "edge".to_owned()),
        SuiteKind::Random => add("--kind", "random".to_owned()),
    }
    options.set.iter().for_each(|setting| add("--set", setting.clone()));
    let has_more = manifest.ingredients.iter().flatten().any(|it| it.from_command_line);
    format!(
        "run `caseforge generate {}`{}",
        Host::quote_all(&words),
        if has_more { " with the other options that made them" } else { "" }
    )
}
