//! Takes the facts out of a sentence: its comparisons, its known phrases and its quoted letters.

use std::ops::Range;

use log::trace;
use regex::{Regex, regex};

use super::chain::{self, Chain};
use super::constraint::Placement;
use super::fact::{Fact, listed_facts};
use super::meaning::with_groups;
use super::mention::mentions;
use super::polarity::Claim;
use super::reading::SentenceReader;
use super::subject::Wanted;
use super::{grammar, idiom};
use crate::statement::formula::{Symbol, Token, tokens};
use crate::statement::lang::{PHRASES, Wording};
use crate::statement::layout::{Field, is_article};

/// How many starts of a condition are tried in one sentence, and how many ends for each.
const MOST_CONDITIONS: usize = 8;

/// How far it is to the bracket that closes around a text, or to its end.
fn bracketed_length(text: &str) -> usize {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth < 0
    };
    text.find(closes).unwrap_or(text.len())
}

/// What the dots stand for in "`a`, `b`, ..., `f`".
fn characters_between(first: &str, last: &str) -> Vec<String> {
    let (Ok(first), Ok(last)) = (first.parse::<char>(), last.parse::<char>()) else {
        return Vec::new();
    };
    (first..last).skip(1).filter(char::is_ascii_alphanumeric).map(String::from).collect()
}

impl<'a> SentenceReader<'a> {
    fn blank(&mut self, span: Range<usize>) {
        self.rest.replace_range(span.clone(), &" ".repeat(span.len()));
    }

    /// Notes that all facts after the first `known` came from the words at `span`.
    fn claim(&mut self, span: Range<usize>, known: usize) {
        let facts = self.reading.facts[known..].to_vec();
        let words = self.sentence.text.get(span.clone()).unwrap_or_default();
        trace!("  \"{}\" gives [{}]", words.trim(), listed_facts(&facts));
        self.claims.push(Claim { span, facts });
    }

    /// Narrows a span to whole characters. Blanking goes by bytes, so a match may start inside one.
    fn whole_characters(&self, span: Range<usize>) -> Range<usize> {
        let mut edges =
            (span.start..=span.end).filter(|&at| self.sentence.text.is_char_boundary(at));
        let start = edges.next().unwrap_or(0);
        start..edges.next_back().unwrap_or(start)
    }

    pub fn placement(&self) -> Placement {
        // A line "of each test case" has sums of its own.
        let text = self.sentence.text;
        let is_of_one = self.sentence.opens_line && !PHRASES.has("all-cases", text);
        if PHRASES.has("cases", &PHRASES.without("within-a-case", text)) && !is_of_one {
            Placement::Input
        } else {
            Placement::List
        }
    }

    fn add(&mut self, chain: Chain) {
        match chain.facts(self.fields, self.placement()) {
            Some(facts) => self.reading.facts.extend(facts),
            None => self.reading.require(false, "the format language cannot state its formula"),
        }
    }

    pub fn add_written(&mut self, chain: &str) -> Option<()> {
        let found = chain::find(&tokens(chain), self.fields).pop();
        let (_, chains) = found.filter(|(span, _)| span.len() == chain.len())?;
        chains.into_iter().for_each(|chain| self.add(chain));
        Some(())
    }

    /// Reads the parts of the sentence that are conditions from end to end.
    pub fn conditions(&mut self) {
        let mut starts =
            Vec::from_iter(PHRASES.matches("before-condition", &self.rest).map(|it| it.end()));
        starts.sort_unstable();
        for start in [0].into_iter().chain(starts).take(MOST_CONDITIONS) {
            let end = start + bracketed_length(&self.rest[start..]);
            let mut ends = Vec::from_iter(
                PHRASES
                    .matches("after-condition", &self.rest[start..end])
                    .map(|it| start + it.start()),
            );
            ends.sort_unstable();
            let is_whole = |end: usize| {
                self.rest[..start].trim().is_empty() && self.rest[end..].trim().is_empty()
            };
            let restating =
                PHRASES.matches("restating", &self.rest[..start]).find(|it| it.end() == start);
            let restated = restating.map(|it| it.start()).filter(|_| !self.sentence.is_layout);
            let read = |end: usize| {
                // Within a sentence, a bare formula may be an example or a definition.
                let text = Some(&self.rest[start..end]).filter(|it| {
                    is_whole(end) || restated.is_some() || PHRASES.has("beyond-formulas", it)
                })?;
                Some((end, grammar::read(text, self.fields, self.placement())?))
            };
            let Some((end, facts)) = [end]
                .into_iter()
                .chain(ends.into_iter().rev().take(MOST_CONDITIONS))
                .find_map(read)
            else {
                continue;
            };
            let known = self.reading.facts.len();
            self.reading.facts.extend(facts);
            self.claim(start..end, known);
            // The clause before "i.e." says the same in other words.
            let clause_start = |at: usize| {
                PHRASES
                    .matches("clause-break", &self.rest[..at])
                    .map(|it| it.end())
                    .max()
                    .unwrap_or(0)
            };
            let from = restated.map_or(start, clause_start);
            // Its subject may be that of the next clause too.
            let subject = mentions(&self.rest[start..end], self.fields).into_iter().next();
            let kept = subject.map_or(end..end, |it| start + it.span.start..start + it.span.end);
            self.blank(from..kept.start);
            self.blank(kept.end..end);
        }
    }

