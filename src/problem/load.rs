//! Makes a problem of its folder, or of its format file alone.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::config::{Answers, Called, Config, Credits};
use super::content::read_limited;
use super::definition::{CONFIG_FILE, FORMAT_FILE, Problem, Reference};
use super::folder::Folder;
use super::judges::OnlineJudge;
use super::{builtin, calling, doubt, plan};
use crate::format::{Format, MAX_FORMAT_BYTES};
use crate::judge::{Compare, Protocol, Returned, Tolerance};
use crate::program::{Allowance, Calling, Languages};

const DEFAULT_ALLOWANCE: Allowance = Allowance { time: Duration::from_secs(2), memory_mb: 512 };

/// Which format the command line asks for.
#[derive(Clone, Copy, Default)]
pub enum FormatChoice<'a> {
    /// The problem's `input.format`, if it has one.
    #[default]
    Own,
    File(&'a Path),
    None,
}

impl Problem {
    /// A problem with no `problem.toml`: just a format file, or not even that.
    pub(super) fn bare(format_file: Option<&Path>) -> Result<Self> {
        let languages = Languages::new(&OnlineJudge::usual().toolchains, &Default::default())?;
        Ok(Self {
            name: format_file.map_or("unnamed".to_owned(), |path| path.display().to_string()),
            format: format_file.map(read_format).transpose()?,
            home: format_file.and_then(Path::parent).map(|beside| Folder::Disk(beside.to_owned())),
            format_file: format_file.map(Path::to_owned),
            ..Self::unconfigured(languages)
        })
    }

    fn unconfigured(languages: Languages) -> Self {
        Self {
            name: String::new(),
            credits: Credits::default(),
            folder: None,
            package: None,
            infers_shape: false,
            format: None,
            judge: OnlineJudge::usual(),
            allowance: DEFAULT_ALLOWANCE,
            compare: Compare::default(),
            stated_compare: (None, None),
            set_aside: None,
            answers: Answers::One,
            is_interactive: false,
            calling: Calling::Streams,
            unconfirmed_samples: Vec::new(),
            reference: None,
            other_references: Vec::new(),
            has_unnamed_reference: false,
            builtin: None,
            generators: Vec::new(),
            validators: Vec::new(),
            checker: None,
            output_format: None,
            output_format_file: None,
            interactor: None,
            plan: Vec::new(),
            automatic_tests: None,
            subtasks: Vec::new(),
            is_focused: false,
            promised_scores: BTreeMap::new(),
            languages,
            home: None,
            tests_folder: None,
            named_tests: None,
            is_fallback: false,
            warnings: Vec::new(),
            format_file: None,
        }
    }

