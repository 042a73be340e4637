//! `dag(u, v)`: the edges from `u` to `v` make no cycle.

use super::contract::*;
use super::toolkit::graph::Graph;
use super::toolkit::network;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Comparator};

#[derive(Debug)]
pub struct Dag;

impl ListProperty for Dag {
    fn signature(&self) -> Signature {
        Signature::new("dag", Subject::Edges, "dag(u, v)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let graph = Graph::of(arguments)?;
        let ranks = ranks(&graph);
        let Some(start) = ranks.iter().position(Option::is_none) else { return Ok(()) };
        // Every vertex without a rank has an edge from another such, so walking back ends in a cycle.
        let mut way_in = vec![0; graph.count];
        for (edge, (u, v)) in graph.edges().enumerate().rev() {
            if ranks[u].is_none() {
                way_in[v] = edge;
            }
        }
        let back = |vertex: usize| graph.edge(way_in[vertex]).0;
        let on_cycle = (0..graph.count).fold(start, |vertex, _| back(vertex));
        let around = std::iter::successors(Some(on_cycle), |&vertex| {
            Some(back(vertex)).filter(|&before| before != on_cycle)
        });
        let last_edge = around.map(|vertex| way_in[vertex]).max().unwrap_or_default();
        Err(graph.cycle(arguments, last_edge, "closes a cycle"))
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        let Some(vertices) = sizes.breadth.clone() else { return Vec::new() };
        let (most, reason) = match sizes.demands.distinct {
            true => (vertices.pairs(), "N vertices have only N(N-1)/2 pairs"),
            false => {
                (vertices.pairs().times(i128::from(i64::MAX)), "an edge needs two different ends")
            }
        };
        vec![Implied(sizes.rows.clone().compared(Comparator::AtMost, most), reason)]
    }

    fn demand(&self, demands: &mut Demands) {
        (demands.no_directed_cycle, demands.no_loops) = (true, true);
    }

    fn shapes(&self) -> &'static [Shape] {
        trees::TREE_SHAPES
    }

    fn construct(&self, room: &Room, random: &mut Random) -> Option<Vec<Column>> {
        network::construct(room, random)
    }

    /// Turns round the edges that point backward among the vertices on and after cycles.
    fn mend(&self, arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended> {
        let graph = Graph::of(arguments).ok()?;
        if graph.edges().any(|(u, v)| u == v) {
            return network::mend(arguments, room, random);
        }
        let ranks = ranks(&graph);
        let place = |vertex: usize| ranks[vertex].unwrap_or(graph.count + vertex);
        let forward = graph.edges().map(|(u, v)| if place(u) < place(v) { (u, v) } else { (v, u) });
        let (from, to) = forward.map(|(u, v)| (graph.label(u), graph.label(v))).unzip();
        Some(Mended::Lists(vec![Column::Integers(from), Column::Integers(to)]))
    }
}

/// Each vertex's place in a topological order. Those on or after a cycle have none.
fn ranks(graph: &Graph) -> Vec<Option<usize>> {
    let (successors, mut incoming) = (graph.successors(false), vec![0u32; graph.count]);
    graph.edges().for_each(|(_, v)| incoming[v] += 1);
    let mut ready: Vec<usize> = (0..graph.count).filter(|&vertex| incoming[vertex] == 0).collect();
    let (mut ranks, mut next) = (vec![None; graph.count], 0..);
    while let Some(vertex) = ready.pop() {
        ranks[vertex] = next.next();
        for &target in successors.of(vertex) {
            incoming[target] -= 1;
            ready.extend((incoming[target] == 0).then_some(target));
        }
    }
    ranks
}
