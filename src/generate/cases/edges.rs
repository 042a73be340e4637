//! The edge cases that a format suggests.

use super::edge_case::{CaseKind, EdgeCase, LARGEST, Purpose};
use crate::construct::{Goal, USUAL_CELLS};
use crate::format::{Kind, ROOT, Rows, VarId};
use crate::generate::analysis::{Focus, GraphColumns};
use crate::generate::generator::Generator;
use crate::generate::pattern::{DataPattern, Letters, Network, Target, Topology};
use crate::generate::recipe::{Amount, Order, Peak, Recipe, Size, Spread, Tide};
use crate::property::{PATH, TREE_SHAPES, Tree};
use crate::value::{Comparator, Pick, Side, Type};

/// About how many bytes the tests of the largest size may take together.
const LARGEST_BYTES: usize = 64 << 20;
const MOST_LARGEST: usize = 20;
const MOST_EDGES: usize = 90;
const MOST_FOCUSES: usize = 10;
const MOST_WORST_CASES: usize = 10;
const MOST_IN_EVERY_CASE: usize = 6;
const SMALL: i128 = 7;
const MEDIUM: i128 = 2000;

/// A way for an input to be special, at any size.
struct Variant {
    name: String,
    purpose: Purpose,
    recipe: Recipe,
    /// Whether it can make a program slow or overflow, and so is worth trying at full size.
    scales: bool,
}

fn variant(name: impl Into<String>, scales: bool, change: impl FnOnce(&mut Recipe)) -> Variant {
    let mut recipe = Recipe::uniform(Size::LEAST);
    change(&mut recipe);
    Variant { name: name.into(), purpose: Purpose::Other, recipe, scales }
}

impl Variant {
    fn case(&self, name: impl Into<String>, size: Size) -> EdgeCase {
        EdgeCase::new(name, self.purpose, Recipe { size, ..self.recipe.clone() })
    }

    fn largest(&self) -> EdgeCase {
        self.case(&self.name, Size::MOST).marked_largest()
    }

    /// The same with every number at its greatest.
    fn all_max(&self) -> Self {
        let recipe = Recipe { spread: Spread::End(Side::High), ..self.recipe.clone() };
        Self {
            name: format!("{}-all-max", self.name),
            purpose: Purpose::AllMax,
            recipe,
            scales: true,
        }
    }
}

fn side_name(side: Side) -> &'static str {
    side.of("min", "max")
}

fn extreme(side: Side) -> Variant {
    let variant = variant(format!("all-{}", side_name(side)), true, |recipe| {
        (recipe.spread, recipe.letters) = (Spread::End(side), Letters::One(side))
    });
    Variant { purpose: side.of(Purpose::Other, Purpose::AllMax), ..variant }
}

