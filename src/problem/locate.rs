//! Decides which problem a command is about.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::builtin;
use super::definition::{CONFIG_FILE, FORMAT_FILE, Problem};
use super::folder::Folder;
use super::load::FormatChoice;
use super::open;
use super::output_format::OUTPUT_FORMAT_FILE;
use crate::process::files::{folder_of, real_path};
use crate::process::{Host, Platform};
use crate::text::listed_briefly;

/// The files of other tools whose problem folders cannot be opened.
const OTHER_TOOLS: [&str; 2] = ["init.yml", "testdata/config.yaml"];
/// What a folder holds where someone works on a problem that has no format yet.
const SIGNS_OF_A_PROBLEM: [&str; 5] =
    ["statement.md", "samples", "test", "solutions", "data/secret"];
/// Looking around must stay quick in a large folder.
const MOST_ENTRIES_SEARCHED: usize = 2000;

/// What a command does with a path that it is given.
#[derive(Clone, Copy, PartialEq)]
pub enum PathUse {
    /// A program to judge.
    Run,
    /// An input, or a folder of tests or for them.
    Data,
    /// A file to write, which is for the problem in its own folder.
    NewFile,
    /// A reference or a checker.
    Tool,
}

/// What the command line says about the problem.
#[derive(Default)]
pub struct Wish<'a> {
    pub folder: Option<&'a Path>,
    pub format: FormatChoice<'a>,
    /// The programs and tests that it names. They may lie in the folder of the problem meant.
    pub paths: Vec<(PathUse, &'a Path)>,
    /// Whether it names a reference, a checker, a validator or a generator.
    pub names_roles: bool,
    /// Whether it names both a generator and a reference, which are a whole problem.
    pub is_self_contained: bool,
}

