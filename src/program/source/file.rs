//! A program's source as it was saved, and as a judge would receive it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex::bytes::regex;

use super::imports::Files;
use super::syntax::Syntax;
use super::{imports, jvm};
use crate::process::files::folder_of;
use crate::process::{Host, Platform};
use crate::text;

pub const MAX_SOURCE_BYTES: u64 = 16 << 20;

#[derive(Debug, Clone)]
pub struct Source {
    pub label: String,
    /// Where the file with `main` is, or would be if it were not embedded.
    pub path: PathBuf,
    /// UTF-8 with LF line ends, as after pasting it into a judge's form.
    pub text: Vec<u8>,
    /// The folder, if the program is a whole one.
    pub root: Option<PathBuf>,
    /// The folder's other files, or those that a single file imports.
    pub companions: Files,
    /// Whether its folder has a `build` or a `run` script, which take the place of a language.
    pub is_scripted: bool,
    /// Whether its package says that it runs on PyPy.
    pub wants_pypy: bool,
    /// More words for its compiler.
    pub flags: Vec<String>,
    /// Whether it is linked dynamically, whatever the judge does.
    pub is_dynamic: bool,
    /// What was changed to make it build.
    pub notes: Vec<String>,
    pub supplied: Box<Supplied>,
}

/// What the problem adds to a solution's build: a function's driver, or a grader.
#[derive(Debug, Clone, Default)]
pub struct Supplied {
    pub files: Files,
    /// Those of them that the compiler must be given.
    pub units: Vec<PathBuf>,
    /// What is run, if not the solution itself.
    pub start: Option<StartFile>,
    /// What the solution's file is called in the build, if not `Main`.
    pub stem: Option<String>,
}

#[derive(Debug, Clone)]
pub enum StartFile {
    File(PathBuf),
    Class(String),
    /// It includes the solution, and is compiled in its place.
    Unit(PathBuf),
}

impl Source {
    pub fn new(label: String, path: PathBuf, bytes: &[u8]) -> Self {
        let mut notes = Vec::new();
        let text = tidy(&label, &path, bytes, &mut notes);
        Self {
            label,
            path,
            text,
            root: None,
            companions: Files::new(),
            is_scripted: false,
            wants_pypy: false,
            flags: Vec::new(),
            is_dynamic: false,
            notes,
            supplied: Box::default(),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let label = path.display().to_string();
        let cannot_read = || format!("cannot read the program {label}");
        ensure!(
            path.metadata().with_context(cannot_read)?.len() <= MAX_SOURCE_BYTES,
            "{label} is larger than a source file may be (16 MiB)"
        );
        let bytes = std::fs::read(path).with_context(cannot_read)?;
        let mut source = Self::new(label, std::path::absolute(path)?, &bytes);
        // A C compiler finds headers by itself, and tells us afterwards.
        if source.syntax() != Some(Syntax::C) {
            source.add_companions(imports::reached_from(&source.path, &source.text));
        }
        Ok(source)
    }

    pub fn add_companions(&mut self, files: Files) {
        for (path, bytes) in files {
            let text = match Syntax::of(&path) {
                Some(_) => tidy(&self.label_of(&path), &path, &bytes, &mut self.notes),
                None => bytes,
            };
            self.companions.insert(path, text);
        }
    }

    /// Replaces `mark` with `value` in each of its text files.
    pub fn replace(&mut self, mark: &str, value: &str) {
        for bytes in self.companions.values_mut().chain([&mut self.text]) {
            if let Some(text) = std::str::from_utf8(bytes).ok().filter(|text| text.contains(mark)) {
                *bytes = text.replace(mark, value).into_bytes();
            }
        }
    }

    /// Has a Python program run on PyPy, where that is installed.
    pub fn ask_for_pypy(&mut self) {
        self.wants_pypy = true;
        self.notes.extend(Host::find_tool("pypy3").is_none().then(|| {
            format!(
                "{} is meant for PyPy, which is not installed, so it may be slower here",
                self.label
            )
        }));
    }

    pub fn syntax(&self) -> Option<Syntax> {
        Syntax::of(&self.path)
    }

    /// The folder that its other files' paths start from.
    pub fn home(&self) -> &Path {
        self.root.as_deref().unwrap_or(folder_of(&self.path))
    }

    /// How messages name one of its other files.
    pub fn label_of(&self, companion: &Path) -> String {
        let label = Path::new(&self.label);
        let home = if self.root.is_some() { Some(label) } else { label.parent() };
        home.unwrap_or(label).join(companion).display().to_string()
    }

    /// The name to compile it under, and the class to run. A name of our own keeps a `random.py`
    /// from importing itself; Java insists on that of the public class.
    pub fn entry(&self) -> (String, String) {
        let text = || String::from_utf8_lossy(&self.text);
        let own = self.root.as_ref().and_then(|root| self.path.strip_prefix(root).ok());
        let usual = self.supplied.stem.as_deref().unwrap_or("Main");
        let mut file = own.map_or(PathBuf::from(usual), Path::to_owned);
        let mut extension =
            self.path.extension().unwrap_or_default().to_string_lossy().into_owned();
        if extension != "C" {
            extension.make_ascii_lowercase();
        }
        let mut class = "Main".to_owned();
        match self.syntax() {
            Some(Syntax::Java) => {
                let stem;
                (stem, class) = jvm::java_entry(&text());
                file.set_file_name(if stem == "Main" { usual } else { &stem });
            }
            Some(Syntax::Kotlin) => {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                class = jvm::kotlin_class(&text(), &stem);
            }
            Some(Syntax::Python) => extension = "py".to_owned(),
            // `node --check` passes any module whose name does not say that it is one.
            Some(Syntax::JavaScript) if extension == "js" && imports::is_es_module(&text()) => {
                extension = "mjs".to_owned()
            }
            _ => {}
        }
        (file.with_extension(extension).to_string_lossy().into_owned(), class)
    }

    /// The file that the compiler is given first, and its text.
    pub fn first_unit(&self) -> (PathBuf, &[u8]) {
        match &self.supplied.start {
            Some(StartFile::Unit(path)) => (path.clone(), &self.supplied.files[path]),
            _ => (self.entry().0.into(), &self.text),
        }
    }

    /// The files that the compiler must be given beside the entry.
    pub fn other_units(&self) -> Vec<&Path> {
        let supplied = self.supplied.units.iter().map(PathBuf::as_path);
        self.own_units().into_iter().chain(supplied).collect()
    }

    fn own_units(&self) -> Vec<&Path> {
        let Some(syntax) = self.syntax().filter(|_| self.root.is_some()) else { return Vec::new() };
        let texts = || self.companions.values().chain([&self.text]);
        let is_unit = |path: &&Path| match syntax {
            Syntax::C => {
                !Syntax::is_header(path)
                    && !texts()
                        .flat_map(|text| imports::own_headers(text))
                        .any(|header| header.file_name() == path.file_name())
            }
            // Other folders are other packages, which Go finds by itself.
            Syntax::Go => {
                path.components().count() == 1 && !path.to_string_lossy().ends_with("_test.go")
            }
            Syntax::CSharp | Syntax::Java | Syntax::Kotlin => true,
            Syntax::JavaScript | Syntax::Python | Syntax::Rust => false,
        };
        let paths = self.companions.keys().map(PathBuf::as_path);
        paths.filter(|path| Syntax::of(path) == Some(syntax)).filter(is_unit).collect()
    }

    /// The files that must lie beside the entry, by their paths from its folder.
    pub fn local_headers(&self) -> Files {
        match (&self.root, self.syntax()) {
            (None, Some(Syntax::C)) => imports::reached_from(&self.path, &self.text),
            // These are only candidates; the compiler decides which it needs.
            (None, Some(Syntax::Java)) => Files::new(),
            _ => self.companions.clone(),
        }
    }

    /// Whether it finds its libraries from its own path, so that a copy would not do.
    pub fn runs_in_place(&self) -> bool {
        self.syntax() == Some(Syntax::Python)
            && self.notes.is_empty()
            && self.supplied.files.is_empty()
            && regex!(r"sys\.path\b").is_match(&self.text)
            && regex!(r"__file__|sys\.path\[0\]").is_match(&self.text)
            && std::fs::read(&self.path).is_ok_and(|saved| {
                *text::unix_lines(saved.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&saved).into())
                    == self.text
            })
    }

