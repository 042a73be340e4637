//! Renumbers the references to indices when some are deleted. Clamping them would lose the
//! structure that makes an input fail.

use std::collections::{HashMap, HashSet, VecDeque};

use super::delete::Cut;
use crate::format::{Claim, Format, GraphProperty, TableId, VarId};
use crate::input::{Components, Input, Value};

/// What becomes of a reference to a deleted index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orphans {
    /// It moves to a survivor: along an edge, along the pointers, or else to the nearest.
    Redirect,
    /// Its row is deleted too.
    Drop,
    /// Nothing is renumbered by position; each column of references is replaced by its ranks.
    Rerank,
}

/// The graph properties that a name is an end of, each with the two ends.
fn graphs(format: &Format) -> impl Iterator<Item = (GraphProperty, [VarId; 2])> + '_ {
    format.rules.iter().filter_map(|rule| match &rule.claim {
        Claim::Graph(graph) => {
            Some((graph.property, [graph.from, graph.to].map(|list| format.lists[list].vars[0])))
        }
        _ => None,
    })
}

/// The other end of the edges that start at `var`.
pub(super) fn edge_partner(format: &Format, var: VarId) -> Option<VarId> {
    graphs(format).find(|(_, ends)| ends[0] == var).map(|(_, ends)| ends[1])
}

/// Rewrites the references in `input` and unmarks rows that must go. Gives the tables of edges,
/// whose rows it has dealt with in full.
pub(super) fn renumber(
    cut: &Cut,
    original: &Input,
    input: &mut Input,
    keep: &mut [Vec<bool>],
    orphans: Orphans,
) -> Vec<TableId> {
    let (format, gone) = (cut.format, &cut.indices);
    if orphans == Orphans::Rerank {
        cut.space
            .references
            .iter()
            .for_each(|&(var, base)| rerank(cut, original, input, var, base));
        return Vec::new();
    }
    // Where each deleted index goes.
    let mut heirs: HashMap<usize, usize> = HashMap::new();
    let mut edge_tables = Vec::new();
    let edge_lists: Vec<(VarId, VarId, i64)> = cut
        .space
        .references
        .iter()
        .filter_map(|&(from, base)| Some((from, edge_partner(format, from)?, base)))
        .collect();
    if orphans == Orphans::Redirect {
        for &(from, to, base) in &edge_lists {
            let rows = cut.rows_of(original, format.vars[from].table);
            let index =
                |var: VarId, row: usize| (original.columns[var].integers()[row] - base) as usize;
            contract(rows.map(|row| (index(from, row), index(to, row))), gone, &mut heirs);
        }
        cut.space
            .references
            .iter()
            .for_each(|&(var, base)| follow_pointers(cut, original, var, base, &mut heirs));
    }
    for &(var, base) in &cut.space.references {
        let table = format.vars[var].table;
        for row in cut.rows_of(original, table) {
            let Ok(index) = usize::try_from(original.columns[var].integers()[row] - base) else {
                continue;
            };
            keep[table][row] &= orphans == Orphans::Redirect
                || !gone.contains(&index)
                || table == format.vars[cut.space.count].table;
            let index = heirs.get(&index).copied().unwrap_or(index);
            let renumbered = if index >= gone.end {
                index - gone.len()
            } else {
                index.min(gone.start.saturating_sub(usize::from(index >= gone.start)))
            };
            input.columns[var].set(row, Value::Integer(renumbered as i64 + base));
        }
    }
    for &(from, to, _) in &edge_lists {
        let tables = [from, to].map(|var| format.vars[var].table);
        let has = |wanted: GraphProperty| {
            graphs(format).any(|(property, ends)| property == wanted && ends.contains(&from))
        };
        let mut pairs = HashSet::new();
        for row in cut.rows_of(original, tables[0]) {
            let [before, after] = [original, &*input]
                .map(|input| [from, to].map(|var| input.columns[var].integers()[row]));
            let collapsed = after[0] == after[1] && before[0] != before[1];
            let repeats = has(GraphProperty::Simple)
                && keep[tables[0]][row]
                && !pairs.insert((after[0].min(after[1]), after[0].max(after[1])));
            let stays = !collapsed && !repeats && tables.iter().all(|&table| keep[table][row]);
            tables.iter().for_each(|&table| keep[table][row] = stays);
        }
        edge_tables.extend(tables);
    }
    edge_tables
}

/// Sends each deleted vertex to the nearest survivor, which contracts the edges between them.
fn contract(
    edges: impl Iterator<Item = (usize, usize)>,
    gone: &std::ops::Range<usize>,
    heirs: &mut HashMap<usize, usize>,
) {
    let mut neighbours: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut queue = VecDeque::new();
    for (from, to) in edges.flat_map(|(u, v)| [(u, v), (v, u)]).filter(|(_, to)| gone.contains(to))
    {
        match gone.contains(&from) {
            true => neighbours.entry(from).or_default().push(to),
            false => queue.push_back((to, from)),
        }
    }
    while let Some((vertex, heir)) = queue.pop_front() {
        if *heirs.entry(vertex).or_insert(heir) == heir {
            queue.extend(neighbours.remove(&vertex).into_iter().flatten().map(|next| (next, heir)));
        }
    }
}

