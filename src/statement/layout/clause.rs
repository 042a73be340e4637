//! What prose says about each line of the input. These are only hints: the samples decide.

use std::collections::BTreeSet;

use regex::regex;

use super::names::{is_index, is_name, is_own_script, known_as};
use super::tree::Item;
use super::{gloss, kinds, topic};
use crate::statement::formula::{Symbol, Term, Token, tokens};
use crate::statement::lang::PHRASES;

type Names = BTreeSet<String>;

/// The prose about one line, or about a run of like lines.
#[derive(Default, Clone)]
pub struct Clause {
    /// The sentences that it has a part of, by their places, each with where that part starts.
    pub sentences: Vec<(usize, usize)>,
    /// Those parts together.
    pub text: String,
    /// The nouns of the parts that lay the line out, each with the place of its sentence.
    pub nouns: Vec<(usize, String)>,
    /// The names that it brings in. Those with dots after them are arrays.
    pub items: Vec<Item>,
    /// Those of them that it plainly says the line holds, even if an earlier line has the same.
    pub declared: Vec<String>,
    /// Those of them that it only refers to, as "the size N of the array A" does to A.
    pub incidental: Vec<String>,
    /// Where it lists values of which only some have names, the name of each.
    pub places: Vec<Option<String>>,
    pub line_count: Option<Term>,
    pub value_count: Option<Term>,
    /// How many groups of lines it announces, as "k pairs of lines" does.
    pub group_count: Option<Term>,
    pub mentions_cases: bool,
    pub says_each: bool,
    pub shows_kinds: bool,
}

/// Where a sentence turns to another line.
fn cuts(sentence: &str) -> Vec<usize> {
    let rest = PHRASES.without("line-span", sentence);
    let sets = [("line-span", sentence), ("line", &rest), ("line-count", &rest)];
    let found = sets.into_iter().flat_map(|(set, text)| PHRASES.matches(set, text));
    let mut cuts = Vec::from_iter(found.map(|it| it.start()));
    cuts.sort_unstable();
    cuts.dedup();
    // The kinds of a query are all one line of the layout.
    let is_one_line = PHRASES.has("same-line", sentence)
        || kinds::is_about_one(sentence)
        || (PHRASES.has("if-value", sentence) && !PHRASES.has("of-a-line", sentence));
    let is_in_brackets = |before: &str| {
        before.rfind('(') > before.rfind(')')
            && sentence[before.len()..].contains(')')
            && !before.ends_with('(')
    };
    cuts.retain(|&cut| {
        !is_one_line
            && !is_in_brackets(&sentence[..cut])
            && !PHRASES.has("before-same-line", &sentence[..cut])
    });
    cuts
}

/// How the prose says that the input ends.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ending {
    #[default]
    Unsaid,
    /// There are several cases, and nothing counts them.
    EndOfFile,
    ClosingLine,
}

impl Ending {
    pub fn of(section: &str, clauses: &[Clause]) -> Self {
        let first = clauses.iter().find(|it| !it.items.is_empty()).or(clauses.last());
        let starts_in_case = PHRASES.has("several-cases", section)
            && first.is_some_and(|clause| PHRASES.has("each-case", &clause.text));
        if PHRASES.has("case-count", &PHRASES.without("uncounted-cases", section)) {
            Self::Unsaid
        } else if PHRASES.has("closing-line", section) {
            Self::ClosingLine
        } else if starts_in_case
            || PHRASES.has("end-of-file", section)
            || PHRASES.has("only-cases", &PHRASES.without("line-count", section))
        {
            Self::EndOfFile
        } else {
            Self::Unsaid
        }
    }
}

pub fn clauses(sentences: &[String], bounded: &Names) -> Vec<Clause> {
    clauses_at(sentences, bounded, Names::new(), cuts)
}

/// `given` are the names of the input.
pub fn clauses_of_output(sentences: &[String], bounded: &Names, given: Names) -> Vec<Clause> {
    clauses_at(sentences, bounded, given, |sentence| {
        let more = PHRASES.matches("printing-more", sentence).map(|it| it.start());
        BTreeSet::from_iter(cuts(sentence).into_iter().chain(more)).into_iter().collect()
    })
}

