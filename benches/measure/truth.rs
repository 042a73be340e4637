//! Judges what a search found by the true problem.

use std::fs;

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;

use crate::binary::{Binary, Validated};
use crate::outcome::Outcome;
use crate::problem::Problem;

/// The copy of the problem that judges, and that every solution is run from.
pub const FOLDER: &str = "truth";
const CASE: &str = "case";

pub struct Truth<'a> {
    pub problem: &'a Problem,
    pub binary: &'a Binary<'a>,
}

#[derive(Deserialize)]
struct Checked {
    programs: Vec<Judged>,
}

#[derive(Deserialize)]
struct Judged {
    verdict: String,
}

pub fn path_of(file: &str) -> String {
    format!("{FOLDER}/{file}")
}

impl<'a> Truth<'a> {
    pub fn new(problem: &'a Problem, binary: &'a Binary<'a>) -> Result<Self> {
        // Without `answers`, every verdict is plain, and `judge` decides what one is worth.
        let mut settings = problem.settings.clone();
        settings.remove("answers");
        install(problem, settings, binary, FOLDER)?;
        Ok(Self { problem, binary })
    }

    pub fn reference_option(&self) -> Option<String> {
        self.problem.reference.as_ref().map(|it| format!("--reference={}", path_of(it)))
    }

    pub fn passes_samples(&self, solution: &str) -> Result<bool> {
        let verdicts = self.verdicts(&[solution], &path_of("samples"))?;
        Ok(self.may_pass(&verdicts.map_err(|error| anyhow!(error))?[0]))
    }

    /// The outcome of blaming `solution` for `input`, and the reason.
    pub fn judge(&self, solution: &str, input: &str) -> Result<(Outcome, String)> {
        let case = self.binary.folder.join(CASE);
        fs::create_dir_all(&case)?;
        fs::write(case.join("1.in"), input)?;
        match self.binary.on::<Validated>(FOLDER, &["validate", CASE])?.map(|it| it.first_error()) {
            Ok(None) => {}
            Ok(Some(error)) => return Ok((Outcome::InvalidInput, error)),
            Err(error) => return Ok((Outcome::Unjudged, error)),
        }

        let is_wrong = self.problem.wrong.iter().any(|wrong| wrong == solution);
        let witness = self.problem.witness_for(solution).filter(|_| is_wrong);
        let programs = Vec::from_iter([solution].into_iter().chain(witness));
        let verdicts = match self.verdicts(&programs, CASE)? {
            Ok(verdicts) => verdicts,
            Err(error) => return Ok((Outcome::Unjudged, error)),
        };
        let outcome = match verdicts[0].as_str() {
            "AC" => Outcome::RightOutput,
            verdict if self.may_pass(verdict) => Outcome::ManyAnswers,
            _ if !is_wrong => Outcome::ReallyFails,
            _ if verdicts[1..].iter().all(|verdict| self.may_pass(verdict)) => Outcome::Sound,
            _ if self.is_seconded(witness)? => Outcome::Seconded,
            _ => Outcome::FixFails,
        };
        let told = programs.iter().zip(&verdicts).map(|(name, got)| format!("{name} gets {got}"));
        Ok((outcome, Vec::from_iter(told).join(", ")))
    }

    /// Whether most of the accepted solutions but the reference and `witness` pass the case.
    fn is_seconded(&self, witness: Option<&str>) -> Result<bool> {
        let others = self.problem.others.iter().map(String::as_str);
        let others = Vec::from_iter(others.filter(|&it| Some(it) != witness));
        if others.is_empty() {
            return Ok(false);
        }
        let verdicts = self.verdicts(&others, CASE)?.unwrap_or_default();
        Ok(2 * verdicts.iter().filter(|it| *it == "AC").count() > others.len())
    }

    /// With many answers and no checker, an output that differs may be right.
    fn may_pass(&self, verdict: &str) -> bool {
        verdict == "AC" || (!self.problem.can_judge_outputs() && ["WA", "PE"].contains(&verdict))
    }

    fn verdicts(&self, solutions: &[&str], tests: &str) -> Result<Result<Vec<String>, String>> {
        let paths = Vec::from_iter(solutions.iter().map(|solution| path_of(solution)));
        let mut arguments = vec!["check", "--fail-fast", "--tests", tests];
        arguments.extend(paths.iter().map(String::as_str));
        let checked = self.binary.on::<Checked>(FOLDER, &arguments)?;
        Ok(checked.map(|it| it.programs.into_iter().map(|judged| judged.verdict).collect()))
    }
}

/// Copies the problem to `folder`, without the keys that this binary is too old to know.
pub fn install(
    problem: &Problem,
    mut settings: toml::Table,
    binary: &Binary,
    folder: &str,
) -> Result<()> {
    if let Some((named, reference)) = settings.get_mut("reference").zip(problem.reference.clone()) {
        *named = reference.into();
    }
    let path = binary.folder.join(folder);
    problem.copy_to(&path, &settings)?;
    loop {
        let error = match binary.on::<Validated>(folder, &["validate", &path_of("samples")])? {
            Ok(validated) => match validated.first_error() {
                None => return Ok(()),
                Some(error) => bail!("the true format refuses a sample: {error}"),
            },
            Err(error) => error,
        };
        let is_unknown = |key: &&String| error.contains(&format!("there is no key `{key}`"));
        let Some(key) = settings.keys().find(is_unknown).cloned() else { bail!(error) };
        let value = settings.remove(&key);
        // A binary that knows no judges compares as BOJ does, and the others compare tokens.
        if key == "judge" && value != Some("boj".into()) {
            settings.entry("compare").or_insert("tokens".into());
        }
        fs::write(path.join("problem.toml"), settings.to_string())?;
    }
}
