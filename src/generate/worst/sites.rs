//! Which names of a format are a graph, queries, points or a grid. Formats seldom say, so this goes
//! by their shape; a wrong guess only gives another valid input.

use crate::construct::USUAL_CELLS;
use crate::format::{Format, Kind, ListId, ROOT, Step, TableId, VarId};
use crate::property::{Demands, Subject};
use crate::value::{Comparator, Side};

/// A name with no more values than this, at the start of a row, may say what kind of query it is.
const MOST_KINDS: i128 = 6;

pub struct Sites {
    /// The table whose every row is painted by itself: that of the test cases, or the root.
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
    pub graph: Option<GraphSite>,
    pub kinds: Option<Kinds>,
}

pub struct GraphSite {
    pub links: Links,
    pub weight: Option<VarId>,
    /// The names that count its vertices and its edges.
    pub vertex_count: Option<VarId>,
    pub edge_count: Option<VarId>,
    pub demands: Demands,
}

#[derive(Clone, Copy)]
pub enum Links {
    Edges([VarId; 2]),
    Parents(VarId),
}

/// How the kind of a query is written.
pub enum Kinds {
    Lines(Vec<TableId>),
    Tag(VarId),
}

impl Links {
    pub fn vars(&self) -> &[VarId] {
        match self {
            Self::Edges(ends) => ends,
            Self::Parents(parent) => std::slice::from_ref(parent),
        }
    }
}

impl Sites {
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
        let graph = GraphSite::of(format, home);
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

impl GraphSite {
    fn of(format: &Format, home: TableId) -> Option<Self> {
        let flat = |list: ListId| format.lists[list].flat_var;
        let stated = format.applications().find_map(|(_, applied)| {
            let links = match (applied.property.signature().subject, &applied.lists[..]) {
                (Subject::Edges, &[u, v]) => Links::Edges([flat(u)?, flat(v)?]),
                // A permutation points at rows too, but is no tree.
                (Subject::Links(1), _) if format.demands(&applied.lists).distinct => return None,
                (Subject::Links(1), &[parent]) => Links::Parents(flat(parent)?),
                _ => return None,
            };
            Some((links, format.demands(&applied.lists)))
        });
        let of_parents = || {
            let parent = format.read_vars().find(|&(id, _)| format.roles[id].is_parent)?.0;
            Some((Links::Parents(parent), Demands::default()))
        };
        let (links, mut demands) = stated.or_else(of_parents).or_else(|| unstated(format, home))?;
        let first = links.vars()[0];
        let table = format.vars[first].table;
        demands.connected |= matches!(links, Links::Parents(_));
        let is_weight = |&id: &VarId| {
            id > first
                && matches!(format.vars[id].kind, Kind::Integer)
                && !links.vars().contains(&id)
                && !format.roles[id].is_size
        };
        let vertex_count = format.roles[first].bounded_by.map(|(count, _)| count);
        let edge_count = format.affine_length(table).map(|(_, count, _)| count);
        (table != home && format.within(table, home)).then(|| Self {
            links,
            weight: format.columns(table).find(is_weight),
            vertex_count,
            edge_count: edge_count.filter(|&count| Some(count) != vertex_count),
            demands,
        })
    }

    pub fn may_have_cycles(&self) -> bool {
        matches!(self.links, Links::Edges(_)) && !self.demands.no_cycle
    }
}

/// Two neighbours in a row that count up to the same name, unless they are the ends of a range.
fn unstated(format: &Format, home: TableId) -> Option<(Links, Demands)> {
    let ids: Vec<VarId> = format.read_vars().map(|(id, _)| id).collect();
    ids.windows(2).find_map(|two| {
        let [u, v] = [two[0], two[1]];
        let [first, second] = [u, v].map(|id| format.roles[id].bounded_by.map(|(bound, _)| bound));
        let (table, relations) = (format.vars[u].table, format.relations(u, v));
        let is_count = first.is_some_and(|count| format.vars[count].table != table);
        let is_range = relations.contains(&Comparator::AtMost);
        if table == home
            || format.vars[v].table != table
            || first != second
            || !is_count
            || is_range
        {
            return None;
        }
        let lists: Vec<_> =
            [u, v].iter().flat_map(|&id| format.vars[id].feeds.first()).map(|fed| fed.0).collect();
        let mut demands = format.demands(&lists);
        if relations.contains(&Comparator::Less) {
            demands.first_end = Some(Side::Low);
        }
        Some((Links::Edges([u, v]), demands))
    })
}
