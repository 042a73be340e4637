//! `binary_tree(l, r)`: `l[i]` and `r[i]` are the children of vertex `i`. A value that is no
//! vertex stands for no child.

use super::contract::*;
use super::parents::none_of;
use super::toolkit::graph::Components;
use super::toolkit::trees::{BINARY, PATH};
use crate::random::Random;
use crate::value::{Column, Comparator};

const LEFT_CHAIN: Shape = Shape("left-chain");
const RIGHT_CHAIN: Shape = Shape("right-chain");

#[derive(Debug)]
pub struct BinaryTree;

/// Takes links one by one.
struct Links {
    has_parent: Vec<bool>,
    components: Components,
}

impl Links {
    fn new(count: usize) -> Self {
        Self { has_parent: vec![false; count], components: Components::new(count) }
    }

    /// The error says why the link cannot be.
    fn add(&mut self, parent: usize, child: usize) -> Result<(), &'static str> {
        if self.has_parent[child] {
            return Err("has a parent already");
        } else if !self.components.join(parent, child) {
            return Err("closes a cycle");
        }
        self.has_parent[child] = true;
        Ok(())
    }

    fn roots(&self) -> Vec<usize> {
        (0..self.has_parent.len()).filter(|&vertex| !self.has_parent[vertex]).collect()
    }
}

/// Each link's row, side and child.
fn links<'a>(arguments: &'a Arguments) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let link = |at: usize| {
        let child = i128::from(arguments.lists[at % 2].integers()[at / 2]);
        let number = (child - arguments.vertices.low) as usize;
        arguments.vertices.contains(child).then_some((at / 2, at % 2, number))
    };
    (0..2 * arguments.rows()).filter_map(link)
}

fn childless(room: &Room) -> Option<[Vec<i64>; 2]> {
    let [left, right] = [0, 1].map(|side| none_of(&room.domains[side], room.vertices));
    Some([vec![left?; room.rows], vec![right?; room.rows]])
}

impl ListProperty for BinaryTree {
    fn signature(&self) -> Signature {
        Signature::new("binary_tree", Subject::Links(2), "binary_tree(l, r)")
    }

    fn check(&self, arguments: &Arguments) -> Result<(), Violation> {
        let label = |vertex: usize| arguments.vertices.low + vertex as i128;
        let mut tree = Links::new(arguments.rows());
        for (row, _, child) in links(arguments) {
            tree.add(row, child).map_err(|flaw| {
                let what = format!("vertex {}'s child {} {flaw}", label(row), label(child));
                Violation::new(what).at(row, "")
            })?;
        }
        match tree.roots()[..] {
            [_] => Ok(()),
            [] => Err(Violation::new("there are no vertices")),
            [first, second, ..] => {
                let what =
                    format!("vertices {} and {} both have no parent", label(first), label(second));
                Err(Violation::new(what).at(second, ""))
            }
        }
    }

    fn implied(&self, sizes: &Sizes) -> Vec<Implied> {
        vec![Implied(sizes.rows.clone().compared(Comparator::AtLeast, 1), "a tree has a root")]
    }

    fn demand(&self, _: &mut Demands) {}

    fn shapes(&self) -> &'static [Shape] {
        &[LEFT_CHAIN, RIGHT_CHAIN, PATH, BINARY]
    }

    fn construct(&self, room: &Room, random: &mut Random) -> Option<Vec<Column>> {
        let label = |vertex: usize| (room.vertices.low + vertex as i128) as i64;
        let mut order: Vec<usize> = (0..room.rows).collect();
        if room.style.shuffled {
            // A first vertex that can be no one's child is the root.
            let is_root = !room.domains[0].contains(label(0));
            random.shuffle(order.get_mut(usize::from(is_root)..)?);
        }
        let mut children = childless(room)?;
        let mut vacant = vec![(0, 0), (0, 1)];
        for child in 1..room.rows {
            let (parent, side) = match room.style.shape {
                LEFT_CHAIN => (child - 1, 0),
                RIGHT_CHAIN => (child - 1, 1),
                PATH => (child - 1, child % 2),
                BINARY => ((child - 1) / 2, (child - 1) % 2),
                _ => vacant.swap_remove(random.below(vacant.len())),
            };
            vacant.extend([(child, 0), (child, 1)]);
            children[side][order[parent]] = label(order[child]);
        }
        Some(children.map(Column::Integers).into())
    }

    /// Drops the links that cannot be, and hangs each further root from the end of the tree so far.
    fn mend(&self, arguments: &Arguments, room: &Room, _: &mut Random) -> Option<Mended> {
        let (mut tree, mut kept) = (Links::new(room.rows), vec![[None; 2]; room.rows]);
        for (row, side, child) in links(arguments) {
            kept[row][side] = tree.add(row, child).ok().map(|()| child);
        }
        for pair in tree.roots().windows(2) {
            let mut parent = pair[0];
            while let [Some(left), Some(_)] = kept[parent] {
                parent = left;
            }
            let side = usize::from(kept[parent][0].is_some());
            kept[parent][side] = Some(pair[1]);
        }
        let mut children = childless(room)?;
        for (row, side) in (0..room.rows).flat_map(|row| [(row, 0), (row, 1)]) {
            if let Some(child) = kept[row][side] {
                children[side][row] = (room.vertices.low + child as i128) as i64;
            }
        }
        Some(Mended::Lists(children.map(Column::Integers).into()))
    }
}
