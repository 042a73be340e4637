//! The submissions of a Kattis package, and the verdicts that it promises for them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde_json::Value;

use super::kattis_files::Files;
use super::root::words;
use crate::judge::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, PresentationError, RuntimeError, TimeLimit,
    WrongAnswer,
};
use crate::problem::package::OwnTest;
use crate::problem::promise::{Promise, Solution, Strictness};
use crate::program::Languages;
use crate::text::listed_briefly;

const RULES: &str = "submissions/submissions.yaml";
const MOST_RULES: usize = 500;
const ANY: &str = "AC WA TLE RTE";

/// Each folder, with what it permits in the legacy format and since, and what it requires.
const FOLDERS: [(&str, &str, &str, &str); 7] = [
    ("accepted", "AC", "AC", "AC"),
    ("wrong_answer", "AC WA", "AC WA", "WA"),
    ("time_limit_exceeded", "AC WA TLE", "AC TLE", "TLE"),
    ("run_time_error", ANY, "AC RTE", "RTE"),
    ("rejected", ANY, ANY, "WA TLE RTE"),
    ("brute_force", "AC TLE RTE", "AC TLE RTE", "TLE RTE"),
    ("partially_accepted", ANY, ANY, "WA TLE RTE"),
];

#[derive(Default)]
pub(super) struct Submissions {
    pub solutions: Vec<Solution>,
    pub scores: BTreeMap<String, f64>,
    /// The name of the one that is marked as the model solution.
    pub model: Option<String>,
    /// The tests on which each of them must end in time.
    pub timed: BTreeMap<String, BTreeSet<String>>,
    pub warnings: Vec<String>,
}

pub(super) fn read(files: &Files, languages: &Languages, tests: &[OwnTest]) -> Result<Submissions> {
    let (root, is_legacy) = (files.root, files.is_legacy);
    let file = root.yaml(RULES)?;
    let rules: Vec<_> = file.as_object().into_iter().flatten().collect();
    ensure!(rules.len() <= MOST_RULES, "{RULES} has more than {MOST_RULES} entries");
    let with_glob = |(key, rule): &(&String, &'_ Value)| Ok((glob(key)?, (*rule).clone()));
    let globs: Vec<(Regex, Value)> = rules.iter().map(with_glob).collect::<Result<_>>()?;
    let (mut found, mut unchecked) = (Submissions::default(), Vec::new());
    for folder in files.list("submissions")? {
        for file_name in files.list(&format!("submissions/{folder}"))? {
            let name = format!("{folder}/{file_name}");
            if name.ends_with(".disabled") {
                continue;
            }
            let own: Vec<&Value> =
                globs.iter().filter(|(glob, _)| glob.is_match(&name)).map(|(_, it)| it).collect();
            let promise = promise(&folder, &file[&folder], &own, is_legacy)?;
            let entry = own.iter().find_map(|rule| rule["entrypoint"].as_str());
            let entry = entry.map(|file| format!("submissions/{name}/{file}"));
            let path = match entry {
                Some(entry) if root.optional(&entry)?.is_some() => entry,
                _ => format!("submissions/{name}"),
            };
            let submission = match promise {
                Some(_) if own.iter().any(|rule| rule["language"] == "python2") => {
                    Err(format!("{path} is in Python 2"))
                }
                Some(_) => files.program(&path, languages)?.map_err(|why| format!("{why:#}")),
                None => Err(format!("no verdict is promised for {folder}/")),
            };
            let timed = timed_tests(&folder, &file[&folder], &own, is_legacy, tests)?;
            found.timed.extend((!timed.is_empty()).then(|| (name.clone(), timed)));
            let score = own.iter().find_map(|rule| rule["score"].as_f64());
            found.scores.extend(score.map(|score| (name.clone(), score)));
            if own.iter().any(|rule| rule["model_solution"] == true) {
                found.model = Some(name.clone());
            }
            unchecked.extend(own.iter().any(|rule| says_more(rule)).then(|| name.clone()));
            found.solutions.push(Solution { name, promise, submission });
        }
    }
    found.warnings.extend((!unchecked.is_empty()).then(|| {
        let names = listed_briefly(&unchecked);
        format!(
            "what {RULES} says of groups, messages or ranges of scores was not checked, for {names}"
        )
    }));
    Ok(found)
}

fn says_more(rule: &Value) -> bool {
    !rule["message"].is_null() || rule["score"].is_array() || of_groups(rule).next().is_some()
}

/// The parts of a rule that are about some tests only, each with its pattern.
fn of_groups(rule: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let keys = rule.as_object().into_iter().flatten();
    keys.filter(|(key, value)| *key != "authors" && value.is_object())
}

/// The tests on which a submission sets a floor for the time limit. In the legacy format only the
/// accepted ones do; since then, any that is not permitted a TLE and has not opted out.
fn timed_tests(
    folder: &str,
    of_folder: &Value,
    rules: &[&Value],
    is_legacy: bool,
    tests: &[OwnTest],
) -> Result<BTreeSet<String>> {
    let opts_out = |rule: &Value| rule["use_for_time_limit"] == false;
    let is_floor = |rule: &Value| {
        let forbids_tle =
            !rule["permitted"].is_null() && !words(&rule["permitted"]).iter().any(|it| it == "TLE");
        rule["use_for_time_limit"] == "lower" || (forbids_tle && !opts_out(rule))
    };
    let usually = match is_legacy {
        true => folder == "accepted",
        false => FOLDERS
            .iter()
            .any(|(name, _, permitted, _)| *name == folder && !permitted.contains("TLE")),
    };
    let is_usual =
        usually && of_folder["permitted"].is_null() && !rules.iter().any(|it| opts_out(it));
    let mut groups = Vec::new();
    for (pattern, rule) in rules.iter().flat_map(|rule| of_groups(rule)) {
        groups.push((glob(pattern)?, rule));
    }
    let is_timed = |name: &String| {
        let own =
            Vec::from_iter(groups.iter().filter(|(glob, _)| glob.is_match(name)).map(|it| it.1));
        (is_usual && !own.iter().any(|it| opts_out(it)))
            || rules.iter().chain(&own).any(|it| is_floor(it))
    };
    Ok(tests.iter().map(|test| test.name.clone()).filter(is_timed).collect())
}

/// A rule for a folder is for all that is in it.
fn glob(pattern: &str) -> Result<Regex> {
    let (mut source, mut depth) = (String::new(), 0);
    for letter in pattern.trim_end_matches('/').chars() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        source += &match letter {
            '*' => "[^/]*".to_owned(),
            '{' => "(?:".to_owned(),
            ',' if depth > 0 => "|".to_owned(),
            '}' => ")".to_owned(),
            _ => regex::escape(&letter.to_string()),
        };
    }
    let glob = Regex::new(&format!("^{source}(?:/|$)")).ok();
    glob.with_context(|| format!("in {RULES}, {} is no pattern", crate::text::clip(pattern, 60)))
}

