//! Sentences that tell what values mean. They are full of "not", "same" and "if", and restrict
//! nothing, so they are known by their build and not by their words.

use super::mention::mentions;
use crate::statement::lang::PHRASES;
use crate::statement::layout::Fields;

/// "The i-th number is 1 if the lamp is on, and 0 otherwise." Each value has a meaning of its own,
/// so none is the consequence of another. `rest` is what gave no facts.
pub fn explains_values(text: &str, rest: &str, fields: &Fields) -> bool {
    let named = mentions(text, fields).into_iter().flat_map(|it| it.fields);
    let mut named = Vec::from_iter(named.filter(|it| !it.is_count).map(|it| &it.name));
    named.dedup();
    let is_of_a_count = PHRASES.find("if-value", text).is_some_and(|found| {
        mentions(&found[0], fields).last().is_some_and(|it| it.fields[0].is_count)
    });
    PHRASES.has("plain-value", text)
        && !relates_values(text)
        && named.len() <= 1
        && !is_of_a_count
        && !is_binding(text, rest)
        && !PHRASES.has("more-values", text)
}

/// Whether it has more values than meanings, as "if a number is 0, the next one is 1" has.
pub fn relates_values(text: &str) -> bool {
    PHRASES.matches("plain-value", text).count() > PHRASES.matches("giving-a-meaning", text).count()
}

/// Whether it only says what else may come. "The sum is even, so it can be halved" says more.
pub fn only_allows(text: &str) -> bool {
    let head = PHRASES.before("permissive", text);
    head.len() < text.len()
        && !PHRASES.has("restrictive", &PHRASES.without("permissive", text))
        && !(PHRASES.has("between-clauses", head)
            && PHRASES.has("finite-verb", head)
            && PHRASES.has("restricting", head))
}

/// "Equal numbers stand for the same colour", or "a price may be zero".
pub fn only_tells(text: &str, rest: &str) -> bool {
    let subject = PHRASES.before("telling-verb", text);
    let tells = subject.len() < text.len() && !PHRASES.has("finite-verb", subject);
    let allows = PHRASES.has("possibly", text)
        && !PHRASES.has("limiting", &PHRASES.without("possibly", rest));
    (tells || allows) && !is_binding(text, rest) && !PHRASES.has("conditional", subject)
}

fn is_binding(text: &str, rest: &str) -> bool {
    PHRASES.has("promising", text)
        || ["restricting", "of-structure", "further-claim"].iter().any(|it| PHRASES.has(it, rest))
}