/// Where each index has a pointer to another, as in a parent array or a permutation, a deleted
/// index hands over to the first survivor that its pointers lead to.
fn follow_pointers(
    cut: &Cut,
    original: &Input,
    var: VarId,
    base: i64,
    heirs: &mut HashMap<usize, usize>,
) {
    let Some(indexed) =
        cut.space.tables.iter().find(|indexed| indexed.table == cut.format.vars[var].table)
    else {
        return;
    };
    if cut
        .space
        .references
        .iter()
        .filter(|(other, _)| cut.format.vars[*other].table == indexed.table)
        .count()
        > 1
    {
        return;
    }
    let pointers = &original.columns[var].integers()[cut.rows_of(original, indexed.table)];
    let next = |index: usize| {
        usize::try_from(pointers.get(index.checked_sub(indexed.first)?)? - base).ok()
    };
    let mut visited = HashSet::new();
    for start in cut.indices.clone() {
        let (mut trail, mut at) = (Vec::new(), Some(start));
        while let Some(index) =
            at.filter(|index| cut.indices.contains(index) && visited.insert(*index))
        {
            trail.push(index);
            at = next(index);
        }
        if let Some(heir) = at.and_then(|end| {
            if cut.indices.contains(&end) { heirs.get(&end).copied() } else { Some(end) }
        }) {
            heirs.extend(trail.into_iter().map(|index| (index, heir)));
        }
    }
}

/// Keeps the order of the values that survive, and closes the gaps between them.
fn rerank(cut: &Cut, original: &Input, input: &mut Input, var: VarId, base: i64) {
    let Some(indexed) =
        cut.space.tables.iter().find(|indexed| indexed.table == cut.format.vars[var].table)
    else {
        return;
    };
    let values = original.columns[var].integers();
    for rows in cut.instances(original, indexed.table) {
        let survivors = || {
            rows.clone()
                .enumerate()
                .filter(|(at, _)| !cut.indices.contains(&(at + indexed.first)))
                .map(|(_, row)| row)
        };
        let mut ranks: Vec<i64> = survivors().map(|row| values[row]).collect();
        ranks.sort_unstable();
        ranks.dedup();
        survivors().for_each(|row| {
            input.columns[var].set(
                row,
                Value::Integer(base + ranks.partition_point(|&rank| rank < values[row]) as i64),
            )
        });
    }
}

/// For a cut of a connected graph's edges: their table, and marks that spare those it needs.
pub(super) fn spanning_rows(cut: &Cut, input: &Input) -> Option<(TableId, Vec<bool>)> {
    let is_cut = |ends: &[VarId; 2]| {
        cut.space
            .tables
            .iter()
            .any(|indexed| ends.iter().all(|&end| cut.format.vars[end].table == indexed.table))
    };
    let (_, ends) = graphs(cut.format)
        .find(|(property, ends)| *property == GraphProperty::Connected && is_cut(ends))?;
    let table = cut.format.vars[ends[0]].table;
    let (rows, mut keep) = (cut.rows_of(input, table), vec![true; input.row_count(table)]);
    let [from, to] = ends.map(|end| &input.columns[end].integers()[rows.clone()]);
    let (&least, &most) = (from.iter().chain(to).min()?, from.iter().chain(to).max()?);
    let mut components = Components::new(most.abs_diff(least) as usize + 1);
    let (doomed, spared): (Vec<usize>, Vec<usize>) =
        (0..rows.len()).partition(|edge| cut.indices.contains(edge));
    for edge in spared.into_iter().chain(doomed) {
        keep[rows.start + edge] = components
            .join(from[edge].abs_diff(least) as usize, to[edge].abs_diff(least) as usize)
            || !cut.indices.contains(&edge);
    }
    Some((table, keep))
}

/// Adds the numbers of the rows that a cut takes from the end to the rows before, as far as they fit.
pub(super) fn pour(cut: &Cut, original: &Input) -> Input {
    let mut input = original.clone();
    for (id, var) in cut.format.read_vars().filter(|(id, _)| cut.format.counted_by(*id).is_none()) {
        let (values, hull) = (original.columns[id].integers(), cut.format.system.hull(id));
        if values.is_empty() || cut.space.tables.iter().all(|indexed| indexed.table != var.table) {
            continue;
        }
        for rows in cut.instances(original, var.table) {
            let split = rows.end.saturating_sub(cut.indices.len()).max(rows.start);
            let mut left: i128 =
                values[split..rows.end].iter().map(|&value| i128::from(value)).sum();
            for row in (rows.start..split).rev() {
                let filled = hull.nearest(left + i128::from(values[row]));
                left -= filled - i128::from(values[row]);
                input.columns[id].set(row, Value::measuring(var, filled));
            }
        }
    }
    input
}
