//! One pass of `stress`: a search among the inputs of one format.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;

use super::alone::{Examined, Examiner, Suspicions};
use super::plan::{plan, sample_label};
use super::result::{StressOptions, StressResult};
use crate::format::Format;
use crate::input;
use crate::judge::{Contender, Start, ToolFailure, Verdict};
use crate::search::tuning::{
    LEAST_REFERENCE_TIME, QUICK_PASS_CASES, QUICK_PASS_PART, REFERENCE_TIME_PART,
};
use crate::search::{Origin, Pace, SizeClass};
use crate::session::Session;
use crate::session::doubts::activity::Activity;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::doubts::failed_case::{FailedCase, Weakness};
use crate::session::supply::cases::{Cases, NamedInput};
use crate::session::supply::covered::Covered;
use crate::session::supply::event::Event;
use crate::session::supply::explore::{End, Explorer, Reply, reply};
use crate::session::supply::planned::Planned;
use crate::session::tools::judging::is_against_the_jury;
use crate::text::clip;

/// Which of its format's inputs a pass tries.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Inputs {
    All,
    /// All those of the quicker size classes, for a while.
    Quick {
        until: Instant,
    },
    /// Those that no doubt concerns.
    Sure,
    /// Those beyond the bounds that the problem's format guesses.
    Larger,
}

impl Inputs {
    fn description(self) -> &'static str {
        match self {
            Self::All => "all inputs",
            Self::Quick { .. } => "quick inputs",
            Self::Sure => "inputs that no doubt concerns",
            Self::Larger => "inputs beyond the guessed bounds",
        }
    }
}

pub(super) struct Pass<'a> {
    pub format: Option<&'a Format>,
    pub inputs: Inputs,
    pub end: Instant,
    /// It also ends when so many cases have been judged in all passes together.
    pub most_cases: Option<usize>,
    /// The last size class to work in, if not all.
    pub largest_class: Option<SizeClass>,
}

impl Pass<'_> {
    /// A failure ends a pass even if its input is in doubt, since the pass among sure inputs comes
    /// next. That pass ends only at a failure with no doubt. An output that may be right ends none.
    fn is_ended_by(&self, failure: Weakness) -> bool {
        failure <= if self.inputs == Inputs::Sure { Weakness::None } else { Weakness::Input }
    }
}

/// What stays the same through all passes.
pub(super) struct Tester<'a> {
    pub session: &'a Session<'a>,
    pub contender: &'a Contender,
    pub doubts: &'a Doubts<'a>,
    pub options: StressOptions<'a>,
    pub samples: &'a [NamedInput],
    /// The inputs of the problem's test plan, and those of a package's own tests.
    pub named: &'a [NamedInput],
    /// Set once an output has differed that may still be right. One example is enough, so later
    /// runs compare only the part that all right answers share.
    pub is_lenient: AtomicBool,
    pub examiner: Option<&'a Examiner<'a>>,
}

/// What the passes have met so far.
#[derive(Default)]
pub(super) struct Tally {
    pub result: StressResult,
    /// The failure that is least in doubt, with the report's name for its case.
    pub failure: Option<(String, FailedCase)>,
    pub activity: Activity,
    pub suspicions: Suspicions,
    /// How many cases there had been when no new input was left, if it came to that.
    pub exhausted_at: Option<usize>,
    /// The inputs that may be invalid, and that the reference or the checker failed on.
    pub passed_over: usize,
    /// The cases of the pass among quick ones, which say nothing about slow ones.
    pub quick_cases: usize,
    /// The error to give if the validator has let nothing through.
    pub all_rejected: Option<anyhow::Error>,
}

enum Tested {
    /// The text is the start of the answer, by which the report finds the commonest one.
    Passed(String, Activity, Examined),
    Failed(Box<FailedCase>),
    /// The checker failed on an input that may be invalid.
    PassedOver(String),
}

impl Tally {
    /// What is in doubt about the best failure, if there is one.
    pub fn weakness(&self) -> Option<Weakness> {
        self.failure.as_ref().map(|(_, failure)| failure.weakness())
    }

    fn is_enough_for(&self, pass: &Pass) -> bool {
        self.weakness().is_some_and(|best| pass.is_ended_by(best)) || self.suspicions.is_settled()
    }

    /// `largest_class` is that of the pass which found it.
    fn offer(&mut self, name: &str, failure: FailedCase, largest_class: Option<SizeClass>) {
        if self.weakness().is_none_or(|best| failure.weakness() < best) {
            self.failure = Some((name.to_owned(), failure));
            self.result.largest_class = largest_class;
        }
    }
}