    pub fn idioms(&mut self) {
        let Some([end, _]) = self.fields.edge_ends() else { return };
        let of_edges = self.sentence.topics.iter().filter(|it| it.names.contains(&end.name));
        let earlier = of_edges.flat_map(|it| &it.nouns).filter(|it| it.0 < self.sentence.place);
        for (span, meanings) in idiom::find(&self.rest, &Vec::from_iter(earlier.map(|it| &it.1))) {
            let known = self.reading.facts.len();
            if meanings.iter().all(|meaning| self.state(&span, meaning).is_some()) {
                self.claim(span.clone(), known);
                self.blank(span);
            }
        }
    }

    /// Gives whether any chain was about an index.
    pub fn chains(&mut self) -> bool {
        let mut has_indices = false;
        let text = self.sentence.text;
        let found = chain::find(&tokens(&self.rest), self.fields);
        // Of two comparisons with "or" between them, neither need hold.
        let is_choice = |two: &[(Range<usize>, _)]| {
            PHRASES.is("alternative", self.rest.get(two[0].0.end..two[1].0.start).unwrap_or(""))
        };
        let choices = found.windows(2).filter(|two| is_choice(two)).flatten();
        let choices: Vec<Range<usize>> = choices.map(|(span, _)| span.clone()).collect();
        for (span, chains) in found.into_iter().filter(|(span, _)| !choices.contains(span)) {
            // "The sum of N <= 100" is about the sum, and in prose `t = 1` is one case of several.
            let is_total = PHRASES.has("before-total", &text[..span.start]);
            let is_aside = |chain: &Chain| {
                chain.signs.iter().all(|sign| sign.starts_with('='))
                    && chain.groups[0].iter().all(|term| term.name().is_some())
                    && span.len() + 30 < text.len()
                    && (!PHRASES.has("before-equation", &text[..span.start])
                        || PHRASES.has("after-one-case", &text[span.end..]))
                    && !(text[..span.start].ends_with('(') && text[span.end..].starts_with(')'))
            };
            let of_values = || chains.iter().filter(|chain| !chain.is_of_indices(self.fields));
            if is_total || (of_values().next().is_some() && of_values().all(is_aside)) {
                continue;
            }
            let known = self.reading.facts.len();
            for chain in chains {
                has_indices |= chain.is_of_indices(self.fields);
                if !chain.is_of_indices(self.fields) {
                    self.add(chain);
                }
            }
            self.claim(span.clone(), known);
            self.blank(span);
        }
        has_indices
    }

    pub fn phrases(&mut self, table: &[(Wording, String)]) {
        let mut found: Vec<(Range<usize>, String)> = Vec::new();
        for (wording, meaning) in table {
            for captures in wording.captures_iter(&self.rest.clone()) {
                let mut terms = captures.iter().skip(1).flatten();
                let after = |term: regex::Match| self.sentence.text.get(term.end()..).unwrap_or("");
                if terms.any(|term| is_article(term.as_str().trim(), after(term))) {
                    continue;
                }
                // "A road from u to v" is no range.
                let is_name = |term: regex::Match| PHRASES.is("name", term.as_str().trim());
                if captures.iter().skip(1).flatten().filter(|&term| is_name(term)).count() == 2
                    && meaning.contains("<= ? <=")
                    && !PHRASES.has("ranging", &self.rest[..captures.get_match().start()])
                {
                    continue;
                }
                trace!("  \"{}\" is a phrase for `{meaning}`", captures[0].trim());
                let span = self.whole_characters(captures.get_match().range());
                let parts = meaning.split(" ; ");
                found.extend(parts.map(|part| (span.clone(), with_groups(part, &captures))));
                self.blank(captures.get_match().range());
            }
        }
        for (span, meaning) in found.into_iter().filter(|(_, meaning)| !meaning.is_empty()) {
            let known = self.reading.facts.len();
            let assumed = self.reading.assumed.len();
            let is_stated = self.state(&span, &meaning).is_some();
            if self.reading.facts.len() == known {
                self.reading.assumed.truncate(assumed);
            }
            self.claim(span, known);
            self.reading.require(is_stated, format!("`{meaning}` fits no name"));
        }
    }

