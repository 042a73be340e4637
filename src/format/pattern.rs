//! Character classes and regular expressions: what they match, and how much.

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use super::mistake::{Mistake, Span};

/// The characters of a class.
#[derive(Debug, Clone)]
pub struct Alphabet {
    ranges: Vec<(char, char)>,
    ascii: u128,
    /// The characters to generate from, the one that is written first in front.
    letters: Vec<char>,
}

impl Alphabet {
    pub(super) fn parse(class: &str, span: Span) -> Result<Self, Mistake> {
        let mut alphabet = match parse_hir(class, span)?.kind() {
            HirKind::Class(class) => Self::of_class(class),
            HirKind::Literal(one) => {
                Self::of_ranges(String::from_utf8_lossy(&one.0).chars().map(|c| (c, c)).collect())
            }
            _ => Self::of_ranges(Vec::new()),
        };
        if alphabet.letters.iter().all(|&c| c == ' ') {
            return Err(Mistake::new(span, "this class holds no visible character")
                .hint("list its characters, as in `[a-z]` or `[.#]`"));
        }
        let first = class.chars().nth(1);
        if let Some(at) = alphabet.letters.iter().position(|&c| Some(c) == first && c != ' ') {
            alphabet.letters[..=at].rotate_right(1);
        }
        Ok(alphabet)
    }

    pub fn of_class(class: &Class) -> Self {
        Self::of_ranges(match class {
            Class::Unicode(set) => set.iter().map(|r| (r.start(), r.end())).collect(),
            Class::Bytes(set) => set.iter().map(|r| (r.start().into(), r.end().into())).collect(),
        })
    }

    fn of_ranges(ranges: Vec<(char, char)>) -> Self {
        let all = || ranges.iter().flat_map(|&(first, last)| first..=last);
        let ascii = all().take_while(char::is_ascii).fold(0, |set, c| set | 1 << c as u32);
        // `.`, `\w` and `[^x]` reach far into Unicode, but a statement that says so means ASCII.
        let sprawls = ranges.iter().any(|&(_, last)| last > '\u{FFFF}') && ascii != 0;
        let sprawls = sprawls || (ranges.len() > 8 && ascii & 1 << 32 != 0);
        let mut letters: Vec<char> = all()
            .take_while(|c| c.is_ascii() || !sprawls)
            .filter(|&c| c == ' ' || !(c.is_control() || crate::text::is_blank(c)))
            .collect();
        letters.sort_by_key(|&c| c == ' ');
        Self { ranges, ascii, letters }
    }

    pub(super) fn with(&self, letter: Option<char>) -> Self {
        let mut ranges = self.ranges.clone();
        ranges.extend(letter.map(|letter| (letter, letter)));
        ranges.sort_unstable();
        Self::of_ranges(ranges)
    }

    pub fn ranges(&self) -> &[(char, char)] {
        &self.ranges
    }

    pub fn contains(&self, c: char) -> bool {
        if c.is_ascii() {
            return self.ascii >> c as u32 & 1 == 1;
        }
        let after = self.ranges.partition_point(|&(first, _)| first <= c);
        after > 0 && c <= self.ranges[after - 1].1
    }

    /// The characters to generate from, the simplest first.
    pub fn letters(&self, with_space: bool) -> &[char] {
        match &self.letters[..] {
            [visible @ .., ' '] if !with_space => visible,
            all => all,
        }
    }

    /// Whether a text is made of these characters alone.
    pub fn spells(&self, text: &[u8]) -> bool {
        match text.is_ascii() {
            true => text.iter().all(|&byte| self.ascii >> byte & 1 == 1),
            false => {
                std::str::from_utf8(text).is_ok_and(|text| text.chars().all(|c| self.contains(c)))
            }
        }
    }

    pub fn is_ascii(&self) -> bool {
        self.ranges.last().is_none_or(|(_, last)| last.is_ascii())
    }

    /// Every character that stands anywhere in a pattern.
    fn of_pattern(hir: &Hir) -> Self {
        fn gather(hir: &Hir, all: &mut ClassUnicode) {
            let ranges = match hir.kind() {
                HirKind::Literal(literal) => {
                    String::from_utf8_lossy(&literal.0).chars().map(|c| (c, c)).collect()
                }
                HirKind::Class(class) => Alphabet::of_class(class).ranges,
                other => return other.subs().iter().for_each(|part| gather(part, all)),
            };
            let ranges =
                ranges.into_iter().map(|(first, last)| ClassUnicodeRange::new(first, last));
            all.union(&ClassUnicode::new(ranges));
        }
        let mut all = ClassUnicode::empty();
        gather(hir, &mut all);
        Self::of_class(&Class::Unicode(all))
    }

    pub fn size(&self) -> i128 {
        self.ranges.iter().map(|&(first, last)| last as i128 - first as i128 + 1).sum()
    }
}

/// A regular expression that must match a whole value.
#[derive(Debug, Clone)]
pub struct Pattern {
    regex: Regex,
    pub hir: Hir,
    pub alphabet: Alphabet,
}

