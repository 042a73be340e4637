//! The cases of a search by cost: those to start from, changes to them, and their descriptions.

use super::edge_case::{EdgeCase, LARGEST, Purpose};
use crate::construct::USUAL_CELLS;
use crate::format::VarId;
use crate::generate::generator::Generator;
use crate::generate::pattern::{
    Arrangement, Buckets, DataPattern, Figure, Level, ListOrder, Maze, Network, Phases, Sequence,
    Target, Topology, Word,
};
use crate::generate::recipe::{Amount, Recipe, Share, Size};
use crate::input;
use crate::random::Random;
use crate::value::Value;

const ARRANGEMENTS: [Arrangement; 4] =
    [Arrangement::InOrder, Arrangement::InOrder, Arrangement::Reversed, Arrangement::Mixed];
/// So many draws are spent on finding a change that suits the format.
const DRAWS: usize = 40;

impl Generator<'_> {
    /// The plain largest input, then the worst cases and the edge cases, all at full size.
    pub fn costly_cases(&self) -> Vec<EdgeCase> {
        let mut all = vec![self.largest()];
        all.extend(self.worst_cases().into_iter().chain(self.largest_variants()));
        if self.survey.cases.is_none() {
            return all;
        } else if self.full_cases().is_some() {
            all.iter_mut().for_each(|edge| edge.recipe.size.cases = Amount::Most);
        }
        for each in [Amount::Least, Amount::UpTo(10), Amount::Most] {
            let size = Size { cases: Amount::Most, each, ..Size::MOST };
            all.push(EdgeCase::new("many-cases", Purpose::Other, Recipe::uniform(size)));
        }
        all
    }

    /// The most test cases in an input, if all can have their greatest size at once. The worst input
    /// then has them all at their worst.
    pub(super) fn full_cases(&self) -> Option<usize> {
        let (system, cases) = (&self.format.system, self.survey.cases?);
        let count = system.hull(system.length(cases)).high;
        let size = self.features.sizes.iter().map(|&size| self.most(size)).max().unwrap_or(1);
        let has_total = system.budgets.iter().any(|budget| budget.table == cases);
        (size.saturating_mul(count) <= USUAL_CELLS && !has_total).then_some(count as usize)
    }

    /// A case with one change or a few. `constants` are the numbers in the program's source.
    pub fn vary(&self, case: &EdgeCase, constants: &[i128], random: &mut Random) -> EdgeCase {
        let mut case = case.clone();
        for _ in 0..*random.pick(&[1, 1, 1, 2, 2, 3]) {
            (0..DRAWS).find_map(|_| self.change(&mut case.recipe, constants, random));
        }
        case
    }

    fn change(&self, recipe: &mut Recipe, constants: &[i128], random: &mut Random) -> Option<()> {
        let features = &self.features;
        let one_of =
            |vars: &[VarId], random: &mut Random| vars.get(random.below(vars.len())).copied();
        let pattern = match random.below(24) {
            0..6 => DataPattern::Numbers(
                one_of(&features.values, random)?,
                any_sequence(constants, random),
            ),
            6..8 => DataPattern::Numbers(
                one_of(&features.indices, random)?,
                any_sequence(constants, random),
            ),
            8..12 => {
                let text = one_of(&features.texts, random)?;
                DataPattern::Text(text, Word::any(self.format.vars[text].letters().len(), random))
            }
            12..15 => return self.change_graph(recipe, random),
            15 | 16 if !features.indices.is_empty() || features.kinds.is_some() => {
                DataPattern::Queries(*random.pick(&[
                    Target::Far,
                    Target::FarBackward,
                    Target::Deep,
                    Target::First,
                ]))
            }
            17 | 18 if features.kinds.is_some() => {
                let kinds = [0; 2].map(|_| random.below(features.kind_count(self.format)));
                DataPattern::Kinds(
                    *random.pick(&[Phases::InTurn(kinds), Phases::Alternating(kinds)]),
                )
            }
            19 if random.one_in(2) => DataPattern::Points(
                *features.pairs.get(random.below(features.pairs.len()))?,
                *random.pick(&[Figure::Hull, Figure::Diagonal, Figure::Upright]),
            ),
            19 | 20 => DataPattern::Grid(
                one_of(&features.grids, random)?,
                *random.pick(&[
                    Maze::Snake,
                    Maze::UprightSnake,
                    Maze::Spiral,
                    Maze::Open,
                    Maze::Checkered,
                ]),
            ),
            21 | 22 if features.sizes.len() > 1 => {
                let size = one_of(&features.sizes, random)?;
                let root = self.most(size).isqrt();
                let parts = [(1, 1), (1, 2), (1, 2), (1, 8), (1, root), (2, self.most(size))];
                let (part, whole) = *random.pick(&parts);
                recipe.shares.retain(|&(other, _)| other != size);
                recipe.shares.push((size, Share::of(part, whole)));
                return Some(());
            }
            23 if !recipe.patterns.is_empty() => {
                recipe.patterns.remove(random.below(recipe.patterns.len()));
                return Some(());
            }
            _ => return None,
        };
        // Colliding keys are slow only if the queries use them too, so sometimes change all names.
        let (for_values, for_texts) = (features.values.iter(), features.texts.iter());
        match &pattern {
            DataPattern::Numbers(_, sequence) if random.one_in(3) => {
                for_values.for_each(|&var| recipe.add(DataPattern::Numbers(var, sequence.clone())))
            }
            DataPattern::Text(_, word) if random.one_in(3) => {
                for_texts.for_each(|&var| recipe.add(DataPattern::Text(var, word.clone())))
            }
            _ => {}
        }
        recipe.add(pattern);
        Some(())
    }

    fn change_graph(&self, recipe: &mut Recipe, random: &mut Random) -> Option<()> {
        let has_cycles = self.features.graph.as_ref()?.may_have_cycles();
        let topologies =
            if has_cycles && random.one_in(2) { &Topology::OTHERS[..] } else { &Topology::TREES };
        let fresh = Network {
            topology: *random.pick(topologies),
            labels: *random.pick(&ARRANGEMENTS),
            rows: *random.pick(&ARRANGEMENTS),
            is_flipped: random.one_in(3),
        };
        let old = recipe.patterns.iter().find_map(|pattern| match pattern {
            DataPattern::Graph(network) => Some(*network),
            _ => None,
        });
        let network = match (old, random.below(3)) {
            (Some(old), 0) => Network { topology: fresh.topology, ..old },
            (Some(old), 1) => Network { topology: old.topology, ..fresh },
            _ => fresh,
        };
        if let Some(share) = self.vertices_for(network.topology) {
            recipe.shares.retain(|&(size, _)| size != share.0);
            recipe.shares.push(share);
        }
        recipe.add(DataPattern::Graph(network));
        Some(())
    }

    /// The same case on a part of the size, in an input of about so many values at most.
    pub fn scaled(&self, case: &EdgeCase, scale: Share, full_cells: usize) -> EdgeCase {
        let mut case = case.clone();
        if scale < Share::WHOLE {
            let recipe = &mut case.recipe;
            recipe.size.cells = recipe.size.cells.min(scale.times(full_cells as i128).max(256));
            for id in self.scale_vars() {
                let own = recipe.shares.iter().position(|&(size, _)| size == id);
                let own = own.map_or(Share::WHOLE, |at| recipe.shares.remove(at).1);
                recipe.shares.push((id, own.part(scale)));
            }
        }
        case
    }

    /// The names by which an input grows: its largest sizes, or with none, its largest numbers.
    fn scale_vars(&self) -> Vec<VarId> {
        let is_outer = |&var: &VarId| self.format.vars[var].table == self.features.home;
        let mut scale_vars: Vec<VarId> =
            self.features.sizes.iter().copied().filter(is_outer).collect();
        if scale_vars.iter().all(|&size| self.most(size) < 8) {
            scale_vars.clone_from(&self.features.values);
        }
        let greatest = scale_vars.iter().map(|&id| self.most(id)).max().unwrap_or(0);
        scale_vars.retain(|&id| self.most(id) >= greatest / 50);
        scale_vars
    }

    /// Each name by which an input grows, with its greatest value in this one.
    pub fn scale_readings(&self, input: &[u8]) -> Vec<(String, i128)> {
        self.readings(self.scale_vars(), input)
    }

    /// The same for every size, or for want of any, for the names by which an input grows.
    pub fn size_readings(&self, input: &[u8]) -> Vec<(String, i128)> {
        let sizes = self
            .format
            .columns(crate::format::ROOT)
            .filter(|&var| self.format.roles[var].is_size)
            .chain(self.features.sizes.iter().copied());
        let sizes: std::collections::BTreeSet<VarId> = sizes.collect();
        self.readings(
            if sizes.is_empty() { self.scale_vars() } else { sizes.into_iter().collect() },
            input,
        )
    }

    fn readings(&self, names: Vec<VarId>, input: &[u8]) -> Vec<(String, i128)> {
        let Some(input) = input::read_valid(self.format, input) else { return Vec::new() };
        let reading = |id: VarId| {
            let var = &self.format.vars[id];
            let greatest =
                input.columns[id].iter().map(|value: Value| var.measure(&value)).max()?;
            Some((
                if var.is_free_text() { format!("len({})", var.name) } else { var.name.clone() },
                greatest,
            ))
        };
        names.into_iter().filter_map(reading).collect()
    }

    /// What a case's input is like, in a line.
    pub fn describe(&self, case: &EdgeCase, input: &[u8]) -> String {
        self.describe_with(self.traits(case), input)
    }

    /// An input's sizes, followed by these traits.
    pub fn describe_with(&self, traits: impl IntoIterator<Item = String>, input: &[u8]) -> String {
        let sizes =
            self.scale_readings(input).into_iter().map(|(name, value)| format!("{name} = {value}"));
        let sizes = Some(sizes.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty());
        Vec::from_iter(sizes.into_iter().chain(traits)).join("; ")
    }

    /// What is special about a case, apart from its size.
    pub fn traits(&self, case: &EdgeCase) -> Vec<String> {
        let mut traits = Vec::new();
        if !matches!(case.kind.purpose, Purpose::WorstCase | Purpose::Plain) {
            traits.push(case.name.trim_start_matches(LARGEST).replace('-', " ").trim().to_owned());
        }
        traits.extend(case.recipe.patterns.iter().map(|pattern| pattern.describe(self.format)));
        traits.extend(traits.is_empty().then(|| "random values".to_owned()));
        traits
    }
}

