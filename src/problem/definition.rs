//! A problem, and what can be asked of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::builtin::{self, Builtin};
use super::config::{Answers, Credits};
use super::folder::Folder;
use super::judges::OnlineJudge;
use super::package::OpenedPackage;
use super::plan::{PlannedTest, Subtask};
use super::promise::{PROMISES, Promise, Solution};
use super::role::Role;
use crate::format::{Format, OutputFormat};
use crate::judge::{Compare, CompareMode};
use crate::process::files::is_same_file;
use crate::program::{Allowance, Calling, Languages, Submission};

pub const CONFIG_FILE: &str = "problem.toml";
pub const FORMAT_FILE: &str = "input.format";
pub const STATEMENT_FILE: &str = "statement.md";
const QUICKEST_FIRST: [&str; 6] = ["C++", "C", "Rust", "Java", "Python", "PyPy"];

pub struct Problem {
    pub name: String,
    pub credits: Credits,
    /// `None` if it has no file of settings.
    pub folder: Option<Folder>,
    /// Set if the folder is another tool's package.
    pub package: Option<OpenedPackage>,
    /// Whether the shape of its tests may stand in for a format, to make and shrink inputs by.
    pub infers_shape: bool,
    /// Without one, inputs are taken as they are.
    pub format: Option<Format>,
    /// Whose rules it is judged by.
    pub judge: &'static OnlineJudge,
    pub allowance: Allowance,
    pub compare: Compare,
    /// What the problem itself says about comparing, which outweighs its judge's custom.
    pub(super) stated_compare: (Option<CompareMode>, Option<bool>),
    /// Its own format, where that is not in use but may have made some of its tests.
    pub(super) set_aside: Option<Format>,
    pub answers: Answers,
    pub is_interactive: bool,
    /// How its solutions are called.
    pub calling: Calling,
    /// The files of samples that were stored with no telling where they end, and not edited since.
    pub unconfirmed_samples: Vec<PathBuf>,
    pub reference: Option<Reference>,
    /// The programs that vote with it.
    pub other_references: Vec<Role>,
    /// Whether the references were taken for their names alone.
    pub has_unnamed_reference: bool,
    /// Knows which cases are worth testing, whatever the reference is.
    pub builtin: Option<&'static dyn Builtin>,
    pub generators: Vec<Role>,
    pub validators: Vec<Role>,
    pub checker: Option<Role>,
    /// It is never set beside a checker or an interactor.
    pub output_format: Option<OutputFormat>,
    pub interactor: Option<Role>,
    pub plan: Vec<PlannedTest>,
    /// The most tests that the format and the generators may add to a suite.
    pub automatic_tests: Option<usize>,
    pub subtasks: Vec<Subtask>,
    /// Whether the command is about its first subtask alone.
    pub(super) is_focused: bool,
    pub(super) promised_scores: BTreeMap<String, f64>,
    pub languages: Languages,
    /// The folder that may hold `samples/`.
    pub home: Option<Folder>,
    /// Where it keeps its tests, whether or not there are any yet.
    pub tests_folder: Option<PathBuf>,
    /// The tests that the command line names in their place.
    pub named_tests: Option<PathBuf>,
    /// Whether it is in use only because no other was named or found.
    pub is_fallback: bool,
    /// Why it may not be the problem that the user means, and how to name that one.
    pub warnings: Vec<String>,
    pub(super) format_file: Option<PathBuf>,
    pub(super) output_format_file: Option<PathBuf>,
}

#[allow(clippy::large_enum_variant, reason = "a problem has few of these")]
pub enum Reference {
    Builtin(&'static dyn Builtin),
    Program(Role),
}

impl Problem {
    /// Has it judged by another judge's rules. A package says for itself how to compare.
    pub fn use_judge(&mut self, judge: &'static OnlineJudge) -> Result<()> {
        (self.judge, self.languages) = (judge, self.languages.under(&judge.toolchains)?);
        if self.package.is_none() {
            self.compare.mode = self.stated_compare.0.unwrap_or(judge.compare);
            self.compare.ignores_case = self.stated_compare.1.unwrap_or(judge.ignore_case);
            self.compare.dialect = judge.dialect;
        }
        Ok(())
    }

