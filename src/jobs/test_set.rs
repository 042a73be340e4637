//! The tests that a job works on: a folder's, or the default suite made on the fly.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::suite::condition::Condition;
use super::suite::{self, SuiteOptions};
use crate::problem::manifest::Manifest;
use crate::problem::store::Test;
use crate::problem::test_folder::{self, Listing};
use crate::problem::writer::FolderLock;
use crate::problem::{Answers, Folder, Problem};
use crate::process::{Host, Platform, interrupt};
use crate::session::Session;
use crate::session::stored::samples;
use crate::session::stored::{self, InvalidTest};
use crate::text::{counted, listed_briefly};

pub struct TestSet {
    /// Each is valid and clean.
    pub tests: Vec<Test>,
    /// Where they are from, in words.
    pub source: String,
    /// What was passed over, or could not be made.
    pub notes: Vec<String>,
    /// Where each test is from, by its name, as far as is known.
    pub origins: BTreeMap<String, String>,
    pub invalid: Vec<InvalidTest>,
    /// Empty for the default suite.
    pub listing: Listing,
    pub condition: Condition,
}

impl TestSet {
    pub fn of(tests: Vec<Test>, source: &str) -> Self {
        Self {
            tests,
            source: source.to_owned(),
            notes: Vec::new(),
            origins: BTreeMap::new(),
            invalid: Vec::new(),
            listing: Listing::default(),
            condition: Condition::default(),
        }
    }

    /// Only a listing needs these, and the manifest of a large folder takes much memory.
    pub fn read_origins(&mut self, folder: &Path) {
        let manifest = Manifest::read(folder).ok().flatten();
        let records = manifest.into_iter().flat_map(|manifest| manifest.tests);
        self.origins = records.map(|(name, record)| (name, record.origin)).collect();
    }
}

/// The problem's own `tests/`, if it has one.
pub fn own_folder(problem: &Problem) -> Option<PathBuf> {
    if problem.package.is_some() {
        return stand_in_for_suite(problem);
    }
    // A link that leads nowhere is a folder that cannot be read, not the lack of one.
    let is_there = |folder: &PathBuf| folder.is_dir() || folder.is_symlink();
    problem.tests_folder.clone().filter(is_there).or_else(|| stand_in_for_suite(problem))
}

/// The stored tests that serve where no default suite can be made, or a package has its own.
pub fn stand_in_for_suite(problem: &Problem) -> Option<PathBuf> {
    if let Some(package) = &problem.package {
        return problem.tests_folder.clone().filter(|_| !package.needs_a_suite);
    }
    let samples = problem.home.as_ref().and_then(|home| home.path("samples"));
    let mut folders = problem.tests_folder.clone().into_iter().chain(samples);
    let has_suite = problem.makes_tests();
    folders.find(|folder| !has_suite && folder.is_dir())
}

/// The tests of `folder` as they are, or without one the default suite.
pub fn load(session: &Session, folder: Option<&Path>, seed: u64) -> Result<TestSet> {
    let Some(folder) = folder else {
        let problem = session.problem;
        ensure!(
            problem.makes_tests(),
            "there are no tests, and no format to generate them from; name a folder with --tests, or a format with --format"
        );
        let suite = suite::build(session, &SuiteOptions::usual(seed), &Default::default())?;
        let origins = suite
            .tests
            .iter()
            .map(|it| (it.test.name().to_owned(), it.record.origin.clone()))
            .collect();
        let tests = suite.tests.into_iter().map(|hashed| hashed.test).collect();
        return Ok(TestSet {
            notes: suite.warnings,
            origins,
            ..TestSet::of(tests, &format!("generated with seed {seed}"))
        });
    };
    let ((listing, condition), (mut tests, invalid), _lock) = if session
        .problem
        .is_package_of(folder)
    {
        let own = stored::read_own(session, |_| true)?;
        ensure!(own.0.len() + own.1.len() > 0, "the package has no tests; name some with --tests");
        (Default::default(), own, None)
    } else {
        let lock = FolderLock::for_reading(folder, &|note| session.progress.note(note))?;
        let (listing, condition) = list(session, folder)?;
        // Pairing the files of a large folder took nearly as much as its tests will.
        Host::release_memory();
        let read = stored::read(session, &Folder::Disk(PathBuf::new()), &listing)?;
        ((listing, condition), read, Some(lock))
    };
    if let Some(subtask) = session.problem.focus() {
        let members = crate::session::stored::score::members(session, &tests)?.concat();
        tests = members.into_iter().map(|at| tests[at].clone()).collect();
        ensure!(
            !tests.is_empty() || !invalid.is_empty(),
            "no test in {} is in the subtask {}",
            folder.display(),
            subtask.name
        );
    }
    let source = format!("from {}", folder.display());
    Ok(TestSet {
        tests,
        source,
        notes: listing.notes(),
        origins: BTreeMap::new(),
        invalid,
        listing,
        condition,
    })
}

