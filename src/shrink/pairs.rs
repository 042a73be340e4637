//! Moves numbers that a failure ties to each other, which cannot be lowered one at a time.

use super::numbers::{Place, lower, scale, value_vars};
use super::shrinker::{Changed, Shrinker};

/// Every pair of values is tried only when there are this few, and every triple at half as many.
const FEW: usize = 12;

pub(super) fn sort(shrinker: &mut Shrinker) -> Changed {
    for var in value_vars(shrinker.format) {
        let places = shrinker.places(&[var]);
        let mut sorted: Vec<i128> =
            shrinker.values(&places).into_iter().map(|(_, value)| value).collect();
        sorted.sort_unstable();
        if shrinker.assign(places.into_iter().zip(sorted))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Keeps a sum, a difference, a ratio or a product of two values, or a proportion among three.
pub(super) fn move_together(shrinker: &mut Shrinker) -> Changed {
    let mut values = shrinker.values(&shrinker.places(&value_vars(shrinker.format)));
    values.retain(|&(place, value)| value != shrinker.simplest(place.0));
    if values.len() > FEW || !shrinker.is_thorough() {
        return Ok(false);
    }
    for (at, &first) in values.iter().enumerate() {
        for (next, &second) in values.iter().enumerate().skip(at + 1) {
            let pair = [first.0, second.0];
            if trade(shrinker, first, second)? || lower(shrinker, &pair)? || scale(shrinker, &pair)?
            {
                return Ok(true);
            }
            for &(third, _) in values[next + 1..].iter().filter(|_| values.len() <= FEW / 2) {
                if lower(shrinker, &[first.0, second.0, third])? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// Lowers the first value at the cost of the second, or both in their ratio.
fn trade(
    shrinker: &mut Shrinker,
    (first, a): (Place, i128),
    (second, b): (Place, i128),
) -> Changed {
    let (least, other_least) = (shrinker.simplest(first.0), shrinker.simplest(second.0));
    let most = shrinker.format.system.hull(second.0.slot());
    let moved = most.nearest(b + a - least) - b;
    let mut trades = vec![(a - moved, b + moved), (b, a)];
    // If one is a multiple of the other plus a remainder, keep that so at a smaller size.
    for (small, large, is_first) in [(a, b, true), (b, a, false)] {
        let floor = if is_first { least } else { other_least };
        for smaller in [floor.max(1), floor.max(1) + 1, small / 2, small - small.signum()]
            .into_iter()
            .filter(|_| small != 0 && large.abs() > small.abs())
        {
            let larger = (large / small).saturating_mul(smaller).saturating_add(large % small);
            trades.push(if is_first { (smaller, larger) } else { (larger, smaller) });
        }
    }
    for (a, b) in trades {
        if shrinker.assign([(first, a), (second, b)])? {
            return Ok(true);
        }
    }
    Ok(false)
}
