//! Which sentences may restrict the input, though the format does not state them.

use super::phrases::PHRASES;

/// What a story may say of the input in passing, each with the rules of which one would state it.
const TRAITS: [(&str, &[&str]); 9] = [
    (
        "said-distinct",
        &["distinct(", "permutation(", "increasing(", "decreasing(", "simple(", "!="],
    ),
    ("said-permutation", &["permutation(", "distinct("]),
    ("said-tree", &["tree(", "..i"]),
    ("said-connected", &["connected(", "tree(", "reachable(", "..i"]),
    ("said-simple", &["simple(", "tree(", "distinct("]),
    ("said-sorted", &["sorted(", "increasing(", "decreasing(", "[i-1]"]),
    ("said-polygon", &["convex(", "polygon("]),
    ("said-of-numbers", &["%", "prime(", "gcd("]),
    ("said-of-structure", &["dag(", "balanced(", "bipartite(", "disjoint(", "symmetric("]),
];

/// Whether a sentence says outright that every input is so.
pub fn is_promise(sentence: &str) -> bool {
    says(sentence, "promising")
}

/// Whether it sounds like that, though it may be only a rule of the game.
pub fn may_be_promise(sentence: &str) -> bool {
    says(sentence, "perhaps-promising")
}

/// Whether a sentence, wherever it stands, cannot restrict the input.
pub fn is_irrelevant(sentence: &str) -> bool {
    PHRASES.has("irrelevant", sentence) && !PHRASES.has("still-binding", sentence)
}

fn says(sentence: &str, mark: &str) -> bool {
    PHRASES.has(mark, sentence)
        && PHRASES.has(mark, &PHRASES.without("aside", sentence))
        && !PHRASES.has("consequence", sentence)
}

/// Whether a sentence of the story describes what is given as something that the format does not.
pub fn has_unstated_trait(sentence: &str, format: &str) -> bool {
    // What follows the task, or a condition, is about something else.
    let described = PHRASES.before("not-describing", sentence);
    let is_unstated = |(mark, rules): &(&str, &[&str])| {
        PHRASES.has(mark, described) && !rules.iter().any(|rule| format.contains(rule))
    };
    TRAITS.iter().any(is_unstated) && !PHRASES.has("defining", sentence)
}