fn list(session: &Session, folder: &Path) -> Result<(Listing, Condition)> {
    let mut listing = test_folder::list(folder).or_else(|error| {
        // That a manifest's tests are all gone says more than that there are none.
        Condition::of(session, folder, &Listing::default())?.ensure_usable()?;
        Err(error)
    })?;
    let mut condition = Condition::of(session, folder, &listing)?;
    listing.converted = std::mem::take(&mut condition.converted);
    if !listing.converted.is_empty() {
        session.progress.note(&format!(
            "the tests in {} were written with LF line ends and now have CRLF, so they are read as written; to keep Git from converting them, put `* -text` in .gitattributes",
            folder.display()
        ));
    }
    Ok((listing, condition))
}

/// Refuses an answer that the reference disagrees with, of those that no manifest vouches for.
fn confirm_answers(session: &Session, set: &TestSet) -> Result<()> {
    let Condition { edited, unvouched, .. } = &set.condition;
    if !edited.is_empty() {
        let names: Vec<String> = edited.iter().map(|path| path.display().to_string()).collect();
        session.progress.note(&format!("edited since generated: {}", listed_briefly(&names)));
    }
    let is_suspect = |test: &&Test| {
        let paths =
            test.files().into_iter().flat_map(|files| Some([files.input(), files.answer()?]));
        paths.flatten().any(|path| edited.contains(path) || unvouched.contains(path))
    };
    let suspects: Vec<&Test> = set.tests.iter().filter(is_suspect).collect();
    let problem = session.problem;
    let can_tell = problem.answers == Answers::One || problem.has_checker();
    if suspects.is_empty() || !session.has_answers() || !can_tell {
        return Ok(());
    }
    let objections = session.progress.map("checking answers", &suspects, |test| {
        // A reference that cannot run here, or fails, says nothing against a stored answer.
        let objection = stored::recompute(session, test).ok().and_then(|fresh| fresh.objection);
        interrupt::check()?;
        Ok(objection.map(|ruling| stored::describe_objection(test, &ruling)))
    })?;
    match objections.into_iter().flatten().next() {
        Some(objection) => bail!(
            "{objection}; nothing was judged or exported. If the reference is right, run `caseforge solve --write` on the tests"
        ),
        None => Ok(()),
    }
}

/// Like [`load`], but the tests must be whole, up to date and valid.
pub fn load_valid(session: &Session, folder: Option<&Path>, seed: u64) -> Result<TestSet> {
    let mut set = load(session, folder, seed)?;
    set.condition.ensure_usable()?;
    // Only a review needs what lies beside the tests.
    set.listing = Listing::default();
    set.notes.extend(session.validator.unchecked_promise().filter(|_| !session.compares_answers()));
    set.notes.iter().for_each(|note| session.progress.note(note));
    if let Some(InvalidTest { error, .. }) = set.invalid.drain(..).next() {
        return Err(error.note("nothing is judged or exported while a test is invalid").into());
    }
    confirm_answers(session, &set)?;
    Ok(set)
}

/// Like [`load_valid`], and each test gets an answer.
pub fn load_for_judging(session: &Session, folder: Option<&Path>, seed: u64) -> Result<TestSet> {
    ensure!(
        folder.is_some() || session.can_judge_new_inputs(),
        "there is no reference to answer generated tests; name a right solution with --reference, stored tests with --tests, or look only for crashes and broken limits with --no-reference"
    );
    let mut set = load_valid(session, folder, seed)?;
    let mut unanswered: Vec<&mut Test> =
        set.tests.iter_mut().filter(|test| test.answer.is_none()).collect();
    if !unanswered.is_empty() {
        samples::ensure_checker_can_decide(session)?;
    }
    let answers = session.progress.map("computing answers", &unanswered, |test| {
        let answer = session.reference.answer(&test.input.bytes()?);
        session.stash.keep(answer.with_context(|| format!("{} has no answer file", test.origin()))?)
    })?;
    if !answers.is_empty() && session.has_answers() {
        set.source +=
            &format!(", with {} computed by the reference", counted(answers.len(), "answer"));
    }
    unanswered.iter_mut().zip(answers).for_each(|(test, answer)| test.answer = Some(answer));
    Ok(set)
}
