//! Reads one sentence, and tells whether its facts were all that it says.

use regex::regex;

use super::fact::Fact;
use super::fields::{Field, Fields};
use super::guard::Guard;
use super::mention::mentions;
use super::phrases::PHRASES;
use super::polarity::{Claim, Polarity};
use super::reading::{Reader, Reading, Sentence};
use super::term::{Symbol, tokens};

/// A promise may have so many words that are not understood and still count as read.
const MOST_STRAY_WORDS: usize = 3;

pub fn read(sentence: &Sentence, fields: &Fields) -> Reading {
    let reading = Reading { is_whole: true, ..Reading::default() };
    let allows_more = PHRASES.has("permissive", sentence.text)
        && !PHRASES.has("restrictive", &PHRASES.without("permissive", sentence.text));
    if allows_more && !sentence.is_layout {
        return reading;
    }
    // How the input ends is in the shape already, and that numbers are real is in the samples.
    let has_reals = fields.0.iter().any(Field::is_real);
    let is_open_ended = fields.are_open_ended();
    let asides = [
        ("aside", true),
        ("closing-line", is_open_ended),
        ("end-of-file", is_open_ended),
        ("no-leading-zeros", fields.0.iter().all(|field| !field.is_text)),
    ];
    let asides = asides.iter().filter(|(_, applies)| *applies).map(|(mark, _)| *mark);
    let has_aside = asides.clone().any(|mark| PHRASES.has(mark, sentence.text));
    let bare =
        asides.fold(with_index_i(sentence.text, fields), |it, mark| PHRASES.without(mark, &it));
    let mut reader = Reader {
        sentence,
        fields,
        rest: if sentence.is_layout { PHRASES.without("describing", &bare) } else { bare },
        reading,
        claims: Vec::new(),
    };
    reader.phrases(&PHRASES.rules);
    let unguarded = std::mem::take(&mut reader.reading.facts);
    let guard = (!sentence.is_layout).then(|| Guard::take(&mut reader.rest, fields)).flatten();
    let has_indices = reader.chains();
    reader.phrases(&PHRASES.facts);
    reader.quoted();
    let Reader { rest, mut reading, claims, .. } = reader;
    let (mut unguarded, unread_words) = (unguarded, rest.clone());
    let (affirmed, others): (Vec<&Claim>, Vec<&Claim>) =
        claims.iter().partition(|claim| claim.polarity(&rest) == Polarity::Affirmed);
    for claim in others.iter().filter(|claim| !claim.facts.is_empty()) {
        reading.is_whole &= claim.polarity(&rest) == Polarity::LeftOpen;
        let is_said_elsewhere = |fact: &Fact| affirmed.iter().any(|it| it.facts.contains(fact));
        for facts in [&mut reading.facts, &mut unguarded] {
            facts.retain(|fact| !claim.facts.contains(fact) || is_said_elsewhere(fact));
        }
    }
    let is_left_open = others.iter().any(|claim| claim.polarity(&rest) == Polarity::LeftOpen);
    let rest = if is_left_open { PHRASES.without("leaves-open", &rest) } else { rest };
    if let Some(guard) = guard {
        let guarded = guard.apply(&reading.facts);
        reading.is_whole &= guarded.is_some();
        reading.facts = guarded.unwrap_or_default();
    }
    reading.facts.extend(unguarded);
    let rest = if has_indices {
        regex!(r"(?i)(?-u:\b)(if|then)(?-u:\b)").replace_all(&rest, "").into()
    } else {
        rest
    };

    drop_wider_letters(&mut reading.facts);
    let has_letters =
        reading.facts.iter().any(|it| matches!(it, Fact::Letters(..) | Fact::Choices(..)));
    reading.is_exhaustive = has_letters && PHRASES.has("only", sentence.text);
    let rest = if has_letters { PHRASES.without("only", &rest) } else { rest };
    let counted = ["line-span", "line-count", "value-count"];
    let counted = counted.into_iter().filter(|_| sentence.is_layout);
    let rest = ["harmless"]
        .into_iter()
        .chain(has_reals.then_some("real"))
        .chain(counted)
        .chain(["stressing"])
        .fold(rest, |rest, mark| PHRASES.without(mark, &rest));
    let is_harmless = PHRASES.has("harmless", sentence.text) || has_aside;
    reading.is_conditional = PHRASES.has("conditional", &rest) && !sentence.is_layout;
    let unknown = stray_words(&rest, fields);
    let says_no_more = unknown == 0;
    let is_calm =
        !PHRASES.has("alarming", &rest) && !PHRASES.has("real", &rest) && !reading.is_conditional;
    let is_prose = (!sentence.topic().is_empty() || reading.is_about_a_line)
        && (sentence.is_layout
            || is_harmless
            || !reading.facts.is_empty()
            || describes_a_name(sentence, fields));
    reading.is_explanation = !sentence.is_layout
        && PHRASES.has("explaining", sentence.text)
        && !PHRASES.has("binding", sentence.text);
    if reading.is_explanation {
        return Reading { is_whole: true, ..reading };
    }
    reading.is_whole &= (says_no_more && (is_harmless || !reading.facts.is_empty() || has_indices))
        || ((is_prose || is_harmless) && is_calm);
    // Whatever a promise says beyond its facts may be another constraint, however calm its words.
    let is_doubtful_promise = PHRASES.has("promising", sentence.text)
        && (reading.facts.is_empty() || (!sentence.is_layout && unknown > MOST_STRAY_WORDS));
    reading.is_whole &= !is_doubtful_promise || says_no_more || PHRASES.has("aside", sentence.text);
    // Samples that happen to hold whole numbers do not make real ones integers.
    reading.is_whole &= has_reals || !PHRASES.has("real", sentence.text);
    // In a sentence that is half understood, unknown words beside a phrase may be its true subject.
    let is_half_understood = !reading.is_whole && !sentence.is_layout;
    for claim in affirmed.iter().filter(|_| is_half_understood) {
        let around = unread_words.get(claim.clause(&unread_words)).unwrap_or_default();
        let around = PHRASES.without("harmless", around);
        let has_subject = !PHRASES.has("of-a-derived-value", &around);
        if stray_words(&around, fields) > MOST_STRAY_WORDS || !has_subject {
            reading.facts.retain(|fact| !claim.facts.contains(fact));
        }
    }
    reading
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
    left.iter().filter(|token| !is_known(&token.symbol)).count()
}

