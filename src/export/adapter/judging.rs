//! A problem's checker or interactor for another judge: as it is, adapted, or generated.

use anyhow::{Result, ensure};

use super::kinds::{Job, Judge};
use super::settings::{Settings, customs};
use super::wrapping::{adapt, is_adaptable};
use crate::export::cpp;
use crate::export::program::Sources;
use crate::export::scoring::Group;
use crate::export::target::{Contents, Package};
use crate::judge::{Points, Protocol};
use crate::problem::{Problem, Role};

/// Words that a program has if it can give a part of a test's points.
const GIVES_POINTS: [&str; 6] =
    ["quitp", "_pc(", "points", "partial", "score.txt", "score_multiplier"];

pub(in crate::export) fn may_give_points(
    problem: &Problem,
    role: &Role,
    sources: &Sources,
) -> bool {
    !problem.subtasks.is_empty()
        && (role.protocol == Protocol::Cms || sources.mentions(&GIVES_POINTS))
}

/// The problem's checker for that judge: its own, its output format or its rule of comparison.
pub(in crate::export) fn checker(
    contents: &Contents,
    judge: Judge,
    package: &mut Package,
) -> Result<Adapted> {
    let problem = contents.problem;
    match &problem.checker {
        Some(role) => of_judging(contents, role, Job::Checker, judge, package),
        None => {
            let source = generated_checker(contents, judge.protocol(), package)?;
            Ok(Adapted { sources: Sources::of_cpp(source), is_as_it_was: false })
        }
    }
}

/// For a problem that has no checker of its own.
pub(in crate::export) fn generated_checker(
    contents: &Contents,
    protocol: Protocol,
    package: &mut Package,
) -> Result<String> {
    let problem = contents.problem;
    if let Some(format) = &problem.output_format {
        return cpp::checker(format, problem.compare.leniency(), protocol);
    }
    if problem.compare.folds_all_letters() {
        let mut answers = contents.tests.iter().filter_map(|test| test.answer.as_ref());
        if answers.any(|answer| answer.bytes().is_ok_and(|bytes| !bytes.is_ascii())) {
            let caveat = "the package's checker ignores the case of ASCII letters only";
            package.caveats.push(caveat.to_owned());
        }
    }
    Ok(cpp::comparer(problem.interactor.is_none().then_some(problem.compare), protocol))
}

pub(in crate::export) struct Adapted {
    pub sources: Sources,
    pub is_as_it_was: bool,
}

/// A checker or an interactor.
pub(in crate::export) fn of_judging(
    contents: &Contents,
    role: &Role,
    job: Job,
    judge: Judge,
    package: &mut Package,
) -> Result<Adapted> {
    let (problem, label) = (contents.problem, role.submission.label());
    let (sources, customs) = (Sources::of_role(problem, role)?, customs(problem));
    let gives_points = may_give_points(problem, role, &sources);
    let is_plain = role.protocol == judge.protocol()
        && role.arguments.is_empty()
        && role.flags.is_empty()
        && !customs.gets_trimmed_lines
        && sources.units.is_empty();
    let uses_testlib = sources.mentions(&["testlib.h"]);
    let suits = match judge {
        // With no subtasks a part of the points is a wrong answer, where CMS would award it.
        Judge::Cms if job == Job::Checker && contents.groups.is_empty() => !is_adaptable(&sources),
        Judge::Cms => {
            sources.extension != "py" || sources.others.is_empty() || job == Job::Interactor
        }
        // It goes by the message alone, and has its own rule for points.
        Judge::Hydro => uses_testlib && !gives_points,
        Judge::Polygon if gives_points && matches!(customs.points, Points::Guessed) => false,
        Judge::Polygon => uses_testlib || !is_adaptable(&sources),
    };
    if is_plain && suits {
        return Ok(Adapted { sources, is_as_it_was: true });
    }
    ensure!(
        job == Job::Checker || role.protocol != Protocol::Cms,
        "{label} is a CMS manager, which only a CMS task can hold"
    );
    let worths = contents.groups.iter().map(Group::worth_of_a_test).filter(|worth| *worth > 0.0);
    let worths = Vec::from_iter(worths);
    let worth = worths.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let has_shares = role.protocol == Protocol::Cms || matches!(customs.points, Points::Percent);
    if gives_points && !has_shares && worths.iter().any(|&other| other != worth) {
        package.caveats.push(format!(
            "{} does not tell {label} what a test is worth; if it gives points, and not a share of them, they count out of {worth} in every subtask",
            judge.name()
        ));
    }
    if judge == Judge::Cms && (role.protocol == Protocol::Kattis || customs.gets_trimmed_lines) {
        package.caveats.push(format!(
            "{label} may need a folder to write to, which CMS gives it and task-maker does not"
        ));
    }
    let settings = Settings { role, job, judge, customs, worth, calls: Vec::new() };
    Ok(Adapted { sources: adapt(&settings, sources)?, is_as_it_was: false })
}
