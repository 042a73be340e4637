//! `simple(u, v)`: no edge is a loop or comes twice, either way round.

use super::contract::*;
use super::distinct::first_repeated_key;
use super::toolkit::graph::{Graph, bad_edge};
use super::toolkit::network;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Comparator};

#[derive(Debug)]
pub struct Simple;

impl ListProperty for Simple {
    fn signature(&self) -> Signature {
        Signature::new("simple", Subject::Edges, "simple(u, v)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let graph = Graph::of(arguments)?;
        let pair = |at: usize| {
            let (u, v) = graph.edge(at);
            (u.min(v), u.max(v))
        };
        let first_loop = graph.edges().position(|(u, v)| u == v);
        let repeat = first_repeated_key(first_loop.unwrap_or(arguments.rows()), pair);
        let Some(again) = repeat.or(first_loop) else { return Ok(()) };
        Err(match (0..again).find(|&edge| pair(edge) == pair(again)) {
            None => bad_edge(arguments, again, "is a loop"),
            Some(first) => {
                Violation::new(format!("the edge {} comes twice", arguments.shown(again)))
                    .at(again, "again here")
                    .at(first, "first here")
            }
        })
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let few_enough = sizes.breadth.clone().map(|vertices| {
            Implied(
                sizes.rows.clone().compared(Comparator::AtMost, vertices.pairs()),
                "N vertices have only N(N-1)/2 pairs",
            )
        });
        few_enough.into_iter().collect()
    }

    fn demand(&self, demands: &mut Demands) {
        (demands.simple, demands.no_loops) = (true, true);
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
