//! What the generator works out from a format once, for all the inputs that it makes.

use std::sync::OnceLock;

use super::spelling::Speller;
use crate::format::bounds::{Outlook, SlotId};
use crate::format::*;

pub(super) struct Plan {
    /// Whether each name counts or measures something, and so decides how large an input is.
    pub is_size: Vec<bool>,
    /// Whether each name is bounded by such a count, like an index into an array.
    pub is_position: Vec<bool>,
    /// Whether each name bounds values in later rows, like the N of range queries on 1..N.
    pub is_scale: Vec<bool>,
    /// The table of test cases, if the input is just a series of cases that each have a size.
    pub cases: Option<TableId>,
    pub graphs: Vec<GraphPlan>,
    pub uniques: Vec<Unique>,
    /// The lists that must be in order, and whether strictly.
    pub orders: Vec<(ListId, bool)>,
    pub spellers: Vec<Option<Speller>>,
    /// For each slot, its outlook when it is drawn, and when its table has just been opened.
    outlooks: Vec<[OnceLock<Outlook>; 2]>,
}

/// All that the format says about one list of edges.
pub(super) struct GraphPlan {
    pub lists: [ListId; 2],
    pub ends: [VarId; 2],
    pub vertices: Range,
    pub connected: bool,
    pub acyclic: bool,
    /// No pair of vertices has two edges, whichever way round.
    pub simple: bool,
    /// No pair has two edges in the same direction.
    pub distinct: bool,
    pub loops: bool,
    /// Whether the first end must be the lower or the higher one.
    pub first_end: Option<Side>,
}

/// Lists whose rows must all differ.
pub(super) struct Unique {
    pub lists: Vec<ListId>,
    /// Whether a pair equals its reverse.
    pub unordered: bool,
    pub span: Span,
}

impl Plan {
    pub fn new(format: &Format) -> Self {
        let mut plan = Self {
            is_size: Vec::new(),
            is_position: Vec::new(),
            is_scale: vec![false; format.vars.len()],
            cases: None,
            graphs: Vec::new(),
            uniques: Vec::new(),
            orders: Vec::new(),
            spellers: format.vars.iter().map(Speller::new).collect(),
            outlooks: format.system.slots.iter().map(|_| Default::default()).collect(),
        };
        for rule in &format.rules {
            match &rule.claim {
                Claim::Distinct(lists) => plan.uniques.push(Unique {
                    lists: lists.clone(),
                    unordered: false,
                    span: rule.span,
                }),
                Claim::Sorted { list, strictly } => plan.orders.push((*list, *strictly)),
                Claim::Graph(graph) => plan.add_graph(format, graph, rule.span),
                _ => {}
            }
        }
        for graph in &mut plan.graphs {
            graph.distinct = plan
                .uniques
                .iter()
                .any(|unique| unique.lists.iter().all(|list| graph.lists.contains(list)));
        }
        plan.is_size = plan.size_names(format);
        plan.is_position = (0..format.vars.len())
            .map(|var| format.counted_by(var).is_some_and(|(count, _)| plan.is_size[count]))
            .collect();
        for (id, var) in format.read_vars() {
            if let Some((bound, _)) = format.counted_by(id) {
                plan.is_scale[bound] |= format.vars[bound].table != var.table
                    && matches!(format.vars[bound].kind, Kind::Integer);
            }
        }
        plan.cases = plan.case_table(format);
        plan
    }

    fn add_graph(&mut self, format: &Format, graph: &Graph, span: Span) {
        let lists = [graph.from, graph.to];
        let known = self
            .graphs
            .iter()
            .position(|plan| plan.lists == lists || plan.lists == [graph.to, graph.from]);
        let at = known.unwrap_or_else(|| {
            let ends = lists.map(|list| format.lists[list].vars[0]);
            let relations = relations(format, ends[0], ends[1]);
            let has = |comparators: [Comparator; 2]| {
                relations.iter().any(|relation| comparators.contains(relation))
            };
            let first_end = (has([Comparator::Less, Comparator::AtMost]).then_some(Side::Low))
                .or(has([Comparator::Greater, Comparator::AtLeast]).then_some(Side::High));
            let loops =
                relations.iter().all(|relation| relation.accepts(std::cmp::Ordering::Equal));
            let vertices = graph.vertices.clone();
            self.graphs.push(GraphPlan {
                lists,
                ends,
                vertices,
                connected: false,
                acyclic: false,
                simple: false,
                distinct: false,
                loops,
                first_end,
            });
            self.graphs.len() - 1
        });
        let plan = &mut self.graphs[at];
        plan.connected |= matches!(graph.property, GraphProperty::Tree | GraphProperty::Connected);
        plan.simple |= matches!(graph.property, GraphProperty::Tree | GraphProperty::Simple);
        plan.acyclic |= graph.property == GraphProperty::Dag;
        plan.loops &= graph.property == GraphProperty::Connected;
        if graph.property == GraphProperty::Simple {
            self.uniques.push(Unique { lists: lists.to_vec(), unordered: true, span });
        }
    }

