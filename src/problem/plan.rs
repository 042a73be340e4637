//! What a setter plans in `problem.toml`: tests by name, and subtasks.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::role::Role;
use super::store::file_name;
use crate::format::Format;
use crate::input;

const MOST_PLANNED: usize = 10_000;
pub const MOST_SUBTASKS: usize = 100;
pub const SEED_MARK: &str = "{seed}";

#[derive(Deserialize)]
pub(super) struct TestEntry {
    name: String,
    run: Option<String>,
    #[serde(rename = "where")]
    constraints: Option<String>,
    count: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct SubtaskEntry {
    name: String,
    points: f64,
    #[serde(rename = "where")]
    constraints: Option<String>,
}

pub struct PlannedTest {
    /// The names of its tests, which are their files' too.
    pub names: Vec<String>,
    /// The entry as it is written, such as `run = gen.py 100`.
    pub origin: String,
    pub recipe: PlannedAs,
}

impl PlannedTest {
    /// The entry's own name, without the number that `count` adds.
    pub fn name(&self) -> &str {
        match &self.names[..] {
            [only] => only,
            several => {
                several.first().and_then(|first| first.strip_suffix("-1")).unwrap_or_default()
            }
        }
    }
}

#[allow(clippy::large_enum_variant, reason = "a problem has few of these")]
pub enum PlannedAs {
    Run(Role),
    Where(Box<Format>),
}

pub struct Subtask {
    pub name: String,
    pub points: f64,
    pub constraints: Option<String>,
    /// `None` if it takes every input.
    pub format: Option<Format>,
    /// A group of another tool's package has just these tests, by name, whatever their inputs are.
    pub listed: Option<BTreeMap<String, Part>>,
}

/// How a test counts in a subtask.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The subtask earns no more than this test does.
    Needed,
    /// It earns so many points by itself.
    Worth(f64),
}

impl Subtask {
    pub(super) fn listed<'a>(
        name: &str,
        points: f64,
        tests: impl Iterator<Item = (&'a str, Part)>,
    ) -> Result<Self> {
        let listed: BTreeMap<String, Part> =
            tests.map(|(name, part)| (name.to_owned(), part)).collect();
        let of_tests =
            listed.values().map(|part| if let Part::Worth(own) = part { *own } else { 0.0 });
        ensure!(
            of_tests.chain([points]).all(|points| (0.0..=1e9).contains(&points)),
            "the points of the group {name} are not from 0 to 1e9"
        );
        Ok(Self {
            name: name.to_owned(),
            points,
            constraints: None,
            format: None,
            listed: Some(listed),
        })
    }

    /// The input must be valid, and in its clean form.
    pub fn holds(&self, input: &[u8]) -> bool {
        self.format.as_ref().is_none_or(|format| input::is_valid(format, input))
    }
}

fn constrained(format: Option<&Format>, constraints: &str, place: &str) -> Result<Format> {
    let format =
        format.with_context(|| format!("{place} has a `where`, which needs an input.format"))?;
    Ok(format
        .constrained(constraints)
        .map_err(|error| error.note(format!("this is the `where` of {place}")))?)
}

fn claim(taken: &mut BTreeSet<String>, name: &str, place: &str) -> Result<()> {
    ensure!(
        !name.is_empty() && file_name(name) == name && !name.starts_with('-'),
        "{place}: a name has up to 80 letters, digits, `-` and `_`, as it goes into names of files"
    );
    ensure!(taken.insert(name.to_lowercase()), "{place}: the name {name} is taken");
    Ok(())
}

/// `role` finds the program of a `run`.
pub(super) fn tests(
    entries: &[TestEntry],
    format: Option<&Format>,
    origin: &str,
    role: impl Fn(&str) -> Result<Role>,
) -> Result<Vec<PlannedTest>> {
    let mut taken = BTreeSet::new();
    let test = |TestEntry { name, run, constraints, count }: &TestEntry| {
        let place = format!("the test `{name}` in {origin}");
        ensure!(
            count.is_none_or(
                |count| count > 0 && count <= MOST_PLANNED - taken.len().min(MOST_PLANNED)
            ),
            "{place}: `count` is from 1, and a plan has at most {MOST_PLANNED} tests"
        );
        let names: Vec<String> = match count {
            Some(count) => (1..=*count).map(|number| format!("{name}-{number}")).collect(),
            None => vec![name.clone()],
        };
        names.iter().try_for_each(|name| claim(&mut taken, name, &place))?;
        let (origin, recipe) = match (run, constraints) {
            (Some(line), None) => {
                ensure!(
                    names.len() == 1 || line.contains(SEED_MARK),
                    "{place} would be the same each time; put {SEED_MARK} in its `run`"
                );
                (format!("run {line}"), PlannedAs::Run(role(line).context(place)?))
            }
            (None, Some(text)) => (
                format!("where {text}"),
                PlannedAs::Where(constrained(format, text, &place)?.into()),
            ),
            _ => bail!("{place} needs either `run` or `where`"),
        };
        Ok(PlannedTest { names, origin, recipe })
    };
    entries.iter().map(test).collect()
}

pub(super) fn subtasks(
    entries: &[SubtaskEntry],
    format: Option<&Format>,
    origin: &str,
) -> Result<Vec<Subtask>> {
    ensure!(entries.len() <= MOST_SUBTASKS, "{origin} has more than {MOST_SUBTASKS} subtasks");
    let mut taken = BTreeSet::new();
    let subtask = |SubtaskEntry { name, points, constraints }: &SubtaskEntry| {
        let place = format!("the subtask `{name}` in {origin}");
        claim(&mut taken, name, &place)?;
        ensure!((0.0..=1e9).contains(points), "{place}: `points` is from 0 to 1e9");
        let format =
            constraints.as_ref().map(|text| constrained(format, text, &place)).transpose()?;
        Ok(Subtask {
            name: name.clone(),
            points: *points,
            constraints: constraints.clone(),
            format,
            listed: None,
        })
    };
    entries.iter().map(subtask).collect()
}
