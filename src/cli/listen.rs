//! `caseforge listen`.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::options::folder;
use crate::jobs::listen::Listener;
use crate::report::infer::ListenReport;
use crate::report::{self, Output};

/// Write a folder for each problem that the Competitive Companion extension sends
#[derive(clap::Args)]
#[command(after_help = "Example:\n  caseforge listen --out round-900")]
pub struct ListenArgs {
    /// The port, on this machine only [default: the first free one that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Where the problems' folders go
    #[arg(long, value_name = "DIR", value_parser = folder, default_value = ".")]
    out: PathBuf,
    /// Stop after this many problems [default: at Ctrl-C]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
}

pub fn run(args: ListenArgs, out: &mut Output) -> Result<Exit> {
    let (listener, mut report) = (Listener::bind(args.port)?, ListenReport::default());
    report::infer::show_listening(listener.port()?);
    listener.serve(&args.out, args.count, |arrival| report.add(out, arrival))?;
    report.finish(out);
    Ok(Exit::Clean)
}
