//! What a package format is given, and what it makes of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::cpp;
use super::dialogue::Dialogue;
use super::scoring::Group;
use crate::judge::{Protocol, Verdict};
use crate::problem::store::{Test, file_name};
use crate::problem::{Content, Problem, writer};
use crate::program::{Allowance, Bundle};
use crate::text::listed_briefly;

pub trait Target: Sync {
    /// What `--to` calls it.
    fn name(&self) -> &'static str;

    /// Otherwise it is a zip only where the name asks for one.
    fn is_always_zip(&self) -> bool;

    fn holds_samples(&self) -> bool;

    fn judging(&self) -> Judging;

    /// Refuses a problem whose solutions it would call otherwise, before any time is spent.
    fn admits(&self, problem: &Problem) -> Result<()>;

    fn pack(&self, contents: Contents) -> Result<Package>;
}

/// How to learn the verdicts that a package gives.
pub enum Judging {
    /// It opens as a problem.
    Reopened,
    /// It rules on outputs as the problem does, and gives every language the same limits.
    AsHere,
    /// The same, but it rules as the problem in [`Package::stand_in`] does.
    ByStandIn,
    /// It holds only tests, and the rest is set on the judge.
    Elsewhere,
}

/// The two versions of Kattis's format, which share their files.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kattis {
    /// The format that problemtools verifies.
    Legacy,
    /// The 2025-09 format, which BAPCtools runs.
    Of2025,
}

/// Every test here is valid and has its answer.
pub struct Contents<'a> {
    pub problem: &'a Problem,
    pub limits: Allowance,
    /// The name of the package's folder or zip.
    pub short_name: &'a str,
    pub samples: Vec<Test>,
    /// What an interactive problem shows in the place of samples, whose inputs are secret.
    pub dialogues: Vec<Dialogue>,
    pub tests: Vec<Test>,
    /// Empty for a problem without scores. None is without tests.
    pub groups: Vec<Group>,
    /// By the label of each solution that runs here.
    pub observed: BTreeMap<String, Observed>,
}

/// How a solution fares on the problem's tests.
#[derive(Clone, Copy)]
pub struct Observed {
    pub verdict: Verdict,
    pub score: Option<f64>,
}

impl Contents<'_> {
    pub(super) fn longest_answer(&self) -> Result<usize> {
        let length = |test: &Test| test.bytes().map(|[_, answer]| answer.len());
        self.tests.iter().try_fold(0, |longest, test| Ok(length(test)?.max(longest)))
    }

    /// The different arguments that one of the validators gets for these tests.
    pub(super) fn validator_calls(&self, validator: usize, tests: &[usize]) -> BTreeSet<&[String]> {
        let own = self.problem.package.iter().flat_map(|package| &package.tests);
        let calls =
            own.filter_map(|it| Some((&*it.name, &it.validator_arguments.get(validator)?[..])));
        let calls = BTreeMap::from_iter(calls);
        let of_test = |&at: &usize| match calls.get(self.tests[at].name()) {
            Some(&call) => vec![call],
            None if calls.is_empty() => vec![&[][..]],
            None => calls.values().copied().collect(),
        };
        tests.iter().flat_map(of_test).collect()
    }
}

pub(super) fn ensure_uses_streams(problem: &Problem, judge: &str) -> Result<()> {
    match problem.calling.stream_files() {
        Some(files) => bail!(
            "the problem's solutions use {}, and {judge} gives them only the standard streams; nothing was exported. CMS, Polygon and Hydro can give them files",
            listed_briefly(&files.names())
        ),
        None => Ok(()),
    }
}

#[derive(Default)]
pub struct Package {
    pub(super) entries: Vec<Entry>,
    pub tests: usize,
    /// What the target cannot express, or needs from the user.
    pub caveats: Vec<String>,
    /// The name that each solution has as a submission, by the path of its source.
    pub submissions: BTreeMap<PathBuf, String>,
    /// The name of each subtask that is still one when it is reopened, by its position.
    pub subtask_names: BTreeMap<usize, String>,
    /// A problem folder with the checker or the interactor that it got.
    pub stand_in: Option<Box<Package>>,
}

pub(super) struct Entry {
    pub path: String,
    pub content: Content,
    pub is_executable: bool,
}

