//! `tree(u, v)` and `forest(u, v)`: the edges make no cycle, and a tree's join all the vertices.

use super::contract::*;
use super::toolkit::graph::{Components, Graph};
use super::toolkit::network;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Comparator, Operator};

#[derive(Debug, PartialEq)]
pub enum Tree {
    Spanning,
    Forest,
}

impl ListProperty for Tree {
    fn signature(&self) -> Signature {
        match self {
            Self::Spanning => Signature::new("tree", Subject::Edges, "tree(u, v)"),
            Self::Forest => Signature::new("forest", Subject::Edges, "forest(u, v)"),
        }
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let graph = Graph::of(arguments)?;
        let mut components = Components::new(graph.count);
        if let Some(edge) = graph.edges().position(|(u, v)| !components.join(u, v)) {
            return Err(graph.cycle(arguments, edge, "closes a cycle"));
        }
        match self {
            Self::Forest => Ok(()),
            Self::Spanning if arguments.vertices.is_empty() => {
                Err(Violation::new("there are no vertices"))
            }
            Self::Spanning => graph.require_connected(&mut components),
        }
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let Some(vertices) = sizes.breadth.clone() else { return Vec::new() };
        let (edges, spanning) = (sizes.rows.clone(), vertices.minus(1));
        vec![match self {
            Self::Spanning => Implied(
                edges.compared(Comparator::Equal, spanning),
                "a tree has one edge fewer than it has vertices",
            ),
            Self::Forest => Implied(
                edges.compared(Comparator::AtMost, spanning.with(Operator::Max, 0)),
                "a forest has fewer edges than it has vertices",
            ),
        }]
    }

    fn demand(&self, demands: &mut Demands) {
        (demands.no_cycle, demands.no_loops) = (true, true);
        demands.connected |= *self == Self::Spanning;
    }

    fn shapes(&self) -> &'static [Shape] {
        trees::TREE_SHAPES
    }

    fn construct(&self, room: &Room, random: &mut Random) -> Option<Vec<Column>> {
        network::construct(room, random)
    }

    fn mend(&self, arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended> {
        network::mend(arguments, room, random)
    }
}
