//! Constructs whole columns when their table opens: graphs, tuples, and ordered or distinct values.

use std::collections::HashSet;

use super::budget::Ledger;
use super::outlook::Heed;
use super::{Builder, Built};
use crate::format::bounds::Interval;
use crate::format::{Kind, ListId, Side, TableId, Type, VarId};
use crate::generate::column::ColumnSpec;
use crate::generate::graph;
use crate::generate::plan::{GraphPlan, Unique, is_parent};
use crate::generate::recipe::{Order, Spread};
use crate::input::Value;

const WORD_RANGE: Interval = Interval::new(i64::MIN as i128, i64::MAX as i128);

/// The values that a name should take, row by row.
pub(super) struct Deal {
    pub values: Dealt,
    /// The list whose length says which value is next; without one, the row number does.
    list: Option<ListId>,
    strength: Strength,
    /// The table that was being opened.
    table: TableId,
}

pub(super) enum Dealt {
    Measures(Vec<i64>),
    Texts(Vec<Vec<u8>>),
}

#[derive(PartialEq)]
enum Strength {
    /// Only a matter of style, so given up when its row has to be tried again.
    Style,
    /// Part of a structure that a single change would break.
    Structure,
    /// Meets every constraint as it is.
    Final,
}

impl Builder<'_> {
    /// The column that was dealt to a name, with the position that is due.
    pub(super) fn dealt(&self, id: VarId) -> Option<(&Dealt, usize)> {
        let deal = self.deals[id]
            .as_ref()
            .filter(|deal| deal.strength != Strength::Style || self.retries == 0)?;
        let row = self.scope.row(self.format.vars[id].table);
        Some((&deal.values, deal.list.map_or(row, |list| self.scope.list_len(list))))
    }

    pub(super) fn dealt_number(&self, id: VarId) -> Option<i128> {
        match self.dealt(id)? {
            (Dealt::Measures(values), at) => values.get(at).map(|&value| value.into()),
            (Dealt::Texts(words), at) => {
                words.get(at).map(|word| Value::Text(word.clone()).measure(&self.format.vars[id]))
            }
        }
    }

    pub(super) fn take_final_column(&mut self, id: VarId) -> Option<Vec<i64>> {
        match self.deals[id].take_if(|deal| deal.strength == Strength::Final)?.values {
            Dealt::Measures(values) => Some(values),
            Dealt::Texts(_) => None,
        }
    }

    pub(super) fn deal(&mut self, table: TableId, count: usize, ledger: &Ledger) -> Built {
        let (format, plan) = (self.format, self.plan);
        for deal in &mut self.deals {
            deal.take_if(|deal| deal.table == table);
        }
        let starts_here = |lists: &[ListId]| {
            lists.iter().map(|&list| format.outermost(list)).min() == Some(table)
        };
        for graph in plan.graphs.iter().filter(|graph| starts_here(&graph.lists)) {
            let edges =
                format.system.edge_counts.iter().find(|(list, _)| graph.lists.contains(list));
            self.deal_graph(
                graph,
                table,
                edges.map_or(count, |&(_, slot)| self.caps[slot].low.max(0) as usize),
            )?;
        }
        for unique in plan
            .uniques
            .iter()
            .filter(|unique| unique.lists.len() > 1 && starts_here(&unique.lists))
        {
            self.deal_tuples(unique, table, count)?;
        }
        for (id, _) in format.read_vars().filter(|(_, var)| var.table == table) {
            if self.deals[id].is_none() {
                self.deal_column(id, count, ledger)?;
            }
        }
        Ok(())
    }

    fn hand(&mut self, var: VarId, list: ListId, table: TableId, values: Vec<i64>) {
        self.deals[var] = Some(Deal {
            values: Dealt::Measures(values),
            list: Some(list),
            strength: Strength::Structure,
            table,
        });
    }

    fn deal_graph(&mut self, plan: &GraphPlan, table: TableId, count: usize) -> Built {
        let range = self
            .scope
            .interval(&plan.vertices, 0)
            .map_err(|_| self.unmet(plan.ends[0]))?
            .meet(WORD_RANGE);
        let allowed =
            [self.options_ahead(plan.ends[0], table)?, self.options_ahead(plan.ends[1], table)?];
        // Ends with ranges of their own, as in a bipartite graph, are drawn as any distinct pairs are.
        if !plan.connected
            && !plan.acyclic
            && allowed.iter().any(|ends| ends.size() + 1 < range.size())
        {
            return Ok(());
        }
        let vertices = range.size().min(2 * count as i128 + 2) as usize;
        let shuffled = self.recipe.shuffled && self.retries % 3 != 1;
        let (spread, order) = if shuffled {
            (Spread::Uniform, Order::Any)
        } else {
            (Spread::End(Side::Low), Order::Sorted)
        };
        let labels = ColumnSpec {
            count: vertices,
            allowed: range,
            preferred: range,
            sum: Interval::ALL,
            distinct: true,
            spread,
            order,
        };
        let labels = labels.build(self.salt, self.random);
        let numbered = graph::edges(plan, self.recipe.shape, vertices, count, self.random);

        // In a tree whose one end never repeats, that end is the child.
        let child_end = plan.lists.iter().position(|&list| self.plan.is_distinct(list));
        let is_directed =
            plan.acyclic || child_end.is_some() || numbered.iter().any(|(from, to)| from > to);
        let fits = |(from, to): (i64, i64)| {
            allowed[0].contains(from.into()) && allowed[1].contains(to.into())
        };
        let mut edges: Vec<(i64, i64)> =
            numbered.into_iter().map(|(from, to)| (labels[from], labels[to])).collect();
        for edge in &mut edges {
            let reversed = (edge.1, edge.0);
            let reverses = match plan.first_end {
                Some(side) => side.of(edge.0 > edge.1, edge.0 < edge.1),
                None if fits(*edge) != fits(reversed) => fits(reversed),
                None if is_directed => child_end == Some(0),
                None => shuffled && self.random.one_in(2),
            };
            *edge = if reverses { reversed } else { *edge };
        }
        match plan.lists.iter().position(|&list| self.plan.is_sorted(list)) {
            Some(end) => edges.sort_by_key(|&(from, to)| [from, to][end]),
            None if shuffled => self.random.shuffle(&mut edges),
            None => {}
        }
        let (from, to) = edges.into_iter().unzip();
        self.hand(plan.ends[0], plan.lists[0], table, from);
        self.hand(plan.ends[1], plan.lists[1], table, to);
        Ok(())
    }

    /// Where most of the possible tuples are needed, lists them all and picks. Otherwise a random
    /// tuple is likely to be free, and they are drawn one by one.
    fn deal_tuples(&mut self, unique: &Unique, table: TableId, count: usize) -> Built {
        let format = self.format;
        let Some(vars) =
            unique.lists.iter().map(|&list| format.flat_var(list)).collect::<Option<Vec<VarId>>>()
        else {
            return Ok(());
        };
        let is_alone = |list: &ListId| self.plan.is_distinct(*list);
        if vars.iter().any(|&var| self.deals[var].is_some() || format.vars[var].is_free_text())
            || unique.lists.iter().any(is_alone)
        {
            return Ok(());
        }
        let ranges = vars
            .iter()
            .map(|&var| self.options_ahead(var, table))
            .collect::<Built<Vec<Interval>>>()?;
        let space = ranges.iter().map(|range| range.size()).fold(1, i128::saturating_mul);
        if space > 12 * count as i128 || ranges.iter().any(|range| range.meet(WORD_RANGE) != *range)
        {
            return Ok(());
        }
        let outlooks: Vec<_> =
            vars.iter().map(|&var| self.plan.outlook_ahead(format, var, table)).collect();
        let (saved, mut pairs) = (self.caps.clone(), HashSet::new());
        let mut tuples: Vec<Vec<i64>> = Vec::new();
        for mut code in self.random.permutation(space as usize).into_iter().map(|code| code as i128)
        {
            let digit = |range: &Interval| {
                let value = range.low + code % range.size();
                code /= range.size();
                value as i64
            };
            let tuple: Vec<i64> = ranges.iter().map(digit).collect();
            vars.iter()
                .zip(&tuple)
                .for_each(|(&var, &value)| self.caps[var] = Interval::point(value.into()));
            let possible = outlooks
                .iter()
                .all(|outlook| self.look(outlook, Interval::ALL, Heed::Nothing).is_ok());
            if possible
                && (!unique.unordered
                    || pairs.insert((tuple[0].min(tuple[1]), tuple[0].max(tuple[1]))))
            {
                tuples.push(tuple);
            }
            if tuples.len() == count {
                break;
            }
        }
        self.caps = saved;
        match unique.lists.iter().position(|&list| self.plan.is_sorted(list)) {
            Some(at) => tuples.sort_by_key(|tuple| tuple[at]),
            None if self.recipe.order == Order::Sorted => tuples.sort_unstable(),
            None => {}
        }
        for (at, (&var, &list)) in vars.iter().zip(&unique.lists).enumerate() {
            self.hand(var, list, table, tuples.iter().map(|tuple| tuple[at]).collect());
        }
        Ok(())
    }

    fn deal_column(&mut self, id: VarId, count: usize, ledger: &Ledger) -> Built {
        let (format, plan, var) = (self.format, self.plan, &self.format.vars[id]);
        let own_lists = || {
            var.feeds
                .iter()
                .map(|(list, _)| *list)
                .filter(|&list| format.flat_var(list) == Some(id))
        };
        let (distinct, sorted) = (
            own_lists().any(|list| plan.is_distinct(list)),
            own_lists().any(|list| plan.is_sorted(list)),
        );
        if var.ty() == Type::Text {
            if sorted {
                let values = Dealt::Texts(self.sorted_texts(id, count, distinct, ledger)?);
                self.deals[id] = Some(Deal {
                    values,
                    list: None,
                    strength: Strength::Structure,
                    table: var.table,
                });
            }
            return Ok(());
        }
        let is_final = self.needs_no_checks(id, ledger);
        let order = if sorted {
            Order::Sorted
        } else if self.retries == 0 {
            self.recipe.order
        } else {
            Order::Any
        };
        let is_styled =
            order != Order::Any && count > 1 && !plan.is_size[id] && !is_parent(format, var);
        if !(distinct || sorted || (self.recipe.echo.is_none() && (is_final || is_styled))) {
            return Ok(());
        }
        let allowed = self.options_ahead(id, var.table)?;
        if allowed.meet(WORD_RANGE) != allowed {
            return Ok(());
        }
        let (spread, preferred) = self.style(id, allowed);
        let preferred = if plan.is_size[id] { self.affordable(id, allowed) } else { preferred };
        let sum = ledger
            .accounts
            .iter()
            .find(|account| account.element == id)
            .map_or(Interval::ALL, |account| account.target);
        let spec = ColumnSpec { count, allowed, preferred, sum, distinct, spread, order };
        let strength = match () {
            _ if is_final && (!distinct || allowed.size() >= count as i128) => Strength::Final,
            _ if distinct || sorted => Strength::Structure,
            _ => Strength::Style,
        };
        let values = Dealt::Measures(spec.build(self.salt, self.random));
        self.deals[id] = Some(Deal { values, list: None, strength, table: var.table });
        Ok(())
    }

    /// Whether a name is an array of integers about which a [`ColumnSpec`] can say everything.
    fn needs_no_checks(&self, id: VarId, ledger: &Ledger) -> bool {
        let (format, var) = (self.format, &self.format.vars[id]);
        let is_own = |lists: &[ListId]| {
            let involved = lists.iter().any(|&list| format.lists[list].vars.contains(&id));
            !involved || matches!(lists, [list] if format.flat_var(*list) == Some(id))
        };
        matches!(var.kind, Kind::Integer)
            && format.is_array(id)
            && var.range.is_some()
            && format.has_steady_range(id)
            && var.rules.is_empty()
            && !ledger.has_pins()
            && ledger.accounts.iter().all(|account| account.element == id)
            && self.plan.uniques.iter().all(|unique| is_own(&unique.lists))
            && self.plan.orders.iter().all(|(list, _)| is_own(&[*list]))
            && !(self.reaching && self.recipe.reach.is_some_and(|reach| reach.slot == id))
    }
}
