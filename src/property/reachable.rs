//! `reachable(u, v, s, t)`: a walk along the edges leads from `s` to `t`.
//! `connected(u, v, s, t)` is the same with edges that can be taken either way.

use super::contract::*;
use super::toolkit::graph::Graph;
use super::toolkit::network;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Value};

#[derive(Debug, PartialEq)]
pub enum Reachable {
    AlongEdges,
    EitherWay,
}

fn ends(arguments: &Arguments) -> [i64; 2] {
    [0, 1].map(|at| arguments.values[at].number().floor() as i64)
}

impl Reachable {
    /// The labels of the vertices that can be reached from one, the nearest first.
    fn reached_from(&self, graph: &Graph, start: i64) -> Vec<i64> {
        let Some(number) = graph.number(start) else { return vec![start] };
        let reached = graph.successors(*self == Self::EitherWay).reached_from(number);
        reached.into_iter().map(|vertex| graph.label(vertex)).collect()
    }
}

impl ListProperty for Reachable {
    fn signature(&self) -> Signature {
        let (name, usage) = match self {
            Self::AlongEdges => ("reachable", "reachable(u, v, 1, N)"),
            Self::EitherWay => ("connected", "connected(u, v, 1, N)"),
        };
        Signature { values: 2, ..Signature::new(name, Subject::Edges, usage) }
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let [start, end] = ends(arguments);
        match self.reached_from(&Graph::of(arguments)?, start).contains(&end) {
            true => Ok(()),
            false => {
                Err(Violation::new(format!("no way leads from vertex {start} to vertex {end}")))
            }
        }
    }

    /// A vertex is reached from itself with no edge at all.
    fn implied(&self, _: &Sizes) -> Vec<Implied> {
        Vec::new()
    }

    fn demand(&self, demands: &mut Demands) {
        demands.route = match self {
            Self::AlongEdges => Some(Route::AlongEdges),
            Self::EitherWay => demands.route.or(Some(Route::EitherWay)),
        };
    }

    fn shapes(&self) -> &'static [Shape] {
        trees::TREE_SHAPES
    }

    fn construct(&self, room: &Room, random: &mut Random) -> Option<Vec<Column>> {
        network::construct(room, random)
    }

    fn mend(&self, arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended> {
        let (graph, [start, end]) = (Graph::of(arguments).ok()?, ends(arguments));
        let [from, mut to] = [0, 1].map(|end| arguments.lists[end].integers().to_vec());
        if room.values.is_none() {
            // The two vertices are read after the edges, so they are the ones to change.
            let others = (0..8).filter_map(|_| from.get(random.below(from.len())).copied());
            let walks = others.chain([start]).map(|start| self.reached_from(&graph, start));
            let longest = walks.max_by_key(Vec::len)?;
            let ends = [longest[0], longest[longest.len() - 1]];
            return Some(Mended::Values(ends.map(Value::Integer).into()));
        }
        // An edge that no walk from the start uses leads on from the farthest vertex. Failing
        // that, one edge goes straight from the start to the end.
        let reached = self.reached_from(&graph, start);
        let (mut from, farthest) = (from, reached[reached.len() - 1]);
        let is_reached: foldhash::HashSet<&i64> = reached.iter().collect();
        let unused = (0..from.len()).rfind(|&edge| !is_reached.contains(&from[edge]));
        match unused
            .or_else(|| to.iter().position(|&vertex| vertex == farthest))
            .or(to.first().map(|_| 0))?
        {
            edge if Some(edge) == unused => (from[edge], to[edge]) = (farthest, end),
            edge => (from[edge], to[edge]) = (start, end),
        }
        Some(Mended::Lists(vec![Column::Integers(from), Column::Integers(to)]))
    }
}
