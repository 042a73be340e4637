//! The checker or the interactor inside the scripts that an export to Kattis put around it.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::root::Root;
use crate::judge::{Customs, Protocol};
use crate::problem::content::hash;
use crate::problem::definition::Problem;
use crate::problem::role::Role;
use crate::program::{Languages, Submission};

/// What an export records beside its scripts.
#[derive(Serialize, Deserialize)]
pub struct Wrapped {
    /// The file with `main`, unless the program is the whole folder.
    pub file: Option<String>,
    pub protocol: Protocol,
    pub arguments: Vec<String>,
    pub flags: Vec<String>,
    pub customs: Customs,
    /// The hash of the scripts. Once they are edited, only they say what is meant.
    pub scripts: String,
}

impl Wrapped {
    pub const FILE: &str = "caseforge-wrapped.json";
    pub const VERDICT_FILE: &str = "caseforge-verdict.awk";
    pub const SCRIPTS: [&str; 3] = ["build", "run", Self::VERDICT_FILE];
    /// Where an interactor's folder has the checker.
    pub const CHECKER_FOLDER: &str = "checker";

    /// `None` if the folder is not as an export left it. Kattis gives it `flags`.
    fn read(
        folder: &Path,
        flags: &[String],
        languages: &Languages,
    ) -> Result<Option<(Role, Customs)>> {
        let root = Root::new(folder)?;
        let Some(record) = root.text(Self::FILE)? else { return Ok(None) };
        let wrapped: Self = serde_json::from_str(&record)
            .with_context(|| format!("cannot read {}", folder.join(Self::FILE).display()))?;
        let scripts = Self::SCRIPTS.map(|name| Ok(root.text(name)?.unwrap_or_default()));
        if hash(scripts.into_iter().collect::<Result<String>>()?.as_bytes()) != wrapped.scripts {
            return Ok(None);
        }
        let mut submission = match &wrapped.file {
            Some(file) => root.program(file, languages)??,
            None => Submission::from_path(folder, languages)?,
        };
        if let Submission::Source(source) = &mut submission {
            let added = [&Self::SCRIPTS[..], &[Self::FILE]].concat();
            source.companions.retain(|path, _| added.iter().all(|name| path != Path::new(name)));
        }
        let Self { protocol, arguments, customs, .. } = wrapped;
        let passed_on = if protocol == Protocol::Kattis { flags } else { &[] };
        let flags = [passed_on, &wrapped.flags].concat();
        Ok(Some((Role { submission, arguments, flags, protocol }, customs)))
    }
}

impl Problem {
    /// Takes off the scripts of an earlier export, which no other judge could run.
    pub fn unwrap_judges(&mut self) -> Result<()> {
        let Some((package, outer)) =
            self.package.as_mut().zip(self.interactor.as_ref().or(self.checker.as_ref()))
        else {
            return Ok(());
        };
        let folder = match &outer.submission {
            Submission::Source(source) if source.is_scripted => Path::new(&source.label),
            _ => return Ok(()),
        };
        let read = |folder: &Path| Wrapped::read(folder, &outer.flags, &self.languages);
        let Some((role, customs)) = read(folder)? else { return Ok(()) };
        let inner = folder.join(Wrapped::CHECKER_FOLDER);
        (self.interactor, self.checker) = match self.interactor {
            None => (None, Some(role)),
            Some(_) if !inner.is_dir() => (Some(role), None),
            Some(_) => match read(&inner)? {
                Some((checker, _)) => (Some(role), Some(checker)),
                None => return Ok(()),
            },
        };
        package.checker_customs = customs;
        Ok(())
    }
}
