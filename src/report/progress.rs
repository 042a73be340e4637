//! A progress bar on standard error, drawn only on a terminal.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressState, ProgressStyle};

use super::output::note;
use crate::parallel::lock;
use crate::session::progress::Event;
use crate::text::clip;

#[derive(Default)]
pub struct ProgressBar(Mutex<Option<indicatif::ProgressBar>>);

impl ProgressBar {
    pub fn show(&self, event: Event) {
        let mut bar = lock(&self.0);
        match (event, &*bar) {
            (Event::Step, Some(bar)) => bar.inc(1),
            (Event::Note(text), Some(bar)) => bar.suspend(|| note(text)),
            (Event::Note(text), None) => note(text),
            (Event::End, _) => drop(bar.take().inspect(indicatif::ProgressBar::finish_and_clear)),
            (Event::Stage(label, steps), _) if std::io::stderr().is_terminal() => {
                bar.take().inspect(indicatif::ProgressBar::finish_and_clear);
                // A bar for one step says nothing, and that step may be waiting for typed input.
                *bar = (steps != Some(1)).then(|| start(label, steps));
            }
            _ => {}
        }
    }

    pub fn clear(&self) {
        lock(&self.0).take().inspect(indicatif::ProgressBar::finish_and_clear);
    }
}

fn start(label: &str, steps: Option<usize>) -> indicatif::ProgressBar {
    let template = if steps.is_some() {
        "{msg} [{bar:30}] {pos}/{len}"
    } else {
        "{msg}: {pos} runs, {rate} a second, {elapsed}"
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.0}", state.per_sec());
    };
    let style = ProgressStyle::with_template(template)
        .expect("the template is a constant")
        .with_key("rate", rate)
        .progress_chars("=> ");
    let bar = indicatif::ProgressBar::new(steps.unwrap_or(0) as u64)
        .with_style(style)
        .with_message(clip(label, 40));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
