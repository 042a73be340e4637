//! Tells where a pasted answer ends and its explanation begins.
//!
//! A line belongs to the answer if it is bare data, or if something leads one to expect it: the
//! statement quotes it, the input has its words, or some answer starts with a line like it.

use std::collections::BTreeSet;

use regex::regex;

use super::sections::Statement;
use crate::statement::lang::PHRASES;

/// Of a phrase's places in the statement, so many are looked at.
const MOST_QUOTES: usize = 20;

#[derive(Clone, Copy)]
pub struct End {
    /// How many lines come before it.
    pub lines: usize,
    pub is_certain: bool,
}

impl End {
    pub fn certain(lines: usize) -> Self {
        Self { lines, is_certain: true }
    }

    pub fn doubtful(lines: usize) -> Self {
        Self { lines, is_certain: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Numbers, a single word, or a row of a picture.
    Data,
    /// Several words that make no sentence, as a name or a menu has.
    Words,
    Formula,
    Sentence,
}

pub fn is_sentence(line: &str) -> bool {
    PHRASES.has("sentence", line.trim())
}

fn kind(line: &str) -> Kind {
    let formula =
        regex!(r"[→⇒×⋅≤≥≠−…∣$]|[\w)] ?(=|->) ?[-\w(]|[0-9] ?[+*^] ?[0-9]|[(\[{].*,|^[+=(\[{,]$");
    if is_sentence(line) {
        Kind::Sentence
    } else if formula.is_match(line.trim()) {
        Kind::Formula
    } else if words(line).filter(|word| word.len() > 1).count() > 1 && line.trim().contains(' ') {
        Kind::Words
    } else {
        Kind::Data
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// A line without its numbers, or just its label if it has one such as `Case #1:`.
fn skeleton(line: &str) -> String {
    let label = regex!(r"^\s*[A-Za-z ]{0,16}#? ?[0-9]+:").find(line).map(|label| label.as_str());
    regex!(r"(?:-?[0-9]+(?:\.[0-9]+)? *)+").replace_all(label.unwrap_or(line).trim(), "0").into()
}

fn has_letters(line: &str) -> bool {
    line.contains(char::is_alphabetic)
}

impl Statement {
    pub fn asks_for_one_line(&self) -> bool {
        PHRASES.has("one-line", &self.output)
            && !PHRASES.has("several-lines", &self.output)
            && !PHRASES.has("cases", &self.input)
    }
}

/// What the statement and all the samples say about an answer's looks.
pub struct Evidence<'a> {
    statement: &'a Statement,
    first_lines: Vec<&'a String>,
    is_one_line: bool,
    pub has_blank_lines: bool,
    /// These judges explain their samples under a heading, and never right under an answer.
    explains_apart: bool,
    /// Whether the paste has each symbol of a formula on a line of its own.
    has_symbol_lines: bool,
}

impl<'a> Evidence<'a> {
    pub fn of(statement: &'a Statement, first_lines: impl Iterator<Item = &'a String>) -> Self {
        Self {
            statement,
            first_lines: first_lines.collect(),
            is_one_line: statement.asks_for_one_line(),
            has_blank_lines: PHRASES.has("blank-lines", &statement.output),
            explains_apart: matches!(statement.site(), Some("codeforces" | "kattis" | "luogu")),
            has_symbol_lines: statement.style.has_symbol_lines
                || (!statement.style.has_twins
                    && regex!(r"[a-z] ?\n[A-Z𝐴-𝑍]\n [a-z]").is_match(&statement.text)),
        }
    }

    /// `lines` start with no blank one, and `starts_blank` tells whether they did. `usual` is the
    /// length that every other answer has.
    pub fn end(
        &self,
        lines: &[String],
        input: &[String],
        starts_blank: bool,
        usual: Option<usize>,
    ) -> End {
        let Some(first) = lines.first() else { return End::certain(0) };
        let lines = &lines[..self.statement.style.explanation_start(lines).unwrap_or(lines.len())];
        let input = input.join("\n");
        let of_input: BTreeSet<String> = words(&input).map(str::to_lowercase).collect();
        let is_echo = |line: &str| {
            has_letters(line) && words(line).all(|word| of_input.contains(&word.to_lowercase()))
        };
        if is_sentence(first) && !is_echo(first) && !self.is_quoted(first) {
            let mut others = self.first_lines.iter().filter(|other| **other != first).peekable();
            let is_foreign = |line: &str| PHRASES.has("foreign-prose", line);
            let is_unlike =
                |other: &&String| !has_letters(other) || (is_foreign(first) && !is_foreign(other));
            let is_odd_one = others.peek().is_some() && others.all(is_unlike);
            if starts_blank || (is_odd_one && !self.explains_apart) {
                let may_be_empty = PHRASES.has("may-be-empty", &self.statement.story_and_output);
                return End { lines: 0, is_certain: starts_blank || may_be_empty };
            }
        }
        let cases = input.split_whitespace().next().and_then(|count| count.parse().ok());
        let cases = cases.filter(|_| PHRASES.has("each", &self.statement.output));
        let is_expected = |line: &str| {
            self.is_like_a_first_line(line, &of_input)
                || (kind(line) != Kind::Formula && is_echo(line))
                || self.is_quoted(line)
        };
        let mut is_certain = true;
        for (at, line) in lines.iter().enumerate().skip(1).filter(|(_, it)| !it.trim().is_empty()) {
            let is_apart = lines[at - 1].trim().is_empty() && !self.has_blank_lines;
            let is_complete = self.is_one_line || usual == Some(at);
            let is_first_word = has_letters(line) && !has_letters(&lines[..at].concat());
            let is_sign = line.trim().chars().count() == 1;
            let end = match kind(line) {
                _ if self.explains_apart && !is_apart => continue,
                Kind::Data if self.explains_apart && !is_complete => continue,
                Kind::Data if is_apart && is_first_word && !is_expected(line) => {
                    End { lines: at, is_certain: is_complete }
                }
                Kind::Data => {
                    let is_surplus = match (usual == Some(1), is_first_word) {
                        (true, true) => !PHRASES.has("several-lines", &self.statement.output),
                        (false, false) => false,
                        _ => self.is_one_line,
                    };
                    is_certain &= !(is_surplus || (is_apart && usual == Some(at - 1)));
                    continue;
                }
                _ if is_expected(line) => continue,
                kind if self.has_symbol_lines
                    || goes_on_from_a_formula(line)
                    || (kind == Kind::Formula && is_sign) =>
                {
                    return self.among_scraps(&lines[..=at], usual, is_expected);
                }
                _ if self.is_one_line || (is_apart && !self.prints_prose()) => End::certain(at),
                Kind::Words if !is_apart && !self.is_menu(&lines[..=at]) => continue,
                Kind::Formula if self.may_print(line) => self.up_to_a_gap(lines, at, None),
                Kind::Formula => End::certain(at),
                _ if !self.prints_prose()
                    || is_complete
                    || cases == Some(at)
                    || PHRASES.has("explanation", line) =>
                {
                    End::certain(at)
                }
                _ => self.up_to_a_gap(lines, at, cases),
            };
            return End { is_certain: is_certain && end.is_certain, ..end };
        }
        End { lines: lines.len(), is_certain }
    }

    /// Whether an answer starts with such a line, apart from its numbers, the words of its input
    /// and, in a sentence, one more word, such as "not".
    fn is_like_a_first_line(&self, line: &str, of_input: &BTreeSet<String>) -> bool {
        let is_like = |first: &&String| {
            let (shared, new): (Vec<&str>, Vec<&str>) = words(line)
                .filter(|word| !of_input.contains(&word.to_lowercase()))
                .partition(|word| words(first).any(|known| known == *word));
            skeleton(first) == skeleton(line)
                || (is_sentence(first) && shared.len() > 1 && new.len() <= 1)
        };
        self.first_lines.iter().any(is_like)
    }

    /// Whether the statement tells to print this line, numbers aside.
    fn is_quoted(&self, line: &str) -> bool {
        let prose = &self.statement.story_and_output;
        let pieces = line.split(|c: char| c.is_ascii_digit());
        let pieces = pieces.map(|piece| piece.trim_start_matches(':').trim());
        let longest = pieces.clone().max_by_key(|piece| piece.len()).unwrap_or_default();
        let wordings =
            if line.trim_start().starts_with(longest) { "before-quote" } else { "in-quote" };
        let is_told = |(at, _): (usize, &str)| {
            let before = prose[..at].rsplit('\n').next().unwrap_or_default();
            let is_alone = before.trim().is_empty() && prose[..at].trim_end().ends_with(':');
            is_alone
                || PHRASES.has(wordings, before)
                || PHRASES.has("after-quote", &prose[at + longest.len()..])
        };
        ((longest.len() > 1 && has_letters(longest)) || longest == line.trim())
            && pieces.filter(|piece| has_letters(piece)).all(|piece| prose.contains(piece))
            && prose.match_indices(longest).take(MOST_QUOTES).any(is_told)
    }

    /// Where every answer so far is a phrase of the statement's, no other phrase is one.
    fn prints_prose(&self) -> bool {
        let is_free_text = |line: &&String| {
            matches!(kind(line), Kind::Sentence | Kind::Words)
                && !self.is_quoted(line)
                && !skeleton(line).ends_with("0:")
        };
        PHRASES.has("prints-prose", &self.statement.output)
            || self.first_lines.iter().any(is_free_text)
    }

    /// Whether the last line is a title under an answer that has no words, as a page's menu is.
    fn is_menu(&self, lines: &[String]) -> bool {
        let Some((last, answer)) = lines.split_last() else { return false };
        regex!(r"^[A-Z][a-z]+( [A-Za-z]+)+$").is_match(last.trim())
            && !PHRASES.has("has-words", &self.statement.output)
            && !has_letters(&answer.concat())
    }

    fn may_print(&self, formula: &str) -> bool {
        let has_formulas = PHRASES.has("prints-formulas", &self.statement.output)
            || self.first_lines.iter().any(|line| kind(line) == Kind::Formula);
        has_formulas && formula.is_ascii()
    }

    /// Lines that may be the answer or its explanation are kept, up to what is surely neither. They
    /// are the answer if that gives it a line for each of the `cases`.
    fn up_to_a_gap(&self, lines: &[String], at: usize, cases: Option<usize>) -> End {
        let may_be_prose = self.prints_prose();
        let belongs = |line: &&String| {
            (self.has_blank_lines || !line.trim().is_empty())
                && (may_be_prose || !is_sentence(line))
        };
        let end = at + lines[at..].iter().take_while(belongs).count();
        End { lines: end, is_certain: cases == Some(end) }
    }

    /// The last line is of the explanation, which may have begun earlier, since a browser has broken
    /// its lines after each formula, or after each symbol.
    fn among_scraps(
        &self,
        lines: &[String],
        usual: Option<usize>,
        is_expected: impl Fn(&str) -> bool,
    ) -> End {
        let is_scrap = |line: &String| {
            regex!("^([A-Z][a-z]+,? ?|[A-Za-z])$").is_match(line)
                && !is_expected(line)
                && (line.len() == 1 || words(&self.statement.output).all(|word| word != line))
        };
        let last = lines.len() - 1;
        let first_word = (1..last).find(|&at| self.has_symbol_lines && is_scrap(&lines[at]));
        let start = first_word.unwrap_or(last);
        let opens_sentence = regex!("^[A-Z]([a-z]| [a-z])|^[A-Za-z]$").is_match(&lines[start]);
        let follows_formula = !opens_sentence && !lines[start - 1].trim().contains(' ');
        let end = (start - usize::from(follows_formula)).max(1);
        if self.is_one_line && end > 1 {
            return End { lines: usual.unwrap_or(1).min(end), is_certain: usual.is_some() };
        }
        // Where answers have words, one that stands alone may be the answer's.
        let is_clear = !follows_formula && (first_word.is_none() || !has_letters(&lines[0]));
        End {
            lines: end,
            is_certain: is_clear || end == 1 || usual == Some(end) || !self.has_symbol_lines,
        }
    }
}

/// Some browsers break the line after each formula, so that a sentence seems to start midway.
fn goes_on_from_a_formula(line: &str) -> bool {
    regex!(r"^( [a-z]{2,} |[,.] [A-Za-z]|-th )").is_match(line)
}
