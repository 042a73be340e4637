//! The files of a package. It may be anyone's, so no path or link in it may lead outside it.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;
use walkdir::WalkDir;

use super::python_2::{InPython2, is_python_2};
use crate::problem::config::{MAX_MEMORY_MB, MAX_SECONDS};
use crate::problem::content::read_limited;
use crate::problem::test_files::TestFiles;
use crate::process::files::portable_name;
use crate::program::{Calling, Graders, Languages, Source, Submission};
use crate::text::{clip, decode_prose};

const LARGEST_GRADER: usize = 16 << 20;
const MAX_SETTINGS_BYTES: usize = 4 << 20;
const MOST_FILES: usize = 100_000;
pub(super) const MOST_GROUPS: usize = 200;
pub(super) const MOST_TESTS: usize = 20_000;

pub(super) struct Root {
    /// As the user named it.
    path: PathBuf,
    real: PathBuf,
}

impl Root {
    pub fn new(path: &Path) -> Result<Self> {
        let real = path.join(".").canonicalize();
        let real = real.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), real })
    }

    pub fn real(&self) -> &Path {
        dunce::simplified(&self.real)
    }

    /// Where a file or a folder is, if the package has it.
    pub fn optional(&self, name: &str) -> Result<Option<PathBuf>> {
        let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(
            Path::new(name).components().all(is_plain),
            "the path {} may lead outside the package; a path starts in it, and has no `..`",
            clip(name, 100)
        );
        let path = self.path.join(name);
        let path = if path.as_os_str().is_empty() { ".".into() } else { path };
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        self.ensure_inside(&path).map(|()| Some(path))
    }

    pub fn required(&self, name: &str) -> Result<PathBuf> {
        self.optional(name)?.with_context(|| format!("there is no {}", clip(name, 100)))
    }

    fn ensure_inside(&self, path: &Path) -> Result<()> {
        let shown = path.display();
        let real = path.canonicalize().with_context(|| format!("cannot read {shown}"))?;
        ensure!(
            real.starts_with(&self.real),
            "{shown} is a link that leads outside the package; if you trust it, copy the package with `cp -rL`"
        );
        ensure!(real.is_file() || real.is_dir(), "{shown} is neither a file nor a folder");
        Ok(())
    }

    /// Whether a file is a link to a command of the system, such as `/bin/true`. It is not followed.
    pub fn links_to_command(&self, name: &str, command: &str) -> bool {
        let is_command =
            |to: PathBuf| to.has_root() && to.ends_with(Path::new("bin").join(command));
        self.path.join(name).read_link().is_ok_and(is_command)
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        let read = |path: PathBuf| read_limited(&path, MAX_SETTINGS_BYTES);
        Ok(self.optional(name)?.map(read).transpose()?.map(|bytes| decode_prose(&bytes)))
    }

    /// A file that is missing or empty is null.
    pub fn yaml(&self, name: &str) -> Result<Value> {
        self.yaml_with(name, &[])
    }

    /// The same, with a value in the place of each mark.
    pub fn yaml_with(&self, name: &str, constants: &[(String, String)]) -> Result<Value> {
        let Some(text) = self.text(name)? else { return Ok(Value::Null) };
        let text = constants.iter().fold(text, |text, (mark, value)| text.replace(mark, value));
        let value: Option<Value> =
            serde_saphyr::from_str(&text).map_err(|error| anyhow!("in {name}: {error}"))?;
        let value = value.unwrap_or_default();
        ensure!(value.is_object() || value.is_null(), "{name} must hold keys and their values");
        Ok(value)
    }

    /// The names in a folder, in the order of their bytes, which is the judges' order.
    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        let Some(path) = self.optional(folder)?.filter(|path| path.is_dir()) else {
            return Ok(Vec::new());
        };
        let mut names = Vec::new();
        for entry in std::fs::read_dir(&path).with_context(|| format!("cannot read {folder}"))? {
            let name = entry?.file_name().into_string();
            names.push(name.map_err(|name| anyhow!("the name {name:?} is not UTF-8"))?);
        }
        names.retain(|name| !name.starts_with('.') && name != "__pycache__");
        names.sort();
        Ok(names)
    }

    /// Every file under a folder, by its name in the package.
    pub fn files_under(&self, folder: &str) -> Result<Vec<String>> {
        self.files_named(folder, |_| true)
    }

    /// The same, but for the files and folders whose own names are not wanted.
    pub fn files_named(
        &self,
        folder: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>> {
        let Some(start) = self.optional(folder)? else { return Ok(Vec::new()) };
        let mut names = Vec::new();
        let has_wanted_name =
            |path: &Path| path.file_name().is_none_or(|name| is_wanted(&name.to_string_lossy()));
        let walk = WalkDir::new(&start).follow_links(true).sort_by_file_name();
        for (count, entry) in
            walk.into_iter().filter_entry(|it| has_wanted_name(it.path())).enumerate()
        {
            ensure!(count < MOST_FILES, "{folder} has more than {MOST_FILES} files");
            // A broken link is an error that comes before the filter.
            if entry
                .as_ref()
                .is_err_and(|error| error.path().is_some_and(|it| !has_wanted_name(it)))
            {
                continue;
            }
            let entry = entry.with_context(|| format!("cannot read {folder}"))?;
            self.ensure_inside(entry.path())?;
            if entry.file_type().is_file() && entry.depth() > 0 {
                let below = entry.path().strip_prefix(&start)?;
                ensure!(below.to_str().is_some(), "{below:?} is not UTF-8");
                names.push(format!("{folder}/{}", portable_name(below)));
            }
        }
        Ok(names)
    }

    /// `None` if the input is missing.
    pub fn test(&self, name: &str, input: &str, answer: &str) -> Result<Option<TestFiles>> {
        let found = self.optional(answer)?;
        let (has_answer, place_for_answer) =
            (found.is_some(), found.unwrap_or_else(|| self.path.join(answer)));
        let files = |input: PathBuf| TestFiles::new(name, &input, &place_for_answer, has_answer);
        self.optional(input)?.map(files).transpose()
    }

    /// Each file has its name among the graders, and its path in the package.
    pub fn graders<'n>(
        &self,
        files: impl Iterator<Item = (&'n str, &'n str)>,
        languages: &Languages,
    ) -> Result<Option<Calling>> {
        let read = |(name, path): (&str, &str)| {
            Ok((PathBuf::from(name), read_limited(&self.required(path)?, LARGEST_GRADER)?))
        };
        let graders = Graders::of(files.map(read).collect::<Result<_>>()?, languages);
        Ok((!graders.by_language.is_empty()).then(|| Calling::Graders(graders.into())))
    }

    /// The inner error says why a program that is there cannot be run.
    pub fn program(&self, name: &str, languages: &Languages) -> Result<Result<Submission>> {
        let path = self.required(name)?;
        let files = self.files_under(name)?;
        let script =
            ["build", "run"].into_iter().find(|it| files.contains(&format!("{name}/{it}")));
        let submission = match script {
            Some(script) => Source::of_scripts(&path, script).map(Submission::Source),
            None if path.is_file() && languages.of(&path).is_none() => {
                Err(anyhow!("{} is in no language that is known here", path.display()))
            }
            None => Submission::from_path(&path, languages),
        };
        if let Ok(Submission::Source(source)) = &submission {
            // A C compiler looks for headers beside the source, through links as well.
            for header in source.local_headers().keys() {
                let path = source.home().join(header);
                if path.exists() && self.ensure_inside(&path).is_err() {
                    bail!(
                        "{name} uses {}, which is outside the package; if that is a link that you trust, copy the package with `cp -rL`",
                        header.display()
                    );
                }
            }
            if is_python_2(source) {
                return Ok(Err(InPython2::of(source).into()));
            }
        }
        Ok(submission)
    }
}

/// YAML reads `1e-6` and `2020` as numbers, where a word is meant.
pub(super) fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A list, or one text with spaces between its words.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(word).collect(),
        _ => word(value).unwrap_or_default().split_whitespace().map(str::to_owned).collect(),
    }
}

/// `None` if the key is not given.
pub(super) fn number(value: &Value, key: &str) -> Result<Option<f64>> {
    let number = word(value).and_then(|text| text.trim().parse::<f64>().ok());
    let number = number.filter(|number| number.is_finite());
    ensure!(number.is_some() || value.is_null(), "`{key}` must be a number");
    Ok(number)
}

pub(super) fn time_limit(seconds: f64) -> Result<Duration> {
    ensure!(
        (0.001..=MAX_SECONDS).contains(&seconds),
        "a time of {seconds} s is not from 0.001 to {MAX_SECONDS}"
    );
    Ok(Duration::from_secs_f64(seconds))
}

pub(super) fn memory_limit(megabytes: f64) -> Result<u64> {
    ensure!(
        (1.0..=MAX_MEMORY_MB as f64).contains(&megabytes),
        "a memory limit of {megabytes} MB is not from 1 to {MAX_MEMORY_MB}"
    );
    Ok(megabytes as u64)
}
