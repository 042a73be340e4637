//! Writes a package as a folder or a zip. It is built beside its place and then moved there.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use zip::write::SimpleFileOptions;

use super::Entry;
use crate::problem::store::Overwrite;
use crate::process::files::{self, TempFolder, folder_of};
use crate::process::interrupt;

pub(super) fn check_free(out: &Path, overwrite: Overwrite) -> Result<()> {
    let is_empty = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_none());
    let is_package = out.join("problem.yaml").is_file() && !out.join("problem.toml").exists();
    match out.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(_) if is_empty => Ok(()),
        Ok(_) if out.is_dir() && !is_package => bail!(
            "{} exists and is no exported package, so not even --force replaces it; give a new path",
            out.display()
        ),
        Ok(_) if overwrite == Overwrite::Generated => {
            bail!("{} exists already; use --force to replace it", out.display())
        }
        Ok(_) => Ok(()),
    }
}

pub(super) fn write(entries: &[Entry], out: &Path, is_zip: bool) -> Result<()> {
    let stage_and_move = || {
        let out = out.canonicalize().unwrap_or_else(|_| out.components().collect());
        fs::create_dir_all(folder_of(&out))?;
        let stage = TempFolder::within(folder_of(&out))?;
        let (new, old) = (stage.path().join("new"), stage.path().join("old"));
        if is_zip {
            write_zip(entries, &new)?
        } else {
            write_folder(entries, &new)?
        }
        if out.exists() {
            fs::rename(&out, &old)?;
        }
        fs::rename(&new, &out).inspect_err(|_| drop(fs::rename(&old, &out)))?;
        anyhow::Ok(())
    };
    stage_and_move().with_context(|| format!("cannot write {}", out.display()))
}

fn write_folder(entries: &[Entry], root: &Path) -> Result<()> {
    for entry in entries {
        interrupt::check()?;
        let path = root.join(&entry.path);
        fs::create_dir_all(folder_of(&path))?;
        fs::write(&path, entry.content.bytes()?)?;
        if entry.is_executable {
            files::make_executable(&path)?;
        }
    }
    Ok(())
}

fn write_zip(entries: &[Entry], path: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(BufWriter::new(File::create(path)?));
    for entry in entries {
        interrupt::check()?;
        let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
        zip.start_file(
            &entry.path,
            options.unix_permissions(if entry.is_executable { 0o755 } else { 0o644 }),
        )?;
        zip.write_all(&entry.content.bytes()?)?;
    }
    Ok(zip.finish()?.flush()?)
}
