//! Keeps inputs and answers for later, without letting a large suite fill the memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use once_cell::sync::OnceCell;

use crate::problem::Content;
use crate::process::files::TempFolder;

/// Beyond this, they wait in temporary files.
const HELD_IN_MEMORY: usize = 128 << 20;
/// A file of its own would cost more than it saves.
const ALWAYS_IN_MEMORY: usize = 4096;

#[derive(Default)]
pub struct Stash {
    folder: OnceCell<TempFolder>,
    bytes_held: AtomicUsize,
}

impl Stash {
    pub fn keep(&self, bytes: Vec<u8>) -> Result<Content> {
        let before = self.bytes_held.fetch_add(bytes.len(), Relaxed);
        if before + bytes.len() <= HELD_IN_MEMORY || bytes.len() < ALWAYS_IN_MEMORY {
            return Ok(Content::Memory(bytes));
        }
        let path = self.folder.get_or_try_init(TempFolder::new)?.path().join(before.to_string());
        std::fs::write(&path, bytes).context("cannot write a temporary file")?;
        Ok(Content::File(path))
    }
}
