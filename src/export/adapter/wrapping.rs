//! Puts a program into the adapter of its language.

use anyhow::{Context, Result, ensure};

use super::settings::{Settings, ensure_needs_no_file};
use super::{in_cpp, in_python};
use crate::export::program::Sources;

pub(super) fn is_adaptable(sources: &Sources) -> bool {
    ["cpp", "c", "py"].contains(&sources.extension.as_str())
}

pub(super) fn adapt(settings: &Settings, sources: Sources) -> Result<Sources> {
    let label = settings.role.submission.label();
    ensure_needs_no_file(settings.role)?;
    ensure!(
        is_adaptable(&sources),
        "{label} must be adapted to the protocol of {}, which is done only for C, C++ and Python",
        settings.judge.name()
    );
    match sources.extension == "py" {
        true => in_python::around(settings, sources),
        false => in_cpp::around(settings, sources).with_context(|| format!("cannot adapt {label}")),
    }
}
