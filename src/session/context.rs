//! A problem at work. Each part does one job, and builds its program when it is first needed.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use once_cell::sync::OnceCell;

use super::progress::Progress;
use super::stored::stash::Stash;
use super::stored::timed_runs::TimedRuns;
use super::tools::builder::ProgramBuilder;
use super::tools::generators::Generators;
use super::tools::judging::Judge;
use super::tools::reference::Oracle;
use super::tools::validator::Validator;
use crate::judge::Contender;
use crate::parallel;
use crate::problem::Problem;
use crate::problem::writer::Writer;
use crate::program::{CompileError, Submission};
use crate::statement::ObservedFormat;

pub struct Session<'a> {
    pub problem: &'a Problem,
    pub progress: &'a Progress<'a>,
    pub builder: &'a ProgramBuilder<'a>,
    pub reference: Arc<Oracle<'a>>,
    pub validator: Validator<'a>,
    pub generators: Generators<'a>,
    pub judge: Arc<Judge<'a>>,
    pub stash: Stash,
    pub timed_runs: TimedRuns,
    /// What stands in for the format of a package that has none.
    pub shape: OnceCell<Option<ObservedFormat>>,
}

impl<'a> Session<'a> {
    pub fn new(builder: &'a ProgramBuilder<'a>) -> Self {
        let judge = Arc::new(Judge::new(builder));
        let reference = Arc::new(Oracle::new(builder, Arc::clone(&judge)));
        Self {
            problem: builder.problem,
            progress: builder.progress,
            builder,
            validator: Validator::new(builder, Arc::clone(&reference)),
            reference,
            generators: Generators::new(builder),
            judge,
            stash: Stash::default(),
            timed_runs: TimedRuns::default(),
            shape: OnceCell::new(),
        }
    }

    /// False under `--no-reference`.
    pub fn compares_answers(&self) -> bool {
        !self.builder.overrides.ignores_answers
    }

    /// Whether new inputs get answers, which a checker that decides alone does without.
    pub fn has_answers(&self) -> bool {
        self.compares_answers() && self.reference.exists()
    }

    /// Whether an input that has no answer yet can be judged on.
    pub fn can_judge_new_inputs(&self) -> bool {
        self.reference.exists() || self.problem.has_checker() || !self.compares_answers()
    }

    /// Builds all the problem's programs now.
    pub fn build_all(&self) -> Result<()> {
        self.reference.program()?;
        self.validator.tools()?;
        self.generators.tools()?;
        self.judge.referee().map(drop)
    }

    /// Builds a program to be judged, and meanwhile the problem's own.
    pub fn contender(&self, submission: &Submission) -> Result<Result<Contender, CompileError>> {
        // A failure is met again where the tool is needed.
        let tools = || drop(self.build_all());
        parallel::with_chore(self.progress.jobs, tools, || self.builder.contender(submission))
    }

    /// A writer that leaves alone the problem's own files, and these others.
    pub fn writer(&self, also_protected: impl IntoIterator<Item = PathBuf>) -> Writer<'a> {
        let (mut protected, progress) = (self.problem.own_files(), self.progress);
        protected.extend(also_protected);
        Writer::new(&protected, |note| progress.note(note))
    }
}
