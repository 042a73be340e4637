//! Mends an edited input: cuts tables to their counts, and moves values into their bounds.

use crate::format::bounds::Interval;
use crate::format::{Comparator, Extent, Format, Item, Kind, Step, TableId, Type, VarId};
use crate::input::{Input, Scope, Value};

struct Repair<'a> {
    format: &'a Format,
    edited: &'a Input,
    scope: Scope<'a>,
    mended: Input,
}

/// `None` if a table has fewer rows than its count asks for. The result still has to be validated.
pub(super) fn repair(format: &Format, edited: &Input) -> Option<Input> {
    let mut repair =
        Repair { format, edited, scope: Scope::new(format), mended: Input::empty(format) };
    repair.steps(&format.body, 0)?;
    Some(repair.mended)
}

impl Repair<'_> {
    fn steps(&mut self, steps: &[Step], row: usize) -> Option<()> {
        steps.iter().try_for_each(|step| match step {
            Step::Line(line) => line.items.iter().try_for_each(|item| match *item {
                Item::Word(_) => Some(()),
                Item::Value(var) => self.value(var, row),
                Item::Array(var) => {
                    self.table(self.format.vars[var].table, row, |this, at| this.value(var, at))
                }
            }),
            Step::Repeat(table, body) => self.table(*table, row, |this, at| this.steps(body, at)),
            Step::Either(branches) => branches.iter().try_for_each(|branch| {
                self.table(branch.table, row, |this, at| this.steps(&branch.body, at))
            }),
            Step::Check(_) => Some(()),
        })
    }

    fn table(
        &mut self,
        table: TableId,
        parent_row: usize,
        fill: impl Fn(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        let rows = self.edited.child_rows(table, parent_row..parent_row + 1);
        let count = match self.format.tables[table].extent {
            Extent::Count(_) | Extent::Indices(..) => {
                self.scope.open(table).ok()?.try_into().ok().filter(|&count| count <= rows.len())?
            }
            _ => rows.len(),
        };
        for (row, at) in rows.take(count).enumerate() {
            self.scope.start_row(table, row);
            fill(self, at)?;
        }
        self.mended.end_rows(table, count);
        Some(())
    }

    fn value(&mut self, id: VarId, row: usize) -> Option<()> {
        let var = &self.format.vars[id];
        let mut value = self.edited.columns[id].get(row);
        let allowed = self.scope.allowed(id).ok()?.meet(self.format.system.hull(id));
        let measure = value.measure(var);
        match (&var.kind, &mut value) {
            (Kind::Class(_), Value::Text(text)) if measure > allowed.high => {
                *text = String::from_utf8_lossy(text)
                    .chars()
                    .take(allowed.high.max(0) as usize)
                    .collect::<String>()
                    .into();
            }
            _ if var.ty() == Type::Text => {}
            _ => {
                let legal = self.nearest_legal(id, measure, allowed);
                if legal != measure {
                    value = Value::measuring(var, legal);
                }
            }
        }
        self.mended.columns[id].push(&value);
        self.scope.propose(id, value);
        self.scope.commit(id).ok()
    }

    fn nearest_legal(&self, id: VarId, measure: i128, mut allowed: Interval) -> i128 {
        let decimals = self.format.vars[id].decimals();
        let mut banned = Vec::new();
        for (comparator, other) in
            self.format.comparisons(id).filter_map(|comparison| comparison.about(id))
        {
            let bounds = self
                .scope
                .number(other)
                .ok()
                .and_then(|other| other.floor_units(decimals).zip(other.ceil_units(decimals)));
            let Some((floor, ceiling)) = bounds else { continue };
            allowed = allowed.meet(match comparator {
                Comparator::Less => Interval::at_most(ceiling.saturating_sub(1)),
                Comparator::AtMost => Interval::at_most(floor),
                Comparator::Equal => Interval::point(floor),
                Comparator::AtLeast => Interval::at_least(ceiling),
                Comparator::Greater => Interval::at_least(floor.saturating_add(1)),
                Comparator::Unequal => {
                    banned.push(floor);
                    Interval::ALL
                }
            });
        }
        let nearest = allowed.nearest(measure);
        let around = (0..=banned.len() as i128).flat_map(|step| [nearest + step, nearest - step]);
        around
            .into_iter()
            .find(|value| allowed.contains(*value) && !banned.contains(value))
            .unwrap_or(nearest)
    }
}
