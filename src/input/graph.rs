//! The graph properties. Nothing here recurses, and memory follows the edges, not the range.

use super::fault::Breach;
use super::rules::first_repeated_key;
use crate::format::GraphProperty;
use crate::format::bounds::Interval;

/// Union-find over `0..count`.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least member of the component.
    pub fn leader(&mut self, member: usize) -> usize {
        let mut at = member;
        while self.0[at] as usize != at {
            self.0[at] = self.0[self.0[at] as usize];
            at = self.0[at] as usize;
        }
        at
    }

    /// Whether the two were apart.
    pub fn join(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.leader(first), self.leader(second));
        self.0[first.max(second)] = first.min(second) as u32;
        first != second
    }
}

/// Edges between vertices numbered from 0.
struct Numbered {
    /// The label of each vertex, unless it is just its place in the range.
    labels: Option<Vec<i64>>,
    count: usize,
    edges: Vec<(u32, u32)>,
}

impl Numbered {
    fn new(vertices: Interval, from: &[i64], to: &[i64]) -> Self {
        let is_sparse = vertices.size() > 2 * from.len() as i128 + 2;
        let labels = is_sparse.then(|| {
            let mut labels = [from, to].concat();
            labels.sort_unstable();
            labels.dedup();
            labels
        });
        let number = |&label: &i64| match &labels {
            Some(labels) => labels.partition_point(|&other| other < label) as u32,
            None => (i128::from(label) - vertices.low) as u32,
        };
        let edges = from.iter().map(number).zip(to.iter().map(number)).collect();
        Self { count: labels.as_ref().map_or(vertices.size() as usize, Vec::len), labels, edges }
    }
}

pub(super) fn check(
    property: GraphProperty,
    vertices: Interval,
    from: &[i64],
    to: &[i64],
) -> Result<(), Breach> {
    let ends = || from.iter().copied().zip(to.iter().copied());
    let inside = |vertex: i64| vertices.contains(vertex.into());
    if let Some(edge) = ends().position(|(u, v)| !inside(u) || !inside(v)) {
        return Err(Breach::NoSuchVertex { edge, vertices });
    }
    match property {
        GraphProperty::Simple => {
            let repeat = first_repeated_key(ends().map(|(u, v)| (u.min(v), u.max(v))));
            match (ends().position(|(u, v)| u == v), repeat) {
                (Some(edge), _) if repeat.is_none_or(|(_, again)| edge < again) => {
                    Err(Breach::Loop { edge })
                }
                (_, Some((first, again))) => Err(Breach::Repeat { first, again }),
                _ => Ok(()),
            }
        }
        GraphProperty::Dag => closes_directed_cycle(&Numbered::new(vertices, from, to))
            .map_or(Ok(()), |edge| Err(cycle(edge, from, to))),
        GraphProperty::Tree if vertices.is_empty() => Err(Breach::NoVertices),
        GraphProperty::Tree | GraphProperty::Connected => {
            let graph = Numbered::new(vertices, from, to);
            let mut components = Components::new(graph.count);
            for (edge, &(u, v)) in graph.edges.iter().enumerate() {
                if !components.join(u as usize, v as usize) && property == GraphProperty::Tree {
                    return Err(cycle(edge, from, to));
                }
            }
            let apart = match &graph.labels {
                None => (0..graph.count).find(|&vertex| components.leader(vertex) != 0),
                // Too few edges to touch every vertex: name the first that none touches.
                Some(labels) => {
                    let touched = labels
                        .iter()
                        .zip(vertices.low..)
                        .take_while(|&(&label, vertex)| i128::from(label) == vertex);
                    Some(touched.count().max(1))
                }
            };
            apart.map_or(Ok(()), |vertex| {
                Err(Breach::CutOff { vertex: vertices.low + vertex as i128, from: vertices.low })
            })
        }
    }
}

fn cycle(edge: usize, from: &[i64], to: &[i64]) -> Breach {
    if from[edge] == to[edge] { Breach::Loop { edge } } else { Breach::Cycle { edge } }
}

