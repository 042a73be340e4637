//! Packs a problem and its tests for a judge. The same problem and seed give the same bytes.

mod archive;
mod kattis;
mod tex;
mod wrapper;

use std::path::Path;

use anyhow::Result;

use super::{Session, test_set};
use crate::judge::Compare;
use crate::problem::Content;
use crate::problem::store::{Overwrite, Test, file_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// The legacy format, which problemtools verifies.
    Kattis,
    /// The 2025-09 format, which BAPCtools runs.
    Kattis2025,
    Boj,
}

#[derive(Default)]
pub struct Package {
    entries: Vec<Entry>,
    pub tests: usize,
    /// Where the tests are from, in words.
    pub source: String,
    /// What the target cannot express, or needs from the user.
    pub caveats: Vec<String>,
}

struct Entry {
    path: String,
    content: Content,
    is_executable: bool,
}

impl Package {
    fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.entries.push(Entry {
            path: path.into(),
            content: Content::Memory(bytes.into()),
            is_executable: false,
        });
    }

    fn add_script(&mut self, path: String, body: &str) {
        self.entries.push(Entry {
            path,
            content: Content::Memory(format!("#!/bin/sh\n{body}").into()),
            is_executable: true,
        });
    }

    /// Judges run tests in lexicographic order, so each name starts with a padded number.
    fn add_tests(&mut self, folder: &str, answer_extension: &str, tests: Vec<Test>) {
        let width = tests.len().to_string().len().max(3);
        for (test, number) in tests.into_iter().zip(1..) {
            let own =
                test.name.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches('-');
            let stem = format!(
                "{folder}{number:0width$}{}{}",
                if own.is_empty() { "" } else { "-" },
                file_name(own)
            );
            let files = [("in", Some(test.input)), (answer_extension, test.answer)];
            let entries = files.into_iter().filter_map(|(extension, content)| {
                Some(Entry {
                    path: format!("{stem}.{extension}"),
                    content: content?,
                    is_executable: false,
                })
            });
            self.entries.extend(entries);
            self.tests += 1;
        }
    }
}

pub fn export(
    session: &Session,
    target: Target,
    tests: Option<&Path>,
    seed: u64,
    out: &Path,
    overwrite: Overwrite,
) -> Result<Package> {
    let is_zip = target == Target::Boj
        || out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    archive::check_free(out, overwrite)?;
    let set = test_set::load(session, tests, seed)?;
    let mut package = Package { source: set.source, ..Package::default() };
    match target {
        Target::Boj => {
            package.add_tests("", "out", set.tests);
            let special = session.problem.checker.is_some()
                || matches!(session.problem.compare, Compare::Float(_));
            package.caveats.push("this zip holds only tests: set the limits, the statement and the samples on the judge".to_owned());
            package.caveats.extend(special.then(|| "a checker or a float tolerance cannot go in it; BOJ needs a special judge for that".to_owned()));
        }
        _ => kattis::fill(session, target, set.tests, out, &mut package)?,
    }
    package.entries.sort_by(|a, b| a.path.cmp(&b.path));
    archive::write(&package.entries, out, is_zip)?;
    Ok(package)
}
