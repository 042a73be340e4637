//! Builds a source, or finds it built.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use regex::bytes::regex;
use sha2::{Digest, Sha256};

use super::built::Program;
use super::cache::{Build, Cache};
use super::command::{self, Placeholders, split_command};
use super::confinements::{self, Origin};
use super::language::{Attempt, Language, Languages};
use super::layout::Layout;
use super::privacy::{Privacy, ProblemFiles};
use super::record::Record;
use super::source::Source;
use super::submission::Submission;
use super::syntax::Syntax;
use super::toolchain::{COMPILER_MEMORY_MB, Toolchain, build_hint, explained};
use super::{clang, reads, warm};
use crate::parallel::lock;
use crate::process::files::folder_of;
use crate::process::{Ending, Excess, MachineFault, Pool, search_path, Cause, Crash};
use crate::text::hex;

/// Variables that change what a compiler reads, or which one runs.
const COMPILER_VARIABLES: [&str; 10] = [
    "CLASSPATH",
    "COMPILER_PATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "C_INCLUDE_PATH",
    "GCC_EXEC_PREFIX",
    "GOPATH",
    "GOROOT",
    "JAVA_HOME",
    "LIBRARY_PATH",
];

/// Files of ours that the table's commands name, as `{build_dir}/NAME`.
const SUPPORT_FILES: [(&str, &str); 5] = [
    // It stands beside the precompiled header, for a source that cannot use that or includes it twice.
    ("bits/stdc++.h", "#include_next <bits/stdc++.h>\n"),
    (".checks.h", include_str!("checks.h")),
    (".steps.h", include_str!("steps.h")),
    (".portable/bits/stdc++.h", include_str!("portable.h")),
    (".dotnet.sh", include_str!("dotnet.sh")),
];

/// The compiler's message.
#[derive(Debug, Clone)]
pub struct CompileError(pub String);

/// What to build beside the ordinary program.
#[derive(Debug, Clone, Copy, Default)]
pub struct BuildOptions {
    /// A server for warm runs, in the languages that have one.
    pub warm: bool,
    /// A build with run-time checks, in the languages that do not always have them.
    pub sanitize: bool,
}

pub struct Compiler<'a> {
    languages: &'a Languages,
    toolchain: Toolchain<'a>,
    cache: OnceLock<Cache>,
    precompiling: Mutex<()>,
}

impl<'a> Compiler<'a> {
    pub fn new(languages: &'a Languages, pool: &'a Pool, files: &ProblemFiles) -> Self {
        Self {
            languages,
            toolchain: Toolchain::new(pool, Privacy::new(files)),
            cache: OnceLock::new(),
            precompiling: Mutex::default(),
        }
    }

    /// The outer error is a failure of the set-up: a `MissingTool` or a [`MachineFault`].
    pub fn build(
        &self,
        submission: &Submission,
        options: BuildOptions,
    ) -> Result<Result<Program, CompileError>> {
        let source = match submission {
            Submission::Source(source) => source,
            Submission::Command { label, words } => {
                let origin = Origin::Command { label };
                let confinements = confinements::of_program(self.privacy(), origin, words, &[]);
                let mut program = Program::command_line(label, words, self.languages, confinements);
                program.notes.extend(options.sanitize.then(|| {
                    format!("{label} is not built here, so no run-time checks were added; name its source file")
                }));
                return Ok(Ok(program));
            }
        };
        let language = self
            .languages
            .of_source(source)
            .with_context(|| format!("{} is in no known language", source.label))?;
        let mut program = match self.program(source, language)? {
            Ok(program) => program,
            Err(error) => return Ok(Err(error)),
        };
        if options.sanitize {
            self.add_checks(&mut program, source, language)?;
        }
        if options.warm {
            self.add_server(&mut program, source);
        }
        Ok(Ok(program))
    }

    /// The same program built to count its steps, where the compiler can do that.
    pub fn build_counting(&self, submission: &Submission) -> Result<Option<Program>> {
        let Submission::Source(source) = submission else { return Ok(None) };
        let language = self.languages.of_source(source).and_then(Language::counting);
        Ok(language
            .map(|language| self.program(source, &language))
            .transpose()?
            .and_then(Result::ok))
    }

