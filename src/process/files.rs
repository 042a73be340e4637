//! Files that appear whole or not at all, and temporary ones that do not outlive caseforge.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::host::Host;
use super::interrupt::Guard;
use super::platform::Platform;

/// Creates a file that does not exist yet. It gets its name only once it is complete, so not even
/// a kill leaves a part of it.
pub fn create_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Host::check_name(path)?;
    Host::create_by_linking(path, folder_of(path), bytes).unwrap_or_else(|| {
        let _cleans_up = Guard::new();
        let mut file = temporary_for(path)?;
        file.write_all(bytes)?;
        Ok(file.persist_noclobber(path).map(drop)?)
    })
}

/// A temporary file that can be renamed to `path`. If it is to replace a file, it starts out
/// private, since that one may be.
pub fn temporary_for(path: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    if let Some(usual) = Host::usual_permissions().filter(|_| !path.exists()) {
        builder.permissions(usual);
    }
    builder.prefix(".caseforge-").tempfile_in(folder_of(path))
}

/// Gives a temporary file the name of one that exists.
pub fn replace_with(new: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut waiting = Some(new);
    Host::patiently(|| {
        let refused = waiting.take().and_then(|new| new.persist(path).err());
        refused.map_or(Ok(()), |refused| {
            waiting = Some(refused.file);
            Err(refused.error)
        })
    })
}

/// With all links resolved, and spelt as a user or a compiler would. `canonicalize` is as good for
/// comparing, but on Windows it gives a form that many programs cannot read.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// A relative path as records and packages have it on every system, with `/` between its parts.
pub fn portable_name(path: &Path) -> String {
    let name = path.to_string_lossy();
    match std::path::MAIN_SEPARATOR {
        '/' => name.into_owned(),
        own => name.replace(own, "/"),
    }
}

/// Whether two paths are spelt alike, or lead to one file or folder.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    one == other || real(one).is_some_and(|one| Some(one) == real(other))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a file is machine code, as the `a.out` that a compiler leaves beside `a.in` is.
pub fn is_compiled(path: &Path) -> bool {
    starts_with_any(path, &MACHINE_CODE)
}

/// Whether the system could run a file, whatever its mode: some disks mark all files executable.
pub fn is_program(path: &Path) -> bool {
    starts_with_any(path, &[&MACHINE_CODE[..], &[b"#!"]].concat())
}

/// How ELF, Mach-O and PE files start.
const MACHINE_CODE: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"MZ\x90\0", b"MZx\0"];

fn starts_with_any(path: &Path, marks: &[&[u8]]) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && marks.iter().any(|mark| start.starts_with(mark))
}

/// A folder that is removed when this is dropped, after Ctrl-C too.
pub struct TempFolder {
    path: PathBuf,
    _guard: Guard,
}

impl TempFolder {
    pub fn new() -> io::Result<Self> {
        let system = Host::temporary_home();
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
        let _ = Host::remove_folder(&self.path);
    }
}
