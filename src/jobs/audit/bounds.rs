//! Which bounds the tests reach: those of the format, or with none, of the statement or of the
//! inferred shape.

use std::time::Instant;

use anyhow::Result;

use super::options::AuditOptions;
use super::stated::Stated;
use crate::format::{Footing, Format};
use crate::generate::{Coverage, Extremes, Gap, Generator, Rigour, Witness, breaches};
use crate::input;
use crate::judge::ToolFailure;
use crate::problem::doubt::Doubt;
use crate::problem::store::Test;
use crate::random::Random;
use crate::session::Session;
use crate::session::deadline::unless_late;
use crate::session::doubts::explaining::Doubts;
use crate::session::supply::cases::Cases;
use crate::session::supply::shape;
use crate::statement::{Observed, layout_of};

/// So many inputs at a bound are put to the validator.
const TRIES: usize = 3;

#[derive(Default)]
pub struct Bounds {
    pub extremes: Vec<Extremes>,
    /// What they were taken from, if that is not the problem's format.
    pub inferred_from: Option<String>,
    pub(super) doubt: Option<Doubt>,
    pub(super) unreached: Vec<UnreachedBound>,
    /// Those of the problem's format, or else of the statement's.
    pub(super) gaps: Vec<Gap>,
    /// Why some or all of them were not checked.
    pub(super) shortfall: Option<String>,
}

/// A bound or a choice that no test reaches.
pub(super) struct UnreachedBound {
    pub description: String,
    is_of_a_size: bool,
    /// A name and an input that reaches it, or why none was found.
    pub witness: Result<(String, Vec<u8>), String>,
    pub weight: Weight,
}

/// How much an unreached bound says against the tests.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    Sure,
    /// Only the validator has it, as far as an inferred shape shows.
    Shaped,
    /// It is an inferred one, and some test comes close to it.
    Slight,
    /// The input that reaches it may be invalid.
    Doubtful,
}

impl Bounds {
    pub(super) fn measure(
        session: &Session,
        tests: &[Test],
        stated: Option<&Stated>,
        options: AuditOptions,
    ) -> Result<Self> {
        if let Some(format) = &session.problem.format {
            return Self::of_format(session, format, tests, options.seed);
        }
        let mut of_statement = None;
        if let Some(stated) = stated.filter(|stated| stated.broken.is_empty()) {
            of_statement = coverage(session, &stated.format, tests)?.ok().map(|it| (stated, it));
        }
        let gaps = of_statement.as_ref().map_or(Vec::new(), |(_, it)| it.gaps(Rigour::Bounds));
        let is_whole = stated.is_some_and(Stated::has_most_bounds);
        let mut shortfall = None;
        if of_statement.is_none() || !is_whole {
            match Self::of_shape(session, tests, options)? {
                Ok(bounds) => return Ok(Self { gaps, ..bounds }),
                Err(why) => shortfall = Some(why),
            }
        }
        let Some((stated, coverage)) = of_statement else {
            return Ok(Self { shortfall, ..Self::default() });
        };
        let bounds = Inferred { session, format: &stated.format, stated: Some(stated), options };
        Ok(Self { gaps, ..bounds.measure(&coverage)? })
    }

    /// Adds those of a subtask.
    pub(super) fn add_subtask(
        &mut self,
        session: &Session,
        (name, format): (&str, &Format),
        tests: &[Test],
        seed: u64,
    ) -> Result<()> {
        let mut bounds = Self::of_format(session, format, tests, seed)?.unreached;
        bounds.retain(|bound| bound.witness.is_ok() || bound.is_of_a_size);
        self.unreached.extend(bounds.into_iter().map(|bound| UnreachedBound {
            description: format!("in the subtask {name}, {}", bound.description),
            witness: bound.witness.map(|(own, input)| (format!("{name}-{own}"), input)),
            ..bound
        }));
        Ok(())
    }

    fn of_format(session: &Session, format: &Format, tests: &[Test], seed: u64) -> Result<Self> {
        let mut coverage = Coverage::new(format);
        let measure = |test: &Test| Ok(Coverage::of(format, &test.input.bytes()?));
        for reached in session.progress.map("measuring", tests, measure)? {
            coverage.merge(&reached);
        }
        let cases = Cases::new(session, Some(format), &[], seed);
        let (generator, gaps) = (Generator::new(format, &[]), coverage.gaps(Rigour::Bounds));
        let unreached = session.progress.map("trying bounds", &gaps, |gap| {
            let (description, is_of_a_size) = (gap.describe(format), gap.is_of_a_size(format));
            let mut random = cases.random(&description);
            let (description, witness) =
                match generator.witness(gap, &mut random, |bytes| cases.passes(bytes))? {
                    Witness::Found(gap, bytes) => {
                        (gap.describe(format), Ok((gap.test_name(format), bytes)))
                    }
                    Witness::Lacking(why) => (description, Err(why.to_owned())),
                    Witness::RuledOut => return Ok(None),
                };
            Ok(Some(UnreachedBound { description, is_of_a_size, witness, weight: Weight::Sure }))
        })?;
        let unreached = unreached.into_iter().flatten().collect();
        Ok(Self { extremes: coverage.extremes(), unreached, gaps, ..Self::default() })
    }

