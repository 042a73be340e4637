//! Reads one sentence, and tells whether its facts were all that it says.

use log::trace;
use regex::regex;

use super::constraint::{Constraint, ConstraintKind, Placement};
use super::explanation;
use super::fact::{Fact, listed_facts};
use super::mention::mentions;
use super::polarity::{Claim, Polarity};
use super::reading::{Reading, SentenceReader};
use super::scope::Scope;
use crate::statement::formula::{Symbol, Term, Token, tokens};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence, topic};
use crate::value::Side;

/// A promise may have so many words that are not understood and still count as read.
const MOST_STRAY_WORDS: usize = 3;

pub fn read_sentence(sentence: &Sentence, fields: &Fields) -> Reading {
    trace!("sentence: {}", sentence.text);
    let reading = Reading { is_whole: true, ..Reading::default() };
    if explanation::only_allows(sentence.text) && !sentence.is_layout {
        trace!("  passed over: it only says what else may come");
        return reading;
    }
    // How the input ends is in the layout already.
    let is_open_ended = fields.are_open_ended();
    let asides = [
        ("aside", true),
        ("closing-line", is_open_ended),
        ("end-of-file", is_open_ended),
        ("no-leading-zeros", fields.0.iter().all(|field| !field.is_text || field.is_numeral)),
    ];
    let asides = asides.iter().filter(|(_, applies)| *applies).map(|(set, _)| *set);
    let has_aside = asides.clone().any(|set| PHRASES.has(set, sentence.text));
    let asides = asides.chain(sentence.is_layout.then_some("describing"));
    let rest =
        asides.fold(with_index_i(sentence.text, fields), |it, set| PHRASES.without(set, &it));
    let mut reader = SentenceReader { sentence, fields, rest, reading, claims: Vec::new() };
    reader.phrases(&PHRASES.rules);
    let unscoped = std::mem::take(&mut reader.reading.facts);
    let scope = Scope::take(&mut reader.rest, fields);
    let has_aside = reader.pass_over_selector() || has_aside;
    reader.conditions();
    let has_indices = reader.chains();
    reader.pass_over_task();
    reader.pass_over_glossed_ranges();
    reader.idioms();
    reader.phrases(&PHRASES.facts);
    reader.quoted();
    reader.further_letters();
    let is_left_open = reader.keep_affirmed(scope.as_ref(), unscoped);
    if scope.is_some_and(|it| it.is_shown) && !PHRASES.has("promising", &reader.rest) {
        trace!("  the rest tells what the query does");
        return reader.reading;
    }
    let rest =
        if has_indices { PHRASES.without("if-then", &reader.rest) } else { reader.rest.clone() };
    reader.judge_leftover(rest, has_aside, has_indices || is_left_open);
    reader.doubt_rival_bounds();
    reader.reading.affirmed = reader.reading.facts.clone();
    if !reader.reading.is_whole && !sentence.is_layout {
        reader.drop_unclear_claims();
    }
    reader.spread_over_grids();
    reader.round_up_fractions();
    reader.reading
}

