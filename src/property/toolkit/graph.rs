//! Reading graphs. Nothing here recurses, and memory follows the edges, not the range of labels.

use crate::property::contract::{Arguments, Violation};
use crate::value::Interval;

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

/// Edges between vertices that are numbered from 0.
pub struct Graph<'a> {
    vertices: Interval,
    /// The label of each vertex, where the edges are too few to touch them all.
    sparse_labels: Option<Vec<i64>>,
    pub count: usize,
    /// The labels at the two ends of each edge.
    ends: [&'a [i64]; 2],
}

impl<'a> Graph<'a> {
    pub fn of(arguments: &Arguments<'a>) -> Result<Self, Violation> {
        let vertices = arguments.vertices;
        let [from, to] = [0, 1].map(|end| arguments.lists[end].integers());
        let inside = |vertex: &i64| vertices.contains((*vertex).into());
        if let Some(edge) = from.iter().zip(to).position(|(u, v)| !inside(u) || !inside(v)) {
            let outside = format!("has an end outside {}..{}", vertices.low, vertices.high);
            return Err(bad_edge(arguments, edge, &outside));
        }
        let sparse_labels = (vertices.size() > 2 * from.len() as i128 + 2).then(|| {
            let mut labels = [from, to].concat();
            labels.sort_unstable();
            labels.dedup();
            labels
        });
        let count = sparse_labels.as_ref().map_or(vertices.size() as usize, Vec::len);
        Ok(Self { vertices, sparse_labels, count, ends: [from, to] })
    }

    #[inline]
    pub fn edge(&self, at: usize) -> (usize, usize) {
        self.ends.map(|labels| self.number(labels[at]).unwrap_or_default()).into()
    }

    pub fn edges(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator {
        (0..self.ends[0].len()).map(|at| self.edge(at))
    }

    /// `None` for a label that is no vertex, and perhaps for one that no edge touches.
    #[inline]
    pub fn number(&self, label: i64) -> Option<usize> {
        match &self.sparse_labels {
            Some(labels) => labels.binary_search(&label).ok(),
            None => (self.vertices.contains(label.into()))
                .then(|| (i128::from(label) - self.vertices.low) as usize),
        }
    }

    pub fn label(&self, number: usize) -> i64 {
        match &self.sparse_labels {
            Some(labels) => labels[number],
            None => (self.vertices.low + number as i128) as i64,
        }
    }

    /// Fails unless `components`, which has had every edge joined, holds all the vertices in one.
    pub fn require_connected(&self, components: &mut Components) -> Result<(), Violation> {
        let first = self.vertices.low;
        let apart = match &self.sparse_labels {
            None => (0..self.count).find(|&vertex| components.leader(vertex) != 0),
            // Name the first vertex that no edge touches.
            Some(labels) => {
                let is_next = |&(&label, vertex): &(&i64, i128)| i128::from(label) == vertex;
                Some(labels.iter().zip(first..).take_while(is_next).count().max(1))
            }
        };
        apart.map_or(Ok(()), |vertex| {
            let vertex = first + vertex as i128;
            Err(Violation::new(format!("vertex {vertex} is cut off from vertex {first}")))
        })
    }

    /// The violation for an edge that completes a cycle, perhaps by itself.
    pub fn cycle(&self, arguments: &Arguments, edge: usize, flaw: &str) -> Violation {
        let (from, to) = self.edge(edge);
        bad_edge(arguments, edge, if from == to { "is a loop" } else { flaw })
    }

    /// For each vertex, the vertices that its edges lead to.
    pub fn successors(&self, both_ways: bool) -> Successors {
        let backward = || self.edges().take_while(|_| both_ways).map(|(u, v)| (v, u));
        let arcs = || self.edges().chain(backward());
        let mut starts = vec![0; self.count + 1];
        arcs().for_each(|(from, _)| starts[from] += 1);
        (1..=self.count).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        let mut targets = vec![0; starts[self.count]];
        for (from, to) in arcs() {
            starts[from] -= 1;
            targets[starts[from]] = to;
        }
        Successors { starts, targets }
    }
}

pub struct Successors {
    starts: Vec<usize>,
    targets: Vec<usize>,
}

impl Successors {
    pub fn of(&self, vertex: usize) -> &[usize] {
        &self.targets[self.starts[vertex]..self.starts[vertex + 1]]
    }

    /// The vertices that can be reached from `start`, the nearest first.
    pub fn reached_from(&self, start: usize) -> Vec<usize> {
        let (mut order, mut seen) = (vec![start], vec![false; self.starts.len()]);
        seen[start] = true;
        let mut next = 0;
        while let Some(&vertex) = order.get(next) {
            next += 1;
            let is_new = |target: &&usize| !std::mem::replace(&mut seen[**target], true);
            order.extend(self.of(vertex).iter().filter(is_new));
        }
        order
    }
}

/// "the edge (3, 1) …", pointing at it.
pub fn bad_edge(arguments: &Arguments, edge: usize, flaw: &str) -> Violation {
    Violation::new(format!("the edge {} {flaw}", arguments.shown(edge))).at(edge, "")
}
