//! Makes text of a wanted length for a class or a pattern.

use regex_syntax::hir::{Hir, HirKind};

use crate::format::{Alphabet, Kind, Pattern, Var};
use crate::random::Random;
use crate::value::Side;

/// Stands for the last letter of whatever class it is used on.
const LAST: u32 = u32::MAX;
/// Stands for the space, in a class that has it.
const SPACE: u32 = LAST - 1;

/// A pattern has at most this many examples.
const MOST_EXAMPLES: usize = 24;

/// Which letters a text is made of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Letters {
    Any,
    One(Side),
    Few(usize),
    /// The first letter, with a sprinkling of others: an open maze, say.
    Mostly,
    Periodic,
    Palindrome,
    Runs,
}

pub struct Speller {
    whole: Piece,
    /// Short matches that together take every way through the pattern.
    examples: Vec<String>,
}

/// A part of a pattern in the form that is handy for generating, with its fewest and most characters.
struct Piece {
    part: Part,
    fewest: usize,
    most: usize,
}

enum Part {
    Literal(Vec<char>),
    Letter(Vec<char>),
    Repeat { body: Box<Piece>, fewest: usize, most: usize },
    Sequence(Vec<Piece>),
    Choice(Vec<Piece>),
}

impl Speller {
    pub fn new(var: &Var) -> Option<Self> {
        let (whole, mut examples) = match &var.kind {
            Kind::Class(_) => {
                let letter =
                    Piece { part: Part::Letter(var.letters().to_vec()), fewest: 1, most: 1 };
                let part = Part::Repeat { body: Box::new(letter), fewest: 0, most: usize::MAX };
                let spaced = [" x", "x ", "x x", "x  x", " "]
                    .map(|text| text.replace('x', &var.letters()[0].to_string()));
                (
                    Piece { part, fewest: 0, most: usize::MAX },
                    spaced.into_iter().filter(|_| var.holds_spaces()).collect(),
                )
            }
            Kind::Pattern(pattern) => {
                let whole = Piece::of(&pattern.hir, var.holds_spaces());
                let examples = if whole.fewest <= 1000 { whole.ways() } else { Vec::new() };
                (whole, examples)
            }
            _ => return None,
        };
        // A pattern with one way through it has nothing that a random match would miss.
        examples.truncate(if examples.len() > 1 { MOST_EXAMPLES } else { 0 });
        Some(Self { whole, examples })
    }

    pub fn example_count(&self) -> usize {
        self.examples.len()
    }

    /// One of the examples, modulo their number.
    pub fn example(&self, number: usize) -> Option<&String> {
        self.examples.get(number % self.examples.len().max(1))
    }

    /// A match of `length` characters, or of a length near it where the pattern skips that one.
    /// With `is_spaced`, a class that holds the space gives it often.
    pub fn spell(
        &self,
        length: usize,
        letters: Letters,
        is_spaced: bool,
        random: &mut Random,
    ) -> String {
        let mut picks = picks(length.max(1), letters, random);
        if is_spaced
            && matches!(letters, Letters::Any | Letters::Few(_) | Letters::Mostly)
            && self.whole.has_space()
        {
            picks.iter_mut().filter(|_| random.one_in(5)).for_each(|pick| *pick = SPACE);
        }
        let mut spelt = Spelt { text: String::with_capacity(length), length: 0, picks };
        self.whole.emit(length, &mut spelt, random);
        spelt.text
    }
}

/// Text under way.
struct Spelt {
    text: String,
    /// In characters.
    length: usize,
    picks: Vec<u32>,
}

impl Spelt {
    /// Adds so many letters of a class, each as its position's pick says.
    fn add(&mut self, letters: &[char], count: usize) {
        let Some(&last) = letters.last() else { return };
        let mut at = self.length % self.picks.len();
        for _ in 0..count {
            self.text.push(match self.picks[at] {
                LAST => letters.iter().copied().rfind(|&letter| letter != ' ').unwrap_or(last),
                SPACE => last,
                pick => letters[(pick % letters.len() as u32) as usize],
            });
            at = if at + 1 == self.picks.len() { 0 } else { at + 1 };
        }
        self.length += count;
    }
}

impl Piece {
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

