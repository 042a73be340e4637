//! Builds a suite: samples, edge cases and random cases, each once, smallest first.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::cases::{Cases, Planned, parsed};
use super::histogram::Histogram;
use super::{Event, Session};
use crate::format::{Format, Setting};
use crate::generate::{Coverage, Recipe, Rigour, Size, Unmet, Witness};
use crate::problem::manifest::{self, Kind, Manifest, hash};
use crate::problem::store::{self, Hashed, Overwrite, Test};
use crate::process::interrupt;
use crate::random::{GENERATOR_VERSION, Random};
use crate::text::counted;
use crate::{input, parallel};

const MOST_TESTS: usize = 150;
const USUAL_RANDOM_TESTS: usize = 100;
/// How often a random test is drawn again when the extra validator rejects it.
const REJECTED_TRIES: usize = 60;
/// So many random tests in a row that come to nothing mean that the rest would too.
const HOPELESS_RUN: usize = 5;
/// The draws, and the bytes, that are spent on looking for one more distinct input.
const REPEAT_TRIES: usize = 2000;
const REPEAT_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub struct SuiteOptions {
    pub seed: u64,
    /// The number of random tests.
    pub count: Option<usize>,
    pub kind: Kind,
    pub settings: Vec<Setting>,
}

impl SuiteOptions {
    pub fn usual(seed: u64) -> Self {
        Self { seed, count: None, kind: Kind::All, settings: Vec::new() }
    }
}

#[derive(Default)]
pub struct Suite {
    pub tests: Vec<Hashed>,
    pub samples: usize,
    pub edges: usize,
    pub random: usize,
    /// How many inputs the extra validator rejected, if there is one.
    pub rejected: Option<usize>,
    pub answers: Histogram,
    /// What the suite lacks of what was asked for.
    pub shortfalls: Vec<String>,
    /// Inputs of the user's that the folder keeps, once it has been written.
    pub kept: usize,
    hashes: HashSet<String>,
}

impl Suite {
    /// Whether the input is new.
    fn add(
        &mut self,
        session: &Session,
        name: &str,
        bytes: Vec<u8>,
        input_hash: String,
    ) -> Result<bool> {
        let is_new = self.hashes.insert(input_hash.clone());
        if is_new {
            let test = Test {
                name: store::file_name(name),
                size: bytes.len(),
                input: session.hold(bytes)?,
                answer: None,
            };
            self.tests.push(Hashed { test, input_hash, answer_hash: None });
        }
        Ok(is_new)
    }
}

/// The first random input of a seed.
pub fn one_input(session: &Session, options: &SuiteOptions) -> Result<Vec<u8>> {
    let format = session.problem.format.narrowed(&options.settings)?;
    let cases = Cases::new(session, &format, &[], options.seed);
    let found =
        (0..HOPELESS_RUN).find_map(|attempt| random_input(session, &cases, 0, attempt).transpose());
    found.unwrap_or_else(|| Err(cases.all_rejected()))
}

pub fn build(session: &Session, options: &SuiteOptions) -> Result<Suite> {
    let format = session.problem.format.narrowed(&options.settings)?;
    let mut samples = session.samples()?;
    session.try_reference(&samples)?;
    samples.retain(|sample| {
        session.problem.folder.is_some() && input::is_valid(&format, &sample.input)
    });
    let parsed = parsed(&format, &samples);
    let cases = Cases::new(session, &format, &parsed, options.seed);

    let (mut suite, mut coverage) = (Suite::default(), Coverage::new(&format));
    if options.kind == Kind::All {
        for sample in &samples {
            coverage.merge(&Coverage::of(&format, &sample.input));
            suite.samples += usize::from(suite.add(
                session,
                &format!("sample-{}", sample.name.trim_start_matches("sample-")),
                sample.input.clone(),
                hash(&sample.input),
            )?);
        }
    }
    if options.kind != Kind::Random {
        // If no input can be made at all, say why before trying each edge case in vain.
        cases.fresh(&Recipe::uniform(Size::up_to(3)), &mut cases.random("probe"))?;
        add_edges(session, &cases, &format, coverage, &mut suite)?;
    }
    if options.kind != Kind::Edge {
        let count = options
            .count
            .unwrap_or(USUAL_RANDOM_TESTS.min(MOST_TESTS.saturating_sub(suite.tests.len())));
        add_random(session, &cases, count, &mut suite)?;
    }
    suite.rejected = session.problem.validator.as_ref().map(|_| cases.rejected.load(Relaxed));
    if suite.edges + suite.random == 0 && suite.rejected > Some(0) {
        return Err(cases.all_rejected());
    }
    suite.tests.sort_by_key(|hashed| hashed.test.size);
    let width = suite.tests.len().to_string().len().max(3);
    for (hashed, number) in suite.tests.iter_mut().zip(1..) {
        hashed.test.name = format!("{number:0width$}-{}", hashed.test.name);
    }
    if session.has_reference() {
        add_answers(session, &mut suite)?;
    }
    Ok(suite)
}

