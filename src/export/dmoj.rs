//! A problem's folder for DMOJ's judge.

use std::fmt::Write;

use anyhow::{Result, bail, ensure};

use super::adapter::{self, Job};
use super::program::Sources;
use super::scoring::{self, Group};
use super::target::{Contents, Judging, Package, Target, ensure_uses_streams, yaml_string};
use super::{graders, papers, solutions};
use crate::judge::Protocol;
use crate::problem::{Problem, Role};

/// DMOJ's own limit on a solution's output.
const USUAL_OUTPUT_BYTES: usize = 24 << 20;

pub(super) struct Dmoj;

impl Target for Dmoj {
    fn name(&self) -> &'static str {
        "dmoj"
    }

    fn is_always_zip(&self) -> bool {
        false
    }

    fn holds_samples(&self) -> bool {
        false
    }

    fn judging(&self) -> Judging {
        Judging::AsHere
    }

    fn admits(&self, problem: &Problem) -> Result<()> {
        ensure_uses_streams(problem, "DMOJ")?;
        ensure!(
            graders::for_cpp(problem, "DMOJ")?.is_none() || problem.interactor.is_none(),
            "DMOJ cannot have graders together with an interactor"
        );
        solutions::ensure_no_grader(problem)
    }

    fn pack(&self, contents: Contents) -> Result<Package> {
        let (problem, mut package) = (contents.problem, Package::default());
        // DMOJ would otherwise change the ends of lines, in the inputs and the answers.
        let mut yaml = "binary_data: true\n".to_owned();
        let longest = contents.longest_answer()?;
        if longest > USUAL_OUTPUT_BYTES / 2 {
            writeln!(yaml, "output_limit_length: {}", 2 * longest + (1 << 20))?;
        }
        yaml += &add_judges(&contents, &mut package)?;
        yaml += &add_grader(problem, &mut package)?;
        let stems = package.add_tests("tests/", "out", contents.tests.clone());
        package.add("init.yml", yaml + &test_cases(&contents.groups, &stems)?);
        solutions::add_for_reference(&contents, &mut package)?;
        papers::add_as_they_are(problem, "statement.md", "", &mut package)?;
        package.caveats.push(format!(
            "DMOJ keeps the limits and the statement on its site: set {} s and {} KB there{}",
            contents.limits.time.as_secs_f64(),
            contents.limits.memory_mb << 10,
            if contents.groups.is_empty() { "" } else { ", and allow partial points" }
        ));
        let left_out =
            |it: &Role| format!("DMOJ runs no validator, so {} is left out", it.submission.label());
        package.caveats.extend(problem.validators.iter().map(left_out));
        Ok(package)
    }
}

fn test_cases(groups: &[Group], stems: &[String]) -> Result<String> {
    let mut groups = scoring::with_the_rest_or_all(groups, stems.len());
    // DMOJ skips all that follows a failure which is worth nothing.
    groups.sort_by_key(|group| group.points == 0.0);
    let mut yaml = "test_cases:\n".to_owned();
    for group in groups {
        // YAML takes a number for a real one only if it has a point.
        let points = format!("points: {:.9}", group.worth_of_a_test());
        let points = points.trim_end_matches('0').trim_end_matches('.');
        writeln!(yaml, "# {}", group.name)?;
        yaml.extend((!group.is_sum).then(|| format!("- {points}\n  batched:\n")));
        for stem in group.tests.iter().map(|&at| &stems[at]) {
            match group.is_sum {
                true => writeln!(yaml, "- {{in: {stem}.in, out: {stem}.out, {points}}}")?,
                false => writeln!(yaml, "  - {{in: {stem}.in, out: {stem}.out}}")?,
            }
        }
    }
    Ok(yaml)
}

/// Adds the checker and the interactor, and gives the lines that name them.
fn add_judges(contents: &Contents, package: &mut Package) -> Result<String> {
    let problem = contents.problem;
    let mut programs = Vec::new();
    for (job, role) in [(Job::Checker, &problem.checker), (Job::Interactor, &problem.interactor)] {
        let Some(role) = role else { continue };
        let (sources, label) = (Sources::of_role(problem, role)?, role.submission.label());
        ensure!(
            job == Job::Checker || role.protocol != Protocol::Cms,
            "{label} is a CMS manager, which only a CMS task can hold"
        );
        let is_flat = sources.others.keys().all(|name| !name.contains('/'));
        let language = match &*sources.extension {
            "cpp" if is_flat => "CPP17",
            "c" if is_flat => "C11",
            "py" if sources.others.keys().all(|name| !name.ends_with(".py")) => "PY3",
            _ => bail!(
                "for DMOJ, {label} must be in C or C++ with no subfolders, or one file of Python"
            ),
        };
        let folder = format!("{}/", job.name());
        let is_built = |name: &&String| {
            language != "PY3"
                && (sources.units.contains(name) || name.ends_with(".h") || name.ends_with(".hpp"))
        };
        let is_lost = |name: &&String| !is_built(name) && sources.mentions(&[name.as_str()]);
        if let Some(name) = sources.others.keys().find(is_lost) {
            bail!("DMOJ would not give {name} to {label}; put it in the source, or in a .h file");
        }
        let others = sources.others.keys().filter(is_built).map(|name| format!("{folder}{name}"));
        let files = [sources.add_to(package, &folder, job.name())].into_iter().chain(others);
        programs.push((job, role, language, files.collect()));
        if adapter::may_give_points(problem, role, &sources) {
            let caveat = "DMOJ shows a test that earns a part of its points as AC";
            package.caveats.push(caveat.to_owned());
        }
    }
    if programs.is_empty() {
        let checker = adapter::generated_checker(contents, Protocol::Testlib, package)?;
        package.add("checker.cpp", checker);
        return Ok("checker:\n  name: bridged\n  args: {files: checker.cpp, lang: CPP17, type: testlib, compiler_time_limit: 60}\n".to_owned());
    }
    package.add("judge.py", adapter::for_dmoj(problem, &programs)?);
    if problem.interactor.is_none() {
        return Ok("checker: judge.py\n".to_owned());
    }
    let caveat = "on DMOJ, a solution that fails after the interactor has rejected it gets that failure's verdict, not WA";
    package.caveats.push(caveat.to_owned());
    Ok("custom_judge: judge.py\ninteractive: {preprocessing_time: 10, memory_limit: 1048576}\n"
        .to_owned())
}

/// DMOJ takes one source and one header, which it includes at the top of each solution.
fn add_grader(problem: &Problem, package: &mut Package) -> Result<String> {
    let Some(grader) = graders::for_cpp(problem, "DMOJ")? else { return Ok(String::new()) };
    let ([(_, entry)], [] | [_]) = (&grader.units[..], &grader.headers[..]) else {
        bail!("DMOJ takes a grader of one C++ file and at most one header");
    };
    let (name, header) =
        grader.headers.first().cloned().unwrap_or(("grader.h".to_owned(), Vec::new()));
    package.add("grader.cpp", entry.clone());
    // The solution may include it again.
    let guard = b"#ifndef CASEFORGE_GRADER_HEADER\n#define CASEFORGE_GRADER_HEADER\n";
    package.add(&name, [guard, &header[..], b"\n#endif\n"].concat());
    package
        .caveats
        .push("the grader is for C++ alone; allow no other language on the site".to_owned());
    Ok(format!(
        "signature_grader: {{entry: grader.cpp, header: {}, allow_main: true}}\n",
        yaml_string(&name)
    ))
}
