//! Sets up the checks that suit a program and its problem, and runs them on one input.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::looks::{Look, Looks};
use super::rearrangement::Rearrangement;
use super::wider::{self, Wider};
use crate::format::Format;
use crate::input;
use crate::judge::{
    Arguments, Compare, CompareMode, Contender, Outcome, Referee, Ruling, Start, Verdict,
};
use crate::problem::doubt::{Doubt, DoubtKind};
use crate::problem::{Answers, hash};
use crate::program::Submission;
use crate::random::Random;
use crate::search::tuning::{
    CHECKED_EVERY, FIRST_CHECKED, MOST_REARRANGED_BYTES, REARRANGEMENT_TRIES,
};
use crate::session::Session;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::doubts::failed_case::FailedCase;
use crate::session::stored::samples;
use crate::text::tokens;

/// The surest come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    /// A run-time check fails, and the wider build prints something else.
    Harmful,
    Wider,
    Look(Look),
    /// By its place among the examiner's rearrangements.
    Rearrangement(usize),
    /// A run-time check fails, with no effect on the output that could be seen. Accepted programs
    /// do that too, so it is no failure.
    RunTime,
}

/// What came of one input.
#[derive(Default)]
pub struct Examined {
    pub(super) failures: Vec<(Check, FailedCase)>,
    /// A rearrangement that left the output alone, and the hash of that output.
    pub(super) unmoved: Option<(usize, String)>,
}

enum Effect {
    /// The rearrangement gave no other valid input, or the program did not get through that.
    Unknown,
    None,
    Moved(Box<FailedCase>),
}

struct Build {
    contender: Contender,
    description: String,
}

pub struct Examiner<'a> {
    pub(super) doubts: &'a Doubts<'a>,
    session: &'a Session<'a>,
    pub(super) contender: &'a Contender,
    pub(super) format: Option<&'a Format>,
    seed: u64,
    checked: Option<Contender>,
    inputs_seen: AtomicUsize,
    wider: Option<Build>,
    has_samples: bool,
    looks: Option<Looks>,
    pub(super) rearrangements: Vec<Rearrangement>,
}

impl<'a> Examiner<'a> {
    /// The first sample whose answer the program does not give. Other failures are left to the
    /// search, which shrinks them.
    pub fn failed_sample(
        doubts: &Doubts,
        contender: &Contender,
    ) -> Result<Option<(String, FailedCase)>> {
        let (session, problem) = (doubts.session, doubts.session.problem);
        let compare = Referee::Compare(problem.compare);
        let referee = if problem.has_checker() { session.judge.referee()? } else { &compare };
        for sample in samples::valid(session)? {
            if sample.answer.is_none() || problem.lacks_checker() {
                continue;
            }
            let [input, answer] = sample.bytes()?;
            let mut outcome = contender.judge(session.builder.pool, referee, &input, &answer)?;
            let verdict = outcome.ruling.verdict;
            // With no answer to compare, one that reads a file which is not there seems to pass.
            let may_misread = contender.program.opens_file.is_some();
            if verdict == Verdict::WrongAnswer || (verdict == Verdict::RuntimeError && may_misread)
            {
                let run =
                    JudgedRun { contender, input: &input, answer: &answer, test: Some(&sample) };
                let doubts = doubts.explaining(run, &mut outcome)?;
                let failure = FailedCase::new(input.to_vec(), answer.to_vec(), outcome, doubts);
                return Ok(Some((format!("the sample {}", sample.origin()), failure)));
            }
        }
        Ok(None)
    }

