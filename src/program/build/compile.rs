//! Builds a source, or finds it built.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::SystemTime;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::failure::{CompileError, ensure_machine_is_not_at_fault};
use super::head_start::HeadStart;
use super::layout::BuildFolder;
use super::toolchain::Toolchain;
use super::{clang, reads};
use crate::parallel::lock;
use crate::process::files::folder_of;
use crate::process::{Ending, Host, MachineFault, Platform, search_path};
use crate::program::access::confinements;
use crate::program::access::privacy::Privacy;
use crate::program::cache::record::Record;
use crate::program::cache::store::{Build, Cache};
use crate::program::language::adaptation::Step;
use crate::program::language::command::{BINARY, Placeholders};
use crate::program::language::entry::{Attempt, Language};
use crate::program::language::table::Languages;
use crate::program::source::file::Source;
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
const SUPPORT_FILES: [(&str, &str); 7] = [
    // GCC falls back on this if it cannot use the precompiled header that lies beside it.
    ("bits/stdc++.h", "#include_next <bits/stdc++.h>\n"),
    (".checks.h", include_str!("support/checks.h")),
    (".steps.h", include_str!("support/steps.h")),
    (".portable/bits/stdc++.h", include_str!("support/portable.h")),
    (".dotnet.sh", include_str!("support/dotnet.sh")),
    (".start.py", include_str!("support/start.py")),
    (".streams.cjs", include_str!("support/streams.cjs")),
];

/// Finds builds in the cache, and makes those that are not there.
pub(super) struct Builds<'a> {
    pub languages: &'a Languages,
    toolchain: Toolchain<'a>,
    cache: OnceLock<Cache>,
    precompiling: Mutex<()>,
}

impl<'a> Builds<'a> {
    pub fn new(languages: &'a Languages, toolchain: Toolchain<'a>) -> Self {
        Self { languages, toolchain, cache: OnceLock::new(), precompiling: Mutex::default() }
    }

    pub fn privacy(&self) -> &Privacy {
        &self.toolchain.privacy
    }

    pub fn is_built(&self, source: &Source, language: &Language) -> bool {
        let (Ok(cache), Ok(key)) = (self.cache(), self.key(source, language)) else { return false };
        cache.find(&key, source.home()).is_some()
    }

    fn cache(&self) -> Result<&Cache> {
        Ok(match self.cache.get() {
            Some(cache) => cache,
            None => Cache::open().map(|cache| self.cache.get_or_init(|| cache))?,
        })
    }

    pub fn find_or_make(
        &self,
        source: &Source,
        language: &Language,
    ) -> Result<Result<Build, CompileError>> {
        // A missing runtime is reported before any time goes into compiling.
        self.words(Step::Run, &language.run, language, source)?;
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
        let folder = BuildFolder::of(source).folder_in(workspace);
        Host::enlarge_stack(&folder.join([BINARY, Host::EXECUTABLE_SUFFIX].concat()))
            .context("cannot give the build its stack")?;
        let reads = reads::of_build(source, &command, workspace, &folder);
        let included = reads.as_ref().map_or(&[][..], |reads| &reads.included);
        if let Some(file) =
            confinements::forbidden_include(self.privacy(), source, &command, included)
        {
            return Ok(Err(CompileError::forbidden(source, &file.display().to_string())));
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
        // A build that was allowed to read more may have an answer built in, so it is kept apart.
        let privacy = self.privacy();
        add(format!("confined {:?}", (privacy.is_tool(&source.label), &privacy.shared)).as_bytes());
        for (path, text) in BuildFolder::of(source).files() {
            add(path.as_os_str().as_encoded_bytes());
            add(text);
        }
        add(format!("{:?}", source.other_units()).as_bytes());
        support_files(language).for_each(|(_, text)| add(text.as_bytes()));
        for attempt in language.attempts() {
            for word in self.words(Step::Compile, &attempt.command, language, source)? {
                add(word.as_encoded_bytes());
                // The record tracks `{source_dir}` itself, but not a path such as `{source_dir}/lib`.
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
        let layout = BuildFolder::of(source);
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
            let command = placeholders.command(&self.words(
                Step::Compile,
                &attempt.command,
                language,
                source,
            )?);
            let seconds = language.compile_time_limit;
            let (head_start, more) = self.head_start(source, language, &attempt.command).unzip();
            let whole = [command.clone(), more.unwrap_or_default()].concat();
            let mut variables = reads::listing_variables(&folder);
            let go_cache = Path::new(&command[0])
                .ends_with(["go", Host::EXECUTABLE_SUFFIX].concat())
                .then(|| self.cache()?.folder_for_go().context("cannot write to the build cache"))
                .transpose()?;
            variables.extend(go_cache.iter().map(|folder| ("GOCACHE".into(), folder.into())));
            let writable: Vec<&Path> = go_cache.as_deref().into_iter().chain([workspace]).collect();
            let mut confinement =
                confinements::of_build(self.privacy(), source, &command, &writable);
            confinement.readable.extend(head_start.iter().map(|build| build.folder.clone()));
            let run = self.toolchain.compile(&whole, &variables, &folder, seconds, confinement)?;
            let message = labels.apply_from(&folder, &String::from_utf8_lossy(&run.stdout));
            match run.ending {
                Ending::Exited(0) => return Ok(Ok(command)),
                Ending::Stopped(excess) => {
                    return Ok(Err(CompileError::stopped(excess, seconds, &message)));
                }
                _ if clang::lacks_sanitizer_library(&attempt.command, &message) => {
                    return Err(clang::NoSanitizerLibrary(language.name.clone()).into());
                }
                ending => ensure_machine_is_not_at_fault(source, ending, &message)?,
            }
            messages.push(message);
        }
        Ok(CompileError::clearest(messages).map_or(Ok(Vec::new()), Err))
    }

    /// What makes this command quicker, and the words that hand it over. It only saves time, so a
    /// failure is ignored.
    fn head_start(
        &self,
        source: &Source,
        language: &Language,
        command: &str,
    ) -> Option<(Build, Vec<OsString>)> {
        let head_start = HeadStart::for_compiling(source, language, command)
            .filter(|_| self.cache().is_ok_and(Cache::lasts))?;
        let _one_at_a_time = lock(&self.precompiling);
        let build = self.find_or_make(&head_start.source, &head_start.language).ok()?.ok()?;
        let words = (head_start.words)(&build.folder);
        Some((build, words))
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
    pub fn words(
        &self,
        step: Step,
        template: &str,
        language: &Language,
        source: &Source,
    ) -> Result<Vec<OsString>> {
        let mut command = self.languages.words(template, source)?;
        language.adaptation.apply(step, &mut command);
        if !command[0].as_encoded_bytes().contains(&b'{') {
            command[0] = self.toolchain.locate(&command[0].to_string_lossy(), language)?.into();
        }
        Ok(command)
    }
}

fn support_files(language: &Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    let commands =
        [language.compile_commands(), language.adaptation.run_with.clone()].concat().join(" ");
    SUPPORT_FILES
        .into_iter()
        .filter(move |(name, _)| commands.contains(name.trim_end_matches("/bits/stdc++.h")))
}

/// Whether an attempt could succeed, given what the one before it printed.
fn may_help(attempt: &Attempt, failure: Option<&String>, layout: &BuildFolder) -> bool {
    let Some(failure) = failure else { return true };
    if attempt.is_dynamic_retry {
        ["ld returned", "linker command failed", "-static"]
            .iter()
            .any(|sign| failure.contains(sign))
    } else {
        !attempt.command.contains("{build_dir}/.beside") || layout.has_java_neighbours()
    }
}