fn clauses_at(
    sentences: &[String],
    bounded: &Names,
    mut known: Names,
    cuts: fn(&str) -> Vec<usize>,
) -> Vec<Clause> {
    let mut clauses = vec![Clause::default()];
    let mut has_content = false;
    for (place, sentence) in sentences.iter().enumerate() {
        let asides = ["aside", "closing-line", "end-of-file"];
        let sentence = &asides.iter().fold(sentence.clone(), |it, set| PHRASES.without(set, &it));
        let cuts = cuts(sentence);
        let starts: Vec<(usize, bool)> =
            [(0, false)].into_iter().chain(cuts.into_iter().map(|cut| (cut, true))).collect();
        for (at, &(start, opens)) in starts.iter().enumerate() {
            let piece = &sentence[start..starts.get(at + 1).map_or(sentence.len(), |next| next.0)];
            // What the second line holds need not have a name for the third to be another line.
            let follows_a_line = PHRASES.has("later-line", piece)
                && clauses.last().is_some_and(|last| PHRASES.has("numbered-line", &last.text));
            if opens && (std::mem::take(&mut has_content) || follows_a_line) {
                clauses.push(Clause::default());
            }
            let Some(clause) = clauses.last_mut() else { continue };
            if !piece.trim().is_empty() && (opens || starts.len() == 1 || piece.len() > 12) {
                if clause.nouns.is_empty() || opens || PHRASES.has("row", piece) {
                    clause.nouns.extend(topic::nouns(piece).into_iter().map(|noun| (place, noun)));
                }
                clause.sentences.push((place, start));
                clause.text += piece;
                let known_before = known.len();
                // A promise about values that the line has already adds none to it.
                if opens || clause.items.is_empty() || !PHRASES.has("promising", sentence) {
                    clause.read(piece, bounded, &mut known);
                }
                let is_last = at + 1 == starts.len();
                has_content |= known.len() > known_before
                    || !clause.declared.is_empty()
                    || (opens && PHRASES.has("gives", piece))
                    || (opens && is_last && PHRASES.has("case-count", sentence))
                    || (opens && is_last && !PHRASES.has("harmless", sentence));
            }
        }
    }
    // As in "the input has the integers a, b and c, one per line".
    if let [only] = &mut clauses[..]
        && only.line_count.is_none()
        && only.items.len() > 2
        && !only.mentions_cases
        && PHRASES.has("one-per-line", &only.text)
    {
        only.line_count = Some(Term::Number(only.items.len() as i128));
    }
    clauses.iter_mut().for_each(Clause::place_names);
    clauses.into_iter().flat_map(Clause::line_by_line).collect()
}

impl Clause {
    /// This clause and the next as one, if the first only counts lines and the second fills them.
    pub fn joined(&self, next: &Self) -> Option<Self> {
        let is_one_run = next.line_count.is_none() || next.line_count == self.line_count;
        let is_bare = self.items.iter().filter_map(Item::name).all(|it| self.is_incidental(it));
        let are_apart = self.line_count.is_none()
            && PHRASES.has("numbered-line", &self.text)
            && PHRASES.has("later-line", &next.text);
        (is_bare && is_one_run && !are_apart).then(|| Self {
            text: format!("{} {}", self.text, next.text),
            line_count: self.line_count.clone(),
            value_count: next.value_count.clone().or(self.value_count.clone()),
            ..next.clone()
        })
    }

    /// This clause and the next as one line, if the first gives a count and the second its list.
    pub fn continued(&self, next: &Self) -> Option<Self> {
        let is_list = matches!(next.items[..], [Item::Array(..)]) || next.value_count.is_some();
        let is_count = matches!(self.items[..], [.., Item::Value(_)]) && self.value_count.is_none();
        let is_new = |item: &Item| self.items.iter().all(|own| own.name() != item.name());
        let fits = is_count && is_list && next.line_count.is_none();
        (fits && next.items.iter().all(is_new)).then(|| Self {
            text: format!("{} {}", self.text, next.text),
            items: [&self.items[..], &next.items].concat(),
            value_count: next.value_count.clone(),
            ..self.clone()
        })
    }

