//! A format for a package that has none, inferred from its tests. It only makes and edits inputs:
//! the package's validators decide which of them are valid.

use anyhow::{Context, Result, ensure};

use crate::format::Format;
use crate::generate::edit::Dictionary;
use crate::generate::{Generator, Recipe, Size};
use crate::input;
use crate::problem::Content;
use crate::problem::package::{OwnTest, TestSource};
use crate::process::interrupt;
use crate::random::Random;
use crate::search::tuning::{
    SHAPE_COUNTS, SHAPE_DRAWS, SHAPE_FAILED_DRAW_PART, SHAPE_GENERATOR_SEEDS, SHAPE_VALIDATIONS,
    SHAPE_WINDOW_EVERY, SHAPE_WINDOWS,
};
use crate::session::Session;
use crate::session::deadline::{OutOfTime, unless_late};
use crate::session::stored;
use crate::statement::{Observed, ObservedFormat};
use crate::text::counted;

/// The tests are looked at from the smallest up, to so many bytes in all.
const MOST_BYTES: usize = 6 << 20;
/// So many are validated at a time, and lost if a search's time runs out meanwhile.
const TESTS_AT_A_TIME: usize = 4;
/// A wider format is not tried if even its smallest input has more values than this.
const MOST_VALUES_DRAWN: i128 = 2_500_000;

/// The problem's format or else its inferred shape, if it has either.
pub fn format_if_any<'a>(session: &'a Session) -> Result<Option<&'a Format>> {
    match &session.problem.format {
        Some(format) => Ok(Some(format)),
        None => Ok(inferred(session)?.map(|shape| &shape.format)),
    }
}

/// The same, for a `job` that cannot be done without one.
pub fn format_for<'a>(session: &'a Session, job: &str) -> Result<&'a Format> {
    let problem = session.problem;
    match format_if_any(session)? {
        Some(format) => Ok(format),
        None if !problem.infers_shape => problem.format_for(job),
        None => problem.format_for(job).context(match problem.validators.is_empty() {
            true => "the package has no validator that runs here, so nothing could tell whether a new input is valid",
            false => "the shape of the input could not be inferred, since no one layout reads the package's smallest tests",
        }),
    }
}

/// A shape that reads this input, which may be unlike any of the tests.
pub fn fitting(session: &Session, input: &[u8]) -> Result<Option<Format>> {
    let reads = |format: &Format| input::read(format, "", input).is_ok();
    match format_if_any(session)?.filter(|format| reads(format)) {
        Some(usual) => Ok(Some(usual.clone())),
        None if can_infer(session) => {
            let inputs = [vec![input.to_vec()], examples(session)?.inputs].concat();
            observe(session, &inputs, |observed| Ok(observed.format().filter(reads)))
        }
        None => Ok(None),
    }
}

/// The inferred shape, kept to every habit of the package's tests. `None` if they have no habit.
pub fn strictest<'a>(session: &'a Session) -> Result<Option<&'a Format>> {
    Ok(inferred(session)?.and_then(|shape| shape.strictest.as_ref()))
}

/// A sentence about what all the package's tests keep and this valid input does not, if that may
/// be a promise which the validator forgot.
pub fn broken_habit(session: &Session, input: &[u8]) -> Result<Option<String>> {
    Ok(inferred(session)?.and_then(|shape| shape.broken_habit(input)))
}

fn can_infer(session: &Session) -> bool {
    session.problem.infers_shape && !session.problem.validators.is_empty()
}

fn inferred<'a>(session: &'a Session) -> Result<Option<&'a ObservedFormat>> {
    Ok(session
        .shape
        .get_or_try_init(|| if can_infer(session) { infer(session) } else { Ok(None) })?
        .as_ref())
}

fn infer(session: &Session) -> Result<Option<ObservedFormat>> {
    let Examples { inputs, larger } = examples(session)?;
    observe(session, &inputs, |mut observed| {
        let tools = session.validator.tools()?;
        let sources: Vec<&[u8]> = tools.iter().map(|tool| &tool.program.source[..]).collect();
        let constants = Dictionary::constants(&sources);
        let mut is_late = false;
        observed.loosen(&constants, |present, other| {
            let holds =
                if is_late { None } else { unless_late(is_borne_out(session, present, other))? };
            is_late = holds.is_none();
            anyhow::Ok(holds == Some(true))
        })?;
        if is_late {
            observed.trust_no_check();
            session.progress.note(
                "the time ran out while the input's shape was inferred, so new inputs stay closer to the tests than the validator demands; a longer --time lets them go further",
            );
        }
        session.progress.note(&format!(
            "there is no input.format, so the shape of the input was inferred from {}; the package's validator decides which inputs are valid",
            counted(observed.tests.len(), "input")
        ));
        let larger = larger.iter().map(|input| Ok(input.bytes()?.into_owned()));
        ObservedFormat::of(&observed, larger, session.problem.generators.is_empty())
    })
}

