//! `caseforge export`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::options::{JudgingArgs, Named, ProblemArgs, overwrite};
use super::{Exit, several};
use crate::export::{Destination, TARGETS, Target};
use crate::jobs::export::export;
use crate::jobs::test_set;
use crate::report::{self, Output};

/// Pack the problem for Kattis, DOMjudge, CMS, DMOJ, Hydro, Polygon or BOJ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  caseforge export --to kattis --out switches\n  caseforge export --to boj --out tests.zip\n  caseforge export contest/*/ --to cms --out tasks"
)]
pub struct ExportArgs {
    /// Problem folders or packages; with several, each goes into --out under its folder's name
    #[arg(value_name = "PROBLEM", conflicts_with_all = ["problem", "format"])]
    folders: Vec<PathBuf>,

    /// The kind of package
    #[arg(long, value_name = "TARGET", value_parser = targets())]
    to: &'static dyn Target,

    /// Where to write it: a zip if the name ends in .zip or .kpp, and always for boj; else a folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,

    /// The tests [default: the problem's tests/, or else the default suite]
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// The seed of the default suite
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Replace what an earlier export wrote there
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    judging: JudgingArgs,
}

fn targets() -> impl TypedValueParser<Value = &'static dyn Target> {
    PossibleValuesParser::new(TARGETS.map(Target::name))
        .map(|name| TARGETS.into_iter().find(|target| target.name() == name).unwrap_or(TARGETS[0]))
}

pub fn run(mut args: ExportArgs, out: &mut Output) -> Result<Exit> {
    let (folders, path) = (std::mem::take(&mut args.folders), args.out.clone());
    if folders.len() < 2 {
        folders.first().inspect(|folder| args.problem.name(folder));
        return export_one(&args, &path, out).map(|()| Exit::Clean);
    }
    ensure!(args.tests.is_none(), "--tests goes with one problem");
    ensure!(
        !path.is_file() && !Destination::is_archive(&path),
        "with several problems, --out is a folder that gets a package for each"
    );
    let mut taken = BTreeMap::new();
    for folder in &folders {
        if let Some(other) = taken.insert(package_name(folder, args.to)?.to_lowercase(), folder) {
            bail!(
                "{} and {} would go to the same package; export one of them by itself",
                other.display(),
                folder.display()
            );
        }
    }
    several::run(&folders, "exported", out, |folder, out| {
        args.problem.name(folder);
        export_one(&args, &path.join(package_name(folder, args.to)?), out)
    })
}

fn package_name(folder: &Path, target: &dyn Target) -> Result<String> {
    let real = folder.canonicalize().unwrap_or(folder.to_owned());
    let own = if real.is_file() { real.parent().unwrap_or(&real) } else { &real };
    let name = own.file_name().with_context(|| format!("{} has no name", folder.display()))?;
    Ok(format!("{}{}", name.to_string_lossy(), if target.is_always_zip() { ".zip" } else { "" }))
}

fn export_one(args: &ExportArgs, path: &Path, out: &mut Output) -> Result<()> {
    let named = Named { tests: args.tests.as_deref(), ..Named::paths(&args.tests) };
    let mut problem = args.problem.load(&args.judging, named, out)?;
    problem.unwrap_judges()?;
    problem.ensure_named("export", args.tests.as_deref())?;
    let tests = args.tests.clone().or_else(|| test_set::own_folder(&problem));
    out.name_problem(&problem);
    let package = args.problem.session(&problem, &args.judging, |session| {
        export(session, args.to, tests.as_deref(), args.seed, path, overwrite(args.force))
    })?;
    report::package::show_exported(out, &problem, path, &package);
    Ok(())
}
