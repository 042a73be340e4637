//! Constructs graphs of a given shape, on vertices numbered from 0.

use std::collections::HashSet;

use super::plan::GraphPlan;
use super::recipe::Shape;
use crate::random::Random;

/// The vertex that `child`, which is at least 1, hangs from.
pub(super) fn parent(shape: Shape, child: usize, random: &mut Random) -> usize {
    match shape {
        Shape::Random => random.below(child),
        Shape::Path => child - 1,
        Shape::Star => 0,
        Shape::Caterpillar => (child - 1) / 2 * 2,
        Shape::Binary => (child - 1) / 2,
        Shape::Deep => child - 1 - random.below(child.min(3)),
    }
}

/// Up to `count` edges. Unless a pair is needed both ways round, each has its lower end first.
pub(super) fn edges(
    plan: &GraphPlan,
    shape: Shape,
    vertices: usize,
    count: usize,
    random: &mut Random,
) -> Vec<(usize, usize)> {
    let spanned =
        if plan.connected || shape != Shape::Random { vertices.min(count + 1) } else { 0 };
    let mut edges: Vec<(usize, usize)> =
        (1..spanned).map(|child| (parent(shape, child, random), child)).collect();
    if edges.len() == count || vertices == 0 {
        return edges;
    }
    let loops = plan.loops && (vertices == 1 || random.one_in(2));
    let pair = |random: &mut Random| {
        let first = random.below(vertices);
        let second = if loops {
            random.below(vertices)
        } else {
            (first + 1 + random.below(vertices - 1)) % vertices
        };
        (first.min(second), first.max(second))
    };
    if !plan.simple && !plan.distinct {
        edges.resize_with(count, || pair(random));
        return edges;
    }
    let mut taken: HashSet<(usize, usize)> = edges.iter().copied().collect();
    if vertices.saturating_mul(vertices - 1) / 2 > 3 * count {
        while edges.len() < count {
            edges.extend(Some(pair(random)).filter(|&pair| taken.insert(pair)));
        }
        return edges;
    }
    // In a dense graph random pairs would mostly be taken, so list the free ones.
    let upward = || (0..vertices).flat_map(|high| (0..high).map(move |low| (low, high)));
    let mut free: Vec<(usize, usize)> = upward().filter(|pair| !taken.contains(pair)).collect();
    if edges.len() + free.len() < count && !plan.simple && !plan.acyclic {
        free.extend(upward().map(|(low, high)| (high, low)).filter(|_| plan.first_end.is_none()));
        free.extend((0..vertices).map(|vertex| (vertex, vertex)).filter(|_| plan.loops));
    }
    random.shuffle(&mut free);
    free.truncate(count - edges.len());
    [edges, free].concat()
}
