//! Checks of the checker and the validators, on outputs and inputs whose verdicts are known.

use std::path::Path;

use anyhow::Result;
use regex::bytes::regex;

use super::check::Check;
use crate::input::{self, MAX_INPUT_BYTES};
use crate::jobs::audit::evidence::Evidence;
use crate::jobs::audit::observations::{FindingKind, Observations};
use crate::judge::{Credit, Ruling, ToolFailure, Verdict, WrongJury};
use crate::problem::read_limited;
use crate::problem::store::Test;
use crate::session::Session;
use crate::text::clip;

/// So many small tests with different answers are tried.
const TESTS_TRIED: usize = 6;
const JUNK: &[u8] = b"\x01j\xffnk?";
const HUGE_OUTPUT: usize = 4 << 20;

/// What it means if a spoiled output is accepted.
#[derive(Clone, Copy, PartialEq)]
enum Acceptance {
    /// No problem has such an answer.
    Wrong,
    /// It may be right now and then, where there are many answers, but not every time.
    WrongIfAlways,
    DoubtfulIfAlways,
}

struct Probe {
    what: &'static str,
    acceptance: Acceptance,
    /// Makes an output from an answer and from another test's, unless the answer does not lend itself.
    spoil: fn(&[u8], &[u8]) -> Option<Vec<u8>>,
}

fn numbers_as(answer: &[u8], word: &[u8]) -> Option<Vec<u8>> {
    let number = regex!(r"(?-u)(^|\s)-?[0-9]+(\.[0-9]+)?\b");
    number.is_match(answer).then(|| number.replace_all(answer, [b"${1}", word].concat()).into())
}

const PROBES: [Probe; 10] = [
    Probe {
        what: "an empty output",
        acceptance: Acceptance::Wrong,
        spoil: |_, _| Some(Vec::new()),
    },
    Probe {
        what: "an answer without its last word",
        acceptance: Acceptance::WrongIfAlways,
        spoil: |answer, _| {
            Some(
                answer[..answer.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace)?]
                    .to_vec(),
            )
        },
    },
    Probe {
        what: "an answer with junk after it",
        acceptance: Acceptance::Wrong,
        spoil: |answer, _| Some([answer, b"\n", JUNK, b"\n"].concat()),
    },
    Probe {
        what: "junk in the place of every word",
        acceptance: Acceptance::Wrong,
        spoil: |answer, _| Some(regex!(r"(?-u)\S+").replace_all(answer, JUNK).into()),
    },
    Probe {
        what: "nan in the place of every number",
        acceptance: Acceptance::Wrong,
        spoil: |answer, _| numbers_as(answer, b"nan"),
    },
    Probe {
        what: "inf in the place of every number",
        acceptance: Acceptance::Wrong,
        spoil: |answer, _| numbers_as(answer, b"inf"),
    },
    Probe {
        what: "a huge number in the place of each",
        acceptance: Acceptance::DoubtfulIfAlways,
        spoil: |answer, _| numbers_as(answer, &[b'9'; 40]),
    },
    Probe {
        what: "a large negative number in the place of each",
        acceptance: Acceptance::DoubtfulIfAlways,
        spoil: |answer, _| numbers_as(answer, b"-2000000011"),
    },
    Probe {
        what: "an output of 4 MB",
        acceptance: Acceptance::DoubtfulIfAlways,
        spoil: |_, _| Some(b"1000000 ".repeat(HUGE_OUTPUT / 8)),
    },
    Probe {
        what: "another test's answer",
        acceptance: Acceptance::DoubtfulIfAlways,
        spoil: |answer, other| (answer != other).then(|| other.to_vec()),
    },
];

/// The checker's verdict, or how it failed.
pub(super) fn verdict(
    session: &Session,
    input: &[u8],
    answer: &[u8],
    output: &[u8],
) -> Result<Result<Verdict, String>> {
    match session.judge.rule(input, answer, output) {
        // A checker that scores may accept an output, and still take points off.
        Ok(Ruling {
            verdict: Verdict::Accepted,
            credit: Credit::Share(..1.0) | Credit::Points(0.0),
            ..
        }) => Ok(Ok(Verdict::WrongAnswer)),
        Ok(ruling) => Ok(Ok(ruling.verdict)),
        // It has kept every rule.
        Err(error)
            if error.downcast_ref().is_some_and(|WrongJury { better, .. }| better.is_some()) =>
        {
            Ok(Ok(Verdict::Accepted))
        }
        Err(error) => error.downcast::<ToolFailure>().map(|failure| Err(failure.to_string())),
    }
}

/// What an interactor leaves for its checker is no contestant's doing.
pub(super) fn is_testable(session: &Session) -> bool {
    session.problem.has_checker() && session.problem.interactor.is_none()
}

/// A test, with an output that the checker accepts.
pub(super) struct Specimen {
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub right: Vec<u8>,
}

