//! What an input should be like. A recipe only ever states wishes; the format has the last word.

use super::tide::Tide;
use crate::construct::{Goal, USUAL_CELLS};
use crate::format::{Format, TableId, VarId};
use crate::generate::pattern::{DataPattern, Letters};
use crate::property::Shape;
use crate::random::Random;
use crate::value::{Interval, Side};

#[derive(Debug, Clone)]
pub struct Recipe {
    pub size: Size,
    pub spread: Spread,
    /// Keeps numbers this close to the allowed value nearest zero.
    pub window: Option<i128>,
    pub order: Order,
    pub letters: Letters,
    /// With none, any of the shapes that the format's properties have.
    pub shape: Option<Shape>,
    /// Whether vertex labels and the order of edges are mixed up.
    pub shuffled: bool,
    /// The only line of its `either` to use.
    pub line: Option<TableId>,
    /// How a bag fills and drains. With none, it is left to chance which.
    pub tide: Option<Tide>,
    /// Which of the format's focuses to build in, modulo their number.
    pub focus: Option<usize>,
    /// Which example of its pattern the first text is; each further row has the next.
    pub example: Option<usize>,
    /// Names that do not follow the rest.
    pub special: Vec<(VarId, Spread)>,
    pub goal: Option<Goal>,
    /// Whether to use the samples' numbers, words and letters.
    pub borrows: bool,
    /// Patterns to lay over the input once it is built, in order.
    pub patterns: Vec<DataPattern>,
    /// Names that go only to a part of their limits.
    pub shares: Vec<(VarId, Share)>,
}

/// A part of a whole, in millionths of millionths.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Share(i128);

impl Share {
    pub const WHOLE: Self = Self(1_000_000_000_000);

    /// At most the whole.
    pub fn of(part: i128, whole: i128) -> Self {
        let whole = whole.max(1);
        Self((part.min(whole) * Self::WHOLE.0 + whole - 1) / whole)
    }

    pub fn part(self, part: Self) -> Self {
        Self(part.times(self.0))
    }

