//! A problem at work. Each part does one job, and builds its program when it is first needed.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::builder::ProgramBuilder;
use super::generators::Generators;
use super::judging::Judge;
use super::lazy::Lazy;
use super::progress::Progress;
use super::reference::Oracle;
use super::stash::Stash;
use super::validator::Validator;
use crate::problem::Problem;
use crate::problem::writer::Writer;
use crate::statement::Shape;

pub struct Session<'a> {
    pub problem: &'a Problem,
    pub progress: &'a Progress<'a>,
    pub builder: &'a ProgramBuilder<'a>,
    pub(super) reference: Arc<Oracle<'a>>,
    pub(super) validator: Validator<'a>,
    pub(super) generators: Generators<'a>,
    pub(super) judge: Arc<Judge<'a>>,
    pub(super) stash: Stash,
    /// What stands in for the format of a package that has none.
    pub(super) shape: Lazy<Option<Shape>>,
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
            shape: Lazy::default(),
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
    pub(super) fn can_judge_new_inputs(&self) -> bool {
        self.reference.exists() || self.problem.checker.is_some() || !self.compares_answers()
    }

    /// Builds all the problem's programs now.
    pub(super) fn build_all(&self) -> Result<()> {
        self.reference.program()?;
        self.validator.tools()?;
        self.generators.tools()?;
        self.judge.referee().map(drop)
    }

    /// A writer that leaves alone the problem's own files, and these others.
    pub fn writer(&self, also_protected: impl IntoIterator<Item = PathBuf>) -> Writer<'a> {
        let (mut protected, progress) = (self.problem.own_files(), self.progress);
        protected.extend(also_protected);
        Writer::new(&protected, |note| progress.note(note))
    }
}
