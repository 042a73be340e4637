//! The records so far, and the file of JSON lines that they are written to as they come.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::record::{Finding, Key, Record};

pub struct Log {
    file: Option<File>,
    records: Mutex<Vec<Record>>,
}

impl Log {
    pub fn open(path: Option<&Path>, resumes: bool) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { file: None, records: Mutex::default() }) };
        let file = (File::options().append(true).create(true).create_new(!resumes).open(path))
            .with_context(|| {
                format!("cannot write {}; to add to a log, use --resume", path.display())
            })?;
        Ok(Self { file: Some(file), records: Mutex::new(read(path)?) })
    }

    pub fn finding(&self, key: &Key) -> Option<Finding> {
        let records = self.records.lock().unwrap();
        records.iter().find(|record| record.key == *key).map(|record| record.result.clone())
    }

    /// Makes a run and records it, unless it is recorded already.
    pub fn run_once(&self, key: Key, run: impl FnOnce() -> Result<Finding>) -> Result<()> {
        if self.finding(&key).is_some() {
            return Ok(());
        }
        let started = Instant::now();
        let record = Record { key, result: run()?, seconds: started.elapsed().as_secs_f64() };
        let mut records = self.records.lock().unwrap();
        if let Some(mut file) = self.file.as_ref() {
            file.write_all((serde_json::to_string(&record)? + "\n").as_bytes())?;
        }
        records.push(record);
        Ok(())
    }

    pub fn into_records(self) -> Vec<Record> {
        self.records.into_inner().unwrap()
    }
}

pub fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let text = fs::read_to_string(path).with_context(cannot_read)?;
    let values = serde_json::Deserializer::from_str(&text).into_iter();
    values.collect::<Result<_, _>>().with_context(cannot_read)
}