    pub fn times(self, whole: i128) -> i128 {
        whole.saturating_mul(self.0) / Self::WHOLE.0
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Size {
    /// The number of test cases, in a format that has several.
    pub cases: Amount,
    /// Every other count and length.
    pub each: Amount,
    /// About how many values the input may have.
    pub cells: i128,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Amount {
    Least,
    UpTo(i128),
    /// This many, or as near as the format allows.
    Near(i128),
    /// In the upper part of what the format allows.
    Large,
    Most,
}

/// How numbers are drawn from what is allowed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spread {
    Uniform,
    End(Side),
    /// Within this distance of an end.
    Beside(Side, i128),
    BothEnds,
    Zero,
    /// From this many consecutive values.
    Narrow(i128),
    /// From this many scattered values.
    Few(usize),
    /// Every order of magnitude alike.
    Magnitudes,
    /// Next to powers of two, where integer types end.
    Boundaries,
    At(i128),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Any,
    Equal,
    Sorted,
    Reversed,
    Alternating,
    NearlySorted,
    Peak,
}

impl Size {
    pub const LEAST: Self = Self { cases: Amount::Least, each: Amount::Least, cells: USUAL_CELLS };
    pub const MOST: Self = Self { cases: Amount::Least, each: Amount::Most, cells: USUAL_CELLS };
    pub const LARGE: Self =
        Self { cases: Amount::UpTo(3), each: Amount::Large, cells: USUAL_CELLS };

    pub fn up_to(count: i128) -> Self {
        let cells = (count.saturating_mul(count).min(100_000) * 8).max(count.saturating_mul(8));
        Self {
            cases: Amount::UpTo(count.min(8)),
            each: Amount::UpTo(count),
            cells: cells.clamp(256, USUAL_CELLS),
        }
    }

    /// The same, with at most so many values.
    pub fn capped(self, cells: usize) -> Self {
        Self { cells: self.cells.min(cells as i128), ..self }
    }

    pub fn near(count: i128) -> Self {
        Self {
            cases: Amount::Near(if count < 100 { 3 } else { 1 }),
            each: Amount::Near(count),
            ..Self::up_to(count)
        }
    }
}

impl Recipe {
    /// Values drawn uniformly from all that is allowed.
    pub fn uniform(size: Size) -> Self {
        Self {
            size,
            spread: Spread::Uniform,
            window: None,
            order: Order::Any,
            letters: Letters::Any,
            shape: Some(Shape::ANY),
            shuffled: true,
            line: None,
            tide: None,
            focus: None,
            example: None,
            special: Vec::new(),
            goal: None,
            borrows: false,
            patterns: Vec::new(),
            shares: Vec::new(),
        }
    }

    /// The same, with numbers no further than this from the simplest that is allowed.
    pub fn within(self, window: i128) -> Self {
        Self { window: Some(window), letters: Letters::Few(2), ..self }
    }

    /// The same with ever smaller numbers, for when its inputs have been rejected so often. Large
    /// values are the commonest way to break a promise, such as one about the answer.
    pub fn calmed(&self, rejections: usize) -> Self {
        let windows = [1_000_000, 10_000, 100, 10, 2];
        let window = rejections.checked_sub(1).map(|at| windows[at % windows.len()]);
        Self { window: self.window.into_iter().chain(window).min(), ..self.clone() }
    }

    /// Adds a pattern, in the place of any other on the same part of the input.
    pub fn add(&mut self, pattern: DataPattern) {
        self.patterns.retain(|other| other.place() != pattern.place());
        self.patterns.push(pattern);
        self.patterns.sort_by_key(DataPattern::place);
    }

    /// The same, but with each number at one end of its range or the other.
    pub fn at_both_ends(self) -> Self {
        Self { spread: Spread::BothEnds, ..self }
    }

    /// The same, but drawing on the samples if there are any.
    pub fn borrowing(self) -> Self {
        Self { borrows: true, ..self }
    }

    /// The same, but some numbers have a style of their own: one tiny beside one huge, say.
    pub fn mixed(mut self, format: &Format, random: &mut Random) -> Self {
        use {Side::*, Spread::*};
        let styles = [
            Uniform,
            Magnitudes,
            Magnitudes,
            Beside(Low, 2),
            Beside(Low, 10),
            Beside(High, 2),
            Beside(High, 1000),
            End(Low),
            End(High),
            BothEnds,
            Boundaries,
            Few(2),
        ];
        for (id, _) in format.read_vars().filter(|&(id, _)| !format.roles[id].is_size) {
            self.special.extend(random.one_in(2).then(|| (id, *random.pick(&styles))));
        }
        self
    }

    /// The same, but with each name at one end of its range or the other.
    pub fn cornered(mut self, format: &Format, random: &mut Random) -> Self {
        for (id, _) in format.read_vars().filter(|&(id, _)| !format.roles[id].is_size) {
            let end = Spread::End(*random.pick(&Side::BOTH));
            self.special.push((id, if random.one_in(5) { Spread::BothEnds } else { end }));
        }
        self
    }

    /// The same, but with these names at these ends of their ranges.
    pub fn at_ends(mut self, ends: impl Iterator<Item = (VarId, Side)>) -> Self {
        self.special.extend(ends.map(|(id, side)| (id, Spread::End(side))));
        self
    }

    /// The same, but with one name as large as the size allows, and the others tiny.
    pub fn lopsided(mut self, format: &Format, random: &mut Random) -> Self {
        let is_wide = |&id: &VarId| format.system.hull(id.slot()).size() > 10;
        let wide: Vec<VarId> = format.read_vars().map(|(id, _)| id).filter(is_wide).collect();
        if let Some(&large) = wide.get(random.below(wide.len())) {
            self.special.push((large, Spread::Beside(Side::High, random.between(0, 3))));
            self.window = Some(random.between(2, 10));
            self.size = Size { cells: self.size.cells, ..Size::up_to(random.between(1, 5)) };
        }
        self
    }

    /// A random style. Uniform draws from a wide range never collide, so most styles are narrow.
    pub fn varied(size: Size, random: &mut Random) -> Self {
        use {Letters as L, Order as O, Spread::*};
        let few = 2 + random.below(4);
        let side = *random.pick(&Side::BOTH);
        let spreads = [
            Uniform,
            Uniform,
            Uniform,
            Uniform,
            Uniform,
            Uniform,
            Beside(side, few as i128),
            Beside(Side::High, 10 * few as i128),
            BothEnds,
            Narrow(few as i128),
            Few(few),
            Few(3 * few),
            Magnitudes,
            Boundaries,
        ];
        let orders = [O::Sorted, O::Reversed, O::Alternating, O::NearlySorted, O::Peak];
        let scale = match size.each {
            Amount::UpTo(count) | Amount::Near(count) => count,
            _ => 1000,
        };
        let spread = *random.pick(&spreads);
        let windows = [1, 2, 3, 5, 10, 10, 100, scale];
        Self {
            spread,
            window: (random.one_in(2) && !matches!(spread, Beside(..) | Boundaries))
                .then(|| *random.pick(&windows)),
            order: if random.one_in(5) { *random.pick(&orders) } else { O::Any },
            letters: *random.pick(&[
                L::Any,
                L::Any,
                L::Few(2),
                L::Few(2),
                L::Few(3),
                L::Mostly,
                L::Mostly,
                L::Periodic,
                L::Palindrome,
                L::Runs,
            ]),
            shape: None,
            focus: random.one_in(5).then(|| random.word() as usize),
            shuffled: !random.one_in(5),
            ..Self::uniform(size)
        }
    }
}

impl Spread {
    /// `salt` is the same throughout an input, so that different names draw the same few values.
    #[inline]
    pub fn draw(self, allowed: Interval, salt: u64, random: &mut Random) -> i128 {
        let Interval { low, high } = allowed;
        let scattered = |k: u64| {
            let mixed =
                (salt ^ k.wrapping_mul(0x9E37_79B9_7F4A_7C15)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            low + (i128::from(mixed >> 1) * 0x1_0001) % allowed.size().max(1)
        };
        let signed = |size: i128, random: &mut Random| {
            if low < 0 && (high <= 0 || random.one_in(2)) { -size } else { size }
        };
        allowed.nearest(match self {
            Self::Uniform => random.between(low, high),
            Self::End(side) => allowed.end(side),
            Self::Beside(side, distance) => {
                let step = random.between(0, distance.min(allowed.size() - 1));
                side.of(low + step, high - step)
            }
            Self::BothEnds => allowed.end(*random.pick(&Side::BOTH)),
            Self::Zero => 0,
            Self::At(value) => value,
            Self::Narrow(count) => {
                scattered(0).min(high - count + 1).max(low)
                    + random.between(0, count.min(allowed.size()) - 1)
            }
            Self::Few(count) => scattered(random.below(count) as u64),
            Self::Magnitudes => {
                let size = random.magnitude(allowed.nearest(0).abs(), high.max(-low));
                signed(size, random)
            }
            Self::Boundaries => {
                let bits = 128 - high.max(-low).leading_zeros() as usize;
                let size = (1 << random.below(bits.max(1))) + random.between(-1, 1);
                signed(size, random)
            }
        })
    }
}
