//! The dialogues that an interactive problem shows as its samples.

use std::ffi::OsStr;

use anyhow::{Context, Result, anyhow, ensure};

use crate::export::Dialogue;
use crate::judge::{Contender, Verdict};
use crate::problem::promise::Promise;
use crate::problem::store::Test;
use crate::problem::{PaperKind, Reference, read_limited};
use crate::session::Session;
use crate::text::decode_prose;

const EXTENSION: &str = "interaction";
const MOST_BYTES: usize = 1 << 20;

/// Those that are stored in `samples/`, then a recording for each sample that has none.
pub(super) fn of(session: &Session, samples: &[Test]) -> Result<Vec<Dialogue>> {
    let is_package = session.problem.package.is_some();
    let folder = session.problem.folder.as_ref().filter(|_| !is_package);
    let mut stored = folder.map_or(Ok(Vec::new()), |folder| folder.files_in("samples"))?;
    stored.retain(|path| path.extension() == Some(OsStr::new(EXTENSION)));
    let papers = session.problem.papers()?.0.into_iter();
    stored.extend(papers.filter(|it| it.kind == PaperKind::Dialogue).map(|it| it.path));
    let mut dialogues = Vec::new();
    for path in &stored {
        let text = decode_prose(&read_limited(path, MOST_BYTES)?);
        dialogues.push(Dialogue::parse(&text).with_context(|| path.display().to_string())?);
    }
    let is_stored = |sample: &&Test| {
        let own = sample.files().map(|files| files.input().with_extension(EXTENSION));
        own.is_some_and(|own| stored.contains(&own))
    };
    for sample in samples.iter().filter(|sample| !is_stored(sample)) {
        let recorded = record(session, sample);
        // Another tool's package is not there to be added to.
        if is_package && recorded.is_err() {
            continue;
        }
        dialogues.push(recorded.with_context(|| {
            let origin = sample.origin();
            format!(
                "cannot record a dialogue for {origin}; write one beside it, as a .{EXTENSION} file"
            )
        })?);
    }
    Ok(dialogues)
}

fn record(session: &Session, sample: &Test) -> Result<Dialogue> {
    let (solution, [input, answer]) = (right_solution(session)?, sample.bytes()?);
    let outcome = session.judge.run(&solution, &input, &answer)?;
    let (label, ruling) = (&solution.program.label, outcome.ruling);
    ensure!(
        ruling.verdict == Verdict::Accepted,
        "{label} gets {}: {}",
        ruling.verdict,
        ruling.reason
    );
    let transcript = outcome.transcript.unwrap_or_default();
    // A long transcript has its middle left out, which is no line of either side.
    Dialogue::parse(&String::from_utf8_lossy(&transcript))
        .map_err(|_| anyhow!("that of {label} is empty, or too long to show"))
}

/// The reference, or else the first accepted solution.
fn right_solution(session: &Session) -> Result<Contender> {
    let submission = match &session.problem.reference {
        Some(Reference::Program(role)) => role.submission.clone(),
        _ => (session.problem.solutions()?.into_iter())
            .filter(|it| it.promise.as_ref().is_some_and(Promise::passes_every_test))
            .find_map(|it| it.submission.ok())
            .context("there is no reference, and no accepted solution")?,
    };
    let built = session.builder.plain_contender(&submission)?;
    built.map_err(|_| anyhow!("{} does not compile", submission.label()))
}