    /// The same by name, for a package, which may add languages to the table.
    pub(super) fn use_rules_of(
        &mut self,
        judge: &str,
        languages: &BTreeMap<String, toml::Table>,
    ) -> Result<()> {
        self.judge = OnlineJudge::named(judge).map_err(anyhow::Error::msg)?;
        self.languages = Languages::new(&self.judge.toolchains, languages)?;
        Ok(())
    }

    /// For a `job` that is no use on the built-in problem unless that, or its tests, were named.
    pub fn ensure_named(&self, job: &str, tests: Option<&Path>) -> Result<()> {
        ensure!(
            !self.is_fallback || tests.is_some(),
            "there is no problem here to {job}; name one with --problem DIR or --format FILE, or the built-in one with --problem {}",
            builtin::DEFAULT.name()
        );
        Ok(())
    }

    /// Makes a package's `chosen` solution the reference, or else the accepted one that is likely
    /// to be quickest.
    pub(super) fn choose_reference(&mut self, solutions: &[Solution], chosen: Option<&str>) {
        let rank = |(name, submission): &(&str, &Submission)| {
            let Submission::Source(source) = submission else { return (true, usize::MAX) };
            let language = self.languages.of(&source.path).map_or("", |it| &it.name);
            let place = QUICKEST_FIRST.iter().position(|known| *known == language);
            (Some(*name) != chosen, place.unwrap_or(usize::MAX))
        };
        let accepted = solutions
            .iter()
            .filter(|it| it.promise.as_ref().is_some_and(Promise::passes_every_test))
            .filter_map(|it| Some((it.name.as_str(), it.submission.as_ref().ok()?)));
        let best = accepted.min_by_key(rank).map(|(_, submission)| submission.clone());
        self.reference = best.map(|submission| Reference::Program(Role::plain(submission)));
    }

    /// The program that a user names. A package may say more about its own solutions.
    pub fn program_at(&self, path: &Path) -> Result<Submission> {
        let own = self.package.as_ref().and_then(|package| package.solution_at(path));
        own.map_or_else(|| Submission::from_path(path, &self.languages), Ok)
    }

    /// Puts one validator in the place of its own.
    pub fn use_validator(&mut self, validator: Role) {
        self.validators = vec![validator];
        let tests = self.package.iter_mut().flat_map(|package| &mut package.tests);
        tests.for_each(|test| test.validator_arguments.clear());
    }

    /// Whether `folder` stands for the tests that a package lists.
    pub fn is_package_of(&self, folder: &Path) -> bool {
        self.package.is_some()
            && self.tests_folder.as_ref().is_some_and(|it| is_same_file(it, folder))
    }

    /// Leaves only this subtask, and has every command keep to it.
    pub fn focus_on(&mut self, name: &str) -> Result<()> {
        let names: Vec<String> = self.subtasks.iter().map(|subtask| subtask.name.clone()).collect();
        self.subtasks.retain(|subtask| subtask.name == name);
        self.is_focused = true;
        match (self.subtasks.is_empty(), names.is_empty()) {
            (false, _) => Ok(()),
            (true, true) => bail!("--subtask {name}: the problem has no [[subtasks]]"),
            (true, false) => bail!(
                "there is no subtask {name}; there are {}",
                crate::text::listed(&names, "and")
            ),
        }
    }

    pub fn focus(&self) -> Option<&Subtask> {
        self.subtasks.first().filter(|_| self.is_focused)
    }

    pub fn promised_score(&self, solution: &str) -> Option<f64> {
        self.promised_scores.get(solution).copied()
    }

    /// Whether it has any way to make a test.
    pub fn makes_tests(&self) -> bool {
        self.format.is_some() || !self.generators.is_empty() || !self.plan.is_empty()
    }

