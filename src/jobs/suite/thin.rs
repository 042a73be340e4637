//! Thins a suite to the tests that add most.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::format::Format;
use crate::generate::{Coverage, Edge, Rigour};
use crate::input;
use crate::problem::store::Test;
use crate::session::Session;

/// Something that a test has, and how much it is worth to have one such test.
type Trait = (String, usize);

/// The positions of the `most` best tests, chosen one by one for what the others lack.
pub fn choose(
    session: &Session,
    format: Option<&Format>,
    tests: &[&Test],
    most: usize,
) -> Result<Vec<usize>> {
    let of_subtasks = session.problem.subtasks.iter().filter_map(|subtask| subtask.format.as_ref());
    let formats: Vec<&Format> = format.into_iter().chain(of_subtasks).collect();
    let traits = session.progress.map("weighing tests", tests, |test| traits(&formats, test))?;
    let (mut chosen, mut counts) = (Vec::new(), BTreeMap::<&str, u32>::new());
    while chosen.len() < most.min(tests.len()) {
        let worth = |(name, worth): &Trait| {
            (worth << 12) >> (2 * counts.get(name.as_str()).copied().unwrap_or(0)).min(30)
        };
        let left = (0..tests.len()).filter(|at| !chosen.contains(at));
        let Some(best) = left
            .max_by_key(|&at| (traits[at].iter().map(worth).sum::<usize>(), std::cmp::Reverse(at)))
        else {
            break;
        };
        traits[best].iter().for_each(|(name, _)| *counts.entry(name).or_default() += 1);
        chosen.push(best);
    }
    Ok(chosen)
}

fn traits(formats: &[&Format], test: &Test) -> Result<Vec<Trait>> {
    let (input, mut traits) = (test.input.bytes()?, Vec::new());
    let scale = test.size.max(1).ilog10();
    for (number, format) in
        formats.iter().enumerate().filter(|(_, format)| input::is_valid(format, &input))
    {
        let (coverage, gaps) =
            (Coverage::of(format, &input), Coverage::new(format).gaps(Rigour::Bounds));
        let reached = gaps.iter().enumerate().filter(|(_, gap)| coverage.covers(gap));
        traits.extend(reached.map(|(gap, _)| (format!("bound {gap} of {number}"), 16)));
        traits.push((format!("size {scale} in {number}"), 4));
    }
    if let Some(answer) = &test.answer {
        let answer = answer.bytes()?;
        let first = answer.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_number = first.len() > 2 && first.iter().any(u8::is_ascii_digit);
        let class = if is_number {
            format!("{} {}", first.starts_with(b"-"), first.len() / 3)
        } else {
            crate::text::clip(first, 12)
        };
        traits.extend([
            (format!("answer {class}"), 8),
            (format!("answer {class} at {}", scale / 2), 2),
        ]);
    }
    // What a name says, without the numbers that only tell like tests apart.
    let kind: String = test.name.chars().filter(|c| !c.is_ascii_digit()).collect();
    let is_aimed = kind.contains(Edge::LARGEST) || kind.contains("answer");
    traits.push((kind, if is_aimed { 4 } else { 2 }));
    Ok(traits)
}