    pub fn load(folder: Folder, choice: FormatChoice) -> Result<Self> {
        let origin = folder.label(CONFIG_FILE);
        let text = folder
            .read(CONFIG_FILE)
            .context("this is no problem folder; `caseforge init DIR` makes one")?;
        let config = Config::parse(&origin, &text)?;
        let mut warnings = Vec::new();
        let (format, format_file) = match choice {
            FormatChoice::File(path) => (Some(read_format(path)?), Some(path.to_owned())),
            // A link that leads nowhere is a format that cannot be read, not the lack of one.
            FormatChoice::Own if folder.has_entry(FORMAT_FILE) => {
                let format = Format::parse(&folder.label(FORMAT_FILE), &folder.read(FORMAT_FILE)?)?;
                (Some(format), folder.path(FORMAT_FILE))
            }
            FormatChoice::Own => {
                let is_format = |name: &String| name.to_lowercase().contains(".format");
                warnings.extend(
                    folder.list(".").unwrap_or_default().into_iter().find(is_format).map(|name| {
                        format!(
                            "{} was not used; a problem's format is called {FORMAT_FILE}",
                            folder.label(&name)
                        )
                    }),
                );
                (None, None)
            }
            FormatChoice::None => (None, None),
        };
        let judge = config.judge.unwrap_or(OnlineJudge::usual());
        let languages =
            Languages::new(&judge.toolchains, &config.languages).with_context(|| origin.clone())?;
        let languages = match &folder {
            Folder::Disk(root) => languages.rooted_at(root),
            Folder::Embedded(..) => languages,
        };
        let role = |key: &str, line: &str, protocol| {
            folder.role(line, protocol, &languages).with_context(|| format!("`{key}` in {origin}"))
        };
        let reference = |line: &str| match line.strip_prefix("builtin:") {
            Some(name) => builtin::find(name).map(Reference::Builtin).with_context(|| {
                let only = builtin::DEFAULT.name();
                format!("`reference` in {origin}: the only built-in reference is builtin:{only}")
            }),
            None => role("reference", line, Protocol::default()).map(Reference::Program),
        };
        let reference = config.reference.first().map(|line| reference(line)).transpose()?;
        ensure!(
            config.reference.len() < 2
                || config.reference.iter().all(|it| !it.starts_with("builtin:")),
            "`reference` in {origin}: the built-in reference stands alone"
        );
        let voter = |line: &String| role("reference", line, Protocol::default());
        let called = |key: &str, entry: &Option<Called>| {
            entry.as_ref().map(|entry| role(key, &entry.program, entry.protocol)).transpose()
        };
        let generator = |line: &String| role("generators", line, Protocol::default());
        let unformatted = matches!(choice, FormatChoice::None);
        let own_format = || Format::parse(FORMAT_FILE, &folder.read(FORMAT_FILE).ok()?).ok();
        // A `where` keeps its meaning when inputs are taken as they are.
        let planning = format.clone().or_else(|| own_format().filter(|_| unformatted));
        let plan = plan::tests(&config.tests, planning.as_ref(), &origin, |line| {
            folder.role(line, Protocol::default(), &languages)
        })?;
        let calling = calling::of_config(&config, &folder, planning.as_ref(), &languages)
            .with_context(|| origin.clone())?;
        let subtasks = plan::subtasks(&config.subtasks, planning.as_ref(), &origin)?;
        if let Some(name) =
            config.solutions.keys().find(|name| !folder.has_entry(&format!("solutions/{name}")))
        {
            bail!("{origin} promises a score for solutions/{name}, and there is no such file");
        }
        Ok(Self {
            name: config.name.clone().unwrap_or_else(|| folder.name()),
            credits: config.credits.clone(),
            format,
            format_file,
            allowance: Allowance {
                time: config.time_limit.map_or(DEFAULT_ALLOWANCE.time, Duration::from_secs_f64),
                memory_mb: config.memory_limit.unwrap_or(DEFAULT_ALLOWANCE.memory_mb),
            },
            judge,
            stated_compare: (config.compare, config.ignore_case),
            set_aside: planning.filter(|_| unformatted),
            answers: config.answers,
            is_interactive: config.interactive,
            calling,
            unconfirmed_samples: doubt::unedited(&folder, &config.unconfirmed_samples),
            compare: Compare {
                mode: config.compare.unwrap_or(judge.compare),
                tolerance: config.tolerance.map_or(Compare::default().tolerance, Tolerance::either),
                ignores_case: config.ignore_case.unwrap_or(judge.ignore_case),
                dialect: judge.dialect,
                returned: config
                    .call
                    .as_ref()
                    .map(|_| Returned { any_order: config.any_order.unwrap_or(0) }),
            },
            builtin: match reference {
                Some(Reference::Builtin(builtin)) => Some(builtin),
                _ => None,
            },
            reference,
            other_references: config.reference.iter().skip(1).map(voter).collect::<Result<_>>()?,
            generators: config.generators.iter().map(generator).collect::<Result<_>>()?,
            validators: called("validator", &config.validator)?.into_iter().collect(),
            checker: called("checker", &config.checker)?,
            interactor: called("interactor", &config.interactor)?,
            plan,
            automatic_tests: config.automatic_tests,
            subtasks,
            promised_scores: config
                .solutions
                .iter()
                .map(|(name, entry)| (name.clone(), entry.score))
                .collect(),
            tests_folder: folder.path("tests"),
            warnings,
            home: Some(folder.clone()),
            folder: Some(folder),
            ..Self::unconfigured(languages)
        })
    }
}

fn read_format(path: &Path) -> Result<Format> {
    let bytes = read_limited(path, MAX_FORMAT_BYTES)?;
    Ok(Format::parse(&path.display().to_string(), &bytes)?)
}