    /// The name, and where the problem is from.
    pub fn title(&self) -> String {
        let lack = match self.focus() {
            Some(subtask) => format!(", subtask {}", subtask.name),
            None if self.stated_format().is_none() && self.package.is_none() => {
                ", with no format".to_owned()
            }
            None => String::new(),
        };
        let settings = self.package.as_ref().map_or(CONFIG_FILE, |package| package.marker);
        match &self.folder {
            Some(Folder::Embedded(..)) => format!("{} (built in){lack}", self.name),
            Some(folder) => format!("{} ({}){lack}", self.name, folder.label(settings)),
            None => format!("{}{lack}", self.name),
        }
    }

    /// The format in use, or else its own that `test` or `--no-format` has set aside.
    pub fn stated_format(&self) -> Option<&Format> {
        self.format.as_ref().or(self.set_aside.as_ref())
    }

    /// The format, for a `job` that cannot be done without one.
    pub fn format_for(&self, job: &str) -> Result<&Format> {
        self.format.as_ref().with_context(|| {
            format!("{job} needs a format, and none is in use; write an {FORMAT_FILE}, or name one with --format")
        })
    }

    pub fn solutions(&self) -> Result<Vec<Solution>> {
        if let Some(package) = &self.package {
            return Ok(package.solutions.clone());
        }
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let mut solutions = Vec::new();
        for (kind, promise) in &PROMISES {
            for file in folder.list(&format!("solutions/{kind}"))? {
                let name = format!("{kind}/{file}");
                let submission = folder.submission(&format!("solutions/{name}"), &self.languages);
                let submission = submission.map_err(|why| format!("{why:#}"));
                solutions.push(Solution { name, promise: Some(promise.clone()), submission });
            }
        }
        let known = PROMISES.map(|(kind, _)| kind);
        for name in folder.list("solutions")? {
            if !known.contains(&name.as_str()) {
                let why = format!("only the files in {}/ promise a verdict", known.join("/, "));
                solutions.push(Solution { name, promise: None, submission: Err(why) });
            }
        }
        Ok(solutions)
    }

    pub fn statement(&self) -> Result<Option<String>> {
        let folder = self.folder.as_ref().filter(|folder| folder.has(STATEMENT_FILE));
        if let (Some(_), Some(home)) = (&self.package, folder.and_then(|it| it.path(""))) {
            // A package may be anyone's, and its statement a link to any file.
            let (real, home) =
                (home.join(STATEMENT_FILE).canonicalize()?, home.join(".").canonicalize()?);
            ensure!(
                real.starts_with(home),
                "{STATEMENT_FILE} is a link that leads outside the package"
            );
        }
        let bytes = folder.map(|folder| folder.read(STATEMENT_FILE)).transpose()?;
        Ok(bytes.map(|bytes| crate::text::decode_prose(&bytes)))
    }

    /// The files and folders that define it, which no command may change.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let in_folder = self.folder.iter().flat_map(|folder| {
            let solutions = PROMISES.into_iter().flat_map(|(kind, _)| {
                let kind = format!("solutions/{kind}");
                let files = folder.list(&kind).unwrap_or_default();
                files.into_iter().map(move |file| format!("{kind}/{file}"))
            });
            let names = [CONFIG_FILE, FORMAT_FILE, STATEMENT_FILE].map(str::to_owned);
            names.into_iter().chain(solutions).filter_map(|name| folder.path(&name))
        });
        let of_package =
            self.package.iter().flat_map(|it| &it.solutions).flat_map(|it| &it.submission);
        let submissions = self
            .tools()
            .chain(self.reference_roles())
            .map(|role| &role.submission)
            .chain(of_package);
        let programs = submissions.flat_map(|submission| match submission {
            Submission::Source(source) => vec![source.path.clone()],
            Submission::Command { words, .. } => {
                words.iter().map(PathBuf::from).filter(|word| word.is_file()).collect()
            }
        });
        let formats = self.format_file.iter().chain(&self.output_format_file).cloned();
        in_folder.chain(formats).chain(programs).collect()
    }
}
