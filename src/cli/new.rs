//! `caseforge new`.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::options::{JudgingArgs, Named, ProblemArgs};
use crate::jobs::new::new;
use crate::problem::settings::Settings;
use crate::report::{self, Output};

/// Write a starting point for a program, which already reads the input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge new brute.py\n  caseforge new solution.cpp\n  caseforge new request.md"
)]
pub struct NewArgs {
    /// Its name says what it is for: brute, checker, validator, generator, interactor, or else a
    /// solution, in .py, .cpp or .java. request.md asks a chat model for a format and a brute force
    file: PathBuf,

    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: NewArgs, out: &mut Output) -> Result<Exit> {
    let named = Named::new_file(&args.file);
    let problem = args.problem.load(&JudgingArgs::default(), named, out)?;
    problem.ensure_named("write a program for", None)?;
    let started = new(&problem, &Settings::load(&problem.languages)?, &args.file)?;
    report::workbench::show_started(out, &problem, &args.file, &started);
    Ok(Exit::Clean)
}
