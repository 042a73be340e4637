//! Command lines: split without a shell, with placeholders filled and relative paths anchored.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::{Source, find_tool};
use crate::process::files::is_executable;

pub fn split_command(line: &str) -> Result<Vec<String>> {
    match shell_words::split(line) {
        Ok(words) if words.is_empty() => bail!("the command is empty"),
        words => words.map_err(|_| anyhow!("the command `{line}` has an unclosed quote")),
    }
}

/// Programs run in a scratch folder, so each word that names a file in `base` is made absolute.
pub(super) fn anchored(words: Vec<String>, base: &Path) -> Result<Vec<OsString>> {
    let base = std::path::absolute(base.join("."))?;
    let (name, beside) = (&words[0], base.join(&words[0]));
    if let Some(operator) =
        words.iter().find(|word| ["|", "<", ">", "&&", ";"].contains(&word.as_str()))
    {
        bail!(
            "commands run without a shell, so `{operator}` would be a plain argument; use sh -c '…' for that"
        );
    }
    let program = match (!name.contains('/')).then(|| find_tool(name)).flatten() {
        Some(found) => found,
        None if is_executable(&beside) => beside,
        None if beside.exists() => bail!(
            "{name} is not executable; give a source file as the program itself, or name its interpreter"
        ),
        None => bail!("cannot run `{name}`: there is no such file, here or on the PATH"),
    };
    let existing =
        |path: &str| Some(base.join(path)).filter(|joined| !path.is_empty() && joined.exists());
    let anchor = |word: &String| -> OsString {
        if let Some(path) = existing(word) {
            return path.into();
        }
        // `--config=a.toml`, and `lib.jar:.` for Java.
        let (option, value) = word
            .split_once('=')
            .filter(|_| word.starts_with('-'))
            .map_or((String::new(), &word[..]), |(option, value)| (format!("{option}="), value));
        let paths = value
            .split(':')
            .map(existing)
            .collect::<Option<Vec<_>>>()
            .and_then(|paths| std::env::join_paths(paths).ok());
        paths.map_or(word.into(), |paths| [OsString::from(option), paths].into_iter().collect())
    };
    Ok([program.into()].into_iter().chain(words[1..].iter().map(anchor)).collect())
}

/// Values for the `{name}`s in a language's commands. They are filled in after splitting, so a
/// path with spaces stays one word.
pub struct Placeholders(Vec<(&'static str, OsString)>);

impl Placeholders {
    /// For a source whose headers are in `home`, built in `folder`.
    pub fn for_build(source: &Source, home: &Path, folder: &Path) -> Self {
        let (file, class) = source.entry();
        Self(vec![
            ("source", folder.join(file).into()),
            ("source_dir", home.into()),
            ("binary", folder.join("main").into()),
            ("build_dir", folder.into()),
            ("class", class.into()),
        ])
    }

    pub fn for_memory(memory_mb: u64) -> Self {
        // The JVM refuses a stack above 1 GB, and Node must stop short of the real stack's end.
        let stack_mb = memory_mb.min(1024);
        let values =
            [("memory_mb", memory_mb), ("stack_mb", stack_mb), ("stack_kib", stack_mb * 960)];
        Self(values.map(|(name, value)| (name, value.to_string().into())).into())
    }

    pub fn fill(&self, word: &OsStr) -> OsString {
        let Some(mut rest) = word.to_str() else { return word.to_owned() };
        let mut filled = OsString::new();
        while let Some((before, after)) = rest.split_once('{') {
            filled.push(before);
            let named = after.split_once('}').and_then(|(name, tail)| {
                Some((&self.0.iter().find(|(known, _)| *known == name)?.1, tail))
            });
            let (value, tail) =
                named.map_or((OsStr::new("{"), after), |(value, tail)| (value.as_os_str(), tail));
            filled.push(value);
            rest = tail;
        }
        filled.push(rest);
        filled
    }
}