    fn add_checks(
        &self,
        program: &mut Program,
        source: &Source,
        language: &Language,
    ) -> Result<()> {
        let (label, name) = (&source.label, &language.name);
        let Some(language) = language.sanitized() else {
            program
                .notes
                .push(format!("{name} has no run-time checks to add, so {label} runs as usual"));
            return Ok(());
        };
        // Once Clang has had to build it, there is no need to watch GCC fail again.
        let with_clang = clang::in_place_of_gcc(&language);
        let is_built = |language: &&Language| self.is_built(source, language);
        let built = self.program(source, with_clang.as_ref().filter(is_built).unwrap_or(&language));
        let built = match (built, with_clang) {
            (Err(error), Some(with_clang)) if error.is::<clang::NoSanitizerLibrary>() => {
                self.program(source, &with_clang)
            }
            (built, _) => built,
        };
        match built? {
            Ok(checked) => program.sanitized = Some(Box::new(checked)),
            Err(CompileError(message)) => {
                let said: Vec<&str> = message.lines().take(20).collect();
                bail!("{label} compiles, but not with run-time checks:\n{}", said.join("\n"))
            }
        }
        Ok(())
    }

    /// A server only saves time, so a program for which none can be had goes without.
    fn add_server(&self, program: &mut Program, source: &Source) {
        match source.syntax() {
            Some(Syntax::Python) => program.server = warm::for_python(&program.words, source),
            Some(Syntax::Java | Syntax::Kotlin) => {
                let server = warm::jvm_server();
                let java = self.languages.of(&server.path);
                if let Some(Ok(Ok(build))) = java.map(|java| self.find_or_make(&server, java)) {
                    program.server = warm::for_jvm(&program.words, &build.folder);
                    program.confinements.let_read(&build.folder);
                    program.builds.push(Arc::new(build));
                }
            }
            _ => {}
        }
    }

    fn program(
        &self,
        source: &Source,
        language: &Language,
    ) -> Result<Result<Program, CompileError>> {
        let (source, withheld) = self.privacy().censor(source);
        let source = &*source;
        let build = match self.find_or_make(source, language)? {
            Ok(build) => build,
            Err(CompileError(message)) => {
                let is_missed = |file: &&PathBuf| {
                    message.contains(&*file.file_name().unwrap_or_default().to_string_lossy())
                };
                return Ok(Err(match withheld.iter().find(is_missed) {
                    Some(file) => refusal(source, &source.label_of(file)),
                    None => CompileError(message),
                }));
            }
        };
        let layout = Layout::of(source);
        let mut placeholders =
            Placeholders::for_build(source, source.home(), &layout.folder_in(&build.folder));
        if source.runs_in_place() {
            placeholders.set("source", &source.path);
        }
        let words = placeholders.command(&self.words(&language.run, language, source)?);
        let origin = Origin::Source(source);
        Ok(Ok(Program {
            confinements: confinements::of_program(
                self.privacy(),
                origin,
                &words,
                &[&build.folder],
            ),
            own_files: layout.top_of_folder(&build.folder),
            label: source.label.clone(),
            language: Some(language.clone()),
            notes: source.notes.clone(),
            opens_file: source.named_input_file(),
            source: source.text.clone(),
            words,
            out_of_memory: language.out_of_memory.all().to_vec(),
            labels: layout.labels(&[&build.folder, &build.workspace()]),
            home: source.home().to_owned(),
            builds: vec![Arc::new(build)],
            server: None,
            sanitized: None,
        }))
    }

    fn privacy(&self) -> &Privacy {
        &self.toolchain.privacy
    }

    fn is_built(&self, source: &Source, language: &Language) -> bool {
        let (Ok(cache), Ok(key)) = (self.cache(), self.key(source, language)) else { return false };
        cache.find(&key, source.home()).is_some()
    }

    fn cache(&self) -> Result<&Cache> {
        Ok(match self.cache.get() {
            Some(cache) => cache,
            None => Cache::open().map(|cache| self.cache.get_or_init(|| cache))?,
        })
    }

    fn find_or_make(
        &self,
        source: &Source,
        language: &Language,
    ) -> Result<Result<Build, CompileError>> {
        // A missing runtime is reported before any time goes into compiling.
        self.words(&language.run, language, source)?;
        let (cache, key) = (self.cache()?, self.key(source, language)?);
        if let Some(build) = cache.find(&key, source.home()) {
            return Ok(Ok(build));
        }
        let workspace = cache.workspace().context("cannot make a folder in the build cache")?;
        let (workspace, began) = (workspace.path(), SystemTime::now());
        let command = match self.compile(source, language, workspace)? {
            Ok(command) => command,
            Err(error) => return self.ensure_compiler_works(source, language).map(|()| Err(error)),
        };
        // Another run may have built the same meanwhile.
        if let Some(build) = cache.find(&key, source.home()) {
            return Ok(Ok(build));
        }
        let folder = Layout::of(source).folder_in(workspace);
        let reads = reads::of_build(source, &command, workspace, &folder);
        let included = reads.as_ref().map_or(&[][..], |reads| &reads.included);
        if let Some(file) =
            confinements::forbidden_include(self.privacy(), source, &command, included)
        {
            return Ok(Err(refusal(source, &file.display().to_string())));
        }
        if let Some(record) =
            reads.and_then(|reads| Record::of(workspace, source.home(), reads, began))
        {
            record.save_in(workspace);
        }
        cache.store(&key, workspace).context("cannot store the build").map(Ok)
    }

