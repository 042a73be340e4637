//! Runs a caseforge binary, and reads its JSON.

use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::options::Options;

const LOOK_EVERY: Duration = Duration::from_millis(4);

/// A binary, and the folder that it runs in.
pub struct Binary<'a> {
    path: PathBuf,
    pub folder: &'a Path,
    options: &'a Options,
}

/// A command's document, or the message with which it refused the job.
pub type Reply<T> = Result<T, String>;

#[derive(Deserialize)]
pub struct Validated {
    pub files: Vec<ValidatedFile>,
}

#[derive(Deserialize)]
pub struct ValidatedFile {
    pub path: String,
    pub errors: Vec<Message>,
}

#[derive(Deserialize)]
pub struct Message {
    pub message: String,
}

impl Validated {
    pub fn first_error(&self) -> Option<String> {
        let error =
            |file: &ValidatedFile| Some(format!("{}: {}", file.path, file.errors.first()?.message));
        self.files.iter().find_map(error)
    }
}

impl<'a> Binary<'a> {
    pub fn new(path: &Path, folder: &'a Path, options: &'a Options) -> Result<Self> {
        Ok(Self { path: std::path::absolute(path)?, folder, options })
    }

    /// Runs a subcommand on the problem in that folder.
    pub fn on<T: DeserializeOwned>(&self, problem: &str, arguments: &[&str]) -> Result<Reply<T>> {
        let jobs = self.options.jobs.map(|jobs| format!("--jobs={jobs}"));
        self.run(&[arguments, &["--problem", problem], jobs.as_deref().as_slice()].concat())
    }

    pub fn run<T: DeserializeOwned>(&self, arguments: &[&str]) -> Result<Reply<T>> {
        // Files never fill up as pipes do, so nothing has to read while the command runs.
        let (mut stdout, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut child = Command::new(&self.path)
            .args(arguments)
            .arg("--json")
            .current_dir(self.folder)
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .spawn()
            .with_context(|| format!("cannot start {}", self.path.display()))?;
        let started = Instant::now();
        while child.try_wait()?.is_none() {
            if started.elapsed().as_secs() >= self.options.give_up {
                child.kill().and_then(|()| child.wait())?;
                return Ok(Err(format!("it had not ended after {} s", self.options.give_up)));
            }
            std::thread::sleep(LOOK_EVERY);
        }

        let Ok(document) = serde_json::from_str::<Value>(&read_back(&mut stdout)?) else {
            return Ok(Err(format!("{}: {}", child.wait()?, read_back(&mut stderr)?.trim())));
        };
        match &document["error"] {
            Value::String(error) if document["verdict"].is_null() => Ok(Err(error.clone())),
            _ => serde_json::from_value(document)
                .map(Ok)
                .with_context(|| format!("cannot read the JSON of `{}`", arguments.join(" "))),
        }
    }
}

fn read_back(file: &mut std::fs::File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
