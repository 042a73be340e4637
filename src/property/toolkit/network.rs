//! Constructs and mends graphs, to all the demands on them at once.

use foldhash::{HashSet, HashSetExt};

use super::graph::Components;
use super::trees::{DEEP, PATH, STAR, TREE_SHAPES, parent};
use crate::property::contract::{Arguments, Demands, Mended, Room, Route, Shape};
use crate::random::Random;
use crate::value::{Column, Interval, Value};

type Edge = (usize, usize);

/// The two ends of each edge of a new graph.
pub fn construct(room: &Room, random: &mut Random) -> Option<Vec<Column>> {
    let (range, demands) = (room.vertices.meet(Interval::I64), &room.demands);
    // Ends with ranges of their own, such as left and right vertices, are drawn as any pairs are.
    let has_own_ranges = room.domains.iter().any(|end| end.allowed.size() + 1 < range.size());
    let needs_structure = demands.connected
        || demands.no_directed_cycle
        || demands.no_cycle
        || demands.bipartite
        || demands.route.is_some();
    if has_own_ranges && !needs_structure {
        return None;
    }
    let count = range.size().min(2 * room.rows as i128 + 2) as usize;
    let mut labels = labels(range, count, room.style.shuffled, random);
    let mut edges = skeleton(room, count, random);
    if let (Some(_), Some([start, end])) = (demands.route, room.values.as_deref()) {
        // The skeleton hangs from vertex 0, and its last vertex is the latest and often the deepest.
        let mut place = |value: &Value, at: usize| {
            let label = value.number().floor() as i64;
            match labels.iter().position(|&other| other == label) {
                Some(from) => labels.swap(from, at),
                None => labels[at] = label,
            }
        };
        if count > 1 && start != end {
            place(start, 0);
            place(end, edges.last().map_or(1, |&(_, last)| last));
        }
    }
    if edges.len() < room.rows {
        let extra = room.rows - edges.len();
        let mut filler = Filler::new(demands, count, &edges, extra, random);
        edges.extend(std::iter::from_fn(|| filler.next(random)).take(extra));
    }
    Some(labelled(room, edges, labels, random))
}

/// `count` different labels: the lowest in order, or any in any order.
fn labels(range: Interval, count: usize, shuffled: bool, random: &mut Random) -> Vec<i64> {
    let spare = range.size() - count as i128;
    let mut labels = vec![range.low as i64; count];
    if shuffled && spare > 0 {
        labels.fill_with(|| (range.low + random.between(0, spare)) as i64);
        labels.sort_unstable();
    }
    labels.iter_mut().zip(0..).for_each(|(label, rank)| *label += rank);
    if shuffled {
        random.shuffle(&mut labels);
    }
    labels
}

/// A tree or a forest on the first vertices, each edge from a parent to its later child.
fn skeleton(room: &Room, count: usize, random: &mut Random) -> Vec<Edge> {
    let (demands, mut shape) = (&room.demands, room.style.shape);
    let most = count.min(room.rows + 1);
    let is_shaped = TREE_SHAPES.contains(&shape);
    if demands.no_cycle && !is_shaped {
        let mut children: Vec<usize> = (1..count).collect();
        if most < count {
            random.shuffle(&mut children);
            children.truncate(room.rows);
            children.sort_unstable();
        }
        if demands.route.is_none() || most == count {
            return children.into_iter().map(|child| (random.below(child), child)).collect();
        }
    }
    let spanned = match demands.route {
        _ if demands.connected || demands.no_cycle || is_shaped => most,
        Some(_) => {
            shape = *random.pick(&[PATH, DEEP, Shape::ANY]);
            random.magnitude(most.min(2) as i128, most as i128) as usize
        }
        None => 0,
    };
    // Only two sides of equal size have room for the most edges, and a path gives those.
    if demands.bipartite && room.rows >= count && (demands.simple || demands.distinct) {
        let is_roomy = room.rows < count.saturating_mul(count) / 16 && shape != STAR;
        shape = if is_roomy { shape } else { PATH };
    }
    (1..spanned).map(|child| (parent(shape, child, random), child)).collect()
}

/// A source of further edges, which the demands allow beside those that there are.
struct Filler<'a> {
    demands: &'a Demands,
    count: usize,
    loops: bool,
    /// For a bipartite graph, the vertices of each side.
    sides: Option<[Vec<usize>; 2]>,
    taken: HashSet<Edge>,
    /// In a dense graph random pairs would mostly be taken, so the free ones are listed.
    free: Option<Vec<Edge>>,
}

