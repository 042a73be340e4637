//! What statements take for granted: an interval starts before it ends, and a journey that is asked
//! for can be made. These are guesses, which the samples must bear out. A format that is too narrow
//! misses a few inputs, where one that is too wide blames right programs.

use regex::regex;

use super::choice::{Choice, Suggested};
use super::hints::says;
use crate::statement::document::Statement;
use crate::statement::facts::{Constraint, ConstraintKind, Fact, Placement, mentions};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence, topic};

/// Each set of facts stands or falls together. The `unread` sentences may hint at some.
pub fn all(
    statement: &Statement,
    choice: &Choice,
    unread: &[String],
    sentences: &[Sentence],
) -> Vec<Suggested> {
    use ConstraintKind::*;
    let lines = Vec::from_iter(choice.fields.0.chunk_by(|a, b| a.line == b.line));
    let settled = choice.settled_kinds();
    let lacks = |kinds: &[ConstraintKind]| kinds.iter().all(|kind| !settled.contains(kind));
    let affirmed = || {
        unread.iter().filter(|it| !PHRASES.has("permissive", it) && !PHRASES.has("contrasting", it))
    };
    let hints = |set: &str| affirmed().any(|it| PHRASES.has(set, it));
    let ends = choice.fields.edge_ends().filter(|_| says(statement, "graph"));
    let of_edges = |kind| ends.map(|ends| Fact::property(kind, &ends.map(|it| &it.name)));
    let needs_a_way = PHRASES.has("seeking-a-way", &statement.story)
        && !PHRASES.has("maybe-unconnected", &statement.text)
        && [&statement.story_and_output, &statement.input]
            .iter()
            .all(|it| !PHRASES.has("no-way", it));
    let has_ways = choice
        .facts
        .iter()
        .any(|it| [Connected, Reachable, Tree, Dag].iter().any(|&kind| it.is(kind)));
    let structures = [
        of_edges(Connected).filter(|_| (needs_a_way || hints("said-connected")) && !has_ways),
        of_edges(Simple).filter(|_| hints("said-simple") && lacks(&[Simple, Tree, Distinct])),
        distinct_rows(choice.fields)
            .filter(|_| {
                hints("said-distinct") && lacks(&[Distinct, Permutation, Increasing, Simple])
            })
            .map(|it| it.0),
        listed_in_order(choice, sentences).filter(|_| lacks(&[Sorted, Increasing, Neighbour])),
        ranking(choice.fields, sentences).filter(|_| lacks(&[Dag, Tree])),
    ];
    let guesses =
        structures.into_iter().flatten().map(|it| Suggested { facts: vec![it], is_said: false });
    lines.iter().filter_map(|line| order(statement, choice, line)).chain(guesses).collect()
}

/// What a sentence of the story says, if that is only that the things of a list differ.
pub fn told_apart(sentence: &str, fields: &Fields) -> Option<Fact> {
    let rest = PHRASES.without("named-apart", &PHRASES.without("bounded-words", sentence));
    let bare = regex!(r"\([^()]*\)").replace_all(&rest, "");
    let named = PHRASES.find("named-apart", PHRASES.before("not-describing", sentence));
    if let Some(named) = named.and_then(|it| mentions(&it[1], fields).pop()) {
        let names = Vec::from_iter(named.fields.iter().map(|it| &it.name));
        let is_whole = !PHRASES.has("restricting", &bare) && !PHRASES.has("conditional", &bare);
        return is_whole.then(|| Fact::property(ConstraintKind::Distinct, &names));
    }
    let (fact, width) = distinct_rows(fields)?;
    let bare = regex!(r"\([^()]*\)").replace_all(sentence, "");
    let described = PHRASES.before("not-describing", &bare);
    let is_plain = PHRASES.has("at-distinct-places", described)
        || (width == 1 && PHRASES.has("plainly-distinct", described));
    let rest = ["at-distinct-places", "plainly-distinct", "assuring"]
        .iter()
        .fold(bare.into_owned(), |it, set| PHRASES.without(set, &it));
    let is_whole = !PHRASES.has("restricting", &rest) && !PHRASES.has("conditional", &rest);
    let are_places = fact.names().len() < width
        || width == 1
        || (width == 2
            && fields
                .0
                .iter()
                .filter(|it| !it.is_single())
                .all(|it| it.is_unnamed || PHRASES.is("coordinate", &it.name)));
    (is_plain && is_whole && are_places).then_some(fact)
}

