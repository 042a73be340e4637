//! A problem's solutions as the submissions of a Kattis package.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, bail, ensure};
use regex::bytes::{Regex, regex};

use super::solutions::{self, ACCEPTED, Shipped};
use super::target::{Contents, Kattis, Package, yaml_string};
use crate::problem::Problem;
use crate::problem::store::file_name;
use crate::program::{Bundle, Calling, Source};
use crate::text::listed_briefly;

/// The folders of submissions that the legacy format lacks.
const NEWER_FOLDERS: [&str; 2] = ["brute_force", "rejected"];

/// The folder that only a package with scores has.
const SCORED_FOLDER: &str = "partially_accepted";

pub(super) fn add(contents: &Contents, version: Kattis, package: &mut Package) -> Result<()> {
    let (problem, mut taken, mut scores) = (contents.problem, BTreeSet::new(), String::new());
    for solution in solutions::shipped(contents, package)? {
        match folder_of(problem, version, &solution) {
            Ok(kind) => {
                let name = add_solution(problem, &solution.source, kind, &mut taken, package)?;
                // A score that was only seen here may hang on the speed of this machine.
                if let Some(score) = solution.score.filter(|_| solution.is_score_promised) {
                    writeln!(scores, "{}:\n  score: {score}", yaml_string(&name))?;
                }
            }
            Err(why) => package.caveats.push(format!("{} is left out: {why:#}", solution.name)),
        }
    }
    if version == Kattis::Of2025 && !scores.is_empty() {
        package.add("submissions/submissions.yaml", scores);
    }
    ensure!(
        taken.iter().any(|path| path.starts_with("submissions/accepted/")),
        "a Kattis package needs an accepted solution; put a source file in solutions/accepted/"
    );
    Ok(())
}

/// The folder that promises in the package what a solution's own does here.
fn folder_of(problem: &Problem, version: Kattis, solution: &Shipped) -> Result<&'static str> {
    let (own, is_scored) = (solution.kind, !problem.subtasks.is_empty());
    ensure!(!solution.source.is_scripted, "it is built or run by a script");
    Ok(match (version, solution.score) {
        (Kattis::Of2025, _) if own == SCORED_FOLDER => "rejected",
        (Kattis::Of2025, _) => own,
        _ if own == ACCEPTED => own,
        // There, a solution that earns any points has the verdict AC.
        (_, Some(score)) if score > 0.0 => SCORED_FOLDER,
        (_, None) if is_scored && own == SCORED_FOLDER => own,
        (_, None) if is_scored => {
            bail!("its folder in this format depends on its score; promise one in problem.toml")
        }
        _ if own == SCORED_FOLDER || NEWER_FOLDERS.contains(&own) => {
            bail!("this format has no {own}/")
        }
        _ => own,
    })
}

/// Gives the name that it got, such as `accepted/quick.cpp`.
fn add_solution(
    problem: &Problem,
    source: &Source,
    kind: &str,
    taken: &mut BTreeSet<String>,
    package: &mut Package,
) -> Result<String> {
    let renamed = match &problem.calling {
        Calling::Graders(graders) => graders.renamed(source, &problem.languages),
        _ => None,
    };
    let source = renamed.as_ref().unwrap_or(source);
    let has = |pattern: &Regex| pattern.is_match(&source.text);
    if source.entry().0.ends_with(".java")
        && renamed.is_none()
        && (has(regex!(r"(?m)^\s*package\s")) || !has(regex!(r"public\s+(final\s+)?class")))
    {
        package.caveats.push(format!(
            "{} has a `package` or no public class, so those tools may not run it",
            source.label
        ));
    }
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
    let mut bundle = Bundle::of(source, &problem.languages)?;
    let macros = Vec::from_iter(bundle.define_macros());
    if !macros.is_empty() {
        package.caveats.push(format!(
            "{} uses {}, which problemtools and BAPCtools do not define, so its copy does",
            source.label,
            listed_briefly(&macros)
        ));
    }
    if !bundle.from_search_path.is_empty() {
        package.caveats.push(format!(
            "{} finds {} through a search path; it got a copy, which other submissions will not have",
            source.label,
            listed_briefly(&bundle.from_search_path)
        ));
    }
    // Java needs its file named for its class, and headers need to lie beside their source.
    let is_folder =
        (extension == "java" && entry_stem != own) || bundle.files.len() > 1 || renamed.is_some();
    let path = format!("{stem}{}{extension}", if is_folder { '_' } else { '.' });
    match is_folder {
        true => package.add_bundle(&path, bundle),
        false => package.add(&path, bundle.files.remove(&entry).unwrap_or_default()),
    }
    let name = path.trim_start_matches("submissions/").to_owned();
    package.submissions.insert(source.path.clone(), name.clone());
    Ok(name)
}
