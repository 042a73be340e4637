//! The inputs that `audit --harden` found. They cannot be generated again, so the problem keeps them
//! in a folder of their own, and each suite includes them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::ingredients;
use super::kind::TestKind;
use super::planned::Made;
use crate::problem::TestFiles;
use crate::problem::manifest::{IngredientKind, Manifest, TestRecord};
use crate::problem::test_folder::{self, HARDENED};
use crate::problem::{Folder, hash, store};
use crate::session::Session;
use crate::text::unix_lines;

/// How their names start among a suite's tests.
const PREFIX: &str = "hardened-";

/// Adds a test to `folder`. If that is one of the problem's own, its input is also kept for later
/// suites.
pub fn add(
    session: &Session,
    folder: &Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let writer = session.writer([]);
    let path = store::add_test(&writer, folder, &format!("{PREFIX}{name}"), input, answer)?;
    let Some(keep_in) = place_to_keep(session, folder) else { return Ok(path) };
    let stem = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
    let name = stem(&path);
    let kept = store::add_test(&writer, &keep_in, name.trim_start_matches(PREFIX), input, None)?;
    let _lock = writer.lock(folder)?;
    Manifest::amend(&writer, folder, |manifest| {
        let ingredient = ingredients::of_input(IngredientKind::Hardened, &stem(&kept), input);
        manifest.ingredients.iter_mut().for_each(|all| all.push(ingredient.clone()));
        // A part of a suite would not get the test again, so there it stays a file of the user's.
        if manifest.options.is_whole_suite() {
            let files = [("in", Some(input)), ("out", answer)].into_iter();
            let entry =
                |(end, bytes): (&str, Option<&[u8]>)| Some((format!("{name}.{end}"), hash(bytes?)));
            manifest
                .files
                .extend(files.filter_map(entry).filter(|(name, _)| folder.join(name).is_file()));
            manifest.tests.insert(
                name,
                TestRecord { origin: TestKind::Hardened.origin().to_owned(), key: None },
            );
        }
    })?;
    Ok(path)
}

/// The problem's folder of hardened tests, if `tests` is another of its own folders.
fn place_to_keep(session: &Session, tests: &Path) -> Option<PathBuf> {
    let home = own_home(session).filter(|home| test_folder::holds(home, tests))?;
    home.path(HARDENED).filter(|place| !test_folder::holds(&Folder::Disk(place.clone()), tests))
}

fn own_home<'a>(session: &Session<'a>) -> Option<&'a Folder> {
    session.problem.folder.as_ref().filter(|_| session.problem.package.is_none())
}

/// The problem's hardened tests, and warnings about those that are no longer valid.
pub(super) fn read(session: &Session) -> Result<(Vec<Made>, Vec<String>)> {
    let (mut tests, mut warnings) = (Vec::new(), Vec::new());
    let Some(home) = own_home(session) else { return Ok((tests, warnings)) };
    let listing = test_folder::list_within(home, HARDENED)?;
    warnings.extend(listing.warnings());
    for files in &listing.tests {
        match made(session, home, files)? {
            Ok(test) => tests.push(test),
            Err(warning) => warnings.push(warning),
        }
    }
    Ok((tests, warnings))
}

fn made(session: &Session, home: &Folder, files: &TestFiles) -> Result<Result<Made, String>> {
    let path = files.input().display().to_string();
    let bytes = unix_lines(home.read_listed(files.input())?.into()).into_owned();
    Ok(match session.validator.clean(&path, bytes)? {
        Ok(input) => Ok(Made {
            name: store::file_name(&format!("{PREFIX}{}", files.name().trim_start_matches(PREFIX))),
            origin: TestKind::Hardened.origin().to_owned(),
            key: None,
            input,
        }),
        Err(error) => Err(format!("left out {path}, which is no longer valid: {error}")),
    })
}

/// A note on hardened tests in `folder` that the problem does not keep.
pub fn note_unkept(session: &Session, folder: &Path) -> Option<String> {
    let keep_in = place_to_keep(session, folder)?;
    let manifest = Manifest::read(folder).ok()?.filter(|it| it.options.is_whole_suite())?;
    let names = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    let mut names = names.filter_map(|name| name.into_string().ok());
    let is_unkept = |name: String| {
        name.starts_with(PREFIX) && name.ends_with(".in") && !manifest.files.contains_key(&name)
    };
    names.any(is_unkept).then(|| {
        format!(
            "only {} has some of the {PREFIX}* tests; move them to {} to make them part of every suite",
            folder.display(),
            keep_in.display()
        )
    })
}
