//! The format that the statement gives, as a second opinion on the tests and the validator.

use anyhow::Result;
use regex::{Regex, regex};

use crate::format::{Footing, Format, MarkKind, Requirement, RuleId};
use crate::input::{self, Breach};
use crate::jobs::infer::Outline;
use crate::problem::doubt::{Doubt, DoubtKind};
use crate::problem::store::Test;
use crate::session::Session;
use crate::session::stored::samples;
use crate::statement::{MAX_STATEMENT_BYTES, Sample, Statement};
use crate::text::decode_prose;
use crate::value::{Comparator, Number, Side};

const LARGEST_SAMPLE: usize = 20_000;
/// So many of the smallest tests stand in for samples, where there are none.
const STAND_INS: usize = 3;
/// How often a test that shows a misreading joins the samples, and how large it may be.
const REREADINGS: usize = 5;
const LARGEST_REREAD: usize = 1 << 20;

pub(super) struct Stated {
    pub origin: String,
    pub format: Format,
    /// All that it says before its output section, in plain spelling.
    prose: String,
    /// The requirements that tests break.
    pub broken: Vec<Broken>,
}

pub(super) struct Broken {
    pub requirement: Requirement,
    pub tests: usize,
    /// The first of them, and what is wrong with it.
    pub example: String,
}

impl Stated {
    /// `None` if there is no statement. The error is why it was of no use.
    pub fn read(session: &Session, tests: &[Test]) -> Result<Option<Result<Self, String>>> {
        // The statement of an interactive problem does not describe the files of its tests.
        if session.problem.interactor.is_some() || session.problem.is_interactive {
            return Ok(None);
        }
        let (origin, text) = match session.problem.statement_source() {
            Ok(Some(source)) if source.1.len() <= MAX_STATEMENT_BYTES => source,
            Ok(_) => return Ok(None),
            Err(error) => return Ok(Some(Err(format!("{error:#}")))),
        };
        session.progress.begin("reading the statement", None);
        let mut samples = examples(session, tests)?;
        let mut tests = Vec::from_iter(tests);
        tests.sort_by_key(|test| test.size);
        // A format's own tests say nothing about how to read the statement.
        let mut rereadings = if session.problem.format.is_some() { 0 } else { REREADINGS };
        let mut failure = format!("no format could be read from {origin}");
        loop {
            let Some(mut stated) = Self::infer(&origin, &text, &samples) else {
                return Ok(Some(Err(failure)));
            };
            let breach = |test: &&Test| Ok(Breach::in_input(&stated.format, &test.input.bytes()?));
            let breaches = session.progress.map("comparing with the statement", &tests, breach)?;
            let breaches = tests.iter().zip(breaches).filter_map(|(&test, it)| Some((test, it?)));
            let (real, misread): (Vec<_>, Vec<_>) =
                breaches.partition(|it| stated.is_credible(it.1));
            if let Some((test, _)) = misread.first() {
                failure = format!("what was read from {origin} does not fit {}", test.name());
            }
            match misread.first() {
                Some((test, _))
                    if real.is_empty() && rereadings > 0 && test.size <= LARGEST_REREAD =>
                {
                    samples.push(sample_of(test)?);
                    rereadings -= 1;
                }
                Some(_) if real.is_empty() && session.problem.format.is_none() => {
                    return Ok(Some(Err(failure)));
                }
                _ => {
                    real.into_iter().try_for_each(|(test, breach)| stated.note(test, breach))?;
                    return Ok(Some(Ok(stated)));
                }
            }
        }
    }

    fn infer(origin: &str, text: &str, samples: &[Sample]) -> Option<Self> {
        let statement = Statement::read(text);
        let prose = [&*statement.story, &statement.input, &statement.constraints].join("\n");
        let inferred = Outline::of(Some(statement), samples.to_vec()).infer().ok()?;
        let format = Format::parse(origin, inferred.format.as_bytes()).ok()?;
        // The samples alone give a format too, of which the statement says nothing.
        let is_read = |it: &Requirement| !matches!(format.footing_of(*it), Footing::Guessed);
        format.requirements().into_iter().find(is_read)?;
        Some(Self { origin: origin.to_owned(), format, prose, broken: Vec::new() })
    }

    /// Whether a test's breach could be its own fault. Otherwise it shows a misreading or a guess.
    fn is_credible(&self, breach: Breach) -> bool {
        let Breach::Of(requirement) = breach else { return false };
        let is_plausible = match requirement {
            Requirement::Decimals(_) => false,
            Requirement::Bound(..) => self.spells_out(requirement),
            Requirement::Rule(rule) if self.format.rules[rule].claim.condition().is_some() => {
                self.spells_out(requirement)
            }
            _ => true,
        };
        is_plausible && !matches!(self.format.footing_of(requirement), Footing::Guessed)
    }

    fn note(&mut self, test: &Test, breach: Breach) -> Result<()> {
        let Breach::Of(requirement) = breach else { return Ok(()) };
        match self.broken.iter_mut().find(|known| known.requirement == requirement) {
            Some(known) => known.tests += 1,
            None => {
                let fault = fault_in(&self.format, &test.input.bytes()?);
                self.broken.push(Broken {
                    requirement,
                    tests: 1,
                    example: format!("{}, {fault}", test.name()),
                });
            }
        }
        Ok(())
    }

