//! `caseforge infer`.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Exit;
use crate::format::Format;
use crate::jobs::infer::{Outline, read_samples, read_statement};
use crate::problem::doubt::Doubt;
use crate::report::{self, Output};
use crate::session::stored::input_source::InputSource;

/// Print the format of a problem's input, from its statement or its samples
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge infer statement.html > input.format\n  caseforge infer --samples samples"
)]
pub struct InferArgs {
    /// Text, Markdown or a saved page; `-` is standard input
    statement: Option<PathBuf>,
    /// Samples, beside any that the statement has
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
}

pub fn run(args: InferArgs, out: &mut Output) -> Result<Exit> {
    let is_piped = !std::io::stdin().is_terminal();
    let source = args
        .statement
        .map(InputSource::named)
        .or((args.samples.is_none() && is_piped).then_some(InputSource::Stdin));
    ensure!(
        source.is_some() || args.samples.is_some(),
        "name a statement, or a folder of samples with --samples"
    );
    let statement = source.as_ref().map(read_statement).transpose()?;
    let samples = args.samples.as_deref().map(read_samples).transpose()?;
    let inferred = Outline::of(statement, samples.unwrap_or_default()).infer()?;
    let marks = Format::parse("the inferred format", inferred.format.as_bytes())?.marks();
    out.add_doubts(&Vec::from_iter(marks.iter().map(Doubt::of_mark)));
    report::infer::show(out, &inferred);
    Ok(Exit::Clean)
}
