//! What there is to draw in a small input: its graph, its grid or its points.

use super::analysis::Links;
use super::generator::Generator;
use crate::format::{Rows, VarId};
use crate::input::{self, Input};
use crate::property::{Demands, Route};

const LARGEST_BYTES: usize = 6000;
const MOST_EDGES: usize = 60;
const LONGEST_SIDE: usize = 60;

pub enum Picture {
    Graph {
        /// Each edge's ends, and its weight if it has one.
        edges: Vec<([i64; 2], Option<i64>)>,
        /// False if the format speaks of the edges only as going either way.
        may_be_directed: bool,
    },
    Grid(Vec<Vec<char>>),
    Points(Vec<[i64; 2]>),
}

impl Generator<'_> {
    /// Of the input's first test case.
    pub fn picture(&self, input: &[u8]) -> Option<Picture> {
        let input =
            input::read_valid(self.format, Some(input).filter(|it| it.len() <= LARGEST_BYTES)?)?;
        (input.row_count(self.features.home) > 0).then_some(())?;
        self.graph_picture(&input).or_else(|| self.grid_picture(&input)).or_else(|| {
            let is_in_rows =
                |pair: &&[VarId; 2]| self.format.vars[pair[0]].table != self.features.home;
            let [x, y] = self
                .features
                .pairs
                .iter()
                .find(is_in_rows)?
                .map(|var| self.first_case(&input, var));
            (x.len() > 1).then(|| Picture::Points(x.iter().zip(y).map(|(&x, &y)| [x, y]).collect()))
        })
    }

    fn rows(&self, input: &Input, var: VarId) -> std::ops::Range<usize> {
        input.rows_within(self.format, self.format.vars[var].table, self.features.home, 0)
    }

    fn first_case<'i>(&self, input: &'i Input, var: VarId) -> &'i [i64] {
        input.columns[var].integers().get(self.rows(input, var)).unwrap_or_default()
    }

    fn graph_picture(&self, input: &Input) -> Option<Picture> {
        let columns = self.features.graph.as_ref()?;
        let ends: Vec<[i64; 2]> = match columns.links {
            Links::Edges([u, v]) => self
                .first_case(input, u)
                .iter()
                .zip(self.first_case(input, v))
                .map(|(&u, &v)| [u, v])
                .collect(),
            Links::Parents(parent) => {
                let first = match &self.format.tables[self.format.vars[parent].table].rows {
                    Rows::Indices(_, indices) => indices.low.constant()?.floor() as i64,
                    _ => 1,
                };
                self.first_case(input, parent)
                    .iter()
                    .zip(first..)
                    .map(|(&parent, child)| [parent, child])
                    .collect()
            }
        };
        let weights = columns.weight.map_or(&[][..], |weight| self.first_case(input, weight));
        let edges = ends.iter().enumerate().map(|(at, &ends)| (ends, weights.get(at).copied()));
        let Demands { simple, connected, no_cycle, bipartite, no_directed_cycle, route, .. } =
            columns.demands;
        let may_be_directed = no_directed_cycle
            || route == Some(Route::AlongEdges)
            || !(simple || connected || no_cycle || bipartite || route.is_some());
        (1..=MOST_EDGES)
            .contains(&ends.len())
            .then(|| Picture::Graph { edges: edges.collect(), may_be_directed })
    }

    fn grid_picture(&self, input: &Input) -> Option<Picture> {
        let var = *self.features.grids.first()?;
        let table = self.format.vars[var].table;
        let rows: Vec<Vec<char>> = match self.format.vars[var].is_free_text() {
            true => self
                .rows(input, var)
                .map(|row| String::from_utf8_lossy(input.columns[var].text(row)).chars().collect())
                .collect(),
            false => {
                let digit = |&cell: &i64| {
                    u32::try_from(cell)
                        .ok()
                        .and_then(|cell| char::from_digit(cell, 36))
                        .unwrap_or('-')
                };
                let lines = input.rows_within(
                    self.format,
                    self.format.tables[table].parent,
                    self.features.home,
                    0,
                );
                lines
                    .map(|line| {
                        input.columns[var].integers()[input.child_rows(table, line..line + 1)]
                            .iter()
                            .map(digit)
                            .collect()
                    })
                    .collect()
            }
        };
        let fits = |side: usize| (1..=LONGEST_SIDE).contains(&side);
        (fits(rows.len()) && rows.iter().all(|row| fits(row.len()))).then_some(Picture::Grid(rows))
    }
}
