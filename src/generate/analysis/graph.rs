//! Notices a graph in a format, whether a property states it or not.

use crate::format::{Format, Kind, ListId, TableId, VarId};
use crate::property::{Demands, Subject};
use crate::value::{Comparator, Side};

pub struct GraphColumns {
    pub links: Links,
    /// Whether a property such as `tree(u, v)` names its edges. Otherwise they are a guess.
    pub is_stated: bool,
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

impl Links {
    pub fn vars(&self) -> &[VarId] {
        match self {
            Self::Edges(ends) => ends,
            Self::Parents(parent) => std::slice::from_ref(parent),
        }
    }
}

impl GraphColumns {
    pub fn of(format: &Format, home: TableId) -> Option<Self> {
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
        let is_stated = matches!(stated, Some((Links::Edges(_), _)));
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
            is_stated,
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
