//! Graphs, grids, points and curves as SVG.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use crate::generate::Picture;
use crate::jobs::slowest::growth::Growth;
use crate::text::visible;

const SIDE: f64 = 320.0;
const MARGIN: f64 = 18.0;
const VERTEX_RADIUS: f64 = 10.0;
/// The room between the middles of two edges that join the same vertices.
const EDGE_GAP: f64 = 22.0;
const SHADES: [&str; 6] = ["#8881", "#555c", "#4a86d888", "#d98a0088", "#2e8b5788", "#d1403a88"];

/// From 0..1 to the picture.
fn placed(share: f64) -> f64 {
    (MARGIN + share * (SIDE - 2.0 * MARGIN)).round()
}

fn frame(width: f64, height: f64, inside: Markup) -> Markup {
    html! { svg width=(width) height=(height) viewBox=(format!("0 0 {width} {height}")) role="img" { (inside) } }
}

pub(super) fn draw(picture: &Picture) -> Markup {
    match picture {
        Picture::Graph { edges, may_be_directed } => graph(edges, *may_be_directed),
        Picture::Grid(rows) => grid(rows),
        Picture::Points(points) => scatter(points),
    }
}

/// A forest in levels from its least vertices, and any other graph round a circle.
fn layout(edges: &[([i64; 2], Option<i64>)]) -> BTreeMap<i64, [f64; 2]> {
    let vertices: BTreeSet<i64> = edges.iter().flat_map(|(ends, _)| *ends).collect();
    let (mut levels, mut seen, mut trees) = (Vec::<Vec<i64>>::new(), BTreeSet::new(), 0);
    for &root in &vertices {
        trees += usize::from(!seen.contains(&root));
        let mut pending = vec![(root, 0)];
        while let Some((vertex, depth)) = pending.pop().filter(|&(vertex, _)| seen.insert(vertex)) {
            levels.resize(levels.len().max(depth + 1), Vec::new());
            levels[depth].push(vertex);
            let neighbours = edges
                .iter()
                .filter(|(ends, _)| ends.contains(&vertex))
                .map(|(ends, _)| ends[usize::from(ends[0] == vertex)]);
            pending.extend(
                neighbours.filter(|other| !seen.contains(other)).map(|other| (other, depth + 1)),
            );
        }
    }
    if edges.len() + trees == vertices.len() && levels.len() <= 12 {
        let level = |(depth, level): (usize, &Vec<i64>)| {
            let y = placed(depth as f64 / (levels.len() - 1).max(1) as f64);
            Vec::from_iter(level.iter().zip(0..).map(|(&vertex, at)| {
                (vertex, [placed((f64::from(at) + 0.5) / level.len() as f64), y])
            }))
        };
        return levels.iter().enumerate().flat_map(level).collect();
    }
    let turn = std::f64::consts::TAU / vertices.len() as f64;
    let on_circle = |(&vertex, at): (&i64, u32)| {
        let (sine, cosine) = (turn * f64::from(at)).sin_cos();
        (vertex, [placed((1.0 + sine) / 2.0), placed((1.0 - cosine) / 2.0)])
    };
    vertices.iter().zip(0..).map(on_circle).collect()
}

/// The point that is so far from one point towards another, and so far to the right of that way.
fn towards([x, y]: [f64; 2], to: [f64; 2], ahead: f64, right: f64) -> [f64; 2] {
    let (sine, cosine) = (to[1] - y).atan2(to[0] - x).sin_cos();
    let point = [x + ahead * cosine - right * sine, y + ahead * sine + right * cosine];
    point.map(|it| (it * 10.0).round() / 10.0)
}

/// An edge whose middle is `bend` to the right of the straight way, and the place of that middle.
fn edge(from: [f64; 2], to: [f64; 2], bend: f64, has_arrow: bool) -> (Markup, [f64; 2]) {
    let ([x1, y1], [x2, y2]) = (from, to);
    let half = (x2 - x1).hypot(y2 - y1) / 2.0;
    // A quadratic curve gets half way to its control point.
    let control @ [x, y] = towards(from, to, half, 2.0 * bend);
    let head = [(0.0, 0.0), (9.0, 3.5), (9.0, -3.5)]
        .map(|(back, aside)| towards(to, control, VERTEX_RADIUS + back, aside));
    let markup = html! {
        @if bend == 0.0 { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) stroke="#888" {} }
        @else { path d=(format!("M{x1},{y1} Q{x},{y} {x2},{y2}")) fill="none" stroke="#888" {} }
        @if has_arrow { polygon points=(points(&head)) fill="#888" {} }
    };
    (markup, towards(from, to, half, bend))
}

/// The loop of this rank at a vertex, which lies on its side towards the picture's middle.
fn self_loop(vertex: [f64; 2], rank: f64) -> (Markup, [f64; 2]) {
    let (middle, radius) = ([SIDE / 2.0; 2], 10.0 + 6.0 * rank);
    let [x, y] = towards(vertex, middle, radius + 4.0, 0.0);
    let markup = html! { circle cx=(x) cy=(y) r=(radius) fill="none" stroke="#888" {} };
    (markup, towards(vertex, middle, 2.0 * radius + 4.0, 0.0))
}

fn points(places: &[[f64; 2]]) -> String {
    places.iter().map(|[x, y]| format!("{x},{y} ")).collect()
}

