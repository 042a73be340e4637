//! Tests, and the ways in which they are written to a folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::content::{Content, hash, read_limited};
use super::manifest::{self, Ingredient, Manifest, TestRecord};
use super::test_files::TestFiles;
use super::test_folder;
use super::writer::{Authorship, NewFile, Overwrite, Refusal, Survey, Writer, create};
use crate::input::MAX_INPUT_BYTES;
use crate::process::files::folder_of;
use crate::text::{counted, listed_briefly};

/// A file with one of these extensions is read as part of the test that has its stem.
const TEST_EXTENSIONS: [&str; 3] = ["in", "out", "ans"];
/// Where `--force` moves edited tests. It is hidden, so that no tool reads them as tests.
const SHELF: &str = ".caseforge-replaced";

#[derive(Debug, Clone)]
pub struct Test {
    pub identity: Identity,
    pub input: Content,
    pub answer: Option<Content>,
    /// The input's length in bytes.
    pub size: usize,
}

#[derive(Debug, Clone)]
pub enum Identity {
    /// The name of a test that has no files.
    Made(Arc<String>),
    Stored(TestFiles),
}

impl Test {
    pub fn name(&self) -> &str {
        match &self.identity {
            Identity::Made(name) => name,
            Identity::Stored(files) => files.name(),
        }
    }

    pub fn rename(&mut self, name: String) {
        self.identity = match &self.identity {
            Identity::Made(_) => Identity::Made(name.into()),
            Identity::Stored(files) => Identity::Stored(files.renamed(&name)),
        };
    }

    /// Where it was read from, unless it was generated.
    pub fn files(&self) -> Option<&TestFiles> {
        match &self.identity {
            Identity::Made(_) => None,
            Identity::Stored(files) => Some(files),
        }
    }

    /// The input, and the answer that a test must have to be judged on.
    pub fn bytes(&self) -> Result<[Cow<'_, [u8]>; 2]> {
        let answer =
            self.answer.as_ref().with_context(|| format!("test {} has no answer", self.name()))?;
        Ok([self.input.bytes()?, answer.bytes()?])
    }

    pub fn has_input_of(&self, other: &Self) -> bool {
        let inputs = || self.input.bytes().ok().zip(other.input.bytes().ok());
        self.size == other.size && inputs().is_some_and(|(own, other)| own == other)
    }

    /// How messages name its input.
    pub fn origin(&self) -> String {
        match self.files() {
            Some(files) => files.input().display().to_string(),
            None => format!("test {}", self.name()),
        }
    }
}

/// A test with the hashes of its input and its answer.
pub struct Hashed {
    pub test: Test,
    pub input_hash: String,
    pub answer_hash: Option<String>,
    pub record: TestRecord,
}

impl Hashed {
    fn new_files<'a>(&'a self) -> Vec<NewFile<'a>> {
        let (name, Test { input, answer, .. }) = (self.test.name(), &self.test);
        let answer = answer.as_ref().zip(self.answer_hash.as_ref()).map(|file| ("out", file));
        let files = answer.into_iter().chain([("in", (input, &self.input_hash))]);
        let new_file = |(extension, (content, hash)): (_, (_, &'a String))| NewFile {
            name: format!("{name}.{extension}"),
            content,
            hash: hash.into(),
            is_executable: false,
        };
        files.map(new_file).collect()
    }

    /// A file of the user's that this test would replace, or be wrongly paired with.
    fn obstacle(&self, survey: &Survey) -> Option<String> {
        let name = |extension: &str| format!("{}.{extension}", self.test.name());
        let stored = |extension: &str| survey.found.get(&name(extension));
        let has_same_input = stored("in").is_some_and(|(hash, _)| *hash == self.input_hash);
        let is_obstacle = |extension: &&str| match (*extension, stored(extension)) {
            (_, None | Some((_, Authorship::Ours | Authorship::Edited))) => false,
            ("out", Some((hash, _))) if self.answer_hash.is_some() => {
                self.answer_hash.as_ref() != Some(hash)
            }
            _ => !has_same_input,
        };
        TEST_EXTENSIONS.into_iter().find(is_obstacle).map(name)
    }
}

