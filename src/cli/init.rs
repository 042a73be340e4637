//! `caseforge init`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Exit;
use crate::jobs::infer::{Outline, read_samples, read_statement};
use crate::jobs::init::{Received, Scaffold, complete, doubts_of, init};
use crate::problem::writer::Writer;
use crate::problem::{Folder, OnlineJudge};
use crate::report::{self, Output};
use crate::session::stored::input_source::InputSource;

/// Write a problem folder, from a statement or from an example
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge init my-problem --statement pasted.txt\n  caseforge init switches --from boj-20209"
)]
pub struct InitArgs {
    /// The folder to write to. With --statement, it may be one that `listen` wrote
    dir: PathBuf,

    /// The example to copy [default: sum]
    #[arg(long, value_name = "PROBLEM", value_parser = Folder::template_names())]
    from: Option<String>,
    /// Make the problem from its statement: text, Markdown or a saved page; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    statement: Option<PathBuf>,
    /// Samples, beside any that the statement has
    #[arg(long, value_name = "DIR", requires = "statement")]
    samples: Option<PathBuf>,
    /// The online judge whose rules apply [default: the one that the statement's wording shows]
    #[arg(long, value_name = "NAME", value_parser = OnlineJudge::named, requires = "statement")]
    judge: Option<&'static OnlineJudge>,
}

pub fn run(args: InitArgs, out: &mut Output) -> Result<Exit> {
    let Some(source) = args.statement.map(InputSource::named) else {
        let files = init(&args.dir, Folder::template(args.from.as_deref()).embedded_files())?;
        return show(
            out,
            &args.dir,
            &files,
            &[],
            "caseforge generate --out tests && caseforge audit",
        );
    };
    let samples = args.samples.as_deref().map(read_samples).transpose()?;
    let mut outline = Outline::of(Some(read_statement(&source)?), samples.unwrap_or_default());
    let next_step = match outline.is_interactive {
        true => "caseforge stress my.cpp",
        false => "caseforge test my.cpp",
    };
    let (files, warnings) = match Received::of(&args.dir)? {
        Some(record) => {
            let writer = Writer::new(&[], report::infer::show_note);
            let written = complete(&args.dir, record, outline, args.judge, &writer)?;
            let warnings = written.warnings();
            (written.files.into_iter().map(|(path, _)| path).collect(), warnings)
        }
        None => {
            outline.judge = args.judge.or(outline.judge);
            let scaffold = Scaffold::of(&outline)?;
            let warnings = scaffold.warnings();
            (init(&args.dir, scaffold.files)?, warnings)
        }
    };
    show(out, &args.dir, &files, &warnings, next_step)
}

fn show(
    out: &mut Output,
    folder: &Path,
    files: &[PathBuf],
    warnings: &[String],
    next_step: &str,
) -> Result<Exit> {
    out.add_doubts(&doubts_of(folder)?);
    report::package::show_created(out, folder, files, warnings, next_step);
    Ok(Exit::Clean)
}
