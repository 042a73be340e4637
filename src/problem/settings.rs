//! The user's own settings, which hold for every problem.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::content::read_limited;
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::process::files::folder_of;
use crate::process::{Host, Platform};
use crate::program::{Languages, Submission};
use crate::text::{decode_source, did_you_mean};

const MAX_BYTES: usize = 1 << 20;

/// Both tables go by a language's name in the table of languages.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    flags: BTreeMap<String, String>,
    templates: BTreeMap<String, PathBuf>,
    #[serde(skip)]
    path: PathBuf,
}

impl Settings {
    /// A file that was asked for by name must be there.
    pub fn load(languages: &Languages) -> Result<Self> {
        let named = std::env::var_os("CASEFORGE_SETTINGS").filter(|path| !path.is_empty());
        let usual = Host::settings_home().map(|home| home.join("caseforge/settings.toml"));
        let Some(path) = named.map(PathBuf::from).or(usual.filter(|path| path.exists())) else {
            return Ok(Self::default());
        };
        let (origin, text) =
            (path.display().to_string(), decode_source(&read_limited(&path, MAX_BYTES)?));
        let settings: Self = toml::from_str(&text).map_err(|error: toml::de::Error| {
            let place = Excerpt::in_text(&origin, &text, error.span().unwrap_or(0..0), "");
            Diagnostic::new(error.message()).at(place)
        })?;
        let known = languages.ids();
        let mut named = settings.flags.keys().chain(settings.templates.keys());
        if let Some(unknown) = named.find(|name| !known.contains(&name.as_str())) {
            let help = did_you_mean(unknown, known.iter().copied())
                .unwrap_or_else(|| format!("there are {}", known.join(", ")));
            bail!("{origin}: there is no language `{unknown}`; {help}");
        }
        Ok(Self { path, ..settings })
    }

    /// Gives a program the user's usual flags for its language, and then those that were `typed`.
    pub fn add_flags(
        &self,
        program: &mut Submission,
        languages: &Languages,
        typed: Option<&str>,
    ) -> Result<()> {
        let label = program.label().to_owned();
        let (language, flags) = match program {
            Submission::Source(source) => (languages.of_source(source), Some(&mut source.flags)),
            Submission::Command { .. } => (None, None),
        };
        let usual = language.and_then(|language| self.flags.get(language.id()));
        let texts =
            [(usual.map(String::as_str), self.path.to_string_lossy()), (typed, "--flags".into())];
        let mut words = Vec::new();
        for (text, origin) in texts {
            let Some(own) = Host::split_words(text.unwrap_or_default()) else {
                bail!("{origin}: the flags have an unclosed quote");
            };
            if !own.is_empty() && !language.is_some_and(|language| language.takes_flags()) {
                bail!("{origin}: {label} is not compiled here, so it takes no flags");
            }
            words.extend(own.into_iter().map(with_home));
        }
        flags.into_iter().for_each(|flags| flags.append(&mut words));
        Ok(())
    }

    /// A relative path starts from the folder of the settings.
    pub fn template(&self, language: &str) -> Result<Option<String>> {
        let Some(named) = self.templates.get(language) else { return Ok(None) };
        let in_home = named.strip_prefix("~").ok().zip(std::env::home_dir());
        let path =
            in_home.map_or(folder_of(&self.path).join(named), |(rest, home)| home.join(rest));
        let bytes = read_limited(&path, MAX_BYTES)
            .with_context(|| format!("the template for {language} in {}", self.path.display()))?;
        Ok(Some(decode_source(&bytes)))
    }
}

/// No shell sees the flags, so nothing else would make `-I ~/library` or `-I~/library` work.
fn with_home(flag: String) -> String {
    match regex::regex!("^(-[A-Za-z]+)?~(/.*)").captures(&flag).zip(std::env::home_dir()) {
        Some((found, home)) => {
            format!("{}{}{}", found.get(1).map_or("", |it| it.as_str()), home.display(), &found[2])
        }
        None => flag,
    }
}
