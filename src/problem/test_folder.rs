//! Finds the tests in a folder, and accounts for each file that is not one.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::folder::Folder;
use super::pairing::pair;
use super::path_list::{PathId, PathList};
use super::test_files::TestFiles;
use super::test_name::{Half, half_of};
use super::writer;
use crate::process::files::is_compiled;
use crate::text::listed_briefly;

/// The folders of a problem that hold tests which are written or found, and not generated.
pub const SAMPLES: &str = "samples";
pub const HARDENED: &str = "hardened";

/// Kattis and Polygon keep inputs for their validators and checkers here, some broken on purpose.
const NOT_TESTS: [&str; 10] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
    "validator-tests",
    "checker-tests",
];
/// The parts of a Polygon package that hold no tests.
const POLYGON_PARTS: [&str; 6] =
    ["files", "scripts", "solutions", "statements", "statement-sections", "stresses"];
/// What tools and systems leave in a folder, by how its name starts.
const LITTER: [&str; 6] = [".git", ".caseforge-", ".DS_Store", "._", "__MACOSX", "Thumbs.db"];
/// A file with one of these extensions is about the tests, and cannot be one under an odd name.
const COMPANIONS: [&str; 19] = [
    "md", "desc", "hint", "yaml", "yml", "toml", "xml", "json", "format", "png", "jpg", "svg",
    "pdf", "c", "cpp", "py", "java", "rs", "sh",
];

#[derive(Default)]
pub struct Listing {
    /// In natural order: 1, 2, 10.
    pub tests: Vec<TestFiles>,
    /// Answer files that belong to no input.
    pub strays: Vec<PathBuf>,
    /// Files that were written with LF line ends, and are to be read so whatever they have now.
    pub converted: BTreeSet<PathBuf>,
    /// Each answer that counts, with a second answer file of the same test.
    rivals: Vec<(PathBuf, PathBuf)>,
    /// Files and folders that might be tests, but could not be read as such.
    unknown: Vec<PathBuf>,
    /// Files and folders that are known not to be tests.
    companions: Vec<PathBuf>,
}

impl Listing {
    /// `named` are inputs whatever they are called.
    fn of(root: &Path, files: Found, named: &BTreeSet<&Path>) -> Result<Self> {
        let Found { paths, mut ids } = files;
        ids.sort_unstable_by(|&a, &b| {
            let [a, b] = [a, b].map(|id| paths.get(id));
            alphanumeric_sort::compare_os_str(a, b).then_with(|| a.cmp(b))
        });
        let pairing = pair(&Vec::from_iter(ids.iter().map(|&id| paths.get(id))), named);
        let path = |&at: &usize| paths.get(ids[at]).to_owned();
        let (companions, unknown) =
            pairing.others.iter().map(path).partition(|path| is_companion(path));
        Ok(Self {
            strays: pairing.strays.iter().map(path).collect(),
            converted: BTreeSet::new(),
            rivals: pairing.rivals.iter().map(|(it, rival)| (path(it), path(rival))).collect(),
            unknown,
            companions,
            tests: TestFiles::all(root, paths, &ids, pairing.pairs)?,
        })
    }

    /// What may mean that a test was missed or misread, apart from the strays.
    pub fn warnings(&self) -> Vec<String> {
        let rivals: Vec<String> = (self.rivals.iter())
            .map(|(answer, rival)| format!("{} (not {})", answer.display(), rival.display()))
            .collect();
        let rivals = (!rivals.is_empty())
            .then(|| format!("of two answer files for one test, used {}", listed_briefly(&rivals)));
        let unknown = names(&self.unknown).map(|names| {
            format!("passed over {names}; if that is a test, make it a plain file called NAME.in, with NAME.out")
        });
        rivals.into_iter().chain(unknown).collect()
    }

    /// What was left out for good reason.
    pub fn remark(&self) -> Option<String> {
        names(&self.companions).map(|names| format!("not taken as tests: {names}"))
    }

    /// All that was not used as it stands.
    pub fn notes(&self) -> Vec<String> {
        let strays = names(&self.strays).map(|names| format!("found no input for {names}"));
        self.warnings().into_iter().chain(strays).chain(self.remark()).collect()
    }
}

fn names(paths: &[PathBuf]) -> Option<String> {
    let names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    (!names.is_empty()).then(|| listed_briefly(&names))
}

fn is_companion(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        || path.extension().is_some_and(|own| COMPANIONS.iter().any(|known| own == *known))
}

/// The files that may be parts of tests.
#[derive(Default)]
struct Found {
    paths: PathList,
    ids: Vec<PathId>,
}

impl Found {
    fn add(&mut self, path: &Path) -> Result<()> {
        self.ids.push(self.paths.add(path)?);
        Ok(())
    }
}

#[derive(Default)]
struct Walked {
    files: Found,
    unknown: Vec<PathBuf>,
    companions: Vec<PathBuf>,
}

