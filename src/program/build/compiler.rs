//! Makes a submission ready to run: its build, its confinement, and the variants asked for.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::built::Program;
use super::clang;
use super::compile::Builds;
use super::failure::CompileError;
use super::layout::BuildFolder;
use super::toolchain::Toolchain;
use crate::parallel;
use crate::process::Pool;
use crate::program::access::confinements::{self, Origin};
use crate::program::access::privacy::{Privacy, ProblemFiles};
use crate::program::cache::store::Build;
use crate::program::calling::Calling;
use crate::program::language::adaptation::Step;
use crate::program::language::command::Placeholders;
use crate::program::language::entry::Language;
use crate::program::language::table::Languages;
use crate::program::source::file::{Source, StartFile};
use crate::program::source::syntax::Syntax;
use crate::program::submission::Submission;
use crate::program::warm;

/// What to build beside the ordinary program.
#[derive(Debug, Clone, Copy, Default)]
pub struct BuildOptions {
    /// A server for warm runs, in the languages that have one.
    pub warm: bool,
    /// A build with run-time checks, in the languages that do not always have them.
    pub sanitize: bool,
}

pub struct Compiler<'a> {
    builds: Builds<'a>,
}

impl<'a> Compiler<'a> {
    pub fn new(languages: &'a Languages, pool: &'a Pool, files: &ProblemFiles) -> Self {
        Self { builds: Builds::new(languages, Toolchain::new(pool, Privacy::new(files))) }
    }

    /// The outer error is a failure of the set-up: a `MissingTool` or a `MachineFault`.
    pub fn build(
        &self,
        submission: &Submission,
        options: BuildOptions,
    ) -> Result<Result<Program, CompileError>> {
        let options = BuildOptions { warm: options.warm && Pool::has_warm_runs(), ..options };
        let source = match submission {
            Submission::Source(source) => source,
            Submission::Command { label, words } => {
                let origin = Origin::Command { label };
                let confinements =
                    confinements::of_program(self.builds.privacy(), origin, words, &[]);
                let mut program =
                    Program::command_line(label, words, self.builds.languages, confinements);
                program.notes.extend(options.sanitize.then(|| {
                    format!("{label} is not built here, so no run-time checks were added; name its source file")
                }));
                return Ok(Ok(program));
            }
        };
        let language = self
            .builds
            .languages
            .of_source(source)
            .with_context(|| format!("{} is in no known language", source.label))?;
        let language = language.with_flags(&source.flags);
        let language = &if source.is_dynamic { language.dynamic() } else { language };
        let runs_in_jvm = matches!(source.syntax(), Some(Syntax::Java | Syntax::Kotlin));
        let (jobs, server) =
            (1 + usize::from(options.warm && runs_in_jvm), || drop(self.jvm_server()));
        let mut program =
            match parallel::with_chore(jobs, server, || self.program(source, language))? {
                Ok(program) => program,
                Err(error) => return Ok(Err(error)),
            };
        program.notes.extend(language.adaptation.caution(source));
        if options.sanitize {
            self.add_checks(&mut program, source, language)?;
        }
        if options.warm {
            self.add_server(&mut program, source);
        }
        Ok(Ok(program))
    }

    /// The same program built to count its steps, in the languages that allow it.
    pub fn build_counting(&self, submission: &Submission) -> Result<Option<Program>> {
        let Submission::Source(source) = submission else { return Ok(None) };
        let language = self.builds.languages.of_source(source);
        let Some(language) = language.map(|it| it.with_flags(&source.flags)) else {
            return Ok(None);
        };
        let (source, language) = match language.counting() {
            Some(counting) => (source.clone(), counting),
            None if source.syntax() == Some(Syntax::Python) => {
                (with_line_counter(source), language)
            }
            None => return Ok(None),
        };
        let Ok(mut program) = self.program(&source, &language)? else { return Ok(None) };
        if Pool::has_warm_runs() {
            self.add_server(&mut program, &source);
        }
        Ok(Some(program))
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
        let is_built = |language: &&Language| self.builds.is_built(source, language);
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

    fn jvm_server(&self) -> Option<Build> {
        let server = warm::jvm_server();
        self.builds.find_or_make(&server, self.builds.languages.of(&server.path)?).ok()?.ok()
    }

    /// A server only saves time, so a program for which none can be had goes without.
    fn add_server(&self, program: &mut Program, source: &Source) {
        match source.syntax() {
            Some(Syntax::Python) => program
                .servers
                .extend(warm::for_python(&program.words, source).into_iter().flatten()),
            Some(Syntax::Java | Syntax::Kotlin) => {
                if let Some(build) = self.jvm_server() {
                    program.servers.extend(warm::for_jvm(&program.words, &build.folder));
                    program.confinements.let_read(&build.folder);
                    program.builds.push(Arc::new(build));
                }
            }
            _ => program.servers.extend(warm::for_machine_code(&program.words, source)),
        }
    }

    fn program(
        &self,
        source: &Source,
        language: &Language,
    ) -> Result<Result<Program, CompileError>> {
        let (source, withheld) = self.builds.privacy().without_forbidden(source);
        let source = &*source;
        let build = match self.builds.find_or_make(source, language)? {
            Ok(build) => build,
            Err(CompileError(message)) => {
                let is_missed = |file: &&PathBuf| {
                    message.contains(&*file.file_name().unwrap_or_default().to_string_lossy())
                };
                return Ok(Err(match withheld.iter().find(is_missed) {
                    Some(file) => CompileError::forbidden(source, &source.label_of(file)),
                    None => CompileError(message),
                }));
            }
        };
        let layout = BuildFolder::of(source);
        let mut placeholders =
            Placeholders::for_build(source, source.home(), &layout.folder_in(&build.folder));
        if source.runs_in_place() {
            placeholders.set("source", &source.path);
        }
        match &source.supplied.start {
            Some(StartFile::File(file)) => {
                placeholders.set("source", layout.folder_in(&build.folder).join(file))
            }
            Some(StartFile::Class(class)) => placeholders.set("class", class),
            Some(StartFile::Unit(_)) | None => {}
        }
        let words =
            placeholders.command(&self.builds.words(Step::Run, &language.run, language, source)?);
        let origin = Origin::Source(source);
        Ok(Ok(Program {
            confinements: confinements::of_program(
                self.builds.privacy(),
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
            calling: Calling::Streams,
            words,
            out_of_memory: language.out_of_memory.all().to_vec(),
            labels: layout.labels(&[&build.folder, &build.workspace()]),
            home: source.home().to_owned(),
            builds: vec![Arc::new(build)],
            servers: Vec::new(),
            sanitized: None,
        }))
    }
}

/// A Python program that is started by `steps.py`, which finds the usual start in a file beside it.
fn with_line_counter(source: &Source) -> Source {
    let usual = match &source.supplied.start {
        Some(StartFile::File(file)) => file.clone(),
        _ => source.entry().0.into(),
    };
    let (mut source, counter) = (source.clone(), usual.with_file_name("caseforge_steps.py"));
    let name = usual.file_name().unwrap_or_default().as_encoded_bytes();
    source.supplied.files.insert(counter.with_extension("txt"), name.to_vec());
    source.supplied.files.insert(counter.clone(), include_bytes!("support/steps.py").to_vec());
    source.supplied.start = Some(StartFile::File(counter));
    source
}
