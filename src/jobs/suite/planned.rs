//! Makes the tests that `problem.toml` plans by name.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};

use crate::format::Format;
use crate::generate::{Recipe, Size};
use crate::problem::plan::{PlannedAs, PlannedTest, SEED_MARK};
use crate::problem::{Role, hash};
use crate::process::interrupt;
use crate::random::{GENERATOR_VERSION, Random};
use crate::session::Session;
use crate::session::supply::cases::Cases;

/// How often a `where` is tried, ever smaller, if the extra validator rejects what it gives.
const TRIES: usize = 12;
/// The draws, and the bytes, that are spent on an input that no other planned test has.
const REPEAT_TRIES: usize = 400;
const REPEAT_BYTES: usize = 64 << 20;
/// So many of those draws are of the largest size, and as many again of nearly that.
const REPEAT_TRIES_AT_A_SIZE: usize = 12;

pub struct Made {
    pub name: String,
    pub origin: String,
    /// Changes whenever the input could. `None` if that cannot be told.
    pub key: Option<String>,
    pub input: Vec<u8>,
}

/// `stored` gives the input that a key led to before, if that is still at hand.
pub fn make(
    session: &Session,
    seed: u64,
    stored: impl Fn(&str) -> Option<Vec<u8>> + Sync,
) -> Result<Vec<Made>> {
    let entries = session.problem.plan.iter();
    let tests: Vec<(&PlannedTest, usize)> =
        entries.flat_map(|entry| (0..entry.names.len()).map(move |at| (entry, at))).collect();
    let made = session.progress.map("making planned tests", &tests, |&(entry, at)| {
        let name = &entry.names[at];
        let own_seed = Random::new(seed, name).below(1 << 31).to_string();
        let identity = match &entry.recipe {
            PlannedAs::Run(role) => role
                .identity(&session.problem.languages)
                .map(|it| it + &entry.origin.replace(SEED_MARK, &own_seed)),
            PlannedAs::Where(format) => {
                Some(format!("{GENERATOR_VERSION} {own_seed} {at} {}", format.source))
            }
        };
        let key = identity.map(|identity| hash(identity.as_bytes()));
        let place = || format!("the planned test {name} ({})", entry.origin);
        let bytes = match (key.as_deref().and_then(&stored), &entry.recipe) {
            (Some(bytes), _) => bytes,
            (None, PlannedAs::Run(role)) => run(session, role, &own_seed).with_context(place)?,
            (None, PlannedAs::Where(format)) => {
                build(session, format, seed, name, at).with_context(place)?
            }
        };
        let input = session
            .validator
            .clean(&place(), bytes)?
            .map_err(|invalid| invalid.note("a planned test must be valid"))?;
        Ok(Made { name: name.clone(), origin: entry.origin.clone(), key, input })
    })?;
    without_repeats(session, seed, tests.into_iter().zip(made).collect())
}

/// Draws each `where` again that gave another planned test's input. This goes in order, so that the
/// result does not depend on timing.
fn without_repeats(
    session: &Session,
    seed: u64,
    all: Vec<((&PlannedTest, usize), Made)>,
) -> Result<Vec<Made>> {
    let run = all.iter().filter(|((entry, _), _)| matches!(entry.recipe, PlannedAs::Run(_)));
    let mut taken: HashSet<String> = run.map(|(_, made)| hash(&made.input)).collect();
    let (mut tests, mut exhausted) = (Vec::new(), None::<&PlannedTest>);
    for ((entry, at), mut made) in all {
        if let PlannedAs::Where(format) = &entry.recipe
            && !taken.insert(hash(&made.input))
        {
            if exhausted.is_some_and(|last| std::ptr::eq(last, entry)) {
                continue;
            }
            match draw_another(session, format, seed, &made.name, &mut taken)? {
                // It depends on the other tests, which its key does not cover.
                Some(input) => (made.input, made.key) = (input, None),
                None => {
                    exhausted = Some(entry);
                    // An entry always gives a test, even if that repeats another entry's.
                    if at > 0 {
                        continue;
                    }
                }
            }
        }
        tests.push(made);
    }
    Ok(tests)
}

/// What the tests that were made lack of the plan.
pub fn shortfalls(plan: &[PlannedTest], made: &[Made]) -> Vec<String> {
    let names: HashSet<&String> = made.iter().map(|made| &made.name).collect();
    let shortfall = |entry: &PlannedTest| {
        let count = entry.names.iter().filter(|name| names.contains(name)).count();
        (count < entry.names.len()).then(|| {
            format!(
                "made only {count} of the {} tests of `{}`: no more distinct inputs seem to exist",
                entry.names.len(),
                entry.name()
            )
        })
    };
    plan.iter().filter_map(shortfall).collect()
}

/// A valid input whose hash is not taken yet, as large as can be found.
fn draw_another(
    session: &Session,
    format: &Format,
    seed: u64,
    name: &str,
    taken: &mut HashSet<String>,
) -> Result<Option<Vec<u8>>> {
    let cases = Cases::new(session, Some(format), &[], seed);
    let Some(generator) = &cases.generator else { return Ok(None) };
    let (mut random, mut spent) = (cases.random(&format!("{name}/again")), 0);
    for attempt in 0..REPEAT_TRIES {
        interrupt::check()?;
        let size = match attempt / REPEAT_TRIES_AT_A_SIZE {
            0 => Size::MOST,
            1 => Size::LARGE,
            _ => Size::up_to(random.magnitude(1, 2000)),
        };
        let recipe = match random.one_in(2) {
            true => Recipe::uniform(size),
            false => Recipe::varied(size, &mut random),
        };
        let Some(input) = generator.edge(&recipe, &mut random) else { continue };
        // A rejected input is taken too, so that the validator sees it only once.
        if taken.insert(hash(&input)) && cases.passes(&input)? {
            return Ok(Some(input));
        }
        spent += input.len();
        if spent > REPEAT_BYTES {
            break;
        }
    }
    Ok(None)
}

fn run(session: &Session, role: &Role, seed: &str) -> Result<Vec<u8>> {
    let (submission, arguments) = role.with_replaced(SEED_MARK, seed);
    session.generators.run_once(&Role { arguments, ..Role::plain(submission) })
}

/// As large as the constraints allow. Only the first of several is plainly random.
fn build(session: &Session, format: &Format, seed: u64, name: &str, at: usize) -> Result<Vec<u8>> {
    let cases = Cases::new(session, Some(format), &[], seed);
    let mut random = cases.random(name);
    for attempt in 0..TRIES {
        let size = if attempt < TRIES / 2 {
            Size::MOST
        } else {
            Size::up_to(2000 >> (2 * attempt - TRIES))
        };
        let recipe = if at + attempt == 0 {
            Recipe::uniform(size)
        } else {
            Recipe::varied(size, &mut random)
        };
        let input = cases
            .generator
            .as_ref()
            .map(|generator| generator.random(&recipe, &mut random))
            .transpose()?;
        if let Some(input) = input
            && cases.passes(&input)?
        {
            return Ok(input);
        }
    }
    bail!(cases.all_rejected())
}
