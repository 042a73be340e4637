//! A task in CMS's `italy_yaml` layout, with what task-maker adds to it.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::{Regex, regex};
use serde_json::Value;

use super::cms_cases::{self, Call, Case, Listed, Origin};
use super::cms_programs::{CONTROLLER, GENERATOR, Programs, VALIDATOR};
use super::root::{MOST_GROUPS, MOST_TESTS, Root, memory_limit, number, time_limit, word, words};
use crate::judge::{Compare, Dialect};
use crate::problem::calling;
use crate::problem::definition::Problem;
use crate::problem::package::{NOT_CALLED, OpenedPackage, OwnTest, TestSource};
use crate::problem::plan::{Part, Subtask};
use crate::problem::role::Role;
use crate::text::clip;

pub(super) const MARKER: &str = "task.yaml";
/// What task-maker writes that file from.
pub(super) const ORIGINAL: &str = "task.yaml.orig";
/// Where the examples of a statement are copied from.
const SAMPLE_FOLDERS: [&str; 3] = ["statement/", "testo/", "att/"];

/// task-maker also runs scripts.
const MORE_LANGUAGES: &str =
    r#"shell = { name = "Bash", extensions = ["sh"], run = "bash {source}" }"#;

/// Other things have a `task.yaml` too.
pub(super) fn is_one(folder: &Path) -> bool {
    let text = Root::new(folder).and_then(|root| root.text(MARKER)).ok().flatten();
    text.is_some_and(|text| {
        regex!(r"\b(?:time_limit|memory_limit|memlimit|n_input)\b").is_match(&text)
    }) || ["gen", "input", "sol"].iter().any(|part| folder.join(part).is_dir())
}

pub(super) fn read(root: &Root, problem: &mut Problem, package: &mut OpenedPackage) -> Result<()> {
    let settings = root.yaml(package.marker)?;
    let is_original = package.marker == ORIGINAL;
    let either = |key: &str, old: &str| &settings[if settings[key].is_null() { old } else { key }];
    ensure!(
        settings["output_only"] != true && words(&settings["output_only_testcases"]).is_empty(),
        "output-only tasks are not supported"
    );
    let title = word(either("title", "nome")).or(word(either("name", "nome_breve")));
    problem.name = title.unwrap_or(problem.name.clone());
    problem.credits.statement_language = word(&settings["primary_language"]);
    let limit =
        |key, old| number(either(key, old), key)?.with_context(|| format!("`{key}` is missing"));
    problem.allowance.time = time_limit(limit("time_limit", "timeout")?)?;
    problem.allowance.memory_mb = memory_limit(limit("memory_limit", "memlimit")?)?;
    problem.use_rules_of("cms", &toml::from_str(MORE_LANGUAGES)?)?;
    problem.compare = Compare { dialect: Dialect::Cms, ..Compare::default() };

    let programs = Programs { root, languages: &problem.languages };
    ensure!(programs.find(CONTROLLER)?.is_none(), "tasks with a controller are not supported");
    problem.interactor = programs.manager()?;
    if problem.interactor.is_some() {
        let stubs = programs.graders("stub")?;
        let usual = if stubs.is_some() && !is_original { "fifo_io" } else { "std_io" };
        ensure!(
            settings["user_io"].as_str().unwrap_or(usual) == "std_io"
                && number(&settings["num_processes"], "num_processes")?.is_none_or(|it| it == 1.0),
            "a manager is supported only with `user_io: std_io` and one process"
        );
        problem.calling = stubs.unwrap_or_default();
    } else {
        let file = |key: &str, usual: &str| match settings.get(key) {
            None => (!is_original).then(|| usual.to_owned()),
            Some(name) => word(name).filter(|name| !name.is_empty()),
        };
        let (input, output) = (file("infile", "input.txt"), file("outfile", "output.txt"));
        let files = calling::of_files(input.as_deref(), output.as_deref())?;
        problem.calling = files.with_graders(programs.graders("grader")?);
        problem.checker = programs.checker()?;
    }

    let listed = listed(root, &settings)?;
    let known = problem.warnings.len();
    let validators = Validators::of(&programs, &listed, &mut problem.warnings)?;
    let is_unchecked = |case: &Case| validators.call_for(&listed, case).is_none();
    package.lacks_a_validator = problem.warnings.len() > known
        || (!validators.runnable.is_empty() && listed.cases.iter().any(is_unchecked));
    let test = |(at, case)| test(&programs, at, case, validators.arguments_for(&listed, case));
    package.tests = listed.cases.iter().enumerate().map(test).collect::<Result<_>>()?;
    problem.validators = validators.runnable.into_iter().map(|(_, role)| role).collect();
    problem.subtasks = subtasks(&settings, &listed, &package.tests)?;
    let (solutions, official) = programs.solutions()?;
    problem.tests_folder = Some(root.required("")?.join("input"));
    problem.choose_reference(&solutions, official.as_deref());
    package.solutions = solutions;
    Ok(())
}

