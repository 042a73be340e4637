//! Lays patterns over the columns of an input, one test case at a time.

use std::ops::Range;

use super::analysis::{Features, Kinds, Links};
use super::pattern::{
    Arrangement, DataPattern, Figure, Frame, Maze, Network, Phases, Sequence, Target, Word,
};
use crate::construct::Plan;
use crate::format::{Format, Rows, TableId, VarId};
use crate::input::Input;
use crate::random::Random;
use crate::value::{Comparator, Interval, Side, Value};

pub struct Overlay<'a> {
    pub format: &'a Format,
    pub plan: &'a Plan,
    pub features: &'a Features,
    /// Limits on values that are tighter than the format's.
    pub caps: &'a [(VarId, i128)],
    pub input: Input,
    pub random: &'a mut Random,
}

/// One test case of the input.
struct Case<'c, 'a> {
    overlay: &'c mut Overlay<'a>,
    row: usize,
    /// The labels around the two ends of the graph, once that is made.
    ends: Option<[Vec<i128>; 2]>,
    /// The rows of the graph's table that are queries and not edges.
    asking_rows: Vec<usize>,
}

impl Overlay<'_> {
    /// `None` if there was room for none of them.
    pub fn apply(mut self, patterns: &[DataPattern]) -> Option<Input> {
        let mut has_applied = false;
        for pattern in patterns {
            if let DataPattern::Kinds(phases) = pattern {
                has_applied |= self.kinds(*phases).is_some();
            }
        }
        for row in 0..self.input.row_count(self.features.home) {
            let mut case = Case { overlay: &mut self, row, ends: None, asking_rows: Vec::new() };
            patterns.iter().for_each(|pattern| has_applied |= case.apply(pattern).is_some());
        }
        has_applied.then_some(self.input)
    }

    fn kinds(&mut self, phases: Phases) -> Option<()> {
        let Self { format, input, features, .. } = self;
        let kinds = features.kinds.as_ref()?;
        let table = match kinds {
            Kinds::Lines(lines) => format.tables[lines[0]].parent,
            Kinds::Tag(tag) => format.vars[*tag].table,
        };
        let cases =
            if format.within(table, features.home) { input.row_count(features.home) } else { 0 };
        let runs =
            (0..cases).map(|case| input.rows_within(format, table, features.home, case).len());
        let wanted: Vec<usize> =
            runs.flat_map(|rows| (0..rows).map(move |row| phases.kind(row, rows))).collect();
        match kinds {
            Kinds::Lines(lines) => {
                let has_row = |&kind: &usize| input.row_count(lines[kind]) > 0;
                (wanted.len() == input.row_count(table) && wanted.iter().all(has_row))
                    .then_some(())?;
                for (kind, &line) in lines.iter().enumerate() {
                    let mut own_rows = (0..input.row_count(line)).cycle();
                    input.rearrange(format, line, |parent, _, chosen| {
                        chosen.extend((wanted[parent] == kind).then(|| own_rows.next()).flatten())
                    });
                }
            }
            Kinds::Tag(tag) => {
                let least = format.system.hull(tag.slot()).low;
                for (row, kind) in wanted.into_iter().enumerate() {
                    input.columns[*tag].set(row, format.vars[*tag].value_of(least + kind as i128));
                }
            }
        }
        Some(())
    }
}

impl Case<'_, '_> {
    fn apply(&mut self, pattern: &DataPattern) -> Option<()> {
        match pattern {
            DataPattern::Kinds(_) => None,
            DataPattern::Graph(network) => self.graph(*network),
            DataPattern::Queries(target) => self.queries(*target),
            DataPattern::Points(pair, figure) => self.points(*pair, *figure),
            DataPattern::Grid(var, maze) => self.grid(*var, *maze),
            DataPattern::Text(var, word) => self.text(*var, word),
            DataPattern::Numbers(var, sequence) => self.numbers(*var, sequence),
        }
    }

    fn rows_of(&self, table: TableId) -> Range<usize> {
        let Overlay { format, input, features, .. } = &*self.overlay;
        input.rows_within(format, table, features.home, self.row)
    }

    fn rows(&self, var: VarId) -> Range<usize> {
        self.rows_of(self.overlay.format.vars[var].table)
    }

    /// What a name can be, given the value in this case of a name that bounds it.
    fn range(&self, var: VarId) -> Interval {
        let Overlay { format, input, features, caps, .. } = &*self.overlay;
        let bound = format.roles[var].bounded_by.and_then(|(bound, offset)| {
            let is_own = format.within(format.vars[bound].table, features.home);
            let values = input.columns[bound].integers();
            let values = if is_own { values.get(self.rows(bound))? } else { values };
            Some(i128::from(*values.iter().max()?) + offset)
        });
        let cap = caps.iter().filter(|(capped, _)| *capped == var).map(|&(_, cap)| cap);
        let most = cap.chain(bound).min().unwrap_or(i128::MAX);
        format.system.hull(var.slot()).meet(Interval::I64).toward(Interval::at_most(most))
    }

