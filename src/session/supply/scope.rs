//! The format that a job makes its inputs from.

use anyhow::{Result, ensure};

use super::shape;
use crate::format::{Format, Setting, VarId};
use crate::input;
use crate::problem::plan::Subtask;
use crate::search::SizeClass;
use crate::session::Session;

/// How far above its least value a count may be in a small input.
const SMALL_SIZES: i128 = 12;

/// Whether a valid input from elsewhere is within the format that inputs are being made from. An
/// inferred shape rules nothing out.
pub fn admits(session: &Session, format: Option<&Format>, input: &[u8]) -> bool {
    session.problem.infers_shape || format.is_none_or(|format| input::is_valid(format, input))
}

/// The part of a problem's inputs that a job keeps to.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub settings: &'a [Setting],
    /// With none, the one that the command line names, if any.
    pub subtask: Option<&'a Subtask>,
    /// Keeps to new inputs of a few rows, for a program that has passed the stored tests.
    pub is_small: bool,
    /// The last size class that `stress` works in, if not all.
    pub largest_class: Option<SizeClass>,
}

/// The format to make inputs from, narrowed. A problem with generators of its own needs none.
pub fn format_for_inputs(session: &Session, scope: Scope) -> Result<Option<Format>> {
    let problem = session.problem;
    let subtask = scope.subtask.or(problem.focus());
    ensure!(
        subtask.is_none_or(|subtask| subtask.listed.is_none()),
        "a package's group is a list of tests, so no new input can be kept to it; leave out --subtask"
    );
    let format = match (subtask.and_then(|subtask| subtask.format.as_ref()), scope.settings) {
        (Some(format), _) => format,
        (None, [])
            if !problem.generators.is_empty() && shape::format_if_any(session)?.is_none() =>
        {
            return Ok(None);
        }
        (None, []) => shape::format_for(session, "making inputs without a --generator")?,
        _ => problem.format_for("--set")?,
    };
    let format = format.narrowed(scope.settings)?;
    Ok(Some(if scope.is_small { with_small_sizes(format) } else { format }))
}

fn with_small_sizes(format: Format) -> Format {
    let is_size = |&var: &VarId| format.roles[var].is_size && !format.vars[var].is_free_text();
    let sizes = Vec::from_iter(format.read_vars().map(|(var, _)| var).filter(is_size));
    sizes.into_iter().fold(format, |format, var| {
        let least = format.system.hull(var.slot()).low;
        format.keeping_within(var, least, least.saturating_add(SMALL_SIZES))
    })
}