impl SentenceReader<'_> {
    /// Drops the facts that the sentence denies or leaves open, and keeps the rest to its
    /// `scope`. Gives whether it leaves something open.
    fn keep_affirmed(&mut self, scope: Option<&Scope>, mut unscoped: Vec<Fact>) -> bool {
        let Self { claims, rest, reading, fields, .. } = self;
        let others =
            Vec::from_iter(claims.extract_if(.., |it| it.polarity(rest) != Polarity::Affirmed));
        let is_open = |claim: &Claim| claim.polarity(rest) == Polarity::LeftOpen;
        for claim in others.iter().filter(|claim| !claim.facts.is_empty()) {
            trace!("  not affirmed: {}", listed_facts(&claim.facts));
            reading.require(is_open(claim), "it denies something");
            let is_said_elsewhere = |fact: &Fact| claims.iter().any(|it| it.facts.contains(fact));
            for facts in [&mut reading.facts, &mut unscoped] {
                facts.retain(|fact| !claim.facts.contains(fact) || is_said_elsewhere(fact));
            }
        }
        drop_wider_letters(&mut reading.facts);
        if let Some(scoped) = scope.map(|it| it.apply(std::mem::take(&mut reading.facts), fields)) {
            reading.require(scoped.is_some(), "it cannot be kept to its kind of query");
            reading.facts = scoped.unwrap_or_default();
        }
        reading.facts.extend(unscoped);
        let open = Vec::from_iter(others.iter().filter(|claim| is_open(claim)));
        for Claim { span, .. } in &open {
            let Some((before, after)) = rest.split_at_checked(span.start) else { continue };
            *rest = PHRASES.without("leaves-open", before) + after;
        }
        !open.is_empty()
    }

    /// The number that tells the kind of a query is in the layout already, with its bounds. Gives
    /// whether the sentence had those.
    fn pass_over_selector(&mut self) -> bool {
        let has_kinds = self.fields.0.iter().any(|field| !field.leads.is_empty());
        let rest = PHRASES.replaced("few-values", &self.rest, |found| {
            let is_selector = has_kinds && self.fields.meaning(&found["name"], "").is_none();
            if is_selector { " ".repeat(found[0].len()) } else { found[0].to_owned() }
        });
        std::mem::replace(&mut self.rest, rest) != self.rest
    }

    /// After the bounds of a query, what it asks for is not about the input.
    fn pass_over_task(&mut self) {
        let start = PHRASES.before("before-query-meaning", &self.rest).len();
        if self.claims.iter().any(|it| it.span.end <= start && !it.facts.is_empty())
            && !PHRASES.has("amid-a-meaning", &self.rest[start..])
        {
            let blanks = " ".repeat(self.rest.len() - start);
            self.rest.replace_range(start.., &blanks);
        }
    }

    /// Once formulas have bounded a line, a range amid what its values mean is about something
    /// else: "a_i (1 <= a_i <= 9) — the prices of the goods from 1 to n".
    fn pass_over_glossed_ranges(&mut self) {
        let is_bounded = |name: &&str| {
            self.reading.facts.iter().any(|fact| {
                matches!(fact, Fact::Bound(_, Side::High, _) | Fact::Chain { .. })
                    && fact.names().contains(name)
            })
        };
        let topic = self.sentence.topic();
        if self.sentence.is_layout && !topic.is_empty() && topic.iter().all(is_bounded) {
            let start = PHRASES.before("before-meaning", &self.rest).len();
            let gloss = PHRASES.replaced("range-of-things", &self.rest[start..], |found| {
                let is_of_values = PHRASES.is("before-own-range", &found["before"]);
                if is_of_values { found[0].to_owned() } else { " ".repeat(found[0].len()) }
            });
            self.rest.replace_range(start.., &gloss);
        }
    }

    /// Whether the sentence lays out a line and bounds each of its values. Its other words then
    /// tell what those stand for, in which "not", "same" and their like are common.
    fn bounds_its_line(&self) -> bool {
        let is_bounded = |name: &&str| {
            let gives_range = |fact: &&Fact| {
                fact.as_constraint().is_none() && !matches!(fact, Fact::LooseBound(..))
            };
            self.reading.facts.iter().filter(gives_range).any(|fact| fact.names().contains(name))
        };
        let is_formula = |claim: &Claim| {
            let is_telling = self.sentence.is_layout || !claim.facts.is_empty();
            is_telling
                && self.sentence.text.get(claim.span.clone()).is_some_and(|it| it.contains('<'))
        };
        // As in "0 < N <= 9 Number of stones".
        let is_before_gloss = |claim: &Claim| {
            claim.span.start == 0
                && self.rest.trim_start().starts_with(|c: char| c.is_uppercase() || c == '(')
        };
        let topic = self.sentence.topic();
        match topic.is_empty() || !self.sentence.is_layout {
            true => self.claims.iter().any(|it| {
                is_formula(it) && (is_before_gloss(it) || self.rest[..it.span.start].ends_with('('))
            }),
            false => {
                topic.iter().all(is_bounded)
                    || self.claims.iter().any(is_formula)
                    || PHRASES.has("glossed-names", self.sentence.text)
            }
        }
    }

    /// Whether unknown nouns follow the first understood phrase, and so may say more. Those before
    /// it only name the subject, and those that describe a line of the input count as known.
    fn has_unknown_predicate(&self, rest: &str) -> bool {
        let first = self.claims.iter().map(|claim| claim.span.start).min().unwrap_or(0);
        let after = ["harmless", "only", "filler"]
            .iter()
            .fold(rest.get(first..).unwrap_or_default().to_owned(), |it, set| {
                PHRASES.without(set, &it)
            });
        let of_layout = || self.sentence.topics.iter().flat_map(|topic| &topic.nouns);
        let is_known =
            |noun: &String| of_layout().any(|(at, own)| own == noun && *at < self.sentence.place);
        // Where the verb comes last, as in Korean, it is always left over.
        !topic::nouns(&after).iter().all(|noun| is_known(noun) || !noun.is_ascii())
    }

    /// The format language rounds down, which would let a value fall short of `(N-1)/2`.
    fn round_up_fractions(&mut self) {
        for fact in self.reading.facts.iter_mut().filter(|_| !self.sentence.text.contains("floor"))
        {
            if let Fact::Bound(name, Side::Low, term) = fact
                && let Term::Binary('/', above, below) = &*term
                && let Some(by @ 2..) = below.constant()
                && self.fields.get(name).is_some_and(|it| !it.is_real())
                && !self.sentence.text.contains("ceil")
            {
                *term = above.clone().plus(by - 1).with('/', Term::Number(by));
            }
        }
    }

    /// If an unnamed value got two different limits on one side, they were meant for two values.
    fn doubt_rival_bounds(&mut self) {
        let limits = Vec::from_iter(self.reading.facts.iter().filter_map(|fact| match fact {
            Fact::Bound(name, side, term) => {
                Some((self.fields.get(name)?, *side, term.constant()?))
            }
            _ => None,
        }));
        let has_rivals = limits.iter().any(|(field, side, value)| {
            let mut own = limits.iter().filter(|it| it.0.name == field.name && it.1 == *side);
            field.is_unnamed && own.any(|it| it.2 != *value)
        });
        self.reading.require(!has_rivals, "it has two limits for one value");
    }

    /// What a sentence says of the values `a_(i,j)` as a list is about all the rows together.
    fn spread_over_grids(&mut self) {
        use ConstraintKind::{Count, Covers, Distinct};
        let text = self.sentence.text.replace(", j)", ",j)");
        for fact in self.reading.facts.iter_mut().filter(|_| !self.sentence.is_layout) {
            if let Fact::Constraint(constraint @ Constraint { placement: Placement::List, .. }) =
                fact
                && let Some(Field { name, is_array: true, depth: 1.., .. }) =
                    self.fields.last_of(&constraint.names)
                && matches!(constraint.kind, Some(Distinct | Covers | Count))
                && (text.contains(&format!("{name}_(i,j)")) || PHRASES.has("in-whole-grid", &text))
                && !text.contains("(i,k)")
            {
                constraint.placement = Placement::Grid;
            }
        }
    }

    /// Decides whether the words that gave no fact may restrict the input. A remark is a formula
    /// about indices, or a phrase that leaves something open.
    fn judge_leftover(&mut self, rest: String, has_aside: bool, has_remark: bool) {
        let bounds_its_line = self.bounds_its_line();
        let has_unknown_predicate = self.has_unknown_predicate(&rest);
        let Self { sentence, fields, reading, .. } = self;
        let says = |set: &str| PHRASES.has(set, sentence.text);
        let has_reals = fields.0.iter().any(Field::is_real);
        let has_facts = !reading.facts.is_empty();
        let has_letters =
            reading.facts.iter().any(|it| matches!(it, Fact::Letters(..) | Fact::Choices(..)));
        reading.is_exhaustive = has_letters && says("only");
        let counts = ["line-span", "line-count", "value-count"];
        let rest = (["only", "between-letters"].into_iter().filter(|_| has_letters))
            .chain(["harmless"])
            .chain(has_reals.then_some("real"))
            .chain(counts.into_iter().filter(|_| sentence.is_layout))
            .chain(["stressing"])
            .fold(rest, |rest, set| PHRASES.without(set, &rest));
        reading.is_conditional = PHRASES.has("conditional", &rest) && !sentence.is_layout;
        reading.is_explanation = !sentence.is_layout && says("explaining") && !says("binding");
        // "If x_i = 1, the lamp is on" has no consequence for the input.
        let consequence = PHRASES
            .find("if-value", sentence.text)
            .map(|it| &sentence.text[it.get_match().end()..]);
        let is_of_story = |it: &str| {
            !PHRASES.has("restricting", &PHRASES.without("if-value", it))
                && !PHRASES.has("following", it)
        };
        reading.is_explanation |= !sentence.is_layout
            && stray_words(&rest, fields) > 0
            && consequence.is_some_and(is_of_story);
        reading.is_explanation &=
            consequence.is_none() || !explanation::relates_values(sentence.text);
        let explains = explanation::explains_values(sentence.text, &rest, fields);
        reading.is_explanation |= explains && !sentence.is_layout && stray_words(&rest, fields) > 0;
        if reading.is_explanation {
            trace!("  passed over: it explains what values stand for");
            reading.is_whole = true;
            return;
        }
        let unknown = stray_words(&rest, fields);
        (reading.has_stray_words, reading.is_wordy) = (unknown > 0, unknown > 2 * MOST_STRAY_WORDS);
        let left = || Vec::from_iter(rest.split_whitespace()).join(" ");
        let is_harmless = says("harmless") || has_aside;
        let is_calm = !PHRASES.has("alarming", &rest)
            && !PHRASES.has("real", &rest)
            && (sentence.is_layout || !PHRASES.has("claiming", &rest))
            && !reading.is_conditional;
        let is_narrative = says("known-language") && !says("restricting") && !says("of-spelling");
        let describes_a_line = (!sentence.topic().is_empty() || reading.is_about_a_line)
            && (sentence.is_layout
                || has_facts
                || is_narrative
                || !mentions(sentence.text, fields).is_empty());
        let says_no_more = unknown == 0 && (is_harmless || has_facts || has_remark);
        let is_prose = sentence.is_in_input_section() && !sentence.topics.is_empty();
        let is_description = (says("telling")
            || ((says("among-remarks") || is_prose) && is_narrative && !has_facts))
            && !says("promising");
        let is_idle = ((describes_a_line || is_harmless || is_description) && is_calm)
            || (bounds_its_line && !reading.is_conditional && !PHRASES.has("restricting", &rest))
            || explains
            || (is_prose && explanation::only_tells(sentence.text, &rest));
        reading.require(says_no_more || is_idle, format!("\"{}\" is left over", left()));
        // In a promise, even harmless-looking words that are left over may be another constraint.
        let is_in_part = unknown > MOST_STRAY_WORDS || has_unknown_predicate;
        let says_more = !has_facts || (!sentence.is_layout && is_in_part);
        reading.says_more = says_more && unknown > 0;
        let promises_more = says("promising") && reading.says_more;
        reading.require(!promises_more, format!("it also promises \"{}\"", left()));
        reading.require(has_reals || !says("real"), "the samples have no real numbers");
        if reading.is_whole && unknown > 0 {
            trace!("  passed over, as it only describes: \"{}\"", left());
        }
    }

    /// In a sentence that is half understood, unknown words beside a phrase may be its true subject.
    fn drop_unclear_claims(&mut self) {
        for claim in &self.claims {
            let around = self.rest.get(claim.clause(&self.rest)).unwrap_or_default();
            let around = PHRASES.without("harmless", around);
            let is_derived = PHRASES.has("of-a-derived-value", &around);
            let is_attached = self
                .rest
                .get(..claim.span.start)
                .is_some_and(|it| PHRASES.has("before-own-bound", it));
            if is_derived || (!is_attached && stray_words(&around, self.fields) > MOST_STRAY_WORDS)
            {
                trace!("  dropped, as its subject is unclear: {}", listed_facts(&claim.facts));
                self.reading.facts.retain(|fact| !claim.facts.contains(fact.unscoped()));
            }
        }
    }
}