/// At most `most`, whose outputs differ and are not empty. `tests` are ordered by size.
pub(super) fn specimens(session: &Session, tests: &[&Test], most: usize) -> Result<Vec<Specimen>> {
    let mut specimens: Vec<Specimen> = Vec::new();
    for test in tests.iter().step_by((tests.len() / (3 * most)).max(1)) {
        let [input, answer] = test.bytes()?.map(|bytes| bytes.into_owned());
        let passes = |output: &[u8]| {
            anyhow::Ok(verdict(session, &input, &answer, output)? == Ok(Verdict::Accepted))
        };
        let is_new = |output: &[u8]| {
            !output.trim_ascii().is_empty() && specimens.iter().all(|known| known.right != output)
        };
        if specimens.len() == most || specimens.iter().any(|known| known.right == answer) {
            continue;
        }
        let right = if session.problem.package.is_none() || passes(&answer)? {
            Some(answer.clone())
        } else if session.reference.exists() {
            // A package's answer may be a mere hint for its checker.
            let output = session.reference.answer(&input).unwrap_or_default();
            passes(&output)?.then_some(output)
        } else {
            None
        };
        if let Some(right) = right.filter(|right| is_new(right)) {
            specimens.push(Specimen { name: test.name().to_owned(), input, answer, right });
        }
    }
    Ok(specimens)
}

pub(super) struct CheckerIsSound;

impl Check for CheckerIsSound {
    fn run(&self, session: &Session, evidence: &Evidence, out: &mut Observations) -> Result<()> {
        if !is_testable(session) {
            if session.problem.checker.is_some() {
                out.warn("the checker reads what the interactor writes, so it was not tested");
            }
            return Ok(());
        }
        // This fails, naming the checker, if it refuses an answer.
        let try_answer = |test: &Test| {
            let [input, answer] = test.bytes()?;
            verdict(session, &input, &answer, &answer).map(drop)
        };
        if session.problem.package.is_none() {
            session.progress.map("giving the checker the answers", &evidence.judged, try_answer)?;
        }
        let tests = specimens(session, &Vec::from_iter(&evidence.judged), TESTS_TRIED)?;
        if tests.is_empty() {
            out.warn("no test has an answer to spoil, so the checker was not tried");
        }
        let try_probe = |probe: &Probe| {
            let tried = tests.iter().enumerate().filter_map(|(at, test)| {
                let Specimen { name, input, answer, right } = test;
                let output = (probe.spoil)(right, &tests[(at + 1) % tests.len()].right)?;
                Some(
                    verdict(session, input, answer, &output)
                        .map(|verdict| (name, clip(output.trim_ascii(), 30), verdict)),
                )
            });
            tried.collect::<Result<Vec<_>>>()
        };
        for (probe, results) in
            PROBES.iter().zip(session.progress.map("trying the checker", &PROBES, try_probe)?)
        {
            let crash =
                results.iter().find_map(|(name, _, verdict)| Some((name, verdict.as_ref().err()?)));
            if let Some((name, failure)) = crash {
                let fix = "have it give a wrong answer for whatever it cannot read";
                out.find(
                    FindingKind::CheckerCrash,
                    format!("{failure}, given {} on {name}", probe.what),
                    fix,
                );
            }
            let accepted: Vec<_> =
                results.iter().filter(|result| result.2 == Ok(Verdict::Accepted)).collect();
            let Some((name, output, _)) = accepted.first() else { continue };
            let message = format!("the checker accepts {} on {name}: \"{output}\"", probe.what);
            match (probe.acceptance, accepted.len() == results.len() && results.len() > 2) {
                (Acceptance::Wrong, _) | (Acceptance::WrongIfAlways, true) => out.find(
                    FindingKind::CheckerAccepts,
                    message,
                    "have it check every value, and that nothing follows the last",
                ),
                (_, true) => out.warn(format!(
                    "{message}, and so on all {} tests tried; is that right?",
                    results.len()
                )),
                (_, false) => {}
            }
        }
        Ok(())
    }
}

/// The setter's own cases, in the folders where Kattis has them.
pub(super) struct OwnCasesHold;

impl Check for OwnCasesHold {
    fn run(&self, session: &Session, _: &Evidence, out: &mut Observations) -> Result<()> {
        let Some(folder) = &session.problem.folder else { return Ok(()) };
        let read = |path: &Path| read_limited(path, MAX_INPUT_BYTES);
        for path in folder.files_in("invalid_input")? {
            let bytes = read(&path)?;
            let fits = session
                .problem
                .format
                .as_ref()
                .is_none_or(|format| input::is_valid(format, &bytes));
            if fits && session.validator.objection(&bytes)?.is_none() {
                let fix = "add the constraint that it breaks to the format or the validator";
                out.find(
                    FindingKind::InvalidInputAccepted,
                    format!("{} is accepted as valid", path.display()),
                    fix,
                );
            }
        }
        for (name, should_pass) in [("valid_output", true), ("invalid_output", false)] {
            for path in folder
                .files_in(name)?
                .iter()
                .filter(|path| path.extension().is_some_and(|end| end == "out"))
            {
                let (input, answer) =
                    (read(&path.with_extension("in"))?, path.with_extension("ans"));
                let answer = if answer.exists() {
                    read(&answer)?
                } else {
                    session.reference.answer(&input)?
                };
                let (kind, got) = match verdict(session, &input, &answer, &read(path)?)? {
                    Ok(verdict) if (verdict == Verdict::Accepted) == should_pass => continue,
                    Ok(Verdict::Accepted) => {
                        (FindingKind::CheckerAccepts, "is accepted".to_owned())
                    }
                    Ok(verdict) => (FindingKind::CheckerRejects, format!("gets {verdict}")),
                    Err(failure) => {
                        (FindingKind::CheckerCrash, format!("gets no verdict: {failure}"))
                    }
                };
                out.find(
                    kind,
                    format!("{} {got}", path.display()),
                    "correct the checker, or move the case to the other folder",
                );
            }
        }
        Ok(())
    }
}
