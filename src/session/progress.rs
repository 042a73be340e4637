//! How a long job tells whoever is watching what it is doing.

use std::collections::HashSet;
use std::sync::Mutex;

use anyhow::Result;

use crate::parallel::{self, lock};
use crate::process::interrupt;

pub enum ProgressEvent<'a> {
    /// A stage begins, of so many steps if that is known.
    Stage(&'a str, Option<usize>),
    Step,
    /// The stage is over, and results follow.
    End,
    /// Something that the user should know, but that is no result.
    Note(&'a str),
}

pub struct Progress<'a> {
    /// How many things are done at once.
    pub jobs: usize,
    watcher: &'a (dyn Fn(ProgressEvent) + Sync),
    noted: Mutex<HashSet<String>>,
}

impl<'a> Progress<'a> {
    pub fn new(jobs: usize, watcher: &'a (dyn Fn(ProgressEvent) + Sync)) -> Self {
        Self { jobs, watcher, noted: Mutex::default() }
    }

    pub fn begin(&self, stage: &str, steps: Option<usize>) {
        (self.watcher)(ProgressEvent::Stage(stage, steps));
    }

    pub fn step(&self) {
        (self.watcher)(ProgressEvent::Step);
    }

    pub fn end(&self) {
        (self.watcher)(ProgressEvent::End);
    }

    /// The same note is shown only once.
    pub fn note(&self, note: &str) {
        if lock(&self.noted).insert(note.to_owned()) {
            (self.watcher)(ProgressEvent::Note(note));
        }
    }

    /// Maps items in parallel, as one stage.
    pub fn map<I: Sync, T: Send>(
        &self,
        stage: &str,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.begin(stage, Some(items.len()));
        parallel::map(self.jobs, items, |item| {
            interrupt::check()?;
            work(item).inspect(|_| self.step())
        })
    }
}