    /// The error is why there is no shape to go by.
    fn of_shape(
        session: &Session,
        tests: &[Test],
        options: AuditOptions,
    ) -> Result<Result<Self, String>> {
        if !session.problem.infers_shape || session.problem.validators.is_empty() {
            return Ok(Err("there is no format".to_owned()));
        }
        let (infer, end) = (|| shape::format_if_any(session), Instant::now() + options.time);
        let inferred = session.builder.deadline.within(end, infer);
        let was_late = Instant::now() >= end;
        let why = match inferred {
            Ok(Some(Some(format))) => match coverage(session, format, tests)? {
                Ok(coverage) => {
                    return Inferred { session, format, stated: None, options }
                        .measure(&coverage)
                        .map(Ok);
                }
                Err(test) if was_late => format!("the time ran out before the shape fitted {test}"),
                Err(test) => format!("the shape that was inferred does not fit {test}"),
            },
            Ok(Some(None)) => "no shape could be inferred from the tests".to_owned(),
            Ok(None) => "the time ran out before a shape was inferred".to_owned(),
            Err(error) if error.is::<ToolFailure>() => {
                format!("no shape was inferred, since {error}")
            }
            Err(error) => return Err(error),
        };
        Ok(Err(format!("there is no format, and {why}")))
    }
}

/// The error is the name of a test that the format does not read, and that may reach anything.
fn coverage<'f>(
    session: &Session,
    format: &'f Format,
    tests: &[Test],
) -> Result<Result<Coverage<'f>, String>> {
    let measure = |test: &Test| {
        let (bytes, mut coverage) = (test.input.bytes()?, Coverage::new(format));
        if input::observe(format, &bytes, &mut coverage) {
            return Ok(Ok(coverage));
        }
        let respelled = Observed::respelled(&String::from_utf8_lossy(&bytes)).into_owned();
        let clean = input::clean(format, "", respelled.into_bytes());
        Ok(clean.map(|clean| Coverage::of(format, &clean)).map_err(|_| test.name().to_owned()))
    };
    let mut all = Coverage::new(format);
    for reached in session.progress.map("measuring", tests, measure)? {
        match reached {
            Ok(reached) => all.merge(&reached),
            Err(test) => return Ok(Err(test)),
        }
    }
    Ok(Ok(all))
}

/// A format that nobody wrote. A bound of it counts only as far as the validator bears it out.
struct Inferred<'a> {
    session: &'a Session<'a>,
    format: &'a Format,
    /// `None` for the shape of the tests.
    stated: Option<&'a Stated>,
    options: AuditOptions,
}

impl Inferred<'_> {
    fn measure(&self, coverage: &Coverage) -> Result<Bounds> {
        let Self { session, format, stated, options } = *self;
        let source = match stated {
            Some(stated) => format!("{}, as caseforge reads it", stated.origin),
            None => format!("the shape that was inferred, `{}`", layout_of(format)),
        };
        let (doubts, gaps) = (Doubts::new(session)?, coverage.gaps(Rigour::Bounds));
        let weigh = |gap: &Gap| unless_late(self.unreached(gap, &doubts));
        let all = || session.progress.map("trying bounds", &gaps, weigh);
        let tried = session.builder.deadline.within(Instant::now() + options.time, all)?;
        let tried = tried.unwrap_or_default();
        let is_late = tried.len() < gaps.len() || tried.iter().any(Option::is_none);
        Ok(Bounds {
            extremes: coverage.extremes(),
            inferred_from: Some(source),
            doubt: stated.map(Stated::doubt).or_else(|| doubts.all().pop()),
            unreached: tried.into_iter().flatten().flatten().collect(),
            gaps: Vec::new(),
            shortfall: is_late.then(|| "the time ran out".to_owned()),
        })
    }

    fn unreached(&self, gap: &Gap, doubts: &Doubts) -> Result<Option<UnreachedBound>> {
        let Self { session, format, stated, options } = *self;
        let Some(requirement) = gap.requirement(format) else { return Ok(None) };
        if stated.is_some() && matches!(format.footing_of(requirement), Footing::Guessed) {
            return Ok(None);
        }
        let mut random = Random::new(options.seed, &gap.describe(format));
        let (generator, mut witness) = (Generator::new(format, &[]), None);
        for input in generator.inputs_at(gap, &mut random).take(TRIES) {
            if session.validator.accepts(&input)? {
                witness = Some(input);
                break;
            }
        }
        let Some(witness) = witness else { return Ok(None) };
        let is_validated = session.validator.is_whole();
        // A bound is the validator's own if that refuses to go one further.
        let mut is_confirmed = || {
            let beyond = breaches(format, requirement, std::slice::from_ref(&witness), &mut random);
            let accepted = beyond.first().map(|it| session.validator.accepts(it)).transpose()?;
            anyhow::Ok(accepted == Some(false))
        };
        let is_sure = match stated {
            Some(stated) if stated.has_formula(requirement) => {
                is_validated || stated.unread().is_none()
            }
            Some(_) => is_validated && is_confirmed()?,
            None if !is_confirmed()? => return Ok(None),
            None => is_validated && doubts.about_input(&witness)?.is_empty(),
        };
        let weight = match is_sure {
            false => Weight::Doubtful,
            true if gap.is_narrow(format) => Weight::Slight,
            true if stated.is_none() => Weight::Shaped,
            true => Weight::Sure,
        };
        Ok(Some(UnreachedBound {
            description: gap.describe(format) + &gap.nearest(format).unwrap_or_default(),
            is_of_a_size: gap.is_of_a_size(format),
            witness: Ok((gap.test_name(format), witness)),
            weight,
        }))
    }
}
