//! The table of languages, and the limits that each gets.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use regex::bytes::regex;
use serde::Deserialize;

use crate::process::{Host, Platform};
use super::command::find_tool;
use super::rules::{Extras, Python, Toolchains};
use super::source::Source;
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
pub(super) const USUAL_COMPILE_SECONDS: f64 = 60.0;

/// Problems defined these for themselves before the table had them. Such a definition is whole, and
/// takes nothing from ours.
const LATER_ADDITIONS: [&str; 5] = ["csharp", "dotnet", "go", "kotlin", "pypy"];

#[derive(Debug, Clone, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Language {
    /// Its name in the table.
    #[serde(skip)]
    pub(super) id: String,
    /// Whether the problem says how to build or run it.
    #[serde(skip)]
    has_own_commands: bool,
    pub name: String,
    pub(super) extensions: Vec<String>,
    pub(super) version: Option<String>,
    pub(super) locate: Option<String>,
    /// Tried in turn until one succeeds.
    compile: Texts,
    pub run: String,
    #[serde(flatten)]
    pub extras: Extras,
    pub(super) compile_time_limit: f64,
    /// What the runtime prints when it is refused memory.
    pub(super) out_of_memory: Texts,
    /// The simplest program, which tells a broken compiler from a broken source.
    pub(super) probe: Option<String>,
    /// Flags that add run-time checks to `compile`, tried in turn.
    sanitize: Texts,
    pub(super) install: Option<String>,
}

/// One command to try.
pub(super) struct Attempt {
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

