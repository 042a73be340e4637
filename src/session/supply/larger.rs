//! Tests beyond the bounds that a format only guesses. They may be invalid, so they are judged on
//! and never stored.

use anyhow::Result;

use super::cases::{Cases, Largest};
use super::explore::reply;
use super::planned::Planned;
use super::scope::Scope;
use crate::format::Format;
use crate::generate::{CaseKind, Purpose};
use crate::input;
use crate::problem::store::{Identity, Test};
use crate::session::Session;

/// The format to make inputs from, with the usual larger bounds in place of guessed ones.
pub fn format(session: &Session, scope: Scope) -> Option<Format> {
    let subtask = scope.subtask.or(session.problem.focus());
    let stated = subtask.and_then(|it| it.format.as_ref()).or(session.problem.format.as_ref())?;
    stated.widened()?.narrowed(scope.settings).ok()
}

/// The largest input, and those with the greatest values, as far as the reference can answer them.
pub fn tests(session: &Session, seed: u64) -> Result<Vec<Test>> {
    let (Some(stated), Some(wider)) =
        (&session.problem.format, format(session, Default::default()))
    else {
        return Ok(Vec::new());
    };
    let cases = Cases::new(session, Some(&wider), &[], seed);
    let mut edges = cases.edges(Largest::Estimated)?;
    edges.retain(|it| it.kind() == CaseKind::PLAIN_LARGEST || it.kind().purpose == Purpose::AllMax);
    let make = |edge: &Planned| {
        let Some(input) = cases.make(edge)?.filter(|it| !input::is_valid(stated, it)) else {
            return Ok(None);
        };
        let Ok(answer) = reply(session.reference.answer(&input))? else { return Ok(None) };
        Ok(Some(Test {
            identity: Identity::Made(format!("beyond-the-guess-{}", edge.name()).into()),
            size: input.len(),
            input: session.stash.keep(input)?,
            answer: Some(session.stash.keep(answer)?),
        }))
    };
    Ok(session.progress.map("trying larger bounds", &edges, make)?.into_iter().flatten().collect())
}
