//! What prose says about each line of the input. These are only hints: the samples decide.

use std::collections::BTreeSet;

use regex::regex;

use super::phrases::{PHRASES, compile};
use super::shape::Item;
use super::term::{Symbol, Term, Token, tokens};
use super::topic;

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
    pub line_count: Option<Term>,
    pub value_count: Option<Term>,
    pub mentions_cases: bool,
    pub says_each: bool,
}

/// Whether "a" or "I" is a word of the prose, going by what comes `after` it.
pub fn is_article(word: &str, after: &str) -> bool {
    let next = after.strip_prefix(' ').unwrap_or("");
    ["a", "A", "I"].contains(&word)
        && (after == " " || regex!("^(?:[A-Z]?[a-z]{2}|[0-9])").is_match(next))
        && !PHRASES.has("after-name", next)
}

/// Whether a word is a name, going by its looks and by what follows it.
pub fn is_name(text: &str, token: &Token, bounded: &BTreeSet<String>) -> bool {
    let Symbol::Word(word, script) = &token.symbol else { return false };
    let (before, after) = (&text[..token.span.start], &text[token.span.end..]);
    let is_ordinal = regex!(r"^(?:(?:[-':]|\^\(?)?th|-st| ?번 ?째)").is_match(after);
    let is_part = PHRASES.has("after-shape", after)
        || before.ends_with(|c: char| c.is_ascii_digit() || "'.–".contains(c))
        || regex!(r"^\.[a-z]\.|^[-–][zZ]").is_match(after);
    let is_korean = text.contains(|c| ('가'..='힣').contains(&c));
    let looks_so = regex!("^[A-Za-z][0-9]?$").is_match(word)
        || (word.len() > 1 && bounded.contains(word))
        || (is_korean && word.len() < 3 && !regex!("^[A-Z]{2}$").is_match(word));
    !script.is_empty() || (looks_so && !is_article(word, after) && !is_ordinal && !is_part)
}

/// Whether an `i` or a `j` only counts, going by its piece of `text` and all the `prose` of its line.
fn is_index(text: &str, token: &Token, prose: &str) -> bool {
    let name = &text[token.span.clone()];
    let is_listed = regex!(r"(?-u:\b)i(?:,| and|와)? j(?-u:\b)").is_match(text);
    let is_ordinal = regex!(r"(?-u:\b)[ij](?:(?:[-':]|\^\(?)?th| ?번 ?째)").is_match(prose);
    let is_script = ["_", "(", ","].iter().any(|before| text.contains(&format!("{before}{name}")));
    ["i", "j"].contains(&name) && (is_script || (is_ordinal && !is_listed))
}

/// Whether a subscript makes another name, and is no index.
fn is_own_script(name: &str, script: &str, tokens: &[Token], bounded: &BTreeSet<String>) -> bool {
    let is_letter = |script: &str| regex!("^[a-hlo-zA-LO-Z]$").is_match(script);
    let has_sibling = tokens.iter().any(|token| {
        matches!(&token.symbol, Symbol::Word(word, other) if word == name && other != script && is_letter(other))
    });
    // Beside `d_s`, even `d_m` is a name.
    let is_sibling = |other: &String| {
        other.split_once('_').is_some_and(|(word, other)| {
            let is_no_index = |script: &str| is_letter(script) || script == "m";
            word == name && other != script && is_no_index(other) && is_no_index(script)
        })
    };
    let is_bounded_apart = bounded.contains(name) && bounded.contains(&format!("{name}_{script}"));
    (is_letter(script) && has_sibling)
        || bounded.iter().any(is_sibling)
        || ((script == "i" || is_letter(script)) && is_bounded_apart)
        || regex!("^[a-z]{3,}$").is_match(script)
}

/// The earlier name that a count means, which statements now and then write in the other case.
fn known_as(name: &str, script: &str, known: &BTreeSet<String>) -> Term {
    let spellings =
        [format!("{name}{script}"), name.to_owned(), name.to_uppercase(), name.to_lowercase()];
    Term::named(spellings.iter().find(|it| known.contains(*it)).map_or(name, String::as_str))
}

/// The names that stand in the middle of a comparison. Only that tells a longer name from a word.
pub fn bounded_in_order(text: &str) -> Vec<String> {
    let compared = regex!(r"[<=] ([A-Za-z]+(?:_[A-Za-z])?(?:, ?[A-Za-z]+(?:_[A-Za-z])?)*) <");
    // In `a < b < c` one sign serves two names.
    let text = text.replace(" < ", " < = ").replace(" <= ", " <= = ");
    let lists = compared.captures_iter(&text).map(|found| found[1].to_owned());
    lists
        .flat_map(|list| list.split(',').map(|name| name.trim().to_owned()).collect::<Vec<_>>())
        .collect()
}

