//! One pattern over one part of an input.

use super::network::Network;
use super::plane::{Figure, Maze};
use super::sequence::Sequence;
use super::word::Word;
use crate::format::{Format, ROOT, VarId};

/// Patterns are applied in the order of these variants, so that the more specific one wins.
#[derive(Debug, Clone, PartialEq)]
pub enum DataPattern {
    Kinds(Phases),
    Graph(Network),
    Queries(Target),
    Points([VarId; 2], Figure),
    Grid(VarId, Maze),
    Text(VarId, Word),
    Numbers(VarId, Sequence),
}

/// Which kinds of query come, by their place in the format.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Phases {
    /// Half of the first kind, and then half of the second.
    InTurn([usize; 2]),
    Alternating([usize; 2]),
}

/// What the queries of a graph or an array ask about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Target {
    /// Pairs that are far apart; a single vertex is a deep one.
    Far,
    /// The other way round.
    FarBackward,
    Deep,
    First,
    /// Whole blocks of this length, where a text is made of such.
    Blocks(usize),
}

impl Phases {
    pub fn kind(self, row: usize, rows: usize) -> usize {
        match self {
            Self::InTurn(kinds) => kinds[2 * row / rows],
            Self::Alternating(kinds) => kinds[row % 2],
        }
    }
}

impl DataPattern {
    /// Its turn, and the name that it applies to. A pattern replaces another with the same place.
    pub fn place(&self) -> (usize, Option<VarId>) {
        match *self {
            Self::Kinds(_) => (0, None),
            Self::Graph(_) => (1, None),
            Self::Queries(_) => (2, None),
            Self::Points([x, _], _) => (3, Some(x)),
            Self::Grid(var, _) | Self::Text(var, _) | Self::Numbers(var, _) => (4, Some(var)),
        }
    }

    pub fn describe(&self, format: &Format) -> String {
        let name = |var: &VarId| &format.vars[*var].name;
        match self {
            Self::Kinds(Phases::InTurn([a, b]) | Phases::Alternating([a, b])) if a == b => {
                "all queries are of one kind".to_owned()
            }
            Self::Kinds(Phases::InTurn(_)) => "queries of one kind precede another".to_owned(),
            Self::Kinds(Phases::Alternating(_)) => "two kinds of query alternate".to_owned(),
            Self::Graph(network) => format!("the edges form {network}"),
            Self::Queries(Target::Far | Target::FarBackward) => "queries span far".to_owned(),
            Self::Queries(Target::Deep) => "queries are at the far end".to_owned(),
            Self::Queries(Target::First) => "queries are at the start".to_owned(),
            Self::Queries(Target::Blocks(_)) => "queries take whole blocks".to_owned(),
            Self::Points([x, y], figure) => {
                format!("the points ({}, {}) are {}", name(x), name(y), figure.description())
            }
            Self::Grid(var, maze) => format!("{} {}", name(var), maze.description()),
            Self::Text(var, word) => {
                format!("{} {}", name(var), word.description(format.vars[*var].letters()))
            }
            // A single value has only the start of its pattern.
            Self::Numbers(var, Sequence::Cycle(levels) | Sequence::Stretches(levels))
                if format.vars[*var].table == ROOT =>
            {
                format!("{} is {}", name(var), levels[0])
            }
            Self::Numbers(var, sequence) => format!("{} {sequence}", name(var)),
        }
    }
}
