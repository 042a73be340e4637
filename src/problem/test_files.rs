//! The name and the two paths of a stored test.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::pairing::Answer;
use super::path_list::{PathId, PathList};
use crate::process::files::portable_name;

/// It is small and cheap to clone, as the tests of one folder share their text.
#[derive(Debug, Clone)]
pub struct TestFiles {
    shared: Arc<Shared>,
    input: PathId,
    answer: PathId,
}

#[derive(Debug, Default)]
struct Shared {
    paths: PathList,
    root: PathBuf,
    /// The paths from this one on are places for answers that do not exist.
    first_missing: Option<PathId>,
    /// The names that differ from [`Shared::usual_name`], by the test's input.
    unusual_names: BTreeMap<PathId, String>,
}

impl Shared {
    /// The input's path within the root, without its extension.
    fn usual_name(&self, input: PathId) -> &str {
        let within = self.within(input);
        let extension = within.extension().map_or(0, |it| it.len() + 1);
        within.to_str().map_or("", |text| &text[..text.len() - extension])
    }

    fn within(&self, input: PathId) -> &Path {
        let path = self.paths.get(input);
        path.strip_prefix(&self.root).unwrap_or(path)
    }

    fn add_missing(&mut self, place: &Path) -> Result<PathId> {
        let id = self.paths.add(place)?;
        self.first_missing.get_or_insert(id);
        Ok(id)
    }
}

impl TestFiles {
    /// A test by itself. `place_for_answer` need not exist.
    pub fn new(
        name: &str,
        input: &Path,
        place_for_answer: &Path,
        has_answer: bool,
    ) -> Result<Self> {
        let mut shared = Shared::default();
        let input = shared.paths.add(input)?;
        let answer = match has_answer {
            true => shared.paths.add(place_for_answer)?,
            false => shared.add_missing(place_for_answer)?,
        };
        shared.unusual_names.insert(input, name.to_owned());
        Ok(Self { shared: shared.into(), input, answer })
    }

    /// The tests under `root`. The numbers of `pairs` are positions in `found`.
    pub(super) fn all(
        root: &Path,
        paths: PathList,
        found: &[PathId],
        pairs: Vec<(usize, Answer)>,
    ) -> Result<Vec<Self>> {
        let mut shared = Shared { paths, root: root.to_owned(), ..Shared::default() };
        // Hashes take less memory than names, and at worst a name keeps its extension needlessly.
        let (hasher, mut names) = (foldhash::quality::FixedState::default(), HashSet::new());
        let mut tests = Vec::with_capacity(pairs.len());
        for (input, answer) in pairs {
            let input = found[input];
            let within = shared.within(input);
            let has_number = within.extension().is_some_and(|extension| {
                extension.as_encoded_bytes().first().is_some_and(u8::is_ascii_digit)
            });
            let short = within.with_extension("");
            let is_ambiguous = has_number || !names.insert(hasher.hash_one(&short));
            let name = portable_name(if is_ambiguous { within } else { &short });
            if name != shared.usual_name(input) {
                shared.unusual_names.insert(input, name);
            }
            let answer = match answer {
                Answer::At(at) => found[at],
                Answer::Missing(place) => shared.add_missing(&place)?,
            };
            tests.push((input, answer));
        }
        let shared = Arc::new(shared);
        let test = |(input, answer)| Self { shared: shared.clone(), input, answer };
        Ok(tests.into_iter().map(test).collect())
    }

    pub fn renamed(&self, name: &str) -> Self {
        let same = Self::new(name, self.input(), self.place_for_answer(), self.has_answer());
        same.expect("two paths of a list fit into a new one")
    }

    /// Its path within the folder, without an extension.
    pub fn name(&self) -> &str {
        let unusual = self.shared.unusual_names.get(&self.input);
        unusual.map_or_else(|| self.shared.usual_name(self.input), String::as_str)
    }

    pub fn input(&self) -> &Path {
        self.shared.paths.get(self.input)
    }

    /// The answer's path, or the one that the folder's layout would give it.
    pub fn place_for_answer(&self) -> &Path {
        self.shared.paths.get(self.answer)
    }

    pub fn has_answer(&self) -> bool {
        self.shared.first_missing.is_none_or(|first| self.answer < first)
    }

    pub fn answer(&self) -> Option<&Path> {
        self.has_answer().then(|| self.place_for_answer())
    }
}