fn any_level(constants: &[i128], random: &mut Random) -> Level {
    use Level::*;
    match constants.get(random.below(5 * constants.len())) {
        Some(constant) => Exactly(constant + random.between(-1, 1)),
        None => *random.pick(&[
            Least,
            Least,
            One,
            One,
            Small,
            SquareRoot,
            Middle,
            NearGreatest,
            Greatest,
            Greatest,
            Any,
        ]),
    }
}

fn any_sequence(constants: &[i128], random: &mut Random) -> Sequence {
    use Sequence::*;
    let [first, second, third] = [0; 3].map(|_| any_level(constants, random));
    let fixed = [
        Ordered(ListOrder::Rising),
        Ordered(ListOrder::Rising),
        Ordered(ListOrder::Falling),
        Ordered(ListOrder::Falling),
        Counting(0),
        Counting(1),
        Ordered(ListOrder::OrganPipe),
        Ordered(ListOrder::Valley),
        Ordered(ListOrder::Zigzag),
        Ordered(ListOrder::Sawtooth),
        Ordered(ListOrder::MedianKiller),
        PowersOfTwo,
        OneBucket(*random.pick(&Buckets::ALL)),
        DictProbes,
        SetProbes,
        Primes,
        PrimeSquares,
        Semiprimes,
        HighlyComposite,
        Fibonacci(random.below(2)),
    ];
    match random.below(20) {
        0..4 => Cycle(vec![first]),
        4 | 5 => Cycle(vec![first, second]),
        6 => Cycle(vec![first, second, third]),
        7 | 8 => Stretches(vec![first, second]),
        9 => Stretches(vec![first, second, third]),
        10 => EndingIn(first, second),
        11 if !constants.is_empty() => MultiplesOf(*random.pick(constants)),
        12 if random.one_in(2) => MultiplesOf(1 << random.between(4, 32)),
        _ => random.pick(&fixed).clone(),
    }
}
