//! The conditions that a sentence puts on printed values, and whether they are all that it asks.

use std::ops::Range;

use regex::regex;

use super::layout::OutputLayout;
use crate::statement::facts::{ConstraintKind, Fact, read_sentence};
use crate::statement::formula::{Symbol, tokens};
use crate::statement::lang::PHRASES;
use crate::statement::layout::Sentence;

/// A part of a sentence that has been understood from end to end.
pub struct Demand {
    pub span: Range<usize>,
    pub facts: Vec<Fact>,
}

/// The formulas in brackets, and the conditions after "such that".
pub fn in_sentence(sentence: &str, output: &OutputLayout) -> Vec<Demand> {
    let read =
        |span: Range<usize>| Some(Demand { facts: facts(&sentence[span.clone()], output)?, span });
    // What comes after an "if" holds only sometimes.
    let sure = PHRASES.before("branching", sentence);
    if sure.len() < sentence.len() && !PHRASES.has("printing", sure) && !PHRASES.has("task", sure) {
        return Vec::new();
    }
    let opening = PHRASES.matches("before-demands", sure).min_by_key(|it| it.start());
    let head = &sure[..opening.map(|it| it.start()).filter(|&at| at > 0).unwrap_or(sure.len())];
    if PHRASES.has("or-else", head) {
        return Vec::new();
    }
    let bracketed = regex!(r"[^_^]\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)").captures_iter(head);
    let formulas =
        bracketed.filter_map(|it| it.get(1)).filter(|it| it.as_str().contains(['<', '>']));
    let mut demands = Vec::from_iter(formulas.filter_map(|it| read(it.range())));
    let bare = PHRASES.captures("bare-bounds", head).filter_map(|it| it.get(1));
    demands.extend(bare.filter_map(|it| read(it.range())));
    demands.extend(PHRASES.captures("named-attribute", head).filter_map(|it| {
        let facts = facts(&format!("{} is {}", &it[2], &it[1]), output)?;
        Some(Demand { span: it.get(1)?.range(), facts })
    }));
    let listed_apart =
        PHRASES.captures("named-distinct", head).filter(|it| output.is_printed(&it[2]));
    demands.extend(listed_apart.filter_map(|it| {
        let facts = vec![Fact::property(ConstraintKind::Distinct, &[&it[2]])];
        Some(Demand { span: it.get(1)?.range(), facts })
    }));
    let Some(start) = opening.map(|it| it.end()) else { return demands };
    if let Some(all) = read(start..sentence.len()) {
        demands.push(all);
        return demands;
    }
    let listed = PHRASES.before("after-demands", &sure[start..]);
    let is_cut_short = start + listed.len() < sentence.len()
        && !sentence[start + listed.len()..].starts_with([' ', ',']);
    if PHRASES.has("alternative-demand", listed) {
        return demands;
    }
    let joints = PHRASES.matches("between-demands", listed).map(|it| it.range());
    // A condition that runs into words that were not understood may be changed by them.
    let last = (!is_cut_short).then_some(listed.len()..listed.len());
    let mut from = 0;
    for joint in joints.chain(last) {
        // A comma may be within a formula, so a part that is not read is tried with the next.
        let demand = read(start + from..start + joint.start);
        if demand.is_some() || listed[joint.clone()].contains(char::is_alphabetic) {
            from = joint.end;
        }
        demands.extend(demand);
    }
    demands
}

/// An item of a list of conditions.
pub fn in_item(item: &str, output: &OutputLayout) -> Option<Demand> {
    Some(Demand { span: 0..item.len(), facts: facts(item, output)? })
}

/// `None` unless every word is understood, and all that it says is about printed values.
fn facts(text: &str, output: &OutputLayout) -> Option<Vec<Fact>> {
    // A paste may have flattened 10^9 or 2^30, and a bound of 109 would refuse right outputs.
    if regex!(r"(?-u:\b)(10[2-9]|101[0-8]|2[1-6][0-9])(?-u:\b)").is_match(text) {
        return None;
    }
    let text = PHRASES.without("must-hold", text);
    let reading = read_sentence(&Sentence::outside_input(text.trim(), &[]), &output.fields);
    let is_sure = reading.is_whole
        && !PHRASES.has("unclear-subject", &text)
        && !reading.has_stray_words
        && !reading.is_conditional
        && !reading.is_explanation
        && reading.assumed.is_empty();
    let is_of_output = |fact: &Fact| fact.names().iter().any(|name| output.is_printed(name));
    let mut facts = reading.facts;
    facts.retain(|fact| is_of_output(fact) || !matches!(fact, Fact::LooseBound(..)));
    // Digits that are read as a text would get a number's bounds as those of their length.
    let bounds_text = facts.iter().filter_map(Fact::as_bound).any(|it| output.fields.is_text(it.0));
    let is_sure = is_sure && (!bounds_text || PHRASES.has("of-a-length", &text));
    // The format language rounds each quotient down, so `4/7*n` would be 0.
    let is_sure = is_sure && !facts.iter().any(|it| regex!(r"/.*\*").is_match(&it.to_string()));
    (is_sure && !facts.is_empty() && facts.iter().all(is_of_output)).then_some(facts)
}

/// Whether a text has only names, counts and the words that lay lines out.
pub fn asks_nothing(text: &str, output: &OutputLayout) -> bool {
    let rest = ["line-count", "plain-output"]
        .iter()
        .fold(text.to_owned(), |it, set| PHRASES.without(set, &it));
    tokens(&rest).iter().all(|token| match &token.symbol {
        Symbol::Word(word, script) => output.fields.meaning(word, script).is_some(),
        Symbol::Sign(sign) => ",.()...:;-—–".contains(sign.as_str()),
        _ => false,
    })
}