    /// Whether most of its bounds come from the statement, and not from the samples.
    pub fn has_most_bounds(&self) -> bool {
        let all = self.format.requirements().into_iter();
        let (guessed, read): (Vec<_>, Vec<_>) = (all
            .filter(|it| matches!(it, Requirement::Bound(..))))
        .partition(|&it| matches!(self.format.footing_of(it), Footing::Guessed));
        read.len() > guessed.len()
    }

    pub fn doubt(&self) -> Doubt {
        let text = format!("the format that was read from {}", self.origin);
        Doubt { kind: DoubtKind::Guessed, text }
    }

    /// A sentence that may restrict the input, and that the format lacks.
    pub fn unread(&self) -> Option<String> {
        let mut marks = self.format.marks().into_iter();
        marks.find(|mark| mark.kind == MarkKind::Unread).map(|mark| mark.text)
    }

    /// Whether a misreading is unlikely: a formula shows it, or it has a number that can only have
    /// come from the statement. The reader also takes rules from words, or from what is usual.
    pub fn spells_out(&self, requirement: Requirement) -> bool {
        let format = &self.format;
        let number = match requirement {
            // A length may be worked out, or be one in words, and a set's ends are no bounds.
            Requirement::Bound(var, _)
                if format.vars[var].is_free_text() || !format.vars[var].parts.is_empty() =>
            {
                None
            }
            Requirement::Rule(rule) => upper_limit(format, rule).map(|(_, most)| most),
            _ => format.bound_of(requirement).and_then(|bound| bound.constant()),
        };
        let is_stated = matches!(format.footing_of(requirement), Footing::Stated);
        self.has_formula(requirement)
            || (is_stated && number.is_some_and(|it| it.floor().abs() > 2))
    }

    /// Whether it stands in the statement as a formula, and nothing about it was guessed.
    pub fn has_formula(&self, requirement: Requirement) -> bool {
        let format = &self.format;
        if !matches!(format.footing_of(requirement), Footing::Stated) {
            return false;
        }
        match requirement {
            Requirement::Bound(var, side) => {
                // The format's `tm` may be the statement's `t_m`.
                let letters =
                    format.vars[var].name.chars().map(|it| regex::escape(&it.to_string()));
                let name = Vec::from_iter(letters).join("_?");
                let name = format!(r"(?-u:\b){name}(?:_\w+|_\([^()]*\))?");
                let name =
                    if format.vars[var].is_free_text() { format!(r"\|{name}\|") } else { name };
                let before = r"(?:[\w|]+(?:\([^()]*\))?, ?(?:\.\.\. ?, ?)?)*";
                let after = r"(?:, ?[\w|.]+(?:\([^()]*\))?)*";
                let pattern = match side {
                    Side::Low => format!(r"<=? {before}{name}(?:\W|$)|{name}{after} >"),
                    Side::High => format!(r"{name}{after} <|>=? {before}{name}(?:\W|$)"),
                };
                Regex::new(&pattern).is_ok_and(|formula| formula.is_match(&self.prose))
            }
            Requirement::Rule(rule) => {
                let bare = |text: &str| {
                    regex!(r"_[a-z]|\[[a-z]\]|\s").replace_all(text, "").replace("==", "=")
                };
                let is_condition = format.rules[rule].claim.condition().is_some();
                is_condition && bare(&self.prose).contains(&bare(&format.wording_of(requirement)))
            }
            _ => false,
        }
    }
}

/// Of a rule such as `sum(N) <= 2e5`, the left side and the number.
pub(super) fn upper_limit(format: &Format, rule: RuleId) -> Option<(String, Number)> {
    let (left, comparator, right) = format.rules[rule].claim.condition()?.as_comparison()?;
    let subject = format.text(left.span).replace(' ', "").to_lowercase();
    Some((subject, right.constant()?)).filter(|_| comparator == Comparator::AtMost)
}

/// "line 2: a is 0, but …", of an invalid input.
pub(super) fn fault_in(format: &Format, bytes: &[u8]) -> String {
    let Err(error) = input::read(format, "", bytes) else { return String::new() };
    let line = error.excerpts.first().map_or(String::new(), |at| format!("line {}: ", at.line));
    format!("{line}{}", error.message)
}

/// The reader drops what its samples refute, so it must not see the tests that it is to judge.
fn examples(session: &Session, tests: &[Test]) -> Result<Vec<Sample>> {
    let mut chosen = match &session.problem.package {
        Some(package) => {
            let is_sample = |test: &&Test| {
                package.tests.iter().any(|own| own.is_sample && own.name == test.name())
            };
            tests.iter().filter(is_sample).cloned().collect()
        }
        None => samples::read(session)?.0,
    };
    if chosen.is_empty() {
        chosen = tests.to_vec();
        chosen.sort_by_key(|test| test.size);
        chosen.truncate(STAND_INS);
    }
    chosen.iter().filter(|test| test.size <= LARGEST_SAMPLE).map(sample_of).collect()
}

fn sample_of(test: &Test) -> Result<Sample> {
    let input = decode_prose(&test.input.bytes()?);
    Ok(Sample { origin: test.name().to_owned(), input, ..Sample::default() })
}
