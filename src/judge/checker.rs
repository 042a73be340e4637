//! Decides whether an output is right: by comparing, or by the problem's own checker.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::compare::trimmed_lines;
use super::tool::{Tool, ToolFailure, threw};
use super::verdict::{Credit, Ruling, Verdict};
use super::warm::Start;
use crate::process::{Ending, Pool, Run};
use crate::text::clip;

/// How a validator or a checker is called, and what its exit codes mean.
#[derive(Debug, Clone, Copy, PartialEq, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    /// A checker that prints a score from 0 to 1. CMS has no convention for validators.
    Cms,
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Cms => "cms",
        }
    }

    /// A validator's exit codes for a valid input and for an invalid one.
    pub fn validator_codes(self) -> (u8, u8) {
        match self {
            Self::Testlib | Self::Cms => (0, 3),
            Self::Kattis => (42, 43),
        }
    }
}

pub struct Checker {
    pub tool: Tool,
    pub protocol: Protocol,
    /// What follows the protocol's own arguments.
    pub flags: Vec<OsString>,
    /// Whether the problem has subtasks, which give a meaning to points.
    pub is_scored: bool,
    pub customs: Customs,
}

/// How a package's own tool treats its checker, beyond the protocol.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Customs {
    pub points: Points,
    /// Whether the output and the answer lose the spaces at the ends of their lines first.
    pub gets_trimmed_lines: bool,
}

/// What the number in testlib's `quitp` means.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Points {
    /// A share up to 1, and points above that.
    #[default]
    Guessed,
    Absolute,
    Percent,
}

impl Points {
    pub fn name(self) -> &'static str {
        match self {
            Self::Guessed => "guessed",
            Self::Absolute => "absolute",
            Self::Percent => "percent",
        }
    }
}

pub(super) fn write_file(folder: &Path, name: &str, bytes: &[u8]) -> Result<OsString> {
    let path = folder.join(name);
    // Emptying a file before it is written would make ext4 flush it to the disk.
    let write =
        |mut file: File| file.write_all(bytes).and_then(|()| file.set_len(bytes.len() as u64));
    let opened = File::options().write(true).create(true).truncate(false).open(&path);
    opened.and_then(write).map(|()| path.into()).context("cannot write the checker's files")
}

impl Checker {
    /// With [`Start::Warm`], only a full acceptance is taken from a warm run.
    pub(super) fn rule(
        &self,
        start: Start,
        pool: &Pool,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
    ) -> Result<Ruling> {
        let files: &[&str] = match self.protocol {
            Protocol::Kattis => &["input", "answer"],
            Protocol::Testlib | Protocol::Cms => &["input", "answer", "output"],
        };
        let ask = |start| {
            self.tool.with_folder(files, |it| self.ask(start, pool, it, [input, answer, output]))
        };
        if start != Start::Cold && self.tool.can_take_arguments_warm() {
            match ask(Start::WarmUnconfirmed) {
                Ok(ruling) if ruling == Ruling::ACCEPTED || start == Start::WarmUnconfirmed => {
                    return Ok(ruling);
                }
                Err(error) if !error.is::<ToolFailure>() => return Err(error),
                _ => {}
            }
        }
        ask(Start::Cold)
    }

    fn ask(
        &self,
        start: Start,
        pool: &Pool,
        folder: &Path,
        [input, answer, output]: [&[u8]; 3],
    ) -> Result<Ruling> {
        let file = |name: &str, bytes: &[u8]| write_file(folder, name, bytes);
        let trimmed = self.customs.gets_trimmed_lines.then(|| [answer, output].map(trimmed_lines));
        let (answer, output) = trimmed.as_ref().map_or((answer, output), |it| (&it[0], &it[1]));
        let (arguments, stdin) = match self.protocol {
            Protocol::Testlib => {
                ([file("input", input)?, file("output", output)?, file("answer", answer)?], &[][..])
            }
            Protocol::Kattis => {
                ([file("input", input)?, file("answer", answer)?, folder.join("").into()], output)
            }
            Protocol::Cms => {
                ([file("input", input)?, file("answer", answer)?, file("output", output)?], &[][..])
            }
        };
        let arguments = [&arguments[..], &self.flags].concat();
        let run = self.tool.run_from(start, self.tool.allowance.time, pool, &arguments, stdin)?;
        self.read_ending(run, input, folder)
    }

