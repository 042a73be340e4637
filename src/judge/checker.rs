//! Decides whether an output is right: by comparing, or by the problem's own checker.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::tool::threw;
use super::{Compare, Ruling, Tool, Verdict};
use crate::process::files::TempFolder;
use crate::process::{Confinement, Ending, Pool};
use crate::text::clip;

/// How a validator or a checker is called, and what its exit codes mean.
#[derive(Debug, Clone, Copy, PartialEq, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl Protocol {
    /// A validator's exit codes for a valid input and for an invalid one.
    pub fn validator_codes(self) -> (u8, u8) {
        match self {
            Self::Testlib => (0, 3),
            Self::Kattis => (42, 43),
        }
    }
}

pub struct Checker {
    pub tool: Tool,
    pub protocol: Protocol,
}

pub enum Referee {
    Compare(Compare),
    Checker(Box<Checker>),
}

impl Referee {
    pub fn rule(&self, pool: &Pool, input: &[u8], answer: &[u8], output: &[u8]) -> Result<Ruling> {
        match self {
            Self::Compare(compare) => Ok(compare.rule(answer, output)),
            Self::Checker(checker) => checker.rule(pool, input, answer, output),
        }
    }

    /// The most that a program may print. A small limit ends a flood soon, but a right output can
    /// be far longer than the answer where it need not equal it.
    pub(super) fn output_limit(&self, answer: &[u8]) -> u64 {
        let answer = answer.len() as u64;
        match self {
            Self::Compare(Compare::Float(_)) | Self::Checker(_) => {
                16 * answer.min(16 << 20) + answer + (16 << 20)
            }
            Self::Compare(_) => 2 * answer + (1 << 20),
        }
    }
}

impl Checker {
    fn rule(&self, pool: &Pool, input: &[u8], answer: &[u8], output: &[u8]) -> Result<Ruling> {
        let folder = TempFolder::new()?;
        let file = |name: &str, bytes: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, bytes)
                .map(|()| OsString::from(path))
                .context("cannot write the checker's files")
        };
        let (arguments, stdin) = match self.protocol {
            Protocol::Testlib => {
                ([file("input", input)?, file("output", output)?, file("answer", answer)?], &[][..])
            }
            Protocol::Kattis => (
                [file("input", input)?, file("answer", answer)?, folder.path().join("").into()],
                output,
            ),
        };
        let run = self.tool.run(pool, &arguments, stdin, Confinement::None)?;
        let verdict = match (self.protocol, run.ending) {
            (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Kattis, Ending::Exited(42)) => {
                return Ok(Ruling::ACCEPTED);
            }
            (Protocol::Testlib, Ending::Exited(1)) if !threw(&run) => Verdict::WrongAnswer,
            (Protocol::Testlib, Ending::Exited(2)) => Verdict::PresentationError,
            (Protocol::Kattis, Ending::Exited(43)) => Verdict::WrongAnswer,
            (protocol, ending) => {
                let remark = match (protocol, ending) {
                    (Protocol::Testlib, Ending::Exited(42 | 43)) => {
                        "; for a Kattis checker, set protocol = \"kattis\""
                    }
                    (Protocol::Testlib, Ending::Exited(1)) => ", from an uncaught exception",
                    (Protocol::Kattis, Ending::Exited(_)) => ", but must exit with 42 or 43",
                    _ => "",
                };
                return Err(self.tool.failure(run, input, remark).into());
            }
        };
        let message = fs::read(folder.path().join("judgemessage.txt")).unwrap_or(run.stderr);
        Ok(Ruling::new(
            verdict,
            match message.trim_ascii() {
                [] => "the checker rejects the output".to_owned(),
                message => format!("the checker says: {}", clip(message, 300)),
            },
        ))
    }
}
