//! `caseforge debug`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Exit;
use super::options::{FlagsArgs, JudgingArgs, Named, ProblemArgs};
use crate::jobs::debug::Debugger;
use crate::report::{self, Output, OutputKind};

/// Start gdb, lldb or pdb on a program and its last counterexample
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  caseforge debug my.cpp\n  caseforge debug my.py samples/1.in")]
pub struct DebugArgs {
    /// A source file in C, C++, Rust or Python
    program: PathBuf,

    /// The program's input [default: its last counterexample]
    input: Option<PathBuf>,

    #[command(flatten)]
    flags: FlagsArgs,

    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: DebugArgs, out: &mut Output) -> Result<Exit> {
    ensure!(
        out.kind == OutputKind::Text,
        "a debugger is for a person, so it cannot go with --json"
    );
    let judging = JudgingArgs::with_reference(None);
    let problem = args.problem.load(&judging, Named::programs([&args.program], []), out)?;
    let submission = args.flags.added_to(problem.program_at(&args.program)?, &problem)?;
    let prepared = args.problem.session(&problem, &judging, |session| {
        Debugger::prepare(session, &submission, args.input.as_deref())
    })?;
    match prepared {
        Ok(debugger) => {
            report::workbench::show_debugger(out, &debugger);
            debugger.run().map(|()| Exit::Clean)
        }
        Err(error) => {
            report::stress::show_uncompiled(out, &problem, submission.label(), &error);
            Ok(Exit::Finding)
        }
    }
}
