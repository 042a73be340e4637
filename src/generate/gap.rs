//! A bound or a choice that no input reaches, and the search for an input that does.

use super::recipe::{Reach, Spread};
use super::{Amount, Coverage, Generator, Recipe, Size, USUAL_CELLS};
use crate::format::bounds::SlotId;
use crate::format::{Expr, Format, Kind, Node, Number, ROOT, Side, VarId};
use crate::random::Random;

/// How far inward from a bound the search goes when an extra validator rejects the bound itself.
const STEPS_INWARD: i128 = 80;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Gap {
    pub(super) slot: SlotId,
    pub(super) value: i128,
    /// The end of the slot's range, unless this is one of several choices.
    pub(super) side: Option<Side>,
    /// The nearest to it that an input has come.
    pub(super) seen: Option<i128>,
    /// Whether only this very value will do, even if the bound depends on other names.
    pub(super) needs_value: bool,
}

pub enum Witness {
    /// An input, with the gap that it closes: the extra validator may have moved the bound.
    Found(Gap, Vec<u8>),
    /// The extra validator rules out all that lies beyond what was seen.
    RuledOut,
    /// Why there is none, although the bound is not known to be out of reach.
    Lacking(&'static str),
}

/// The name whose measure this expression is.
pub(super) fn measured(expr: &Expr) -> Option<VarId> {
    match &expr.node {
        Node::Var(var) => Some(*var),
        Node::Len(text) => measured(text),
        _ => None,
    }
}

pub(super) fn number(format: &Format, slot: SlotId, units: i128) -> Number {
    Number::decimal(units, format.vars.get(slot).map_or(0, |var| var.decimals()))
}

/// What a slot is called in a report.
pub(super) fn subject(format: &Format, slot: SlotId) -> String {
    match format.vars.get(slot) {
        Some(var) => {
            let name =
                if var.is_free_text() { format!("len({})", var.name) } else { var.name.clone() };
            if format.read_vars().filter(|(_, other)| other.name == var.name).count() == 1 {
                return name;
            }
            format!("{name} (line {})", format.excerpt(var.span, "").line)
        }
        None => format!("`{}`", format.text(format.tables[slot - format.vars.len()].span)),
    }
}

impl Gap {
    pub(super) fn choice(slot: SlotId, value: i128) -> Self {
        Self { slot, value, side: None, seen: None, needs_value: true }
    }

    /// Whether the format gives this very number as the name's bound. If not, the bound comes
    /// from other names, and meeting it at any size counts.
    pub(super) fn is_written(&self, format: &Format) -> bool {
        let Some(var) = format.vars.get(self.slot) else { return true };
        let ranged = var.range.iter().flat_map(|range| [&range.low, &range.high]);
        let own =
            format.comparisons(self.slot).flat_map(|c| [(&c.left, &c.right), (&c.right, &c.left)]);
        let compared =
            own.filter(|(own, _)| measured(own) == Some(self.slot)).map(|(_, other)| other);
        let mut constants = ranged.chain(compared).filter_map(Expr::constant);
        constants.any(|bound| bound == number(format, self.slot, self.value))
    }

    /// "no test has N = 8, its upper bound".
    pub fn describe(&self, format: &Format) -> String {
        let subject = subject(format, self.slot);
        let value = number(format, self.slot, self.value);
        match (self.side, format.vars.get(self.slot).map(|var| &var.kind)) {
            (Some(side), _) => {
                format!("no test has {subject} at its {} bound, {value}", side.of("lower", "upper"))
            }
            (None, Some(Kind::Words(words))) => {
                format!("no test has the word \"{}\" for {subject}", words[self.value as usize])
            }
            (None, _) => format!("no test has the line {subject}"),
        }
    }

    /// A name for the test that closes it.
    pub fn test_name(&self, format: &Format) -> String {
        let name = format.vars.get(self.slot).map_or("lines", |var| &var.name);
        format!("{name}-{}", self.side.map_or("unused-choice", |side| side.of("min", "max")))
    }
}

impl Generator<'_> {
    /// Looks for a small input that closes the gap and that `accepts` takes.
    pub fn witness<E>(
        &self,
        gap: &Gap,
        random: &mut Random,
        mut accepts: impl FnMut(&[u8]) -> Result<bool, E>,
    ) -> Result<Witness, E> {
        let mut was_made = false;
        for recipe in self.recipes_for(gap) {
            if let Some(bytes) = self.closing(gap, &recipe, random) {
                was_made = true;
                if accepts(&bytes)? {
                    return Ok(Witness::Found(*gap, bytes));
                }
            }
        }
        let is_size = self.plan.is_size.get(gap.slot).is_none_or(|&is_size| is_size);
        let var =
            self.format.vars.get(gap.slot).filter(|var| var.table == ROOT && var.decimals() == 0);
        match (was_made, gap.side.filter(|_| var.is_some())) {
            (false, _) if is_size && gap.value > USUAL_CELLS / 4 => {
                Ok(Witness::Lacking("that input would be too large to generate"))
            }
            (false, _) => {
                Ok(Witness::Lacking("no such input could be constructed, so there may be none"))
            }
            (true, side) => {
                // Of "N is prime", say, the true bound is the nearest value that is accepted.
                let inward = side.into_iter().flat_map(|side| {
                    (1..=STEPS_INWARD).map(move |step| gap.value + side.of(step, -step))
                });
                for gap in inward.map(|value| Gap { value, needs_value: true, ..*gap }) {
                    if Some(gap.value) == gap.seen {
                        return Ok(Witness::RuledOut);
                    } else if let Some(bytes) =
                        self.closing(&gap, &self.recipes_for(&gap)[0], random)
                        && accepts(&bytes)?
                    {
                        return Ok(Witness::Found(gap, bytes));
                    }
                }
                Ok(Witness::Lacking("the extra validator rejected each such input that was tried"))
            }
        }
    }

    fn closing(&self, gap: &Gap, recipe: &Recipe, random: &mut Random) -> Option<Vec<u8>> {
        self.edge(recipe, random).filter(|bytes| Coverage::of(self.format, bytes).covers(gap))
    }

    /// The cheapest first.
    fn recipes_for(&self, gap: &Gap) -> Vec<Recipe> {
        let side = gap.side.unwrap_or(Side::Low);
        let mut recipes = Vec::new();
        if !gap.needs_value && !gap.is_written(self.format) {
            recipes.push(Recipe {
                special: vec![(gap.slot, Spread::End(side))],
                ..Recipe::uniform(Size::near(5))
            });
        }
        let mut reach = |size: Size, spread: Spread, row: Side| {
            let reach = Some(Reach { slot: gap.slot, value: gap.value, row });
            recipes.push(Recipe { reach, spread, ..Recipe::uniform(size) });
        };
        let modest = Size { cases: Amount::Least, ..Size::up_to(6) };
        reach(Size::LEAST, Spread::Uniform, side);
        reach(Size::LEAST, Spread::End(Side::Low), side.of(Side::High, Side::Low));
        reach(Size::LEAST, Spread::End(Side::High), side);
        (0..4).for_each(|_| reach(modest, Spread::Uniform, side));
        recipes
    }
}
