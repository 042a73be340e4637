//! The work on files and folders that takes more than one call.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rustix::fs::{AtFlags, CWD};

use super::backend::Backend;
use super::kernel;

/// Needs Linux, `/proc`, and a file system that has files with no name.
pub fn create_by_linking(path: &Path, folder: &Path, bytes: &[u8]) -> Option<io::Result<()>> {
    let mut file =
        (Backend::current() == Backend::Linux).then(|| kernel::nameless_file(folder))??;
    let open = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |()| Ok(rustix::fs::linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    Some(file.write_all(bytes).and_then(link))
}

/// Removes a folder, even if a program has taken the permissions from parts of it.
pub fn remove_folder(path: &Path) -> io::Result<()> {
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
pub fn link_into(folder: &Path, targets: &[OsString]) -> io::Result<()> {
    targets.iter().map(Path::new).try_for_each(|target| {
        std::os::unix::fs::symlink(target, folder.join(target.file_name().unwrap_or_default()))
    })
}

/// Leaves a folder empty and usable, whatever a program did to it.
pub fn empty_folder(handle: &File, path: &Path) -> io::Result<()> {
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
