//! `bipartite(u, v)`: the vertices fall into two sides, and every edge runs between them.

use super::contract::*;
use super::toolkit::graph::{Components, Graph};
use super::toolkit::network;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Comparator, Operator};

#[derive(Debug)]
pub struct Bipartite;

impl ListProperty for Bipartite {
    fn signature(&self) -> Signature {
        Signature::new("bipartite", Subject::Edges, "bipartite(u, v)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let graph = Graph::of(arguments)?;
        // Vertex v + count stands for "the side that v is not on".
        let mut sides = Components::new(2 * graph.count);
        for (edge, (u, v)) in graph.edges().enumerate() {
            if sides.leader(u) == sides.leader(v) {
                return Err(graph.cycle(arguments, edge, "closes a cycle of odd length"));
            }
            sides.join(u, v + graph.count);
            sides.join(v, u + graph.count);
        }
        Ok(())
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let Some(vertices) = sizes.breadth.clone() else { return Vec::new() };
        let edges_for_a_pair = match sizes.demands {
            Demands { simple: true, .. } => 1,
            Demands { distinct: true, first_end: Some(_), .. } => 1,
            Demands { distinct: true, .. } => 2,
            _ => i64::MAX.into(),
        };
        let pairs = vertices.clone().times(vertices).with(Operator::Quotient, 4);
        vec![Implied(
            sizes.rows.clone().compared(Comparator::AtMost, pairs.times(edges_for_a_pair)),
            "two sides of N vertices in all have at most N²/4 pairs",
        )]
    }

    fn demand(&self, demands: &mut Demands) {
        (demands.bipartite, demands.no_loops) = (true, true);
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