impl Generator<'_> {
    /// The plain input of the largest size.
    pub fn largest(&self) -> EdgeCase {
        let case = EdgeCase::new(LARGEST, Purpose::Plain, Recipe::uniform(Size::MOST));
        EdgeCase { kind: CaseKind::PLAIN_LARGEST, ..case }
    }

    /// All the other edge cases. The larger the [largest](Self::largest) is, the fewer share its size.
    pub fn edges(&self, largest_bytes: usize) -> Vec<EdgeCase> {
        let uniform = |name: &str, size| EdgeCase::new(name, Purpose::Other, Recipe::uniform(size));
        let mut edges = vec![
            extreme(Side::Low).case("smallest", Size::LEAST),
            extreme(Side::High).case("smallest-all-max", Size::LEAST),
            uniform("size-two", Size { cases: Amount::Near(2), ..Size::near(2) }),
        ];
        if self.survey.cases.is_some() {
            let many = |each| Size { cases: Amount::Most, each, cells: USUAL_CELLS / 10 };
            let narrow = Recipe::uniform(many(Amount::UpTo(SMALL))).within(3);
            edges.extend([
                uniform("many-tiny-cases", many(Amount::Least)),
                EdgeCase::new("many-small-cases", Purpose::Other, narrow),
                uniform("many-equal-cases", Size { cases: Amount::Most, ..Size::MOST }),
            ]);
        }

        // Checking a `for` can cost more than reading the input does.
        let system = &self.format.system;
        let combinations =
            system.combinations.iter().map(|(_, count)| count.eval(&|slot| system.hull(slot)).high);
        // If the plain largest could not be built, others of that size mostly fail too, and slowly.
        let weight = if largest_bytes == 0 { LARGEST_BYTES / 5 } else { largest_bytes };
        let weight = weight.max(combinations.max().unwrap_or(0) as usize / 2);
        let mut largest_left = (LARGEST_BYTES / weight.max(1)).clamp(3, MOST_LARGEST) - 1;
        let worst = self.worst_cases();
        // Tiny inputs cost nothing, so all their worst cases can be had.
        let is_tiny = weight < LARGEST_BYTES / 1000;
        let worst_count =
            worst.len().min(if is_tiny { MOST_WORST_CASES } else { largest_left.div_ceil(2) });
        largest_left -= if is_tiny { 0 } else { worst_count };
        edges.extend(worst.into_iter().take(worst_count));
        for variant in &self.variants() {
            edges.push(variant.case(&variant.name, Size::near(SMALL)));
            if variant.scales && largest_left > 0 {
                largest_left -= 1;
                edges.push(variant.largest());
            } else {
                edges.push(variant.case(format!("medium-{}", variant.name), Size::near(MEDIUM)));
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
        edges.extend(self.in_every_case(weight));
        // Leave room for the bounds. If a case that is cut reached one, a witness takes its place.
        edges.truncate(MOST_EDGES - 20);
        edges.extend(self.single_bounds(weight < LARGEST_BYTES / 8));
        edges.truncate(MOST_EDGES);
        edges
    }

    /// Some of the largest cases again, with all the test cases that an input may have. One
    /// of those takes at most about `weight` bytes.
    fn in_every_case(&self, weight: usize) -> Vec<EdgeCase> {
        let Some(count @ 2..) = self.full_cases() else { return Vec::new() };
        let bytes = weight.saturating_mul(count).max(1);
        let bytes_left = LARGEST_BYTES.saturating_sub(weight.saturating_mul(MOST_LARGEST));
        let room = (bytes_left / 2 / bytes).min(MOST_IN_EVERY_CASE);
        let scaling = self.variants().into_iter().filter(|variant| variant.scales);
        let others = scaling.map(|it| Variant { purpose: Purpose::Other, ..it }.largest());
        let repeated = |mut edge: EdgeCase| {
            edge.recipe.size.cases = Amount::Most;
            EdgeCase { name: edge.name + "-in-every-case", cells: bytes / 2, ..edge }
        };
        let worst = self.worst_cases().into_iter().take(room / 2);
        worst.chain(others).take(room).map(repeated).collect()
    }

    fn variants(&self) -> Vec<Variant> {
        [extreme(Side::High)]
            .into_iter()
            .chain(self.bag_variants())
            .chain(self.shape_variants())
            .chain([extreme(Side::Low)])
            .chain(self.text_variants())
            .chain(self.query_variants())
            .chain(self.focus_variants())
            .chain(self.value_variants())
            .collect()
    }

    /// Every way for an input to be special, at the largest size.
    pub fn largest_variants(&self) -> Vec<EdgeCase> {
        self.variants().iter().map(Variant::largest).chain(self.densest().pop()).collect()
    }

    /// Each name at each end of its range while the others are ordinary.
    fn single_bounds(&self, with_largest: bool) -> Vec<EdgeCase> {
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
                let edge = EdgeCase::new(
                    format!("{}-{}", var.name, side_name(side)),
                    Purpose::Other,
                    recipe,
                );
                edges.push(EdgeCase {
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

    fn value_variants(&self) -> Vec<Variant> {
        let is_value =
            |id: VarId| !self.format.roles[id].is_size && !self.survey.constructed.contains(&id);
        let values = || {
            self.format.read_vars().filter(|&(id, var)| {
                var.ty() != Type::Text && is_value(id) && !self.format.roles[id].is_parent
            })
        };
        let mut variants = Vec::new();
        if values().any(|(id, _)| self.format.system.hull(id.slot()).low < 0) {
            variants.push(variant("all-zero", false, |recipe| recipe.spread = Spread::Zero));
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
            variants.extend(
                possible.map(|(name, order)| variant(name, true, |recipe| recipe.order = order)),
            );
            variants.push(variant("near-max", false, |recipe| {
                recipe.spread = Spread::Beside(Side::High, 10)
            }));
            variants.push(variant("small-values", false, |recipe| recipe.window = Some(2)));
        }
        variants
    }

    /// The ways in which a bag can fill and drain.
    fn bag_variants(&self) -> Vec<Variant> {
        let tidal = |name: &str, peak, pick| {
            variant(name, true, |recipe| recipe.tide = Some(Tide::new(peak, pick)))
        };
        let mut copies = tidal("many-copies", Peak::Times(1), Pick::Any);
        (copies.recipe.spread, copies.recipe.letters) = (Spread::Few(2), Letters::One(Side::Low));
        let draining = [
            tidal("fill-then-drain", Peak::Times(1), Pick::Any),
            copies,
            tidal("emptied-again-and-again", Peak::Entries(2), Pick::Any),
            tidal("oldest-out-first", Peak::Times(1), Pick::Oldest),
            tidal("newest-out-first", Peak::Times(1), Pick::Newest),
            tidal("least-out-first", Peak::Times(1), Pick::Least),
            tidal("greatest-out-first", Peak::Times(1), Pick::Greatest),
        ];
        let traffic = &self.survey.traffic;
        let draining = draining.into_iter().filter(|_| traffic.iter().any(|it| it.is_drained));
        draining
            .chain(traffic.first().map(|_| tidal("fill-then-ask", Peak::Stays, Pick::Any)))
            .collect()
    }

    fn text_variants(&self) -> Vec<Variant> {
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
            .map(|(name, letters)| variant(name, true, |recipe| recipe.letters = letters))
            .collect()
    }

    /// The shapes of the format's properties. Graphs get each with plain and with shuffled labels.
    fn shape_variants(&self) -> Vec<Variant> {
        let is_connected = self.stated_graph().is_some_and(|graph| graph.demands.connected);
        let fewest_edges = self.edge_count().map(|count| (count, Spread::End(Side::Low)));
        let sparse: Vec<(VarId, Spread)> =
            fewest_edges.filter(|_| is_connected).into_iter().collect();
        let has_labels =
            self.format.applications().any(|(_, applied)| applied.property.shapes() == TREE_SHAPES);
        let mut variants = Vec::new();
        for (suffix, shuffled) in [("", false), ("-shuffled", true)] {
            for &shape in self
                .survey
                .shapes
                .iter()
                .filter(|shape| !shuffled || (has_labels && TREE_SHAPES.contains(shape)))
            {
                variants.push(variant(format!("{}{suffix}", shape.0), true, |recipe| {
                    (recipe.shape, recipe.shuffled, recipe.special) =
                        (Some(shape), shuffled, sparse.clone())
                }));
            }
        }
        // The longest path with the heaviest edges is where distances overflow.
        let path = variants.first().filter(|first| first.recipe.shape == Some(PATH));
        let heaviest = self.longest_route(path.is_some()).or(path.map(Variant::all_max));
        let place = usize::from(path.is_some());
        variants.splice(place..place, heaviest);
        variants.extend(
            fewest_edges
                .map(|fewest| variant("sparsest", true, |recipe| recipe.special = vec![fewest])),
        );
        variants
    }

    /// The same where no property has a path among its shapes, or where queries must name its ends.
    fn longest_route(&self, has_path: bool) -> Option<Variant> {
        let has_queries = !self.features.indices.is_empty();
        self.features.graph.as_ref()?.weight.filter(|_| has_queries || !has_path)?;
        let route = variant("longest-route", true, |recipe| {
            recipe.add(DataPattern::Graph(Network::plain(Topology::Tree(Tree::Path))));
            recipe.patterns.extend(has_queries.then_some(DataPattern::Queries(Target::Far)));
        });
        Some(route.all_max())
    }

    /// Each arm of an `if`, and each alternative of an `or` or a set, by itself.
    fn focus_variants(&self) -> Vec<Variant> {
        let possible = self
            .focuses
            .iter()
            .enumerate()
            .filter(|(_, focus)| focus.narrowed(self.format).is_some());
        let focused = |(at, focus): (usize, &Focus)| {
            variant(focus.name.clone(), focus.alternative.is_none(), |recipe| {
                (recipe.focus, recipe.special) = (Some(at), self.widest_ranges())
            })
        };
        possible.take(MOST_FOCUSES).map(focused).collect()
    }

    /// Every optional part of each pattern, and spaces at the ends of text that may have them.
    fn examples(&self) -> Vec<EdgeCase> {
        let most =
            self.survey.spellers.iter().flatten().map(|speller| speller.example_count()).max();
        let edge = |at: usize| {
            let recipe = Recipe { example: Some(at), ..Recipe::uniform(Size::near(3)) };
            EdgeCase::new(format!("pattern-{}", at + 1), Purpose::Other, recipe)
        };
        (0..most.unwrap_or(0)).map(edge).collect()
    }

    fn stated_graph(&self) -> Option<&GraphColumns> {
        self.features.graph.as_ref().filter(|graph| graph.is_stated)
    }

    fn edge_count(&self) -> Option<VarId> {
        self.stated_graph()?.edge_count
    }

    /// A small complete graph, and the largest one.
    fn densest(&self) -> Vec<EdgeCase> {
        let Some(count) = self.edge_count() else { return Vec::new() };
        let most_edges = self.format.system.hull(count.slot()).high.min(USUAL_CELLS / 4);
        let complete = ((8 * most_edges + 1).isqrt() + 1) / 2;
        let case = |vertices: i128, edges: i128| {
            let size =
                Size { cases: Amount::Least, each: Amount::Near(vertices), cells: 4 * edges };
            let recipe =
                Recipe { special: vec![(count, Spread::End(Side::High))], ..Recipe::uniform(size) };
            EdgeCase::new("densest", Purpose::Other, recipe)
        };
        vec![case(SMALL, 30), case(complete, most_edges).marked_largest()]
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
    fn query_variants(&self) -> Vec<Variant> {
        let (ranges, widest) = (self.ranges(), self.widest_ranges());
        let mut variants = Vec::new();
        if !ranges.is_empty() {
            let wide = variant("widest-ranges", true, |recipe| recipe.special = widest.clone());
            let all_max = wide.all_max();
            variants.extend([wide, all_max]);
            variants.push(variant("shortest-ranges", false, |recipe| {
                recipe.special =
                    ranges.iter().map(|&low| (low + 1, Spread::End(Side::Low))).collect()
            }));
        }
        for (id, table) in self.format.tables.iter_enumerated() {
            if let Rows::LedBy(words) = &table.rows {
                variants.push(variant(format!("only-{words}"), true, |recipe| {
                    (recipe.line, recipe.special) = (Some(id), widest.clone())
                }));
            }
        }
        variants
    }
}
