//! Slots for what is computed from lists: sums, counts, extremes and single elements.

use super::lower::{Builder, Scaled, Site, aligned};
use super::*;
use crate::format::*;

impl Builder<'_> {
    /// What each name adds to a list in one of its rows, all in the same units.
    fn elements(&mut self, list: ListId, site: &Site) -> Option<(Vec<(TableId, Term)>, u32)> {
        let mut elements = Vec::new();
        for &id in &self.model.lists[list].vars {
            let var = &self.model.vars[id];
            let element = match &var.feeds.iter().find(|(fed, _)| *fed == list)?.1 {
                Some(element) => self.lower(element, &site.inside(var.table))?,
                None if var.ty() == Type::Text => return None,
                None => (Term::Slot(id), var.decimals()),
            };
            elements.push((var.table, element));
        }
        let decimals = elements.iter().map(|(_, (_, decimals))| *decimals).max()?;
        let rescale = |(table, element)| Some((table, aligned(element, (0.into(), decimals))?.0));
        Some((elements.into_iter().map(rescale).collect::<Option<_>>()?, decimals))
    }

    pub(super) fn sum(&mut self, list: ListId, site: &Site) -> Option<Scaled> {
        let (elements, decimals) = self.elements(list, site)?;
        Some((self.row_total(self.model.lists[list].scope, &elements, site), decimals))
    }

    /// The number of values in a list.
    pub(super) fn count_term(&mut self, list: ListId, site: &Site) -> Term {
        if let Some(var) = self.model.flat_var(list) {
            return self.length_term(self.model.vars[var].table);
        }
        let List { vars, scope, .. } = &self.model.lists[list];
        let tables = vars.iter().map(|&var| self.model.vars[var].table);
        let lengths = tables
            .map(|table| (self.model.tables[table].parent, Term::Slot(self.system.length(table))));
        self.row_total(*scope, &lengths.collect::<Vec<_>>(), site)
    }

    /// The sum of the elements within one row of `table`. Each table on the way down gets a
    /// budget, so that a sum over nested blocks is shared out one level at a time.
    fn row_total(&mut self, table: TableId, elements: &[(TableId, Term)], site: &Site) -> Term {
        let model = self.model;
        let own = elements.iter().filter(|(home, _)| *home == table);
        let mut total = own.fold(Term::Constant(0), |sum, (_, term)| sum.plus(term.clone()));
        for child in (1..model.tables.len()).filter(|&child| model.tables[child].parent == table) {
            if !elements.iter().any(|(home, _)| model.within(*home, child)) {
                continue;
            }
            let row = self.row_total(child, elements, site);
            let element = self.derived(row, &site.inside(child));
            let known = self
                .system
                .budgets
                .iter()
                .find(|budget| budget.table == child && budget.element == element);
            let slot = known.map(|budget| budget.total).unwrap_or_else(|| {
                let total = self.add_slot(
                    model.tables[child].closes,
                    table,
                    Origin::Recorded,
                    Interval::ALL,
                );
                self.system.budgets.push(Budget { table: child, element, total });
                self.budget_spans.push(site.span);
                total
            });
            total = total.plus(Term::Slot(slot));
        }
        total
    }

    pub(super) fn extreme(&mut self, fold: Fold, list: ListId, site: &Site) -> Option<Scaled> {
        let (elements, decimals) = self.elements(list, site)?;
        let [(table, element)] = &elements[..] else { return None };
        let key = format!("{fold:?} of {list}");
        if let Some(&slot) = self.made.get(&key) {
            return Some((Term::Slot(slot), decimals));
        }
        // The slot belongs to the list's own table, since an empty list has no extremes.
        let expr =
            Expr { node: Node::Fold(fold, list), ty: self.model.lists[list].ty, span: site.span };
        let slot = self.evaluated(&expr, decimals, Interval::ALL, *table);
        self.made.insert(key, slot);
        let element = self.derived(element.clone(), &site.inside(*table));
        self.copies.push((slot, element));
        let comparator = if fold == Fold::Max { Comparator::AtMost } else { Comparator::AtLeast };
        self.require(Term::Slot(element), comparator, Term::Slot(slot), &site.inside(*table));
        if self.model.flat_var(list) == Some(element) {
            self.system.pins.push(Pin {
                var: element,
                slot,
                which: Pinned::Extreme(if fold == Fold::Max { Side::High } else { Side::Low }),
            });
        }
        Some((Term::Slot(slot), decimals))
    }

    /// The slot for `a[i]`, which must exist unless it is a neighbour.
    pub(super) fn element(&mut self, expr: &Expr, list: ListId, site: &Site) -> Option<Scaled> {
        let model = self.model;
        let [var] = model.lists[list].vars[..] else { return None };
        let decimals = model.vars[var].decimals();
        let slot = self.evaluated(expr, decimals, Interval::ALL, site.table);
        self.copies.push((slot, var));
        if let Node::At { index, neighbour: false, .. } = &expr.node
            && model.flat_var(list).is_some()
            && let Some((position, _)) = self.lower(index, site)
        {
            let table = &model.tables[model.vars[var].table];
            let first = match &table.extent {
                Extent::Indices(_, range) => self.lower(&range.low, site)?.0,
                _ => 1.into(),
            };
            let (site, length) =
                (site.because("the element must exist"), self.length_term(model.vars[var].table));
            self.require(position.clone(), Comparator::AtLeast, first.clone(), &site);
            self.require(position, Comparator::Less, first.plus(length), &site);
            if model.known_at(index) < table.opens && site.table == table.parent {
                self.system.pins.push(Pin { var, slot, which: Pinned::At((**index).clone()) });
            }
        }
        Some((Term::Slot(slot), decimals))
    }

    pub(super) fn tally(&mut self, var: VarId, needle: &str, site: &Site) -> SlotId {
        let same = |tally: &&Tally| tally.var == var && tally.needle == needle;
        if let Some(tally) = self.system.tallies.iter().find(same) {
            return tally.slot;
        }
        let Var { time, table, kind, .. } = &self.model.vars[var];
        let possible =
            !matches!(kind, Kind::Class(alphabet) if !needle.chars().all(|c| alphabet.contains(c)));
        let hull = Interval::new(0, if possible { i64::MAX.into() } else { 0 });
        let slot = self.add_slot(time + 1, *table, Origin::Recorded, hull);
        self.system.tallies.push(Tally { var, needle: needle.to_owned(), slot });
        if self.model.vars[var].is_free_text() {
            let room = Term::Slot(slot).times(needle.chars().count() as i128);
            self.require(room, Comparator::AtMost, Term::Slot(var), &site.inside(*table));
        }
        slot
    }
}