fn graph(edges: &[([i64; 2], Option<i64>)], has_arrows: bool) -> Markup {
    let places = layout(edges);
    let drawn = edges.iter().enumerate().map(|(at, &([from, to], _))| {
        let count_alike = |edges: &[([i64; 2], _)]| {
            edges.iter().filter(|(ends, _)| [[from, to], [to, from]].contains(ends)).count() as f64
        };
        let (rank, count) = (count_alike(&edges[..at]), count_alike(edges));
        if from == to {
            return self_loop(places[&from], rank);
        }
        // Edges between the same vertices fan out, whichever way each one points.
        let bend = (rank - (count - 1.0) / 2.0) * EDGE_GAP.min(5.0 * EDGE_GAP / count);
        edge(places[&from], places[&to], if from < to { bend } else { -bend }, has_arrows)
    });
    let (lines, middles): (Vec<Markup>, Vec<[f64; 2]>) = drawn.unzip();
    frame(
        SIDE,
        SIDE,
        html! {
            @for line in lines { (line) }
            @for ((_, weight), [x, y]) in edges.iter().zip(middles) {
                @if let Some(weight) = weight.filter(|_| edges.len() <= 15) {
                    text x=(x) y=(y) stroke="Canvas" stroke-width="4" paint-order="stroke" { (weight) }
                }
            }
            @for (vertex, [x, y]) in &places {
                circle cx=(x) cy=(y) r=(VERTEX_RADIUS) fill="Canvas" stroke="#4a86d8" {}
                text x=(x) y=(y) { (vertex) }
            }
        },
    )
}

fn grid(rows: &[Vec<char>]) -> Markup {
    let width = rows.iter().map(Vec::len).max().unwrap_or(1);
    let cell = (SIDE / width.max(rows.len()) as f64).clamp(5.0, 20.0).floor();
    let others: BTreeSet<char> =
        rows.iter().flatten().copied().filter(|c| !".0#1".contains(*c)).collect();
    let shade = |c: char| {
        others
            .iter()
            .position(|&other| other == c)
            .map_or(SHADES[usize::from("#1".contains(c))], |at| SHADES[2 + at % 4])
    };
    frame(
        cell * width as f64,
        cell * rows.len() as f64,
        html! {
            @for (row, y) in rows.iter().zip(0..) {
                // One shape for each run of like cells keeps a page of many grids small.
                @let runs = row.chunk_by(|a, b| a == b).scan(0, |x, run| Some((std::mem::replace(x, *x + run.len()), run)));
                @for (x, run) in runs {
                    rect x=(cell * x as f64) y=(cell * f64::from(y)) width=(cell * run.len() as f64) height=(cell) fill=(shade(run[0])) {}
                    @for at in (x..x + run.len()).filter(|_| cell >= 14.0) {
                        text x=(cell * (at as f64 + 0.5)) y=(cell * (f64::from(y) + 0.5)) { (visible(run[0].to_string())) }
                    }
                }
            }
        },
    )
}

fn scatter(points: &[[i64; 2]]) -> Markup {
    let along = |axis: usize| points.iter().map(move |point| point[axis] as f64);
    let lows = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
    let span =
        (0..2).map(|axis| along(axis).fold(f64::MIN, f64::max) - lows[axis]).fold(1.0, f64::max);
    frame(
        SIDE,
        SIDE,
        html! {
            rect width=(SIDE) height=(SIDE) fill="#8881" {}
            @for [x, y] in points {
                circle cx=(placed((*x as f64 - lows[0]) / span)) cy=(placed(1.0 - (*y as f64 - lows[1]) / span)) r="3" fill="#4a86d8" { title { (x) ", " (y) } }
            }
        },
    )
}

/// Time against size, with the time limit as a line.
pub(super) fn curve(growth: &Growth, limit: std::time::Duration) -> Markup {
    let most = growth.points.iter().map(|point| point.cpu).fold(limit, Ord::max);
    let largest = growth.points.last().map_or(1, |point| point.size) as f64;
    let height = |time: std::time::Duration| placed(1.0 - time.div_duration_f64(most));
    let places: Vec<[f64; 2]> = growth
        .points
        .iter()
        .map(|point| [placed(point.size as f64 / largest) * 1.5, height(point.cpu)])
        .collect();
    frame(
        1.6 * SIDE,
        SIDE + MARGIN,
        html! {
            line x1=(MARGIN) x2=(1.5 * SIDE) y1=(height(limit)) y2=(height(limit)) stroke="#d1403a" stroke-dasharray="4" {}
            text x=(4.0 * MARGIN) y=(height(limit) - 8.0) { "time limit, " (limit.as_millis()) " ms" }
            line x1=(MARGIN) x2=(1.5 * SIDE) y1=(placed(1.0)) y2=(placed(1.0)) stroke="#888" {}
            polyline points=(points(&places)) fill="none" stroke="#4a86d8" {}
            @for ([x, y], point) in places.iter().zip(&growth.points) {
                circle cx=(x) cy=(y) r="3" fill="#4a86d8" {}
                @if point.size as f64 > largest / 10.0 { text x=(x) y=(SIDE) { (visible(&growth.name)) " = " (point.size) } }
            }
        },
    )
}
