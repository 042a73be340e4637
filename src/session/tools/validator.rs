//! Decides whether inputs are valid: by the format, by the problem's extra validator, and by what
//! the format promises about the answer.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use once_cell::sync::OnceCell;

use super::builder::ProgramBuilder;
use super::reference::Oracle;
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::input;
use crate::judge::{Protocol, Start, Tool, ToolFailure};
use crate::problem::package::{INPUT_FILE_MARK, NOT_CALLED};
use crate::problem::writer;
use crate::process::Ending;
use crate::text::{clip, listed};

/// The arguments of each validator. One that is not reached gets none.
type Call<'a> = &'a [Vec<String>];

pub struct Validator<'a> {
    builder: &'a ProgramBuilder<'a>,
    tools: OnceCell<Vec<Tool>>,
    reference: Arc<Oracle<'a>>,
}

impl<'a> Validator<'a> {
    pub fn new(builder: &'a ProgramBuilder<'a>, reference: Arc<Oracle<'a>>) -> Self {
        Self { builder, tools: OnceCell::new(), reference }
    }

    /// The format, if it promises something about the answer.
    fn promising_format(&self) -> Option<&Format> {
        self.builder.problem.format.as_ref().filter(|format| !format.promises.is_empty())
    }

    /// Whether an input that the format accepts may still be refused.
    pub fn goes_beyond_format(&self) -> bool {
        !self.builder.problem.validators.is_empty() || self.needs_answers()
    }

    /// Whether it takes a run of the reference to tell that an input is valid.
    pub fn needs_answers(&self) -> bool {
        self.reference.exists() && self.promising_format().is_some()
    }

    /// What to say when there is a promise about the answer, but nothing to give answers.
    pub fn unchecked_promise(&self) -> Option<String> {
        let format = self.promising_format().filter(|_| !self.reference.exists())?;
        let promises: Vec<String> = format
            .promises
            .iter()
            .map(|promise| format!("`{}`", format.text(promise.span)))
            .collect();
        Some(format!(
            "{} was not checked, as there is no reference; name one with --reference, or in problem.toml",
            listed(&promises, "and")
        ))
    }

    /// An input as a program should get it, or why it is not valid. With no format, nothing tells
    /// layout from data, so the bytes stay as they are.
    pub fn clean(&self, origin: &str, bytes: Vec<u8>) -> Result<Result<Vec<u8>, Diagnostic>> {
        self.clean_by(&self.calls(), origin, bytes)
    }

    /// The same, where the validators must accept it in one of these calls.
    pub fn clean_by(
        &self,
        calls: &[Call],
        origin: &str,
        bytes: Vec<u8>,
    ) -> Result<Result<Vec<u8>, Diagnostic>> {
        let problem = self.builder.problem;
        let cleaned = match &problem.format {
            Some(format) => input::clean(format, origin, bytes),
            None => Ok(bytes),
        };
        Ok(match cleaned {
            Ok(clean) => (self.objection_from(calls, Start::Warm, &clean)?)
                .map_or(Ok(clean), |why| Err(Diagnostic::new(format!("{origin}: {why}")))),
            Err(invalid) if problem.is_fallback => Err(invalid.note(
                "no problem was named or found, so this is the built-in one; for another, add --problem DIR, --format FILE or --no-format",
            )),
            invalid => invalid,
        })
    }

    /// Why a generated input that the format accepts is refused all the same, if it is. A wrong
    /// refusal would only lose that input, so it need not come from a cold run.
    pub fn objection(&self, input: &[u8]) -> Result<Option<String>> {
        self.objection_from(&self.calls(), Start::WarmUnconfirmed, input)
    }