/// A problem's folder, and the file that makes it one.
type Home = (PathBuf, &'static str);

/// The problem that is named; else the one beside the program; else the one in the current folder
/// or the nearest above it; else the one that holds the program; else the built-in one.
pub fn locate(wish: &Wish) -> Result<Problem> {
    match (wish.folder, wish.format) {
        (Some(folder), _) => return named(folder, wish.format),
        (None, FormatChoice::File(path)) => return Problem::bare(Some(path)),
        (None, _) => {}
    }
    let mut warnings = Vec::new();
    let near = problem_beside(wish)?.into_iter().chain(enclosing_problem(Path::new("")));
    for (folder, file) in near.chain(std::iter::once_with(|| problem_holding(wish)).flatten()) {
        match distrust(&folder, file) {
            None => return in_folder(&folder, wish.format),
            Some(why) => warnings.push(format!(
                "{} was not used, since {why}; if you trust it, add --problem {}",
                folder.join(file).display(),
                quoted(&folder)
            )),
        }
    }
    let around = problems_around(wish.paths.iter().map(|(_, path)| *path));
    let around = Vec::from_iter(around.into_iter().map(|(folder, _)| folder));
    warnings.extend(offer(&around, "problem folder", "--problem"));
    let of_other_tool = problem_of_another_tool().map(|path| path.display().to_string());
    if matches!(wish.format, FormatChoice::None) || wish.is_self_contained {
        let mut problem = Problem::bare(None)?;
        (problem.home, problem.tests_folder) =
            (Some(Folder::Disk(PathBuf::new())), Some("tests".into()));
        warnings.extend(of_other_tool.map(|path| {
            format!("{path} is not read, so its limits and its checker are not in force; give them as flags")
        }));
        problem.warnings = warnings;
        return Ok(problem);
    }
    if warnings.is_empty() {
        warnings.extend(problems_below());
    }
    warnings.extend(of_other_tool.map(|path| {
        format!("{path} describes a problem for another tool; to use its tests, add --no-format and --tests DIR")
    }));
    if warnings.is_empty()
        && let Some(sign) = SIGNS_OF_A_PROBLEM.iter().find(|sign| Path::new(sign).exists())
        && !wish.paths.iter().any(|(_, path)| path.starts_with(sign))
    {
        warnings.push(format!(
            "{sign} here may belong to another; for that, add --format FILE, or --no-format and --tests DIR"
        ));
    }
    if warnings.is_empty() && wish.names_roles {
        warnings.push(
            "a program of your own does not change the problem; for another one, add --format FILE or --no-format"
                .to_owned(),
        );
    }
    let mut problem = Problem::load(Folder::of_builtin(builtin::DEFAULT), wish.format)?;
    let explained = |warning| {
        let (title, name) = (&problem.name, builtin::DEFAULT.name());
        format!("this is about the built-in problem, {title} (--problem {name}): {warning}")
    };
    (problem.warnings, problem.is_fallback) = (warnings.into_iter().map(explained).collect(), true);
    Ok(problem)
}

/// The problem folder that has the files' name, in small or capital letters if not as it is:
/// `a.cpp` is for the problem in `a/` beside it.
fn problem_beside(wish: &Wish) -> Result<Option<Home>> {
    let files = wish.paths.iter().filter(|(usage, _)| *usage != PathUse::Tool);
    // One look at each folder is quicker than three for each of a thousand files.
    let parents = BTreeSet::from_iter(files.clone().map(|(_, path)| folder_of(path)));
    let entries = parents.iter().flat_map(|it| it.read_dir()).flatten().flatten();
    let others = entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_file()));
    let subfolders =
        BTreeSet::from_iter(others.map(|it| it.file_name().to_string_lossy().to_lowercase()));
    let beside = |&(usage, program): &(PathUse, &Path)| {
        let stem = program.extension().and(program.file_stem())?.to_str()?;
        let others = [stem.to_lowercase(), stem.to_uppercase()];
        let names =
            [stem].into_iter().chain(others.iter().map(String::as_str).filter(|it| *it != stem));
        let around = program.parent().filter(|_| usage == PathUse::NewFile).map(Path::to_owned);
        let names = names.filter(|_| subfolders.contains(&others[0]));
        let namesakes = names.map(|name| program.with_file_name(name));
        let mut folders = namesakes.filter(|folder| folder.is_dir()).chain(around);
        folders.find_map(|folder| defining_file(&folder).map(|file| (folder, file)))
    };
    let mut found = BTreeSet::from_iter(files.filter_map(beside));
    let names = Vec::from_iter(found.iter().map(|(folder, _)| quoted(folder)));
    ensure!(
        names.len() < 2,
        "these files are for the problems {}; name one with --problem, or run one at a time",
        listed_briefly(&names)
    );
    Ok(found.pop_first())
}

/// The problem folder that the first program lies in, unless the command line gives a whole problem.
/// Whoever runs a program from there trusts that folder's other programs too, which is not so for
/// a mere input.
fn problem_holding(wish: &Wish) -> Option<Home> {
    let (_, program) = wish.paths.iter().find(|(usage, _)| *usage == PathUse::Run)?;
    if wish.is_self_contained { None } else { problems_around([*program]).pop() }
}

fn named(path: &Path, format: FormatChoice) -> Result<Problem> {
    let folder = path.parent().unwrap_or(path);
    match builtin::find(&path.to_string_lossy()) {
        Some(builtin) if !path.is_dir() => Problem::load(Folder::of_builtin(builtin), format),
        _ if path.is_file() && defining_file(folder).is_some_and(|file| path.ends_with(file)) => {
            in_folder(folder, format)
        }
        _ if path.ends_with(CONFIG_FILE) => Problem::load(Folder::Disk(folder.to_owned()), format),
        _ => in_folder(path, format),
    }
}

fn in_folder(folder: &Path, format: FormatChoice) -> Result<Problem> {
    if let Some(kind) = open::kind_of(folder).filter(|_| defining_file(folder) != Some(CONFIG_FILE))
    {
        return open::open(kind, folder, format);
    } else if defining_file(folder) != Some(FORMAT_FILE) {
        return Problem::load(Folder::Disk(folder.to_owned()), format);
    }
    let mut problem = match format {
        FormatChoice::Own => Problem::bare(Some(&folder.join(FORMAT_FILE)))?,
        FormatChoice::File(path) => Problem::bare(Some(path))?,
        FormatChoice::None => Problem::bare(None)?,
    };
    problem.home = Some(Folder::Disk(folder.to_owned()));
    problem.tests_folder = Some(folder.join("tests"));
    Ok(problem)
}

