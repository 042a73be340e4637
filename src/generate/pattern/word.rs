//! Patterns for text. A letter is given by its place in the alphabet, so 0 is usually `a`.

use crate::random::Random;

/// From this length on, the Thue–Morse word and its complement collide modulo 2^64 for any base.
const THUE_MORSE_LENGTH: usize = 2048;

#[derive(Debug, Clone, PartialEq)]
pub enum Word {
    /// These letters, over and over.
    Cycle(Vec<usize>),
    /// Each of these letters for an equal stretch.
    Stretches(Vec<usize>),
    /// One letter throughout, but for another this many halves of the way along.
    Blemished {
        most: usize,
        other: usize,
        halves: usize,
    },
    Fibonacci,
    /// `abacaba`.
    Ruler,
    /// `abaabaaab`.
    GrowingRuns,
    /// A long common start, and an end that differs from row to row.
    Numbered,
    /// Two blocks that hash alike, in the Thue–Morse order. The next row, or the `other` of two
    /// texts, has each block in the place of its twin.
    Twins {
        blocks: [Vec<usize>; 2],
        other: bool,
    },
}

fn thue_morse(at: usize) -> usize {
    at.count_ones() as usize % 2
}

impl Word {
    pub fn thue_morse(longest: usize, other: bool) -> Self {
        // Half the length is enough where the base is odd, as it nearly always is.
        let length = THUE_MORSE_LENGTH / if longest < 2 * THUE_MORSE_LENGTH { 2 } else { 1 };
        let block = |flip: usize| (0..length).map(|at| thue_morse(at) ^ flip).collect();
        Self::Twins { blocks: [block(0), block(1)], other }
    }

    /// A random one of the patterns that take no more than a few letters to state.
    pub fn any(letters: usize, random: &mut Random) -> Self {
        let few = if random.one_in(4) { letters } else { letters.min(3) };
        let count = 1 + random.below(4);
        let some: Vec<usize> = (0..count).map(|_| random.below(few)).collect();
        match random.below(12) {
            0..3 => Self::Cycle(some),
            3 => Self::Cycle((0..letters).collect()),
            4 | 5 => Self::Stretches(some),
            6..9 => {
                Self::Blemished { most: some[0], other: random.below(few), halves: random.below(3) }
            }
            _ => random
                .pick(&[Self::Fibonacci, Self::Ruler, Self::GrowingRuns, Self::Numbered])
                .clone(),
        }
    }

    pub fn spell(&self, length: usize, row: usize, alphabet: &[char]) -> String {
        let each = |letter: &dyn Fn(usize) -> usize| {
            (0..length).map(|at| alphabet[letter(at) % alphabet.len()]).collect()
        };
        match self {
            Self::Cycle(letters) => each(&|at| letters[at % letters.len()]),
            Self::Stretches(letters) => each(&|at| letters[at * letters.len() / length]),
            &Self::Blemished { most, other, halves } => {
                each(&|at| if at == (length - 1) * halves / 2 { other } else { most })
            }
            Self::Fibonacci => {
                let (mut word, mut before) = (vec![0, 1], 1);
                while word.len() < length {
                    let now = word.len();
                    word.extend_from_within(..before);
                    before = now;
                }
                each(&|at| word[at])
            }
            Self::Ruler => each(&|at| ((at + 1).trailing_zeros() as usize).min(alphabet.len() - 1)),
            Self::GrowingRuns => {
                each(&|at| usize::from((8 * at + 17).isqrt().pow(2) == 8 * at + 17))
            }
            Self::Numbered => each(&|at| {
                let place = u32::try_from(length - 1 - at).ok();
                place
                    .and_then(|place| alphabet.len().checked_pow(place))
                    .map_or(0, |unit| row / unit)
            }),
            Self::Twins { blocks, other } => {
                let (size, flip) = (blocks[0].len(), (row + usize::from(*other)) % 2);
                // What is left after the last whole block must be the same in both.
                each(&|at| match at < length / size * size {
                    true => blocks[thue_morse(at / size) ^ flip][at % size],
                    false => 0,
                })
            }
        }
    }

    /// What follows a name in a description.
    pub fn description(&self, alphabet: &[char]) -> String {
        match self {
            Self::Fibonacci => "is the Fibonacci word".to_owned(),
            Self::Numbered => "has a long common start".to_owned(),
            Self::Twins { .. } => "is made of blocks that hash alike".to_owned(),
            _ => format!("is like \"{}\"", self.spell(12, 0, alphabet)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_spelled_as_they_are_called() {
        let spell = |word: Word, length| word.spell(length, 5, &['a', 'b', 'c']);
        assert_eq!(spell(Word::Fibonacci, 8), "abaababa");
        assert_eq!(spell(Word::Ruler, 7), "abacaba");
        assert_eq!(spell(Word::GrowingRuns, 9), "abaabaaab");
        assert_eq!(spell(Word::Numbered, 4), "aabc");
        assert_eq!(spell(Word::Blemished { most: 0, other: 1, halves: 2 }, 4), "aaab");
    }

    #[test]
    fn thue_morse_twins_collide_modulo_two_to_the_64() {
        let [first, second] =
            [false, true].map(|other| Word::thue_morse(3000, other).spell(3000, 0, &['a', 'b']));
        let hash = |text: &str| {
            text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()))
        };
        assert!(first != second && hash(&first) == hash(&second));
    }
}
