//! Patterns in two dimensions: points, and grids with walls.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Figure {
    /// As many points on their hull as the range has room for.
    Hull,
    Diagonal,
    Upright,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Maze {
    /// One corridor, along the rows.
    Snake,
    /// The same down the columns, against which a sweep by rows makes no headway.
    UprightSnake,
    Spiral,
    Open,
    Checkered,
}

impl Figure {
    /// Up to `count` different points with both coordinates in `0..side`.
    pub fn points(self, count: usize, side: i128) -> Vec<[i128; 2]> {
        let step = (side / count.max(1) as i128).max(1);
        let along = (0..side.min(count as i128)).map(|at| at * step);
        match self {
            Self::Hull => convex_polygon(count, side),
            Self::Diagonal => along.map(|at| [at, at]).collect(),
            Self::Upright => along.map(|at| [side / 2, at]).collect(),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Hull => "all on their hull",
            Self::Diagonal => "all on a line",
            Self::Upright => "all on an upright line",
        }
    }
}

/// A strictly convex polygon, counter-clockwise, whose sides are the shortest vectors there are.
fn convex_polygon(count: usize, side: i128) -> Vec<[i128; 2]> {
    let by_length = (1..).flat_map(|length| (0..length).map(move |up| [length - up, up]));
    let mut width = 0;
    let fitting = by_length.filter(|&[x, y]| num_integer::gcd(x, y) == 1).take_while(|[x, y]| {
        width += x + y;
        width < side
    });
    let mut quarter: Vec<[i128; 2]> = fitting.take(count.div_ceil(4)).collect();
    quarter.sort_by(|a, b| (a[1] * b[0]).cmp(&(a[0] * b[1])));
    let stretch = (side - 1) / quarter.iter().flatten().sum::<i128>().max(1);
    let mut at = [quarter.iter().map(|[_, y]| y * stretch).sum(), 0];
    let mut points = Vec::new();
    for _ in 0..4 {
        for vector in &mut quarter {
            points.push(at);
            at = [at[0] + vector[0] * stretch, at[1] + vector[1] * stretch];
            *vector = [-vector[1], vector[0]];
        }
    }
    points.truncate(count);
    points
}

impl Maze {
    /// The top left cell is always open, and so is the bottom right one but in a checkered grid.
    pub fn is_wall(self, [row, column]: [usize; 2], [height, width]: [usize; 2]) -> bool {
        match self {
            Self::Snake => {
                let gap = if row % 4 == 1 { width - 1 } else { 0 };
                row % 2 == 1 && column != gap && row + 1 < height
            }
            Self::UprightSnake => Self::Snake.is_wall([column, row], [width, height]),
            // Rings, each cut below its top left corner so that it leads into the next.
            Self::Spiral => {
                let ring = row.min(column).min(height - 1 - row).min(width - 1 - column);
                (ring % 2 == 1) != (row == ring + 1 && column == ring && row + 1 < height - ring)
            }
            Self::Open => false,
            Self::Checkered => (row + column) % 2 == 1,
        }
    }

    /// The open cell that is farthest from the top left one, or near it.
    pub fn far_cell(self, [height, width]: [usize; 2]) -> [usize; 2] {
        match self {
            Self::Spiral => [(height.min(width) - 1) / 4 * 2; 2],
            _ => [height - 1, width - 1],
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Snake | Self::UprightSnake => "is one winding corridor",
            Self::Spiral => "is a spiral",
            Self::Open => "is all one letter",
            Self::Checkered => "is checkered",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_turns_left_at_every_point_and_stays_in_its_square() {
        for (count, side) in [(8, 4), (1000, 1_000_000_000), (1000, 500)] {
            let points = Figure::Hull.points(count, side);
            assert!(points.len() >= 8 && points.iter().flatten().all(|at| (0..side).contains(at)));
            for at in 0..points.len() {
                let [a, b, c] = [0, 1, 2].map(|ahead| points[(at + ahead) % points.len()]);
                assert!((b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0]));
            }
        }
    }

    #[test]
    fn a_spiral_is_one_corridor() {
        let cell =
            |row, column| if Maze::Spiral.is_wall([row, column], [5, 7]) { '#' } else { '.' };
        let rows = (0..5).map(|row| String::from_iter((0..7).map(|column| cell(row, column))));
        assert_eq!(Vec::from_iter(rows), [".......", "######.", ".....#.", ".#####.", "......."]);
    }
}
