//! Which names of a format are a graph, queries, points or a grid. Formats seldom say, so this goes
//! by their shape; a wrong guess only gives another valid input.

use super::graph::GraphColumns;
use crate::construct::USUAL_CELLS;
use crate::format::{Format, Kind, ROOT, Step, TableId, VarId};

/// A name with no more values than this, at the start of a row, may say what kind of query it is.
const MOST_KINDS: i128 = 6;

pub struct Features {
    /// The table of the test cases, or the root. A pattern is applied to each of its rows.
    pub home: TableId,
    /// The counts and lengths that can vary, without the number of test cases.
    pub sizes: Vec<VarId>,
    /// The integers that are neither sizes nor indices, and those of arrays.
    pub values: Vec<VarId>,
    /// The integers that point at a vertex or into an array, without the graph's own.
    pub indices: Vec<VarId>,
    /// Neighbouring values with one range, which may be points.
    pub pairs: Vec<[VarId; 2]>,
    pub texts: Vec<VarId>,
    pub grids: Vec<VarId>,
    pub graph: Option<GraphColumns>,
    pub kinds: Option<Kinds>,
}

/// How the kind of a query is written.
pub enum Kinds {
    Lines(Vec<TableId>),
    Tag(VarId),
}

impl Features {
    pub fn new(format: &Format, cases: Option<TableId>) -> Self {
        let home = cases.unwrap_or(ROOT);
        let hull = |id: VarId| format.system.hull(id.slot());
        let named = |is_wanted: &dyn Fn(VarId) -> bool| -> Vec<VarId> {
            let ids = format.read_vars().map(|(id, _)| id);
            ids.filter(|&id| format.within(format.vars[id].table, home) && is_wanted(id)).collect()
        };
        let is_size = |id: VarId| {
            format.roles[id].is_size || (format.roles[id].is_scale && hull(id).high <= USUAL_CELLS)
        };
        let graph = GraphColumns::of(format, home);
        let is_free = |id: VarId| {
            let is_link = graph.as_ref().is_some_and(|graph| graph.links.vars().contains(&id));
            matches!(format.vars[id].kind, Kind::Integer)
                && !(is_size(id) || is_link || hull(id).is_point())
        };
        let is_index = |id: VarId| format.roles[id].bounded_by.is_some_and(|(by, _)| is_size(by));
        let is_in_array = |id: VarId| format.tables[format.vars[id].table].is_array();
        let values = named(&|id| is_free(id) && (!is_index(id) || is_in_array(id)));
        let is_pair = |&[x, y]: &[VarId; 2]| {
            format.vars[x].table == format.vars[y].table
                && hull(x).size() <= 2 * hull(y).size()
                && hull(y).size() <= 2 * hull(x).size()
        };
        let is_text = |id: VarId| {
            matches!(format.vars[id].kind, Kind::Class(_)) && format.vars[id].letters().len() > 1
        };
        let is_grid = |id: VarId| {
            let var = &format.vars[id];
            let is_even = var.range.as_ref().is_some_and(|range| range.low == range.high);
            match is_in_array(id) {
                true => {
                    format.tables[var.table].parent != home && hull(id).size() <= 10 && is_free(id)
                }
                false => var.table != home && is_text(id) && is_even && format.has_steady_range(id),
            }
        };
        let is_tag = |id: VarId| {
            let table = format.vars[id].table;
            let leads =
                format.columns(table).next() == Some(id) && format.columns(table).count() > 1;
            leads
                && table != home
                && !is_size(id)
                && !format.vars[id].is_free_text()
                && (2..=MOST_KINDS).contains(&hull(id).size())
        };
        let steps = format.tables.iter().flat_map(|table| table.steps());
        let lines = steps.filter_map(|step| match step {
            Step::Either(lines) if lines.len() > 1 => Some(Kinds::Lines(lines.clone())),
            _ => None,
        });
        Self {
            home,
            sizes: named(&|id| {
                let range = format.vars[id].range.as_ref();
                is_size(id) && !hull(id).is_point() && range.is_none_or(|it| it.low != it.high)
            }),
            indices: named(&|id| is_free(id) && is_index(id) && !is_in_array(id)),
            pairs: values.windows(2).map(|two| [two[0], two[1]]).filter(is_pair).collect(),
            texts: named(&is_text),
            grids: named(&is_grid),
            kinds: lines.chain(named(&is_tag).into_iter().map(Kinds::Tag)).next(),
            values,
            graph,
        }
    }

    pub fn kind_count(&self, format: &Format) -> usize {
        match &self.kinds {
            Some(Kinds::Lines(lines)) => lines.len(),
            Some(Kinds::Tag(tag)) => format.system.hull(tag.slot()).size() as usize,
            None => 0,
        }
    }
}
