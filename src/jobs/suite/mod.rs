//! Builds a suite from the planned tests and the automatic ones, smallest first.

mod answers;
mod automatic;
pub mod condition;
mod contents;
pub mod hardened;
pub mod ingredients;
mod kind;
pub mod planned;
pub mod previous;
mod random_input;
mod search;

pub use contents::{Suite, SuiteOptions};

use automatic::{HOPELESS_RUN, automatic};
use contents::{Contents, add_answers, add_samples};
use kind::{SuiteTest, TestKind};
use previous::{Previous, reference_key, roles_key};
use random_input::{generator_turn, random_input};

use anyhow::{Result, ensure};

use crate::format::Format;
use crate::problem::hash;
use crate::problem::manifest::{SuiteKind, TestRecord};
use crate::random::GENERATOR_VERSION;
use crate::session::Session;
use crate::session::supply::cases::{Cases, NamedInput, sample_inputs};
use crate::session::supply::scope::{admits, format_for_inputs};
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
    let mut suite = Contents::default();
    match key.as_deref().and_then(|key| previous.made_with(key)) {
        Some(tests) => {
            for (name, origin, bytes) in tests {
                let (name, hash) =
                    (name.split_once('-').map_or(name, |(_, own)| own), hash(&bytes));
                suite.add(session, TestKind::of_origin(origin), name, bytes, hash)?;
            }
        }
        None if has_only_a_plan || problem.automatic_tests == Some(0) => {
            add_samples(session, options, &samples, &mut suite)?
        }
        None => suite = automatic(session, options, format, samples, previous)?,
    }
    suite.tests.sort_by_key(|it| it.hashed.test.size);
    let width = suite.tests.len().to_string().len().max(3);
    for (SuiteTest { hashed, .. }, number) in suite.tests.iter_mut().zip(1..) {
        hashed.test.rename(format!("{number:0width$}-{}", hashed.test.name()));
        hashed.record.key.clone_from(&key);
    }
    if options.kind == SuiteKind::All {
        suite.shortfalls.extend(planned::shortfalls(&problem.plan, &planned));
    }
    suite.warnings.extend(warnings);
    for (kind, tests) in [(TestKind::Planned, planned), (TestKind::Hardened, hardened)] {
        for made in tests.into_iter().filter(|made| admits(session, format, &made.input)) {
            add_named(session, kind, made, &mut suite)?;
        }
    }
    if session.reference.exists() {
        let left_out = add_answers(session, previous, &mut suite.tests)?;
        suite.warnings.extend(answers::describe_left_out(format, &suite.tests, &left_out)?);
    }
    suite.tests.sort_by_key(|it| it.hashed.test.size);
    Ok(suite.finish())
}

/// Changes whenever the automatic tests could. Only a problem with a plan is regenerated often
/// enough to be worth this, and the notes of its first run are not given again.
fn automatic_key(
    session: &Session,
    options: &SuiteOptions,
    format: Option<&Format>,
    samples: &[NamedInput],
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
fn add_named(
    session: &Session,
    kind: TestKind,
    made: planned::Made,
    suite: &mut Contents,
) -> Result<()> {
    let input_hash = hash(&made.input);
    match suite.tests.iter().position(|other| other.hashed.input_hash == input_hash) {
        Some(twin) if suite.tests[twin].kind.is_automatic() => {
            suite.tests.remove(twin);
            // The automatic tests at hand are no longer all that their key stands for.
            let automatic = suite.tests.iter_mut().filter(|other| other.kind.is_automatic());
            automatic.for_each(|other| other.hashed.record.key = None);
        }
        Some(twin) => {
            let twin = suite.tests[twin].hashed.test.name();
            suite.warnings.push(format!("the tests {twin} and {} are the same", made.name));
        }
        None => {}
    }
    ensure!(
        suite.tests.iter().all(|other| other.hashed.test.name() != made.name),
        "the test {} has the name of another; rename it",
        made.name
    );
    let record = TestRecord { origin: made.origin, key: made.key };
    suite.push(session, kind, made.name, (made.input, input_hash), record)
}
