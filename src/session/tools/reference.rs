//! Gets answers from the problem's references.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use once_cell::sync::OnceCell;

use super::builder::ProgramBuilder;
use super::judging::Judge;
use super::vote::{Ballot, Decision, Vote};
use crate::judge::{Start, Tool, ToolFailure};
use crate::parallel::lock;
use crate::problem::{Builtin, Reference, Role};
use crate::process::{Ending, Excess, Run};
use crate::program::{Allowance, Program};
use crate::session::supply::ceiling::{Ceiling, Load};

const LEAST_MEMORY_MB: u64 = 1024;
/// A reference may take this long over a tiny input, as for a sieve or a table.
const LONGEST_START: Duration = Duration::from_secs(8);
/// A start that is quicker than this fits in any limit.
const QUICK_START: Duration = Duration::from_millis(500);

pub struct Oracle<'a> {
    builder: &'a ProgramBuilder<'a>,
    voters: OnceCell<Vec<Voter>>,
    pub vote: Vote,
    judge: Arc<Judge<'a>>,
    /// The least time that it has taken over a tiny input.
    start: Mutex<Option<Duration>>,
}

struct Voter {
    tool: Tool,
    /// What has been too much for it, so that it does not hold up the others.
    ceiling: Mutex<Ceiling>,
}

impl<'a> Oracle<'a> {
    pub fn new(builder: &'a ProgramBuilder<'a>, judge: Arc<Judge<'a>>) -> Self {
        Self {
            builder,
            judge,
            voters: OnceCell::new(),
            vote: Vote::default(),
            start: Mutex::default(),
        }
    }

    /// An interactor with no checker after it decides alone, so every answer is then empty.
    pub fn exists(&self) -> bool {
        let problem = self.builder.problem;
        problem.reference.is_some() || (problem.interactor.is_some() && problem.checker.is_none())
    }

