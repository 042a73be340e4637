//! The bytes of an input or an answer, wherever they are kept.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::input::MAX_INPUT_BYTES;
use crate::text::{hex, unix_lines};

#[derive(Debug, Clone)]
pub enum Content {
    Memory(Vec<u8>),
    File(PathBuf),
}

impl Content {
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::File(path) => read_limited(path, MAX_INPUT_BYTES).map(Cow::Owned),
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
    let cannot_read = || format!("cannot read {}", path.display());
    let file = File::open(path).with_context(cannot_read)?;
    let size = file.metadata().with_context(cannot_read)?.len();
    let mut bytes = Vec::new();
    if size <= limit as u64 {
        bytes.reserve_exact(size as usize + 1);
        file.take(limit as u64 + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    }
    let shown = if limit < 1 << 20 {
        format!("{} KiB", limit >> 10)
    } else {
        format!("{} MiB", limit >> 20)
    };
    ensure!(
        size <= limit as u64 && bytes.len() <= limit,
        "{} is larger than the limit of {shown} for such a file",
        path.display()
    );
    Ok(bytes)
}