    /// How many groups of lines there are, if it says so or counts their lines.
    pub fn groups(&self) -> Option<Term> {
        match &self.line_count {
            Some(Term::Binary('*', size, groups))
                if size.constant().is_some() && self.items.is_empty() =>
            {
                Some(*groups.clone())
            }
            _ => self.group_count.clone(),
        }
    }

    pub fn is_incidental(&self, name: &str) -> bool {
        self.incidental.iter().any(|other| other == name)
    }

    fn place_names(&mut self) {
        let names = self.items.iter().filter_map(Item::name).filter(|it| !self.is_incidental(it));
        let names = Vec::from_iter(names.map(str::to_owned));
        let places = gloss::places(&self.text, &names).into_iter();
        self.places = places.map(|at| Some(names[at?].clone())).collect();
    }

    /// "Two lines hold the strings s and t" gives each a line of its own.
    fn line_by_line(mut self) -> Vec<Self> {
        let count = self.declared.len();
        if !self.says_each && self.line_count == Some(Term::Number(count as i128)) {
            self.items.retain(|it| self.declared.iter().any(|name| it.name() == Some(name)));
        }
        if (self.says_each && !PHRASES.has("one-per-line", &self.text))
            || self.line_count != Some(Term::Number(self.items.len() as i128))
            || self.items.is_empty()
        {
            return vec![self];
        }
        let line = Self { line_count: None, value_count: None, ..self };
        line.items.iter().map(|item| Self { items: vec![item.clone()], ..line.clone() }).collect()
    }

    fn read(&mut self, text: &str, bounded: &Names, known: &mut Names) {
        self.mentions_cases |= PHRASES.has("cases", text);
        self.shows_kinds |=
            kinds::in_sentence(text.trim()).iter().any(|kind| !kind.names.is_empty());
        self.says_each |= PHRASES.has("each", text);
        let text = &PHRASES.without("describing", text);
        let text = self.read_counts(text, known);
        self.read_names(&text, bounded, known);
    }

    /// Finds how many lines and values there are. Gives the text without a range of lines.
    fn read_counts(&mut self, text: &str, known: &Names) -> String {
        let formula = |written: &str| {
            let meaning = |name: &str, script: &str| Some(known_as(name, script, known));
            let word = PHRASES.number(written).map(Term::Number);
            let term = word.or_else(|| Term::parse(written, &meaning));
            term.filter(|term| term.names().iter().all(|name| known.contains(name) || name == "i"))
        };
        let count = |set: &str, text: &str| {
            let all = PHRASES.captures(set, text);
            all.filter_map(|found| formula(found.iter().skip(1).flatten().next()?.as_str()))
                .find(|count| *count != Term::Number(1))
        };
        let spanned = PHRASES.captures("line-span", text).find_map(|found| {
            let (first, last) = (formula(&found[1])?, formula(&found[2])?);
            Some(last.with('-', first).plus(1).simplified())
        });
        let text = &PHRASES.without("line-span", text);
        let is_fixed = |count: &Term| count.names().iter().all(|name| known.contains(name));
        let lines = spanned.or_else(|| count("line-count", text)).filter(is_fixed);
        self.group_count = self.group_count.take().or_else(|| count("group-count", text));
        // After "2k lines", the first of them may be described by itself.
        if let Some(Term::Binary('*', size, groups)) = &self.line_count
            && size.constant().is_some()
            && PHRASES.has("first-of-group", text)
        {
            (self.group_count, self.line_count) = (Some(*groups.clone()), None);
        }
        self.line_count = self.line_count.take().or(lines);
        // Korean counts lines and values with the same word.
        let rest = PHRASES.without("line-count", text);
        let values = count("value-count", &rest);
        // "N pairs, one on each line" counts the lines.
        let is_of_lines = |it: &Term| it.constant().is_none() && PHRASES.has("one-per-line", text);
        match values {
            Some(count) if self.line_count.is_none() && is_of_lines(&count) => {
                self.line_count = Some(count)
            }
            _ => self.value_count = self.value_count.take().or(values),
        }
        text.clone()
    }