    pub fn builtin(&self) -> Option<&'static dyn Builtin> {
        match self.builder.problem.reference {
            Some(Reference::Builtin(builtin)) => Some(builtin),
            _ => None,
        }
    }

    /// The first. `None` if there is no reference, or it is built in.
    pub fn program(&self) -> Result<Option<&Program>> {
        Ok(self.voters()?.first().map(|voter| &voter.tool.program))
    }

    /// Whether it is a program that has not been seen to start quickly.
    pub fn may_start_slowly(&self) -> bool {
        matches!(self.builder.problem.reference, Some(Reference::Program(_)))
            && self.builder.problem.interactor.is_none()
            && lock(&self.start).is_none_or(|start| start >= QUICK_START)
    }

    /// Times it on a tiny input. Every later run gets that much time more, and half again.
    pub fn learn_start(&self, tiny: &[u8]) -> Result<()> {
        if !self.may_start_slowly() {
            return Ok(());
        }
        let (tool, pool) = (&self.voters()?[0].tool, self.builder.pool);
        let run = |time| {
            let run = tool.run_for(time, pool, &[], tiny)?;
            if run.ending == Ending::Exited(0) {
                tool.remember(tiny, &run.stdout);
            }
            anyhow::Ok(run)
        };
        let first = run(tool.allowance.time.min(Duration::from_secs(1)))?;
        // Wall time grows with the machine's load, so it counts only once a limit has been hit.
        let taken = match first.ending {
            Ending::Exited(0) => first.usage.cpu,
            Ending::Stopped(Excess::Cpu | Excess::Wall) => match run(LONGEST_START)? {
                Run { ending: Ending::Exited(0), usage, .. }
                    if first.ending == Ending::Stopped(Excess::Cpu) =>
                {
                    usage.cpu
                }
                Run { ending: Ending::Exited(0), usage, .. } if usage.wall <= LONGEST_START => {
                    usage.wall
                }
                _ => return Ok(()),
            },
            // A failure will be met again by whoever needs an answer.
            _ => return Ok(()),
        };
        let mut start = lock(&self.start);
        *start = Some(start.map_or(taken, |start| start.min(taken)));
        Ok(())
    }

    /// How long it takes over any input at all, if that is long.
    pub fn slow_start(&self) -> Option<Duration> {
        lock(&self.start).filter(|&start| start >= QUICK_START)
    }

    /// The answer to a valid input. It is empty where answers are not compared, or a checker decides
    /// alone.
    pub fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        self.answer_within(Duration::MAX, Start::Cold, input)
    }

    pub fn answer_within(&self, patience: Duration, start: Start, input: &[u8]) -> Result<Vec<u8>> {
        match &self.builder.problem.reference {
            Some(Reference::Builtin(builtin)) => builtin.answer(input, None),
            Some(Reference::Program(_)) => Ok(self.decide(patience, start, input)?.answer),
            None if self.builder.overrides.ignores_answers
                || self.exists()
                || self.builder.problem.has_checker() =>
            {
                Ok(Vec::new())
            }
            None => bail!(
                "answers are needed, but there is no reference; name a right solution with --reference, or in problem.toml"
            ),
        }
    }

    pub fn stop_warm_runs(&self) {
        self.voters.get().into_iter().flatten().for_each(|voter| voter.tool.stop_warm_runs());
    }

    /// How the references divide on an input. `None` if none is a program.
    pub fn poll(&self, input: &[u8]) -> Result<Option<Decision>> {
        self.program()?.map(|_| self.decide(Duration::MAX, Start::Cold, input)).transpose()
    }

    /// Each reference's own answer, with the words for it. Of several, those that are too slow are
    /// left out.
    pub fn each_answer(&self, input: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
        let voters = self.voters()?;
        // One that nobody named must be named here.
        if voters.len() < 2 && (voters.is_empty() || !self.builder.problem.has_unnamed_reference) {
            return Ok(vec![("the reference".to_owned(), self.answer(input)?)]);
        }
        let mut answers = Vec::new();
        for Voter { tool, .. } in voters {
            match self.ask(tool, Duration::MAX, Start::Cold, input) {
                Err(error) if error.downcast_ref().is_some_and(is_overwhelmed) => {}
                answer => answers.push((format!("the reference {}", tool.program.label), answer?)),
            }
        }
        Ok(answers)
    }

    /// Asks each reference that is likely to manage the input, and the rest only if none does.
    fn decide(&self, patience: Duration, start: Start, input: &[u8]) -> Result<Decision> {
        let voters = self.voters()?;
        let load = if voters.len() > 1 { Load::of(input) } else { Load::default() };
        let (likely, unlikely): (Vec<_>, Vec<_>) =
            voters.iter().partition(|voter| lock(&voter.ceiling).admits(load));
        let mut ballots: Vec<Ballot> = Vec::new();
        for (at, Voter { tool, ceiling }) in likely.iter().chain(&unlikely).enumerate() {
            if at >= likely.len() && ballots.iter().any(|ballot| ballot.answer.is_ok()) {
                break;
            }
            let mut answer = match self.ask(tool, patience, start, input) {
                Ok(answer) => Ok(answer),
                Err(error) => Err(error.downcast::<ToolFailure>()?),
            };
            let mut ceiling = lock(ceiling);
            match &mut answer {
                _ if voters.len() == 1 => {}
                Ok(_) => ceiling.handled(load),
                // Too deep a recursion or too small an array is a limit of size as well.
                Err(failure) if failure.was_overwhelmed || ceiling.is_large(load) => {
                    failure.was_overwhelmed = true;
                    ceiling.overwhelmed(load);
                }
                Err(_) => {}
            }
            ballots.push(Ballot { tool, answer });
        }
        self.vote.count(&self.judge, self.builder.progress, input, ballots)
    }

    fn ask(&self, tool: &Tool, patience: Duration, start: Start, input: &[u8]) -> Result<Vec<u8>> {
        let time =
            tool.allowance.time.min(patience) + self.slow_start().unwrap_or_default() * 3 / 2;
        if let Some(interactor) = self.judge.interactor()? {
            // What it leaves is of use only to a checker, and may differ from solution to solution.
            let left = interactor.answer(self.builder.pool, tool, time, input)?;
            return Ok(if interactor.checker.is_some() { left } else { Vec::new() });
        }
        let run = tool.run_from(start, time, self.builder.pool, &[], input)?;
        Ok(tool.output(run, input)?)
    }

    /// Why the answer is what it is, if the reference can say.
    pub fn explanation(&self, input: &[u8]) -> Option<String> {
        self.builtin()?.explain(input).ok()
    }

    fn voters(&self) -> Result<&Vec<Voter>> {
        let roles = self.builder.problem.reference_roles();
        self.voters.get_or_try_init(|| roles.map(|role| self.voter(role)).collect())
    }

    fn voter(&self, role: &Role) -> Result<Voter> {
        // Tight limits for the program under test are no reason to fail the reference.
        // Nor is a judge that gives slow languages no extra: the reference is not being judged.
        self.builder.problem.ensure_has_interactor()?;
        let tool = self.builder.reference(role)?;
        let usual = self.builder.generous_limits(&tool.program);
        let given = self.builder.limits();
        let allowance = Allowance {
            time: usual.time.max(given.time),
            memory_mb: usual.memory_mb.max(given.memory_mb).max(LEAST_MEMORY_MB),
        };
        Ok(Voter { tool: tool.into_solution(allowance), ceiling: Mutex::default() })
    }
}

fn is_overwhelmed(failure: &ToolFailure) -> bool {
    failure.was_overwhelmed
}