fn add_edges<'f>(
    session: &Session,
    cases: &Cases,
    format: &'f Format,
    mut coverage: Coverage<'f>,
    suite: &mut Suite,
) -> Result<()> {
    let planned: Vec<Planned> = cases.edges();
    (session.progress)(Event::Stage("making edge cases", Some(planned.len())));
    let make = |at: usize| {
        interrupt::check()?;
        Ok(cases
            .make(&planned[at])?
            .map(|bytes| (hash(&bytes), Coverage::of(format, &bytes), bytes)))
    };
    parallel::in_order(session.jobs, planned.len(), make, |at, made| {
        (session.progress)(Event::Step);
        if let Some((hash, reached, bytes)) = made {
            coverage.merge(&reached);
            suite.edges += usize::from(suite.add(session, planned[at].name(), bytes, hash)?);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    for (at, gap) in coverage.gaps(Rigour::Extremes).iter().enumerate() {
        interrupt::check()?;
        if coverage.covers(gap) || suite.tests.len() >= MOST_TESTS - 10 {
            continue;
        }
        let name = gap.test_name(format);
        let mut random = cases.random(&format!("{name}/{at}"));
        match cases.generator.witness(gap, &mut random, |bytes| cases.passes(bytes))? {
            Witness::Found(_, bytes) => {
                coverage.merge(&Coverage::of(format, &bytes));
                let hash = hash(&bytes);
                suite.edges += usize::from(suite.add(session, &name, bytes, hash)?);
            }
            Witness::Lacking(why) => {
                suite.shortfalls.push(format!("{}: {why}", gap.describe(format)))
            }
            Witness::RuledOut => {}
        }
    }
    Ok(())
}

fn add_random(session: &Session, cases: &Cases, count: usize, suite: &mut Suite) -> Result<()> {
    (session.progress)(Event::Stage("making random cases", Some(count)));
    let has_others = suite.edges > 0;
    let make = |number: usize, attempt: usize| {
        interrupt::check()?;
        let made = match random_input(session, cases, number, attempt) {
            // Where luck is needed, one input that cannot be made is no reason to lose the others.
            Err(error) if error.is::<Unmet>() && has_others => None,
            made => made?,
        };
        Ok(made.map(|bytes| (hash(&bytes), bytes)))
    };
    let (mut barren, mut lack) = (0, "the rest could not be constructed, or were rejected");
    parallel::in_order(
        session.jobs,
        count,
        |number| make(number, 0),
        |number, mut made| {
            (session.progress)(Event::Step);
            // Repeats are drawn again here, in order, so that the result does not depend on timing.
            let (mut attempt, mut spent) = (0, 0);
            while let Some((_, bytes)) =
                made.as_ref().filter(|(hash, _)| suite.hashes.contains(hash))
            {
                (attempt, spent) = (attempt + 1, spent + bytes.len());
                let tries =
                    if session.problem.validator.is_some() { REJECTED_TRIES } else { REPEAT_TRIES };
                if attempt > tries + 20 * suite.tests.len().min(tries * tries / 40)
                    || spent > REPEAT_BYTES
                {
                    lack = "no more distinct inputs seem to exist";
                    return Ok(ControlFlow::Break(()));
                }
                made = make(number, attempt)?;
            }
            barren = if made.is_some() { 0 } else { barren + 1 };
            if let Some((hash, bytes)) = made {
                suite.random += usize::from(suite.add(
                    session,
                    &format!("random-{}", number + 1),
                    bytes,
                    hash,
                )?);
            }
            Ok(if barren < HOPELESS_RUN {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        },
    )?;
    if suite.random < count {
        suite.shortfalls.push(format!(
            "made only {} of the {count} wanted: {lack}",
            counted(suite.random, "random test")
        ));
    }
    Ok(())
}

/// `None` if the extra validator rejects every try.
fn random_input(
    session: &Session,
    cases: &Cases,
    number: usize,
    attempt: usize,
) -> Result<Option<Vec<u8>>> {
    let mut random = cases.random(&format!("random-{number}/{attempt}"));
    let has_generators = !session.problem.generators.is_empty();
    for rejected in 0..REJECTED_TRIES {
        // A generator is often there because the format's own inputs get rejected.
        let is_external = has_generators && attempt < 3 && (number % 3 == 1 || rejected % 4 == 3);
        let external = if is_external {
            cases.external(number / 3 + rejected / 4, &mut random)?
        } else {
            None
        };
        let bytes = match external {
            Some(bytes) => bytes,
            None => cases
                .fresh(&recipe(cases, number, attempt + rejected / 4, &mut random), &mut random)?,
        };
        if cases.passes(&bytes)? {
            return Ok(Some(bytes));
        }
    }
    Ok(None)
}

/// Most random tests are small, where bugs show and can be read; every size has its turn.
fn recipe(cases: &Cases, number: usize, attempt: usize, random: &mut Random) -> Recipe {
    let size = match number % 100 {
        _ if attempt > 0 => Size::up_to(random.magnitude(2, 8 + attempt as i128)),
        0 => Size::up_to(random.magnitude(4, 100)),
        19 => Size::LARGE,
        9 | 29 | 39 | 49 => Size::up_to(random.between(5_000, 50_000)),
        turn @ ..50 if turn % 5 == 3 => Size::up_to(random.between(100, 2000)),
        turn if turn % 5 == 2 => Size::up_to(random.between(10, 100)),
        50.. => Size::up_to(random.between(2, 6)),
        _ => Size::up_to(random.between(2, 10)),
    };
    match (number, attempt % 2) {
        (0, _) | (_, 1) => Recipe::uniform(size),
        // Among a few small values, every coincidence that a solution can mishandle is likely.
        _ if number % 100 >= 50 && number % 2 == 1 => {
            Recipe::uniform(size).within(random.between(2, 12))
        }
        _ if number % 8 == 6 => cases.generator.echoing(Recipe::varied(size, random), random),
        _ => Recipe::varied(size, random),
    }
}

fn add_answers(session: &Session, suite: &mut Suite) -> Result<()> {
    let answers = session.stage("computing answers", &suite.tests, |hashed| {
        let answer =
            anyhow::Context::with_context(session.answer(&hashed.test.input.bytes()?), || {
                format!("test {} has no answer", hashed.test.name)
            })?;
        Ok((hash(&answer), Histogram::entry(&answer), session.hold(answer)?))
    })?;
    for (hashed, (hash, entry, answer)) in suite.tests.iter_mut().zip(answers) {
        (hashed.answer_hash, hashed.test.answer) = (Some(hash), Some(answer));
        suite.answers.add(entry);
    }
    Ok(())
}

/// Builds a suite and stores it in `folder`.
pub fn generate(
    session: &Session,
    options: &SuiteOptions,
    folder: &Path,
    overwrite: Overwrite,
) -> Result<Suite> {
    let mut suite = build(session, options)?;
    let SuiteOptions { seed, count, kind, ref settings } = *options;
    let manifest = Manifest {
        manifest_version: manifest::VERSION,
        generator_version: GENERATOR_VERSION,
        problem: session.problem.name.clone(),
        options: manifest::Options {
            seed,
            count,
            kind,
            set: settings.iter().map(Setting::to_string).collect(),
        },
        files: Default::default(),
        replacing: Vec::new(),
    };
    (session.progress)(Event::Stage("writing", Some(1)));
    suite.kept = store::write_suite(folder, &mut suite.tests, manifest, overwrite, session.jobs)?;
    Ok(suite)
}
