//! Colours. They are stripped again where the output is no terminal.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::judge::Verdict;

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn verdict(verdict: Verdict) -> String {
    let style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Unsure => DOUBTFUL,
        _ => BAD,
    };
    paint(style, verdict)
}