fn defining_file(folder: &Path) -> Option<&'static str> {
    let own = |file| folder.join(file).symlink_metadata().is_ok().then_some(file);
    own(CONFIG_FILE).or_else(|| open::kind_of(folder).map(|kind| kind.marker)).or(own(FORMAT_FILE))
}

/// `start` and each folder above it, nearest first, spelled as `start/..`, `start/../..`.
fn upward(start: &Path) -> impl Iterator<Item = PathBuf> {
    let depth = start.join(".").canonicalize().map_or(0, |real| real.ancestors().count());
    std::iter::successors(Some(start.to_owned()), |folder| Some(folder.join(".."))).take(depth)
}

fn enclosing_problem(start: &Path) -> Option<Home> {
    upward(start).find_map(|folder| defining_file(&folder).map(|file| (folder, file)))
}

/// A problem runs commands. A user chose to be in the current folder, but may never have
/// looked at those above it.
fn distrust(folder: &Path, file: &str) -> Option<String> {
    if folder.as_os_str().is_empty() {
        return None;
    }
    let of_folder = Host::foreign_control(folder).map(|how| format!("its folder {how}"));
    of_folder.or_else(|| Host::foreign_control(&folder.join(file)).map(|how| format!("it {how}")))
}

/// The problem folders that hold these paths, apart from one that holds the current folder too.
fn problems_around<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Vec<Home> {
    let home = |start: &Path| {
        let (folder, file) = enclosing_problem(start)?;
        Some((shortest(&folder)?, file))
    };
    let starts: BTreeSet<&Path> = (paths.into_iter())
        .map(|path| if path.is_dir() { path } else { path.parent().unwrap_or(path) })
        .collect();
    let mut homes: BTreeSet<Home> = starts.into_iter().filter_map(home).collect();
    if let Some(own) = home(Path::new("")) {
        homes.remove(&own);
    }
    homes.into_iter().collect()
}

/// Offers the problem folders, or else the formats, up to two levels down.
fn problems_below() -> Option<String> {
    let (mut folders, mut formats) = (Vec::new(), Vec::new());
    // Level by level, so that one large subfolder cannot hide its neighbours.
    for depth in 1..=2 {
        let walk = WalkDir::new(".").max_depth(depth).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        let entries = walk.flatten().take(MOST_ENTRIES_SEARCHED);
        for entry in entries.filter(|entry| entry.depth() == depth) {
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
            if path.to_string_lossy().ends_with(OUTPUT_FORMAT_FILE) {
                continue;
            } else if path.extension().is_some_and(|extension| extension == "format") {
                formats.push(path);
            } else if !entry.file_type().is_file() && defining_file(&path).is_some() {
                folders.push(path);
            }
        }
    }
    folders.sort();
    formats.sort();
    offer(&folders, "problem folder", "--problem").or_else(|| offer(&formats, "format", "--format"))
}

fn offer(paths: &[PathBuf], noun: &str, flag: &str) -> Option<String> {
    let names: Vec<String> = paths.iter().map(|path| quoted(path)).collect();
    let first = names.first()?;
    Some(match names.len() {
        1 => format!("{first} is a {noun}; to use it, add {flag} {first}"),
        _ => format!("{} are {noun}s; to use one, add {flag} {first}", listed_briefly(&names)),
    })
}

/// Looks here and two levels up, which reaches the root of a package from its solutions.
fn problem_of_another_tool() -> Option<PathBuf> {
    let folders = upward(Path::new("")).take(3);
    folders.flat_map(|folder| OTHER_TOOLS.map(|file| folder.join(file))).find(|path| path.is_file())
}

/// A folder's path from the current one if it lies below it, and otherwise from the root.
fn shortest(folder: &Path) -> Option<PathBuf> {
    let real = real_path(folder.join(".")).ok()?;
    Some(real.strip_prefix(real_path(".").ok()?).unwrap_or(&real).to_owned())
}

fn quoted(path: &Path) -> String {
    Host::quote(&path.to_string_lossy()).into_owned()
}
