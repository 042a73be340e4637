//! The keys of `problem.toml` that say how a solution is called.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::config::Config;
use super::folder::Folder;
use crate::format::Format;
use crate::input::call::Call;
use crate::process::StreamFiles;
use crate::program::{Calling, Graders, Languages};
use crate::text::listed;

pub(super) fn of_config(
    config: &Config,
    folder: &Folder,
    format: Option<&Format>,
    languages: &Languages,
) -> Result<Calling> {
    let files = of_files(config.input_file.as_deref(), config.output_file.as_deref())?;
    let has_files = !matches!(files, Calling::Streams);
    let used = [
        (has_files, "files"),
        (config.call.is_some(), "`call`"),
        (config.graders.is_some(), "`graders`"),
        (config.interactor.is_some() && config.graders.is_none(), "an `interactor`"),
    ];
    let used = Vec::from_iter(used.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    ensure!(used.len() < 2, "a problem cannot have {} together", listed(&used, "and"));
    ensure!(config.any_order.is_none() || config.call.is_some(), "`any-order` needs a `call`");
    ensure!(!config.in_place || config.call.is_some(), "`in-place` needs a `call`");
    if let Some(call) = &config.call {
        let format = format.context("`call` takes its names from the format, and there is none")?;
        let mut call = Call::parse(call, format).context("`call`")?;
        call.is_unnamed = config.judge.is_some_and(|judge| judge.names_each_function);
        call.is_in_place = config.in_place;
        return Ok(Calling::Function(Arc::new(call)));
    }
    match config.graders.as_deref().map(|name| folder.path(name)) {
        Some(Some(path)) => {
            Ok(Calling::Graders(Arc::new(Graders::read(&path, languages).context("`graders`")?)))
        }
        Some(None) => bail!("`graders` needs a problem that is on disk"),
        None => Ok(files),
    }
}

pub(super) fn of_files(input: Option<&str>, output: Option<&str>) -> Result<Calling> {
    for name in input.iter().chain(&output) {
        ensure!(
            !["", ".", ".."].contains(name)
                && !name.contains(['/', '\\', '\0'])
                && name.len() < 250,
            "the file for the input or the output needs a plain name, such as \"bales.in\", and not {name:?}"
        );
    }
    let files = StreamFiles { input: input.map(str::to_owned), output: output.map(str::to_owned) };
    Ok(if input.or(output).is_some() { Calling::Files(files) } else { Calling::Streams })
}
