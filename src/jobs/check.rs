//! Judges programs on a set of tests.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use anyhow::Result;

use crate::judge::{Contender, Outcome, Referee, Ruling, Verdict};
use crate::parallel;
use crate::problem::doubt::Doubt;
use crate::problem::store::Test;
use crate::process::Usage;
use crate::program::{CompileError, Submission};
use crate::session::Session;
use crate::session::doubts::activity::Activity;
use crate::session::doubts::explaining::{Doubts, JudgedRun};
use crate::session::doubts::failed_case::{FailedCase, Weakness, verdict_of};
use crate::session::stored::score::{self, SubtaskScore};

/// Each time-out costs the whole time limit, so a program that has this many is not run further.
pub const MOST_TIME_OUTS: usize = 10;

/// When to stop running a program's tests.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    FirstFailure,
    ManyTimeOuts,
    /// For a program that is meant to be slow.
    TimeOuts(usize),
    End,
}

pub struct Judged {
    pub label: String,
    pub outcome: Result<Results, CompileError>,
}

pub struct Results {
    pub contender: Contender,
    /// In the order of the tests; shorter than they are if the run was stopped.
    pub tests: Vec<TestResult>,
    /// The highest times and memory of any test.
    pub peak: Usage,
    /// Empty for a problem without subtasks.
    pub subtasks: Vec<SubtaskScore>,
    /// What each test that is UNSURE would get otherwise, by its position.
    pub suspected: BTreeMap<usize, Verdict>,
    /// The smallest of the failed tests that say most, with its position.
    pub failure: Option<(usize, FailedCase)>,
    /// The doubts that bear on these tests.
    pub doubts: Vec<Doubt>,
}

/// It is small, as there may be very many.
#[derive(Clone, Copy)]
pub struct TestResult {
    pub verdict: Verdict,
    pub cpu_ms: u32,
    pub wall_ms: u32,
    pub memory_kib: u32,
}

impl TestResult {
    pub fn new(verdict: Verdict, usage: Usage) -> Self {
        let [cpu_ms, wall_ms, memory_kib] =
            [usage.cpu.as_millis(), usage.wall.as_millis(), usage.memory_kib.into()]
                .map(|amount| u32::try_from(amount).unwrap_or(u32::MAX));
        Self { verdict, cpu_ms, wall_ms, memory_kib }
    }
}

impl Judged {
    /// As a judge gives it: that of the first test that fails, where a doubt explains none.
    pub fn verdict(&self) -> Verdict {
        match &self.outcome {
            Ok(results) => {
                // A checker may accept an output, and yet give it fewer points than its subtask is worth.
                let lacks_points =
                    results.subtasks.iter().any(|it| it.verdict.is_some() && it.points < it.worth);
                let failures = results.verdicts().filter(|&verdict| verdict != Verdict::Accepted);
                let first = failures.min_by_key(|&verdict| verdict == Verdict::Unsure);
                first.unwrap_or(if lacks_points { Verdict::WrongAnswer } else { Verdict::Accepted })
            }
            Err(_) => Verdict::CompileError,
        }
    }
}

impl Results {
    /// What the program would get without the doubts, if it is UNSURE.
    pub fn suspected_verdict(&self) -> Option<Verdict> {
        self.failure.as_ref()?.1.suspected()
    }

    pub fn time_outs(&self) -> usize {
        let all = self.verdicts().chain(self.suspected.values().copied());
        all.filter(|&verdict| verdict == Verdict::TimeLimit).count()
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> + '_ {
        self.tests.iter().map(|result| result.verdict)
    }
}

pub fn compile(
    session: &Session,
    submissions: &[Submission],
) -> Result<Vec<Result<Contender, CompileError>>> {
    session
        .progress
        .map("compiling", submissions, |submission| session.builder.contender(submission))
}

/// `members` has the tests of each subtask.
pub fn run(
    session: &Session,
    label: &str,
    built: Result<Contender, CompileError>,
    tests: &[Test],
    members: &[Vec<usize>],
    until: Until,
) -> Result<Judged> {
    let outcome = match built {
        Ok(contender) => Ok(run_tests(session, contender, tests, members, until)?),
        Err(error) => Err(error),
    };
    Ok(Judged { label: label.to_owned(), outcome })
}