/// Rows that come "in the order in which they happen" or "from left to right" are sorted by their
/// time or their place, if they have one.
fn listed_in_order(choice: &Choice, sentences: &[Sentence]) -> Option<Fact> {
    let said = sentences.iter().filter(|it| PHRASES.has("in-natural-order", it.text));
    let topics = said.flat_map(|it| &it.turns).map(|(_, topic)| topic);
    let names = topics.flat_map(|topic| {
        let is_measure = |name: &&String| {
            topic::nouns_of(name, std::slice::from_ref(*topic))
                .iter()
                .any(|it| PHRASES.is("time-or-place", it))
        };
        topic.names.iter().filter(is_measure)
    });
    let varies = |it: &&Field| it.seen.tokens.windows(2).any(|two| two[0] != two[1]);
    let lists = names.filter_map(|name| choice.fields.get(name)).filter(|it| !it.is_single());
    let orders = lists.filter(varies).map(|it| Fact::property(ConstraintKind::Sorted, &[&it.name]));
    orders.into_iter().find(|it| choice.check(std::slice::from_ref(it)).is_ok())
}

/// Rows that tell that one thing is taller or earlier than another never go round in a circle.
fn ranking(fields: &Fields, sentences: &[Sentence]) -> Option<Fact> {
    let ends = fields.edge_ends()?.map(|it| &*it.name);
    let mut said = sentences.iter().flat_map(|it| PHRASES.captures("ranking", it.text));
    said.any(|it| [&it[1], &it[2]] == ends).then(|| Fact::property(ConstraintKind::Dag, &ends))
}

/// The ends of an interval, or the corners of a rectangle, where nothing relates them.
fn order(statement: &Statement, choice: &Choice, line: &[Field]) -> Option<Suggested> {
    line.iter().all(|it| !it.is_text && !it.is_array && !it.is_count).then_some(())?;
    let are_ends =
        |two: &&[Field]| PHRASES.is("names-of-ends", &format!("{} {}", two[0].name, two[1].name));
    let pairs = match line {
        [a, b, c, d] if says(statement, "opposite-corners") => vec![[a, c], [b, d]],
        [a, b]
            if a.depth > 0
                && PHRASES.has("interval", &statement.input)
                && !says(statement, "graph") =>
        {
            vec![[a, b]]
        }
        _ => line
            .windows(2)
            .find(are_ends)
            .filter(|it| it[0].is_in_rows() && !says(statement, "tree"))
            .map(|two| vec![[&two[0], &two[1]]])?,
    };
    let relates = |fact: &Fact, [a, b]: &[&Field; 2]| {
        let fact = fact.unscoped();
        let bounds = fact.as_bound().map_or(Vec::new(), |bound| bound.2.names());
        [a, b].iter().all(|it| fact.names().contains(&&*it.name) || bounds.contains(&it.name))
    };
    let is_related = |fact: &Fact| {
        !fact.is(ConstraintKind::Distinct)
            && !fact.unscoped().as_constraint().is_some_and(Constraint::has_not_in)
            && pairs.iter().any(|pair| relates(fact, pair))
    };
    (!choice.facts.iter().any(is_related)).then_some(())?;
    let facts = |sign: &str| {
        let fact = |[a, b]: &[&Field; 2]| {
            Fact::constraint(
                format!("{} {sign} {}", a.name, b.name),
                &[&a.name, &b.name],
                Placement::Row,
            )
        };
        Vec::from_iter(pairs.iter().map(fact))
    };
    // An interval of indices may be a single one.
    let are_named_so = line.windows(2).any(|two| are_ends(&two));
    let may_be_equal = are_named_so || says(statement, "maybe-equal-ends");
    let signs = if may_be_equal { &["<="][..] } else { &["<", "<="] };
    let facts = signs.iter().map(|sign| facts(sign)).find(|facts| choice.check(facts).is_ok())?;
    Some(Suggested { facts, is_said: are_named_so && says(statement, "closed-interval") })
}

/// If only one line has lists: the fact that its points differ, or with no coordinates that its rows
/// do. Also gives how many lists the line has.
fn distinct_rows(fields: &Fields) -> Option<(Fact, usize)> {
    let lists = Vec::from_iter(fields.0.iter().filter(|it| !it.is_single()));
    let is_plain = |it: &&Field| it.line == lists[0].line && !(it.is_array && it.is_in_rows());
    (!lists.is_empty() && lists.iter().all(is_plain)).then_some(())?;
    let names = Vec::from_iter(lists.iter().map(|it| &it.name));
    let points = Vec::from_iter(names.iter().copied().filter(|it| PHRASES.is("coordinate", it)));
    Some((
        Fact::property(ConstraintKind::Distinct, if points.is_empty() { &names } else { &points }),
        names.len(),
    ))
}
