//! One of the problem's programs as the files that a judge builds by itself.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::target::Package;
use crate::problem::{Problem, Role};
use crate::program::{Bundle, Source, Submission};

pub(super) struct Sources {
    pub extension: String,
    /// The file with `main`.
    pub text: Vec<u8>,
    /// What must lie beside it.
    pub others: BTreeMap<String, Vec<u8>>,
    /// Those of the others that are compiled by themselves.
    pub units: Vec<String>,
}

pub(super) fn source_of<'r>(problem: &Problem, role: &'r Role) -> Result<&'r Source> {
    let remedy = match problem.package {
        Some(_) => "port it to a language that judges have",
        None => "in problem.toml, name its source file instead",
    };
    match &role.submission {
        Submission::Source(source) => Ok(source),
        command => bail!("`{}` cannot go in a package; {remedy}", command.label()),
    }
}

impl Sources {
    pub fn of_cpp(text: String) -> Self {
        let (others, units) = Default::default();
        Self { extension: "cpp".to_owned(), text: text.into(), others, units }
    }

    pub fn of_role(problem: &Problem, role: &Role) -> Result<Self> {
        Self::of(problem, source_of(problem, role)?)
    }

    pub fn of(problem: &Problem, source: &Source) -> Result<Self> {
        ensure!(
            !source.is_scripted,
            "{} is built or run by a script, which only a Kattis package can hold",
            source.label
        );
        let mut bundle = Bundle::of(source, &problem.languages)?;
        if let Some(path) = bundle.supplied.first() {
            bail!(
                "a command under [languages] gives {} the file {}, which that judge will not; put what it needs in its source",
                source.label,
                path.display()
            );
        }
        bundle.define_macros();
        let entry = source.entry().0;
        let text = bundle.files.remove(&entry).unwrap_or_default();
        let extension = match problem.languages.of(&source.path).map(|it| it.id()) {
            Some("cpp") => "cpp",
            _ => entry.rsplit('.').next().unwrap_or_default(),
        };
        let units =
            source.other_units().into_iter().map(|it| it.to_string_lossy().replace('\\', "/"));
        let units = units.filter(|unit| bundle.files.contains_key(unit)).collect();
        Ok(Self { extension: extension.to_owned(), text, others: bundle.files, units })
    }

    /// Whether any of its files has one of these words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        // testlib.h has every word that its users might.
        let own = self.others.iter().filter(|(name, _)| *name != "testlib.h");
        let mut texts = own.map(|(_, text)| text).chain([&self.text]);
        texts.any(|text| words.iter().any(|it| memchr::memmem::find(text, it.as_bytes()).is_some()))
    }

    /// `folder` ends in a slash, and `stem` is the name of the file with `main`. Gives its path.
    pub fn add_to(&self, package: &mut Package, folder: &str, stem: &str) -> String {
        let path = format!("{folder}{stem}.{}", self.extension);
        self.add_as(package, folder, path.clone());
        path
    }

    pub fn add_as(&self, package: &mut Package, folder: &str, path: String) {
        package.add(path, self.text.clone());
        for (name, bytes) in &self.others {
            package.add(format!("{folder}{name}"), bytes.clone());
        }
    }
}
