//! The random tests of a suite. Each depends only on the seed and its number.

use anyhow::Result;

use crate::generate::{Recipe, Size};
use crate::random::Random;
use crate::session::Session;
use crate::session::supply::cases::Cases;

/// So many generators all get a turn even in a suite with few random tests.
const FEW_GENERATORS: usize = 10;
/// How often a random test is drawn again when the extra validator rejects it.
pub const REJECTED_TRIES: usize = 60;

pub struct RandomInput {
    pub bytes: Vec<u8>,
    /// The position of the problem's generator that printed it.
    pub generator: Option<usize>,
}

/// The problem's generators take turns at every third random test. If that would leave some
/// without a turn, or nothing else can make inputs, the first tests are theirs.
pub fn generator_turn(session: &Session, cases: &Cases, number: usize) -> Option<usize> {
    let count = session.generators.count();
    if cases.generator.is_none() || (count > FEW_GENERATORS && number < count) {
        Some(number)
    } else {
        (count > 0 && number % 3 == 1).then_some(number / 3)
    }
}

/// `None` if the extra validator rejects every try.
pub fn random_input(
    session: &Session,
    cases: &Cases,
    number: usize,
    attempt: usize,
) -> Result<Option<RandomInput>> {
    let mut random = cases.random(&format!("random-{number}/{attempt}"));
    let count = session.generators.count();
    for rejected in 0..REJECTED_TRIES {
        // A generator is often there because the format's own inputs get rejected.
        let turn = generator_turn(session, cases, number)
            .or((count > 0 && rejected % 4 == 3).then_some(number / 3))
            .filter(|_| attempt < 3 || cases.generator.is_none())
            .map(|turn| (turn + rejected / 4 + attempt / 3) % count);
        let external = turn.map(|turn| cases.external(turn, &mut random)).transpose()?.flatten();
        let made = match (external, &cases.generator) {
            (Some(bytes), _) => RandomInput { bytes, generator: turn },
            (None, Some(_)) => {
                let recipe = recipe(number, attempt + rejected / 4, &mut random);
                RandomInput { bytes: cases.fresh(&recipe, &mut random)?, generator: None }
            }
            (None, None) => continue,
        };
        if cases.passes(&made.bytes)? {
            return Ok(Some(made));
        }
    }
    Ok(None)
}

/// Most random tests are small, where bugs show and can be read; every size has its turn.
fn recipe(number: usize, attempt: usize, random: &mut Random) -> Recipe {
    let size = match number % 100 {
        _ if attempt > 0 => Size::up_to(random.magnitude(2, 8 + attempt as i128)),
        0 => Size::up_to(random.magnitude(4, 100)),
        19 => Size::LARGE,
        9 | 29 | 39 | 49 => Size::up_to(random.between(5_000, 50_000)),
        turn @ ..50 if turn % 5 == 3 => Size::up_to(random.between(100, 2000)),
        turn if turn % 5 == 2 => Size::up_to(random.between(10, 100)),
        50.. => Size::up_to(random.between(2, 6)),
        _ => Size::up_to(random.between(2, 10)),
    };
    match (number, attempt % 2) {
        (0, _) | (_, 1) => Recipe::uniform(size),
        // Among a few small values, every coincidence that a solution can mishandle is likely.
        _ if number % 100 >= 50 && number % 2 == 1 => {
            Recipe::uniform(size).within(random.between(2, 12))
        }
        _ if number % 8 == 6 => Recipe::varied(size, random).borrowing(),
        _ => Recipe::varied(size, random),
    }
}
