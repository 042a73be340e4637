//! Splits the output section into the refusal, such as `-1`, the affirmation, such as `YES`, and the
//! prose on the witness.

use std::ops::Range;

use regex::regex;

use crate::statement::document::{MOST_SENTENCES, sentences};
use crate::statement::lang::PHRASES;

#[derive(Default)]
pub struct Prose {
    /// The whole answer where there is no solution.
    pub refusal: Option<String>,
    /// The word that comes before a solution.
    pub affirmation: Option<String>,
    /// Whether the refusal comes after words on single values, and so may stand for just one.
    pub may_refuse_a_value: bool,
    /// What is said of the witness.
    pub sentences: Vec<String>,
    /// Whether what to print depends on more than whether there is a solution.
    pub has_branches: bool,
}

impl Prose {
    /// `None` if the output has other alternatives than one refusal and a witness.
    pub fn of(section: &str) -> Option<Self> {
        let mut prose = Self::default();
        let mut rests = Vec::new();
        for sentence in with_blocks(section).iter().take(MOST_SENTENCES) {
            let is_on_spelling = PHRASES.has("any-case", sentence)
                && !PHRASES.has("branching", &PHRASES.without("any-case", sentence));
            if !is_on_spelling {
                let rest = PHRASES.without("output-aside", sentence);
                let rest = prose.take_refusal(&rest, &rests)?;
                rests.push(prose.take_affirmation(&rest)?);
            }
        }
        for mut rest in rests {
            if prose.refusal.is_some() {
                let bare = PHRASES.without("if-solvable", &rest);
                // With no comma, the condition does not show where it ends.
                rest = if PHRASES.has("printing", &rest) == PHRASES.has("printing", &bare) {
                    bare
                } else {
                    rest
                };
            }
            prose.has_branches |= branches(&rest);
            let rest = Vec::from_iter(rest.split_whitespace()).join(" ");
            prose.sentences.extend(is_telling(&rest).then_some(rest));
        }
        let is_plain = match prose.refusal {
            Some(_) => !PHRASES.has("of-the-refusal", section),
            None => prose.affirmation.is_none(),
        };
        is_plain.then_some(prose)
    }

    /// Gives the sentence without its words on the refusal.
    fn take_refusal(&mut self, sentence: &str, earlier: &[String]) -> Option<String> {
        let Some(word) = refusal_in(sentence) else { return Some(sentence.to_owned()) };
        let (before, after) = (&sentence[..word.start], &sentence[word.end..]);
        let start = PHRASES.matches("before-refusal", before).map(|it| it.start()).max();
        let (kept, own) = before.split_at(start.unwrap_or(0));
        let (more, rest) = after.split_at(PHRASES.before("after-refusal", after).len());
        let goes_on = PHRASES.has("beyond-refusal", more)
            || (rest.starts_with(", and") && PHRASES.has("beyond-refusal", rest));
        let is_mixed = PHRASES.matches("print-verb", own).count() > 1
            || PHRASES.has("affirmation", own)
            || refusal_in(rest).is_some();
        let is_cut_short = sentence[word.clone()].ends_with(char::is_alphabetic)
            && regex!("^ +[A-Za-z]").is_match(after)
            && !PHRASES.has("after-whole-refusal", after);
        if goes_on || is_mixed || is_cut_short || PHRASES.has("optional", own) {
            return None;
        }
        let word = sentence[word].replace("- ", "-");
        (*self.refusal.get_or_insert(word.clone()) == word).then_some(())?;
        let mut so_far = earlier.iter().map(String::as_str).chain([before]);
        self.may_refuse_a_value |= so_far.any(|it| PHRASES.has("of-each-value", it))
            && !PHRASES.has("no-solution-at-all", sentence);
        Some(format!("{kept} {}", rest.trim_start_matches([';', ','])))
    }

    /// Gives what the sentence says after the affirmation.
    fn take_affirmation(&mut self, sentence: &str) -> Option<String> {
        let Some(found) = PHRASES.find("affirmation", sentence) else {
            return Some(sentence.to_owned());
        };
        (*self.affirmation.get_or_insert(found[1].to_owned()) == found[1]).then_some(())?;
        let rest = &sentence[found.get_match().end()..];
        Some(PHRASES.without("after-affirmation", rest))
    }
}

/// The sentences, and the lines of a block with the `>` that shows them to be such.
fn with_blocks(section: &str) -> Vec<String> {
    let lines = Vec::from_iter(section.lines());
    let of_run = |run: &[&str]| match run[0].starts_with('>') {
        true => run.iter().map(|&line| line.to_owned()).collect(),
        false => sentences(&run.join("\n")),
    };
    lines.chunk_by(|a, b| a.starts_with('>') == b.starts_with('>')).flat_map(of_run).collect()
}

/// An "if" that only tells what a value stands for does not change what is printed.
fn branches(sentence: &str) -> bool {
    let (head, gloss) = sentence.split_at(PHRASES.before("before-gloss", sentence).len());
    (PHRASES.has("branching", head) && PHRASES.has("printing", sentence))
        || (PHRASES.has("branching", gloss) && PHRASES.has("print-verb", gloss))
}

fn is_telling(text: &str) -> bool {
    text.contains(char::is_alphanumeric) || (text.starts_with('>') && text.len() > 1)
}

fn refusal_in(sentence: &str) -> Option<Range<usize>> {
    let other =
        || PHRASES.find("other-refusal", sentence).filter(|_| PHRASES.has("no-solution", sentence));
    let found = PHRASES.find("refusal", sentence).or_else(other)?;
    let word = found.iter().skip(1).flatten().next()?;
    (!PHRASES.is("affirmation", word.as_str())).then(|| word.range())
}
