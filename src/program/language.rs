//! The table of languages, and the limits that each gets.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::Allowance;
use crate::text::did_you_mean;

pub const LANGUAGE_KEYS: [&str; 13] = [
    "name",
    "extensions",
    "version",
    "locate",
    "compile",
    "run",
    "time-factor",
    "time-extra",
    "memory-factor",
    "memory-extra",
    "compile-time-limit",
    "out-of-memory",
    "install",
];

const PLACEHOLDERS: [&str; 8] =
    ["source", "source_dir", "binary", "build_dir", "class", "memory_mb", "stack_mb", "stack_kib"];

#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Language {
    pub name: String,
    pub(super) extensions: Vec<String>,
    pub(super) version: Option<String>,
    pub(super) locate: Option<String>,
    /// Tried in turn until one succeeds.
    pub compile: Commands,
    pub run: String,
    time_factor: f64,
    time_extra: f64,
    memory_factor: f64,
    memory_extra: f64,
    pub(super) compile_time_limit: f64,
    /// What the runtime prints when it reaches the cap that `run` gives it.
    pub(super) out_of_memory: Option<String>,
    pub(super) install: Option<String>,
}

/// One command, or a list of them.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "a command or a list of commands")]
pub enum Commands {
    One(String),
    Several(Vec<String>),
}

impl Commands {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(command) => std::slice::from_ref(command),
            Self::Several(commands) => commands,
        }
    }
}

impl Default for Language {
    fn default() -> Self {
        Self {
            name: String::new(),
            extensions: Vec::new(),
            version: None,
            locate: None,
            compile: Commands::Several(Vec::new()),
            run: "{binary}".to_owned(),
            time_factor: 1.0,
            time_extra: 0.0,
            memory_factor: 1.0,
            memory_extra: 0.0,
            compile_time_limit: 10.0,
            out_of_memory: None,
            install: None,
        }
    }
}

impl Language {
    /// A problem's limits with this language's extra time and memory.
    pub fn extend(&self, base: Allowance) -> Allowance {
        Allowance {
            time: base.time.mul_f64(self.time_factor) + Duration::from_secs_f64(self.time_extra),
            memory_mb: (base.memory_mb as f64 * self.memory_factor + self.memory_extra) as u64,
        }
    }

    fn check(&self) -> Result<()> {
        let positive = [self.time_factor, self.memory_factor, self.compile_time_limit];
        if !positive.iter().all(|n| (0.001..=1000.0).contains(n))
            || ![self.time_extra, self.memory_extra].iter().all(|n| (0.0..=1e5).contains(n))
        {
            bail!(
                "factors and `compile-time-limit` must be above 0 and at most 1000, and extras from 0 to 100000"
            );
        } else if self.extensions.is_empty() {
            bail!("`extensions` is missing; write, for example, extensions = [\"go\"]");
        }
        for command in
            self.compile.all().iter().chain([&self.run]).chain(&self.version).chain(&self.locate)
        {
            if !shell_words::split(command).is_ok_and(|words| !words.is_empty()) {
                bail!("`{command}` is empty or has an unclosed quote");
            }
            let named = command.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
            if let Some(unknown) = named
                .filter(|name| name.chars().all(|c| c.is_ascii_lowercase() || c == '_'))
                .find(|name| !name.is_empty() && !PLACEHOLDERS.contains(name))
            {
                let help = did_you_mean(unknown, PLACEHOLDERS)
                    .unwrap_or_else(|| format!("there are {}", PLACEHOLDERS.join(", ")));
                bail!("there is no placeholder {{{unknown}}}; {help}");
            }
        }
        Ok(())
    }
}

/// A problem's own languages come first, so they can take over an extension.
pub struct Languages(Vec<Language>);

impl Languages {
    /// The built-in table, with each of `overrides` laid over the entry of its name, key by key.
    pub fn new(overrides: &BTreeMap<String, toml::Table>) -> Result<Self> {
        let mut built_in: BTreeMap<String, toml::Table> =
            toml::from_str(include_str!("languages.toml"))?;
        let mut entries = Vec::new();
        for (id, keys) in overrides {
            let mut entry = built_in.remove(id).unwrap_or_default();
            // What finds the usual compiler says nothing about another one.
            if keys.contains_key("compile") || keys.contains_key("run") {
                entry.remove("version");
            }
            entry.extend(keys.clone());
            entries.push((id.clone(), entry));
        }
        let language = |(id, mut entry): (String, toml::Table)| {
            entry.entry("name").or_insert(id.clone().into());
            let checked = entry
                .try_into::<Language>()
                .map_err(anyhow::Error::from)
                .and_then(|language| language.check().map(|()| language));
            checked.map_err(|error| {
                anyhow::anyhow!("in [languages.{id}]: {}", error.to_string().trim())
            })
        };
        entries.into_iter().chain(built_in).map(language).collect::<Result<_>>().map(Self)
    }

    pub fn of(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let having = |wanted: &str| {
            self.0.iter().find(|language| {
                language.extensions.iter().any(|known| known.trim_start_matches('.') == wanted)
            })
        };
        having(extension).or_else(|| having(&extension.to_lowercase()))
    }

    pub fn extensions(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|language| format!(".{}", language.extensions[0].trim_start_matches('.')))
            .collect()
    }
}
