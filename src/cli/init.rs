//! `caseforge init`.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use crate::jobs::infer::{Outline, read_samples, read_statement};
use crate::jobs::init::{Scaffold, doubts_of, init};
use crate::problem::{Folder, OnlineJudge};
use crate::report::{self, Output};
use crate::session::stored::input_source::InputSource;

/// Write a problem folder, from a statement or from an example
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge init my-problem --statement pasted.txt\n  caseforge init switches --from boj-20209"
)]
pub struct InitArgs {
    /// The folder to write to
    dir: PathBuf,

    /// The example to copy [default: sum]
    #[arg(long, alias = "problem", value_name = "PROBLEM", value_parser = Folder::template_names())]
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
    let (scaffold, next_step) = match args.statement.map(InputSource::named) {
        Some(source) => {
            let samples = args.samples.as_deref().map(read_samples).transpose()?;
            let mut outline =
                Outline::of(Some(read_statement(&source)?), samples.unwrap_or_default());
            outline.judge = args.judge.or(outline.judge);
            let next_step = match outline.is_interactive {
                true => "caseforge stress my.cpp",
                false => "caseforge test my.cpp",
            };
            (Scaffold::of(&outline)?, next_step)
        }
        None => {
            let template = Folder::template(args.from.as_deref());
            (
                Scaffold::of_files(template.embedded_files()),
                "caseforge generate --out tests && caseforge audit",
            )
        }
    };
    let files = init(&args.dir, scaffold.files)?;
    out.add_doubts(&doubts_of(&args.dir)?);
    report::package::show_created(out, &args.dir, &files, &scaffold.warnings, next_step);
    Ok(Exit::Clean)
}