/// Every rule holds, but one for exactly the folder takes the place of the folder's usual one.
fn promise(
    folder: &str,
    of_folder: &Value,
    rules: &[&Value],
    is_legacy: bool,
) -> Result<Option<Promise>> {
    let usual = FOLDERS.iter().find(|(name, ..)| *name == folder);
    if usual.is_none() && rules.is_empty() {
        return Ok(None);
    }
    let &(_, old, new, required) = usual.unwrap_or(&("", ANY, ANY, ANY));
    let allowed = |key: &str, usual: &str| {
        let usual = if of_folder[key].is_null() { usual } else { ANY };
        let mut codes: Vec<String> = usual.split(' ').map(str::to_owned).collect();
        for stated in rules.iter().map(|rule| &rule[key]).filter(|it| !it.is_null()).map(words) {
            if let Some(code) = stated.iter().find(|code| verdicts(code).is_empty()) {
                bail!("in {RULES}, {code} is none of AC, WA, TLE and RTE");
            }
            codes.retain(|code| stated.contains(code));
        }
        Ok(codes.iter().flat_map(|code| verdicts(code)).copied().collect::<Vec<Verdict>>())
    };
    let permitted = allowed("permitted", if is_legacy { old } else { new })?;
    let mut required = allowed("required", required)?;
    required.retain(|verdict| permitted.contains(verdict));
    // Rules that no one verdict meets need several tests to meet them, which is not checked.
    let required = if required.is_empty() { permitted.clone() } else { required };
    let tolerated = permitted.into_iter().filter(|it| *it != Accepted && !required.contains(it));
    Ok((!required.is_empty()).then(|| Promise {
        tolerated: tolerated.collect(),
        verdicts: required.clone().into(),
        // The legacy judge stops at the first failure, so it never sees the later ones.
        strictness: if is_legacy { Strictness::Lenient } else { Strictness::Strict },
    }))
}

/// A flood of output is cut short here, where it may run on to any of the three failures.
fn verdicts(code: &str) -> &'static [Verdict] {
    match code {
        "AC" => &[Accepted],
        "WA" => &[WrongAnswer, PresentationError, OutputLimit],
        "TLE" => &[TimeLimit, OutputLimit],
        "RTE" => &[RuntimeError, MemoryLimit, OutputLimit],
        _ => &[],
    }
}