/// The names that a comparison or its like bounds as numbers.
pub fn limited(text: &str) -> BTreeSet<String> {
    let found = PHRASES.of("limited").iter().flat_map(|mark| mark.captures_iter(text));
    let name = |token: Token| match token.symbol {
        Symbol::Word(name, script) => Some(Term::numbered(&name, &script).to_string()),
        _ => None,
    };
    found.flat_map(|found| tokens(&found[1])).filter_map(name).collect()
}

/// Kinds of query as the prose shows them, in quotes or at the start of an item: `1 l r`.
pub fn variants(text: &str) -> Vec<Vec<Item>> {
    let shown = compile(
        r#"(?m)(?:["`]|^ ?[-*]? ?)(\d|[-+?!]|[a-z_]+)[`"]?((?: [a-z]{1,3}\d?(?:_\w|_\(\w\))?\b)*) ?(?:["`]| ?[:(—]| - |$)"#,
    );
    let mut lines: Vec<Vec<Item>> = Vec::new();
    let text = regex!(r#"(?m)^ ?[-*] +(["`])"#).replace_all(text, "$1");
    for found in shown.captures_iter(&text) {
        let name = |token: Token| match token.symbol {
            Symbol::Word(name, script) if script.parse::<u8>().is_ok() => {
                Some(Item::Value(name + &script))
            }
            Symbol::Word(name, _) => Some(Item::Value(name)),
            _ => None,
        };
        let lead = Item::Word(found[1].to_owned());
        let is_marked = found[0].contains(['`', '"']);
        let is_bare_word = !is_marked
            && (found[1].len() > 1 || (found[2].is_empty() && !found[0].contains([':', '—'])));
        let is_bullet =
            &found[1] == "-" && found[0].trim_start().starts_with('-') && found[2].is_empty();
        // In "`A` or `B`", the second quote opens and does not close.
        let is_choice = [" or", " and"].contains(&&found[2]);
        if !is_bare_word && !is_bullet && !is_choice && lines.iter().all(|line| line[0] != lead) {
            lines.push(
                [lead].into_iter().chain(tokens(&found[2]).into_iter().filter_map(name)).collect(),
            );
        }
    }
    lines
}

/// Where a sentence turns to another line.
fn cuts(sentence: &str) -> Vec<usize> {
    let starts = |mark: &str, text: &str| -> Vec<usize> {
        PHRASES.of(mark).iter().flat_map(|it| it.find_iter(text)).map(|it| it.start()).collect()
    };
    let rest = PHRASES.without("line-span", sentence);
    let mut cuts =
        [starts("line-span", sentence), starts("line", &rest), starts("line-count", &rest)]
            .concat();
    cuts.sort_unstable();
    cuts.retain(|_| !PHRASES.has("same-line", sentence));
    cuts
}

/// How the prose says that the input ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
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
            || ["end-of-file", "only-cases"].iter().any(|mark| PHRASES.has(mark, section))
        {
            Self::EndOfFile
        } else {
            Self::Unsaid
        }
    }
}

pub fn clauses(sentences: &[String], bounded: &BTreeSet<String>) -> Vec<Clause> {
    let (mut clauses, mut known) = (vec![Clause::default()], BTreeSet::new());
    let mut has_content = false;
    for (place, sentence) in sentences.iter().enumerate() {
        let asides = ["aside", "closing-line", "end-of-file"];
        let sentence = &asides.iter().fold(sentence.clone(), |it, mark| PHRASES.without(mark, &it));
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
                clause.read(piece, bounded, &mut known);
                let is_last = at + 1 == starts.len();
                has_content |= known.len() > known_before
                    || !clause.declared.is_empty()
                    || (opens && PHRASES.has("gives", piece))
                    || (opens && is_last && PHRASES.has("case-count", sentence))
                    || (opens && is_last && !PHRASES.has("harmless", sentence));
            }
        }
    }
    clauses.into_iter().flat_map(Clause::line_by_line).collect()
}

