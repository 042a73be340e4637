//! Writes a starting point for one of a problem's programs, chosen by the file's name.

mod dialect;
mod reading;
mod request;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::input::call::{Build, Call, USUAL_NAME};
use crate::problem::settings::Settings;
use crate::problem::{Problem, writer};
use crate::process::{Host, Platform};
use crate::program::Calling;
use crate::text::string_literal;
use dialect::Dialect;

const REQUEST: &str = "request.md";
const READING_MARK: &str = "{{reading}}";
const HELPERS_MARK: &str = "{{helpers}}";

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Solution,
    Brute,
    Checker,
    Validator,
    Generator,
    Interactor,
}

pub struct Started {
    pub notes: Vec<String>,
    /// What to do with the file.
    pub next_step: String,
}

impl Purpose {
    /// Any other name is that of a solution.
    fn named(stem: &str) -> Self {
        match stem {
            "brute" => Self::Brute,
            "checker" => Self::Checker,
            "validator" => Self::Validator,
            "generator" => Self::Generator,
            "interactor" => Self::Interactor,
            _ => Self::Solution,
        }
    }

    fn task(self) -> &'static str {
        match self {
            Self::Solution => "Print the answer here.",
            Self::Brute => "Print the answer here, in the simplest way that is surely right.",
            Self::Checker => {
                "Judge `output` here; `answer` is the reference's.\nExit with 0 if it is right, or say why not on standard error and exit with 1."
            }
            Self::Validator => {
                "Check here what the format cannot say.\nExit with 0 if the input is valid, or say why not on standard error and exit with 1."
            }
            Self::Generator => "Print one input here, with every choice drawn from `random`.",
            Self::Interactor => {
                "Talk to the solution here, on standard input and output, and flush each line.\nExit with 0 if it is right, or say why not on standard error and exit with 1."
            }
        }
    }

    fn next_step(self, problem: &Problem, path: &Path) -> String {
        let folder = problem.brute_force_folder();
        let own = folder.and_then(|folder| path.strip_prefix(folder).ok());
        let (file, name) = (path.to_string_lossy(), own.unwrap_or(path).to_string_lossy());
        let quoted = Host::quote(&file);
        let setting =
            |key: &str, value: toml::Value| format!("add `{key} = {value}` to problem.toml");
        let is_in_folder = own.is_some_and(|own| own.components().count() == 1);
        let then = match self {
            Self::Solution => format!("run `caseforge test {quoted}`"),
            Self::Brute if is_in_folder && problem.has_unnamed_reference => {
                "run `caseforge stress` on your solution, which takes this for the reference"
                    .to_owned()
            }
            Self::Brute => {
                format!("run `caseforge stress` on your solution, with --reference {quoted}")
            }
            Self::Checker => setting("checker", (*name).into()),
            Self::Validator => setting("validator", (*name).into()),
            Self::Generator => setting("generators", vec![&*name].into()),
            Self::Interactor => setting("interactor", (*name).into()),
        };
        format!("Finish it, then {then}.")
    }
}

pub fn new(problem: &Problem, settings: &Settings, path: &Path) -> Result<Started> {
    ensure!(
        path.symlink_metadata().is_err(),
        "{} is there already; move it away, or choose another name",
        path.display()
    );
    let mut notes = Vec::new();
    let (text, next_step) = if path.ends_with(REQUEST) {
        let next_step = "Give it to a chat model, and save the files of its reply in the problem's folder. `caseforge stress` checks them against the samples.";
        (request::write(problem)?, next_step.to_owned())
    } else {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = program(problem, settings, path, &stem, &mut notes)?;
        (text, Purpose::named(&stem).next_step(problem, path))
    };
    writer::create(path, text.as_bytes())?;
    Ok(Started { notes, next_step })
}

