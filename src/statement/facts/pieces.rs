//! Reads a sentence both at once and piece by piece, and keeps the better reading.
//!
//! Sentences of every language pass through here, but only Korean and Chinese ones are cut. Those
//! often string together unrelated clauses. Read apart, no clause gets another's subject, and one
//! that is not understood spoils no other.

use std::ops::Range;

use super::cells;
use super::fact::Fact;
use super::naming::with_names;
use super::promises::is_irrelevant;
use super::read::read_sentence;
use super::reading::Reading;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Fields, Sentence};

/// After so many cuts, the rest of a sentence is one piece.
const MOST_PIECES: usize = 10;

pub fn read_in_pieces(sentence: &Sentence, fields: &Fields) -> Reading {
    let pieces = pieces(sentence.text);
    let at_once = read_with_names(sentence, fields);
    if pieces.len() < 2 {
        return at_once;
    }
    let mut all = Reading { is_whole: true, ..Reading::default() };
    for span in pieces {
        let text = PHRASES.before("end-of-piece", &sentence.text[span.clone()]).trim_end();
        all.add(read_piece(sentence, span.start..span.start + text.len(), fields));
    }
    let is_better = match (all.is_whole, at_once.is_whole) {
        (true, true) => all.facts.len() >= at_once.facts.len() && !all.facts.is_empty(),
        (true, false) => !all.facts.is_empty() || at_once.affirmed.is_empty(),
        (false, true) => at_once.is_explanation && !all.facts.is_empty(),
        (false, false) => !all.facts.is_empty(),
    };
    if is_better { all } else { at_once }
}

/// A clause that has no subject stays with the one before it. Nothing is cut after a condition,
/// which may govern all that follows.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let cuts = PHRASES.captures("between-pieces", text).filter_map(|it| it.name("next"));
    let mut cuts = Vec::from_iter(cuts.map(|it| it.start()).take(MOST_PIECES));
    cuts.retain(|&cut| {
        text[..cut].matches(['(', '[', '{']).count() == text[..cut].matches([')', ']', '}']).count()
    });
    cuts.sort_unstable();
    cuts.dedup();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, &cut) in cuts.iter().enumerate() {
        let next = &text[cut..cuts.get(at + 1).copied().unwrap_or(text.len())];
        let before = PHRASES.without("of-all-tests", &text[start..cut]);
        if ["conditional", "scoping"].iter().any(|set| PHRASES.has(set, &before)) {
            break;
        } else if PHRASES.has("own-subject", next) && !PHRASES.has("same-subject", next) {
            pieces.push(std::mem::replace(&mut start, cut)..cut);
        }
    }
    pieces.push(start..text.len());
    pieces
}

fn read_piece(sentence: &Sentence, span: Range<usize>, fields: &Fields) -> Reading {
    let text = &sentence.text[span.clone()];
    let present = sentence.turns.iter().rposition(|it| it.0 <= span.start).unwrap_or(0);
    let turns =
        sentence.turns.iter().enumerate().filter(|(at, it)| *at == present || span.contains(&it.0));
    let turns =
        turns.map(|(_, (start, topic))| (start.saturating_sub(span.start), *topic)).collect();
    let lays_out =
        span.start == 0 || ["row", "line", "value-count"].iter().any(|it| PHRASES.has(it, text));
    let (is_layout, opens_line) = (sentence.is_layout && lays_out, sentence.opens_line && lays_out);
    let mut reading =
        read_with_names(&Sentence { text, turns, is_layout, opens_line, ..*sentence }, fields);
    let is_calm = ["restricting", "alarming", "of-spelling", "promising"]
        .iter()
        .all(|it| !PHRASES.has(it, text))
        && !text.contains(['<', '>', '=']);
    // The word for a promise stands in one piece, and may be about any other.
    let is_promised = PHRASES.has("promising", sentence.text) && !is_layout;
    if is_promised && reading.facts.is_empty() && reading.has_stray_words && !is_irrelevant(text) {
        return Reading::default();
    } else if reading.is_explanation {
        reading.facts.retain(|it| matches!(it, Fact::Letters(..) | Fact::Choices(..)));
    } else if reading.affirmed.is_empty() && (is_calm || is_irrelevant(text)) {
        return Reading { is_whole: true, ..Reading::default() };
    } else if reading.is_conditional {
        // The pieces' facts are joined and taken to hold always, which these do not.
        return Reading::default();
    }
    reading
}

fn read_with_names(sentence: &Sentence, fields: &Fields) -> Reading {
    if let Some(facts) = cells::promise(sentence.text, sentence.topics, fields) {
        return Reading { affirmed: facts.clone(), facts, is_whole: true, ..Reading::default() };
    }
    let plain = read_sentence(sentence, fields);
    let text = (sentence.turns.len() < 2).then(|| with_names(sentence.text, sentence, fields));
    let Some(text) = &text.flatten() else { return plain };
    let turns = sentence.turns.iter().map(|(_, topic)| (0, *topic)).collect();
    let named = read_sentence(&Sentence { text, turns, ..*sentence }, fields);
    // "All coordinates" may be more than those that the layout calls so.
    let is_partial =
        PHRASES.has("of-all-lines", sentence.text) && named.facts.len() < plain.facts.len();
    let is_better = !named.facts.is_empty() && (!plain.is_whole || (named.is_whole && !is_partial));
    if is_better { Reading { is_about_a_line: true, is_by_nouns: true, ..named } } else { plain }
}
