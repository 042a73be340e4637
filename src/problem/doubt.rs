//! What a result may rest on that is not known.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::content::hash;
use super::folder::Folder;
use crate::format::{Mark, MarkKind, OutputFormat};
use crate::text;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// The one thing to check: a sentence, a line of the format, or what is lacking.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoubtKind {
    Guessed,
    Unread,
    ManyAnswers,
    Interactive,
    Sample,
    TimeLimit,
    /// What a check takes for granted, where there is no reference to ask.
    Assumed,
}

impl DoubtKind {
    /// Whether it is about which inputs are valid, and not about which outputs are right.
    pub fn is_about_inputs(self) -> bool {
        matches!(self, Self::Guessed | Self::Unread)
    }

    /// What clears such a doubt.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Guessed => "put the true bounds in the format, with no `# guessed` comment",
            Self::Unread => "state the sentence in the format, and delete its `# unread:` line",
            Self::ManyAnswers => {
                "describe a right output in output.format, or name a `checker` in problem.toml, or set answers = \"one\" if only one output is right"
            }
            Self::Assumed => {
                "compare with a brute force, which `caseforge new brute.py` starts in the problem's folder"
            }
            Self::Interactive => "name an `interactor` in problem.toml",
            Self::TimeLimit => {
                "put the true `time-limit` in problem.toml, with no `# guessed` comment"
            }
            Self::Sample => {
                "correct that file, or confirm it by deleting its entry of `unconfirmed-samples` in problem.toml"
            }
        }
    }
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.kind {
            DoubtKind::Guessed => write!(f, "a guess: {}", self.text),
            DoubtKind::Unread => {
                write!(f, "a sentence that the format does not state: {}", self.text)
            }
            _ => f.write_str(&self.text),
        }
    }
}

impl Doubt {
    pub fn of_mark(mark: &Mark) -> Self {
        let kind = match mark.kind {
            MarkKind::Guessed => DoubtKind::Guessed,
            MarkKind::Unread => DoubtKind::Unread,
        };
        Self { kind, text: mark.text.clone() }
    }

    pub fn many_answers() -> Self {
        let text = "several outputs are right, and there is no checker".to_owned();
        Self { kind: DoubtKind::ManyAnswers, text }
    }

    pub fn of_output_mark(format: &OutputFormat, mark: &Mark) -> Self {
        let (risk, flaw) = match mark.kind {
            MarkKind::Guessed => ("a right output may be refused", "has a guess"),
            MarkKind::Unread => ("a wrong output may pass", "does not state"),
        };
        let text = format!("{risk}, since {} {flaw}: {}", format.origin(), mark.text);
        Self { kind: DoubtKind::ManyAnswers, text }
    }

    pub fn assumed(text: String) -> Self {
        Self { kind: DoubtKind::Assumed, text }
    }

    pub fn interactive() -> Self {
        let text = "the problem is interactive, and there is no interactor".to_owned();
        Self { kind: DoubtKind::Interactive, text }
    }

    pub fn time_limit(limit: Duration) -> Self {
        let text = format!("the time limit of {} s is a guess", limit.as_secs_f64());
        Self { kind: DoubtKind::TimeLimit, text }
    }

    pub fn squeezed_sample() -> Self {
        let text = "the site shows a run of spaces in an example as one, and only those differ";
        Self { kind: DoubtKind::Sample, text: text.to_owned() }
    }

    pub fn sample(file: &Path) -> Self {
        let text = format!("where {} ends could not be told from the paste", file.display());
        Self { kind: DoubtKind::Sample, text }
    }
}

/// What `unconfirmed-samples` keeps of a file, to tell that it has been edited. Line ends do not
/// count, since Git may change them.
pub fn fingerprint(bytes: &[u8]) -> String {
    hash(&text::unix_lines(bytes.into()))[..12].to_owned()
}

/// Those of the listed files that still have their fingerprints.
pub(super) fn unedited(folder: &Folder, listed: &BTreeMap<String, String>) -> Vec<PathBuf> {
    let is_unedited = |(file, known): &(&String, &String)| {
        folder.read(file).is_ok_and(|bytes| fingerprint(&bytes) == **known)
    };
    listed.iter().filter(is_unedited).filter_map(|(file, _)| folder.path(file)).collect()
}
