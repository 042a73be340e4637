//! Decides whether outputs are right, by the problem's checker or its rule of comparison.

use std::borrow::Cow;

use anyhow::{Result, bail};
use once_cell::sync::OnceCell;

use super::builder::ProgramBuilder;
use crate::input::output::{Detail, OutputCheck};
use crate::judge::{
    AnswerSource, Checker, Contender, Credit, FormatChecker, Interactor, Outcome, Referee, Ruling,
    SharedPart, Start, Verdict, WrongJury,
};
use crate::problem::Role;
use crate::text::clip;

#[derive(Debug, thiserror::Error)]
#[error(
    "the checker {label} refuses the jury's own answer \"{answer}\" to the input \"{input}\" ({reason}); correct the checker, or else the reference or the answer file"
)]
struct UnfairChecker {
    label: String,
    input: String,
    answer: String,
    reason: String,
}

/// Whether an error is that the jury's own answer did not hold up.
pub fn is_against_the_jury(error: &anyhow::Error) -> bool {
    error.is::<UnfairChecker>() || error.is::<WrongJury>()
}

pub struct Judge<'a> {
    builder: &'a ProgramBuilder<'a>,
    referee: OnceCell<Referee>,
    shared_part: OnceCell<Option<SharedPart>>,
}

impl<'a> Judge<'a> {
    pub fn new(builder: &'a ProgramBuilder<'a>) -> Self {
        Self { builder, referee: OnceCell::new(), shared_part: OnceCell::new() }
    }

    /// Runs a program on one test.
    pub fn run(&self, contender: &Contender, input: &[u8], answer: &[u8]) -> Result<Outcome> {
        self.run_from(Start::Cold, contender, input, answer)
    }

    pub fn run_from(
        &self,
        start: Start,
        contender: &Contender,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Outcome> {
        let outcome =
            contender.judge_from(start, self.builder.pool, self.referee()?, input, answer)?;
        self.ensure_checker_is_fair(&outcome.ruling, input, answer)?;
        Ok(outcome)
    }

    /// The same, but where there are many answers, only what they all share is compared.
    pub fn run_leniently(
        &self,
        start: Start,
        contender: &Contender,
        input: &[u8],
        answer: &[u8],
    ) -> Result<Outcome> {
        match self.shared_part()?.map(Referee::SharedPart) {
            Some(shared) => contender.judge_from(start, self.builder.pool, &shared, input, answer),
            None => self.run_from(start, contender, input, answer),
        }
    }

    /// Runs a program for what it uses alone: any output passes.
    pub fn measure(&self, start: Start, contender: &Contender, input: &[u8]) -> Result<Outcome> {
        match self.interactor()? {
            // A checker would need the answer, which there is none of.
            Some(interactor) => contender.measure_against(self.builder.pool, interactor, input),
            None => contender.judge_from(start, self.builder.pool, &Referee::Nobody, input, &[]),
        }
    }

    /// Rules on an output that is at hand and should be right, such as the reference's. It passes
    /// unless it is sure to be wrong.
    pub fn rule(&self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<Ruling> {
        if let Some(shared) = self.shared_part()? {
            return Ok(shared.rule(answer, output));
        }
        let ruling = self.referee()?.rule(self.builder.pool, input, answer, output)?;
        self.ensure_checker_is_fair(&ruling, input, answer)?;
        Ok(ruling)
    }

    /// A checker's refusal says nothing against a program if it refuses the answer too. A
    /// package's answers may be mere hints for its checker, so those are not put to it.
    fn ensure_checker_is_fair(&self, ruling: &Ruling, input: &[u8], answer: &[u8]) -> Result<()> {
        let is_refusal = |ruling: &Ruling| {
            matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
                && ruling.credit == Credit::NONE
        };
        let referee = self.referee()?;
        let (Referee::Checker(checker) | Referee::CheckerAlone(checker)) = referee else {
            return Ok(());
        };
        if !is_refusal(ruling) || answer.is_empty() || self.builder.problem.package.is_some() {
            return Ok(());
        }
        let own = referee.rule(self.builder.pool, input, answer, answer)?;
        if is_refusal(&own) {
            bail!(UnfairChecker {
                label: checker.tool.program.label.clone(),
                input: clip(input.trim_ascii(), 200),
                answer: clip(answer.trim_ascii(), 60),
                reason: own.reason,
            });
        }
        Ok(())
    }

    /// What an answer says about its input. With an output format, that is only what all right
    /// outputs share, since the rest is one solution's own choice.
    pub fn gist<'b>(&self, input: &[u8], answer: &'b [u8]) -> Cow<'b, [u8]> {
        self.told(input, answer, Detail::Shared)
    }

