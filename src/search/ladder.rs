//! The sizes at which `slowest` improves an input, and the inputs that it tries at each.
//!
//! Among a few values, one mutation can make a program's cost jump, and runs are cheap. So a
//! pattern is learned there, and then enlarged rung by rung, with each rung mending what that broke.

use super::maker::Maker;
use super::mutation::{self, Mutation};
use super::size_class::SizeClass;
use super::tuning::{
    BOLD_ODDS, FULL_PATIENCE_UP_TO, HIGHEST_LOWER_RUNG, LARGE_PATIENCE_PART, RUNGS,
};
use crate::format::TableId;
use crate::generate::edit::Limits;
use crate::generate::{Amount, Recipe, Size, case_table};
use crate::input::{self, Input};
use crate::random::Random;

/// One size of the ladder.
#[derive(Clone, Copy)]
pub struct Rung<'a> {
    maker: &'a Maker<'a>,
    limits: Limits,
    case_table: Option<TableId>,
    /// Whether it is the format's own limit.
    is_top: bool,
}

impl<'a> Rung<'a> {
    /// All the rungs of a format, from the lowest up.
    pub fn all(maker: &'a Maker<'a>) -> Vec<Self> {
        let format = maker.format;
        let counts = format.read_vars().filter(|&(id, _)| format.roles[id].is_size);
        let lengths = format.inner_tables().map(|table| format.system.length(table));
        let slots = counts.map(|(id, _)| id.slot()).chain(lengths);
        let limit = slots.map(|slot| format.system.hull(slot).high).max().unwrap_or(0);
        let case_table = case_table(format);
        let rung = |(most_count, most_cells), is_top| {
            let limits = Limits { most_count, most_cells, window: None, is_filled: true };
            Self { maker, limits, case_table, is_top }
        };
        let huge = SizeClass::Huge.tuning();
        let top = (limit.clamp(1, huge.most_count as i128) as usize, huge.most_cells);
        let lower = RUNGS.into_iter().filter(|&(count, _)| count <= HIGHEST_LOWER_RUNG.of(top.0));
        lower.map(|size| rung(size, false)).chain([rung(top, true)]).collect()
    }

    pub fn most_count(self) -> usize {
        self.limits.most_count
    }

    /// How many mutations in a row may fail before the rung is left, given that for a low one.
    pub fn patience(self, usual: usize) -> usize {
        if self.most_count() <= FULL_PATIENCE_UP_TO { usual } else { usual / LARGE_PATIENCE_PART }
    }

    pub fn fresh(self, random: &mut Random) -> Option<Vec<u8>> {
        let size = Size { cases: Amount::Least, ..Size::near(self.most_count() as i128) };
        let recipe = Recipe::varied(size.capped(self.limits.most_cells), random);
        self.maker.generator.random(&recipe, random).ok()
    }

    /// An input of a lower rung, stretched to this one.
    pub fn enlargement(self, parent: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        self.child(parent, random, mutation::enlarge)
    }

    pub fn mutation(self, parent: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let change = if random.one_in(BOLD_ODDS) { mutation::climb } else { mutation::mutate };
        self.child(parent, random, change)
    }

    fn child(
        self,
        parent: &[u8],
        random: &mut Random,
        change: fn(&mut Mutation),
    ) -> Option<Vec<u8>> {
        let (format, limits) = (self.maker.format, self.limits);
        let input = input::read_valid(format, parent)?;
        // More test cases are an easy way to more steps, which would hide the way to a pattern.
        let cases = |input: &Input| self.case_table.map(|table| input.row_count(table));
        let most_cases = cases(&input);
        let class = if limits.most_count <= FULL_PATIENCE_UP_TO {
            SizeClass::FullRange
        } else {
            SizeClass::Medium
        };
        let (child, _) = self.maker.edited(limits, input, None, class, random, change)?;
        let fits = self.is_top || cases(&child.input) <= most_cases;
        (fits && child.bytes != parent).then_some(child.bytes)
    }
}