    /// `feedback` is the folder where a Kattis checker has written its files.
    pub(super) fn read_ending(&self, run: Run, input: &[u8], feedback: &Path) -> Result<Ruling> {
        let credit = self.credit(&run, feedback).filter(|_| self.is_scored);
        let verdict = match (run.ending, self.protocol) {
            (Ending::Exited(code), _) if has_crashed(code, &run) => {
                Err(", from an uncaught exception")
            }
            (Ending::Exited(0 | 7), Protocol::Testlib)
                if credit.is_some() && said(&run.stderr) == Some(Said::Points) =>
            {
                Ok(if credit.is_some_and(Credit::may_be_full) {
                    Verdict::Accepted
                } else {
                    Verdict::WrongAnswer
                })
            }
            (Ending::Exited(code), Protocol::Testlib) => testlib_verdict(code, &run),
            (Ending::Exited(code), Protocol::Kattis) => {
                kattis_verdict(code, feedback, self.is_scored)
            }
            (Ending::Exited(0), Protocol::Cms) => cms_verdict(&run.stdout),
            _ => Err(""),
        };
        let verdict = match verdict {
            Ok(Verdict::Accepted) => {
                return Ok(Ruling { credit: credit.unwrap_or(Credit::FULL), ..Ruling::ACCEPTED });
            }
            Ok(verdict) => verdict,
            Err(remark) => return Err(self.tool.failure(run, input, remark).into()),
        };
        let feedback = fs::read(feedback.join("judgemessage.txt")).unwrap_or_default();
        let messages = [&feedback[..], &run.stderr, &run.stdout].map(<[u8]>::trim_ascii);
        let reason = match messages.into_iter().find(|message| !message.is_empty()) {
            Some(message) => format!("the {} says: {}", self.tool.role, clip(message, 300)),
            None => format!("the {} rejects the output", self.tool.role),
        };
        Ok(Ruling { credit: credit.unwrap_or(Credit::NONE), ..Ruling::new(verdict, reason) })
    }

    /// The partial points that it gave, if any.
    fn credit(&self, run: &Run, feedback: &Path) -> Option<Credit> {
        let written = |name: &str| score(&fs::read(feedback.join(name)).ok()?);
        match (self.protocol, run.ending) {
            (Protocol::Kattis, Ending::Exited(42)) => written("score.txt")
                .map(Credit::Points)
                .or(written("score_multiplier.txt").map(Credit::Share)),
            (Protocol::Cms, Ending::Exited(0)) => score(&run.stdout).map(Credit::Share),
            (Protocol::Testlib, _) => {
                let found = regex::bytes::regex!(
                    r"(?m)^(?:points ([0-9.]+)|partially correct \(([0-9]+)\))"
                )
                .captures(&run.stderr)?;
                let points = found.get(1).and_then(|points| score(points.as_bytes()));
                let of_points = points.map(|points| match self.customs.points {
                    Points::Guessed if points <= 1.0 => Credit::Share(points),
                    Points::Guessed | Points::Absolute => Credit::Points(points),
                    Points::Percent => Credit::Share(points / 100.0),
                });
                of_points.or_else(|| Some(Credit::Share(score(found.get(2)?.as_bytes())? / 100.0)))
            }
            _ => None,
        }
    }
}

/// A verdict, or else a remark on why the checker's ending is none.
type Decision = Result<Verdict, &'static str>;

/// A crash's exit code can look like a verdict: 1 in most languages, 2 in Go, and even 0 if only
/// a thread died.
fn has_crashed(code: i32, run: &Run) -> bool {
    match code {
        0 | 1 => threw(run),
        2 => run.stderr.starts_with(b"panic: "),
        _ => false,
    }
}

/// What a checker's message says, whatever its exit code does.
#[derive(Clone, Copy, PartialEq)]
enum Said {
    Right,
    Wrong,
    Malformed,
    Partial,
    Points,
    Failed,
}

