//! `caseforge validate`.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::options::{JudgingArgs, Named, ProblemArgs, SubtaskArgs, one_of};
use crate::export::{cpp_validator, left_unchecked};
use crate::jobs::validate::{Strictness, validate};
use crate::judge::Protocol;
use crate::report::{self, Output, OutputKind};

/// Check inputs against the problem's format, as strictly as a judge does
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge validate tests\n  caseforge validate --fix pasted.in"
)]
pub struct ValidateArgs {
    /// Files or folders; none, or `-`, is standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Accept any line ends, encoding and spacing
    #[arg(long)]
    lenient: bool,

    /// Rewrite files whose line ends, encoding or spacing are all that is wrong
    #[arg(long)]
    fix: bool,

    /// Exit as that system's validators do: 42 or 43 for Kattis, 0 or 3 for testlib
    #[arg(long, value_parser = one_of(&[("kattis", Protocol::Kattis), ("testlib", Protocol::Testlib)]))]
    protocol: Option<Protocol>,

    /// Print the format as a C++ validator that stands alone, by default with testlib's exit codes
    #[arg(long, conflicts_with_all = ["paths", "lenient", "fix", "reference"])]
    print_cpp: bool,

    /// A right solution, to check what the format promises about `answer`
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,

    #[command(flatten)]
    part: SubtaskArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: ValidateArgs, out: &mut Output) -> Result<Exit> {
    let judging = JudgingArgs::with_reference(args.reference);
    let mut problem = args.problem.load(
        &judging,
        Named { subtask: args.part.subtask.as_deref(), ..Named::paths(&args.paths) },
        out,
    )?;
    problem.format = problem.focus().and_then(|subtask| subtask.format.clone()).or(problem.format);
    if args.print_cpp {
        let format = problem.format_for("--print-cpp")?;
        let source = cpp_validator(format, &problem.subtasks, args.protocol.unwrap_or_default())?;
        out.warn_at_end(&left_unchecked(format, &problem.validators));
        report::package::show_validator(out, &problem, &source);
        return Ok(Exit::Clean);
    }
    let strictness = match (args.fix, args.lenient) {
        (true, _) => Strictness::Fix,
        (false, true) => Strictness::Lenient,
        (false, false) => Strictness::Strict,
    };
    if args.protocol.is_none() {
        out.name_problem(&problem);
    }
    let files = args
        .problem
        .session(&problem, &judging, |session| validate(session, &args.paths, strictness))?;
    match (args.protocol, out.kind) {
        (Some(_), OutputKind::Text) => report::inputs::show_to_judge(&files),
        _ => report::inputs::show_validated(out, &problem, &files, strictness),
    }
    let any_invalid = files.iter().any(|file| !file.errors.is_empty());
    Ok(match args.protocol.map(Protocol::validator_codes) {
        Some((valid, invalid)) => Exit::Protocol(if any_invalid { invalid } else { valid }),
        None => Exit::finding_if(any_invalid),
    })
}
