//! Where the copies of a program's files go in a build's folder, and how messages get the user's
//! names for them back.

use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::program::source::file::Source;
use crate::program::source::syntax::Syntax;
use crate::program::source::{imports, jvm};
use crate::text::decode_source;

/// Where the Java sources found beside a file go. The table's second command names it too.
const JAVA_NEIGHBOURS: &str = ".beside";

pub struct BuildFolder<'a> {
    source: &'a Source,
    /// The copy of the source's folder, within the build's. It is nested deeply enough for each
    /// `../` that the source uses to stay inside the build.
    home: PathBuf,
}

impl<'a> BuildFolder<'a> {
    pub fn of(source: &'a Source) -> Self {
        let mut layout = Self { source, home: PathBuf::new() };
        let climb =
            |path: PathBuf| path.components().filter(|part| *part == Component::ParentDir).count();
        let depth = layout.companions().map(|(copy, ..)| climb(copy)).max().unwrap_or(0);
        let real = imports::normalized(source.home());
        let names: Vec<_> = imports::below_root(&real).collect();
        let padding = std::iter::repeat_n("up".as_ref(), depth.saturating_sub(names.len()));
        layout.home =
            padding.chain(names[names.len().saturating_sub(depth)..].iter().copied()).collect();
        layout
    }

    /// The folder that the entry is built in.
    pub fn folder_in(&self, build: &Path) -> PathBuf {
        build.iter().chain(&self.home).collect()
    }

    /// Each file but the entry: where its copy goes, its own path and its text.
    fn companions(&self) -> impl Iterator<Item = (PathBuf, &'a Path, &'a [u8])> {
        let are_neighbours =
            self.source.root.is_none() && self.source.syntax() == Some(Syntax::Java);
        self.source.companions.iter().map(move |(path, text)| {
            let copy = if are_neighbours {
                let package =
                    jvm::package_prefix(&Syntax::Java.code(&String::from_utf8_lossy(text)));
                let folder = Path::new(JAVA_NEIGHBOURS).join(package.replace('.', "/"));
                folder.join(path.file_name().unwrap_or_default())
            } else {
                path.clone()
            };
            (copy, path.as_path(), text.as_slice())
        })
    }

    pub fn has_java_neighbours(&self) -> bool {
        self.companions().any(|(copy, ..)| copy.starts_with(JAVA_NEIGHBOURS))
    }

    /// Every copy, by its path in the build. A later one replaces an earlier one.
    pub fn files(&self) -> Vec<(PathBuf, &'a [u8])> {
        let entry = (PathBuf::from(self.source.entry().0), self.source.text.as_slice());
        let supplied =
            self.source.supplied.files.iter().map(|(path, text)| (path.clone(), &text[..]));
        let copies =
            self.companions().map(|(copy, _, text)| (copy, text)).chain(supplied).chain([entry]);
        // Without this, Node would obey a package.json in some folder above the cache.
        let barrier = (self.source.syntax() == Some(Syntax::JavaScript))
            .then(|| (PathBuf::from("package.json"), &b"{}\n"[..]));
        let placed = copies.map(|(copy, text)| (imports::normalized(&self.home.join(copy)), text));
        barrier.into_iter().chain(placed).collect()
    }

    /// The files and folders at the top of a program that is a folder, as they lie in a build.
    pub fn top_of_folder(&self, build: &Path) -> Vec<PathBuf> {
        let entries =
            self.source.root.iter().flat_map(|_| std::fs::read_dir(self.folder_in(build)));
        let is_shown = |name: &OsString| !name.as_encoded_bytes().starts_with(b".");
        entries
            .flatten()
            .flatten()
            .filter(|it| is_shown(&it.file_name()))
            .map(|it| it.path())
            .collect()
    }

    pub fn write_to(&self, build: &Path) -> io::Result<()> {
        self.files().into_iter().try_for_each(|(path, text)| {
            let path = build.join(path);
            std::fs::create_dir_all(path.parent().unwrap_or(build))?;
            std::fs::write(path, text)
        })
    }

    /// The user's name for each copy in these folders.
    pub fn labels(&self, builds: &[&Path]) -> Labels {
        let source = self.source;
        let own = source.root.as_ref().and_then(|root| source.path.strip_prefix(root).ok());
        let entry_label = own.map_or(source.label.clone(), |own| source.label_of(own));
        let mut named = vec![(PathBuf::from(source.entry().0), entry_label)];
        named.extend(self.companions().map(|(copy, path, _)| (copy, source.label_of(path))));
        named.extend(source.supplied.files.keys().map(|it| (it.clone(), it.display().to_string())));
        let mut labels = Vec::new();
        for folder in builds.iter().map(|build| self.folder_in(build)) {
            labels.extend(named.iter().map(|(copy, label)| {
                (imports::normalized(&folder.join(copy)).display().to_string(), label.clone())
            }));
        }
        // One path may start with another, as `a.cpp` does with `a.c`.
        labels.sort_by_key(|(copy, _)| std::cmp::Reverse(copy.len()));
        Labels(labels)
    }
}

/// The paths of copies, each with the user's name for the file.
#[derive(Debug, Clone, Default)]
pub struct Labels(Vec<(String, String)>);

/// A line of one of the user's files.
pub struct Place {
    pub file: String,
    pub line: usize,
    pub text: Option<String>,
}

impl Labels {
    /// The first `PATH:LINE` in a report that is in a copy, or in a header under `home`.
    pub fn first_place(&self, report: &str, home: &Path) -> Option<Place> {
        let home = format!("{}{}", home.display(), std::path::MAIN_SEPARATOR);
        report.lines().find_map(|line| {
            let copy = self.0.iter().find_map(|(copy, _)| line.find(copy));
            let start = copy
                .or_else(|| line.find(&home).filter(|&at| !line[..at].ends_with(|c| c != ' ')))?;
            let found =
                regex::regex!(r"^((?:[A-Za-z]:)?[^:]+):([0-9]+)").captures(&line[start..])?;
            let (file, line) = (self.apply(&found[1]), found[2].parse::<usize>().ok()?);
            let saved = std::fs::read(&file).ok().map(|bytes| decode_source(&bytes));
            let text =
                saved.and_then(|text| Some(text.lines().nth(line.checked_sub(1)?)?.to_owned()));
            Some(Place { file, line, text })
        })
    }

    pub fn apply(&self, message: &str) -> String {
        self.0
            .iter()
            .fold(message.to_owned(), |message, (copy, label)| message.replace(copy, label))
    }

    /// The same for a compiler's messages, some of which start with a path from its own folder.
    pub fn apply_from(&self, folder: &Path, message: &str) -> String {
        let relabel = |line: &str| {
            let short = line.strip_prefix("./").or(line.strip_prefix(r".\")).unwrap_or(line);
            let found = self.0.iter().find_map(|(copy, label)| {
                let rest =
                    short.strip_prefix(Path::new(copy).strip_prefix(folder).ok()?.to_str()?)?;
                rest.starts_with([':', '(']).then(|| format!("{label}{rest}"))
            });
            found.unwrap_or_else(|| self.apply(line))
        };
        message.split_inclusive('\n').map(relabel).collect()
    }
}