fn input_path(at: usize) -> String {
    format!("input/input{at}.txt")
}

fn listed(root: &Root, settings: &Value) -> Result<Listed> {
    let stated = number(&settings["n_input"], "n_input")?;
    let mut listed = match (root.text("gen/cases.gen")?, root.text("gen/GEN")?) {
        (Some(text), _) => cms_cases::of_cases("gen/cases.gen", &text)?,
        (None, Some(text)) => cms_cases::of_gen("gen/GEN", &text)?,
        (None, None) => Listed::default(),
    };
    // With its own scores, task.yaml has the last word on the tests as well.
    let is_overruled = has_own_scores(settings) && stated != Some(listed.cases.len() as f64);
    if listed.cases.is_empty() || is_overruled {
        listed = Listed::default();
        for at in 0.. {
            if stated.map_or(root.optional(&input_path(at))?.is_none(), |it| at as f64 >= it) {
                break;
            }
            ensure!(at < MOST_TESTS, "it has more than {MOST_TESTS} tests");
            listed.cases.push(Case { origin: Origin::Stored, group: None });
        }
    }
    let count = listed.cases.len();
    ensure!(
        stated.is_none_or(|stated| stated == count as f64),
        "`n_input` is not the number of tests that gen/ lists, which is {count}"
    );
    Ok(listed)
}

fn test(
    programs: &Programs,
    at: usize,
    case: &Case,
    validator_arguments: Vec<Vec<String>>,
) -> Result<OwnTest> {
    let (name, input, answer) =
        (format!("{at:03}"), input_path(at), format!("output/output{at}.txt"));
    let files = |input: &str| programs.root.test(&name, input, &answer);
    let source = match (files(&input)?, &case.origin) {
        (Some(files), _) => TestSource::Files(files),
        (None, Origin::Stored) => bail!("there is no {input}"),
        (None, Origin::Copied(path)) => {
            let lack =
                || format!("there is no {}, which test {name} is a copy of", clip(path, 100));
            TestSource::Files(files(path)?.with_context(lack)?)
        }
        (None, Origin::Generated(call)) => generated(programs, call)?.map_err(|why| {
            anyhow!("there is no {input}, and it cannot be made here: {why:#}. Or make the tests with the task's own tool first")
        })?,
    };
    let is_sample = matches!(&case.origin, Origin::Copied(path) if SAMPLE_FOLDERS.iter().any(|it| path.starts_with(it)));
    Ok(OwnTest { name, source, is_sample, validator_arguments })
}

/// The inner error says why that cannot be run.
fn generated(
    programs: &Programs,
    Call { program, arguments }: &Call,
) -> Result<Result<TestSource>> {
    let path = program.clone().map_or_else(|| programs.find(GENERATOR), |it| Ok(Some(it)))?;
    let run = |it| TestSource::Generator(Role { arguments: arguments.clone(), ..Role::plain(it) });
    Ok(match path {
        // Where the inputs are short, `gen/GEN` has them in full.
        Some(path) if programs.root.links_to_command(&path, "echo") => {
            Ok(TestSource::Text(arguments.join(" ") + "\n"))
        }
        Some(path) => programs.tool(&path)?.map(run),
        None => Err(anyhow!("there is no generator in gen/")),
    })
}

struct Validators {
    /// The path of the one with the usual name.
    usual: Option<String>,
    runnable: Vec<(String, Role)>,
}

impl Validators {
    fn of(programs: &Programs, listed: &Listed, warnings: &mut Vec<String>) -> Result<Self> {
        // The older tools demand a validator, so this is how a task has none.
        let usual =
            programs.find(VALIDATOR)?.filter(|it| !programs.root.links_to_command(it, "true"));
        let mut all = Self { usual, runnable: Vec::new() };
        let calls = listed.cases.iter().filter_map(|case| all.call_for(listed, case));
        for path in BTreeSet::from_iter(calls.map(|(path, _)| path)) {
            match programs.tool(&path)? {
                Ok(submission) => all.runnable.push((path, Role::plain(submission))),
                Err(why) => warnings.push(format!("a validator was not run: {why:#}")),
            }
        }
        Ok(all)
    }

