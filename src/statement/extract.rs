//! Takes the facts out of a sentence: its comparisons, its known phrases and its quoted letters.

use std::ops::Range;

use regex::{Regex, regex};

use super::chain::{self, Chain};
use super::clause::is_article;
use super::domain::in_class;
use super::fact::{Fact, Reach};
use super::fields::Field;
use super::mention::mentions;
use super::phrases::PHRASES;
use super::reading::Reader;
use super::subject::Wanted;
use super::term::{Symbol, Term, Token, tokens};
use crate::value::Side;

impl<'a> Reader<'a> {
    fn blank(&mut self, span: Range<usize>) {
        self.rest.replace_range(span.clone(), &" ".repeat(span.len()));
    }

    /// A span may take in one of the several blanks that stand for a character of the sentence.
    fn whole_characters(&self, span: Range<usize>) -> Range<usize> {
        let mut edges =
            (span.start..=span.end).filter(|&at| self.sentence.text.is_char_boundary(at));
        let start = edges.next().unwrap_or(0);
        start..edges.next_back().unwrap_or(start)
    }

    fn reach(&self) -> Reach {
        if PHRASES.has("cases", self.sentence.text) { Reach::Input } else { Reach::List }
    }

    fn add(&mut self, chain: Chain) {
        match chain.facts(self.fields, self.reach()) {
            Some(facts) => self.reading.facts.extend(facts),
            None => self.reading.is_whole = false,
        }
    }

    fn add_written(&mut self, chain: &str) -> Option<()> {
        let (_, chains) = chain::find(&tokens(chain), self.fields)
            .pop()
            .filter(|(span, _)| span.len() == chain.len())?;
        chains.into_iter().for_each(|chain| self.add(chain));
        Some(())
    }