impl Walked {
    fn walk(&mut self, root: &Path, depth: usize) -> Result<()> {
        // The current folder is walked as `.`, but its files keep their plain names.
        let is_here = root.as_os_str().is_empty();
        let spelled = |path: &Path| match path.strip_prefix(".") {
            Ok(plain) if is_here => plain.to_owned(),
            _ => path.to_owned(),
        };
        let start = if is_here { Path::new(".") } else { root };
        let mut walk =
            WalkDir::new(start).follow_links(true).min_depth(1).max_depth(depth).into_iter();
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) => {
                    if !self.take(&entry, spelled(entry.path()))? && entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                }
                // What a link to a folder above holds is listed already.
                Err(error) if error.loop_ancestor().is_some() => {}
                // A dangling link to a test is a test that cannot be read; reading it will say so.
                Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {
                    error.path().into_iter().try_for_each(|it| self.files.add(&spelled(it)))?;
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).display().to_string();
                    let cause = error.io_error().map_or(String::new(), ToString::to_string);
                    return Err(io::Error::other(cause)).context(format!("cannot read {path}"));
                }
            }
        }
        Ok(())
    }

    /// Sorts one entry, and gives whether it may be or hold a test.
    fn take(&mut self, entry: &DirEntry, path: PathBuf) -> Result<bool> {
        let (name, kind) = (entry.file_name().to_string_lossy(), entry.file_type());
        if LITTER.iter().any(|start| name.starts_with(start))
            || (name == "manifest" || name.ends_with(".interaction")) && kind.is_file()
        {
            return Ok(false);
        }
        let beside = |other: &str| path.with_file_name(other).exists();
        let is_part_of_package = || {
            (POLYGON_PARTS.contains(&name.as_ref()) && beside("problem.xml"))
                || (name != "data" && beside("problem.yaml") && beside("data"))
        };
        // Kattis's `NAME.files/` holds files for the program's working folder.
        let holds_no_tests = || {
            NOT_TESTS.contains(&name.as_ref()) || name.ends_with(".files") || is_part_of_package()
        };
        if (kind.is_dir() && holds_no_tests()) || (name == "a.out" && is_compiled(&path)) {
            self.companions.push(path);
        } else if name.starts_with('.') || !(kind.is_dir() || kind.is_file()) {
            self.unknown.push(path);
        } else {
            if kind.is_file() {
                self.files.add(&path)?;
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Adds the files of `output/` and the like, if `folder` is the `input/` beside it.
    fn walk_twins(&mut self, folder: &Path, depth: usize) -> Result<()> {
        let half = |path: &Path| half_of(path.file_name()?.as_encoded_bytes());
        let (Some(Half::Input), Some(parent)) = (half(folder), folder.parent()) else {
            return Ok(());
        };
        for entry in std::fs::read_dir(parent.join(".")).into_iter().flatten().flatten() {
            let twin = parent.join(entry.file_name());
            if half(&twin) == Some(Half::Answer) && twin.is_dir() {
                self.walk(&twin, depth)?;
            }
        }
        Ok(())
    }
}

fn list_folder(root: &Path) -> Result<Listing> {
    let mut walked = Walked::default();
    walked.walk(root, usize::MAX)?;
    walked.walk_twins(root, usize::MAX)?;
    let mut listing = Listing::of(root, walked.files, &BTreeSet::new())?;
    listing.unknown.extend(walked.unknown);
    listing.companions.extend(walked.companions);
    listing.unknown.sort();
    listing.companions.sort();
    Ok(listing)
}

/// The tests under `root`, which may also be one input file. To find none is an error.
pub fn list(root: &Path) -> Result<Listing> {
    if !root.metadata().with_context(|| format!("cannot read {}", root.display()))?.is_dir() {
        return list_files(&[root]);
    }
    writer::recover(root)?;
    let listing = list_folder(root)?;
    ensure!(
        !listing.tests.is_empty(),
        "found no tests in {}; inputs are called NAME.in, 01 or input/input0.txt{}",
        root.display(),
        listing.notes().iter().map(|note| format!("\n{note}")).collect::<String>()
    );
    Ok(listing)
}

/// The tests whose inputs are these files, with the answers that lie beside them.
pub fn list_files(inputs: &[&Path]) -> Result<Listing> {
    let mut by_folder: BTreeMap<&Path, BTreeSet<&Path>> = BTreeMap::new();
    for input in inputs {
        by_folder.entry(input.parent().unwrap_or(input)).or_default().insert(input);
    }
    let mut listing = Listing::default();
    for (folder, named) in by_folder {
        let mut walked = Walked::default();
        // A file can be read where its folder cannot; it then has no answer beside it.
        let _ = walked.walk(folder, 1).and_then(|()| walked.walk_twins(folder, 1));
        let mut files = walked.files;
        files.ids.retain(|&id| !named.contains(files.paths.get(id)));
        named.iter().try_for_each(|path| files.add(path))?;
        let Listing { mut tests, mut rivals, .. } = Listing::of("".as_ref(), files, &named)?;
        tests.retain(|test| named.contains(test.input()));
        rivals.retain(|(answer, _)| tests.iter().any(|test| test.place_for_answer() == answer));
        listing.tests.extend(tests);
        listing.rivals.extend(rivals);
    }
    Ok(listing)
}

/// The tests in a problem's `samples/`, which may be none. [`Folder::read_listed`] reads them.
pub fn list_samples(home: &Folder) -> Result<Listing> {
    list_within(home, SAMPLES)
}

/// The same for any of its folders.
pub fn list_within(home: &Folder, name: &str) -> Result<Listing> {
    match home.path(name) {
        Some(folder) if folder.is_dir() => list_folder(&folder),
        Some(_) => Ok(Listing::default()),
        None => {
            let root = PathBuf::from(home.label(name));
            let mut files = Found::default();
            home.list(name)?.iter().try_for_each(|name| files.add(&root.join(name)))?;
            Listing::of(&root, files, &BTreeSet::new())
        }
    }
}

/// Whether a folder of tests lies within `home`, or is where the link `tests` in it leads.
pub fn holds(home: &Folder, tests: &Path) -> bool {
    let Some(home) = home.path(".") else { return false };
    let real = |path: &Path| path.canonicalize().ok();
    let is_own = |tests: &PathBuf| real(&home.join("tests")).as_ref() == Some(tests);
    (real(&tests.join(".")).zip(real(&home)))
        .is_some_and(|(tests, home)| tests.starts_with(home) || is_own(&tests))
}