    pub(super) fn attempts(&self) -> Vec<Attempt> {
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

    /// Whether its runs take many times as long over each value as a compiled program's.
    pub fn is_interpreted(&self) -> bool {
        self.id == "python"
    }

    pub fn can_sanitize(&self) -> bool {
        !self.sanitize.all().is_empty()
    }

    /// The same language with run-time checks, if it has any to add.
    pub(super) fn sanitized(&self) -> Option<Self> {
        let mut commands = Vec::new();
        for flags in self.sanitize.all() {
            // AddressSanitizer cannot be linked statically.
            let checked = |command: &String| format!("{command} {flags}").replace(" -static ", " ");
            commands.extend(self.compile.all().iter().map(checked));
        }
        (!commands.is_empty()).then(|| Self { compile: Texts::Several(commands), ..self.clone() })
    }

    /// The same language with a call at every branch, which `steps.h` counts.
    pub(super) fn counting(&self) -> Option<Self> {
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

    /// What precompiles a header for `command`, if that is the first and plain one for C++. Each
    /// standard would need 100 MB of its own.
    pub(super) fn precompiling(&self, command: &str) -> Option<Self> {
        let is_usual = self.id == "cpp"
            && !self.has_own_commands
            && command.contains("gnu++17")
            && command.ends_with("-pthread");
        let (flags, _) = command.split_once(" -iquote").filter(|_| is_usual)?;
        let command = format!(
            "{} -pthread -x c++-header -o {{build_dir}}/bits/stdc++.h.gch {{source}}",
            flags.replace(" -static", "")
        );
        Some(Self { compile: Texts::One(command), probe: None, ..self.clone() })
    }

    pub(super) fn with_compile(&self, commands: Vec<String>) -> Self {
        Self { compile: Texts::Several(commands), ..self.clone() }
    }

    pub(super) fn with_usual_compile_time(&self) -> Self {
        Self { compile_time_limit: USUAL_COMPILE_SECONDS, ..self.clone() }
    }

    fn check(&self) -> Result<()> {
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

pub struct Languages {
    /// A problem's own come first, so they can take over an extension.
    all: Vec<Language>,
    /// The problem's folder, where relative paths in its commands start.
    root: Option<PathBuf>,
    /// For a program that has scripts of its own.
    scripted: Language,
    /// What the table was made from, so that it can be made again for another judge.
    overrides: BTreeMap<String, toml::Table>,
    header_folders: Vec<PathBuf>,
    python: Python,
}

impl Languages {
    /// The built-in table as a judge has it, with each of `overrides` laid over the entry of its
    /// name, key by key.
    pub fn new(judge: &Toolchains, overrides: &BTreeMap<String, toml::Table>) -> Result<Self> {
        let mut built_in: BTreeMap<String, toml::Table> =
            toml::from_str(&judge.fill_in(include_str!("languages.toml")))?;
        for (id, entry) in &mut built_in {
            entry.extend(toml::Table::try_from(judge.extras_of(id))?);
        }
        let has_commands =
            |keys: &toml::Table| keys.contains_key("compile") || keys.contains_key("run");
        let mut entries = Vec::new();
        for (id, keys) in overrides {
            let mut entry = built_in.remove(id).unwrap_or_default();
            if has_commands(keys) {
                // What tests the usual compiler says nothing about another one.
                entry.remove("version");
                entry.remove("probe");
                if LATER_ADDITIONS.contains(&id.as_str()) && keys.contains_key("extensions") {
                    entry.clear();
                }
            }
            entry.extend(keys.clone());
            entries.push((id.clone(), entry));
        }
        let language = |(id, mut entry): (String, toml::Table)| {
            entry.entry("name").or_insert(id.clone().into());
            let has_own_commands = overrides.get(&id).is_some_and(has_commands);
            let checked =
                entry.try_into::<Language>().map_err(anyhow::Error::from).and_then(|language| {
                    language.check().map(|()| Language {
                        id: id.clone(),
                        has_own_commands,
                        ..language
                    })
                });
            checked.map_err(|error| {
                anyhow::anyhow!("in [languages.{id}]: {}", error.to_string().trim())
            })
        };
        let all = entries.into_iter().chain(built_in).map(language).collect::<Result<_>>()?;
        let build = "sh -c 'chmod -R u+x . && if [ -e build ]; then ./build; fi && chmod u+x run'";
        let scripted = Language {
            name: "A program with a build or run script".to_owned(),
            compile: Texts::One(build.to_owned()),
            // A shell can also start a script that has no `#!` line.
            run: r#"sh -c 'exec "$0" "$@"' {build_dir}/run"#.to_owned(),
            ..Language::default()
        };
        let (overrides, python) = (overrides.clone(), judge.python);
        Ok(Self { all, root: None, scripted, overrides, header_folders: Vec::new(), python })
    }

    /// The same languages as another judge has them.
    pub fn under(&self, judge: &Toolchains) -> Result<Self> {
        let mut languages = Self { root: self.root.clone(), ..Self::new(judge, &self.overrides)? };
        self.header_folders.iter().for_each(|folder| languages.add_headers_in(folder));
        Ok(languages)
    }

    pub fn rooted_at(self, problem: &Path) -> Self {
        Self { root: std::path::absolute(problem.join(".")).ok(), ..self }
    }

    /// Lets C and C++ find headers in a folder, after all others.
    pub fn add_headers_in(&mut self, folder: &Path) {
        let usual = "-idirafter {source_dir}";
        let more = format!("{usual} -idirafter {}", shell_words::quote(&folder.to_string_lossy()));
        for language in &mut self.all {
            let commands = language.compile.all().iter().map(|it| it.replace(usual, &more));
            language.compile = Texts::Several(commands.collect());
        }
        self.header_folders.push(folder.to_owned());
    }

    pub(super) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// As [`Self::of`], but with the better toolchain for this source, where that is installed and
    /// the problem has not chosen its own.
    pub(super) fn of_source(&self, source: &Source) -> Option<&Language> {
        if source.is_scripted {
            return Some(&self.scripted);
        }
        let language = self.of(&source.path)?;
        let asks_for_pypy = || {
            regex!(r"\A#!.*pypy|(?m)^(?:import|from) +(?:pypyjit|__pypy__)\b")
                .is_match(&source.text)
        };
        // A runtime alone has the same command, but no compiler.
        let has_sdk = |dotnet: PathBuf| {
            dotnet.canonicalize().is_ok_and(|real| real.with_file_name("sdk").is_dir())
        };
        let better = match language.id.as_str() {
            _ if language.has_own_commands => None,
            "python" if self.python == Python::Pypy || source.wants_pypy || asks_for_pypy() => {
                find_tool("pypy3").map(|_| "pypy")
            }
            "csharp" if find_tool("dotnet").is_some_and(has_sdk) => Some("dotnet"),
            _ => None,
        };
        self.all.iter().find(|other| Some(other.id.as_str()) == better).or(Some(language))
    }

    /// What any of them prints when it is refused memory.
    pub(super) fn out_of_memory_marks(&self) -> Vec<String> {
        self.all.iter().flat_map(|language| language.out_of_memory.all()).cloned().collect()
    }

    pub fn of(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let having = |wanted: &str| {
            self.all.iter().find(|language| {
                language.extensions.iter().any(|known| known.trim_start_matches('.') == wanted)
            })
        };
        having(extension).or_else(|| having(&extension.to_lowercase()))
    }

    /// The first of each language, for messages.
    pub fn extensions(&self) -> Vec<String> {
        let first =
            |language: &Language| format!(".{}", language.extensions[0].trim_start_matches('.'));
        self.all.iter().map(first).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
