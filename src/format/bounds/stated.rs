//! The constraints that a format states: its lengths, ranges and comparisons.

use super::lower::{Builder, Scaled, Site};
use super::*;
use crate::format::*;

impl Builder<'_> {
    /// Adds all that the format says in so many words.
    pub(super) fn add_stated(&mut self) {
        let model = self.model;
        for table in 1..model.tables.len() {
            self.add_extent(table);
        }
        self.system.row_counts =
            (0..model.tables.len()).map(|table| self.length_term(table)).collect();
        self.add_choices(&model.body);
        for (id, var) in model.vars.iter().enumerate() {
            let site = Site::new(var.table, var.kind_span);
            if let Some(range) = &var.range {
                self.add_range((Term::Slot(id), var.decimals()), range, &site);
            }
            let shortest = var
                .range
                .as_ref()
                .filter(|_| var.is_free_text())
                .and_then(|range| self.lower(&range.low, &site));
            self.system.shortest.push(shortest.map_or(1.into(), |(term, _)| term));
        }
        for rule in &model.rules {
            let site = Site::new(rule.table, rule.span);
            match &rule.claim {
                Claim::Compare(comparison) => self.add_comparison(comparison, &site),
                Claim::Every(walk, comparison) => self.add_walk(*walk, comparison, &site),
                _ => {}
            }
        }
    }

    fn add_extent(&mut self, table: TableId) {
        let Table { parent, extent, span, .. } = &self.model.tables[table];
        let (site, rows) = (Site::new(*parent, *span), Term::Slot(self.system.length(table)));
        match extent {
            Extent::Until(range, _) => self.add_range((rows, 0), range, &site),
            Extent::Count(_) | Extent::Indices(..) => {
                let length = self.length_term(table);
                self.require(rows, Comparator::Equal, length, &site);
            }
            Extent::Root | Extent::Branch => {}
        }
        if let Extent::Indices(index, range) = extent {
            self.add_range((Term::Slot(*index), 0), range, &site.inside(table));
        }
    }

    /// Exactly one line of each `either` appears.
    fn add_choices(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Repeat(_, body) => self.add_choices(body),
                Step::Either(branches) => {
                    let taken =
                        branches.iter().map(|branch| Term::Slot(self.system.length(branch.table)));
                    let Table { parent, span, .. } = self.model.tables[branches[0].table];
                    let site =
                        Site::new(parent, span).because("one line of an `either` must be possible");
                    self.require(
                        taken.fold(0.into(), Term::plus),
                        Comparator::Equal,
                        1.into(),
                        &site,
                    );
                }
                _ => {}
            }
        }
    }

    fn add_range(&mut self, value: Scaled, range: &Range, site: &Site) {
        let (low, high) = (self.lower(&range.low, site), self.lower(&range.high, site));
        self.compare(low.clone(), Comparator::AtMost, Some(value.clone()), site);
        self.compare(Some(value), Comparator::AtMost, high.clone(), site);
        self.compare(low, Comparator::AtMost, high, site);
    }

    fn add_comparison(&mut self, comparison: &Comparison, site: &Site) {
        let Comparison { left, comparator, right } = comparison;
        let (left, right) = match (left.ty, comparator) {
            (Type::Text, Comparator::Equal | Comparator::Unequal) => {
                self.word_places(left, right).unzip()
            }
            _ => (self.lower(left, site), self.lower(right, site)),
        };
        self.compare(left, *comparator, right, site);
    }

    /// What holds for every element holds for the one being read, the least and the greatest.
    fn add_walk(&mut self, walk: Walk, comparison: &Comparison, site: &Site) {
        let walks_others = comparison.parts().any(|part| match part.node {
            Node::Each(list) => list != walk.list,
            Node::Var(var) => Some(var) == walk.index,
            _ => false,
        });
        let [var] = self.model.lists[walk.list].vars[..] else { return };
        if walks_others || self.model.vars[var].ty() == Type::Text {
            return;
        }
        let extremes = [Fold::Min, Fold::Max].map(|fold| self.extreme(fold, walk.list, site));
        let own = (Term::Slot(var), self.model.vars[var].decimals());
        for each in extremes.into_iter().chain([Some(own)]) {
            self.add_comparison(comparison, &Site { each, ..site.clone() });
        }
    }
}