    fn set(&mut self, var: VarId, row: usize, value: i128) {
        let value = self.overlay.format.system.hull(var.slot()).meet(Interval::I64).nearest(value);
        self.overlay.input.columns[var].set(row, Value::Integer(value as i64));
    }

    fn numbers(&mut self, var: VarId, sequence: &Sequence) -> Option<()> {
        let (rows, range) =
            (Some(self.rows(var)).filter(|rows| !rows.is_empty())?, self.range(var));
        let demands = self.overlay.plan.column_demands(self.overlay.format, var);
        let mut values =
            sequence.values(rows.len(), range, !demands.distinct, self.overlay.random)?;
        if let Some(toward) = demands.order {
            values.sort_unstable_by_key(|&value| toward.of(-value, value));
        }
        rows.zip(values).for_each(|(row, value)| self.set(var, row, range.nearest(value)));
        Some(())
    }

    fn text(&mut self, var: VarId, word: &Word) -> Option<()> {
        let (rows, alphabet) = (self.rows(var), self.overlay.format.vars[var].letters());
        let column = &mut self.overlay.input.columns[var];
        for row in rows.clone() {
            let length = crate::text::char_count(column.text(row));
            column.set(row, Value::Text(word.spell(length, row - rows.start, alphabet).into()));
        }
        (!rows.is_empty()).then_some(())
    }

    fn points(&mut self, pair: [VarId; 2], figure: Figure) -> Option<()> {
        let (rows, ranges) = (self.rows(pair[0]), pair.map(|var| self.range(var)));
        let mut points = figure.points(rows.len(), ranges[0].size().min(ranges[1].size()));
        self.overlay.random.shuffle(&mut points);
        let mut points = Some(points).filter(|points| points.len() > 2)?.into_iter();
        for row in rows {
            let point = points.next();
            for axis in 0..2 {
                // Those for which the figure has no room stay well inside it.
                let side = ranges[0].size().min(ranges[1].size());
                let inside = self.overlay.random.between(side / 4, side * 3 / 4);
                self.set(pair[axis], row, ranges[axis].low + point.map_or(inside, |at| at[axis]));
            }
        }
        Some(())
    }

    fn grid(&mut self, var: VarId, maze: Maze) -> Option<()> {
        let (rows, format) = (self.rows(var), self.overlay.format);
        if !format.vars[var].is_free_text() {
            let height = self.rows_of(format.tables[format.vars[var].table].parent).len();
            let size = [height, Some(rows.len().checked_div(height)?).filter(|&width| width > 0)?];
            let open = self.range(var).nearest(0);
            for (at, row) in rows.enumerate().take(size[0] * size[1]) {
                let is_wall = maze.is_wall([at / size[1], at % size[1]], size);
                self.set(var, row, open + i128::from(is_wall));
            }
            return Some(());
        }
        let (letters, column) = (format.vars[var].letters(), &mut self.overlay.input.columns[var]);
        let old: Vec<String> =
            rows.clone().map(|row| String::from_utf8_lossy(column.text(row)).into()).collect();
        let size = [old.len(), Some(old.first()?.chars().count()).filter(|&width| width > 0)?];
        let open = if letters.contains(&'.') { '.' } else { letters[0] };
        let wall =
            *['#', '*', 'X'].iter().chain(letters).find(|&c| *c != open && letters.contains(c))?;
        // A letter that comes once is a start or a goal.
        let is_mark =
            |&&c: &&char| old.iter().map(|row| row.matches(c).count()).sum::<usize>() == 1;
        let marks: Vec<([usize; 2], &char)> =
            [[0, 0], maze.far_cell(size)].into_iter().zip(letters.iter().filter(is_mark)).collect();
        let cell = |at: [usize; 2]| match marks.iter().find(|(place, _)| *place == at) {
            Some((_, mark)) => **mark,
            None if maze.is_wall(at, size) => wall,
            None => open,
        };
        for (line, row) in rows.enumerate() {
            let text: String = (0..size[1]).map(|across| cell([line, across])).collect();
            column.set(row, Value::Text(text.into()));
        }
        Some(())
    }