impl Pattern {
    pub(super) fn parse(text: &str, span: Span) -> Result<Self, Mistake> {
        let hir = parse_hir(text, span)?;
        let regex = RegexBuilder::new(&format!("^(?:{hir})$"))
            .size_limit(32 << 20)
            .build()
            .map_err(|_| {
                Mistake::new(span, "this pattern is too large")
                    .hint("in place of a long `{1,1000000}`, write `+` and bound `len(name)`")
            })?;
        Ok(Self { regex, alphabet: Alphabet::of_pattern(&hir), hir })
    }

    /// No pattern matches bytes that are not UTF-8, as the parser refuses one that could.
    pub fn matches(&self, text: &[u8]) -> bool {
        self.regex.is_match(text)
    }

    /// The fewest and the most characters of a match.
    pub fn lengths(hir: &Hir) -> (usize, Option<usize>) {
        let both =
            |a: Option<usize>, b: Option<usize>, f: fn(usize, usize) -> usize| Some(f(a?, b?));
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => (0, Some(0)),
            HirKind::Literal(literal) => {
                let count = crate::text::char_count(&literal.0);
                (count, Some(count))
            }
            HirKind::Class(_) => (1, Some(1)),
            HirKind::Capture(group) => Self::lengths(&group.sub),
            HirKind::Repetition(repeat) => {
                let (least, most) = Self::lengths(&repeat.sub);
                let times = repeat.max.map(|times| times as usize);
                (
                    least.saturating_mul(repeat.min as usize),
                    both(most, times, usize::saturating_mul),
                )
            }
            HirKind::Concat(parts) => parts.iter().map(Self::lengths).fold((0, Some(0)), |a, b| {
                (a.0.saturating_add(b.0), both(a.1, b.1, usize::saturating_add))
            }),
            HirKind::Alternation(choices) => (choices.iter().map(Self::lengths))
                .fold((usize::MAX, Some(0)), |a, b| (a.0.min(b.0), both(a.1, b.1, usize::max))),
        }
    }

    /// At least as many as the texts of up to `longest` characters that match.
    pub(super) fn capacity(hir: &Hir, longest: usize) -> i128 {
        let of = |part| Self::capacity(part, longest);
        match hir.kind() {
            HirKind::Empty | HirKind::Look(_) | HirKind::Literal(_) => 1,
            HirKind::Class(class) => Alphabet::of_class(class).size(),
            HirKind::Capture(group) => of(&group.sub),
            HirKind::Repetition(repeat) => {
                let fewest = repeat.min as usize;
                let most = repeat.max.map_or(longest.max(fewest), |most| most as usize);
                sequences(of(&repeat.sub), fewest, most)
            }
            HirKind::Concat(parts) => parts.iter().map(of).fold(1, i128::saturating_mul),
            HirKind::Alternation(choices) => choices.iter().map(of).fold(0, i128::saturating_add),
        }
    }
}

/// How many sequences of `fewest..=most` items there are, of `kinds` kinds.
pub(super) fn sequences(kinds: i128, fewest: usize, most: usize) -> i128 {
    match kinds {
        ..=1 => most.saturating_sub(fewest) as i128 + 1,
        _ if most > 126 => i128::MAX,
        _ => (fewest..=most).map(|n| kinds.saturating_pow(n as u32)).fold(0, i128::saturating_add),
    }
}

/// A typographic dash between the ends of a range in a class, as in a pasted `[a–z]`, is a hyphen.
fn with_plain_dashes(text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let mut in_class = false;
    for at in 0..letters.len() {
        let (before, after) =
            (at.checked_sub(1).map(|at| letters[at]), letters.get(at + 1).copied());
        match (before, letters[at], after) {
            (Some('\\'), ..) => {}
            (_, bracket @ ('[' | ']'), _) => in_class = bracket == '[',
            (Some(first), '\u{2010}'..='\u{2015}' | '−' | '－', Some(last)) if in_class => {
                let kind = |c: char| (c.is_lowercase(), c.is_uppercase(), c.is_numeric());
                if first.is_alphanumeric() && first < last && kind(first) == kind(last) {
                    letters[at] = '-';
                }
            }
            _ => {}
        }
    }
    letters.into_iter().collect()
}

/// `\d` and `\w` mean ASCII, as in a statement, unless the pattern itself needs Unicode.
fn parse_hir(text: &str, span: Span) -> Result<Hir, Mistake> {
    let text = &with_plain_dashes(text);
    let parse = |unicode| {
        let mut parser = regex_syntax::ParserBuilder::new().nest_limit(32).unicode(unicode).build();
        parser.parse(text).map_err(Box::new)
    };
    parse(!text.is_ascii()).or_else(|_| parse(true)).map_err(|error| {
        let cause = match *error {
            regex_syntax::Error::Parse(error) => error.kind().to_string(),
            regex_syntax::Error::Translate(error) => error.kind().to_string(),
            other => other.to_string(),
        };
        Mistake::new(span, format!("this pattern cannot be read: {cause}"))
            .hint("patterns are regular expressions; put `\\` before a `[`, `]`, `(`, `)`, `.` or `/` that stands for itself")
    })
}