fn run_tests(
    session: &Session,
    contender: Contender,
    tests: &[Test],
    members: &[Vec<usize>],
    until: Until,
) -> Result<Results> {
    session.progress.begin(&format!("judging {}", contender.program.label), Some(tests.len()));
    let (doubts, mut activity) = (Doubts::new(session)?, Activity::default());
    let (mut results, mut suspected) = (Vec::with_capacity(tests.len()), BTreeMap::new());
    let (mut best, mut time_outs, mut credits) = (None::<(usize, Weighed)>, 0, Vec::new());
    let mut peak = Usage::default();
    let rank = |at: usize, run: &Weighed| (Weakness::of(&run.doubts), tests[at].size);
    let take = |at: usize, run: Weighed| {
        session.progress.step();
        let (verdict, ruling) = (verdict_of(&run.outcome, &run.doubts), &run.outcome.ruling);
        results.push(TestResult::new(verdict, run.outcome.usage));
        peak = peak.highest(run.outcome.usage);
        credits.extend((!members.is_empty()).then_some((verdict, ruling.credit)));
        suspected.extend((verdict == Verdict::Unsure).then_some((at, ruling.verdict)));
        time_outs += usize::from(ruling.verdict == Verdict::TimeLimit);
        activity.add(run.activity);
        if verdict != Verdict::Accepted
            && best.as_ref().is_none_or(|(known, best)| rank(at, &run) < rank(*known, best))
        {
            best = Some((at, run));
        }
        let stops = match until {
            Until::FirstFailure if !matches!(verdict, Verdict::Accepted | Verdict::Unsure) => true,
            Until::FirstFailure | Until::ManyTimeOuts => time_outs == MOST_TIME_OUTS,
            Until::TimeOuts(most) => time_outs == most,
            Until::End => false,
        };
        Ok(if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    };
    let run = |at: usize| weigh_test(&doubts, &contender, &tests[at]);
    parallel::in_order(session.progress.jobs, tests.len(), run, take)?;
    let later = |at: usize| {
        run(at).map(|it| (verdict_of(&it.outcome, &it.doubts), it.outcome.ruling.credit))
    };
    let subtasks = score::of(session, (tests, members), &credits, later)?;
    contender.unchecked_note().inspect(|note| session.progress.note(note));
    // A stored answer is somebody's word, even if it is empty.
    let has_stored_answer = |test: &Test| test.files().is_some_and(|it| it.has_answer());
    let compares = session.compares_answers();
    if best.is_none()
        && !(compares && (session.problem.package.is_some() || tests.iter().any(has_stored_answer)))
    {
        activity.ensure_some(session, &contender, compares)?;
    }
    let failure =
        best.map(|(at, run)| describe(session, &tests[at], run).map(|it| (at, it))).transpose()?;
    let doubts = doubts.bearing_on(tests);
    Ok(Results { contender, tests: results, peak, subtasks, suspected, failure, doubts })
}

/// A run on a test, with the doubts that could explain it if it fails.
pub struct Weighed {
    pub outcome: Outcome,
    pub doubts: Vec<Doubt>,
    activity: Activity,
}

pub fn weigh_test(doubts: &Doubts, contender: &Contender, test: &Test) -> Result<Weighed> {
    let [input, answer] = test.bytes()?;
    let mut outcome = match doubts.session.timed_runs.take(contender, test) {
        Some(outcome) => outcome,
        None => judge(doubts.session, contender, &input, &answer)?,
    };
    let trial = JudgedRun { contender, input: &input, answer: &answer, test: Some(test) };
    let doubts = doubts.explaining(trial, &mut outcome)?;
    Ok(Weighed { activity: Activity::of(&outcome, &answer), outcome, doubts })
}

pub fn run_test(session: &Session, contender: &Contender, test: &Test) -> Result<Outcome> {
    let [input, answer] = test.bytes()?;
    judge(session, contender, &input, &answer)
}

fn judge(session: &Session, contender: &Contender, input: &[u8], answer: &[u8]) -> Result<Outcome> {
    let mut outcome = session.judge.run(contender, input, answer)?;
    if let Referee::Format(checker) = session.judge.referee()?
        && !checker.compares_with(answer)
    {
        checker.format.left_uncompared().inspect(|note| session.progress.note(note));
    }
    // The stray spacing may be the answer file's own, if it was pasted; the reference can tell.
    if outcome.ruling.verdict == Verdict::PresentationError
        && session.problem.checker.is_none()
        && session.problem.interactor.is_none()
        && session.reference.exists()
        && session.reference.answer(input).is_ok_and(|fresh| {
            session.problem.compare.rule(&fresh, &outcome.output) == Ruling::ACCEPTED
        })
    {
        outcome.ruling = Ruling::ACCEPTED;
    }
    Ok(outcome)
}

fn describe(session: &Session, test: &Test, run: Weighed) -> Result<FailedCase> {
    let Weighed { mut outcome, doubts, .. } = run;
    let [input, answer] = test.bytes()?;
    if session.reference.builtin().is_some()
        && let Ok(fresh) = session.reference.answer(&input)
        && fresh.trim_ascii() != answer.trim_ascii()
    {
        outcome.hint = Some(format!(
            "this test's answer file is wrong: the reference says {}",
            crate::text::clip(fresh.trim_ascii(), 30)
        ));
    }
    Ok(FailedCase {
        explanation: session.reference.explanation(&input),
        kept: test.files().map(|files| files.input().to_owned()).filter(|it| it.is_file()),
        ..FailedCase::new(input.into_owned(), answer.into_owned(), outcome, doubts)
    })
}