    fn graph(&mut self, network: Network) -> Option<()> {
        let (format, features) = (self.overlay.format, self.overlay.features);
        let columns = features.graph.as_ref()?;
        let vars = columns.links.vars();
        let mut rows: Vec<usize> = self.rows(vars[0]).collect();
        if let Some(Kinds::Tag(tag)) = features.kinds
            && format.vars[tag].table == format.vars[vars[0]].table
        {
            let (tags, first) = (&self.overlay.input.columns[tag], *rows.first()?);
            (rows, self.asking_rows) =
                rows.into_iter().partition(|&row| tags.compare(row, first).is_eq());
        }
        let labels = self.range(vars[0]).join(self.range(vars[vars.len() - 1]));
        let (vertices, network) = match columns.links {
            Links::Edges(_) => (labels.size().min(2 * rows.len() as i128 + 2) as usize, network),
            Links::Parents(_) => (rows.len() + 1, Network::plain(network.topology)),
        };
        (vertices > 2 && !rows.is_empty()).then_some(())?;
        let weights = columns.weight.map_or(Interval::point(1), |weight| self.range(weight));
        let frame = Frame { vertices, edges: rows.len(), weights, demands: columns.demands };
        let mut graph = network.topology.graph(&frame, self.overlay.random);
        let numbers = match columns.links {
            Links::Edges(_) => network.numbering(vertices, graph.ends[1][0], self.overlay.random),
            Links::Parents(_) => (0..vertices).collect(),
        };
        let second_label = match (columns.links, &format.tables[format.vars[vars[0]].table].rows) {
            (Links::Parents(_), Rows::Indices(_, indices)) => indices.low.constant()?.floor(),
            (Links::Parents(_), _) => 1,
            (Links::Edges(_), _) => labels.low + 1,
        };
        let label = |vertex: usize| match (numbers[vertex], columns.links) {
            (0, _) => labels.low,
            (last, Links::Edges(_)) if last + 1 == vertices => labels.high,
            (number, _) => second_label + number as i128 - 1,
        };
        match network.rows {
            Arrangement::InOrder => {}
            Arrangement::Reversed => graph.edges.reverse(),
            Arrangement::Mixed => self.overlay.random.shuffle(&mut graph.edges),
        }
        for (row, (from, to, weight)) in rows.into_iter().zip(graph.edges) {
            let mut ends = [label(from), label(to)];
            let is_falling = |side: Side| side.of(ends[0] > ends[1], ends[0] < ends[1]);
            if columns.demands.first_end.map_or(network.is_flipped, is_falling) {
                ends.reverse();
            }
            vars.iter().zip(ends).for_each(|(&var, end)| self.set(var, row, end));
            columns
                .weight
                .into_iter()
                .zip(weight)
                .for_each(|(var, weight)| self.set(var, row, weight));
        }
        self.ends = Some(graph.ends.map(|ends| ends.into_iter().map(label).collect()));
        Some(())
    }

    fn queries(&mut self, target: Target) -> Option<()> {
        let (format, features) = (self.overlay.format, self.overlay.features);
        let table_of = |var: &VarId| format.vars[*var].table;
        let mut groups: Vec<(&[VarId], Vec<usize>)> = Vec::new();
        for vars in features.indices.chunk_by(|a, b| table_of(a) == table_of(b)) {
            // An index on the line of the counts is a source or a sink, so it needs a graph.
            if table_of(&vars[0]) != features.home || self.ends.is_some() {
                groups.push((vars, self.rows(vars[0]).collect()));
            }
        }
        groups.extend(
            features.graph.iter().map(|columns| (columns.links.vars(), self.asking_rows.clone())),
        );
        groups.retain(|(_, rows)| !rows.is_empty());
        for (vars, rows) in &groups {
            let ranges: Vec<Interval> = vars.iter().map(|&var| self.range(var)).collect();
            let is_ordered = |two: &[VarId]| {
                let orders = format.relations(two[0], two[two.len() - 1]);
                orders.iter().any(|order| matches!(order, Comparator::Less | Comparator::AtMost))
            };
            let is_lone = vars.len() == 1 && table_of(&vars[0]) != features.home;
            let are_ordered: Vec<bool> = vars.chunks(2).map(is_ordered).collect();
            for &row in rows {
                for (at, two) in vars.chunks(2).enumerate() {
                    let mut values = self.aimed(target, ranges[2 * at], are_ordered[at]);
                    match target {
                        _ if are_ordered[at] => values.sort_unstable(),
                        // A length, after the two places that it goes with.
                        Target::Blocks(length) if at > 0 && two.len() == 1 => {
                            values[0] = length as i128
                        }
                        _ if is_lone => values.reverse(),
                        _ => {}
                    }
                    two.iter().zip(values).for_each(|(&var, value)| self.set(var, row, value));
                }
            }
        }
        (!groups.is_empty()).then_some(())
    }

    fn aimed(&mut self, target: Target, range: Interval, is_range: bool) -> [i128; 2] {
        let random = &mut *self.overlay.random;
        let mut near = |end: usize| match &self.ends {
            Some(ends) => *random.pick(&ends[end]),
            None if end == 0 => range.low + random.between(0, range.size() / 100),
            None => range.high - random.between(0, range.size() / 100),
        };
        match target {
            Target::Far => [near(0), near(1)],
            Target::FarBackward => [near(1), near(0)],
            Target::Deep => [near(1), near(1)],
            Target::First => [range.low; 2],
            Target::Blocks(length) => {
                let length = length as i128;
                let [first, second] = [0; 2].map(|_| {
                    range.low + length * random.between(0, (range.size() / length - 1).max(0))
                });
                [first, if is_range { first + length - 1 } else { second }]
            }
        }
    }
}
