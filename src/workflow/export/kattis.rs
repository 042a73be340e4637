//! The two Kattis package formats.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use super::{Package, Target, tex, wrapper};
use crate::judge::Compare;
use crate::problem::manifest::hash;
use crate::problem::store::{Test, file_name};
use crate::problem::{Content, Reference, Solution};
use crate::program::{Source, Submission};
use crate::workflow::Session;

/// Kattis's default output limit.
const USUAL_OUTPUT_MB: usize = 8;

pub(super) fn fill(
    session: &Session,
    target: Target,
    mut tests: Vec<Test>,
    out: &Path,
    package: &mut Package,
) -> Result<()> {
    let (problem, is_legacy) = (session.problem, target == Target::Kattis);
    let mut samples = Vec::new();
    for sample in session.samples()?.into_iter().filter(|_| problem.folder.is_some()) {
        let answer = sample.answer.map_or_else(|| session.answer(&sample.input), Ok)?;
        // Both tools object to a secret test that repeats a sample.
        let differs = |test: &Test| {
            test.size != sample.input.len()
                || !test.input.bytes().is_ok_and(|input| *input == sample.input)
        };
        if tests.iter().any(differs) {
            tests.retain(differs);
        }
        samples.push(Test {
            name: sample.name,
            size: sample.input.len(),
            input: Content::Memory(sample.input),
            answer: Some(Content::Memory(answer)),
        });
    }
    if samples.is_empty() {
        package
            .caveats
            .push("the problem has no samples, and both tools warn about that".to_owned());
    }
    let longest_answer = tests
        .iter()
        .try_fold(0, |longest, test| test.bytes().map(|[_, answer]| answer.len().max(longest)))?;
    package.add_tests("data/sample/", "ans", samples);
    package.add_tests("data/secret/", "ans", tests);

    let flags = comparison_flags(session, package);
    package.add("problem.yaml", problem_yaml(session, target, &flags, longest_answer)?);
    if is_legacy {
        let seconds = session.limits().time.as_secs_f64();
        package.add(".timelimit", format!("{seconds}\n"));
        package.caveats.push(format!("this format has no time limit: Kattis derives one from the accepted solutions, and {seconds} s is only in .timelimit, for DOMjudge"));
    } else if !flags.is_empty() {
        for group in ["sample", "secret"]
            .into_iter()
            .filter(|group| {
                package
                    .entries
                    .iter()
                    .any(|entry| entry.path.starts_with(&format!("data/{group}/")))
            })
            .collect::<Vec<_>>()
        {
            package.add(
                format!("data/{group}/test_group.yaml"),
                format!("output_validator_args: {}\n", serde_json::to_string(&flags)?),
            );
        }
    }

    let statement = problem.statement()?;
    if statement.is_none() {
        package
            .caveats
            .push("there is no statement.md, so the statement holds only the name".to_owned());
    }
    let statement =
        tex::convert(&problem.name, &statement.unwrap_or_default(), &mut package.caveats);
    package.add(
        if is_legacy { "problem_statement/problem.en.tex" } else { "statement/problem.en.tex" },
        statement,
    );

    wrapper::add_format_validator(session, package);
    if let Some(validator) = &problem.validator {
        wrapper::add_validator(session, validator, package)?;
    }
    if let Some(checker) = &problem.checker {
        wrapper::add_checker(
            session,
            checker,
            if is_legacy { "output_validators/checker" } else { "output_validator" },
            package,
        )?;
    }
    add_solutions(session, package)?;

    let short_name = out.file_stem().unwrap_or_default().to_string_lossy();
    if !short_name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        package.caveats.push(format!("a package's name may hold only a-z and 0-9, so the tools will refuse one called {short_name}"));
    }
    if !problem.generators.is_empty() {
        package
            .caveats
            .push("the generators are left out; the tests that they made are in".to_owned());
    }
    package.caveats.push(
        "Kattis gives every language the same limits, without BOJ's extra time and memory"
            .to_owned(),
    );
    Ok(())
}

