//! What another tool's package holds beyond the settings that every problem has.

use std::time::Duration;

use super::promise::Solution;
use super::role::Role;
use super::test_folder::TestFiles;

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
    /// Whether it says that there are several right answers, and has nothing to tell them by.
    pub lacks_checker: bool,
}

pub struct OwnTest {
    pub name: String,
    pub source: TestSource,
    pub is_sample: bool,
    /// For each of the problem's validators, or none at all.
    pub validator_arguments: Vec<Vec<String>>,
}

pub enum TestSource {
    Files(std::sync::Arc<TestFiles>),
    Generator(Role),
    /// Of a problem that has no input.
    Empty,
}

/// The limit is `factor` times the slowest accepted run, rounded up to a multiple of `step`.
#[derive(Clone, Copy)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

impl TimeRule {
    pub fn limit_for(self, slowest: Duration) -> Duration {
        self.step.mul_f64((slowest.div_duration_f64(self.step) * self.factor).ceil().max(1.0))
    }
}

impl OpenedPackage {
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
