//! Progress on standard error: a bar on a terminal, and elsewhere a note now and then.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressState, ProgressStyle};

use super::output::note;
use crate::parallel::lock;
use crate::session::progress::ProgressEvent;
use crate::text::clip;

/// A log that is silent for longer than this looks like a hang.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct ProgressBar {
    bar: Mutex<Option<indicatif::ProgressBar>>,
    log: Mutex<Log>,
}

#[derive(Default)]
struct Log {
    stage: String,
    steps: Option<usize>,
    done: usize,
    /// Whether the next step is another stage's.
    is_detour: bool,
    silent_since: Option<Instant>,
}

impl Log {
    /// What to say at this event, if it is time to.
    fn follow(&mut self, event: &ProgressEvent, now: Instant) -> Option<String> {
        match *event {
            // Such a stage may be a detour within a long one, which then goes on.
            ProgressEvent::Stage(_, Some(1))
                if self.steps.is_some_and(|steps| self.done < steps) =>
            {
                self.is_detour = true
            }
            ProgressEvent::Step if self.is_detour => self.is_detour = false,
            ProgressEvent::Stage(label, steps) => {
                (self.stage, self.steps, self.done) = (clip(label, 200), steps, 0)
            }
            ProgressEvent::Step => self.done += 1,
            ProgressEvent::End | ProgressEvent::Note(_) => return None,
        }
        if now - *self.silent_since.get_or_insert(now) < LONGEST_SILENCE {
            return None;
        }
        self.silent_since = Some(now);
        let total = self.steps.map_or(String::new(), |steps| format!(" of {steps}"));
        Some(format!("still at work, {}: {}{total} done", self.stage, self.done))
    }
}

impl ProgressBar {
    pub fn show(&self, event: ProgressEvent) {
        let due = lock(&self.log).follow(&event, Instant::now());
        due.filter(|_| !std::io::stderr().is_terminal()).inspect(|text| note(text));
        let mut bar = lock(&self.bar);
        match (event, &*bar) {
            (ProgressEvent::Step, Some(bar)) => bar.inc(1),
            (ProgressEvent::Note(text), Some(bar)) => bar.suspend(|| note(text)),
            (ProgressEvent::Note(text), None) => note(text),
            (ProgressEvent::End, _) => {
                drop(bar.take().inspect(indicatif::ProgressBar::finish_and_clear))
            }
            (ProgressEvent::Stage(label, steps), _) if std::io::stderr().is_terminal() => {
                bar.take().inspect(indicatif::ProgressBar::finish_and_clear);
                // A bar for one step says nothing, and that step may be waiting for typed input.
                *bar = (steps != Some(1)).then(|| start(label, steps));
            }
            _ => {}
        }
    }

    pub fn clear(&self) {
        lock(&self.bar).take().inspect(indicatif::ProgressBar::finish_and_clear);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_says_once_a_minute_how_far_the_work_is() {
        let (mut log, start) = (Log::default(), Instant::now());
        let mut at = |seconds, event| log.follow(&event, start + Duration::from_secs(seconds));
        assert_eq!(at(0, ProgressEvent::Stage("compiling", None)), None);
        assert_eq!(at(50, ProgressEvent::Stage("judging a.py", Some(9))), None);
        assert_eq!(
            (at(51, ProgressEvent::Stage("reading tests", Some(1))), at(52, ProgressEvent::Step)),
            (None, None)
        );
        assert_eq!(
            at(61, ProgressEvent::Step).unwrap(),
            "still at work, judging a.py: 1 of 9 done"
        );
        assert_eq!(at(120, ProgressEvent::Step), None);
    }
}
