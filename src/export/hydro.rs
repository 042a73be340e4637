//! A problem as Hydro imports it.

use std::fmt::Write;

use anyhow::{Result, bail, ensure};

use super::adapter::{self, Job, Judge};
use super::program::Sources;
use super::scoring::{self, Group};
use super::target::{Contents, Judging, Package, Target, yaml_string};
use super::{graders, papers, solutions};
use crate::problem::Problem;

const DATA: &str = "testdata/";
/// What Hydro's judge takes until its settings are changed.
const MOST_CASES: usize = 100;
const MOST_SECONDS: f64 = 60.0;
const MOST_MEMORY_MB: u64 = 512;

pub(super) struct Hydro;

impl Target for Hydro {
    fn name(&self) -> &'static str {
        "hydro"
    }

    fn is_always_zip(&self) -> bool {
        false
    }

    fn holds_samples(&self) -> bool {
        false
    }

    fn judging(&self) -> Judging {
        Judging::ByStandIn
    }

    fn admits(&self, problem: &Problem) -> Result<()> {
        ensure!(
            problem.interactor.is_none() || problem.checker.is_none(),
            "Hydro runs no checker after an interactor; let the interactor decide"
        );
        file_stem(problem)?;
        graders::for_cpp(problem, "Hydro")?;
        solutions::ensure_no_grader(problem)
    }

    fn pack(&self, contents: Contents) -> Result<Package> {
        let (Contents { problem, limits, .. }, mut package) = (&contents, Package::default());
        let mut yaml =
            format!("time: {}ms\nmemory: {}m\n", limits.time.as_millis(), limits.memory_mb);
        yaml.extend(file_stem(problem)?.map(|stem| format!("filename: {}\n", yaml_string(stem))));
        yaml += &add_programs(&contents, &mut package)?;
        yaml += &add_grader(problem, &mut package)?;
        let stems = package.add_tests(DATA, "out", contents.tests.clone());
        let groups = groups(&contents)?;
        yaml += "subtasks:\n";
        for (group, id) in groups.iter().zip(1..) {
            // Hydro would not run the tests of a `min` that is worth nothing.
            let kind = if group.is_sum || group.points == 0.0 { "sum" } else { "min" };
            writeln!(yaml, "  # {}\n  - id: {id}\n    type: {kind}", group.name)?;
            writeln!(yaml, "    score: {}\n    cases:", group.points)?;
            let score = group.is_sum.then(|| format!(", score: {}", group.worth_of_a_test()));
            for stem in group.tests.iter().map(|&at| &stems[at][DATA.len()..]) {
                let score = score.as_deref().unwrap_or_default();
                writeln!(yaml, "      - {{input: {stem}.in, output: {stem}.out{score}}}")?;
            }
        }
        package.add(format!("{DATA}config.yaml"), yaml);
        package.add("problem.yaml", format!("title: {}\n", yaml_string(&problem.name)));
        papers::add_as_they_are(problem, "problem.md", "additional_file/", &mut package)?;
        solutions::add_for_reference(&contents, &mut package)?;

        let cases: usize = groups.iter().map(|group| group.tests.len()).sum();
        let seconds = (cases as f64 * limits.time.as_secs_f64()).ceil();
        if cases > MOST_CASES || seconds > MOST_SECONDS || limits.memory_mb > MOST_MEMORY_MB {
            package.caveats.push(format!(
                "Hydro's judge refuses more than {MOST_CASES} cases, {MOST_SECONDS} s in all or {MOST_MEMORY_MB} MB until its settings are raised; this needs a testcases_max of {cases}, a total_time_limit of {seconds} and a memoryMax of {}m",
                limits.memory_mb
            ));
        }
        Ok(package)
    }
}

/// Hydro has only pairs such as `NAME.in` and `NAME.out`.
fn file_stem(problem: &Problem) -> Result<Option<&str>> {
    let Some(files) = problem.calling.stream_files() else { return Ok(None) };
    let input = files.input.as_deref().and_then(|name| name.strip_suffix(".in"));
    let output = files.output.as_deref().and_then(|name| name.strip_suffix(".out"));
    ensure!(
        input.is_some() && input == output,
        "the problem's solutions use {}, and Hydro gives them only a pair such as NAME.in and NAME.out; nothing was exported",
        files.names().join(" and ")
    );
    Ok(input)
}