    /// The hash of all that is known before compiling. What the compiler then reads is in the
    /// build's record.
    fn key(&self, source: &Source, language: &Language) -> Result<String> {
        let mut hash = Sha256::new();
        let mut add = |part: &[u8]| {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        };
        // A build that was allowed more may hold an answer.
        let privacy = self.privacy();
        add(format!("confined {:?}", (privacy.is_tool(&source.label), &privacy.shared)).as_bytes());
        for (path, text) in Layout::of(source).files() {
            add(path.as_os_str().as_encoded_bytes());
            add(text);
        }
        add(format!("{:?}", source.other_units()).as_bytes());
        support_files(language).for_each(|(_, text)| add(text.as_bytes()));
        for attempt in language.attempts() {
            for word in self.words(&attempt.command, language, source)? {
                add(word.as_encoded_bytes());
                // The record covers the folder itself, but not a path that merely starts there.
                if word != "{source_dir}" && word.to_string_lossy().contains("{source_dir}") {
                    add(source.home().as_os_str().as_encoded_bytes());
                }
            }
        }
        for variable in COMPILER_VARIABLES {
            add(format!("{:?}", search_path(variable)).as_bytes());
        }
        if let Some(version) = &language.version {
            add(self.toolchain.ask(version, language)?.as_bytes());
        }
        Ok(hex(&hash.finalize()[..16]))
    }

