//! Files of the problem's that are built with each solution of their language.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use regex::regex;

use crate::process::StreamFiles;
use crate::program::folder::{files_in, may_start};
use crate::program::language::table::Languages;
use crate::program::source::file::{Source, StartFile, Supplied};
use crate::program::source::imports::{self, Files};
use crate::program::source::jvm;
use crate::program::source::syntax::Syntax;
use crate::text::decode_source;

/// The folder for a language that has none of its own.
const DEFAULT: &str = "default";

#[derive(Debug, Default, Clone)]
pub struct Graders {
    /// By the language's name in a Kattis package's `include/`.
    pub by_language: BTreeMap<String, Files>,
    /// What they read and write in the place of the standard streams.
    pub stream_files: Option<StreamFiles>,
}

/// Kattis's name for a language of the table.
fn kattis_name(id: &str) -> &str {
    match id {
        "python" | "pypy" => "python3",
        "dotnet" => "csharp",
        other => other,
    }
}

impl Graders {
    pub fn read(folder: &Path, languages: &Languages) -> Result<Self> {
        ensure!(folder.is_dir(), "{} is no folder", folder.display());
        let files =
            files_in(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let graders = Self::of(files, languages);
        ensure!(!graders.by_language.is_empty(), "{} has no source file", folder.display());
        Ok(graders)
    }

    /// A folder is for the language that it is named after. A file outside those is for the
    /// language of its extension, and a header is for both C and C++.
    pub fn of(files: Files, languages: &Languages) -> Self {
        let mut by_language: BTreeMap<String, Files> = BTreeMap::new();
        for (path, bytes) in files {
            let mut parts = path.iter();
            let (first, rest) =
                (parts.next().unwrap_or_default().to_string_lossy(), parts.as_path());
            let (names, path) = match languages.of(&path) {
                _ if rest != Path::new("") => (vec![&*first], rest),
                _ if Syntax::is_header(&path) => (vec!["c", "cpp"], &*path),
                language => (Vec::from_iter(language.map(|it| it.id())), &*path),
            };
            let bytes =
                if Syntax::of(path).is_some() { decode_source(&bytes).into() } else { bytes };
            for name in names {
                let files = by_language.entry(kattis_name(name).to_owned()).or_default();
                files.insert(path.to_owned(), bytes.clone());
            }
        }
        Self { by_language, stream_files: None }
    }

    /// Those that a solution is built with.
    fn files_for(&self, source: &Source, languages: &Languages) -> Option<&Files> {
        let own =
            languages.of(&source.path).and_then(|it| self.by_language.get(kattis_name(it.id())));
        own.or(self.by_language.get(DEFAULT))
    }

    /// `None` if its language has no grader.
    pub(super) fn joined_to(
        &self,
        source: &Source,
        languages: &Languages,
    ) -> Result<Option<Source>> {
        let Some(files) = self.files_for(source, languages) else { return Ok(None) };
        let (mut source, syntax) = (source.clone(), source.syntax());
        // The problem's file takes the place of a contestant's copy of it.
        source.companions.retain(|path, _| !files.contains_key(path));
        let own = || {
            files.iter().filter(|(path, _)| Syntax::of(path) == syntax && !Syntax::is_header(path))
        };
        let main = own().find(|(path, bytes)| match syntax {
            Some(Syntax::Python | Syntax::JavaScript) => ["grader", "main", "__main__"]
                .iter()
                .any(|it| path.with_extension("") == Path::new(it)),
            _ => may_start(path, bytes),
        });
        let mut supplied = Supplied { files: files.clone(), ..Supplied::default() };
        if let Some((path, bytes)) = main {
            let (text, stem) = (decode_source(bytes), path.file_stem().unwrap_or_default());
            supplied.start = match syntax {
                Some(Syntax::Java) => Some(StartFile::Class(jvm::java_entry(&text).1)),
                Some(Syntax::Kotlin) => {
                    Some(StartFile::Class(jvm::kotlin_class(&text, &stem.to_string_lossy())))
                }
                Some(Syntax::Python | Syntax::JavaScript) => Some(StartFile::File(path.clone())),
                Some(Syntax::Rust) => bail!("{}: graders in Rust are not supported", source.label),
                _ => None,
            };
            supplied.stem = Some(missing_module(syntax, &text, files).unwrap_or("solution".into()));
        }
        if !matches!(syntax, None | Some(Syntax::Python | Syntax::JavaScript | Syntax::Rust)) {
            let is_included = |path: &Path| {
                let texts = files.values().chain([&source.text]);
                texts.flat_map(|text| imports::own_headers(text)).any(|header| header == path)
            };
            supplied.units =
                own().map(|(path, _)| path.clone()).filter(|it| !is_included(it)).collect();
        }
        Ok(Some(Source { supplied: Box::new(supplied), ..source }))
    }

    /// The class in which a program in Java starts.
    pub fn java_class(&self) -> Option<String> {
        let mut files = self.by_language.get("java")?.iter();
        let (_, bytes) = files.find(|(path, bytes)| may_start(path, bytes))?;
        Some(jvm::java_entry(&decode_source(bytes)).1)
    }

    /// The solution under the name by which its grader imports it, or one that leaves `Main` free.
    pub fn renamed(&self, source: &Source, languages: &Languages) -> Option<Source> {
        let Supplied { stem, start, .. } = *self.joined_to(source, languages).ok()??.supplied;
        let supplied = Supplied { stem, ..Supplied::default() };
        matches!(start, Some(StartFile::File(_) | StartFile::Class(_)))
            .then(|| Source { supplied: Box::new(supplied), ..source.clone() })
    }
}

/// The module that a grader imports and that is not there, which is the solution.
fn missing_module(syntax: Option<Syntax>, grader: &str, files: &Files) -> Option<String> {
    let modules = match syntax? {
        Syntax::Python => Vec::from_iter(imports::python_imports(grader)),
        Syntax::JavaScript => {
            let required = regex!(r#"["']\./([\w-]+)(?:\.[cm]?js)?["']"#).captures_iter(grader);
            required.map(|it| it[1].to_owned()).collect()
        }
        _ => return None,
    };
    let is_there = |module: &str| files.keys().any(|it| it.with_extension("") == Path::new(module));
    modules.into_iter().find(|it| {
        !it.contains('.') && !is_there(it) && !imports::is_standard_python(it) && it != "numpy"
    })
}
