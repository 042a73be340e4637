//! How long an input is, for those that were not made for a size class.

use super::size_class::SizeClass;
use super::tuning::{MOST_MEDIUM_BYTES, MOST_SHORT_BYTES};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Short,
    Medium,
    Long,
}

impl Length {
    pub fn of(bytes: usize) -> Self {
        match bytes {
            _ if bytes <= MOST_SHORT_BYTES => Self::Short,
            _ if bytes <= MOST_MEDIUM_BYTES => Self::Medium,
            _ => Self::Long,
        }
    }

    /// The class that takes any input of this length.
    pub(super) fn size_class(self) -> SizeClass {
        match self {
            Self::Short => SizeClass::FullRange,
            Self::Medium => SizeClass::Medium,
            Self::Long => SizeClass::Huge,
        }
    }
}