    /// Tries the language's commands in turn, and gives the one that succeeded.
    fn compile(
        &self,
        source: &Source,
        language: &Language,
        workspace: &Path,
    ) -> Result<Result<Vec<OsString>, CompileError>> {
        let layout = Layout::of(source);
        let (folder, labels) = (layout.folder_in(workspace), layout.labels(&[workspace]));
        let write = |(name, text)| {
            let path = folder.join(name);
            std::fs::create_dir_all(folder_of(&path)).and_then(|()| std::fs::write(path, text))
        };
        (layout.write_to(workspace).and_then(|()| support_files(language).try_for_each(write)))
            .with_context(|| format!("cannot write to the build cache, {}", workspace.display()))?;
        let placeholders = Placeholders::for_build(source, source.home(), &folder);
        let mut messages: Vec<String> = Vec::new();
        for attempt in language.attempts() {
            if !may_help(&attempt, messages.last(), &layout) {
                continue;
            }
            let command = placeholders.command(&self.words(&attempt.command, language, source)?);
            let seconds = language.compile_time_limit;
            let header = self.precompiled_header(source, language, &attempt.command);
            let with_header =
                header.iter().flat_map(|build| ["-I".into(), build.folder.clone().into()]);
            let whole: Vec<OsString> = command.iter().cloned().chain(with_header).collect();
            let mut variables = reads::asking_variables(&folder);
            let go_cache = Path::new(&command[0])
                .ends_with("go")
                .then(|| self.cache()?.folder_for_go().context("cannot write to the build cache"))
                .transpose()?;
            variables.extend(go_cache.iter().map(|folder| ("GOCACHE".into(), folder.into())));
            let writable: Vec<&Path> = go_cache.as_deref().into_iter().chain([workspace]).collect();
            let mut confinement =
                confinements::of_build(self.privacy(), source, &command, &writable);
            confinement.readable.extend(header.iter().map(|build| build.folder.clone()));
            let run = self.toolchain.compile(&whole, &variables, &folder, seconds, confinement)?;
            let message = labels.apply_from(&folder, &String::from_utf8_lossy(&run.stdout));
            let stopped = match run.ending {
                Ending::Exited(0) => return Ok(Ok(command)),
                Ending::Stopped(Excess::Output) => "printed too much".to_owned(),
                Ending::Stopped(Excess::Memory) => {
                    format!("used more than {COMPILER_MEMORY_MB} MB")
                }
                Ending::Stopped(Excess::Processes) => "started too many processes".to_owned(),
                Ending::Stopped(_) => format!("did not finish within {seconds} s"),
                ending if was_killed(ending, &message) => {
                    let cause = format!("the compiler of {} was killed from outside", source.label);
                    return Err(MachineFault { cause }.into());
                }
                _ if clang::lacks_sanitizer_library(&attempt.command, &message) => {
                    return Err(clang::NoSanitizerLibrary(language.name.clone()).into());
                }
                _ if message.contains("'bits/stdc++.h' file not found") => {
                    let cause = format!(
                        "{} includes bits/stdc++.h, which only GCC has, and the compiler here is Clang; install GCC, on a Mac with `brew install gcc`",
                        source.label
                    );
                    return Err(MachineFault { cause }.into());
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
        // The command that suits the source best has the least to complain about, unless this
        // compiler is too old to know the command's flags.
        let faults = |message: &String| {
            let is_too_old = ["unrecognized command", "invalid value '", "`--edition`"]
                .iter()
                .any(|complaint| message.contains(complaint));
            (is_too_old, message.matches("error").count())
        };
        let best = messages.into_iter().min_by_key(faults);
        Ok(best.map_or(Ok(Vec::new()), |message| Err(CompileError(explained(message)))))
    }

    /// Reading `bits/stdc++.h` is most of a build. It only saves time, so any failure is passed over.
    fn precompiled_header(
        &self,
        source: &Source,
        language: &Language,
        command: &str,
    ) -> Option<Build> {
        // A pragma or a macro before it would change what the header means.
        let comes_first =
            regex!(r"\A(?:\s|//[^\n]*\n|/\*(?s-u:.*?)\*/)*#\s*include\s*<bits/stdc\+\+\.h>")
                .is_match(&source.text);
        let language = language
            .precompiling(command)
            .filter(|_| comes_first && self.cache().is_ok_and(Cache::lasts))?;
        let header = Source::new(
            "bits/stdc++.h".to_owned(),
            "/precompiled/all.h".into(),
            b"#include <bits/stdc++.h>\n",
        );
        let _one_at_a_time = lock(&self.precompiling);
        self.find_or_make(&header, &language).ok()?.ok()
    }

    /// A source is blamed only if the compiler takes the simplest program there is.
    fn ensure_compiler_works(&self, source: &Source, language: &Language) -> Result<()> {
        let Some(probe) = &language.probe else { return Ok(()) };
        let workspace = self.cache()?.workspace()?;
        let extension = source.path.extension().unwrap_or_default();
        let name = Path::new("simplest").with_extension(extension);
        let label = name.display().to_string();
        let simplest = Source::new(label, workspace.path().join(name), probe.as_bytes());
        let patient = language.with_usual_compile_time();
        let Err(CompileError(message)) = self.compile(&simplest, &patient, workspace.path())?
        else {
            return Ok(());
        };
        let said: Vec<&str> = message.trim().lines().take(10).collect();
        let cause = format!(
            "the {} compiler on this machine fails on even the simplest program:\n{}",
            language.name,
            said.join("\n")
        );
        Err(MachineFault { cause }.into())
    }

    /// A command of the table, with its tool found and its relative paths made absolute, and its
    /// placeholders still in it.
    fn words(&self, template: &str, language: &Language, source: &Source) -> Result<Vec<OsString>> {
        let words = split_command(template)?;
        let typed_in = std::env::current_dir().ok();
        let bases = [self.languages.root(), typed_in.as_deref(), Some(source.home())];
        let bases: Vec<&Path> = bases.into_iter().flatten().collect();
        let mut command = command::with_paths_anchored(&words, &bases);
        if !words[0].contains('{') {
            command[0] = self.toolchain.locate(&command[0].to_string_lossy(), language)?.into();
        }
        Ok(command)
    }
}

fn refusal(source: &Source, file: &str) -> CompileError {
    CompileError(format!("{} may not include {file}; {}", source.label, build_hint()))
}

fn support_files(language: &Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    let commands = language.compile_commands().join(" ");
    SUPPORT_FILES
        .into_iter()
        .filter(move |(name, _)| commands.contains(name.trim_end_matches("/bits/stdc++.h")))
}

/// Whether an attempt could succeed, given what the one before it printed.
fn may_help(attempt: &Attempt, failure: Option<&String>, layout: &Layout) -> bool {
    let Some(failure) = failure else { return true };
    if attempt.is_dynamic_retry {
        ["ld returned", "linker command failed", "-static"]
            .iter()
            .any(|sign| failure.contains(sign))
    } else {
        !attempt.command.contains("{build_dir}/.beside") || layout.has_java_neighbours()
    }
}

/// By the kernel, for want of memory, or by a person.
fn was_killed(ending: Ending, message: &str) -> bool {
    matches!(ending, Ending::Crashed(Crash { cause: Cause::Killed, .. }))
        || ["Killed", "Terminated"]
            .iter()
            .any(|how| message.contains(&format!("fatal error: {how} signal terminated program")))
}