    fn objection_from(&self, calls: &[Call], start: Start, input: &[u8]) -> Result<Option<String>> {
        let refusal = self.refusal_from(calls, start, input)?;
        if refusal.is_some() || !self.needs_answers() {
            return Ok(refusal);
        }
        match self.reference.answer_within(Duration::MAX, Start::Warm, input) {
            Ok(answer) => Ok(self.broken_promise(input, &answer)),
            // Whoever needs the answer will meet this failure again, and knows what it means there.
            Err(error) if error.is::<ToolFailure>() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The second half of [`Self::objection`], for a caller that needs the answer anyway.
    pub fn broken_promise(&self, input: &[u8], answer: &[u8]) -> Option<String> {
        let format = self.promising_format().filter(|_| self.reference.exists())?;
        input::broken_promise(format, input, answer).map(|broken| broken.message)
    }

    /// The first half: why the extra validator refuses a generated input, if it does.
    pub fn refusal(&self, input: &[u8]) -> Result<Option<String>> {
        self.refusal_from(&self.calls(), Start::WarmUnconfirmed, input)
    }

    /// The same from a cold run, for when the validator is to be blamed. A crash is a refusal.
    pub fn cold_refusal(&self, input: &[u8]) -> Result<Option<String>> {
        match self.refusal_from(&self.calls(), Start::Cold, input) {
            Err(error) if error.is::<ToolFailure>() => Ok(Some(error.to_string())),
            refusal => refusal,
        }
    }

    /// For an input that may be malformed, where a crash is as good as a refusal.
    pub fn accepts(&self, input: &[u8]) -> Result<bool> {
        match self.refusal(input) {
            Err(error) if error.is::<ToolFailure>() => Ok(false),
            refusal => Ok(refusal?.is_none()),
        }
    }

    /// Whether the problem has validators, and all of them run here.
    pub fn is_whole(&self) -> bool {
        let problem = self.builder.problem;
        !problem.validators.is_empty() && problem.package.iter().all(|it| !it.lacks_a_validator)
    }

    /// A new input is valid if it could be a test of any of a package's groups.
    fn calls(&self) -> Vec<Call<'a>> {
        let calls = self.builder.problem.package.as_ref().map(|it| it.validator_calls());
        calls.filter(|calls| !calls.is_empty()).unwrap_or(vec![&[]])
    }

    fn refusal_from(&self, calls: &[Call], start: Start, input: &[u8]) -> Result<Option<String>> {
        let mut first = None;
        for call in calls {
            let of_one = |at| self.refusal_by(at, call.get(at).map_or(&[], |it| it), start, input);
            let mut refusals = (0..self.tools()?.len()).filter_map(|at| of_one(at).transpose());
            let Some(refusal) = refusals.next().transpose()? else { return Ok(None) };
            first.get_or_insert(refusal);
        }
        Ok(first)
    }

    fn refusal_by(
        &self,
        at: usize,
        arguments: &[String],
        start: Start,
        input: &[u8],
    ) -> Result<Option<String>> {
        let (tool, protocol) = (&self.tools()?[at], self.builder.problem.validators[at].protocol);
        if arguments == [NOT_CALLED] {
            return Ok(None);
        }
        let (mut arguments, pool) =
            (Vec::from_iter(arguments.iter().map(OsString::from)), self.builder.pool);
        let mut folder = None;
        for argument in arguments.iter_mut().filter(|it| *it == INPUT_FILE_MARK) {
            let path = folder.insert(tool.folder_for_files()?).path().join("input.txt");
            *argument = writer::create(&path, input).map(|()| path.into())?;
        }
        let run = self
            .builder
            .deadline
            .run(tool.allowance.time, |time| tool.run_from(start, time, pool, &arguments, input))?;
        // In a Kattis package or a CMS task, a validator may refuse an input by raising any exception.
        let is_kattis = protocol == Protocol::Kattis && self.builder.problem.package.is_some();
        let may_crash = is_kattis || folder.is_some();
        match run.ending {
            Ending::Exited(code) if code == i32::from(protocol.validator_codes().0) => Ok(None),
            Ending::Exited(42) => {
                let advice = "; for a Kattis validator, set protocol = \"kattis\" in problem.toml";
                Err(tool.failure(run, input, advice).into())
            }
            _ if tool.rejects(&run) || (may_crash && !matches!(run.ending, Ending::Stopped(_))) => {
                if run.says("ModuleNotFoundError") {
                    return Err(tool.failure(run, input, "").into());
                }
                let said =
                    if run.stderr.trim_ascii().is_empty() { &run.stdout[..] } else { &run.stderr };
                let reason = match said.trim_ascii().rsplit(|&byte| byte == b'\n').next() {
                    None | Some([]) => String::new(),
                    Some(last_line) => format!(": {}", clip(last_line, 200)),
                };
                Ok(Some(format!("the validator {} rejects it{reason}", tool.program.label)))
            }
            _ => Err(tool.failure(run, input, "").into()),
        }
    }

    pub fn tools(&self) -> Result<&[Tool]> {
        let roles = self.builder.problem.validators.iter();
        let build = || roles.map(|role| self.builder.tool(role, "validator")).collect();
        self.tools.get_or_try_init(build).map(Vec::as_slice)
    }
}
