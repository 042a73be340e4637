//! The tests of a Kattis package, with the settings and the scores of their groups.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

use super::kattis_files::Files;
use super::root::{MOST_TESTS, number, word, words};
use crate::problem::package::{OwnTest, TestSource, rounded_points};
use crate::problem::plan::{Part, Subtask};
use crate::text::listed_briefly;

const SECRET: &str = "data/secret";

#[derive(Default)]
pub(super) struct Data {
    pub tests: Vec<OwnTest>,
    pub groups: Vec<Subtask>,
    pub output_arguments: Vec<String>,
    pub warnings: Vec<String>,
}

/// `scoring` is `None` for a problem without scores, and else whether its checker may give points.
pub(super) fn read(package: &Files, validators: &[String], scoring: Option<bool>) -> Result<Data> {
    let (root, mut data) = (package.root, Data::default());
    let mut settings = Settings { files: package, known: BTreeMap::new() };
    let files = [package.under("data/sample")?, package.under(SECRET)?].concat();
    let (mut unanswered, mut output_arguments) = (Vec::new(), BTreeMap::new());
    for stem in files.iter().filter_map(|file| file.strip_suffix(".in")) {
        ensure!(data.tests.len() < MOST_TESTS, "it has more than {MOST_TESTS} tests");
        let name = &stem["data/".len()..];
        let Some(files) = root.test(name, &format!("{stem}.in"), &format!("{stem}.ans"))? else {
            continue;
        };
        let mut own = settings.inherited(stem.rsplit_once('/').unwrap_or_default().0)?;
        own.extend(keys(package.yaml(&format!("{stem}.yaml"))?));
        let own = Value::Object(own);
        ensure!(
            words(&own["args"]).is_empty()
                && !stem.contains(".files/")
                && root.optional(&format!("{stem}.files"))?.is_none(),
            "{stem} gives the solution arguments or files, which is not supported"
        );
        let either = |new: &str, old: &str| if own[new].is_null() { &own[old] } else { &own[new] };
        let for_inputs = either("input_validator_args", "input_validator_flags");
        let for_validator = |name: &String| match for_inputs {
            // Checktestdata would take an argument for the name of the input.
            _ if name.ends_with(".ctd") => Vec::new(),
            Value::Object(_) if for_inputs["name"].is_string() => {
                let is_meant = word(&for_inputs["name"]).is_some_and(|own| is_called(name, &own));
                words(if is_meant { &for_inputs["flags"] } else { &Value::Null })
            }
            Value::Object(by_name) => {
                let found = by_name.iter().find(|(own, _)| is_called(name, own));
                found.map_or(Vec::new(), |(_, arguments)| words(arguments))
            }
            _ => words(for_inputs),
        };
        let is_sample = name.starts_with("sample/");
        let for_outputs = words(either("output_validator_args", "output_validator_flags"));
        output_arguments.insert((is_sample, for_outputs), name);
        unanswered.extend((!files.has_answer()).then(|| format!("{stem}.in")));
        data.tests.push(OwnTest {
            name: name.to_owned(),
            source: TestSource::Files(files),
            is_sample,
            validator_arguments: validators.iter().map(for_validator).collect(),
        });
    }
    data.take_output_arguments(output_arguments)?;
    let lacks_input = |file: &&String| {
        let input = file.strip_suffix(".ans").map(|stem| format!("{stem}.in"));
        input.is_some_and(|input| root.optional(&input).is_ok_and(|path| path.is_none()))
    };
    let strays: Vec<String> = files.iter().filter(lacks_input).cloned().collect();
    for (files, lack) in [(unanswered, "answer"), (strays, "input")] {
        let warning = || format!("there is no {lack} for {}", listed_briefly(&files));
        data.warnings.extend((!files.is_empty()).then(warning));
    }
    if data.tests.iter().all(|test| test.is_sample) {
        data.warnings
            .push(format!("{SECRET} has no tests; `bt generate` may have yet to make them"));
    } else if let Some(has_points) = scoring {
        match groups(&mut settings, &data.tests, has_points)? {
            Ok(groups) => data.groups = groups,
            Err(why) => data.warnings.push(format!("scores are not computed, since {why}")),
        }
    }
    Ok(data)
}

fn is_called(file: &str, name: &str) -> bool {
    file == name || file.rsplit_once('.').is_some_and(|(stem, _)| stem == name)
}

fn keys(value: Value) -> Map<String, Value> {
    if let Value::Object(keys) = value { keys } else { Map::new() }
}

impl Data {
    /// Outputs are judged in one way on every input, new ones too: that of the secret tests.
    /// `found` has a test for each way, by whether it is a sample.
    fn take_output_arguments(&mut self, found: BTreeMap<(bool, Vec<String>), &str>) -> Result<()> {
        let Some(((_, usual), first)) = found.first_key_value() else { return Ok(()) };
        for ((is_sample, _), name) in found.iter().filter(|((_, own), _)| own != usual) {
            let difference =
                format!("{name} and {first} give the output validator different arguments");
            ensure!(is_sample, "{difference}, which is not supported");
            self.warnings.push(format!("{difference}; those of the second were used for both"));
        }
        self.output_arguments.clone_from(usual);
        Ok(())
    }
}

/// Reads each group's file once.
struct Settings<'a> {
    files: &'a Files<'a>,
    known: BTreeMap<String, Map<String, Value>>,
}