    /// What a search learns from: the gist, and how long each witness is.
    pub fn feedback<'b>(&self, input: &[u8], answer: &'b [u8]) -> Cow<'b, [u8]> {
        self.told(input, answer, Detail::WithSizes)
    }

    fn told<'b>(&self, input: &[u8], answer: &'b [u8], detail: Detail) -> Cow<'b, [u8]> {
        let problem = self.builder.problem;
        let shared = |format| {
            OutputCheck::new(format, problem.compare.leniency(), input)
                .shared_values(answer, detail)
        };
        problem.output_format.as_ref().and_then(shared).map_or(answer.into(), Cow::Owned)
    }

    /// What can still be compared, if the problem has many answers and no checker.
    pub fn shared_part(&self) -> Result<Option<SharedPart>> {
        let problem = self.builder.problem;
        let make = || {
            if !problem.lacks_checker() || self.builder.overrides.ignores_answers {
                return Ok(None);
            }
            // With no statement to ask, -1 is taken to mean what it nearly always does.
            let offers_it = |text: String| {
                // "n - 1" is a subtraction.
                let text =
                    regex::regex!(r"(?:\b[A-Za-z]|[0-9)])\s*[-−–]\s*1").replace_all(&text, "");
                regex::regex!(r#"(?:^|[\s$`"'«“(]|\\?\w+\{)[-−–]\s?1(?:[\s$`"'»”)}]|[.,;](?:\s|$)|\p{Hangul}|$)"#).is_match(&text)
            };
            let minus_one_refuses = problem.statement()?.is_none_or(offers_it);
            Ok(Some(SharedPart { ignores_case: problem.compare.ignores_case, minus_one_refuses }))
        };
        self.shared_part.get_or_try_init(make).copied()
    }

    pub fn referee(&self) -> Result<&Referee> {
        let problem = self.builder.problem;
        let checker = |role: &Role, name| {
            anyhow::Ok(Checker {
                tool: self.builder.tool(role, name)?.into_checker(),
                protocol: role.protocol,
                flags: role.flags.iter().map(Into::into).collect(),
                is_scored: !problem.subtasks.is_empty(),
                customs: problem.package.as_ref().map(|it| it.checker_customs).unwrap_or_default(),
            })
        };
        let own_checker = || {
            problem
                .checker
                .as_ref()
                .filter(|_| !self.builder.overrides.ignores_answers)
                .map(|role| checker(role, "checker"))
                .transpose()
        };
        self.referee.get_or_try_init(|| {
            if let Some(format) = problem.output_format.clone() {
                let answers = match problem.reference {
                    _ if self.builder.overrides.ignores_answers => AnswerSource::Ignored,
                    Some(_) => AnswerSource::Reference,
                    None => AnswerSource::StoredIfAny,
                };
                let leniency = problem.compare.leniency();
                return Ok(Referee::Format(Box::new(FormatChecker { format, leniency, answers })));
            }
            Ok(match (&problem.interactor, own_checker()?) {
                (Some(role), own) => Referee::Interactor(Box::new(Interactor {
                    judge: checker(role, "interactor")?,
                    checker: own,
                })),
                _ if self.builder.overrides.ignores_answers => Referee::Nobody,
                (None, Some(own)) if problem.reference.is_none() => {
                    Referee::CheckerAlone(Box::new(own))
                }
                (None, Some(own)) => Referee::Checker(Box::new(own)),
                (None, None) if problem.lacks_checker() => Referee::OneOfMany(problem.compare),
                (None, None) => Referee::Compare(problem.compare),
            })
        })
    }

    pub fn interactor(&self) -> Result<Option<&Interactor>> {
        let referee =
            self.builder.problem.interactor.as_ref().map(|_| self.referee()).transpose()?;
        Ok(referee.and_then(
            |referee| if let Referee::Interactor(it) = referee { Some(&**it) } else { None },
        ))
    }
}
