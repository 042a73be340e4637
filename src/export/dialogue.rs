//! What the judge and a solution say to each other in an interactive problem's sample.

use anyhow::{Result, bail, ensure};

use crate::text::clip;

const JUDGE: char = '<';
const SOLUTION: char = '>';

/// In Kattis's notation: each line starts with the mark of the side that sent it.
pub struct Dialogue {
    lines: Vec<String>,
}

impl Dialogue {
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = Vec::new();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            if !line.starts_with([JUDGE, SOLUTION]) {
                bail!(
                    "line {number}, `{}`, must start with {JUDGE} if the judge sends it, or {SOLUTION} if the solution does",
                    clip(line, 40)
                );
            }
            lines.push(format!("{line}\n"));
        }
        ensure!(!lines.is_empty(), "nothing is said in it");
        Ok(Self { lines })
    }

    pub(super) fn text(&self) -> String {
        self.lines.concat()
    }

    pub(super) fn lines_of_judge(&self) -> String {
        self.lines_of(JUDGE)
    }

    pub(super) fn lines_of_solution(&self) -> String {
        self.lines_of(SOLUTION)
    }

    fn lines_of(&self, side: char) -> String {
        self.lines.iter().filter_map(|line| line.strip_prefix(side)).collect()
    }
}
