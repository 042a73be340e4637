//! Each test of an audit in a line: where it is from, how large it is, and what it catches.

use anyhow::Result;

use super::evidence::Evidence;
use crate::generate::{Generator, Picture};
use crate::problem::store::Test;
use crate::session::Session;
use crate::text::clip;

/// So much of an input is kept to show its beginning.
const BEGINNING_BYTES: usize = 400;

pub struct ListedTest {
    pub name: String,
    pub origin: String,
    pub bytes: usize,
    /// Such as `N = 5, M = 7`.
    pub sizes: String,
    pub answer: String,
    pub subtasks: Vec<String>,
    pub catches: Vec<String>,
    pub beginning: String,
    pub picture: Option<Picture>,
}

/// In the order of the judged tests.
pub fn list(session: &Session, evidence: &Evidence) -> Result<Vec<ListedTest>> {
    let generator = session.problem.format.as_ref().map(|format| Generator::new(format, &[]));
    let caught: Vec<Vec<usize>> =
        evidence.solutions.iter().map(|tried| tried.caught_by()).collect();
    let tests: Vec<(usize, &Test)> = evidence.judged.iter().enumerate().collect();
    session.progress.map("describing tests", &tests, |&(at, test)| {
        let [input, answer] = test.bytes()?;
        let sizes = generator.iter().flat_map(|generator| generator.size_readings(&input));
        let subtasks = session
            .problem
            .subtasks
            .iter()
            .zip(&evidence.members)
            .filter(|(_, members)| members.contains(&at));
        let catches =
            evidence.solutions.iter().zip(&caught).filter(|(_, caught)| caught.contains(&at));
        Ok(ListedTest {
            name: test.name().to_owned(),
            origin: evidence
                .set
                .origins
                .get(test.name())
                .map_or("not recorded", String::as_str)
                .to_owned(),
            bytes: test.size,
            sizes: sizes
                .map(|(name, value)| format!("{name} = {value}"))
                .collect::<Vec<_>>()
                .join(", "),
            answer: clip(answer.trim_ascii(), 24),
            subtasks: subtasks.map(|(subtask, _)| subtask.name.clone()).collect(),
            catches: catches.map(|(tried, _)| tried.name.clone()).collect(),
            beginning: String::from_utf8_lossy(&input[..input.len().min(BEGINNING_BYTES)]).into(),
            picture: generator.as_ref().and_then(|generator| generator.picture(&input)),
        })
    })
}