    /// Gives whether any chain was about an index.
    pub fn chains(&mut self) -> bool {
        let mut has_indices = false;
        let text = self.sentence.text;
        for found in regex!(r"((?:[A-Za-z]\w*(?:_\([^()]*\))?,? ?)+?) in \{([0-9, -]+)\}")
            .captures_iter(&self.rest.clone())
        {
            let choices: Vec<String> = found[2].split(',').map(|it| it.trim().to_owned()).collect();
            for field in mentions(&found[1], self.fields).pop().map_or(Vec::new(), |it| it.fields) {
                self.state_choices(field, &choices);
                self.blank(found.get_match().range());
            }
        }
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
                    && !PHRASES.has("before-equation", &text[..span.start])
                    && !(text[..span.start].ends_with('(') && text[span.end..].starts_with(')'))
            };
            let of_values = || chains.iter().filter(|chain| !chain.is_of_indices(self.fields));
            if is_total || (of_values().next().is_some() && of_values().all(is_aside)) {
                continue;
            }
            for chain in chains {
                has_indices |= chain.is_of_indices(self.fields);
                if !chain.is_of_indices(self.fields) {
                    self.add(chain);
                }
            }
            self.blank(span);
        }
        has_indices
    }

    pub fn phrases(&mut self, table: &[(Regex, String)]) {
        let mut found: Vec<(Range<usize>, String)> = Vec::new();
        for (wording, meaning) in table {
            for captures in wording.captures_iter(&self.rest.clone()) {
                let mut terms = captures.iter().skip(1).flatten();
                if terms.any(|term| is_article(term.as_str().trim(), &self.rest[term.end()..])) {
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
                let span = self.whole_characters(captures.get_match().range());
                let parts = meaning.split(" ; ");
                found.extend(parts.map(|part| (span.clone(), with_groups(part, &captures))));
                self.blank(captures.get_match().range());
            }
        }
        for (span, meaning) in found.into_iter().filter(|(_, meaning)| !meaning.is_empty()) {
            let is_stated = self.state(&span, &meaning).is_some();
            self.reading.is_whole &= is_stated;
        }
    }

    fn state(&mut self, span: &Range<usize>, meaning: &str) -> Option<()> {
        let names =
            |fields: &[&Field]| fields.iter().map(|field| field.name.clone()).collect::<Vec<_>>();
        if meaning == "?" {
            return None;
        } else if let Some(rule) = meaning.strip_prefix('!') {
            return self.state_verbatim(span, rule);
        } else if meaning.starts_with("decimals") {
            return self.state_decimals(span, meaning);
        } else if let Some(most) = meaning.strip_prefix("cases <= ") {
            return self.state_most_cases(most);
        } else if let Some(most) = meaning.strip_prefix("uncounted <= ") {
            return self.fields.are_open_ended().then(|| self.state_most_cases(most))?;
        } else if let Some(range) = meaning.strip_prefix("values ") {
            self.fields.0.iter().find(|field| field.is_array && field.length.is_none())?;
            self.reading.facts.push(Fact::ValueCount(range.to_owned()));
            return Some(());
        } else if let Some(values) = meaning.strip_prefix("one of ") {
            let values: Vec<String> = values.split(',').map(|it| it.trim().to_owned()).collect();
            let subjects = self.subjects(span, Wanted::Anything);
            subjects.iter().for_each(|field| self.state_choices(field, &values));
            return (!subjects.is_empty()).then_some(());
        } else if let Some(codes) = meaning.strip_prefix("codes ") {
            let letter = |code: &str| code.parse::<u8>().ok().filter(|it| (32..127).contains(it));
            let (first, last) = codes.split_once(' ')?;
            let [first, last] = [letter(first)?, letter(last)?].map(|it| in_class(it.into()));
            return self.state(span, &format!("[{first}-{last}]"));
        } else if let Some(kind) = meaning.strip_prefix("kind ") {
            return self.state_kind_occurs(kind);
        } else if meaning == "tree(~)" && self.fields.edge_ends().is_none() {
            let parents = self.fields.0.iter().find(|field| field.is_list())?.name.clone();
            self.reading.facts.push(Fact::Rule(
                format!("tree({parents})"),
                vec![parents],
                Reach::List,
            ));
            return Some(());
        } else if meaning.contains('~') && !meaning.starts_with('[') {
            let ends = names(&self.fields.edge_ends()?);
            if meaning == "~ != ~" {
                self.reading.facts.push(Fact::Rule(ends.join(" != "), ends, Reach::Row));
                return Some(());
            }
            self.reading.facts.push(Fact::Rule(
                meaning.replace('~', &ends.join(", ")),
                ends,
                Reach::List,
            ));
            return Some(());
        }
        // In "a string of length n", where n is not in the input, the string itself has got that name.
        let is_own_length =
            |field: &Field| field.is_text && meaning == format!("? = ({})", field.name);
        if self.fields.0.iter().any(is_own_length) {
            return Some(());
        } else if !meaning.contains(['?', '[']) {
            return self.add_written(meaning);
        }
        let (before, after) = self.sentence.text.split_at_checked(span.end)?;
        // "A name of some length and a number up to 9" is about no length any more.
        let is_of_a_number = PHRASES.has("before-number", after);
        let is_of_length = PHRASES.has("unit", after)
            || (PHRASES.has("length", before)
                && !(PHRASES.has("length-as-number", before) || is_of_a_number));
        let is_of_text = meaning.starts_with('[')
            || (is_of_length && self.fields.0.iter().any(|field| field.is_text));
        if !is_of_text && meaning.contains('<') && self.is_of_all_numbers(span) {
            return self.state_for_all_numbers(meaning);
        }
        let wanted = match (is_of_text, meaning.ends_with("(?)")) {
            (true, _) => Wanted::Text,
            (_, true) => Wanted::NoCount,
            _ => Wanted::Anything,
        };
        let mut subjects =
            Some(self.subjects(span, wanted)).filter(|subjects| !subjects.is_empty())?;
        if !is_of_text && meaning.contains('<') && subjects.iter().any(|field| !field.is_text) {
            subjects.retain(|field| !field.is_text || !field.is_unnamed);
        }
        // Of a line's name and its numbers, it is as a rule the name that tells the rows apart.
        if meaning == "distinct(?)"
            && subjects[0].is_text
            && subjects.iter().all(|it| it.is_unnamed)
        {
            subjects.truncate(1);
        }
        if meaning == "distinct(?)" && PHRASES.has("two-different", self.sentence.text) {
            subjects.truncate(2);
        }
        let is_coordinate = |field: &&Field| {
            field.line == subjects[0].line && PHRASES.is("coordinate", &field.name)
        };
        let coordinates: Vec<&Field> = self.fields.0.iter().filter(is_coordinate).collect();
        if meaning == "distinct(?)"
            && PHRASES.has("position", self.sentence.text)
            && !PHRASES.has("occasion", self.sentence.text)
            && mentions(self.sentence.text, self.fields).is_empty()
            && (2..=3).contains(&coordinates.len())
        {
            subjects = coordinates;
        }
        if meaning == "distinct(?)"
            && subjects.len() > 1
            && subjects.iter().all(|field| !field.is_array)
        {
            let is_tuple = subjects[0].depth > 0 && !PHRASES.has("pairwise", self.sentence.text);
            let all = names(&subjects);
            let pairs =
                (0..all.len()).flat_map(|at| all[at + 1..].iter().map(move |other| (at, other)));
            // "A_1, ..., A_N, B_1, ..., B_N" is one long list, and no list of pairs.
            if is_tuple && self.sentence.text.contains("...") && !self.sentence.text.contains(" (")
            {
                let apart = pairs.map(|(at, other)| format!("{other} not in {}", all[at]));
                let rules = all.iter().map(|name| format!("distinct({name})")).chain(apart);
                self.reading
                    .facts
                    .extend(rules.map(|rule| Fact::Rule(rule, all.clone(), Reach::List)));
                return Some(());
            }
            match is_tuple {
                true => self.reading.facts.push(Fact::Rule(
                    format!("distinct({})", all.join(", ")),
                    all,
                    Reach::List,
                )),
                false => self.reading.facts.extend(pairs.map(|(at, other)| {
                    Fact::Rule(format!("{} != {other}", all[at]), all.clone(), Reach::Row)
                })),
            }
            return Some(());
        }
        let is_total = PHRASES.has("total", &self.rest[..span.start])
            && (!self.sentence.is_layout
                || self.reach() == Reach::Input
                || PHRASES.has("plainly-total", &self.rest[..span.start]));
        for field in subjects {
            let name = field.name.clone();
            let measure = match &field.length {
                _ if field.is_text => format!("|{name}|"),
                Some(length) if is_total && is_of_length => length.to_string(),
                _ => name.clone(),
            };
            let fact = match meaning {
                // A number that is too long for a machine word is text, but never an empty one.
                "0 <= ?" if field.is_text => continue,
                "1 <= ?" if field.is_real() => {
                    self.add_written(&format!("0 < {name}"))?;
                    continue;
                }
                // Statements call a number positive and then let it be 0, and mean the latter.
                "0 <= ?" | "1 <= ?" if !field.is_text && !is_total => {
                    Fact::LooseBound(name, Side::Low, Term::Number((meaning == "1 <= ?").into()))
                }
                _ if meaning.starts_with('[') => {
                    Fact::Letters(name, meaning.trim_matches(['[', ']']).to_owned())
                }
                _ if meaning.contains(['<', '=']) && !meaning.contains('%') => {
                    let is_of_another_measure = match field.is_text {
                        true => !is_of_text && PHRASES.has("numeric", self.sentence.text),
                        false => PHRASES.has("unit", after),
                    };
                    (!is_of_another_measure).then_some(())?;
                    let measure = if is_total { format!("sum({measure})") } else { measure };
                    // The length of an array is in the shape already.
                    if field.is_text || !field.is_list() || !meaning.starts_with("? =") {
                        self.add_written(&meaning.replace('?', &measure))?;
                    }
                    continue;
                }
                _ => {
                    let of_list =
                        meaning.ends_with("(?)") && !["prime(?)", "balanced(?)"].contains(&meaning);
                    let is_measured = field.is_text && is_of_length && meaning.contains('%');
                    let subject = if is_measured { format!("len({name})") } else { name.clone() };
                    let text = regex!(r"\(\((\w+)\)\)")
                        .replace_all(&meaning.replace('?', &subject), "$1")
                        .into();
                    Fact::Rule(text, vec![name], if of_list { Reach::List } else { Reach::Row })
                }
            };
            self.reading.facts.push(fact);
        }
        Some(())
    }

    /// Such a bound gives way to any that a number has of its own.
    fn state_for_all_numbers(&mut self, meaning: &str) -> Option<()> {
        let known = self.reading.facts.len();
        for field in self.fields.0.iter().filter(|field| !field.is_text) {
            self.add_written(&meaning.replace('?', &field.name))?;
        }
        let added = self.reading.facts.split_off(known).into_iter();
        self.reading.facts.extend(added.filter_map(|fact| match fact {
            Fact::Bound(name, side, term) => Some(Fact::LooseBound(name, side, term)),
            _ => None,
        }));
        Some(())
    }

    fn state_decimals(&mut self, span: &Range<usize>, places: &str) -> Option<()> {
        let assumed = self.reading.assumed.len();
        let mut subjects = self.subjects(span, Wanted::Anything);
        self.reading.assumed.truncate(assumed);
        subjects.retain(|field| field.is_real());
        if subjects.is_empty() || PHRASES.has("all-of-line", self.sentence.text) {
            subjects = self.fields.0.iter().filter(|field| field.is_real()).collect();
        }
        let fact = |field: &&Field| Fact::Decimals(field.name.clone(), places.to_owned());
        self.reading.facts.extend(subjects.iter().map(fact));
        (!subjects.is_empty()).then_some(())
    }

    fn state_most_cases(&mut self, most: &str) -> Option<()> {
        let first = self.fields.0.first()?;
        if !self.fields.are_open_ended() {
            return self
                .add_written(&format!("{} <= {most}", first.is_count.then_some(&first.name)?));
        }
        let most = Term::parse(most, &|_, _| None)?;
        self.reading.facts.push(Fact::MostCases(most));
        Some(())
    }

    /// Letters and words in quotes are what text is made of, and so are digits in "0 or 1".
    pub fn quoted(&mut self) {
        let all = tokens(&self.rest);
        let is_listed = |at: usize| {
            [at.wrapping_sub(1), at + 1].iter().any(|&next| {
                all.get(next).is_some_and(|it| {
                    ["or", "and", "은", "는", "또"].iter().any(|word| it.is(word))
                })
            })
        };
        // Beside text that has no digit in any sample, one is as a rule a size.
        let is_possible = |digit: &String| {
            let texts = self.fields.0.iter().filter(|field| field.is_text);
            let mut seen = texts.flat_map(|field| &field.seen.tokens).peekable();
            seen.peek().is_none()
                || PHRASES.has("digit-choice", &self.rest)
                || seen.any(|token| token.contains(digit))
        };
        let is_glossed = |token: &Token| {
            regex!(r"^ \([a-z ]{2,20}\)").is_match(&self.rest[token.span.end..])
                && self.fields.get(&self.rest[token.span.clone()]).is_none()
        };
        let listed = |(at, token): (usize, &Token)| match &token.symbol {
            Symbol::Quoted(word) if !word.contains(' ') => Some((token.span.clone(), word.clone())),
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
        let (spans, words): (Vec<Range<usize>>, Vec<String>) =
            all.iter().enumerate().filter_map(listed).unzip();
        let Some(first) = spans.first() else { return };
        let are_numbers = words.iter().all(|word| word.parse::<u8>().is_ok());
        if are_numbers && words.len() < 2 {
            return;
        }
        let has_text = self.fields.0.iter().any(|field| field.is_text);
        let wanted = if has_text || !are_numbers { Wanted::Text } else { Wanted::Anything };
        let subjects = self.subjects(first, wanted);
        if let ([field], true) = (&subjects[..], has_text && PHRASES.has("once", &self.rest)) {
            let once = |word: &String| {
                Fact::Rule(
                    format!("count({}, {word:?}) == 1", field.name),
                    vec![field.name.clone()],
                    Reach::List,
                )
            };
            self.reading.facts.extend(words.iter().filter(|_| words.len() < 3).map(once));
            self.rest = PHRASES.without("once", &self.rest);
            return spans.into_iter().for_each(|span| self.blank(span));
        }
        subjects.iter().for_each(|field| self.state_choices(field, &words));
        spans.into_iter().filter(|_| !subjects.is_empty()).for_each(|span| self.blank(span));
    }

    /// Single characters are the letters of a text, and anything else is the whole value.
    fn state_choices(&mut self, field: &Field, words: &[String]) {
        let name = field.name.clone();
        let letter =
            |word: &String| Fact::Letters(name.clone(), word.chars().map(in_class).collect());
        match field.is_text && words.iter().all(|word| word.chars().count() == 1) {
            true => self.reading.facts.extend(words.iter().map(letter)),
            false => self.reading.facts.push(Fact::Choices(name, words.to_vec())),
        }
    }
}

/// A meaning with `$1` and its like filled in. Outside a verbatim rule, a formula gets brackets.
fn with_groups(meaning: &str, captures: &regex::Captures) -> String {
    let is_verbatim = ["!", "[", "decimals", "kind", "values", "one of", "codes"]
        .iter()
        .any(|it| meaning.starts_with(it));
    let filled = |group: &regex::Captures| {
        let term = group[1].parse().ok().and_then(|at: usize| captures.get(at));
        term.map_or(String::new(), |term| match (PHRASES.number(term.as_str()), is_verbatim) {
            (Some(number), _) => number.to_string(),
            (_, true) => term.as_str().trim().to_owned(),
            (_, false) => format!("({})", term.as_str().trim()),
        })
    };
    regex!(r"\$([0-9])").replace_all(meaning, filled).into()
}