fn observe<T>(
    session: &Session,
    inputs: &[Vec<u8>],
    then: impl FnOnce(Observed) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let texts = inputs.iter().filter_map(|input| std::str::from_utf8(input).ok());
    let texts = Vec::from_iter(texts.map(Observed::respelled));
    session.progress.begin("inferring the input's shape", None);
    Observed::of(&Vec::from_iter(texts.iter().map(|text| &**text))).map_or(Ok(None), then)
}

struct Examples {
    /// From the smallest up.
    inputs: Vec<Vec<u8>>,
    /// Those that there was no room for.
    larger: Vec<Content>,
}

fn examples(session: &Session) -> Result<Examples> {
    let mut own = Vec::from_iter(session.problem.package.iter().flat_map(|it| &it.tests));
    own.sort_by_cached_key(|test| match &test.source {
        TestSource::Files(files) => files.input().metadata().map_or(0, |file| file.len()),
        _ => u64::MAX,
    });
    let (mut tests, mut is_late) = (Vec::new(), false);
    for batch in own.chunks(TESTS_AT_A_TIME.max(session.progress.jobs)) {
        let is_wanted = |test: &OwnTest| batch.iter().any(|it| std::ptr::eq(*it, test));
        let Some((valid, _)) = unless_late(stored::read_own(session, is_wanted))? else {
            is_late = true;
            break;
        };
        tests.extend(valid);
    }
    tests.sort_by_key(|test| test.size);
    let generators = session.generators.tools()?.len();
    let turns: Vec<usize> = (0..generators * SHAPE_GENERATOR_SEEDS).collect();
    let run = |turn: usize| {
        let input = session.generators.run(turn % generators, 1 + turn / generators)?;
        Ok(session.validator.refusal(&input)?.is_none().then_some(input))
    };
    let made = session.progress.map("trying generators", &turns, |&turn| unless_late(run(turn)))?;
    is_late |= made.contains(&None);
    let mut inputs = Vec::from_iter(made.into_iter().flatten().flatten());
    ensure!(!(is_late && inputs.is_empty() && tests.is_empty()), OutOfTime);
    let (mut bytes, mut larger) = (0, Vec::new());
    for test in tests {
        bytes += test.size;
        match bytes <= MOST_BYTES {
            true => inputs.push(test.input.bytes()?.into_owned()),
            false => larger.push(test.input),
        }
    }
    inputs.sort_by_key(Vec::len);
    inputs.dedup();
    let mut bytes = 0;
    let is_too_much = |input: &mut Vec<u8>| {
        bytes += input.len();
        bytes > MOST_BYTES
    };
    for input in inputs.extract_if(.., is_too_much) {
        larger.push(session.stash.keep(input)?);
    }
    Ok(Examples { inputs, larger })
}

/// Whether the validators accept some input of `other` that `present` lacks.
fn is_borne_out(session: &Session, present: &Format, other: &Format) -> Result<bool> {
    if other.least_values() > MOST_VALUES_DRAWN {
        return Ok(false);
    }
    let (generator, mut random) = (Generator::new(other, &[]), Random::new(0, &other.source));
    let (mut shown, mut spent) = (0, 0);
    for draw in 0..SHAPE_DRAWS {
        interrupt::check()?;
        let recipe = Recipe::uniform(Size::up_to(SHAPE_COUNTS[draw % SHAPE_COUNTS.len()]));
        let recipe = match (draw + 1).is_multiple_of(SHAPE_WINDOW_EVERY) {
            true => recipe.within(SHAPE_WINDOWS[draw % SHAPE_WINDOWS.len()]),
            false => recipe,
        };
        let Some(input) = generator.edge(&recipe, &mut random) else {
            spent += MOST_BYTES / SHAPE_FAILED_DRAW_PART;
            if spent > MOST_BYTES { break } else { continue }
        };
        spent += input.len();
        if !input::is_valid(present, &input) {
            shown += 1;
            if session.validator.refusal(&input)?.is_none() {
                return Ok(true);
            }
        }
        if shown == SHAPE_VALIDATIONS || spent > MOST_BYTES {
            break;
        }
    }
    Ok(false)
}