/// How such messages start: testlib's own, then those of checkers written by hand.
const PHRASES: [(&str, Said); 19] = [
    ("ok", Said::Right),
    ("wrong answer", Said::Wrong),
    ("wrong output format", Said::Malformed),
    ("unexpected eof", Said::Malformed),
    ("partially correct", Said::Partial),
    ("points", Said::Points),
    ("fail", Said::Failed),
    ("ac", Said::Right),
    ("accepted", Said::Right),
    ("correct", Said::Right),
    ("wa", Said::Wrong),
    ("wrong", Said::Wrong),
    ("incorrect", Said::Wrong),
    ("rejected", Said::Wrong),
    ("translate:wrong", Said::Wrong),
    ("output isn't correct", Said::Wrong),
    ("translate:partial", Said::Partial),
    ("pe", Said::Malformed),
    ("presentation error", Said::Malformed),
];

/// The last line that starts like a verdict decides, since debugging output comes before it.
fn said(text: &[u8]) -> Option<Said> {
    text.rsplit(|&byte| byte == b'\n').find_map(|line| {
        let starts_with = |phrase: &str| {
            line.trim_ascii().split_at_checked(phrase.len()).is_some_and(|(start, rest)| {
                // `wrong = 0` and `points: 4` are a variable being printed.
                let is_variable = matches!(rest.trim_ascii(), [b'=', ..])
                    || matches!(rest, [b':', value @ ..] if score(value).is_some());
                start.eq_ignore_ascii_case(phrase.as_bytes())
                    && !rest
                        .first()
                        .is_some_and(|next| next.is_ascii_alphanumeric() || *next == b'_')
                    && !is_variable
            })
        };
        PHRASES.iter().find(|(phrase, _)| starts_with(phrase)).map(|&(_, said)| said)
    })
}

/// The number that is all of a text's first line.
fn score(text: &[u8]) -> Option<f64> {
    let line = text.trim_ascii().split(|&byte| byte == b'\n').next()?;
    std::str::from_utf8(line).ok()?.trim().parse().ok().filter(|score: &f64| score.is_finite())
}

fn testlib_verdict(code: i32, run: &Run) -> Decision {
    match (code, said(&run.stderr).or_else(|| said(&run.stdout))) {
        // The rest of testlib's message may quote the output, whatever that says.
        (0, _) if run.stderr.starts_with(b"ok ") => Ok(Verdict::Accepted),
        // `_pc(n)` exits with n, which may be any other verdict's code.
        (_, Some(Said::Partial)) | (0, Some(Said::Wrong)) | (1, _) => Ok(Verdict::WrongAnswer),
        (0 | 4 | 8, Some(Said::Malformed)) | (2, _) => Ok(Verdict::PresentationError),
        (0 | 7, Some(Said::Points)) => Err(" and gave points, where a verdict is needed"),
        (0, Some(Said::Failed)) => Err(", but said that it failed"),
        // A CMS checker takes its files in another order, so its score here is no verdict either.
        (0, _) if score(&run.stdout).is_some_and(|s| s < 1.0) => Err(
            ", but printed a score below 1; for a CMS checker, set protocol = \"cms\" in problem.toml",
        ),
        (0, None)
            if [&b"no"[..], b"false"].contains(&run.stdout.to_ascii_lowercase().trim_ascii()) =>
        {
            Err(", but printed a refusal; to reject an output it must exit with 1")
        }
        (0, _) => Ok(Verdict::Accepted),
        (42 | 43, _) => Err("; for a Kattis checker, set protocol = \"kattis\""),
        _ => Err(""),
    }
}

/// The exit code decides, whatever the score. But with no score to show it in, a part of the points
/// must not pass for all of them.
fn kattis_verdict(code: i32, feedback: &Path, is_scored: bool) -> Decision {
    let share = fs::read(feedback.join("score_multiplier.txt")).ok().and_then(|text| score(&text));
    let withholds_points = !is_scored && share.is_some_and(|share| share < 1.0);
    match code {
        42 if feedback.join("nextpass.in").exists() => {
            Err(" and asked for another pass, which is not supported")
        }
        42 if !withholds_points => Ok(Verdict::Accepted),
        42 | 43 => Ok(Verdict::WrongAnswer),
        _ => Err(", but must exit with 42 or 43"),
    }
}

fn cms_verdict(stdout: &[u8]) -> Decision {
    match score(stdout) {
        Some(1.0) => Ok(Verdict::Accepted),
        Some(0.0..1.0) => Ok(Verdict::WrongAnswer),
        _ => Err(", but must print a score from 0 to 1"),
    }
}
