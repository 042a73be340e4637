//! Writes a suite to a folder.

use std::path::Path;

use anyhow::Result;

use super::suite::previous::{Previous, reference_key};
use super::suite::{Suite, SuiteOptions, build, hardened, ingredients};
use crate::format::Setting;
use crate::problem::manifest::{self, Manifest};
use crate::problem::store;
use crate::problem::writer::Overwrite;
use crate::random::GENERATOR_VERSION;
use crate::session::Session;
use crate::session::stored::histogram::Histogram;

/// A suite that has been written.
pub struct Generated {
    pub suite: Suite,
    pub answers: Histogram,
    pub notes: Vec<String>,
}

/// Builds a suite and stores it in `folder`.
pub fn generate(
    session: &Session,
    options: &SuiteOptions,
    folder: &Path,
    overwrite: Overwrite,
) -> Result<Generated> {
    // Taken first, so that an edit while the suite is being made leaves it out of date.
    let ingredients = ingredients::of(session.problem);
    let reference = reference_key(session.problem);
    // With --force nothing is reused, which is the way out where a dependency cannot be seen.
    let previous = match overwrite {
        Overwrite::Unchanged => Previous::read(folder, session.problem),
        Overwrite::Edited => Previous::default(),
    };
    let mut suite = build(session, options, &previous)?;
    let SuiteOptions { seed, count, kind, ref settings } = *options;
    let manifest = Manifest {
        manifest_version: manifest::VERSION,
        generator_version: GENERATOR_VERSION,
        problem: session.problem.name.clone(),
        options: manifest::RecordedOptions {
            seed,
            count,
            kind,
            set: settings.iter().map(Setting::to_string).collect(),
        },
        files: Default::default(),
        tests: Default::default(),
        reference,
        ingredients,
        replacing: Vec::new(),
    };
    session.progress.begin("writing", Some(1));
    let (writer, jobs) = (session.writer([]), session.progress.jobs);
    let of_folder =
        store::write_suite(&writer, folder, &mut suite.tests, manifest, overwrite, jobs)?;
    let mut notes = [&suite.shortfalls[..], &suite.warnings].concat();
    if !session.reference.exists() {
        notes.push("there is no reference, so these are inputs only; name one with --reference, or in problem.toml, to get answers".to_owned());
    }
    notes.extend(session.validator.unchecked_promise());
    notes.extend(of_folder);
    notes.extend(hardened::note_unkept(session, folder));
    let answers = Histogram::of(session, suite.tests.iter().map(|hashed| &hashed.test))?;
    Ok(Generated { suite, answers, notes })
}