/// In "the lowercase letters `a` and `b`", the class only describes the two.
fn drop_wider_letters(facts: &mut Vec<Fact>) {
    let all = facts.clone();
    facts.retain(|fact| {
        let Fact::Letters(name, class) = fact else { return true };
        let is_within: fn(char) -> bool = match class.as_str() {
            "a-z" => |c| c.is_ascii_lowercase(),
            "A-Z" => |c| c.is_ascii_uppercase(),
            "a-zA-Z" => |c| c.is_ascii_alphabetic(),
            "0-9" => |c| c.is_ascii_digit(),
            _ => return true,
        };
        let others = all.iter().filter_map(|other| match other {
            Fact::Letters(own, letters) if own == name && letters != class => {
                Some(letters).filter(|_| class != "a-zA-Z" || !letters.contains('-'))
            }
            _ => None,
        });
        others.flat_map(|letters| letters.chars()).filter(|&c| is_within(c)).count() < 2
    });
}

/// The format language has one usual name for an index, so `p_v < v` becomes `p_i < i`.
fn with_index_i(text: &str, fields: &Fields) -> String {
    // `p_x` may be a name of its own.
    let scripts = regex!(r"([A-Za-z]*)_(?:([b-hl-z])(?-u:\b)|\(([b-hj-z]) ?[-+] ?1\))")
        .captures_iter(text)
        .map(|found| found.extract::<2>().1)
        .filter(|[name, script]| fields.get(&format!("{name}{script}")).is_none())
        .map(|[_, script]| script.to_owned());
    let mut scripts = scripts.filter(|_| !text.contains("_i"));
    let index = scripts.find(|script| fields.get(script).is_none());
    let renamed = |found: &regex::Captures| {
        format!(
            "{}{}",
            &found[1],
            if Some(&found[2]) == index.as_deref() { "i" } else { &found[2] }
        )
    };
    regex!(r"(_|(?-u:\b))([a-z])(?-u:\b)").replace_all(text, renamed).into()
}

/// Such as "Here n is the number of cities".
fn describes_a_name(sentence: &Sentence, fields: &Fields) -> bool {
    !mentions(sentence.text, fields).is_empty()
}
