//! `tree(p)`: `p[i]` is the parent of vertex `i`, in any order, and the root's is the one value
//! that is no vertex. Where the indices start at 2, the root is vertex 1 and has no row.

use super::contract::*;
use super::toolkit::graph::Components;
use super::toolkit::trees;
use crate::random::Random;
use crate::value::{Column, Interval};

#[derive(Debug)]
pub struct Parents;

/// How many vertices come before the first row: 1 if the root has none.
fn unlisted(rows: Interval) -> usize {
    usize::from(rows.low == 2)
}

fn vertices(rows: Interval) -> Interval {
    Interval::new(rows.low - unlisted(rows) as i128, rows.high)
}

/// A value that stands for "no vertex".
pub fn none_of(domain: &Domain, vertices: Interval) -> Option<i64> {
    let ends = domain.parts.iter().flat_map(|part| [part.low, part.high]);
    ends.filter(|&end| !vertices.contains(end)).find_map(|end| end.try_into().ok())
}

impl ListProperty for Parents {
    fn signature(&self) -> Signature {
        Signature::new("tree", Subject::Links(1), "tree(p)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let (skip, all) = (unlisted(arguments.vertices), vertices(arguments.vertices));
        let mut components = Components::new(skip + arguments.rows());
        let mut root = (skip == 1).then_some(all.low);
        for (row, &parent) in arguments.lists[0].integers().iter().enumerate() {
            let (vertex, parent) = (arguments.vertices.low + row as i128, i128::from(parent));
            let flaw = if !all.contains(parent) {
                root.replace(vertex)
                    .map(|first| format!("makes a second root beside vertex {first}"))
            } else {
                let is_new = components.join(skip + row, (parent - all.low) as usize);
                (!is_new).then(|| "closes a cycle".to_owned())
            };
            if let Some(flaw) = flaw {
                let what = format!("the parent of vertex {vertex} is {parent}, which {flaw}");
                return Err(Violation::new(what).at(row, ""));
            }
        }
        root.map(drop).ok_or_else(|| Violation::new("there are no vertices"))
    }

    /// Any number of vertices has a tree, and even no row does where the root has none.
    fn implied(&self, _: &Sizes) -> Vec<Implied> {
        Vec::new()
    }

    fn demand(&self, _: &mut Demands) {}

    fn shapes(&self) -> &'static [Shape] {
        trees::TREE_SHAPES
    }

    fn construct(&self, room: &Room, random: &mut Random) -> Option<Vec<Column>> {
        let (skip, all) = (unlisted(room.vertices), vertices(room.vertices));
        let mut order: Vec<usize> = (0..skip + room.rows).collect();
        if room.style.shuffled {
            random.shuffle(&mut order[skip..]);
        }
        let mut parents =
            vec![if skip == 1 { 0 } else { none_of(&room.domains[0], all)? }; order.len()];
        for child in 1..order.len() {
            let parent = order[trees::parent(room.style.shape, child, random)];
            parents[order[child]] = (all.low + parent as i128) as i64;
        }
        Some(vec![Column::Integers(parents.split_off(skip))])
    }

    /// Cuts each cycle, and hangs every piece but the first from the root.
    fn mend(&self, arguments: &Arguments, room: &Room, _: &mut Random) -> Option<Mended> {
        let (skip, all) = (unlisted(arguments.vertices), vertices(arguments.vertices));
        let mut parents = arguments.lists[0].integers().to_vec();
        let mut components = Components::new(skip + parents.len());
        let mut root = (skip == 1).then_some(all.low as i64);
        for (row, parent) in parents.iter_mut().enumerate() {
            let number = i128::from(*parent) - all.low;
            if !all.contains((*parent).into()) || !components.join(skip + row, number as usize) {
                *parent = root.or_else(|| none_of(&room.domains[0], all))?;
                root.get_or_insert((arguments.vertices.low + row as i128) as i64);
            }
        }
        Some(Mended::Lists(vec![Column::Integers(parents)]))
    }
}
