//! The edge cases that a format suggests.

use super::plan::{is_parent, relations};
use super::recipe::{Letters, Order, Reach, Shape, Spread};
use super::{Amount, Generator, Recipe, Size, USUAL_CELLS};
use crate::format::{Comparator, Extent, Kind, ROOT, Side, Type, VarId};

/// About how many bytes the tests of the largest size may take together.
const LARGEST_BYTES: usize = 64 << 20;
const MOST_EDGES: usize = 90;
const SMALL: i128 = 7;
const MEDIUM: i128 = 2000;

#[derive(Debug, Clone)]
pub struct Edge {
    pub name: String,
    pub recipe: Recipe,
    /// Roughly how many values it will have.
    pub cells: usize,
}

impl Edge {
    /// Starts the name of each case that is as large as the format allows.
    pub const LARGEST: &str = "largest";

    fn new(name: impl Into<String>, recipe: Recipe) -> Self {
        Self { name: name.into(), recipe, cells: usize::MAX }
    }
}

/// A way for an input to be special, at any size.
struct Twist {
    name: String,
    recipe: Recipe,
    /// Whether it can make a program slow or overflow, and so is worth trying at full size.
    scales: bool,
}

fn twist(name: impl Into<String>, scales: bool, change: impl FnOnce(&mut Recipe)) -> Twist {
    let mut recipe = Recipe::uniform(Size::LEAST);
    change(&mut recipe);
    Twist { name: name.into(), recipe, scales }
}

fn side_name(side: Side) -> &'static str {
    side.of("min", "max")
}

