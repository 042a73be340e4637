//! The shapes of trees, for edge cases and for worst cases alike.

use crate::property::contract::Shape;
use crate::random::Random;

pub const PATH: Shape = Shape("path");
pub const STAR: Shape = Shape("star");
const CATERPILLAR: Shape = Shape("caterpillar");
pub const BINARY: Shape = Shape("binary-tree");
/// Each vertex hangs from one of the last few.
pub const DEEP: Shape = Shape("deep");
pub const TREE_SHAPES: &[Shape] = &[PATH, STAR, CATERPILLAR, BINARY, DEEP];

/// A tree that its size alone decides. Vertex 0 is the root.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tree {
    Path,
    Star,
    Broom,
    Fork,
    /// √n paths of √n vertices from one root.
    Chains,
    Caterpillar,
    Binary,
}

impl Tree {
    /// The earlier vertex that `child`, which is at least 1, hangs from among `count` vertices.
    pub fn parent(self, child: usize, count: usize) -> usize {
        match self {
            Self::Path => child - 1,
            Self::Star => 0,
            Self::Broom => (child - 1).min(count / 2),
            Self::Fork => child - if child > count / 3 + 1 { 2 } else { 1 },
            Self::Chains => child.saturating_sub(count.isqrt()),
            Self::Caterpillar => (child - 1) / 2 * 2,
            Self::Binary => (child - 1) / 2,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Path => "a path",
            Self::Star => "a star",
            Self::Broom => "a path that ends in a star",
            Self::Fork => "a path that forks",
            Self::Chains => "many long paths from one root",
            Self::Caterpillar => "a caterpillar",
            Self::Binary => "a binary tree",
        }
    }
}

/// The parent of `child` in a tree of this shape. No edge case depends on the final size.
pub fn parent(shape: Shape, child: usize, random: &mut Random) -> usize {
    let tree = match shape {
        PATH => Tree::Path,
        STAR => Tree::Star,
        CATERPILLAR => Tree::Caterpillar,
        BINARY => Tree::Binary,
        DEEP => return child - 1 - random.below(child.min(3)),
        _ => return random.below(child),
    };
    tree.parent(child, child + 1)
}