impl<'a> Filler<'a> {
    fn new(
        demands: &'a Demands,
        count: usize,
        edges: &[Edge],
        extra: usize,
        random: &mut Random,
    ) -> Self {
        let loops = !demands.no_loops && (count == 1 || random.one_in(2));
        let sides = demands.bipartite.then(|| sides(count, edges));
        let mut filler = Self { demands, count, loops, sides, taken: HashSet::new(), free: None };
        if !demands.simple && !demands.distinct {
            return filler;
        }
        filler.taken.reserve(edges.len() + extra);
        filler.taken.extend(edges.iter().map(|&(u, v)| (u.min(v), u.max(v))));
        let pairs = match &filler.sides {
            Some([left, right]) => left.len().saturating_mul(right.len()),
            None => count.saturating_mul(count.saturating_sub(1)) / 2,
        };
        if pairs <= 3 * (edges.len() + extra) {
            filler.free = Some(filler.list_free(extra, random));
        }
        filler
    }

    fn list_free(&self, wanted: usize, random: &mut Random) -> Vec<Edge> {
        let upward: Vec<Edge> = match &self.sides {
            Some([left, right]) => left
                .iter()
                .flat_map(|&u| right.iter().map(move |&v| (u.min(v), u.max(v))))
                .collect(),
            None => {
                (0..self.count).flat_map(|high| (0..high).map(move |low| (low, high))).collect()
            }
        };
        let mut free: Vec<Edge> =
            upward.iter().copied().filter(|pair| !self.taken.contains(pair)).collect();
        let demands = self.demands;
        if free.len() < wanted && !demands.simple && !demands.no_directed_cycle {
            let downward = upward.iter().map(|&(low, high)| (high, low));
            free.extend(downward.filter(|_| demands.first_end.is_none()));
            free.extend(
                (0..self.count).map(|vertex| (vertex, vertex)).filter(|_| !demands.no_loops),
            );
        }
        random.shuffle(&mut free);
        free
    }

    /// Unless a pair is needed both ways round, an edge has its lower end first.
    fn next(&mut self, random: &mut Random) -> Option<Edge> {
        if let Some(free) = &mut self.free {
            return free.pop();
        }
        loop {
            let (first, second) = match &self.sides {
                _ if self.demands.no_cycle || self.count < 2 - usize::from(self.loops) => {
                    return None;
                }
                Some([left, right]) if left.is_empty() || right.is_empty() => return None,
                Some([left, right]) => (*random.pick(left), *random.pick(right)),
                None if self.loops => (random.below(self.count), random.below(self.count)),
                None => {
                    let first = random.below(self.count);
                    (first, (first + 1 + random.below(self.count - 1)) % self.count)
                }
            };
            let edge = (first.min(second), first.max(second));
            if !(self.demands.simple || self.demands.distinct) || self.taken.insert(edge) {
                return Some(edge);
            }
        }
    }
}

/// Two sides such that every edge of a bipartite graph runs between them.
fn sides(count: usize, edges: &[Edge]) -> [Vec<usize>; 2] {
    // Vertex v + count stands for "the side that v is not on".
    let mut components = Components::new(2 * count);
    for &(u, v) in edges {
        components.join(u, v + count);
        components.join(v, u + count);
    }
    let mut sides = [Vec::new(), Vec::new()];
    for vertex in 0..count {
        let (own, other) = (components.leader(vertex), components.leader(vertex + count));
        // Components start on alternate sides, which keeps the sides about equal.
        sides[(usize::from(own > other) + own.min(other)) % 2].push(vertex);
    }
    sides
}

