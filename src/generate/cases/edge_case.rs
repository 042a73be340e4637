//! A named recipe, and what kind of case it gives.

use crate::generate::recipe::Recipe;

/// Starts the name of each case that is as large as the format allows.
pub const LARGEST: &str = "largest";

#[derive(Debug, Clone)]
pub struct EdgeCase {
    /// For reports and file names, and the seed of its randomness. Decisions go by `kind`.
    pub name: String,
    pub kind: CaseKind,
    pub recipe: Recipe,
    /// Roughly how many values it will have.
    pub cells: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CaseKind {
    pub purpose: Purpose,
    /// Whether it is as large as the format allows.
    pub is_largest: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Uniformly random values, so that only its size is special.
    Plain,
    /// Every number is at its greatest.
    AllMax,
    /// It is aimed at an algorithm, which may be the reference's too.
    WorstCase,
    Other,
}

impl CaseKind {
    pub const PLAIN_LARGEST: Self = Self { purpose: Purpose::Plain, is_largest: true };
    pub const OTHER: Self = Self { purpose: Purpose::Other, is_largest: false };
}

impl EdgeCase {
    pub fn new(name: impl Into<String>, purpose: Purpose, recipe: Recipe) -> Self {
        let kind = CaseKind { purpose, is_largest: false };
        Self { name: name.into(), kind, recipe, cells: usize::MAX }
    }

    /// The same, named and marked as one of the largest size.
    pub fn marked_largest(self) -> Self {
        let kind = CaseKind { is_largest: true, ..self.kind };
        Self { name: format!("{LARGEST}-{}", self.name), kind, ..self }
    }
}