    pub fn new(
        doubts: &'a Doubts<'a>,
        (contender, submission): (&'a Contender, &Submission),
        format: Option<&'a Format>,
        seed: u64,
    ) -> Result<Self> {
        let (session, problem) = (doubts.session, doubts.session.problem);
        let mut answered = Vec::new();
        for sample in samples::valid(session)?.iter().filter(|sample| sample.answer.is_some()) {
            answered.push(sample.bytes()?.map(|bytes| bytes.to_vec()));
        }
        let mut examiner = Self {
            doubts,
            session,
            contender,
            format,
            seed,
            checked: None,
            inputs_seen: AtomicUsize::new(0),
            wider: None,
            has_samples: !answered.is_empty() && !problem.lacks_checker(),
            looks: None,
            rearrangements: Vec::new(),
        };
        // Nothing can tell which inputs keep a promise about the answer.
        if session.validator.unchecked_promise().is_some() {
            return Ok(examiner);
        }
        examiner.checked = session.builder.checked_contender(contender, submission)?;
        if problem.has_checker() {
            return Ok(examiner);
        }
        let statement = problem.statement()?.unwrap_or_default();
        let mut looks = Looks::new(problem, &statement, &answered);
        if problem.answers == Answers::Many {
            looks.kept.retain(|look| matches!(look, Look::NotEmpty | Look::KnownWords));
        } else {
            examiner.wider = examiner.wider_build(submission, &answered)?;
            examiner.rearrangements = examiner.rearrangements_that_hold(&answered)?;
        }
        Ok(Self { looks: Some(looks), ..examiner })
    }

    /// The first version of the program with wider numbers that builds, and gives the samples'
    /// answers.
    fn wider_build(&self, own: &Submission, samples: &[[Vec<u8>; 2]]) -> Result<Option<Build>> {
        let (Submission::Source(own), true) = (own, self.has_samples) else { return Ok(None) };
        let has_tolerance = self.session.problem.compare.mode == CompareMode::Float;
        'ways: for Wider { source, description } in wider::all(own, has_tolerance) {
            let built = self.session.builder.warm_contender(&Submission::Source(source))?;
            let Ok(contender) = built else { continue };
            for [input, answer] in samples {
                let output = self.output(Start::Cold, &contender, input)?;
                if output.is_none_or(|output| self.difference(answer, &output).is_some()) {
                    continue 'ways;
                }
            }
            return Ok(Some(Build { contender, description }));
        }
        Ok(None)
    }

