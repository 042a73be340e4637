//! Builds a suite from the planned tests and the automatic ones, smallest first.

mod answers;
mod automatic;
pub mod condition;
mod contents;
pub mod hardened;
pub mod ingredients;
pub mod planned;
pub mod previous;
mod random_input;
mod search;
pub mod thin;

pub use contents::{Suite, SuiteOptions};

use automatic::{HOPELESS_RUN, automatic};
use contents::{add_answers, add_samples};
use previous::{Previous, reference_key, roles_key};
use random_input::{generator_turn, random_input};

use anyhow::{Result, ensure};

use crate::format::Format;
use crate::problem::hash;
use crate::problem::manifest::{SuiteKind, TestRecord};
use crate::problem::store::{Hashed, Test};
use crate::random::GENERATOR_VERSION;
use crate::session::Session;
use crate::session::supply::cases::{Cases, admits, format_for_inputs, sample_inputs};
use crate::session::supply::shape;

/// The first random input of a seed. With generators of the command line's own, it is the first's.
pub fn one_input(
    session: &Session,
    options: &SuiteOptions,
    from_generator: bool,
) -> Result<Vec<u8>> {
    session.builder.warm_tools();
    let format = format_for_inputs(session, options.scope())?;
    let cases = Cases::new(session, format.as_ref(), &[], options.seed);
    session.validator.unchecked_promise().inspect(|note| session.progress.note(note));
    let number = (0..3).find(|&number| generator_turn(session, &cases, number).is_some());
    let number = number.filter(|_| from_generator).unwrap_or(0);
    let found = (0..HOPELESS_RUN)
        .find_map(|attempt| random_input(session, &cases, number, attempt).transpose());
    Ok(found.unwrap_or_else(|| Err(cases.all_rejected()))?.bytes)
}

/// The planned and hardened tests, which keep their names, and the automatic ones, numbered by size.
pub fn build(session: &Session, options: &SuiteOptions, previous: &Previous) -> Result<Suite> {
    session.builder.warm_tools();
    let problem = session.problem;
    let has_only_a_plan = problem.format.is_none()
        && problem.generators.is_empty()
        && !problem.plan.is_empty()
        && options.settings.is_empty()
        && shape::format_if_any(session)?.is_none();
    let format = if has_only_a_plan { None } else { format_for_inputs(session, options.scope())? };
    let (format, samples) = (format.as_ref(), sample_inputs(session)?);
    let stored = |key: &str| Some(previous.made_with(key)?.pop()?.2);
    let (planned, (hardened, warnings)) = match options.kind {
        SuiteKind::All => (planned::make(session, options.seed, stored)?, hardened::read(session)?),
        SuiteKind::Edge | SuiteKind::Random => Default::default(),
    };
    let key = automatic_key(session, options, format, &samples);
    let mut suite = Suite::default();
    match key.as_deref().and_then(|key| previous.made_with(key)) {
        Some(tests) => {
            for (name, _, bytes) in tests {
                let (name, hash) =
                    (name.split_once('-').map_or(name, |(_, own)| own), hash(&bytes));
                *suite.count_of(name) += usize::from(suite.add(session, name, bytes, hash)?);
            }
        }
        None if has_only_a_plan || problem.automatic_tests == Some(0) => {
            add_samples(session, options, &samples, &mut suite)?
        }
        None => suite = automatic(session, options, format, samples, previous)?,
    }
    suite.tests.sort_by_key(|hashed| hashed.test.size);
    let width = suite.tests.len().to_string().len().max(3);
    for (hashed, number) in suite.tests.iter_mut().zip(1..) {
        hashed.test.name = format!("{number:0width$}-{}", hashed.test.name);
        hashed.record.key.clone_from(&key);
    }
    if options.kind == SuiteKind::All {
        suite.shortfalls.extend(planned::shortfalls(&problem.plan, &planned));
    }
    suite.warnings.extend(warnings);
    let is_admitted = |made: &planned::Made| admits(session, format, &made.input);
    for made in planned.into_iter().filter(is_admitted) {
        add_named(session, made, &mut suite)?;
        suite.planned += 1;
    }
    for made in hardened.into_iter().filter(is_admitted) {
        add_named(session, made, &mut suite)?;
        suite.hardened += 1;
    }
    if session.reference.exists() {
        let left_out = add_answers(session, previous, &mut suite.tests)?;
        suite.planned -= left_out.len().min(suite.planned);
        suite.warnings.extend(answers::describe_left_out(format, &suite.tests, &left_out)?);
    }
    suite.tests.sort_by_key(|hashed| hashed.test.size);
    Ok(suite)
}

/// Changes whenever the automatic tests could. Only a problem with a plan is regenerated often
/// enough to be worth this, and the notes of its first run are not given again.
fn automatic_key(
    session: &Session,
    options: &SuiteOptions,
    format: Option<&Format>,
    samples: &[(String, Vec<u8>)],
) -> Option<String> {
    let problem = Some(session.problem).filter(|problem| !problem.plan.is_empty())?;
    let reference =
        if problem.reference.is_some() { reference_key(problem)? } else { String::new() };
    let roles = roles_key(problem, problem.generators.iter().chain(&problem.validators))?;
    let subtasks: Vec<_> = problem.subtasks.iter().map(|it| (&it.name, &it.constraints)).collect();
    let plan = (
        problem.automatic_tests,
        subtasks,
        problem.allowance,
        session.builder.overrides.skips_slow_tests,
    );
    let asked = (GENERATOR_VERSION, options.seed, options.count, options.kind, &options.settings);
    Some(hash(
        format!("{:?}", (format.map(|it| &it.source), reference, roles, samples, plan, asked))
            .as_bytes(),
    ))
}

/// A planned or hardened test is written even if another is the same, but an automatic one gives way
/// to it.
fn add_named(session: &Session, made: planned::Made, suite: &mut Suite) -> Result<()> {
    let input_hash = hash(&made.input);
    let is_twin = |other: &&Hashed| other.input_hash == input_hash;
    let twin = suite.tests.iter().find(is_twin).map(|twin| twin.test.name.clone());
    match twin
        .as_ref()
        .and_then(|twin| twin.split_once('-'))
        .filter(|(number, _)| number.parse::<usize>().is_ok())
    {
        Some((_, kind)) => {
            *suite.count_of(kind) -= 1;
            suite.tests.retain(|other| other.input_hash != input_hash);
            // The automatic tests at hand are no longer all that their key stands for.
            suite
                .tests
                .iter_mut()
                .filter(|other| other.test.name.starts_with(|c: char| c.is_ascii_digit()))
                .for_each(|other| other.record.key = None);
        }
        None => suite
            .warnings
            .extend(twin.map(|twin| format!("the tests {twin} and {} are the same", made.name))),
    }
    ensure!(
        suite.tests.iter().all(|other| other.test.name != made.name),
        "the test {} has the name of another; rename it",
        made.name
    );
    let test = Test {
        name: made.name,
        size: made.input.len(),
        input: session.stash.keep(made.input)?,
        answer: None,
        files: None,
    };
    suite.tests.push(Hashed {
        test,
        input_hash,
        answer_hash: None,
        record: TestRecord { origin: made.origin, key: made.key },
    });
    Ok(())
}
