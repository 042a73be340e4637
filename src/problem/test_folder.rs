//! Finds the tests in a folder, as oj, Kattis, Polygon or CMS lays them out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

/// Kattis packages keep deliberately broken files in these.
const NOT_TESTS: [&str; 4] = ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];

#[derive(Debug, Clone)]
pub struct TestFiles {
    /// Its path within the folder, without an extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct Listing {
    /// In natural order: 1, 2, 10.
    pub tests: Vec<TestFiles>,
    /// Answer files that belong to no input.
    pub strays: Vec<PathBuf>,
}

/// The places where an input's answer may be, the usual one first; none if this is no input.
pub fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    if input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) {
        ["out", "ans", "OUT"].map(|extension| input.with_extension(extension)).into()
    } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
        vec![input.with_extension("a")]
    } else if let Some(number) = name.strip_prefix("input").filter(|rest| rest.ends_with(".txt")) {
        let answer = format!("output{number}");
        let apart = input
            .parent()
            .filter(|folder| folder.ends_with("input"))
            .map(|folder| folder.with_file_name("output").join(&answer));
        apart.into_iter().chain([input.with_file_name(answer)]).collect()
    } else {
        Vec::new()
    }
}

fn is_answer(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".out", ".ans", ".a"].iter().any(|ending| name.ends_with(ending))
        || (name.starts_with("output") && name.ends_with(".txt"))
}

/// Every file under `root` that is not hidden, in natural order.
fn files(root: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(root).follow_links(true).into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || name == "__MACOSX" || NOT_TESTS.contains(&name.as_ref()))
    });
    for entry in walk {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            // A dangling link to a test is a test that cannot be read; reading it will say so.
            Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {
                files.extend(error.path().map(Path::to_owned))
            }
            Err(error) => {
                let path = error.path().unwrap_or(root).display().to_string();
                return Err(std::io::Error::other(
                    error.io_error().map_or(String::new(), ToString::to_string),
                ))
                .context(format!("cannot read {path}"));
            }
        }
    }
    files.sort_by(|a, b| alphanumeric_sort::compare_os_str(a, b));
    Ok(files)
}

/// The tests under `root`, which may also be one input file. To find none is an error.
pub fn list(root: &Path) -> Result<Listing> {
    let files = files(root)?;
    let mut unclaimed: BTreeSet<&[u8]> = files
        .iter()
        .filter(|path| is_answer(path) || path.extension().is_some_and(|e| e == "OUT"))
        .map(|path| path.as_os_str().as_encoded_bytes())
        .collect();
    let mut inputs: Vec<&PathBuf> =
        files.iter().filter(|path| !answer_paths(path).is_empty()).collect();
    if inputs.is_empty() {
        inputs.extend(files.iter().filter(|path| {
            *path == root
                || (path.extension().is_some_and(|e| e == "txt")
                    && !is_answer(path)
                    && is_numbered(path))
        }));
    }
    if inputs.is_empty() {
        bail!(
            "found no tests in {}; inputs are called NAME.in, 01 or input/input0.txt",
            root.display()
        );
    }
    let test = |input: &PathBuf| {
        // The answers lie outside the walk where `root` is one file, or CMS's `input` folder.
        let exists = |path: &PathBuf| {
            unclaimed.remove(path.as_os_str().as_encoded_bytes())
                || ((input == root || !path.starts_with(root)) && path.is_file())
        };
        let answer = answer_paths(input).into_iter().find(exists);
        let name = input
            .strip_prefix(root)
            .ok()
            .filter(|_| input != root)
            .unwrap_or(input)
            .with_extension("");
        TestFiles { name: name.display().to_string(), input: input.clone(), answer }
    };
    let tests = inputs.into_iter().map(test).collect();
    let strays = files
        .iter()
        .filter(|path| unclaimed.contains(path.as_os_str().as_encoded_bytes()))
        .cloned()
        .collect();
    Ok(Listing { tests, strays })
}

/// `1.txt` and `case2.txt` are likely inputs; `README.txt` is not.
fn is_numbered(path: &Path) -> bool {
    path.file_stem()
        .is_some_and(|stem| stem.as_encoded_bytes().last().is_some_and(u8::is_ascii_digit))
}
