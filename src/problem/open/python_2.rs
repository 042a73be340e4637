//! Programs in Python 2, which older packages are full of.
//!
//! A package's tools run on any Python 2 that is installed. Its solutions do not, since their
//! verdicts hang on the speed of an interpreter that judges no longer have.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::regex;

use crate::process::{Host, Platform, ask_tool};
use crate::program::{Source, Submission, Syntax};

/// The quickest first.
const COMMANDS: [&str; 4] = ["pypy2", "pypy", "python2", "python2.7"];

/// Changes to the folder that is its first argument, and then starts the script that is its second.
const START_ELSEWHERE: &str = "import os, runpy, sys; os.chdir(sys.argv[1]); del sys.argv[:2]; \
    sys.path[0] = os.path.dirname(sys.argv[0]); runpy.run_path(sys.argv[0], run_name='__main__')";

/// Why a program is not run as others are.
#[derive(Debug, thiserror::Error)]
#[error("{label} is in Python 2")]
pub(super) struct InPython2 {
    label: String,
    path: PathBuf,
}

impl InPython2 {
    pub fn of(source: &Source) -> Self {
        Self { label: source.label.clone(), path: source.path.clone() }
    }
}

/// By its first line, or by what only Python 2 has, in it or in a module of its own.
pub(super) fn is_python_2(source: &Source) -> bool {
    let text = String::from_utf8_lossy(&source.text);
    if regex!(r"\A#!.*(?:python2|pypy(?:2|\s))").is_match(&text) {
        return true;
    } else if source.syntax() != Some(Syntax::Python) {
        return false;
    }
    let code_of = |bytes: &Vec<u8>| Syntax::Python.code(&String::from_utf8_lossy(bytes));
    let modules = source.companions.iter().filter(|it| Syntax::of(it.0) == Some(Syntax::Python));
    let code = Vec::from_iter(modules.map(|it| it.1).chain([&source.text]).map(code_of)).join("\n");
    let prints = regex!(r#"(?m)^[ \t]*print(?:[ \t]*(?:>>|")|[ \t]+\w)"#).is_match(&code);
    // A program for both versions defines the old names, or asks which version it has.
    let suits_both = regex!(r"\A#!.*(?:python|pypy)3").is_match(&text)
        || regex!(r"\b(?:xrange|raw_input)\s*=[^=]|(?:def|as) +(?:xrange|raw_input)\b|NameError|version_info|\bsix\b")
            .is_match(&code);
    prints || (!suits_both && regex!(r"\b(?:xrange|raw_input)\s*\(").is_match(&code))
}

/// For `or_else`: a generator, a validator or a checker that was refused only as Python 2.
pub(super) fn run_all_the_same(why: anyhow::Error) -> Result<Submission> {
    command(why, &[])
}

/// The same for one that expects to start in `folder`.
pub(super) fn run_from(folder: &Path, why: anyhow::Error) -> Result<Submission> {
    command(why, &["-c".into(), START_ELSEWHERE.into(), folder.into()])
}

fn command(why: anyhow::Error, options: &[OsString]) -> Result<Submission> {
    static INTERPRETER: LazyLock<Option<PathBuf>> = LazyLock::new(interpreter);
    let refusal = why.downcast::<InPython2>()?;
    let Some(interpreter) = &*INTERPRETER else {
        bail!(
            "{refusal}, and no `python2` that works is on the PATH; conda-forge has one, as python=2.7"
        );
    };
    Ok(Submission::Command {
        label: format!("python2 {}", refusal.label),
        words: [&[interpreter.into(), "-B".into()], options, &[refusal.path.into()]].concat(),
    })
}

/// It must be asked: a version manager has the command even where it has no Python 2 to run.
fn interpreter() -> Option<PathBuf> {
    COMMANDS.into_iter().filter_map(Host::find_tool).find_map(|tool| {
        let answer = ask_tool(&tool, &["-c", "import sys; print sys.executable"])?;
        Some(PathBuf::from(answer.trim())).filter(|it| it.is_absolute() && Host::is_executable(it))
    })
}
