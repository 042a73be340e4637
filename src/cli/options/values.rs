//! Parsers of the values that options take.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::problem::MAX_SECONDS;
use crate::problem::writer::Overwrite;

/// A parser for a few named values, which clap lists and suggests.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let chosen = |name: String| {
        choices.iter().find(|(known, _)| *known == name).map_or(choices[0].1, |&(_, value)| value)
    };
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(chosen)
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .map(|seconds: f64| Duration::from_secs_f64(seconds.abs()))
        .ok_or_else(|| format!("give a number of seconds, such as 1.5, up to {MAX_SECONDS}"))
}

pub fn positive_seconds(text: &str) -> Result<Duration, String> {
    Some(seconds(text)?)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "it must be above 0".to_owned())
}

pub(super) fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|tolerance| (0.0..=1.0).contains(tolerance))
        .ok_or("give a number from 0 to 1, such as 1e-6")
}

pub fn overwrite(force: bool) -> Overwrite {
    if force { Overwrite::Edited } else { Overwrite::Unchanged }
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| !path.is_file()).ok_or("this is a file; give a folder")
}
