//! What an adapter is told about the program that it holds.

use std::path::Path;

use anyhow::{Result, bail};

use super::kinds::{Job, Judge};
use crate::judge::Customs;
use crate::problem::{Problem, Role};

pub(super) struct Settings<'a> {
    pub role: &'a Role,
    pub job: Job,
    pub judge: Judge,
    pub customs: Customs,
    /// The points of a test.
    pub worth: f64,
    /// For a validator: each group's name, and then its arguments there.
    pub calls: Vec<Vec<String>>,
}

pub(in crate::export) fn customs(problem: &Problem) -> Customs {
    problem.package.as_ref().map(|it| it.checker_customs).unwrap_or_default()
}

pub(super) fn ensure_needs_no_file(role: &Role) -> Result<()> {
    let is_file = |word: &&String| Path::new(word).is_absolute() && Path::new(word).exists();
    match role.arguments.iter().find(is_file) {
        Some(path) => bail!(
            "{} is given the file {path}, which that judge will not have; put what it needs in its source",
            role.submission.label()
        ),
        None => Ok(()),
    }
}
