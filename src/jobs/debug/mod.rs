//! Starts a debugger on a program and one input.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::process::files::TempFolder;
use crate::process::{Host, Platform, run_attended};
use crate::program::{Calling, CompileError, Program, Source, Submission, Syntax};
use crate::session::Session;
use crate::session::stored::input_source::InputSource;
use crate::session::stored::last_failure;
use crate::text;

/// The input's name in the folder where the debugger starts. gdb gives it to a shell, so it must
/// not be a name of the user's.
const INPUT: &str = "input";

/// A debugger that is ready to start.
pub struct Debugger {
    pub input: PathBuf,
    pub command: Vec<OsString>,
    folder: TempFolder,
    /// Holds the build in the cache.
    _program: Program,
}

impl Debugger {
    pub fn prepare(
        session: &Session,
        submission: &Submission,
        input: Option<&Path>,
    ) -> Result<Result<Self, CompileError>> {
        let label = submission.label();
        let Submission::Source(source) = submission else {
            bail!(
                "{label} is not built here, so it cannot be built for a debugger; name its source file"
            )
        };
        let last = || last_failure::path(submission).filter(|path| path.is_file());
        let input = input.map(Path::to_owned).or_else(last).with_context(|| {
            format!("{label} has no counterexample yet; name an input, or find one with `caseforge stress`")
        })?;
        ensure!(input != Path::new("-"), "the debugger needs standard input, so name a file");
        let file = InputSource::named(input.clone());
        let bytes = file.in_lines(session, file.read()?)?;
        let built = session.builder.plain_contender(&Submission::Source(for_debugging(source)?))?;
        let program = match built {
            Ok(contender) => contender.program,
            Err(error) => return Ok(Err(error)),
        };
        let folder = TempFolder::new()?;
        let mut bytes = text::unix_lines(text::decode(&bytes)).into_owned();
        match &program.calling {
            Calling::Function(call) => bytes = call.arguments(&bytes)?,
            Calling::Files(files) => {
                files.input.iter().try_for_each(|it| fs::write(folder.path().join(it), &bytes))?
            }
            Calling::Streams | Calling::Graders(_) => {}
        }
        fs::write(folder.path().join(INPUT), bytes)?;
        let runs = program.command(session.builder.limits().memory_mb);
        let function = program.calling.function_in(source);
        let command = match source.syntax() {
            Some(Syntax::Python) => {
                let starter = folder.path().join("start_pdb.py");
                fs::write(&starter, include_str!("start_pdb.py"))?;
                let is_driven =
                    matches!(program.calling, Calling::Function(_) | Calling::Graders(_));
                let driver = runs.last().filter(|_| is_driven).cloned();
                let script = driver.unwrap_or(source.path.clone().into());
                let words = [runs[0].clone(), "-B".into(), starter.into(), script];
                words.into_iter().chain(function.map(|(name, _)| name.into())).collect()
            }
            _ => native_debugger(Path::new(&runs[0]), function)?,
        };
        Ok(Ok(Self { input, command, folder, _program: program }))
    }

    pub fn run(&self) -> Result<()> {
        let name = self.command[0].to_string_lossy();
        let has_ended_well = run_attended(&self.command, self.folder.path())
            .with_context(|| format!("cannot start {name}"))?;
        ensure!(has_ended_well, "{name} ended with an error");
        Ok(())
    }
}

fn for_debugging(source: &Source) -> Result<Source> {
    let mut copy = source.clone();
    let flags: &[&str] = match source.syntax() {
        Some(Syntax::C) => {
            // A copy is compiled, and the debugger should show the user's own file.
            let path = text::string_literal(&source.path.to_string_lossy());
            copy.text = [format!("#line 1 {path}\n").as_bytes(), &source.text].concat();
            // gdb can show the standard containers only once it has loaded their library.
            copy.is_dynamic = true;
            &["-g", "-O0"]
        }
        Some(Syntax::Rust) => &["-g", "-Copt-level=0"],
        Some(Syntax::Python) => &[],
        _ => bail!(
            "there is a debugger here for C, C++, Rust and Python, and not for {}; give your own the input that `stress` keeps",
            source.label
        ),
    };
    copy.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
    Ok(copy)
}

/// Either one stops at the start of the solution's function, or else of `main`.
fn native_debugger(binary: &Path, function: Option<(String, bool)>) -> Result<Vec<OsString>> {
    let sources = binary.parent().unwrap_or(binary).as_os_str();
    // A name such as `rotate` is also in `std`, so its scope is given.
    let (start, stop) = match function {
        Some((name, is_method)) => {
            let name = if is_method { format!("Solution::{name}") } else { name };
            (vec![format!("tbreak -qualified {name}"), format!("run < {INPUT}")], name)
        }
        None => (vec![format!("start < {INPUT}")], "main".to_owned()),
    };
    let each = |flag: &str, commands: &[String]| {
        Vec::from_iter(commands.iter().flat_map(|it| [flag, it]).map(OsString::from))
    };
    let (tool, options) = match (Host::find_tool("gdb"), Host::find_tool("lldb")) {
        (Some(gdb), _) => {
            (gdb, [vec!["-q".into(), "-d".into(), sources.into()], each("-ex", &start)].concat())
        }
        (_, Some(lldb)) => {
            (lldb, each("-o", &[format!("b {stop}"), format!("process launch -i {INPUT}")]))
        }
        _ => bail!(
            "neither gdb nor lldb is on the PATH; install one, for example with `apt install gdb` or from MSYS2"
        ),
    };
    Ok([vec![tool.into()], options, vec![binary.into()]].concat())
}
