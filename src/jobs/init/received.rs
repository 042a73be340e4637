//! Completes a folder that `listen` wrote, once its statement is at hand.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::scaffold::Scaffold;
use crate::jobs::infer::{Outline, read_samples};
use crate::problem::writer::{Authorship, NewFile, Overwrite, Survey, Writer, WrittenFiles};
use crate::problem::{
    CONFIG_FILE, Content, FORMAT_FILE, OUTPUT_FORMAT_FILE, OnlineJudge, STATEMENT_FILE, hash,
    read_limited,
};
use crate::process::files::portable_name;

const RECORD: &str = ".caseforge-received.json";
const LARGEST_FILE: usize = 1 << 20;
/// What a statement tells better than the extension did.
const REPLACEABLE: [&str; 4] = [CONFIG_FILE, FORMAT_FILE, OUTPUT_FORMAT_FILE, STATEMENT_FILE];

/// What the browser extension told of a problem, and the files that were written from it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Received {
    name: Option<String>,
    url: Option<String>,
    judge: Option<String>,
    seconds: Option<f64>,
    memory_mb: Option<u64>,
    input_file: Option<String>,
    output_file: Option<String>,
    is_interactive: bool,
    files: WrittenFiles,
}

impl Received {
    /// Adds the record to the files of a new folder.
    pub fn add_to(scaffold: &mut Scaffold, outline: &Outline) -> Result<()> {
        let record = Self {
            name: outline.name.clone(),
            url: outline.url.clone(),
            judge: outline.judge.map(|judge| judge.name.clone()),
            seconds: outline.seconds,
            memory_mb: outline.memory_mb,
            input_file: outline.input_file.clone(),
            output_file: outline.output_file.clone(),
            is_interactive: outline.is_interactive,
            files: replaceable(&scaffold.files),
        };
        scaffold.files.push((RECORD.into(), serde_json::to_vec_pretty(&record)?));
        Ok(())
    }

    /// `None` for a folder that `listen` did not write.
    pub fn of(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(RECORD);
        let read = || {
            let record = serde_json::from_slice(&read_limited(&path, LARGEST_FILE)?);
            record.with_context(|| format!("{} is damaged; give a new folder", path.display()))
        };
        path.is_file().then(read).transpose()
    }

    /// The extension takes its facts from the page's markup, so they go before a paste's. So do the
    /// samples, as they are now. Gives whether the folder has any.
    fn correct(&self, outline: &mut Outline, folder: &Path) -> Result<bool> {
        let judge = self.judge.as_deref().and_then(|name| OnlineJudge::named(name).ok());
        outline.judge = judge.or(outline.judge);
        outline.name = self.name.clone().or(outline.name.take());
        outline.url = self.url.clone();
        outline.seconds = self.seconds.or(outline.seconds);
        outline.memory_mb = self.memory_mb.or(outline.memory_mb);
        outline.input_file = self.input_file.clone().or(outline.input_file.take());
        outline.output_file = self.output_file.clone().or(outline.output_file.take());
        outline.is_interactive |= self.is_interactive;
        let samples = folder.join("samples");
        let has_samples = samples.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        if has_samples && !outline.is_interactive {
            outline.samples = read_samples(&samples)?;
        }
        Ok(has_samples)
    }
}

fn replaceable(files: &[(PathBuf, Vec<u8>)]) -> WrittenFiles {
    let named = files.iter().map(|(path, bytes)| (path.display().to_string(), hash(bytes)));
    named.filter(|(name, _)| REPLACEABLE.contains(&name.as_str())).collect()
}

/// Replaces the files that are still as they were written, and adds those that are lacking. Gives
/// a scaffold of just those. `judge` is the user's choice.
pub fn complete(
    folder: &Path,
    mut record: Received,
    mut outline: Outline,
    judge: Option<&'static OnlineJudge>,
    writer: &Writer,
) -> Result<Scaffold> {
    let _lock = writer.lock(folder)?;
    let has_samples = record.correct(&mut outline, folder)?;
    outline.judge = judge.or(outline.judge);
    let mut scaffold = Scaffold::of(&outline)?;
    scaffold.files.retain(|(path, _)| !(has_samples && path.starts_with("samples")));
    let name = portable_name;
    let names = Vec::from_iter(scaffold.files.iter().map(|(path, _)| name(path)));
    let mut survey = Survey::of(folder, "", &record.files, names.clone(), 1)?;
    survey.found.retain(|name, _| names.contains(name));

    let is_the_users = |(path, bytes): &mut (PathBuf, Vec<u8>)| {
        let found = survey.found.get(&name(path));
        found.is_some_and(|(own, author)| *author != Authorship::Ours && *own != hash(bytes))
    };
    for (path, bytes) in Vec::from_iter(scaffold.files.extract_if(.., is_the_users)) {
        survey.found.remove(&name(&path));
        scaffold.warnings.push(left_alone(folder, &name(&path), &String::from_utf8_lossy(&bytes)));
    }
    // An output format has the names of the input format that it was made with.
    if scaffold.files.iter().all(|(path, _)| path != Path::new(FORMAT_FILE)) {
        scaffold.files.retain(|(path, _)| path != Path::new(OUTPUT_FORMAT_FILE));
        scaffold.output_warnings.clear();
        survey.found.remove(OUTPUT_FORMAT_FILE);
    }
    let contents = scaffold.files.iter().map(|(_, bytes)| Content::Memory(bytes.clone().into()));
    let contents = Vec::from_iter(contents);
    let new = scaffold.files.iter().zip(&contents).map(|((path, bytes), content)| NewFile {
        name: name(path),
        content,
        hash: hash(bytes).into(),
        is_executable: false,
    });
    let (new, written) = (Vec::from_iter(new), replaceable(&scaffold.files));
    record.files.retain(|(name, _)| written.iter().all(|(own, _)| own != name));
    record.files.extend(written);
    writer.plan(&survey, &new, Overwrite::Unchanged)?.apply(RECORD, &record, 1)?;
    Ok(scaffold)
}

/// Tells how to get what the statement would have put in a file.
fn left_alone(folder: &Path, name: &str, new: &str) -> String {
    let old = read_limited(&folder.join(name), LARGEST_FILE).unwrap_or_default();
    let old = String::from_utf8_lossy(&old);
    let is_lacking = |line: &&str| !line.starts_with('#') && old.lines().all(|own| own != *line);
    let lacking = Vec::from_iter(new.lines().filter(is_lacking)).join("; ");
    let advice = match name {
        CONFIG_FILE if !lacking.is_empty() => format!("; the statement gives: {lacking}"),
        FORMAT_FILE => "; `caseforge infer` prints the statement's format".to_owned(),
        _ => String::new(),
    };
    format!("{name} has been edited, so it was left as it is{advice}")
}
