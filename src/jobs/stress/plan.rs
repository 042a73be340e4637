//! The cases of `stress` that are not left to chance, in the order in which they are tried.

use std::time::Instant;

use anyhow::Result;

use crate::generate::edit::Dictionary;
use crate::generate::{CaseKind, Purpose};
use crate::jobs::suite::planned;
use crate::program::Program;
use crate::search::Length;
use crate::session::Session;
use crate::session::stored;
use crate::session::supply::cases::{Cases, Largest, NamedInput};
use crate::session::supply::planned::Planned;
use crate::text::counted;

/// The inputs of the problem's test plan, if they can be made by `end`.
pub(super) fn tests_of_plan(session: &Session, seed: u64, end: Instant) -> Result<Vec<NamedInput>> {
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
            inputs.push((format!("test {}", test.name()), test.input.bytes()?.into_owned()));
        }
    }
    Ok(inputs)
}

/// What the report calls the sample with this name.
pub(super) fn sample_label(name: &str) -> String {
    format!("sample {}", name.trim_start_matches("sample/"))
}

/// The samples, the edge cases that find most, and then the rest from the smallest up.
pub(super) fn plan(
    cases: &Cases,
    samples: &[NamedInput],
    named: &[NamedInput],
    program: &Program,
) -> Result<Vec<Planned>> {
    let mut edges = cases.edges(Largest::Estimated)?;
    if let Some(generator) = &cases.generator {
        let constants = Dictionary::constants(&[&program.source]);
        let collisions = generator.hash_collisions(&constants, &mut cases.random("collisions"));
        edges.extend(collisions.into_iter().map(Planned::from));
    }
    let named = named.iter().filter(|(_, input)| cases.admits(input)).cloned();
    edges.extend(named.map(|(name, input)| Planned::Ready(name, CaseKind::OTHER, input)));
    // Extreme values find more faults than worst cases do, and there may be time for only a few.
    let comes_last = CaseKind { purpose: Purpose::WorstCase, is_largest: true };
    edges.sort_by_key(|edge| (edge.kind() == comes_last, edge.cells()));
    let firsts = take_firsts(&mut edges);
    let samples =
        samples.iter().map(|(name, input)| Planned::Sample(sample_label(name), input.clone()));
    Ok(samples.chain(firsts).chain(edges).collect())
}

/// Removes the cases to try first, in case there is time for only a few: the plain largest, the
/// largest with the greatest values, and a short one with the greatest values. Where several fit,
/// it takes the last, which has the most structure.
fn take_firsts(edges: &mut Vec<Planned>) -> Vec<Planned> {
    let wanted = [(Purpose::Plain, true), (Purpose::AllMax, true), (Purpose::AllMax, false)];
    let take = |(purpose, is_long): (Purpose, bool)| {
        let at = edges.iter().rposition(|edge| {
            let is_short = Length::of(edge.bytes()) == Length::Short;
            let has_size = if is_long { edge.kind().is_largest && !is_short } else { is_short };
            has_size && edge.kind().purpose == purpose
        })?;
        Some(edges.remove(at))
    };
    wanted.into_iter().filter_map(take).collect()
}