    fn read_names(&mut self, text: &str, bounded: &Names, known: &mut Names) {
        let (tokens, known_before, mut listed_up_to) = (tokens(text), known.clone(), None);
        for (at, token) in
            tokens.iter().enumerate().filter(|(_, token)| is_name(text, token, bounded))
        {
            let Symbol::Word(name, script) = &token.symbol else { continue };
            let item = item_at(&tokens, at, (name, script), bounded, known);
            let is_index = script.is_empty() && is_index(text, token, &self.text);
            let is_element = item.name() != Some(name)
                && self.items.iter().any(|it| matches!(it, Item::Array(own, ..) if own == name));
            let counts = PHRASES.has("counted", &text[token.span.end..]);
            let is_meant = |own: &String| {
                Some(own.as_str()) == item.name() || (counts && own.eq_ignore_ascii_case(name))
            };
            let counts = self.line_count.iter().chain(&self.value_count).chain(&self.group_count);
            let is_count = counts.flat_map(Term::names).any(|it| is_meant(&it));
            let own = item.name().unwrap_or_default().to_owned();
            if is_index || is_element || is_count {
                continue;
            }
            let before = &text[..token.span.start];
            let is_measured = PHRASES.has("before-measured", before)
                || PHRASES.has("after-measured", &text[token.span.end..]);
            let is_summed = PHRASES.has("before-summed", before);
            let is_declared = (PHRASES.has("declaring", before) && !is_measured && !is_summed)
                || listed_up_to.is_some_and(|end| PHRASES.has("listing", &before[end..]));
            listed_up_to = is_declared.then_some(token.span.end);
            let is_settled =
                |it: &str| self.declared.iter().chain(&known_before).any(|other| other == it);
            if is_declared && self.items.iter().filter_map(Item::name).all(is_settled) {
                self.declared.push(own.clone());
            }
            let is_passing =
                !is_declared && (is_measured || PHRASES.has("referring", &text[token.span.end..]));
            if is_passing && self.items.iter().all(|earlier| earlier.name() != Some(&own)) {
                self.incidental.push(own.clone());
            } else if !is_passing {
                self.incidental.retain(|other| *other != own);
            }
            known.insert(own.clone());
            match self.items.iter_mut().find(|earlier| earlier.name() == Some(&own)) {
                Some(earlier @ Item::Value(_)) => *earlier = item,
                Some(_) => {}
                None => self.items.push(item),
            }
        }
    }
}

/// What the name at token `at` brings in: an array if dots follow it, and otherwise one value.
fn item_at(
    tokens: &[Token],
    at: usize,
    (name, script): (&str, &str),
    bounded: &Names,
    known: &Names,
) -> Item {
    let script_of = |token: &Token| match &token.symbol {
        Symbol::Word(word, script) if word == name => Some(script.clone()),
        _ => None,
    };
    let is_joint = |token: &Token| [",", "...", "<", "<="].iter().any(|sign| token.is(sign));
    let run = tokens[at..].iter().take_while(|it| script_of(it).is_some() || is_joint(it));
    if !script.is_empty() && run.clone().any(|token| token.is("...")) {
        let index = |script: &str| {
            script.rsplit(',').next().unwrap_or("").trim_start_matches('i').to_owned()
        };
        let first = index(script).parse().unwrap_or(1);
        let after_dots = run.skip_while(|token| !token.is("...")).filter_map(script_of);
        let last = index(&after_dots.last().unwrap_or_default());
        match Term::parse(&last, &|name, script| Some(known_as(name, script, known))) {
            Some(last) => Item::Array(name.to_owned(), last.plus(1 - first), first),
            None => Item::Value(name.to_owned()),
        }
    } else if is_own_script(name, script, tokens, bounded) {
        // Beside a count Q, `Q_i` is a name of its own, and so are `x_s` and `x_e`.
        Item::Value(format!("{name}{script}"))
    } else if let Some(bare) =
        name.strip_suffix('i').filter(|it| bounded.contains(&format!("{it}_i")))
    {
        Item::Value(bare.to_owned())
    } else if regex!("^[xy]$|^[0-9](?:[,_]i)?$|^i,[0-9]$").is_match(script) {
        Item::Value(format!("{name}{}", script.replace(['i', ',', '_'], "")))
    } else {
        Item::Value(name.to_owned())
    }
}
