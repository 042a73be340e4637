//! A problem's files, on disk or inside the binary.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};

use super::{Role, builtin, read_limited};
use crate::input::MAX_INPUT_BYTES;
use crate::judge::Protocol;
use crate::program::{Languages, Source, Submission, split_command};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/testdata/problems/boj-20209");
static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/testdata/problems/sum");

#[derive(Clone)]
pub enum Folder {
    Disk(PathBuf),
    Embedded(&'static str, &'static Dir<'static>),
}

impl Folder {
    pub const BUILT_IN: Self = Self::Embedded(builtin::NAME, &BUILT_IN);
    /// The small problem that `init` writes.
    pub const STARTER: Self = Self::Embedded("sum", &STARTER);

    pub fn embedded(name: &str) -> Option<Self> {
        (name == builtin::NAME).then_some(Self::BUILT_IN)
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Disk(root) => root
                .join(".")
                .canonicalize()
                .ok()
                .and_then(|root| Some(root.file_name()?.display().to_string()))
                .unwrap_or_default(),
            Self::Embedded(name, _) => (*name).to_owned(),
        }
    }

    /// How messages name one of its files.
    pub(super) fn label(&self, file: &str) -> String {
        match self {
            Self::Disk(root) => root.join(file).display().to_string(),
            Self::Embedded(name, _) => format!("{name}/{file}"),
        }
    }

    pub(super) fn has(&self, file: &str) -> bool {
        match self {
            Self::Disk(root) => root.join(file).is_file(),
            Self::Embedded(_, files) => files.get_file(file).is_some(),
        }
    }

    pub fn read(&self, file: &str) -> Result<Vec<u8>> {
        match self {
            Self::Disk(root) => read_limited(&root.join(file), MAX_INPUT_BYTES),
            Self::Embedded(_, files) => Ok(files
                .get_file(file)
                .with_context(|| format!("cannot read {}", self.label(file)))?
                .contents()
                .to_vec()),
        }
    }

    /// The names in one of its folders, in natural order; none if there is no such folder.
    pub(super) fn list(&self, folder: &str) -> Result<Vec<String>> {
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut names: Vec<String> = match self {
            Self::Embedded(_, files) => files
                .get_dir(folder)
                .into_iter()
                .flat_map(Dir::entries)
                .map(|entry| name(entry.path()))
                .collect(),
            Self::Disk(root) => match std::fs::read_dir(root.join(folder)) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    Vec::new()
                }
                entries => (entries
                    .and_then(|entries| entries.map(|entry| Ok(name(&entry?.path()))).collect()))
                .with_context(|| format!("cannot read {}", self.label(folder)))?,
            },
        };
        names.retain(|name| !name.starts_with('.') && name != "__pycache__");
        alphanumeric_sort::sort_str_slice(&mut names);
        Ok(names)
    }

    /// Every file of an embedded problem, with its path.
    pub fn embedded_files(&self) -> Vec<(&'static Path, &'static [u8])> {
        let Self::Embedded(_, root) = self else { return Vec::new() };
        let (mut pending, mut files) = (vec![*root], Vec::new());
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path(), file.contents())));
        }
        files
    }

    pub(super) fn submission(&self, file: &str, languages: &Languages) -> Result<Submission> {
        match self {
            Self::Disk(root) => Submission::from_path(&root.join(file), languages),
            Self::Embedded(..) => Ok(Submission::Source(Source::new(
                self.label(file),
                Path::new("/").join(self.label(file)),
                &self.read(file)?,
            ))),
        }
    }

    /// A file of the problem, perhaps with arguments, or else a command line.
    pub(super) fn role(
        &self,
        line: &str,
        protocol: Protocol,
        languages: &Languages,
    ) -> Result<Role> {
        let mut words = if self.has(line) { vec![line.to_owned()] } else { split_command(line)? };
        let (submission, arguments) = match self {
            _ if self.has(&words[0]) => {
                (self.submission(&words[0], languages)?, words.split_off(1))
            }
            Self::Disk(root) if languages.of(Path::new(&words[0])).is_none() => {
                (Submission::from_command(line, root)?, Vec::new())
            }
            _ => bail!("there is no file {}", self.label(&words[0])),
        };
        Ok(Role { submission, arguments, protocol })
    }
}
