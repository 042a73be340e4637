//! Which sentences may restrict the input, though the format does not state them.

use super::constraint::ConstraintKind::{self, *};
use super::fact::Fact;
use super::idiom;
use super::meaning::Meaning;
use crate::statement::lang::PHRASES;

/// What a story may say of the input in passing, each with the constraints of which one would state it.
const TRAITS: [(&str, &[ConstraintKind]); 11] = [
    ("said-distinct", &[Distinct, Permutation, Increasing, Decreasing, Simple, Unequal]),
    ("said-permutation", &[Permutation, Distinct]),
    ("said-tree", &[Tree]),
    ("said-connected", &[Connected, Tree, Reachable]),
    ("said-simple", &[Simple, Tree, Distinct]),
    ("said-sorted", &[Sorted, Increasing, Decreasing, Nonincreasing, Neighbour]),
    ("said-polygon", &[Convex, Polygon]),
    ("said-of-numbers", &[Remainder, Prime, Gcd]),
    ("said-of-structure", &[Dag, Bipartite, Balanced, Disjoint, Symmetric]),
    ("said-forest", &[Forest, Tree]),
    ("said-of-shape", &[Symmetric, For]),
];

/// Whether a sentence says outright that every input is so.
pub fn is_promise(sentence: &str) -> bool {
    says(sentence, "promising")
}

/// Whether it sounds like that, though it may be only a rule of the game.
pub fn may_be_promise(sentence: &str) -> bool {
    // What follows the task is about what is to be made.
    let task = PHRASES.before("setting-a-task", sentence).len();
    says(sentence, "perhaps-promising")
        && PHRASES.matches("perhaps-promising", sentence).any(|it| it.start() < task)
        && !PHRASES.has("naming", sentence)
}

/// Whether a sentence speaks only of a graph's properties, and the `stated` kinds have them all.
pub fn is_implied(sentence: &str, stated: &[ConstraintKind], is_directed: bool) -> bool {
    let has = |kinds: &[ConstraintKind]| kinds.iter().any(|it| stated.contains(it));
    let holds = |meaning: &&str| match Meaning::of(meaning) {
        Meaning::OfEdges(None | Some(Simple)) => has(&[Simple, Tree]),
        Meaning::OfEdges(Some(Connected)) => !is_directed && has(&[Connected, Tree]),
        Meaning::OfEdges(Some(Forest | Dag)) if has(&[Tree]) => true,
        Meaning::OfEdges(Some(kind)) => kind != Distinct && has(&[kind]),
        _ => false,
    };
    idiom::gist(sentence).is_some_and(|meanings| meanings.iter().all(holds))
}

/// Whether a sentence, wherever it stands, cannot restrict the input.
pub fn is_irrelevant(sentence: &str) -> bool {
    PHRASES.has("irrelevant", sentence) && !PHRASES.has("still-binding", sentence)
}

fn says(sentence: &str, set: &str) -> bool {
    PHRASES.has(set, sentence)
        && PHRASES.has(set, &PHRASES.without("aside", sentence))
        && !PHRASES.has("consequence", sentence)
}

/// Whether a sentence of the story may restrict the input beyond the `stated` kinds of constraint. Where
/// the statement `lists_all` its constraints, it has to say so plainly.
pub fn may_bind(sentence: &str, stated: &[ConstraintKind], lists_all: bool) -> bool {
    let mut traits = TRAITS.iter().filter(|(set, _)| PHRASES.has(set, sentence)).peekable();
    let is_settled = traits.peek().is_some()
        && traits.all(|(_, kinds)| kinds.iter().any(|it| stated.contains(it)));
    let is_of_input = !lists_all || PHRASES.has("of-what-is-given", sentence);
    (is_promise(sentence) && !is_of_the_setting(sentence))
        || (!lists_all && !is_settled && may_be_promise(sentence))
        || (is_of_input && has_unstated_trait(sentence, stated))
}

/// Whether a story only asks to idealise its world, as in "you can assume that walls are thin".
fn is_of_the_setting(sentence: &str) -> bool {
    let rest = PHRASES.without("assuring", sentence);
    PHRASES.has("idealising", sentence)
        && ["restricting", "of-structure", "of-the-data"].iter().all(|set| !PHRASES.has(set, &rest))
}

/// Whether a fact is the trait that a sentence ascribes to what is given: "You are given a simple
/// graph, and ...". The rest of the sentence need not be understood.
pub fn is_trait_of_input(sentence: &str, fact: &Fact) -> bool {
    let described = PHRASES.before("not-describing", sentence);
    let is_it = |(set, constraints): &(&str, &[ConstraintKind])| {
        fact.is(constraints[0]) && PHRASES.has(set, described)
    };
    PHRASES.has("of-what-is-given", described) && TRAITS.iter().any(is_it)
}

/// Whether a sentence of the story describes what is given as something that the format does not.
fn has_unstated_trait(sentence: &str, stated: &[ConstraintKind]) -> bool {
    // What follows the task, or a condition, is about something else.
    let described = PHRASES.before("not-describing", sentence);
    let is_unstated = |(set, constraints): &(&str, &[ConstraintKind])| {
        PHRASES.has(set, described)
            && !constraints.iter().any(|constraint| stated.contains(constraint))
    };
    TRAITS.iter().any(is_unstated) && !PHRASES.has("defining", sentence)
}
