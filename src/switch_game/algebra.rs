//! Elimination over GF(5): the press counts solve one linear equation for each cube but the first.

use super::game::{DIGITS, Game, MOST};

/// A weight for each cube. The weights sum to 0, no press changes the weighted total of the
/// digits, and that total is not 0 at the start; equal cubes would make it 0.
pub(super) type Invariant = Vec<u8>;

const INVERSE: [u8; 5] = [0, 1, 3, 2, 4];

/// An equation's coefficients, its right-hand side, and which sum of the cubes it is about.
type Row = [u8; 2 * MOST + 1];
const WANTED: usize = MOST;
const WEIGHTS: usize = MOST + 1;

fn minus(first: u8, second: u8) -> u8 {
    (first + DIGITS - second % DIGITS) % DIGITS
}

/// The equations in reduced form, and the switch that leads each of the first rows.
fn eliminate(game: &Game) -> (Vec<Row>, Vec<usize>) {
    let equation = |cube: usize| {
        let mut row: Row = [0; _];
        for (switch, coefficient) in row.iter_mut().enumerate().take(game.links.len()) {
            *coefficient = minus(game.effect(switch, cube), game.effect(switch, 0));
        }
        row[WANTED] = minus(game.digits[0], game.digits[cube]);
        (row[WEIGHTS + cube], row[WEIGHTS]) = (1, DIGITS - 1);
        row
    };
    let mut rows: Vec<Row> = (1..game.digits.len()).map(equation).collect();
    let mut pivots = Vec::new();
    for switch in 0..game.links.len() {
        let done = pivots.len();
        let Some(found) = (done..rows.len()).find(|&at| rows[at][switch] != 0) else { continue };
        rows.swap(done, found);
        let pivot =
            rows[done].map(|entry| entry * INVERSE[usize::from(rows[done][switch])] % DIGITS);
        for row in &mut rows {
            let factor = row[switch];
            row.iter_mut()
                .zip(pivot)
                .for_each(|(entry, above)| *entry = minus(*entry, factor * above));
        }
        rows[done] = pivot;
        pivots.push(switch);
    }
    (rows, pivots)
}

/// The most switches of which none can stand in for the others.
pub(super) fn rank(game: &Game) -> usize {
    eliminate(game).1.len()
}

pub(super) fn solve(game: &Game) -> Result<u32, Invariant> {
    let (rows, pivots) = eliminate(game);
    let (solved, rest) = rows.split_at(pivots.len());
    let contradictions = rest
        .iter()
        .filter(|row| row[WANTED] != 0)
        .map(|row| row[WEIGHTS..][..game.digits.len()].to_vec());
    if let Some(invariant) =
        contradictions.min_by_key(|weights| weights.iter().filter(|&&weight| weight != 0).count())
    {
        return Err(invariant);
    }
    let is_free =
        |switch: &usize| !pivots.contains(switch) && solved.iter().any(|row| row[*switch] != 0);
    let free: Vec<usize> = (0..game.links.len()).filter(is_free).collect();
    let cost = |code: u32| {
        let counts = || {
            free.iter()
                .zip(0..)
                .map(move |(&switch, place)| (switch, (code / 5u32.pow(place) % 5) as u8))
        };
        let forced = solved.iter().map(|row| {
            counts().fold(row[WANTED], |left, (switch, times)| minus(left, row[switch] * times))
        });
        counts().map(|(_, times)| times).chain(forced).map(u32::from).sum()
    };
    Ok((0..5u32.pow(free.len() as u32)).map(cost).min().unwrap_or(0))
}
