//! The worst cases that a format has room for, each named for what it defeats.

use super::edge_case::{EdgeCase, Purpose};
use crate::construct::USUAL_CELLS;
use crate::format::VarId;
use crate::generate::generator::Generator;
use crate::generate::pattern::{
    Arrangement, Buckets, DataPattern, Figure, ListOrder, Maze, Network, Phases, Sequence, Target,
    Topology, Word, twin_words,
};
use crate::generate::recipe::{Order, Peak, Recipe, Share, Size, Tide};
use crate::property::{Subject, Tree};
use crate::random::Random;
use crate::value::Pick;

/// With fewer rows or letters than this, no order of them is slow enough to matter.
const MANY: i128 = 1000;
/// So many pairs of a base and a modulus from a source are tried.
const MOST_HASHES: usize = 12;

impl Generator<'_> {
    /// At the largest size, those that defeat most programs first. Graphs, text and the rest take turns.
    pub fn worst_cases(&self) -> Vec<EdgeCase> {
        let kinds = [
            self.of_bags(),
            self.of_graphs(),
            self.of_grids(),
            self.of_text(),
            self.of_points(),
            self.of_lists(),
            self.of_numbers(),
        ];
        let mut cases: Vec<(usize, EdgeCase)> =
            kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect();
        // A graph's weights and the values on its vertices matter less than its shape.
        let has_graph = self.features.graph.is_some();
        let is_minor = |edge: &EdgeCase| {
            has_graph
                && !edge
                    .recipe
                    .patterns
                    .iter()
                    .any(|pattern| matches!(pattern, DataPattern::Graph(_)))
        };
        cases.sort_by_key(|(turn, edge)| turn + if is_minor(edge) { 4 } else { 0 });
        cases.into_iter().map(|(_, edge)| edge).collect()
    }

    fn defeating(&self, target: &str, patterns: impl IntoIterator<Item = DataPattern>) -> EdgeCase {
        let mut recipe = Recipe::uniform(Size::MOST);
        patterns.into_iter().for_each(|pattern| recipe.add(pattern));
        EdgeCase::new(format!("defeats-{target}"), Purpose::WorstCase, recipe).marked_largest()
    }

    pub fn most(&self, var: VarId) -> i128 {
        self.format.system.hull(var.slot()).high
    }

    /// The most values that a name can have in one test case.
    fn most_rows(&self, var: VarId) -> i128 {
        let (format, system) = (self.format, &self.format.system);
        let tables =
            format.path(format.vars[var].table).take_while(|&table| table != self.features.home);
        tables.map(|table| system.hull(system.length(table)).high).fold(1, i128::saturating_mul)
    }

    /// The share of its limit that gives a graph as many vertices as its topology has edges for.
    pub fn vertices_for(&self, topology: Topology) -> Option<(VarId, Share)> {
        let columns = self.features.graph.as_ref()?;
        let (vertices, edges) =
            (columns.vertex_count?, self.most(columns.edge_count?).min(USUAL_CELLS));
        Some((
            vertices,
            Share::of(edges * 6 / topology.density(), self.most(vertices).min(USUAL_CELLS)),
        ))
    }

    fn of_graphs(&self) -> Vec<EdgeCase> {
        let Some(columns) = &self.features.graph else { return Vec::new() };
        let rows = self.most_rows(columns.links.vars()[0]);
        let is_weighted = columns.weight.is_some_and(|weight| self.most(weight) >= 100);
        let (has_cycles, is_connected) = (columns.may_have_cycles(), columns.demands.connected);
        let has_queries = !self.features.indices.is_empty();
        let plain = Network::plain;
        let mixed = |topology| Network { rows: Arrangement::Mixed, ..plain(topology) };
        let flipped = |topology| Network { is_flipped: true, ..plain(topology) };
        let rerooted = |topology| Network { labels: Arrangement::Reversed, ..plain(topology) };
        let backward = Network { rows: Arrangement::Reversed, ..plain(Topology::Tree(Tree::Path)) };
        let unions = has_cycles && !is_connected && rows >= MANY;
        let cases = [
            (has_cycles && is_weighted && rows >= MANY, "spfa", mixed(Topology::Ladder(10))),
            (has_cycles && is_weighted && rows >= MANY, "stale-dijkstra", plain(Topology::Hub)),
            (has_cycles && rows >= 40, "revisiting-ties", plain(Topology::Diamonds)),
            (
                rows >= MANY && (has_queries || unions),
                "walking-a-path",
                plain(Topology::Tree(Tree::Path)),
            ),
            (unions, "union-find", flipped(Topology::Tree(Tree::Path))),
            (rows >= MANY && !has_cycles, "walking-up", plain(Topology::Tree(Tree::Fork))),
            (rows >= MANY && !has_cycles, "merging-by-height", plain(Topology::Tree(Tree::Broom))),
            (rows >= MANY && !has_cycles, "walking-chains", plain(Topology::Tree(Tree::Chains))),
            (
                rows >= MANY && !has_cycles,
                "rooting-at-the-end",
                rerooted(Topology::Tree(Tree::Broom)),
            ),
            (unions, "union-find-from-one", plain(Topology::Tree(Tree::Star))),
            (unions, "union-find-into-one", flipped(Topology::Tree(Tree::Star))),
            (has_cycles && is_weighted && rows >= MANY, "bellman-ford", backward),
        ];
        let phases = self.features.kinds.iter().map(|_| DataPattern::Kinds(Phases::InTurn([0, 1])));
        let case = |(_, target, network): (bool, &str, Network)| {
            let asks = has_queries || self.features.kinds.is_some();
            let patterns = [DataPattern::Graph(network)]
                .into_iter()
                .chain(asks.then_some(DataPattern::Queries(Target::Far)));
            let mut edge = self.defeating(target, patterns.chain(phases.clone()));
            edge.recipe.shares.extend(self.vertices_for(network.topology));
            edge
        };
        cases.into_iter().filter(|(fits, ..)| *fits).map(case).collect()
    }

    /// An array that stands for the bag has to shift or scan all of itself on each line.
    fn of_bags(&self) -> Vec<EdgeCase> {
        let traffic = &self.survey.traffic;
        let is_drained = traffic.iter().any(|it| it.is_drained);
        let is_large =
            traffic.iter().flat_map(|it| &it.put).any(|&var| self.most_rows(var) >= MANY);
        let cases = [
            (is_drained, "erasing-from-the-front", Order::Reversed, Peak::Times(1), Pick::Least),
            (true, "inserting-at-the-front", Order::Reversed, Peak::Never, Pick::Any),
            (is_drained, "scanning-for-a-value", Order::Sorted, Peak::Times(1), Pick::Newest),
        ];
        let case = |(_, target, order, peak, pick)| {
            let mut edge = self.defeating(target, []);
            let tide = Tide { peak, pick, asks_one_in: Some(100) };
            (edge.recipe.order, edge.recipe.tide) = (order, Some(tide));
            edge
        };
        cases.into_iter().filter(|case| case.0 && is_large).map(case).collect()
    }

    fn of_grids(&self) -> Vec<EdgeCase> {
        // A stated property of the grid has such shapes of its own.
        let mut subjects =
            self.format.applications().map(|(_, it)| it.property.signature().subject);
        let is_stated = subjects.any(|subject| subject == Subject::Grid);
        let has_walls = |&&var: &&VarId| self.format.vars[var].letters().len() <= 10 && !is_stated;
        let mazes = [("grid-search", Maze::Snake), ("grid-sweeps", Maze::Spiral)];
        let grids = self.features.grids.iter().filter(has_walls).take(1);
        grids
            .flat_map(|&var| {
                mazes.map(|(target, maze)| self.defeating(target, [DataPattern::Grid(var, maze)]))
            })
            .collect()
    }

    fn long_texts(&self, length: i128) -> Vec<VarId> {
        let is_long = |&var: &VarId| self.most(var) >= length;
        self.features.texts.iter().copied().filter(is_long).collect()
    }

    /// The same word for each text. If rows of text share a total length, use only a few long ones.
    fn of_words(&self, target: &str, texts: &[VarId], word: impl Fn(usize) -> Word) -> EdgeCase {
        let patterns = texts.iter().enumerate().map(|(at, &var)| DataPattern::Text(var, word(at)));
        let mut edge = self.defeating(target, patterns);
        if let Word::Twins { blocks, .. } = word(0) {
            edge.recipe.add(DataPattern::Queries(Target::Blocks(blocks[0].len())));
        }
        for &var in texts
            .iter()
            .filter(|&&var| self.most(var).saturating_mul(self.most_rows(var)) > USUAL_CELLS)
        {
            let count =
                self.format.affine_length(self.format.vars[var].table).map(|(_, count, _)| count);
            edge.recipe.shares.extend(count.map(|count| (count, Share::of(4, self.most(count)))));
        }
        edge
    }

    fn of_text(&self) -> Vec<EdgeCase> {
        let texts = self.long_texts(MANY + 24);
        let Some(shortest) = texts.iter().map(|&var| self.most(var)).min() else {
            return Vec::new();
        };
        let is_sought = |at: usize| at + 1 == texts.len();
        let mut matching = self.of_words("naive-matching", &texts, |at| Word::Blemished {
            most: 0,
            other: is_sought(at).into(),
            halves: 2,
        });
        if let [first, .., last] = texts[..] {
            let half = Share::of(self.most(first) / 2, self.most(last));
            matching.recipe.shares.push((self.length_of(last), half));
        }
        vec![
            self.of_words("hashing-modulo-2-64", &texts, |at| {
                Word::thue_morse(shortest.min(USUAL_CELLS) as usize, at % 2 == 1)
            }),
            matching,
            self.of_words("suffix-structures", &texts, |_| Word::Fibonacci),
            self.of_words("palindrome-structures", &texts, |_| Word::Ruler),
        ]
    }

    /// The name that decides a text's length: a count before it, or else the text itself.
    fn length_of(&self, text: VarId) -> VarId {
        let range = self.format.vars[text].range.as_ref().filter(|range| range.low == range.high);
        range.and_then(|range| range.high.var()).unwrap_or(text)
    }

    fn of_points(&self) -> Vec<EdgeCase> {
        let is_many = |&&[x, _]: &&[VarId; 2]| self.most_rows(x) >= 100 && self.most(x) >= MANY;
        // Of three or more numbers on a line, only their names tell that two are a point.
        let are_points = |&&[x, y]: &&[VarId; 2]| {
            let format = self.format;
            let starts =
                |var: VarId, letter| format.vars[var].name.to_lowercase().starts_with(letter);
            (starts(x, 'x') && starts(y, 'y'))
                || (format.columns(format.vars[x].table).count() == 2
                    && format.relations(x, y).is_empty()
                    && format.has_steady_range(y))
        };
        let figures = [("gift-wrapping", Figure::Hull), ("general-position", Figure::Diagonal)];
        let case =
            |pair, (target, figure)| self.defeating(target, [DataPattern::Points(pair, figure)]);
        let pairs = self.features.pairs.iter().filter(is_many).filter(are_points).take(1);
        pairs.flat_map(|&pair| figures.map(|figure| case(pair, figure))).collect()
    }

    /// Each sequence on all the values that have so many rows and reach so high.
    fn of_values(&self, cases: &[(&str, Sequence, i128, i128)]) -> Vec<EdgeCase> {
        let weight = self.features.graph.as_ref().and_then(|columns| columns.weight);
        let case = |(target, sequence, rows, high): &(&str, Sequence, i128, i128)| {
            let fits = |&&var: &&VarId| {
                self.most_rows(var) >= *rows && self.most(var) >= *high && Some(var) != weight
            };
            let pattern = |(at, &var): (usize, &VarId)| match sequence {
                Sequence::Fibonacci(_) => DataPattern::Numbers(var, Sequence::Fibonacci(at)),
                _ => DataPattern::Numbers(var, sequence.clone()),
            };
            let patterns: Vec<DataPattern> =
                self.features.values.iter().filter(fits).enumerate().map(pattern).collect();
            (!patterns.is_empty()).then(|| self.defeating(target, patterns))
        };
        cases.iter().filter_map(case).collect()
    }

    fn of_lists(&self) -> Vec<EdgeCase> {
        self.of_values(&[
            ("unordered-map", Sequence::OneBucket(Buckets::Recent), 20 * MANY, 10_000_000),
            ("python-dict", Sequence::DictProbes, 10 * MANY, 10 * MANY),
            ("middle-pivots", Sequence::Ordered(ListOrder::OrganPipe), 10 * MANY, MANY),
            ("python-set", Sequence::SetProbes, 20 * MANY, 40 * MANY),
            ("unbalanced-trees", Sequence::Ordered(ListOrder::Zigzag), 10 * MANY, MANY),
            ("older-unordered-map", Sequence::OneBucket(Buckets::Older), 20 * MANY, 10_000_000),
        ])
    }

    fn of_numbers(&self) -> Vec<EdgeCase> {
        self.of_values(&[
            ("trial-division", Sequence::Primes, 1, 100 * MANY),
            ("divisor-loops", Sequence::HighlyComposite, 1, 100 * MANY),
            ("root-bounds", Sequence::PrimeSquares, 1, 100 * MANY),
            ("euclid", Sequence::Fibonacci(0), 1, 100 * MANY),
            ("fermat-tests", Sequence::Carmichael, 1, 100 * MANY),
            ("miller-rabin", Sequence::StrongPseudoprimes, 1, 100 * MANY),
        ])
    }

    /// Texts that collide under a polynomial hash whose base and modulus are among `constants`.
    pub fn hash_collisions(&self, constants: &[i128], random: &mut Random) -> Vec<EdgeCase> {
        let texts = self.long_texts(32);
        let Some(&first) = texts.first() else { return Vec::new() };
        let letters = self.format.vars[first].letters();
        let is_modulus = |&&number: &&i128| (100_000..1 << 33).contains(&number) && number % 2 == 1;
        let hashes = constants.iter().filter(is_modulus).flat_map(|&modulus| {
            let bases =
                constants.iter().filter(move |&&base| base > 2 && base < modulus && base % 10 != 0);
            bases.map(move |&base| (base, modulus))
        });
        let case = |(base, modulus): (i128, i128)| {
            let blocks = twin_words(base, modulus, letters, random)?;
            let word = |at: usize| Word::Twins { blocks: blocks.clone(), other: at % 2 == 1 };
            let recipe = self.of_words("", &texts, word).recipe;
            let recipe = Recipe {
                size: Size::near(4 * blocks[0].len() as i128),
                shares: Vec::new(),
                ..recipe
            };
            let name = format!("defeats-hashing-base-{base}-modulo-{modulus}");
            Some(EdgeCase {
                cells: 8 * blocks[0].len(),
                ..EdgeCase::new(name, Purpose::WorstCase, recipe)
            })
        };
        hashes.take(MOST_HASHES).filter_map(case).collect()
    }
}