impl Clause {
    /// This clause and the next as one, if the first only counts lines and the second fills them.
    pub fn joined(&self, next: &Self) -> Option<Self> {
        let is_one_run = next.line_count.is_none() || next.line_count == self.line_count;
        (self.items.iter().filter_map(Item::name).all(|name| self.is_incidental(name))
            && is_one_run)
            .then(|| Self {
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
        (is_count && is_list && next.line_count.is_none() && next.items.iter().all(is_new)).then(
            || Self {
                text: format!("{} {}", self.text, next.text),
                items: [&self.items[..], &next.items].concat(),
                value_count: next.value_count.clone(),
                ..self.clone()
            },
        )
    }

    pub fn is_incidental(&self, name: &str) -> bool {
        self.incidental.iter().any(|other| other == name)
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
        let alone = |item: &Item| Self {
            items: vec![item.clone()],
            line_count: None,
            value_count: None,
            ..self.clone()
        };
        self.items.iter().map(alone).collect()
    }

    fn read(&mut self, text: &str, bounded: &BTreeSet<String>, known: &mut BTreeSet<String>) {
        self.mentions_cases |= PHRASES.has("cases", text);
        self.says_each |= PHRASES.has("each", text);
        let text = &PHRASES.without("describing", text);
        let formula = |written: &str| {
            let meaning = |name: &str, script: &str| Some(known_as(name, script, known));
            let term = PHRASES
                .number(written)
                .map(Term::Number)
                .or_else(|| Term::parse(written, &meaning));
            term.filter(|term| term.names().iter().all(|name| known.contains(name) || name == "i"))
        };
        let count = |mark: &str, text: &str| {
            let all = PHRASES.of(mark).iter().flat_map(|pattern| pattern.captures_iter(text));
            all.filter_map(|found| formula(found.iter().skip(1).flatten().next()?.as_str()))
                .find(|count| *count != Term::Number(1))
        };
        let spanned = PHRASES.of("line-span").iter().find_map(|pattern| {
            let found = pattern.captures(text)?;
            let (first, last) = (formula(&found[1])?, formula(&found[2])?);
            Some(last.with('-', first).with('+', Term::Number(1)).simplified())
        });
        let text = &PHRASES.without("line-span", text);
        let is_fixed = |count: &Term| count.names().iter().all(|name| known.contains(name));
        let lines = spanned.or_else(|| count("line-count", text)).filter(is_fixed);
        self.line_count = self.line_count.take().or(lines);
        // Korean counts lines and values with the same word.
        let rest = PHRASES.without("line-count", text);
        self.value_count = self.value_count.take().or_else(|| count("value-count", &rest));
        let (tokens, known_before, mut listed_up_to) = (tokens(text), known.clone(), None);
        for (at, token) in
            tokens.iter().enumerate().filter(|(_, token)| is_name(text, token, bounded))
        {
            let Symbol::Word(name, script) = &token.symbol else { continue };
            let is_same =
                |other: &&Token| matches!(&other.symbol, Symbol::Word(word, _) if word == name);
            let run: Vec<&Token> = tokens[at..]
                .iter()
                .take_while(|it| {
                    is_same(it) || [",", "...", "<", "<="].iter().any(|sign| it.is(sign))
                })
                .collect();
            let last = run.iter().rfind(|token| is_same(token)).map(|token| &token.symbol);
            let item = match (run.iter().any(|token| token.is("...")), last) {
                (true, Some(Symbol::Word(_, last))) if !script.is_empty() => {
                    let own = |script: &str| {
                        script.rsplit(',').next().unwrap_or("").trim_start_matches('i').to_owned()
                    };
                    let first = own(script).parse().unwrap_or(1);
                    let count = Term::parse(&own(last), &|name, script| {
                        Some(known_as(name, script, known))
                    });
                    let count = count.map(|last| {
                        last.with(
                            if first > 0 { '-' } else { '+' },
                            Term::Number((first - 1i128).abs()),
                        )
                    });
                    count.map_or(Item::Value(name.clone()), |count| {
                        Item::Array(name.clone(), count, first)
                    })
                }
                // Beside a count Q, `Q_i` is a name of its own, and so are `x_s` and `x_e`.
                _ if is_own_script(name, script, &tokens, bounded) => {
                    Item::Value(format!("{name}{script}"))
                }
                _ if regex!("^[xy]$|^[0-9](?:[,_]i)?$|^i,[0-9]$").is_match(script) => {
                    Item::Value(format!("{name}{}", script.replace(['i', ',', '_'], "")))
                }
                _ => Item::Value(name.clone()),
            };
            let is_index = script.is_empty() && is_index(text, token, &self.text);
            let is_element = item.name() != Some(name)
                && self.items.iter().any(|it| matches!(it, Item::Array(own, ..) if own == name));
            let counts = PHRASES.has("counted", &text[token.span.end..]);
            let is_meant = |own: &String| {
                Some(own.as_str()) == item.name() || (counts && own.eq_ignore_ascii_case(name))
            };
            let is_count = [&self.line_count, &self.value_count]
                .into_iter()
                .flatten()
                .any(|count| count.names().iter().any(is_meant));
            let Some(own) =
                item.name().filter(|_| !(is_index || is_element || is_count)).map(str::to_owned)
            else {
                continue;
            };
            let before = &text[..token.span.start];
            let is_measured = PHRASES.has("before-measured", before)
                || PHRASES.has("after-measured", &text[token.span.end..]);
            let is_declared = (PHRASES.has("declaring", before) && !is_measured)
                || listed_up_to.is_some_and(|end| PHRASES.has("listing", &before[end..]));
            listed_up_to = is_declared.then_some(token.span.end);
            if is_declared
                && self.items.iter().all(|earlier| {
                    earlier.name().is_some_and(|it| self.declared.iter().any(|other| other == it))
                        || known_before.contains(earlier.name().unwrap_or(""))
                })
            {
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
