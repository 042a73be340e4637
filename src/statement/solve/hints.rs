//! Facts that a statement only suggests. The samples must bear them out.

use crate::statement::document::Statement;
use crate::statement::facts::{Constraint, ConstraintKind, Fact, Placement, Reading};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields};
use crate::value::Side;

pub fn says(statement: &Statement, set: &str) -> bool {
    let Statement { story, input, constraints, .. } = statement;
    [story, input, constraints].iter().any(|it| PHRASES.has(set, it))
}

/// What the story suggests and the input section does not say.
pub fn structures(statement: &Statement, fields: &Fields, open: &[String]) -> Vec<Fact> {
    let says = |set: &str| says(statement, set);
    let tree = tree_ends(fields).filter(|[u, _]| says("tree") || !u.seen.tokens.is_empty());
    let tree = tree.map(|ends| Fact::property(ConstraintKind::Tree, &ends.map(|it| &it.name)));
    let may_be_permutation = |field: &Field| {
        let is_likely = field.is_label || PHRASES.has("distinct", &statement.input);
        says("permutation") || (is_likely && open.contains(&field.name))
    };
    let arrays = (fields.0.iter())
        .filter(|field| field.is_array && field.seen.tokens.len() > 3 && may_be_permutation(field));
    let permutations =
        arrays.map(|field| Fact::property(ConstraintKind::Permutation, &[&field.name]));
    tree.chain(permutations).chain(polygons(statement, fields)).collect()
}

/// Whether a fact can hardly be about other names than those that were assumed for it. That is so
/// of the only bound that a line's values get, and of rows that are distinct points.
pub fn has_plain_subject(fact: &Fact, readings: &[Reading], fields: &Fields) -> bool {
    let own = Vec::from_iter(fact.names().into_iter().filter_map(|name| fields.get(name)));
    let Some(first) = own.first() else { return false };
    let on_line = || fields.0.iter().filter(|it| it.line == first.line);
    // The samples would hardly keep to letters or values that are another name's.
    if matches!(fact, Fact::Letters(..) | Fact::Choices(..) | Fact::LooseBound(_, Side::Low, _)) {
        return true;
    } else if let Some((_, side, _)) = fact.as_bound() {
        let bounds_line = |reading: &&Reading| {
            let stated = reading.facts.iter().filter(|it| matches!(it, Fact::Bound(..)));
            let mut bounds = stated.filter_map(Fact::as_bound);
            // A bound that names another value of the line leaves this one to the sentence.
            let is_rival = |name: &String| *name == first.name || reading.assumed.contains(name);
            bounds.any(|(name, its, _)| {
                its == side && is_rival(name) && on_line().any(|it| it.name == *name)
            })
        };
        let is_of_line =
            |it: &Reading| it.assumed.iter().all(|name| on_line().any(|it| it.name == *name));
        return matches!(Vec::from_iter(readings.iter().filter(bounds_line))[..], [only] if is_of_line(only));
    }
    let names = Vec::from_iter(own.iter().map(|it| &*it.name)).join(" ");
    let is_point = (own.len() > 1 && own.iter().all(|it| PHRASES.is("coordinate", &it.name)))
        || ["names-of-a-cell", "names-of-ends"].iter().any(|set| PHRASES.is(set, &names));
    let is_whole_row =
        own.len() == on_line().count() && (own.len() == 1 || own.iter().all(|it| it.is_unnamed));
    let is_only_list = fields.0.iter().all(|it| it.is_single() || it.line == first.line);
    let is_pair = own.len() == 2
        && fact.as_constraint().is_some_and(|it| it.parts == [ConstraintKind::Unequal]);
    is_pair || (fact.is(ConstraintKind::Distinct) && (is_point || (is_whole_row && is_only_list)))
}

/// Where edges have a direction, one each way is no repeat, and getting from anywhere to anywhere
/// is more than `connected` says.
pub fn direct_edges(reading: &mut Reading, sentence: &str) {
    for fact in &mut reading.facts {
        if let Fact::Constraint(Constraint {
            kind: Some(ConstraintKind::Connected),
            text,
            names,
            arguments,
            ..
        }) = fact
            && arguments.len() > 2
        {
            *fact = Fact::constraint(
                text.replacen("connected", "reachable", 1),
                names,
                Placement::List,
            );
        }
    }
    let has_connected = reading.facts.iter().any(|it| it.is(ConstraintKind::Connected));
    reading.require(!has_connected, "the edges have a direction");
    let is_of_repeats = |it: &mut Fact| it.is(ConstraintKind::Simple) && !sentence.contains("!=");
    let simple = Vec::from_iter(reading.facts.extract_if(.., is_of_repeats));
    reading
        .affirmed
        .retain(|it| !it.is(ConstraintKind::Simple) && !it.is(ConstraintKind::Connected));
    for Constraint { arguments: ends, .. } in simple.iter().filter_map(Fact::as_constraint) {
        reading.facts.push(Fact::property(ConstraintKind::Distinct, ends));
        let apart = Fact::constraint(ends.join(" != "), ends, Placement::Row);
        reading.facts.extend(PHRASES.has("simple", sentence).then_some(apart));
    }
}

/// Where edges have none, those that are called distinct are not repeated the other way round either.
pub fn undirect_edges(reading: &mut Reading, sentence: &str, fields: &Fields) {
    let is_vertex = |end: &&Field| !end.seen.within.is_empty() && !end.is_real();
    let Some(ends) = fields.edge_ends().filter(|ends| ends.iter().all(is_vertex)) else { return };
    let ends = ends.map(|it| &it.name);
    let distinct = Fact::property(ConstraintKind::Distinct, &ends);
    if PHRASES.has("of-edges", sentence) && reading.facts.contains(&distinct) {
        reading.facts.retain(|fact| *fact != distinct);
        reading.facts.push(Fact::property(ConstraintKind::Simple, &ends));
        reading.assumed.retain(|name| !ends.contains(&name));
    }
}

/// A convex polygon may go round either way, and the samples tell which.
fn polygons(statement: &Statement, fields: &Fields) -> Vec<Fact> {
    let corners = fields.edge_ends().filter(|_| PHRASES.has("corners", &statement.input));
    let Some([x, y]) = corners.filter(|_| says(statement, "polygon")) else { return Vec::new() };
    let [x, y] = [&x.name, &y.name];
    match says(statement, "convex") {
        true => [[x, y], [y, x]].map(|it| Fact::property(ConstraintKind::Convex, &it)).into(),
        false => vec![Fact::property(ConstraintKind::Polygon, &[x, y])],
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
    let no_zero =
        (least < 0).then(|| Fact::constraint(format!("{name} != 0"), &[name], Placement::Row));
    let tree = Fact::property(ConstraintKind::Tree, &[name]);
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
    let Some(Constraint { text, names, .. }) = hint.as_constraint() else { return false };
    let mut stated =
        readings.iter().flat_map(|reading| &reading.facts).filter_map(Fact::as_constraint);
    match hint.is(ConstraintKind::Permutation) {
        true => {
            !open.contains(&names[0]) && stated.any(|it| it.is(ConstraintKind::Distinct, names))
        }
        false => stated.any(|constraint| constraint.text == *text),
    }
}
