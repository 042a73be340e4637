//! The sizes at which the search works. Each has a corpus and a share of the budget of its own, so
//! that large cases cannot starve small ones. `tuning.rs` has their numbers.

/// In order of cost. The first three differ in the size of their numbers, the rest in their counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SizeClass {
    /// A few tiny numbers, among which ties and coincidences are likely.
    Tiny,
    /// A few numbers of up to some thousands, so that even a loop up to them is quick.
    Small,
    /// A few numbers of any magnitude.
    FullRange,
    /// Hundreds of values.
    Medium,
    /// Thousands of values, which are cheap beside limits of a hundred times as many.
    Large,
    /// Just enough values that the square of their count overflows 32 bits.
    Overflow,
    /// Up to the format's limits.
    Huge,
}

impl SizeClass {
    pub const ALL: [Self; 7] = [
        Self::Tiny,
        Self::Small,
        Self::FullRange,
        Self::Medium,
        Self::Large,
        Self::Overflow,
        Self::Huge,
    ];

    /// The classes whose inputs have only a few values.
    pub const SHORT: [Self; 3] = [Self::Tiny, Self::Small, Self::FullRange];

    /// The classes that a search can be told to stop at, by their names on the command line.
    pub const STOPS: [(&str, Self); 3] =
        [("small", Self::Small), ("full-range", Self::FullRange), ("medium", Self::Medium)];

    pub fn is_short(self) -> bool {
        self < Self::Medium
    }

    pub fn is_long(self) -> bool {
        self > Self::Medium
    }

    /// Whether one of its cases can take a program's whole time limit.
    pub fn is_slow(self) -> bool {
        self > Self::Large
    }
}
