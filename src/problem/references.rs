//! The programs that give a problem's answers.

use std::path::Path;

use anyhow::Result;

use super::definition::{FORMAT_FILE, Problem, Reference};
use super::folder::Folder;
use super::role::Role;
use crate::program::Submission;

/// The name, before its extension, of a file that is the reference where none is named.
const BRUTE_FORCE: &str = "brute";

impl Problem {
    /// All that are programs. The first is the one that a package gets.
    pub fn reference_roles(&self) -> impl Iterator<Item = &Role> {
        let first = match &self.reference {
            Some(Reference::Program(role)) => Some(role),
            _ => None,
        };
        first.into_iter().chain(&self.other_references)
    }

    /// Puts these in the place of its own. A program that is named twice gets one vote.
    pub fn use_references(&mut self, roles: impl IntoIterator<Item = Role>) {
        let mut distinct: Vec<Role> = Vec::new();
        for role in roles {
            let is_same = |known: &Role| {
                known.submission.is_same(&role.submission) && known.arguments == role.arguments
            };
            if !distinct.iter().any(is_same) {
                distinct.push(role);
            }
        }
        let mut roles = distinct.into_iter();
        self.reference = roles.next().map(Reference::Program);
        self.other_references = roles.collect();
    }

    /// Where a `brute.*` is taken for the reference.
    pub fn brute_force_folder(&self) -> Option<&Path> {
        let Some(Folder::Disk(home)) = &self.home else { return None };
        let has_own_format = self.format_file.as_ref().is_some_and(|it| it.ends_with(FORMAT_FILE));
        ((self.folder.is_some() || has_own_format) && self.package.is_none()).then_some(home)
    }

    /// With no reference, takes each `brute.*` in its folder for one.
    pub fn use_brute_forces(&mut self) -> Result<()> {
        let Some(home) = self.brute_force_folder().filter(|_| self.reference.is_none()) else {
            return Ok(());
        };
        let home = Folder::Disk(home.to_owned());
        let mut files = home.files_in(".")?;
        files.retain(|file| {
            file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(BRUTE_FORCE))
                && self.languages.of(file).is_some()
        });
        let names = files.iter().filter_map(|file| file.file_name()?.to_str());
        let roles = names.map(|name| home.submission(name, &self.languages).map(Role::plain));
        self.use_references(roles.collect::<Result<Vec<_>>>()?);
        self.has_unnamed_reference = true;
        Ok(())
    }

    /// Whether a program is the very file that gives the answers, or one of those.
    pub fn is_reference(&self, submission: &Submission) -> bool {
        self.reference_roles().any(|role| role.submission.is_same(submission))
    }

    /// A program that is compared with itself passes everything, so it is left out of the
    /// references, unless it was named as the only one and nothing else could judge it.
    pub fn drop_own_reference(&mut self, submission: &Submission) {
        let has_other_judge = self.has_checker() || !self.other_references.is_empty();
        if (has_other_judge || self.has_unnamed_reference)
            && self.interactor.is_none()
            && self.is_reference(submission)
        {
            let mut roles: Vec<Role> = self.reference_roles().cloned().collect();
            roles.retain(|role| !role.submission.is_same(submission));
            self.use_references(roles);
        }
        // A copy of it would win each tie for it.
        let is_copy = |role: &&Role| match (&role.submission, submission) {
            (Submission::Source(one), Submission::Source(other)) => one.text == other.text,
            _ => false,
        };
        let (copies, others): (Vec<_>, Vec<_>) = self.reference_roles().partition(is_copy);
        if !copies.is_empty() && !others.is_empty() {
            self.use_references(Vec::from_iter(others.into_iter().cloned()));
        }
    }
}