    /// The path of a test's validator, and its arguments.
    fn call_for(&self, listed: &Listed, case: &Case) -> Option<(String, Vec<String>)> {
        let call = match case.group {
            Some(group) => listed.groups[group].validator.clone()?,
            None => Call::of_validator(0),
        };
        Some((call.program.or(self.usual.clone())?, call.arguments))
    }

    fn arguments_for(&self, listed: &Listed, case: &Case) -> Vec<Vec<String>> {
        let call = self.call_for(listed, case);
        let of_one = |(path, _): &(String, Role)| match &call {
            Some((own, arguments)) if own == path => arguments.clone(),
            _ => vec![NOT_CALLED.to_owned()],
        };
        self.runnable.iter().map(of_one).collect()
    }
}

fn has_own_scores(settings: &Value) -> bool {
    ["score_type", "score_type_parameters", "n_input"].iter().all(|key| !settings[key].is_null())
}

fn subtasks(settings: &Value, listed: &Listed, tests: &[OwnTest]) -> Result<Vec<Subtask>> {
    let kind = word(&settings["score_type"]).unwrap_or_default();
    let group = |name: &str, points: f64, members: &[usize], is_sum: bool| {
        let part = if is_sum { Part::Worth(points / members.len() as f64) } else { Part::Needed };
        Subtask::listed(name, points, members.iter().map(|&at| (&*tests[at].name, part)))
    };
    let is_sum = kind.eq_ignore_ascii_case("sum");
    let parameters = &settings["score_type_parameters"];
    let groups = match (has_own_scores(settings), parameters.as_array()) {
        (true, Some(rows)) => {
            ensure!(is_sum || kind == "GroupMin", "the score type {kind} is not supported");
            stated_groups(rows, listed, tests)?
        }
        (false, _) if !listed.groups.is_empty() => {
            let of = |(at, it): (usize, &cms_cases::Group)| {
                Ok((it.name.clone(), it.points, listed.members(at)?))
            };
            listed.groups.iter().enumerate().map(of).collect::<Result<_>>()?
        }
        (is_stated, _) => {
            let total = match is_stated {
                true => {
                    number(parameters, "score_type_parameters")?.map(|it| it * tests.len() as f64)
                }
                false => number(&settings["total_value"], "total_value")?,
            };
            let all = Vec::from_iter(0..tests.len());
            return Ok(vec![group("all", total.unwrap_or(100.0), &all, true)?]);
        }
    };
    groups.iter().map(|(name, points, members)| group(name, *points, members, is_sum)).collect()
}

/// Each row has points, and then a count of tests, a pattern for their names, or the names.
fn stated_groups(
    rows: &[Value],
    listed: &Listed,
    tests: &[OwnTest],
) -> Result<Vec<(String, f64, Vec<usize>)>> {
    ensure!(rows.len() <= MOST_GROUPS, "it has more than {MOST_GROUPS} subtasks");
    // The names that task-maker has for the same subtasks. Those that only hold shared tests have none here.
    let mut unnamed = Vec::from_iter(0..listed.groups.len());
    let (mut groups, mut taken) = (Vec::new(), 0);
    for (row, at) in rows.iter().zip(1..) {
        let place = || format!("row {at} of `score_type_parameters`");
        let (points, chosen) = match row {
            Value::Object(_) => (&row["max_score"], &row["testcases"]),
            _ => (&row[0], &row[1]),
        };
        let points = number(points, "points").with_context(place)?;
        let points = points.with_context(|| format!("{} has no points", place()))?;
        let those = |is_in: &dyn Fn(&String) -> bool| {
            Vec::from_iter((0..tests.len()).filter(|&at| is_in(&tests[at].name)))
        };
        let members = match chosen {
            Value::String(pattern) => {
                let pattern = Regex::new(&format!("^(?:{pattern})")).with_context(place)?;
                those(&|name| pattern.is_match(name))
            }
            Value::Array(_) => {
                let names = words(chosen);
                those(&|name| names.contains(name))
            }
            _ => {
                let start = taken;
                taken += chosen.as_u64().unwrap_or(0).min((tests.len() - start) as u64) as usize;
                (start..taken).collect()
            }
        };
        ensure!(!members.is_empty(), "{} has no tests", place());
        let is_same = |&at: &usize| {
            listed.groups[at].points == points && listed.members(at).is_ok_and(|it| it == members)
        };
        let name = match unnamed.iter().position(is_same) {
            Some(found) => listed.groups[unnamed.remove(found)].name.clone(),
            None => format!("subtask{at}"),
        };
        groups.push((name, points, members));
    }
    Ok(groups)
}
