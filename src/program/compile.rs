//! Builds a source file, or finds it built.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::cache::Cache;
use super::{
    CompileError, Language, Languages, MissingTool, Placeholders, Program, Source, Submission,
    find_tool, split_command,
};
use crate::parallel::lock;
use crate::process::{Confinement, Ending, Excess, Job, Limits, Pool, Run, files};
use crate::text::hex;

const COMPILER_MEMORY_MB: u64 = 2048;
const COMPILER_OUTPUT_BYTES: u64 = 4 << 20;

pub struct Compiler<'a> {
    languages: &'a Languages,
    pool: &'a Pool,
    cache: OnceLock<Cache>,
    /// What each `version` and `locate` command printed.
    answers: Mutex<BTreeMap<String, String>>,
}

impl<'a> Compiler<'a> {
    pub fn new(languages: &'a Languages, pool: &'a Pool) -> Self {
        Self { languages, pool, cache: OnceLock::new(), answers: Mutex::default() }
    }

    /// The outer error is a failure of the set-up, such as a [`MissingTool`].
    pub fn build(&self, submission: &Submission) -> Result<Result<Program, CompileError>> {
        let source = match submission {
            Submission::Source(source) => source,
            Submission::Command { label, words } => {
                return Ok(Ok(Program {
                    label: label.clone(),
                    language: None,
                    words: words.clone(),
                    copy: None,
                    opens_file: None,
                }));
            }
        };
        let language = self
            .languages
            .of(&source.path)
            .with_context(|| format!("{} is in no known language", source.label))?;
        let cache = match self.cache.get() {
            Some(cache) => cache,
            None => Cache::open().map(|cache| self.cache.get_or_init(|| cache))?,
        };
        let entry = cache.entry(&self.key(source, language)?);
        let words = self.command(&language.run, language, source, &entry)?;
        if !entry.is_dir() {
            let workspace = cache.workspace()?;
            if let Err(error) = self.compile(source, language, workspace.path())? {
                return Ok(Err(error));
            }
            Cache::store(workspace.path(), &entry).context("cannot store the build")?;
        }
        Ok(Ok(Program {
            label: source.label.clone(),
            language: Some(language.clone()),
            words,
            copy: Some(entry.join(source.entry().0)),
            opens_file: source.named_input_file(),
        }))
    }

    /// The hash of everything that the build depends on.
    fn key(&self, source: &Source, language: &Language) -> Result<String> {
        let mut hash = Sha256::new();
        let mut add =
            |part: &[u8]| hash.update([&(part.len() as u64).to_le_bytes(), part].concat());
        add(source.entry().0.as_bytes());
        add(&source.text);
        for (path, header) in source.local_headers() {
            add(path.as_os_str().as_encoded_bytes());
            add(&header);
        }
        for command in language.compile.all() {
            add(command.as_bytes());
            // The compiler's own file stands for its version where the table does not say how to ask.
            let tool = self.tool(&split_command(command)?[0], language)?;
            let stamp = tool.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            add(format!("{tool:?} {stamp:?}").as_bytes());
        }
        if let Some(version) = &language.version {
            add(self.ask(version, language)?.as_bytes());
        }
        Ok(hex(&hash.finalize()[..16]))
    }

    fn compile(
        &self,
        source: &Source,
        language: &Language,
        folder: &Path,
    ) -> Result<Result<(), CompileError>> {
        let file = folder.join(source.entry().0);
        std::fs::write(&file, &source.text).context("cannot write to the build folder")?;
        let mut messages = Vec::new();
        for command in language.compile.all() {
            let run = self.run(&self.command(command, language, source, folder)?, language)?;
            let message = String::from_utf8_lossy(&run.stdout)
                .replace(&*file.to_string_lossy(), &source.label);
            let stopped = match run.ending {
                Ending::Exited(0) => return Ok(Ok(())),
                Ending::Stopped(Excess::Output) => "printed too much".to_owned(),
                Ending::Stopped(Excess::Memory) => {
                    format!("used more than {COMPILER_MEMORY_MB} MB")
                }
                Ending::Stopped(_) => {
                    format!("did not finish within {} s", language.compile_time_limit)
                }
                _ => {
                    messages.push(message);
                    continue;
                }
            };
            return Ok(Err(CompileError(format!(
                "the compiler {stopped} and was stopped\n{message}"
            ))));
        }
        // The command that suits the source best has the least to complain about.
        let errors = |message: &String| message.matches("error").count();
        Ok(messages
            .into_iter()
            .min_by_key(errors)
            .map_or(Ok(()), |message| Err(CompileError(message))))
    }

    fn run(&self, command: &[OsString], language: &Language) -> Result<Run<'static>> {
        let cpu = Duration::from_secs_f64(language.compile_time_limit);
        let limits = Limits {
            merges_stderr: true,
            wall: cpu + cpu / 2,
            ..Limits::new(cpu, COMPILER_MEMORY_MB, COMPILER_OUTPUT_BYTES)
        };
        self.pool.run(&Job { command, stdin: &[], expected: &[], limits }, Confinement::None)
    }

    /// A command of the language's table, for a build in `folder`.
    fn command(
        &self,
        template: &str,
        language: &Language,
        source: &Source,
        folder: &Path,
    ) -> Result<Vec<OsString>> {
        let placeholders = Placeholders::for_build(source, files::folder_of(&source.path), folder);
        let words = split_command(template)?;
        let mut command: Vec<OsString> =
            words.iter().map(|word| placeholders.fill(word.as_ref())).collect();
        if !words[0].contains('{') {
            command[0] = self.tool(&words[0], language)?.into();
        }
        Ok(command)
    }

    /// The real file behind a tool's name.
    fn tool(&self, name: &str, language: &Language) -> Result<PathBuf> {
        let found = on_path(name, language)?;
        let Some(locate) =
            language.locate.as_ref().filter(|locate| locate.split(' ').next() == Some(name))
        else {
            return Ok(found);
        };
        let located = PathBuf::from(self.ask(locate, language)?.trim_end());
        Ok(if located.is_absolute() && files::is_executable(&located) { located } else { found })
    }

    /// What a command prints, asked once.
    fn ask(&self, question: &str, language: &Language) -> Result<String> {
        if let Some(answer) = lock(&self.answers).get(question) {
            return Ok(answer.clone());
        }
        let words = split_command(question)?;
        let tool = match &language.locate {
            Some(locate) if locate == question => on_path(&words[0], language)?,
            _ => self.tool(&words[0], language)?,
        };
        let command: Vec<OsString> =
            [tool.into()].into_iter().chain(words[1..].iter().map(OsString::from)).collect();
        let run = self.run(&command, language)?;
        let answer = String::from_utf8_lossy(&run.stdout).into_owned();
        // A launcher without a toolchain behind it would otherwise make every source a CE.
        anyhow::ensure!(
            !matches!(run.ending, Ending::Exited(1..)),
            "`{question}` failed, so {} cannot be built: {}",
            language.name,
            answer.trim()
        );
        lock(&self.answers).insert(question.to_owned(), answer.clone());
        Ok(answer)
    }
}

fn on_path(tool: &str, language: &Language) -> Result<PathBuf, MissingTool> {
    find_tool(tool).ok_or_else(|| MissingTool {
        language: language.name.clone(),
        tool: tool.to_owned(),
        advice: language.install.clone().unwrap_or_else(|| "install it".to_owned()),
    })
}