fn program(
    problem: &Problem,
    settings: &Settings,
    path: &Path,
    stem: &str,
    notes: &mut Vec<String>,
) -> Result<String> {
    let purpose = Purpose::named(stem);
    let is_solution = matches!(purpose, Purpose::Solution | Purpose::Brute);
    let language = problem.languages.of(path).with_context(|| {
        format!("{} is in no known language; name a file such as brute.py, solution.cpp, checker.java or {REQUEST}", path.display())
    })?;
    let template = if is_solution { settings.template(language.id())? } else { None };
    let Some(dialect) = Dialect::of(language.id())? else {
        let Some(template) = template else {
            bail!(
                "the reading of an input can be written in Python, C++ or Java, and not in {}",
                language.name
            )
        };
        return Ok(fill(&fill(&template, READING_MARK, ""), HELPERS_MARK, ""));
    };
    let mut work = Vec::from_iter(purpose.task().lines().map(|line| dialect.remark(line)));
    let mut lines = Vec::from_iter(dialect.start.get(stem).cloned());
    match (&problem.calling, purpose) {
        (Calling::Function(call), Purpose::Brute) if dialect.has("function") => {
            return Ok(function(call, &dialect));
        }
        (Calling::Function(call), Purpose::Brute) => {
            ensure!(
                call.parameters.iter().all(|it| it.build != Build::SearchTree),
                "the input does not show which node of a search tree gets which value; start brute.py, or write a function as the site takes it"
            );
            work.push(dialect.remark("Print what the function would return, as JSON."));
        }
        (Calling::Files(files), Purpose::Solution) => {
            for (key, name) in [("input-file", &files.input), ("output-file", &files.output)] {
                lines.extend(name.iter().map(|name| dialect.write(key, &[&string_literal(name)])));
            }
        }
        (Calling::Function(_) | Calling::Graders(_), _) if is_solution => bail!(
            "this problem's solutions do not read standard input, so start from the code that its site gives"
        ),
        _ => {}
    }
    work.push(dialect.write("statement", &[&dialect.call("unfinished", None)]));
    let is_interactive = problem.is_interactive || problem.interactor.is_some();
    match &problem.format {
        Some(format) if purpose == Purpose::Generator => {
            lines.extend(format.source.lines().map(|line| dialect.remark(line)).chain(work));
        }
        // The format of an interactive problem describes what only the interactor gets.
        Some(format) if !(is_solution && is_interactive) => {
            let has_file = matches!(purpose, Purpose::Checker | Purpose::Interactor);
            lines
                .push(dialect.write(if has_file { "load-argument" } else { "load-standard" }, &[]));
            let reading = reading::write(format, &dialect, &work);
            lines.extend(reading.lines);
            notes
                .extend(reading.gaps.iter().map(|gap| format!("`{gap}` is left for you to write")));
        }
        _ => {
            notes.push("no format describes what this program reads, so write that too".to_owned());
            lines.extend(work);
        }
    }
    let (code, frame) = (lines.join("\n"), template.as_ref().unwrap_or(&dialect.frame));
    ensure!(
        !frame.contains(READING_MARK) || frame.contains(HELPERS_MARK),
        "your template has {READING_MARK}, so it needs {HELPERS_MARK} on a line before that, where functions may be defined"
    );
    Ok(fill(&fill(frame, HELPERS_MARK, &dialect.helpers_for(&code)), READING_MARK, &code))
}

/// A brute force in the site's own form, so that it gets trees and lists as a solution does.
fn function(call: &Call, dialect: &Dialect) -> String {
    let names = Vec::from_iter(call.parameters.iter().map(|it| it.name.as_str())).join(", ");
    let task = match call.is_in_place {
        true => "Change the argument here, in the simplest way that is surely right.",
        false => "Return the answer here, in the simplest way that is surely right.",
    };
    let (form, name) = match call.name == USUAL_NAME {
        true if call.is_unnamed => ("method", "bruteForce"),
        true => ("function", USUAL_NAME),
        false => ("method", &*call.name),
    };
    dialect.write(form, &[name, &names, &dialect.remark(task)])
}

/// Puts code in the place of each line that has the mark, as far indented as that line.
fn fill(frame: &str, mark: &str, code: &str) -> String {
    let filled = |line: &str| {
        if !line.contains(mark) {
            return format!("{line}\n");
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        code.lines().map(|own| format!("{indent}{own}").trim_end().to_owned() + "\n").collect()
    };
    frame.lines().map(filled).collect()
}
