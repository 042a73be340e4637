//! The edge cases that a format suggests.

use super::focus::Focus;
use super::generator::Generator;
use super::recipe::{Amount, Letters, Order, Recipe, Size, Spread};
use crate::construct::{Goal, USUAL_CELLS};
use crate::format::{Application, Kind, ROOT, Rows, VarId};
use crate::property::TREE_SHAPES;
use crate::value::{Comparator, Side, Type};

/// About how many bytes the tests of the largest size may take together.
const LARGEST_BYTES: usize = 64 << 20;
const MOST_EDGES: usize = 90;
const MOST_FOCUSES: usize = 10;
const MOST_FAMILIES: usize = 10;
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

    /// Ends the name of each case in which every number is at its greatest.
    pub const ALL_MAX: &str = "all-max";

    /// Is in the name of each case that is aimed at an algorithm.
    pub const DEFEATS: &str = "defeats-";

    pub(super) fn new(name: impl Into<String>, recipe: Recipe) -> Self {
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

fn extreme(side: Side) -> Twist {
    twist(format!("all-{}", side_name(side)), true, |recipe| {
        (recipe.spread, recipe.letters) = (Spread::End(side), Letters::One(side))
    })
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
        let extremes = Side::BOTH.map(extreme);
        let mut edges = vec![
            sized("smallest".to_owned(), &extremes[0].recipe, Size::LEAST),
            sized(format!("smallest-{}", Edge::ALL_MAX), &extremes[1].recipe, Size::LEAST),
            sized(
                "size-two".to_owned(),
                &Recipe::uniform(Size::LEAST),
                Size { cases: Amount::Near(2), ..Size::near(2) },
            ),
        ];
        if self.survey.cases.is_some() {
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

        // Checking a `for` can cost more than reading the input does.
        let system = &self.format.system;
        let combinations =
            system.combinations.iter().map(|(_, count)| count.eval(&|slot| system.hull(slot)).high);
        // Where the plain largest could not be built, its like mostly fail too, and slowly.
        let weight = if largest_bytes == 0 { LARGEST_BYTES / 5 } else { largest_bytes };
        let weight = weight.max(combinations.max().unwrap_or(0) as usize / 2);
        let mut largest_left = (LARGEST_BYTES / weight.max(1)).clamp(3, 20) - 1;
        let families = self.families();
        // Tiny inputs cost nothing, so all their worst cases can be had.
        let is_tiny = weight < LARGEST_BYTES / 1000;
        let family_count =
            families.len().min(if is_tiny { MOST_FAMILIES } else { largest_left.div_ceil(2) });
        largest_left -= if is_tiny { 0 } else { family_count };
        edges.extend(families.into_iter().take(family_count));
        for Twist { name, recipe, scales } in &self.twists() {
            edges.push(sized(name.clone(), recipe, Size::near(SMALL)));
            if *scales && largest_left > 0 {
                largest_left -= 1;
                edges.push(sized(format!("largest-{name}"), recipe, Size::MOST));
            } else {
                edges.push(sized(format!("medium-{name}"), recipe, Size::near(MEDIUM)));
            }
        }
        edges.extend(self.densest());
        edges.splice(3..3, self.examples());
        for edge in &mut edges {
            let count = |amount: Amount| match amount {
                Amount::Least => 1,
                Amount::UpTo(count) | Amount::Near(count) => count as usize,
                Amount::Large | Amount::Most => usize::MAX,
            };
            let cases = if self.survey.cases.is_some() { count(edge.recipe.size.cases) } else { 1 };
            edge.cells = cases.saturating_mul(count(edge.recipe.size.each)).min(largest_bytes / 2);
        }
        // What is cut here for its number is made up for by the tests for bounds not reached.
        edges.truncate(MOST_EDGES - 20);
        edges.extend(self.single_bounds(weight < LARGEST_BYTES / 8));
        edges.truncate(MOST_EDGES);
        edges
    }

    fn twists(&self) -> Vec<Twist> {
        [extreme(Side::High)]
            .into_iter()
            .chain(self.shape_twists())
            .chain([extreme(Side::Low)])
            .chain(self.text_twists())
            .chain(self.query_twists())
            .chain(self.focus_twists())
            .chain(self.value_twists())
            .collect()
    }

    /// Every way for an input to be special, at the largest size.
    pub(super) fn largest_twists(&self) -> Vec<Edge> {
        let largest = |Twist { name, recipe, .. }: Twist| {
            Edge::new(format!("{}-{name}", Edge::LARGEST), Recipe { size: Size::MOST, ..recipe })
        };
        self.twists().into_iter().map(largest).chain(self.densest().pop()).collect()
    }

    /// Each name at each end of its range while the others are ordinary.
    fn single_bounds(&self, with_largest: bool) -> Vec<Edge> {
        let format = self.format;
        let sizes = format
            .read_vars()
            .filter(|&(id, _)| {
                format.roles[id].is_size && !format.system.hull(id.slot()).is_point()
            })
            .count();
        let is_end =
            |id: &VarId| !format.vars[*id].is_free_text() && self.survey.constructed.contains(id);
        let mut edges = Vec::new();
        for (id, var) in format
            .read_vars()
            .filter(|(id, _)| !format.system.hull(id.slot()).is_point() && !is_end(id))
        {
            for side in Side::BOTH {
                let is_largest = format.roles[id].is_size
                    && side == Side::High
                    && format.system.hull(id.slot()).high > MEDIUM;
                if is_largest && (sizes == 1 || !with_largest) {
                    continue;
                }
                let cells =
                    if format.roles[id].is_size { USUAL_CELLS } else { Size::up_to(SMALL).cells };
                let cases = if side == Side::High { Amount::Least } else { Amount::Near(2) };
                let mut recipe = Recipe::uniform(Size { cases, cells, ..Size::near(SMALL) });
                recipe.special.push((id, Spread::End(side)));
                // A fixed bound may need earlier names to make room for it.
                if !format.roles[id].is_position
                    && !format.roles[id].is_parent
                    && format.system.hull(id.slot()).high < i64::MAX.into()
                {
                    recipe.goal = Some(Goal {
                        slot: id.slot(),
                        value: format.system.hull(id.slot()).end(side),
                        row: Side::Low,
                    });
                }
                let edge = Edge::new(format!("{}-{}", var.name, side_name(side)), recipe);
                edges.push(Edge {
                    cells: if format.roles[id].is_size {
                        format.system.hull(id.slot()).end(side).min(USUAL_CELLS) as usize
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
        let is_value =
            |id: VarId| !self.format.roles[id].is_size && !self.survey.constructed.contains(&id);
        let values = || {
            self.format.read_vars().filter(|&(id, var)| {
                var.ty() != Type::Text && is_value(id) && !self.format.roles[id].is_parent
            })
        };
        let mut twists = Vec::new();
        if values().any(|(id, _)| self.format.system.hull(id.slot()).low < 0) {
            twists.push(twist("all-zero", false, |recipe| recipe.spread = Spread::Zero));
        }
        if values().any(|(_, var)| var.table != ROOT) {
            let orders = [
                ("sorted", Order::Sorted),
                ("reversed", Order::Reversed),
                ("equal", Order::Equal),
                ("alternating", Order::Alternating),
            ];
            let can_repeat = values().any(|(id, var)| {
                var.table != ROOT && !self.plan.column_demands(self.format, id).distinct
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

    /// The shapes of the format's properties. Graphs get each with plain and with shuffled labels.
    fn shape_twists(&self) -> Vec<Twist> {
        let is_connected =
            self.graph().is_some_and(|graph| self.format.demands(&graph.lists).connected);
        let fewest_edges = self.edge_count().map(|count| (count, Spread::End(Side::Low)));
        let sparse: Vec<(VarId, Spread)> =
            fewest_edges.filter(|_| is_connected).into_iter().collect();
        let has_labels =
            self.format.applications().any(|(_, applied)| applied.property.shapes() == TREE_SHAPES);
        let mut twists = Vec::new();
        for (suffix, shuffled) in [("", false), ("-shuffled", true)] {
            for &shape in self
                .survey
                .shapes
                .iter()
                .filter(|shape| !shuffled || (has_labels && TREE_SHAPES.contains(shape)))
            {
                twists.push(twist(format!("{}{suffix}", shape.0), true, |recipe| {
                    (recipe.shape, recipe.shuffled, recipe.special) =
                        (Some(shape), shuffled, sparse.clone())
                }));
            }
        }
        // The longest path with the heaviest edges is where distances overflow.
        if let Some(path) =
            twists.first().filter(|first| first.recipe.shape == Some(TREE_SHAPES[0]))
        {
            let recipe =
                Recipe { spread: Spread::End(Side::High), shuffled: true, ..path.recipe.clone() };
            twists.insert(
                1,
                Twist { name: format!("{}-{}", path.name, Edge::ALL_MAX), recipe, scales: true },
            );
        }
        twists.extend(
            fewest_edges
                .map(|fewest| twist("sparsest", true, |recipe| recipe.special = vec![fewest])),
        );
        twists
    }

    /// Each arm of an `if`, and each alternative of an `or` or a set, by itself.
    fn focus_twists(&self) -> Vec<Twist> {
        let possible = self
            .focuses
            .iter()
            .enumerate()
            .filter(|(_, focus)| focus.narrowed(self.format).is_some());
        let focused = |(at, focus): (usize, &Focus)| {
            twist(focus.name.clone(), focus.alternative.is_none(), |recipe| {
                (recipe.focus, recipe.special) = (Some(at), self.widest_ranges())
            })
        };
        possible.take(MOST_FOCUSES).map(focused).collect()
    }

    /// Every optional part of each pattern, and spaces at the ends of text that may have them.
    fn examples(&self) -> Vec<Edge> {
        let most =
            self.survey.spellers.iter().flatten().map(|speller| speller.example_count()).max();
        let edge = |at: usize| {
            let recipe = Recipe { example: Some(at), ..Recipe::uniform(Size::near(3)) };
            Edge::new(format!("pattern-{}", at + 1), recipe)
        };
        (0..most.unwrap_or(0)).map(edge).collect()
    }

    fn graph(&self) -> Option<&Application> {
        self.format
            .applications()
            .map(|(_, applied)| applied)
            .find(|applied| applied.vertices.is_some())
    }

    /// The name that counts a graph's edges, unless the number of vertices does.
    fn edge_count(&self) -> Option<VarId> {
        let (format, graph) = (self.format, self.graph()?);
        let (_, count, _) =
            format.affine_length(format.vars[format.lists[graph.lists[0]].vars[0]].table)?;
        (!graph.vertices.as_ref()?.high.mentions(count)).then_some(count)
    }

    fn densest(&self) -> Vec<Edge> {
        let Some(count) = self.edge_count() else { return Vec::new() };
        let most_edges = self.format.system.hull(count.slot()).high.min(USUAL_CELLS / 4);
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

    /// The first of each two neighbouring names that are the ends of a range.
    fn ranges(&self) -> Vec<VarId> {
        let format = self.format;
        let is_range = |&low: &VarId| {
            let Some(second) = format.vars.get(low + 1) else { return false };
            let is_ordered =
                |relation: &Comparator| matches!(relation, Comparator::Less | Comparator::AtMost);
            format.relations(low, low + 1).iter().any(is_ordered)
                && format.vars[low].table == second.table
                && !matches!(second.kind, Kind::Index)
                && !format.roles[low + 1].is_size
                && !self.survey.constructed.contains(&low)
        };
        format.read_vars().map(|(id, _)| id).filter(is_range).collect()
    }

    fn widest_ranges(&self) -> Vec<(VarId, Spread)> {
        let ends = |low: VarId| [(low, Spread::End(Side::Low)), (low + 1, Spread::End(Side::High))];
        self.ranges().into_iter().flat_map(ends).collect()
    }

    /// Ranges at their widest and shortest, and each line of an `either` by itself.
    fn query_twists(&self) -> Vec<Twist> {
        let (ranges, widest) = (self.ranges(), self.widest_ranges());
        let mut twists = Vec::new();
        if !ranges.is_empty() {
            twists.push(twist("widest-ranges", true, |recipe| recipe.special = widest.clone()));
            twists.push(twist(format!("widest-ranges-{}", Edge::ALL_MAX), true, |recipe| {
                (recipe.spread, recipe.special) = (Spread::End(Side::High), widest.clone())
            }));
            twists.push(twist("shortest-ranges", false, |recipe| {
                recipe.special =
                    ranges.iter().map(|&low| (low + 1, Spread::End(Side::Low))).collect()
            }));
        }
        for (id, table) in self.format.tables.iter_enumerated() {
            if let Rows::LedBy(words) = &table.rows {
                twists.push(twist(format!("only-{words}"), true, |recipe| {
                    (recipe.line, recipe.special) = (Some(id), widest.clone())
                }));
            }
        }
        twists
    }
}
