//! `connected(u, v)`: the edges, taken either way, join all the vertices.

use super::contract::*;
use super::toolkit::graph::{Components, Graph};
use super::toolkit::network;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Comparator};

#[derive(Debug)]
pub struct Connected;

impl ListProperty for Connected {
    fn signature(&self) -> Signature {
        Signature::new("connected", Subject::Edges, "connected(u, v)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let graph = Graph::of(arguments)?;
        let mut components = Components::new(graph.count);
        for (u, v) in graph.edges() {
            components.join(u, v);
        }
        graph.require_connected(&mut components)
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let enough = sizes.breadth.clone().map(|vertices| {
            Implied(
                sizes.rows.clone().compared(Comparator::AtLeast, vertices.minus(1)),
                "a connected graph on N vertices has at least N-1 edges",
            )
        });
        enough.into_iter().collect()
    }

    fn demand(&self, demands: &mut Demands) {
        demands.connected = true;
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