/// Gives the vertices their labels, and turns and orders the edges.
fn labelled(room: &Room, edges: Vec<Edge>, labels: Vec<i64>, random: &mut Random) -> Vec<Column> {
    let (demands, shuffled) = (&room.demands, room.style.shuffled);
    // In a tree whose one end never repeats, that end is the child.
    let child_end = room.distinct_lists.iter().position(|&is_distinct| is_distinct);
    let is_directed = demands.no_directed_cycle
        || child_end.is_some()
        || edges.iter().any(|(from, to)| from > to);
    // The skeleton comes first and holds the route; the other edges may point either way.
    let mut latest_child = 0;
    let fits =
        |(from, to): (i64, i64)| room.domains[0].contains(from) && room.domains[1].contains(to);
    let turn = |(from, to): Edge| {
        let is_skeleton = to == latest_child + 1;
        latest_child = if is_skeleton { to } else { usize::MAX - 1 };
        let (edge, reversed) = ((labels[from], labels[to]), (labels[to], labels[from]));
        let reverses = match demands.first_end {
            Some(side) => side.of(edge.0 > edge.1, edge.0 < edge.1),
            None if fits(edge) != fits(reversed) => fits(reversed),
            None if is_directed => child_end == Some(0),
            None if is_skeleton && demands.route == Some(Route::AlongEdges) => false,
            None => shuffled && random.one_in(2),
        };
        if reverses { reversed } else { edge }
    };
    let mut turned: Vec<(i64, i64)> = edges.into_iter().map(turn).collect();
    drop(labels);
    if shuffled {
        random.shuffle(&mut turned);
    }
    let (from, to) = turned.into_iter().unzip();
    vec![Column::Integers(from), Column::Integers(to)]
}

/// Keeps every edge that the demands allow, and puts others in the places of the rest.
pub fn mend(arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended> {
    let (range, demands) = (arguments.vertices, &room.demands);
    let count = usize::try_from(range.size()).ok().filter(|&n| n <= 4 * room.rows + 1000)?;
    let [from, to] = [0, 1].map(|end| arguments.lists[end].integers());
    let number = |&label: &i64| (range.nearest(label.into()) - range.low) as usize;
    let mut edges: Vec<Edge> = from.iter().map(number).zip(to.iter().map(number)).collect();
    if count == 0 {
        return None;
    }
    let mut rules = EdgeRules::new(demands, count);
    let mut free_rows: Vec<usize> = Vec::new();
    // Edges that connect nothing new, and so can give way to ones that do.
    let mut spare_rows: Vec<usize> = Vec::new();
    for (row, &edge) in edges.iter().enumerate() {
        match rules.admit(edge) {
            None => free_rows.push(row),
            Some(Joined::Nothing) => spare_rows.push(row),
            Some(Joined::Components) => {}
        }
    }
    for vertex in (1..count).filter(|_| demands.connected) {
        if rules.components.leader(vertex) != 0 {
            let row = free_rows.pop().or_else(|| spare_rows.pop())?;
            edges[row] = (random.below(vertex), vertex);
            rules.admit(edges[row])?;
        }
    }
    for row in free_rows {
        let mut candidates =
            (0..64 + 4 * count).map(|_| (random.below(count), random.below(count)));
        edges[row] = candidates.find(|&edge| rules.admit(edge).is_some())?;
    }
    let label = |number: usize| (range.low + number as i128) as i64;
    let turned = edges.into_iter().map(|(u, v)| match demands.first_end {
        Some(side) => side.of((u.min(v), u.max(v)), (u.max(v), u.min(v))),
        None => (u, v),
    });
    let (from, to) = turned.map(|(u, v)| (label(u), label(v))).unzip();
    Some(Mended::Lists(vec![Column::Integers(from), Column::Integers(to)]))
}

enum Joined {
    Components,
    Nothing,
}

/// Takes edges one by one, and refuses those that would break a demand.
struct EdgeRules<'a> {
    demands: &'a Demands,
    count: usize,
    components: Components,
    /// As in [`sides`].
    opposites: Components,
    taken: HashSet<Edge>,
}

impl<'a> EdgeRules<'a> {
    fn new(demands: &'a Demands, count: usize) -> Self {
        let (components, opposites) = (Components::new(count), Components::new(2 * count));
        Self { demands, count, components, opposites, taken: HashSet::new() }
    }

    fn admit(&mut self, (u, v): Edge) -> Option<Joined> {
        let demands = self.demands;
        let is_unordered = demands.simple || demands.first_end.is_some();
        let key = if is_unordered { (u.min(v), u.max(v)) } else { (u, v) };
        let is_refused = (demands.no_loops && u == v)
            || (demands.no_cycle && self.components.leader(u) == self.components.leader(v))
            || (demands.bipartite && self.opposites.leader(u) == self.opposites.leader(v))
            || ((demands.simple || demands.distinct) && !self.taken.insert(key));
        if is_refused {
            return None;
        }
        self.opposites.join(u, v + self.count);
        self.opposites.join(v, u + self.count);
        Some(if self.components.join(u, v) { Joined::Components } else { Joined::Nothing })
    }
}
