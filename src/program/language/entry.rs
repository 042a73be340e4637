//! One entry of the table of languages: its commands, and the limits that it gets.

use std::time::Duration;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::adaptation::Adaptation;
use super::rules::Extras;
use crate::process::{Host, Platform};
use crate::text::did_you_mean;

pub const LANGUAGE_KEYS: [&str; 15] = [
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
    "probe",
    "sanitize",
    "install",
];

const PLACEHOLDERS: [&str; 11] = [
    "source",
    "source_dir",
    "binary",
    "build_dir",
    "class",
    "memory_mb",
    "stack_mb",
    "stack_kib",
    "heap_max_mb",
    "heap_start_mb",
    "heap_young_mb",
];

/// Kattis and DMOJ allow this much.
pub const USUAL_COMPILE_SECONDS: f64 = 60.0;

#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Language {
    /// Its name in the table.
    #[serde(skip)]
    pub id: String,
    /// Whether the problem says how to build or run it.
    #[serde(skip)]
    pub(in crate::program) has_own_commands: bool,
    pub name: String,
    pub extensions: Vec<String>,
    pub version: Option<String>,
    pub locate: Option<String>,
    /// Tried in turn until one succeeds.
    pub(super) compile: Texts,
    pub run: String,
    #[serde(flatten)]
    pub extras: Extras,
    pub compile_time_limit: f64,
    /// What the runtime prints when it is refused memory.
    pub out_of_memory: Texts,
    /// The simplest program, which tells a broken compiler from a broken source.
    pub probe: Option<String>,
    /// Flags that add run-time checks to `compile`, tried in turn.
    pub(super) sanitize: Texts,
    pub install: Option<String>,
    pub adaptation: Adaptation,
}

/// One command to try.
pub struct Attempt {
    pub command: String,
    /// Whether it is the command before it without `-static`, for a machine that lacks static
    /// libraries.
    pub is_dynamic_retry: bool,
}

/// One text, or a list of them.
#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
pub enum Texts {
    One(String),
    Several(Vec<String>),
}

impl Texts {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

impl Default for Language {
    fn default() -> Self {
        Self {
            id: String::new(),
            has_own_commands: false,
            name: String::new(),
            extensions: Vec::new(),
            version: None,
            locate: None,
            compile: Texts::Several(Vec::new()),
            run: "{binary}".to_owned(),
            extras: Extras::default(),
            compile_time_limit: USUAL_COMPILE_SECONDS,
            out_of_memory: Texts::Several(Vec::new()),
            probe: None,
            sanitize: Texts::Several(Vec::new()),
            install: None,
            adaptation: Adaptation::default(),
        }
    }
}

impl Language {
    /// Its name in the table, such as `cpp`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// How the problem itself says to build and run it, if it does.
    pub fn own_commands(&self) -> Option<(&[String], &str)> {
        self.has_own_commands.then(|| (self.compile.all(), self.run.as_str()))
    }

    /// The problem's time limit that gives this language so long.
    pub fn base_time(&self, extended: Duration) -> Duration {
        self.extras.base_time(extended)
    }

    pub fn attempts(&self) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        for command in self.compile.all() {
            let command = command.replace(" -static ", &format!(" {} ", Host::STATIC_LINKING));
            attempts.push(Attempt { command: command.clone(), is_dynamic_retry: false });
            if command.contains(" -static ") {
                let command = command.replace(" -static ", " ");
                attempts.push(Attempt { command, is_dynamic_retry: true });
            }
        }
        attempts
    }

    /// Every command that could build a source, in the order to try them.
    pub fn compile_commands(&self) -> Vec<String> {
        self.attempts().into_iter().map(|attempt| attempt.command).collect()
    }

    /// Whether it reads and computes many times more slowly than a compiled language.
    pub fn is_interpreted(&self) -> bool {
        self.id == "python"
    }

    pub fn can_sanitize(&self) -> bool {
        !self.sanitize.all().is_empty()
    }

    /// The same language with run-time checks, if it has any to add.
    pub fn sanitized(&self) -> Option<Self> {
        let mut commands = Vec::new();
        for flags in self.sanitize.all() {
            // AddressSanitizer cannot be linked statically.
            let checked = |command: &String| format!("{command} {flags}").replace(" -static ", " ");
            commands.extend(self.compile.all().iter().map(checked));
        }
        (!commands.is_empty()).then(|| Self { compile: Texts::Several(commands), ..self.clone() })
    }

    /// The same language without static linking.
    pub fn dynamic(&self) -> Self {
        self.with_compile(
            self.compile.all().iter().map(|it| it.replace(" -static ", " ")).collect(),
        )
    }

    /// The same language with a call at every branch, which `steps.h` counts.
    pub fn counting(&self) -> Option<Self> {
        let counted = |command| {
            format!("{command} -fsanitize-coverage=trace-pc -include {{build_dir}}/.steps.h")
        };
        let compile = Texts::Several(self.compile.all().iter().map(counted).collect());
        (["c", "cpp"].contains(&self.id.as_str()) && !self.has_own_commands).then(|| Self {
            compile,
            probe: None,
            ..self.clone()
        })
    }

    /// The same language with this one command to compile by.
    pub fn compiled_by(&self, command: String) -> Self {
        Self { compile: Texts::One(command), probe: None, has_own_commands: true, ..self.clone() }
    }

    /// Whether `compile` makes a program, and does not only check the syntax.
    pub fn takes_flags(&self) -> bool {
        !self.compile.all().is_empty() && !self.run.contains("{source}")
    }

    /// The same language with more words for its compiler, which outweigh the table's.
    pub fn with_flags(&self, flags: &[String]) -> Self {
        if flags.is_empty() {
            return self.clone();
        }
        let flags = shell_words::join(flags);
        let flagged = |command: &String| match command.split_once(" {source}") {
            // Libraries follow the source, while other compilers take no flag after it.
            Some((before, "")) => format!("{before} {flags} {{source}}"),
            _ => format!("{command} {flags}"),
        };
        let commands = self.compile.all().iter().map(flagged).collect();
        Self { name: format!("{} with {flags}", self.name), ..self.with_compile(commands) }
    }

    pub fn with_compile(&self, commands: Vec<String>) -> Self {
        Self { compile: Texts::Several(commands), ..self.clone() }
    }

    pub fn with_usual_compile_time(&self) -> Self {
        Self { compile_time_limit: USUAL_COMPILE_SECONDS, ..self.clone() }
    }

    pub(super) fn check(&self) -> Result<()> {
        if !self.extras.are_sane() || !(0.001..=1000.0).contains(&self.compile_time_limit) {
            bail!(
                "factors and `compile-time-limit` must be above 0 and at most 1000, and extras from 0 to 100000"
            );
        } else if self.extensions.is_empty() {
            bail!("`extensions` is missing; write, for example, extensions = [\"rb\"]");
        }
        for command in self
            .compile
            .all()
            .iter()
            .chain([&self.run])
            .chain(&self.version)
            .chain(&self.locate)
            .chain(self.sanitize.all())
        {
            if Host::split_words(command).is_none_or(|words| words.is_empty()) {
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