    fn size_names(&self, format: &Format) -> Vec<bool> {
        let mut is_size = vec![false; format.vars.len()];
        let mark = |is_size: &mut Vec<bool>, expr: &Expr| {
            for part in expr.parts() {
                if let Node::Var(var) = part.node {
                    is_size[var] |= matches!(format.vars[var].kind, Kind::Integer);
                }
            }
        };
        let extents = format.tables.iter().flat_map(|table| match &table.extent {
            Extent::Count(count) => vec![count],
            Extent::Indices(_, range) | Extent::Until(range, _) => vec![&range.high],
            _ => Vec::new(),
        });
        extents
            .chain(self.graphs.iter().map(|graph| &graph.vertices.high))
            .for_each(|expr| mark(&mut is_size, expr));
        // What bounds a size is a size too, and is always declared before it.
        for (id, var) in format.vars.iter().enumerate().rev() {
            is_size[id] |= var.is_free_text();
            if is_size[id] {
                var.range.iter().for_each(|range| mark(&mut is_size, &range.high));
                let caps = format.comparisons(id).filter_map(|comparison| comparison.about(id));
                caps.filter(|(comparator, _)| comparator.accepts(std::cmp::Ordering::Less))
                    .for_each(|(_, cap)| mark(&mut is_size, cap));
            }
        }
        is_size
    }

    fn case_table(&self, format: &Format) -> Option<TableId> {
        let mut outermost =
            (1..format.tables.len()).filter(|&table| format.tables[table].parent == ROOT);
        let table = outermost.next().filter(|_| outermost.next().is_none())?;
        let system = &format.system;
        // A list of short words is one input, not a series of cases.
        let is_varying_size = |(id, var): (VarId, &Var)| {
            let is_short = system.budgets.is_empty()
                && system.hull(id).high.saturating_mul(system.hull(system.length(table)).high)
                    <= 2_000_000;
            let is_word =
                var.is_free_text() && (is_short || system.hull(id).high == i64::MAX.into());
            var.table != ROOT && self.is_size[id] && !system.hull(id).is_point() && !is_word
        };
        let only_counts = |(id, _): (VarId, &Var)| {
            let bounds_values = format
                .vars
                .iter()
                .flat_map(|var| &var.range)
                .flat_map(|range| range.high.parts())
                .any(|part| matches!(part.node, Node::Var(var) if var == id));
            format.affine_length(table) == Some((1, id, 0)) && !bounds_values
        };
        let is_series = format.read_vars().filter(|(_, var)| var.table == ROOT).all(only_counts);
        (is_series && format.read_vars().any(is_varying_size)).then_some(table)
    }

    /// The outlook of a slot that is about to be drawn.
    pub fn outlook(&self, format: &Format, slot: SlotId) -> &Outlook {
        self.outlooks[slot][0]
            .get_or_init(|| format.system.outlook(slot, format.system.slots[slot].time))
    }

    /// The outlook of a slot for all the rows of a table that has just been opened.
    pub fn outlook_ahead(
        &self,
        format: &Format,
        slot: SlotId,
        table: TableId,
    ) -> std::borrow::Cow<'_, Outlook> {
        let now = format.tables[table].opens + 1;
        match self.outlooks[slot][1].get_or_init(|| format.system.outlook(slot, now)) {
            cached if cached.now == now => std::borrow::Cow::Borrowed(cached),
            _ => std::borrow::Cow::Owned(format.system.outlook(slot, now)),
        }
    }

    /// Whether a list must be free of repeats by itself.
    pub fn is_distinct(&self, list: ListId) -> bool {
        self.uniques.iter().any(|unique| unique.lists == [list])
            || self.orders.contains(&(list, true))
    }

    pub fn is_ordered(&self, format: &Format, var: VarId) -> bool {
        self.orders.iter().any(|&(list, _)| format.lists[list].vars.contains(&var))
    }

    pub fn is_sorted(&self, list: ListId) -> bool {
        self.orders.iter().any(|&(sorted, _)| sorted == list)
    }
}

/// How two names are compared, in a chain or by a range such as `v in u+1..N`.
pub(super) fn relations(format: &Format, first: VarId, second: VarId) -> Vec<Comparator> {
    let mut relations: Vec<Comparator> = format.relations(first, second).collect();
    for (earlier, later) in [(first, second), (second, first)] {
        let Some(range) = &format.vars[later].range else { continue };
        let relation = match (range.low.affine(), range.high.affine()) {
            (Some((1, var, step @ 0..)), _) if var == earlier => {
                if step > 0 {
                    Comparator::Less
                } else {
                    Comparator::AtMost
                }
            }
            (_, Some((1, var, step @ ..=0))) if var == earlier => {
                if step < 0 {
                    Comparator::Greater
                } else {
                    Comparator::AtLeast
                }
            }
            _ => continue,
        };
        relations.push(if earlier == first { relation } else { relation.flipped() });
    }
    relations
}

/// Whether a name picks one of the rows before its own, as in `p[i in 2..N] : 1..i-1`.
pub(super) fn is_parent(format: &Format, var: &Var) -> bool {
    let high = var.range.as_ref().and_then(|range| range.high.affine());
    matches!(var.kind, Kind::Integer)
        && high.is_some_and(|(_, index, _)| Some(index) == format.index_of(var.table))
}