impl Settings<'_> {
    fn own(&mut self, folder: &str) -> Result<Map<String, Value>> {
        if !self.known.contains_key(folder) {
            let mut own = keys(self.files.yaml(&format!("{folder}/testdata.yaml"))?);
            own.extend(keys(self.files.yaml(&format!("{folder}/test_group.yaml"))?));
            self.known.insert(folder.to_owned(), own);
        }
        Ok(self.known[folder].clone())
    }

    fn inherited(&mut self, folder: &str) -> Result<Map<String, Value>> {
        let mut all = Map::new();
        for end in folder.match_indices('/').map(|(at, _)| at).chain([folder.len()]) {
            all.extend(self.own(&folder[..end])?);
        }
        Ok(all)
    }
}

/// The inner error says why the rules of scoring are beyond subtasks.
fn groups(
    settings: &mut Settings,
    tests: &[OwnTest],
    has_points: bool,
) -> Result<Result<Vec<Subtask>, String>> {
    let within = |folder: &str| -> Vec<&str> {
        let start = format!("{folder}/");
        tests.iter().map(|test| test.name.as_str()).filter(|it| it.starts_with(&start)).collect()
    };
    let secret = within("secret");
    let mut folders: Vec<&str> = secret
        .iter()
        .map(|name| name.match_indices('/').nth(1).map_or("secret", |(at, _)| &name[..at]))
        .collect();
    folders.dedup();
    // The draft of 2023 has packages with the keys of either version.
    let has_file =
        |folder: &str| settings.files.root.optional(&format!("data/{folder}/test_group.yaml"));
    let mut is_new = has_file("secret")?.is_some();
    let mut is_old = settings.files.is_legacy;
    let mut has_groups = false;
    for folder in &folders {
        has_groups |= has_file(folder)?.is_some();
        is_old |= settings.files.root.optional(&format!("data/{folder}/testdata.yaml"))?.is_some();
    }
    is_new |= has_groups || !is_old;
    if is_new && !has_groups {
        folders = vec!["secret"];
    }
    let whole = match is_new {
        true => new_rule(&Value::Object(settings.own(SECRET)?), "sum", Some(100.0))?,
        false => old_rule(&Value::Object(settings.inherited(SECRET)?), 1, false)?,
    };
    if folders != ["secret"] && (folders.contains(&"secret") || !matches!(whole, Rule::Sum(_))) {
        return Ok(Err(format!("the score of {SECRET} is not the sum of its groups'")));
    }
    let mut groups = Vec::new();
    for folder in folders {
        let (path, members) = (format!("data/{folder}"), within(folder));
        let own = Value::Object(settings.own(&path)?);
        let is_nested = members.iter().any(|name| name[folder.len() + 1..].contains('/'));
        let rule = match is_new {
            true if folder == "secret" => whole,
            true => new_rule(&own, "pass-fail", None)?,
            false => {
                old_rule(&Value::Object(settings.inherited(&path)?), members.len(), has_points)?
            }
        };
        let (points, part) = match rule {
            Rule::Worst(points) => (points, Part::Needed),
            Rule::Sum(points) if is_new || !is_nested => {
                (points, Part::Worth(points / members.len() as f64))
            }
            _ => return Ok(Err(format!("{path} is graded in a way that is not supported"))),
        };
        let required = required_by(settings, folder)?;
        let needed = required.iter().flat_map(|other| within(other)).map(|it| (it, Part::Needed));
        let parts = needed.chain(members.into_iter().map(|name| (name, part)));
        let name = folder.strip_prefix("secret/").unwrap_or(folder);
        groups.push(Subtask::listed(name, rounded_points(points), parts)?);
    }
    Ok(Ok(groups))
}

/// The groups that must pass for this one to be run. One that is not run does not pass.
fn required_by(settings: &mut Settings, folder: &str) -> Result<BTreeSet<String>> {
    let (mut required, mut unseen) =
        (BTreeSet::new(), vec![folder.to_owned(), "secret".to_owned()]);
    while let Some(group) = unseen.pop() {
        let own = Value::Object(settings.own(&format!("data/{group}"))?);
        unseen.extend(
            words(&own["require_pass"]).into_iter().filter(|it| required.insert(it.clone())),
        );
    }
    Ok(required)
}

/// How a group's tests make its score, with the most that it can be.
#[derive(Clone, Copy)]
enum Rule {
    Worst(f64),
    Sum(f64),
    Other,
}

fn new_rule(keys: &Value, usual_way: &str, usual_points: Option<f64>) -> Result<Rule> {
    let points = match &keys["max_score"] {
        stated if stated == "unbounded" => None,
        stated => number(stated, "max_score")?.or(usual_points),
    };
    Ok(match (keys["score_aggregation"].as_str().unwrap_or(usual_way), points) {
        ("pass-fail" | "min", Some(points)) => Rule::Worst(points),
        ("sum", Some(points)) => Rule::Sum(points),
        _ => Rule::Other,
    })
}

fn old_rule(keys: &Value, tests: usize, has_points: bool) -> Result<Rule> {
    let flags = words(&keys["grader_flags"]);
    let way = flags.iter().rfind(|flag| ["sum", "avg", "min", "max"].contains(&flag.as_str()));
    let each = number(&keys["accept_score"], "accept_score")?.unwrap_or(1.0);
    let top = words(&keys["range"]).get(1).and_then(|top| top.parse::<f64>().ok());
    let top = top.filter(|top| has_points && top.is_finite());
    let is_plain = keys["grading"] != "custom"
        && number(&keys["reject_score"], "reject_score")?.is_none_or(|score| score == 0.0);
    // A sum that ends at the first failure depends on the order of the tests.
    let goes_on = keys["on_reject"] == "continue";
    Ok(match way.map_or("sum", String::as_str) {
        "min" if is_plain => Rule::Worst(top.unwrap_or(each)),
        "sum" if is_plain && goes_on => Rule::Sum(top.unwrap_or(each * tests as f64)),
        "avg" if is_plain && goes_on && !has_points => Rule::Sum(each),
        _ => Rule::Other,
    })
}
