//! A source file as it was saved, and as a judge would receive it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::bytes::Regex;

use super::java;
use crate::process::files::folder_of;
use crate::text;

const MAX_SOURCE_BYTES: u64 = 16 << 20;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}

#[derive(Debug, Clone)]
pub struct Source {
    pub label: String,
    /// Where it is, or would be if it were not embedded.
    pub path: PathBuf,
    /// UTF-8 with LF line ends, as after pasting it into a judge's form.
    pub text: Vec<u8>,
}

impl Source {
    pub fn new(label: String, path: PathBuf, bytes: &[u8]) -> Self {
        // Python decodes a file that declares its encoding by itself.
        let head = bytes.splitn(3, |&byte| byte == b'\n').take(2);
        let is_python = path.extension().is_some_and(|extension| extension == "py");
        let declares = |line: &[u8]| {
            line.starts_with(b"#")
                && memchr::memmem::find(line, b"coding").is_some()
                && !line.to_ascii_lowercase().windows(3).any(|w| w == b"utf")
        };
        let text = if is_python && head.into_iter().any(declares) {
            bytes.to_vec()
        } else {
            text::decode_prose(bytes).into_bytes()
        };
        Self { label, path, text }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let label = path.display().to_string();
        let cannot_read = || format!("cannot read the program {label}");
        ensure!(
            path.metadata().with_context(cannot_read)?.len() <= MAX_SOURCE_BYTES,
            "{label} is larger than a source file may be (16 MiB)"
        );
        let bytes = std::fs::read(path).with_context(cannot_read)?;
        Ok(Self::new(label, std::path::absolute(path)?, &bytes))
    }

    /// The name to compile it under, and the class to run. A name of our own keeps a `random.py`
    /// from importing itself; Java insists on that of the public class.
    pub fn entry(&self) -> (String, String) {
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let extension =
            if extension == "C" { extension.into_owned() } else { extension.to_lowercase() };
        let (stem, class) = match extension.as_str() {
            "java" => java::entry(&String::from_utf8_lossy(&self.text)),
            _ => ("Main".to_owned(), "Main".to_owned()),
        };
        (format!("{stem}.{extension}"), class)
    }

    /// The files that it reaches by `#include "…"`, by their paths from its own folder.
    pub fn local_headers(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        static INCLUDE: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"(?m)^(?:\x{FEFF})?[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#));
        let home = folder_of(&self.path);
        let (mut headers, mut seen) = (BTreeMap::new(), Vec::new());
        let mut pending = vec![(PathBuf::new(), self.text.clone())];
        while let Some((folder, text)) = pending.pop() {
            for name in INCLUDE
                .captures_iter(&text)
                .map(|found| String::from_utf8_lossy(&found[1]).into_owned())
            {
                let Some(path) = [folder.join(&name), name.into()]
                    .into_iter()
                    .find(|path| home.join(path).is_file())
                else {
                    continue;
                };
                let real = home.join(&path).canonicalize().ok();
                if !seen.contains(&real)
                    && let Ok(bytes) = std::fs::read(home.join(&path))
                {
                    seen.push(real);
                    pending.push((
                        path.parent().map(Path::to_owned).unwrap_or_default(),
                        bytes.clone(),
                    ));
                    headers.insert(path, bytes);
                }
            }
        }
        headers
    }

    /// The first file such as `input.txt` that the source names, outside comments and
    /// `#ifndef ONLINE_JUDGE` and the like.
    pub(super) fn named_input_file(&self) -> Option<String> {
        static NAMED: LazyLock<Regex> =
            LazyLock::new(|| regex(r#"["']([^"'\s]*\.(?:txt|in|inp))["']"#));
        let has = |text: &[u8], words: &[&str]| {
            words.iter().any(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
        };
        // These read standard input without a trace, so nothing could confirm the suspicion.
        if has(&self.text, &["/dev/stdin", "/dev/fd", "mmap"]) {
            return None;
        }
        let mut is_local = false;
        self.text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_start).find_map(|line| {
            is_local = (is_local || line.starts_with(b"#if")) && !line.starts_with(b"#endif");
            let is_skipped = is_local || line.starts_with(b"#") || line.starts_with(b"//");
            let name =
                (has(line, &[".txt", ".in"]) && !is_skipped).then(|| NAMED.captures(line))??;
            Some(String::from_utf8_lossy(&name[1]).into_owned())
                .filter(|name| !name.contains("out"))
        })
    }
}