fn groups(contents: &Contents) -> Result<Vec<Group>> {
    let groups = scoring::with_the_rest_or_all(&contents.groups, contents.tests.len());
    let total: f64 = groups.iter().map(|group| group.points).sum();
    if let Some(free) = groups.iter().find(|group| group.points == 0.0 && total < 100.0 - 1e-9) {
        bail!(
            "the points add up to {total}, and Hydro would give the rest of 100 to the tests of `{}`, which earn none; make them add up to 100",
            free.name
        );
    }
    Ok(groups)
}

/// Adds the checker or the interactor, and the validator. Gives the lines that name them.
fn add_programs(contents: &Contents, package: &mut Package) -> Result<String> {
    let problem = contents.problem;
    let (job, adapted, mut yaml) = match &problem.interactor {
        Some(role) => {
            let adapted =
                adapter::of_judging(contents, role, Job::Interactor, Judge::Hydro, package)?;
            let caveat = "on Hydro, a solution that fails after the interactor has rejected it gets that failure's verdict, not WA";
            package.caveats.push(caveat.to_owned());
            (Job::Interactor, adapted, "type: interactive\n".to_owned())
        }
        None => {
            let adapted = adapter::checker(contents, Judge::Hydro, package)?;
            (Job::Checker, adapted, "type: default\nchecker_type: testlib\n".to_owned())
        }
    };
    if let Some(role) = problem.interactor.as_ref().or(problem.checker.as_ref())
        && adapter::may_give_points(problem, role, &Sources::of_role(problem, role)?)
    {
        let caveat = "Hydro rounds a part of a test's points down to a whole number";
        package.caveats.push(caveat.to_owned());
    }
    package.stand_in = Some(stand_in(problem, job, &adapted.sources).into());
    let validator = adapter::validator(contents, &[], Judge::Hydro, package)?;
    let mut extra = Vec::new();
    for (job, sources) in [(job, Some(adapted.sources)), (Job::Validator, validator)] {
        let Some(sources) = sources else { continue };
        // Hydro takes a program's language from the end of its name.
        let language = match &*sources.extension {
            "cpp" => "cc.cc17o2",
            "py" => "py.py3",
            other => other,
        };
        let name = format!("{}.{language}", job.name());
        if let Some(nested) = sources.others.keys().find(|name| name.contains('/')) {
            bail!("Hydro keeps no subfolders, and the {} has {nested}", job.name());
        }
        sources.add_as(package, DATA, format!("{DATA}{name}"));
        writeln!(yaml, "{}: {name}", job.name())?;
        extra.extend(sources.others.into_keys());
    }
    extra.sort();
    extra.dedup();
    Ok(yaml + &file_list("judge_extra_files", &extra))
}

/// Hydro reads a program's ending much as a problem here does that has it as testlib's.
fn stand_in(problem: &Problem, job: Job, sources: &Sources) -> Package {
    let mut folder = Package::default();
    let mut settings =
        format!("{} = \"{}\"\n", job.name(), sources.add_to(&mut folder, "", job.name()));
    settings.extend(problem.subtasks.first().map(|_| "[[subtasks]]\nname = \"all\"\npoints = 1\n"));
    folder.add("problem.toml", settings);
    folder
}

fn file_list(key: &str, names: &[String]) -> String {
    let quoted = Vec::from_iter(names.iter().map(|name| yaml_string(name)));
    if names.is_empty() { String::new() } else { format!("{key}: [{}]\n", quoted.join(", ")) }
}

fn add_grader(problem: &Problem, package: &mut Package) -> Result<String> {
    let Some(grader) = graders::for_cpp(problem, "Hydro")? else { return Ok(String::new()) };
    let units = Vec::from_iter(grader.units.iter().map(|(name, _)| format!("./{name}")));
    let script = format!(
        "case $HYDRO_LANG in\n  cc*) g++ -O2 -std=gnu++17 -DONLINE_JUDGE -o foo foo.cc {} ;;\n  *) echo 'This problem takes only C++.' >&2; exit 1 ;;\nesac\n",
        shell_words::join(units)
    );
    let mut names = Vec::new();
    for (name, bytes) in
        [grader.units, grader.headers, vec![("compile.sh".into(), script.into())]].concat()
    {
        package.add(format!("{DATA}{name}"), bytes);
        names.push(name);
    }
    package
        .caveats
        .push("the grader is for C++ alone, so other languages will not compile".to_owned());
    Ok("langs: [cc]\n".to_owned() + &file_list("user_extra_files", &names))
}