impl Generator<'_> {
    /// The plain input of the largest size.
    pub fn largest(&self) -> Edge {
        Edge::new(Edge::LARGEST, Recipe::uniform(Size::MOST))
    }

    /// All the other edge cases. The larger the [largest](Self::largest) is, the fewer share its size.
    pub fn edges(&self, largest_bytes: usize) -> Vec<Edge> {
        let sized = |name: String, recipe: &Recipe, size: Size| {
            Edge::new(name, Recipe { size, ..recipe.clone() })
        };
        let extremes = Side::BOTH.map(|side| {
            twist(format!("all-{}", side_name(side)), true, |recipe| {
                (recipe.spread, recipe.letters) = (Spread::End(side), Letters::One(side))
            })
        });
        let mut edges = vec![
            sized("smallest".to_owned(), &extremes[0].recipe, Size::LEAST),
            sized("smallest-all-max".to_owned(), &extremes[1].recipe, Size::LEAST),
            sized(
                "size-two".to_owned(),
                &Recipe::uniform(Size::LEAST),
                Size { cases: Amount::Near(2), ..Size::near(2) },
            ),
        ];
        if self.plan.cases.is_some() {
            let many = |each| Size { cases: Amount::Most, each, cells: USUAL_CELLS / 10 };
            let narrow = Recipe::uniform(Size::LEAST).within(3);
            edges.push(sized(
                "many-tiny-cases".to_owned(),
                &Recipe::uniform(Size::LEAST),
                many(Amount::Least),
            ));
            edges.push(sized("many-small-cases".to_owned(), &narrow, many(Amount::UpTo(SMALL))));
            edges.push(sized(
                "many-equal-cases".to_owned(),
                &Recipe::uniform(Size::LEAST),
                Size { cases: Amount::Most, ..Size::MOST },
            ));
        }
        let [all_min, all_max] = extremes;
        let twists: Vec<Twist> = [all_max]
            .into_iter()
            .chain(self.graph_twists())
            .chain([all_min])
            .chain(self.text_twists())
            .chain(self.query_twists())
            .chain(self.value_twists())
            .collect();
        let mut largest_left = (LARGEST_BYTES / largest_bytes.max(1)).clamp(3, 20) - 1;
        for Twist { name, recipe, scales } in &twists {
            edges.push(sized(name.clone(), recipe, Size::near(SMALL)));
            if *scales && largest_left > 0 {
                largest_left -= 1;
                edges.push(sized(format!("largest-{name}"), recipe, Size::MOST));
            } else {
                edges.push(sized(format!("medium-{name}"), recipe, Size::near(MEDIUM)));
            }
        }
        edges.extend(self.densest());
        for edge in &mut edges {
            let count = |amount: Amount| match amount {
                Amount::Least => 1,
                Amount::UpTo(count) | Amount::Near(count) => count as usize,
                Amount::Large | Amount::Most => usize::MAX,
            };
            let cases = if self.plan.cases.is_some() { count(edge.recipe.size.cases) } else { 1 };
            edge.cells = cases.saturating_mul(count(edge.recipe.size.each)).min(largest_bytes / 2);
        }
        // What is cut here for its number is made up for by the tests for bounds not reached.
        edges.truncate(MOST_EDGES - 20);
        edges.extend(self.single_bounds(largest_bytes < LARGEST_BYTES / 8));
        edges.truncate(MOST_EDGES);
        edges
    }

    /// Each name at each end of its range while the others are ordinary.
    fn single_bounds(&self, with_largest: bool) -> Vec<Edge> {
        let (format, plan) = (self.format, &self.plan);
        let sizes = format
            .read_vars()
            .filter(|&(id, _)| plan.is_size[id] && !format.system.hull(id).is_point())
            .count();
        let is_end = |id: &VarId| plan.graphs.iter().any(|graph| graph.ends.contains(id));
        let mut edges = Vec::new();
        for (id, var) in
            format.read_vars().filter(|(id, _)| !format.system.hull(*id).is_point() && !is_end(id))
        {
            for side in Side::BOTH {
                let is_largest =
                    plan.is_size[id] && side == Side::High && format.system.hull(id).high > MEDIUM;
                if is_largest && (sizes == 1 || !with_largest) {
                    continue;
                }
                let cells = if plan.is_size[id] { USUAL_CELLS } else { Size::up_to(SMALL).cells };
                let cases = if side == Side::High { Amount::Least } else { Amount::Near(2) };
                let mut recipe = Recipe::uniform(Size { cases, cells, ..Size::near(SMALL) });
                recipe.special.push((id, Spread::End(side)));
                // A fixed bound may need earlier names to make room for it.
                if !plan.is_position[id]
                    && !is_parent(format, var)
                    && format.system.hull(id).high < i64::MAX.into()
                {
                    recipe.reach = Some(Reach {
                        slot: id,
                        value: format.system.hull(id).end(side),
                        row: Side::Low,
                    });
                }
                let edge = Edge::new(format!("{}-{}", var.name, side_name(side)), recipe);
                edges.push(Edge {
                    cells: if plan.is_size[id] {
                        format.system.hull(id).end(side).min(USUAL_CELLS) as usize
                    } else {
                        0
                    },
                    ..edge
                });
            }
        }
        edges
    }

    fn value_twists(&self) -> Vec<Twist> {
        let is_value = |id: VarId| {
            !self.plan.is_size[id] && self.plan.graphs.iter().all(|graph| !graph.ends.contains(&id))
        };
        let values = || {
            self.format.read_vars().filter(|&(id, var)| {
                var.ty() != Type::Text && is_value(id) && !is_parent(self.format, var)
            })
        };
        let mut twists = Vec::new();
        if values().any(|(id, _)| self.format.system.hull(id).low < 0) {
            twists.push(twist("all-zero", false, |recipe| recipe.spread = Spread::Zero));
        }
        if values().any(|(_, var)| var.table != ROOT) {
            let orders = [
                ("sorted", Order::Sorted),
                ("reversed", Order::Reversed),
                ("equal", Order::Equal),
                ("alternating", Order::Alternating),
            ];
            let can_repeat = values().any(|(_, var)| {
                var.table != ROOT && var.feeds.iter().all(|(list, _)| !self.plan.is_distinct(*list))
            });
            let possible =
                orders.into_iter().filter(|&(_, order)| can_repeat || order != Order::Equal);
            twists.extend(
                possible.map(|(name, order)| twist(name, true, |recipe| recipe.order = order)),
            );
            twists.push(twist("near-max", false, |recipe| {
                recipe.spread = Spread::Beside(Side::High, 10)
            }));
            twists.push(twist("small-values", false, |recipe| recipe.window = Some(2)));
        }
        twists
    }

    fn text_twists(&self) -> Vec<Twist> {
        let styles = [
            ("periodic", Letters::Periodic),
            ("palindrome", Letters::Palindrome),
            ("two-letters", Letters::Few(2)),
            ("mostly-one-letter", Letters::Mostly),
        ];
        let has_text = self.format.vars.iter().any(|var| var.is_free_text());
        styles
            .into_iter()
            .filter(|_| has_text)
            .map(|(name, letters)| twist(name, true, |recipe| recipe.letters = letters))
            .collect()
    }

    fn graph_twists(&self) -> Vec<Twist> {
        let has_parents = self.format.vars.iter().any(|var| is_parent(self.format, var));
        if self.plan.graphs.is_empty() && !has_parents {
            return Vec::new();
        }
        let sparse: Vec<(VarId, Spread)> = self
            .edge_count()
            .filter(|_| self.plan.graphs[0].connected)
            .map(|count| (count, Spread::End(Side::Low)))
            .into_iter()
            .collect();
        let shapes = [
            ("path", Shape::Path),
            ("star", Shape::Star),
            ("caterpillar", Shape::Caterpillar),
            ("binary-tree", Shape::Binary),
        ];
        let mut twists = Vec::new();
        for (suffix, shuffled) in [("", false), ("-shuffled", true)]
            .into_iter()
            .take(if self.plan.graphs.is_empty() { 1 } else { 2 })
        {
            for (name, shape) in shapes {
                twists.push(twist(format!("{name}{suffix}"), true, |recipe| {
                    (recipe.shape, recipe.shuffled, recipe.special) =
                        (shape, shuffled, sparse.clone())
                }));
            }
        }
        // The longest path with the heaviest edges is where distances overflow.
        twists.insert(
            1,
            twist("path-all-max", true, |recipe| {
                (recipe.shape, recipe.spread, recipe.special) =
                    (Shape::Path, Spread::End(Side::High), sparse.clone())
            }),
        );
        twists.extend(self.edge_count().map(|count| {
            twist("sparsest", true, |recipe| recipe.special = vec![(count, Spread::End(Side::Low))])
        }));
        twists
    }

    /// The name that counts a graph's edges, unless the number of vertices does.
    fn edge_count(&self) -> Option<VarId> {
        let graph = self.plan.graphs.first()?;
        let (_, count, _) = self.format.affine_length(self.format.vars[graph.ends[0]].table)?;
        (graph.vertices.high.affine().map(|(_, var, _)| var) != Some(count)).then_some(count)
    }

    fn densest(&self) -> Vec<Edge> {
        let Some(count) = self.edge_count() else { return Vec::new() };
        let most_edges = self.format.system.hull(count).high.min(USUAL_CELLS / 4);
        let complete = ((8 * most_edges + 1).isqrt() + 1) / 2;
        let sizes = [("densest", SMALL, 30), ("largest-densest", complete, most_edges)];
        let edge = |(name, vertices, edges): (&str, i128, i128)| {
            let size =
                Size { cases: Amount::Least, each: Amount::Near(vertices), cells: 4 * edges };
            let recipe =
                Recipe { special: vec![(count, Spread::End(Side::High))], ..Recipe::uniform(size) };
            Edge::new(name, recipe)
        };
        sizes.map(edge).into()
    }

    /// Ranges at their widest and shortest, and each line of an `either` by itself.
    fn query_twists(&self) -> Vec<Twist> {
        let format = self.format;
        let is_end = |id: VarId| self.plan.graphs.iter().any(|graph| graph.ends.contains(&id));
        let is_range = |&low: &VarId| {
            let (first, second) = (&format.vars[low], &format.vars[low + 1]);
            let ordered = relations(format, low, low + 1)
                .iter()
                .any(|relation| matches!(relation, Comparator::Less | Comparator::AtMost));
            ordered
                && first.table == second.table
                && !matches!(first.kind, Kind::Index)
                && !self.plan.is_size[low + 1]
                && !is_end(low)
        };
        let ranges: Vec<VarId> =
            (0..format.vars.len().saturating_sub(1)).filter(is_range).collect();
        let widest: Vec<(VarId, Spread)> = ranges
            .iter()
            .flat_map(|&low| [(low, Spread::End(Side::Low)), (low + 1, Spread::End(Side::High))])
            .collect();
        let mut twists = Vec::new();
        if !ranges.is_empty() {
            twists.push(twist("widest-ranges", true, |recipe| recipe.special = widest.clone()));
            twists.push(twist("widest-ranges-all-max", true, |recipe| {
                (recipe.spread, recipe.special) = (Spread::End(Side::High), widest.clone())
            }));
            twists.push(twist("shortest-ranges", false, |recipe| {
                recipe.special =
                    ranges.iter().map(|&low| (low + 1, Spread::End(Side::Low))).collect()
            }));
        }
        for (id, table) in format
            .tables
            .iter()
            .enumerate()
            .filter(|(_, table)| matches!(table.extent, Extent::Branch))
        {
            let words = format.text(table.span).split('"').nth(1).unwrap_or_default();
            twists.push(twist(format!("only-{words}"), true, |recipe| {
                (recipe.branch, recipe.special) = (Some(id), widest.clone())
            }));
        }
        twists
    }
}