    /// Letters and words in quotes are what text is made of, and so are digits in "0 or 1".
    pub fn quoted(&mut self) {
        let all = tokens(&self.rest);
        let is_listed = |at: usize| {
            let mut beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| all.get(at));
            beside.any(|it| PHRASES.is("beside-choice", &self.rest[it.span.clone()]))
        };
        // Beside text that has no digit in any sample, one is as a rule a size.
        let is_possible = |digit: &String| {
            let texts = self.fields.0.iter().filter(|field| field.is_text);
            let mut seen = texts.flat_map(|field| &field.seen.tokens).peekable();
            seen.peek().is_none()
                || PHRASES.has("digit-choice", &self.rest)
                || seen.any(|token| token.contains(digit))
        };
        let is_data = |word: &String| {
            let mut seen = self.fields.0.iter().flat_map(|field| &field.seen.tokens);
            word.is_ascii() || seen.any(|token| !token.is_ascii())
        };
        let is_glossed = |token: &Token| {
            regex!(r"^ \([a-z ]{2,20}\)").is_match(&self.rest[token.span.end..])
                && self.fields.get(&self.rest[token.span.clone()]).is_none()
        };
        let listed = |(at, token): (usize, &Token)| match &token.symbol {
            Symbol::Quoted(word) if !word.contains(' ') && is_data(word) => {
                Some((token.span.clone(), word.clone()))
            }
            // As in "U (up), D (down) or L (left)".
            Symbol::Word(word, script)
                if regex!("^[A-Z]$").is_match(word) && script.is_empty() && is_glossed(token) =>
            {
                Some((token.span.clone(), word.clone()))
            }
            Symbol::Number(word) if word.len() == 1 && is_listed(at) && is_possible(word) => {
                Some((token.span.clone(), word.clone()))
            }
            _ => None,
        };
        let (spans, mut words): (Vec<Range<usize>>, Vec<String>) =
            all.iter().enumerate().filter_map(listed).unzip();
        for at in (1..spans.len()).rev() {
            if self.rest[spans[at - 1].end..spans[at].start].trim_matches([',', ' ']) == "..." {
                let between = characters_between(&words[at - 1], &words[at]);
                words.splice(at..at, between);
            }
        }
        let Some(first) = spans.first() else { return };
        let are_numbers = words.iter().all(|word| word.parse::<u8>().is_ok());
        if are_numbers && words.len() < 2 {
            return;
        }
        let has_text = self.fields.0.iter().any(|field| field.is_text);
        let wanted = if has_text || !are_numbers { Wanted::Text } else { Wanted::Anything };
        let subjects = self.subjects(first, wanted);
        if let ([field], true) = (&subjects[..], has_text && PHRASES.has("once", &self.rest)) {
            let name = &field.name;
            let once = |it| {
                Fact::constraint(format!("count({name}, {it:?}) == 1"), &[name], Placement::List)
            };
            self.reading.facts.extend(words.iter().filter(|_| words.len() < 3).map(once));
            self.rest = PHRASES.without("once", &self.rest);
            return spans.into_iter().for_each(|span| self.blank(span));
        }
        let known = self.reading.facts.len();
        subjects.iter().for_each(|field| self.state_choices(field, &words));
        trace!("  its quotes give [{}]", listed_facts(&self.reading.facts[known..]));
        spans.into_iter().filter(|_| !subjects.is_empty()).for_each(|span| self.blank(span));
    }

    /// A word such as "digit" beside a text's letters is for more of them, if its samples need that.
    pub fn further_letters(&mut self) {
        for field in self.fields.0.iter().filter(|it| it.is_text) {
            for (wording, class) in &PHRASES.letters {
                let stated =
                    String::from_iter(self.reading.facts.iter().filter_map(|it| match it {
                        Fact::Letters(name, letters) if *name == field.name => Some(&**letters),
                        _ => None,
                    }));
                let is_needed = || {
                    let others = Regex::new(&format!("[[{class}]&&[^{stated}]]"));
                    others.is_ok_and(|it| field.seen.tokens.iter().any(|token| it.is_match(token)))
                };
                if !stated.is_empty() && wording.is_match(self.sentence.text) && is_needed() {
                    self.reading.facts.push(Fact::Letters(field.name.clone(), class.clone()));
                    let blanks = |found: &regex::Captures| " ".repeat(found[0].len());
                    self.rest = wording.replace_all(std::mem::take(&mut self.rest), blanks);
                }
            }
        }
    }

    pub fn state_choices(&mut self, field: &Field, words: &[String]) {
        self.reading.facts.extend(grammar::choices(field, words));
    }
}
