//! Reads stored tests. Samples and folders of tests all come through here.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::diagnostic::Diagnostic;
use crate::judge::{Compare, CompareMode, Ruling, Verdict};
use crate::problem::package::{OwnTest, TestSource};
use crate::problem::store::{Identity, Test};
use crate::problem::test_folder::Listing;
use crate::problem::{Content, Folder, TestFiles};
use crate::session::Session;
use crate::text;

const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

pub struct InvalidTest {
    pub path: PathBuf,
    pub error: Diagnostic,
}

/// The listed tests that are valid, with clean inputs and the answers of their files, and the
/// rest. `home` is the folder that they were listed in.
pub fn read(
    session: &Session,
    home: &Folder,
    listing: &Listing,
) -> Result<(Vec<Test>, Vec<InvalidTest>)> {
    let read_file = |path: &Path| {
        let bytes = read_file(session, home, path)?;
        Ok(match listing.converted.contains(path) {
            true => text::unix_lines(Cow::Owned(bytes)).into_owned(),
            false => bytes,
        })
    };
    let read_test = |files: &TestFiles| {
        let origin = files.input().display().to_string();
        let input = session.validator.clean(&origin, read_file(files.input())?)?;
        completed(session, read_file, files.name(), Some(files), input)
    };
    session.progress.map("reading tests", &listing.tests, read_test).map(sorted_out)
}

/// The same for those of a package's own tests that are wanted. Each must suit its own group.
pub fn read_own(
    session: &Session,
    is_wanted: impl Fn(&OwnTest) -> bool,
) -> Result<(Vec<Test>, Vec<InvalidTest>)> {
    let home = Folder::Disk(PathBuf::new());
    let own = session.problem.package.iter().flat_map(|package| &package.tests);
    let wanted: Vec<&OwnTest> = own.filter(|test| is_wanted(test)).collect();
    if wanted.is_empty() {
        return Ok(Default::default());
    }
    let read_test = |OwnTest { name, source, validator_arguments, .. }: &&OwnTest| {
        let (files, bytes) = match source {
            TestSource::Files(files) => (Some(files), read_file(session, &home, files.input())?),
            TestSource::Generator(role) => {
                (None, session.generators.run_once(role).with_context(|| format!("test {name}"))?)
            }
            TestSource::Written(role, file) => {
                let input = session.generators.written_by(role, file);
                (None, input.with_context(|| format!("test {name}"))?)
            }
            TestSource::Text(text) => (None, text.clone().into_bytes()),
        };
        let origin = files.map_or(format!("test {name}"), |it| it.input().display().to_string());
        let input = session.validator.clean_by(&[validator_arguments], &origin, bytes)?;
        completed(session, |path| read_file(session, &home, path), name, files, input)
    };
    session.progress.map("reading tests", &wanted, read_test).map(sorted_out)
}

fn read_file(session: &Session, home: &Folder, path: &Path) -> Result<Vec<u8>> {
    let bytes = home.read_listed(path)?;
    let path = path.display();
    ensure!(!bytes.starts_with(LFS_POINTER), "{path} is only a pointer; run `git lfs pull`");
    Ok(with_judges_lines(session, bytes))
}

/// A file of a package for Windows, as the same package for Linux has it.
pub fn with_judges_lines(session: &Session, bytes: Vec<u8>) -> Vec<u8> {
    match session.problem.package.as_ref().is_some_and(|it| it.may_have_windows_lines) {
        true => text::unix_lines(Cow::Owned(bytes)).into_owned(),
        false => bytes,
    }
}

/// Adds its answer to an input that is valid.
fn completed(
    session: &Session,
    read_file: impl Fn(&Path) -> Result<Vec<u8>>,
    name: &str,
    files: Option<&TestFiles>,
    input: Result<Vec<u8>, Diagnostic>,
) -> Result<Result<Test, Box<InvalidTest>>> {
    let input = match input {
        Ok(input) => input,
        Err(error) => {
            let path = files.map_or(name.into(), |files| files.input().to_owned());
            return Ok(Err(InvalidTest { path, error }.into()));
        }
    };
    let answer = files.and_then(|files| files.answer());
    let answer = answer.map(read_file).transpose()?;
    let answer = answer.map(|bytes| tidy_answer(bytes, session.problem.compare));
    Ok(Ok(Test {
        identity: files
            .cloned()
            .map_or_else(|| Identity::Made(name.to_owned().into()), Identity::Stored),
        size: input.len(),
        input: session.stash.keep_stored(input)?,
        answer: answer.map(|answer| session.stash.keep_stored(answer)).transpose()?,
    }))
}

fn sorted_out(tests: Vec<Result<Test, Box<InvalidTest>>>) -> (Vec<Test>, Vec<InvalidTest>) {
    let mut invalid = Vec::new();
    // Collecting uses the same memory again.
    let valid =
        tests.into_iter().filter_map(|test| test.map_err(|it| invalid.push(*it)).ok()).collect();
    (valid, invalid)
}

/// An answer file as it was before an editor or a shell saved it.
fn tidy_answer(bytes: Vec<u8>, compare: Compare) -> Vec<u8> {
    let decoded = if text::marked_encoding(&bytes).is_some() {
        text::decode(&bytes).into_owned()
    } else {
        bytes
    };
    // 0xA0 ends a no-break space.
    if compare.mode == CompareMode::Exact || memchr::memchr2(b'\r', 0xA0, &decoded).is_none() {
        return decoded;
    }
    let lines = text::unix_lines(Cow::Owned(decoded)).into_owned();
    match memchr::memmem::find(&lines, "\u{a0}".as_bytes())
        .and_then(|_| std::str::from_utf8(&lines).ok())
    {
        Some(pasted) => pasted.replace('\u{a0}', " ").into_bytes(),
        None => lines,
    }
}

/// A test's answer by the reference.
pub struct Recomputed {
    pub answer: Content,
    /// How the test's own answer fares against it, unless it passes or there is none.
    pub objection: Option<Ruling>,
}

pub fn recompute(session: &Session, test: &Test) -> Result<Recomputed> {
    let input = test.input.bytes()?;
    let fresh = (session.reference.answer(&input))
        .with_context(|| format!("{} has no answer", test.origin()))?;
    let rule = |stored: &Content| match session.problem.package {
        // A package's answer may be a hint for its checker, and no output at all.
        Some(_) => session.judge.rule(&input, &stored.bytes()?, &fresh),
        None => session.judge.rule(&input, &fresh, &stored.bytes()?),
    };
    let objection = test.answer.as_ref().map(rule).transpose()?;
    Ok(Recomputed {
        objection: objection.filter(|ruling| ruling.verdict != Verdict::Accepted),
        answer: session.stash.keep(fresh)?,
    })
}

/// "tests/1.out differs from the reference's answer: …".
pub fn describe_objection(test: &Test, ruling: &Ruling) -> String {
    let path = test.files().and_then(|files| files.answer());
    let name = path.map_or_else(|| test.origin(), |path| path.display().to_string());
    format!("{name} differs from the reference's answer: {}", ruling.reason)
}
