//! The four ways to call a solution.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;

use super::graders::Graders;
use super::{entry, function};
use crate::input::call::Call;
use crate::process::StreamFiles;
use crate::program::language::table::Languages;
use crate::program::source::file::Source;
use crate::program::submission::Submission;

#[derive(Debug, Clone, Default)]
pub enum Calling {
    #[default]
    Streams,
    Files(StreamFiles),
    Function(Arc<Call>),
    Graders(Arc<Graders>),
}

impl Calling {
    /// What to build for a solution, and how that is then run. A whole program for a function's
    /// problem reads the input itself.
    pub fn prepare<'s>(
        &self,
        solution: &'s Submission,
        languages: &Languages,
    ) -> Result<(Cow<'s, Submission>, Self)> {
        let changed = match (self, solution) {
            (Self::Files(_), _) => return Ok((Cow::Borrowed(solution), self.clone())),
            (Self::Function(call), Submission::Source(source)) => function::driven(source, call)?,
            (Self::Graders(graders), Submission::Source(source)) => {
                graders.joined_to(source, languages)?
            }
            (Self::Streams, Submission::Source(source)) => {
                function::ensure_is_whole(source, languages)?;
                None
            }
            _ => None,
        };
        let files = self.stream_files().cloned().map(Self::Files);
        Ok(match changed {
            Some(source) => (Cow::Owned(Submission::Source(source)), files.unwrap_or(self.clone())),
            None => (Cow::Borrowed(solution), files.unwrap_or_default()),
        })
    }

    /// The function of a solution that its driver calls, and whether that is a method of `Solution`.
    pub fn function_in(&self, source: &Source) -> Option<(String, bool)> {
        let (Self::Function(call), syntax) = (self, source.syntax()?) else { return None };
        let code = syntax.code(&String::from_utf8_lossy(&source.text));
        let function = entry::find(syntax, &code, call).ok()??.function;
        Some((function.name, function.is_method))
    }

    /// Has graders, if there are any, use the files that this has.
    pub fn with_graders(self, graders: Option<Self>) -> Self {
        let Some(Self::Graders(mut graders)) = graders else { return self };
        Arc::make_mut(&mut graders).stream_files = self.stream_files().cloned();
        Self::Graders(graders)
    }

    pub fn stream_files(&self) -> Option<&StreamFiles> {
        match self {
            Self::Files(files) => Some(files),
            Self::Graders(graders) => graders.stream_files.as_ref(),
            Self::Streams | Self::Function(_) => None,
        }
    }

    /// The key of `problem.toml`, and what changes whenever that could change an answer.
    pub fn identity(&self) -> Option<(&'static str, String)> {
        match self {
            Self::Streams | Self::Files(_) => None,
            Self::Function(call) => {
                let result = if call.is_in_place { " in place" } else { "" };
                Some(("call", call.text.replace(' ', "") + result))
            }
            Self::Graders(graders) => Some(("graders", format!("{:?}", graders.by_language))),
        }
    }

    /// The reference is not being judged, so it may use the standard streams
    /// where the problem has files.
    pub fn for_reference(&self, reference: &Submission) -> &Self {
        match (self, reference) {
            (Self::Files(files), Submission::Source(source)) => {
                let mut texts = source.companions.values().chain([&source.text]);
                if texts.any(|text| files.may_be_named_in(text)) { self } else { &Self::Streams }
            }
            _ => self,
        }
    }
}