/// Writes a suite and its manifest, and gives notes for the user. A test that the folder already
/// has under a name of the user's is taken out of `suite`.
pub fn write_suite(
    writer: &Writer,
    folder: &Path,
    suite: &mut Vec<Hashed>,
    manifest: Manifest,
    overwrite: Overwrite,
    jobs: usize,
) -> Result<Vec<String>> {
    let _lock = writer.lock(folder)?;
    let old = Manifest::read_to_replace(folder, overwrite)?;
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let is_of_a_test = |name: &String| {
        name.rsplit_once('.').is_some_and(|(_, extension)| TEST_EXTENSIONS.contains(&extension))
    };
    let record = old.iter().flat_map(Manifest::record).collect();
    let survey = Survey::of(folder, SHELF, &record, names.filter(is_of_a_test), jobs)?;

    let mut notes = make_way(folder, suite, &survey, overwrite)?;
    let wanted: BTreeSet<&str> = suite.iter().map(|hashed| hashed.test.name()).collect();
    let users_inputs: Vec<&String> = (survey.found.iter())
        .filter(|(name, _)| name.strip_suffix(".in").is_some_and(|stem| !wanted.contains(stem)))
        .filter_map(|(_, (hash, author))| (*author == Authorship::Foreign).then_some(hash))
        .collect();
    if !users_inputs.is_empty() {
        let inputs = counted(users_inputs.len(), "other input");
        notes.push(format!("kept {inputs} that `generate` did not write"));
    }
    let users_inputs = BTreeSet::from_iter(users_inputs);
    suite.retain(|test| !users_inputs.contains(&test.input_hash));
    if let Some(old) = old.filter(|old| old.generator_version != manifest.generator_version) {
        notes.push(format!(
            "the tests that were here came from version {} of the generator and these from version {}, so the same seed may now give other tests",
            old.generator_version, manifest.generator_version
        ));
    }

    let new: Vec<NewFile> = suite.iter().flat_map(Hashed::new_files).collect();
    let update = writer.plan(&survey, &new, overwrite)?;
    let files = BTreeMap::from_iter(new.iter().map(|file| (&file.name, &file.hash)));
    let tests =
        BTreeMap::from_iter(suite.iter().map(|hashed| (hashed.test.name(), &hashed.record)));
    update.apply(manifest::FILE_NAME, &manifest.with_lists(tests, files), jobs)?;
    Ok(notes)
}

/// Where a file of the user's has the name of a test, `--force` makes the test give way.
fn make_way(
    folder: &Path,
    suite: &mut [Hashed],
    survey: &Survey,
    overwrite: Overwrite,
) -> Result<Vec<String>> {
    let mut obstacles = Vec::new();
    for hashed in suite {
        let Some(obstacle) = hashed.obstacle(survey) else { continue };
        let name = hashed.test.name().to_owned();
        let stored = survey.found.get(&format!("{name}.in"));
        if stored.is_some_and(|(hash, _)| *hash == hashed.input_hash) {
            hashed.answer_hash = None;
        }
        for number in 2.. {
            if hashed.obstacle(survey).is_none() {
                break;
            }
            hashed.test.rename(format!("{name}-{number}"));
        }
        obstacles.push(folder.join(obstacle).display().to_string());
    }
    let names = listed_briefly(&obstacles);
    match (obstacles.first(), overwrite) {
        (None, _) => Ok(Vec::new()),
        (Some(first), Overwrite::Unchanged) => bail!(
            "{first} was not written by `generate`, so nothing was written; move or delete what is in the way ({names}), or use --force to write the tests around it"
        ),
        (Some(_), Overwrite::Edited) => Ok(vec![format!(
            "left {names}, which `generate` did not write; a new test of the same name has another, and the same input keeps your answer"
        )]),
    }
}

