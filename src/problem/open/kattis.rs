//! A Kattis package, legacy or of 2025-09: its settings and its validators.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::regex;
use serde_json::Value;

use super::kattis_files::Files;
use super::python_2::run_all_the_same;
use super::root::{Root, memory_limit, number, time_limit, word, words};
use super::{kattis_data, kattis_submissions};
use crate::judge::{Compare, CompareMode, Dialect, Protocol, Tolerance};
use crate::problem::definition::Problem;
use crate::problem::package::{OpenedPackage, TimeRule};
use crate::problem::role::Role;
use crate::process::{Host, Platform};
use crate::program::{Allowance, Submission};

pub(super) const MARKER: &str = "problem.yaml";
const USUAL_MEMORY_MB: u64 = 2048;
/// What programs get until the limit has been derived.
const PROVISIONAL_TIME: Duration = Duration::from_secs(30);

/// Kattis's languages that the usual table lacks, and that need no compiler.
const MORE_LANGUAGES: &str = r#"
shell = { name = "Shell", extensions = ["sh"], run = "sh {source}" }
bash = { name = "Bash", extensions = ["bash"], run = "bash {source}" }
php = { name = "PHP", extensions = ["php"], run = "php {source}" }
ruby = { name = "Ruby", extensions = ["rb"], run = "ruby {source}" }
"#;

/// A problem for Hydro has a `problem.yaml` too.
pub(super) fn is_one(folder: &Path) -> bool {
    folder.join("data").exists() || !folder.join("testdata/config.yaml").exists()
}

pub(super) fn read(root: &Root, problem: &mut Problem, package: &mut OpenedPackage) -> Result<()> {
    let settings = root.yaml(MARKER)?;
    let version = word(&settings["problem_format_version"]).unwrap_or("legacy".to_owned());
    let is_legacy = version.starts_with("legacy");
    ensure!(
        is_legacy || version.starts_with("2023-07") || version.starts_with("2025-09"),
        "its version is {version}; only legacy, 2023-07 and 2025-09 are known"
    );
    let traits = [words(&settings["type"]), words(&settings["validation"])].concat();
    let is = |word: &str| traits.iter().any(|own| own == word);
    if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind)) {
        bail!("problems of the type {kind} are not supported");
    }
    read_credits(&settings, problem);
    let mut more_languages: BTreeMap<String, toml::Table> = toml::from_str(MORE_LANGUAGES)?;
    more_languages.extend(checktestdata().map(|language| ("checktestdata".to_owned(), language)));
    problem.use_rules_of("kattis", &more_languages)?;
    let included = root.files_under("include")?;
    let by_language = included.iter().map(|name| (name.trim_start_matches("include/"), &**name));
    problem.calling = root.graders(by_language, &problem.languages)?.unwrap_or_default();
    read_limits(root, &settings["limits"], is_legacy, problem, package)?;

    let files = Files::new(root, is_legacy, &settings["constants"]);
    let languages = &problem.languages;
    let mut validator_names = Vec::new();
    for folder in ["input_validators", "input_format_validators"] {
        for name in files.list(folder)? {
            let program = files.program(&format!("{folder}/{name}"), languages)?;
            let role = match name.ends_with(".ctd") {
                false => program.or_else(run_all_the_same).map(kattis_role),
                true => program.map(Role::plain).map_err(|_| {
                    anyhow!(
                        "{name} needs checktestdata; install it with `pip install checktestdata`"
                    )
                }),
            };
            match role {
                Ok(role) => {
                    problem.validators.push(role);
                    validator_names.push(name);
                }
                Err(why) => {
                    package.lacks_a_validator = true;
                    problem.warnings.push(format!("a validator was not run: {why:#}"));
                }
            }
        }
    }
    let scoring = is("scoring").then(|| is("score") || !is_legacy);
    let data = kattis_data::read(&files, &validator_names, scoring)?;
    let flags = [words(&settings["validator_flags"]), data.output_arguments].concat();
    let own_judge = match output_validator(&files, is_legacy && !is("custom"))? {
        Some(name) => {
            let program = files.program(&name, languages)?.or_else(run_all_the_same)?;
            Some(Role { flags: flags.clone(), ..kattis_role(program) })
        }
        None => None,
    };
    ensure!(
        own_judge.is_some() || !(is("custom") || is("interactive")),
        "it needs an output validator of its own, and has none"
    );
    let submissions = kattis_submissions::read(&files, languages, &data.tests)?;
    match own_judge {
        Some(_) if is("interactive") => problem.interactor = own_judge,
        Some(_) => problem.checker = own_judge,
        None => problem.compare = comparison(&flags)?,
    }
    package.has_unused_scores = scoring.is_some() && data.groups.is_empty();
    (package.tests, problem.subtasks) = (data.tests, data.groups);
    problem
        .warnings
        .extend(data.warnings.into_iter().chain(submissions.warnings).chain(files.warning()));
    problem.promised_scores = submissions.scores;
    problem.tests_folder = root.optional("data")?;
    problem.choose_reference(&submissions.solutions, submissions.model.as_deref());
    package.solutions = submissions.solutions;
    if let Some(rule) = &mut package.time_rule {
        rule.timed = submissions.timed;
    }
    Ok(())
}

