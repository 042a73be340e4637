//! What another tool's package holds beyond the settings that every problem has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::promise::Solution;
use super::role::Role;
use super::test_files::TestFiles;
use crate::judge::Customs;
use crate::process::files::is_same_file;
use crate::program::Submission;

/// Among a validator's arguments, it stands for the name of a file that holds the input.
pub const INPUT_FILE_MARK: &str = "\0input";
/// As a validator's only argument, it says that this one is for other tests.
pub const NOT_CALLED: &str = "\0not called";

#[derive(Default)]
pub struct OpenedPackage {
    /// The file by which it was known, such as `problem.yaml`.
    pub marker: &'static str,
    pub tests: Vec<OwnTest>,
    /// Whether its tests are only a start, and its generators are meant to make the rest.
    pub needs_a_suite: bool,
    pub solutions: Vec<Solution>,
    /// `None` if it states its time limit.
    pub time_rule: Option<TimeRule>,
    /// Whether CR LF in its tests only shows which system it was packed for.
    pub may_have_windows_lines: bool,
    /// Whether it has a validator that cannot run here.
    pub lacks_a_validator: bool,
    /// Whether it has rules of scoring that the problem's subtasks do not stand for.
    pub has_unused_scores: bool,
    pub checker_customs: Customs,
    /// Why the `testlib.h` that comes with it was not used, and what to do.
    pub unused_testlib: Option<String>,
}

pub struct OwnTest {
    pub name: String,
    pub source: TestSource,
    pub is_sample: bool,
    /// For each of the problem's validators, or none at all.
    pub validator_arguments: Vec<Vec<String>>,
}

#[allow(clippy::large_enum_variant, reason = "a problem has few of these")]
pub enum TestSource {
    Files(TestFiles),
    Generator(Role),
    /// One of the files that a generator writes in a single run.
    Written(Arc<Role>, String),
    /// The input itself, which is empty where a problem has none.
    Text(String),
}

/// The limit is `factor` times the slowest of the timed runs, rounded up to a multiple of `step`.
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
    /// The solutions that must end in time, each with the tests on which it must, all by name.
    pub timed: BTreeMap<String, BTreeSet<String>>,
}

impl TimeRule {
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        self.step.mul_f64((slowest.div_duration_f64(self.step) * self.factor).ceil().max(1.0))
    }
}

/// To six decimals, so that 0.1 and 0.2 make 0.3.
pub fn rounded_points(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

impl OpenedPackage {
    /// The solution at this path, as the package has it built. That may differ from its file, by
    /// constants or by its language.
    pub(super) fn solution_at(&self, path: &Path) -> Option<Submission> {
        self.solutions.iter().find_map(|solution| match &solution.submission {
            Ok(Submission::Source(source)) if is_same_file(Path::new(&source.label), path) => {
                let mut source = source.clone();
                source.label = path.display().to_string();
                Some(Submission::Source(source))
            }
            _ => None,
        })
    }

    /// The different ways in which its tests have the validators called. Later groups tend to be
    /// the wider ones, so they come first.
    pub fn validator_calls(&self) -> Vec<&[Vec<String>]> {
        let mut calls = Vec::new();
        for test in self.tests.iter().rev() {
            if !calls.contains(&&test.validator_arguments[..]) {
                calls.push(&test.validator_arguments[..]);
            }
        }
        calls
    }
}
