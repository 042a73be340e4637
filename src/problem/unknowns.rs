//! What a problem's description leaves open, and the jobs that this rules out.

use std::path::Path;

use anyhow::{Result, ensure};

use super::config::Answers;
use super::definition::{CONFIG_FILE, Problem};
use super::doubt::Doubt;
use crate::format::MarkKind;
use crate::process::files::is_same_file;

impl Problem {
    pub fn doubts(&self) -> Vec<Doubt> {
        let marks = self.stated_format().map(|format| format.marks()).unwrap_or_default();
        (marks.iter().map(Doubt::of_mark))
            .chain(self.lacks_checker().then(Doubt::many_answers))
            .chain(self.output_doubts(|_| true))
            .chain(self.lacks_interactor().then(Doubt::interactive))
            .chain(self.unconfirmed_samples.iter().map(|file| Doubt::sample(file)))
            .chain(self.time_limit_doubt())
            .collect()
    }

    /// As in a format, a `# guessed` comment on its line of `problem.toml` marks it.
    pub fn time_limit_doubt(&self) -> Option<Doubt> {
        let config = self.folder.as_ref()?.read(CONFIG_FILE).ok()?;
        memchr::memmem::find(&config, b"guessed")?;
        let mark = regex::bytes::regex!(r"(?m)^[ \t]*time-limit[ \t]*=[^#\n]*#[ \t]*guessed");
        mark.is_match(&config).then(|| Doubt::time_limit(self.allowance.time))
    }

    /// Those that the output format's marks of some kinds raise.
    pub fn output_doubts(&self, is_wanted: impl Fn(MarkKind) -> bool) -> Vec<Doubt> {
        let Some(format) = &self.output_format else { return Vec::new() };
        let marks = format.marks.iter().filter(|mark| is_wanted(mark.kind));
        marks.map(|mark| Doubt::of_output_mark(format, mark)).collect()
    }

    /// Whether several outputs are right, and nothing can tell them from wrong ones.
    pub fn lacks_checker(&self) -> bool {
        self.answers == Answers::Many && !self.has_checker() && self.interactor.is_none()
    }

    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive && self.interactor.is_none()
    }

    /// The doubt about a file of a sample, if its end could not be told.
    pub fn doubt_about(&self, file: &Path) -> Option<Doubt> {
        let own = self.unconfirmed_samples.iter().find(|own| is_same_file(own, file));
        own.map(|own| Doubt::sample(own))
    }

    pub fn ensure_has_interactor(&self) -> Result<()> {
        ensure!(
            !self.lacks_interactor(),
            "the problem is interactive, so nothing can be judged without an interactor; write one, and name it as `interactor` in problem.toml (`caseforge init DIR --from guess-number` is an example)"
        );
        Ok(())
    }
}
