//! A problem's validator for a judge that takes only one.

use anyhow::{Result, bail, ensure};

use super::kinds::{Job, Judge};
use super::settings::Settings;
use super::wrapping::{adapt, is_adaptable};
use crate::export::cpp;
use crate::export::program::Sources;
use crate::export::scoring::Layer;
use crate::export::target::{Contents, Package};
use crate::judge::{Customs, Protocol};
use crate::problem::package::{INPUT_FILE_MARK, NOT_CALLED};

/// The problem's validator for that judge: its format, or else a program. Whatever is left out gets a
/// note. `layers` are the groups that it is told the names of.
pub(in crate::export) fn validator(
    contents: &Contents,
    layers: &[Layer],
    judge: Judge,
    package: &mut Package,
) -> Result<Option<Sources>> {
    let problem = contents.problem;
    if let Some(format) = &problem.format {
        let names = Vec::from_iter(layers.iter().map(|it| (&*it.name, it.subtask)));
        let source = cpp::validator_of_groups(format, &problem.subtasks, &names, judge.protocol())?;
        package.caveats.extend(cpp::left_unchecked(format, &problem.validators));
        return Ok(Some(Sources::of_cpp(source)));
    }
    let mut chosen = None;
    for (at, role) in problem.validators.iter().enumerate() {
        let adapted = match chosen {
            None => own_validator(contents, layers, at, judge),
            Some(_) => Err(anyhow::anyhow!("{} takes only one", judge.name())),
        };
        let label = role.submission.label();
        match adapted {
            Ok(sources) => chosen = Some(sources),
            Err(why) => package.caveats.push(format!("the validator {label} is left out: {why:#}")),
        }
    }
    Ok(chosen)
}

fn own_validator(
    contents: &Contents,
    layers: &[Layer],
    at: usize,
    judge: Judge,
) -> Result<Sources> {
    let role = &contents.problem.validators[at];
    let sources = Sources::of_role(contents.problem, role)?;
    let everything = Vec::from_iter(0..contents.tests.len());
    let groups = layers.iter().map(|it| (&*it.name, &it.tests)).filter(|it| !it.1.is_empty());
    let groups = Vec::from_iter(groups.chain(layers.is_empty().then_some(("", &everything))));
    let mut calls = Vec::new();
    for (name, tests) in groups {
        let mut own = contents.validator_calls(at, tests);
        if own.len() > 1 {
            // A testlib validator that is told of no group checks the widest limits.
            let widest = |call: &&[String]| call.split(|it| it == "--group").next().map(<[_]>::len);
            own = own.iter().map(|call| &call[..widest(call).unwrap_or(0)]).collect();
        }
        let [call] = Vec::from_iter(own)[..] else {
            bail!("tests of one group give it different arguments")
        };
        ensure!(call != [NOT_CALLED], "it is for some of the tests only");
        let word = |it: &String| if it == INPUT_FILE_MARK { "{input}".into() } else { it.clone() };
        calls.push(Vec::from_iter([name.to_owned()].into_iter().chain(call.iter().map(word))));
    }
    let is_as_polygon_calls = |call: &Vec<String>| match &call[1..] {
        [] => true,
        [flag, _] => flag == "--testset",
        [_, _, flag, group] => flag == "--group" && *group == call[0],
        _ => false,
    };
    if judge != Judge::Cms
        && role.protocol == Protocol::Testlib
        && role.arguments.is_empty()
        && calls.iter().all(is_as_polygon_calls)
        && (sources.mentions(&["testlib.h"]) || !is_adaptable(&sources))
    {
        return Ok(sources);
    }
    let customs = Customs::default();
    let settings = Settings { role, job: Job::Validator, judge, customs, worth: 0.0, calls };
    let sources = adapt(&settings, sources)?;
    if let Some(file) =
        sources.others.keys().find(|it| it.ends_with(".yaml") && judge != Judge::Cms)
    {
        bail!("it reads {file}");
    }
    Ok(sources)
}