    fn has_space(&self) -> bool {
        match &self.part {
            Part::Literal(_) => false,
            Part::Letter(letters) => letters.last() == Some(&' '),
            Part::Repeat { body, .. } => body.has_space(),
            Part::Sequence(parts) | Part::Choice(parts) => parts.iter().any(Self::has_space),
        }
    }

    /// The shortest match first, and then one for each optional part and each alternative.
    fn ways(&self) -> Vec<String> {
        let mut ways: Vec<String> = match &self.part {
            Part::Literal(literal) => vec![literal.iter().collect()],
            Part::Letter(letters) => {
                let space = letters.last().filter(|&&last| last == ' ' && letters.len() > 1);
                letters.first().into_iter().chain(space).map(char::to_string).collect()
            }
            Part::Choice(choices) => choices.iter().flat_map(Self::ways).collect(),
            Part::Repeat { body, fewest, most } => {
                let ways = body.ways();
                let plain =
                    |times: usize| ways.first().map_or(String::new(), |first| first.repeat(times));
                let once_each = ways
                    .iter()
                    .filter(|_| *most > 0)
                    .map(|way| plain(fewest.saturating_sub(1)) + way);
                let again = (*most > 1 && body.most > 1).then(|| plain(2.max(*fewest)));
                [plain(*fewest)].into_iter().chain(once_each).chain(again).collect()
            }
            Part::Sequence(parts) => {
                let ways: Vec<Vec<String>> = parts.iter().map(Self::ways).collect();
                let with = |changed: usize, way: usize| -> String {
                    let pick = |(at, own): (usize, &Vec<String>)| {
                        own.get(if at == changed { way } else { 0 }).cloned()
                    };
                    ways.iter().enumerate().filter_map(pick).collect()
                };
                let changes =
                    (0..parts.len()).flat_map(|at| (1..ways[at].len()).map(move |way| (at, way)));
                let fullest = ways.iter().filter_map(|own| own.last().cloned()).collect();
                [with(0, 0)]
                    .into_iter()
                    .chain(changes.map(|(at, way)| with(at, way)))
                    .chain([fullest])
                    .collect()
            }
        };
        let mut seen = std::collections::BTreeSet::new();
        ways.retain(|way| way.len() <= 4000 && seen.insert(way.clone()));
        ways.truncate(MOST_EXAMPLES);
        ways
    }

    fn emit(&self, length: usize, spelt: &mut Spelt, random: &mut Random) {
        let length = length.max(self.fewest).min(self.most);
        let end = spelt.length.saturating_add(length);
        match &self.part {
            Part::Literal(literal) => {
                spelt.text.extend(literal);
                spelt.length += literal.len();
            }
            Part::Letter(letters) => spelt.add(letters, 1),
            Part::Choice(choices) => {
                let distance = |choice: &Self| {
                    choice.fewest.saturating_sub(length).max(length.saturating_sub(choice.most))
                };
                let nearest = choices.iter().map(distance).min();
                let fitting: Vec<&Self> =
                    choices.iter().filter(|choice| Some(distance(choice)) == nearest).collect();
                random.pick(&fitting).emit(length, spelt, random);
            }
            Part::Sequence(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    let rest = parts[at + 1..].iter().fold(
                        (0, 0),
                        |(fewest, most): (usize, usize), part| {
                            (fewest.saturating_add(part.fewest), most.saturating_add(part.most))
                        },
                    );
                    let own = part.share(end.saturating_sub(spelt.length), rest, 2, random);
                    part.emit(own, spelt, random);
                }
            }
            Part::Repeat { body, fewest, most } => {
                let least_times = length.div_ceil(body.most.max(1)).max(*fewest).min(*most);
                let most_times = (length / body.fewest.max(1)).min(*most).max(least_times);
                let times = random.between(least_times as i128, most_times as i128) as usize;
                if let Part::Letter(letters) = &body.part {
                    return spelt.add(letters, times);
                }
                for after in (0..times).rev() {
                    let rest = (body.fewest.saturating_mul(after), body.most.saturating_mul(after));
                    let own = body.share(end.saturating_sub(spelt.length), rest, after + 1, random);
                    body.emit(own, spelt, random);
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
    let all = SPACE as usize;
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
