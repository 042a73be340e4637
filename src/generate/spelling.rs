//! Makes text of a wanted length for a class or a pattern.

use regex_syntax::hir::{Hir, HirKind};

use super::recipe::Letters;
use crate::format::{Alphabet, Kind, Pattern, Var};
use crate::random::Random;

/// Stands for the last letter of whatever class it is used on.
const LAST: u32 = u32::MAX;

/// A pattern in the form that is handy for generating.
pub(super) struct Speller {
    part: Part,
    fewest: usize,
    most: usize,
}

enum Part {
    Literal(Vec<char>),
    Letter(Vec<char>),
    Repeat { body: Box<Speller>, fewest: usize, most: usize },
    Sequence(Vec<Speller>),
    Choice(Vec<Speller>),
}

impl Speller {
    pub fn new(var: &Var) -> Option<Self> {
        match &var.kind {
            Kind::Class(alphabet) => {
                let letter = Self {
                    part: Part::Letter(alphabet.letters(var.holds_spaces()).to_vec()),
                    fewest: 1,
                    most: 1,
                };
                Some(Self {
                    part: Part::Repeat { body: Box::new(letter), fewest: 0, most: usize::MAX },
                    fewest: 0,
                    most: usize::MAX,
                })
            }
            Kind::Pattern(pattern) => Some(Self::of(&pattern.hir, var.holds_spaces())),
            _ => None,
        }
    }

    fn of(hir: &Hir, spaces: bool) -> Self {
        let all = |parts: &[Hir]| parts.iter().map(|part| Self::of(part, spaces)).collect();
        let part = match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => Part::Literal(Vec::new()),
            HirKind::Literal(literal) => {
                Part::Literal(String::from_utf8_lossy(&literal.0).chars().collect())
            }
            HirKind::Class(class) => {
                Part::Letter(Alphabet::of_class(class).letters(spaces).to_vec())
            }
            HirKind::Capture(group) => return Self::of(&group.sub, spaces),
            HirKind::Repetition(repeat) => Part::Repeat {
                body: Box::new(Self::of(&repeat.sub, spaces)),
                fewest: repeat.min as usize,
                most: repeat.max.map_or(usize::MAX, |most| most as usize),
            },
            HirKind::Concat(parts) => Part::Sequence(all(parts)),
            HirKind::Alternation(choices) => Part::Choice(all(choices)),
        };
        let (fewest, most) = Pattern::lengths(hir);
        Self { part, fewest, most: most.unwrap_or(usize::MAX) }
    }

    /// A match of `length` characters, or of a length near it where the pattern skips that one.
    pub fn spell(&self, length: usize, letters: Letters, random: &mut Random) -> Vec<char> {
        let picks = picks(length.max(1), letters, random);
        let mut text = Vec::with_capacity(length);
        self.emit(length, &picks, &mut text, random);
        text
    }

    fn emit(&self, length: usize, picks: &[u32], text: &mut Vec<char>, random: &mut Random) {
        let length = length.max(self.fewest).min(self.most);
        let end = text.len().saturating_add(length);
        match &self.part {
            Part::Literal(literal) => text.extend(literal),
            Part::Letter(letters) => text.extend(match picks[text.len() % picks.len()] {
                LAST => letters.iter().rfind(|&&letter| letter != ' ').or(letters.last()),
                pick => letters.get(pick as usize % letters.len().max(1)),
            }),
            Part::Choice(choices) => {
                let distance = |choice: &Self| {
                    choice.fewest.saturating_sub(length).max(length.saturating_sub(choice.most))
                };
                let nearest = choices.iter().map(distance).min();
                let fitting: Vec<&Self> =
                    choices.iter().filter(|choice| Some(distance(choice)) == nearest).collect();
                random.pick(&fitting).emit(length, picks, text, random);
            }
            Part::Sequence(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    let rest = parts[at + 1..].iter().fold(
                        (0, 0),
                        |(fewest, most): (usize, usize), part| {
                            (fewest.saturating_add(part.fewest), most.saturating_add(part.most))
                        },
                    );
                    let own = part.share(end.saturating_sub(text.len()), rest, 2, random);
                    part.emit(own, picks, text, random);
                }
            }
            Part::Repeat { body, fewest, most } => {
                let least_times = length.div_ceil(body.most.max(1)).max(*fewest).min(*most);
                let most_times = (length / body.fewest.max(1)).min(*most).max(least_times);
                let times = random.between(least_times as i128, most_times as i128) as usize;
                for after in (0..times).rev() {
                    let rest = (body.fewest.saturating_mul(after), body.most.saturating_mul(after));
                    let own = body.share(end.saturating_sub(text.len()), rest, after + 1, random);
                    body.emit(own, picks, text, random);
                }
            }
        }
    }

    /// This part's length, out of `left` that `among` parts share, so that the rest stays possible.
    fn share(&self, left: usize, rest: (usize, usize), among: usize, random: &mut Random) -> usize {
        let least = left.saturating_sub(rest.1).max(self.fewest).min(self.most);
        let most = left.saturating_sub(rest.0).min(2 * left / among + 1).min(self.most).max(least);
        if least == most { least } else { random.between(least as i128, most as i128) as usize }
    }
}

/// For each position, which letter of its class to take.
fn picks(length: usize, letters: Letters, random: &mut Random) -> Vec<u32> {
    let mut any = |count: usize| random.below(count) as u32;
    let all = LAST as usize;
    match letters {
        Letters::Any => (0..length).map(|_| any(all)).collect(),
        Letters::One(side) => vec![side.of(0, LAST)],
        Letters::Few(count) => (0..length).map(|_| any(count)).collect(),
        Letters::Mostly => (0..length).map(|_| if any(4) == 0 { any(all) } else { 0 }).collect(),
        Letters::Periodic => [0, 1].into_iter().chain((0..any(3)).map(|_| any(3))).collect(),
        Letters::Palindrome => {
            let count = if any(2) == 0 { 2 } else { all };
            let half: Vec<u32> = (0..length.div_ceil(2)).map(|_| any(count)).collect();
            half.iter().chain(half.iter().rev().skip(length % 2)).copied().collect()
        }
        Letters::Runs => {
            let mut letter = 0;
            let next = |_| {
                letter = if any(length.isqrt() + 1) == 0 { any(4) } else { letter };
                letter
            };
            (0..length).map(next).collect()
        }
    }
}