    /// The first file such as `input.txt` that the source names, outside comments and
    /// `#ifndef ONLINE_JUDGE` and the like.
    pub fn named_input_file(&self) -> Option<String> {
        let has = |text: &[u8], words: &[&str]| {
            words.iter().any(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
        };
        // These read standard input without moving its offset, so a run would seem to ignore it.
        if has(&self.text, &["/dev/stdin", "/dev/fd", "mmap"]) {
            return None;
        }
        let named = regex!(r#"["']([^"'\s]*\.(?:txt|in|inp))["']"#);
        let mut is_local = false;
        self.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start).find_map(|line| {
            is_local = (is_local || line.starts_with(b"#if")) && !line.starts_with(b"#endif");
            let is_skipped = is_local || line.starts_with(b"#") || line.starts_with(b"//");
            let name =
                (has(line, &[".txt", ".in"]) && !is_skipped).then(|| named.captures(line))??;
            Some(String::from_utf8_lossy(&name[1]).into_owned())
                .filter(|name| !name.contains("out"))
        })
    }
}

/// One file as a compiler should get it.
fn tidy(label: &str, path: &Path, bytes: &[u8], notes: &mut Vec<String>) -> Vec<u8> {
    let syntax = Syntax::of(path);
    // Python decodes a file that declares its encoding by itself.
    let mut head = bytes.splitn(3, |&byte| byte == b'\n').take(2);
    let declares = |line: &[u8]| {
        line.starts_with(b"#")
            && memchr::memmem::find(line, b"coding").is_some()
            && !line.to_ascii_lowercase().windows(3).any(|w| w == b"utf")
    };
    if syntax == Some(Syntax::Python) && head.any(declares) {
        return bytes.to_vec();
    }
    let text = text::decode_source(bytes);
    let Some((plain, line)) = syntax.and_then(|syntax| syntax.with_plain_spaces(&text)) else {
        return text.into_bytes();
    };
    notes.push(format!(
        "{label} has no-break or invisible spaces in its code, first on line {line}; it was built with plain ones, but a judge may refuse it"
    ));
    plain.into_bytes()
}
