//! Patterns for graphs. Vertex 0 is the source or the root, and edges lead away from it.

use std::fmt;

use foldhash::HashSet;

use crate::property::{Demands, Tree};
use crate::random::Random;
use crate::value::Interval;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Network {
    pub topology: Topology,
    pub labels: Arrangement,
    pub rows: Arrangement,
    /// Whether each edge is written from its far end.
    pub is_flipped: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Arrangement {
    InOrder,
    Reversed,
    Mixed,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Topology {
    Tree(Tree),
    /// A long thin grid this many vertices wide, light across and heavy and random along.
    Ladder(usize),
    /// A line with skips of two and three, at random weights.
    Skips,
    /// Each vertex of a line improves one hub again, and the hub has many edges out.
    Hub,
    /// Stacked diamonds of one weight, so that shortest routes tie at every step.
    Diamonds,
}

/// What a graph is made within.
pub struct Frame {
    pub vertices: usize,
    pub edges: usize,
    pub weights: Interval,
    pub demands: Demands,
}

pub struct Graph {
    /// Two vertices and a weight, which may lie outside the range. `None` leaves the weight random.
    pub edges: Vec<(usize, usize, Option<i128>)>,
    /// The vertices at and around the two ends of a longest route. The second end is the deeper.
    pub ends: [Vec<usize>; 2],
}

impl Topology {
    pub const TREES: [Self; 7] = [
        Self::Tree(Tree::Path),
        Self::Tree(Tree::Star),
        Self::Tree(Tree::Broom),
        Self::Tree(Tree::Fork),
        Self::Tree(Tree::Chains),
        Self::Tree(Tree::Caterpillar),
        Self::Tree(Tree::Binary),
    ];
    pub const OTHERS: [Self; 6] = [
        Self::Ladder(2),
        Self::Ladder(10),
        Self::Ladder(100),
        Self::Skips,
        Self::Hub,
        Self::Diamonds,
    ];

    /// How many edges it wants for each six vertices.
    pub fn density(self) -> i128 {
        match self {
            Self::Ladder(_) | Self::Skips => 18,
            Self::Hub => 9,
            Self::Diamonds => 8,
            _ => 6,
        }
    }

    /// Exactly as many edges as the frame has, unless its demands leave no room for them.
    pub fn graph(self, frame: &Frame, random: &mut Random) -> Graph {
        // A connected graph must spend an edge on every vertex, and has only the rest to spare.
        let count = match frame.demands.connected {
            true => frame.vertices,
            false => frame.vertices.min(frame.edges * 6 / self.density() as usize + 1),
        };
        let spare = (frame.edges + 1).saturating_sub(count);
        let mut graph = match self {
            Self::Tree(tree) => {
                let parents = Vec::from_iter((1..count).map(|child| tree.parent(child, count)));
                Graph {
                    edges: parents.iter().zip(1..).map(|(&up, child)| (up, child, None)).collect(),
                    ends: far_ends(&parents),
                }
            }
            _ => Graph {
                edges: self.weighted(count, spare, frame, random),
                ends: [vec![0], vec![count - 1]],
            },
        };
        graph.edges.truncate(frame.edges);
        fill(&mut graph, frame);
        graph
    }

    /// A tree that spans the vertices, and then up to `spare` further edges.
    fn weighted(
        self,
        count: usize,
        spare: usize,
        frame: &Frame,
        random: &mut Random,
    ) -> Vec<(usize, usize, Option<i128>)> {
        let (light, demands) = (frame.weights.nearest(1), &frame.demands);
        let mut heavy = || Some(random.between(light, frame.weights.high));
        let (mut tree, mut extra) = (Vec::new(), Vec::new());
        match self {
            Self::Ladder(width) => {
                let goes_back =
                    !(demands.simple || demands.no_directed_cycle || demands.first_end.is_some());
                for vertex in 1..count {
                    let is_rung = vertex % width > 0;
                    let rung = is_rung.then_some((vertex - 1, vertex, Some(light)));
                    let along = vertex.checked_sub(width).map(|before| (before, vertex, heavy()));
                    tree.extend(rung.or(along));
                    extra.extend(along.filter(|_| is_rung));
                    extra.extend((is_rung && goes_back).then_some((
                        vertex,
                        vertex - 1,
                        Some(light),
                    )));
                    if is_rung && !goes_back && vertex > width {
                        extra.push((vertex - width - 1, vertex, heavy()));
                    }
                }
            }
            Self::Skips => {
                for vertex in 1..count {
                    tree.push((vertex - 1, vertex, heavy().map(|weight| light.max(weight / 3))));
                    let skips = (2..=vertex.min(3)).map(|skip| (vertex - skip, vertex, heavy()));
                    extra.extend(skips);
                }
            }
            Self::Hub => {
                let hub = (spare + 1).min(count / 2).max(1);
                let onward = |from: usize| Some(light * (2 * (hub - from) as i128 - 1));
                tree.extend((1..count).map(|vertex| ((vertex - 1).min(hub), vertex, Some(light))));
                extra.extend((0..hub - 1).map(|from| (from, hub, onward(from))));
                // With few vertices, parallel edges do the same.
                let parallel = spare.saturating_sub(extra.len()) / 2;
                if !demands.simple && !demands.distinct && count > hub + 1 && parallel > hub {
                    let weight = |at: usize| Some(light * (2 * hub + parallel - at) as i128);
                    extra.splice(..0, (0..parallel).map(|at| (0, hub, weight(at))));
                    let leaf = |at: usize| hub + 1 + at % (count - hub - 1);
                    extra.extend((0..parallel).map(|at| (hub, leaf(at), Some(light))));
                }
            }
            _ => {
                for vertex in 1..count {
                    tree.push((vertex - if vertex % 3 == 2 { 2 } else { 1 }, vertex, Some(light)));
                    extra.extend((vertex % 3 == 0).then(|| (vertex - 2, vertex, Some(light))));
                }
            }
        }
        tree.into_iter().chain(extra.into_iter().take(spare)).collect()
    }
}

/// Pads the graph to its number of edges. The added ones are heavy and join vertices that are
/// close already, so they make no route shorter.
fn fill(graph: &mut Graph, frame: &Frame) {
    let (lacking, count) = (frame.edges - graph.edges.len(), frame.vertices);
    let heaviest = Some(frame.weights.high);
    if lacking == 0 {
        return;
    } else if !frame.demands.simple && !frame.demands.distinct {
        let again = graph.edges.clone().into_iter().cycle().take(lacking);
        return graph.edges.extend(again.map(|(from, to, _)| (from, to, heaviest)));
    }
    let taken: HashSet<(usize, usize)> =
        graph.edges.iter().map(|&(from, to, _)| (from.min(to), from.max(to))).collect();
    // A clique at the far end takes many edges and few vertices.
    let pairs = (0..count).rev().flat_map(|from| (from + 1..count).map(move |to| (from, to)));
    let free = pairs.filter(|pair| !taken.contains(pair)).take(lacking);
    graph.edges.extend(free.map(|(from, to)| (from, to, heaviest)));
}

/// `parents` has the parent of each vertex from 1 on, which is always a lower one.
fn far_ends(parents: &[usize]) -> [Vec<usize>; 2] {
    let count = parents.len() + 1;
    let farthest_from = |start: usize| {
        let mut distances = vec![usize::MAX; count];
        let upward = std::iter::successors(Some(start), |&vertex| {
            parents.get(vertex.checked_sub(1)?).copied()
        });
        upward.zip(0..).for_each(|(vertex, distance)| distances[vertex] = distance);
        for (&parent, vertex) in parents.iter().zip(1..) {
            distances[vertex] = distances[vertex].min(distances[parent] + 1);
        }
        let mut vertices: Vec<usize> = (0..count).collect();
        vertices.sort_by_key(|&vertex| std::cmp::Reverse((distances[vertex], vertex)));
        // More than one, so that caching answers does not help.
        vertices.truncate(count / 100 + 1);
        vertices
    };
    let near = farthest_from(farthest_from(0)[0]);
    let far = farthest_from(near[0]);
    [near, far]
}

impl Network {
    pub fn plain(topology: Topology) -> Self {
        let (labels, rows) = (Arrangement::InOrder, Arrangement::InOrder);
        Self { topology, labels, rows, is_flipped: false }
    }

    /// The new number of each vertex. The source keeps the first, and `sink` gets the last,
    /// since those are the ones that problems ask about.
    pub fn numbering(self, count: usize, sink: usize, random: &mut Random) -> Vec<usize> {
        let mut numbers: Vec<usize> = (0..count).collect();
        if self.labels == Arrangement::Mixed {
            random.shuffle(&mut numbers[1..]);
        }
        if let Some(last) = numbers.iter().position(|&number| number == count - 1 && sink > 0) {
            numbers.swap(last, sink);
        }
        if self.labels == Arrangement::Reversed {
            numbers.iter_mut().for_each(|number| *number = count - 1 - *number);
        }
        numbers
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.topology {
            Topology::Tree(tree) => tree.description(),
            Topology::Ladder(_) => "a long thin grid, light across and heavy along",
            Topology::Skips => "a line with short skips",
            Topology::Hub => "a line whose every vertex improves one hub",
            Topology::Diamonds => "stacked diamonds of one weight",
        })?;
        let remarks = [
            (self.labels == Arrangement::Reversed, ", numbered from the far end"),
            (self.rows == Arrangement::Reversed, ", listed backward"),
            (self.is_flipped, ", with each edge turned round"),
        ];
        remarks.iter().filter(|(holds, _)| *holds).try_for_each(|(_, remark)| f.write_str(remark))
    }
}