impl Tester<'_> {
    pub fn run(&self, pass: &Pass, tally: &mut Tally) -> Result<End> {
        let Self { session, contender, options, .. } = *self;
        log::trace!("a pass of stress begins, among {}", pass.inputs.description());
        let cases = Cases::new(session, pass.format, self.samples, options.seed);
        let planned = plan(&cases, self.samples, self.named, &contender.program)?;
        let mut explorer = Explorer::new(session, &cases, &planned, Some(&contender.program))?;
        explorer.patience = (options.time / REFERENCE_TIME_PART).max(LEAST_REFERENCE_TIME);
        (explorer.deadline, explorer.largest_class) = (Some(pass.end), pass.largest_class);
        let is_wanted = |input: &[u8]| self.is_among(pass.inputs, input);
        explorer.is_wanted = &is_wanted;
        if pass.inputs == Inputs::All {
            tally.result.covered = Covered::new(&planned);
        }
        // A search by a count of cases must not depend on the clock.
        let is_timed = pass.inputs == Inputs::All && options.cases.is_none();
        let mut pace = (is_timed && pass.largest_class.is_none()).then(Pace::default);
        let review_at = Instant::now() + options.time / QUICK_PASS_PART;
        let ended = explorer.run(
            &mut explorer.scheduler(),
            |input, answer| self.test(input, answer),
            |tested| matches!(tested, Tested::Failed(it) if pass.is_ended_by(it.weakness())),
            |event| {
                if let (Some(pace), Event::Answered { proposal, took, .. }) = (&mut pace, &event) {
                    pace.add(proposal.size_class, *took);
                }
                let flow = self.take(pass, &planned, event, tally)?;
                match pace.take_if(|_| flow.is_continue() && Instant::now() >= review_at) {
                    Some(pace) => self.run_quick_cases(pass, &pace, tally),
                    None => Ok(flow),
                }
            },
        );
        tally.result.rejected += cases.rejected.load(Relaxed);
        tally.all_rejected.get_or_insert_with(|| cases.all_rejected());
        ended
    }

    /// Interrupts a pass whose slow cases have left no time for quick ones, with a pass of those.
    fn run_quick_cases(
        &self,
        pass: &Pass,
        pace: &Pace,
        tally: &mut Tally,
    ) -> Result<ControlFlow<()>> {
        let Some(class) = pace.starved() else { return Ok(ControlFlow::Continue(())) };
        let quick = Pass {
            inputs: Inputs::Quick { until: Instant::now() + self.options.time / QUICK_PASS_PART },
            most_cases: Some(tally.result.cases + QUICK_PASS_CASES),
            largest_class: Some(class),
            ..*pass
        };
        let cases_before = tally.result.cases;
        self.run(&quick, tally)?;
        tally.quick_cases = tally.result.cases - cases_before;
        if tally.suspicions.is_settled() {
            tally.result.largest_class = Some(class);
        }
        Ok(if tally.is_enough_for(pass) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    }

    /// Runs the samples by themselves, since a pass may have ended before it came to them all.
    pub fn try_samples(&self, tally: &mut Tally) -> Result<()> {
        for (name, input) in self.samples {
            let mut answer = self.session.reference.answer(input)?;
            if let Ok(Tested::Failed(failure)) = self.test(input, &mut answer)? {
                tally.offer(&sample_label(name), *failure, self.options.scope.largest_class);
            }
        }
        Ok(())
    }

    fn is_among(&self, inputs: Inputs, input: &[u8]) -> Result<bool> {
        Ok(match inputs {
            Inputs::All | Inputs::Quick { .. } => true,
            Inputs::Sure => self.doubts.about_input(input)?.is_empty(),
            Inputs::Larger => {
                self.session.problem.format.as_ref().is_some_and(|it| !input::is_valid(it, input))
            }
        })
    }

    /// Counts one result, and decides whether the pass goes on.
    fn take(
        &self,
        pass: &Pass,
        planned: &[Planned],
        event: Event<Tested>,
        tally: &mut Tally,
    ) -> Result<ControlFlow<()>> {
        let progress = self.session.progress;
        let mut is_exhausted = false;
        match event {
            Event::Answered { tested: Tested::PassedOver(why), .. } => self.pass_over(&why, tally),
            Event::Answered { proposal, case, tested, .. } => {
                progress.step();
                let result = &mut tally.result;
                result.cases += 1;
                result.beyond_guesses += usize::from(pass.inputs == Inputs::Larger);
                let edge =
                    if let Origin::Planned(at) = proposal.origin { planned.get(at) } else { None };
                let name = edge.map_or(proposal.origin.description(), Planned::name);
                let of_first_pass = edge.filter(|_| pass.inputs == Inputs::All);
                result.covered.add_input(of_first_pass, case.input().len());
                if let Tested::Passed(answer, activity, examined) = tested {
                    tally.suspicions.add(name, examined);
                    result.covered.add_answer(answer, case.answered());
                    tally.activity.add(activity);
                } else if let Tested::Failed(failure) = tested {
                    log::trace!(
                        "proposal {}: the program fails it with {}",
                        proposal.number,
                        failure.outcome.ruling.verdict
                    );
                    tally.offer(name, *failure, pass.largest_class);
                }
            }
            Event::TooMuch(failure) => {
                tally.result.too_slow += 1;
                if !failure.was_overwhelmed && pass.inputs != Inputs::Larger {
                    progress.note(&format!(
                        "{failure} on a case of {} bytes, so the search stays below that",
                        failure.input.len()
                    ));
                }
            }
            Event::Crashed(failure) if self.doubts.excuse_reference(&failure.input)? => {
                self.pass_over(&failure.to_string(), tally)
            }
            Event::Crashed(failure) => return Err((*failure).into()),
            Event::Nothing { is_stale, .. } => is_exhausted = is_stale,
        }
        if tally.weakness() == Some(Weakness::Output) || tally.weakness() == Some(Weakness::Both) {
            self.is_lenient.store(true, Relaxed);
        }
        if is_exhausted && pass.inputs == Inputs::All && pass.format.is_some() {
            tally.exhausted_at.get_or_insert(tally.result.cases);
        }
        let ends = tally.is_enough_for(pass)
            || matches!(pass.inputs, Inputs::Quick { until } if Instant::now() >= until)
            || pass.most_cases.is_some_and(|most| tally.result.cases >= most)
            || (is_exhausted && pass.inputs != Inputs::All);
        Ok(if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn pass_over(&self, why: &str, tally: &mut Tally) {
        tally.passed_over += 1;
        if tally.passed_over == 1 {
            let note = format!("passed over some inputs that may be invalid, as {why}");
            self.session.progress.note(&note);
        }
    }

    fn test(&self, input: &[u8], answer: &mut Vec<u8>) -> Result<Reply<Tested>> {
        match self.judge(input, answer) {
            Err(error)
                if (is_against_the_jury(&error) || error.is::<ToolFailure>())
                    && !self.doubts.about_input(input)?.is_empty() =>
            {
                Ok(Ok(Tested::PassedOver(clip(error.to_string(), 200))))
            }
            result => result,
        }
    }

    /// With no reference, it replaces `answer` by the program's output, for the search to learn from.
    fn judge(&self, input: &[u8], answer: &mut Vec<u8>) -> Result<Reply<Tested>> {
        let Self { session, contender, .. } = *self;
        let Session { reference, judge, .. } = session;
        let run = |start, answer: &[u8]| match self.is_lenient.load(Relaxed) {
            true => judge.run_leniently(start, contender, input, answer),
            false => judge.run_from(start, contender, input, answer),
        };
        let mut ran = run(Start::Warm, answer);
        let is_suspect = match &ran {
            Ok(outcome) => outcome.ruling.verdict != Verdict::Accepted,
            Err(error) => is_against_the_jury(error) || error.is::<ToolFailure>(),
        };
        if is_suspect {
            // Recompute the expected answer in a fresh process: a warm reference may have kept state.
            let cold_answer = match reply(reference.answer(input))? {
                Ok(answer) => answer,
                Err(failure) => return Ok(Err(failure)),
            };
            if cold_answer != *answer {
                reference.stop_warm_runs();
                *answer = cold_answer;
                ran = run(Start::Cold, answer);
            }
        }
        let mut outcome = ran?;
        if outcome.ruling.verdict != Verdict::Accepted
            && session.validator.broken_promise(input, answer).is_none()
        {
            let trial = JudgedRun { contender, input, answer, test: None };
            let doubts = self.doubts.explaining(trial, &mut outcome)?;
            let failure = FailedCase::new(input.to_vec(), answer.clone(), outcome, doubts);
            return Ok(Ok(Tested::Failed(Box::new(failure))));
        }
        let activity = Activity::of(&outcome, answer);
        let examined = match self.examiner {
            Some(examiner) if !self.is_among(Inputs::Larger, input)? => {
                examiner.examine(input, &outcome)?
            }
            _ => Examined::default(),
        };
        if !session.has_answers() {
            *answer = outcome.output;
        }
        let gist = judge.gist(input, answer);
        let start = &gist[..gist.len().min(200)];
        Ok(Ok(Tested::Passed(clip(start.trim_ascii(), 40), activity, examined)))
    }
}