    /// Those that change some sample's input, and no sample's output.
    fn rearrangements_that_hold(&self, samples: &[[Vec<u8>; 2]]) -> Result<Vec<Rearrangement>> {
        let mut kept = Vec::new();
        'rearrangements: for rearrangement in self.format.map_or(Vec::new(), Rearrangement::all) {
            let mut has_held = false;
            for [input, _] in samples {
                let Some(outcome) = self.run(Start::Warm, self.contender, input)? else { continue };
                for number in 0..REARRANGEMENT_TRIES {
                    match self.effect(Start::Warm, (&rearrangement, number), input, &outcome)? {
                        Effect::Moved(_) => continue 'rearrangements,
                        Effect::None => has_held = true,
                        Effect::Unknown => {}
                    }
                }
            }
            kept.extend(has_held.then_some(rearrangement));
        }
        Ok(kept)
    }

    pub(super) fn has_wider_build(&self) -> bool {
        self.wider.is_some()
    }

    /// What was checked, in words. A rearrangement that often moved outputs checked nothing.
    pub(super) fn checks(&self, is_dropped: impl Fn(Check) -> bool) -> Vec<String> {
        let looks = self.looks.as_ref().filter(|looks| !looks.kept.is_empty());
        let held = self
            .rearrangements
            .iter()
            .enumerate()
            .filter(|&(at, _)| !is_dropped(Check::Rearrangement(at)));
        let rearrangements = held.filter_map(|(_, it)| Some(it.description(self.format?)));
        (self.checked.iter().map(|_| "run-time checks".to_owned()))
            .chain(self.wider.iter().map(|wider| wider.description.clone()))
            .chain(self.has_samples.then(|| "the samples' answers".to_owned()))
            .chain(looks.map(|_| "the look of the output".to_owned()))
            .chain(rearrangements)
            .collect()
    }

    /// `outcome` is that of the usual build, which got through the input.
    pub fn examine(&self, input: &[u8], outcome: &Outcome) -> Result<Examined> {
        let mut examined = Examined::default();
        if self.may_break_a_promise(input)? {
            return Ok(examined);
        }
        examined.failures.extend(self.builds(Start::Warm, input, outcome)?);
        for &look in self.looks.iter().flat_map(|looks| &looks.kept) {
            examined
                .failures
                .extend(self.look(look, input, outcome).map(|it| (Check::Look(look), it)));
        }
        if !self.rearrangements.is_empty() {
            let at = self.random(input, 0).below(self.rearrangements.len());
            match self.effect(Start::Warm, (&self.rearrangements[at], 0), input, outcome)? {
                Effect::Unknown => {}
                Effect::None => examined.unmoved = Some((at, hash(&outcome.output))),
                Effect::Moved(failure) => {
                    examined.failures.push((Check::Rearrangement(at), *failure))
                }
            }
        }
        examined.failures.iter_mut().try_for_each(|(_, failure)| self.complete(failure))?;
        Ok(examined)
    }

    /// Adds the doubts about the input, and a function's arguments. The judge gives those only to a
    /// run that fails, and here it was a check that failed.
    fn complete(&self, failure: &mut FailedCase) -> Result<()> {
        failure.doubts.extend(self.doubts.about_input(&failure.input)?);
        failure.outcome.arguments = Arguments::of(&self.contender.program, &failure.input);
        Ok(())
    }

    /// Right programs print anything on an input that the statement rules out.
    fn may_break_a_promise(&self, input: &[u8]) -> Result<bool> {
        Ok(self.doubts.about_input(input)?.iter().any(|doubt| doubt.kind == DoubtKind::Unread))
    }

    /// Runs the program and one check again, on any valid input.
    pub(super) fn repeat(
        &self,
        start: Start,
        check: Check,
        input: &[u8],
    ) -> Result<Option<FailedCase>> {
        let Some(outcome) = self.run(start, self.contender, input)? else { return Ok(None) };
        if self.may_break_a_promise(input)? {
            return Ok(None);
        }
        let mut failure = None;
        match check {
            Check::Look(look) => failure = self.look(look, input, &outcome),
            Check::Rearrangement(at) => {
                for number in 0..REARRANGEMENT_TRIES {
                    let effect =
                        self.effect(start, (&self.rearrangements[at], number), input, &outcome)?;
                    if let Effect::Moved(moved) = effect {
                        failure = Some(*moved);
                        break;
                    }
                }
            }
            _ => {
                failure =
                    self.builds(start, input, &outcome)?.filter(|it| it.0 == check).map(|it| it.1)
            }
        }
        failure.iter_mut().try_for_each(|failure| self.complete(failure))?;
        Ok(failure)
    }

    fn builds(
        &self,
        start: Start,
        input: &[u8],
        outcome: &Outcome,
    ) -> Result<Option<(Check, FailedCase)>> {
        // Only a failure of the usual build is confirmed by a cold run.
        let start = if self.contender.can_run_warm() { start } else { Start::Cold };
        let run = |wider: &Build| self.output(start, &wider.contender, input);
        let build = self.wider.as_ref().map_or("", |wider| &wider.description);
        let other = self.wider.as_ref().map(run).transpose()?.flatten();
        let difference = other.and_then(|it| Some((self.difference(&it, &outcome.output)?, it)));
        let number = self.inputs_seen.fetch_add(1, Relaxed);
        let is_due =
            difference.is_some() || number < FIRST_CHECKED || number.is_multiple_of(CHECKED_EVERY);
        let measure = |checked| self.session.judge.measure(Start::Cold, checked, input);
        let report = self.checked.as_ref().filter(|_| is_due).map(measure).transpose()?;
        let report = report.filter(|it| it.ruling.verdict == Verdict::RuntimeError);
        let failed = |answer, report| FailedCase::new(input.into(), answer, report, Vec::new());
        let (check, failure) = match (difference, report) {
            (None, report) => return Ok(report.map(|it| (Check::RunTime, failed(Vec::new(), it)))),
            (Some((_, other)), Some(report)) => (Check::Harmful, failed(other, report)),
            (Some((reason, other)), None) => {
                let assumed = format!("{build} does what the program means to");
                (Check::Wider, suspected(input, other, outcome, reason, assumed))
            }
        };
        let explanation = Some(format!("The expected output is that of {build}."));
        Ok(Some((check, FailedCase { explanation, ..failure })))
    }

    fn look(&self, look: Look, input: &[u8], outcome: &Outcome) -> Option<FailedCase> {
        let reason = self.looks.as_ref()?.flaw(look, input, &outcome.output)?;
        Some(suspected(input, Vec::new(), outcome, reason, look.assumption().to_owned()))
    }

    fn effect(
        &self,
        start: Start,
        (rearrangement, number): (&Rearrangement, usize),
        input: &[u8],
        outcome: &Outcome,
    ) -> Result<Effect> {
        let format = self.format.filter(|_| input.len() <= MOST_REARRANGED_BYTES);
        let Some((format, values)) =
            format.and_then(|it| Some((it, input::read_valid(it, input)?)))
        else {
            return Ok(Effect::Unknown);
        };
        let files = rearrangement.apply(format, &values, &mut self.random(input, 1 + number));
        let files = Vec::from_iter(files.iter().map(|file| file.write(format)));
        let mut other = Vec::new();
        for file in &files {
            let is_usable = file != input
                && input::is_valid(format, file)
                && self.session.validator.objection(file)?.is_none();
            match is_usable.then(|| self.output(start, self.contender, file)).transpose()?.flatten()
            {
                Some(output) => other.extend(output.trim_ascii_end().iter().chain(b"\n")),
                None => return Ok(Effect::Unknown),
            }
        }
        let comparable = |output: &[u8]| {
            let unnumbered = regex::bytes::regex!(r"(?m)^Case #?[0-9]+:?").replace_all(output, b"");
            let mut values = Vec::from_iter(tokens(&unnumbered));
            if rearrangement.moves_answers() {
                values.sort_unstable();
            }
            values.join(&b' ')
        };
        if files.is_empty() {
            return Ok(Effect::Unknown);
        } else if self.difference(&comparable(&other), &comparable(&outcome.output)).is_none() {
            return Ok(Effect::None);
        }
        let what = rearrangement.description(format);
        let (reason, assumed) =
            (format!("{what} changes the output"), format!("{what} leaves the answer alone"));
        let failure = suspected(input, other, outcome, reason, assumed);
        Ok(Effect::Moved(Box::new(FailedCase { changed_inputs: files, ..failure })))
    }

    /// Randomness that depends on the input, and not on which thread asks or when.
    fn random(&self, input: &[u8], number: usize) -> Random {
        Random::new(self.seed, &format!("change-{number}-{}", hash(input)))
    }

    /// `None` if the program crashes or breaks a limit.
    fn run(&self, start: Start, program: &Contender, input: &[u8]) -> Result<Option<Outcome>> {
        let outcome = self.session.judge.measure(start, program, input)?;
        Ok(Some(outcome).filter(|it| it.ruling.verdict == Verdict::Accepted))
    }

    fn output(&self, start: Start, program: &Contender, input: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(self.run(start, program, input)?.map(|outcome| outcome.output))
    }

    /// How two outputs differ, if they do in more than their spacing.
    fn difference(&self, expected: &[u8], output: &[u8]) -> Option<String> {
        let own = self.session.problem.compare;
        let mode = if own.mode == CompareMode::Float { own.mode } else { CompareMode::Tokens };
        let ruling = Compare { mode, ..own }.rule(expected, output);
        (ruling.verdict != Verdict::Accepted && expected != output).then_some(ruling.reason)
    }
}

/// A wrong answer that holds only if `assumed` is true, which becomes its doubt.
fn suspected(
    input: &[u8],
    expected: Vec<u8>,
    outcome: &Outcome,
    reason: String,
    assumed: String,
) -> FailedCase {
    let outcome = Outcome { ruling: Ruling::new(Verdict::WrongAnswer, reason), ..outcome.clone() };
    FailedCase::new(input.to_vec(), expected, outcome, vec![Doubt::assumed(assumed)])
}
