//! Takes drafted columns whole, which is how the bulk of most large inputs is built.

use super::builder::{Builder, DraftOrigin, NUMBER_WEIGHT};
use super::quotas::Quotas;
use crate::format::{Expr, ListId, TableId, Var, VarId};
use crate::property::first_repeat;
use crate::value::{Column, Interval, Value};

/// Whether nothing about this run of a table needs its rows to be built one by one.
pub(super) fn can_take_columns(builder: &Builder, table: TableId, quotas: &Quotas) -> bool {
    let (format, plan) = builder.parts();
    let is_own = |slot| format.system.var_of(slot).is_some_and(|var| plan.vars[var].is_independent);
    plan.tables[table].is_flat
        && !quotas.has_pins()
        && quotas.sums.iter().all(|quota| is_own(quota.element))
        && builder.progress.goal.is_none_or(|goal| format.system.slots[goal.slot].table != table)
}

/// Takes a table's drafted columns whole, if they are complete and valid as they are.
pub(super) fn take_columns(
    builder: &mut Builder,
    table: TableId,
    count: usize,
    quotas: &mut Quotas,
) -> Option<()> {
    let (format, plan) = builder.parts();
    let own = &plan.tables[table];
    let Builder { drafts, input, .. } = &*builder;
    let column = |var: VarId| {
        let draft = drafts[var].as_ref().filter(|draft| draft.start == input.columns[var].len())?;
        let is_trusted =
            plan.vars[var].is_independent || draft.origin != DraftOrigin::Wished(table);
        Some(&draft.values).filter(|values| is_trusted && values.integers().len() == count)
    };
    if !can_take_columns(builder, table, quotas)
        || own.vars.iter().any(|&var| column(var).is_none())
    {
        return None;
    }
    let is_constructed = |var: VarId| {
        drafts[var].as_ref().is_some_and(|draft| draft.origin == DraftOrigin::Constructed(table))
    };
    for &var in &own.vars {
        let is_mended = drafts[var].as_ref()?.origin == DraftOrigin::Mended;
        for structure in plan.vars[var].completes.iter().map(|&(at, _)| &plan.structures[at]) {
            let vars: Vec<VarId> =
                structure.lists.iter().map(|&list| format.lists[list].vars[0]).collect();
            let columns: Option<Vec<&Column>> = vars.iter().map(|&var| column(var)).collect();
            if !vars.iter().all(|&var| is_constructed(var))
                && (structure.demands.simple || first_repeat(&columns?).is_some())
            {
                return None;
            }
        }
        if is_mended && !plan.vars[var].orders.is_empty() {
            return None;
        }
    }
    for quota in &quotas.sums {
        let values = column(format.system.var_of(quota.element)?)?.integers();
        quota.target.contains(values.iter().map(|&value| i128::from(value)).sum()).then_some(())?;
    }
    let mut saved = Vec::new();
    builder.progress.scope.save(&own.lists, &mut saved);
    if read_columns(builder, table, count).is_none() {
        builder.progress.scope.restore(&own.lists, &saved);
        return None;
    }
    for &var in &own.vars {
        let Column::Integers(values) = builder.drafts[var].take()?.values else { return None };
        for quota in quotas.sums.iter_mut().filter(|quota| quota.element == var.slot()) {
            quota.spent = values.iter().map(|&value| i128::from(value)).sum();
        }
        builder.progress.known[var.slot()] = values[count - 1].into();
        builder.input.columns[var].append(values);
    }
    builder.effort.kept += count * own.vars.len() * NUMBER_WEIGHT;
    Some(())
}

/// Passes drafted columns through the scope, and checks what their drafting did not see to.
fn read_columns(builder: &mut Builder, table: TableId, count: usize) -> Option<()> {
    let (format, plan) = builder.parts();
    let Builder { progress, drafts, .. } = builder;
    let mut columns = Vec::new();
    for &id in &plan.tables[table].vars {
        let draft = drafts[id].as_ref()?;
        let is_checked = draft.origin != DraftOrigin::Wished(table);
        let allowed =
            if is_checked { progress.options_ahead(id.slot(), table).ok()? } else { Interval::ALL };
        let values = draft.values.integers();
        (!is_checked || values.iter().all(|&value| allowed.contains(value.into()))).then_some(())?;
        columns.push((id, &format.vars[id], values, format.has_steady_range(id)));
    }
    // Lists that mix several names, or hold an expression, are fed in the order of reading.
    let is_plain = |&(id, var, _, is_steady): &(VarId, &Var, _, bool)| {
        let is_its_own = |(list, element): &(ListId, Option<Expr>)| {
            element.is_none() && format.lists[*list].vars == [id]
        };
        var.rules.is_empty() && is_steady && var.feeds.iter().all(is_its_own)
    };
    let scope = &mut progress.scope;
    if columns.iter().all(is_plain) {
        columns.iter().for_each(|&(id, _, values, _)| scope.commit_all(id, values));
        return Some(());
    }
    for at in 0..count {
        scope.start_row(table, at);
        for &(id, var, values, is_steady) in &columns {
            scope.set(id, Value::Integer(values[at]));
            let is_in_range = is_steady || scope.allowed(id).ok()?.contains(values[at].into());
            (is_in_range && var.rules.iter().all(|&rule| scope.satisfies(rule))).then_some(())?;
            scope.commit(id).ok()?;
        }
    }
    Some(())
}
