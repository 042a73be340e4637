//! Which sentences may restrict the input, though the format does not state them.

use super::rule::RuleKind::{self, *};
use crate::statement::lang::PHRASES;

/// What a story may say of the input in passing, each with the rules of which one would state it.
const TRAITS: [(&str, &[RuleKind]); 9] = [
    ("said-distinct", &[Distinct, Permutation, Increasing, Decreasing, Simple, Unequal]),
    ("said-permutation", &[Permutation, Distinct]),
    ("said-tree", &[Tree]),
    ("said-connected", &[Connected, Tree, Reachable]),
    ("said-simple", &[Simple, Tree, Distinct]),
    ("said-sorted", &[Sorted, Increasing, Decreasing, Nonincreasing, Neighbour]),
    ("said-polygon", &[Convex, Polygon]),
    ("said-of-numbers", &[Remainder, Prime, Gcd]),
    ("said-of-structure", &[Dag, Balanced, Disjoint, Symmetric]),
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
pub fn has_unstated_trait(sentence: &str, stated: &[RuleKind]) -> bool {
    // What follows the task, or a condition, is about something else.
    let described = PHRASES.before("not-describing", sentence);
    let is_unstated = |(mark, rules): &(&str, &[RuleKind])| {
        PHRASES.has(mark, described) && !rules.iter().any(|rule| stated.contains(rule))
    };
    TRAITS.iter().any(is_unstated) && !PHRASES.has("defining", sentence)
}