fn kattis_role(submission: Submission) -> Role {
    Role { protocol: Protocol::Kattis, ..Role::plain(submission) }
}

/// The language of `.ctd` files, if DOMjudge's interpreter of it or the one from PyPI is installed.
fn checktestdata() -> Option<toml::Table> {
    let tool =
        ["checktestdata", "pyctd"].into_iter().find(|tool| Host::find_tool(tool).is_some())?;
    let run = format!("{tool} {{source}}");
    Some(toml::toml! {
        name = "Checktestdata"
        extensions = ["ctd"]
        run = run
    })
}

fn read_credits(settings: &Value, problem: &mut Problem) {
    let names = &settings["name"];
    let any_name = || names.as_object()?.values().find_map(word);
    if let Some(name) = word(names).or(word(&names["en"])).or_else(any_name) {
        problem.name = name;
    }
    let credits = &settings["credits"];
    problem.credits.author =
        word(&settings["author"]).or(word(credits)).or(word(&credits["authors"]));
    problem.credits.source = word(&settings["source"]);
    problem.credits.license = word(&settings["license"]);
}

fn read_limits(
    root: &Root,
    limits: &Value,
    is_legacy: bool,
    problem: &mut Problem,
    package: &mut OpenedPackage,
) -> Result<()> {
    let of_domjudge = root.text("domjudge-problem.ini")?.and_then(|text| {
        Some(regex!(r#"(?m)^\s*timelimit\s*=\s*['"]?([^'"\s]+)"#).captures(&text)?[1].to_owned())
    });
    let beside = root.text(".timelimit")?.or(of_domjudge).map_or(Value::Null, Value::String);
    let stated = number(&limits["time_limit"], "time_limit")?.or(number(&beside, "timelimit")?);
    let memory = number(&limits["memory"], "memory")?.map(memory_limit).transpose()?;
    problem.allowance = Allowance {
        time: stated.map_or(Ok(PROVISIONAL_TIME), time_limit)?,
        memory_mb: memory.unwrap_or(USUAL_MEMORY_MB),
    };
    let factor = match is_legacy {
        true => number(&limits["time_multiplier"], "time_multiplier")?.unwrap_or(5.0),
        false => number(&limits["time_multipliers"]["ac_to_time_limit"], "ac_to_time_limit")?
            .unwrap_or(2.0),
    };
    ensure!((1.0..=1000.0).contains(&factor), "a time multiplier must be from 1 to 1000");
    let step = time_limit(number(&limits["time_resolution"], "time_resolution")?.unwrap_or(1.0))?;
    package.time_rule =
        stated.is_none().then_some(TimeRule { factor, step, timed: BTreeMap::new() });
    Ok(())
}

/// The name of its checker or interactor.
fn output_validator(files: &Files, is_unused: bool) -> Result<Option<String>> {
    for folder in ["output_validator", "output_validators"].into_iter().filter(|_| !is_unused) {
        match &files.list(folder)?[..] {
            [] => {}
            [only] if only != "run" && only != "build" => {
                return Ok(Some(format!("{folder}/{only}")));
            }
            _ if folder == "output_validator" => return Ok(Some(folder.to_owned())),
            _ => bail!("several output validators are not supported"),
        }
    }
    Ok(None)
}

/// What the default output validator does with these arguments.
fn comparison(flags: &[String]) -> Result<Compare> {
    let mut compare = Compare {
        mode: CompareMode::Tokens,
        returned: None,
        tolerance: Tolerance::either(0.0),
        ignores_case: true,
        dialect: Dialect::Kattis,
    };
    let (mut flags, mut keeps_spaces) = (flags.iter(), false);
    while let Some(flag) = flags.next() {
        let mut error = || {
            compare.mode = CompareMode::Float;
            let error = flags.next().and_then(|text| text.parse::<f64>().ok());
            error.filter(|error| *error >= 0.0).with_context(|| format!("{flag} needs a number"))
        };
        match flag.as_str() {
            "case_sensitive" => compare.ignores_case = false,
            "space_change_sensitive" => keeps_spaces = true,
            "float_tolerance" => compare.tolerance = Tolerance::either(error()?),
            "float_absolute_tolerance" => compare.tolerance.absolute = error()?,
            "float_relative_tolerance" => compare.tolerance.relative = error()?,
            _ => bail!("the default output validator has no argument {flag}"),
        }
    }
    if keeps_spaces {
        ensure!(
            compare.mode != CompareMode::Float,
            "space_change_sensitive is not supported together with a tolerance"
        );
        compare.mode = CompareMode::Exact;
    }
    Ok(compare)
}
