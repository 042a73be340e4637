//! Which tests count in which subtasks, and what a program earns in each.

use anyhow::Result;

use crate::judge::{Credit, Verdict};
use crate::problem::package::rounded_points;
use crate::problem::plan::{Part, Subtask};
use crate::problem::store::Test;
use crate::session::Session;

pub struct SubtaskScore {
    pub name: String,
    /// `None` if it has no tests.
    pub verdict: Option<Verdict>,
    /// Rounded, as `worth` is, to be shown and compared.
    pub points: f64,
    pub worth: f64,
    unrounded: f64,
}

/// For each subtask, the positions of the tests that it has.
pub fn members(session: &Session, tests: &[Test]) -> Result<Vec<Vec<usize>>> {
    let subtasks = &session.problem.subtasks;
    if subtasks.is_empty() {
        return Ok(Vec::new());
    }
    let sort = |test: &Test| {
        let input = test.input.bytes()?;
        let has = |subtask: &Subtask| match &subtask.listed {
            Some(listed) => listed.contains_key(test.name()),
            None => subtask.holds(&input),
        };
        Ok(subtasks.iter().map(has).collect::<Vec<bool>>())
    };
    let holders = session.progress.map("sorting into subtasks", tests, sort)?;
    let own = |subtask: usize| (0..tests.len()).filter(|&at| holders[at][subtask]).collect();
    Ok((0..subtasks.len()).map(own).collect())
}

/// A subtask earns what its worst test does, unless its tests have points of their own.
/// `known` has the results of the first tests, and
/// `run` gives that of a later one, which is asked for only while it could change the score.
pub fn of(
    session: &Session,
    (all, members): (&[Test], &[Vec<usize>]),
    known: &[(Verdict, Credit)],
    mut run: impl FnMut(usize) -> Result<(Verdict, Credit)>,
) -> Result<Vec<SubtaskScore>> {
    let mut later = std::collections::BTreeMap::new();
    let mut scores = Vec::new();
    for (subtask, tests) in session.problem.subtasks.iter().zip(members) {
        let (worth, mut verdict) = (subtask.points, None);
        let mut points = if tests.is_empty() { 0.0 } else { worth };
        let mut sum = None;
        for &at in tests {
            let (own, credit) = match known.get(at).or(later.get(&at)) {
                Some(&result) => result,
                None if points == 0.0 && verdict != Some(Verdict::Accepted) => break,
                None => *later.entry(at).or_insert(run(at)?),
            };
            match subtask.listed.as_ref().and_then(|listed| listed.get(all[at].name())) {
                Some(&Part::Worth(own)) => *sum.get_or_insert(0.0) += credit.points(own),
                _ => points = points.min(credit.points(worth)),
            }
            verdict = verdict.filter(|&first| first != Verdict::Accepted).or(Some(own));
        }
        let unrounded =
            sum.map_or(points, |sum| points.min(if worth - sum < 1e-7 { worth } else { sum }));
        let [points, worth] = [unrounded, worth].map(rounded_points);
        scores.push(SubtaskScore { name: subtask.name.clone(), verdict, points, worth, unrounded });
    }
    Ok(scores)
}

/// `None` for a problem without subtasks.
pub fn total(scores: &[SubtaskScore]) -> Option<f64> {
    let sum: f64 = scores.iter().map(|score| score.unrounded).sum();
    (!scores.is_empty()).then(|| rounded_points(sum))
}
