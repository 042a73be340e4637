//! The confinement of each kind of run: a question to a toolchain, a build, and a program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::regex;

use super::needs::{Author, Needs};
use super::privacy::{Privacy, canonical, own_code};
use super::readable::Access;
use crate::process::files::folder_of;
use crate::process::{Confinement, Party};
use crate::program::source::file::Source;
use crate::program::source::syntax::Syntax;

/// What a built program may touch, depending on its role.
#[derive(Debug, Clone, Default)]
pub struct Confinements {
    pub as_solution: Arc<Confinement>,
    pub as_tool: Arc<Confinement>,
}

impl Confinements {
    pub fn let_read(&mut self, folder: &Path) {
        for confinement in [&mut self.as_solution, &mut self.as_tool] {
            Arc::make_mut(confinement).readable.push(folder.to_owned());
        }
    }
}

/// What a program was made from.
pub enum Origin<'a> {
    Source(&'a Source),
    Command { label: &'a str },
}

/// For a `version` or a `locate` command.
pub fn of_question(privacy: &Privacy, command: &[OsString]) -> Confinement {
    let mut access = Access::new(privacy, None);
    Needs::of(&mut access).command(command, Author::Problem);
    access.confinement(Party::Tool)
}

/// What a compiler may read whatever the source includes. `ours` are folders in the cache.
fn compiler_access<'a>(
    privacy: &'a Privacy,
    source: &Source,
    command: &[OsString],
    ours: &[&Path],
) -> Access<'a> {
    let mut access = Access::new(privacy, [source.home().to_owned()]);
    ours.iter().for_each(|folder| access.add(folder));
    // The table gives C's compilers the source's folder only to look for headers in.
    let is_home = |word: &&OsString| Path::new(word) == source.home();
    let words: Vec<OsString> = command.iter().filter(|word| !is_home(word)).cloned().collect();
    Needs::of(&mut access).command(&words, Author::Problem);
    access
}

/// For a compiler or a build script, which may write in `writable`.
pub fn of_build(
    privacy: &Privacy,
    source: &Source,
    command: &[OsString],
    writable: &[&Path],
) -> Confinement {
    let mut access = compiler_access(privacy, source, command, writable);
    let is_known_compiler = |word: &OsString| {
        regex!(r"(?:^|[/-])(?:gcc|cc|[cg]\+\+|clang|clang\+\+|rustc)(?:-[0-9.]+)?$")
            .is_match(&word.to_string_lossy())
    };
    // The first word may be a launcher, such as `ccache`.
    if command.iter().take(2).any(is_known_compiler) {
        access.add_nearly_everything();
    } else if command.iter().any(|word| Path::new(word) == source.home()) {
        // Another compiler does not tell which of the files in `{source_dir}` it needs.
        access.add_files_in(source.home(), |_| true);
    }
    if source.syntax() == Some(Syntax::C) {
        Needs::of(&mut access).program(&source.path);
    }
    if privacy.is_tool(&source.label) {
        privacy.problem.iter().for_each(|folder| access.add_for_tool(folder));
    }
    let writable = writable.iter().map(|&folder| folder.to_owned()).collect();
    Confinement { writable, ..access.confinement(Party::Tool) }
}

/// The first of the files that a compiler reported which the source had no right to include.
pub fn forbidden_include<'f>(
    privacy: &Privacy,
    source: &Source,
    command: &[OsString],
    included: &'f [PathBuf],
) -> Option<&'f PathBuf> {
    let access = compiler_access(privacy, source, command, &[]);
    included.iter().find(|file| {
        let Some(file) = canonical(file).filter(|file| !access.covers(file)) else { return false };
        // Many C++ headers have no extension, such as `atcoder/all`.
        let is_header = source.syntax() == Some(Syntax::C)
            && file.extension().is_none()
            && !privacy.is_test_data(&file);
        !is_header && !privacy.may_include(source, &file)
    })
}

/// For a program that `command` runs, with these builds of its own.
pub fn of_program(
    privacy: &Privacy,
    origin: Origin,
    command: &[OsString],
    builds: &[&Path],
) -> Confinements {
    let (own_folders, author) = match origin {
        Origin::Source(source) => (vec![source.home().to_owned()], Author::Problem),
        Origin::Command { label } => (
            own_code(command).iter().map(|file| folder_of(file).to_owned()).collect(),
            if privacy.is_problems_own(label) { Author::Problem } else { Author::User },
        ),
    };
    let mut access = Access::new(privacy, own_folders.clone());
    builds.iter().for_each(|build| access.add(build));
    Needs::of(&mut access).command(command, author);
    let as_solution = Arc::new(access.confinement(Party::Solution));
    // If there is no problem's folder, a tool may read the folder that it lies in.
    let folders = privacy.problem.as_ref().map_or(own_folders, |folder| vec![folder.clone()]);
    folders.iter().for_each(|folder| access.add_for_tool(folder));
    Confinements { as_solution, as_tool: Arc::new(access.confinement(Party::Tool)) }
}
