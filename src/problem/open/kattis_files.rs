//! The files of a Kattis package as its judges see them: without those that have odd names, and
//! with its constants filled in.

use std::cell::RefCell;
use std::collections::BTreeSet;

use anyhow::Result;
use regex::regex;
use serde_json::Value;

use super::root::{Root, word};
use crate::program::{Languages, Submission};
use crate::text::listed_briefly;

pub(super) struct Files<'a> {
    pub root: &'a Root,
    pub is_legacy: bool,
    constants: Vec<(String, String)>,
    /// The names that were passed over, though they do not look hidden.
    misnamed: RefCell<BTreeSet<String>>,
}

impl<'a> Files<'a> {
    pub fn new(root: &'a Root, is_legacy: bool, table: &Value) -> Self {
        Self { root, is_legacy, constants: constants(table), misnamed: RefCell::default() }
    }

    /// Tools leave files such as `._1.in` and `a.py~` behind. The legacy format has no rule for the
    /// second kind.
    fn counts(&self, name: &str) -> bool {
        let is_hidden = name.starts_with('.');
        let is_misnamed = !self.is_legacy
            && !is_hidden
            && !regex!(r"^[a-zA-Z0-9_][a-zA-Z0-9_.-]*(\.c\+\+)?$").is_match(name);
        self.misnamed.borrow_mut().extend(is_misnamed.then(|| name.to_owned()));
        !is_hidden && !is_misnamed
    }

    pub fn list(&self, folder: &str) -> Result<Vec<String>> {
        Ok(self.root.list(folder)?.into_iter().filter(|name| self.counts(name)).collect())
    }

    pub fn under(&self, folder: &str) -> Result<Vec<String>> {
        self.root.files_named(folder, |name| self.counts(name))
    }

    pub fn yaml(&self, name: &str) -> Result<Value> {
        self.root.yaml_with(name, &self.constants)
    }

    /// The inner error says why a program that is there cannot be run.
    pub fn program(&self, name: &str, languages: &Languages) -> Result<Result<Submission>> {
        let mut submission = self.root.program(name, languages)?;
        if let Ok(Submission::Source(source)) = &mut submission {
            self.constants.iter().for_each(|(mark, value)| source.replace(mark, value));
        }
        Ok(submission)
    }

    /// About the files that have been passed over so far.
    pub fn warning(&self) -> Option<String> {
        let names = Vec::from_iter(self.misnamed.take());
        (!names.is_empty()).then(|| {
            format!(
                "passed over {}, as Kattis does: a name has only ASCII letters, digits, `_`, `.` and `-`, and does not start with `-`",
                listed_briefly(&names)
            )
        })
    }
}

/// Each `{{NAME}}` that a program or a group's settings may hold, with its value.
fn constants(table: &Value) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, value) in table.as_object().into_iter().flatten() {
        let plain = word(value).or(word(&value["value"]));
        for name in [name.clone(), format!("{name}.value")] {
            constants.extend(plain.clone().map(|plain| (name, plain)));
        }
        let variants = value.as_object().into_iter().flatten();
        constants
            .extend(variants.filter_map(|(key, it)| Some((format!("{name}.{key}"), word(it)?))));
    }
    constants.into_iter().map(|(name, value)| (["{{", &name, "}}"].concat(), value)).collect()
}
