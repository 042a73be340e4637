//! Keeps inputs and answers for later, without letting a large suite fill the memory.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use once_cell::sync::OnceCell;

use crate::parallel::lock;
use crate::problem::Content;
use crate::process::files::TempFolder;

/// Beyond this, they wait in temporary files.
const HELD_IN_MEMORY: usize = 128 << 20;
/// A file of its own would cost more than it saves.
const ALWAYS_IN_MEMORY: usize = 4096;
/// So many small files of stored tests stay in memory. Further ones share a temporary file.
const SMALL_FILES_HELD: usize = 4096;

#[derive(Default)]
pub struct Stash {
    folder: OnceCell<TempFolder>,
    bytes_held: AtomicUsize,
    small_files: AtomicUsize,
    shared_file: OnceCell<Arc<Mutex<File>>>,
}

impl Stash {
    pub fn keep(&self, bytes: Vec<u8>) -> Result<Content> {
        let before = self.bytes_held.fetch_add(bytes.len(), Relaxed);
        if before + bytes.len() <= HELD_IN_MEMORY || bytes.len() < ALWAYS_IN_MEMORY {
            return Ok(Content::Memory(bytes.into()));
        }
        let path = self.folder.get_or_try_init(TempFolder::new)?.path().join(before.to_string());
        std::fs::write(&path, bytes).context("cannot write a temporary file")?;
        Ok(Content::File(path.into()))
    }

    /// The same for a file of a stored test, of which there may be very many. Its own file will
    /// not do, as that may change after it was validated.
    pub fn keep_stored(&self, bytes: Vec<u8>) -> Result<Content> {
        if bytes.len() >= ALWAYS_IN_MEMORY
            || self.small_files.fetch_add(1, Relaxed) < SMALL_FILES_HELD
        {
            return self.keep(bytes);
        }
        let append = || {
            let create = || tempfile::tempfile().map(|file| Arc::new(Mutex::new(file)));
            let shared = self.shared_file.get_or_try_init(create)?;
            let mut file = lock(shared);
            let start = u32::try_from(file.seek(SeekFrom::End(0))?).ok();
            let Some((start, length)) = start.zip(u16::try_from(bytes.len()).ok()) else {
                return Ok(None);
            };
            file.write_all(&bytes)?;
            std::io::Result::Ok(Some(Content::Part { file: shared.clone(), start, length }))
        };
        append().context("cannot write a temporary file")?.map_or_else(|| self.keep(bytes), Ok)
    }
}
