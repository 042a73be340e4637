//! Promises about a graph, which come in too many wordings to list. A clause is read by the concepts
//! that it has, in whatever order: "no", "two", "roads" and "same" say that no edge comes twice.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::statement::formula::{Symbol, tokens};
use crate::statement::lang::{PHRASES, WORDS};

/// A clause may call its vertices and edges anything, but more unknown words may be a condition.
const MOST_UNKNOWN_WORDS: usize = 2;
/// Concepts that change no meaning.
const NEUTRAL: [&str; 3] = ["", "verb", "graph"];

/// What each clause that is an idiom means, with its place in the text. The `nouns` of the layout
/// are what this statement calls its vertices and edges.
pub fn find(text: &str, nouns: &[&String]) -> Vec<(Range<usize>, Vec<&'static str>)> {
    let meanings = |it: &Clause| Some((it.span.clone(), it.meanings(MOST_UNKNOWN_WORDS)?));
    clauses(text, nouns).iter().filter_map(meanings).collect()
}

/// What a whole sentence means, if each of its clauses is about like an idiom. That is too unsure to
/// be taken, but enough to tell that it repeats what is known.
pub fn gist(text: &str) -> Option<Vec<&'static str>> {
    let text = PHRASES.without("beside-the-gist", text);
    let all = clauses(&text, &[]);
    let telling = all.iter().filter(|it| it.has_formula || it.has_verb() || !it.unknown.is_empty());
    let each = telling.map(|it| it.meanings(2 * MOST_UNKNOWN_WORDS));
    let meanings = each.collect::<Option<Vec<_>>>()?.concat();
    // What is said twice is said of two graphs.
    let are_different = BTreeSet::from_iter(&meanings).len() == meanings.len();
    (are_different && !meanings.is_empty()).then_some(meanings)
}

fn clauses(text: &str, nouns: &[&String]) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut start = 0;
    let mut cuts = Vec::from_iter(PHRASES.matches("clause-break", text).map(|it| it.range()));
    cuts.sort_by_key(|cut| cut.start);
    for cut in cuts.into_iter().chain(std::iter::once(text.len()..text.len())) {
        let Some(piece) = text.get(start..cut.start) else { continue };
        let mut next = Clause::of(piece, start);
        next.unknown.retain(|stem| !nouns.iter().any(|noun| noun.starts_with(stem)));
        match clauses.last_mut() {
            Some(last) if !last.has_verb() || !next.has_verb() => last.extend(next),
            _ => clauses.push(next),
        }
        start = cut.end;
    }
    clauses
}

struct Clause {
    span: Range<usize>,
    concepts: BTreeSet<&'static str>,
    unknown: BTreeSet<String>,
    /// Whether it has a number or a formula, which no idiom accounts for.
    has_formula: bool,
}

impl Clause {
    fn of(text: &str, start: usize) -> Self {
        let (concepts, unknown) = Default::default();
        let mut clause =
            Self { span: start..start + text.len(), concepts, unknown, has_formula: false };
        // "It is guaranteed that" has a verb that is not the clause's.
        let text = &PHRASES.without("count-of-things", &PHRASES.without("assuring", text));
        let mut end = 0;
        for token in tokens(text) {
            if token.span.start < end {
                continue;
            } else if let Some((concept, length)) =
                WORDS.concepts.at_start_of(&text[token.span.start..])
            {
                clause.concepts.insert(concept);
                end = token.span.start + length;
                continue;
            }
            match token.symbol {
                Symbol::Word(word, _) if word.len() == 1 => {}
                Symbol::Word(word, _) => {
                    _ = clause.unknown.insert(word.to_lowercase().chars().take(4).collect())
                }
                Symbol::Sign(sign) if ".-'{}".contains(&sign) => {}
                _ => clause.has_formula = true,
            }
        }
        clause
    }

    fn has_verb(&self) -> bool {
        ["verb", "path", "listed"].iter().any(|it| self.concepts.contains(it))
            || (self.concepts.contains("connected") && self.concepts.contains("edge"))
    }

    fn extend(&mut self, next: Self) {
        self.span.end = next.span.end;
        self.concepts.extend(next.concepts);
        self.unknown.extend(next.unknown);
        self.has_formula |= next.has_formula;
    }

    fn meanings(&self, most_unknown: usize) -> Option<Vec<&'static str>> {
        (!self.has_formula && self.unknown.len() <= most_unknown).then_some(())?;
        let (mut meanings, mut accounted) = (Vec::new(), BTreeSet::from(NEUTRAL));
        for idiom in &WORDS.idioms {
            let needs = || idiom.needs.iter().map(String::as_str);
            if needs().all(|it| self.concepts.contains(it))
                && !needs().all(|it| accounted.contains(it))
            {
                accounted.extend(needs().chain(idiom.allows.iter().map(String::as_str)));
                meanings.push(&*idiom.means);
            }
        }
        (!meanings.is_empty() && self.concepts.is_subset(&accounted)).then_some(meanings)
    }
}