/// The arguments for the default output validator, which compares tokens and ignores case.
fn comparison_flags(session: &Session, package: &mut Package) -> Vec<String> {
    let mut flags = vec!["case_sensitive".to_owned()];
    match session.problem.compare {
        _ if session.problem.checker.is_some() => flags.clear(),
        Compare::Tokens => {}
        Compare::Lines => package.caveats.push("Kattis has no `lines` comparison and no PE: the right tokens in any layout will be accepted".to_owned()),
        Compare::Float(tolerance) => flags.extend(["float_tolerance".to_owned(), format!("{tolerance:e}")]),
        Compare::Exact => flags.push("space_change_sensitive".to_owned()),
    }
    flags
}

fn problem_yaml(
    session: &Session,
    target: Target,
    flags: &[String],
    longest_answer: usize,
) -> Result<String> {
    let (problem, limits) = (session.problem, session.limits());
    let mut yaml = String::new();
    if target == Target::Kattis2025 {
        yaml += "problem_format_version: 2025-09\ntype: pass-fail\n";
    }
    writeln!(yaml, "name: {}", yaml_string(&problem.name))?;
    // Made from the name, so that it stays the same when the tests change.
    let id = hash(problem.name.as_bytes());
    writeln!(
        yaml,
        "uuid: {}-{}-4{}-8{}-{}",
        &id[..8],
        &id[8..12],
        &id[13..16],
        &id[17..20],
        &id[20..32]
    )?;
    writeln!(yaml, "limits:\n  memory: {}", limits.memory_mb)?;
    if longest_answer > (USUAL_OUTPUT_MB << 20) / 2 {
        writeln!(yaml, "  output: {}", (longest_answer >> 20) * 2 + 2)?;
    }
    if target == Target::Kattis2025 {
        let millis = limits.time.as_millis();
        writeln!(yaml, "  time_limit: {:?}", limits.time.as_secs_f64())?;
        // The limit must be a multiple of the resolution.
        if let Some(step) = [1000, 500, 100, 10, 1]
            .into_iter()
            .find(|step| millis % step == 0)
            .filter(|&step| step < 1000)
        {
            writeln!(yaml, "  time_resolution: {}", step as f64 / 1000.0)?;
        }
    } else if problem.checker.is_some() {
        yaml += "validation: custom\n";
    } else {
        writeln!(yaml, "validator_flags: {}", flags.join(" "))?;
    }
    Ok(yaml)
}

fn yaml_string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}') =>
        {
            format!("\\u{:04X}", c as u32)
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn add_solutions(session: &Session, package: &mut Package) -> Result<()> {
    let mut taken = BTreeSet::new();
    for Solution { name, submission, .. } in session.problem.solutions()? {
        match (&submission, name.split_once('/')) {
            (Ok(Submission::Source(source)), Some((kind, _))) => {
                add_solution(source, kind, &mut taken, package)
            }
            (Err(why), _) => package.caveats.push(format!("solutions/{name} is left out: {why:#}")),
            _ => package
                .caveats
                .push(format!("solutions/{name} is left out: a package holds only source files")),
        }
    }
    let has_accepted = |taken: &BTreeSet<String>| {
        taken.iter().any(|path| path.starts_with("submissions/accepted/"))
    };
    if let (false, Some(Reference::Program(role))) =
        (has_accepted(&taken), &session.problem.reference)
        && let Submission::Source(source) = &role.submission
    {
        add_solution(source, "accepted", &mut taken, package);
    }
    ensure!(
        has_accepted(&taken),
        "a Kattis package needs an accepted solution; put a source file in solutions/accepted/"
    );
    Ok(())
}

fn add_solution(source: &Source, kind: &str, taken: &mut BTreeSet<String>, package: &mut Package) {
    let (entry, _) = source.entry();
    let (entry_stem, extension) = entry.rsplit_once('.').unwrap_or_default();
    let own = file_name(&source.path.file_stem().unwrap_or_default().to_string_lossy());
    let mut stems = (1..).map(|number| {
        format!(
            "submissions/{kind}/{}{}",
            own.trim_start_matches('-'),
            if number > 1 || own.trim_start_matches('-').is_empty() {
                format!("_{number}")
            } else {
                String::new()
            }
        )
    });
    let stem = stems.find(|stem| taken.insert(format!("{stem}.{extension}"))).unwrap_or_default();
    // Java needs its file named for its class, and headers need to lie beside their source.
    if (extension == "java" && entry_stem != own) || !source.local_headers().is_empty() {
        wrapper::add_source(source, &format!("{stem}_{extension}"), package);
    } else {
        package.add(format!("{stem}.{extension}"), source.text.clone());
    }
}