/// How many words and signs of a text are neither names nor mere filling.
fn stray_words(text: &str, fields: &Fields) -> usize {
    let is_known = |symbol: &Symbol| match symbol {
        Symbol::Word(word, script) => {
            fields.meaning(word, script).is_some()
                || !fields.numbered(word).is_empty()
                || word.len() > 3 && !script.is_empty()
        }
        Symbol::Sign(sign) => ",.()...:;-{}|".contains(sign.as_str()),
        _ => false,
    };
    let left = tokens(&PHRASES.without("filler", &format!("{text} ")));
    // A Korean word is a run of signs.
    let is_syllable = |token: &Token| matches!(&token.symbol, Symbol::Sign(sign) if sign.starts_with(char::is_alphabetic));
    let words = left.chunk_by(|one, next| {
        is_syllable(one) && is_syllable(next) && one.span.end == next.span.start
    });
    words.filter(|word| !is_known(&word[0].symbol)).count()
}

/// In "the lowercase letters `a` and `b`", the class only describes the two.
fn drop_wider_letters(facts: &mut Vec<Fact>) {
    let all = facts.clone();
    facts.retain(|fact| {
        let Fact::Letters(name, class) = fact else { return true };
        let is_within = |c: &char| match class.as_str() {
            "a-z" => c.is_ascii_lowercase(),
            "A-Z" => c.is_ascii_uppercase(),
            "a-zA-Z" => c.is_ascii_alphabetic(),
            _ => class == "0-9" && c.is_ascii_digit(),
        };
        let others = all.iter().filter_map(|other| match other {
            Fact::Letters(own, letters) if own == name && letters != class => {
                Some(letters).filter(|_| class != "a-zA-Z" || !letters.contains('-'))
            }
            _ => None,
        });
        others.flat_map(|letters| letters.chars()).filter(is_within).count() < 2
    });
}

/// The format language has one usual name for an index, so `p_v < v` becomes `p_i < i`.
fn with_index_i(text: &str, fields: &Fields) -> String {
    // `p_x` may be a name of its own.
    let scripted = regex!(r"([A-Za-z]*)_(?:([b-hl-z])(?-u:\b)|\(([b-hj-z]) ?[-+] ?1\))");
    let mut scripts = scripted.captures_iter(text).map(|found| found.extract::<2>().1);
    let is_free = |name: &str| fields.get(name).is_none();
    let index = scripts.find(|it| is_free(&it.concat()) && is_free(it[1]) && !text.contains("_i"));
    let renamed = |found: &regex::Captures| {
        let letter = if Some(&found[2]) == index.map(|it| it[1]) { "i" } else { &found[2] };
        format!("{}{letter}", &found[1])
    };
    regex!(r"(_|(?-u:\b))([a-z])(?-u:\b)").replace_all(text, renamed).into()
}
