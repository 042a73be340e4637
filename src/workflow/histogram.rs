//! How often each answer comes.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::text::clip;

/// An answer: its value if it is one integer, how it starts, and a hash that tells it from others.
pub type Entry = (Option<i64>, String, [u8; 32]);

#[derive(Default)]
pub struct Histogram(BTreeMap<Entry, usize>);

impl Histogram {
    pub fn entry(answer: &[u8]) -> Entry {
        let answer = answer.trim_ascii();
        let value = std::str::from_utf8(&answer[..answer.len().min(24)])
            .ok()
            .and_then(|text| text.parse().ok());
        (
            value,
            if answer.is_empty() { "(empty)".to_owned() } else { clip(answer, 20) },
            Sha256::digest(answer).into(),
        )
    }

    pub fn add(&mut self, entry: Entry) {
        *self.0.entry(entry).or_default() += 1;
    }

    /// Each answer with its count, integers in their order.
    pub fn counts(&self) -> Vec<(&str, usize)> {
        self.0.iter().map(|((_, label, _), &count)| (label.as_str(), count)).collect()
    }

    /// The answer that at least nine tests in ten have, with their number.
    pub fn dominant(&self) -> Option<(&str, usize)> {
        let total: usize = self.0.values().sum();
        self.counts().into_iter().find(|&(_, count)| total > 2 && 10 * count >= 9 * total)
    }
}
