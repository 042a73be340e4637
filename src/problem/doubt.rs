//! What a result may rest on that is not known.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::content::hash;
use super::folder::Folder;
use crate::text;

/// What `unconfirmed-samples` keeps of a file, to tell that it has been edited. Line ends do not
/// count, since Git may change them.
pub fn fingerprint(bytes: &[u8]) -> String {
    hash(&text::unix_lines(bytes.into()))[..12].to_owned()
}

/// Those of the listed files that still have their fingerprints.
pub(super) fn unedited(folder: &Folder, listed: &BTreeMap<String, String>) -> Vec<PathBuf> {
    let is_unedited = |(file, known): &(&String, &String)| {
        folder.read(file).is_ok_and(|bytes| fingerprint(&bytes) == **known)
    };
    listed.iter().filter(is_unedited).filter_map(|(file, _)| folder.path(file)).collect()
}
