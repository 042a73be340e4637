//! The cases of `stress` that are not left to chance, in the order in which they are tried.

use std::time::Instant;

use anyhow::Result;

use crate::generate::Edge;
use crate::jobs::suite::planned;
use crate::program::Program;
use crate::search::{Dictionary, Lane};
use crate::session::Session;
use crate::session::stored;
use crate::session::supply::cases::{Cases, Largest, Planned};
use crate::text::counted;

pub(super) type NamedInput = (String, Vec<u8>);

/// The inputs of the problem's test plan, if they can be made by `end`.
pub(super) fn planned_tests(session: &Session, seed: u64, end: Instant) -> Result<Vec<NamedInput>> {
    let made = session.builder.deadline.within(end, || planned::make(session, seed, |_| None))?;
    if made.is_none() {
        session.progress.note("there was no time to make the planned tests; give a longer --time");
    }
    Ok(made.into_iter().flatten().map(|made| (made.name, made.input)).collect())
}

/// The inputs of a package's own tests, as many as can be read and validated by `end`.
pub(super) fn package_tests(session: &Session, end: Instant) -> Result<Vec<NamedInput>> {
    let own = session.problem.package.iter().flat_map(|package| &package.tests);
    let names = Vec::from_iter(own.filter(|test| !test.is_sample).map(|test| &test.name));
    let (mut inputs, mut unread) = (Vec::new(), names.len());
    for batch in names.chunks(4 * session.progress.jobs) {
        let read = || stored::read_own(session, |test| batch.contains(&&test.name));
        let Some((tests, _)) = session.builder.deadline.within(end, read)? else {
            session.progress.note(&format!(
                "there was no time for {} of the package; `caseforge check` judges on them all",
                counted(unread, "test")
            ));
            break;
        };
        unread -= batch.len();
        for test in tests {
            inputs.push((format!("test {}", test.name), test.input.bytes()?.into_owned()));
        }
    }
    Ok(inputs)
}

/// The samples, the most telling edge cases, and then the rest from the smallest up.
pub(super) fn plan(
    cases: &Cases,
    samples: &[NamedInput],
    named: &[NamedInput],
    program: &Program,
) -> Result<Vec<Planned>> {
    let mut edges = cases.edges(Largest::Estimated)?;
    if let Some((_, generator)) = &cases.derived {
        let constants = Dictionary::constants(&[&program.source]);
        let collisions = generator.hash_collisions(&constants, &mut cases.random("collisions"));
        edges.extend(collisions.into_iter().map(|edge| Planned::Edge(Box::new(edge))));
    }
    let named = named.iter().filter(|(_, input)| cases.admits(input)).cloned();
    edges.extend(named.map(|(name, input)| Planned::Ready(name, input)));
    // Extreme values find more faults than worst cases do, and there may be time for only a few.
    edges.sort_by_key(|edge| {
        (edge.is_largest() && edge.name().contains(Edge::DEFEATS), edge.cells())
    });
    let leaders = take_leaders(&mut edges);
    let samples = samples.iter().map(|(name, input)| {
        Planned::Sample(format!("sample {}", name.trim_start_matches("sample/")), input.clone())
    });
    Ok(samples.chain(leaders).chain(edges).collect())
}

/// The cases that say most, for a search that has time for few: the plain largest, and a large and
/// a small one with the greatest values, each in the most telling shape that has them.
fn take_leaders(edges: &mut Vec<Planned>) -> Vec<Planned> {
    let wanted = [(Edge::LARGEST, true), (Edge::ALL_MAX, true), (Edge::ALL_MAX, false)];
    let take = |(ending, is_long): (&str, bool)| {
        let at = edges.iter().rposition(|edge| {
            let is_small = Lane::of(edge.bytes()) == Lane::Small;
            let has_size = if is_long { edge.is_largest() && !is_small } else { is_small };
            has_size && edge.name().ends_with(ending)
        })?;
        Some(edges.remove(at))
    };
    wanted.into_iter().filter_map(take).collect()
}
