//! Facts that a statement only suggests. The samples must bear them out.

use crate::statement::document::Statement;
use crate::statement::facts::{Fact, Reach, Reading, Rule, RuleKind};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields};
use crate::value::Side;

pub fn says(statement: &Statement, mark: &str) -> bool {
    let Statement { legend, input, constraints, .. } = statement;
    [legend, input, constraints].iter().any(|it| PHRASES.has(mark, it))
}

/// What the story suggests and the input section does not say.
pub fn structures(statement: &Statement, fields: &Fields, open: &[String]) -> Vec<Fact> {
    let says = |mark: &str| says(statement, mark);
    let tree = tree_ends(fields).filter(|[u, _]| says("tree") || !u.seen.tokens.is_empty());
    let tree = tree.map(|ends| Fact::property(RuleKind::Tree, &ends.map(|it| &it.name)));
    let may_be_permutation = |field: &Field| {
        let is_likely = field.is_label || PHRASES.has("distinct", &statement.input);
        says("permutation") || (is_likely && open.contains(&field.name))
    };
    let arrays = (fields.0.iter())
        .filter(|field| field.is_array && field.seen.tokens.len() > 3 && may_be_permutation(field));
    let permutations = arrays.map(|field| Fact::property(RuleKind::Permutation, &[&field.name]));
    tree.chain(permutations).chain(polygons(statement, fields)).collect()
}

/// Where some number is called the length of a text, it is the one that the samples show to be so.
pub fn text_lengths(statement: &Statement, fields: &Fields, open: &[String]) -> Vec<Fact> {
    let is_said = PHRASES.has("length-of-text", &statement.input);
    let is_open = |it: &&Field| {
        is_said && it.is_text && it.seen.lengths.len() == 1 && open.contains(&it.name)
    };
    let bounds = |Field { name, seen, .. }: &Field| {
        let length = Term::named(seen.lengths.first()?);
        Some(Side::BOTH.map(|side| Fact::Bound(name.clone(), side, length.clone())))
    };
    fields.0.iter().filter(is_open).filter_map(bounds).flatten().collect()
}

/// A convex polygon may go round either way, and the samples tell which.
fn polygons(statement: &Statement, fields: &Fields) -> Vec<Fact> {
    let corners = fields.edge_ends().filter(|_| PHRASES.has("corners", &statement.input));
    let Some([x, y]) = corners.filter(|_| says(statement, "polygon")) else { return Vec::new() };
    let [x, y] = [&x.name, &y.name];
    match says(statement, "convex") {
        true => [[x, y], [y, x]].map(|it| Fact::property(RuleKind::Convex, &it)).into(),
        false => vec![Fact::property(RuleKind::Polygon, &[x, y])],
    }
}

/// A list of parents is a tree. Gives its facts, which stand or fall together.
pub fn parent_tree(fields: &Fields, readings: &[Reading]) -> Option<Vec<Fact>> {
    let field = fields.0.iter().find(|field| field.is_parent)?;
    let (name, rows) = (&field.name, field.length.as_ref().or(field.rows.as_ref())?);
    let is_earlier =
        |it: &Fact| it.is_bound_by_index() && it.as_bound().is_some_and(|it| it.0 == name);
    readings.iter().flat_map(|it| &it.facts).all(|fact| !is_earlier(fact)).then_some(())?;
    let least = if field.seen.has("-1") { -1 } else { i128::from(!field.seen.has("0")) };
    let bounds =
        [(Side::Low, Term::Number(least)), (Side::High, Term::named(rows.names().first()?))];
    let bounds = bounds.map(|(side, term)| Fact::LooseBound(name.clone(), side, term));
    let no_zero = (least < 0).then(|| Fact::rule(format!("{name} != 0"), &[name], Reach::Row));
    let tree = Fact::property(RuleKind::Tree, &[name]);
    Some([tree].into_iter().chain(bounds).chain(no_zero).collect())
}

/// The ends of the edges, if they are as many as a tree has, and those of any later such lines.
fn tree_ends(fields: &Fields) -> impl Iterator<Item = [&Field; 2]> {
    let first = fields.edge_ends().filter(|[u, _]| u.has_rows_of_a_tree());
    let later = fields.0.chunk_by(|a, b| a.line == b.line).filter_map(move |line| {
        let ([first, _], [u, v, ..]) = (first?, line) else { return None };
        let is_alike = u.line > first.line && u.rows == first.rows && !u.is_text && !u.is_array;
        is_alike.then_some([u, v])
    });
    first.into_iter().chain(later)
}

/// Whether a sentence states it. Distinct values that fill their range are a permutation already.
pub fn is_implied(hint: &Fact, readings: &[Reading], open: &[String]) -> bool {
    let Some(Rule { text, names, .. }) = hint.as_rule() else { return false };
    let mut stated = readings.iter().flat_map(|reading| &reading.facts).filter_map(Fact::as_rule);
    match hint.is(RuleKind::Permutation) {
        true => !open.contains(&names[0]) && stated.any(|it| it.is(RuleKind::Distinct, names)),
        false => stated.any(|rule| rule.text == *text),
    }
}

/// Where an edge ends at 0 and the bounds of its ends are `open`, N vertices are 0 to N-1.
pub fn ends_from_zero(fields: &Fields, open: &[String]) -> Vec<Fact> {
    let has_zero = |end: &&Field| end.seen.has("0");
    let Some(ends) = fields.edge_ends().filter(|ends| ends.iter().any(has_zero)) else {
        return Vec::new();
    };
    let bounds_both = |count: &&Field| {
        count.depth < ends[0].depth
            && Some(Term::named(&count.name)) != ends[0].rows
            && ends.iter().all(|it| open.contains(&it.name) && it.seen.within.contains(&count.name))
    };
    let innermost = fields.0.iter().filter(bounds_both).rev().max_by_key(|count| count.depth);
    let Some(count) = innermost else { return Vec::new() };
    let last = Term::named(&count.name).plus(-1);
    let bound = |end: &Field, side: Side| {
        Fact::LooseBound(end.name.clone(), side, side.of(Term::Number(0), last.clone()))
    };
    ends.into_iter().flat_map(|end| Side::BOTH.map(|side| bound(end, side))).collect()
}
