//! Reads a manifest's list of files as a stream, as that of a large folder has tens of megabytes.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::content::open_limited;
use crate::input::MAX_INPUT_BYTES;

/// What is kept of a manifest's `files`.
pub trait FileList: DeserializeOwned {
    /// Whether each lies in the manifest's own folder.
    fn are_plain(&self) -> bool;
}

#[derive(Default)]
pub struct FileSummary {
    pub has_answers: bool,
    has_outsider: bool,
}

impl FileList for FileSummary {
    fn are_plain(&self) -> bool {
        !self.has_outsider
    }
}

impl FileList for BTreeMap<String, String> {
    fn are_plain(&self) -> bool {
        self.keys().all(|name| is_plain(name))
    }
}

pub fn is_plain(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|file| file == name)
}

impl<'de> Deserialize<'de> for FileSummary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut summary = Self::default();
        let mut take = |name: String, _| {
            summary.has_answers |= !name.ends_with(".in");
            summary.has_outsider |= !is_plain(&name);
            true
        };
        Files(&mut take).deserialize(deserializer).map(|()| summary)
    }
}

fn open(path: &Path) -> Result<impl Read> {
    ensure!(path.is_file(), "{} is no plain file", path.display());
    let (file, _) = open_limited(path, MAX_INPUT_BYTES)?;
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(file);
    Ok(BufReader::new(text))
}

fn not_ours(path: &Path) -> String {
    format!("{} is not a manifest of caseforge's", path.display())
}

pub fn parse<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_reader(open(path)?).with_context(|| not_ours(path))
}

pub fn for_each(path: &Path, mut take: impl FnMut(String, String) -> Result<()>) -> Result<()> {
    let mut take = |name: String, hash| {
        ensure!(is_plain(&name), "{} lists a file outside its folder", path.display());
        take(name, hash)
    };
    let mut taken = Ok(());
    let mut goes_on = |name, hash| {
        taken = take(name, hash);
        taken.is_ok()
    };
    let mut json = serde_json::Deserializer::from_reader(open(path)?);
    let parsed = json.deserialize_map(Document(&mut goes_on));
    taken.and_then(|()| parsed.with_context(|| not_ours(path)))
}

/// Takes a file's name and hash, and gives whether to go on.
type Take<'a> = &'a mut dyn FnMut(String, String) -> bool;

/// Visits a whole manifest for its `files`.
struct Document<'a>(Take<'a>);

impl<'de> Visitor<'de> for Document<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a manifest")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "files" => map.next_value_seed(Files(&mut *self.0))?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

struct Files<'a>(Take<'a>);

impl<'de> DeserializeSeed<'de> for Files<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Files<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the hashes of files, by their names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((name, hash)) = map.next_entry()? {
            if !self.0(name, hash) {
                return Err(A::Error::custom("it was not read to its end"));
            }
        }
        Ok(())
    }
}