impl Package {
    /// Sorts its files, and keeps one of each that several programs need.
    pub fn finish(&mut self) -> Result<()> {
        // Some systems take a capital for its small letter.
        self.entries.sort_by_cached_key(|entry| (entry.path.to_lowercase(), entry.path.clone()));
        for pair in self.entries.windows(2) {
            let [one, other] = [&pair[0], &pair[1]];
            ensure!(
                one.path.to_lowercase() != other.path.to_lowercase()
                    || (one.path == other.path && one.content.bytes()? == other.content.bytes()?),
                "two different files would both be {} in the package; rename one",
                one.path
            );
        }
        self.entries.sort_by(|one, other| one.path.cmp(&other.path));
        self.entries.dedup_by(|one, other| one.path == other.path);
        Ok(())
    }

    pub(super) fn has_other(&self, path: &str, bytes: &[u8]) -> bool {
        let differs = |entry: &Entry| entry.content.bytes().is_ok_and(|own| *own != *bytes);
        self.entries.iter().any(|entry| entry.path == path && differs(entry))
    }

    /// `name` is given a group's position, and says what it is called when the package is reopened.
    pub(super) fn name_subtasks(
        &mut self,
        groups: &[Group],
        name: impl Fn(usize, &Group) -> String,
    ) {
        for (at, group) in groups.iter().enumerate() {
            let is_whole = groups.iter().filter(|it| it.subtask == group.subtask).count() == 1;
            self.subtask_names
                .extend(group.subtask.filter(|_| is_whole).zip(Some(name(at, group))));
        }
    }

    /// Writes its files into a temporary folder.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        let write =
            |entry: &Entry| writer::create(&folder.join(&entry.path), &entry.content.bytes()?);
        self.entries.iter().try_for_each(write)
    }

    /// Adds the problem's output format as C++, if it has one.
    pub(super) fn add_format_checker(
        &mut self,
        path: &str,
        problem: &Problem,
        protocol: Protocol,
    ) -> Result<()> {
        if let Some(format) = &problem.output_format {
            self.add(path, cpp::checker(format, problem.compare.leniency(), protocol)?);
        }
        Ok(())
    }

    pub(super) fn add_bundle(&mut self, folder: &str, bundle: Bundle) {
        if bundle.files.keys().any(|name| name.contains('/')) {
            self.caveats.push(format!("{folder} has subfolders, which DOMjudge does not keep"));
        }
        for (name, bytes) in bundle.files {
            self.add(format!("{folder}/{name}"), bytes);
        }
    }

    pub(super) fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.entries.push(Entry {
            path: path.into(),
            content: Content::Memory(Arc::new(bytes.into())),
            is_executable: false,
        });
    }

    pub(super) fn add_copy(&mut self, path: String, original: &Path) {
        let content = Content::File(Arc::new(original.into()));
        self.entries.push(Entry { path, content, is_executable: false });
    }

    pub(super) fn add_executable(&mut self, path: String, bytes: Vec<u8>) {
        self.entries.push(Entry {
            path,
            content: Content::Memory(bytes.into()),
            is_executable: true,
        });
    }

    pub(super) fn add_script(&mut self, path: String, body: &str) {
        self.add_executable(path, format!("#!/bin/sh\n{body}").into());
    }

    /// Judges run tests in lexicographic order, so each name starts with a padded number. Gives
    /// their paths without the extension.
    pub(super) fn add_tests(
        &mut self,
        folder: &str,
        answer_extension: &str,
        tests: Vec<Test>,
    ) -> Vec<String> {
        let (width, mut stems) = (tests.len().to_string().len().max(3), Vec::new());
        for (test, number) in tests.into_iter().zip(1..) {
            let own = test.name().strip_prefix("secret/").unwrap_or(test.name());
            let own = own.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches('-');
            let stem = format!(
                "{folder}{number:0width$}{}{}",
                if own.is_empty() { "" } else { "-" },
                file_name(own)
            );
            self.add_test(format!("{stem}.in"), format!("{stem}.{answer_extension}"), test);
            stems.push(stem);
        }
        stems
    }

    pub(super) fn add_test(&mut self, input_path: String, answer_path: String, test: Test) {
        let files = [(input_path, Some(test.input)), (answer_path, test.answer)];
        let entries = files.into_iter().filter_map(|(path, content)| {
            Some(Entry { path, content: content?, is_executable: false })
        });
        self.entries.extend(entries);
        self.tests += 1;
    }
}

pub(super) fn yaml_string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}') =>
        {
            format!("\\u{:04X}", c as u32)
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