/// Adds one test under a name that is free, unless the folder has that very test under the name
/// already. No manifest lists it, so `generate` leaves it alone. Gives the input's path.
pub fn add_test(
    writer: &Writer,
    folder: &Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let _lock = writer.lock(folder)?;
    let name = file_name(name);
    for number in 1.. {
        let stem = if number == 1 { name.clone() } else { format!("{name}-{number}") };
        let paths = TEST_EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}")));
        let files = test_folder::list_files(&[&paths[0]])?.tests.remove(0);
        let is_free = |path: &Path| path.symlink_metadata().is_err();
        if paths.iter().map(PathBuf::as_path).chain([files.place_for_answer()]).all(is_free) {
            answer.map(|answer| create(files.place_for_answer(), answer)).transpose()?;
            create(files.input(), input)?;
        } else if !holds(files.input(), input)
            || answer.is_some_and(|answer| !holds(files.place_for_answer(), answer))
        {
            continue;
        }
        return Ok(files.input().to_owned());
    }
    unreachable!("some number is free")
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && read_limited(path, MAX_INPUT_BYTES).is_ok_and(|stored| stored == bytes)
}

/// What came of storing an answer.
pub enum Stored {
    Created,
    Unchanged,
    /// With what the file held before.
    Changed(Vec<u8>),
    Refused(Refusal),
}

/// Stores each answer in its place. If `generate` wrote the input, its manifest is told.
/// `ingredients` are the problem's, which include what gave the answers.
pub fn write_answers(
    writer: &Writer,
    answers: &[(&TestFiles, &[u8])],
    ingredients: Option<&[Ingredient]>,
) -> Result<Vec<Stored>> {
    let mut outcomes: Vec<Stored> = answers.iter().map(|_| Stored::Unchanged).collect();
    let place = |at: usize| answers[at].0.place_for_answer();
    // Links go last: by then the file that one leads to may have its new answer.
    let mut order: Vec<usize> = (0..answers.len()).collect();
    order.sort_by_cached_key(|&at| (place(at).is_symlink(), folder_of(place(at))));
    for group in order.chunk_by(|&a, &b| folder_of(place(a)) == folder_of(place(b))) {
        let folder = folder_of(place(group[0]));
        let _lock = writer.lock(folder)?;
        for &at in group {
            outcomes[at] = write_answer(writer, place(at), answers[at].1)?;
        }
        Manifest::amend(writer, folder, |manifest| {
            let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
            let mut answered = BTreeSet::new();
            for &at in group.iter().filter(|&&at| !matches!(outcomes[at], Stored::Refused(_))) {
                let (input, answer) = (name(answers[at].0.input()), hash(answers[at].1));
                let is_listed = manifest.files.contains_key(&name(place(at)));
                let is_users = !is_listed && matches!(outcomes[at], Stored::Unchanged);
                if manifest.files.contains_key(&input) && !is_users {
                    let old = manifest.files.insert(name(place(at)), answer.clone());
                    // The next `generate` must not take these for its own reference's answers.
                    manifest.reference.take_if(|_| old != Some(answer));
                }
                answered.insert(input);
            }
            let mut inputs = manifest.files.keys().filter(|name| name.ends_with(".in"));
            if let (Some(then), Some(now)) = (&mut manifest.ingredients, ingredients)
                && inputs.all(|input| answered.contains(input))
            {
                then.retain(|it| !it.kind.gives_answers());
                then.extend(now.iter().filter(|it| it.kind.gives_answers()).cloned());
            }
        })?;
    }
    Ok(outcomes)
}

fn write_answer(writer: &Writer, path: &Path, answer: &[u8]) -> Result<Stored> {
    if path.symlink_metadata().is_err() {
        return create(path, answer).map(|()| Stored::Created);
    } else if holds(path, answer) {
        return Ok(Stored::Unchanged);
    } else if path.is_symlink() {
        // It may lead to another test's answer, or to any file at all.
        let why = "is a link to a file that holds something else";
        return Ok(Stored::Refused(Refusal { path: path.to_owned(), why }));
    }
    if let Err(refusal) = writer.permit(path) {
        return Ok(Stored::Refused(refusal));
    }
    let old = read_limited(path, MAX_INPUT_BYTES)?;
    match writer.rewrite(path, answer) {
        Ok(()) => Ok(Stored::Changed(old)),
        Err(error) => error.downcast().map(Stored::Refused),
    }
}

/// A name that every file system and judge accepts.
pub fn file_name(name: &str) -> String {
    let safe =
        name.chars().take(80).map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
    safe.collect()
}