/// The last edge, in the file's order, of some directed cycle.
fn closes_directed_cycle(graph: &Numbered) -> Option<usize> {
    const NONE: u32 = u32::MAX;
    let (mut first_out, mut next_out) = (vec![NONE; graph.count], vec![NONE; graph.edges.len()]);
    let mut incoming = vec![0u32; graph.count];
    for (edge, &(u, v)) in graph.edges.iter().enumerate() {
        next_out[edge] = std::mem::replace(&mut first_out[u as usize], edge as u32);
        incoming[v as usize] += 1;
    }
    let mut ready: Vec<usize> = (0..graph.count).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(vertex) = ready.pop() {
        let mut edge = first_out[vertex];
        while edge != NONE {
            let target = graph.edges[edge as usize].1 as usize;
            incoming[target] -= 1;
            ready.extend((incoming[target] == 0).then_some(target));
            edge = next_out[edge as usize];
        }
    }
    // Every vertex that is left has an edge from another one, so walking back ends in a cycle.
    let start = incoming.iter().position(|&count| count > 0)?;
    let mut way_in = vec![0; graph.count];
    for (edge, &(u, v)) in graph.edges.iter().enumerate().rev() {
        if incoming[u as usize] > 0 {
            way_in[v as usize] = edge;
        }
    }
    let back = |vertex: usize| graph.edges[way_in[vertex]].0 as usize;
    let on_cycle = (0..graph.count).fold(start, |vertex, _| back(vertex));
    let around = std::iter::successors(Some(on_cycle), |&vertex| {
        Some(back(vertex)).filter(|&before| before != on_cycle)
    });
    around.map(|vertex| way_in[vertex]).max()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// `reach[u][v]`: a walk of at least one edge leads from u to v.
    fn closure(count: usize, edges: impl Iterator<Item = (i64, i64)>) -> Vec<Vec<bool>> {
        let mut reach = vec![vec![false; count]; count];
        edges.for_each(|(u, v)| reach[u as usize][v as usize] = true);
        for via in 0..count {
            for (u, v) in (0..count * count).map(|pair| (pair / count, pair % count)) {
                reach[u][v] |= reach[u][via] && reach[via][v];
            }
        }
        reach
    }

    #[test]
    fn properties_agree_with_naive_definitions() {
        let mut random = Random::new(0, "graphs");
        for _ in 0..20_000 {
            let count = 1 + random.below(7);
            let edges: Vec<(i64, i64)> = (0..random.below(8))
                .map(|_| (random.below(count) as i64, random.below(count) as i64))
                .collect();
            let directed = closure(count, edges.iter().copied());
            let undirected = closure(count, edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]));
            let connected = (1..count).all(|v| undirected[0][v]);
            let simple = edges.iter().enumerate().all(|(at, &(u, v))| {
                u != v && !edges[..at].contains(&(u, v)) && !edges[..at].contains(&(v, u))
            });
            let base = random.between(-3, 3);
            let (from, to): (Vec<i64>, Vec<i64>) =
                edges.iter().map(|&(u, v)| (u + base as i64, v + base as i64)).unzip();
            for (property, expected) in [
                (GraphProperty::Connected, connected),
                (GraphProperty::Tree, connected && edges.len() == count - 1),
                (GraphProperty::Simple, simple),
                (GraphProperty::Dag, (0..count).all(|v| !directed[v][v])),
            ] {
                let found =
                    check(property, Interval::new(base, base + count as i128 - 1), &from, &to);
                assert_eq!(found.is_ok(), expected, "{property:?} of {edges:?} on {count}");
                if let Err(Breach::CutOff { vertex, .. }) = found {
                    assert!(!undirected[0][(vertex - base) as usize], "{edges:?}");
                }
                if let (GraphProperty::Dag, Err(Breach::Cycle { edge })) = (property, found) {
                    assert!(directed[edges[edge].1 as usize][edges[edge].0 as usize], "{edges:?}");
                }
            }
        }
    }
}
