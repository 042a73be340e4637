//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::record::Part;

/// Measure caseforge on problems whose format, right solutions and wrong solutions are known
#[derive(clap::Parser)]
#[command(bin_name = "cargo bench --bench measure --")]
pub struct Options {
    /// Folders of problems, or single problems
    #[arg(value_name = "FOLDER", required_unless_present = "read")]
    pub folders: Vec<PathBuf>,

    /// The binary to measure, which also judges every counterexample
    #[arg(long, value_name = "PATH", default_value = env!("CARGO_BIN_EXE_caseforge"))]
    pub binary: PathBuf,

    /// A second binary, to show what got better and what got worse since
    #[arg(long, value_name = "PATH")]
    pub baseline: Option<PathBuf>,

    /// What to measure
    #[arg(long, value_delimiter = ',', default_value = "pasted,true,accepted,formats")]
    pub parts: Vec<Part>,

    /// How long each search may take
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0)]
    pub time: f64,

    /// How many cases each search may try, in place of a time
    #[arg(long, value_name = "N", conflicts_with = "time")]
    pub cases: Option<u64>,

    /// The part `seeds` uses them all, and the others use the first
    #[arg(long, value_name = "S", value_delimiter = ',', default_value = "1,2,3,4,5")]
    pub seeds: Vec<u64>,

    /// How long to shrink each counterexample for
    #[arg(long, value_name = "SECONDS", default_value_t = 30.0)]
    pub shrink_time: f64,

    /// Leave out the wrong solutions that fail a sample
    #[arg(long)]
    pub passing_samples: bool,

    /// How many problems to measure at once
    #[arg(long, value_name = "N", default_value = "1")]
    pub workers: NonZeroUsize,

    /// The `--jobs` of each command [default: the number of cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// End a command that takes longer than this, and count it as refused
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    pub give_up: u64,

    /// Write each run's details to this new file as it ends, as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// Add to the log, and do not repeat the runs that it has
    #[arg(long, requires = "log")]
    pub resume: bool,

    /// Report on an earlier log, and run nothing; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with_all = ["folders", "log"])]
    pub read: Vec<PathBuf>,

    /// Write what `init` made of each statement to a file in this folder
    #[arg(long, value_name = "DIR")]
    pub snapshots: Option<PathBuf>,

    /// Write the outcomes to this file, for a later `--recorded`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Exit 1 if the outcomes are worse than those in this file
    #[arg(long, value_name = "FILE")]
    pub recorded: Option<PathBuf>,

    /// `cargo bench` passes this.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

impl Options {
    pub fn wants(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    /// The flags that end a search. With a count, the time is too long to matter.
    pub fn budget(&self) -> Vec<String> {
        match self.cases {
            Some(cases) => vec![format!("--cases={cases}"), "--time=3600".to_owned()],
            None => vec![format!("--time={}", self.time)],
        }
    }
}
