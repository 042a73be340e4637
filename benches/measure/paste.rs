//! The problem that `init --statement` makes of a statement, with no edit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::de::IgnoredAny;

use crate::binary::{Binary, Reply};
use crate::problem::{Problem, names_in};
use crate::truth;

pub struct Pasted {
    /// Its folder, as the binary's commands name it.
    pub folder: String,
    path: PathBuf,
}

impl Pasted {
    pub fn init(problem: &Problem, binary: &Binary, folder: String) -> Result<Reply<Self>> {
        let statement = truth::path_of(problem.statement);
        let made = binary.run::<IgnoredAny>(&["init", &folder, "--statement", &statement])?;
        Ok(made.map(|_| Self { path: binary.folder.join(&folder), folder }))
    }

    pub fn format(&self) -> Option<String> {
        fs::read_to_string(self.path.join("input.format")).ok()
    }

    /// Whether it has the true samples and no others, spacing apart.
    pub fn has_samples_of(&self, problem: &Problem) -> Result<bool> {
        let tokens = |folder: &Path| -> Result<Vec<Vec<String>>> {
            let split = |(_, text): (_, String)| text.split_whitespace().map(Into::into).collect();
            Ok(samples(folder)?.into_iter().map(split).collect())
        };
        Ok(tokens(&self.path)? == tokens(&problem.folder)?)
    }

    /// Its settings, format and samples as one text.
    fn snapshot(&self) -> Result<String> {
        let read = |name: &str| Some((name.into(), fs::read_to_string(self.path.join(name)).ok()?));
        let files = ["problem.toml", "input.format"].into_iter().filter_map(read);
        let files = files.chain(samples(&self.path)?);
        Ok(files.map(|(name, text)| format!("==> {name}\n{text}")).collect())
    }
}

pub fn write_snapshot(folder: &Path, problem: &Problem, pasted: &Reply<Pasted>) -> Result<()> {
    let text = match pasted {
        Ok(pasted) => pasted.snapshot()?,
        Err(error) => format!("==> refused\n{error}\n"),
    };
    fs::create_dir_all(folder)?;
    Ok(fs::write(folder.join(format!("{}.txt", problem.name)), text)?)
}

/// The name and the text of each file in a problem's `samples/`.
fn samples(problem: &Path) -> Result<Vec<(String, String)>> {
    let folder = problem.join("samples");
    let names = if folder.exists() { names_in(&folder)? } else { Vec::new() };
    let read =
        |name: String| Ok((format!("samples/{name}"), fs::read_to_string(folder.join(name))?));
    names.into_iter().map(read).collect()
}
