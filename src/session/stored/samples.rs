//! The samples in the problem's `samples/`.

use anyhow::{Result, bail, ensure};

use super::reading::{self, InvalidTest};
use crate::judge::{Compare, CompareMode, Contender, Referee, Ruling, ToolFailure, Verdict};
use crate::problem::store::Test;
use crate::problem::test_folder;
use crate::process::interrupt;
use crate::session::Session;

/// The valid samples and the others. Files that merely lie beside a bare format may be anything:
/// their answers are not trusted, and an invalid one is only passed over.
pub fn read(session: &Session) -> Result<(Vec<Test>, Vec<InvalidTest>)> {
    if session.problem.package.is_some() {
        return reading::read_own(session, |test| test.is_sample);
    }
    let Some(home) = &session.problem.home else { return Ok(Default::default()) };
    let listing = test_folder::list_samples(home)?;
    listing.notes().iter().for_each(|note| session.progress.note(note));
    let (mut samples, mut invalid) = reading::read(session, home, &listing)?;
    let is_bare = session.problem.folder.is_none();
    samples.iter_mut().filter(|_| is_bare).for_each(|sample| sample.answer = None);
    let may_be_anything =
        |sample: &mut InvalidTest| is_bare || session.problem.doubt_about(&sample.path).is_some();
    for InvalidTest { path, error } in invalid.extract_if(.., may_be_anything) {
        let path = path.display();
        session.progress.note(&format!("passed over {path}, which is not valid: {error}"));
    }
    Ok((samples, invalid))
}

/// The samples. One that is invalid makes the problem broken.
pub fn valid(session: &Session) -> Result<Vec<Test>> {
    let (samples, invalid) = read(session)?;
    match invalid.into_iter().next() {
        Some(InvalidTest { error, .. }) => Err(error.note("a sample must be a valid input").into()),
        None => Ok(samples),
    }
}

/// Like [`valid`], and the reference must get each right.
pub fn verified(session: &Session) -> Result<Vec<Test>> {
    let samples = valid(session)?;
    let answered = samples.iter().filter(|sample| sample.answer.is_some());
    if let Some(smallest) = answered.min_by_key(|sample| sample.size) {
        session.reference.learn_start(&smallest.input.bytes()?)?;
    }
    for sample in &samples {
        if let Some(failure) = reference_failure(session, sample)? {
            bail!("{failure}; correct the one that is wrong");
        }
    }
    Ok(samples)
}

/// A reference that gets a sample wrong makes every other answer suspect.
pub fn reference_failure(session: &Session, sample: &Test) -> Result<Option<String>> {
    if sample.answer.is_none() || !session.reference.exists() {
        return Ok(None);
    }
    let [input, answer] = sample.bytes()?;
    let mut failure = None;
    for (reference, output) in session.reference.each_answer(&input)? {
        let Ruling { verdict, reason, .. } = session.judge.rule(&input, &answer, &output)?;
        // A sample's answer is often pasted from a page, with spacing of the page's own.
        if !matches!(verdict, Verdict::Accepted | Verdict::PresentationError) {
            failure = Some(format!("{reference} fails the sample {}: {reason}", sample.origin()));
            break;
        }
    }
    let mut files =
        sample.files().into_iter().flat_map(|it| it.answer().into_iter().chain([it.input()]));
    match (failure, files.find_map(|file| session.problem.doubt_about(file))) {
        (Some(failure), Some(doubt)) => {
            session.progress.note(&format!("{failure}; but {}, so check that file", doubt.text));
            Ok(None)
        }
        (failure, _) => Ok(failure),
    }
}

/// A checker with no reference gets the output in place of the answer, so one that only compares
/// the two would pass anything. It shows itself by accepting a spoiled answer beside itself.
pub fn ensure_checker_can_decide(session: &Session) -> Result<()> {
    let referee = session.judge.referee()?;
    let Referee::CheckerAlone(checker) = referee else { return Ok(()) };
    for sample in valid(session)?.iter().filter(|sample| sample.answer.is_some()) {
        let [input, answer] = sample.bytes()?;
        let spoiled = match answer.iter().any(u8::is_ascii_digit) {
            true => regex::bytes::regex!("[0-9]+").replace_all(&answer, &b"1$0"[..]).into_owned(),
            false => [b"x", &answer[..]].concat(),
        };
        // A checker that gives up on a spoiled answer has looked at it.
        let accepts_beside =
            |answer: &[u8]| match referee.rule(session.builder.pool, &input, answer, &spoiled) {
                Err(error) if error.is::<ToolFailure>() => Ok(false),
                ruling => ruling.map(|ruling| ruling.verdict == Verdict::Accepted),
            };
        ensure!(
            !accepts_beside(&spoiled)? || accepts_beside(&answer)?,
            "the checker {} compares an output with the answer, so it cannot decide alone; name a right solution with --reference",
            checker.tool.program.label
        );
    }
    Ok(())
}

/// For a program that has failed: if nobody asked for the built-in problem, and it fails all the
/// samples of that, a warning that another is probably meant.
pub fn other_problem_warning(session: &Session, contender: &Contender) -> Result<Option<String>> {
    if !session.problem.is_fallback || interrupt::check().is_err() {
        return Ok(None);
    }
    let Some(home) = &session.problem.home else { return Ok(None) };
    let compare = Referee::Compare(Compare { mode: CompareMode::Tokens, ..Compare::default() });
    for sample in reading::read(session, home, &test_folder::list_samples(home)?)?.0 {
        let [input, answer] = sample.bytes()?;
        let outcome = contender.judge(session.builder.pool, &compare, &input, &answer)?;
        if outcome.ruling.verdict == Verdict::Accepted {
            return Ok(None);
        }
    }
    Ok(Some(format!(
        "{} fails every sample of {}, the built-in problem, which was used because no other was named or found; if another problem is meant, start with `caseforge init DIR --statement FILE`, or name it with --problem DIR or --format FILE",
        contender.program.label, session.problem.name
    )))
}
