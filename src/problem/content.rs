//! The bytes of an input or an answer, wherever they are kept.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::input::MAX_INPUT_BYTES;
use crate::parallel::lock;
use crate::text::{hex, unix_lines};

/// It takes two words and is cheap to clone, as there may be very many.
#[derive(Debug, Clone)]
pub enum Content {
    Memory(Arc<Vec<u8>>),
    File(Arc<PathBuf>),
    /// A part of a temporary file that many small contents share.
    Part {
        file: Arc<Mutex<File>>,
        start: u32,
        length: u16,
    },
}

impl Content {
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::File(path) => read_limited(path, MAX_INPUT_BYTES).map(Cow::Owned),
            Self::Part { file, start, length } => {
                let (mut file, mut bytes) = (lock(file), vec![0; usize::from(*length)]);
                (file.seek(SeekFrom::Start(u64::from(*start))))
                    .and_then(|_| file.read_exact(&mut bytes))
                    .context("cannot read a temporary file")?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

/// The SHA-256, in hexadecimal.
pub fn hash(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// The hash that a file had before Git or an editor gave it CRLF line ends, if it has any.
pub fn hash_with_unix_lines(bytes: &[u8]) -> Option<String> {
    memchr::memchr(b'\r', bytes).map(|_| hash(&unix_lines(bytes.into())))
}

/// Reads a file, unless it is larger than `limit` or has no end.
pub fn read_limited(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let (file, size) = open_limited(path, limit)?;
    let mut bytes = Vec::with_capacity(size + 1);
    file.take(limit as u64 + 1).read_to_end(&mut bytes).with_context(|| cannot_read(path))?;
    ensure_within(path, bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// Opens a file and gives its size, unless that is above `limit`.
pub(super) fn open_limited(path: &Path, limit: usize) -> Result<(File, usize)> {
    let file = File::open(path).with_context(|| cannot_read(path))?;
    let size = file.metadata().with_context(|| cannot_read(path))?.len();
    ensure_within(path, size, limit)?;
    Ok((file, size as usize))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn ensure_within(path: &Path, size: u64, limit: usize) -> Result<()> {
    let (amount, unit) = if limit < 1 << 20 { (limit >> 10, "KiB") } else { (limit >> 20, "MiB") };
    let path = path.display();
    ensure!(
        size <= limit as u64,
        "{path} is larger than the limit of {amount} {unit} for such a file"
    );
    Ok(())
}
