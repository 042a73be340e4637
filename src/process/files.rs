//! Files that appear whole or not at all, and temporary ones that do not outlive the tool.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD};

use super::backend::Backend;
use super::interrupt::Guard;
use super::kernel;

/// Creates a file that does not exist yet. It gets its name only once it is complete, so not even
/// a kill leaves a part of it.
pub fn create_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let has_proc = Backend::current() == Backend::Linux;
    let Some(mut file) = has_proc.then(|| kernel::nameless_file(folder_of(path))).flatten() else {
        return Ok(staged(path, bytes, &Guard::new())?.persist_noclobber(path).map(drop)?);
    };
    file.write_all(bytes)?;
    Ok(rustix::fs::linkat(
        CWD,
        format!("/proc/self/fd/{}", file.as_raw_fd()),
        CWD,
        path,
        AtFlags::SYMLINK_FOLLOW,
    )?)
}

fn staged(path: &Path, bytes: &[u8], _: &Guard) -> io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::Builder::new()
        .prefix(".caseforge-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder_of(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path)
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// Whether the system could run a file, whatever its mode: some disks mark all files executable.
pub fn is_program(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && (start.starts_with(b"#!") || &start == b"\x7FELF")
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// A folder that is removed when this is dropped, after Ctrl-C too.
pub struct TempFolder {
    path: PathBuf,
    _guard: Guard,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let system = std::env::temp_dir();
        Self::within(&system).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot make a temporary folder in {}: {error}", system.display()),
            )
        })
    }

    pub fn within(parent: &Path) -> io::Result<Self> {
        let _guard = Guard::new();
        let path = tempfile::Builder::new().prefix(".caseforge-").tempdir_in(parent)?.keep();
        Ok(Self { path: std::path::absolute(path)?, _guard })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        let _ = remove_folder(&self.path);
    }
}

/// Removes a folder, even if a program has taken the permissions from parts of it.
fn remove_folder(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path).or_else(|_| {
        let mut pending = vec![path.to_owned()];
        while let Some(folder) = pending.pop() {
            fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
            let entries = fs::read_dir(&folder)?.flatten();
            pending.extend(
                entries
                    .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                    .map(|entry| entry.path()),
            );
        }
        fs::remove_dir_all(path)
    })
}

/// Gives a folder a link to each of these, under its own name.
pub(super) fn link_into(folder: &Path, targets: &[PathBuf]) -> io::Result<()> {
    targets.iter().try_for_each(|target| {
        std::os::unix::fs::symlink(target, folder.join(target.file_name().unwrap_or_default()))
    })
}

/// Leaves a folder empty and usable, whatever a program did to it.
pub(super) fn empty_folder(handle: &File, path: &Path) -> io::Result<()> {
    if handle.metadata()?.permissions().mode() & 0o700 != 0o700 {
        handle.set_permissions(Permissions::from_mode(0o700))?;
    }
    fs::read_dir(path)?.try_for_each(|entry| {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            remove_folder(&entry.path())
        } else {
            fs::remove_file(entry.path())
        }
    })
}
